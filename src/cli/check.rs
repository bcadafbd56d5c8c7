//! `toolkit check`: judge one formula, or one list of values.

use std::io::{self, Write};

use serde::Serialize;

use super::arguments::own::{self, OwnArgs};
use super::arguments::sweep::{Defaults, SweepArgs};
use super::{Status, terminal};
use crate::base::diagnostic::{Error, Result, Source, excerpt};
use crate::base::exact::parse_numbers;
use crate::maths::derivation::{Claim, Content, Judgement, Quantity};
use crate::maths::formula::{Formula, Letters, Parameter, Phrase};
use crate::study::own::claimed;
use crate::study::plan::{Column, Origin};
use crate::study::sweep::Sweep;
use crate::study::vocabulary::Vocabulary;

/// Check a formula against the count: prove it, or say where and why it fails
#[derive(clap::Args)]
#[command(after_help = r"Examples:
  toolkit check '((a+2)^n - a^n)/2'
  toolkit check '3a(2a+2) + 4' --side 3..9 --dimension 3
  toolkit check '\frac{(n+2)^d - n^d}{2}' --letters n=side,d=dimension
  toolkit check 'sum(j=1..n, C(n,j) 2^(j-1) a^(n-j))' --json
  toolkit check '(3^n - 1)/2' --metric directions
  toolkit check '4wh - 9w - 9h + 18' --sides w=3..9,h=3..9 --length 4
  toolkit check '6a' --dimension 3 --delta 2
  toolkit check 'a(n) = 10*a(n-1) - 24*a(n-2), a(1) = 1, a(2) = 10' --side 4
  toolkit check --values '1, 8, 49, 272' --side 3 --dimension 1..4

By default the side runs over 2..12 and the dimension over 1..12. The length runs over 2..side if the
formula mentions it, and is the side if not.
Verdicts: proved, by algebra; agrees, on every board tried; fails, with exit status 1.")]
pub struct Args {
    /// Plain text, Python, Unicode, OEIS style or LaTeX; a is the side, n the dimension, k the length
    #[arg(allow_hyphen_values = true, required_unless_present = "values")]
    formula: Option<String>,

    #[command(flatten)]
    question: QuestionArgs,

    /// Numbers in place of a formula: one for each board, by side, then dimension, then length
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, conflicts_with_all = ["formula", "letters"])]
    values: Option<String>,

    /// Print the judgement as JSON
    #[arg(long)]
    json: bool,
}

/// What is counted, on which boards, and in which letters. `check` and `formula` share them.
#[derive(clap::Args)]
pub struct QuestionArgs {
    #[command(flatten)]
    sweep: SweepArgs,

    /// What is counted: a metric, a column or a formula that is one number [default: lines]
    #[arg(long, value_name = "QUANTITY", allow_hyphen_values = true)]
    metric: Option<String>,

    #[command(flatten)]
    own: OwnArgs,

    /// Only the lines on which this many coordinates vary: `2`, or a range such as `1..dimension`
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    delta: Option<String>,

    /// Only the lines through a cell: `corner`, `centre`, or coordinates from 0 such as `3,2`
    #[arg(long, allow_hyphen_values = true)]
    cell: Option<String>,

    /// More letters, or other meanings for a, n and k: `s=side,d=dimension,j=delta`
    #[arg(long, value_name = "PAIRS")]
    letters: Option<String>,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    judgement: &'a Judgement,
    read_as: Option<String>,
    latex: Option<String>,
    letters: Option<Phrase>,
}

