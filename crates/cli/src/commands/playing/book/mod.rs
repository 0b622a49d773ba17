//! `book`: builds an opening book, or shows what one holds.

mod build;
mod show;

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use self::build::BuildFlags;
use self::show::ShowFlags;
use super::flags::game_of_book_file;
use crate::exit::Usage;
use crate::games::with_game;
use crate::inputs;
use crate::options::Options;

const AFTER_HELP: &str = "\
Examples:
  kifuforge book games/ lines.txt -o openings.kfb
  kifuforge book new.pgn --extend openings.kfb -o openings.kfb
  kifuforge book openings.kfb --moves f5d6";

/// Build an opening book, or show its moves in a position
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct BookCommand {
    /// With -o, the records or lines of moves to build from. Without, the book to show
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// Build a book and write it here
    #[arg(short, long, value_name = "F.kfb")]
    output: Option<PathBuf>,
    #[command(flatten)]
    build: BuildFlags,
    #[command(flatten)]
    show: ShowFlags,
}

impl BookCommand {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match (&self.inputs[..], &self.output) {
            (inputs, Some(output)) => {
                let game = options.game_from([self.build.clue(), inputs::game_of(inputs)]);
                with_game!(game, K => self.build.run::<K>(inputs, output, options))
            }
            ([book], None) if !book.is_dir() => {
                let game = options.game_from([game_of_book_file(book)]);
                with_game!(game, K => self.show.run::<K>(book, options))
            }
            _ => bail!(Usage("name one book to show, or add -o F.kfb to build one".into())),
        }
    }
}
