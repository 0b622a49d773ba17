//! From PLAYER arguments and their flags to entrants.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use kifuforge_arena::Entrant;
use kifuforge_search::{Book, BookEngine};
use kifuforge_store::Digest;

use super::per_player::{Letter, PerPlayer, all_for, check_letters, letter, value_for};
use crate::exit::Usage;
use crate::games::Kit;
use crate::numbers::Seconds;
use crate::outside::Outside;
use crate::players::Brain;

/// What the players are set up with, besides their limits.
#[derive(Args)]
#[command(next_help_heading = "Setting players up")]
pub(super) struct SetupFlags {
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

/// A PLAYER, ready to take part.
pub(super) struct Contender<K: Kit> {
    pub(super) entrant: Entrant<K>,
    /// What it thinks with, unless it is an outside engine.
    pub(super) brain: Option<Brain<K>>,
}

impl SetupFlags {
    pub(super) fn open<K: Kit>(&self, specs: &[String]) -> Result<Vec<Contender<K>>> {
        let outside =
            specs.iter().map(|spec| Outside::<K>::open(spec)).collect::<Result<Vec<_>>>()?;
        self.check(&Vec::from_iter(outside.iter().map(Option::is_some)))?;
        let open = |(place, (spec, outside)): (usize, (&String, _))| {
            let mut contender = match outside {
                Some(outside) => self.outside(outside, place),
                None => self.inside(Brain::open(spec)?, place)?,
            };
            if self.uses_chance.contains(&Letter(place)) {
                contender.entrant = contender.entrant.deterministic(false);
            }
            Ok(contender)
        };
        specs.iter().zip(outside).enumerate().map(open).collect()
    }

    /// Refuses a flag that would do nothing, as the user would then measure something else.
    fn check(&self, is_outside: &[bool]) -> Result<()> {
        let is_inside = Vec::from_iter(is_outside.iter().map(|outside| !outside));
        check_fit(&self.book, &is_inside, "--book is for models and built-in players")?;
        check_fit(&self.folder, is_outside, "--folder is for outside engines")?;
        check_fit(&self.option, is_outside, "--option is for outside engines")?;
        check_fit(&self.move_timeout, is_outside, "--move-timeout is for outside engines")?;
        let may_vary = |place: usize| {
            is_outside
                .get(place)
                .is_some_and(|&outside| outside || value_for(&self.book, place).is_some())
        };
        if let Some(&Letter(place)) = self.uses_chance.iter().find(|letter| !may_vary(letter.0)) {
            bail!(Usage(format!(
                "--uses-chance: {} is no outside engine and has no book",
                letter(place)
            )));
        }
        Ok(())
    }

    fn outside<K: Kit>(&self, mut outside: Outside<K>, place: usize) -> Contender<K> {
        outside.launch.folder = value_for(&self.folder, place);
        outside.launch.options = all_for(&self.option, place).collect();
        outside.launch.move_timeout =
            value_for(&self.move_timeout, place).map(|Seconds(time)| time);
        Contender { entrant: outside.entrant(), brain: None }
    }

    fn inside<K: Kit>(&self, brain: Brain<K>, place: usize) -> Result<Contender<K>> {
        let entrant = match value_for(&self.book, place) {
            Some(path) => with_book(brain.clone(), Book::load(&path)?),
            None => brain.entrant(),
        };
        Ok(Contender { entrant, brain: Some(brain) })
    }
}

/// Each of `values` must be for a player that it `fits`, or for all with one that it fits.
fn check_fit<T>(values: &[PerPlayer<T>], fits: &[bool], rule: &str) -> Result<()> {
    check_letters(values, fits.len())?;
    let is_used = |given: &PerPlayer<T>| given.player.map_or(fits.contains(&true), |one| fits[one]);
    if !values.iter().all(is_used) {
        bail!(Usage(rule.to_owned()));
    }
    Ok(())
}

/// Most openings leave a book at once, so having one does not count as using chance.
fn with_book<K: Kit>(brain: Brain<K>, book: Book<K>) -> Entrant<K> {
    let name = format!("{} with a book", brain.name);
    let identity = format!("{} with the book {}", brain.identity(), Digest::of(&book.to_bytes()));
    let (book, is_deterministic) = (Arc::new(book), brain.is_deterministic);
    let entrant =
        Entrant::engine(name, move || Box::new(BookEngine::new(book.clone(), brain.engine(1))));
    entrant.with_identity(identity).deterministic(is_deterministic)
}
