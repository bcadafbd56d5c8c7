//! The arguments that say whether a player can force a win, from the cheapest to the dearest.

use std::cell::OnceCell;

use crate::maths::any_board::{Cell, Size};
use crate::maths::game::certificate::{
    COUNTING_PROOFS, Formulas, MarkedBoard, Method, Proof, Side, Verified, WHOLE, answers_due,
    by_listing, check_cover, most_through_two_cells,
};
use crate::maths::game::lines::Lines;
use crate::maths::game::outcome::{Argument, Basis, Outcome};
use crate::maths::game::play::Game;
use crate::maths::game::provers::search::{self, Search};
use crate::maths::game::provers::{cover, filling, pairing, shared_pairs};
use crate::maths::game::setup::{Player, Setup};
use crate::maths::game::strategy::{Block, Cover, Pair};

const MAX_WEIGHED_LENGTH: usize = 32;

/// The time to list one cell of one line, and then to pair it or to set up a search.
const NANOSECONDS_TO_LIST: u64 = 250;

/// Whether a player can force a win.
pub struct Shown {
    pub can_win: bool,
    /// A move that achieves that, or prevents it.
    pub next: Option<Cell>,
    pub by: Argument,
    /// How many positions were searched for it.
    pub positions: u64,
    /// What it shows of the empty board, if play starts there.
    pub proof: Option<(Basis, Proof)>,
}

impl Shown {
    fn new(can_win: bool, next: Option<Cell>, by: Argument) -> Self {
        Self { can_win, next, by, positions: 0, proof: None }
    }
}

/// One position, and the work that the questions about its two players share.
pub struct Ladder<'a> {
    setup: &'a Setup,
    /// `None` on an empty board, whose lines are listed only if some argument needs them.
    game: Option<&'a Game>,
    certificate: Option<&'a Verified>,
    budget: u64,
    listed: OnceCell<Result<Lines, Basis>>,
    cover: OnceCell<Result<Cover, Basis>>,
}

impl<'a> Ladder<'a> {
    pub fn on_empty_board(setup: &'a Setup, budget: u64) -> Self {
        Self {
            setup,
            game: None,
            certificate: None,
            budget,
            listed: OnceCell::new(),
            cover: OnceCell::new(),
        }
    }

    pub fn in_game(game: &'a Game, certificate: Option<&'a Verified>, budget: u64) -> Self {
        Self { game: Some(game), certificate, ..Self::on_empty_board(game.setup(), budget) }
    }

    /// The error says why no argument settles it.
    pub fn can_win(&self, attacker: Player, search: &mut Search) -> Result<Shown, Basis> {
        let quick = (self.by_stealing(attacker))
            .or_else(|| self.by_certificate(attacker))
            .or_else(|| self.by_counting())
            .or_else(|| self.by_weights(attacker));
        let slow = || {
            self.by_cover(attacker).or_else(|why_not| match self.lines() {
                Ok(lines) if search::takes(lines.size) => self.by_search(lines, attacker, search),
                _ => Err(why_not),
            })
        };
        // The argument from fillings comes last, because it gives no move.
        quick.map_or_else(slow, Ok).or_else(|why_not| self.by_filling().ok_or(why_not))
    }

    /// Pairs, shared pairs, or pairs and blocks, which serve the empty board.
    pub fn cover(&self) -> Result<&Cover, Basis> {
        let has_one =
            matches!(self.certificate.and_then(Verified::method), Some(Method::Cover { .. }));
        // A second cover would be slow to find, and no likelier to fit the moves.
        let find = || find_cover(self.lines()?, if has_one { 0 } else { self.budget });
        self.cover.get_or_init(find).as_ref().map_err(Basis::clone)
    }

    fn moves(&self) -> &[Cell] {
        self.game.map_or(&[], Game::cells_taken)
    }

    fn lines(&self) -> Result<&Lines, Basis> {
        let list = || {
            let size = self.setup.board.size().map_err(|_| Basis::TooLarge)?;
            // The formulas give only a bound for Beck's criterion, and nothing for an own board.
            let has_room_for_beck = self.setup.game.obeys_beck() && size.lines > size.cells;
            let may_count = self.setup.board.own().is_some() || has_room_for_beck;
            if !may_count && !search::takes(size) && !may_have_pairing(self.setup, size) {
                can_try_blocks(size, self.budget)?;
            }
            Lines::of(self.setup).map_err(|_| Basis::TooLarge)
        };
        match self.game {
            Some(game) => Ok(&game.lines),
            None => self.listed.get_or_init(list).as_ref().map_err(Basis::clone),
        }
    }

