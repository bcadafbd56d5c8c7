//! The tables of results, cut to what a reader can take in. The data files stay whole.

use num_traits::Signed;

use super::model::{Block, Table, TableColumn};
use super::{BY_DELTA_CSV, DATA_CSV, DATA_JSON, LINES_THROUGH_CSV};
use crate::base::exact::{compare, grouped, readable, shortened, to_places, whole};
use crate::maths::metric::{self, Kind, Value};
use crate::study::engine::{Identity, Results, Row};
use crate::study::experiment::{Format, Plan};
use crate::study::sweep::Variable;

const MOST_ROWS: usize = 100;
/// A table that is cut keeps this many of its last rows.
const LAST_ROWS: usize = 10;
const MOST_DELTAS: u64 = 10;
/// Digits of a count in the table by Δ, and of one prime factor.
const DELTA_ROOM: u64 = 12;
const FACTOR_ROOM: usize = 20;
const MOST_LISTED_CHARACTERS: usize = 56;
const UNDEFINED: &str = "–";
const GAP: &str = "…";

pub fn blocks(plan: &Plan, results: &Results) -> Vec<Block> {
    let tables = Tables::new(plan, results);
    [tables.main(), tables.by_delta(), tables.lines_through()]
        .into_iter()
        .flatten()
        .map(Block::Table)
        .collect()
}

struct Tables<'a> {
    plan: &'a Plan,
    rows: Vec<&'a Row>,
    /// The columns that tell boards apart.
    keys: Vec<Variable>,
    has_names: bool,
}

/// A table apart from the columns that name each board.
struct Draft<'a> {
    name: &'static str,
    caption: String,
    file: &'static str,
    columns: Vec<TableColumn>,
    cells: &'a dyn Fn(&Row) -> Vec<String>,
    /// A sentence on any columns that are left out.
    cut: Option<String>,
}

impl<'a> Tables<'a> {
    fn new(plan: &'a Plan, results: &'a Results) -> Self {
        let rows: Vec<&Row> = results.rows.iter().collect();
        let identity = Identity::of(&results.rows);
        let is_key = |variable: &Variable| match variable {
            Variable::Board => plan.sweep.is_listed(),
            Variable::Side | Variable::Dimension if plan.sweep.is_listed() => false,
            Variable::Side | Variable::Dimension => {
                plan.varied.is_empty() || plan.varied.contains(variable)
            }
            Variable::Length if plan.sweep.is_listed() || plan.varied.is_empty() => true,
            Variable::Length => {
                rows.iter().any(|row| row.case.board.side() != Some(row.case.board.length()))
            }
            Variable::Wrap if plan.sweep.is_listed() => identity.has_wrap,
            Variable::Rule if plan.sweep.is_listed() => identity.has_rule,
            Variable::Wrap | Variable::Rule => plan.varied.contains(variable),
        };
        let keys =
            Variable::NAMES.into_iter().map(|(_, variable)| variable).filter(is_key).collect();
        Self { plan, rows, keys, has_names: identity.has_name }
    }

    fn main(&self) -> Option<Table> {
        let is_shown = |position: &usize| {
            !matches!(self.plan.columns[*position].kind(), Kind::ByDelta | Kind::Distribution)
        };
        let shown: Vec<usize> = (0..self.plan.columns.len()).filter(is_shown).collect();
        let places: Vec<u32> = shown.iter().map(|&position| self.places(position)).collect();
        let heading = |&position: &usize| match &self.plan.columns[position] {
            column if column.kind() == Kind::Outcome => {
                vec![TableColumn::words("outcome"), TableColumn::words("reason")]
            }
            column => {
                vec![TableColumn { label: column.label(), is_number: column.kind().is_number() }]
            }
        };
        let cells = |row: &Row| {
            shown
                .iter()
                .zip(&places)
                .flat_map(|(&position, &places)| cells(row.value(Some(position)), places))
                .collect()
        };
        let columns = shown.iter().flat_map(heading).collect();
        let draft = Draft {
            name: "main",
            caption: "The results, board by board.".into(),
            file: DATA_CSV,
            columns,
            cells: &cells,
            cut: None,
        };
        (!shown.is_empty()).then(|| self.finish(draft, &self.rows))
    }

    /// Decimal places for a column of ratios: none if all are whole, and fewer if some are large.
    fn places(&self, position: usize) -> u32 {
        let values = || self.rows.iter().filter_map(|row| row.number(Some(position)));
        match values().all(|value| value.is_integer()) {
            true => 0,
            false if values().any(|value| compare(&value.abs(), &whole(1000)).is_ge()) => 3,
            false => 6,
        }
    }

    fn by_delta(&self) -> Option<Table> {
        let position = Some(self.plan.position(&metric::BY_DELTA)?);
        let fitting: Vec<&Row> = self
            .rows
            .iter()
            .copied()
            .filter(|row| row.case.board.dimension() <= MOST_DELTAS)
            .collect();
        let (rows, highest, cut) = match fitting.iter().map(|row| row.case.board.dimension()).max()
        {
            Some(highest) if fitting.len() == self.rows.len() => (&fitting, highest, None),
            Some(highest) => (
                &fitting,
                highest,
                Some(format!("Boards of more than {MOST_DELTAS} dimensions are left out.")),
            ),
            None => (
                &self.rows,
                MOST_DELTAS / 2,
                Some(format!("Δ above {} is left out.", MOST_DELTAS / 2)),
            ),
        };
        let deltas =
            usize::from(rows.iter().all(|row| row.case.board.length() > 1))..=highest as usize;
        let cells = |row: &Row| {
            let lines = row.lines_by_delta(position).unwrap_or_default();
            deltas
                .clone()
                .map(|delta| {
                    lines.get(delta).map_or_else(String::new, |lines| {
                        shortened(&whole(lines.clone()), DELTA_ROOM)
                    })
                })
                .collect()
        };
        let columns =
            deltas.clone().map(|delta| TableColumn::numbers(format!("Δ = {delta}"))).collect();
        let caption = "Lines by Δ, the number of coordinates that vary along them.".into();
        Some(self.finish(
            Draft { name: "by-delta", caption, file: BY_DELTA_CSV, columns, cells: &cells, cut },
            rows,
        ))
    }

