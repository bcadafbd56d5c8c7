//! What stacked bars and the heat map have in common: each key's share of each board's total.

use num_rational::BigRational;
use num_traits::One;

use crate::base::exact::percent;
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
    let of_total = match column.total.is_one() {
        true => String::new(),
        false => format!(" of {} {}", exact_text(&column.total), shares.counted),
    };
    let part = |(key, count): &(usize, BigRational)| {
        let [part, whole] =
            [count.numer() * column.total.denom(), column.total.numer() * count.denom()]
                .map(|it| it.into_parts().1);
        let (board, phrase, percent) =
            (&shares.boards.phrases[board], &shares.keys.phrases[*key], percent(&part, &whole));
        let hover = format!("{board}, {phrase}: {}{of_total}, or {percent}", exact_text(count));
        KeyShare { key: *key, share: share(&part, &whole), percent, hover }
    };
    column.counts.iter().map(part).collect()
}
