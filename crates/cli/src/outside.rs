//! What a PLAYER on the command line stands for, where it is another program.

use std::any::Any;

use anyhow::{Result, bail};
use kifuforge_arena::{Entrant, Player};
use kifuforge_game::Game;
use kifuforge_protocol::{Launch, OutsideEngine};

use crate::exit::Usage;

type Connect<G> = fn(Launch) -> OutsideEngine<G>;

/// Each protocol's prefix, with the [`Connect`] for the game that it is about.
const PROTOCOLS: [(&str, &dyn Any); 2] = [
    ("nboard", &(OutsideEngine::nboard as Connect<_>)),
    ("gtp", &(OutsideEngine::gtp as Connect<_>)),
];

/// An outside engine, from which any number of processes can be started.
#[derive(Clone)]
pub(crate) struct Outside<G: Game> {
    /// Its command, and the place for its folder, options and time-outs.
    pub(crate) launch: Launch,
    spec: String,
    connect: Connect<G>,
}

impl<G: Game> Outside<G> {
    /// The engine that `spec` names as `PROTOCOL:COMMAND`, or `None` for any other player.
    pub(crate) fn open(spec: &str) -> Result<Option<Self>> {
        let Some((prefix, command)) = spec.split_once(':') else { return Ok(None) };
        let Some((_, connect)) = PROTOCOLS.into_iter().find(|(name, _)| *name == prefix) else {
            return Ok(None);
        };
        let Some(&connect) = connect.downcast_ref::<Connect<G>>() else {
            bail!(Usage(format!("{spec}: {prefix} is no protocol for {}", G::NAME)));
        };
        let launch = Launch::parse(command).map_err(|cause| Usage(format!("{spec}: {cause}")))?;
        Ok(Some(Outside { launch, spec: spec.to_owned(), connect }))
    }

    /// The engine as it takes part in a game. Its identity covers its folder and its options.
    pub(crate) fn entrant(self) -> Entrant<G> {
        let folder = self.launch.folder.iter().map(|folder| format!("in {}", folder.display()));
        let parts =
            [self.spec.clone()].into_iter().chain(folder).chain(self.launch.options.clone());
        let identity = parts.collect::<Vec<_>>().join("; ");
        Entrant::new(self.spec.clone(), move || Ok(self.player())).with_identity(identity)
    }

    /// A player with a process of its own, which starts with the first game.
    pub(crate) fn player(&self) -> Box<dyn Player<G>> {
        Box::new((self.connect)(self.launch.clone()))
    }
}
