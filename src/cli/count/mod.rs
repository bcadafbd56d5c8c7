//! `toolkit count`: answer for one board, or print a sweep.

mod one;
mod table;
mod text;

use super::arguments::board;
use super::arguments::own::{self, OwnArgs};
use super::arguments::sweep::{Defaults, SweepArgs};
use super::{Status, terminal};
use crate::base::diagnostic::list_items;
use crate::base::diagnostic::{Error, Result, listed};
use crate::maths::game::{NO_GRAVITY, Solver};
use crate::maths::metric::{self, Cost, Metric, Size};
use crate::publish::render::data::{csv, json};
use crate::publish::report;
use crate::study::plan::{Column, Games, Origin, Plan};
use crate::study::sweep::{Case, Ranges, Sweep, parse_budget};
use crate::study::vocabulary::Vocabulary;
use crate::study::{engine, select};

/// `--metrics all` leaves out a metric that would take longer than this on any one board.
const QUICK_STEPS: u64 = 200_000_000;

const OF_A_SWEEP: [&str; 5] = ["side", "dimension", "sides", "condition", "first"];

/// Count the lines of one board, or of a sweep of boards
#[derive(clap::Args)]
#[command(after_help = help())]
pub struct Args {
    /// The sides: `4^3`, `7x6` or `3x4x5`; or a `.txt`, `.csv` or `.json` file of lines. Leave it out to sweep
    #[arg(value_name = "BOARD", conflicts_with_all = OF_A_SWEEP)]
    shape: Option<String>,

    #[command(flatten)]
    sweep: SweepArgs,

    /// Take this cell from the board, with the lines through it; may be given again
    #[arg(long, value_name = "CELL", conflicts_with_all = OF_A_SWEEP, allow_hyphen_values = true)]
    without: Vec<String>,

    /// The game, for the metric `outcome`: `ordinary` (the default) or `maker-breaker`
    #[arg(long)]
    game: Option<String>,

    /// What to compute: metrics or formulas with commas between, or `all` [default: cells, lines, lines_per_cell, growth, by_delta]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    metrics: Vec<String>,

    #[command(flatten)]
    own: OwnArgs,

    /// Keep the boards of a sweep that meet this, such as `lines > cells`
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    condition: Option<String>,

    /// Of the boards that differ only in this variable, keep the first
    #[arg(long, value_name = "VARIABLE")]
    first: Option<String>,

    /// Also count the lines through this cell, such as `3,2`, `corner` or `centre`; cells count from 0
    #[arg(long, allow_hyphen_values = true, conflicts_with_all = OF_A_SWEEP, conflicts_with = "csv")]
    cell: Option<String>,

    /// Count games and chances from these moves, the first player's first: `1,1 0,0`
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true, conflicts_with_all = OF_A_SWEEP, conflicts_with = "csv")]
    after: Option<String>,

    /// Count them from this position: `X`, `O` or `.` for each cell in flat order, as in `X.O/.X./...`
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, conflicts_with_all = OF_A_SWEEP, conflicts_with = "csv")]
    position: Option<String>,

    /// Positions to search for the metric `outcome` [default: 400_000_000; in a sweep, 1_000_000 a board]
    #[arg(long, value_name = "POSITIONS", allow_hyphen_values = true)]
    budget: Option<String>,

    /// Count by walking the board, and exit 1 if the formula disagrees
    #[arg(long, conflicts_with_all = OF_A_SWEEP, conflicts_with = "csv")]
    enumerate: bool,

    /// Print `data.csv`; with a breakdown, a row for each board and key
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Print `data.json`; for one BOARD, its row
    #[arg(long)]
    json: bool,
}

fn help() -> String {
    let metrics: Vec<String> = metric::CATALOGUE
        .iter()
        .map(|metric| {
            format!(
                "  {:26} {}",
                metric.name,
                metric.definition.split(". ").next().unwrap_or_default().trim_end_matches('.')
            )
        })
        .collect();
    format!(
        "Metrics:\n{}\n\nExamples:
  toolkit count 12^6 --length 5
  toolkit count 3^30 --metrics lines,factors,lines_through --json
  toolkit count 7x6 --length 4 --cell 3,2
  toolkit count 3^3 --without 1,1,1 --metrics lines,outcome --game maker-breaker
  toolkit count 4^3 --metrics 'by_delta(1) / lines, log(lines, 2)'
  toolkit count 3x3 --after 1,1 --metrics chance_by_result
  toolkit count 3^4 --wrap all --enumerate
  toolkit count --sides w=4..9,h=4..9 --length 4 --metrics lines
  toolkit count --side 2..12 --dimension 1..30 --where 'lines > cells' --first dimension
  toolkit count --side 2..100 --dimension 1..100 --length 2..side --where 'lines = 1729'",
        metrics.join("\n")
    )
}

