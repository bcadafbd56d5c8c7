//! The figures that an experiment asks for.

use std::collections::BTreeSet;

use num_rational::BigRational;

use super::label::Label;
use super::look::Theme;
use super::look::{Look, Note};
use super::picture::Picture;
use super::prose::Prose;
use super::table::TwoWay;
use super::{Filter, Origin, Plan, Quantity};
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::grouped;
use crate::maths::board::Board;
use crate::maths::metric::{self, Breakdown, Key};
use crate::study::sweep::{Case, Setting, Variable};

pub const MAX_SERIES: usize = 40;
/// Places along an axis that each get a bar, a column or a name.
pub const MAX_SLOTS: usize = 200;

#[derive(Debug)]
pub struct Chart {
    /// A safe file name.
    pub name: String,
    /// In an experiment it is plain text.
    pub caption: Option<Prose>,
    /// With no number, a figure stays where it is put.
    pub is_numbered: bool,
    pub frame: Frame,
    pub content: Content,
    /// Where to blame what is found only in drawing it.
    pub origin: Origin,
}

/// What every kind of figure can be given.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub title: Option<String>,
    pub x_label: Option<Label>,
    pub y_label: Option<Label>,
    /// In micrometres.
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub dpi: u32,
    pub theme: Theme,
    pub hides_legend: bool,
}

#[derive(Debug)]
pub enum Content {
    Line(Box<Curves>),
    /// The shares of a breakdown.
    Bars(Plotted, &'static Breakdown),
    Heatmap(Plotted, &'static Breakdown),
    /// Any number by two variables, as colours.
    Field(TwoWay, Filter, Option<Scale>),
    Picture(Box<Picture>),
    Terms(Board),
    Outcomes(Filter),
    /// Charts or pictures in one figure, with this many to a row.
    Parts(Vec<Chart>, usize),
}

impl Content {
    /// Which of the sweep's boards it shows, if it shows any.
    pub fn filter(&self) -> Option<&Filter> {
        match self {
            Self::Line(curves) => Some(&curves.of.filter),
            Self::Bars(of, _) | Self::Heatmap(of, _) => Some(&of.filter),
            Self::Field(_, filter, _) | Self::Outcomes(filter) => Some(filter),
            Self::Picture(_) | Self::Terms(_) | Self::Parts(..) => None,
        }
    }

    /// What it shows of the sweep, each with the boards that show it.
    pub fn quantities(&self, plan: &Plan) -> Vec<(Quantity, &Filter)> {
        let shown = match self {
            Self::Line(curves) => plan.with_keys(curves.quantities(), curves.of.key()),
            Self::Bars(_, breakdown) | Self::Heatmap(_, breakdown) => {
                plan.with_keys(Vec::new(), Some(&Variable::Key(breakdown)))
            }
            Self::Field(of, ..) => plan.with_keys(vec![of.value.clone()], of.key()),
            _ => Vec::new(),
        };
        shown.into_iter().filter_map(|quantity| Some((quantity, self.filter()?))).collect()
    }
}

/// A chart whose marks share one pair of axes.
#[derive(Debug)]
pub struct Curves {
    pub of: Plotted,
    /// What the horizontal axis shows, if not the variable that the boards are laid along.
    pub x: Option<Quantity>,
    pub y: Vec<(Quantity, Look)>,
    /// None means the one that suits the values.
    pub x_scale: Option<Scale>,
    pub scale: Option<Scale>,
    pub x_range: Option<[BigRational; 2]>,
    pub y_range: Option<[BigRational; 2]>,
    /// Whether the parts of a breakdown are shown as shares of their total.
    pub as_shares: bool,
    pub notes: Vec<Note>,
}

impl Curves {
    pub fn new(of: Plotted, y: Vec<Quantity>) -> Self {
        let (y, notes) = (y.into_iter().map(|it| (it, Look::default())).collect(), Vec::new());
        Self {
            of,
            x: None,
            y,
            x_scale: None,
            scale: None,
            x_range: None,
            y_range: None,
            as_shares: false,
            notes,
        }
    }

    pub fn quantities(&self) -> Vec<Quantity> {
        self.y.iter().map(|(quantity, _)| quantity).chain(&self.x).cloned().collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Linear,
    Log,
}

impl Scale {
    pub const NAMES: [(&'static str, Self); 2] = [("linear", Self::Linear), ("log", Self::Log)];
}

/// The boards of a chart, laid along one variable.
#[derive(Clone, Debug)]
pub struct Plotted {
    pub x: Variable,
    pub x_range: Option<[u64; 2]>,
    /// Each combination of these is a series.
    pub series_by: Vec<Variable>,
    pub filter: Filter,
    /// Where there are too many series to show, those that are.
    pub sample: Option<BTreeSet<Vec<Setting>>>,
}

/// The places along the axis and the series that a chart would have, apart from any keys.
#[derive(Default)]
pub struct Extent {
    /// Only as many as it takes to pass the limit.
    pub slots: BTreeSet<Setting>,
    pub series: BTreeSet<Vec<Setting>>,
    pub highest_dimension: u64,
}

impl Plotted {
    /// Lays the boards along `x`, with a series for each combination of whatever else varies.
    pub fn along(x: Variable, filter: Filter, plan: &Plan) -> Self {
        let series_by = plan.others(&[&x], &filter);
        Self { x, x_range: None, series_by, filter, sample: None }
    }

    /// The key by which it tells apart the parts of one board, if it does.
    pub fn key(&self) -> Option<&Variable> {
        self.series_by.iter().chain([&self.x]).find(|variable| variable.is_key())
    }

    /// The place along the axis and the series of a board, or a part of it, if the chart shows it.
    pub fn locate(&self, case: &Case, key: Option<&Key>) -> Option<(Setting, Vec<Setting>)> {
        let slot = self.x.of_part(case, key).filter(|_| self.filter.keeps(case))?;
        if let (Setting::Number(number), Some([low, high])) = (&slot, self.x_range) {
            (low..=high).contains(number).then_some(())?;
        }
        let series: Vec<Setting> =
            self.series_by.iter().filter_map(|variable| variable.of_part(case, key)).collect();
        self.sample.as_ref().is_none_or(|sample| sample.contains(&series)).then_some((slot, series))
    }

    pub fn extent(&self, plan: &Plan) -> Result<Extent> {
        let mut extent = Extent::default();
        let any_key = Key::Number(self.x_range.map_or(0, |[low, _]| low));
        for case in plan.cases() {
            let case = case?;
            if let Some((slot, series)) = self.locate(&case, Some(&any_key)) {
                if !self.x.is_number() || extent.slots.len() <= 50 * MAX_SLOTS {
                    extent.slots.insert(slot);
                }
                extent.series.insert(series);
                extent.highest_dimension =
                    extent.highest_dimension.max(metric::highest_delta(&case.board));
            }
        }
        Ok(extent)
    }
}

pub fn at_most(count: usize, limit: usize, what: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::new(format!(
        "this chart would have {} {what}, and the limit is {limit}",
        grouped(count)
    ))
    .help("keep fewer boards, as with `where: {side: 2..5}`"))
}
