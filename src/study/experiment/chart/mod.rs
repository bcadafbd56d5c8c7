//! The figures that an experiment asks for.

mod defaults;
mod picture;
mod plot;

use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::filter::Filter;
use super::keys;
use super::node::Fields;
use super::plan::Plan;
use super::yaml::{Node, Place};
use crate::base::diagnostic::{Error, Result, choose, excerpt, normal_name};
use crate::base::exact::{parse_number, whole};
use crate::maths::board::Board;

pub use picture::{LineChoice, Lines};
pub use plot::{Plotted, Scale, main_variable};

const MAX_CHARTS: usize = 200;
const DEFAULT_DPI: u32 = 200;
/// The chart that comes with any comparison of derivations.
const TERMS: &str = "terms";

#[derive(Debug)]
pub struct Chart {
    /// A safe file name.
    pub name: String,
    pub caption: Option<String>,
    pub frame: Frame,
    pub content: Content,
    /// Where to blame what is found only in drawing it.
    place: Option<Place>,
}

impl Chart {
    fn by_default(name: &str, content: Content, dpi: u32) -> Self {
        Self {
            name: name.replace('_', "-"),
            caption: None,
            frame: Frame { dpi, ..Frame::default() },
            content,
            place: None,
        }
    }

    pub fn blame(&self, error: Error) -> Error {
        match &self.place {
            Some(place) => place.blame(error),
            None => error,
        }
    }
}

/// What every kind of figure can be given.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub title: Option<String>,
    pub x_label: Option<String>,
    pub y_label: Option<String>,
    /// In micrometres.
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub dpi: u32,
}

#[derive(Debug)]
pub enum Content {
    /// `y` holds positions among the plan's columns. No scale means the one that suits the values.
    Line {
        of: Plotted,
        y: Vec<usize>,
        scale: Option<Scale>,
        y_range: Option<[BigRational; 2]>,
    },
    Bars(Plotted),
    Heatmap(Plotted),
    Board(Board, Lines),
    Planes(Board, Lines),
    LinesThrough(Board),
    Shell(Board),
    Pairing(Board),
    Terms(Board),
    Outcomes(Filter),
}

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
}