pub fn run(args: Args) -> Result<Status> {
    let ranges = Ranges { game: args.game.as_deref(), ..args.sweep.ranges() };
    let sweep = match &args.shape {
        Some(name) => {
            let board = board::named(name, ranges, &args.without)?;
            let case = Case::new(board, ranges.game()?.unwrap_or_default());
            if !args.csv {
                return one::run(case, &args);
            }
            Sweep::of_one(case)
        }
        None if args.sweep.sides.is_some()
            || (args.sweep.side.is_some() && args.sweep.dimension.is_some()) =>
        {
            ranges.sweep(Defaults { side: "", dimension: "", length: "side" })?
        }
        None => {
            return Err(Error::new("no board is named").help(
                "give one, such as `4^3`; or sweep with `--side` and `--dimension`, or `--sides`",
            ));
        }
    };
    let plan = terminal::with_progress("choosing boards", |_| args.plan(Plan::of(sweep)))?;
    let breakdowns =
        Vec::from_iter((0..plan.columns.len()).filter(|&it| plan.columns[it].key().is_some()));
    if args.csv && breakdowns.len() > 1 {
        let names = listed(breakdowns.iter().map(|&it| plan.columns[it].name()));
        return Err(Error::new(format!("one CSV table cannot hold the breakdowns {names}"))
            .help("ask for one at a time, or for `--json`"));
    }
    let breakdown = breakdowns.first().copied();
    args.check_budget(plan.asks_who_wins())?;
    plan.survey.forecast().iter().for_each(|note| terminal::tell(format!("note: {note}")));
    let results = terminal::with_progress("counting", |progress| engine::run(&plan, progress))?;
    terminal::print(|out| match (args.csv, args.json) {
        (true, _) => csv::by_key(breakdown, true, &plan, &results, out),
        (_, true) => json::write(&plan, &results, out),
        _ => table::write(&plan, &results, out),
    })?;
    terminal::warn(results.warnings());
    if plan.filter.kept.is_some() || plan.omits_by_delta && args.json {
        terminal::tell(report::scope(&plan, &results)?);
    }
    if !args.csv && !args.json && plan.position(&metric::OUTCOME).is_some() {
        terminal::tell(NO_GRAVITY);
    }
    Ok(Status::Done)
}

impl Args {
    /// `all` does not ask for the outcome by name, so it keeps a sweep's budget.
    fn games(&self, is_one_board: bool) -> Result<Games> {
        let budget = self.budget.as_deref().map(parse_budget).transpose()?;
        let solver = Solver::default().with_budget(budget);
        let is_named = self.condition.is_some()
            || self
                .metrics
                .iter()
                .flat_map(|list| list_items(list))
                .any(|name| Metric::named(name).is_ok_and(|it| *it == metric::OUTCOME));
        let solver = if is_one_board && is_named { solver.for_one_board() } else { solver };
        Ok(Games { solver, ..Games::default() })
    }

    fn check_budget(&self, asks_who_wins: bool) -> Result<()> {
        match self.budget.is_some() && !asks_who_wins {
            true => Err(Error::new("`--budget` is for the metric `outcome`")
                .help("add that to `--metrics`, or remove the budget")),
            false => Ok(()),
        }
    }

    fn plan(&self, mut plan: Plan) -> Result<Plan> {
        plan.games = self.games(plan.sweep.size() == 1)?;
        let (sweep, own) = (plan.sweep.clone(), self.own.columns(&plan.sweep)?);
        let names = Vocabulary::new(&sweep, &own);
        let condition = |text: &String| names.condition(text, Origin::of_text("--where", text));
        let test = self.condition.as_ref().map(condition).transpose()?;
        let first = self
            .first
            .as_ref()
            .map(|name| select::check_first(names.variable(name)?, &plan))
            .transpose()?;
        if test.is_some() || first.is_some() {
            plan.narrow(select::boards(&plan, test, first)?);
        }
        let is_in_all = |metric: &Metric| {
            // A board too large for any count is refused below.
            !(self.csv && metric.kind.breakdown().is_some())
                && plan.cases().flatten().all(|case| {
                    plan.games.size(&case).ok().is_none_or(|size| is_in_all(metric, size))
                })
        };
        // A table or CSV has one field for each value, so by default it has no breakdown.
        let flat = || {
            metric::DEFAULTS
                .into_iter()
                .filter(|metric| metric.kind.breakdown().is_none())
                .map(Column::Metric)
                .collect()
        };
        let asked = self.columns(names, is_in_all)?.or_else(|| (!self.json).then(flat));
        select::columns(&mut plan, asked, &own)?;
        Ok(plan)
    }

    /// The metrics that are named, if any are.
    fn columns(
        &self,
        names: Vocabulary,
        is_in_all: impl Fn(&'static Metric) -> bool,
    ) -> Result<Option<Vec<Column>>> {
        let mut columns = Vec::new();
        for name in self.metrics.iter().flat_map(|list| list_items(list)) {
            let named = match name.eq_ignore_ascii_case("all") {
                true => all(&is_in_all).into_iter().map(Column::Metric).collect(),
                false => vec![own::column("--metrics", name, names)?],
            };
            for column in named {
                if !columns.contains(&column) {
                    columns.push(column);
                }
            }
        }
        match (self.metrics.is_empty(), columns.is_empty()) {
            (false, true) => {
                Err(Error::new("`--metrics` names nothing").help("name one, such as `lines`"))
            }
            (is_default, _) => Ok((!is_default).then_some(columns)),
        }
    }
}

/// The metrics that `all` stands for, with a note that names the others.
fn all(is_in_all: impl Fn(&'static Metric) -> bool) -> Vec<&'static Metric> {
    let (kept, left_out): (Vec<&Metric>, Vec<&Metric>) =
        metric::CATALOGUE.iter().partition(|metric| is_in_all(metric));
    if !left_out.is_empty() {
        let names = listed(left_out.iter().map(|metric| metric.name));
        terminal::tell(format!(
            "note: `all` leaves out what is slow, past a limit or has no place here: {names}"
        ));
    }
    kept
}

/// On a board so large that its ratios are slow, `all` keeps whatever takes no longer than they do.
fn is_in_all(metric: &Metric, size: Size) -> bool {
    let steps = |metric: &Metric| metric.cost(size).map(Cost::steps);
    let longest = steps(&metric::GROWTH).unwrap_or(0).max(QUICK_STEPS);
    steps(metric).is_ok_and(|steps| steps <= longest)
}
