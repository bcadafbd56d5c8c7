//! The derivations in one table, and which of them are the same sum in other words.

use num_rational::BigRational;
use num_traits::Zero;

use super::derivations::{self, sum};
use super::proofs::place_of;
use crate::base::diagnostic::listed;
use crate::base::exact::whole;
use crate::maths::board::Board;
use crate::maths::derivation::{Derivation, Judgement, Terms};
use crate::maths::formula::Phrase;
use crate::publish::page::model::{Table, TableColumn};
use crate::publish::page::text::{Span, Text};
use crate::study::engine::Results;
use crate::study::plan::{PlacedClaim, Plan};

/// The sides and dimensions of the cubes on which terms are compared. The first is the one shown.
const CUBES: [(u64, u64); 6] = [(4, 3), (3, 3), (7, 3), (5, 2), (3, 4), (6, 5)];

#[derive(Clone, Copy)]
enum Argued<'a> {
    BuiltIn(&'static Derivation),
    Own(&'a PlacedClaim),
}

impl<'a> Argued<'a> {
    /// With its judgement, and the id of its heading.
    fn all(plan: &'a Plan, results: &'a Results) -> Vec<(Self, &'a Judgement, String)> {
        let built_in = plan.derivations.iter().map(|it| Some(Self::BuiltIn(it)));
        let own = plan.claims.iter().map(|it| it.is_derivation().then_some(Self::Own(it)));
        let judgements = results.derivations.iter().chain(&results.claims);
        let all = built_in.chain(own).zip(judgements).zip(derivations::ids(plan));
        all.filter_map(|((argued, judgement), id)| Some((argued?, judgement, id))).collect()
    }

    fn latex(self) -> String {
        match self {
            Self::BuiltIn(derivation) => format!("L = {}", derivation.formula().latex()),
            Self::Own(placed) => derivations::equation(&placed.claim),
        }
    }

    /// `None` for a board that it is not about.
    fn terms(self, board: &Board, judgement: &Judgement, plan: &Plan) -> Option<Terms> {
        match self {
            Self::BuiltIn(derivation) => derivation.terms(board),
            Self::Own(placed) => placed.terms_if_about(board, judgement, &plan.sweep),
        }
    }
}

pub fn table(plan: &Plan, results: &Results) -> Option<Table> {
    let (all, cubes) = (Argued::all(plan, results), cubes());
    let own =
        plan.claims.iter().filter(|placed| placed.is_derivation() && plan.derivations.is_empty());
    let board = own
        .filter_map(|placed| placed.worked_board(&plan.sweep))
        .next()
        .unwrap_or(cubes.first()?.clone());
    let letters = all.iter().find_map(|(_, judgement, _)| Some(&judgement.proof.as_ref()?.letters));
    let row = |(argued, judgement, _): &(Argued, &Judgement, String)| {
        let terms =
            argued.terms(&board, judgement, plan).map_or("–".to_owned(), |terms| sum(&terms));
        let formula = Text::of(Span::Math(argued.latex()));
        vec![judgement.name.clone().into(), formula, terms.into(), place_of(judgement, letters)]
    };
    let legend =
        letters.map_or_else(Phrase::default, |it| Phrase::from(" Here ") + it.clone() + ".");
    let headings = ["derivation", "formula", &format!("its terms on {board}"), "where it holds"];
    (!all.is_empty()).then(|| Table {
        name: "derivations".into(),
        keys: 1,
        caption: Text::with_dollars("The ways to count the lines, $L$.").phrase(&legend),
        columns: headings.map(TableColumn::words).into(),
        rows: all.iter().map(row).collect(),
        note: likeness(&all, &cubes, plan),
        links: all.into_iter().map(|(.., id)| id).collect(),
        ..Table::default()
    })
}

fn cubes() -> Vec<Board> {
    CUBES.iter().filter_map(|&(side, dimension)| Board::cube(side, dimension).ok()).collect()
}

/// Two are one sum if, on each cube that both cover, they add the same numbers in some order.
fn likeness(all: &[(Argued, &Judgement, String)], cubes: &[Board], plan: &Plan) -> Option<String> {
    type Sums = Vec<Option<Vec<BigRational>>>;
    let numbers = |Terms { terms, divisor }| {
        let mut numbers =
            Vec::from_iter(terms.into_iter().map(|term| term.value / whole(divisor.clone())));
        numbers.retain(|number| !number.is_zero());
        numbers.sort();
        numbers
    };
    let are_alike = |one: &Sums, other: &Sums| {
        let mut shared =
            one.iter().zip(other).filter_map(|(a, b)| a.as_ref().zip(b.as_ref())).peekable();
        shared.peek().is_some() && shared.all(|(a, b)| a == b)
    };
    let mut groups: Vec<(Vec<Sums>, Vec<&str>)> = Vec::new();
    for (argued, judgement, _) in all.iter().filter(|it| it.1.counterexample.is_none()) {
        let sums: Sums =
            cubes.iter().map(|cube| argued.terms(cube, judgement, plan).map(numbers)).collect();
        match groups
            .iter_mut()
            .find(|(others, _)| others.iter().all(|other| are_alike(other, &sums)))
        {
            Some((others, names)) => {
                others.push(sums);
                names.push(&judgement.name);
            }
            None if sums.iter().any(Option::is_some) => {
                groups.push((vec![sums], vec![&judgement.name]))
            }
            None => {}
        }
    }
    let (alike, alone): (Vec<_>, Vec<_>) =
        groups.into_iter().map(|(_, names)| names).partition(|it| it.len() > 1);
    let (alone, count) = (alone.concat(), alike.len());
    let same = Vec::from_iter(alike.into_iter().map(listed)).join("; and so are ");
    let same =
        (count > 0).then(|| format!("By their terms, these are one sum in other words: {same}."));
    let different = match (&alone[..], count) {
        ([], _) | ([_], 0) => None,
        (names, _) => Some(format!("No other has the terms of {}.", names.join(", or of "))),
    };
    same.into_iter().chain(different).reduce(|first, second| first + " " + &second)
}
