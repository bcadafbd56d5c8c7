//! The numbers that a figure shows, as CSV, where no data file has them.

use super::fields::spreadsheet_safe;
use crate::base::exact::{decimal, fraction, whole};
use crate::publish::page::plot::{Amount, Plot, Slots};
use crate::study::engine::Worth;

/// Each field, under its heading.
type Record = Vec<(String, String)>;

/// The parts of a figure share a file, and each leaves empty the columns of the others.
pub fn csv(plot: &Plot) -> Vec<u8> {
    let records = records(plot);
    let mut headings: Vec<&String> = Vec::new();
    for (heading, _) in records.iter().flatten() {
        headings.extend(Some(heading).filter(|it| !headings.contains(it)));
    }
    headings.sort_by_key(|heading| ["exact", "decimal"].iter().position(|it| it == heading));
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Every row has the same length, and a writer into memory cannot fail.
    drop(writer.write_record(headings.iter().map(|it| spreadsheet_safe(it))));
    for record in &records {
        let field =
            |heading: &&String| record.iter().find(|it| it.0 == **heading).map_or("", |it| &it.1);
        drop(writer.write_record(headings.iter().map(field)));
    }
    writer.into_inner().unwrap_or_default()
}

fn word(heading: &str, text: &str) -> (String, String) {
    (heading.to_owned(), spreadsheet_safe(text))
}

fn slot(slots: &Slots, place: usize) -> (String, String) {
    word(&slots.variable, &slots.names[place])
}

/// These fields, and then the number: exactly where it is exact, and as a decimal.
fn with<const N: usize>(fields: [(String, String); N], amount: &Amount) -> Record {
    let both = match &amount.approximately {
        Some(digits) => [String::new(), digits.for_file.clone()],
        None => [fraction(&amount.value), decimal(&amount.value)],
    };
    fields
        .into_iter()
        .chain(["exact", "decimal"].map(str::to_owned).into_iter().zip(both))
        .collect()
}

fn records(plot: &Plot) -> Vec<Record> {
    let mut all = Vec::new();
    match plot {
        Plot::Curves(curves) => {
            for series in &curves.series {
                for (point, y) in series.points.iter().filter_map(|it| Some((it, it.y.as_ref()?))) {
                    let x = match (curves.name_at(&point.x.value), &point.x.approximately) {
                        (Some(name), _) => spreadsheet_safe(name),
                        (None, Some(digits)) => digits.for_file.clone(),
                        (None, None) => fraction(&point.x.value),
                    };
                    // A chart shows shares as per cents, but every data file has them as fractions.
                    let y =
                        &Amount { value: &y.value / whole(series.whole.unwrap_or(1)), ..y.clone() };
                    all.push(with([word("series", &series.name), (curves.x_name.clone(), x)], y));
                }
            }
        }
        Plot::Bars(shares) | Plot::Heatmap(shares) => {
            for (board, column) in shares.columns.iter().enumerate() {
                all.extend(column.counts.iter().map(|(key, count)| {
                    let key = word(shares.symbol, &shares.keys.names[*key]);
                    vec![slot(&shares.boards, board), key, word(shares.counted, &fraction(count))]
                }));
            }
        }
        Plot::Field(field) => {
            let cells = field.cells.iter();
            all.extend(cells.map(|it| {
                with([slot(&field.across, it.across), slot(&field.up, it.up)], &it.amount)
            }));
        }
        Plot::Outcomes(map) => all.extend(map.0.iter().map(|cell| {
            let board = [("side", cell.side), ("dimension", cell.dimension)]
                .map(|it| word(it.0, &it.1.to_string()));
            let rest = [
                ("game", cell.game.name()),
                ("outcome", cell.outcome.name()),
                ("reason", cell.mark.1),
            ];
            board.into_iter().chain(rest.map(|it| word(it.0, it.1))).collect()
        })),
        Plot::Terms(terms) => {
            for (name, terms) in &terms.sums {
                let names = |label| [word("derivation", name), word("term", label)];
                all.extend(terms.iter().map(|it| with(names(&it.label), &it.value.clone().into())));
            }
        }
        Plot::Board(picture) => {
            all.extend(picture.values.iter().map(|(cell, value)| match value {
                Worth::Number(value) => {
                    Amount::of(value).map_or_else(Vec::new, |it| with([word("cell", cell)], &it))
                }
                Worth::Outcome(outcome) => {
                    vec![word("cell", cell), word("outcome", outcome.name())]
                }
            }))
        }
        Plot::Parts(parts, _) => {
            for (letter, part) in ('a'..).zip(parts) {
                let letter = vec![word("part", &letter.to_string())];
                all.extend(
                    records(&part.plot).into_iter().map(|record| [letter.clone(), record].concat()),
                );
            }
        }
        Plot::Empty(_) => {}
    }
    all
}
