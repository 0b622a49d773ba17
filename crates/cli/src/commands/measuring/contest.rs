use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use kifuforge_arena::{ArenaError, EloScale, Match, MatchLog, MatchOptions, Shard, Sprt};

use super::limits::LimitFlags;
use super::setup::SetupFlags;
use super::{results, starts};
use crate::destination;
use crate::exit::Usage;
use crate::games::{Kit, with_game};
use crate::inputs;
use crate::interrupt::on_ctrl_c;
use crate::options::Options;
use crate::output::{self, count, note, warn};
use crate::players::game_of;
use crate::progress::Progress;
use crate::saving;

pub(super) const DEFAULT_DEPTH: u32 = 4;
const DEFAULT_GAMES: u64 = 1000;
/// A test is meant to end by itself.
pub(super) const DEFAULT_TEST_GAMES: u64 = 40_000;

const AFTER_HELP: &str = "\
A PLAYER is a model file, a folder that `ship` wrote, default, random, a built-in player (squares,
classic, material, minimax), or an outside engine: nboard:COMMAND, gtp:COMMAND, usi:COMMAND. Without
a limit it searches to depth 4. A limit or a setting is for all players, or for the one whose
letter precedes it.

Examples:
  kifuforge match my.kfm classic --depth 4 --games 1000
  kifuforge match new.kfm old.kfm --sprt 0,20 --log new-old.jsonl
  kifuforge match default default --depth a=6 --depth b=4
  kifuforge match default 'nboard:./engine' --folder b=engines/other --save games.ggf
  kifuforge match classic random squares default";

/// Play players against each other, and say how sure the result is
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Contest {
    /// A and B, or three or more for a round robin
    #[arg(value_name = "PLAYER", required = true, num_args = 2..=26)]
    players: Vec<String>,
    /// Games between each two players [default: 1000; under --sprt, at most 40000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Play each of these openings with both colours [default: the game's own]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Write each finished pair here. The same command then resumes
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Write the games here, in the format that the extension names, or else as transcripts
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Play only part I of N, counted from 0; `merge` joins the logs
    #[arg(long, value_name = "I/N", requires = "log", conflicts_with = "sprt")]
    shard: Option<Shard>,
    /// Stop once it is clear whether A leads by LO or by HI normalised Elo
    #[arg(long, value_name = "LO,HI", allow_hyphen_values = true, value_parser = parse_sprt)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    test: TestFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    setup: SetupFlags,
}

/// What refines `--sprt`.
#[derive(Args)]
pub(super) struct TestFlags {
    /// Take the bounds of --sprt as plain Elo
    #[arg(long)]
    logistic: bool,
    /// The chance that --sprt passes at LO, and that it fails at HI [default: 0.05]
    #[arg(long, value_name = "P")]
    error_rate: Option<f64>,
}

impl TestFlags {
    pub(super) fn refine(&self, test: Sprt) -> Result<Sprt> {
        let scale = if self.logistic { EloScale::Logistic } else { EloScale::Normalised };
        let test = self.error_rate.map_or(Ok(test), |rate| test.with_error_rates(rate, rate));
        Ok(test.map_err(misuse)?.on_scale(scale))
    }
}

pub(crate) fn parse_sprt(text: &str) -> Result<Sprt> {
    let Some((low, high)) = text.split_once(',') else { bail!("expected two bounds, as in 0,20") };
    Ok(Sprt::new(low.trim().parse()?, high.trim().parse()?)?)
}

fn misuse(error: ArenaError) -> anyhow::Error {
    Usage(error.to_string()).into()
}

impl Contest {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        if let Some(path) = &self.save {
            let files = self.players.iter().map(PathBuf::from);
            destination::check(path, files.chain(self.log.clone()).chain(self.openings.clone()))?;
        }
        let of_openings = inputs::game_of(self.openings.as_slice());
        let game =
            options.game_from(self.players.iter().map(|spec| game_of(spec)).chain([of_openings]));
        with_game!(game, K => self.hold::<K>(options))
    }

    fn hold<K: Kit>(self, options: &Options) -> Result<()> {
        let settings = self.settings(options)?;
        let limits = self.limits.limits(self.players.len(), DEFAULT_DEPTH)?;
        let contenders = self.setup.open::<K>(&self.players)?.into_iter().zip(limits);
        let entrants = contenders.map(|(who, limits)| who.entrant.with_limits(limits)).collect();
        let openings = starts::openings(self.openings.as_deref(), settings.games, options.seed)?;
        let run = Match::new(entrants, &openings, settings).map_err(misuse)?.play(watcher())?;

        // Neither a closed pipe nor a full disk may cost the other output.
        results::warn_of_doubts(&run.log);
        let printed = output::result(options, &results::json(&run), results::text(&run));
        if let Some(path) = &self.save {
            saving::save(&run.log.records::<K>()?, path)?;
        }
        match self.log {
            _ if run.log.is_complete() => printed,
            Some(_) => bail!("the match was interrupted\n  hint: the same command resumes it"),
            None => bail!("the match was interrupted\n  hint: with --log it could be resumed"),
        }
    }

    fn settings(&self, options: &Options) -> Result<MatchOptions> {
        if self.sprt.is_none() && (self.test.logistic || self.test.error_rate.is_some()) {
            bail!(Usage("--logistic and --error-rate need --sprt".into()));
        }
        let default_games = if self.sprt.is_some() { DEFAULT_TEST_GAMES } else { DEFAULT_GAMES };
        let mut settings = settings(self.games.unwrap_or(default_games), options);
        settings.sprt = self.sprt.map(|test| self.test.refine(test)).transpose()?;
        settings.shard = self.shard.unwrap_or(Shard::WHOLE);
        settings.log = self.log.clone();
        if self.sprt.is_none() && settings.games % 2 == 1 {
            warn(format!(
                "games come in pairs, so there will be {}",
                count(settings.games.saturating_add(1))
            ));
        }
        Ok(settings)
    }
}

/// So many games with the common options, which Ctrl-C stops in good order.
pub(crate) fn settings(games: u64, options: &Options) -> MatchOptions {
    let mut settings = MatchOptions::games(games);
    (settings.seed, settings.threads) = (options.seed, options.threads());
    settings.stop = on_ctrl_c();
    settings
}

/// Shows a progress bar for the match whose log it is given, until it is dropped.
pub(crate) fn watcher() -> impl FnMut(&MatchLog) {
    let mut bar = None;
    move |log| {
        let begin = || {
            if log.games() > 0 {
                note(format!("resuming after {} games", count(log.games())));
            }
            Progress::new("playing", log.plan().scheduled_games())
        };
        bar.get_or_insert_with(begin).show(log.games(), results::status(log));
    }
}
