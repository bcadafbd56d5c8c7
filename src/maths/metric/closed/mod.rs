//! The closed forms that entries of the catalogue carry. Proofs start from them, so each comes with
//! exactly the boards on which it is the count.

mod axes;

use crate::maths::board::{Rule, Wrap};
use crate::maths::count::collinear::{Weight, weights};
use crate::maths::count::{orientations, subspaces};
use crate::maths::formula::{Parameter, Region, Residue};
use axes::{Group, Reach, STRIDES};
use num_integer::binomial;

pub use axes::Family;

/// Up to this, the lines of one Δ are written out over unlike axes.
const LARGEST_DELTA: u64 = 8;
/// The formula for subspaces has a term for each rank up to theirs.
const LARGEST_RANK: u64 = 20;
/// The formula for collinear sets has about a term for each cell of an axis.
const LARGEST_COLLINEAR_SIDE: u64 = 100;

/// A metric's closed forms for a family, from the simplest.
#[derive(Clone, Copy, Debug)]
pub struct Entry(fn(&Family) -> Vec<ClosedForm>);

pub struct ClosedForm {
    /// In the usual letters, with `side1`, `side2` and so on for the sides of a box.
    pub text: String,
    /// A divisor in it that is 0 nowhere in the region.
    pub divisor: Option<String>,
    pub reason: String,
    pub region: Region,
}

pub const CELLS: Entry = Entry(cells);
pub const LINES: Entry = Entry(lines);
pub const LINES_PER_CELL: Entry = Entry(lines_per_cell);
pub const GROWTH: Entry = Entry(|family| growth(family, ""));
pub const LINES_PER_CELL_GROWTH: Entry = Entry(|family| growth(family, "/a"));
pub const DIRECTIONS: Entry = Entry(directions);
pub const PLANES: Entry = Entry(|family| subspaces(family, 2));
pub const COLLINEAR_SETS: Entry = Entry(collinear_sets);
pub const LINES_WITH_DELTA: Entry = Entry(lines_with_delta);
pub const THROUGH_CORNER: Entry = Entry(through_corner);
pub const THROUGH_CENTRE: Entry = Entry(through_centre);

impl Entry {
    pub fn forms(self, family: &Family) -> Vec<ClosedForm> {
        let in_dimension =
            |form: ClosedForm| ClosedForm { text: form.text.replace('N', "n"), ..form };
        (self.0)(family).into_iter().map(in_dimension).collect()
    }
}

/// Within this module, `N` in the text is the dimension.
fn form(text: String, reason: impl Into<String>, region: Region) -> ClosedForm {
    ClosedForm { text, divisor: None, reason: reason.into(), region }
}

fn cells(family: &Family) -> Vec<ClosedForm> {
    vec![form(family.cells(), "A cell has one position on each axis", family.boards())]
}

fn lines(family: &Family) -> Vec<ClosedForm> {
    let of_reach = |reach| {
        if reach == Reach::Spanning && *family.wrap != Wrap::None {
            return spanned_rings(family);
        }
        let all = family.product(|group| family.ways(group, reach).all);
        let text = family.halved(&format!("{all} - {}", family.cells()));
        Some(form(text, family.reason(reach, "not all are held"), family.reached(reach)))
    };
    let single = form(
        family.cells(),
        "A line of one cell is a cell",
        family.boards().fixed(Parameter::Length, 1),
    );
    family.reaches().filter_map(of_reach).chain([single]).collect()
}

/// Where only wrapped axes move, a line that spans the cube is a ring, and has no first cell.
fn spanned_rings(family: &Family) -> Option<ClosedForm> {
    let (text, reason) = match family.wrap {
        Wrap::All => (
            "a^(N - 1) (3^N - 1)/2".to_owned(),
            "In each direction the torus falls into rings, and each ring is one line",
        ),
        Wrap::Axes(axes) => (
            format!(
                "(3a)^{0} ((a + 2)^(N - {0}) - a^(N - {0}))/2 + a^(N - 1) (3^{0} - 1)/2",
                axes.len()
            ),
            "If a coordinate moves that does not wrap, the line has two ends, and each that wraps may hold, \
             rise or fall from any start. In the other directions the board falls into rings, and each ring is one line",
        ),
        Wrap::None => return None,
    };
    family.is_cube().then(|| form(text, reason, family.reached(Reach::Spanning)))
}

