//! A user's claim, with the boards that it is about.

use super::filter::Filter;
use super::prose::Prose;
use crate::base::origin::Origin;
use crate::maths::board::Board;
use crate::maths::count;
use crate::maths::derivation::Claim;
use crate::maths::derivation::{Judgement, Terms, point};
use crate::study::sweep::Case;
use crate::study::sweep::Sweep;

/// A derivation is worked on the board whose count has about this many bits, as 4³'s has.
const WORKED_BITS: u64 = 7;
const MOST_CONSIDERED: usize = 2000;

#[derive(Debug)]
pub struct PlacedClaim {
    pub claim: Claim,
    pub argument: Option<Prose>,
    /// Boards of its own, in place of the plan's.
    pub sweep: Option<Sweep>,
    pub filter: Filter,
    /// The place for the error, if judging the claim passes a limit.
    pub origin: Origin,
}

impl PlacedClaim {
    /// Whether it is the user's own count of the lines, with an argument.
    pub fn is_derivation(&self) -> bool {
        self.argument.is_some()
            && self.claim.formula().is_some()
            && self.claim.quantity().is(&crate::maths::metric::LINES)
    }

    /// Its terms on one of its own boards, or on one that its proof covers.
    pub fn terms_if_about(
        &self,
        board: &Board,
        judgement: &Judgement,
        plans: &Sweep,
    ) -> Option<Terms> {
        let mut cases = self.sweep.as_ref().unwrap_or(plans).iter().flatten().peekable();
        let is_alike = |case: &Case| {
            case.board
                .regular()
                .is_some_and(|it| (it.rule(), it.wrap()) == (board.rule(), board.wrap()))
        };
        let is_covered = cases.peek().is_some_and(is_alike)
            && judgement.proof.as_ref().is_some_and(|proof| proof.region.contains(point(board)));
        let is_about =
            is_covered || cases.any(|case| case.board == *board && self.filter.keeps(&case));
        self.claim.terms(board).filter(|_| is_about)
    }

    /// The board on which to work the claim's terms: 4³ or 3³, or else one with about as many lines.
    pub fn worked_board(&self, plans: &Sweep) -> Option<Board> {
        let cases = self
            .sweep
            .as_ref()
            .unwrap_or(plans)
            .iter()
            .flatten()
            .filter(|case| self.filter.keeps(case));
        let boards = cases
            .take(MOST_CONSIDERED)
            .filter_map(|case| case.board.regular().cloned())
            .filter(|board| count::digits(board) < 20);
        let rank = |board: &Board| {
            let is_familiar =
                [4, 3].map(|side| Board::cube(side, 3).is_ok_and(|cube| cube == *board));
            (
                is_familiar.map(|is| !is),
                board.dimension().abs_diff(3),
                count::lines(board).bits().abs_diff(WORKED_BITS),
            )
        };
        boards.filter(|board| self.claim.terms(board).is_some()).min_by_key(rank)
    }
}
