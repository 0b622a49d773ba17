//! A mistake to try again: its position, with the score of every move.

use kifuforge_game::{Diagram, Record, Side};
use kifuforge_search::{Certainty, Engine};
use serde::Serialize;

use crate::board::printed;
use crate::review::Standard;
use crate::scene::{Scene, Scored};

/// How much deeper a puzzle is searched than its game was.
pub(super) const DEEPER: u32 = 2;

/// The most moves of the best line that are shown.
const LINE: usize = 8;

/// The move with this `number` in a `game` of the study.
pub(super) struct Candidate {
    pub(super) game: usize,
    pub(super) number: usize,
    pub(super) loss: f32,
}

/// What `puzzles.js` is given.
#[derive(Serialize)]
pub(super) struct Puzzle {
    #[serde(skip)]
    pub(super) game: usize,
    pub(super) number: usize,
    pub(super) loss: f32,
    /// The game's start and all its moves, without passes.
    start: String,
    moves: Vec<String>,
    scene: Scene,
    /// Of every legal move, the best first.
    scores: Vec<Scored>,
    /// What each of those loses.
    losses: Vec<f32>,
    line: Vec<String>,
}

impl Puzzle {
    /// Nothing, if the deeper search finds the move to be no mistake.
    pub(super) fn of<G: Diagram>(
        record: &Record<G>,
        &Candidate { game: place, number, .. }: &Candidate,
        standard: &Standard,
        mut engine: Box<dyn Engine<G>>,
    ) -> Option<Puzzle> {
        let (mut moves, mut found) = (Vec::new(), None);
        record.replay(|game, turn| {
            if Some(turn.played()) != G::PASS {
                if moves.len() + 1 == number {
                    found = Some((game.clone(), moves.last().copied(), turn.played()));
                }
                moves.push(turn.played());
            }
        });
        let (game, last, played) = found?;

        let mut limits = standard.limits.clone();
        limits.depth = limits.depth.map(|depth| depth.saturating_add(DEEPER));
        limits.lines = Some(game.moves().len());
        let analysis = engine.analyse(&game, &limits);
        let (best, is_exact) = (analysis.best()?, analysis.certainty == Certainty::Exact);
        let loss_of =
            |score| standard.bounded(best.score(), G::UNIT) - standard.bounded(score, G::UNIT);
        let loss = loss_of(analysis.lines.iter().find(|line| line.first() == played)?.score());
        let lines = || analysis.lines.iter();
        (loss >= standard.mistake).then(|| Puzzle {
            game: place,
            number,
            loss,
            start: record.start().to_string(),
            moves: moves.iter().map(ToString::to_string).collect(),
            scene: Scene::of(&game, last, G::HAS_HANDS && game.side() == Side::White),
            scores: lines()
                .map(|it| Scored::new(it.first(), it.score(), is_exact, G::UNIT))
                .collect(),
            losses: lines().map(|line| loss_of(line.score())).collect(),
            line: printed(&game, &best.moves()[..best.moves().len().min(LINE)]),
        })
    }
}
