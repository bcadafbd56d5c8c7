//! The terms of several sums, laid end to end against their common total.

use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::axes::Axes;
use crate::base::diagnostic::Result;
use crate::base::exact::readable;
use crate::publish::figure::canvas::font;
use crate::publish::figure::canvas::geometry::Rect;
use crate::publish::figure::canvas::hover::exact_text;
use crate::publish::figure::canvas::scale::ValueAxis;
use crate::publish::figure::canvas::sheet::SheetSpec;
use crate::publish::figure::canvas::sheet::{LegendKey, Sheet};
use crate::publish::figure::canvas::style::{self, INK, PAPER};
use crate::publish::figure::canvas::svg::Drawing;
use crate::publish::figure::canvas::text::TextStyle;
use crate::publish::page::plot::{Term, Terms};
use crate::study::plan::chart::Scale;
use crate::study::plan::label::Label;

/// A term, from where the sum stood before it to where it stands after.
struct TermBar<'a> {
    term: &'a Term,
    ends: [BigRational; 2],
    /// A sum drops to a new lane each time it changes direction.
    lane: usize,
}

fn spans(terms: &[Term]) -> Vec<TermBar<'_>> {
    let mut spans: Vec<TermBar> = Vec::new();
    for term in terms.iter().filter(|term| !term.value.is_zero()) {
        let (start, lane) = spans.last().map_or((BigRational::zero(), 0), |last| {
            (
                last.ends[1].clone(),
                last.lane + usize::from(last.term.value.is_negative() != term.value.is_negative()),
            )
        });
        spans.push(TermBar { term, ends: [start.clone(), start + &term.value], lane });
    }
    spans
}

pub fn draw(plot: &Terms, spec: &SheetSpec) -> Result<Drawing> {
    let sums: Vec<Vec<TermBar>> = plot.sums.iter().map(|(_, terms)| spans(terms)).collect();
    let lanes: Vec<f64> =
        sums.iter().map(|spans| spans.last().map_or(0, |span| span.lane) as f64 + 1.0).collect();
    let (added, taken) = (style::ramp(0.72), style::blend(style::colour(1), PAPER, 0.45));

    let mut sheet = Sheet::new(spec, None);
    let mut legend = vec![(LegendKey::Swatch(added), "added".to_owned())];
    if sums.iter().flatten().any(|span| span.term.value.is_negative()) {
        legend.push((LegendKey::Swatch(taken), "taken away".to_owned()));
    }
    legend.push((LegendKey::Dashes(INK), format!("total, {}", readable(&plot.total))));
    sheet.legend(&legend);

    const GAP: f64 = 0.7;
    let all_lanes: f64 = lanes.iter().map(|lanes| lanes + GAP).sum();
    let tops: Vec<f64> = lanes
        .iter()
        .scan(GAP / 2.0, |top, lanes| Some(std::mem::replace(top, *top + lanes + GAP)))
        .collect();
    let up = |lane: f64| 1.0 - lane / all_lanes;
    let size = sheet.small();
    let body = sheet.body(all_lanes * size * 1.75 + 50.0);
    let ends: Vec<&BigRational> = sums.iter().flatten().flat_map(|span| &span.ends).collect();
    let along = ValueAxis::of(Scale::Linear, &ends, &[], None, (body.width() / 90.0) as usize);
    let name = |((name, _), (top, lanes)): (&(String, _), (&f64, &f64))| {
        (up(top + lanes / 2.0), name.clone())
    };
    let y_ticks = plot.sums.iter().zip(tops.iter().zip(&lanes)).map(name).collect();
    let area = Axes {
        x_label: Label::from("lines"),
        y_label: Label::from(""),
        x_ticks: along.ticks.clone(),
        y_ticks,
        has_grid: false,
    }
    .draw(&mut sheet, body)?;

    let x = |value: &BigRational| area.at(along.place(value).unwrap_or(0.0), 0.0).0;
    sheet.canvas.dashes(vec![(x(&plot.total), area.top), (x(&plot.total), area.bottom)], INK, 1.0);
    for (spans, top) in sums.iter().zip(tops) {
        for span in spans {
            let [from, to] = span.ends.each_ref().map(x);
            let [top, bottom] =
                [0.0, 1.0].map(|edge| area.at(0.0, up(top + span.lane as f64 + edge)).1);
            let block = Rect { left: from.min(to), right: from.max(to), top, bottom };
            let fill = if span.term.value.is_negative() { taken } else { added };
            sheet.canvas.polygon(block.corners(), fill);
            sheet.canvas.outline(block.corners(), PAPER, 1.2);
            sheet.canvas.hover(
                block.corners(),
                &format!("{}: {}", span.term.label, exact_text(&span.term.value)),
            );
            let value = readable(&span.term.value);
            if font::width(&value, size) + 3.0 < block.width() && block.height() > size {
                sheet.canvas.text(
                    &value,
                    block.centre(),
                    TextStyle::new(size, style::ink_on(fill)),
                );
            }
        }
    }
    sheet.finish()
}
