//! Every argument against plain minimax, on lines taken from the literal definition.

mod own;

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::Config;

use super::lines::Lines;
use super::provers::search::Search;
use super::*;
use crate::maths::board::{Board, Rule, Shape, Wrap};
use crate::maths::count;
use crate::maths::enumerate::Grid;
use crate::maths::testing::{all_lines, seeded, small_boards};

pub fn board(shape: &str, length: u64) -> Board {
    Board::new(shape.parse().unwrap(), length).unwrap()
}

pub fn win(player: Player) -> Outcome {
    Outcome::of(GameKind::Ordinary, Some(player))
}

fn within(budget: u64) -> Solver {
    Solver::default().with_budget(Some(budget))
}

pub fn solved(board: impl Into<Setup>) -> Solution {
    within(20_000_000).solve(board)
}

/// Tries every move, and knows nothing of threats, weights or symmetry.
pub struct Minimax {
    pub cells: usize,
    pub lines: Vec<u64>,
    game: GameKind,
    values: HashMap<(u64, u64), i8>,
}

impl Minimax {
    pub fn on(board: &Board) -> Self {
        let grid = Grid::of(board).unwrap();
        let lines = all_lines(board)
            .iter()
            .map(|line| line.iter().map(|cell| 1 << grid.index(cell)).sum())
            .collect();
        Self::new(grid.cells as usize, lines, GameKind::Ordinary)
    }

    fn new(cells: usize, lines: Vec<u64>, game: GameKind) -> Self {
        Self { cells, lines, game, values: HashMap::new() }
    }

    fn has_line(&self, marks: u64) -> bool {
        self.lines.iter().any(|line| line & !marks == 0)
    }

    /// 1, 0 or −1, for the player on move.
    fn value(&mut self, own: u64, other: u64) -> i8 {
        let is_other_first = other.count_ones() > own.count_ones();
        if self.has_line(other) && (is_other_first || self.game == GameKind::Ordinary) {
            return -1;
        }
        if let Some(&known) = self.values.get(&(own, other)) {
            return known;
        }
        let mut best = None;
        for cell in (0..self.cells).filter(|cell| (own | other) >> cell & 1 == 0) {
            best = best.max(Some(-self.value(other, own | 1 << cell)));
            if best == Some(1) {
                break;
            }
        }
        self.values.insert((own, other), best.unwrap_or(0));
        best.unwrap_or(0)
    }

    pub fn ending(&mut self, moves: &[usize]) -> Outcome {
        let marks = |skip| moves.iter().rev().skip(skip).step_by(2).map(|cell| 1 << cell).sum();
        let mover = Player::after(moves.len());
        let completes_line = match self.value(marks(1), marks(0)) {
            1 => Some(mover),
            0 => None,
            _ => Some(mover.other()),
        };
        Outcome::of(self.game, completes_line)
    }
}

/// Every board of up to three axes and this many cells, under every rule, wrap and length.
pub fn boards_up_to(cells: u64) -> Vec<Board> {
    let mut boards = Vec::new();
    let sides =
        (1..=cells).flat_map(|a| (1..=a).flat_map(move |b| (1..=b).map(move |c| [a, b, c])));
    for sides in sides.filter(|sides| sides.iter().product::<u64>() <= cells) {
        let dimension = sides.iter().filter(|&&side| side > 1).count().max(1);
        let shape = Shape::new(sides[..dimension].to_vec()).unwrap();
        for length in 1..=sides[0].max(6) + 1 {
            let plain = Board::new(shape.clone(), length).unwrap();
            boards.extend(Rule::ALL.map(|rule| plain.clone().with_rule(rule).unwrap()));
            for mask in 1..1 << dimension {
                let axes = (1..=dimension as u64).filter(|axis| mask >> (axis - 1) & 1 == 1);
                boards.push(plain.clone().with_wrap(Wrap::Axes(axes.collect())).unwrap());
            }
        }
    }
    boards
}

pub fn game(board: &Board, moves: &[usize]) -> Game {
    let words: Vec<String> = moves.iter().map(usize::to_string).collect();
    Game::parse(board, &words.join(" ")).unwrap()
}

