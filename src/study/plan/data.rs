//! The numbers of a user's file, by the boards that they are about.

use std::collections::HashMap;

use crate::base::diagnostic::normal_name;
use crate::maths::metric::Value;
use crate::study::sweep::{Case, Variable};

/// The value of each of a file's variables, in its standard spelling. It is empty where a board has none.
pub type Address = Vec<String>;

#[derive(Debug)]
pub struct DataFile {
    pub name: String,
    /// Those that say which board a row is about.
    pub variables: Vec<Variable>,
    pub boards: HashMap<Address, Record>,
}

#[derive(Debug)]
pub struct Record {
    /// One for each of the file's own columns.
    pub values: Vec<Option<Value>>,
    /// How many of the file's rows it comes from.
    pub rows: usize,
}

impl DataFile {
    /// A file may call a board by the name that it has in `boards`, or by its sides.
    pub fn find(&self, case: &Case) -> Option<(&Address, &Record)> {
        let board = case.board.regular();
        let sides = board.filter(|it| it.dimension() <= 1000).map(|it| it.shape().ascii());
        let names =
            case.name().map(str::to_owned).into_iter().chain(sides).chain([case.board.to_string()]);
        let tries = if self.variables.contains(&Variable::Board) { usize::MAX } else { 1 };
        names.take(tries).find_map(|name| {
            let spelt = |variable: &Variable| match variable {
                Variable::Board => Some(normal_name(&name)),
                Variable::Side => case.board.side().map(|side| side.to_string()),
                Variable::Wrap => board.map(|board| board.wrap().to_string()),
                variable => variable.of(case).map(|setting| setting.to_string()),
            };
            self.boards.get_key_value(&Address::from_iter(
                self.variables.iter().map(|it| spelt(it).unwrap_or_default()),
            ))
        })
    }
}
