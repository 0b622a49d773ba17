//! Games in memory, whichever game they are of.

use std::any::Any;
use std::fmt::{self, Debug, Formatter};
use std::path::Path;
use std::sync::Arc;

pub(crate) use kifuforge_dataset::Dataset as TypedDataset;
use kifuforge_game::Game;

use crate::context::Context;
use crate::error::Result;
use crate::files::{Destination, Kind};
use crate::games::{GameName, Kit, with_game};
use crate::text::{count, counted};

/// Games to learn from or to test on, packed in memory, and scored positions, which stay on disk
/// if they are many. Clones are cheap.
#[derive(Clone)]
pub struct Dataset {
    game: GameName,
    typed: Arc<dyn Any + Send + Sync>,
}

impl Dataset {
    pub(crate) fn new<K: Kit>(typed: impl Into<Arc<TypedDataset<K>>>) -> Dataset {
        Dataset { game: GameName::of::<K>(), typed: typed.into() }
    }

    /// The game that it is of.
    pub fn game(&self) -> GameName {
        self.game
    }

    /// The number of games.
    pub fn len(&self) -> usize {
        with_game!(self.game, K => self.own::<K>().len())
    }

    /// Whether it has no games.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of positions in which a move was made, and of scored positions.
    pub fn positions(&self) -> usize {
        with_game!(self.game, K => self.own::<K>().positions())
    }

    /// The number of positions that came without games.
    pub fn scored_positions(&self) -> u64 {
        with_game!(self.game, K => self.own::<K>().scored.len())
    }

    /// The games whose numbers, counted from 0, satisfy `keep`, and all scored positions.
    #[must_use]
    pub fn filter(&self, mut keep: impl FnMut(usize) -> bool) -> Dataset {
        self.filter_by(&mut keep)
    }

    /// The games with these `numbers`, in that order and without scored positions, if it has them all.
    pub fn select(&self, numbers: &[usize]) -> Option<Dataset> {
        with_game!(self.game, K => {
            let (own, mut selected) = (self.own::<K>(), TypedDataset::new());
            for &number in numbers {
                (number < own.len()).then(|| selected.set_source(own.source(number)))?;
                selected.push(&own.record(number));
            }
            Some(Dataset::new::<K>(selected))
        })
    }

    /// Its games and scored positions, and then those of the `others`.
    pub fn join(&self, others: &[Dataset]) -> Result<Dataset> {
        with_game!(self.game, K => {
            let mut all = TypedDataset::new();
            for part in [self].into_iter().chain(others) {
                all.append(Arc::unwrap_or_clone(part.typed::<K>()?));
            }
            Ok(Dataset::new::<K>(all))
        })
    }

    /// The dataset of `game` in the content of a `.kfd` file.
    pub fn from_bytes(game: GameName, file: &[u8]) -> Result<Dataset> {
        with_game!(game, K => Ok(Dataset::new::<K>(TypedDataset::from_bytes(file)?)))
    }

    /// The content of its `.kfd` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        with_game!(self.game, K => self.own::<K>().to_bytes())
    }

    /// Writes it as a `.kfd` file. A different file of that name is kept as `NAME.~1~`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_to(&Destination::claim(path.as_ref(), Some(Kind::Dataset), &[], &Context::new())?)
    }

    /// The dataset with the types of the game `G`, for its records, moves and positions.
    pub fn typed<G: Game>(&self) -> Result<Arc<TypedDataset<G>>> {
        self.game.require::<G>("the dataset").map(|()| self.own())
    }

    pub(crate) fn save_to(&self, destination: &Destination) -> Result<()> {
        destination.replace(|path| Ok(with_game!(self.game, K => self.own::<K>().save(path))?))
    }

    fn filter_by(&self, keep: &mut dyn FnMut(usize) -> bool) -> Dataset {
        with_game!(self.game, K => {
            let mut kept = Arc::unwrap_or_clone(self.own::<K>());
            kept.retain(keep);
            Dataset::new::<K>(kept)
        })
    }

    pub(super) fn own<G: Game>(&self) -> Arc<TypedDataset<G>> {
        self.typed.clone().downcast().expect("a dataset is of its own game")
    }
}

impl Debug for Dataset {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Dataset").field("game", &self.game).field("games", &self.len()).finish()
    }
}

/// What a dataset holds, in words. Its `positions` include the `scored` ones.
pub(crate) fn contents(games: usize, positions: usize, scored: u64) -> String {
    let of_games = format!("{}, {}", counted(games, "game"), counted(positions, "position"));
    match (games, scored) {
        (_, 0) => of_games,
        (0, _) => counted(scored, "scored position"),
        _ => format!("{of_games} ({} without games)", count(scored)),
    }
}

/// Some games and scored positions, in words.
pub(crate) fn entries(games: u64, scored: u64) -> String {
    match (games, scored) {
        (_, 0) => counted(games, "game"),
        (0, _) => counted(scored, "scored position"),
        _ => format!("{} and {}", counted(games, "game"), counted(scored, "scored position")),
    }
}
