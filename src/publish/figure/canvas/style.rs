//! Colours, markers and sizes. Every colour has a second cue: a marker, a label or its lightness.

use std::f64::consts::TAU;

use plotters::style::RGBColor;

use super::geometry::Point;
use crate::study::plan::look::Palette;

pub const INK: RGBColor = RGBColor(0x22, 0x26, 0x2b);
pub const MUTED: RGBColor = RGBColor(0x5c, 0x63, 0x6e);
pub const RULE: RGBColor = RGBColor(0xa9, 0xaf, 0xb8);
pub const GRID: RGBColor = RGBColor(0xe4, 0xe7, 0xeb);
pub const PAPER: RGBColor = RGBColor(0xff, 0xff, 0xff);
pub const PALE: RGBColor = RGBColor(0xf6, 0xf7, 0xf9);

/// Okabe and Ito's colours, which stay apart under colour blindness, with grey for their yellow.
/// `scripts/board.js` has the same list.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0x22, 0x22, 0x22),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x80, 0x80, 0x80),
];

pub fn colour(index: usize) -> RGBColor {
    COLOURS[index % COLOURS.len()]
}

/// From pale yellow at 0 to dark blue at 1, darker all the way.
pub fn ramp(fraction: f64) -> RGBColor {
    const STOPS: [RGBColor; 6] = [
        RGBColor(0xfd, 0xf8, 0xd4),
        RGBColor(0xc2, 0xe5, 0xb5),
        RGBColor(0x62, 0xc0, 0xbe),
        RGBColor(0x22, 0x8d, 0xbd),
        RGBColor(0x24, 0x50, 0x9f),
        RGBColor(0x10, 0x1f, 0x5a),
    ];
    let position = fraction.clamp(0.0, 1.0) * (STOPS.len() - 1) as f64;
    let below = (position as usize).min(STOPS.len() - 2);
    blend(STOPS[below], STOPS[below + 1], position - below as f64)
}

pub fn blend(from: RGBColor, to: RGBColor, fraction: f64) -> RGBColor {
    let mix = |from: u8, to: u8| {
        (f64::from(from) + (f64::from(to) - f64::from(from)) * fraction).round() as u8
    };
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

pub fn tint(colour: RGBColor) -> RGBColor {
    blend(colour, PAPER, 0.7)
}

fn lightness(RGBColor(red, green, blue): RGBColor) -> f64 {
    0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue)
}

/// The colour of a cell's walls, which must not vanish into its fill.
pub fn rule_on(fill: RGBColor) -> RGBColor {
    if (lightness(fill) - lightness(RULE)).abs() < 20.0 { PAPER } else { RULE }
}

/// Black or white, whichever reads on this background.
pub fn ink_on(background: RGBColor) -> RGBColor {
    if lightness(background) > 135.0 { INK } else { PAPER }
}

pub const fn grey(level: u8) -> RGBColor {
    RGBColor(level, level, level)
}

/// The colour itself, or in the grey palette the grey that is as light.
pub fn printed(colour: RGBColor, palette: Palette) -> RGBColor {
    match palette {
        Palette::Colour => colour,
        Palette::Grey => grey(lightness(colour).round() as u8),
    }
}

/// The corners of a regular polygon. `turn` is the angle of the first, as a fraction of a turn.
pub fn polygon((x, y): Point, radius: f64, corners: u8, turn: f64) -> Vec<Point> {
    let corner = |corner: u8| {
        let (sin, cos) = libm::sincos((turn + f64::from(corner) / f64::from(corners)) * TAU);
        (x + radius * cos, y + radius * sin)
    };
    (0..corners).map(corner).collect()
}
