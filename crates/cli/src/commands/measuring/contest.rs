use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use kifuforge_arena::{Match, MatchOptions, Shard, Sprt};

use super::limits::LimitFlags;
use super::running::{DEFAULT_DEPTH, settings, watcher};
use super::setup::SetupFlags;
use super::sprt::{DEFAULT_TEST_GAMES, TestFlags, parse_sprt};
use super::{results, starts};
use crate::exit::Usage;
use crate::games::{Kit, with_game};
use crate::inputs;
use crate::kinds::Kind;
use crate::numbers::from_one;
use crate::options::Options;
use crate::output::{self, count, warn};
use crate::players::game_of;
use crate::saving;

const DEFAULT_GAMES: u64 = 1000;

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
    #[arg(long, value_name = "N", value_parser = from_one::<u64>)]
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

impl Contest {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        let of_openings = inputs::game_of(self.openings.as_slice());
        let game =
            options.game_from(self.players.iter().map(|spec| game_of(spec)).chain([of_openings]));
        with_game!(game, K => self.hold::<K>(options))
    }

    fn hold<K: Kit>(self, options: &Options) -> Result<()> {
        self.save.iter().try_for_each(|path| self.check_save::<K>(path))?;
        let settings = self.settings(options)?;
        let limits = self.limits.limits(self.players.len(), DEFAULT_DEPTH)?;
        let contenders = self.setup.open::<K>(&self.players)?.into_iter().zip(limits);
        let entrants = contenders.map(|(who, limits)| who.entrant.with_limits(limits)).collect();
        let openings = starts::openings(self.openings.as_deref(), settings.games, options.seed)?;
        let run = Match::new(entrants, &openings, settings).map_err(Usage::of)?.play(watcher())?;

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

    /// Games that are there already may be the only copy, unless the log can give them again.
    fn check_save<K: Kit>(&self, path: &Path) -> Result<()> {
        saving::check::<K>(path, self.log.iter().chain(&self.openings))?;
        if Kind::at(path).is_some() && !self.log.as_deref().is_some_and(Path::exists) {
            let path = path.display();
            bail!(Usage(format!(
                "{path} has games already\n  hint: choose another name, or delete it"
            )));
        }
        Ok(())
    }

    fn settings(&self, options: &Options) -> Result<MatchOptions> {
        if self.sprt.is_none() && self.test.are_given() {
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
