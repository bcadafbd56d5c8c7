//! What all the prose on one page shares.

use std::collections::BTreeMap;

use crate::base::diagnostic::{Error, Result};
use crate::publish::page::model::ImageFile;
use crate::publish::page::text::{Target, Text};
use crate::study::plan::{Plan, Prose};

#[derive(Default)]
pub struct State {
    /// Every figure and table, and those that the page shows.
    pub targets: Vec<Target>,
    pub shown: Vec<Target>,
    /// The figures that have no number.
    pub unnumbered: Vec<Target>,
    /// The captions that the author wrote.
    pub captions: BTreeMap<Target, Prose>,
    /// The figures and tables whose files `path` has named.
    pub linked: Vec<Target>,
    pub notes: Vec<Text>,
    pub images: Vec<ImageFile>,
    pub typed_tables: usize,
    /// Whether the page is one part of a longer text.
    pub is_part: bool,
}

impl State {
    /// Takes in the charts and tables of the page's plan, or of a call's.
    pub fn learn(&mut self, plan: &Plan) {
        for (target, caption) in captions(plan) {
            self.captions.extend(caption.map(|prose| (target.clone(), prose.clone())));
            if !self.targets.contains(&target) {
                self.targets.push(target);
            }
        }
        let unnumbered = plan.charts.iter().filter(|chart| !chart.is_numbered);
        self.unnumbered.extend(unnumbered.map(|chart| Target::Figure(chart.name.clone())));
    }

    /// What `ref` means by this name.
    pub fn resolve(&self, name: &str) -> Result<Target> {
        let named = |targets: &[Target]| {
            Vec::from_iter(targets.iter().filter(|target| target.name() == name).cloned())
        };
        match (&named(&self.shown)[..], &named(&self.targets)[..]) {
            ([only], _) if self.unnumbered.contains(only) => {
                Err(Error::new(format!("`{name}` has no number to refer to it by"))
                    .help("remove its `number: false`"))
            }
            ([only], _) => Ok(only.clone()),
            ([], []) => Err(unknown("figure or table", name, self.targets.iter())),
            ([], [target, ..]) => {
                Err(Error::new(format!("`{name}` is not placed, so it has no number"))
                    .help(format!("place it with `{{{{ {}(name=\"{name}\") }}}}`", target.noun())))
            }
            _ => Err(Error::new(format!("both a figure and a table are named `{name}`"))
                .help("rename one")),
        }
    }

    /// `None` if the name is left for another part of the text to have.
    pub fn resolve_here(&self, name: &str) -> Result<Option<Target>> {
        let is_label = name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        match self.is_part && is_label && self.targets.iter().all(|target| target.name() != name) {
            true => Ok(None),
            false => self.resolve(name).map(Some),
        }
    }

    pub fn check_known(&self, target: &Target) -> Result<()> {
        let alike = self.targets.iter().filter(|other| other.noun() == target.noun());
        match self.targets.contains(target) {
            true => Ok(()),
            false => Err(unknown(target.noun(), target.name(), alike)),
        }
    }

    pub fn show(&mut self, target: &Target) -> Result<()> {
        self.check_known(target)?;
        if self.shown.contains(target) {
            return Err(Error::new(format!("`{}` is placed twice", target.name()))
                .help("place it once, and refer to it with `ref`"));
        }
        self.shown.push(target.clone());
        Ok(())
    }
}

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a Target>) -> Error {
    let known = Vec::from_iter(known.map(Target::name));
    let error = Error::unknown(what, name, &known);
    match known.is_empty() {
        true => error.help("describe it in its call, as in `figure(name=\"a\", board=\"3x3\")`"),
        false => error,
    }
}

/// Each chart and table of a plan, with the caption that its author wrote.
pub fn captions(plan: &Plan) -> impl Iterator<Item = (Target, Option<&Prose>)> {
    let charts = plan.charts.iter().map(|chart| chart.caption.as_ref());
    Target::all_of(plan).zip(charts.chain(plan.tables.iter().map(|table| table.caption.as_ref())))
}
