//! What may stand before a formula: a tag, a spreadsheet's `=`, a label, or `G.f.:`.

use super::foreign;
use crate::base::diagnostic::{Error, Result};
use crate::maths::formula::Letters;
use crate::maths::formula::parse::{self, Passage};

const TAGS: [&str; 12] = [
    "Conjecture:",
    "Conjectured",
    "Empirical:",
    "Empirical",
    "(Start)",
    "(PARI)",
    "(Magma)",
    "(Python)",
    "(Sage)",
    "(Maxima)",
    "(GAP)",
    "=",
];
const SERIES_MARKS: [&str; 3] = ["G.f.", "O.g.f.", "generating function"];

pub struct Opened<'t> {
    /// The text after its opening.
    pub rest: Passage<'t>,
    pub is_series: bool,
    /// The words of `Winning lines: …`.
    pub label: Option<&'t str>,
    /// The condition of `For even a: …`.
    pub condition: Option<Passage<'t>>,
}

pub fn read<'t>(whole: Passage<'t>, letters: &Letters) -> Result<Opened<'t>> {
    // The OEIS opens a block of formulas with `From _A Name_, Feb 03 2019: (Start)`.
    let signed = whole.after("From _").and_then(|it| Some(it.from(it.as_str().find(':')? + 1)));
    let mut rest = signed.unwrap_or(whole);
    rest.after("=").iter().try_for_each(check_spreadsheet)?;
    while let Some(after) = TAGS.into_iter().find_map(|tag| rest.after(tag)) {
        rest = after;
    }
    let (mut label, mut condition) = (None, None);
    if let Some(colon) = rest.outside_brackets().find(|&at| rest.as_str()[at..].starts_with(':'))
        && !rest.as_str()[colon + 1..].starts_with(['=', ':'])
        && after_series_mark(&rest).is_none()
    {
        let before = rest.part(0..colon);
        let test = ["for ", "if ", "when "].into_iter().find_map(|word| before.after(word));
        condition =
            Some(test.unwrap_or(before.clone())).filter(|it| parse::condition(it, letters).is_ok());
        label = Some(before.as_str()).filter(|text| condition.is_none() && is_label(text));
        if condition.is_some() || label.is_some() {
            rest = rest.from(colon + 1);
        }
    }
    let series = after_series_mark(&rest);
    Ok(Opened { is_series: series.is_some(), rest: series.unwrap_or(rest), label, condition })
}

fn after_series_mark<'t>(passage: &Passage<'t>) -> Option<Passage<'t>> {
    let rest = SERIES_MARKS.into_iter().find_map(|mark| passage.after(mark))?;
    Some(rest.after(":").or_else(|| rest.after("=")).unwrap_or(rest))
}

/// Words with no signs of mathematics among them.
fn is_label(text: &str) -> bool {
    text.contains(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || " _-–'’".contains(c))
        && foreign::refusal(text).is_none()
}

/// A spreadsheet reads `-a^n` as `(-a)^n`, and `a^b^c` from the left. Mathematics does neither.
fn check_spreadsheet(formula: &Passage) -> Result<()> {
    let text = formula.as_str();
    for (at, sign) in text.match_indices(['-', '^']) {
        let is_binary = text[..at].trim_end().ends_with(|c: char| c.is_alphanumeric() || c == ')');
        let mut depth = 0;
        let after_operand = text[at + 1..].trim_start_matches(|c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth > 0 || depth == 0 && (c.is_alphanumeric() || " .)".contains(c))
        });
        if (sign == "^" || !is_binary) && after_operand.starts_with('^') {
            return Err(Error::new("a spreadsheet and mathematics read this power differently")
                .help("add brackets, as in `-(a^n)` or `a^(b^c)`")
                .at(formula.part(at..at + 1).span));
        }
    }
    Ok(())
}
