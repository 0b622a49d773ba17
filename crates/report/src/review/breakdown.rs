//! Which patterns make up a position's score.

use kifuforge_game::{Game, Insight, PhaseWeights, Score, Table};
use kifuforge_model::Model;
use maud::{Markup, html};

use super::steps::Step;
use crate::board::outline;
use crate::numbers::{percent, signed};

pub(super) struct Breakdown<'a, F: Insight> {
    model: &'a Model<F>,
    footprints: Vec<Vec<usize>>,
}

/// What one table adds for Black: the number of each of its features, and that feature's share.
struct Share<'a> {
    table: &'a str,
    features: Vec<(usize, f32)>,
    sum: f32,
}

impl<'a, F: Insight> Breakdown<'a, F> {
    /// Nothing if the model's features cannot be shown on a board.
    pub(super) fn of(model: &'a Model<F>) -> Option<Self> {
        let footprints = model.features().footprints();
        (!footprints.is_empty()).then_some(Breakdown { model, footprints })
    }

    pub(super) fn section(&self, steps: &[Step<F::Game>]) -> Markup {
        let outlines: Vec<_> =
            self.footprints.iter().map(|cells| outline::<F::Game>(cells)).collect();
        html! {
            section.breakdown data-outlines=(outlines.join(",")) {
                h2 { "What makes up the score" }
                p.note {
                    "The model's estimate without any search, in " (F::Game::UNIT.name()) " for Black. "
                    "Each small number is one place of a pattern: point at it to see its squares."
                }
                @for (number, step) in steps.iter().enumerate() {
                    div data-step=(number) hidden[number > 0] {
                        @if step.game.outcome().is_some() { p { "The game is over." } } @else { (self.rows(&step.game)) }
                    }
                }
            }
        }
    }

    fn rows(&self, game: &F::Game) -> Markup {
        let shares = self.shares(game);
        let most = shares.iter().map(|share| share.sum.abs()).fold(1e-3, f32::max);
        html! {
            p { "In all " b.total { (signed(shares.iter().map(|share| share.sum).sum(), 2)) } }
            @for Share { table, features, sum } in &shares {
                .share {
                    span { (table) }
                    b { (signed(*sum, 2)) }
                    .scale { i.(if *sum < 0.0 { "bad" } else { "good" }) style={ "width:" (percent(f64::from(sum.abs() / most / 2.0))) } {} }
                    .places {
                        @for &(number, share) in features.iter().filter(|(n, _)| self.has_cells(*n)) {
                            button data-place=(number) { (signed(share, 1)) }
                        }
                    }
                }
            }
        }
    }

    fn has_cells(&self, feature: usize) -> bool {
        self.footprints.get(feature).is_some_and(|cells| !cells.is_empty())
    }

    /// The weightiest table first.
    fn shares(&self, game: &F::Game) -> Vec<Share<'a>> {
        let (position, mut features) = (game.position(), Vec::new());
        self.model.features().extract(&position, &mut features);
        let weights = self.model.weights().in_phase(F::phase(&position));
        let share_of = |table: &'a Table| {
            let own = features
                .iter()
                .enumerate()
                .filter(|(_, f)| table.entries.contains(&(f.entry as usize)));
            let for_black = |points| F::Game::UNIT.of(Score::new(points).for_side(game.side()));
            let features: Vec<_> = own
                .map(|(n, f)| (n, for_black(f.count * i32::from(weights[f.entry as usize]))))
                .collect();
            Share {
                table: &table.name,
                sum: features.iter().map(|(_, share)| share).sum(),
                features,
            }
        };
        let mut shares: Vec<_> = self.model.features().tables().iter().map(share_of).collect();
        shares.sort_by(|a, b| b.sum.abs().total_cmp(&a.sum.abs()));
        shares
    }
}
