//! What squares and pieces are worth to a model, by ablation in real positions.

use std::collections::BTreeMap;

use kifuforge_game::{Evaluator, Game, Insight, Record, Subject};
use kifuforge_model::Model;
use maud::{Markup, html};
use rayon::prelude::*;

use crate::board::CELL;
use crate::game::GameFacts;
use crate::numbers::{plain, signed};
use crate::page::{bar, table};

/// A mean of fewer samples than this would be mostly noise, and is left out.
const FEWEST_SAMPLES: u32 = 24;

/// What one thing was worth in one position.
struct Sample {
    ply: usize,
    subject: Subject,
    worth: f32,
}

pub(super) fn parts<F: Insight>(model: &Model<F>, games: &[Record<F::Game>]) -> Markup {
    let evaluator = model.evaluator();
    let of_game = |number: usize| samples::<F>(&evaluator, &games[number]);
    figures(&GameFacts::of::<F::Game>(), F::STAKES_NOTE, games.len(), &of_game)
}

fn samples<F: Insight>(evaluator: &F::Evaluator, record: &Record<F::Game>) -> Vec<Sample> {
    let score = |position| F::Game::UNIT.of(evaluator.evaluate(&F::Game::from_position(position)));
    let mut samples = Vec::new();
    record.replay(|game, _| {
        if game.ply() % F::STRIDE != 0 {
            return;
        }
        // Going round the symmetries evens out which corner the games like to begin in.
        let symmetry = (usize::from(game.key() as u8)) % F::Game::SYMMETRIES;
        let position = F::Game::mirror_position(game.position(), symmetry);
        let whole = score(position);
        for stake in F::stakes(&position) {
            let worth = stake.share * (whole - score(stake.without));
            samples.push(Sample { ply: game.ply(), subject: stake.subject, worth });
        }
    });
    samples
}

fn figures(
    game: &GameFacts,
    method: &str,
    games: usize,
    samples_of: &(dyn Fn(usize) -> Vec<Sample> + Sync),
) -> Markup {
    let samples: Vec<Vec<Sample>> = (0..games).into_par_iter().map(samples_of).collect();
    let mut sums = BTreeMap::<(usize, Subject), (f32, u32)>::new();
    for Sample { ply, subject, worth } in samples.into_iter().flatten() {
        // Only cells are shown by phase.
        let phase =
            if matches!(subject, Subject::Cell(_)) { ply / game.plies_per_phase } else { 0 };
        let (sum, count) = sums.entry((phase, subject)).or_default();
        (*sum, *count) = (*sum + worth, *count + 1);
    }

    let (mut maps, mut pieces) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, [_; 2]>::new());
    for ((phase, subject), (sum, count)) in sums.into_iter().filter(|(_, s)| s.1 >= FEWEST_SAMPLES)
    {
        let mean = sum / count as f32;
        match subject {
            Subject::Cell(cell) => maps.entry(phase).or_default().push((cell, mean)),
            Subject::OnBoard(name) => pieces.entry(name).or_default()[0] = Some(mean),
            Subject::InHand(name) => pieces.entry(name).or_default()[1] = Some(mean),
            _ => {}
        }
    }
    let note = format!("{method} Each is a mean over sample games, in {}.", game.unit.name());
    html! {
        @if !maps.is_empty() {
            h3 { "What a " (game.piece_name) " is worth on each square" }
            p.note { (note) " Blue is good to have and orange is bad. Blank squares were seldom filled." }
            (heat_maps(game, &maps))
        }
        @if !pieces.is_empty() {
            h3 { "What each " (game.piece_name) " is worth" }
            p.note { (note) }
            (piece_values(game, pieces.into_iter().collect()))
        }
    }
}

fn heat_maps(game: &GameFacts, maps: &BTreeMap<usize, Vec<(usize, f32)>>) -> Markup {
    let most = maps.values().flatten().map(|(_, worth)| worth.abs()).fold(1e-3, f32::max);
    let cell = |&(cell, worth): &(usize, f32)| {
        let (x, y) = game.board.corner_of(cell);
        // The root keeps small differences visible beside a corner.
        let strength = plain(f64::from(0.85 * (worth.abs() / most).sqrt()));
        html! {
            rect.(if worth < 0.0 { "bad" } else { "good" }) x=(x) y=(y) width=(CELL) height=(CELL)
                fill-opacity=(strength) {}
            text.worth x=(x + CELL / 2) y=(y + CELL / 2) { (signed(worth, usize::from(worth.abs() < 9.95))) }
        }
    };
    html! {
        .figures.heat {
            @for (phase, cells) in maps {
                @let first = phase * game.plies_per_phase;
                @let title = format!("Plies {first} to {}", first + game.plies_per_phase - 1);
                figure {
                    figcaption { (title) }
                    (game.board.framed(&title, html! { @for one in cells { (cell(one)) } }))
                }
            }
        }
    }
}

fn piece_values(game: &GameFacts, mut pieces: Vec<(String, [Option<f32>; 2])>) -> Markup {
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
    table(&[game.piece_name, "on the board", "", "in hand", ""], rows)
}
