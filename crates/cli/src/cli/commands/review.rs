use std::path::PathBuf;

use clap::Args;
use kifuforge_library::{Limits, Player, Review, Study};

use crate::cli::failure::Result;
use crate::cli::flags::numbers::{above_zero, from_one, from_two};
use crate::cli::flags::optional::Maybe;
use crate::cli::options::Options;

const AFTER_HELP: &str = "\
Examples:
  kifuforge review game.sgf -o game.html
  kifuforge review tournament.pgn --number 14 --depth 16 -o game.html
  kifuforge review game.sgf -o annotated.pgn
  kifuforge review season/ --player Tamenori -o season.html
  echo f5d6c3d3c4f4f6f3e6e7 | kifuforge review - -o game.html";

/// Judge every move of a game, or the games of one player, on a page or in the record
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct ReviewArgs {
    /// A record file, a dataset, a folder, an archive, or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The page to write, or the annotated record: .sgf, .pgn, .kif or .csa
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Which of its readable games, from 1 [default: the first]
    #[arg(long, value_name = "N", value_parser = from_one::<usize>)]
    number: Option<usize>,
    /// Study the games of this player: losses by phase, opening and time, and puzzles
    #[arg(long, value_name = "NAME", conflicts_with = "number")]
    player: Option<String>,
    /// How many of that player's latest games [default: 100]
    #[arg(long, value_name = "N", requires = "player", value_parser = from_one::<usize>)]
    games: Option<usize>,
    /// Who judges: a model, a folder that `ship` wrote, `default`, or in shogi `material`
    #[arg(long, value_name = "PLAYER", default_value = "default")]
    model: String,
    /// Plies to look ahead, at least 2 [default: 14 in Othello, 10 in shogi; with --player 8 and 6]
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
        let (judge, file) = (Player::from(self.model).limits(limits), &self.output);
        let printer = options.printer().beside(file);
        if let Some(player) = self.player {
            let study = Study::new(self.inputs, &player)
                .maybe(self.games, Study::games)
                .judge(judge)
                .maybe(self.mistake, Study::mistake)
                .output(file)
                .context(options.context());
            let studied = study.run()?;
            return printer.print(&studied, format_args!("wrote {}; {studied}", file.display()));
        }
        let review = Review::new(self.inputs)
            .maybe(self.number, Review::number)
            .judge(judge)
            .maybe(self.mistake, Review::mistake)
            .output(file)
            .context(options.context());
        let reviewed = review.run()?;
        printer.print(&reviewed, format_args!("wrote {}; {reviewed}", file.display()))
    }
}
