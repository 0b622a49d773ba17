//! The best and the worst entries, drawn.

use std::collections::HashSet;

use kifuforge_game::{FeatureSet, Gallery, Game, Insight, PhaseWeights, Record};
use kifuforge_model::Model;
use maud::{Markup, html};

use crate::board;
use crate::numbers::signed;

const SHOWN: usize = 6;

pub(super) fn parts<F: Insight>(model: &Model<F>, sample: &[Record<F::Game>]) -> Markup {
    let galleries = model.features().galleries();
    if galleries.is_empty() {
        return html! {};
    }
    // Two phases in a row, so that parity cancels.
    let phases = [F::PHASES * 3 / 5, (F::PHASES * 3 / 5).saturating_sub(1)];
    let [even, odd] = phases.map(|phase| model.weights().in_phase(phase));
    let weight = |entry: usize| {
        (f32::from(even[entry]) + f32::from(odd[entry])) / 2.0 / F::Game::UNIT.points() as f32
    };
    let seen = entries_in(model.features(), sample);
    html! {
        @for gallery in &galleries {
            h3 { "The best and the worst " (gallery.title) }
            p.note {
                "Weights in " (F::Game::UNIT.name()) " around ply " (phases[0]) ", for Black to move, "
                "among entries that sample games have. Patterns that overlap share the credit."
            }
            (extremes::<F>(gallery, &seen, weight))
        }
    }
}

fn entries_in<F: FeatureSet>(features: &F, sample: &[Record<F::Game>]) -> HashSet<usize> {
    let mut found = Vec::new();
    for record in sample {
        record.replay(|game, _| features.extract(&game.position(), &mut found));
    }
    found.iter().map(|feature| feature.entry as usize).collect()
}

fn extremes<F: Insight>(
    gallery: &Gallery,
    seen: &HashSet<usize>,
    weight: impl Fn(usize) -> f32,
) -> Markup {
    let mut ranked: Vec<_> =
        gallery.entries.iter().filter(|(entry, _)| seen.contains(entry)).collect();
    ranked.sort_by(|a, b| weight(b.0).total_cmp(&weight(a.0)));
    let shown = SHOWN.min(ranked.len() / 2);
    let best: Vec<_> = ranked.iter().take(shown).collect();
    let worst: Vec<_> = ranked.iter().rev().take(shown).collect();
    html! {
        @for row in [best, worst] {
            .gallery {
                @for (entry, pieces) in row {
                    figure {
                        (board::fragment::<F::Game>(&gallery.cells, pieces))
                        figcaption { (signed(weight(*entry), 2)) }
                    }
                }
            }
        }
    }
}