fn lines_per_cell(family: &Family) -> Vec<ClosedForm> {
    let per_cell = |lines: ClosedForm| ClosedForm {
        text: format!("({})/({})", lines.text, family.cells()),
        ..lines
    };
    lines(family).into_iter().map(per_cell).collect()
}

/// The cube below has lines, if it has an axis and a line fits along it.
fn growth(family: &Family, then: &str) -> Vec<ClosedForm> {
    let wrapped = if let Wrap::Axes(axes) = family.wrap { axes.len() as u64 } else { 1 };
    let over_below = |lines: ClosedForm| {
        let below = lines.text.replace('N', "(n - 1)");
        let region = lines.region.from(Parameter::Dimension, wrapped + 1).within(
            Parameter::Length,
            Parameter::Side,
            0,
        );
        ClosedForm {
            text: format!("({})/({below}){then}", lines.text),
            divisor: Some(below),
            reason: lines.reason,
            region,
        }
    };
    lines(family).into_iter().filter(|_| family.is_cube()).map(over_below).collect()
}

fn directions(family: &Family) -> Vec<ClosedForm> {
    let (steps, reason) = match family.rule {
        Rule::TicTacToe => {
            ("3".to_owned(), "A direction is a step other than zero, taken with its reverse")
        }
        Rule::HalesJewett => ("2".to_owned(), "A direction is a step other than zero"),
        Rule::Progression => (
            format!("(2 {STRIDES} + 1)"),
            "A direction is a step other than zero that has room on every axis, taken with its reverse",
        ),
    };
    let text = family.halved(&format!("{} - 1", family.product(|_| steps.clone())));
    vec![form(text, reason, family.roomy())]
}

/// By inclusion and exclusion of the steps that no axis follows.
pub fn subspaces(family: &Family, rank: u64) -> Vec<ClosedForm> {
    let of_reach = |reach| {
        let term = |steps: u64| {
            let ways = |group: &Group| match steps {
                0 => "A".to_owned(),
                _ => format!("(A + {steps} * {})", family.ways(group, reach).moves),
            };
            let sign = if steps == rank {
                ""
            } else if (rank - steps) % 2 == 1 {
                " - "
            } else {
                " + "
            };
            let choices =
                Some(binomial(rank, steps)).filter(|&it| it > 1).map(|it| format!("{it} * "));
            format!("{sign}{}{}", choices.unwrap_or_default(), family.product(ways))
        };
        let ends = orientations(family.rule);
        let repeats: u128 = (1..=u128::from(rank)).map(|step| ends * step).product();
        let text = format!("({})/{repeats}", String::from_iter((0..=rank).rev().map(term)));
        let reason = format!(
            "A subspace of rank {rank} is spanned by that many steps. Each coordinate holds one position or follows one \
             step, and inclusion and exclusion leave no step without a coordinate. The steps can be chosen in {repeats} ways"
        );
        form(text.replace('N', "n"), reason, family.reached(reach))
    };
    let is_known =
        (1..=LARGEST_RANK).contains(&rank) && subspaces::are_defined(family.rule, family.wrap);
    family.reaches().filter(|_| is_known).map(of_reach).collect()
}

fn lines_with_delta(family: &Family) -> Vec<ClosedForm> {
    let groups = family.groups();
    let of_reach = |reach| {
        let region = family.reached(reach).from(Parameter::Delta, 1);
        let (walks, region) = match &groups[..] {
            [only] => (choosing(family, only, reach, "delta"), region),
            _ => {
                let delta = family
                    .region
                    .fixed_value(Parameter::Delta)
                    .filter(|&it| it <= LARGEST_DELTA)?;
                let terms = shares(family, &groups, reach, delta);
                (
                    if terms.is_empty() { "0".to_owned() } else { terms.join(" + ") },
                    region.fixed(Parameter::Delta, delta),
                )
            }
        };
        Some(form(family.halved(&walks), family.reason(reach, "exactly Δ are not held"), region))
    };
    let has_no_rings = |reach: &Reach| *reach != Reach::Spanning || *family.wrap == Wrap::None;
    family.reaches().filter(has_no_rings).filter_map(of_reach).collect()
}

