//! The score over a whole game. Each move is a link.

use kifuforge_game::Side;
use maud::{Markup, html};

use super::reviewed::Reviewed;
use crate::chart::{Axis, polyline};
use crate::numbers::plain;

const WIDTH: f64 = 420.0;
const HEIGHT: f64 = 150.0;
const LEFT: f64 = 30.0;
const RIGHT: f64 = WIDTH - 10.0;
const TOP: f64 = 8.0;
const BOTTOM: f64 = HEIGHT - 20.0;

pub(super) fn figure(review: &Reviewed) -> Markup {
    let Reviewed { game, standard, steps, .. } = review;
    let points: Vec<(f64, f64)> = (0_u32..)
        .zip(steps)
        .map(|(n, s)| (n.into(), standard.bounded(s.score_for(Side::Black), game.unit).into()))
        .collect();
    let reach = points.iter().map(|point| point.1.abs()).fold(standard.mistake.into(), f64::max);
    let moves = (steps.len() - 1).max(1) as f64;
    let (x, y) = (
        Axis::between(0.0, moves, [LEFT, RIGHT]),
        Axis::holding([-reach, reach].into_iter(), [BOTTOM, TOP]),
    );
    let line = polyline(&points, x, y);
    let area = format!(
        "{LEFT},{zero} {line}{},{zero}",
        x.at(points[points.len() - 1].0),
        zero = y.at(0.0)
    );
    let column = (RIGHT - LEFT) / moves;
    html! {
        figure {
            svg.chart.graph aria-label="The score" viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } {
                @for tick in y.ticks() {
                    path.rule d={ "M" (LEFT) " " (y.at(tick)) "H" (RIGHT) } {}
                    text.end x=(LEFT - 5.0) y=(y.at(tick)) { (plain(tick)) }
                }
                @for tick in x.ticks() { text x=(x.at(tick)) y=(HEIGHT - 8.0) { (plain(tick)) } }
                g.series-0 { polygon points=(area) {} polyline points=(line) {} }
                @for (number, &(across, up)) in points.iter().enumerate() {
                    a href={ "#move-" (number) } data-link=(number) tabindex="-1" {
                        title { (number) ": " (review.lead(number)) }
                        rect x=(plain(x.at(across) - column / 2.0)) y=(TOP) width=(plain(column)) height=(BOTTOM - TOP) {}
                        path.cursor d={ "M" (x.at(across)) " " (TOP) "V" (BOTTOM) } {}
                        @if let Some(fault) = review.move_before(number).and_then(|last| last.fault()) {
                            circle.(fault.name()) cx=(x.at(across)) cy=(y.at(up)) r="3" {}
                        }
                    }
                }
            }
            figcaption.note { "Black's lead in " (game.unit.name()) ", move by move" }
        }
    }
}
