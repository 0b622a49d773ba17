//! Positions in which a model would not have played the teacher's move.

use kifuforge_game::Diagram;
use kifuforge_learn::Disagreement;
use maud::{Markup, html};

use crate::board::{Picture, ShownMove};
use crate::game::GameFacts;
use crate::numbers::signed;

struct Case<'a> {
    found: &'a Disagreement,
    picture: Picture,
    teacher: ShownMove,
    model: ShownMove,
}

/// Leaves out any case that is not of the game `G`.
pub(super) fn part<G: Diagram>(all: &[Disagreement]) -> Markup {
    let shown = |mv: &str| mv.parse().ok().map(ShownMove::of::<G>);
    let cases = all.iter().filter_map(|found| {
        let picture = Picture::of(&G::from_position(found.position.parse().ok()?));
        Some(Case { found, picture, teacher: shown(&found.teacher)?, model: shown(&found.model)? })
    });
    figures(&GameFacts::of::<G>(), &cases.collect::<Vec<_>>())
}

fn figures(game: &GameFacts, cases: &[Case]) -> Markup {
    html! {
        @if !cases.is_empty() {
            h3 { "Where model and teacher disagree most" }
            p.note {
                "Scores are those of the model's search, in " (game.unit.name()) " for the side to move. "
                "Either move may be the wrong one."
            }
            .figures.disagreements {
                @for Case { found, picture, teacher, model } in cases {
                    figure {
                        (game.board.position(picture, &[(teacher, "played"), (model, "better")]))
                        figcaption {
                            (picture.side) " to move" br;
                            span.key.played {} "teacher " b { (teacher.text) } " " (signed(found.teacher_score, 1)) br;
                            span.key.better {} "model " b { (model.text) } " " (signed(found.model_score, 1))
                        }
                    }
                }
            }
        }
    }
}
