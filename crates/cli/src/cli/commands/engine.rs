use std::io::{self, BufReader};

use clap::{Args, ValueEnum};
use kifuforge_library::{Protocol, Server};

use crate::cli::failure::Result;
use crate::cli::flags::optional::Maybe;
use crate::cli::flags::search::SearchFlags;
use crate::cli::options::Options;

const AFTER_HELP: &str = "\
Started without any argument by a GUI, kifuforge runs this command. The search uses one thread
unless --threads or the USI option Threads asks for more.

Examples:
  kifuforge engine --protocol nboard --model my.kfm --book openings.kfb
  kifuforge engine --protocol gtp --model models --depth 8
  kifuforge engine --protocol usi";

/// Serve a GUI or a match program on standard input and output
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct EngineArgs {
    /// The protocol [default: that of the first command]
    #[arg(long, value_enum)]
    protocol: Option<ProtocolName>,
    /// Let NBoard's `learn` add games to the book's file
    #[arg(long, requires = "book")]
    learn: bool,
    #[command(flatten)]
    search: SearchFlags,
}

impl EngineArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let server = Server::new(self.search.player(&self.search.model, options.threads))
            .maybe(self.protocol.map(Protocol::from), Server::protocol)
            .learn(self.learn)
            .context(options.context());
        Ok(server.serve(BufReader::new(io::stdin()), io::stdout())?)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum ProtocolName {
    Nboard,
    Gtp,
    Usi,
}

impl From<ProtocolName> for Protocol {
    fn from(name: ProtocolName) -> Protocol {
        match name {
            ProtocolName::Nboard => Protocol::NBoard,
            ProtocolName::Gtp => Protocol::Gtp,
            ProtocolName::Usi => Protocol::Usi,
        }
    }
}
