//! The metrics that come from a census of play.

use num_bigint::BigUint;

use super::COUNT;
use crate::maths::any_board::AnyBoard;
use crate::maths::metric::cost::Pricing;
use crate::maths::metric::{Breakdown, Key, Keys, Kind, Metric, Parts, Value};
use crate::maths::positions::{self, ByResult};

const OF_POSITIONS: Metric = Metric { cost: Pricing::Positions, ..COUNT };
const OF_GAMES: Metric = Metric { cost: Pricing::Games, ..COUNT };

const RESULTS: [&str; 3] = ["first", "second", "draw"];
const OF_RESULT: [fn(ByResult) -> u128; 3] = [|it| it.first, |it| it.second, |it| it.draw];

const BY_MOVE: Breakdown = Breakdown {
    variable: "move",
    field: "move",
    symbol: "move",
    axis: "moves made",
    meaning: "Move 0 is the empty board.",
    counted: "positions",
    table: "positions-by-move",
    caption: "Positions, by the number of moves made.",
    keys: moves_from(|_| 0),
    is_list: false,
    has_ratios: false,
    phrase: |moves, value| format!("move {moves}: {value}"),
};

const BY_RESULT: Breakdown = Breakdown {
    variable: "result",
    field: "result",
    symbol: "result",
    axis: "",
    meaning: "“First” and “second” name the winner. Every possible game counts once, however badly it is played.",
    counted: "games",
    table: "games-by-result",
    caption: "Games, by whether the first player wins, the second does, or it is a draw.",
    keys: Keys::Words(&RESULTS),
    is_list: false,
    has_ratios: false,
    phrase: |result, value| format!("{result}: {value}"),
};

pub static POSITIONS: Metric = Metric {
    name: "positions",
    label: "positions",
    definition: "The positions that play can reach, the empty board among them. Play stops at a line or a full board.",
    compute: |subject| Some(Value::Count(subject.census()?.positions().into())),
    ..OF_POSITIONS
};

pub static POSITIONS_BY_MOVE: Metric = Metric {
    name: "positions_by_move",
    label: "positions by move",
    definition: "The positions that play can reach, split by the number of moves made.",
    kind: Kind::Breakdown(&BY_MOVE),
    compute: |subject| Some(by_move(&subject.census()?.positions_by_move)),
    ..OF_POSITIONS
};

pub static DISTINCT_POSITIONS: Metric = Metric {
    name: "distinct_positions",
    label: "distinct positions",
    definition: "The positions, counting as one those that differ by a rotation or reflection of the box that maps lines to lines, or by a shift along an axis that wraps.",
    compute: |subject| Some(Value::Count(subject.classes()?.by_move.iter().sum())),
    ..OF_POSITIONS
};

pub static DISTINCT_POSITIONS_BY_MOVE: Metric = Metric {
    name: "distinct_positions_by_move",
    label: "distinct positions by move",
    definition: "The distinct positions, split by the number of moves made.",
    kind: Kind::Breakdown(&Breakdown {
        table: "distinct-positions-by-move",
        caption: "Positions up to symmetry, by the number of moves made.",
        ..BY_MOVE
    }),
    compute: |subject| Some(by_move(&subject.classes()?.by_move)),
    ..OF_POSITIONS
};

pub static FINAL_POSITIONS: Metric = Metric {
    name: "final_positions",
    label: "final positions",
    definition: "The positions at which play stops, with a line or a full board.",
    compute: |subject| Some(Value::Count(subject.census()?.final_positions.total().into())),
    ..OF_POSITIONS
};

pub static DISTINCT_FINAL_POSITIONS: Metric = Metric {
    name: "distinct_final_positions",
    label: "distinct final positions",
    definition: "The distinct positions at which play stops.",
    compute: |subject| Some(Value::Count(subject.classes()?.final_positions.into())),
    ..OF_POSITIONS
};

pub static POSITIONS_BY_RESULT: Metric = Metric {
    name: "positions_by_result",
    label: "final positions by result",
    definition: "The final positions, split by whether the first player has won, the second has, or it is a draw.",
    kind: Kind::Breakdown(&Breakdown {
        meaning: "“First” and “second” name the winner. A final position counts once, however many games end in it.",
        counted: "positions",
        table: "positions-by-result",
        caption: "Final positions, by whether the first player has won, the second has, or it is a draw.",
        ..BY_RESULT
    }),
    compute: |subject| Some(by_result(subject.census()?.final_positions)),
    ..OF_POSITIONS
};

