use std::ffi::OsString;
use std::io::{self, BufReader, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use kifuforge_game::Record;
use kifuforge_protocol::{Connection, Protocol, Server};
use kifuforge_search::{Book, BookBuilder, BookOptions, Engine};

use super::flags::SearchFlags;
use crate::exit::Usage;
use crate::games::{GameName, Kit, with_game};
use crate::options::Options;
use crate::output::{note, warn};
use crate::players::{Brain, open_model};

const AFTER_HELP: &str = "\
Started without any argument by a GUI, kifuforge runs this command.

Examples:
  kifuforge engine --protocol nboard --model my.kfm --book openings.kfb
  kifuforge engine --protocol gtp --model models --depth 8
  kifuforge engine --protocol usi";

/// Serve a GUI or a match program on standard input and output
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Serve {
    /// The protocol [default: that of the first command]
    #[arg(long, value_enum)]
    protocol: Option<ProtocolName>,
    /// Let NBoard's `learn` add games to the book's file
    #[arg(long, requires = "book")]
    learn: bool,
    #[command(flatten)]
    search: SearchFlags,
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

/// The program's arguments. Many GUIs can give none, so none and no terminal mean `engine`.
pub(crate) fn arguments_or_engine() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    if arguments.len() == 1 && !io::stdin().is_terminal() {
        arguments.push("engine".into());
    }
    arguments
}

impl Serve {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        let mut connection = Connection::new(BufReader::new(io::stdin()), io::stdout())?;
        let protocol = match self.protocol {
            Some(name) => name.into(),
            None => {
                // A model that cannot be loaded is reported at once, not at the first command.
                if self.search.model != "default" || self.search.book.is_some() {
                    let game = options.game_from(self.search.clues());
                    with_game!(game, K => drop(self.server::<K>(options)?));
                }
                let Some(protocol) = connection.detect()? else {
                    note("no command of NBoard, GTP or USI came\n  hint: see kifuforge --help");
                    return Ok(());
                };
                protocol
            }
        };
        let game = if protocol == Protocol::Usi { GameName::Shogi } else { GameName::Othello };
        if options.game.is_some_and(|named| named != game) {
            bail!(Usage(format!(
                "{protocol} is not for that game\n  hint: `play` serves every game"
            )));
        }
        match protocol {
            Protocol::Usi => Ok(self.server(options)?.serve_usi(connection)?),
            _ => Ok(self.server(options)?.serve(protocol, connection)?),
        }
    }

    fn server<K: Kit>(&self, options: &Options) -> Result<Server<K>> {
        let (brain, threads) = (Brain::<K>::open(&self.search.model)?, options.threads());
        let (book, margin) = self.search.open_book()?;
        let mut server = Server::new("kifuforge", brain.engine(threads))
            .with_limits(self.search.limits())
            .with_seed(options.seed)
            .with_book(book, margin)
            .with_models(&self.search.model, move |spec| match Brain::open(spec) {
                Ok(brain) => Ok(brain.engine(threads)),
                Err(cause) => Err(format!("{cause:#}")),
            });
        if let Some(file) = self.search.book.clone().filter(|_| self.learn) {
            kifuforge_store::check_writable(&file)?;
            server = server.learning(learner(Brain::open(&self.search.model)?, file));
        }
        if brain.model().is_some() && Path::new(&self.search.model).is_dir() {
            server = server.between_games(successor(brain, threads));
        }
        Ok(server)
    }
}

/// Gives an engine whenever the folder that `champion` came from has another champion.
fn successor<K: Kit>(
    mut champion: Brain<K>,
    threads: usize,
) -> impl FnMut() -> Option<Box<dyn Engine<K>>> {
    let mut reported = None;
    move || match open_model::<K>(&champion.name) {
        Ok(model) => {
            reported = None;
            let digest = model.digest();
            (digest.to_string() != champion.identity()).then(|| {
                note(format!("taking up the new champion {}", digest.short()));
                champion = Brain::of_model(&champion.name, model);
                champion.engine(threads)
            })
        }
        Err(cause) => {
            let complaint = format!("keeping the old champion: {cause:#}");
            if reported.as_ref() != Some(&complaint) {
                warn(reported.insert(complaint));
            }
            None
        }
    }
}

/// Adds a game to the book in `file`, which is read again in case another engine has learned too.
fn learner<K: Kit>(
    brain: Brain<K>,
    file: PathBuf,
) -> impl FnMut(&Record<K>) -> Result<Book<K>, String> {
    move |game| {
        let book = Book::load(&file).map_err(|cause| cause.to_string())?;
        let mut settings = BookOptions::default();
        (settings.plies, settings.depth) = (book.plies(), book.depth());
        let mut builder = BookBuilder::extending(book, settings);
        builder.add(game);
        let book = builder.build(|| brain.engine(1), |_, _| {});
        book.save(&file).map(|()| book).map_err(|cause| cause.to_string())
    }
}