pub fn run(args: Args) -> Result<Status> {
    // The columns need to know only the names of the sides, and which boards a file's rows may be about.
    let widest = args.question.sweep("2..side").or_else(|_| args.question.sweep("side"))?;
    let own = args.question.own_columns(&widest)?;
    let names = Vocabulary::new(&widest, &own);
    let claim = args.claim(names)?.counting(args.question.quantity(names)?);
    claim.check_heading()?;
    let sweep =
        args.question.sweep(if claim.mentions(Parameter::Length) { "2..side" } else { "side" })?;
    let judgement = claim.judge(&sweep.boards()?)?.refusing_untested()?;
    if args.json {
        terminal::print_json(&Entry {
            judgement: &judgement,
            read_as: claim.plain(),
            latex: claim.latex(),
            letters: claim.formula().and_then(Formula::legend),
        })?;
    } else {
        terminal::print(|out| {
            write_claim(out, &claim, &sweep)?;
            write_judgement(out, &judgement)
        })?;
    }
    Ok(Status::of_check(claim.expectation.is_met_by(judgement.verdict)))
}

impl Args {
    fn claim(&self, names: Vocabulary) -> Result<Claim> {
        let Some(text) = &self.formula else {
            let values = parse_numbers(self.values.as_deref().unwrap_or_default())?;
            return Ok(Claim::new("values", Content::Values(values)));
        };
        // A formula may start with a minus sign, so a mistyped flag arrives here.
        if text.strip_prefix("--").is_some_and(|name| name.chars().all(char::is_alphabetic)) {
            return Err(Error::new(format!("unknown flag `{}`", excerpt(text)))
                .help("`toolkit check --help` lists the flags"));
        }
        claimed::claim(text, text, &self.question.letters()?, names, Origin::default())
            .map_err(|error| error.within(&Source::new("formula", &**text)))
    }
}

impl QuestionArgs {
    pub fn own_columns(&self, sweep: &Sweep) -> Result<Vec<Column>> {
        self.own.columns(sweep)
    }

    pub fn quantity(&self, names: Vocabulary) -> Result<Quantity> {
        let metric =
            self.metric.as_deref().map(|text| own::column("--metric", text, names)).transpose()?;
        let deltas = self.delta.as_deref().map(str::parse).transpose()?;
        claimed::quantity(metric, deltas, self.cell.as_deref().map(str::parse).transpose()?, names)
    }

    pub fn letters(&self) -> Result<Letters> {
        let sides = self.sweep.named_sides()?;
        let letters = Letters::default().with_sides(sides.iter().map(|side| &*side.name))?;
        let letters = if self.delta.is_some() { letters.with_delta() } else { letters };
        letters.with_pairs(self.letters.as_deref().unwrap_or_default())
    }

    pub fn sweep(&self, length: &str) -> Result<Sweep> {
        self.sweep.sweep(Defaults { side: "2..12", dimension: "1..12", length })
    }

    /// Whether any flag speaks of boards, or of what is counted on them.
    pub fn names_boards(&self) -> bool {
        let SweepArgs { side, dimension, sides, length, wrap, rule } = &self.sweep;
        let flags =
            [side, dimension, sides, length, wrap, rule, &self.metric, &self.delta, &self.cell];
        flags.into_iter().any(Option::is_some) || !self.own.is_empty()
    }
}

fn write_claim(out: &mut dyn Write, claim: &Claim, sweep: &Sweep) -> io::Result<()> {
    if let Some(text) = claim.plain() {
        let quantity = claim.quantity();
        match (claim.is_bare(), quantity.name()) {
            (true, Some(name)) => writeln!(out, "read as: {name} = {text}")?,
            _ => writeln!(out, "read as: {text}\ncounts:  {quantity}")?,
        }
    }
    claim
        .formula()
        .and_then(Formula::legend)
        .iter()
        .try_for_each(|legend| writeln!(out, "letters: {legend}"))?;
    writeln!(out, "sweep:   {}\n", sweep.describe().unwrap_or_default())
}

pub fn write_judgement(out: &mut dyn Write, judgement: &Judgement) -> io::Result<()> {
    writeln!(out, "{}: {}", judgement.verdict, judgement.summary())?;
    judgement.remarks().try_for_each(|remark| writeln!(out, "{remark}"))?;
    for (number, step) in (1..).zip(judgement.proof.iter().flat_map(|proof| &proof.steps)) {
        writeln!(out, "\n{number}. {}:\n     {}", step.sentence, step.plain())?;
    }
    Ok(())
}
