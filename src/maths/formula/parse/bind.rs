//! Gives each letter its meaning: the index of the nearest series that has it, or a parameter.

use std::collections::BTreeSet;
use std::ops::Range;

use super::token::{Kind, Token};
use crate::base::diagnostic::{Error, Result, listed};
use crate::maths::formula::expr::{Expr, Function};
use crate::maths::formula::notation::{Notation, spelled, unprimed};
use crate::maths::formula::{Letters, Parameter};

struct Binder<'a> {
    letters: &'a Letters,
    enclosing: Vec<char>,
    indices: BTreeSet<char>,
    used: Vec<(Parameter, char)>,
    unknown: Vec<char>,
    /// A bound letter, and an enclosing index that its value also names.
    captured: Option<(char, char)>,
}

/// What the letters of some formulas turned out to mean.
pub struct Meanings {
    pub notation: Notation,
    /// Letters that would have stood for a parameter, had a series not taken them as its index.
    pub taken: Vec<(char, Parameter)>,
}

pub fn bind(
    exprs: Vec<&mut Expr>,
    text: &str,
    tokens: &[Token],
    letters: &Letters,
) -> Result<Meanings> {
    let mut binder = Binder {
        letters,
        enclosing: Vec::new(),
        indices: BTreeSet::new(),
        used: Vec::new(),
        unknown: Vec::new(),
        captured: None,
    };
    exprs.into_iter().for_each(|expr| binder.visit(expr));
    let Binder { indices, used, unknown: unknowns, captured, .. } = binder;
    if let Some((letter, index)) = captured {
        let token = tokens.iter().find(|token| token.kind == Kind::Letter(letter));
        let letter = spelled(letter);
        return Err(Error::new(format!(
            "the `{index}` in the value of `{letter}` may be the index of this series, or not"
        ))
        .help(format!("write the value in place of `{letter}`"))
        .at(token.map_or(0..0, |token| token.span.clone())));
    }
    if !unknowns.is_empty() {
        return Err(unknown(&unknowns, text, tokens, letters));
    }
    // Where an index has taken a parameter's letter, the parameter goes by another name.
    let mut notation = letters.notation(|letter| indices.contains(&letter));
    let is_used = |name: &str| used.iter().any(|(_, letter)| name.chars().eq([*letter]));
    notation.0.sort_by_key(|(parameter, name)| (*parameter, !is_used(name)));
    notation.0.dedup_by_key(|(parameter, _)| *parameter);
    let taken = indices.iter().filter_map(|&index| Some((index, letters.meaning(index)?)));
    let with_earlier = |(place, &(parameter, second)): (usize, &(Parameter, char))| {
        let (_, first) = used[..place].iter().find(|(earlier, _)| *earlier == parameter)?;
        Some((parameter, [*first, second]))
    };
    if let Some((parameter, [first, second])) = used.iter().enumerate().find_map(with_earlier) {
        let token = tokens.iter().find(|token| token.kind == Kind::Letter(second));
        let help = match parameter {
            Parameter::Side => {
                format!("for a box, name its sides, as in `--sides {first}=2..9,{second}=2..9`")
            }
            _ => "use one of them throughout".to_owned(),
        };
        let message = format!("{first} and {second} both stand for the {}", parameter.noun());
        return Err(Error::new(message)
            .help(help)
            .at(token.map_or(0..0, |token| token.span.clone())));
    }
    Ok(Meanings { notation, taken: taken.collect() })
}

impl Binder<'_> {
    fn visit(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Index(letter) if !self.enclosing.contains(letter) => {
                if let Some(value) = self.letters.bound(*letter) {
                    let is_named = |index: &&char| {
                        self.letters
                            .meaning(**index)
                            .is_some_and(|it| value.contains(&Expr::Parameter(it)))
                    };
                    let index = self.enclosing.iter().find(is_named);
                    self.captured = self.captured.or(index.map(|&index| (*letter, index)));
                    *expr = value.clone();
                    return;
                }
                match self.letters.meaning(*letter) {
                    Some(parameter) => {
                        if !self.used.contains(&(parameter, *letter)) {
                            self.used.push((parameter, *letter));
                        }
                        *expr = Expr::Parameter(parameter);
                    }
                    None if *letter == 'π' => *expr = Expr::Call(Function::Pi, Vec::new()),
                    None if self.unknown.contains(letter) => {}
                    None => self.unknown.push(*letter),
                }
            }
            Expr::Series(series) => {
                self.visit(&mut series.from);
                self.visit(&mut series.to);
                self.indices.insert(series.index);
                self.enclosing.push(series.index);
                self.visit(&mut series.body);
                self.enclosing.pop();
            }
            _ => expr.children_mut().into_iter().for_each(|child| self.visit(child)),
        }
    }
}

/// The first run of letters that looks like a word, and not like a product.
pub fn misspelt(text: &str, tokens: &[Token], letters: &Letters) -> Option<Error> {
    let is_letter = |token: &Token| matches!(token.kind, Kind::Letter(_)) && token.span.len() == 1;
    let is_unknown = |token: &&Token| matches!(token.kind, Kind::Letter(letter) if letters.meaning(letter).is_none());
    let mut runs =
        tokens.chunk_by(|x, y| is_letter(x) && is_letter(y) && x.span.end == y.span.start);
    let run = runs.find(|run| run.len() > 2 && run.iter().filter(is_unknown).count() > 1)?;
    Some(unknown_name(word_around(text, run[0].span.start), text, letters))
}

fn word_around(text: &str, at: usize) -> Range<usize> {
    let in_word = |c: char| c.is_ascii_alphabetic() || c == '_';
    text[..at].trim_end_matches(in_word).len()
        ..text.len() - text[at..].trim_start_matches(in_word).len()
}

fn unknown_name(word: Range<usize>, text: &str, letters: &Letters) -> Error {
    let functions = "binomial factorial floor ceil abs min max sum prod sqrt exp log".split(' ');
    let known: Vec<&str> =
        letters.added_words().chain(Parameter::ALL.map(Parameter::name)).chain(functions).collect();
    Error::unknown("name", &text[word.clone()], &known).at(word)
}

fn unknown(unknown: &[char], text: &str, tokens: &[Token], letters: &Letters) -> Error {
    let first = tokens.iter().find(|token| token.kind == Kind::Letter(unknown[0]));
    let span = first.map_or(0..0, |token| token.span.clone());
    if let Some(bare) = unprimed(unknown[0]) {
        let help = format!("say what it stands for, as in `… with {bare}' = {bare} - 2`");
        return Error::new(format!("unknown letter `{bare}'`")).help(help).at(span);
    }
    let unknown = Vec::from_iter(unknown.iter().filter(|&&letter| unprimed(letter).is_none()));
    let word = word_around(text, span.start);
    let has_variables = letters.added_words().any(|word| word.len() > 1);
    if word.contains(&span.start) && (word.len() > 2 || has_variables) {
        return unknown_name(word, text, letters);
    }
    let pairs: Vec<String> = (unknown.iter().zip(Parameter::ALL))
        .map(|(letter, parameter)| format!("{letter}={}", parameter.name()))
        .collect();
    let plural = if unknown.len() > 1 { "s" } else { "" };
    let names = listed(unknown.iter().map(|letter| format!("`{letter}`")));
    Error::new(format!("unknown letter{plural} {names}"))
        .help(format!(
            "the usual letters are a (side), n (dimension) and k (length);\n\
             name others as in `--letters {}`, or under `letters:` in a claim;\n\
             name the sides of a box as in `--sides w=2..9,h=2..9`",
            pairs.join(",")
        ))
        .at(span)
}
