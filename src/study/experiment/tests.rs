use proptest::prelude::*;

use super::*;
use crate::maths::board::Shape;
use crate::maths::formula::Parameter;
use crate::maths::testing::seeded;
use crate::study::sweep::{Case, Values};

fn boards(experiment: &str) -> String {
    let cases =
        parse(&Source::new("e.yaml", experiment), Path::new("")).unwrap().sweep.cases().unwrap();
    cases.iter().map(Case::to_string).collect::<Vec<_>>().join("; ")
}

#[test]
fn parameters_combine() {
    assert_eq!(
        boards("parameters: {side: 1..3, dimension: 3, length: 2..side}"),
        "2³; 3³, length 2; 3³"
    );
    assert_eq!(
        boards("parameters: {side: 3, dimension: 3, wrap: [1, 3]}"),
        "3³, wrapped on axes 1 and 3"
    );
    assert_eq!(boards("parameters: {side: 3, dimension: 3, wrap: [none, all]}"), "3³; 3³, wrapped");
    assert_eq!(
        boards("boards: [7x6, {board: 5^3, length: 5, name: Big}]\nparameters: {length: 4}"),
        "7×6, length 4; Big (5³)"
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_range_lists_what_it_contains(text in r"([0-9]{1,2}|side|\.\.|-|\+| step |, ){1,6}", side in 1..20u64) {
        if let Ok(values) = Values::parse(&text, Parameter::Length) && values.count(side) < 10_000 {
            let list = values.list(side);
            prop_assert!(list.len() as u64 <= values.count(side));
            prop_assert!((0..200).all(|value| values.contains(value, side) == list.contains(&value)));
        }
    }

    #[test]
    fn a_shape_reads_back_from_both_its_spellings(text in "[0-9x×^*³_ ]{1,8}") {
        if let Ok(shape) = text.parse::<Shape>() {
            prop_assert_eq!(&shape.to_string().parse::<Shape>().unwrap(), &shape);
            prop_assert_eq!(shape.ascii().parse::<Shape>().unwrap(), shape);
        }
    }

    #[test]
    fn every_refusal_names_the_file(
        text in r#"(parameters|boards|charts|side|y|3|é|: |\n|\n  |- |\[|\]|\{|\}|&a |\*a|!|"|, |\t){0,14}"#
    ) {
        if let Err(error) = parse(&Source::new("e.yaml", text), Path::new("")) {
            prop_assert!(error.to_string().contains("e.yaml"), "{}", error);
        }
    }
}
