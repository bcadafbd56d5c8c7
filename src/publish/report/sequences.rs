//! A sweep of one parameter, as the integer sequences that the OEIS takes.

use num_bigint::BigInt;

use super::bfiles::{Terms, terms};
use super::model::Block;
use super::text::{Text, capitalised};
use crate::maths::count::Family;
use crate::maths::metric;
use crate::study::engine::Results;
use crate::study::measure::Row;
use crate::study::plan::Plan;
use crate::study::sweep::Variable;

/// The OEIS takes about this many characters of terms in an entry.
const MOST_CHARACTERS: usize = 260;

pub(super) fn blocks(plan: &Plan, results: &Results) -> Vec<Block> {
    let [variable] = plan.consecutive() else { return Vec::new() };
    let mut blocks = Vec::new();
    for (position, column) in plan.columns.iter().enumerate() {
        if column.is(&metric::CELLS) || column.key().is_some() {
            continue;
        }
        let Ok(Terms { offset, terms }) = terms(position, plan, results) else { continue };
        let mut length = 0;
        let fits = |term: &String| {
            length += term.len() + 2;
            length <= MOST_CHARACTERS + 2
        };
        let terms: Vec<String> = terms.map(|term| term.to_string()).take_while(fits).collect();
        if terms.is_empty() {
            continue;
        }
        let label = capitalised(&column.label());
        blocks.push(Block::paragraph(format!(
            "{label} by {}, as the OEIS takes them, with offset {offset}:",
            variable.name()
        )));
        blocks.push(Block::code(terms.join(", ")));
        if column.is(&metric::LINES) && *variable == Variable::Dimension {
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
