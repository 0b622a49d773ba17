//! The entries of a pattern, to be drawn.

use kifuforge_game::{Gallery, Piece, Side};

use super::folding::Folding;
use super::layout::Pattern;
use crate::board::CORNERS;
use crate::terms::EDGES;

/// The galleries of the first of the `patterns` that holds a whole edge, or else of the very first.
/// `entry_of` is given the number of that pattern and an index.
pub(super) fn galleries(
    patterns: &[Pattern],
    entry_of: impl Fn(usize, usize) -> Option<usize>,
) -> Vec<Gallery> {
    let holds_edge = |pattern: &Pattern| {
        let squares: u64 = pattern.squares().iter().map(|square| square.bit()).sum();
        EDGES.iter().any(|edge| edge & !squares == 0)
    };
    let number = patterns.iter().position(holds_edge).unwrap_or(0);
    let Some(pattern) = patterns.get(number) else { return Vec::new() };

    let (name, squares) = (pattern.name(), pattern.squares());
    let cells: Vec<usize> = squares.iter().map(|square| square.index()).collect();
    let has_corner = squares.iter().any(|square| square.bit() & CORNERS != 0);
    let groups: &[&str] =
        if has_corner { &[" with empty corners", " with a corner taken"] } else { &[""] };
    let gallery = |group| Gallery::new(format!("entries of {name}{group}"), cells.clone());
    let mut galleries = Vec::from_iter(groups.iter().map(gallery));
    let (folding, mut last) = (Folding::of_pattern(pattern), None);
    for index in 0..3_usize.pow(squares.len() as u32) {
        // Of two mirror images, the first is drawn.
        if Some(folding.entry(index)) <= last {
            continue;
        }
        last = Some(folding.entry(index));
        let discs = discs_of(index, squares.len());
        let mut on_squares = squares.iter().zip(&discs);
        let is_taken =
            on_squares.any(|(square, disc)| square.bit() & CORNERS != 0 && disc.is_some());
        galleries[usize::from(is_taken)]
            .entries
            .extend(entry_of(number, index).map(|entry| (entry, discs)));
    }
    galleries
}

/// What stands on each square of a pattern of size `squares` at this `index`, with Black to move.
fn discs_of(index: usize, squares: usize) -> Vec<Option<Piece>> {
    const OWNERS: [Option<Side>; 3] = [Some(Side::White), None, Some(Side::Black)];
    let digit = |place: u32| index / 3_usize.pow(place) % 3;
    (0..squares as u32).rev().map(|place| OWNERS[digit(place)].map(Piece::plain)).collect()
}
