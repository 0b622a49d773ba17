//! Turns game records into a strong evaluator, measures it in matches, and plays with it.
//!
//! ```
//! use kifuforge::{Dataset, GameName, Match, Recipe, Trainer};
//!
//! fn main() -> kifuforge::Result<()> {
//! #   let folder = tempfile::tempdir()?;
//! #   std::env::set_current_dir(&folder)?;
//!     // Your own records would be `Dataset::read(["wthor/", "club.pgn"])?`.
//!     let games = Dataset::demo(GameName::Othello)?.filter(|game| game < 1000);
//!
//!     let model = Trainer::new(Recipe::named("default")).train(&games)?.model;
//!
//!     let result = Match::new(&model, "classic").depth(2).games(200).play()?;
//!     println!("{result}");
//!     assert!(result.strength().score_low > 0.5);
//!
//!     model.save("my.kfm")
//! }
//! ```
//!
//! Each command of the `kifuforge` program is a *job* here. A job is made with `new`, set up with
//! methods that are named like the command's flags, and run by one verb. It finds its game from its
//! inputs, and has that game's solver, margins and limits without being asked.
//!
//! | to | use |
//! |---|---|
//! | read records | [`Dataset`], [`Ingest`], [`Conversion`], [`inspect`] |
//! | train | [`Trainer`], [`Recipe`], [`Sweep`], [`Demo`] |
//! | make games to train on | [`SelfPlay`], [`Labelling`], [`merge`], [`Improvement`] |
//! | measure and ship | [`Match`], [`Evaluation`], [`OpeningSuite`], [`Gate`] |
//! | use a model | [`Model`], [`Player`], [`Scoring`], [`Export`], [`Import`] |
//! | work on positions of any game | [`GameState`], [`Positions`], [`Analyser`], [`Batches`] |
//! | play | [`Play`], [`Server`], [`BookBuilder`], [`BookLookup`], [`Solving`] |
//! | write pages | [`Report`], [`Review`], [`Study`] |
//! | serve the local page | [`LocalPage`] |
//! | check the engine | [`Bench`], [`perft`] |
//!
//! A [`Context`] holds the seed and the threads, hears of progress and cancels. Every failure is
//! an [`Error`]. A result serialises to what its command prints under `--json`.
//!
//! The examples add one idea each. Run one with `cargo run --release --example 1_train`.
//!
//! | example | idea |
//! |---|---|
//! | `1_train` | from records to a match to a saved model |
//! | `2_recipe` | a recipe of your own, and a test set |
//! | `3_progress` | progress, cancelling and resuming |
//! | `4_selfplay` | self-play, fine-tuning and the gate |
//! | `5_engine` | a model's scores and its search, in your own program |
//!
//! With `default-features = false` this package leaves out the command line and its dependencies.

// Here and not in the program, so that it is compiled without waiting for the crates beneath.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use kifuforge_library::*;
