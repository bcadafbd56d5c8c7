//! How a figure and its marks are to look, where its author has said.

use num_rational::BigRational;

use super::label::Label;

/// The font and the colours.
#[derive(Clone, Copy, Debug, Default)]
pub struct Theme {
    pub font: Font,
    pub palette: Palette,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Font {
    #[default]
    Sans,
    /// A book serif, and in LaTeX the paper's own.
    Paper,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Palette {
    #[default]
    Colour,
    Grey,
}

impl Font {
    pub const NAMES: [(&'static str, Self); 2] = [("sans", Self::Sans), ("paper", Self::Paper)];
}

impl Palette {
    pub const NAMES: [(&'static str, Self); 4] = [
        ("colour", Self::Colour),
        ("grey", Self::Grey),
        ("color", Self::Colour),
        ("gray", Self::Grey),
    ];
}

/// The look of one entry of `y`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    pub mark: Option<Mark>,
    /// An empty one keeps the entry out of the legend.
    pub label: Option<Label>,
    pub colour: Option<Colour>,
    pub dash: Option<Dash>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Markers, joined up.
    Line,
    Points,
    Bars,
    /// A line with no markers.
    Curve,
}

impl Mark {
    pub const NAMES: [(&'static str, Self); 4] = [
        ("line", Self::Line),
        ("points", Self::Points),
        ("bars", Self::Bars),
        ("curve", Self::Curve),
    ];

    pub fn is_joined(self) -> bool {
        matches!(self, Self::Line | Self::Curve)
    }

    pub fn has_markers(self) -> bool {
        matches!(self, Self::Line | Self::Points)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// By its place among `NAMES`, which is the order in which series take them.
    Named(usize),
    Rgb([u8; 3]),
}

impl Colour {
    pub const BLACK: Self = Self::Named(4);
    pub const NAMES: [&'static str; 8] =
        ["blue", "red", "green", "pink", "black", "orange", "sky", "grey"];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dash {
    Solid,
    Dashed,
    Dotted,
}

impl Dash {
    pub const NAMES: [(&'static str, Self); 3] =
        [("solid", Self::Solid), ("dashed", Self::Dashed), ("dotted", Self::Dotted)];
}

/// With both coordinates, text that points at a place. With one, a rule across the chart.
#[derive(Clone, Debug)]
pub struct Note {
    pub x: Option<Coordinate>,
    pub y: Option<Coordinate>,
    pub text: Label,
}

#[derive(Clone, Debug)]
pub struct Coordinate {
    pub written: String,
    /// Near enough to draw. On an axis of names, it has none until the names are known.
    pub value: Option<BigRational>,
}

/// The values at which these notes stand, along the axis that `place` picks.
pub fn noted(
    notes: &[Note],
    place: fn(&Note) -> &Option<Coordinate>,
) -> impl Iterator<Item = &BigRational> {
    notes.iter().filter_map(move |note| place(note).as_ref()?.value.as_ref())
}
