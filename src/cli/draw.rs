//! `toolkit draw`: one chart or picture, in one file.

use std::path::{Path, PathBuf};

use clap::ArgAction;
use clap::{Arg, ArgMatches, Command, FromArgMatches};

use super::arguments::board::check_caret;
use super::{Status, terminal};
use crate::base::diagnostic::{Error, Result};
use crate::maths::board::Shape;
use crate::maths::metric::Metric;
use crate::publish::output::{self, Edits, List};
use crate::publish::render::Drawn;
use crate::publish::render::File;
use crate::publish::report;
use crate::study::engine;
use crate::study::experiment::{self, Argument, Item};
use crate::study::plan::chart::Content;
use crate::study::plan::look::Font;
use crate::study::plan::picture::Layout;
use crate::study::plan::{FigureFormat, Origin, Plan};
use crate::study::sweep::Sweep;

/// The keys that say nothing of what is drawn, and so leave the choice of picture to the command.
const NEUTRAL_KEYS: [&str; 17] = [
    "coordinates",
    "font",
    "palette",
    "board",
    "length",
    "wrap",
    "rule",
    "without",
    "game",
    "axes",
    "title",
    "caption",
    "name",
    "width",
    "height",
    "dpi",
    "one_based",
];

/// Draw one chart or picture
///
/// Each key of a chart is a flag. A list or a map is written as in YAML. With only a board, it picks
/// a picture that suits it.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toolkit draw 3^3 --to cube.png
  toolkit draw 3^4 --kind hypercube --through centre --to cube.html
  toolkit draw 3x3 --position X.O/.X./... --to puzzle.svg
  toolkit draw --y lines,cells --side 3 --dimension 1..30 --to growth.pdf")]
pub struct Args {
    /// The board of a picture: `4^3`, `7x6`, or a file of lines
    #[arg(value_name = "BOARD", conflicts_with = "board")]
    shape: Option<String>,

    /// The file to write: `.svg`, `.png`, `.pdf`, `.tex` for LaTeX, or `.html` for a page that answers
    #[arg(long, value_name = "FILE")]
    to: PathBuf,

    /// Replace FILE even if it was edited, or the toolkit did not write it
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    keys: ChartKeys,
}

/// What the suffix of a file asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Image(FigureFormat),
    Page,
    /// Text for LaTeX to set, with a PDF of the shapes beside it.
    Latex,
}

