//! The figures that an experiment asks for.

mod curves;
mod defaults;
mod marks;
mod picture;
mod pieces;
mod plot;
mod sizes;

use std::sync::Arc;

use num_traits::ToPrimitive;

use super::keys::kind::ChartKind;
use super::yaml::Node;
use super::yaml::node::Fields;
use super::{keys, quantity};
use crate::base::diagnostic::Mistakes;
use crate::base::diagnostic::choose;
use crate::base::diagnostic::{Error, Result, excerpt};
use crate::base::exact::{parse_number, whole};
use crate::maths::board::Board;
use crate::maths::game::{Setup, Verified};
use crate::study::plan::chart::{Chart, Content, Frame};
use crate::study::plan::look::{Font, Palette, Theme};
use crate::study::plan::picture::{Picture, Subject};
use crate::study::plan::{Origin, Plan};
use crate::study::vocabulary::Vocabulary;

const MAX_CHARTS: usize = 200;
const MAX_PARTS: usize = 12;
const OF_THE_WHOLE: [&str; 9] =
    ["name", "caption", "number", "width", "height", "dpi", "font", "parts", "across"];
pub const DEFAULT_DPI: u32 = 200;
/// The chart that comes with any comparison of derivations.
const TERMS: &str = "terms";

fn by_default(name: &str, content: Content, dpi: u32, theme: Theme) -> Chart {
    let frame = Frame { dpi, theme, ..Frame::default() };
    Chart {
        name: name.replace('_', "-"),
        caption: None,
        is_numbered: true,
        frame,
        content,
        origin: Origin::default(),
    }
}

/// The chart in which a page plays a proof. The size is checked before `prove` is asked for it.
pub fn game(
    setup: &Setup,
    prove: impl FnOnce() -> Result<Option<Arc<Verified>>>,
) -> Result<Option<Chart>> {
    let blank = picture::blank(ChartKind::Game, setup.clone(), setup.to_string(), 0)?;
    let picture = prove()?.map(|proof| Picture { subject: Subject::Game(Some(proof)), ..blank });
    Ok(picture.map(|picture| {
        by_default("game", Content::Picture(Box::new(picture)), DEFAULT_DPI, Theme::default())
    }))
}

pub fn read(experiment: &Fields, plan: &Plan, names: Vocabulary) -> Result<Vec<Chart>> {
    let dpi = experiment.parse("dpi", dpi)?.unwrap_or(DEFAULT_DPI);
    let mut charts = match experiment.get("charts") {
        Some(list) if list.items().is_empty() => return Ok(Vec::new()),
        Some(list) => listed(list, plan, names, dpi)?,
        None if plan.document.is_some() => Vec::new(),
        None if plan.has_pages() || experiment.get("figure_formats").is_some() => {
            defaults::charts(plan)?
                .into_iter()
                .map(|(name, content)| by_default(&name, content, dpi, plan.theme))
                .collect()
        }
        None => return Ok(Vec::new()),
    };
    let is_in_its_place = |chart: &Chart| {
        matches!(chart.content, Content::Terms(_)) || chart.name.eq_ignore_ascii_case(TERMS)
    };
    let mut argued = plan
        .claims
        .iter()
        .filter(|placed| placed.is_derivation() && plan.document.is_none() && plan.has_pages());
    let board = match plan.derivations.is_empty() {
        true => argued.find_map(|placed| placed.worked_board(&plan.sweep)),
        false => Some(Board::cube(4, 3)?),
    };
    if let Some(board) = board.filter(|_| !charts.iter().any(is_in_its_place)) {
        charts.insert(0, by_default(TERMS, Content::Terms(board), dpi, plan.theme));
    }
    Ok(charts)
}

pub fn listed(list: &Node, plan: &Plan, names: Vocabulary, dpi: u32) -> Result<Vec<Chart>> {
    if list.items().len() > MAX_CHARTS {
        return Err(
            list.error(format!("the limit is {MAX_CHARTS} charts"), "split the experiment in two")
        );
    }
    let mut taken = Vec::new();
    Mistakes::gather((1..).zip(list.items()).map(|(number, item)| {
        let fields = item.fields(keys::CHART)?;
        let name = quantity::file_name(
            &fields,
            format!("figure-{number}"),
            "charts",
            taken.iter().map(String::as_str),
        )?;
        taken.push(name.clone());
        one(&fields, name, plan, names, &Frame { dpi, theme: plan.theme, ..Frame::default() })
    }))
}

