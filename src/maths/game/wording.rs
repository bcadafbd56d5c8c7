//! Each reason in words: as a general argument, and as a sentence about one board.

use std::fmt;

use num_bigint::BigUint;

use super::outcome::{Basis, Reason};
use super::provers::search;
use super::setup::GameKind;
use crate::base::exact::{grouped, readable, superscript, whole};
use crate::maths::any_board::MAX_LISTED;

impl Reason {
    /// The general argument, which is the same for all reasons with the same mark.
    pub fn argument(&self) -> String {
        self.game.with_player_names(self.basis.argument(self.game))
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.game.with_player_names(&self.basis.sentence(self.game)))
    }
}

impl Basis {
    fn argument(&self, game: GameKind) -> &'static str {
        match self {
            Self::NoLines => "On a board with no lines, nobody can complete one.",
            Self::ShortLines { .. } => {
                "If a line is one cell, the first move wins. If it is two cells, the first player \
                 takes a cell on two lines, and the second player can block only one."
            }
            Self::ErdosSelfridge { .. } | Self::ErdosSelfridgeByDigits { .. } => {
                "Give each unblocked line a weight that doubles with every mark of the first player \
                 on it. The second player always takes the cell whose lines weigh most, which keeps \
                 the total from growing. With few enough lines, the total never reaches the weight \
                 of one complete line."
            }
            Self::Beck { .. } => {
                "Give each unblocked line a weight that doubles with every mark of the first player \
                 on it. The first player always takes the cell whose lines weigh most, and the reply \
                 can then lower the total only a little. With enough lines for each cell, some weight \
                 is left when the board is full, and that is a complete line."
            }
            Self::Pairing { .. } | Self::SharedPairs { .. } => {
                "Some cells are put in pairs so that every line holds a whole pair. When the first \
                 player takes one cell of a pair, the second player takes the other, and so has a \
                 mark on every line before it can be completed."
            }
            Self::Cover { .. } => {
                "Cells are set aside in pairs and in small blocks, such as the nine cells where \
                 three rows cross three columns. The second player answers each move inside its \
                 pair or block, and so gets a mark on every line that it serves. Every line is \
                 served by a pair or a block."
            }
            Self::NoDrawnFilling { .. } => match game {
                GameKind::Ordinary => {
                    "Every way to fill one corner of the board with two kinds of mark makes a line, so \
                     no game is drawn. The second player cannot have a winning strategy, because the \
                     first could make any move and then copy it. So the first player wins, though this \
                     does not say how."
                }
                GameKind::MakerBreaker => {
                    "Every way to fill one corner of the board with two kinds of mark makes a line. So \
                     whoever starts the ordinary game can force a line, and so can the first player \
                     here, though this does not say how."
                }
            },
            Self::Search { .. } | Self::SavedSearch { .. } => {
                "A computer search found a strategy: one with which the first player completes a \
                 line, or one with which the second player prevents that. A separate checker then played it against every reply."
            }
            Self::Budget { .. } | Self::Memory { .. } | Self::Unconfirmed => {
                "No quick argument applies, and the search stopped without a proof. Nothing is \
                 claimed about the outcome."
            }
            Self::TooLarge => {
                "No quick argument applies, and the board is too large to search. Nothing is \
                 claimed about the outcome."
            }
        }
    }
}

fn achievement(first_player_wins: bool) -> &'static str {
    match first_player_wins {
        true => "first player wins against every defence",
        false => "second player stops every attack",
    }
}

impl Basis {
    fn sentence(&self, game: GameKind) -> String {
        const BLOCKS: &str =
            "The second player can block every line, by the Erdős–Selfridge theorem";
        let number = |number: &BigUint| readable(&whole(number.clone()));
        match self {
            Self::NoLines => String::from("The board has no lines, so nobody can complete one."),
            Self::ShortLines { length: 1 } => {
                String::from("Every cell is a line, so the first move wins.")
            }
            Self::ShortLines { .. } => String::from(
                "The first player takes a cell that lies on two lines of two cells, and the second \
                 player can block only one.",
            ),
            Self::ErdosSelfridge { lines, most_through_cell, is_exact, length } => format!(
                "{BLOCKS}: the number of lines ({}) plus the most through one cell ({}{}) is less \
                 than 2{}.",
                number(lines),
                if *is_exact { "" } else { "at most " },
                number(most_through_cell),
                superscript(length)
            ),
            Self::ErdosSelfridgeByDigits { digits, length } => format!(
                "{BLOCKS}: there are fewer than 10{} lines, and twice that is less than 2{}.",
                superscript(digits),
                superscript(length)
            ),
            Self::Beck { lines, cells, overlap, length } => format!(
                "The first player can force a line, by Beck's criterion: the lines ({}) divided by \
                 the cells ({}) exceed 2{} times the most lines that share two cells (at most {}).",
                number(lines),
                number(cells),
                superscript(*length as i64 - 3),
                grouped(overlap)
            ),
            Self::Pairing { pairs } => format!(
                "Each of the {} lines has a pair of cells to itself, and the second player answers \
                 a move in a pair by taking its other cell.",
                grouped(pairs)
            ),
            Self::SharedPairs { pairs, lines } => format!(
                "Each of the {} lines holds one of {} shared pairs of cells, and the second player \
                 answers a move in a pair by taking its other cell.",
                grouped(lines),
                grouped(pairs)
            ),
            Self::Cover { pairs, blocks } => format!(
                "A cover of {} pairs and {} blocks of cells meets every line, and the second player \
                 answers each move inside its pair or block.",
                grouped(pairs),
                grouped(blocks)
            ),
            Self::NoDrawnFilling { corner } => match game {
                GameKind::Ordinary => format!(
                    "The board contains {corner}, which cannot be filled without making a line. So no \
                     game is drawn, and the first player wins by strategy stealing."
                ),
                GameKind::MakerBreaker => format!(
                    "The board contains {corner}, which cannot be filled without making a line. So the \
                     first player can force a line, by strategy stealing in the ordinary game."
                ),
            },
            Self::SavedSearch { first_player_wins, entries } => format!(
                "A certificate holds a strategy of {} {}, with which the {}.",
                grouped(entries),
                if *entries == 1 { "entry" } else { "entries" },
                achievement(*first_player_wins)
            ),
            Self::Search { first_player_wins, positions } => format!(
                "A search of {} positions found a strategy with which the {}.",
                grouped(positions),
                achievement(*first_player_wins)
            ),
            Self::Budget { positions } => format!(
                "The search reached its budget of {} {} without a proof.",
                grouped(positions),
                if *positions == 1 { "position" } else { "positions" }
            ),
            Self::Memory { positions } => format!(
                "The search filled its table of {} MB after {} positions, without a proof.",
                search::MAX_MEGABYTES,
                grouped(positions)
            ),
            Self::TooLarge => format!(
                "No counting argument, pairing or cover was found, and the board is too large to \
                 search. A search takes up to {} cells, and {} along all lines together; a pairing \
                 or a cover takes up to {} of each.",
                grouped(search::MAX_CELLS),
                grouped(search::MAX_CELLS_ALONG_LINES),
                grouped(MAX_LISTED)
            ),
            Self::Unconfirmed => String::from(
                "The search found a strategy that the checker refused, so nothing is claimed. \
                 Please report this board as a bug.",
            ),
        }
    }
}
