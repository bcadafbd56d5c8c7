//! A sweep of one parameter, as the integer sequences that the OEIS takes.

use num_bigint::BigInt;

use super::model::Block;
use super::text::{Text, capitalised};
use crate::base::exact::power;
use crate::maths::count::Family;
use crate::maths::metric::{self, Kind};
use crate::study::engine::{Results, Row};
use crate::study::experiment::Plan;
use crate::study::sweep::Variable;

/// The OEIS takes about this many characters of terms in an entry.
const MOST_CHARACTERS: usize = 260;
/// It takes no longer term in a b-file.
pub const MOST_DIGITS: u64 = 1000;

pub struct Sequence {
    name: String,
    label: String,
    /// The parameter's value at the first term.
    pub offset: u64,
    /// Up to the first that is undefined or too long.
    pub terms: Vec<BigInt>,
    pub is_cut: bool,
}

impl Sequence {
    pub fn file_name(&self) -> String {
        format!("b-{}.txt", self.name)
    }
}

/// One for each column whose values are whole numbers, and for no ratio that only happens to be.
pub fn of(plan: &Plan, results: &Results) -> Vec<Sequence> {
    let Some(variable) = plan.sequence_variable() else { return Vec::new() };
    let too_long = power(10u8, MOST_DIGITS);
    let sequence = |position: usize| {
        let column = Some(&plan.columns[position])
            .filter(|column| column.kind() == Kind::Count || column.is_own())?;
        let defined = || results.rows.iter().skip_while(|row| row.value(Some(position)).is_none());
        let numbers = || defined().map_while(|row| row.number(Some(position)));
        let terms: Vec<BigInt> = numbers()
            .map(|number| number.into_raw().0)
            .take_while(|term| *term.magnitude() < too_long)
            .collect();
        (numbers().next().is_some() && numbers().all(|number| number.is_integer())).then_some(())?;
        Some(Sequence {
            name: column.name().to_owned(),
            label: column.label(),
            offset: variable.of(&defined().next()?.case)?.number()?,
            is_cut: terms.len() < numbers().count(),
            terms,
        })
    };
    (0..plan.columns.len()).filter_map(sequence).collect()
}

pub(super) fn blocks(plan: &Plan, results: &Results) -> Vec<Block> {
    let Some(variable) = plan.sequence_variable() else { return Vec::new() };
    let mut blocks = Vec::new();
    for sequence in of(plan, results).iter().filter(|sequence| sequence.name != metric::CELLS.name)
    {
        let mut length = 0;
        let fits = |term: &String| {
            length += term.len() + 2;
            length <= MOST_CHARACTERS + 2
        };
        let terms: Vec<String> =
            sequence.terms.iter().map(BigInt::to_string).take_while(fits).collect();
        if terms.is_empty() {
            continue;
        }
        let (label, offset) = (capitalised(&sequence.label), sequence.offset);
        blocks.push(Block::paragraph(format!(
            "{label} by {}, as the OEIS takes them, with offset {offset}:",
            variable.name()
        )));
        blocks.push(Block::code(terms.join(", ")));
        if sequence.name == metric::LINES.name && variable == Variable::Dimension {
            blocks.extend(formulas(&results.rows));
        }
    }
    blocks
}

/// The closed form, recurrence and generating function: typeset, and in the OEIS's plain style.
fn formulas(rows: &[Row]) -> Vec<Block> {
    let board = &rows[0].case.board;
    let family = Family::shared_by(rows.iter().map(|row| &row.case.board));
    let forms = match (family, board.side()) {
        (Some(family), _) => Forms::of(family),
        (None, Some(side)) if board.length() == 1 => Forms::of_powers(side),
        _ => return Vec::new(),
    };
    let lead = Text::with_dollars(
        "Write $L(n)$ for the lines in dimension $n$. The closed form, recurrence and generating \
         function are:",
    );
    // The plain recurrence and generating function are those of the sequence with offset 1.
    let plain = if board.dimension() == 1 { &forms.plain[..] } else { &forms.plain[..1] };
    let typeset = forms.typeset.into_iter().map(Block::formula);
    [Block::paragraph(lead)]
        .into_iter()
        .chain(typeset)
        .chain([Block::code(plain.join("\n"))])
        .collect()
}

struct Forms {
    typeset: [String; 3],
    plain: [String; 3],
}

impl Forms {
    fn of(Family { choices: u, side: a, divisor }: Family) -> Self {
        let (first, sum, product) = ((u - a) / divisor, u + a, BigInt::from(u) * a);
        let (x, times_x) = if first == 1 {
            ("x".into(), "x".into())
        } else {
            (format!("{first}x"), format!("{first}*x"))
        };
        let (closed, plain_closed) = match divisor {
            1 => (format!("{u}^n - {a}^n"), format!("{u}^n - {a}^n")),
            d => (format!(r"\frac{{{u}^n - {a}^n}}{{{d}}}"), format!("({u}^n - {a}^n)/{d}")),
        };
        Self {
            typeset: [
                format!("L(n) = {closed}"),
                format!(
                    r"L(n) = {sum} L(n-1) - {product} L(n-2), \quad L(0) = 0, \quad L(1) = {first}"
                ),
                format!(r"\sum_{{n \ge 1}} L(n) x^n = \frac{{{x}}}{{(1 - {u}x)(1 - {a}x)}}"),
            ],
            plain: [
                format!("a(n) = {plain_closed}."),
                format!("a(n) = {sum}*a(n-1) - {product}*a(n-2) for n > 2."),
                format!("G.f.: {times_x}/((1 - {u}*x)*(1 - {a}*x))."),
            ],
        }
    }

    /// At length 1 the lines are the cells.
    fn of_powers(a: u64) -> Self {
        Self {
            typeset: [
                format!("L(n) = {a}^n"),
                format!(r"L(n) = {a} L(n-1), \quad L(1) = {a}"),
                format!(r"\sum_{{n \ge 1}} L(n) x^n = \frac{{{a}x}}{{1 - {a}x}}"),
            ],
            plain: [
                format!("a(n) = {a}^n."),
                format!("a(n) = {a}*a(n-1) for n > 1."),
                format!("G.f.: {a}*x/(1 - {a}*x)."),
            ],
        }
    }
}
