//! What stacked bars and the heat map have in common: each Δ's share of each board's lines.

use num_bigint::BigUint;
use num_traits::Zero;

use super::axes::{named_slots, numbered_slots};
use super::exact_text;
use super::scale::{Tick, share};
use crate::base::exact::{percent, whole};
use crate::publish::report::plot::{ShareColumn, Shares};

/// One Δ of one board, where it has any lines.
pub struct Part {
    pub delta: usize,
    pub share: f64,
    pub percent: String,
    pub hover: String,
}

pub fn parts(shares: &Shares, column: &ShareColumn) -> Vec<Part> {
    let total: BigUint = column.lines.iter().sum();
    let board = if column.number.is_some() {
        format!("{} {}", shares.x_label, column.label)
    } else {
        column.label.clone()
    };
    let part = |(delta, lines): (usize, &BigUint)| Part {
        delta,
        share: share(lines, &total),
        percent: percent(lines, &total),
        hover: format!(
            "{board}, Δ = {delta}: {} of {} lines",
            exact_text(&whole(lines.clone())),
            exact_text(&whole(total.clone()))
        ),
    };
    column.lines.iter().enumerate().filter(|(_, lines)| !lines.is_zero()).map(part).collect()
}

/// The values of Δ to show: 0 only where some board has lines of one cell.
pub fn deltas(shares: &Shares) -> Vec<u64> {
    let has_points = shares.columns.iter().any(|column| !column.lines[0].is_zero());
    let highest = shares.columns.iter().map(|column| column.lines.len() - 1).max().unwrap_or(1);
    (u64::from(!has_points)..=highest as u64).collect()
}

pub fn x_ticks(shares: &Shares, length: f64, size: f64) -> Vec<Tick> {
    match shares.columns.iter().map(|column| column.number).collect::<Option<Vec<u64>>>() {
        Some(numbers) => numbered_slots(&numbers, length, size),
        None => named_slots(shares.columns.iter().map(|column| &column.label)),
    }
}
