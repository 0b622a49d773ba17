use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use kifuforge_dataset::Dataset;
use kifuforge_learn::{SelfPlay, Variety};

use super::teaching::{TeachingFlags, WorkFlags};
use crate::games::{GameName, Kit, with_game};
use crate::inputs;
use crate::numbers::{chance, from_one, least_to_most};
use crate::options::Options;
use crate::players::game_of;

/// Play games of a teacher against itself, each move with its searched score
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge selfplay --games 100000 --depth 4 -o own.kfd\n\n\
    After Ctrl-C or a kill, the same command goes on.")]
pub(crate) struct Play {
    /// How many games to play, in all shards together
    #[arg(long, value_name = "N", value_parser = from_one::<u32>)]
    games: u32,
    #[command(flatten)]
    work: WorkFlags,
    #[command(flatten)]
    variety: VarietyFlags,
    #[command(flatten)]
    teacher: TeachingFlags,
}

impl Play {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        with_game!(options.game_from([game_of(&self.teacher.model), self.variety.game()]), K => self.play::<K>(options))
    }

    fn play<K: Kit>(self, options: &Options) -> Result<()> {
        self.work.check(&self.variety.openings, &self.teacher)?;
        let (variety, openings) = self.variety.open::<K>()?;
        let mut job = SelfPlay::new(self.teacher.teacher::<K>()?, self.games.into(), variety);
        (job.seed, job.openings) = (options.seed, openings.as_ref());
        self.work.run(options, "playing", |work, report| job.run(work, report))
    }
}

/// How the games of self-play are kept apart.
#[derive(Args)]
pub(super) struct VarietyFlags {
    /// Begin each game with the first 4 to 30 moves of one of these games
    #[arg(long, value_name = "INPUT")]
    openings: Vec<PathBuf>,
    /// How many random moves come first [default: 2-14 in Othello, 2-8 in shogi, 1-2 after --openings]
    #[arg(long, value_name = "LEAST-MOST", value_parser = least_to_most)]
    random: Option<(usize, usize)>,
    /// The chance that a later move is random [default: 0.04 in Othello, 0.01 in shogi]
    #[arg(long, value_name = "CHANCE", value_parser = chance)]
    explore: Option<f64>,
}

impl VarietyFlags {
    /// The game that the openings are of.
    pub(super) fn game(&self) -> Option<GameName> {
        inputs::game_of(&self.openings)
    }

    /// The variety, and the games to branch off from.
    pub(super) fn open<K: Kit>(&self) -> Result<(Variety, Option<Dataset<K>>)> {
        let openings =
            (!self.openings.is_empty()).then(|| inputs::load::<K>(&self.openings)).transpose()?;
        let usual = if openings.is_some() { (1, 2) } else { K::SELF_PLAY.random };
        let (least, most) = self.random.unwrap_or(usual);
        Ok((Variety::new(least..=most, self.explore.unwrap_or(K::SELF_PLAY.explore)), openings))
    }
}
