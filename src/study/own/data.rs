//! Reads a CSV file of the user's numbers. Headings that are variables say what a row is about.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::name;
use super::numbers::Marks;
use super::numbers::{self, DecimalMark};
use crate::base::diagnostic::{Error, Result, Source, counted, excerpt, listed, normal_name};
use crate::base::exact::{grouped, parse_number};
use crate::base::input;
use crate::maths::board::{Rule, Shape, Wrap};
use crate::maths::game::GameKind;
use crate::maths::metric::{Breakdown, Key, Metric, Parts, Value};
use crate::study::plan::data::{Address, DataFile, Record};
use crate::study::plan::{Column, Definition, Origin};
use crate::study::sweep::{Sweep, Variable};
use crate::study::vocabulary::Vocabulary;

const MAX_MEGABYTES: u64 = 20;

struct Row {
    fields: csv::StringRecord,
    span: Range<usize>,
}

/// What the file's columns are, each with its place.
#[derive(Default)]
struct Headings {
    variables: Vec<(usize, Variable)>,
    key: Option<(usize, &'static Breakdown)>,
    own: Vec<OwnHeading>,
}

struct OwnHeading {
    name: String,
    /// Its place; or for a ratio as data.csv writes one, those of its numerator and denominator.
    places: Vec<usize>,
}

pub fn read(
    path: &Path,
    sweep: &Sweep,
    origin: &Origin,
    remarks: &mut Vec<String>,
) -> Result<Vec<Column>> {
    let source = input::read(path, MAX_MEGABYTES)?;
    let (headings, file) = parse(&source, sweep, remarks).map_err(|error| error.within(&source))?;
    let found =
        sweep.iter().flatten().filter_map(|case| file.find(&case).map(|(address, _)| address));
    let taken = HashSet::<&Address>::from_iter(found);
    let left: usize =
        file.boards.iter().filter(|it| !taken.contains(it.0)).map(|it| it.1.rows).sum();
    if left > 0 && !sweep.is_empty() {
        remarks.push(format!(
            "no board of the sweep takes {} of {}",
            counted(grouped(left), "row"),
            file.name
        ));
    }
    let (file, key) = (Arc::new(file), headings.key.map(|(_, key)| key));
    let column = |(place, OwnHeading { name, .. })| {
        let label = name.replace('_', " ");
        Column::own(name, label, Definition::Given(file.clone(), place), key, origin.clone())
    };
    Ok(headings.own.into_iter().enumerate().map(column).collect())
}

fn parse(
    source: &Source,
    sweep: &Sweep,
    remarks: &mut Vec<String>,
) -> Result<(Headings, DataFile)> {
    let (all, separator) = rows(&source.text)?;
    let [top, rows @ ..] = &all[..] else {
        return Err(Error::new("this file is empty")
            .help("start it with headings, such as `side,dimension,record`"));
    };
    let mut words = Vec::new();
    let headings =
        Headings::of(top, rows, sweep, &mut words).map_err(|error| error.at(top.span.clone()))?;
    if !words.is_empty() {
        remarks.push(format!(
            "{} has only words under {}, so that is left out",
            source.name,
            listed(words)
        ));
    }
    let marks = marks(&headings.own, rows, separator);
    let mut boards = HashMap::<Address, BTreeMap<Option<Key>, Vec<Option<Value>>>>::new();
    for row in rows {
        let mut add = || {
            let address =
                headings.variables.iter().map(|(place, it)| setting(it, &row.fields[*place]));
            let key = headings.key.map(|(place, key)| key.key(&row.fields[place])).transpose()?;
            let values = headings.own.iter().zip(&marks).map(|(own, &mark)| own.value(row, mark));
            let parts = boards.entry(address.collect::<Result<_>>()?).or_default();
            match parts.insert(key, values.collect::<Result<_>>()?) {
                None => Ok(()),
                Some(_) => Err(Error::new("an earlier row is about the same board")
                    .help("keep one, or add a column such as `length` that tells them apart")),
            }
        };
        add().map_err(|error| error.at(row.span.clone()))?;
    }
    let boards =
        boards.into_iter().map(|(address, parts)| (address, record(parts, headings.own.len())));
    let variables = headings.variables.iter().map(|(_, variable)| variable.clone()).collect();
    let file = DataFile { name: source.name.to_string(), variables, boards: boards.collect() };
    Ok((headings, file))
}

/// The decimal mark of each column, unless it is in doubt. Another column is no proof of it, since
/// `1,1` may be a cell, so its mark is borrowed only if it is the usual one for this separator.
fn marks(columns: &[OwnHeading], rows: &[Row], separator: u8) -> Vec<Marks> {
    let shown = |own: &OwnHeading| {
        rows.iter().find_map(|row| DecimalMark::shown_by(&row.fields[own.places[0]]))
    };
    let shown = Vec::from_iter(columns.iter().map(shown));
    let usual = if separator == b';' { DecimalMark::Comma } else { DecimalMark::Point };
    let is_usual = shown.iter().flatten().all(|&mark| mark == usual);
    let borrowed = (is_usual && shown.contains(&Some(usual))).then_some(usual);
    let is_point_usual = is_usual && usual == DecimalMark::Point;
    shown.iter().map(|mark| Marks { known: mark.or(borrowed), is_point_usual }).collect()
}

/// The rows that are not empty, each as long as the first, and what parts their fields.
fn rows(text: &str) -> Result<(Vec<Row>, u8)> {
    // A spreadsheet may name its separator in a first row such as `sep=;`.
    let is_remark = |field: &str| field.starts_with("sep=") || field.starts_with("# ");
    let top = text
        .lines()
        .find(|row| row.contains(char::is_alphabetic) && !is_remark(row))
        .unwrap_or_default();
    let unquoted = String::from_iter(top.split('"').step_by(2));
    let separator =
        [b'\t', b';'].into_iter().find(|&it| unquoted.contains(char::from(it))).unwrap_or(b',');
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).trim(csv::Trim::All);
    let mut rows: Vec<Row> = Vec::new();
    for fields in builder.from_reader(text.as_bytes()).into_records() {
        let mut fields =
            fields.map_err(|cause| Error::new(format!("cannot read this as CSV: {cause}")))?;
        let after_last = &text[fields.position().map_or(0, |it| it.byte() as usize)..];
        let rest = after_last.trim_start_matches(['\r', '\n']);
        let start = text.len() - rest.len();
        let span = start..start + rest.find(['\r', '\n']).unwrap_or(rest.len());
        let filled =
            fields.len() - fields.iter().rev().take_while(|field| field.is_empty()).count();
        if filled == 0 || is_remark(&fields[0]) {
            continue;
        }
        let width = rows.first().map_or(filled, |top| top.fields.len());
        if filled > width || fields.len() < width {
            return Err(Error::new(format!(
                "this row has {}, under {}",
                counted(fields.len(), "field"),
                counted(width, "heading")
            ))
            .help(match width {
                1 => "start the file with one row of headings, and no title above it",
                _ => "give it one for each heading, and put a number that holds a comma in quotes",
            })
            .at(span));
        }
        fields.truncate(width);
        rows.push(Row { fields, span });
    }
    Ok((rows, separator))
}

