//! Every key of the experiment format. The reader and the JSON Schema both come from these tables.

pub mod kind;
pub mod schema;
pub mod suggest;

use crate::maths::board::Rule;
use crate::maths::game::GameKind;
use crate::maths::{derivation, metric};
use crate::study::plan::chart::Scale;
use crate::study::plan::look::{Colour, Dash, Mark};
use crate::study::plan::look::{Font, Palette};
use crate::study::plan::picture::{Lines, MarkStyle, Panels};
use crate::study::plan::table::Show;
use crate::study::plan::{FigureFormat, Format};
use kind::ChartKind;

pub struct Key {
    pub name: &'static str,
    pub about: &'static str,
    pub form: Form,
}

pub enum Form {
    Scalar,
    /// One of these names.
    Choice(fn() -> Vec<&'static str>),
    /// One of these names, or one that the user has defined.
    OpenChoice(fn() -> Vec<&'static str>),
    Fields(&'static [Key]),
    /// The fields of a chart, which may hold charts itself.
    Chart,
    /// Fields, of which just one of these must be given.
    Needing(&'static [&'static str], &'static Form),
    /// Keys that the user chooses.
    Pairs(&'static Form),
    /// A list, or one item alone.
    List(&'static Form),
    /// Only a list.
    ListOf(&'static Form),
    Either(&'static Form, &'static Form),
}

const fn key(name: &'static str, about: &'static str, form: Form) -> Key {
    Key { name, about, form }
}

const SCALARS: Form = Form::List(&Form::Scalar);
const METRIC: Form = Form::OpenChoice(metric_names);

const VARIABLE: Form = Form::OpenChoice(|| {
    let keys =
        metric::CATALOGUE.iter().filter_map(|metric| Some(metric.kind.breakdown()?.variable));
    let keys = std::collections::BTreeSet::from_iter(keys);
    ["board", "side", "dimension", "length", "wrap", "rule", "game"]
        .into_iter()
        .chain(keys)
        .collect()
});

const SIDE: Key =
    key("side", "Cells along each axis: a number, a list, `2..12` or `2..20 step 2`.", SCALARS);
const DIMENSION: Key =
    key("dimension", "The number of axes: a number, a list or a range.", SCALARS);
const LENGTH: Key = key(
    "length",
    "Marks in a row: a number, a list, or a range such as `2..side`. The default is `side`.",
    SCALARS,
);
const WRAP: Key = key(
    "wrap",
    "Axes whose ends are joined: `none`, `all` or `[1, 3]`; `[none, all]` sweeps both.",
    Form::List(&SCALARS),
);
const RULE: Key = key(
    "rule",
    "The steps that a line may take.",
    Form::List(&Form::Choice(|| Rule::ALL.map(Rule::name).into())),
);
const GAME_NAME: Form = Form::Choice(|| GameKind::ALL.map(GameKind::name).into());
const GAMES: Key =
    key("game", "The game that is played, for the metric `outcome`.", Form::List(&GAME_NAME));
const WITHOUT: Key =
    key("without", "Cells to take out, with the lines through them.", Form::List(&SCALARS));
const BOARDS: Key = key(
    "boards",
    "Boards such as `7x6`, `4^3` or a file of lines, in place of `side` and `dimension`.",
    Form::List(&Form::Either(&Form::Scalar, &Form::Needing(&["board"], &Form::Fields(BOARD)))),
);
const WHERE: Key = key(
    "where",
    "Keeps some boards: a condition such as `lines > cells`, or values such as `{side: 3}`.",
    Form::Either(&Form::Scalar, &Form::Pairs(&Form::List(&SCALARS))),
);
const FIRST: Key =
    key("first", "Of the boards that differ only in this variable, keeps the first.", VARIABLE);
const SIDES: Key = key(
    "sides",
    "Named sides, as `{w: 1..12, h: 4}`, in place of `side` and `dimension`.",
    Form::Either(&Form::Scalar, &Form::Pairs(&SCALARS)),
);
const DPI: Key = key("dpi", "Dots per inch of PNG figures. The default is 200.", Form::Scalar);

const FONT: Key = key(
    "font",
    "`sans`, or `paper`: a book serif, and in LaTeX the paper's own font.",
    Form::Choice(|| names(&Font::NAMES)),
);
const PALETTE: Key =
    key("palette", "`colour`, or `grey` for print.", Form::Choice(|| names(&Palette::NAMES)));

pub const EXPERIMENT: &[Key] = &[
    key("version", "The version of this format: 1.", Form::Scalar),
    key("title", "The report's title.", Form::Scalar),
    key("description", "Prose for the top of the report.", Form::Scalar),
    key("author", "In a document: who wrote it.", Form::Scalar),
    key("date", "In a document: its date, as it is to be shown.", Form::Scalar),
    key("parameters", "The boards to sweep.", Form::Fields(PARAMETERS)),
    BOARDS,
    WHERE,
    FIRST,
    key("metrics", "What to compute for each board.", Form::List(&METRIC)),
    key("columns", "Metrics of your own, as `name: formula`.", Form::Pairs(&Form::Scalar)),
    key("data", "CSV files whose columns join the sweep, relative to this file.", SCALARS),
    key(
        "charts",
        "The figures. Leave it out for the defaults, or write `[]` for none.",
        Form::List(&Form::Chart),
    ),
    key("tables", "Tables of your own choosing.", Form::List(&Form::Fields(TABLE))),
    key(
        "derivations",
        "`all`, or the names of the derivations to compare.",
        Form::List(&Form::Choice(derivation_names)),
    ),
    key(
        "claims",
        "Formulas or values to judge.",
        Form::List(&Form::Either(
            &Form::Scalar,
            &Form::Needing(&["formula", "values"], &Form::Fields(CLAIM)),
        )),
    ),
    key("game", "The game, wherever no other is named. The default is `ordinary`.", GAME_NAME),
    key("budget", "Positions to search on each board, for the metric `outcome`.", Form::Scalar),
    key(
        "certificates",
        "Saved proofs of who wins, relative to this file. Each is verified before it is used.",
        SCALARS,
    ),
    key("formats", "The files to write.", Form::List(&Form::Choice(|| names(&Format::NAMES)))),
    key(
        "figure_formats",
        "The files to write for each figure.",
        Form::List(&Form::Choice(|| names(&FigureFormat::NAMES))),
    ),
    DPI,
    FONT,
    PALETTE,
    key("templates", "A folder of your own templates, relative to this file.", Form::Scalar),
];

pub const PARAMETERS: &[Key] = &[SIDE, DIMENSION, SIDES, LENGTH, WRAP, RULE, GAMES, BOARDS];

pub const BOARD: &[Key] = &[
    key("board", "The sides, such as `7x6` or `4^3`, or a file of lines.", Form::Scalar),
    key("name", "What the report calls this board.", Form::Scalar),
    WITHOUT,
    GAMES,
    LENGTH,
    WRAP,
    RULE,
];

pub const TABLE_ENTRY: &[Key] = &[
    key("value", "A metric, a column or a formula.", METRIC),
    key("label", "Its heading.", TEXT_OR_LABEL),
    key("places", "How many decimal places a page shows.", Form::Scalar),
    key("show", "How a page writes it.", Form::Choice(|| names(&Show::NAMES))),
];
const QUANTITY_OR_ENTRY: Form =
    Form::Either(&METRIC, &Form::Needing(&["value"], &Form::Fields(TABLE_ENTRY)));

/// How a call or a flag defines a column, since a table has `columns` of another kind.
pub const COLUMN: &Key = &key("column", "A column of your own, as `NAME=FORMULA`.", SCALARS);

pub const TABLE: &[Key] = &[
    key("name", "The table's file name, without its extension.", Form::Scalar),
    key("caption", "The caption above the table.", Form::Scalar),
    key("rows", "The variable that runs down a two-way table.", VARIABLE),
    key(
        "columns",
        "The variable that runs across a two-way table; with no `rows`, the columns to show.",
        Form::List(&QUANTITY_OR_ENTRY),
    ),
    key("value", "What a two-way table shows. The default is `lines`.", QUANTITY_OR_ENTRY),
    key("transpose", "`true` swaps the rows and the columns.", Form::Scalar),
    key("sort", "The quantity that the rows go by, with `-` before it for falling order.", METRIC),
    key("total", "`true` gives a two-way table a last column of sums.", Form::Scalar),
    WHERE,
    FIRST,
];

pub const LABEL: &[Key] = &[key(
    "math",
    "A label with mathematics between dollar signs, as in `dimension $n$`.",
    Form::Scalar,
)];
const TEXT_OR_LABEL: Form = Form::Either(&Form::Scalar, &Form::Fields(LABEL));

pub const SERIES: &[Key] = &[
    key("value", "A metric, a column or a formula.", METRIC),
    key("mark", "How to draw it.", Form::Choice(|| names(&Mark::NAMES))),
    key("label", "Its words in the legend, or `none`.", TEXT_OR_LABEL),
    key("colour", "A name, or `#rrggbb` in quotes.", Form::OpenChoice(|| Colour::NAMES.into())),
    key("dash", "The kind of line.", Form::Choice(|| names(&Dash::NAMES))),
];

pub const NOTE: &[Key] = &[
    key("x", "Its place across. With no `y`, it is an upright rule.", Form::Scalar),
    key("y", "Its place upwards. With no `x`, it is a level rule.", Form::Scalar),
    key("text", "What it says.", TEXT_OR_LABEL),
];

pub const CHART: &[Key] = &[
    key("name", "The figure's file name, without its extension.", Form::Scalar),
    key(
        "kind",
        "What to draw. The default follows from `y`.",
        Form::Choice(|| names(&ChartKind::NAMES)),
    ),
    key("title", "A title, drawn in the figure.", Form::Scalar),
    key("caption", "The caption under the figure.", Form::Scalar),
    key(
        "number",
        "`false` gives the figure no number, and keeps it where it is put.",
        Form::Scalar,
    ),
    key(
        "parts",
        "Charts or pictures to set side by side, lettered (a), (b) and so on.",
        Form::ListOf(&Form::Chart),
    ),
    key("across", "How many parts stand in a row.", Form::Scalar),
    key("width", "A width such as `85mm` or `3.5in`.", Form::Scalar),
    key("height", "A height such as `60mm` or `2.4in`.", Form::Scalar),
    DPI,
    FONT,
    PALETTE,
    key(
        "x",
        "The variable along the horizontal axis; or for a line chart, any quantity.",
        VARIABLE,
    ),
    key(
        "y",
        "The quantities to plot, each alone or in a map with its look; on a heat map with a `value`, the variable that runs upwards.",
        Form::List(&Form::Either(&METRIC, &Form::Needing(&["value"], &Form::Fields(SERIES)))),
    ),
    key(
        "value",
        "The number that a heat map shows; or on a board, what each free cell gives as the next move.",
        METRIC,
    ),
    key(
        "notes",
        "Text that points at a place, or rules across the chart.",
        Form::List(&Form::Fields(NOTE)),
    ),
    key("x_scale", "The scale of the horizontal axis.", Form::Choice(|| names(&Scale::NAMES))),
    key("show", "How to show a breakdown.", Form::Choice(|| vec!["counts", "shares"])),
    FIRST,
    key("scale", "The scale of the vertical axis.", Form::Choice(|| names(&Scale::NAMES))),
    WHERE,
    key("x_label", "The label of the horizontal axis.", TEXT_OR_LABEL),
    key("y_label", "The label of the vertical axis.", TEXT_OR_LABEL),
    key("x_range", "The ends of the horizontal axis, as `[1, 10]` or `1..10`.", SCALARS),
    key("y_range", "The ends of the vertical axis, as `[0, 1e6]` or `0..1e6`.", SCALARS),
    key(
        "board",
        "The board of a picture. The default is the experiment's only board.",
        Form::Scalar,
    ),
    LENGTH,
    WRAP,
    RULE,
    WITHOUT,
    key("game", "The game of a picture, or of a map of outcomes.", GAME_NAME),
    key("axes", "The name of each axis, as `[x, y, z]`.", SCALARS),
    key(
        "lines",
        "The lines to draw on a board: `examples`, `all`, `none`, or each by its two ends.",
        Form::Either(
            &Form::Choice(|| names(&Lines::names())),
            &Form::ListOf(&Form::List(&SCALARS)),
        ),
    ),
    key("panels", "Draws a small board for each of these.", Form::Choice(|| names(&Panels::NAMES))),
    key(
        "shade",
        "Planes such as `{z: 0}`, and cells such as `[1, 1, 1]`.",
        Form::List(&Form::Either(&SCALARS, &Form::Pairs(&Form::Scalar))),
    ),
    key(
        "groups",
        "Cells to colour alike, as `{corners: [[0, 0], [2, 2]]}`.",
        Form::Pairs(&Form::List(&SCALARS)),
    ),
    key("coordinates", "`false` leaves out the numbers along a board's edges.", Form::Scalar),
    key("labels", "Text in cells, as `{A: [0, 0]}`.", Form::Pairs(&Form::List(&SCALARS))),
    key(
        "moves",
        "A position, by its moves in order; or `main-line`, for that of the winning strategy.",
        Form::List(&SCALARS),
    ),
    key(
        "position",
        "Marks, by the cells in flat order, as `X.O/.X./...`; or `largest-line-free` or `fewest-lines`.",
        Form::Scalar,
    ),
    key(
        "marks",
        "How to draw a position: `numbers`, on discs, or `xo`.",
        Form::Choice(|| names(&MarkStyle::NAMES)),
    ),
    key("one_based", "`true` reads and writes this picture's coordinates from 1.", Form::Scalar),
    key(
        "legend",
        "`none`; or for a picture, the words for each entry of its legend, in order.",
        SCALARS,
    ),
    key("delta", "Draws all the lines of this Δ.", Form::Scalar),
    key("through", "Draws all the lines through this cell, such as `[1, 1]`.", SCALARS),
];

pub const CLAIM: &[Key] = &[
    key("name", "What the report calls this claim.", Form::Scalar),
    key(
        "formula",
        "The formula, in plain text, Python, Unicode, OEIS style or LaTeX.",
        Form::Scalar,
    ),
    key(
        "values",
        "In place of a formula: one value for each board, in the order of data.csv.",
        SCALARS,
    ),
    key(
        "delta",
        "Makes it about the lines of one Δ, or of each in a range such as `1..dimension`.",
        Form::Scalar,
    ),
    key(
        "cell",
        "Makes it about the lines through `corner`, `centre`, or a cell such as `[3, 2]`.",
        SCALARS,
    ),
    key("argument", "Why the formula is right, in Markdown.", Form::Scalar),
    key("parameters", "Boards for this claim alone.", Form::Fields(PARAMETERS)),
    key(
        "letters",
        "What the formula's letters stand for, as `{s: side, d: dimension}`.",
        Form::Either(&Form::Scalar, &Form::Pairs(&Form::Scalar)),
    ),
    key("metric", "What the claim is about. The default is `lines`.", METRIC),
    WHERE,
    FIRST,
    key(
        "expect",
        "`fails` shows a known mistake without failing the run.",
        Form::Choice(|| vec!["holds", "fails"]),
    ),
];

fn names<T>(named: &[(&'static str, T)]) -> Vec<&'static str> {
    named.iter().map(|(name, _)| *name).collect()
}

pub fn metric_names() -> Vec<&'static str> {
    metric::CATALOGUE.map(|metric| metric.name).into()
}

fn derivation_names() -> Vec<&'static str> {
    ["all"].into_iter().chain(derivation::CATALOGUE.iter().map(|entry| entry.name)).collect()
}