#[test]
fn small_boards_agree_with_minimax() {
    let mut truths = HashMap::new();
    for board in boards_up_to(12) {
        let mut minimax = Minimax::on(&board);
        let same_game = (minimax.cells, minimax.lines.clone());
        let truth = match minimax.lines.is_empty() {
            true => Outcome::Draw,
            false => *truths.entry(same_game).or_insert_with(|| minimax.ending(&[])),
        };
        let Solution { outcome, certificate, .. } = solved(&board);
        assert_eq!(outcome.name(), truth.name(), "{board}");
        assert!(certificate.unwrap().verify(&board).unwrap().is_ok(), "{board}");
        // The search alone, on boards that the cheap arguments keep from it.
        let lines = Lines::of(&board).unwrap();
        let found = Search::new(u64::MAX).can_win(&lines, Player::First, &[]).unwrap();
        assert_eq!(found.attacker_wins, truth != Outcome::Draw, "{board}");
    }
}

#[test]
fn known_boards_have_their_outcomes_and_reasons() {
    use Outcome::{Draw, FirstPlayerWin, Unknown};
    const HUGE: u64 = 1_000_000_000_000_000_000;
    for (shape, length, outcome, reason) in [
        ("3^2", 3, Draw, "search"),
        ("3^3", 3, FirstPlayerWin, "search"),
        ("3^5", 3, FirstPlayerWin, "search"),
        ("4x3", 3, FirstPlayerWin, "search"),
        ("5x5", 4, Draw, "search"),
        ("6x5", 4, FirstPlayerWin, "search"),
        ("4^2", 4, Draw, "erdos-selfridge"),
        ("8^3", 8, Draw, "erdos-selfridge"),
        ("12^4", 12, Draw, "pairing"),
        ("7^3", 7, Draw, "cover"),
        ("10^4", 10, Draw, "cover"),
        ("30x30", 9, Draw, "pairing"),
        ("7x7", 5, Draw, "search"),
        ("3^9", 3, FirstPlayerWin, "no-drawn-filling"),
        ("3^10000000", 3, FirstPlayerWin, "no-drawn-filling"),
        ("4^100000", 4, Unknown, "too-large"),
        ("1000x1000", 3, Unknown, "too-large"),
        ("3^10000000", 4, Draw, "no-lines"),
        ("3^10000000", 2, FirstPlayerWin, "short-lines"),
        ("1^10000000", 1, FirstPlayerWin, "short-lines"),
        ("1000000^1000", 1_000_000, Draw, "erdos-selfridge"),
        (&format!("{HUGE}^10000000"), HUGE, Draw, "erdos-selfridge"),
    ] {
        let board = board(shape, length);
        let solution = solved(&board);
        assert_eq!((solution.outcome, solution.reason.name()), (outcome, reason), "{board}");
        if let Some(certificate) = solution.certificate {
            assert!(certificate.verify(&board).unwrap().is_ok(), "{board}");
        }
    }
}

#[test]
fn pairings_exist_where_they_are_known_to() {
    for (side, dimension, pairs) in
        [(5, 2, Some(12)), (8, 3, Some(244)), (4, 2, None), (7, 3, None)]
    {
        assert_eq!(pairing(&Board::cube(side, dimension).unwrap()).map(|p| p.len()), pairs);
    }
}

#[test]
fn the_budget_is_exact_and_results_repeat() {
    let board = board("6x5", 4);
    let Solution { reason, certificate, .. } = solved(&board);
    let needed = reason.positions().unwrap();
    let again = within(needed).solve(&board);
    assert_eq!((again.reason, again.certificate), (reason, certificate));
    for positions in [0, needed - 1] {
        let short = within(positions).solve(&board);
        assert_eq!(short.reason.basis, Basis::Budget { positions });
        assert_eq!((short.outcome, short.certificate), (Outcome::Unknown, None));
    }
}

