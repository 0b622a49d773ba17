//! Positions in which a model would not have played the teacher's move.

use kifuforge_game::Diagram;
use kifuforge_learn::Disagreement;
use maud::{Markup, html};

use crate::board;
use crate::numbers::signed;

pub(super) fn part<G: Diagram>(cases: &[Disagreement]) -> Markup {
    let figures: Vec<Markup> = cases.iter().filter_map(figure::<G>).collect();
    html! {
        @if !figures.is_empty() {
            h3 { "Where model and teacher disagree most" }
            p.note {
                "Scores are those of the model's search, in " (G::UNIT.name()) " for the side to move. "
                "Either may be the one that errs."
            }
            .figures.disagreements { @for figure in figures { (figure) } }
        }
    }
}

/// Nothing for a case that is not of this game.
fn figure<G: Diagram>(case: &Disagreement) -> Option<Markup> {
    let game = G::from_position(case.position.parse().ok()?);
    let marks = [(case.teacher.parse().ok()?, "played"), (case.model.parse().ok()?, "better")];
    Some(html! {
        figure {
            (board::position(&game, &marks))
            figcaption {
                (game.side()) " to move" br;
                span.key.played {} "teacher " b { (case.teacher) } " " (signed(case.teacher_score, 1)) br;
                span.key.better {} "model " b { (case.model) } " " (signed(case.model_score, 1))
            }
        }
    })
}
