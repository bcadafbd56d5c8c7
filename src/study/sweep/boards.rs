//! The boards that an experiment covers: counted first, and built only on demand.

use std::rc::Rc;
use std::sync::Arc;

use super::options::{MAX_BOARDS, Options, build, check_size};
use super::sides::{self, NamedSide};
use super::variable::{Case, Entry, Variable};
use crate::base::diagnostic::{Error, Result};
use crate::maths::any_board::AnyBoard;
use crate::maths::board::{Board, Shape};
use crate::maths::formula::Letters;
use crate::maths::range::Values;

#[derive(Clone, Debug)]
pub enum Sweep {
    Cubes {
        sides: Values,
        dimensions: Values,
        options: Options,
    },
    /// The first side is the outermost.
    Boxes {
        sides: Vec<NamedSide>,
        options: Options,
    },
    Listed(Vec<Listed>),
}

#[derive(Clone, Debug)]
pub struct Listed {
    pub board: ListedBoard,
    pub entry: Arc<Entry>,
    pub options: Options,
    /// Whether its lines were read from a file.
    pub is_file: bool,
}

#[derive(Clone, Debug)]
pub enum ListedBoard {
    /// A board for each of the entry's options.
    Shape(Shape),
    /// One board, so that of the options only the games apply.
    One(AnyBoard),
}

impl Listed {
    pub fn shape(&self) -> Option<&Shape> {
        if let ListedBoard::Shape(shape) = &self.board { Some(shape) } else { None }
    }

    /// The side that its lengths may depend on, or 0.
    fn side(&self) -> u64 {
        self.shape().and_then(Shape::side).unwrap_or(0)
    }

    fn count(&self) -> u64 {
        self.shape().map_or(self.options.games.len() as u64, |_| self.options.count(self.side()))
    }

    pub fn cases(&self) -> Result<Vec<Case>> {
        let cases = match &self.board {
            ListedBoard::Shape(shape) => self.options.cases(shape)?,
            ListedBoard::One(board) => {
                self.options.games.iter().map(|&game| Case::new(board.clone(), game)).collect()
            }
        };
        Ok(cases.into_iter().map(|case| Case { entry: Some(self.entry.clone()), ..case }).collect())
    }
}

impl Sweep {
    /// One board, listed under its own name.
    pub fn of_one(case: Case) -> Self {
        let entry = Arc::new(Entry { number: 0, label: case.shape_text(), is_named: false });
        let options = Options { games: vec![case.game], ..Options::default() };
        Self::Listed(vec![Listed {
            board: ListedBoard::One(case.board),
            entry,
            options,
            is_file: false,
        }])
    }

    pub fn entries(&self) -> &[Listed] {
        if let Self::Listed(list) = self { list } else { &[] }
    }

