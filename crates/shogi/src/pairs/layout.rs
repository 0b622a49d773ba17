use serde::{Deserialize, Serialize};

use crate::Kind;

/// The first entries of the tables `board`, `hand` and `turn`, and of the pairs.
pub(super) const BOARD: usize = 0;
pub(super) const HAND: usize = BOARD + Kind::ALL.len();
pub(super) const TURN: usize = HAND + Kind::IN_HAND.len();
pub(super) const PAIRS: usize = TURN + 1;

/// The features of a shogi model: the `[features]` table of a recipe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Layout {
    /// The pairs of pieces that have weights.
    pub relations: Vec<Relation>,
    /// Whether the kinds of pieces and the turn have weights. Only a network can do without.
    #[serde(skip_serializing_if = "bool::clone")]
    pub material: bool,
}

impl Default for Layout {
    fn default() -> Layout {
        Layout { relations: Vec::new(), material: true }
    }
}

/// A family of pairs of pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Relation {
    /// A king and any other piece, the other king included.
    #[doc(alias = "KP")]
    KingPiece,
    /// Any two pieces that are not kings.
    #[doc(alias = "PP")]
    PiecePiece,
}
