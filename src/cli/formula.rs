//! `toolkit formula`: find the formula for a family of boards, or for a list of numbers.

use std::io::{self, Write};

use super::check::{QuestionArgs, write_judgement};
use super::{Status, terminal};
use crate::base::diagnostic::Error;
use crate::base::diagnostic::{Result, listed};
use crate::base::exact::parse_numbers;
use crate::maths::derivation::find::{self, Case, Finding, Standing};
use crate::maths::formula::Parameter;
use crate::study::vocabulary::Vocabulary;

/// Find the formula for a family of boards, and prove it
#[derive(clap::Args)]
#[command(after_help = r"Examples:
  toolkit formula --side 3
  toolkit formula --dimension 3 --delta 2
  toolkit formula --sides w=3..9,h=3..9 --length 4
  toolkit formula --dimension 2 --length 3 --rule progression
  toolkit formula --side 4 --length 3 --metric collinear_sets
  toolkit formula --values '2, 4, 6, 17, 28, 39, 50, 61, 72'

Whatever is not fixed varies: the side from 2 to 12, and the dimension from 1 to 12.
Verdicts: proved, by algebra; agrees, on every board tried; fitted, to values alone; none, with exit status 1.")]
pub struct Args {
    #[command(flatten)]
    question: QuestionArgs,

    /// Numbers to fit. With no flags for boards, they are for n = 1, 2, 3 and so on
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    values: Option<String>,

    /// The n of the first of those numbers, where no flag names boards [default: 1]
    #[arg(long, value_name = "N", requires = "values", value_parser = clap::value_parser!(u64).range(..=100_000))]
    offset: Option<u64>,

    /// Print the formula as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Args { question, values, offset, json }: Args) -> Result<Status> {
    let letters = question.letters()?;
    let values = values.as_deref().map(parse_numbers).transpose()?;
    let (name, mut finding) = match values {
        Some(values) if !question.names_boards() => (
            "term".to_owned(),
            find::fit(&values, Parameter::Dimension, offset.unwrap_or(1), &letters),
        ),
        _ if offset.is_some() => {
            return Err(Error::new("with boards, the first value is that of the first board")
                .help("remove `--offset`, and start the range where the values start"));
        }
        _ => {
            let sweep = question.sweep("side")?;
            let own = question.own_columns(&sweep)?;
            let (quantity, boards) =
                (question.quantity(Vocabulary::new(&sweep, &own))?, sweep.boards()?);
            let finding = match values {
                Some(values) => find::formula_for_values(&values, &quantity, &boards, &letters),
                None => find::formula(&quantity, &boards, &letters),
            };
            (quantity.to_string(), finding?)
        }
    };
    if finding.verdict == Standing::Fitted {
        // Its letter counts terms, and is no board's dimension.
        finding.letters = None;
        finding.conditions.iter_mut().for_each(|condition| condition.sentence = condition.phrase());
    }
    match json {
        true => terminal::print_json(&finding)?,
        false => terminal::print(|out| write_finding(out, &name, &finding))?,
    }
    Ok(Status::of_check(finding.verdict != Standing::None))
}

fn write_finding(out: &mut dyn Write, name: &str, finding: &Finding) -> io::Result<()> {
    let remark = finding.remark.as_deref().unwrap_or_default();
    let Some(pretty) = &finding.pretty else {
        return writeln!(out, "{}: {remark}", finding.verdict);
    };
    let conditions = listed(finding.conditions.iter().map(|condition| condition.plain()));
    let case = |case: &Case| format!("  where {}: {}\n", case.condition, case.pretty);
    let cases: String = finding.cases.iter().map(case).collect();
    match finding.leads_with_cases() {
        true => write!(out, "{name}:\n{cases}in one formula: {pretty}\nfor {conditions}\n")?,
        false => write!(out, "{name}: {pretty}\nfor {conditions}\n{cases}")?,
    }
    writeln!(out)?;
    for (label, text) in [
        ("letters:", &finding.letters.as_ref().map(ToString::to_string)),
        ("check:", &finding.formula),
        ("LaTeX:", &finding.latex),
        ("Python:", &finding.python),
        ("recurrence:", &finding.recurrence),
        ("G.f.:", &finding.generating_function),
    ] {
        text.iter().try_for_each(|text| writeln!(out, "{label:<11} {text}"))?;
    }
    writeln!(out)?;
    match &finding.judgement {
        Some(judgement) => {
            finding.remark.iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
            write_judgement(out, judgement)
        }
        None => writeln!(out, "{}: {remark}", finding.verdict),
    }
}