    /// The position as the attacker's opponent sees it, where a move is wanted.
    fn defenders_view(&self, attacker: Player) -> Option<MarkedBoard<'_>> {
        self.game.map(|game| MarkedBoard::after(&game.lines, attacker.other(), self.moves()))
    }

    fn is_defender_to_move(&self, attacker: Player) -> bool {
        Player::after(self.moves().len()) != attacker
    }

    /// The move is given only if the first player cannot force a win. Then every opening draws: the
    /// second player cannot do better against one more mark than the first did against none.
    fn by_stealing(&self, attacker: Player) -> Option<Shown> {
        (self.moves().is_empty() && attacker == Player::Second).then(|| {
            let opening = self.defenders_view(attacker).and_then(|table| table.heaviest_cell());
            Shown::new(false, opening, Argument::StrategyStealing)
        })
    }

    fn by_certificate(&self, attacker: Player) -> Option<Shown> {
        let verified = self.certificate?;
        match verified.method()? {
            Method::Cover { pairs, blocks } => {
                self.by_answering(attacker, pairs, blocks, Argument::Certificate)
            }
            Method::Strategy(_) if attacker == Player::First => {
                let next = verified.replay(self.lines().ok()?)?.follow(self.moves()).ok()?;
                Some(Shown::new(verified.owner() == Some(attacker), next, Argument::Certificate))
            }
            Method::Strategy(_) | Method::Heaviest => None,
        }
    }

    /// On the empty board. The formulas go first, since they reach boards too large to list.
    fn by_counting(&self) -> Option<Shown> {
        let first_that_settles = |check: &dyn Fn(&Proof) -> Option<Basis>| {
            let applies = |proof: &Proof| *proof != Proof::Beck || self.setup.game.obeys_beck();
            COUNTING_PROOFS
                .into_iter()
                .filter(applies)
                .find_map(|proof| Some((check(&proof)?, proof)))
        };
        self.moves().is_empty().then_some(())?;
        let formulas = self.setup.board.regular().map(Formulas::of);
        let (basis, proof) = first_that_settles(&|proof| formulas.as_ref()?.check(proof))
            .or_else(|| first_that_settles(&|proof| by_listing(self.lines().ok()?, proof)))?;
        let can_win = basis.outcome(self.setup.game).winner() == Some(Player::First);
        let next = self
            .defenders_view(Player::First)
            .filter(|_| can_win)
            .and_then(|it| it.heaviest_cell());
        Some(Shown {
            proof: Some((basis.clone(), proof)),
            ..Shown::new(can_win, next, basis.kind())
        })
    }

    /// The counting arguments of Beck, and of Erdős and Selfridge, from a position.
    fn by_weights(&self, attacker: Player) -> Option<Shown> {
        let (table, defender_moves) =
            (self.defenders_view(attacker)?, self.is_defender_to_move(attacker));
        if self.setup.game.obeys_beck() && maker_outweighs(self.lines().ok()?, self.moves()) {
            let next = table.heaviest_cell().filter(|_| !defender_moves);
            return Some(Shown::new(true, next, Argument::Beck));
        }
        let holds =
            if defender_moves { table.is_blockable() } else { table.dangerous_cells().is_empty() };
        let next = || table.heaviest_cell().filter(|_| defender_moves);
        holds.then(|| Shown::new(false, next(), Argument::ErdosSelfridge))
    }

    fn by_cover(&self, attacker: Player) -> Result<Shown, Basis> {
        let cover @ Cover { pairs, blocks } = self.cover()?;
        let (basis, proof) = match blocks.is_empty() {
            true => {
                (Basis::of_pairing(pairs, self.lines()?.all.len()), Proof::Pairing(pairs.clone()))
            }
            false => (Basis::of_cover(cover), Proof::Cover(cover.clone())),
        };
        let shown =
            self.by_answering(attacker, pairs, blocks, basis.kind()).ok_or(Basis::TooLarge)?;
        Ok(Shown { proof: self.moves().is_empty().then_some((basis, proof)), ..shown })
    }

    /// `None` if the moves so far have broken this cover.
    fn by_answering(
        &self,
        attacker: Player,
        pairs: &[Pair],
        blocks: &[Block],
        by: Argument,
    ) -> Option<Shown> {
        let Some(table) = self.defenders_view(attacker) else {
            return Some(Shown::new(false, None, by));
        };
        let defender_moves = self.is_defender_to_move(attacker);
        match answers_due(&table, pairs, blocks)?[..] {
            [] => Some(Shown::new(false, table.heaviest_cell().filter(|_| defender_moves), by)),
            [cell] if defender_moves => Some(Shown::new(false, Some(cell), by)),
            _ => None,
        }
    }

    fn by_search(
        &self,
        lines: &Lines,
        attacker: Player,
        search: &mut Search,
    ) -> Result<Shown, Basis> {
        let before = search.positions();
        let found = search.can_win(lines, attacker, self.moves())?;
        let (can_win, positions) = (found.attacker_wins, search.positions() - before);
        let basis = Basis::Search { first_player_wins: can_win, positions };
        let proof = self.moves().is_empty().then_some((basis, Proof::Strategy(found.strategy)));
        Ok(Shown { positions, proof, ..Shown::new(can_win, found.next, Argument::Search) })
    }

    /// It holds only on the empty board, where only the first player's win is in doubt.
    fn by_filling(&self) -> Option<Shown> {
        let corner =
            filling::find(self.setup.board.regular().filter(|_| self.moves().is_empty())?)?;
        let proof =
            (Basis::NoDrawnFilling { corner: corner.clone() }, Proof::NoDrawnFilling { corner });
        Some(Shown { proof: Some(proof), ..Shown::new(true, None, Argument::NoDrawnFilling) })
    }
}

