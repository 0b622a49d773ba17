//! The features of a board that are not patterns of discs.

pub(crate) mod classic;
mod mobility;
mod region;

use serde::{Deserialize, Serialize};

pub(crate) use mobility::{EDGES, Mobility, QUADRANT_INDICES, QUADRANTS};

/// A feature that is not a pattern of discs.
///
/// From [`Term::Stable`] on, it is a count: the mover's minus the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Term {
    /// Always 1: the value of having the move, or tempo.
    Bias,
    /// A table over both sides' mobility, which is their number of legal moves, each up to 23.
    MoveCounts,
    /// The same without the moves beside an empty corner.
    SafeMoveCounts,
    /// For each quarter of the board, a table over its empty squares and both sides' moves there.
    Quadrants,
    /// For each edge, a table over its discs and the mover's legal moves on it.
    EdgeMoves,
    /// The same with the moves that the opponent would have.
    EdgeThreats,
    /// For each corner, a table over the discs and the mover's legal moves on its eight squares.
    CornerMoves,
    /// The same with the moves that the opponent would have.
    CornerThreats,
    /// The mover's mobility: its number of legal moves.
    #[doc(alias = "Mobility")]
    Moves,
    /// Edge discs in an unbroken run from a corner.
    Stable,
    /// Edges with empty corners, the middle four discs, one C-square, and the other one empty.
    Wing,
    /// Discs beside a corner, on an edge with empty corners whose middle four are not all owned.
    CSquare,
    /// Discs diagonally beside an empty corner.
    XSquare,
    /// Empty neighbours, summed over discs: the potential mobility that they give away.
    Openness,
}

impl Term {
    /// Those with an index for each of four parts of the board.
    pub(crate) const FOURFOLD: [Term; 5] = [
        Term::Quadrants,
        Term::EdgeMoves,
        Term::EdgeThreats,
        Term::CornerMoves,
        Term::CornerThreats,
    ];

    /// All others.
    pub(crate) const SINGLE: [Term; 9] = [
        Term::MoveCounts,
        Term::SafeMoveCounts,
        Term::Bias,
        Term::Openness,
        Term::Moves,
        Term::Stable,
        Term::Wing,
        Term::CSquare,
        Term::XSquare,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Term::Bias => "bias",
            Term::MoveCounts => "move-counts",
            Term::SafeMoveCounts => "safe-move-counts",
            Term::Quadrants => "quadrants",
            Term::EdgeMoves => "edge-moves",
            Term::EdgeThreats => "edge-threats",
            Term::CornerMoves => "corner-moves",
            Term::CornerThreats => "corner-threats",
            Term::Moves => "moves",
            Term::Stable => "stable",
            Term::Wing => "wing",
            Term::CSquare => "c-square",
            Term::XSquare => "x-square",
            Term::Openness => "openness",
        }
    }

    #[inline(always)]
    pub(crate) fn indices(self) -> usize {
        match self {
            Term::MoveCounts | Term::SafeMoveCounts => mobility::COUNT_PAIRS,
            Term::Quadrants => mobility::QUADRANT_INDICES,
            Term::EdgeMoves | Term::EdgeThreats => region::INDICES,
            Term::CornerMoves | Term::CornerThreats => region::INDICES,
            _ => 1,
        }
    }

    /// Its kind of region, if it is a term of edges or of corners.
    pub(crate) fn region(self) -> Option<&'static region::Region> {
        match self {
            Term::EdgeMoves | Term::EdgeThreats => Some(&region::EDGE),
            Term::CornerMoves | Term::CornerThreats => Some(&region::CORNER),
            _ => None,
        }
    }

    /// Whether it looks at legal moves, which cost as much to find as a dozen patterns.
    pub(crate) fn needs_moves(self) -> bool {
        self == Term::Moves || self.indices() > 1
    }

    /// The squares behind each index that [`Term::find`] gives. Those of the whole board are 0.
    pub(crate) fn footprints(self) -> Vec<u64> {
        match self {
            Term::Quadrants => mobility::QUADRANTS.into(),
            Term::EdgeMoves | Term::EdgeThreats => mobility::EDGES.into(),
            Term::CornerMoves | Term::CornerThreats => mobility::CORNER_REGIONS.into(),
            _ => vec![0],
        }
    }

    /// Calls `found` with each index that the board has in this term's table, and its count.
    /// That of a region is packed.
    #[inline(always)]
    pub(crate) fn find(self, mobility: Mobility, mut found: impl FnMut(usize, i32)) {
        let Mobility { board, moves, threats } = mobility;
        let indices = match self {
            Term::Quadrants => mobility.quadrants(),
            Term::EdgeMoves => mobility.regions(&region::EDGE, moves),
            Term::EdgeThreats => mobility.regions(&region::EDGE, threats),
            Term::CornerMoves => mobility.regions(&region::CORNER, moves),
            Term::CornerThreats => mobility.regions(&region::CORNER, threats),
            Term::MoveCounts => return found(mobility.counts(u64::MAX), 1),
            Term::SafeMoveCounts => return found(mobility.counts(mobility.safe_squares()), 1),
            Term::Bias => return found(0, 1),
            Term::Moves => return found(0, moves.count_ones() as i32),
            Term::Stable => return found(0, classic::stable(board)),
            Term::Wing => return found(0, classic::wings(board)),
            Term::CSquare => return found(0, classic::c_squares(board)),
            Term::XSquare => return found(0, classic::x_squares(board)),
            Term::Openness => return found(0, classic::openness(board)),
        };
        for index in indices {
            found(index, 1);
        }
    }
}
