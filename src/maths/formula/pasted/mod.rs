//! Takes off what surrounds a pasted formula, before the parser sees it, and keeps its meaning.
//!
//! ```text
//! pasted  = opening? claim signature*
//! claim   = clause (("," | ";" | "and" | "for" | "if" | "where" | "with") clause)*
//! clause  = formula, as (heading "=")? side ("=" side)*, once
//!         | start value, as "a(1) = 1"  |  binding, as "p = 6"  |  condition
//! side    = formula | a program that lists its terms
//! ```

mod cut;
mod foreign;
mod heading;
mod listing;
mod opening;
mod signature;
mod surroundings;

use super::expr::{Expr, Relation, Test};
use super::letters::VariableKind;
use super::notation::{primed_letter, spelled};
use super::parse::{self, Passage};
use super::{Condition, Formula, Generating, Letters, Parameter};
use crate::base::diagnostic::{Error, Result, excerpt};
use heading::{Heading, Key};
use listing::Listing;
use opening::Opened;

pub use surroundings::{Kind, Start, Surroundings};

const MAX_PIECES: usize = 200;
/// A binding is copied to wherever its letter stands.
const MAX_BINDING_BYTES: usize = 200;

/// The clauses of a text, sorted by kind.
#[derive(Default)]
struct Clauses<'t> {
    sides: Vec<Passage<'t>>,
    starts: Vec<(Heading<'t>, Passage<'t>)>,
    bindings: Vec<(char, Passage<'t>, Passage<'t>)>,
    conditions: Vec<Passage<'t>>,
}

pub fn read(text: &str, letters: &Letters) -> Result<(Formula, Surroundings)> {
    parse::check_size(text)?;
    read_claim(signature::strip_oeis_credit(text), letters)
        .map_err(|error| foreign::refusal(text).unwrap_or(error))
}

fn read_claim(text: &str, letters: &Letters) -> Result<(Formula, Surroundings)> {
    let plain = cut::without_markup(text);
    let whole = Passage { is_latex: text.contains('\\'), ..Passage::whole(&plain) }.from(0);
    let Opened { rest, is_series, label, condition } = opening::read(whole, letters)?;
    let mut sorted = Clauses::of(&rest, letters)?;
    sorted.conditions.extend(condition);
    let heading = Heading::read(&sorted.sides[0], letters).filter(|_| sorted.sides.len() > 1);
    sorted.sides.drain(..usize::from(heading.is_some()));

    let mut found = Surroundings {
        heading: heading.as_ref().map(|it| it.name.to_owned()),
        label: label.map(str::to_owned),
        notes: Vec::from_iter(label.map(|it| format!("`{}` is taken as a name only", excerpt(it)))),
        ..Default::default()
    };
    let mut letters = bound(&sorted, letters, &mut found.notes)?;
    let keys = heading.as_ref().map_or(Ok(Vec::new()), |heading| heading.keys(&letters))?;
    found.starts = sorted
        .starts
        .iter()
        .map(|(head, value)| start(head, value, heading.as_ref(), &keys, &letters))
        .collect::<Result<_>>()?;
    let mut tests = Vec::new();
    for passage in &sorted.conditions {
        tests.push(parse::condition(passage, &letters)?.0);
    }
    let is_written = |each| tests.iter().any(|test| test.any(&|it| *it == Expr::Parameter(each)));
    found.implied = Parameter::every().filter(|&each| !is_written(each)).collect();
    if let Some(heading) = heading.as_ref().filter(|heading| heading.arity() > 0 && !is_series) {
        letters = letters.holding([heading.name], VariableKind::Entries(heading.arity()));
    }
    if is_series {
        let letter = letters
            .spare(['x', 'z', 't'])
            .find(|&each| sorted.sides[0].as_str().contains(each))
            .unwrap_or('x');
        letters = letters.binding(letter, Expr::Index(letter));
    }
    let mut sides = Vec::new();
    for side in &sorted.sides {
        sides.push(parse::formula(
            &listed_formula(side, &letters, &mut tests, &mut found.notes),
            &letters,
        )?);
    }

    let moves: Vec<_> = keys
        .iter()
        .filter_map(|key| Some((key.parameter?, -key.shift)))
        .filter(|(_, by)| *by != 0)
        .collect();
    tests.iter_mut().flat_map(Test::formulas_mut).for_each(|expr| expr.shift(&moves));
    sides.iter_mut().for_each(|side| side.expr.shift(&moves));
    for &(parameter, by) in &moves {
        // Unless the text says otherwise, the letter started from 1 before the shift.
        let own = Expr::Parameter(parameter);
        if by < 0 && !tests.iter().any(|test| test.any(&|expr| *expr == own)) {
            tests.push(Test::Compare(own, Relation::Above, Expr::number(by.unsigned_abs())));
        }
        let (name, sign) = (sides[0].symbol(parameter), if by < 0 { '+' } else { '−' });
        found.notes.push(format!(
            "the heading has {name} {sign} {}, so that is called {name} here",
            by.abs()
        ));
    }
    let test = Test::all(tests);
    let notation = sides[0].notation.clone();
    found.condition = (test != Test::All(Vec::new())).then_some(Condition { test, notation });

    let place = sorted.sides[0].span.start..sorted.sides[sorted.sides.len() - 1].span.end;
    found.kind =
        kind(&sides, heading.as_ref(), &keys, is_series).map_err(|error| error.at(place))?;
    found.equals = sides.split_off(1);
    Ok((sides.remove(0), found))
}