pub static TREE_NODES: Metric = Metric {
    name: "tree_nodes",
    label: "nodes of the game tree",
    definition: "The nodes of the game tree, its root among them. There is one for each sequence of moves, finished or not.",
    compute: |subject| Some(Value::Count(subject.census()?.tree_nodes.into())),
    ..OF_POSITIONS
};

pub static GAMES: Metric = Metric {
    name: "games",
    label: "games",
    definition: "The sequences of moves from the empty board to a line or a full board.",
    compute: |subject| Some(Value::Count(subject.census()?.games().total().into())),
    ..OF_GAMES
};

pub static GAMES_BY_RESULT: Metric = Metric {
    name: "games_by_result",
    label: "games by result",
    definition: "The games, split by whether the first player wins, the second does, or it is a draw. A share of them is not a chance, since random play meets a short game more often than a long one.",
    kind: Kind::Breakdown(&BY_RESULT),
    compute: |subject| Some(by_result(subject.census()?.games())),
    ..OF_GAMES
};

pub static GAMES_BY_MOVE: Metric = Metric {
    name: "games_by_move",
    label: "games by move",
    definition: "The games, split by the move that ends them.",
    kind: Kind::Breakdown(&Breakdown {
        axis: "the last move",
        meaning: "Every possible game counts once, however badly it is played.",
        counted: "games",
        table: "games-by-move",
        caption: "Games, by the move that ends them.",
        keys: moves_from(|_| 1),
        ..BY_MOVE
    }),
    compute: |subject| {
        let games = subject.census()?.games_by_move.iter();
        Some(Value::Parts(Parts::keyed(
            games.map(|(last, games)| (Key::Number(*last), BigUint::from(games.total()))),
        )))
    },
    ..OF_GAMES
};

pub static CHANCE_BY_RESULT: Metric = Metric {
    name: "chance_by_result",
    label: "chance at random",
    definition: "The chance that the first player wins, that the second does, and of a draw, under random play. Each player takes any free cell with equal chance.",
    kind: Kind::Breakdown(&Breakdown {
        meaning: "“First” and “second” name the winner. Each player takes any free cell with equal chance.",
        counted: "chance",
        table: "chance-by-result",
        caption: "The chance of each result under random play.",
        has_ratios: true,
        ..BY_RESULT
    }),
    compute: |subject| {
        let census = subject.census()?;
        let chances =
            OF_RESULT.map(|of_result| Value::ratio(census.chance(|_, games| of_result(games))));
        Some(Value::Parts(Parts::keyed(Key::words(&RESULTS).zip(chances))))
    },
    ..OF_GAMES
};

pub static CHANCE_BY_MOVE: Metric = Metric {
    name: "chance_by_move",
    label: "chance of ending",
    definition: "The chance that the game ends at each move, under random play. Each player takes any free cell with equal chance.",
    kind: Kind::Breakdown(&Breakdown {
        axis: "the last move",
        meaning: "Each player takes any free cell with equal chance.",
        counted: "chance",
        table: "chance-by-move",
        caption: "The chance that random play ends at each move.",
        keys: moves_from(|_| 1),
        has_ratios: true,
        ..BY_MOVE
    }),
    compute: |subject| {
        let census = subject.census()?;
        let chance = |last| census.chance(|at, games| if at == last { games.total() } else { 0 });
        let chances = census
            .games_by_move
            .iter()
            .map(|&(last, _)| (Key::Number(last), Value::ratio(chance(last))));
        Some(Value::Parts(Parts::keyed(chances)))
    },
    ..OF_GAMES
};

const fn moves_from(first: fn(&AnyBoard) -> u64) -> Keys {
    let last = |board: &AnyBoard| positions::cells(board).map_or(u64::MAX, u64::from);
    Keys::Run { first, last, shown: positions::MAX_CELLS as u64, unit: "cells" }
}

fn by_move(counts: &[u64]) -> Value {
    Value::Parts(Parts::run(0, counts.iter().map(|&count| BigUint::from(count))))
}

fn by_result(counts: ByResult) -> Value {
    let counts = OF_RESULT.map(|of_result| BigUint::from(of_result(counts)));
    Value::Parts(Parts::keyed(Key::words(&RESULTS).zip(counts)))
}
