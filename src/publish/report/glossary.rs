//! What each parameter and column means.

use std::path::Path;

use crate::base::diagnostic::listed;
use crate::maths::formula::Phrase;
use crate::publish::page::model::{Block, Definition};
use crate::publish::page::text::Span;
use crate::publish::page::text::Text;
use crate::study::plan::{self, Column, Plan};

pub fn blocks(plan: &Plan) -> Vec<Block> {
    let identity = &plan.survey.identity;
    let entry = |term: &str, name: &str, text: Text| Definition {
        term: term.to_owned(),
        name: (term != name).then(|| Text::default().code(name)),
        text,
    };
    let mut definitions = vec![
        match &identity.side_names[..] {
            [] => entry("side", "side", "The number of cells along an axis.".into()),
            names => entry(
                &listed(names),
                &listed(names),
                "The number of cells along each axis, in order.".into(),
            ),
        },
        entry("dimension", "dimension", "The number of axes.".into()),
        entry(
            "length",
            "length",
            "The number of cells in a line: the marks in a row that win.".into(),
        ),
    ];
    if identity.has_wrap {
        let text = "The axes, counted from 1, whose two ends are joined, so that a line can leave by one and come back by the other.";
        definitions.push(entry("wrap", "wrap", text.into()));
    }
    if identity.has_rule {
        let text = "How each coordinate may change from one cell of a line to the next: by −1, 0 or 1 under tic-tac-toe; by 0 or 1 under hales-jewett; by any fixed amount under progression.";
        definitions.push(entry("rule", "rule", text.into()));
    }
    for column in &plan.columns {
        let text = match column {
            Column::Metric(metric) => metric.definition.into(),
            Column::Own(own) => match &own.definition {
                plan::Definition::Given(file, _) => {
                    let name = Path::new(&file.name).file_name().unwrap_or_default();
                    Text::from("Taken from ").code(name.to_string_lossy()).plain(".")
                }
                plan::Definition::Formula(formula, _) => {
                    let legend = formula
                        .legend()
                        .map_or_else(Phrase::default, |it| Phrase::from(", where ") + it);
                    Text::from("Defined as ")
                        .with(Span::Math(formula.latex()))
                        .phrase(&(legend + "."))
                }
            },
        };
        definitions.push(entry(&column.label(), column.name(), text));
    }
    vec![Block::Definitions(definitions)]
}
