//! Which patterns make up a position's score.

use kifuforge_game::{Feature, Game, Insight, PhaseWeights, Score, Side, Table};
use kifuforge_model::{Model, Weights};
use maud::{Markup, html};

use crate::game::GameFacts;
use crate::numbers::{percent, signed};

struct Breakdown<'a> {
    game: GameFacts,
    tables: &'a [Table],
    weights: &'a Weights,
    footprints: Vec<Vec<usize>>,
}

/// A position as the model sees it.
struct Extracted {
    side: Side,
    phase: usize,
    features: Vec<Feature>,
}

/// What one table adds for Black: the number of each of its features, and that feature's share.
struct Share<'a> {
    table: &'a str,
    features: Vec<(usize, f32)>,
    sum: f32,
}

/// A panel for each of the `games`, or nothing if the model's features cannot be shown on a board.
pub(super) fn section<'a, F: Insight>(
    model: &Model<F>,
    games: impl Iterator<Item = &'a F::Game>,
) -> Option<Markup> {
    let footprints = Some(model.features().footprints()).filter(|all| !all.is_empty())?;
    let extract = |game: &F::Game| {
        let (position, mut features) = (game.position(), Vec::new());
        game.outcome().is_none().then(|| {
            model.features().extract(&position, &mut features);
            Extracted { side: game.side(), phase: F::phase(&position), features }
        })
    };
    let (tables, weights) = (model.features().tables(), model.weights());
    let breakdown = Breakdown { game: GameFacts::of::<F::Game>(), tables, weights, footprints };
    Some(breakdown.section(&games.map(extract).collect::<Vec<_>>()))
}

impl<'a> Breakdown<'a> {
    fn section(&self, positions: &[Option<Extracted>]) -> Markup {
        let outlines: Vec<_> =
            self.footprints.iter().map(|cells| self.game.board.outline(cells)).collect();
        html! {
            section.breakdown data-outlines=(outlines.join(",")) {
                h2 { "What makes up the score" }
                p.note {
                    "The model's estimate without any search, in " (self.game.unit.name()) " for Black. "
                    "Each small number is one place of a pattern: point at it to see its squares."
                }
                @for (number, position) in positions.iter().enumerate() {
                    div data-step=(number) hidden[number > 0] {
                        @if let Some(position) = position { (self.rows(position)) } @else { p { "The game is over." } }
                    }
                }
            }
        }
    }

    fn rows(&self, position: &Extracted) -> Markup {
        let shares = self.shares(position);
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

    /// The largest first.
    fn shares(&self, position: &Extracted) -> Vec<Share<'a>> {
        let weights = self.weights.in_phase(position.phase);
        let for_black = |feature: &Feature| {
            let points = feature.count * i32::from(weights[feature.entry as usize]);
            self.game.unit.of(Score::new(points).for_side(position.side))
        };
        let share_of = |table: &'a Table| {
            let all = position.features.iter().enumerate();
            let own = all.filter(|(_, feature)| table.entries.contains(&(feature.entry as usize)));
            let features: Vec<_> = own.map(|(number, f)| (number, for_black(f))).collect();
            let sum = features.iter().map(|(_, share)| share).sum();
            Share { table: &table.name, features, sum }
        };
        let mut shares: Vec<_> = self.tables.iter().map(share_of).collect();
        shares.sort_by(|a, b| b.sum.abs().total_cmp(&a.sum.abs()));
        shares
    }
}
