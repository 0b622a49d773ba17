use std::path::PathBuf;

use clap::Args;
use kifuforge_library::{Conversion, Inputs};

use crate::cli::failure::Result;
use crate::cli::options::Options;

/// Write every readable game, in order, in another format
#[derive(Args)]
#[command(after_help = "Examples:\n  kifuforge convert club.pgn --to transcript\n  \
                        kifuforge convert games.kfd --to positions -o positions.csv\n  \
                        kifuforge convert games.csa --to kif -o kifu/\n  \
                        kifuforge convert floodgate/ --to psv -o train.bin")]
pub(crate) struct ConvertArgs {
    /// Record files, scored positions, datasets, folders, archives, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// transcript, final, positions, or the game's own: ggf, pgn, sgf or wthor for Othello, and
    /// csa, kif, usi, psv (PackedSfenValue) or hcpe for shogi
    #[arg(long, value_name = "FORMAT")]
    to: String,
    /// The file to write, or a folder for a file a game [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// With --to positions, add the columns result and margin: how the game ended for the mover
    #[arg(long)]
    results: bool,
    /// With --to positions, add the columns game and ply: where each position is from
    #[arg(long)]
    numbered: bool,
    /// Fail at a game that is bad or that the format cannot hold, instead of skipping it
    #[arg(long)]
    strict: bool,
}

impl ConvertArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let inputs = Inputs::new(self.inputs).strict(self.strict);
        let conversion = Conversion::new(inputs, &self.to)
            .results(self.results)
            .numbered(self.numbered)
            .context(options.context());
        let Some(file) = &self.output else {
            return Ok(conversion.write(&mut options.printer().stream("games")?).map(drop)?);
        };
        let result = conversion.save(file)?;
        options.printer().beside(file).print(&result, format_args!("{}: {result}", file.display()))
    }
}