impl ChartKind {
    pub const NAMES: [(&'static str, Self); 10] = [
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
    ];

    fn named(name: &str) -> Result<Self> {
        match &*normal_name(name) {
            "bar" | "stacked_bars" => Ok(Self::Bars),
            "heat_map" => Ok(Self::Heatmap),
            _ => choose("kind of chart", name, Self::NAMES),
        }
    }

    fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    fn takes(self, key: &str) -> bool {
        let own: &[&str] = match self {
            Self::Line => &["x", "y", "where", "x_label", "y_label", "x_range", "y_range", "scale"],
            Self::Bars | Self::Heatmap => &["x", "y", "where", "x_label", "y_label", "x_range"],
            Self::Outcomes => &["where", "x_label", "y_label"],
            Self::Board | Self::Planes => {
                &["board", "length", "wrap", "rule", "lines", "delta", "through"]
            }
            Self::LinesThrough | Self::Pairing => &["board", "length", "wrap", "rule"],
            Self::Shell | Self::Terms => &["board", "length"],
        };
        own.contains(&key)
            || ["name", "kind", "title", "caption", "width", "height", "dpi"].contains(&key)
    }
}

pub(super) fn read(experiment: &Fields, plan: &Plan) -> Result<Vec<Chart>> {
    let dpi = experiment.parse("dpi", dpi)?.unwrap_or(DEFAULT_DPI);
    let mut charts = match experiment.get("charts") {
        Some(list) if list.items().is_empty() => return Ok(Vec::new()),
        Some(list) => listed(list, plan, dpi)?,
        None if plan.has_pages() || experiment.get("figure_formats").is_some() => {
            defaults::charts(plan, dpi)?
        }
        None => return Ok(Vec::new()),
    };
    let is_in_its_place = |chart: &Chart| {
        matches!(chart.content, Content::Terms(_)) || chart.name.eq_ignore_ascii_case(TERMS)
    };
    if !plan.derivations.is_empty() && !charts.iter().any(is_in_its_place) {
        charts.insert(0, Chart::by_default(TERMS, Content::Terms(Board::cube(4, 3)?), dpi));
    }
    Ok(charts)
}

fn listed(list: &Node, plan: &Plan, dpi: u32) -> Result<Vec<Chart>> {
    if list.items().len() > MAX_CHARTS {
        return Err(
            list.error(format!("the limit is {MAX_CHARTS} charts"), "split the experiment in two")
        );
    }
    let mut charts: Vec<Chart> = Vec::new();
    for (number, item) in (1..).zip(list.items()) {
        let fields = item.fields(keys::CHART)?;
        let chart = one(&fields, number, plan, dpi)?;
        // Some file systems do not tell capitals from small letters.
        if charts.iter().any(|other| other.name.to_lowercase() == chart.name.to_lowercase()) {
            let message = format!("two charts are named `{}`", chart.name);
            return Err(fields
                .get("name")
                .unwrap_or(item)
                .error(message, "give each its own name"));
        }
        charts.push(chart);
    }
    Ok(charts)
}

fn one(fields: &Fields, number: usize, plan: &Plan, default_dpi: u32) -> Result<Chart> {
    let kind = match fields.parse("kind", ChartKind::named)? {
        Some(kind) => kind,
        None if fields.get("y").is_none() && fields.get("board").is_some() => ChartKind::Board,
        None => plot::kind_for(fields, plan)?,
    };
    if let Some((name, key)) = fields.keys().find(|(name, _)| !kind.takes(name)) {
        let help = if kind.takes("where") && ["length", "wrap", "rule"].contains(&name) {
            "put it under `where:`"
        } else {
            "remove it, or change the `kind`"
        };
        return Err(key.error(
            format!("`{name}` has no meaning for a chart of kind `{}`", kind.name()),
            help,
        ));
    }
    let content = match kind {
        ChartKind::Line => plot::line(fields, plan)?,
        ChartKind::Bars => Content::Bars(plot::shares(fields, plan)?),
        ChartKind::Heatmap => Content::Heatmap(plot::shares(fields, plan)?),
        ChartKind::Outcomes => plot::outcomes(fields, plan)?,
        kind => picture::read(kind, fields, plan)?,
    };
    Ok(Chart {
        name: fields.parse("name", file_name)?.unwrap_or_else(|| format!("figure-{number}")),
        caption: fields.read("caption", Node::phrase)?,
        frame: Frame {
            title: fields.read("title", Node::phrase)?,
            x_label: fields.read("x_label", Node::phrase)?,
            y_label: fields.read("y_label", Node::phrase)?,
            width: fields.parse("width", micrometres)?,
            height: fields.parse("height", micrometres)?,
            dpi: fields.parse("dpi", dpi)?.unwrap_or(default_dpi),
        },
        content,
        place: Some(fields.node.place.clone()),
    })
}

/// Only what is safe as a path, in a link and in LaTeX. Spaces become hyphens.
fn file_name(text: &str) -> Result<String> {
    let name = text.split_whitespace().collect::<Vec<_>>().join("-");
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    if is_plain
        && name.starts_with(char::is_alphanumeric)
        && !name.contains("..")
        && name.len() <= 100
    {
        return Ok(name);
    }
    Err(Error::new(format!("`{}` cannot name a file in the report's folder", excerpt(text)))
        .help("use up to 100 letters, digits and hyphens; free text goes in `title` or `caption`"))
}

fn micrometres(text: &str) -> Result<u32> {
    let text = text.trim().to_lowercase();
    let (number, unit) =
        text.split_at(text.find(|c: char| c.is_alphabetic() || c == '"').unwrap_or(text.len()));
    let unit = match unit {
        "mm" => Some(1000),
        "cm" => Some(10_000),
        "in" | "inch" | "inches" | "\"" => Some(25_400),
        _ => None,
    };
    let Some((number, unit)) = parse_number(number).zip(unit) else {
        return Err(Error::new(format!("cannot read `{}` as a size", excerpt(&text)))
            .help("give it a unit, as in `85mm`, `12cm` or `3.5in`"));
    };
    (number * whole(unit))
        .to_integer()
        .to_u32()
        .filter(|size| (30_000..=500_000).contains(size))
        .ok_or_else(|| {
            Error::new("this size is outside the limits").help("choose from 30 mm to 500 mm")
        })
}

fn dpi(text: &str) -> Result<u32> {
    text.trim().parse().ok().filter(|dpi| (30..=1200).contains(dpi)).ok_or_else(|| {
        Error::new(format!("cannot use `{}` as dots per inch", excerpt(text)))
            .help("choose a whole number from 30 to 1200")
    })
}
