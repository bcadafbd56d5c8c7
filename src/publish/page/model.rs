//! The report as every format sees it: sections, each a list of blocks.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::finding::Finding;
use super::plot::Plot;
use super::text::{Span, Target, Text};
use crate::maths::game::NO_GRAVITY;
use crate::study::engine::Results;
use crate::study::plan::chart::Chart;
use crate::study::plan::{Origin, Plan};

pub struct Report {
    pub title: String,
    pub description: Vec<String>,
    /// A sentence on which boards were counted.
    pub scope: String,
    pub findings: Vec<Finding>,
    pub page: Page,
    pub numbers: Vec<Headline>,
    /// The data files beside the report.
    pub files: Vec<String>,
}

/// The body of a report, whether automatic or from a user's document.
#[derive(Default)]
pub struct Page {
    pub sections: Vec<Section>,
    /// Figures and tables that are written, and that templates can reach, but that no section shows.
    pub unplaced: Vec<Block>,
    pub images: Vec<ImageFile>,
    pub warnings: Vec<String>,
    /// The figures and tables whose files the author has linked to.
    pub linked: Vec<Target>,
    pub computed: Vec<Computed>,
}

/// A chart, a table or a claim that a call described: a plan of just that, with its results.
pub struct Computed {
    pub plan: Arc<Plan>,
    pub results: Results,
}

/// A picture of the author's own, to be copied beside the page.
pub struct ImageFile {
    pub source: PathBuf,
    pub path: String,
    /// Where it goes as a PDF, if LaTeX needs it converted.
    pub converted: Option<String>,
    pub origin: Origin,
}

pub struct Section {
    pub id: String,
    /// Empty for what comes before a document's first heading.
    pub title: Text,
    pub blocks: Vec<Block>,
    /// Whether its author chose the id.
    pub is_named: bool,
}

impl Section {
    pub fn new(id: String, title: Text, blocks: Vec<Block>) -> Self {
        Self { id, title, blocks, is_named: false }
    }
}

pub enum Block {
    /// Its level is 3 just below a section's title.
    Heading {
        text: Text,
        level: usize,
        id: String,
        /// Whether its author chose the id.
        is_named: bool,
    },
    Paragraph(Text),
    /// A formula or code, set apart.
    Display(Text),
    /// A list, a quotation or the like, which brings its own layout.
    Passage(Text),
    Steps(Vec<Step>),
    Definitions(Vec<Definition>),
    Figure(Box<Figure>),
    Table(Table),
}

impl Block {
    pub fn heading(text: impl Into<Text>, id: String) -> Self {
        Self::Heading { text: text.into(), level: 3, id, is_named: false }
    }

    pub fn paragraph(text: impl Into<Text>) -> Self {
        Self::Paragraph(text.into())
    }

    pub fn formula(latex: impl Into<String>) -> Self {
        Self::Display(Text::of(Span::DisplayMath(latex.into())))
    }

    pub fn code(code: impl Into<String>) -> Self {
        Self::Display(Text::of(Span::CodeBlock { code: code.into(), language: "text".to_owned() }))
    }

    pub fn caption_mut(&mut self) -> Option<&mut Text> {
        match self {
            Self::Figure(figure) => Some(&mut figure.caption),
            Self::Table(table) => Some(&mut table.caption),
            _ => None,
        }
    }

    /// What a reference would call it, if it has a number.
    pub fn target(&self) -> Option<Target> {
        match self {
            Self::Figure(figure) => Some(Target::Figure(figure.name.clone())),
            Self::Table(table) if !table.caption.spans.is_empty() => {
                Some(Target::Table(table.name.clone()))
            }
            _ => None,
        }
    }
}

pub struct Step {
    pub text: Text,
    pub formula: Text,
}

pub struct Definition {
    pub term: String,
    /// Its name in files and flags, where that is not the term itself.
    pub name: Option<Text>,
    pub text: Text,
}

#[derive(Serialize)]
pub struct Figure {
    pub name: String,
    /// It stays 0 if the figure is not to have one.
    pub number: usize,
    #[serde(skip)]
    pub is_numbered: bool,
    #[serde(skip)]
    pub caption: Text,
    /// What it shows, for a reader who cannot see it.
    pub description: String,
    /// The file that a Markdown page shows, if one is written.
    pub image: Option<String>,
    pub files: Vec<FigureFile>,
    /// In a paper: LaTeX that sets the figure's text over its shapes.
    pub lettered: Option<String>,
    /// The data file that has its numbers, if one is written.
    pub data: Option<String>,
    /// Whether that file is the figure's own, because no file has the whole sweep.
    #[serde(skip)]
    pub has_own_data: bool,
    /// For a game: the page of its own on which it is played.
    pub page: Option<String>,
    #[serde(skip)]
    pub plot: Plot,
}

#[derive(Serialize)]
pub struct FigureFile {
    pub format: &'static str,
    pub path: String,
}

