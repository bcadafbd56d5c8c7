//! How a piece of text is set.

use plotters::style::RGBColor;

use super::geometry::Point;
use crate::study::plan::label::Label;

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// How text is set. Text is centred vertically on the point where it is placed.
#[derive(Clone, Copy)]
pub struct TextStyle {
    pub size: f64,
    pub colour: RGBColor,
    pub anchor: Anchor,
    /// Whether it reads upwards.
    pub is_turned: bool,
}

impl TextStyle {
    pub fn new(size: f64, colour: RGBColor) -> Self {
        Self { size, colour, anchor: Anchor::Middle, is_turned: false }
    }

    pub fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub fn turned(self) -> Self {
        Self { is_turned: true, ..self }
    }
}

/// From the middle of a row of text down to its baseline, in ems.
pub const MIDDLE_TO_BASELINE: f64 = 0.35;

/// A label where a figure has it.
#[derive(Clone)]
pub struct PlacedLabel {
    pub label: Label,
    /// On its baseline.
    pub at: Point,
    pub style: TextStyle,
}

/// XML has no way to write these characters.
pub fn xml_safe(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
