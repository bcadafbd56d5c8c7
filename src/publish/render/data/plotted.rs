//! The numbers that a chart plots, as CSV, for a page that has no data file beside it.

use super::fields::spreadsheet_safe;
use crate::base::exact::{decimal, fraction};
use crate::publish::page::plot::Amount;
use crate::publish::page::plot::{Plot, Slots};

pub fn csv(plot: &Plot) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Every row of a plot has the same length, and a writer into memory cannot fail.
    let mut write = |row: &[&str]| drop(writer.write_record(row));
    let heading = |slots: &Slots| {
        spreadsheet_safe(if slots.label.is_empty() { "board" } else { &slots.label }).to_string()
    };
    match plot {
        Plot::Lines(curves) => {
            write(&["series", &spreadsheet_safe(&curves.x_name), "exact", "decimal"]);
            for series in &curves.series {
                for (x, y) in series.points.iter().filter_map(|(x, y)| Some((*x, y.as_ref()?))) {
                    let name = curves.x_names.as_ref().map(|names| names[x as usize].clone());
                    let x = name.unwrap_or_else(|| x.to_string());
                    write(&[
                        &spreadsheet_safe(&series.label),
                        &spreadsheet_safe(&x),
                        &exact(y),
                        &rounded(y),
                    ]);
                }
            }
        }
        Plot::Bars(shares) | Plot::Heatmap(shares) => {
            write(&[&heading(&shares.boards), shares.symbol, shares.counted]);
            for (board, column) in shares.boards.names.iter().zip(&shares.columns) {
                for (key, count) in &column.counts {
                    write(&[&spreadsheet_safe(board), &shares.keys.names[*key], &fraction(count)]);
                }
            }
        }
        Plot::Field(field) => {
            write(&[&heading(&field.across), &heading(&field.up), "exact", "decimal"]);
            for cell in &field.cells {
                let (across, up) = (&field.across.names[cell.across], &field.up.names[cell.up]);
                write(&[
                    &spreadsheet_safe(across),
                    &spreadsheet_safe(up),
                    &exact(&cell.amount),
                    &rounded(&cell.amount),
                ]);
            }
        }
        Plot::Outcomes(map) => {
            write(&["side", "dimension", "outcome", "reason"]);
            for cell in &map.0 {
                let (side, dimension) = (cell.side.to_string(), cell.dimension.to_string());
                write(&[&side, &dimension, cell.outcome.name(), cell.mark.1]);
            }
        }
        Plot::Empty(_) | Plot::Board(_) | Plot::Terms(_) => {}
    }
    writer.into_inner().unwrap_or_default()
}

fn exact(amount: &Amount) -> String {
    if amount.approximately.is_some() { String::new() } else { fraction(&amount.value) }
}

fn rounded(amount: &Amount) -> String {
    amount.approximately.as_ref().map_or_else(|| decimal(&amount.value), |digits| digits[1].clone())
}
