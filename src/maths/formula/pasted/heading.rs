//! What stands before the first `=`: `L`, `all lines`, `a(n)`, `L_{n+1}`, `T(a, n)` or `a(1)`.

use crate::base::diagnostic::{Error, Result};
use crate::maths::formula::notation::letter;
use crate::maths::formula::parse::Passage;
use crate::maths::formula::spelling::{is_power, is_reserved};
use crate::maths::formula::{Letters, Parameter};

pub struct Heading<'t> {
    pub name: &'t str,
    pub passage: Passage<'t>,
    keys: Vec<&'t str>,
}

/// `n + 1`. A heading may use a letter that stands for nothing, as `f(x)` does.
pub struct Key {
    pub parameter: Option<Parameter>,
    pub shift: i64,
}

impl<'t> Heading<'t> {
    /// `None` for text that is a formula, and so the first link of a chain.
    pub fn read(passage: &Passage<'t>, letters: &Letters) -> Option<Self> {
        let text = passage.as_str();
        let named =
            ["\\text", "\\mathrm", "\\operatorname"].into_iter().find_map(|it| passage.after(it));
        let (name, mut rest) = match named.and_then(|rest| bracket(&rest)) {
            Some((name, rest)) => (name.as_str(), rest),
            None => (text[..name_length(text)].trim_end(), passage.from(name_length(text))),
        };
        let mut keys = Vec::new();
        let list = |inside: Passage<'t>| {
            inside.split_at_any(&[","]).into_iter().map(|key| key.as_str().trim_end_matches('_'))
        };
        if let Some(subscript) = rest.after("_") {
            let bare = subscript
                .as_str()
                .find(|c: char| !c.is_alphanumeric())
                .unwrap_or(subscript.span.len());
            let (inside, after) = bracket(&subscript)
                .unwrap_or_else(|| (subscript.part(0..bare), subscript.from(bare)));
            let is_label = |key: &str| {
                key.len() > 2 && !key.contains(|c: char| c.is_ascii_digit() || "+-".contains(c))
            };
            keys.extend(
                list(inside).filter(|key| !is_label(key) || letters.parameter(key).is_some()),
            );
            rest = after;
        }
        let arguments = rest.inside().map(list).map(Vec::from_iter);
        let is_call = arguments.as_ref().is_some_and(|all| {
            is_reserved(name) && (name != "C" || all.len() == 2) || is_power(name)
        });
        let is_whole =
            name.starts_with(char::is_alphabetic) && (rest.span.is_empty() || arguments.is_some());
        keys.extend(arguments.into_iter().flatten());
        // `wh`, `a(a + 2)`, `w(h - 2)`, `kL` and `a C(n, 2)` are products. The OEIS writes `a(n + 1)`.
        let is_letter = |c: char| letters.meaning(c).is_some();
        let multiplies = |key: &&str| {
            key.contains(name) && *key != name || name != "a" && key.contains(['+', '-', '−'])
        };
        let is_product = match name.chars().collect::<Vec<_>>()[..] {
            [only] => is_letter(only) && keys.iter().any(multiplies),
            [first, second] if second.is_uppercase() => is_letter(first),
            _ => name.chars().all(is_letter),
        };
        let is_factor = |word: &str| is_reserved(word) || word.chars().all(is_letter);
        let is_product =
            is_product || (name.contains(' ') && name.split_whitespace().all(is_factor));
        (is_whole && !is_call && !is_product && letters.word(name).is_none()).then(|| Self {
            name,
            passage: passage.clone(),
            keys,
        })
    }

    pub fn arity(&self) -> usize {
        self.keys.len()
    }

    /// The keys of a start value such as `a(1)`.
    pub fn numbers(&self) -> Option<Vec<u64>> {
        self.keys
            .iter()
            .map(|key| key.parse().ok())
            .collect::<Option<Vec<_>>>()
            .filter(|all| !all.is_empty())
    }

    /// Refuses `a(2n)`, `L(a, n, 2)` and `T(n, n)`, which claim something else than the formula does.
    pub fn keys(&self, letters: &Letters) -> Result<Vec<Key>> {
        let key = |text: &&str| {
            let text = text.replace('−', "-").replace([' ', '\\'], "");
            let (name, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
            let shift = if shift.is_empty() { 0 } else { shift.parse::<i16>().ok()?.into() };
            let parameter = letters.parameter(name).or_else(|| letters.meaning(letter(name)?));
            (parameter.is_some() || (shift == 0 && letter(name).is_some()))
                .then_some(Key { parameter, shift })
        };
        let is_repeated = |keys: &Vec<Key>| {
            let is_same = |i: usize, j: usize| {
                self.keys[i] == self.keys[j]
                    || (keys[i].parameter.is_some() && keys[i].parameter == keys[j].parameter)
            };
            keys.len() > Parameter::COUNT || (0..keys.len()).any(|i| (0..i).any(|j| is_same(i, j)))
        };
        let keys = self.keys.iter().map(key).collect::<Option<Vec<Key>>>();
        keys.filter(|keys| !is_repeated(keys)).ok_or_else(|| self.refusal())
    }

    pub fn refusal(&self) -> Error {
        Error::new("this heading would change the claim")
            .help("give it different letters, as in `L(a, n)`, or drop it;\nfix a parameter in the sweep, as with `--length 2`, or by a condition such as `for a = n`")
            .at(self.passage.span.clone())
    }
}

/// Letters, digits and spaces, and any `_` that joins words, as in `lines_per_cell`.
fn name_length(text: &str) -> usize {
    let joins =
        |at: usize| text[at + 1..].chars().take(3).filter(char::is_ascii_alphabetic).count() == 3;
    let is_in_name = |&(at, c): &(usize, char)| {
        c.is_ascii_alphanumeric()
            || c == ' '
            || (c == '_' && joins(at))
            || letter(&c.to_string()).is_some()
    };
    let length =
        text.char_indices().find(|each| !is_in_name(each)).map_or(text.len(), |(at, _)| at);
    // `a 2` is no name, but `A102690` is.
    if text[..length].trim_end().contains(' ')
        && text[..length].contains(|c: char| c.is_ascii_digit())
    {
        0
    } else {
        length
    }
}

/// What is in the bracket that the text starts with, and what follows it.
fn bracket<'t>(passage: &Passage<'t>) -> Option<(Passage<'t>, Passage<'t>)> {
    let end = passage.outside_brackets().nth(1).unwrap_or(passage.span.len());
    Some((passage.part(0..end).inside()?, passage.from(end)))
}
