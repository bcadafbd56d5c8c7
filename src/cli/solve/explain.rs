//! `solve --explain`: a strategy for people, as text or as JSON.

use std::fmt;

use serde::Serialize;

use crate::maths::any_board::Cell;
use crate::maths::board::CellName;
use crate::maths::game::{self, Basis, Outcome, Verified};

/// Enough for every different reply on 4³, and few enough to read.
const MAX_OPENINGS: usize = 20;
const WIDTH: usize = 80;

const IDEA_OF_A_WIN: &str = "A threat is a line that lacks one mark, and it must be blocked at \
    once. The first player builds up to a run of threats, each of which leaves the second player \
    one move. The last makes two threats at once, and only one can be blocked.";
const IDEA_OF_A_DRAW: &str = "The second player answers from a table of positions until the rest \
    is routine: the first player's open lines are too few to matter, or each holds a pair of cells \
    in which one answers the other, or the second player wins by a run of threats.";
const IDEA_OF_BREAKING: &str = "Breaker answers from a table of positions until the rest is \
    routine: Maker's open lines are too few to matter, or each holds a pair of cells in which one \
    answers the other.";

#[derive(Serialize)]
pub struct Strategy {
    idea: String,
    openings: Vec<Opening>,
    other_openings: usize,
    main_line: Option<Line>,
}

#[derive(Serialize)]
struct Opening {
    reply: CellName,
    alike: usize,
    answer: CellName,
    forced_win: Option<Line>,
}

#[derive(Serialize)]
struct Line {
    moves: Vec<CellName>,
    quiet_moves: usize,
    threats: Vec<CellName>,
}

impl Strategy {
    pub fn of(verified: &Verified) -> Self {
        let reason = verified.reason();
        let idea = match (&reason.basis, reason.outcome()) {
            (Basis::SavedSearch { .. }, Outcome::Draw) => IDEA_OF_A_DRAW.to_owned(),
            (Basis::SavedSearch { .. }, Outcome::BreakerWin) => IDEA_OF_BREAKING.to_owned(),
            (Basis::SavedSearch { .. }, _) => reason.game.with_player_names(IDEA_OF_A_WIN),
            _ => reason.argument(),
        };
        let Some(found) = verified.explain(MAX_OPENINGS) else {
            return Self { idea, openings: Vec::new(), other_openings: 0, main_line: None };
        };
        let point = |cell: Cell| verified.setup().board.cell_name(cell);
        let line = |line: game::MainLine| Line {
            moves: line.moves.into_iter().map(point).collect(),
            quiet_moves: line.quiet_moves,
            threats: line.threats.into_iter().map(point).collect(),
        };
        let opening = |opening: game::Opening| Opening {
            reply: point(opening.reply),
            alike: opening.alike,
            answer: point(opening.answer),
            forced_win: opening.forced_win.map(line),
        };
        Self {
            idea,
            openings: found.openings.into_iter().map(opening).collect(),
            other_openings: found.other_openings,
            main_line: found.main_line.map(line),
        }
    }

    fn write_openings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (owner, opponent, heading) = match self.main_line.as_ref().map(|line| &line.moves[0]) {
            Some(first) => ('X', 'O', format!("X opens at {first}. Against each different reply")),
            None => ('O', 'X', "X moves first. Against each different opening".to_owned()),
        };
        writeln!(f, "\n{heading}, up to symmetry:")?;
        for Opening { reply, alike, answer, forced_win } in &self.openings {
            let others = if *alike > 1 { format!(" or {} like it", alike - 1) } else { "".into() };
            write!(f, "  {opponent} {reply}{others}: {owner} {answer}")?;
            if let Some(line) = forced_win {
                for (player, cell) in [opponent, owner].iter().cycle().zip(&line.moves[3..]) {
                    write!(f, ", {player} {cell}")?;
                }
                write!(f, " and wins")?;
            }
            writeln!(f)?;
        }
        if self.other_openings > 0 {
            writeln!(f, "  and {} more, which `toolkit play` answers", self.other_openings)?;
        } else if self.openings.iter().all(|opening| opening.forced_win.is_some()) {
            writeln!(f, "Each later move of O is a forced block, so this is the whole strategy.")?;
        }
        Ok(())
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{}", wrapped(&self.idea))?;
        if !self.openings.is_empty() {
            self.write_openings(f)?;
        }
        self.main_line.iter().try_for_each(|line| write!(f, "\nMain line:\n{line}"))
    }
}

/// One row for each move of the first player, with the reply to it.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (turn, moves) in self.moves.chunks(2).enumerate() {
            write!(f, "{:>4}. X {}", turn + 1, moves[0])?;
            match moves.get(1) {
                Some(reply) if 2 * turn < self.quiet_moves => writeln!(f, "  O {reply}")?,
                Some(reply) => writeln!(f, "  O {reply}, forced")?,
                None if self.threats.is_empty() => writeln!(f, "  completes a line")?,
                None => {
                    let threats: Vec<String> =
                        self.threats.iter().map(CellName::to_string).collect();
                    writeln!(f, "  threatens each of {}", threats.join(" "))?;
                }
            }
        }
        Ok(())
    }
}

fn wrapped(text: &str) -> String {
    let mut rows: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match rows.last_mut() {
            Some(row) if row.len() + word.len() < WIDTH => *row += &format!(" {word}"),
            _ => rows.push(word.to_owned()),
        }
    }
    rows.join("\n")
}
