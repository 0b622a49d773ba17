use std::path::PathBuf;

use clap::Args;
use kifuforge_library::{Evaluation, Inputs};

use crate::cli::failure::Result;
use crate::cli::flags::limits::LimitFlags;
use crate::cli::flags::optional::{Maybe, given};
use crate::cli::flags::setup::SetupFlags;
use crate::cli::flags::teachers::TeacherFlags;
use crate::cli::options::Options;

const AFTER_HELP: &str = "\
A position counts if it has two legal moves or more. A game's first move and dealt moves are left
out. A scored position also counts if it has a score alone. PLAYER is as in `match`, but without a
limit it searches to depth 1.

Examples:
  kifuforge eval my.kfm test-games/
  kifuforge eval my.kfm test-games/ --from-ply 20 --winner-only --trained-on games.kfd
  kifuforge eval default endgames.obf --depth 6";

/// Compare a player's moves and scores with recorded games and exact solutions, by phase
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct EvalArgs {
    /// The player to evaluate
    player: String,
    /// Record files, scored positions, datasets, suites, folders, archives, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Leave out the positions before ply N
    #[arg(long, value_name = "N", default_value_t = 0)]
    from_ply: usize,
    /// Solve positions with E or fewer empty squares, to see what each move loses
    #[arg(long, value_name = "E", default_value_t = 12)]
    exact: u32,
    /// Count how many of the positions are in this training data too [repeatable]
    #[arg(long, value_name = "INPUT")]
    trained_on: Vec<PathBuf>,
    /// Fail at a bad record instead of skipping it
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    teachers: TeacherFlags,
}

impl EvalArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let player = self.setup.players(&[self.player], self.limits.limits(1)?)?.remove(0);
        let evaluation = Evaluation::new(player, Inputs::new(self.inputs).strict(self.strict))
            .teachers(self.teachers.teachers())
            .from_ply(self.from_ply)
            .exact(self.exact)
            .maybe(given(self.trained_on), Evaluation::trained_on)
            .context(options.context());
        options.printer().show(evaluation.run())
    }
}