/// `usual` has the resolution and the theme that it takes unless it names others.
fn one(
    fields: &Fields,
    name: String,
    plan: &Plan,
    names: Vocabulary,
    usual: &Frame,
) -> Result<Chart> {
    let names = quantity::names_in(fields, plan, names);
    let kind = match fields.parse("kind", ChartKind::named)? {
        Some(kind) => kind,
        None if fields.get("parts").is_some() => ChartKind::Parts,
        None if fields.get("y").is_none() && fields.get("board").is_some() => ChartKind::Board,
        None => plot::kind_for(fields, plan, names)?,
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
    if let Some(legend) = fields.get("legend").filter(|it| !kind.takes("board") && !it.is_none()) {
        return Err(legend.error(
            "a chart's `legend` can only be `none`",
            "to word it, give each entry of `y` a `label`",
        ));
    }
    let frame = Frame {
        title: fields.read("title", Node::phrase)?,
        x_label: fields.read("x_label", Node::label)?,
        y_label: fields.read("y_label", Node::label)?,
        width: fields.parse("width", micrometres)?,
        height: fields.parse("height", micrometres)?,
        dpi: fields.parse("dpi", dpi)?.unwrap_or(usual.dpi),
        theme: theme(fields, usual.theme)?,
        hides_legend: fields.get("legend").is_some_and(Node::is_none),
    };
    let content = match kind {
        ChartKind::Line => curves::read(fields, plan, names)?,
        ChartKind::Bars if plot::key_along_x(fields, names).is_some() => {
            curves::read(fields, plan, names)?
        }
        ChartKind::Bars => plot::bars(fields, plan, names)?,
        ChartKind::Heatmap => plot::heatmap(fields, plan, names)?,
        ChartKind::Outcomes => plot::outcomes(fields, plan, names)?,
        ChartKind::Parts => parts(fields, &name, plan, names, &frame)?,
        kind => picture::read(kind, fields, plan, names)?,
    };
    let (caption, is_numbered) =
        (fields.read("caption", Node::caption)?, fields.switch("number")? != Some(false));
    Ok(Chart { name, caption, is_numbered, frame, content, origin: fields.node.place.origin() })
}

/// A part takes from the whole figure any key that it lacks, and that a part can have.
pub fn fields_of_part<'a>(part: &'a Node, whole: &Fields<'a>) -> Result<Fields<'a>> {
    let is_shared = |key: &str| !OF_THE_WHOLE.contains(&key) && !["kind", "title"].contains(&key);
    Ok(part.fields(keys::CHART)?.or(whole, is_shared))
}

fn parts(
    fields: &Fields,
    name: &str,
    plan: &Plan,
    names: Vocabulary,
    frame: &Frame,
) -> Result<Content> {
    let list = fields.require("parts", "[{y: lines}, {y: growth}]")?;
    let count = list.items().len();
    if !(1..=MAX_PARTS).contains(&count) {
        return Err(list.error(
            format!("a figure has from 1 to {MAX_PARTS} parts"),
            "list a chart or a picture for each",
        ));
    }
    let parts = Mistakes::gather(('a'..).zip(list.items()).map(|(letter, item)| {
        let fields = fields_of_part(item, fields)?;
        if let Some((key, node)) = fields.keys().find(|(key, _)| OF_THE_WHOLE.contains(key)) {
            return Err(node.error(
                format!("`{key}` is for the whole figure, and not for a part"),
                "put it beside `parts`",
            ));
        }
        if fields.parse("kind", ChartKind::named)? == Some(ChartKind::Game) {
            return Err(item.error("a game cannot be a part", "give it a figure of its own"));
        }
        one(&fields, format!("{name} ({letter})"), plan, names, frame)
    }))?;
    let across = fields.parse("across", |text| {
        text.trim().parse().ok().filter(|it| (1..=count).contains(it)).ok_or_else(|| {
            Error::new("a row cannot have this many parts")
                .help(format!("choose from 1 to {count}"))
        })
    })?;
    let are_pictures = parts.iter().all(|part| matches!(part.content, Content::Picture(_)));
    let usual = if are_pictures && count.is_multiple_of(3) { 3 } else { count.min(2) };
    Ok(Content::Parts(parts, across.unwrap_or(usual)))
}

pub fn theme(fields: &Fields, usual: Theme) -> Result<Theme> {
    let font = fields.parse("font", |name| choose("font", name, Font::NAMES))?;
    let palette = fields.parse("palette", |name| choose("palette", name, Palette::NAMES))?;
    Ok(Theme { font: font.unwrap_or(usual.font), palette: palette.unwrap_or(usual.palette) })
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
