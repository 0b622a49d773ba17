use std::path::PathBuf;

use clap::Args;
use kifuforge_library::{Limits, Player, Review};

use crate::cli::failure::Result;
use crate::cli::flags::numbers::{above_zero, from_one, from_two};
use crate::cli::flags::optional::Maybe;
use crate::cli::options::Options;

const AFTER_HELP: &str = "\
Examples:
  kifuforge review game.sgf -o game.html
  kifuforge review tournament.pgn --number 14 --depth 16 -o game.html
  echo f5d6c3d3c4f4f6f3e6e7 | kifuforge review - -o game.html";

/// Judge every move of a game, on a page that replays it
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct ReviewArgs {
    /// A record file, a dataset, a folder, an archive, or - for standard input
    #[arg(value_name = "RECORD")]
    record: PathBuf,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Which of its readable games, from 1 [default: the first]
    #[arg(long, value_name = "N", value_parser = from_one::<usize>)]
    number: Option<usize>,
    /// Who judges: a model, a folder that `ship` wrote, `default`, or in shogi `material`
    #[arg(long, value_name = "PLAYER", default_value = "default")]
    model: String,
    /// Plies to look ahead, at least 2 [default: 14 in Othello, 10 in shogi]
    #[arg(long, value_name = "N", value_parser = from_two)]
    depth: Option<u32>,
    /// Judge exactly when E or fewer squares are empty [default: the depth plus 8]
    #[arg(long, value_name = "E")]
    solve: Option<u32>,
    /// The smallest loss that counts as a mistake [default: 4 discs in Othello, 4 pawns in shogi]
    #[arg(long, value_name = "SCORE", value_parser = above_zero)]
    mistake: Option<f32>,
}

impl ReviewArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let mut limits = Limits::default();
        (limits.depth, limits.solve) = (self.depth, self.solve);
        let review = Review::new(self.record)
            .maybe(self.number, Review::number)
            .judge(Player::from(self.model).limits(limits))
            .maybe(self.mistake, Review::mistake)
            .output(&self.output)
            .context(options.context());
        let (reviewed, page) = (review.run()?, &self.output);
        options
            .printer()
            .beside(page)
            .print(&reviewed, format_args!("wrote {}; {reviewed}", page.display()))
    }
}