/// A table that an author typed in Markdown has no caption, and so no number.
#[derive(Clone, Default)]
pub struct Table {
    pub name: String,
    pub number: usize,
    pub caption: Text,
    pub columns: Vec<TableColumn>,
    pub rows: Vec<Vec<Text>>,
    /// For each row, the id of the heading that tells more of it. Most tables have none.
    pub links: Vec<String>,
    /// What was cut or rounded.
    pub note: Option<String>,
    /// A sentence on where to find it whole.
    pub whereabouts: Option<String>,
    pub file: Option<String>,
    /// How many of the first columns say which row is which.
    pub keys: usize,
    pub has_outcomes: bool,
}

impl Table {
    /// The table in parts of about `room` characters across, each with the key columns.
    pub fn split(&self, room: usize) -> Vec<Self> {
        let width = |&column: &usize| {
            let texts =
                self.rows.iter().map(|row| &row[column]).chain([&self.columns[column].label]);
            texts.map(|text| text.words().chars().count()).max().unwrap_or(0) + 2
        };
        let mut parts: Vec<Vec<usize>> = Vec::new();
        for column in self.keys..self.columns.len() {
            match parts.last_mut() {
                Some(part) if part.iter().chain([&column]).map(width).sum::<usize>() <= room => {
                    part.push(column)
                }
                _ => parts.push((0..self.keys).chain([column]).collect()),
            }
        }
        let part = |kept: Vec<usize>| Self {
            columns: kept.iter().map(|&column| self.columns[column].clone()).collect(),
            rows: self
                .rows
                .iter()
                .map(|row| kept.iter().map(|&column| row[column].clone()).collect())
                .collect(),
            ..self.clone()
        };
        if parts.is_empty() || self.caption.spans.is_empty() {
            vec![self.clone()]
        } else {
            parts.into_iter().map(part).collect()
        }
    }
}

#[derive(Clone)]
pub struct TableColumn {
    pub label: Text,
    pub is_number: bool,
}

impl TableColumn {
    pub fn numbers(label: impl Into<Text>) -> Self {
        Self { label: label.into(), is_number: true }
    }

    pub fn words(label: impl Into<Text>) -> Self {
        Self { label: label.into(), is_number: false }
    }
}

/// A number that a paper's prose may quote.
#[derive(Serialize)]
pub struct Headline {
    /// Letters only, so that it can name a LaTeX macro.
    pub name: String,
    pub text: String,
}

impl Page {
    /// Numbers the figures and the tables in the order of the page, and then the unplaced ones.
    pub fn number(&mut self) {
        let (mut figures, mut tables) = (0, 0);
        for block in self
            .sections
            .iter_mut()
            .flat_map(|section| &mut section.blocks)
            .chain(&mut self.unplaced)
        {
            match block {
                Block::Figure(figure) if figure.is_numbered => {
                    (figures, figure.number) = (figures + 1, figures + 1)
                }
                Block::Table(table) if !table.caption.spans.is_empty() => {
                    (tables, table.number) = (tables + 1, tables + 1)
                }
                _ => {}
            }
        }
    }

    /// Says so once: under the first table of outcomes that is shown, or else under the first map.
    pub fn mention_gravity(&mut self) {
        let blocks = self.sections.iter_mut().flat_map(|section| &mut section.blocks);
        let mut showing = Vec::from_iter(blocks.filter(|block| match block {
            Block::Table(table) => table.has_outcomes,
            Block::Figure(figure) => {
                figure.plot.singles().iter().any(|it| matches!(it, Plot::Outcomes(_)))
            }
            _ => false,
        }));
        showing.sort_by_key(|block| matches!(block, Block::Figure(_)));
        match showing.into_iter().next() {
            Some(Block::Table(Table { note: Some(note), .. })) => {
                *note += &format!(" {NO_GRAVITY}")
            }
            Some(Block::Table(table)) => table.note = Some(NO_GRAVITY.to_owned()),
            Some(Block::Figure(figure)) => {
                figure.caption.spans.extend(Text::from(format!(" {NO_GRAVITY}")).spans)
            }
            _ => {}
        }
    }

    pub fn numbers(&self) -> BTreeMap<Target, usize> {
        let figures = self.figures().map(|it| (Target::Figure(it.name.clone()), it.number));
        figures.chain(self.tables().map(|it| (Target::Table(it.name.clone()), it.number))).collect()
    }

    /// The charts of the plan and of the calls, each with its figure.
    pub fn charts<'a>(&'a self, plan: &'a Plan) -> Vec<(&'a Figure, &'a Chart)> {
        let plans = [plan].into_iter().chain(self.computed.iter().map(|it| &*it.plan));
        let with_figure =
            |chart: &'a Chart| Some((self.figures().find(|it| it.name == chart.name)?, chart));
        plans.flat_map(|plan| &plan.charts).filter_map(with_figure).collect()
    }

    fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.sections.iter().flat_map(|section| &section.blocks).chain(&self.unplaced)
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.blocks().filter_map(|block| {
            if let Block::Figure(figure) = block { Some(&**figure) } else { None }
        })
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.blocks()
            .filter_map(|block| if let Block::Table(table) = block { Some(table) } else { None })
    }
}