/// The walks in which this many of a group's axes move.
fn choosing(family: &Family, group: &Group, reach: Reach, moving: &str) -> String {
    let (moves, count) = (family.ways(group, reach).moves, &group.count);
    group.own(&match (&**count, moving) {
        ("1", "0") => "A".to_owned(),
        ("1", "1") => moves,
        _ => format!("C({count}, {moving}) * {moves}^{moving} * A^({count} - {moving})"),
    })
}

/// A product for each way to share the moving axes out among the groups.
fn shares(family: &Family, groups: &[Group], reach: Reach, delta: u64) -> Vec<String> {
    let Some((last, rest)) = groups.split_last() else { return Vec::new() };
    let with = |moving: u64| {
        let own = choosing(family, last, reach, &moving.to_string());
        match rest.is_empty() {
            true => Vec::from_iter((moving == delta).then_some(own)),
            false => shares(family, rest, reach, delta - moving)
                .iter()
                .map(|others| format!("{others} * {own}"))
                .collect(),
        }
    };
    (0..=delta.min(last.count.parse().unwrap_or(delta))).flat_map(with).collect()
}

fn through_corner(family: &Family) -> Vec<ClosedForm> {
    let steps = match family.rule {
        Rule::TicTacToe | Rule::HalesJewett => "2".to_owned(),
        Rule::Progression => format!("({STRIDES} + 1)"),
    };
    let text = format!("{} - 1", family.product(|_| steps.clone()));
    let reason = "A corner is an end of every line through it. From there each coordinate holds or moves inwards, and not all hold";
    Vec::from_iter((*family.wrap == Wrap::None).then(|| form(text, reason, family.roomy())))
}

fn through_centre(family: &Family) -> Vec<ClosedForm> {
    let reason = "One line that spans the cube passes through its centre in each direction";
    let odd = Residue { modulus: 2, remainder: 1 };
    let region = family.reached(Reach::Spanning).with_residue(Parameter::Side, odd);
    let through = |directions: ClosedForm| form(directions.text, reason, region.clone());
    directions(family)
        .into_iter()
        .filter(|_| family.is_cube() && *family.wrap == Wrap::None)
        .map(through)
        .collect()
}

/// At a fixed side and length, a sum over the gaps D of a set's coarsest progression.
fn collinear_sets(family: &Family) -> Vec<ClosedForm> {
    let fixed = |parameter| family.region.fixed_value(parameter);
    let (Some(length), Wrap::None) = (fixed(Parameter::Length), family.wrap) else {
        return Vec::new();
    };
    let region = family.boards().fixed(Parameter::Length, length);
    if length <= 2 {
        return vec![form(
            format!("C({}, {length})", family.cells()),
            "Any one or two cells are collinear",
            region,
        )];
    }
    let Some(side) = fixed(Parameter::Side).filter(|&side| side <= LARGEST_COLLINEAR_SIDE) else {
        return Vec::new();
    };
    let term = |Weight { gaps, sets }| {
        let strides = (side - 1) / gaps;
        format!("{sets}({}^N - {side}^N)/2", side + strides * (2 * side - gaps * (strides + 1)))
    };
    let terms: Vec<String> = weights(length, side - 1).into_iter().map(term).collect();
    let reason = "Each set spans one coarsest progression, of $D$ gaps, as one of the $c(D)$ subsets that hold both its ends \
        and lie in no coarser one. There are $(u^n - a^n)/2$ such progressions, where $u$ counts the ways for one coordinate to \
        hold or to move along them. Add $c(D)$ times that, for $D$ from $k - 1$ to $a - 1$";
    vec![form(
        if terms.is_empty() { "0".to_owned() } else { terms.join(" + ") },
        reason,
        region.fixed(Parameter::Side, side),
    )]
}
