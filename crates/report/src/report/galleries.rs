//! The best and the worst entries, drawn.

use std::collections::HashSet;

use kifuforge_game::{Feature, Gallery, Game, Insight, PhaseWeights, Record};
use kifuforge_model::{Model, Weights};
use maud::{Markup, html};

use crate::game::GameFacts;
use crate::numbers::signed;

const SHOWN: usize = 6;

pub(super) fn parts<F: Insight>(model: &Model<F>, sample: &[Record<F::Game>]) -> Markup {
    let galleries = model.features().galleries();
    let phase = F::PHASES * 3 / 5;
    let (mut seen, mut ply) = (Vec::new(), None);
    for record in sample.iter().filter(|_| !galleries.is_empty()) {
        record.replay(|game, _| {
            model.features().extract(&game.position(), &mut seen);
            ply = ply.or((F::phase(&game.position()) == phase).then(|| game.ply()));
        });
    }
    let place = Place { phase, ply };
    figures(&GameFacts::of::<F::Game>(), &galleries, model.weights(), place, &seen)
}

/// The phase whose weights are shown, and the ply at which a sample game reaches it.
struct Place {
    phase: usize,
    ply: Option<usize>,
}

fn figures(
    game: &GameFacts,
    galleries: &[Gallery],
    weights: &Weights,
    Place { phase, ply }: Place,
    seen: &[Feature],
) -> Markup {
    // Two phases in a row, so that parity cancels.
    let [even, odd] = [phase, phase.saturating_sub(1)].map(|phase| weights.in_phase(phase));
    let weight = |entry: usize| {
        (f32::from(even[entry]) + f32::from(odd[entry])) / 2.0 / game.unit.points() as f32
    };
    let seen: HashSet<usize> = seen.iter().map(|feature| feature.entry as usize).collect();
    let figure = |gallery: &Gallery| {
        let mut ranked: Vec<_> =
            gallery.entries.iter().filter(|(entry, _)| seen.contains(entry)).collect();
        ranked.sort_by(|a, b| weight(b.0).total_cmp(&weight(a.0)));
        let shown = SHOWN.min(ranked.len() / 2);
        let best: Vec<_> = ranked.iter().take(shown).collect();
        let worst: Vec<_> = ranked.iter().rev().take(shown).collect();
        html! {
            @if shown > 0 {
                h3 { "The best and the worst " (gallery.title) }
                p.note {
                    "Weights in " (game.unit.name())
                    @if let Some(ply) = ply { " around ply " (ply) } @else { " in phase " (phase) }
                    ", for Black to move, among the entries that occur in sample games. "
                    "Patterns that overlap share the credit."
                }
                @for row in [best, worst] {
                    .gallery {
                        @for (entry, pieces) in row {
                            figure {
                                (game.board.fragment(&gallery.cells, pieces))
                                figcaption { (signed(weight(*entry), 2)) }
                            }
                        }
                    }
                }
            }
        }
    };
    html! { @for gallery in galleries { (figure(gallery)) } }
}
