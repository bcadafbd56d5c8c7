//! A board whose free cells each show what they give as the next move.

use std::collections::BTreeSet;

use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use crate::base::exact::{Shown, grouped_fraction, whole};
use crate::maths::game::{Outcome, Player};
use crate::maths::metric::Metric;
use crate::publish::page::plot::{Amount, LegendSymbol, Picture, Shade};
use crate::study::engine::{PictureFacts, Worth};
use crate::study::plan::Column;
use crate::study::plan::picture::Picture as Request;

/// More places than this do not fit in a cell.
const MOST_PLACES: u32 = 2;

/// Colours and labels the cells, if the picture has a `value`, and gives a sentence for the caption.
pub fn show(picture: &mut Picture, request: &Request, facts: &PictureFacts) -> Option<String> {
    let (column, game) = (request.value()?, request.board.setup.game);
    let mover = Player::after(facts.holders.iter().flatten().count());
    let amount =
        |worth: &Worth| if let Worth::Number(value) = worth { Amount::of(value) } else { None };
    let amounts = Vec::from_iter(facts.worth.iter().filter_map(|(_, worth)| amount(worth)));
    let range = Range::of(&amounts);
    let mut legend = Vec::new();
    for (index, worth) in &facts.worth {
        let (shade, label, said, key) = match (worth, amount(worth).zip(range.as_ref())) {
            (&Worth::Outcome(outcome), _) => {
                let (shade, label) = of_outcome(outcome, mover);
                (
                    shade,
                    label.to_owned(),
                    outcome.in_words().to_owned(),
                    Some(match outcome.winner() {
                        Some(_) => format!("{label} for {}", game.player_name(mover)),
                        None => outcome.in_words().to_owned(),
                    }),
                )
            }
            (_, Some((amount, range))) => (
                range.shade(&amount.value),
                range.label(&amount),
                range.in_full(&amount),
                range.key(&amount),
            ),
            _ => continue,
        };
        legend.extend(key.map(|key| (shade, key)));
        for cell in picture.panels.iter_mut().map(|panel| &mut panel.cells[*index]) {
            (cell.shade, cell.label) = (shade, Some(label.clone()));
            cell.hover += &format!(", {said}");
        }
        picture.values.push((request.board.cell_text(*index), worth.clone()));
    }
    legend.sort_by_key(|(shade, _)| if let Shade::Ramp(level) = shade { *level } else { u16::MAX });
    legend.dedup();
    picture
        .legend
        .extend(legend.into_iter().map(|(shade, words)| (LegendSymbol::Shade(shade), words)));
    let mover = game.player_name(mover);
    Some(match range {
        None => format!(
            "Each free cell shows the result for {mover} of moving there, with best play after it."
        ),
        Some(Range { places, .. }) => {
            let rounding = if places.is_some() { ", as a rounded per cent" } else { "" };
            format!(
                "Each free cell shows {}, once {mover} has moved there{rounding}.",
                in_words(column)
            )
        }
    })
}

/// `the chance at random for the result “first”`, where the formula only picks a part of a metric.
fn in_words(column: &Column) -> String {
    let part = || {
        let (name, key) = column.name().strip_suffix(')')?.split_once('(')?;
        let metric = Metric::named(name).ok()?;
        let breakdown = metric.kind.breakdown().filter(|it| it.key(key).is_ok())?;
        Some(format!("the {} for the {} “{key}”", metric.label, breakdown.variable))
    };
    part().unwrap_or_else(|| {
        if column.is_own() { column.label() } else { format!("the {}", column.label()) }
    })
}

fn of_outcome(outcome: Outcome, mover: Player) -> (Shade, &'static str) {
    match outcome {
        Outcome::Unknown => (Shade::Plain, "?"),
        _ if outcome.winner() == Some(mover) => (Shade::Ramp(850), "win"),
        Outcome::Draw => (Shade::Ramp(350), "draw"),
        _ => (Shade::Ramp(0), "loss"),
    }
}

/// What all the cells' numbers have in common.
struct Range {
    least: BigRational,
    most: BigRational,
    /// If they are shares: the decimal places of a per cent that tell them apart.
    places: Option<u32>,
}

impl Range {
    fn of(amounts: &[Amount]) -> Option<Self> {
        let values = BTreeSet::from_iter(amounts.iter().map(|it| &it.value));
        let (least, most) = ((*values.first()?).clone(), (*values.last()?).clone());
        let are_shares =
            !least.is_negative() && most <= whole(1) && !values.iter().all(|it| it.is_integer());
        let tells_apart = |&places: &u32| {
            BTreeSet::from_iter(values.iter().map(|it| Shown::percent(it, places).bare())).len()
                == values.len()
        };
        let places = are_shares.then(|| (0..MOST_PLACES).find(tells_apart).unwrap_or(MOST_PLACES));
        Some(Self { least, most, places })
    }

    fn shade(&self, value: &BigRational) -> Shade {
        let level = (self.least != self.most)
            .then(|| (value - &self.least) * whole(850) / (&self.most - &self.least));
        Shade::Ramp(level.and_then(|level| level.to_integer().to_u16()).unwrap_or(350))
    }

    fn label(&self, amount: &Amount) -> String {
        let percent = |places| Shown::percent(&amount.value, places).after("");
        self.places.map_or_else(|| amount.briefly().after("≈"), percent)
    }

    fn in_full(&self, amount: &Amount) -> String {
        let exact = amount
            .approximately
            .as_ref()
            .map_or_else(|| grouped_fraction(&amount.value), |it| it.for_reader.clone());
        if self.places.is_some() { format!("{exact}, or {}", self.label(amount)) } else { exact }
    }

    /// The legend has the two ends.
    fn key(&self, amount: &Amount) -> Option<String> {
        let ends = [(&self.least, "least"), (&self.most, "most")];
        let (_, end) =
            ends.into_iter().find(|(end, _)| **end == amount.value && self.least != self.most)?;
        Some(format!("{end}, {}", self.label(amount)))
    }
}