impl Headings {
    /// `words` gains the headings of the columns that hold only words.
    fn of(top: &Row, rows: &[Row], sweep: &Sweep, words: &mut Vec<String>) -> Result<Self> {
        let (mut headings, names) = (Self::default(), Vocabulary::new(sweep, &[]).with_keys());
        let texts = Vec::from_iter(top.fields.iter().map(spelt));
        let place_of = |name: String| texts.iter().position(|text| *text == name);
        for (place, text) in texts.iter().enumerate() {
            let mut fields =
                rows.iter().map(|row| &row.fields[place]).filter(|it| !it.is_empty()).peekable();
            let stem = text.strip_suffix("_numerator").or(text.strip_suffix("_denominator"));
            let called =
                if text == "name" && place_of("board".into()).is_none() { "board" } else { text };
            match names.variable(called).or_else(|_| names.variable(&top.fields[place])) {
                _ if text.is_empty() && fields.peek().is_none() => {}
                _ if place_of(text.clone()) != Some(place) => {
                    return Err(Error::new(format!("two columns have the heading `{text}`"))
                        .help("rename one"));
                }
                Ok(Variable::Key(key))
                    if ["delta", "move"].contains(&key.variable) && headings.key.is_none() =>
                {
                    headings.key = Some((place, key));
                }
                Ok(variable) if !variable.is_key() => headings.variables.push((place, variable)),
                _ if stem.is_some_and(|stem| place_of(stem.into()).is_some()) => {}
                _ if fields.peek().is_some() && fields.all(is_words) => {
                    words.push(format!("`{}`", excerpt(&top.fields[place])))
                }
                _ => {
                    let parts =
                        ["numerator", "denominator"].map(|part| place_of(format!("{text}_{part}")));
                    let places = if let [Some(top), Some(bottom)] = parts {
                        vec![place, top, bottom]
                    } else {
                        vec![place]
                    };
                    headings.own.push(OwnHeading { name: own_name(text, sweep)?, places });
                }
            }
        }
        match (headings.variables.is_empty(), headings.own.is_empty()) {
            (true, _) => Err(Error::new("no heading says which board a row is about").help(
                "start the file with headings, among them `side` and `dimension`, or `board`",
            )),
            (_, true) => {
                Err(Error::new("this file has no column of numbers")
                    .help("add one, with a heading"))
            }
            _ => Ok(headings),
        }
    }
}

