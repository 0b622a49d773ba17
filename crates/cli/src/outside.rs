//! What a PLAYER on the command line stands for, where it is another program.

use anyhow::{Result, bail};
use kifuforge_arena::{Entrant, Player};
use kifuforge_game::Game;
use kifuforge_protocol::{Launch, OutsideEngine};

use crate::exit::Usage;
use crate::games::Kit;

/// The prefixes of all games' protocols.
const PREFIXES: [&str; 3] = ["nboard", "gtp", "usi"];

/// A protocol's prefix, and how to talk to a program by it.
pub(crate) type Connector<G> = (&'static str, fn(Launch) -> OutsideEngine<G>);

/// An outside engine, from which any number of processes can be started.
#[derive(Clone)]
pub(crate) struct Outside<G: Game> {
    /// Its command, and the place for its folder, options and time-outs.
    pub(crate) launch: Launch,
    spec: String,
    connect: fn(Launch) -> OutsideEngine<G>,
}

impl<G: Kit> Outside<G> {
    /// The engine that `spec` names as `PROTOCOL:COMMAND`, or `None` for any other player.
    pub(crate) fn open(spec: &str) -> Result<Option<Self>> {
        let parts = spec.split_once(':').filter(|(prefix, _)| PREFIXES.contains(prefix));
        let Some((prefix, command)) = parts else { return Ok(None) };
        let Some(&(_, connect)) = G::PROTOCOLS.iter().find(|(name, _)| *name == prefix) else {
            bail!(Usage(format!("{spec}: {prefix} is no protocol for {}", G::NAME)));
        };
        let launch = Launch::parse(command).map_err(|cause| Usage(format!("{spec}: {cause}")))?;
        Ok(Some(Outside { launch, spec: spec.to_owned(), connect }))
    }

    /// The engine as it takes part in a game. Its identity covers all its settings.
    pub(crate) fn entrant(self) -> Entrant<G> {
        let folder = self.launch.folder.iter().map(|folder| format!("in {}", folder.display()));
        let patience = self.launch.move_timeout.map(|time| format!("hung after {time:?}"));
        let parts =
            [self.spec.clone()].into_iter().chain(folder).chain(self.launch.options.clone());
        let parts = parts.chain(patience);
        let identity = parts.collect::<Vec<_>>().join("; ");
        Entrant::new(self.spec.clone(), move || Ok(self.player())).with_identity(identity)
    }

    /// A player with a process of its own, which starts with the first game.
    pub(crate) fn player(&self) -> Box<dyn Player<G>> {
        Box::new((self.connect)(self.launch.clone()))
    }
}
