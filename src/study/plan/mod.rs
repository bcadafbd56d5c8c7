//! What a run is to do: types that know nothing of the files that they are read from.

pub mod chart;
mod claim;
mod column;
pub mod data;
mod filter;
mod format;
mod games;
pub mod label;
pub mod look;
pub mod picture;
pub mod placed;
mod prose;
mod survey;
pub mod table;

use std::path::PathBuf;

use crate::base::diagnostic::Result;
use crate::maths::derivation::Derivation;
use crate::maths::metric::{self, Kind, Metric};
use crate::study::sweep::{Case, Sweep, Variable};

pub use crate::base::origin::Origin;
pub use claim::PlacedClaim;
pub use column::{Column, Definition, OwnColumn, check_start_is_used};
pub use filter::{Allowed, Filter, Test};
pub use format::{FigureFormat, Format};
pub use games::Games;
pub use prose::{Document, Prose};
pub use survey::{Identity, Survey};

/// Every derivation is set beside the count on every board, up to this many.
pub const MAX_COMPARED_BOARDS: u64 = 10_000;

#[derive(Debug)]
pub struct Plan {
    pub title: Option<String>,
    /// Paragraphs.
    pub description: Vec<String>,
    /// The page to write, in place of the automatic one.
    pub document: Option<Document>,
    pub sweep: Sweep,
    /// The boards of the sweep that the run keeps.
    pub filter: Filter,
    /// The variables that tell those boards apart.
    pub varied: Vec<Variable>,
    pub columns: Vec<Column>,
    /// Whether `by_delta` was dropped from the default metrics for its size.
    pub omits_by_delta: bool,
    /// What the user should know of how their data was read.
    pub remarks: Vec<String>,
    pub survey: Survey,
    pub games: Games,
    pub derivations: Vec<&'static Derivation>,
    pub claims: Vec<PlacedClaim>,
    pub charts: Vec<chart::Chart>,
    /// For the charts that name no other.
    pub theme: look::Theme,
    pub tables: Vec<table::Table>,
    pub formats: Vec<Format>,
    pub figure_formats: Vec<FigureFormat>,
    /// The folder of the file, where its paths start.
    pub folder: PathBuf,
    pub templates: Option<PathBuf>,
}

/// What a chart can plot, or a table show.
#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    /// By its position among the plan's columns.
    Column(usize),
    /// One that is worked out only for the boards that show it, and is in no data file.
    Unlisted(Column),
    Variable(Variable),
}

impl Plan {
    /// A plan that keeps every board, and as yet computes and writes nothing.
    pub fn of(sweep: Sweep) -> Self {
        Self {
            title: None,
            description: Vec::new(),
            varied: sweep.varied(),
            games: Games::default().on(&sweep),
            sweep,
            filter: Filter::default(),
            columns: Vec::new(),
            omits_by_delta: false,
            remarks: Vec::new(),
            survey: Survey::default(),
            derivations: Vec::new(),
            claims: Vec::new(),
            charts: Vec::new(),
            theme: look::Theme::default(),
            tables: Vec::new(),
            formats: Vec::new(),
            figure_formats: Vec::new(),
            document: None,
            folder: PathBuf::new(),
            templates: None,
        }
    }

    /// Keeps only these boards. A variable that `first` picks along now follows from the others.
    pub fn narrow(&mut self, filter: Filter) {
        self.varied.retain(|variable| Some(variable) != filter.first.as_ref());
        self.filter = filter;
    }

