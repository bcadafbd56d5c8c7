//! The report as every format sees it. Field names are the template context, so they are a promise.

use serde::Serialize;

use super::finding::Finding;
use super::plot::Plot;
use super::text::Text;

#[derive(Serialize)]
pub struct Report {
    pub title: String,
    pub description: Vec<String>,
    /// A sentence on which boards were counted.
    pub scope: String,
    #[serde(skip)]
    pub findings: Vec<Finding>,
    pub sections: Vec<Section>,
    /// Figures and tables that are written, and that templates can reach, but that no section shows.
    #[serde(skip)]
    pub spare: Vec<Block>,
    pub numbers: Vec<Headline>,
    /// The data files beside the report.
    pub files: Vec<String>,
}

#[derive(Serialize)]
pub struct Section {
    pub id: &'static str,
    pub title: &'static str,
    pub blocks: Vec<Block>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Block {
    Heading {
        text: Text,
    },
    Paragraph {
        text: Text,
    },
    /// A formula or code, set apart.
    Display {
        text: Text,
    },
    Steps {
        steps: Vec<Step>,
    },
    Definitions {
        definitions: Vec<Definition>,
    },
    Figure(Box<Figure>),
    Table(Table),
}

impl Block {
    pub fn heading(text: impl Into<Text>) -> Self {
        Self::Heading { text: text.into() }
    }

    pub fn paragraph(text: impl Into<Text>) -> Self {
        Self::Paragraph { text: text.into() }
    }

    pub fn formula(latex: impl Into<String>) -> Self {
        Self::Display { text: Text::display_math(latex) }
    }

    pub fn code(code: impl Into<String>) -> Self {
        Self::Display { text: Text::code_block(code) }
    }
}

#[derive(Serialize)]
pub struct Step {
    pub text: Text,
    pub formula: Text,
}

#[derive(Serialize)]
pub struct Definition {
    pub term: String,
    /// Its name in files and flags, where that is not the term itself.
    pub name: Option<Text>,
    pub text: Text,
}

#[derive(Serialize)]
pub struct Figure {
    pub name: String,
    pub number: usize,
    pub caption: String,
    /// The file that a Markdown page shows, if one is written.
    pub image: Option<String>,
    pub files: Vec<FigureFile>,
    #[serde(skip)]
    pub plot: Plot,
}

#[derive(Serialize)]
pub struct FigureFile {
    pub format: &'static str,
    pub path: String,
}

#[derive(Clone, Serialize)]
pub struct Table {
    pub name: String,
    pub number: usize,
    pub caption: String,
    pub columns: Vec<TableColumn>,
    pub rows: Vec<Vec<String>>,
    /// What was cut or rounded, and where to find it whole.
    pub note: Option<String>,
    pub file: Option<String>,
    /// How many of the first columns say which row is which.
    #[serde(skip)]
    pub keys: usize,
}

impl Table {
    /// The table in parts of about `room` characters across, each with the key columns.
    pub fn split(&self, room: usize) -> Vec<Self> {
        let width = |&column: &usize| {
            let texts =
                self.rows.iter().map(|row| &row[column]).chain([&self.columns[column].label]);
            texts.map(|text| text.chars().count()).max().unwrap_or(0) + 2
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
        if parts.is_empty() { vec![self.clone()] } else { parts.into_iter().map(part).collect() }
    }
}

#[derive(Clone, Serialize)]
pub struct TableColumn {
    pub label: String,
    pub is_number: bool,
}

impl TableColumn {
    pub fn numbers(label: impl Into<String>) -> Self {
        Self { label: label.into(), is_number: true }
    }

    pub fn words(label: impl Into<String>) -> Self {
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

impl Report {
    fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.sections.iter().flat_map(|section| &section.blocks).chain(&self.spare)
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
