//! What stacked bars and the heat map have in common: each key's share of each board's total.

use crate::base::exact::{percent, whole};
use crate::publish::figure::canvas::hover::exact_text;
use crate::publish::figure::canvas::scale::share;
use crate::publish::page::plot::Shares;

/// One key of one board, where its count is not zero.
pub struct KeyShare {
    /// Its place among the keys.
    pub key: usize,
    pub share: f64,
    pub percent: String,
    pub hover: String,
}

pub fn parts(shares: &Shares, board: usize) -> Vec<KeyShare> {
    let column = &shares.columns[board];
    let total = exact_text(&whole(column.total.clone()));
    let part = |(key, count): &(usize, _)| KeyShare {
        key: *key,
        share: share(count, &column.total),
        percent: percent(count, &column.total),
        hover: format!(
            "{}, {}: {} of {total} {}",
            shares.boards.phrases[board],
            shares.keys.phrases[*key],
            exact_text(&whole(count.clone())),
            shares.counted
        ),
    };
    column.counts.iter().map(part).collect()
}