/// Whoever has the strategy follows the certificate's advice, against every line of play.
#[test]
fn a_certificate_advises_to_the_end_of_the_game() {
    for (board, owner) in [(board("4x3", 3), Player::First), (board("3x3", 3), Player::Second)] {
        let certificate = solved(&board).certificate.unwrap();
        let verified = certificate.verify(&board).unwrap().unwrap();
        let mut pending = vec![Vec::new()];
        while let Some(moves) = pending.pop() {
            let game = game(&board, &moves);
            if game.won_line.is_some() || moves.len() == game.lines.cells() {
                let winner = game.won_line.map(|_| game.to_move().other());
                assert!(winner == Some(owner) || (winner, owner) == (None, Player::Second));
                continue;
            }
            let next = verified.replay(&game.lines).unwrap().follow(&moves).unwrap();
            let cells = (0..game.lines.cells()).filter(|cell| !moves.contains(cell));
            let played = cells.filter(|&cell| game.to_move() != owner || next == Some(cell));
            let before = pending.len();
            pending.extend(played.map(|cell| [&moves[..], &[cell]].concat()));
            assert!(pending.len() > before, "{board}: no advice after {moves:?}");
        }
    }
}

/// Plays the certificate's strategy against an opponent who completes lines when it can, and
/// otherwise takes one of the cells on which its lines weigh most.
fn winner_against(verified: &Verified, random: &mut fastrand::Rng) -> Option<Player> {
    let (mut game, owner) = (Game::new(verified.setup()).unwrap(), verified.owner().unwrap());
    let lines = Lines::of(verified.setup()).unwrap();
    let guide = guide::Guide::new(verified, &lines).unwrap();
    while !game.is_over() {
        let cell = match game.to_move() == owner {
            true => guide.next(&game.moves),
            false => game.threats(owner.other()).pop().or_else(|| {
                random.choice(
                    certificate::MarkedBoard::after(&lines, owner, &game.moves).heaviest_cells(4),
                )
            }),
        };
        game.play(cell.unwrap()).unwrap();
    }
    game.won_line.map(|_| game.to_move().other())
}

#[test]
fn every_kind_of_strategy_holds_in_play() {
    let mut random = fastrand::Rng::with_seed(49);
    for (shape, length, games) in [
        ("2x2", 2, 5),
        ("3x3", 4, 1),
        ("4x4", 4, 50),
        ("5x5", 4, 200),
        ("6x5", 4, 200),
        ("7x6", 5, 100),
        ("7^3", 7, 3),
        ("20x20", 9, 2),
    ] {
        let board = board(shape, length);
        let certificate = solved(&board).certificate.unwrap();
        let verified = certificate.verify(&board).unwrap().unwrap();
        for _ in 0..games {
            let is_won = winner_against(&verified, &mut random) == Some(Player::First);
            assert_eq!(is_won, certificate.outcome == Outcome::FirstPlayerWin, "{board}");
        }
    }
}

#[test]
fn a_verified_certificate_gives_back_its_reason() {
    let boards =
        [("3x3", 4), ("2x2", 2), ("4x4", 4), ("11^4", 11), ("20x20", 9), ("7^3", 7), ("3^9", 3)];
    for board in boards.map(|(shape, length)| board(shape, length)) {
        let Solution { reason, certificate, .. } = solved(&board);
        let certificate = certificate.unwrap();
        let verified = certificate.verify(&board).unwrap().unwrap();
        assert_eq!(verified.reason(), reason);
        assert_eq!(verified.cover().is_some(), ["pairing", "cover"].contains(&reason.name()));
    }
}

#[test]
fn a_main_line_is_legal_and_ends_in_a_double_threat() {
    for board in [board("3^3", 3), board("4x3", 3), board("6x5", 4), board("2x2", 2)] {
        let certificate = solved(&board).certificate.unwrap();
        let verified = certificate.verify(&board).unwrap().unwrap();
        let MainLine { moves, threats, .. } = verified.main_line().unwrap();
        assert!(threats.len() >= 2 && game(&board, &moves).threats(Player::Second).is_empty());
        for (block, win) in [(threats[0], threats[1]), (threats[1], threats[0])] {
            let ended = game(&board, &[&moves[..], &[block, win]].concat());
            assert!(ended.won_line.is_some() && ended.to_move() == Player::Second, "{board}");
        }
    }
}

