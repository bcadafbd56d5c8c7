//! A validated experiment.

use std::path::PathBuf;

use super::chart::Chart;
use super::claims::PlacedClaim;
use super::column::Column;
use crate::maths::derivation::Derivation;
use crate::maths::metric::Metric;
use crate::study::sweep::Sweep;
use crate::study::sweep::Variable;

#[derive(Debug)]
pub struct Plan {
    pub title: Option<String>,
    /// Paragraphs.
    pub description: Vec<String>,
    pub sweep: Sweep,
    pub varied: Vec<Variable>,
    pub columns: Vec<Column>,
    /// Whether `by_delta` was dropped from the default metrics for its size.
    pub omits_by_delta: bool,
    /// Positions to search on each board for its outcome.
    pub budget: u64,
    pub derivations: Vec<&'static Derivation>,
    pub claims: Vec<PlacedClaim>,
    pub charts: Vec<Chart>,
    pub formats: Vec<Format>,
    pub figure_formats: Vec<FigureFormat>,
    /// As written: relative to the experiment's folder.
    pub templates: Option<PathBuf>,
}

impl Plan {
    /// What a user should hear before the work starts.
    pub fn notes(&self) -> Vec<String> {
        let omitted =
            "`by_delta` is left out, as it would be huge; list it in `metrics` to have it";
        Vec::from_iter(self.omits_by_delta.then(|| omitted.to_owned()))
    }

    pub fn writes(&self, format: Format) -> bool {
        self.formats.contains(&format)
    }

    /// The one parameter that is swept, if it runs through consecutive numbers.
    pub fn sequence_variable(&self) -> Option<Variable> {
        let ([variable], Sweep::Cubes { sides, dimensions, options }) =
            (&self.varied[..], &self.sweep)
        else {
            return None;
        };
        let values = match variable {
            Variable::Side => sides.list(0),
            Variable::Dimension => dimensions.list(0),
            Variable::Length => options.lengths.list(sides.list(0)[0]),
            _ => return None,
        };
        values.windows(2).all(|pair| pair[0] + 1 == pair[1]).then_some(*variable)
    }

    /// Where a metric stands among the columns.
    pub fn position(&self, metric: &Metric) -> Option<usize> {
        self.columns.iter().position(|column| column.is(metric))
    }

    /// Whether anything is written for people to read, beyond data files.
    pub fn has_pages(&self) -> bool {
        self.templates.is_some() || self.formats.iter().any(|format| format.is_page())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Html,
    Csv,
    Json,
    Latex,
    BFile,
}

impl Format {
    pub const NAMES: [(&'static str, Self); 6] = [
        ("markdown", Self::Markdown),
        ("html", Self::Html),
        ("csv", Self::Csv),
        ("json", Self::Json),
        ("latex", Self::Latex),
        ("bfile", Self::BFile),
    ];
    pub const DEFAULTS: [Self; 4] = [Self::Markdown, Self::Html, Self::Csv, Self::Json];

    pub fn is_page(self) -> bool {
        matches!(self, Self::Markdown | Self::Html | Self::Latex)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureFormat {
    Svg,
    Png,
    Pdf,
}

impl FigureFormat {
    pub const NAMES: [(&'static str, Self); 3] =
        [("svg", Self::Svg), ("png", Self::Png), ("pdf", Self::Pdf)];

    pub fn extension(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}
