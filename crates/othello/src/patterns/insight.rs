//! What pages show of a pattern model.

use kifuforge_game::{Gallery, Game, Insight, Piece, Side, Stake, Subject};

use super::{Pattern, Patterns};
use crate::board::CORNERS;
use crate::terms::EDGES;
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

    /// Those of the first pattern that holds a whole edge, or else of the very first.
    fn galleries(&self) -> Vec<Gallery> {
        let holds_edge = |pattern: &Pattern| {
            let squares: u64 = pattern.squares().iter().map(|square| square.bit()).sum();
            EDGES.iter().any(|edge| edge & !squares == 0)
        };
        let patterns = &self.layout().patterns;
        let number = patterns.iter().position(holds_edge).unwrap_or(0);
        let Some(pattern) = patterns.get(number) else { return Vec::new() };

        let (name, squares) = (pattern.name(), pattern.squares());
        let cells: Vec<usize> = squares.iter().map(|square| square.index()).collect();
        let has_corner = squares.iter().any(|square| square.bit() & CORNERS != 0);
        let groups: &[&str] =
            if has_corner { &[" with empty corners", " with a corner taken"] } else { &[""] };
        let gallery = |group| Gallery::new(format!("entries of {name}{group}"), cells.clone());
        let mut galleries = Vec::from_iter(groups.iter().map(gallery));
        let mut last = None;
        for index in 0..3_usize.pow(squares.len() as u32) {
            // Mirror images share an entry, and the first index with each is the one drawn.
            let Some(entry) = self.entry(number, index).filter(|&entry| Some(entry) > last) else {
                continue;
            };
            last = Some(entry);
            let discs = discs_of(index, squares.len());
            let mut on_squares = squares.iter().zip(&discs);
            let is_taken =
                on_squares.any(|(square, disc)| square.bit() & CORNERS != 0 && disc.is_some());
            galleries[usize::from(is_taken)].entries.push((entry, discs));
        }
        galleries
    }
}

/// What stands on each square of a pattern of size `squares` at this `index`, with Black to move.
fn discs_of(index: usize, squares: usize) -> Vec<Option<Piece>> {
    const OWNERS: [Option<Side>; 3] = [Some(Side::White), None, Some(Side::Black)];
    let digit = |place: u32| index / 3_usize.pow(place) % 3;
    (0..squares as u32).rev().map(|place| OWNERS[digit(place)].map(Piece::plain)).collect()
}
