//! From PLAYER arguments and their flags to entrants.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use kifuforge_arena::Entrant;
use kifuforge_search::{Book, BookEngine};
use kifuforge_store::Digest;

use super::per_player::{PerPlayer, check_letters, value_for};
use crate::games::Kit;
use crate::players::Brain;

/// What the players are set up with, besides their limits.
#[derive(Args)]
#[command(next_help_heading = "Setting players up")]
pub(super) struct SetupFlags {
    /// An opening book to play from [default: none]
    #[arg(long, value_name = "FILE")]
    book: Vec<PerPlayer<PathBuf>>,
}

/// A PLAYER, ready to take part.
pub(super) struct Contender<K: Kit> {
    pub(super) entrant: Entrant<K>,
    /// What it thinks with, unless it is an outside engine.
    pub(super) brain: Option<Arc<Brain<K>>>,
}

impl SetupFlags {
    pub(super) fn open<K: Kit>(&self, specs: &[String]) -> Result<Vec<Contender<K>>> {
        check_letters(&self.book, specs.len())?;
        specs
            .iter()
            .enumerate()
            .map(|(place, spec)| self.inside(Brain::open(spec)?.into(), place))
            .collect()
    }

    fn inside<K: Kit>(&self, brain: Arc<Brain<K>>, place: usize) -> Result<Contender<K>> {
        let entrant = match value_for(&self.book, place) {
            Some(path) => with_book(brain.clone(), Book::load(&path)?),
            None => entrant_of(brain.clone()),
        };
        Ok(Contender { entrant, brain: Some(brain) })
    }
}

/// `brain` as it takes part in a match, on one thread for each game.
pub(crate) fn entrant_of<K: Kit>(brain: Arc<Brain<K>>) -> Entrant<K> {
    let (identity, is_deterministic) = (brain.identity(), brain.is_deterministic);
    let entrant = Entrant::engine(brain.name.clone(), move || brain.engine(1));
    entrant.with_identity(identity).deterministic(is_deterministic)
}

/// Most openings leave a book at once, so having one does not count as using chance.
fn with_book<K: Kit>(brain: Arc<Brain<K>>, book: Book<K>) -> Entrant<K> {
    let name = format!("{} with a book", brain.name);
    let identity = format!("{} with the book {}", brain.identity(), Digest::of(&book.to_bytes()));
    let (book, is_deterministic) = (Arc::new(book), brain.is_deterministic);
    let entrant =
        Entrant::engine(name, move || Box::new(BookEngine::new(book.clone(), brain.engine(1))));
    entrant.with_identity(identity).deterministic(is_deterministic)
}