impl<'t> Clauses<'t> {
    fn of(whole: &Passage<'t>, letters: &Letters) -> Result<Self> {
        let mut sorted = Self::default();
        let mut follows_condition = false;
        let clauses = whole.clauses();
        for clause in &clauses {
            let (passage, sides) = (&clause.passage, clause.passage.sides());
            if clauses.len().max(sides.len()) > MAX_PIECES {
                return Err(Error::new(format!(
                    "the formula is over the limit of {MAX_PIECES} clauses, or sides of a chain"
                ))
                .help("for a list of numbers, use `--values`")
                .at(passage.span.clone()));
            }
            let heading = Heading::read(&sides[0], letters).filter(|_| sides.len() == 2);
            let free = primed_letter(sides[0].as_str().trim_start_matches('\\'))
                .filter(|&it| sides.len() == 2 && letters.meaning(it).is_none());
            let continues = std::mem::take(&mut follows_condition) && !clause.is_subordinate;
            match (heading.filter(|heading| heading.numbers().is_some()), free) {
                (Some(heading), _) => sorted.starts.push((heading, sides[1].clone())),
                _ if sorted.sides.is_empty() && !clause.is_subordinate => sorted.sides = sides,
                (_, Some(letter)) => {
                    sorted.bindings.push((letter, passage.clone(), sides[1].clone()))
                }
                _ if Heading::read(&sides[0], letters)
                    .is_some_and(|it| it.arity() > 0 && sides.len() > 1) =>
                {
                    return Err(Error::new("this gives a second formula")
                        .help("check one formula at a time")
                        .at(passage.span.clone()));
                }
                _ => {
                    // `w, h ≥ 3` is one condition.
                    let start = sorted
                        .conditions
                        .pop_if(|_| continues)
                        .unwrap_or(passage.clone())
                        .span
                        .start;
                    sorted.conditions.push(Passage { span: start..passage.span.end, ..*passage });
                    follows_condition = true;
                }
            }
        }
        match (&sorted.sides[..], sorted.starts.first()) {
            ([], Some((heading, _))) => Err(heading.refusal()),
            ([], None) => Ok(Self { sides: vec![whole.clone()], ..Self::default() }),
            _ => Ok(sorted),
        }
    }
}

