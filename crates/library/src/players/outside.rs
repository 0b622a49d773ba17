//! A player that is another program.

use kifuforge_arena::{Entrant, Player};
use kifuforge_game::Game;
use kifuforge_protocol::{Launch, OutsideEngine};

use crate::error::{Error, Result};
use crate::games::{GameName, Kit, with_game};

/// The game of the protocol that `spec` begins with, as in `usi:COMMAND`.
pub(super) fn game_of(spec: &str) -> Option<GameName> {
    let (prefix, _) = spec.split_once(':')?;
    GameName::find(
        |game| with_game!(game, K => K::PROTOCOLS.iter().any(|(name, _)| name.eq_ignore_ascii_case(prefix))),
    )
}

/// An outside engine, from which any number of processes can be started.
#[derive(Clone)]
pub(crate) struct Outside<G: Game> {
    /// Its command, and the place for its folder, options and time-outs.
    pub(super) launch: Launch,
    spec: String,
    connect: fn(Launch) -> OutsideEngine<G>,
}

impl<K: Kit> Outside<K> {
    /// The engine that `spec` names as `PROTOCOL:COMMAND`.
    pub(super) fn open(spec: &str) -> Result<Self> {
        let (prefix, command) = spec.split_once(':').unwrap_or_default();
        let found = K::PROTOCOLS.iter().find(|(name, _)| name.eq_ignore_ascii_case(prefix));
        let unknown = || Error::usage(format!("{spec}: {prefix} is no protocol for {}", K::NAME));
        let &(_, connect) = found.ok_or_else(unknown)?;
        let launch = Launch::parse(command).map_err(|cause| Error::usage(cause).at(spec))?;
        Ok(Outside { launch, spec: spec.to_owned(), connect })
    }

    /// The engine as it takes part in a game. Its identity covers all its settings.
    pub(super) fn entrant(self) -> Entrant<K> {
        let Launch { folder, options, move_timeout, .. } = &self.launch;
        let mut identity = vec![self.spec.clone()];
        identity.extend(folder.iter().map(|folder| format!("in {}", folder.display())));
        identity.extend(options.iter().cloned());
        identity.extend(move_timeout.map(|time| format!("hung after {time:?}")));
        Entrant::new(self.spec.clone(), move || Ok(self.player()))
            .with_identity(identity.join("; "))
    }

    /// A player with a process of its own, which starts with the first game.
    pub(super) fn player(&self) -> Box<dyn Player<K>> {
        Box::new((self.connect)(self.launch.clone()))
    }
}
