use std::collections::HashSet;
use std::path::{Path, PathBuf};

use kifuforge_arena::{Adjudication, ArenaError, MatchLog, MatchOptions, Shard, Sprt};
use kifuforge_game::Record;
use kifuforge_records::Input;

use super::results::MatchResult;
use super::setup::{self, DEFAULT_DEPTH, DEFAULT_GAMES, DEFAULT_TEST_GAMES};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{Destination, Kind, saving};
use crate::games::{GameName, Kit, with_game};
use crate::inputs::{Inputs, TypedDataset};
use crate::players::Player;
use crate::setters::setters;
use crate::text::count;

/// Players against each other, each opening with both colours.
#[derive(Clone, Default)]
pub struct Match {
    players: Vec<Player>,
    depth: Option<u32>,
    games: Option<u64>,
    openings: Option<Inputs>,
    sprt: Option<Sprt>,
    adjudication: Adjudication,
    log: Option<PathBuf>,
    /// Whether the log of another match gives way, and is kept as a backup.
    replaces_log: bool,
    shard: Option<Shard>,
    save: Option<PathBuf>,
    context: Context,
}

impl Match {
    /// `a` against `b`. The result is for `a`.
    pub fn new(a: impl Into<Player>, b: impl Into<Player>) -> Match {
        Match::round_robin([a.into(), b.into()])
    }

    /// Each of `players` against each other one.
    pub fn round_robin(players: impl IntoIterator<Item: Into<Player>>) -> Match {
        Match { players: players.into_iter().map(Into::into).collect(), ..Match::default() }
    }

    setters! {
        /// The depth of a player without limits of its own. The default is 4.
        depth: u32,
        /// The games between each two players. The default is 1,000, or at most 40,000 in an SPRT.
        games: u64,
        /// The opening suite. The default is the game's own.
        openings: impl Into<Inputs>,
        /// A sequential test that ends the match as soon as it is decided.
        sprt: Sprt,
        /// When a game ends by the players' scores. By default none does.
        adjudication: Adjudication,
        /// Where each finished pair is written. The same match resumes from there, and so does
        /// one with more players.
        log: impl Into<PathBuf>,
        /// The part of the match to play. [`merge`](crate::merge) joins the logs.
        shard: Shard,
        /// A file for the games, in the format that its extension names, or else as transcripts.
        save: impl Into<PathBuf>,
        /// The common settings.
        context: impl Into<Context>,
    }

    pub(crate) fn replacing_log(self) -> Match {
        Match { replaces_log: true, ..self }
    }

    /// Plays the match. If it is cancelled or the games cannot be saved, [`Error::partial`] has
    /// the result so far.
    pub fn play(&self) -> Result<MatchResult> {
        let of_openings = self.openings.as_ref().and_then(Inputs::game);
        let game =
            self.context.game_from(self.players.iter().map(Player::game).chain([of_openings]));
        let (result, saved) = with_game!(game, K => self.play_and_save::<K>()?);
        let hint = match self.log {
            Some(_) => "the same command resumes it",
            None => "with --log it could be resumed",
        };
        match saved {
            Err(failure) => Err(failure.with_partial(result)),
            Ok(()) if result.log().is_complete() => Ok(result),
            Ok(()) => {
                Err(Error::cancelled("the match was interrupted").hint(hint).with_partial(result))
            }
        }
    }

    fn play_and_save<K: Kit>(&self) -> Result<(MatchResult, Result<()>)> {
        let destination = self.save.as_deref().map(|path| self.claim::<K>(path)).transpose()?;
        let (options, depth) = (self.options(), self.depth.unwrap_or(DEFAULT_DEPTH));
        let entrant = |player: &Player| {
            let (entrant, factory) =
                player.entrant::<K>(player.limits_or(depth), &self.context.stop)?;
            match factory.filter(|own| !own.scores_in_units && !self.adjudication.is_off()) {
                Some(own) => Err(Error::usage(format!(
                    "{} gives no scores in {}, so its games cannot be adjudicated",
                    own.name,
                    K::UNIT.name()
                ))),
                None => Ok(entrant),
            }
        };
        let entrants = self.players.iter().map(entrant).collect::<Result<_>>()?;
        let openings = setup::openings(self.openings.as_ref(), options.games, &self.context)?;
        let games =
            kifuforge_arena::Match::new(entrants, &openings, options).map_err(Error::usage)?;
        let play = || games.play(setup::watcher(&self.context));
        let run = match play() {
            Err(ArenaError::OtherMatch { path, .. }) if self.replaces_log => {
                let log = Destination::claim(&path, Some(Kind::MatchLog), &[], &self.context)?;
                log.write(&mut |_| Ok(()))?;
                play()
            }
            run => run,
        };
        let result = MatchResult::new(run?, &self.context);
        let save = |path: &Path| saving::save(&result.log().records::<K>()?, path);
        let saved = destination.map_or(Ok(()), |destination| destination.replace(save));
        Ok((result, saved))
    }

    /// Games that are there already may be the only copy, unless the log has them all.
    fn claim<K: Kit>(&self, path: &Path) -> Result<Destination> {
        let mut read = Vec::from_iter(self.log.clone());
        read.extend(self.openings.iter().flat_map(Inputs::paths).cloned());
        let destination = saving::claim(path, GameName::of::<K>(), &read, &self.context)?;
        let has_games = Kind::at(path).is_some();
        if has_games && self.has_logged::<K>(path) != Some(true) {
            let refusal = Error::usage(format!("{} has games already", path.display()));
            return Err(refusal.hint("choose another name, or delete it"));
        }
        Ok(destination)
    }

    /// Whether every game in the file at `path` is one of the log's.
    fn has_logged<K: Kit>(&self, path: &Path) -> Option<bool> {
        let play = |game: &Record<K>| (game.start(), Vec::from_iter(game.moves()));
        let logged = MatchLog::load(self.log.as_ref()?).ok()?.records::<K>().ok()?;
        let logged: HashSet<_> = logged.iter().map(play).collect();
        let found = match TypedDataset::<K>::load(path) {
            Ok(dataset) => dataset.records().collect(),
            Err(_) => K::formats().read_all(Input::open(path).ok()?).ok()?.games,
        };
        Some(found.iter().all(|game| logged.contains(&play(game))))
    }

    fn options(&self) -> MatchOptions {
        let usual = if self.sprt.is_some() { DEFAULT_TEST_GAMES } else { DEFAULT_GAMES };
        let mut options = setup::options(self.games.unwrap_or(usual), &self.context);
        (options.sprt, options.log) = (self.sprt, self.log.clone());
        options.adjudication = self.adjudication;
        options.shard = self.shard.unwrap_or(Shard::WHOLE);
        if self.sprt.is_none() && options.games % 2 == 1 {
            let games = count(options.games.saturating_add(1));
            self.context.warn(format_args!("games come in pairs, so there will be {games}"));
        }
        options
    }
}