/// The letters, with those of `with p = 6 and q = 4`. Each must be used, and bound once.
fn bound(sorted: &Clauses, letters: &Letters, notes: &mut Vec<String>) -> Result<Letters> {
    let mut all = letters.clone();
    for (letter, clause, value) in &sorted.bindings {
        let refuse =
            |message: String, help| Err(Error::new(message).help(help).at(clause.span.clone()));
        let name = spelled(*letter);
        let uses = |side: &Passage| parse::has_letter(side, letters, *letter);
        if value.span.len() > MAX_BINDING_BYTES {
            return refuse(
                format!("a letter's value is over the limit of {MAX_BINDING_BYTES} bytes"),
                "write it in the formula",
            );
        } else if all.bound(*letter).is_some() {
            return refuse(format!("`{name}` is given twice"), "give each letter one value");
        } else if !sorted.sides.iter().chain(&sorted.conditions).any(uses) {
            return refuse(
                format!("the formula has no letter `{name}`"),
                "check one formula at a time",
            );
        }
        let value = parse::formula(value, letters)?;
        notes.push(format!("{name} stands for {}", value.plain()));
        all = all.binding(*letter, value.expr);
    }
    Ok(all)
}

fn start(
    head: &Heading,
    value: &Passage,
    heading: Option<&Heading>,
    keys: &[Key],
    letters: &Letters,
) -> Result<Start> {
    let is_same =
        heading.is_some_and(|heading| heading.name == head.name && heading.arity() == head.arity());
    let parameters =
        keys.iter().map(|key| key.parameter).collect::<Option<Vec<_>>>().filter(|_| is_same);
    let (parameters, numbers) = parameters.zip(head.numbers()).ok_or_else(|| {
        Error::new(format!("`{}` is not a term of the formula", excerpt(head.passage.as_str())))
            .help("give the formula a heading to match, as in `a(n) = …, a(1) = 1`")
            .at(head.passage.span.clone())
    })?;
    let value = parse::formula(value, letters)?;
    let text = format!("{} = {}", head.passage.as_str(), value.plain());
    Ok(Start { at: parameters.into_iter().zip(numbers).collect(), value, text })
}

/// The formula in a program that lists terms. The list's start is a condition; its end is only
/// where the author stopped printing.
fn listed_formula<'t>(
    side: &Passage<'t>,
    letters: &Letters,
    tests: &mut Vec<Test>,
    notes: &mut Vec<String>,
) -> Passage<'t> {
    let Some(Listing { body, letter, first }) = Listing::read(side) else { return side.clone() };
    if let Some(parameter) = letters.parameter(letter) {
        tests.push(Test::Compare(
            Expr::Parameter(parameter),
            Relation::AtLeast,
            Expr::number(first.max(1)),
        ));
    }
    notes.push(format!(
        "it lists terms from {letter} = {first}, and is checked beyond the end of its list too"
    ));
    body
}

fn kind(
    sides: &[Formula],
    heading: Option<&Heading>,
    keys: &[Key],
    is_series: bool,
) -> Result<Kind> {
    let is_recurrence = heading.is_some_and(|heading| {
        sides.iter().any(|side| {
            side.expr.any(&|expr| matches!(expr, Expr::Entry(name, _) if **name == *heading.name))
        })
    });
    if (is_series || is_recurrence) && sides.len() > 1 {
        return Err(Error::new(
            "a recurrence or a generating function cannot be in a chain of equals",
        )
        .help("check each side apart"));
    }
    if is_series {
        return Ok(Kind::Generating(Box::new(Generating::new(&sides[0])?)));
    }
    if !is_recurrence {
        return Ok(Kind::Direct);
    }
    let parameters = keys.iter().map(|key| key.parameter).collect::<Option<Vec<_>>>();
    let is_earlier = |moves: &Vec<(Parameter, i64)>| {
        Some(moves.iter().map(|(each, _)| *each).collect()) == parameters
            && moves.iter().all(|(_, by)| (-(MAX_PIECES as i64)..=0).contains(by))
            && moves.iter().any(|(_, by)| *by < 0)
    };
    match sides[0]
        .earlier_terms()
        .filter(|terms| terms.iter().all(is_earlier))
        .and(parameters.clone())
    {
        Some(parameters) => Ok(Kind::Recurrence(parameters)),
        None => Err(Error::new(format!(
            "`{}(…)` is not an earlier term",
            excerpt(heading.map_or("", |it| it.name))
        ))
        .help("a recurrence goes back a fixed distance, as in `a(n-1)`; for a product, write `*`")),
    }
}
