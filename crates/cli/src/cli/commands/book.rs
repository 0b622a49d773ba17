use std::path::PathBuf;

use clap::Args;
use kifuforge_library::{BookBuilder, BookLookup, Inputs};

use crate::cli::failure::{Failure, Result};
use crate::cli::flags::numbers::from_one;
use crate::cli::flags::optional::Maybe;
use crate::cli::options::Options;

const AFTER_HELP: &str = "\
Examples:
  kifuforge book games/ lines.txt -o openings.kfb
  kifuforge book new.pgn --extend openings.kfb -o openings.kfb
  kifuforge book openings.kfb --moves f5d6";

/// Build an opening book, or show its moves in a position
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct BookArgs {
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

impl BookArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        match (&self.inputs[..], &self.output) {
            (_, Some(file)) => {
                let summary =
                    self.build.builder(self.inputs).context(options.context()).write(file)?;
                options
                    .printer()
                    .beside(file)
                    .print(&summary, format_args!("{}: {summary}", file.display()))
            }
            ([book], None) if !book.is_dir() => {
                let lookup = BookLookup::new(book)
                    .maybe(self.show.position, BookLookup::position)
                    .maybe(self.show.moves, BookLookup::moves)
                    .context(options.context());
                options.printer().show(lookup.run())
            }
            _ => Err(Failure::usage("name one book to show, or add -o F.kfb to build one")),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Building")]
#[group(requires = "output")]
struct BuildFlags {
    /// Moves to take of each game [default: 30, or as in the book to extend]
    #[arg(long, value_name = "N", value_parser = from_one::<u32>)]
    plies: Option<u32>,
    /// Games that must have reached a position [default: 1]
    #[arg(long, value_name = "N", value_parser = from_one::<u32>)]
    min_games: Option<u32>,
    /// The most positions to add; --min-games rises until they fit [default: 20000]
    #[arg(long, value_name = "N", value_parser = from_one::<u32>)]
    max_positions: Option<u32>,
    /// The depth of the searches [default: 8, or as in the book to extend]
    #[arg(long, value_name = "N", value_parser = from_one::<u32>)]
    depth: Option<u32>,
    /// Whose searches give the values
    #[arg(long, value_name = "PLAYER", default_value = "default")]
    model: String,
    /// Add the games to this book, and search only what is new
    #[arg(long, value_name = "F.kfb")]
    extend: Option<PathBuf>,
    /// Make a bad game an error
    #[arg(long)]
    strict: bool,
}

impl BuildFlags {
    fn builder(self, inputs: Vec<PathBuf>) -> BookBuilder {
        BookBuilder::new(Inputs::new(inputs).strict(self.strict))
            .maybe(self.plies, BookBuilder::plies)
            .maybe(self.min_games, BookBuilder::min_games)
            .maybe(self.max_positions.map(|most| most as usize), BookBuilder::max_positions)
            .maybe(self.depth, BookBuilder::depth)
            .judge(self.model)
            .maybe(self.extend, BookBuilder::extend)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Showing")]
#[group(conflicts_with = "output")]
struct ShowFlags {
    /// Look up this position [default: the standard start]
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
    /// Look up the position after these moves, as in f5d6c3
    #[arg(long)]
    moves: Option<String>,
}
