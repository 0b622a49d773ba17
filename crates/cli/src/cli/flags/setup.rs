//! From PLAYER arguments and their flags to players.

use std::path::PathBuf;

use clap::Args;
use kifuforge_library::{Limits, Player};

use super::numbers::Seconds;
use super::optional::Maybe;
use super::per_player::{Letter, PerPlayer, all_for, check_letters, value_for};
use crate::cli::failure::{Failure, Result};

/// What the players are set up with, besides their limits.
#[derive(Args)]
#[command(next_help_heading = "Setting players up")]
pub(crate) struct SetupFlags {
    /// An opening book to play from [default: none]
    #[arg(long, value_name = "FILE")]
    book: Vec<PerPlayer<PathBuf>>,
    /// An outside engine's working folder
    #[arg(long, value_name = "DIR")]
    folder: Vec<PerPlayer<PathBuf>>,
    /// A line to send to an outside engine after each start
    #[arg(long, value_name = "LINE")]
    option: Vec<PerPlayer<String>>,
    /// When an outside engine counts as hung [default: by its limits]
    #[arg(long, value_name = "SECONDS")]
    move_timeout: Vec<PerPlayer<Seconds>>,
    /// This outside engine or book player varies its play, so openings may be played again
    #[arg(long, value_name = "LETTER")]
    uses_chance: Vec<Letter>,
}

impl SetupFlags {
    /// The players that `names` name, each with its `limits` and the flags that are meant for it.
    pub(crate) fn players(&self, names: &[String], limits: Vec<Limits>) -> Result<Vec<Player>> {
        let is_outside = Vec::from_iter(names.iter().map(|name| Player::named(name).is_outside()));
        self.check(&is_outside)?;
        let set_up = |(place, limits): (usize, Limits)| {
            let player = Player::named(&names[place]).limits(limits);
            let player = player.uses_chance(self.uses_chance.contains(&Letter(place)));
            if !is_outside[place] {
                return player.maybe(value_for(&self.book, place), Player::book);
            }
            let timeout = value_for(&self.move_timeout, place).map(|Seconds(time)| time);
            player
                .maybe(value_for(&self.folder, place), Player::folder)
                .options(all_for(&self.option, place).collect())
                .maybe(timeout, Player::move_timeout)
        };
        Ok(limits.into_iter().enumerate().map(set_up).collect())
    }

    /// Refuses a flag that would do nothing, as the user would then measure something else.
    fn check(&self, is_outside: &[bool]) -> Result {
        let is_inside = Vec::from_iter(is_outside.iter().map(|outside| !outside));
        check_fit(&self.book, &is_inside, "--book is for models and built-in players")?;
        check_fit(&self.folder, is_outside, "--folder is for outside engines")?;
        check_fit(&self.option, is_outside, "--option is for outside engines")?;
        check_fit(&self.move_timeout, is_outside, "--move-timeout is for outside engines")?;
        let named = |&Letter(place): &Letter| PerPlayer { player: Some(place), value: () };
        check_letters(&Vec::from_iter(self.uses_chance.iter().map(named)), is_outside.len())
    }
}

/// Each of `values` must be for a player that it `fits`, or for all with one that it fits.
fn check_fit<T>(values: &[PerPlayer<T>], fits: &[bool], rule: &str) -> Result {
    check_letters(values, fits.len())?;
    let is_used = |given: &PerPlayer<T>| given.player.map_or(fits.contains(&true), |one| fits[one]);
    if values.iter().all(is_used) { Ok(()) } else { Err(Failure::usage(rule)) }
}
