//! Sorts the paths that the page is given by what they hold.

use std::path::PathBuf;

use super::runs;
use crate::files::Kind;
use crate::games::GameName;
use crate::inputs::Inputs;
use crate::models::ModelRef;
use crate::players::{Player, game_of_book_file};

/// All that the page may read.
#[derive(Default)]
pub(super) struct Given {
    /// One for each game that there are records of.
    pub(super) collections: Vec<(GameName, Inputs)>,
    pub(super) players: Vec<Player>,
    pub(super) books: Vec<PathBuf>,
    pub(super) runs: Vec<PathBuf>,
}

impl Given {
    /// A model is both a player and a run. Records that do not show their game are of the `usual` one.
    pub(super) fn sort(paths: &[PathBuf], players: &[Player], usual: GameName) -> Given {
        let mut given = Given { players: players.to_vec(), ..Given::default() };
        let mut records = Vec::<(GameName, Vec<Inputs>)>::new();
        for path in paths {
            let (is_run, is_model) = (runs::is_run(path), ModelRef::from(path).game().is_some());
            given.runs.extend(is_run.then(|| path.clone()));
            given.players.extend(is_model.then(|| Player::from(path)));
            if Kind::by_magic(path) == Some(Kind::Book) {
                given.books.push(path.clone());
            } else if !(is_run || is_model) || runs::has_games(path) {
                let inputs = Inputs::from(path);
                let game = inputs.game().unwrap_or(usual);
                match records.iter_mut().find(|(known, _)| *known == game) {
                    Some((_, all)) => all.push(inputs),
                    None => records.push((game, vec![inputs])),
                }
            }
        }
        given
            .collections
            .extend(records.into_iter().map(|(game, all)| (game, Inputs::joined(all))));
        given
    }

    /// The games that it has anything of.
    pub(super) fn games(&self) -> impl Iterator<Item = GameName> {
        let of_books = self.books.iter().filter_map(|book| game_of_book_file(book));
        let of_players = self.players.iter().filter_map(Player::game);
        self.collections.iter().map(|&(game, _)| game).chain(of_players).chain(of_books)
    }
}
