use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use kifuforge_arena::{ArenaError, Champions, LockedChampions, Ruling, Sprt};
use kifuforge_search::Limits;
use serde::Serialize;

use super::results::MatchResult;
use super::setup::{self, DEFAULT_DEPTH, DEFAULT_TEST_GAMES};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::check_folder;
use crate::games::{GameName, Kit, ModelOf, with_game};
use crate::inputs::Inputs;
use crate::models::{Model, ModelRef};
use crate::players::{EngineFactory, Player};
use crate::setters::setters;
use crate::text::lossy;

/// Makes a model a folder's champion if it beats the present one in an SPRT.
#[derive(Clone, Default)]
pub struct Gate {
    folder: PathBuf,
    limits: Limits,
    sprt: Option<Sprt>,
    games: Option<u64>,
    openings: Option<Inputs>,
    notes: Vec<String>,
    context: Context,
}

/// What became of a model at the [`Gate`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Shipment {
    /// Whether it is now the champion.
    pub shipped: bool,
    /// Why, or why not.
    pub ruling: Ruling,
    /// The file of the champion afterwards.
    #[serde(serialize_with = "lossy")]
    pub champion: PathBuf,
    /// Its match against the champion before, if one was needed.
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    pub result: Option<MatchResult>,
}

impl Gate {
    /// The gate of `folder`, which has a folder of champions for each game.
    pub fn new(folder: impl Into<PathBuf>) -> Gate {
        Gate { folder: folder.into(), ..Gate::default() }
    }

    setters! {
        /// The limits of both models. The default is depth 4.
        limits: Limits,
        /// The test. The default is from 0 to 20 normalised Elo.
        sprt: Sprt,
        /// The most games that the test may take. The default is 40,000.
        games: u64,
        /// The opening suite. The default is the game's own.
        openings: impl Into<Inputs>,
        /// Paragraphs for the model card, on the source of the data and its terms.
        notes: Vec<String>,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Plays `model` against the champion, and on a pass publishes it. A refusal is no error. If
    /// the match is cancelled, [`Error::partial`] has the shipment, and the same offer resumes.
    pub fn ship(&self, model: &Model) -> Result<Shipment> {
        setup::check_games(self.games)?;
        check_folder(&self.folder)?;
        let offered = with_game!(model.game(), K => self.offer::<K>(model))?;
        let kifuforge_arena::Shipment { ruling, champion, run, .. } = offered;
        let result = run.map(|run| MatchResult::new(run, &self.context));
        let shipment = Shipment { shipped: ruling.is_shipped(), ruling, champion, result };
        if ruling == Ruling::Interrupted {
            let stop = Error::cancelled(format!(
                "{} was not shipped: the match was interrupted",
                model.name
            ));
            return Err(stop.hint("the same command resumes it").with_partial(shipment));
        }
        Ok(shipment)
    }

    /// Makes the previous champion the champion again, and returns its file.
    pub fn roll_back(&self) -> Result<PathBuf> {
        check_folder(&self.folder)?;
        let game = self.context.game_from([ModelRef::from(&self.folder).game()]);
        let champions = Champions::new(&self.folder, game.name());
        if champions.current()?.is_none() {
            return Err(ArenaError::NoEarlierChampion(champions.folder().to_owned()).into());
        }
        let locked = self.lock(game)?;
        Ok(with_game!(game, K => locked.roll_back::<<K as Kit>::Features>())?)
    }

    fn offer<K: Kit>(&self, model: &Model) -> Result<kifuforge_arena::Shipment> {
        let mut options = setup::options(self.games.unwrap_or(DEFAULT_TEST_GAMES), &self.context);
        options.sprt = Some(self.sprt.map_or_else(|| Sprt::new(0.0, 20.0), Ok)?);
        let openings = setup::openings::<K>(self.openings.as_ref(), options.games, &self.context)?;
        let limits = Player::default().limits(self.limits.clone()).limits_or(DEFAULT_DEPTH);
        let seat = |typed: &ModelOf<K>| {
            EngineFactory::<K>::of_model(&model.name, typed.clone())
                .entrant(limits.clone(), &self.context.stop)
        };
        let gate = kifuforge_arena::Gate::new(seat, &openings, options)?
            .with_notes(self.notes.clone())
            .with_files(model.metrics().and_then(|metrics| metrics.files).unwrap_or_default());
        Ok(gate.offer(model.typed()?, &self.lock(model.game())?, setup::watcher(&self.context))?)
    }

    fn lock(&self, game: GameName) -> Result<LockedChampions> {
        let folder = self.folder.display();
        let waiting =
            || self.context.note(format!("waiting for another run that ships to {folder}"));
        Ok(Champions::new(&self.folder, game.name()).lock(waiting)?)
    }
}

impl Shipment {
    /// Why the model was not shipped, unless it was.
    pub fn refusal(&self) -> Option<&'static str> {
        Some(match self.ruling {
            _ if self.shipped => return None,
            Ruling::AlreadyChampion => "it is the champion already",
            Ruling::Undecided => {
                "the games ran out before the test was decided\n  \
                 hint: give it more --games or --openings, or wider --sprt bounds"
            }
            Ruling::Interrupted => "the match was interrupted",
            _ => "it did not prove stronger than the champion",
        })
    }
}

impl Display for Shipment {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.result.iter().try_for_each(|result| write!(f, "{result}\n\n"))?;
        let verb =
            if self.shipped { "shipped: the champion is now" } else { "the champion is still" };
        write!(f, "{verb} {}", self.champion.display())
    }
}
