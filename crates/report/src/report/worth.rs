//! What squares and pieces are worth to a model, by ablation in real positions.

use std::collections::BTreeMap;

use kifuforge_game::{Evaluator, Game, Insight, Record, Subject};
use kifuforge_model::Model;
use maud::{Markup, html};
use rayon::prelude::*;

use crate::board::CELL;
use crate::chart::COLOURS;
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

/// What one model finds things worth.
pub(super) struct Worth<'a> {
    name: &'a str,
    /// Each cell's worth, by phase.
    maps: BTreeMap<usize, Vec<(usize, f32)>>,
    /// Each piece's worth on the board and in hand.
    pieces: BTreeMap<String, [Option<f32>; 2]>,
}

impl<'a> Worth<'a> {
    pub(super) fn of<F: Insight>(
        name: &'a str,
        model: &Model<F>,
        games: &[Record<F::Game>],
    ) -> Self {
        let evaluator = model.evaluator();
        let of_game = |number: usize| samples::<F>(&evaluator, &games[number]);
        means(name, F::Game::PLIES_PER_PHASE, games.len(), &of_game)
    }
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

fn means<'a>(
    name: &'a str,
    plies_per_phase: usize,
    games: usize,
    samples_of: &(dyn Fn(usize) -> Vec<Sample> + Sync),
) -> Worth<'a> {
    let samples: Vec<Vec<Sample>> = (0..games).into_par_iter().map(samples_of).collect();
    let mut sums = BTreeMap::<(usize, Subject), (f32, u32)>::new();
    for Sample { ply, subject, worth } in samples.into_iter().flatten() {
        // Only cells are shown by phase.
        let phase = if matches!(subject, Subject::Cell(_)) { ply / plies_per_phase } else { 0 };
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
    Worth { name, maps, pieces }
}

/// The `models` side by side.
pub(super) fn section(game: &GameFacts, method: &str, models: &[Worth]) -> Markup {
    let note = format!("{method} Each is a mean over sample games, in {}.", game.unit.name());
    html! {
        @if models.iter().any(|model| !model.maps.is_empty()) {
            h2 { "What a " (game.piece_name) " is worth on each square" }
            p.note { (note) " Blue is good to have and orange is bad. Blank squares were seldom filled." }
            (heat_maps(game, models))
        }
        @if models.iter().any(|model| !model.pieces.is_empty()) {
            h2 { "What each " (game.piece_name) " is worth" }
            p.note { (note) }
            (piece_values(game, models))
        }
    }
}

/// The maps of one phase stand together, and all have the same scale.
fn heat_maps(game: &GameFacts, models: &[Worth]) -> Markup {
    let cells = models.iter().flat_map(|model| model.maps.values().flatten());
    let most = cells.map(|(_, worth)| worth.abs()).fold(1e-3, f32::max);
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
    let map = |(number, model): (usize, &Worth), phase: usize| {
        let first = phase * game.plies_per_phase;
        let title = format!("Plies {first} to {}", first + game.plies_per_phase - 1);
        let cells =
            html! { @for one in model.maps.get(&phase).into_iter().flatten() { (cell(one)) } };
        html! {
            figure {
                figcaption {
                    @if models.len() > 1 { span.key.{ "series-" (number % COLOURS) } {} (model.name) " · " }
                    (title)
                }
                (game.board.framed(&title, cells))
            }
        }
    };
    html! {
        .heat.figures[models.len() == 1] {
            @for &phase in models.iter().take(1).flat_map(|model| model.maps.keys()) {
                .figures.compared { @for model in models.iter().enumerate() { (map(model, phase)) } }
            }
        }
    }
}

fn piece_values(game: &GameFacts, models: &[Worth]) -> Markup {
    let mut pieces = Vec::from_iter(models.iter().take(1).flat_map(|model| &model.pieces));
    let best = |worths: &[Option<f32>; 2]| worths[0].or(worths[1]).unwrap_or_default();
    pieces.sort_by(|a, b| best(a.1).total_cmp(&best(b.1)));
    let all = models.iter().flat_map(|model| model.pieces.values().flatten().flatten());
    let most = all.copied().fold(1e-3, f32::max);
    let rows = html! {
        @for (name, _) in pieces {
            @for (number, model) in models.iter().enumerate() {
                tr {
                    th { @if number == 0 { (name) } }
                    @if models.len() > 1 { td { span.key.{ "series-" (number % COLOURS) } {} (model.name) } }
                    @for worth in model.pieces.get(name).unwrap_or(&[None; 2]) {
                        td { @if let Some(worth) = worth { (format!("{worth:.2}")) } }
                        td.wide { @if let Some(worth) = worth { (bar(&[f64::from(worth / most)])) } }
                    }
                }
            }
        }
    };
    let mut headings = vec![game.piece_name];
    headings.extend((models.len() > 1).then_some("model"));
    headings.extend(["on the board", "", "in hand", ""]);
    table(&headings, rows)
}
