//! Nine arguments that count the lines of the unwrapped tic-tac-toe cube.

use std::sync::{LazyLock, OnceLock};

use super::claim::{Claim, Content, Outcome};
use super::judge::judge;
use super::judgement::Judgement;
use super::probe::point;
use super::terms::Terms;
use crate::base::diagnostic::{Result, choose};
use crate::maths::board::Board;
use crate::maths::formula::{Budget, Formula, Letters, Parameter, Region};

#[derive(Debug)]
pub struct Derivation {
    pub name: &'static str,
    pub title: &'static str,
    /// Prose with LaTeX between dollar signs: a is the side, n the dimension and k the length.
    pub argument: &'static str,
    text: &'static str,
    /// What each term of the written formula counts. A sum's terms add their index to it.
    labels: &'static [&'static str],
    region: &'static LazyLock<Region>,
    parsed: OnceLock<Formula>,
}

impl Derivation {
    pub fn named(name: &str) -> Result<&'static Self> {
        choose("derivation", name, CATALOGUE.iter().map(|entry| (entry.name, entry)))
    }

    pub fn formula(&self) -> &Formula {
        self.parsed.get_or_init(|| {
            Formula::parse(self.text, &Letters::default()).expect("the catalogue is well formed")
        })
    }

    /// Whether the board is in its range.
    pub fn covers(&self, board: &Board) -> bool {
        board.is_plain_cube() && self.region.contains(point(board))
    }

    /// The cubes in its range: `a ≥ 2 and k = a`.
    pub fn range(&self) -> String {
        self.region.text()
    }

    pub fn value(&self, board: &Board) -> Outcome {
        match self.covers(board) {
            true => self.formula().evaluate(point(board), &Budget::for_one_value()).into(),
            false => Outcome::OutsideRange,
        }
    }

    /// `None` for a board that is outside its range, or too large.
    pub fn terms(&self, board: &Board) -> Option<Terms> {
        Terms::of(self.formula(), self.covers(board).then(|| point(board))?, self.labels)
    }

    /// Tries it on the boards that it covers, and proves it for its whole range.
    pub fn judge(&self, boards: &[Board]) -> Result<Judgement> {
        let mut claim = Claim::new(self.name, Content::Formula(self.formula().clone()));
        claim.called = format!("the derivation `{}`", self.name);
        let mut sweep = claim.quantity().probes(boards)?;
        sweep.retain(|probe| self.covers(probe.board));
        judge(&claim, Some(self.region), sweep).map_err(|error| {
            error.help("add a smaller board to the sweep, or leave this one out of `derivations`")
        })
    }
}

static ANY_LENGTH: LazyLock<Region> = LazyLock::new(|| {
    Region::over(Parameter::ALL).from(Parameter::Length, 2).within(
        Parameter::Length,
        Parameter::Side,
        1,
    )
});

static SPANNING: LazyLock<Region> =
    LazyLock::new(|| ANY_LENGTH.clone().tied(Parameter::Length, Parameter::Side, 0));

static IN_SPACE: LazyLock<Region> =
    LazyLock::new(|| SPANNING.clone().fixed(Parameter::Dimension, 3));

