use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use crate::{Score, Side, Unit};

/// A game in progress: a position and as much of its past as the rules need.
///
/// The sides alternate strictly. A side that cannot move but plays on has [`Game::PASS`] as its
/// one legal move. [`crate::conformance::check`] tests an implementation.
pub trait Game: Clone + Debug + Send + Sync + 'static {
    /// The name in files and on the command line, in lower case.
    const NAME: &'static str;
    /// What scores are shown in.
    const UNIT: Unit;
    /// How many plies reports group into one phase of the game.
    const PLIES_PER_PHASE: usize;
    /// How many images a position has under the board's symmetries, itself included.
    const SYMMETRIES: usize = 1;
    /// The forced move of a side that has no other. It costs no search depth.
    const PASS: Option<Self::Move> = None;
    /// Matches and self-play call a game drawn once [`Game::ply`] is this.
    const PLY_LIMIT: usize = usize::MAX;
    /// Whether the game's published [`crate::perft`] counts take an ended game as a leaf.
    const PERFT_COUNTS_ENDINGS: bool = true;
    /// How many bytes [`Game::pack_position`] has for a position.
    const PACKED_POSITION_LEN: usize = 128;

    /// A position without its past: a small plain value. Parsing refuses impossible ones.
    type Position: Copy + Ord + Hash + Debug + Display + FromStr<Err = NotationError> + Send + Sync;
    /// A move. Its `u16` form is stored in files, so it must never change.
    type Move: Copy
        + Eq
        + Hash
        + Debug
        + Display
        + FromStr<Err = NotationError>
        + Into<u16>
        + TryFrom<u16>
        + Send
        + Sync;
    /// A list of moves.
    type Moves: ExactSizeIterator<Item = Self::Move>;
    /// What a move changed: enough to take it back and to update an evaluation.
    type Undo;

    /// The standard start.
    fn start() -> Self;

    /// A game that begins at `position`.
    fn from_position(position: Self::Position) -> Self;

    /// The current position.
    fn position(&self) -> Self::Position;

    /// The side to move.
    fn side(&self) -> Side;

    /// How far the game has come, in plies and without passes.
    fn ply(&self) -> usize;

    /// The legal moves, in an order that depends on the position alone.
    ///
    /// No moves means that the game is over. A game that its past has ended, as by repetition,
    /// may still have some: [`Game::outcome`] decides.
    fn moves(&self) -> Self::Moves;

    /// Plays `mv`, which must be legal.
    fn play(&mut self, mv: Self::Move) -> Self::Undo;

    /// Takes back the last move played.
    fn undo(&mut self, undo: Self::Undo);

    /// The final score for the side to move, if the game is over.
    fn outcome(&self) -> Option<Score>;

    /// A well-mixed hash of the position. Books store it, so it must never change.
    fn key(&self) -> u64;

    /// Says why `mv` cannot be played here, if it cannot.
    fn check(&self, mv: Self::Move) -> Result<(), IllegalMove> {
        if self.moves().any(|legal| legal == mv) {
            Ok(())
        } else {
            Err(IllegalMove::new("is not a legal move"))
        }
    }

    /// The most moves that can still be played, if the rules bound them: the empty squares.
    fn empties(&self) -> Option<u32> {
        None
    }

    /// `position` under a symmetry below [`Game::SYMMETRIES`]. Symmetry 0 changes nothing.
    fn mirror_position(position: Self::Position, _symmetry: usize) -> Self::Position {
        position
    }

    /// `mv` under the same symmetry as in [`Game::mirror_position`].
    fn mirror_move(mv: Self::Move, _symmetry: usize) -> Self::Move {
        mv
    }

    /// The least of a position's images, which stands for all of them, and the symmetry that
    /// leads to it.
    fn canonical(position: Self::Position) -> (Self::Position, usize) {
        (1..Self::SYMMETRIES)
            .map(|symmetry| (Self::mirror_position(position, symmetry), symmetry))
            .fold((position, 0), Ord::min)
    }

    /// Writes `position` over [`Game::PACKED_POSITION_LEN`] zeros, and says whether it fits. By
    /// default it writes its text. Datasets store these bytes, so they must never change.
    fn pack_position(position: Self::Position, mut bytes: &mut [u8]) -> bool {
        std::io::Write::write_fmt(&mut bytes, format_args!("{position}")).is_ok()
    }

    /// The inverse of [`Game::pack_position`]. It refuses bytes that are no possible position.
    fn unpack_position(bytes: &[u8]) -> Result<Self::Position, NotationError> {
        String::from_utf8_lossy(bytes).trim_end_matches('\0').parse()
    }
}

/// Why a move cannot be played, worded to follow the move: "a1 *is not a legal move*".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalMove(Cow<'static, str>);

impl IllegalMove {
    /// An error with this reason.
    pub fn new(reason: impl Into<Cow<'static, str>>) -> IllegalMove {
        IllegalMove(reason.into())
    }
}

/// Why a text is no move or no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(String);

impl NotationError {
    /// An error with this reason.
    pub fn new(reason: impl Into<String>) -> NotationError {
        NotationError(reason.into())
    }
}
