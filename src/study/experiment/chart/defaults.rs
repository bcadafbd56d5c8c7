//! The charts of an experiment that names none: chosen by what varies and what is computed.

use super::picture::{self, LineChoice, Lines};
use super::plot::{self, MAX_SLOTS, Plotted};
use super::{Chart, ChartKind, Content};
use crate::base::diagnostic::Result;
use crate::maths::metric::{self, Metric};
use crate::study::experiment::{Filter, Plan};
use crate::study::sweep::Variable;

/// With more series than this, a default chart shows a sample of them.
const MOST_SERIES: usize = 8;
const SAMPLED_SERIES: usize = 6;

pub fn charts(plan: &Plan, dpi: u32) -> Result<Vec<Chart>> {
    let mut charts = Vec::new();
    let mut add = |name: &str, content| charts.push(Chart::by_default(name, content, dpi));
    if plan.position(&metric::OUTCOME).is_some()
        && !plan.varied.is_empty()
        && !plan.sweep.is_listed()
        && plot::check_outcome_map(&Filter::default(), plan).is_ok()
    {
        add("outcomes", Content::Outcomes(Filter::default()));
    }

    let mut of = Plotted::along(plot::main_variable(plan), Filter::default(), plan);
    let extent = of.extent(plan)?;
    let series = extent.series.len();
    if series > MOST_SERIES {
        let all: Vec<_> = extent.series.iter().collect();
        of.sample = Some(
            (0..SAMPLED_SERIES)
                .map(|rank| all[rank * (series - 1) / (SAMPLED_SERIES - 1)].clone())
                .collect(),
        );
    }

    if plan.varied.is_empty() {
        let board = plan.sweep.boards()?.swap_remove(0);
        if picture::check_size(ChartKind::Board, &board).is_ok() {
            add(
                "board",
                Content::Board(
                    board.clone(),
                    Lines { choice: LineChoice::Examples, delta: None, through: None },
                ),
            );
        }
        if picture::check_size(ChartKind::LinesThrough, &board).is_ok() {
            add("lines-through", Content::LinesThrough(board));
        }
    } else if of.x.is_number() || extent.slots.len() <= MAX_SLOTS {
        for (name, y) in line_charts(plan, of.x, series) {
            add(&name, Content::Line { of: of.clone(), y, scale: None, y_range: None });
        }
    }

    let is_readable =
        series == 1 && extent.slots.len().max(extent.highest_dimension as usize) <= MAX_SLOTS;
    if plan.position(&metric::BY_DELTA).is_some() && is_readable && extent.highest_dimension > 1 {
        let is_bars = plot::shares_kind(&extent) == ChartKind::Bars;
        add("share-by-delta", if is_bars { Content::Bars(of) } else { Content::Heatmap(of) });
    }
    Ok(charts)
}

/// One chart for each number, but cells only beside lines, and growth only along the dimension.
fn line_charts(plan: &Plan, x: Variable, series: usize) -> Vec<(String, Vec<usize>)> {
    let is_left_out = |position: usize| {
        let is = |metric: &Metric| plan.columns[position].is(metric);
        (is(&metric::CELLS) && plan.position(&metric::LINES).is_some())
            || ((is(&metric::GROWTH) || is(&metric::LINES_PER_CELL_GROWTH))
                && x != Variable::Dimension)
    };
    let chart = |position: usize| match plan.position(&metric::CELLS) {
        Some(cells) if series == 1 && plan.columns[position].is(&metric::LINES) => {
            ("lines-and-cells".to_owned(), vec![position, cells])
        }
        _ => (plan.columns[position].name().to_owned(), vec![position]),
    };
    (0..plan.columns.len())
        .filter(|&position| plan.columns[position].kind().is_number() && !is_left_out(position))
        .map(chart)
        .collect()
}
