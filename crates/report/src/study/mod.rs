//! The study of one player over many games: where the points go, and puzzles from the worst moves.

mod groups;
mod puzzle;
mod template;

use kifuforge_arena::Estimate;
use kifuforge_game::{Date, Diagram, Game, Record, Side};
use kifuforge_search::Engine;
use rayon::prelude::*;

use crate::game::GameFacts;
use crate::review::{Cost, Review, Standard};
use puzzle::{Candidate, Puzzle};

/// The most puzzles on a page, and the most from one game.
const PUZZLES: usize = 12;
const PUZZLES_OF_A_GAME: usize = 2;

/// What the reviews of one player's games add up to.
pub struct Study<G: Game> {
    studied: Studied,
    records: Vec<Record<G>>,
}

/// A study as plain data.
struct Studied {
    game: GameFacts,
    standard: Standard,
    player: String,
    /// In the order in which they were played.
    games: Vec<Played>,
    puzzles: Vec<Puzzle>,
}

/// One game, as its studied player had it.
struct Played {
    side: Side,
    opponent: Option<String>,
    date: Option<Date>,
    opening: String,
    /// 1 for a win, ½ for a draw and 0 for a loss.
    points: Option<f64>,
    costs: Vec<Cost>,
}

impl<G: Diagram> Study<G> {
    /// A study without games. They are to be judged by `standard`.
    pub fn new(player: &str, standard: Standard) -> Self {
        let (game, player) = (GameFacts::of::<G>(), player.to_owned());
        let studied = Studied { game, standard, player, games: Vec::new(), puzzles: Vec::new() };
        Study { studied, records: Vec::new() }
    }

    /// Adds the next game in time, in which the player had `side`.
    pub fn add(&mut self, review: &Review<G>, side: Side, opening: String) {
        let record = &review.record;
        let points = |winner: Option<Side>| winner.map_or(0.5, |won| f64::from(won == side));
        self.studied.games.push(Played {
            side,
            opponent: record.info.player(!side).name.clone(),
            date: record.info.date,
            opening,
            points: record.verdict().map(|verdict| points(verdict.winner())),
            costs: review.costs(side),
        });
        self.records.push(record.clone());
    }

    /// Makes puzzles of the worst mistakes that a deeper search of every move confirms.
    pub fn find_puzzles(&mut self, engine: &(dyn Fn() -> Box<dyn Engine<G>> + Sync)) {
        let Studied { standard, games, puzzles, .. } = &mut self.studied;
        let search = |it: &Candidate| Puzzle::of(&self.records[it.game], it, standard, engine());
        for candidates in worst_mistakes(games).chunks(PUZZLES).take(2) {
            if puzzles.len() < PUZZLES {
                puzzles.extend(in_parallel(candidates, &search));
            }
        }
        puzzles.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        puzzles.truncate(PUZZLES);
    }

    /// What the player loses in a game on average, in the game's unit.
    pub fn loss(&self) -> Option<Estimate> {
        groups::whole(&self.studied).loss
    }

    /// The number of the player's mistakes in all games.
    pub fn mistakes(&self) -> usize {
        groups::whole(&self.studied).mistakes
    }

    /// The whole page. It names the `judge`.
    pub fn html(&self, judge: &str) -> String {
        template::html(&self.studied, judge)
    }
}

/// The worst first.
fn worst_mistakes(games: &[Played]) -> Vec<Candidate> {
    let mut all = Vec::new();
    for (game, played) in games.iter().enumerate() {
        let mut own = Vec::from_iter(played.costs.iter().filter(|cost| cost.is_mistake));
        own.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        let candidate = |cost: &&Cost| Candidate { game, number: cost.number, loss: cost.loss };
        all.extend(own.iter().take(PUZZLES_OF_A_GAME).map(candidate));
    }
    all.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    all
}

/// Not generic, so that rayon's code is compiled once.
fn in_parallel(
    candidates: &[Candidate],
    search: &(dyn Fn(&Candidate) -> Option<Puzzle> + Sync),
) -> Vec<Puzzle> {
    candidates.par_iter().filter_map(search).collect()
}
