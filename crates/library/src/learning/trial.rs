use std::fmt::{self, Display, Formatter};
use std::path::Path;

use kifuforge_arena::Strength;

use crate::context::Context;
use crate::error::{Error, ErrorKind, Result};
use crate::files::Companions;
use crate::games::{Kit, with_game};
use crate::measuring::Match;
use crate::models::Model;
use crate::text::counted;

/// The short match that gives a first idea of a new model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The game's strongest built-in player.
    pub opponent: &'static str,
    /// The depth of both players.
    pub depth: u32,
    /// How the model fared.
    pub strength: Strength,
}

impl Trial {
    /// Plays the match, and leaves its log beside the model's `file`.
    pub(super) fn play(model: &Model, file: &Path, context: &Context) -> Result<Trial> {
        let opponent = model.game().baselines().pop().unwrap_or("random");
        let (games, depth) = with_game!(model.game(), K => K::TRIAL);
        // A small game has too few openings for the match, which is not the user's doing.
        let played = Match::new(model, opponent)
            .depth(depth)
            .games(games)
            .context(context.without_warnings())
            .play();
        let result = played.map_err(|error| match error.kind() {
            ErrorKind::Cancelled => Error::cancelled(format!(
                "the match was interrupted, but {} is written",
                file.display()
            )),
            _ => error,
        })?;
        result.log().save(&Companions::of(file).trial)?;
        Ok(Trial { opponent, depth, strength: result.strength() })
    }
}

impl Display for Trial {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Trial { opponent, depth, strength } = self;
        let (score, games) = (strength.score_text(), counted(strength.games, "game"));
        write!(f, "scores {score} against {opponent} in {games} at depth {depth}")
    }
}
