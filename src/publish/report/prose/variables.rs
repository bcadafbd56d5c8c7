//! The names that `set` and `for` give, and two uses of them that would print a falsehood in silence.

use std::ops::Range;

use super::shield::TO_TEST;
use crate::base::diagnostic::{Error, Result};

pub struct Variables<'a>(Vec<&'a str>);

impl<'a> Variables<'a> {
    /// Refuses an `if` on the result of a call, since tera would test its handle.
    pub fn of(
        text: &'a str,
        functions: &[&'a str],
        is_live: impl Fn(usize) -> bool,
    ) -> Result<Self> {
        let (mut all, mut results) = (Vec::new(), functions.to_vec());
        for (start, _) in text.match_indices("{%").filter(|&(at, _)| is_live(at)) {
            let Some((tag, _)) = text[start..].split_once("%}") else { break };
            let words = words(tag);
            match words[..] {
                ["set" | "set_global", name, ref value @ ..] => {
                    all.push(name);
                    let is_result = value.first().is_some_and(|word| results.contains(word));
                    results.retain(|other| *other != name);
                    results.extend(is_result.then_some(name));
                }
                ["for", ref rest @ ..] => {
                    let names =
                        Vec::from_iter(rest.iter().copied().take_while(|word| *word != "in"));
                    results.retain(|other| !names.contains(other));
                    all.extend(names);
                }
                ["if" | "elif", ref test @ ..]
                    if !test.contains(&"holds")
                        && test.iter().any(|word| results.contains(word)) =>
                {
                    return Err(Error::new("`if` cannot see the result of a call")
                        .help(TO_TEST)
                        .at(start..start + tag.len() + 2));
                }
                _ => {}
            }
        }
        Ok(Self(all))
    }

    /// In mathematics `{{ n }}` is LaTeX, which would set the letter.
    pub fn check_mathematics(&self, text: &str, span: Range<usize>) -> Result<()> {
        let latex = &text[span.clone()];
        let variable = latex.match_indices('{').find_map(|(at, _)| {
            let (inside, _) = latex[at..].strip_prefix("{{")?.split_once("}}")?;
            let name = inside.split('|').next()?.trim();
            self.0.contains(&name).then_some((name, span.start + at, inside.len() + 4))
        });
        let Some((name, start, length)) = variable else { return Ok(()) };
        Err(Error::new(format!("in mathematics this would set `{name}` itself, and not its value"))
            .help(format!("write `{{{{ value(formula={name}) }}}}`"))
            .at(start..start + length))
    }
}

/// Those outside quotes.
fn words(tag: &str) -> Vec<&str> {
    let unquoted = tag.split(['"', '\'']).step_by(2);
    let words = unquoted.flat_map(|part| part.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| !word.is_empty()).collect()
}
