use std::path::PathBuf;

use kifuforge_arena::Shard;

use super::generating::{Generated, Generation};
use crate::context::Context;
use crate::error::Result;
use crate::games::{Kit, with_game};
use crate::inputs::Inputs;
use crate::players::Player;
use crate::setters::setters;

/// Searches or solves the positions of existing games, and scored positions, so that the search
/// becomes their teacher.
#[derive(Clone, Default)]
pub struct Labelling {
    inputs: Inputs,
    teacher: Player,
    from_ply: usize,
    output: Option<PathBuf>,
    shard: Option<Shard>,
    context: Context,
}

impl Labelling {
    /// A labelling of the games in `inputs`.
    pub fn new(inputs: impl Into<Inputs>) -> Labelling {
        Labelling { inputs: inputs.into(), ..Labelling::default() }
    }

    setters! {
        /// Who searches. The default is the shipped model, and the game's usual depth.
        teacher: impl Into<Player>,
        /// Leaves the positions before this ply as they are.
        from_ply: usize,
        /// The dataset to write. The same job resumes from the finished games beside it.
        output: impl Into<PathBuf>,
        /// The part of the games to label. [`merge`](crate::merge) joins the parts.
        shard: Shard,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Labels the games.
    pub fn run(&self) -> Result<Generated> {
        let read = [self.inputs.paths(), &self.teacher.files()].concat();
        let generation = Generation::begin(&self.output, &read, self.shard, &self.context)?;
        let game = self.context.game_from([self.inputs.game(), self.teacher.game()]);
        self.context.on_threads(|| with_game!(game, K => self.label::<K>(generation)))
    }

    fn label<K: Kit>(&self, generation: Generation) -> Result<Generated> {
        let teacher = self
            .teacher
            .teacher::<K>(self.teacher.limits_or(K::SELF_PLAY.depth), &self.context.stop)?;
        let dataset = self.inputs.beside(self.output.as_deref()).load_all::<K>(&self.context)?;
        let mut job = kifuforge_learn::Labelling::new(teacher, &dataset);
        job.from_ply = self.from_ply;
        let noun = if dataset.scored.is_empty() { "game" } else { "record" };
        generation
            .counting(noun)
            .run::<K>("labelling", &|options, report| (K::stages().label)(&job, options, report))
    }
}
