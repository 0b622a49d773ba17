//! What squares and pieces are worth to a model, by taking them away in real positions.

use std::collections::BTreeMap;

use kifuforge_game::{Diagram, Evaluator, Game, Insight, Record, Subject};
use kifuforge_model::Model;
use maud::{Markup, html};
use rayon::prelude::*;

use crate::board::{self, CELL};
use crate::numbers::{plain, signed};
use crate::page::{bar, table};

/// A mean of fewer stakes than these would be mostly noise, and is left out.
const FEWEST_STAKES: u32 = 24;

/// The sum and the number of the stakes in each subject and phase. Pieces count as of phase 0.
type Sums = BTreeMap<(usize, Subject), (f32, u32)>;

pub(super) fn parts<F: Insight>(model: &Model<F>, sample: &[Record<F::Game>]) -> Markup {
    let evaluator = model.evaluator();
    let games: Vec<Sums> = sample.par_iter().map(|game| sums_of::<F>(&evaluator, game)).collect();
    let mut all = Sums::new();
    for (key, (sum, count)) in games.into_iter().flatten() {
        let total = all.entry(key).or_default();
        *total = (total.0 + sum, total.1 + count);
    }

    let (mut maps, mut pieces) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, [_; 2]>::new());
    for ((phase, subject), (sum, count)) in all.into_iter().filter(|(_, s)| s.1 >= FEWEST_STAKES) {
        let mean = sum / count as f32;
        match subject {
            Subject::Cell(cell) => maps.entry(phase).or_default().push((cell, mean)),
            Subject::OnBoard(name) => pieces.entry(name).or_default()[0] = Some(mean),
            Subject::InHand(name) => pieces.entry(name).or_default()[1] = Some(mean),
            _ => {}
        }
    }
    html! {
        @if !maps.is_empty() { (heat_maps::<F::Game>(&maps)) }
        @if !pieces.is_empty() { (piece_values::<F::Game>(pieces.into_iter().collect())) }
    }
}

fn sums_of<F: Insight>(evaluator: &F::Evaluator, record: &Record<F::Game>) -> Sums {
    let score = |position| F::Game::UNIT.of(evaluator.evaluate(&F::Game::from_position(position)));
    let mut sums = Sums::new();
    record.replay(|game, _| {
        if game.ply() % F::STRIDE != 0 {
            return;
        }
        // Going round the symmetries evens out which corner the games like to begin in.
        let symmetry = (usize::from(game.key() as u8)) % F::Game::SYMMETRIES;
        let position = F::Game::mirror_position(game.position(), symmetry);
        let (whole, phase) = (score(position), game.ply() / F::Game::PLIES_PER_PHASE);
        for stake in F::stakes(&position) {
            let phase = if matches!(stake.subject, Subject::Cell(_)) { phase } else { 0 };
            let (sum, count) = sums.entry((phase, stake.subject)).or_default();
            (*sum, *count) = (*sum + stake.share * (whole - score(stake.without)), *count + 1);
        }
    });
    sums
}

fn heat_maps<G: Diagram>(maps: &BTreeMap<usize, Vec<(usize, f32)>>) -> Markup {
    let most = maps.values().flatten().map(|(_, worth)| worth.abs()).fold(1e-3, f32::max);
    let cell = |&(cell, worth): &(usize, f32)| {
        let (x, y) = board::corner_of::<G>(cell);
        // The root keeps small differences visible beside a corner.
        let strength = plain(f64::from(0.85 * (worth.abs() / most).sqrt()));
        html! {
            rect.(if worth < 0.0 { "bad" } else { "good" }) x=(x) y=(y) width=(CELL) height=(CELL)
                fill-opacity=(strength) {}
            text.worth x=(x + CELL / 2) y=(y + CELL / 2) { (signed(worth, usize::from(worth.abs() < 9.95))) }
        }
    };
    html! {
        h3 { "What a disc is worth on each square" }
        p.note {
            "Half of what its owner's score falls by, in " (G::UNIT.name()) ", if the disc changes "
            "colour: the mean over sample games. Blue is good to have and orange is bad. "
            "Blank squares were seldom filled."
        }
        .figures.heat {
            @for (phase, cells) in maps {
                @let first = phase * G::PLIES_PER_PHASE;
                @let title = format!("Plies {first} to {}", first + G::PLIES_PER_PHASE - 1);
                figure {
                    figcaption { (title) }
                    (board::framed::<G>(&title, html! { @for one in cells { (cell(one)) } }))
                }
            }
        }
    }
}

fn piece_values<G: Game>(mut pieces: Vec<(String, [Option<f32>; 2])>) -> Markup {
    let best = |worths: &[Option<f32>; 2]| worths[0].or(worths[1]).unwrap_or_default();
    pieces.sort_by(|a, b| best(&a.1).total_cmp(&best(&b.1)));
    let most = pieces.iter().flat_map(|(_, worths)| *worths).flatten().fold(1e-3, f32::max);
    let rows = html! {
        @for (name, worths) in &pieces {
            tr {
                th { (name) }
                @for worth in worths {
                    td { @if let Some(worth) = worth { (format!("{worth:.2}")) } }
                    td.wide { @if let Some(worth) = worth { (bar(&[f64::from(worth / most)])) } }
                }
            }
        }
    };
    html! {
        h3 { "What the pieces are worth" }
        p.note {
            "What its owner's score falls by, in " (G::UNIT.name()) ", if a piece vanishes: the mean "
            "over sample games. That includes its weights with every other piece."
        }
        (table(&["piece", "on the board", "", "in hand", ""], rows))
    }
}