/// Each key that was given as a flag, with its value.
struct ChartKeys(Vec<(&'static str, String)>);

impl clap::Args for ChartKeys {
    fn augment_args(command: Command) -> Command {
        command.args(Item::Chart.keys().into_iter().map(|key| {
            let flag = Arg::new(key.name).value_name("VALUE").help(key.about.trim_end_matches('.'));
            // clap keeps names for as long as the program runs.
            let flag = flag.long(&*key.name.replace('_', "-").leak()).allow_hyphen_values(true);
            let flag = if key.name.contains('_') { flag.alias(key.name) } else { flag };
            match key.name {
                "one_based" => {
                    flag.num_args(0..=1).allow_hyphen_values(false).default_missing_value("true")
                }
                "length" => flag.short('k'),
                "column" | "data" => flag.action(ArgAction::Append),
                _ => flag,
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for ChartKeys {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |name| match &Vec::from_iter(matches.get_many::<String>(name)?)[..] {
            [only] => Some((name, only.to_string())),
            several => Some((name, serde_json::json!(several).to_string())),
        };
        Ok(Self(Item::Chart.keys().into_iter().filter_map(|key| given(key.name)).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|keys| *self = keys)
    }
}

pub fn run(Args { shape, to, force, keys: ChartKeys(mut keys) }: Args) -> Result<Status> {
    let format = format_of(&to)?;
    keys.extend(shape.map(|shape| ("board", shape)));
    if keys.is_empty() {
        return Err(Error::new("there is nothing to draw")
            .help("give a board, such as `3^3`, or a chart, such as `--y lines --side 3 --dimension 1..9`"));
    }
    keys.iter().filter(|(key, _)| *key == "board").try_for_each(|(_, name)| check_caret(name))?;
    let given = Vec::from_iter(keys.iter().map(|(key, _)| *key));
    let board =
        keys.iter().find(|(key, _)| *key == "board").and_then(|(_, text)| text.parse().ok());
    let is_plain = keys.iter().all(|(key, _)| NEUTRAL_KEYS.contains(key));
    keys.extend(
        (format == Output::Latex && !given.contains(&"font")).then(|| ("font", "paper".into())),
    );
    keys.extend(
        board.filter(|_| is_plain).and_then(suitable_kind).map(|kind| ("kind", kind.into())),
    );
    let argument = |(key, text): (&str, String)| {
        let origin = Origin::of_text(&format!("--{}", key.replace('_', "-")), &text);
        Argument { key: key.to_owned(), text, origin }
    };
    let arguments = Vec::from_iter(keys.into_iter().map(argument));
    let plan = experiment::described(Item::Chart, &arguments, &Origin::default(), &empty_plan())?;
    check_effects(&given, &plan, format)?;
    write(&plan, &to, format, force)
}

/// Refuses a flag that an experiment would take, but that could not change this one file.
fn check_effects(given: &[&str], plan: &Plan, format: Output) -> Result<()> {
    let has = |key| given.contains(&key);
    let has_pieces = has("moves") || has("position") || has("value");
    let counts_play = plan.columns.iter().any(|column| column.rests_on(Metric::counts_play));
    let is_flat = matches!(&plan.charts[0].content, Content::Picture(it) if it.layout == Layout::Grid && it.axes.len() < 3);
    for &key in given {
        let why = match key {
            "caption" if format != Output::Page => {
                "only a page has a caption; an image can have a `--title`"
            }
            "name" => "`--to` names the file",
            "number" => "a figure by itself has no number",
            "font" if format == Output::Latex && plan.charts[0].frame.theme.font != Font::Paper => {
                "LaTeX sets it in the paper's font"
            }
            "dpi" if format != Output::Image(FigureFormat::Png) => "only a PNG has dots",
            "budget" | "certificates" if !plan.asks_who_wins() => {
                "nothing in it depends on who wins"
            }
            "game" if !(plan.asks_who_wins() || has_pieces || counts_play) => {
                "it is the same in both games"
            }
            "marks" if !has_pieces && !plan.asks_who_wins() => {
                "give some `--moves`, or a `--position`"
            }
            "boards" | "side" | "dimension" | "sides" if has("board") => {
                "a picture shows one board"
            }
            "axes" if format != Output::Page && is_flat => {
                "on a flat board, only a page's caption names them"
            }
            _ => continue,
        };
        return Err(Error::new(format!("`--{key}` would not change this figure")).help(why));
    }
    Ok(())
}

pub fn empty_plan() -> Plan {
    Plan::of(Sweep::Listed(Vec::new()))
}

/// The picture that shows a board best, where that is not a grid of grids.
fn suitable_kind(shape: Shape) -> Option<&'static str> {
    let longest = || shape.sides().max().unwrap_or(0);
    match shape.dimension() {
        3 if longest() <= 4 => Some("boxes"),
        3 if longest() <= 8 => Some("planes"),
        4 if longest() <= 3 => Some("hypercube"),
        5 | 6 if longest() <= 2 => Some("hypercube"),
        _ => None,
    }
}

pub fn format_of(path: &Path) -> Result<Output> {
    let suffix = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match FigureFormat::NAMES.iter().find(|(name, _)| *name == suffix) {
        Some((_, format)) => Ok(Output::Image(*format)),
        None if suffix == "html" || suffix == "htm" => Ok(Output::Page),
        None if suffix == "tex" => Ok(Output::Latex),
        None => Err(Error::new(format!("cannot tell what to write to {}", path.display()))
            .help("end its name with `.svg`, `.png`, `.pdf`, `.tex` or `.html`")),
    }
}

/// Writes the one chart of a plan.
pub fn write(plan: &Plan, path: &Path, format: Output, is_forced: bool) -> Result<Status> {
    plan.notes().iter().for_each(|note| terminal::tell(format_args!("note: {note}")));
    let results = terminal::with_progress("working", |progress| engine::run(plan, progress))?;
    let chart = &plan.charts[0];
    let figure = report::figure(chart, plan, &results)?;
    let drawn = Drawn::new(&figure, &chart.frame, format == Output::Page)?;
    let files = |name: &str| match format {
        Output::Image(format) => Ok(vec![File::new(name, drawn.image(format)?)]),
        Output::Page => Ok(vec![File::new(name, drawn.page(None)?)]),
        Output::Latex => drawn.latex(name),
    };
    let list = List::Growing(".toolkit-drawn".to_owned());
    terminal::warn(output::write_files(path, files, list, Edits::refused_unless(is_forced))?);
    terminal::warn(
        results.warnings().into_iter().chain(drawn.warning().filter(|_| format != Output::Latex)),
    );
    terminal::print(|out| writeln!(out, "wrote {}", path.display())).map(|()| Status::Done)
}
