//! The credit that the OEIS puts after a formula: `- _A Name_, Feb 03 2019`.

const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/// What opens a signature, in a formula or as a comment in a program.
const OPENERS: [&str; 10] = ["(*", "/*", "\\\\", "//", "--", "#", "[", "(", "-", "–"];
const CREDITS: [&str; 5] = ["from", "corrected by", "edited by", "simplified by", "after"];

/// The text up to its signatures.
pub fn strip_oeis_credit(text: &str) -> &str {
    let text = text.trim_end().strip_suffix("(End)").unwrap_or(text);
    std::iter::successors(Some(text), |text| before_signature(text)).last().unwrap_or(text)
}

/// A signature has a name between underscores, or a date. With neither, `- N` is a subtraction.
fn before_signature(text: &str) -> Option<&str> {
    let text = text.trim_end_matches(|c: char| c.is_whitespace() || ".])*/".contains(c));
    let undated = before_date(text);
    let is_in_name = |c: char| c.is_alphabetic() || " .'’-".contains(c);
    let (before, name) = match undated.unwrap_or(text).strip_suffix('_') {
        Some(marked) => marked.rsplit_once('_')?,
        None => {
            let run = undated?.trim_end_matches(is_in_name).len();
            let dash = undated?[run..].rfind("- ").map_or(0, |at| at + 1);
            undated?.split_at(run + dash)
        }
    };
    let is_name = name.trim_start().starts_with(char::is_uppercase) && name.chars().all(is_in_name);
    let before = before.trim_end();
    let without = |end: &str| {
        let (rest, last) = before.split_at_checked(before.len().checked_sub(end.len())?)?;
        last.eq_ignore_ascii_case(end).then(|| rest.trim_end())
    };
    let before = CREDITS.into_iter().find_map(without).unwrap_or(before);
    let opened = OPENERS.into_iter().find_map(|opener| before.strip_suffix(opener));
    opened.or(before.ends_with('.').then_some(before)).filter(|_| is_name)
}

/// What stands before `, Feb 03 2019`.
fn before_date(text: &str) -> Option<&str> {
    let (before, date) = text.rsplit_once(',')?;
    let [month, day, year] = date.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let is_number = |digits: &str| digits.parse::<u16>().is_ok();
    (MONTHS.contains(&month) && is_number(day) && is_number(year)).then_some(before)
}