    /// A document need not sweep anything.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Listed(list) if list.is_empty())
    }

    /// Every box with these sides.
    pub fn boxes(sides: Vec<NamedSide>, options: Options) -> Result<Self> {
        if options.lengths.uses_side() {
            return Err(Error::new("named sides may differ, so they need a length")
                .help("give the marks in a row, as `--length 4` or `length: 4`"));
        }
        sides::check_distinct(&sides)?;
        let sweep = Self::Boxes { sides, options };
        sweep.letters().map(|_| sweep)
    }

    /// The names of the sides, in the order of the axes. Only a sweep of boxes has any.
    pub fn side_names(&self) -> Vec<Arc<str>> {
        match self {
            Self::Boxes { sides, .. } => sides.iter().map(|side| side.name.clone()).collect(),
            Self::Cubes { .. } | Self::Listed(_) => Vec::new(),
        }
    }

    /// The usual letters, and the names of the sides.
    pub fn letters(&self) -> Result<Letters> {
        Letters::default().with_sides(self.side_names().iter().map(|name| &**name))
    }

    pub fn is_listed(&self) -> bool {
        matches!(self, Self::Listed(_))
    }

    pub fn length_follows_side(&self) -> bool {
        matches!(self, Self::Cubes { options, .. } if options.lengths.uses_side())
    }

    /// Refuses a sweep with no boards or too many, from its ranges alone.
    pub fn check_size(&self) -> Result<()> {
        check_size(self.size())
    }

    /// At most how many boards there are: a value that is listed twice counts twice.
    pub fn size(&self) -> u64 {
        match self {
            Self::Cubes { sides, .. } if sides.count(0) > MAX_BOARDS => u64::MAX,
            Self::Cubes { sides, dimensions, options } => {
                let add = |sum: u64, side| {
                    Some(sum.saturating_add(options.count(side))).filter(|&sum| sum <= MAX_BOARDS)
                };
                sides
                    .list(0)
                    .into_iter()
                    .try_fold(0, add)
                    .unwrap_or(u64::MAX)
                    .saturating_mul(dimensions.count(0))
            }
            Self::Boxes { sides, options } => sides
                .iter()
                .map(|side| side.values.count(0))
                .fold(options.count(0), u64::saturating_mul),
            Self::Listed(list) => list.iter().map(Listed::count).fold(0, u64::saturating_add),
        }
    }

    /// The boards by game, rule, wrap, side, dimension and length, or in the order listed.
    pub fn iter(&self) -> impl Iterator<Item = Result<Case>> + '_ {
        self.among(None)
    }

    /// The same, less those that `kept` marks false by their number, which are not even built.
    pub fn among<'a>(
        &'a self,
        kept: Option<&'a [bool]>,
    ) -> Box<dyn Iterator<Item = Result<Case>> + 'a> {
        match (self.check_size(), self) {
            _ if self.is_empty() => Box::new(std::iter::empty()),
            (Err(error), _) => Box::new([Err(error)].into_iter()),
            (_, Self::Cubes { sides, dimensions, options }) => {
                let dimensions: Rc<[u64]> = dimensions.list(0).into();
                let cubes = options.variants().flat_map(move |variant| {
                    let dimensions = dimensions.clone();
                    sides.list(0).into_iter().flat_map(move |side| {
                        let (dimensions, lengths) =
                            (dimensions.clone(), options.lengths.list(side));
                        (0..dimensions.len() * lengths.len()).map(move |index| {
                            (
                                side,
                                dimensions[index / lengths.len()],
                                lengths[index % lengths.len()],
                                variant,
                            )
                        })
                    })
                });
                numbered(cubes, kept, |(side, dimension, length, variant)| {
                    build(Shape::cube(side, dimension)?, length, variant)
                })
            }
            (_, Self::Boxes { sides, options }) => {
                let boxes = options.variants().flat_map(|variant| {
                    let lists = sides.iter().map(|side| &side.values).chain([&options.lengths]);
                    combinations(lists.map(|values| values.list(0)).collect())
                        .map(move |values| (values, variant))
                });
                numbered(boxes, kept, |(values, variant)| {
                    let (sides, length) = values.split_at(values.len() - 1);
                    let case = build(Shape::new(sides.iter().copied())?, length[0], variant)?;
                    Ok(Case { has_named_sides: true, ..case })
                })
            }
            (_, Self::Listed(list)) => {
                let cases = list.iter().flat_map(|listed| match listed.cases() {
                    Ok(cases) => cases.into_iter().map(Ok).collect(),
                    Err(error) => vec![Err(error)],
                });
                numbered(cases, kept, |case| case)
            }
        }
    }

    pub fn cases(&self) -> Result<Vec<Case>> {
        self.iter().collect()
    }

    pub fn boards(&self) -> Result<Vec<Board>> {
        self.iter().map(|case| case?.regular_for("a formula").cloned()).collect()
    }

    /// Every variable that its boards have. The game is one only if some game is not the ordinary one.
    pub fn variables(&self) -> Vec<Variable> {
        let sides = match self {
            Self::Cubes { .. } => vec![Variable::Side],
            Self::Boxes { .. } => self
                .side_names()
                .into_iter()
                .enumerate()
                .map(|(axis, name)| Variable::Named { axis, name })
                .collect(),
            Self::Listed(_) => vec![Variable::Board, Variable::Side],
        };
        let mut options =
            self.options().into_iter().chain(self.entries().iter().map(|listed| &listed.options));
        let game = options.any(Options::has_other_game).then_some(Variable::Game);
        let usual = [Variable::Dimension, Variable::Length, Variable::Wrap, Variable::Rule];
        sides.into_iter().chain(usual).chain(game).collect()
    }

    /// The variables that are swept in their own right: a length that follows the side is not one.
    pub fn varied(&self) -> Vec<Variable> {
        let varies = |variable: &Variable| match (self, variable) {
            (Self::Cubes { sides, .. }, Variable::Side) => sides.list(0).len() > 1,
            (Self::Cubes { dimensions, .. }, Variable::Dimension) => dimensions.list(0).len() > 1,
            (Self::Cubes { sides, options, .. }, _) => options.varies(variable, &sides.list(0)),
            (Self::Boxes { sides, .. }, Variable::Named { axis, .. }) => {
                sides[*axis].values.list(0).len() > 1
            }
            (Self::Boxes { options, .. }, _) => options.varies(variable, &[0]),
            (Self::Listed(list), Variable::Board) => list.len() > 1,
            (Self::Listed(list), _) => {
                list.iter().any(|listed| listed.options.varies(variable, &[listed.side()]))
            }
        };
        self.variables().into_iter().filter(varies).collect()
    }

    /// `side 3; dimension 1 to 30; lines as long as the side`. A list has no such summary.
    pub fn describe(&self) -> Option<String> {
        Some(format!("{}; {}", self.describe_shapes("; ")?, self.options()?.describe()))
    }

    /// `side 3, dimension 1 to 30`, with `between` for the comma.
    pub fn describe_shapes(&self, between: &str) -> Option<String> {
        match self {
            Self::Cubes { sides, dimensions, .. } => {
                Some(format!("side {sides}{between}dimension {dimensions}"))
            }
            Self::Boxes { sides, .. } => {
                let parts: Vec<String> =
                    sides.iter().map(|side| format!("{} {}", side.name, side.values)).collect();
                Some(parts.join(between))
            }
            Self::Listed(_) => None,
        }
    }

    /// Whether the variable runs through whole numbers with no gaps.
    pub fn is_consecutive(&self, variable: &Variable) -> bool {
        let has_no_gaps =
            |values: &Values, side| values.list(side).windows(2).all(|pair| pair[0] + 1 == pair[1]);
        match (self, variable) {
            (Self::Cubes { sides, .. }, Variable::Side) => has_no_gaps(sides, 0),
            (Self::Cubes { dimensions, .. }, Variable::Dimension) => has_no_gaps(dimensions, 0),
            (Self::Cubes { sides, options, .. }, Variable::Length) => {
                sides.list(0).into_iter().all(|side| has_no_gaps(&options.lengths, side))
            }
            (Self::Boxes { sides, .. }, Variable::Named { axis, .. }) => {
                has_no_gaps(&sides[*axis].values, 0)
            }
            (Self::Boxes { options, .. }, Variable::Length) => has_no_gaps(&options.lengths, 0),
            _ => false,
        }
    }

    pub fn first_shape(&self) -> Option<Shape> {
        let least = |values: &Values| values.list(0).first().copied();
        match self {
            Self::Cubes { sides, dimensions, .. } => {
                Shape::cube(least(sides)?, least(dimensions)?).ok()
            }
            Self::Boxes { sides, .. } => {
                Shape::new(sides.iter().filter_map(|side| least(&side.values))).ok()
            }
            Self::Listed(list) => list.first()?.shape().cloned(),
        }
    }

    /// The lengths, wraps and rules, unless each board has its own.
    pub fn options(&self) -> Option<&Options> {
        match self {
            Self::Cubes { options, .. } | Self::Boxes { options, .. } => Some(options),
            Self::Listed(_) => None,
        }
    }
}

fn numbered<'a, T>(
    recipes: impl Iterator<Item = T> + 'a,
    kept: Option<&'a [bool]>,
    build: impl Fn(T) -> Result<Case> + 'a,
) -> Box<dyn Iterator<Item = Result<Case>> + 'a> {
    let wanted = (0..)
        .zip(recipes)
        .filter(move |(number, _)| kept.is_none_or(|kept| kept[*number as usize]));
    Box::new(wanted.map(move |(number, recipe)| Ok(Case { number, ..build(recipe)? })))
}

/// Each way to take one value from each list, with the last running fastest.
fn combinations(lists: Vec<Vec<u64>>) -> impl Iterator<Item = Vec<u64>> {
    (0..lists.iter().map(Vec::len).product()).map(move |mut index: usize| {
        let mut values = vec![0; lists.len()];
        for (value, list) in values.iter_mut().zip(&lists).rev() {
            (*value, index) = (list[index % list.len()], index / list.len());
        }
        values
    })
}
