//! Each chart of the plan as a figure: what it shows, its caption and its files.

mod axes;
pub mod captions;
mod curves;
mod maps;
pub mod outcomes;
mod remarks;
pub mod series;
pub mod terms;

use super::pictures;
use crate::base::diagnostic::Result;
use crate::publish::page::files::{self, DATA_CSV};
use crate::publish::page::model::{Figure, FigureFile};
use crate::publish::page::plot::Part;
use crate::publish::page::plot::Plot;
use crate::study::engine::Results;
use crate::study::plan::Quantity;
use crate::study::plan::chart::{Chart, Content};
use crate::study::plan::{FigureFormat, Plan, Prose};
use crate::study::sweep::Variable;

pub fn of(chart: &Chart, plan: &Plan, results: &Results) -> Result<Figure> {
    let (plot, caption) = plot(chart, plan, results)?;
    let path = |format: &FigureFormat| format!("figures/{}.{}", chart.name, format.extension());
    let (shared, name) = (data(&chart.content, plan), &chart.name);
    let has_numbers = plot.singles().iter().any(|plot| match plot {
        Plot::Board(picture) => !picture.values.is_empty(),
        plot => !matches!(plot, Plot::Empty(_)),
    });
    let has_own_data = has_numbers && shared.is_none();
    let is_game = plot.picture().is_some_and(|picture| picture.live.game.is_some());
    Ok(Figure {
        name: chart.name.clone(),
        number: 0,
        is_numbered: chart.is_numbered,
        lettered: None,
        caption: chart
            .caption
            .as_ref()
            .map(Prose::words)
            .or(chart.is_numbered.then(|| caption.clone()))
            .unwrap_or_default()
            .into(),
        description: caption,
        data: shared.or_else(|| has_own_data.then(|| format!("figures/{name}.csv"))),
        has_own_data,
        page: is_game.then(|| format!("figures/{name}.html")),
        image: [FigureFormat::Svg, FigureFormat::Png]
            .iter()
            .find(|format| plan.figure_formats.contains(format))
            .map(path),
        files: plan
            .figure_formats
            .iter()
            .map(|format| FigureFile { format: format.extension(), path: path(format) })
            .collect(),
        plot,
    })
}

/// What it shows, and the caption that it gets by default.
fn plot(chart: &Chart, plan: &Plan, results: &Results) -> Result<(Plot, String)> {
    match &chart.content {
        Content::Line(chart) => curves::plot(chart, plan, results),
        Content::Bars(of, breakdown) => maps::shares(of, breakdown, Plot::Bars, plan, results),
        Content::Heatmap(of, breakdown) => {
            maps::shares(of, breakdown, Plot::Heatmap, plan, results)
        }
        Content::Field(of, filter, scale) => maps::field(of, filter, *scale, plan, results),
        Content::Picture(picture) => pictures::plot(picture, &results.pictures[&chart.name]),
        Content::Terms(board) => terms::plot(board, plan, results),
        Content::Parts(parts, across) => {
            let part = |chart: &Chart| {
                plot(chart, plan, results).map(|(plot, description)| Part {
                    plot,
                    frame: chart.frame.clone(),
                    description,
                })
            };
            let parts = parts.iter().map(part).collect::<Result<Vec<_>>>()?;
            let lettered = ('a'..)
                .zip(&parts)
                .map(|(letter, part)| format!("({letter}) {}", part.description));
            let caption = Vec::from_iter(lettered).join(" ");
            Ok((Plot::Parts(parts, *across), caption))
        }
        Content::Outcomes(filter) => Ok(outcomes::map(filter, plan, results)),
    }
    .map_err(|error| chart.origin.blame(error))
}

/// The file with the numbers behind a chart of the sweep.
fn data(content: &Content, plan: &Plan) -> Option<String> {
    let key = match content {
        Content::Line(curves) if curves.as_shares => return None,
        Content::Line(curves) => curves.of.key().cloned(),
        Content::Bars(_, breakdown) | Content::Heatmap(_, breakdown) => {
            Some(Variable::Key(breakdown))
        }
        Content::Field(of, ..) => of.key().cloned(),
        Content::Outcomes(_) => None,
        _ => return None,
    };
    let shown = Vec::from_iter(content.quantities(plan).into_iter().map(|(quantity, _)| quantity));
    let columns = shown.iter().filter_map(|quantity| plan.column(quantity).ok());
    let is_listed = !shown.iter().any(|quantity| matches!(quantity, Quantity::Unlisted(_)));
    // One file has all the columns that are no breakdowns, and each breakdown has its own.
    let breakdown = match (key, &Vec::from_iter(columns)[..]) {
        (None, _) if is_listed => None,
        (Some(_), [only]) if is_listed => Some(files::of_breakdown(only)),
        _ => return None,
    };
    files::data_file(breakdown.unwrap_or_else(|| DATA_CSV.to_owned()), plan)
}
