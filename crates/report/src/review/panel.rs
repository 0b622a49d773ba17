//! The parts of a review that change with the move. The page has all of them, and its script
//! shows those whose `data-step` is the current one.

use kifuforge_game::{Diagram, Game, Side};
use maud::{Markup, html};

use super::steps::{Fault, Judged, Step};
use crate::board;
use crate::numbers::signed;

/// So many moves of a better line are shown.
const LINE: usize = 8;

pub(super) fn board<G: Diagram>(steps: &[Step<G>], number: usize) -> Markup {
    let step = &steps[number];
    let mut marks = Vec::new();
    if let Some(last) = &step.last {
        marks.push((last.mv, "played"));
        marks.extend(last.fault.map(|_| (last.best.first(), "better")));
    }
    html! { div data-step=(number) hidden[number > 0] { (board::position(&step.game, &marks)) } }
}

pub(super) fn verdict<G: Game>(steps: &[Step<G>], number: usize) -> Markup {
    let step = &steps[number];
    html! {
        div data-step=(number) hidden[number > 0] {
            h2 {
                @match &step.last {
                    Some(last) => { (number) ". " (last.side) " " span.key.played {} (last.mv) (last.fault.map_or("", Fault::sign)) }
                    None => "The start",
                }
                span.score { (score_text(step)) }
            }
            p {
                @if let Some(last) = &step.last { (opinion::<G>(last)) }
                @if step.follows_pass { " " (!step.game.side()) " must pass." }
            }
            @for comment in &step.comments { blockquote { (comment) } }
        }
    }
}

fn opinion<G: Game>(last: &Judged<G::Move>) -> Markup {
    let line: Vec<String> = last.best.moves().iter().take(LINE).map(ToString::to_string).collect();
    let loss = format!("{:.1} {}", last.loss, G::UNIT.name());
    html! {
        @if let Some(fault) = last.fault {
            b.(fault.name()) { "A " (fault.name()) } " that loses " (loss) ". Better was "
            span.key.better {} b { (line[0]) } " " (line[1..].join(" "))
        } @else if last.best.first() == last.mv {
            "The best move."
        } @else if last.loss < 0.05 {
            "As good as " (line[0]) "."
        } @else {
            (line[0]) " was " (loss) " better."
        }
    }
}

/// Who leads, and by how much.
pub(super) fn score_text<G: Game>(step: &Step<G>) -> String {
    let leader = if step.score.points() < 0 { Side::White } else { Side::Black };
    let lead = G::UNIT.of(step.score).abs();
    match step.score.plies_to_mate().map(i32::abs) {
        Some(0) => format!("{leader} has won"),
        Some(plies) => format!("{leader} mates in {plies}"),
        None if step.is_exact && lead == 0.0 => "a draw, exactly".to_owned(),
        None if step.is_exact => format!("{leader} {}, exactly", signed(lead, 0)),
        None => format!("{leader} {}", signed(lead, 1)),
    }
}

pub(super) fn move_list<G: Game>(steps: &[Step<G>]) -> Markup {
    let moves = steps.iter().enumerate().filter_map(|(n, step)| Some((n, step.last.as_ref()?)));
    html! {
        nav.moves aria-label="All moves" {
            @for (number, last) in moves {
                a class=[last.fault.map(Fault::name)] href={ "#move-" (number) } data-link=(number) {
                    small { (number) } " " (last.mv) (last.fault.map_or("", Fault::sign))
                }
            }
        }
    }
}
