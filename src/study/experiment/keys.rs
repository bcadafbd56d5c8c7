//! Every key of the experiment format. The reader and the JSON Schema both come from these tables.

use serde_json::{Value, json};

use super::chart::{ChartKind, LineChoice, Scale};
use super::plan::{FigureFormat, Format};
use crate::base::diagnostic::{Error, normal_name};
use crate::maths::board::Rule;
use crate::maths::{derivation, metric};
use crate::study::sweep::Variable;

pub struct Key {
    pub name: &'static str,
    about: &'static str,
    form: Form,
}

enum Form {
    Scalar,
    /// One of these names.
    Choice(fn() -> Vec<&'static str>),
    /// One of these names, or one that the user has defined.
    OpenChoice(fn() -> Vec<&'static str>),
    Fields(&'static [Key]),
    /// Keys that the user chooses.
    Pairs,
    /// A list, or one item alone.
    List(&'static Form),
    Either(&'static Form, &'static Form),
}

const fn key(name: &'static str, about: &'static str, form: Form) -> Key {
    Key { name, about, form }
}

const SCALARS: Form = Form::List(&Form::Scalar);
const METRIC: Form = Form::OpenChoice(|| metric::CATALOGUE.map(|metric| metric.name).into());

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
const BOARDS: Key = key(
    "boards",
    "Boards such as `7x6` or `4^3`, in place of `side` and `dimension`.",
    Form::List(&Form::Either(&Form::Scalar, &Form::Fields(BOARD))),
);
const WHERE: Key =
    key("where", "Keeps only the boards with these parameters.", Form::Fields(FILTER));
const DPI: Key = key("dpi", "Dots per inch of PNG figures. The default is 200.", Form::Scalar);

pub const EXPERIMENT: &[Key] = &[
    key("version", "The version of this format: 1.", Form::Scalar),
    key("title", "The report's title.", Form::Scalar),
    key("description", "Prose for the top of the report.", Form::Scalar),
    key("parameters", "The boards to sweep.", Form::Fields(PARAMETERS)),
    BOARDS,
    key("metrics", "What to compute for each board.", Form::List(&METRIC)),
    key("columns", "Metrics of your own, as `name: formula`.", Form::Pairs),
    key(
        "charts",
        "The figures. Leave it out for the defaults, or write `[]` for none.",
        Form::List(&Form::Fields(CHART)),
    ),
    key(
        "derivations",
        "`all`, or the names of the derivations to compare.",
        Form::List(&Form::Choice(derivation_names)),
    ),
    key(
        "claims",
        "Formulas or values to judge.",
        Form::List(&Form::Either(&Form::Scalar, &Form::Fields(CLAIM))),
    ),
    key("budget", "Positions to search on each board, for the metric `outcome`.", Form::Scalar),
    key("formats", "The files to write.", Form::List(&Form::Choice(|| names(&Format::NAMES)))),
    key(
        "figure_formats",
        "The files to write for each figure.",
        Form::List(&Form::Choice(|| names(&FigureFormat::NAMES))),
    ),
    DPI,
    key("templates", "A folder of your own templates, relative to this file.", Form::Scalar),
];

pub const PARAMETERS: &[Key] = &[SIDE, DIMENSION, LENGTH, WRAP, RULE, BOARDS];

pub const BOARD: &[Key] = &[
    key("board", "The sides, such as `7x6` or `4^3`.", Form::Scalar),
    key("name", "What the report calls this board.", Form::Scalar),
    LENGTH,
    WRAP,
    RULE,
];

pub const FILTER: &[Key] = &[SIDE, DIMENSION, LENGTH, WRAP, RULE];

pub const CHART: &[Key] = &[
    key("name", "The figure's file name, without its extension.", Form::Scalar),
    key(
        "kind",
        "What to draw. The default follows from `y`.",
        Form::Choice(|| names(&ChartKind::NAMES)),
    ),
    key("title", "A title, drawn in the figure.", Form::Scalar),
    key("caption", "The caption under the figure.", Form::Scalar),
    key("width", "A width such as `85mm` or `3.5in`.", Form::Scalar),
    key("height", "A height such as `60mm` or `2.4in`.", Form::Scalar),
    DPI,
    key("x", "The parameter along the horizontal axis.", Form::Choice(|| names(&Variable::NAMES))),
    key("y", "The metrics to plot.", Form::List(&METRIC)),
    key("scale", "The scale of the vertical axis.", Form::Choice(|| names(&Scale::NAMES))),
    WHERE,
    key("x_label", "The label of the horizontal axis.", Form::Scalar),
    key("y_label", "The label of the vertical axis.", Form::Scalar),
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
    key("lines", "The lines to draw on a board.", Form::Choice(|| names(&LineChoice::NAMES))),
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
        "letters",
        "What the formula's letters stand for, as `{s: side, d: dimension}`.",
        Form::Either(&Form::Scalar, &Form::Pairs),
    ),
    key("metric", "What the claim is about. The default is `lines`.", METRIC),
    WHERE,
    key(
        "expect",
        "`fails` shows a known mistake without failing the run.",
        Form::Choice(|| vec!["holds", "fails"]),
    ),
];

fn names<T>(named: &[(&'static str, T)]) -> Vec<&'static str> {
    named.iter().map(|(name, _)| *name).collect()
}

fn derivation_names() -> Vec<&'static str> {
    ["all"].into_iter().chain(derivation::CATALOGUE.iter().map(|entry| entry.name)).collect()
}

/// Improves the error for an unknown key that is a known one at the wrong indent.
pub fn misplaced(name: &str, error: Error) -> Error {
    let is_among = |keys: &[Key]| keys.iter().any(|key| key.name == normal_name(name));
    if is_among(FILTER) {
        error.help("it goes under `parameters:`, or under `where:`")
    } else if is_among(EXPERIMENT) && !is_among(CHART) {
        error.help("it goes at the top level, with no indent")
    } else {
        error
    }
}

/// The JSON Schema of an experiment, for editors.
pub fn schema() -> Value {
    let mut schema = Form::Fields(EXPERIMENT).schema();
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("toolkit experiment");
    schema["anyOf"] = json!([{"required": ["parameters"]}, {"required": ["boards"]}]);
    schema
}

impl Form {
    fn schema(&self) -> Value {
        match self {
            Self::Scalar => json!({"type": ["string", "number", "boolean"]}),
            Self::Choice(names) => json!({"enum": names()}),
            Self::OpenChoice(names) => json!({"anyOf": [{"enum": names()}, {"type": "string"}]}),
            Self::Pairs => json!({"type": "object", "additionalProperties": Self::Scalar.schema()}),
            Self::List(item) => {
                json!({"anyOf": [item.schema(), {"type": "array", "items": item.schema()}]})
            }
            Self::Either(one, other) => json!({"anyOf": [one.schema(), other.schema()]}),
            Self::Fields(keys) => {
                let property = |key: &Key| {
                    let schema = json!({"description": key.about, "anyOf": [key.form.schema(), {"type": "null"}]});
                    (key.name.to_owned(), schema)
                };
                json!({
                    "type": "object",
                    "properties": keys.iter().map(property).collect::<serde_json::Map<_, _>>(),
                    "patternProperties": {"^(_|<<)": {}},
                    "additionalProperties": false,
                })
            }
        }
    }
}
