//! Values of flags that may be meant for one player only: `--depth 4 --depth b=6`.

use std::fmt::Display;
use std::str::FromStr;

use crate::cli::failure::{self, Failure};

/// A value for all players, or for the one whose letter precedes it.
#[derive(Clone, Debug)]
pub(super) struct PerPlayer<T> {
    pub(super) player: Option<usize>,
    pub(super) value: T,
}

impl<T: FromStr<Err: Display>> FromStr for PerPlayer<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let own = text.split_once('=').and_then(|(who, value)| Some((who.parse().ok()?, value)));
        let (player, value) = own.map_or((None, text), |(Letter(who), value)| (Some(who), value));
        Ok(PerPlayer { player, value: value.parse().map_err(|cause| format!("{cause}"))? })
    }
}

/// A player's place on the command line, written as a letter from `a` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Letter(pub(super) usize);

impl Letter {
    /// Its place, unless that is beyond the last of the `players`.
    pub(crate) fn place_among(self, players: usize) -> failure::Result<usize> {
        let letter = char::from(b'A' + self.0 as u8);
        let absent = || Failure::usage(format!("a flag is for player {letter}, but there is none"));
        Some(self.0).filter(|&place| place < players).ok_or_else(absent)
    }
}

impl FromStr for Letter {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_bytes() {
            [letter @ b'a'..=b'z'] => Ok(Letter(usize::from(letter - b'a'))),
            _ => Err("expected a player's letter, such as a or b"),
        }
    }
}

/// Refuses a value for a player beyond the last.
pub(super) fn check_letters<T>(values: &[PerPlayer<T>], players: usize) -> failure::Result {
    let mut named = values.iter().filter_map(|given| given.player);
    named.try_for_each(|place| Letter(place).place_among(players).map(drop))
}

/// The values that hold for `player`: those for all, and then its own.
pub(super) fn all_for<T: Clone>(values: &[PerPlayer<T>], player: usize) -> impl Iterator<Item = T> {
    let meant_for = |whom| values.iter().filter(move |given| given.player == whom);
    meant_for(None).chain(meant_for(Some(player))).map(|given| given.value.clone())
}

/// The player's own value, or else that for all.
pub(super) fn value_for<T: Clone>(values: &[PerPlayer<T>], player: usize) -> Option<T> {
    all_for(values, player).last()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_players_own_value_wins_wherever_it_stands() {
        let depths: [PerPlayer<u32>; 2] = ["B=6", "4"].map(|text| text.parse().unwrap());
        assert_eq!([0, 1, 2].map(|player| value_for(&depths, player)), [4, 6, 4].map(Some));
        let option: PerPlayer<String> = "Hash=16".parse().unwrap();
        assert_eq!((option.player, option.value.as_str()), (None, "Hash=16"));
    }
}
