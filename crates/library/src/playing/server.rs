use std::io::{BufRead, Write};
use std::path::Path;

use kifuforge_protocol::{Connection, Protocol};
use kifuforge_search::Engine;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::{GameName, Kit, with_game};
use crate::models::ModelRef;
use crate::players::{EngineFactory, Player};
use crate::setters::setters;

/// Serves a player to a GUI or a match program, by NBoard, GTP or USI.
///
/// A player that is a folder takes up the folder's new champion between games.
#[derive(Clone, Default)]
pub struct Server {
    player: Player,
    protocol: Option<Protocol>,
    learn: bool,
    context: Context,
}

impl Server {
    /// A server of `player`, with its limits and its book.
    pub fn new(player: impl Into<Player>) -> Server {
        Server { player: player.into(), ..Server::default() }
    }

    setters! {
        /// The protocol. The default is that of the first command.
        protocol: Protocol,
        /// Whether NBoard's `learn` adds games to the book's file.
        learn: bool,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Answers the commands on `input` until it ends or says to quit.
    pub fn serve(&self, input: impl BufRead + Send + 'static, output: impl Write) -> Result<()> {
        self.answer(Connection::new(input, output)?)
    }

    fn answer(&self, mut connection: Connection) -> Result<()> {
        let Some(protocol) = self.protocol_of(&mut connection)? else {
            self.context
                .note("no command of NBoard, GTP or USI came\n  hint: see kifuforge --help");
            return Ok(());
        };
        let game = if protocol == Protocol::Usi { GameName::Shogi } else { GameName::Othello };
        if self.context.game.is_some_and(|named| named != game) {
            let refusal = Error::usage(format!("{protocol} is not for that game"));
            return Err(refusal.hint("`play` serves every game"));
        }
        match protocol {
            Protocol::Usi => Ok(self.open()?.serve_usi(connection)?),
            _ => Ok(self.open()?.serve(protocol, connection)?),
        }
    }

    fn protocol_of(&self, connection: &mut Connection) -> Result<Option<Protocol>> {
        if self.protocol.is_some() {
            return Ok(self.protocol);
        }
        // A model that cannot be loaded is reported at once, not at the first command.
        if self.player.name() != "default" || self.player.book.is_some() {
            with_game!(self.context.game_from([self.player.game()]), K => drop(self.open::<K>()?));
        }
        Ok(connection.detect()?)
    }

    fn open<K: Kit>(&self) -> Result<kifuforge_protocol::Server<K>> {
        let (factory, threads) = (self.player.factory::<K>()?, self.context.thread_count());
        let (book, margin) = self.player.open_book()?;
        let by_name = move |name: &str| match EngineFactory::open(&name.into()) {
            Ok(factory) => Ok(factory.engine(threads)),
            Err(cause) => Err(cause.to_string()),
        };
        let mut server = kifuforge_protocol::Server::new("kifuforge", factory.engine(threads))
            .with_limits(self.player.own_limits())
            .with_seed(self.context.seed)
            .with_book(book, margin)
            .with_models(&factory.name, by_name);
        if let Some(file) = self.player.book.clone().filter(|_| self.learn) {
            kifuforge_store::check_writable(&file)?;
            let judge = factory.clone();
            server = server.learning(move |game| {
                (K::stages().learn)(&file, game, &|| judge.engine(1))
                    .map_err(|cause| cause.to_string())
            });
        }
        if factory.model().is_some() && self.player.source.spec().is_some_and(Path::is_dir) {
            server = server.between_games(successor(factory, self.context.clone()));
        }
        Ok(server)
    }
}

/// Gives an engine whenever the folder that `champion` came from has another champion.
fn successor<K: Kit>(
    mut champion: EngineFactory<K>,
    context: Context,
) -> impl FnMut() -> Option<Box<dyn Engine<K>>> {
    let mut reported = None;
    move || match ModelRef::from(&champion.name).load::<K>() {
        Ok(model) => {
            reported = None;
            let digest = model.digest();
            (digest.to_string() != champion.identity()).then(|| {
                context.note(format!("taking up the new champion {}", digest.short()));
                champion = EngineFactory::of_model(&champion.name, model);
                champion.engine(context.thread_count())
            })
        }
        Err(cause) => {
            let complaint = format!("keeping the old champion: {cause}");
            if reported.as_ref() != Some(&complaint) {
                context.warn(reported.insert(complaint));
            }
            None
        }
    }
}
