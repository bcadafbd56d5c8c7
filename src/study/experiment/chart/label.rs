//! Reads the label of an axis: plain text, or `{math: 'growth, $L_n / L_{n-1}$'}`.

use crate::base::diagnostic::{Error, Result};
use crate::base::symbols;
use crate::study::experiment::keys;
use crate::study::experiment::yaml::Node;
use crate::study::plan::chart::{Label, Level, Run};

/// Commands that stand for their own name, upright.
const WORDS: [&str; 5] = ["log", "ln", "exp", "min", "max"];
const HELP: &str = r"a label takes letters, `^`, `_`, `\text{…}`, Greek letters and common signs";

pub fn read(node: &Node) -> Result<Label> {
    if !node.is_map() {
        return node.phrase().map(Label::Plain);
    }
    let node = node.fields(keys::LABEL)?.require("math", "'dimension $n$'")?;
    node.check(parse(node.formula_text()?)).map(Label::Runs)
}

/// Mathematics stands between dollar signs. With none, all of it is mathematics.
fn parse(text: &str) -> Result<Vec<Run>> {
    let parts: Vec<&str> =
        if text.contains('$') { text.split('$').collect() } else { vec!["", text, ""] };
    if parts.len().is_multiple_of(2) {
        return Err(Error::new("a `$` is never closed").help("put mathematics between two of them"));
    }
    let mut runs = Vec::new();
    for (place, mut part) in parts.into_iter().enumerate() {
        if place % 2 == 0 {
            push(&mut runs, part, false, Level::Base);
        }
        while place % 2 == 1 && !part.is_empty() {
            item(&mut part, Level::Base, &mut runs)?;
        }
    }
    Ok(runs)
}

/// Takes one character, command or group from the start of `rest`.
fn item(rest: &mut &str, level: Level, runs: &mut Vec<Run>) -> Result<()> {
    let first =
        rest.chars().next().ok_or_else(|| Error::new("this label ends too soon").help(HELP))?;
    *rest = &rest[first.len_utf8()..];
    match first {
        '^' | '_' if level != Level::Base => {
            return Err(Error::new("a label has one level of scripts").help(HELP));
        }
        '^' => item(rest, Level::Raised, runs)?,
        '_' => item(rest, Level::Lowered, runs)?,
        '{' => {
            let mut inside = group(rest)?;
            while !inside.is_empty() {
                item(&mut inside, level, runs)?;
            }
        }
        '\\' => command(rest, level, runs)?,
        '}' => return Err(Error::new("this `}` closes nothing").help(HELP)),
        '-' => push(runs, "−", false, level),
        other => push(runs, &other.to_string(), is_italic(other), level),
    }
    Ok(())
}

/// What stands before the next `}`.
fn group<'a>(rest: &mut &'a str) -> Result<&'a str> {
    let (inside, after) = rest
        .split_once('}')
        .ok_or_else(|| Error::new("a `{` is never closed, or holds another").help(HELP))?;
    *rest = after;
    Ok(inside)
}

fn command(rest: &mut &str, level: Level, runs: &mut Vec<Run>) -> Result<()> {
    let (name, after) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
    *rest = after;
    match (name, symbols::named(&format!("\\{name}"))) {
        ("text" | "mathrm", _) if let Some(after) = rest.strip_prefix('{') => {
            *rest = after;
            push(runs, group(rest)?, false, level);
        }
        (word, _) if WORDS.contains(&word) => push(runs, word, false, level),
        (_, Some(sign)) => push(runs, &sign.to_string(), is_italic(sign), level),
        _ => return Err(Error::new(format!("a label cannot set `\\{name}`")).help(HELP)),
    }
    Ok(())
}

/// As in LaTeX, Greek capitals stand upright.
fn is_italic(character: char) -> bool {
    character.is_ascii_alphabetic() || character.is_lowercase()
}

fn push(runs: &mut Vec<Run>, text: &str, is_italic: bool, level: Level) {
    match runs.last_mut() {
        _ if text.is_empty() => {}
        Some(last) if (last.is_italic, last.level) == (is_italic, level) => last.text += text,
        _ => runs.push(Run { text: text.to_owned(), is_italic, level }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_are_italic_and_scripts_take_one_item() {
        let shown = |run: Run| format!("{:?} {} {:?}", run.text, run.is_italic, run.level);
        assert_eq!(
            parse(r"mean $\Delta_{n-1}^2$").unwrap().into_iter().map(shown).collect::<Vec<_>>(),
            [
                r#""mean Δ" false Base"#,
                r#""n" true Lowered"#,
                r#""−1" false Lowered"#,
                r#""2" false Raised"#
            ]
        );
        for text in ["$n", "n^", "a^{b^c}", r"\frac{a}{b}", "a}", "{a"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
