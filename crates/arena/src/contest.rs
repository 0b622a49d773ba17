use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;

use kifuforge_game::{Game, Record, Stop};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::log::{LogFile, Pair};
use crate::openings::spell;
use crate::plan::ScheduledPair;
use crate::referee::{Seat, play_game};
use crate::workers::{cores, job_rng, share_out};
use crate::{Adjudication, ArenaError, Entrant, MatchLog, Openings, Plan, Shard, Sprt, TimeUsed};

/// How a [`Match`] is played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchOptions {
    /// The games between each two players, or the most if there is a test.
    pub games: u64,
    /// The seed of the openings' order and of the players.
    pub seed: u64,
    /// How many threads may search at once. The games that are played at once are this over the
    /// most threads of any player. No result depends on it, unless there are time limits.
    pub threads: usize,
    /// An SPRT that ends the match as soon as it is decided.
    pub sprt: Option<Sprt>,
    /// The part of the match to play.
    pub shard: Shard,
    /// Where each finished pair is written. A match that finds its log there resumes.
    pub log: Option<PathBuf>,
    /// Ends the match early, with the pairs that are finished.
    pub stop: Stop,
    /// When a game ends by the players' scores.
    pub adjudication: Adjudication,
}

impl MatchOptions {
    /// A match of `games` games on all cores, without a test or a log.
    pub fn games(games: u64) -> MatchOptions {
        let (shard, stop) = (Shard::WHOLE, Stop::default());
        let (threads, adjudication) = (cores(), Adjudication::default());
        MatchOptions { games, seed: 0, threads, sprt: None, shard, log: None, stop, adjudication }
    }
}

/// A match of two players, or a round robin of more. Each opening is played with both colours.
///
/// ```
/// use kifuforge_arena::{Entrant, Match, MatchOptions, Openings};
/// use kifuforge_tictactoe::TicTacToe;
///
/// let players = vec![Entrant::<TicTacToe>::random(), Entrant::random()];
/// let contest = Match::new(players, &Openings::random(12, 2, 0), MatchOptions::games(100))?;
/// let standings = contest.play(|_| {})?.log.standings();
/// assert_eq!(standings.pairings[0].strength.games, 100);
/// # Ok::<(), kifuforge_arena::ArenaError>(())
/// ```
#[doc(alias("round robin", "tournament"))]
pub struct Match<G: Game> {
    entrants: Vec<Entrant<G>>,
    openings: Vec<Record<G>>,
    options: MatchOptions,
    plan: Plan,
}

/// The result of a run of a [`Match`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchRun {
    /// All finished pairs, those of earlier runs too.
    pub log: MatchLog,
    /// How long each player thought in this run.
    pub time_used: Vec<TimeUsed>,
}

/// A pair with each player's time, or `None` if it was stopped.
type Outcome = Result<Option<(Pair, [TimeUsed; 2])>, ArenaError>;
type Worker<'a> = Box<dyn FnMut(ScheduledPair) -> Outcome + 'a>;

impl<G: Game> Match<G> {
    /// A match that takes its openings in an order drawn from the seed.
    pub fn new(
        entrants: Vec<Entrant<G>>,
        openings: &Openings<G>,
        options: MatchOptions,
    ) -> Result<Self, ArenaError> {
        let plan = Plan {
            game: G::NAME.into(),
            unit: G::UNIT.name().into(),
            players: entrants.iter().map(|entrant| entrant.profile().clone()).collect(),
            openings: openings.records().len() as u64,
            openings_digest: openings.digest(),
            games: options.games,
            seed: options.seed,
            sprt: options.sprt,
            shard: options.shard,
            adjudication: options.adjudication,
        };
        plan.check()?;
        let mut openings = openings.records().to_vec();
        openings.shuffle(&mut ChaCha8Rng::seed_from_u64(options.seed));
        Ok(Match { entrants, openings, options, plan })
    }

    /// What is going to be played.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Plays what is left of the match. `progress` sees the log at the start and after each pair.
    pub fn play(&self, mut progress: impl FnMut(&MatchLog)) -> Result<MatchRun, ArenaError> {
        run(&self.plan, &self.options, &|ended| Box::new(self.worker(ended)), &mut progress)
    }

    /// Plays pairs on one thread. It makes each player when that is first needed.
    fn worker(&self, ended: Stop) -> impl FnMut(ScheduledPair) -> Outcome {
        let mut idle: Vec<Option<Seat<G>>> = self.entrants.iter().map(|_| None).collect();
        move |scheduled| {
            let [a, b] = scheduled.players;
            let mut seat =
                |i: usize| idle[i].take().map_or_else(|| Seat::new(&self.entrants[i]), Ok);
            let (mut first, mut second) = (seat(a)?, seat(b)?);
            let pair = self.play_pair(scheduled, &mut first, &mut second, &ended)?;
            let used = [first.take_time_used(), second.take_time_used()];
            (idle[a], idle[b]) = (Some(first), Some(second));
            Ok(pair.map(|pair| (pair, used)))
        }
    }

    fn play_pair<'a>(
        &self,
        ScheduledPair { index, players, opening }: ScheduledPair,
        first: &mut Seat<'a, G>,
        second: &mut Seat<'a, G>,
        ended: &Stop,
    ) -> Result<Option<Pair>, ArenaError> {
        let (opening, stops) = (&self.openings[opening], [&self.options.stop, ended]);
        let (mut rng, rules) = (job_rng(self.options.seed, index), self.plan.adjudication);
        let Some(game) = play_game([first, second], opening, rng.random(), rules, stops)? else {
            return Ok(None);
        };
        let return_game = play_game([second, first], opening, rng.random(), rules, stops)?;
        let start = Some(opening.start()).filter(|&start| start != G::start().position());
        Ok(return_game.map(|return_game| Pair {
            index,
            players,
            start: start.map(|start| start.to_string()),
            opening: spell(opening.moves()),
            games: [game, return_game],
        }))
    }
}

/// The part of [`Match::play`] that is the same in every game.
fn run<'a>(
    plan: &Plan,
    options: &MatchOptions,
    make_worker: &(dyn Fn(Stop) -> Worker<'a> + Sync),
    progress: &mut dyn FnMut(&MatchLog),
) -> Result<MatchRun, ArenaError> {
    let (mut file, mut log) = match &options.log {
        Some(path) => LogFile::open(path, plan.clone()).map(|(file, log)| (Some(file), log))?,
        None => (None, MatchLog::new(plan.clone())),
    };
    progress(&log);
    let mut time_used = vec![TimeUsed::default(); plan.players.len()];
    let (decided, done) = (log.is_decided(), log.pairs().map(|pair| pair.index));
    let done: HashSet<u64> = done.collect();
    let pairs = plan.schedule().filter(|next| !decided && !done.contains(&next.index));

    // The players of a game take turns, so it needs the threads of only one.
    let widest = plan.players.iter().map(|player| player.limits.thread_count()).max();
    share_out(options.threads / widest.unwrap_or(1), pairs, make_worker, |finished| {
        let Some((pair, used)) = finished else { return Ok(ControlFlow::Break(())) };
        file.as_mut().map(|file| file.append(&pair)).transpose()?;
        pair.players.into_iter().zip(used).for_each(|(who, used)| time_used[who].add(used));
        log.insert(pair);
        progress(&log);
        Ok(if log.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    file.map(|file| file.close(&log)).transpose()?;
    Ok(MatchRun { log, time_used })
}
