//! Gives each series a colour, a marker and dashes that tell it from the others.

use std::collections::BTreeSet;

use plotters::style::RGBColor;

use crate::publish::figure::canvas::pen::{DASHES, Pen};
use crate::publish::figure::canvas::style::{self, PAPER, grey};
use crate::publish::page::plot::Series;
use crate::study::plan::look::{Colour, Mark, Palette};

/// Each differs from its neighbours as much as it can.
const GREY_BARS: [RGBColor; 5] = [grey(0xbe), grey(0x50), PAPER, grey(0x8a), grey(0x14)];
const GREY_LINES: [RGBColor; 2] = [grey(0), grey(0x80)];

pub fn of(all: &[Series], palette: Palette) -> Vec<Pen> {
    let pen = |series: &Series| {
        // Among greys, a series need differ only from those that are drawn in the same way.
        let rank = |is_alike: fn(Mark) -> bool| {
            let earlier =
                all.iter().filter(|other| other.family < series.family && is_alike(other.mark));
            BTreeSet::from_iter(earlier.map(|other| other.family)).len()
        };
        let (colour, marker, dash) = match (palette, series.mark, series.variant) {
            (Palette::Colour, Mark::Bars, Some(variant)) => (
                style::blend(
                    style::colour(series.family),
                    PAPER,
                    [0.0, 0.5, 0.25, 0.75, 0.9][variant],
                ),
                0,
                0,
            ),
            (Palette::Colour, _, None) => (style::colour(series.family), series.family, 0),
            (Palette::Colour, _, Some(variant)) => (style::colour(series.family), variant, variant),
            (Palette::Grey, Mark::Bars, _) => {
                let before = all.iter().take_while(|other| other.source != series.source);
                (
                    GREY_BARS
                        [before.filter(|other| other.mark == Mark::Bars).count() % GREY_BARS.len()],
                    0,
                    0,
                )
            }
            (Palette::Grey, _, None) => {
                let (marker, dash) = (rank(Mark::has_markers), rank(Mark::is_joined));
                (GREY_LINES[marker.max(dash) / 5 % 2], marker % 5 + 5 * (marker % 2), dash)
            }
            (Palette::Grey, Mark::Curve, Some(variant)) => {
                (GREY_LINES[variant % 2], 0, series.family)
            }
            (Palette::Grey, _, Some(variant)) => (
                GREY_LINES[(series.family / 5 + variant / 2) % 2],
                series.family % 5 + 5 * (variant % 2),
                variant,
            ),
        };
        let colour = series.colour.map_or(colour, |given| match given {
            Colour::Named(index) => style::colour(index),
            Colour::Rgb([red, green, blue]) => RGBColor(red, green, blue),
        });
        let dashes = DASHES[series.dash.map_or(dash, |dash| dash as usize) % DASHES.len()];
        Pen {
            colour,
            marker: series.mark.has_markers().then_some(marker),
            dashes: series.mark.is_joined().then_some(dashes),
            width: if palette == Palette::Grey { 1.1 } else { 1.6 },
        }
    };
    all.iter().map(pen).collect()
}