    /// The boards that are kept, in order.
    pub fn cases(&self) -> impl Iterator<Item = Result<Case>> + '_ {
        self.sweep.among(self.filter.kept.as_deref())
    }

    /// The user's own columns.
    pub fn own_columns(&self) -> Vec<Column> {
        self.columns.iter().filter(|column| column.is_own()).cloned().collect()
    }

    /// The notes to print before the work starts.
    pub fn notes(&self) -> Vec<String> {
        let omitted =
            "`by_delta` is left out, as it would be huge; list it in `metrics` to have it";
        self.omits_by_delta
            .then(|| omitted.to_owned())
            .into_iter()
            .chain(self.remarks.iter().cloned())
            .chain(self.survey.forecast())
            .collect()
    }

    /// The charts, with their parts in place of those that have parts.
    pub fn single_charts(&self) -> impl Iterator<Item = &chart::Chart> {
        self.charts.iter().flat_map(|chart| match &chart.content {
            chart::Content::Parts(parts, _) => parts,
            _ => std::slice::from_ref(chart),
        })
    }

    /// Whether its budget and its certificates can make any difference.
    pub fn asks_who_wins(&self) -> bool {
        let filters =
            self.single_charts().filter_map(|chart| chart.content.filter()).chain([&self.filter]);
        let tested = filters.filter_map(|filter| filter.test.as_ref()).flat_map(Test::inputs);
        let is_played = |chart: &chart::Chart| matches!(&chart.content, chart::Content::Picture(it) if it.needs_a_proof());
        let unlisted = Vec::from_iter(self.unlisted().into_iter().map(|(column, _)| column));
        self.columns.iter().chain(tested).chain(&unlisted).any(|column| column.is(&metric::OUTCOME))
            || self.single_charts().any(is_played)
    }

    /// See [`Document::label_prefix`].
    pub fn label_prefix(&self) -> Option<&str> {
        self.document.as_ref()?.label_prefix.as_deref()
    }

    pub fn writes(&self, format: Format) -> bool {
        self.formats.contains(&format)
    }

    /// Whether anything is written for people to read, beyond data files.
    pub fn has_pages(&self) -> bool {
        self.templates.is_some() || self.formats.iter().any(|format| format.is_page())
    }

    /// Whether anything needs to see the rows together, and not just one after another.
    pub fn needs_all_rows(&self) -> bool {
        self.has_report() || self.writes(Format::BFile) || self.has_verdicts()
    }

    pub fn has_verdicts(&self) -> bool {
        !self.derivations.is_empty() || !self.claims.is_empty()
    }

    pub fn has_report(&self) -> bool {
        self.has_pages()
            || self.document.is_some()
            || !self.charts.is_empty()
            || !self.tables.is_empty()
    }

    /// The variables that tell the boards apart, if each runs through consecutive numbers.
    pub fn consecutive(&self) -> &[Variable] {
        if self.varied.iter().all(|variable| self.sweep.is_consecutive(variable)) {
            &self.varied
        } else {
            &[]
        }
    }

    /// Where a metric stands among the columns.
    pub fn position(&self, metric: &Metric) -> Option<usize> {
        self.columns.iter().position(|column| column.is(metric))
    }

    pub fn quantity(&self, column: Column) -> Quantity {
        let position = self.columns.iter().position(|other| *other == column);
        position.map_or(Quantity::Unlisted(column), Quantity::Column)
    }

    /// The breakdown that this key belongs to.
    pub fn breakdown_of(&self, key: &Variable) -> Option<Quantity> {
        let mut all = self.columns.iter().cloned().chain(metric::CATALOGUE.map(Column::Metric));
        all.find(|column| column.key().as_ref() == Some(key)).map(|column| self.quantity(column))
    }

    /// These quantities and, if none of them has the key, the breakdown that it belongs to.
    pub fn with_keys(&self, mut shown: Vec<Quantity>, key: Option<&Variable>) -> Vec<Quantity> {
        let has_parts = shown.iter().any(|quantity| self.kind(quantity).breakdown().is_some());
        shown.extend(key.filter(|_| !has_parts).and_then(|key| self.breakdown_of(key)));
        shown
    }

    /// Its column, or else its variable.
    pub fn column<'a>(&'a self, quantity: &'a Quantity) -> Result<&'a Column, &'a Variable> {
        match quantity {
            Quantity::Column(position) => Ok(&self.columns[*position]),
            Quantity::Unlisted(column) => Ok(column),
            Quantity::Variable(variable) => Err(variable),
        }
    }

    pub fn kind(&self, quantity: &Quantity) -> Kind {
        self.column(quantity).map_or(Kind::Index, Column::kind)
    }

    pub fn name<'a>(&'a self, quantity: &'a Quantity) -> &'a str {
        self.column(quantity).map_or_else(Variable::name, Column::name)
    }

    pub fn label(&self, quantity: &Quantity) -> String {
        self.column(quantity).map_or_else(|variable| variable.label().to_owned(), Column::label)
    }

    /// For a breakdown, the variable of its keys. For such a variable, that variable itself.
    pub fn key(&self, quantity: &Quantity) -> Option<Variable> {
        self.column(quantity).map_or_else(|it| it.is_key().then(|| it.clone()), Column::key)
    }

    /// Each column that a chart or a table shows and the plan does not list, with the boards that show it.
    pub fn unlisted(&self) -> Vec<(Column, &Filter)> {
        let of_charts = self.single_charts().flat_map(|chart| chart.content.quantities(self));
        let of_tables = self.tables.iter().flat_map(|table| {
            table.quantities(self).into_iter().map(move |quantity| (quantity, &table.filter))
        });
        let unlisted = |(quantity, filter)| match quantity {
            Quantity::Unlisted(column) => Some((column, filter)),
            _ => None,
        };
        of_charts.chain(of_tables).filter_map(unlisted).collect()
    }

    /// The variables, other than `along`, that tell apart the boards that `filter` keeps. It leaves
    /// out any that the rest determine, such as the length under `length: side`.
    pub fn others(&self, along: &[&Variable], filter: &Filter) -> Vec<Variable> {
        let follows = |variable: &Variable| match variable {
            Variable::Side => {
                along.contains(&&Variable::Length)
                    && !self.varied.contains(&Variable::Length)
                    && self.sweep.length_follows_side()
            }
            Variable::Length => filter.ties_length,
            _ => false,
        };
        let is_free = |variable: &&Variable| {
            !along.contains(variable)
                && !follows(variable)
                && filter.first.as_ref() != Some(variable)
        };
        self.varied.iter().filter(is_free).cloned().collect()
    }

    /// The variable that reads best along the horizontal axis.
    pub fn main_variable(&self, filter: &Filter) -> Variable {
        let rank = |variable: &&Variable| match variable {
            Variable::Dimension => 0,
            Variable::Side | Variable::Named { .. } => 2,
            Variable::Length => 1,
            _ => 3,
        };
        let fixed = if self.sweep.is_listed() { Variable::Board } else { Variable::Dimension };
        let free = self.varied.iter().filter(|variable| filter.first.as_ref() != Some(variable));
        free.min_by_key(rank).cloned().unwrap_or(fixed)
    }
}
