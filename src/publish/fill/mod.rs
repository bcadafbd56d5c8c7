//! Fills our calls into a user's own file, and leaves every other byte as it is.
//!
//! `scan` finds the calls and `places` says what reads each. `compose` runs them, and `value` and
//! `blocks` fit each result to its place. The file itself is never given to Tera.

mod blocks;
mod compose;
mod places;
mod scan;
mod value;

use std::cell::RefCell;
use std::collections::BTreeMap;

use places::Place;
use rayon::prelude::*;
use scan::Call;
use value::Slot;

use super::page::model::{Block, Computed, Report};
use super::page::text::Target;
use super::render::{self, Drawn, File, Host, Markup, Templates, Writer};
use super::writing::calls::Problems;
use crate::base::diagnostic::{Error, Result};
use crate::base::progress::Progress;
use crate::publish::report::verdicts;
use crate::publish::tex;
use crate::study::engine::{self, Results};
use crate::study::plan::{Document, Format, Origin, Plan, Prose};
use compose::Inline;

/// Where a file's figures go.
pub struct Assets {
    /// What the name of each file starts with, so that posts can share a folder.
    pub prefix: String,
    /// The folder, as the filled file refers to it.
    pub address: String,
}

#[derive(Default)]
pub struct Filled {
    pub text: Vec<u8>,
    pub assets: Vec<File<'static>>,
    pub warnings: Vec<String>,
    pub false_claims: Vec<Error>,
}

/// A user's file, and what it is filled for.
pub struct Job<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
    pub host: Host,
    pub assets: Assets,
    /// See [`Document::label_prefix`].
    pub label_prefix: Option<String>,
    pub templates: &'a Templates,
}

/// `plan` is the experiment whose figures, tables, claims and proofs the calls may use.
pub fn fill(job: &Job, plan: &mut Plan, progress: &Progress) -> Result<Filled> {
    let source = scan::readable(job.name, job.bytes, job.host)?;
    let file = source.clone();
    let prose = Prose { source, origin: Origin::new(move |error| error.within(&file)) };
    plan.document = Some(Document {
        body: prose.clone(),
        author: None,
        date: None,
        label_prefix: job.label_prefix.clone(),
    });
    // Only for HTML do we set the mathematics ourselves.
    plan.formats = Vec::from_iter((job.host == Host::Html).then_some(Format::Html));
    (plan.figure_formats, plan.templates) = (vec![job.host.figure_format()], None);

    let mut problems = Problems::default();
    let (calls, masked) = scan::calls(&prose, job.host, &mut problems)?;
    for call in
        calls.iter().filter(|call| str::from_utf8(&job.bytes[call.tag.span.clone()]).is_err())
    {
        problems.refuse_at(&prose, call.tag.span.clone(), not_utf8("this call holds"));
    }
    compose::rehearse(&calls, job.host, &prose, plan, &mut problems)?;
    let results = &engine::run(plan, progress)?;
    let (printed, mut report) = compose::report(&calls, &prose, plan, results)?;

    let mut filled = Filled { warnings: problems.take_warnings(), ..Filled::default() };
    filled.warnings.append(&mut report.page.warnings);
    let computed = report.page.computed.iter().map(|it| (&*it.plan, &it.results));
    for (plan, results) in computed.chain([(&*plan, results)]) {
        filled
            .warnings
            .extend(results.warnings().into_iter().chain(verdicts::unproved(plan, results)));
        filled.false_claims.extend(verdicts::false_claims(plan, results));
    }
    let mut lettered = job.add_assets(&report, plan, results, &mut filled)?;
    for block in report.page.sections.iter_mut().flat_map(|section| &mut section.blocks) {
        if let Block::Figure(figure) = block {
            figure.image = Some(job.address(&job.file_name(&Target::Figure(figure.name.clone()))));
            figure.lettered = lettered.remove(&figure.name);
            figure.page = figure.page.as_ref().map(|_| job.address(&job.page_name(&figure.name)));
        }
    }

    let markup = job.host.markup();
    let (numbers, findings) = (report.page.numbers(), render::sentences(&report, job.templates)?);
    let characters = RefCell::default();
    let writer =
        Writer { host: Some(job.host), ..Writer::new(markup, &numbers, &findings, &characters) };
    let blocks = render::hosted_blocks(&report.page.sections, writer, job.templates)?;
    // The slots look at `text`, which is the filled file with `?` for each byte that is not UTF-8.
    let (mut copied, mut text, is_utf8) = (0, String::new(), str::from_utf8(job.bytes).is_ok());
    for ((Call { tag, place }, inlines), blocks) in calls.iter().zip(printed).zip(blocks) {
        let mut lead = &prose.source.text[copied..tag.span.start];
        // An approximate number brings its own sign, which takes the place of any `=` before it.
        if *place == Place::Mathematics
            && matches!(inlines.first(), Some(Inline::Piece(it)) if it.is_approximate())
        {
            lead = tex::before_equals(lead).unwrap_or(lead);
        }
        filled.text.extend(&job.bytes[copied..][..lead.len()]);
        text += lead;
        let (start, after) = (text.len(), &masked[tag.span.end..]);
        for part in inlines.iter().map(Some).chain((!blocks.is_empty()).then_some(None)) {
            let slot = Slot { host: job.host, place: *place, before: &text, after };
            match part.map_or_else(|| Ok(slot.blocks(&blocks)), |it| job.inline(it, slot, writer)) {
                Ok(written) => text += &slot.without_tag_openers(&written),
                Err(error) => problems.refuse_at(&prose, tag.span.clone(), error),
            }
        }
        if !is_utf8 && !text[start..].is_ascii() {
            problems.refuse_at(&prose, tag.span.clone(), not_utf8("this call gives"));
        }
        filled.text.extend(text[start..].bytes());
        copied = tag.span.end;
    }
    filled.text.extend(&job.bytes[copied..]);
    problems.check().map(|()| filled)
}

