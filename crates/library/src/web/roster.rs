//! The players that the page offers in one game.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::given::Given;
use super::opponent::Opponent;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::{GameName, Kit};
use crate::players::Player;

pub(super) struct Roster<K: Kit> {
    /// The page knows each by its place, so none ever leaves.
    players: Mutex<Vec<Arc<Opponent<K>>>>,
    runs: Vec<PathBuf>,
    threads: usize,
}

impl<K: Kit> Roster<K> {
    /// The `given` players of this game, and then the built-in ones.
    pub(super) fn open(given: &Given, usual: GameName, context: &Context) -> Result<Self> {
        let game = GameName::of::<K>();
        let own = given.players.iter().filter(|player| player.game().unwrap_or(usual) == game);
        let mut players = Vec::from_iter(own.cloned());
        let baselines = game.baselines().into_iter().rev();
        for name in ["default"].into_iter().chain(baselines).chain(["random"]) {
            if players.iter().all(|player| player.name() != name) {
                players.push(Player::named(name));
            }
        }
        // A core is left to the browser.
        let threads = context.thread_count().saturating_sub(1).max(1);
        let players = players.into_iter().map(|it| Opponent::new(it, threads).map(Arc::new));
        let players = Mutex::new(players.collect::<Result<_>>()?);
        Ok(Roster { players, runs: given.runs.clone(), threads })
    }

    pub(super) fn get(&self, number: usize) -> Result<Arc<Opponent<K>>> {
        let missing = || Error::new("there is no such player: reload the page");
        self.players().get(number).cloned().ok_or_else(missing)
    }

    /// All of them, with the models that the runs have written by now.
    pub(super) fn current(&self) -> Vec<Arc<Opponent<K>>> {
        let mut players = self.players();
        let of_runs = self.runs.iter().map(Player::from);
        for player in of_runs.filter(|player| player.game() == Some(GameName::of::<K>())) {
            let place = players.iter().position(|known| known.player.name() == player.name());
            if place.is_none_or(|place| players[place].is_outdated())
                && let Ok(fresh) = Opponent::new(player, self.threads).map(Arc::new)
            {
                match place {
                    Some(place) => players[place] = fresh,
                    None => players.push(fresh),
                }
            }
        }
        players.clone()
    }

    fn players(&self) -> MutexGuard<'_, Vec<Arc<Opponent<K>>>> {
        self.players.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
