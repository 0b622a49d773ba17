use std::ops::RangeInclusive;

use kifuforge_arena::{Fault, Player};
use kifuforge_dataset::Dataset;
use kifuforge_game::{Game, Record, Recorder, Turn, Verdict};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use serde::Serialize;
use serde_json::json;

use super::error::GenerateError;
use super::runner::{self, Draft, Job, JobOptions};
use super::teacher::Teacher;
use crate::seeds::{Purpose, generator};

/// Games of a teacher against itself, each move with its searched score.
#[non_exhaustive]
#[doc(alias("datagen", "gensfen"))]
pub struct SelfPlay<'a, G: Game> {
    /// Who plays.
    pub teacher: Teacher<G>,
    /// How many games the whole job has.
    pub games: u64,
    /// The seed of the openings and the random moves.
    pub seed: u64,
    /// The random moves that make the games differ.
    pub variety: Variety,
    /// Games to branch off from, in place of the standard start.
    pub openings: Option<&'a Dataset<G>>,
}

/// The exploration in self-play. Moves that come from it are marked, and never taught.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[doc(alias("exploration", "epsilon"))]
pub struct Variety {
    /// How many turns of an opening game are followed, or all if it is shorter.
    followed: RangeInclusive<usize>,
    /// How many random moves come then.
    pub random: RangeInclusive<usize>,
    /// The chance that a later move is random. Its position is searched all the same.
    pub explore: f64,
}

impl Variety {
    /// A game begins with a number of random moves drawn from `random`. Each later move is random
    /// with the chance `explore`.
    pub fn new(random: RangeInclusive<usize>, explore: f64) -> Variety {
        Variety { followed: 4..=30, random, explore }
    }
}

impl<'a, G: Game> SelfPlay<'a, G> {
    /// Games from the standard start, with seed 0.
    pub fn new(teacher: Teacher<G>, games: u64, variety: Variety) -> Self {
        SelfPlay { teacher, games, seed: 0, variety, openings: None }
    }

    /// Plays the games, and tells `report` how many of how many are finished.
    // Never inlined, so that a crate takes it from one beneath that has compiled it already.
    #[inline(never)]
    pub fn run(
        &self,
        options: &JobOptions,
        report: &mut dyn FnMut(u64, u64),
    ) -> Result<Dataset<G>, GenerateError> {
        runner::run(self, options, report)
    }

    fn opening(&self, random: &mut ChaCha8Rng) -> Result<Recorder<G>, Fault> {
        let mut recorder = Recorder::default();
        if let Some(openings) = self.openings.filter(|openings| !openings.is_empty()) {
            let record = openings.record(random.random_range(0..openings.len() as u64) as usize);
            recorder = Recorder::new(record.start());
            for mv in record.moves().take(draw(&self.variety.followed, random)) {
                play(&mut recorder, mv)?.dealt = true;
            }
        }
        for _ in 0..draw(&self.variety.random, random) {
            let Some(mv) = random_move(recorder.game(), random) else { break };
            play(&mut recorder, mv)?.dealt = true;
        }
        Ok(recorder)
    }

    fn step(
        &self,
        recorder: &mut Recorder<G>,
        random: &mut ChaCha8Rng,
        player: &mut dyn Player<G>,
    ) -> Result<Option<Record<G>>, Fault> {
        if recorder.game().outcome().is_some() || recorder.game().ply() >= G::PLY_LIMIT {
            return Ok(Some(std::mem::take(recorder).finish(Some(Verdict::DRAW))));
        }
        if let Some(pass) = G::PASS.filter(|_| recorder.must_pass()) {
            play(recorder, pass)?;
        }
        let Some((best, label)) = self.teacher.search(player, recorder, random.random())? else {
            let winner = !recorder.game().side();
            return Ok(Some(std::mem::take(recorder).finish(Some(Verdict::Win(winner)))));
        };
        let explores = random.random::<f64>() < self.variety.explore;
        let other = explores.then(|| random_move(recorder.game(), random)).flatten();
        let other = other.filter(|&other| other != best);
        let turn = play(recorder, other.unwrap_or(best))?;
        (turn.label, turn.dealt, turn.advice) = (label, other.is_some(), other.map(|_| best));
        Ok(None)
    }
}

impl<G: Game> Job<G> for SelfPlay<'_, G> {
    fn description(&self) -> serde_json::Value {
        json!({
            "kind": "selfplay",
            "teacher": self.teacher.description(),
            "seed": self.seed,
            "variety": self.variety,
            "openings": self.openings.map(Dataset::digest),
        })
    }

    fn games(&self) -> u64 {
        self.games
    }

    fn teacher(&self) -> &Teacher<G> {
        &self.teacher
    }

    fn source(&self, _index: u64) -> &str {
        "selfplay"
    }

    fn begin(&self, index: u64) -> Result<Draft<'_, G>, Fault> {
        let mut random = generator(self.seed, Purpose::SelfPlay, index);
        let mut recorder = self.opening(&mut random)?;
        // It sits out its opening's turns, so that the games of a group are at the same ply.
        let mut wait = 0..recorder.turns().len();
        Ok(Box::new(move |player| match wait.next() {
            Some(_) => Ok(None),
            None => self.step(&mut recorder, &mut random, player),
        }))
    }
}

pub(super) fn play<G: Game>(
    recorder: &mut Recorder<G>,
    mv: G::Move,
) -> Result<&mut Turn<G::Move>, Fault> {
    recorder.play(mv).map_err(|refusal| Fault::Illegal(refusal.to_string()))
}

fn draw(range: &RangeInclusive<usize>, random: &mut ChaCha8Rng) -> usize {
    let (least, most) = (*range.start() as u64, *range.end() as u64);
    random.random_range(least..=most.max(least)) as usize
}

fn random_move<G: Game>(game: &G, random: &mut ChaCha8Rng) -> Option<G::Move> {
    let mut moves = game.moves();
    let place = random.random_range(0..moves.len().max(1) as u32);
    moves.nth(place as usize).filter(|_| game.outcome().is_none())
}