    fn lines_through(&self) -> Option<Table> {
        let position = Some(self.plan.position(&metric::LINES_THROUGH)?);
        let cells = |row: &Row| {
            let Some(Value::Distribution(cells)) = row.value(position) else {
                return vec![UNDEFINED.into(); 3];
            };
            let number =
                |number: &num_bigint::BigUint| shortened(&whole(number.clone()), DELTA_ROOM);
            let ends = [cells.keys().next(), cells.keys().next_back()]
                .map(|lines| lines.map_or_else(String::new, number));
            let classes = cells
                .iter()
                .map(|(lines, cells)| format!("{} on {}", number(cells), number(lines)));
            ends.into_iter().chain([as_many_as_fit(classes, "; ")]).collect()
        };
        let columns = vec![
            TableColumn::numbers("fewest"),
            TableColumn::numbers("most"),
            TableColumn::words("cells on lines"),
        ];
        let caption =
            "Lines through a cell: the fewest, the most, and how many cells lie on how many."
                .into();
        Some(self.finish(
            Draft {
                name: "lines-through",
                caption,
                file: LINES_THROUGH_CSV,
                columns,
                cells: &cells,
                cut: None,
            },
            &self.rows,
        ))
    }

    fn finish(&self, draft: Draft, rows: &[&Row]) -> Table {
        let mut columns = Vec::from_iter(self.has_names.then(|| TableColumn::words("name")));
        columns.extend(
            self.keys
                .iter()
                .map(|key| TableColumn { label: key.name().into(), is_number: key.is_number() }),
        );
        let keys = columns.len();
        columns.extend(draft.columns);
        let line = |row: &&Row| -> Vec<String> {
            let key = |key: &Variable| match key {
                Variable::Board => row.case.board.shape().to_string(),
                Variable::Wrap => row.case.board.wrap().to_string(),
                key => key.of(&row.case).map_or_else(String::new, |setting| setting.to_string()),
            };
            let name = self.has_names.then(|| row.case.name().unwrap_or_default().to_owned());
            name.into_iter().chain(self.keys.iter().map(key)).chain((draft.cells)(row)).collect()
        };

        let mut notes = Vec::from_iter(draft.cut);
        let lines: Vec<Vec<String>> = if rows.len() <= MOST_ROWS {
            rows.iter().map(line).collect()
        } else {
            let (first, last) = (&rows[..MOST_ROWS / 2], &rows[rows.len() - LAST_ROWS..]);
            notes.push(format!(
                "The first {} and last {LAST_ROWS} of {} rows are shown.",
                first.len(),
                grouped(rows.len())
            ));
            first
                .iter()
                .map(line)
                .chain([vec![GAP.into(); columns.len()]])
                .chain(last.iter().map(line))
                .collect()
        };
        let any_cell = |test: fn(&String) -> bool| lines.iter().flatten().any(test);
        let is_partial = !notes.is_empty() || any_cell(|cell| cell.contains(['≈', '…']));
        notes.extend(
            any_cell(|cell| cell.contains('≈')).then(|| "≈ marks a rounded value.".to_owned()),
        );
        notes.extend(
            any_cell(|cell| cell == UNDEFINED).then(|| "A dash means undefined.".to_owned()),
        );
        let file = [(draft.file, Format::Csv), (DATA_JSON, Format::Json)]
            .into_iter()
            .find(|(_, format)| self.plan.writes(*format))
            .map(|(file, _)| file);
        notes.extend(is_partial.then(|| match file {
            Some(file) => format!("All of it is in {file}, exactly."),
            None => "For all of it, exactly, add csv to the experiment’s formats.".to_owned(),
        }));
        let note = (!notes.is_empty()).then(|| notes.join(" "));
        Table {
            name: draft.name,
            number: 0,
            caption: draft.caption,
            columns,
            rows: lines,
            note,
            file,
            keys,
        }
    }
}

fn cells(value: Option<&Value>, places: u32) -> Vec<String> {
    let text = match value {
        Some(Value::Outcome(reason)) => {
            return vec![reason.outcome().in_words().into(), reason.mark().meaning.into()];
        }
        Some(Value::Factors(factors)) => {
            as_many_as_fit(factors.typeset(FACTOR_ROOM).split('·').map(str::to_owned), "·")
        }
        Some(Value::Ratio(ratio)) if places > 0 => to_places(ratio, places),
        value => value
            .and_then(Value::number)
            .map_or_else(|| UNDEFINED.to_owned(), |number| readable(&number)),
    };
    vec![text]
}

fn as_many_as_fit(items: impl Iterator<Item = String>, between: &str) -> String {
    let (mut kept, mut length) = (Vec::new(), 0);
    for item in items {
        length += item.chars().count() + between.chars().count();
        if length > MOST_LISTED_CHARACTERS && !kept.is_empty() {
            kept.push(GAP.to_owned());
            break;
        }
        kept.push(item);
    }
    kept.join(between)
}
