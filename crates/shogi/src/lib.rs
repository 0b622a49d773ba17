//! Shogi: its rules, its notation in SFEN and USI, features over pairs of pieces, and the inputs of
//! its networks.
//!
//! ```
//! use kifuforge_game::Game;
//! use kifuforge_shogi::Shogi;
//!
//! let mut game = Shogi::start();
//! game.play("7g7f".parse()?);
//! assert_eq!(
//!     game.position().to_string(),
//!     "lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w -"
//! );
//! # Ok::<(), kifuforge_game::NotationError>(())
//! ```

mod board;
mod diagram;
mod entering;
mod exchange;
mod generation;
mod history;
mod huffman;
mod japanese;
mod keys;
mod legality;
mod mate;
mod material;
mod moves;
mod network;
mod owner;
mod packing;
mod pairs;
mod piece;
mod placement;
mod position;
mod reach;
mod refusal;
mod rules;
mod setup;
mod sfen;
mod square;
mod tactics;
mod values;

pub use entering::EnteringKingRule;
pub use huffman::HuffmanCode;
pub use material::Material;
pub use moves::Move;
pub use pairs::{Layout, PairEvaluator, Pairs, Relation};
pub use piece::{Kind, Piece};
pub use position::Position;
pub use rules::{Moves, Played, Shogi};
pub use setup::Setup;
pub use square::Square;
