//! What each free cell of a position gives, as the next move.

use crate::base::diagnostic::{Error, Result};
use crate::maths::any_board::Cell;
use crate::maths::game::{self, Game, Outcome};
use crate::maths::metric::{self, Value};
use crate::study::measure::Meter;
use crate::study::plan::{Column, Games};
use crate::study::sweep::Case;

#[derive(Clone)]
pub enum Worth {
    Number(Value),
    Outcome(Outcome),
}

/// Of the cells that a symmetry makes alike, only one is worked out.
pub fn worth(column: &Column, mut game: Game, games: &Games) -> Result<Vec<(Cell, Worth)>> {
    if game.is_over() {
        return Err(Error::new("the game is over, so there is no next move to give a `value`")
            .help("take a move back"));
    }
    let (holders, alike, played) =
        (game.holders(), game::least_alike(&game), game.cells_taken().len());
    let mut all: Vec<(Cell, Worth)> = Vec::new();
    for cell in (0..holders.len()).filter(|&cell| holders[cell].is_none()) {
        let worth = match all.iter().find(|(other, _)| *other == alike[cell]) {
            Some((_, known)) => known.clone(),
            None => game.play(cell).and_then(|()| of_position(column, &game, games))?,
        };
        game.rewind(played);
        all.push((cell, worth));
    }
    Ok(all)
}

fn of_position(column: &Column, game: &Game, games: &Games) -> Result<Worth> {
    if column.is(&metric::OUTCOME) {
        return Ok(Worth::Outcome(games.solver.for_a_sweep().analyse(game)?.outcome));
    }
    let case = Case::new(game.board().clone(), game.setup().game).starting(game)?;
    column.cost(games.size(&case)?)?;
    Meter::new(&case, games).value(column)?.map(Worth::Number).ok_or_else(|| {
        Error::new(format!(
            "`{}` is undefined on {case} after {}",
            column.name(),
            game.moves_text()
        ))
        .help("choose a quantity that every move has")
    })
}