#[test]
fn a_small_budget_stops_the_hunt_for_a_cover() {
    for (side, dimension) in [(9, 4), (13, 5)] {
        let solution = within(200_000).solve(&Board::cube(side, dimension).unwrap());
        assert_eq!(solution.reason.basis, Basis::Budget { positions: 200_000 });
    }
}

#[test]
fn moves_are_read_in_each_spelling() {
    let board = board("4x3", 3);
    for text in ["1,1 3,0", "(1,1) (3,0)", "(1, 1), (3, 0)", "[1 1][3 0]", "5 3", " 1,1; 3,0 "] {
        assert_eq!(Game::parse(&board, text).unwrap().moves, [5, 3], "{text}");
    }
    for text in ["1, 1", "1,1 3", "1,1,3,0", "0,3", "12", "(1,1", "1,1 1,1", "a1", "0 4 1 5 2 6"] {
        assert!(Game::parse(&board, text).is_err(), "{text}");
    }
}

/// Boards that minimax can finish once all but nine cells are taken.
fn playable_boards() -> impl Strategy<Value = Board> {
    small_boards().prop_filter("too large, or with little to play for", |board| {
        count::cells(board) <= 30u8.into() && count::lines(board) > 1u8.into() && board.length() > 1
    })
}

/// Whether every set of lines covers twice as many cells, which is Hall's condition for a pairing.
fn has_hall_property(lines: &[u64]) -> bool {
    (0..1u32 << lines.len()).all(|set| {
        let chosen = lines.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1);
        chosen.fold(0, |cells, (_, line)| cells | line).count_ones() >= 2 * set.count_ones()
    })
}

#[test]
fn a_pairing_is_found_exactly_when_hall_allows_one() {
    for board in boards_up_to(30).iter().filter(|b| (2..=4).contains(&count::lines(b).bits())) {
        let lines = Minimax::on(board).lines;
        assert_eq!(pairing(board).is_some(), has_hall_property(&lines), "{board}");
    }
}

proptest! {
    #![proptest_config(Config { max_local_rejects: 1_000_000, ..seeded(600) })]

    #[test]
    fn positions_agree_with_minimax(
        board in playable_boards(),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 30),
        left in 0..=9usize,
    ) {
        let mut minimax = Minimax::on(&board);
        let (mut moves, mut marks) = (Vec::new(), [0u64; 2]);
        for pick in &picks[..minimax.cells.saturating_sub(left)] {
            let own = marks[moves.len() % 2];
            let free = (0..minimax.cells).filter(|cell| !moves.contains(cell));
            let quiet: Vec<usize> = free.filter(|cell| !minimax.has_line(own | 1 << cell)).collect();
            if quiet.is_empty() {
                break;
            }
            marks[moves.len() % 2] |= 1 << pick.get(&quiet);
            moves.push(*pick.get(&quiet));
        }
        let truth = minimax.ending(&moves);
        let game = game(&board, &moves);
        let certificate = within(20_000).solve(&board).certificate;
        let saved = certificate.map(|it| SavedProof { name: String::new(), certificate: it.into(), origin: Default::default() });
        for proofs in [Vec::new(), Vec::from_iter(saved)] {
            let analysis = within(u64::MAX).with_proofs(proofs).analyse(&game).unwrap();
            prop_assert_eq!(analysis.outcome, truth, "{} after {:?}", board, moves);
            let is_lost = truth == win(game.to_move().other());
            match analysis.next {
                Some(next) => {
                    prop_assert!(!is_lost && !moves.contains(&next));
                    prop_assert_eq!(minimax.ending(&[&moves[..], &[next]].concat()), truth);
                }
                None => prop_assert!(is_lost || analysis.is_over()),
            }
        }
    }

    #[test]
    fn no_list_of_moves_panics(text in "[0-9(),; \\[\\]é-]{0,16}") {
        let _ = Game::parse(&board("3x3", 3), &text);
    }
}
