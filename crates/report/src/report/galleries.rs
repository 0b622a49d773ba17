//! The best and the worst entries, drawn.

use std::collections::HashMap;

use kifuforge_game::{Gallery, Game, Insight, PhaseWeights, Record, Score};
use kifuforge_model::Model;
use maud::{Markup, html};

use crate::game::GameFacts;
use crate::numbers::signed;

const SHOWN: usize = 6;

/// A network's rows are measured in the positions within this many phases of the one shown.
const NEARBY: usize = 3;

pub(super) fn parts<F: Insight>(model: &Model<F>, sample: &[Record<F::Game>]) -> Markup {
    let phase = F::PHASES * 3 / 5;
    html! { (of_features(model, sample, phase)) @if let Some(part) = of_network(model, sample, phase) { (part) } }
}

fn of_features<F: Insight>(model: &Model<F>, sample: &[Record<F::Game>], phase: usize) -> Markup {
    let galleries = model.features().galleries();
    let (mut seen, mut ply) = (Vec::new(), None);
    for record in sample.iter().filter(|_| !galleries.is_empty()) {
        record.replay(|game, _| {
            model.features().extract(&game.position(), &mut seen);
            ply = ply.or((F::phase(&game.position()) == phase).then(|| game.ply()));
        });
    }
    // Two phases in a row, so that parity cancels.
    let [even, odd] = [phase, phase.saturating_sub(1)].map(|phase| model.weights().in_phase(phase));
    let weight = |entry: usize| {
        let both = Score::new(i32::from(even[entry]) + i32::from(odd[entry]));
        (entry, F::Game::UNIT.of(both) / 2.0)
    };
    let worth = seen.iter().map(|feature| weight(feature.entry as usize)).collect();
    let note = format!(
        "Weights in {} {}, for Black to move, among the entries that occur in sample games. \
         Patterns that overlap share the credit.",
        F::Game::UNIT.name(),
        place(phase, ply)
    );
    figures(&GameFacts::of::<F::Game>(), &galleries, &worth, &note)
}

fn of_network<F: Insight>(
    model: &Model<F>,
    sample: &[Record<F::Game>],
    phase: usize,
) -> Option<Markup> {
    let (network, inputs) = model.network().zip(model.sparse_inputs())?;
    let galleries = inputs.galleries();
    let (mut sums, mut ply) = (HashMap::<usize, (f32, f32)>::new(), None);
    for record in sample.iter().filter(|_| !galleries.is_empty()) {
        record.replay(|game, _| {
            let (own, mut rows) = (F::phase(&game.position()), Vec::new());
            ply = ply.or((own == phase).then(|| game.ply()));
            if own.abs_diff(phase) <= NEARBY {
                inputs.extract(&game.position(), &mut rows);
                for (&row, fall) in rows.iter().zip(network.contributions(&rows, own)) {
                    let (sum, count) = sums.entry(row as usize).or_default();
                    (*sum, *count) = (*sum + F::Game::UNIT.of(fall), *count + 1.0);
                }
            }
        });
    }
    let worth = sums.into_iter().map(|(row, (sum, count))| (row, sum / count)).collect();
    let note = format!(
        "How many {} the network's score falls if one view loses this entry, for Black to move. \
         It is the mean over the positions of sample games that have it {}.",
        F::Game::UNIT.name(),
        place(phase, ply)
    );
    Some(figures(&GameFacts::of::<F::Game>(), &galleries, &worth, &note))
}

/// A `phase`, by the `ply` at which a sample game reaches it.
fn place(phase: usize, ply: Option<usize>) -> String {
    ply.map_or(format!("in phase {phase}"), |ply| format!("around ply {ply}"))
}

/// The ends of each gallery, among the entries whose `worth` is known.
fn figures(
    game: &GameFacts,
    galleries: &[Gallery],
    worth: &HashMap<usize, f32>,
    note: &str,
) -> Markup {
    let figure = |gallery: &Gallery| {
        let mut ranked: Vec<_> =
            gallery.entries.iter().filter(|(entry, _)| worth.contains_key(entry)).collect();
        ranked.sort_by(|a, b| worth[&b.0].total_cmp(&worth[&a.0]));
        let shown = SHOWN.min(ranked.len() / 2);
        let best: Vec<_> = ranked.iter().take(shown).collect();
        let worst: Vec<_> = ranked.iter().rev().take(shown).collect();
        html! {
            @if shown > 0 {
                h3 { "The best and the worst " (gallery.title) }
                p.note { (note) }
                @for row in [best, worst] {
                    .gallery {
                        @for (entry, pieces) in row {
                            figure {
                                (game.board.fragment(&gallery.cells, pieces))
                                figcaption { (signed(worth[entry], 2)) }
                            }
                        }
                    }
                }
            }
        }
    };
    html! { @for gallery in galleries { (figure(gallery)) } }
}
