//! The charts of an experiment that names none: chosen by what varies and what is computed.

use super::{picture, plot};
use crate::base::diagnostic::Result;
use crate::maths::game::GameKind;
use crate::maths::metric::{self, Keys, Metric};
use crate::study::experiment::keys::kind::ChartKind;
use crate::study::plan::Column;
use crate::study::plan::chart::{Content, Curves, MAX_SLOTS, Plotted};
use crate::study::plan::picture::{Marks, Picture, Subject};
use crate::study::plan::{Filter, Plan, Quantity};
use crate::study::select;
use crate::study::sweep::Variable;

/// With more series than this, a default chart shows a sample of them.
const MOST_SERIES: usize = 8;
const SAMPLED_SERIES: usize = 6;

/// Each with its name.
pub fn charts(plan: &Plan) -> Result<Vec<(String, Content)>> {
    let Some(first) = plan.cases().next().transpose()? else { return Ok(Vec::new()) };
    let mut charts = Vec::new();
    let mut add = |name: &str, content| charts.push((name.to_owned(), content));
    let has_map = plan.position(&metric::OUTCOME).is_some()
        && plan.varied.iter().any(|variable| *variable != Variable::Game)
        && !plan.sweep.is_listed();
    for game in GameKind::ALL.into_iter().filter(|_| has_map) {
        let filter = select::of_game(game, &Filter::default(), plan)?;
        if plot::check_outcome_map(&filter, plan).is_ok() {
            let name =
                if game == first.game { "outcomes".to_owned() } else { format!("outcomes-{game}") };
            add(&name, Content::Outcomes(filter));
        }
    }

    let mut of = Plotted::along(plan.main_variable(&Filter::default()), Filter::default(), plan);
    if of.series_by.contains(&Variable::Game) {
        // Only the outcome differs between the games, so the other charts need just one.
        of.filter = select::of_game(GameKind::Ordinary, &of.filter, plan)?;
    }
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

    if plan.survey.boards == 1 {
        let drawn = [
            ("board", ChartKind::Board, Subject::Marks(Marks::default())),
            ("lines-through", ChartKind::LinesThrough, Subject::LinesThrough),
        ];
        for (name, kind, subject) in drawn {
            if let Ok(blank) = picture::blank(kind, (&first).into(), first.to_string(), 0) {
                add(name, Content::Picture(Box::new(Picture { subject, ..blank })));
            }
        }
    } else if of.x.is_number() || extent.slots.len() <= MAX_SLOTS {
        // After `first`, the value that was picked is the answer to the question.
        if let Some(picked) = plan.filter.first.clone().filter(Variable::is_number) {
            add(
                &format!("first-{}", picked.name()),
                Content::Line(Box::new(Curves::new(of.clone(), vec![Quantity::Variable(picked)]))),
            );
        }
        for (name, y) in line_charts(plan, &of.x, series) {
            add(
                &name,
                Content::Line(Box::new(Curves::new(
                    of.clone(),
                    y.into_iter().map(Quantity::Column).collect(),
                ))),
            );
        }
    }

    for (position, column) in plan.columns.iter().enumerate().filter(|_| series == 1) {
        let Some(breakdown) = column.kind().breakdown().filter(|_| !column.is_own()) else {
            continue;
        };
        let keys = match breakdown.keys {
            Keys::Run { last, .. } => {
                plan.cases().flatten().map(|case| last(&case.board)).max().unwrap_or(0)
            }
            Keys::Words(words) => words.len() as u64,
            Keys::Scattered { .. } => continue,
        };
        let first_alike = metric::CATALOGUE
            .map(Column::Metric)
            .into_iter()
            .find(|it| it.has_key(&Variable::Key(breakdown)));
        let name = match first_alike.as_ref() == Some(column) {
            true => format!("share-by-{}", breakdown.variable),
            false if breakdown.has_ratios => breakdown.table.to_owned(),
            false => format!("share-of-{}", breakdown.table),
        };
        if keys > 1 && plan.survey.boards == 1 {
            let along_keys = Plotted::along(Variable::Key(breakdown), Filter::default(), plan);
            add(
                &name,
                Content::Line(Box::new(Curves {
                    as_shares: true,
                    ..Curves::new(along_keys, vec![Quantity::Column(position)])
                })),
            );
        } else if keys > 1 && extent.slots.len().max(keys as usize) <= MAX_SLOTS {
            add(
                &name,
                if keys <= plot::MOST_STACKED { Content::Bars } else { Content::Heatmap }(
                    of.clone(),
                    breakdown,
                ),
            );
        }
    }
    Ok(charts)
}

/// One chart for each number, but cells only beside lines, and growth only along the dimension.
fn line_charts(plan: &Plan, x: &Variable, series: usize) -> Vec<(String, Vec<usize>)> {
    let is_left_out = |position: usize| {
        let is = |metric: &Metric| plan.columns[position].is(metric);
        (is(&metric::CELLS) && plan.position(&metric::LINES).is_some())
            || ((is(&metric::GROWTH) || is(&metric::LINES_PER_CELL_GROWTH))
                && *x != Variable::Dimension)
    };
    let chart = |position: usize| match plan.position(&metric::CELLS) {
        Some(cells) if series == 1 && plan.columns[position].is(&metric::LINES) => {
            ("lines-and-cells".to_owned(), vec![position, cells])
        }
        _ => (plan.columns[position].slug(), vec![position]),
    };
    (0..plan.columns.len())
        .filter(|&position| plan.columns[position].kind().is_number() && !is_left_out(position))
        .map(chart)
        .collect()
}
