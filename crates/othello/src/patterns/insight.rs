//! What pages show of a pattern model.

use kifuforge_game::{Gallery, Game, Insight, Side, Stake, Subject};

use super::galleries::galleries;
use super::layout::Pattern;
use super::tables::Patterns;
use crate::{Othello, Square, Squares};

impl Insight for Patterns {
    const STAKES_NOTE: &'static str = "Half the fall in its owner's score if it changes colour.";

    fn stakes(position: &Othello) -> Vec<Stake<Othello>> {
        let [black, white] = Side::BOTH.map(|side| position.discs(side));
        let stake = |square: Square| {
            let flipped = Othello::new(black ^ square.bit(), white ^ square.bit(), position.side());
            let share = if position.board().mover() & square.bit() != 0 { 0.5 } else { -0.5 };
            Some(Stake::new(Subject::Cell(square.index()), flipped.ok()?, share))
        };
        Squares::of(black | white).filter_map(stake).collect()
    }

    fn footprints(&self) -> Vec<Vec<usize>> {
        let placements = self.layout().patterns.iter().flat_map(Pattern::placements);
        let of_terms = self.layout().terms.iter().flat_map(|term| term.footprints());
        let squares = placements.chain(of_terms.map(|squares| Squares::of(squares).collect()));
        squares.map(|squares| squares.into_iter().map(Square::index).collect()).collect()
    }

    fn galleries(&self) -> Vec<Gallery> {
        galleries(&self.layout().patterns, |number, index| self.entry(number, index))
    }
}
