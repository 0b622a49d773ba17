use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use kifuforge_arena::Shard;

use super::generating::{Generated, Generation};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::{GameName, Kit, with_game};
use crate::inputs::{Inputs, TypedDataset};
use crate::players::Player;
use crate::setters::setters;

/// Games of a teacher against itself, each move with its searched score.
#[derive(Clone, Default)]
pub struct SelfPlay {
    games: u64,
    teacher: Player,
    variety: Variety,
    output: Option<PathBuf>,
    shard: Option<Shard>,
    context: Context,
}

/// How the games of self-play are kept apart. By default it suits the game.
#[derive(Clone, Default)]
pub struct Variety {
    openings: Option<Inputs>,
    random: Option<RangeInclusive<usize>>,
    explore: Option<f64>,
}

impl SelfPlay {
    /// Self-play of `games` games, in all shards together.
    pub fn new(games: u64) -> SelfPlay {
        SelfPlay { games, ..SelfPlay::default() }
    }

    setters! {
        /// Who plays. The default is the shipped model, and the game's usual depth.
        teacher: impl Into<Player>,
        /// How the games are kept apart.
        variety: Variety,
        /// The dataset to write. The same job resumes from the finished games beside it.
        output: impl Into<PathBuf>,
        /// The part of the games to play. [`merge`](crate::merge) joins the parts.
        shard: Shard,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Plays the games.
    pub fn run(&self) -> Result<Generated> {
        let mut read = self.teacher.files();
        read.extend(self.variety.openings.iter().flat_map(Inputs::paths).cloned());
        let generation = Generation::begin(&self.output, &read, self.shard, &self.context)?;
        let game = self.context.game_from([self.teacher.game(), self.variety.game()]);
        self.context.on_threads(|| with_game!(game, K => self.play::<K>(&generation)))
    }

    fn play<K: Kit>(&self, generation: &Generation) -> Result<Generated> {
        let (variety, openings) =
            (self.variety.settings::<K>()?, self.variety.games::<K>(&self.context)?);
        let teacher = self
            .teacher
            .teacher::<K>(self.teacher.limits_or(K::SELF_PLAY.depth), &self.context.stop)?;
        let mut job = kifuforge_learn::SelfPlay::new(teacher, self.games, variety);
        (job.seed, job.openings) = (self.context.seed, openings.as_deref());
        generation
            .run::<K>("playing", &|options, report| (K::stages().self_play)(&job, options, report))
    }
}

impl Variety {
    /// The game's usual variety.
    pub fn new() -> Variety {
        Variety::default()
    }

    setters! {
        /// Begins each game with the first 4 to 30 moves of one of these games.
        openings: impl Into<Inputs>,
        /// How many random moves come first. After `openings` the default is 1 or 2.
        random: RangeInclusive<usize>,
        /// The chance that a later move is random.
        explore: f64,
    }

    pub(super) fn game(&self) -> Option<GameName> {
        self.openings.as_ref()?.game()
    }

    pub(super) fn settings<K: Kit>(&self) -> Result<kifuforge_learn::Variety> {
        let (least, most) = if self.openings.is_some() { (1, 2) } else { K::SELF_PLAY.random };
        let random = self.random.clone().unwrap_or(least..=most);
        let explore = self.explore.unwrap_or(K::SELF_PLAY.explore);
        if random.is_empty() || !(0.0..=1.0).contains(&explore) {
            return Err(Error::usage("`random` must not be empty, and `explore` is from 0 to 1"));
        }
        Ok(kifuforge_learn::Variety::new(random, explore))
    }

    /// The games to branch off from.
    pub(super) fn games<K: Kit>(&self, context: &Context) -> Result<Option<Arc<TypedDataset<K>>>> {
        self.openings.as_ref().map(|openings| openings.load(context)).transpose()
    }
}
