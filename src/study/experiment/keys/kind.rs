//! The kinds of chart, and the keys that each takes.

use crate::base::diagnostic::{Result, choose, normal_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChartKind {
    Line,
    Bars,
    Heatmap,
    Board,
    Planes,
    LinesThrough,
    Shell,
    Pairing,
    Terms,
    Outcomes,
    Cover,
    Boxes,
    Hypercube,
    Game,
    Parts,
}

impl ChartKind {
    pub const NAMES: [(&'static str, Self); 15] = [
        ("line", Self::Line),
        ("bars", Self::Bars),
        ("heatmap", Self::Heatmap),
        ("board", Self::Board),
        ("planes", Self::Planes),
        ("lines-through", Self::LinesThrough),
        ("shell", Self::Shell),
        ("pairing", Self::Pairing),
        ("terms", Self::Terms),
        ("outcomes", Self::Outcomes),
        ("cover", Self::Cover),
        ("boxes", Self::Boxes),
        ("hypercube", Self::Hypercube),
        ("game", Self::Game),
        ("parts", Self::Parts),
    ];

    pub fn named(name: &str) -> Result<Self> {
        match &*normal_name(name) {
            "bar" | "stacked_bars" => Ok(Self::Bars),
            "heat_map" => Ok(Self::Heatmap),
            _ => choose("kind of chart", name, Self::NAMES),
        }
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub fn takes(self, key: &str) -> bool {
        let own: &[&str] = match self {
            Self::Line => &[
                "x", "y", "where", "first", "x_label", "y_label", "x_range", "y_range", "scale",
                "show", "x_scale", "notes",
            ],
            Self::Bars => &["x", "y", "where", "first", "x_label", "y_label", "x_range", "show"],
            Self::Heatmap => {
                &["x", "y", "value", "where", "first", "x_label", "y_label", "x_range", "scale"]
            }
            Self::Outcomes => &["y", "where", "game", "x_label", "y_label"],
            Self::Board | Self::Planes | Self::Boxes | Self::Hypercube => &[
                "board", "length", "wrap", "rule", "axes", "lines", "delta", "through", "panels",
                "shade", "labels", "moves", "groups", "value",
            ],
            Self::LinesThrough | Self::Pairing | Self::Cover => {
                &["board", "length", "wrap", "rule", "axes"]
            }
            Self::Game => &["board", "length", "wrap", "rule", "axes", "one_based"],
            Self::Shell | Self::Terms => &["board", "length"],
            // What is not for the whole figure goes to each part.
            Self::Parts => return true,
        };
        let is_picture = own.contains(&"board") && !matches!(self, Self::Terms | Self::Game);
        own.contains(&key)
            || own.contains(&"rule") && ["without", "game", "coordinates"].contains(&key)
            || is_picture && ["marks", "position", "one_based"].contains(&key)
            || key == "legend" && !matches!(self, Self::Heatmap | Self::Game)
            || [
                "name", "kind", "title", "caption", "number", "width", "height", "dpi", "font",
                "palette",
            ]
            .contains(&key)
    }
}
