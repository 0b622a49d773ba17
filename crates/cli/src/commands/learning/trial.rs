//! The short match that gives a first idea of a new model.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use kifuforge_arena::{Match, Strength};
use kifuforge_search::Limits;

use crate::commands::measuring::{openings, settings, watcher};
use crate::companions::Companions;
use crate::games::Kit;
use crate::options::Options;
use crate::players::Brain;

pub(super) struct Trial {
    pub(super) opponent: &'static str,
    pub(super) strength: Strength,
    depth: u32,
}

impl Trial {
    /// Plays `brain` against the game's strongest built-in player, and leaves the log beside the
    /// `model`'s file.
    pub(super) fn play<K: Kit>(brain: &Brain<K>, model: &Path, options: &Options) -> Result<Trial> {
        let (opponent, make) = K::BASELINES.last().context("the game has no built-in player")?;
        let (games, depth) = K::TRIAL;
        let entrants =
            [brain, &make(opponent)].map(|brain| brain.entrant().with_limits(Limits::depth(depth)));
        let openings = openings::<K>(None, games, options.seed)?;
        let contest = Match::new(entrants.into(), &openings, settings(games, options))?;
        let log = contest.play(watcher())?.log;
        ensure!(log.is_complete(), "the match was interrupted, but {} is written", model.display());
        log.save(&Companions::of(model).trial)?;
        Ok(Trial { opponent, strength: log.pentanomial([0, 1]).strength(), depth })
    }

    pub(super) fn text(&self) -> String {
        let Trial { opponent, strength, depth } = self;
        let (score, games) = (strength.score_text(), strength.games);
        format!("scores {score} against {opponent} in {games} games at depth {depth}")
    }
}
