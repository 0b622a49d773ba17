//! Which patterns make up a position's score.

use kifuforge_game::{Evaluator, Game, Insight};
use kifuforge_model::Model;
use maud::{Markup, html};

use super::shares::{Share, footprints, shares};
use crate::game::GameFacts;
use crate::numbers::{percent, signed};

struct Breakdown {
    game: GameFacts,
    footprints: Vec<Vec<usize>>,
    has_network: bool,
}

/// A position's score for Black, and its shares.
type Scored<'a> = (f32, Vec<Share<'a>>);

/// A panel for each of the `games`, or nothing if the model's features cannot be shown on a board.
pub(super) fn section<'a, F: Insight>(
    model: &Model<F>,
    games: impl Iterator<Item = &'a F::Game>,
) -> Option<Markup> {
    let footprints = Some(footprints(model)).filter(|all| !all.is_empty())?;
    let evaluator = model.evaluator();
    let scored = |game: &F::Game| {
        let score = F::Game::UNIT.of(evaluator.evaluate(game).for_side(game.side()));
        game.outcome().is_none().then(|| (score, shares(model, game)))
    };
    let (game, has_network) = (GameFacts::of::<F::Game>(), model.network().is_some());
    Some(
        Breakdown { game, footprints, has_network }.section(&games.map(scored).collect::<Vec<_>>()),
    )
}

impl Breakdown {
    fn section(&self, positions: &[Option<Scored>]) -> Markup {
        let outlines: Vec<_> =
            self.footprints.iter().map(|cells| self.game.board.outline(cells)).collect();
        html! {
            section.breakdown data-outlines=(outlines.join(",")) {
                h2 { "What makes up the score" }
                p.note {
                    "The model's estimate without any search, in " (self.game.unit.name()) " for Black. "
                    "Each small number is one place of a pattern: point at it to see its squares."
                    @if self.has_network {
                        " In a network it is how far the score falls without that place. Places "
                        "interact there, so the numbers do not add up to the score."
                    }
                }
                @for (number, position) in positions.iter().enumerate() {
                    div data-step=(number) hidden[number > 0] {
                        @if let Some(position) = position { (self.rows(position)) } @else { p { "The game is over." } }
                    }
                }
            }
        }
    }

    fn rows(&self, (score, shares): &Scored) -> Markup {
        let most = shares.iter().map(|share| share.sum.abs()).fold(1e-3, f32::max);
        html! {
            p { "In all " b.total { (signed(*score, 2)) } }
            @for Share { table, features, sum } in shares {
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
}
