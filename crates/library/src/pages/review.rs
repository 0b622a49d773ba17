use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use kifuforge_game::{Record, Side};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::judge::Judge;
use super::verdicts::Output;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::{Kit, with_game};
use crate::inputs::Inputs;
use crate::players::Player;
use crate::setters::setters;
use crate::text::counted;

/// Judges every move of a game, on a page that replays it.
#[derive(Clone, Default)]
pub struct Review {
    inputs: Inputs,
    number: Option<usize>,
    judge: Player,
    mistake: Option<f32>,
    output: Option<PathBuf>,
    context: Context,
}

/// What a [`Review`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reviewed {
    /// The moves of the game.
    pub moves: usize,
    /// The numbers of Black's mistakes and of White's, from 1.
    pub mistakes: [Vec<usize>; 2],
    /// How many moves of each side were judged. Dealt moves are not.
    pub judged: [usize; 2],
    /// The page, which needs no other file.
    pub html: String,
}

impl Review {
    /// A review of the first game in `inputs`.
    pub fn new(inputs: impl Into<Inputs>) -> Review {
        Review { inputs: inputs.into(), ..Review::default() }
    }

    setters! {
        /// Which of the readable games, from 1.
        number: usize,
        /// Who judges. The default is the shipped model, at depth 14 in Othello and 10 in shogi.
        /// It solves positions with up to 8 more empty squares than its depth.
        judge: impl Into<Player>,
        /// The smallest loss that is a mistake, in the game's unit. The default is 4 discs or pawns.
        mistake: f32,
        /// The page to write. With the extension of a format that has comments, such as `.sgf`, `.pgn`
        /// or `.kif`, it is the annotated record instead.
        output: impl Into<PathBuf>,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Searches every position.
    pub fn run(&self) -> Result<Reviewed> {
        let read = [self.inputs.paths(), &self.judge.files()].concat();
        let game = self.context.game_from([self.inputs.game(), self.judge.game()]);
        let claim = |path: &PathBuf| Output::claim(path, game, &read, &self.context);
        let output = self.output.as_ref().map(claim).transpose()?;
        self.context.on_threads(|| with_game!(game, K => self.review::<K>(output)))
    }

    fn review<K: Kit>(&self, output: Option<Output>) -> Result<Reviewed> {
        let context = &self.context;
        let judge = Judge::<K>::new(&self.judge, K::JUDGING.depth, self.mistake, context)?;
        let record = self.chosen::<K>()?;
        let (done, total) = (AtomicU64::new(1), record.turns().len() as u64 + 1);
        let review = judge.review(record, &|| {
            context.progress("judging", done.fetch_add(1, Ordering::Relaxed), total, String::new())
        })?;
        let html = review.html(&judge.name(), judge.factory.model());
        if let Some(output) = output {
            output.write(&html, &[review.annotated(&judge.name())])?;
        }
        Ok(Reviewed {
            moves: review.moves(),
            mistakes: Side::BOTH.map(|side| review.mistakes(side)),
            judged: Side::BOTH.map(|side| review.judged_moves(side)),
            html,
        })
    }

    fn chosen<K: Kit>(&self) -> Result<Record<K>> {
        let wanted = self.number.unwrap_or(1);
        let (mut games, mut found) = (0, None);
        self.inputs.each(&self.context, &mut |record, _| {
            games += 1;
            if games == wanted {
                found = Some(record);
            }
            Ok(())
        })?;
        let (file, has) = (self.inputs.name(), counted(games, "game"));
        if games > 1 && self.number.is_none() {
            self.context
                .note(format!("{file} has {has}: this is the first, and --number picks another"));
        }
        found.ok_or_else(|| Error::new(format!("{file} has no game {wanted}: it has {has}")))
    }
}

impl Serialize for Reviewed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [black, white] = &self.mistakes;
        json!({ "moves": self.moves, "mistakes": { "black": black, "white": white } })
            .serialize(serializer)
    }
}

impl Display for Reviewed {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let [black, white] = Side::BOTH.map(|side| match self.judged[side.index()] {
            0 => format!("unknown for {side} (not judged)"),
            _ => format!("{} by {side}", self.mistakes[side.index()].len()),
        });
        write!(f, "mistakes in {}: {black} and {white}", counted(self.moves, "move"))
    }
}