/// `Time (s)` as `time_s`.
fn spelt(heading: &str) -> String {
    let words = heading.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("_").to_lowercase()
}

/// A spreadsheet's error or a mistyped number is no word.
fn is_words(field: &str) -> bool {
    !numbers::is_number(field) && field.contains(char::is_alphabetic) && !field.starts_with('#')
}

fn own_name(heading: &str, sweep: &Sweep) -> Result<String> {
    if ["a", "n", "k"].contains(&heading) {
        return Err(Error::new(format!(
            "the heading `{heading}` may mean the side, the dimension or the length"
        ))
        .help("write that word in full"));
    }
    if heading.is_empty() {
        return Err(Error::new("a column has no heading").help("give it one, or remove the column"));
    }
    let prefix = if Metric::named(heading).is_ok() { "given_" } else { "" };
    name::checked(&format!("{prefix}{heading}"), sweep)
}

impl OwnHeading {
    fn value(&self, row: &Row, marks: Marks) -> Result<Option<Value>> {
        let field = match Vec::from_iter(self.places.iter().map(|&place| &row.fields[place]))[..] {
            [_, top, bottom]
                if parse_number(top).and(parse_number(bottom)).is_some()
                    && !(top.to_owned() + bottom).contains('+') =>
            {
                format!("{top}/{bottom}")
            }
            [field, ..] if !field.is_empty() => field.to_owned(),
            _ => return Ok(None),
        };
        let value = Value::of_real(numbers::read(&field, marks)?);
        value.map(Some).map_err(|_| Error::new(format!("`{}` is too large", excerpt(&field))))
    }
}

/// The standard spelling of a variable's value.
fn setting(variable: &Variable, field: &str) -> Result<String> {
    Ok(match variable {
        _ if field.is_empty() => String::new(),
        Variable::Board => {
            normal_name(&field.parse::<Shape>().map_or_else(|_| field.to_owned(), |it| it.ascii()))
        }
        Variable::Wrap => field.parse::<Wrap>()?.to_string(),
        Variable::Rule => field.parse::<Rule>()?.to_string(),
        Variable::Game => field.parse::<GameKind>()?.to_string(),
        _ => {
            let digits = field.strip_suffix(",0").or(field.strip_suffix(",00")).unwrap_or(field);
            let number =
                parse_number(digits).filter(|number| number.is_integer()).ok_or_else(|| {
                    Error::new(format!("the {} cannot be `{}`", variable.name(), excerpt(field)))
                        .help("write a whole number")
                })?;
            number.to_string()
        }
    })
}

/// The rows of one board: one with no key, or one for each key.
fn record(mut rows: BTreeMap<Option<Key>, Vec<Option<Value>>>, columns: usize) -> Record {
    let count = rows.len();
    let parts = |rows: &BTreeMap<Option<Key>, Vec<Option<Value>>>, column: usize| {
        let parts = Vec::from_iter(
            rows.iter().filter_map(|(key, values)| key.clone().zip(values[column].clone())),
        );
        (!parts.is_empty()).then(|| Value::Parts(Parts::keyed(parts)))
    };
    let values = rows
        .remove(&None)
        .unwrap_or_else(|| (0..columns).map(|column| parts(&rows, column)).collect());
    Record { values, rows: count }
}