fn not_utf8(subject: &str) -> Error {
    Error::new(format!("{subject} a letter beyond ASCII, and the file is not UTF-8"))
        .help("save it as UTF-8")
}

impl Job<'_> {
    fn inline(&self, inline: &Inline, slot: Slot, writer: Writer) -> Result<String> {
        Ok(match inline {
            Inline::Piece(piece) => slot.write(piece, writer)?,
            Inline::Reference(target) => slot.reference(target, writer),
            Inline::Path(target) => self.address(&self.file_name(target)),
            // Only LaTeX will know whether it is a table.
            Inline::Elsewhere(name) => format!(
                r"\ifcsname r@tab:{name}\endcsname Table~\ref{{tab:{name}}}\else Figure~\ref{{fig:{name}}}\fi{{}}"
            ),
        })
    }

    /// Only the figures that the file shows, and the files that `path` names. Gives the LaTeX of
    /// each figure whose text the paper is to set.
    fn add_assets(
        &self,
        report: &Report,
        plan: &Plan,
        results: &Results,
        filled: &mut Filled,
    ) -> Result<BTreeMap<String, String>> {
        let page = &report.page;
        let placed =
            page.sections.iter().flat_map(|section| &section.blocks).filter_map(Block::target);
        let wanted = Vec::from_iter(placed.chain(page.linked.iter().cloned()));
        let mut charts = page.charts(plan);
        charts.retain(|(figure, _)| wanted.contains(&Target::Figure(figure.name.clone())));
        let draw = charts.par_iter().map(|&(figure, chart)| {
            let files = Drawn::new(figure, &chart.frame, figure.page.is_some()).and_then(|drawn| {
                let target = Target::Figure(figure.name.clone());
                let stem = format!("{}_{}", self.assets.prefix, figure.name);
                let lettered = (self.host == Host::Latex)
                    .then(|| drawn.lettered(&stem, |name| self.address(name)));
                let (shapes, lettered) = lettered.transpose()?.flatten().unzip();
                let mut files = Vec::from_iter(shapes);
                if files.is_empty() || page.linked.contains(&target) {
                    files.push(File::new(
                        self.file_name(&target),
                        drawn.image(self.host.figure_format())?,
                    ));
                }
                if figure.page.is_some() {
                    files.push(File::new(self.page_name(&figure.name), drawn.page(None)?));
                }
                let warning = drawn.warning().filter(|_| lettered.is_none());
                Ok((files, warning, lettered.map(|latex| (figure.name.clone(), latex))))
            });
            files.map_err(|error| chart.origin.blame(error))
        });
        let mut lettered = BTreeMap::new();
        for drawn in draw.collect::<Vec<_>>() {
            let (files, warning, latex) = drawn?;
            lettered.extend(latex);
            filled.assets.extend(files);
            filled.warnings.extend(warning);
        }
        let computed = page.computed.iter().map(|Computed { plan, results }| (&**plan, results));
        for (plan, results) in computed.chain([(plan, results)]) {
            for (table, file) in plan.tables.iter().zip(render::data::csv::tables(plan, results)?) {
                let target = Target::Table(table.name.clone());
                if page.linked.contains(&target) {
                    filled.assets.push(File::new(self.file_name(&target), file.bytes()?));
                }
            }
        }
        Ok(lettered)
    }

    fn file_name(&self, target: &Target) -> String {
        let extension = match target {
            Target::Figure(_) => self.host.figure_format().extension(),
            Target::Table(_) => "csv",
        };
        format!("{}_{}.{extension}", self.assets.prefix, target.name())
    }

    /// The page that plays a game.
    fn page_name(&self, figure: &str) -> String {
        format!("{}_{figure}.html", self.assets.prefix)
    }

    fn address(&self, file: &str) -> String {
        let address = match &*self.assets.address {
            "" => file.to_owned(),
            folder => format!("{}/{file}", folder.trim_end_matches('/')),
        };
        match self.host.markup() {
            Markup::Markdown | Markup::Html => render::address(&address),
            Markup::Latex | Markup::Plain => address,
        }
    }
}
