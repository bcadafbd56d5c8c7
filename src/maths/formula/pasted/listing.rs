//! Programs that list a formula's terms: `Table[…, {n, 1, 9}]` and its like.

use crate::maths::formula::parse::Passage;

pub struct Listing<'t> {
    pub body: Passage<'t>,
    pub letter: &'t str,
    pub first: u64,
}

impl<'t> Listing<'t> {
    pub fn read(passage: &Passage<'t>) -> Option<Self> {
        let called = |name| passage.after(name)?.inside();
        if let Some(inside) = called("print").or_else(|| called("list")) {
            return Self::list(&inside.inside().unwrap_or(inside));
        }
        if let Some(inside) = called("vector") {
            let [last, letter, body] = <[_; 3]>::try_from(inside.split_at_any(&[","])).ok()?;
            return last.as_str().parse::<u64>().is_ok().then(|| Self {
                body,
                letter: letter.as_str(),
                first: 1,
            });
        }
        match ["Table", "seq", "makelist"].into_iter().find_map(called) {
            Some(inside) => {
                let body = inside.split_at_any(&[","]).remove(0);
                Self::over(&inside.from(body.span.end - inside.span.start), body)
            }
            None => Self::list(&passage.inside().filter(|_| passage.as_str().starts_with('['))?),
        }
    }

    /// Python's `… for n in range(1, 9)`, or Magma's `… : n in [1..9]`.
    fn list(inside: &Passage<'t>) -> Option<Self> {
        let [body, range] = <[_; 2]>::try_from(inside.split_at_any(&[" for ", ":"])).ok()?;
        Self::over(&range, body)
    }

    /// A range with a step, or with a test, is not read.
    fn over(range: &Passage<'t>, body: Passage<'t>) -> Option<Self> {
        let text = range.as_str();
        let parts = text.split(|c: char| c.is_whitespace() || "()[]{},.=".contains(c));
        let parts: Vec<&str> = parts.filter(|part| !["", "in", "range"].contains(part)).collect();
        let (letter, first, last) = match parts[..] {
            [letter, first, last] => (letter, first.parse().ok()?, last),
            [letter, last] => (letter, u64::from(!text.contains("range")), last),
            _ => return None,
        };
        last.parse::<u64>().is_ok().then_some(Self { body, letter, first })
    }
}
