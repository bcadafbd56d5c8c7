//! `toolkit check`: judge one formula, or one list of values.

use std::io::{self, Write};

use serde::Serialize;

use super::{Status, terminal};
use crate::base::diagnostic::{Error, Result, Source, excerpt};
use crate::base::exact::parse_numbers;
use crate::maths::board::{Rule, Wrap};
use crate::maths::derivation::{Claim, Content, Judgement};
use crate::maths::formula::{Formula, Letters, Parameter};
use crate::maths::metric::Metric;
use crate::study::sweep::{Options, Sweep, Values};

/// Check a formula against the count: prove it, or say where and why it fails
#[derive(clap::Args)]
#[command(after_help = r"Examples:
  toolkit check '((a+2)^n - a^n)/2'
  toolkit check '3a(2a+2) + 4' --side 3..9 --dimension 3
  toolkit check '\frac{(n+2)^d - n^d}{2}' --letters n=side,d=dimension
  toolkit check 'sum(j=1..n, C(n,j) 2^(j-1) a^(n-j))' --json
  toolkit check '(3^n - 1)/2' --metric directions
  toolkit check --values '1, 8, 49, 272' --side 3 --dimension 1..4

Verdicts: proved, by algebra; agrees, on every board tried; fails, with exit status 1; untested.")]
pub struct Args {
    /// Plain text, Python, Unicode, OEIS style or LaTeX; a is the side, n the dimension, k the length
    #[arg(allow_hyphen_values = true, required_unless_present = "values")]
    formula: Option<String>,

    /// The sides to try: a number, a list or a range
    #[arg(long, value_name = "RANGE", default_value = "2..12", allow_hyphen_values = true)]
    side: String,

    /// The dimensions to try
    #[arg(long, value_name = "RANGE", default_value = "1..12", allow_hyphen_values = true)]
    dimension: String,

    /// The lengths to try [default: 2..side if the formula mentions the length, or else side]
    #[arg(long, short = 'k', value_name = "RANGE", allow_hyphen_values = true)]
    length: Option<String>,

    /// More letters, or other meanings for a, n and k: `s=side,d=dimension`
    #[arg(long, value_name = "PAIRS")]
    letters: Option<String>,

    /// What the formula gives: any metric that is one number
    #[arg(long, value_name = "NAME", default_value = "lines")]
    metric: String,

    /// Numbers in place of a formula: one for each board, by side, then dimension, then length
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, conflicts_with_all = ["formula", "letters"])]
    values: Option<String>,

    /// Axes whose ends are joined, counted from 1: `all`, or a list such as `1,3`
    #[arg(long, value_name = "AXES", default_value = "none")]
    wrap: String,

    /// The steps a line may take: `tic-tac-toe`, `hales-jewett` or `progression`
    #[arg(long, default_value = "tic-tac-toe")]
    rule: String,

    /// Print the judgement as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    judgement: &'a Judgement,
    read_as: Option<String>,
    latex: Option<String>,
    letters: Option<String>,
}

pub fn run(args: Args) -> Result<Status> {
    let claim = args.claim()?.about(Metric::named(&args.metric)?)?;
    claim.check_heading(args.formula.as_deref().unwrap_or_default())?;
    let formula = claim.formula();
    let [sides, dimensions, lengths] = args.ranges(formula)?;
    let (wrap, rule): (Wrap, Rule) = (args.wrap.parse()?, args.rule.parse()?);
    let mut boards = format!("side {sides}; dimension {dimensions}; length {lengths}");
    if wrap != Wrap::None {
        boards += &format!("; wrap {wrap}");
    }
    if rule != Rule::default() {
        boards += &format!("; rule {rule}");
    }
    let sweep = Sweep::Cubes {
        sides,
        dimensions,
        options: Options { lengths, wraps: vec![wrap], rules: vec![rule] },
    };
    let judgement = claim.judge(&sweep.boards()?)?;
    if args.json {
        terminal::print_json(&Entry {
            judgement: &judgement,
            read_as: formula.map(Formula::plain),
            latex: formula.map(Formula::latex),
            letters: formula.and_then(Formula::legend),
        })?;
    } else {
        terminal::print(|out| {
            write_claim(out, &claim, &boards)?;
            write_judgement(out, &judgement)
        })?;
    }
    Ok(Status::of_check(claim.expectation.is_met_by(judgement.verdict)))
}

impl Args {
    fn claim(&self) -> Result<Claim> {
        let Some(text) = &self.formula else {
            return Ok(Claim::new(
                "values",
                Content::Values(parse_numbers(self.values.as_deref().unwrap_or_default())?),
            ));
        };
        // A formula may start with a minus sign, so a mistyped flag arrives here.
        if text.strip_prefix("--").is_some_and(|name| name.chars().all(char::is_alphabetic)) {
            return Err(Error::new(format!("unknown flag `{}`", excerpt(text)))
                .help("`toolkit check --help` lists the flags"));
        }
        let letters = Letters::parse(self.letters.as_deref().unwrap_or_default())?;
        let formula = Formula::parse(text, &letters)
            .map_err(|error| error.within(&Source::new("formula", &**text)))?;
        Ok(Claim::new(text, Content::Formula(formula)))
    }

    fn ranges(&self, formula: Option<&Formula>) -> Result<[Values; 3]> {
        let has_length = formula.is_some_and(|formula| formula.mentions(Parameter::Length));
        let length = self.length.as_deref().unwrap_or(if has_length { "2..side" } else { "side" });
        Ok([
            Values::parse(&self.side, Parameter::Side)?,
            Values::parse(&self.dimension, Parameter::Dimension)?,
            Values::parse(length, Parameter::Length)?,
        ])
    }
}

fn write_claim(out: &mut dyn Write, claim: &Claim, boards: &str) -> io::Result<()> {
    if let Some(formula) = claim.formula() {
        writeln!(out, "read as: {} = {}", claim.metric().name, formula.plain())?;
        formula.legend().iter().try_for_each(|legend| writeln!(out, "letters: {legend}"))?;
    }
    writeln!(out, "sweep:   {boards}\n")
}

fn write_judgement(out: &mut dyn Write, judgement: &Judgement) -> io::Result<()> {
    writeln!(out, "{}: {}", judgement.verdict, judgement.summary())?;
    judgement.remarks().try_for_each(|remark| writeln!(out, "{remark}"))?;
    for (number, step) in (1..).zip(judgement.proof.iter().flat_map(|proof| &proof.steps)) {
        writeln!(out, "\n{number}. {}:\n     {}", step.sentence, step.plain())?;
    }
    Ok(())
}
