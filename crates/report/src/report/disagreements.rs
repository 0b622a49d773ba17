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
    let cases = all.iter().filter_map(|found| {
        let game = G::from_position(found.position.parse().ok()?);
        let legal = |mv: &str| mv.parse().ok().filter(|&mv| game.check(mv).is_ok());
        let shown = |mv: &str| legal(mv).map(|mv| ShownMove::of(&game, mv));
        let picture = Picture::of(&game);
        Some(Case { found, picture, teacher: shown(&found.teacher)?, model: shown(&found.model)? })
    });
    figures(&GameFacts::of::<G>(), &cases.collect::<Vec<_>>())
}

fn figures(game: &GameFacts, cases: &[Case]) -> Markup {
    html! {
        @if !cases.is_empty() {
            h3 { "Where model and teacher disagree most" }
            p.note {
                "The teacher is whoever made the move in the game. "
                "Scores are those of the model's search, in " (game.unit.name()) " for the side to move. "
                "Either move may be the wrong one."
            }
            .figures.disagreements {
                @for Case { found, picture, teacher, model } in cases {
                    figure {
                        (game.board.position(picture, &[(teacher.mark, "played"), (model.mark, "better")]))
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
