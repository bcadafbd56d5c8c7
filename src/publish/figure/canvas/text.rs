//! How a piece of text is set.

use plotters::style::RGBColor;

use crate::study::plan::chart::Run;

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

/// A run, with its size and place in ems.
pub struct PlacedRun<'a> {
    pub run: &'a Run,
    pub size: f64,
    /// How far it starts before the end of the run that it follows.
    pub back: f64,
    pub drop: f64,
}

/// XML has no way to write these characters.
pub fn xml_safe(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
