//! Pages that need nothing but a browser: the [`Report`] of trainings, the [`Review`] of a game, and
//! the [`Study`] of a player.
//!
//! All markup is made by `maud`, which escapes every text, so a name from a record stays a name.
//! Pictures are inline SVG that the style sheet colours, so they follow a dark theme.
//!
//! Only the code that reads a game or a model is generic. It gathers plain data, so the templates
//! are compiled once for all games.

mod board;
mod chart;
mod game;
mod numbers;
mod page;
mod report;
mod review;
mod scene;
mod study;

pub use board::board;
pub use report::{Report, Run};
pub use review::{Review, Standard};
pub use study::Study;

/// The parts that the local page shares with these pages. They are not in the public interface.
#[doc(hidden)]
pub mod parts {
    pub use crate::board::printed;
    pub use crate::page::ASSETS;
    pub use crate::report::{Watch, Watched};
    pub use crate::scene::{Arrangement, Scene, Scored, Token};
}