/// Beck's criterion, from a position. Each round lowers the weight of Maker's unblocked lines by at
/// most that of the lines through both its cells. Until Maker wins, each of those weighs at most a
/// quarter of a complete line. So Maker wins if the rounds left cannot use up the weight.
fn maker_outweighs(lines: &Lines, moves: &[Cell]) -> bool {
    // With longer lines, a board that can be listed has too little weight.
    if !(2..=MAX_WEIGHED_LENGTH).contains(&lines.length()) {
        return false;
    }
    let mut table = MarkedBoard::after(lines, Player::Second, moves);
    if Player::after(moves.len()) == Player::Second {
        // The reply that removes the most weight is the worst for this argument.
        table.heaviest_cell().map(|cell| table.place(cell, Side::Own));
    }
    let rounds = table.free_cells().len() as u128 / 2;
    4 * table.total_weight() > rounds * u128::from(most_through_two_cells(lines)) * WHOLE
}

/// About how many nanoseconds the empty board takes, if it is not settled before its budget runs out.
pub fn steps(setup: &Setup, budget: u64) -> u64 {
    let Setup { board, game } = setup;
    // Erdős–Selfridge, without the costly count of the lines through a cell.
    let is_hard = |size: &Size| board.length() > 2 && size.lines >> board.length().min(63) > 0;
    let Some(size) = board.size().ok().filter(is_hard) else { return 0 };
    let beck = board.regular().and_then(|board| Formulas::of(board).check(&Proof::Beck));
    if beck.is_some_and(|basis| basis.outcome(*game) != Outcome::Unknown) {
        return 0;
    }
    let listing = size.cells_along_lines * NANOSECONDS_TO_LIST;
    if may_have_pairing(setup, size) {
        return listing;
    }
    let to_cover =
        if can_try_blocks(size, budget).is_ok() { cover::likely_positions(size) } else { 0 };
    let is_covered = (1..=budget).contains(&to_cover);
    let to_search = if search::takes(size) && !is_covered { budget } else { 0 };
    match to_cover.min(budget).saturating_add(to_search) {
        0 => 0,
        positions => {
            positions.saturating_mul(search::nanoseconds_a_position(size)).saturating_add(listing)
        }
    }
}

fn may_have_pairing(setup: &Setup, size: Size) -> bool {
    pairing::has_room(size) || setup.board.regular().and_then(shared_pairs::period).is_some()
}

fn can_try_blocks(size: Size, budget: u64) -> Result<(), Basis> {
    match cover::has_room(size) {
        true if cover::least_budget(size) <= budget => Ok(()),
        true => Err(Basis::Budget { positions: budget }),
        false => Err(Basis::TooLarge),
    }
}

fn find_cover(lines: &Lines, budget: u64) -> Result<Cover, Basis> {
    let is_sound = |pairs: &Vec<_>| check_cover(lines, pairs, &[]).is_ok();
    if let Some(pairs) = pairing::find(lines).or_else(|| shared_pairs::find(lines)).filter(is_sound)
    {
        return Ok(Cover { pairs, blocks: Vec::new() });
    }
    can_try_blocks(lines.size, budget)?;
    let cover = cover::find(lines, budget).map_err(|failure| match failure {
        cover::Failure::OutOfBudget => Basis::Budget { positions: budget },
        cover::Failure::Stalled => Basis::TooLarge,
    })?;
    check_cover(lines, &cover.pairs, &cover.blocks).map_err(|_| Basis::Unconfirmed)?;
    Ok(cover)
}