pub static CATALOGUE: [Derivation; 9] = [
    Derivation {
        name: "closed-form",
        title: "The closed form",
        argument: "Walk along a line and watch one coordinate. It stays at one of $a$ values, or it \
            rises from one of $a - k + 1$ starts, or it falls from one of as many: $3a - 2k + 2$ \
            choices in all. The coordinates choose freely, but the $a^n$ choices in which none moves \
            give no line. Every line can be walked from either end, so halve what is left.",
        text: "((3a - 2k + 2)^n - a^n)/2",
        labels: &["all choices", "no axis moves"],
        region: &ANY_LENGTH,
        parsed: OnceLock::new(),
    },
    Derivation {
        name: "signed-vectors",
        title: "Signed direction vectors",
        argument: "A direction is a vector of −1s, 0s and 1s, not all 0. For one with $r$ entries \
            that are not 0, choose those $r$ axes and a sign for each. A line in that direction can \
            start at $a - k + 1$ places on each moving axis, and at $a$ places on each of the others. \
            A vector and its opposite give the same lines, so halve the sum.",
        text: "sum(r=1..n, C(n, r) a^(n-r) (2(a - k + 1))^r)/2",
        labels: &["moving axes"],
        region: &ANY_LENGTH,
        parsed: OnceLock::new(),
    },
    Derivation {
        name: "leading-axis",
        title: "The first axis that moves",
        argument: "Walk each line so that the first coordinate that moves is rising; then no line \
            is met twice. Say that $j$ axes come before that one. They are fixed, in $a$ ways each, \
            and the leading axis has $a - k + 1$ starts. Each later axis may stay, rise or fall, in \
            $3a - 2k + 2$ ways. The sum over $j$ is a geometric series.",
        text: "sum(j=0..n-1, a^j (a - k + 1) (3a - 2k + 2)^(n-1-j))",
        labels: &["fixed axes first,"],
        region: &ANY_LENGTH,
        parsed: OnceLock::new(),
    },
    Derivation {
        name: "outer-shell",
        title: "The outer shell",
        argument: "Put the board inside a cube of side $a + 2$, which leaves a shell one cell thick \
            all round it. Extend a line by one cell at each end, and both new cells lie in the \
            shell. Each cell of the shell ends exactly one line, since its coordinates that lie \
            outside the board must move inwards and the rest must stay. So there are half as many \
            lines as cells in the shell.",
        text: "((a + 2)^n - a^n)/2",
        labels: &["board and shell", "board"],
        region: &SPANNING,
        parsed: OnceLock::new(),
    },
    Derivation {
        name: "axis-choice",
        title: "A choice for each axis",
        argument: "Along a line that spans the board, each coordinate holds one of $a$ positions, \
            or runs forwards, or runs backwards: $a + 2$ choices for each axis. Drop the $a^n$ choices \
            in which every coordinate is held, as they give single cells. Reversing all the \
            running coordinates gives the same line, so halve.",
        text: "((a + 2)^n - a^n)/2",
        labels: &["all choices", "no axis moves"],
        region: &SPANNING,
        parsed: OnceLock::new(),
    },
    Derivation {
        name: "by-delta",
        title: "By the number of moving axes",
        argument: "Sort the lines by Δ, the number of coordinates that vary. Choose those Δ axes. \
            They span a cube of dimension Δ, and the line is one of the long diagonals that join \
            its corners in pairs, so there are half as many as corners. Each of the other $n - \\Delta$ \
            axes holds one of $a$ positions.",
        text: "sum(Δ=1..n, C(n, Δ) 2^(Δ-1) a^(n-Δ))",
        labels: &["lines with"],
        region: &SPANNING,
        parsed: OnceLock::new(),
    },
    Derivation {
        name: "faces",
        title: "By the faces of the cube",
        argument: "Extended, a line leaves the cube through a face: a corner, an edge, a square \
            and so on. To pick a face of dimension $x$, choose the $x$ axes that run along it, and \
            one of two ends for each other axis. The lines that leave through it are fixed on \
            those $x$ axes, so there are $a^x$ of them. Every line leaves at both ends, so halve.",
        text: "sum(x=0..n-1, C(n, x) 2^(n-x) a^x)/2",
        labels: &["faces of dimension"],
        region: &SPANNING,
        parsed: OnceLock::new(),
    },
    Derivation {
        name: "orientations",
        title: "Rows and diagonals in space",
        argument: "In three dimensions a line is of one of three kinds. Straight rows run along \
            one of 3 axes, with $a^2$ to each axis. The $3a$ planes parallel to a face hold 2 diagonals \
            each. Last, 4 diagonals join opposite corners through the body of the cube.",
        text: "3a^2 + 6a + 4",
        labels: &["straight rows", "plane diagonals", "body diagonals"],
        region: &IN_SPACE,
        parsed: OnceLock::new(),
    },
    Derivation {
        name: "stacked-planes",
        title: "Stacked planes",
        argument: "Slice the board into planes parallel to two of its axes, in every way. Each \
            plane is a flat board with $2a + 2$ lines. A plane's diagonal lies in no other plane, \
            but each straight row lies in $n - 1$ of them, so take off $n - 2$ copies of every row. \
            Then add the lines on which three or more coordinates vary, as they lie in no plane.",
        text: "C(n, 2) a^(n-2) (2a + 2) - n (n - 2) a^(n-1) + sum(Δ=3..n, C(n, Δ) 2^(Δ-1) a^(n-Δ))",
        labels: &["lines of all planes", "rows counted again", "lines in no plane,"],
        region: &SPANNING,
        parsed: OnceLock::new(),
    },
];
