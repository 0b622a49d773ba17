//! Boards in SVG. A cell is ten units wide, and cell 0 begins at the origin.

use kifuforge_game::{Diagram, Piece, Side};
use maud::{Markup, html};

pub(crate) const CELL: usize = 10;

/// The top left corner of `cell`.
pub(crate) fn corner_of<G: Diagram>(cell: usize) -> (usize, usize) {
    (cell % G::COLUMNS.len() * CELL, cell / G::COLUMNS.len() * CELL)
}

fn centre_of<G: Diagram>(cell: usize) -> (usize, usize) {
    let (x, y) = corner_of::<G>(cell);
    (x + CELL / 2, y + CELL / 2)
}

/// A position with its hands. Each of the `marks` is a move with the class that colours it.
pub(crate) fn position<G: Diagram>(game: &G, marks: &[(G::Move, &str)]) -> Markup {
    let grid = game.grid();
    let has_hands =
        !grid.in_hand.is_empty() || G::start().moves().any(|mv| G::origin(mv).is_some());
    let hand = |side: Side| {
        html! {
            @if has_hands {
                .hand {
                    (side.to_string()) " holds "
                    @let held: Vec<_> = grid.in_hand.iter().filter(|(p, _)| p.side == side).collect();
                    @if held.is_empty() { "nothing" }
                    @for (piece, count) in held {
                        b { (piece.glyph.unwrap_or('●')) @if *count > 1 { (count) } } " "
                    }
                }
            }
        }
    };
    let content = html! {
        @for (cell, piece) in grid.cells.iter().enumerate() { (on_cell::<G>(cell, *piece)) }
        @for &(mv, class) in marks { (mark::<G>(mv, class)) }
    };
    html! { (hand(Side::White)) (framed::<G>(&game.position().to_string(), content)) (hand(Side::Black)) }
}

/// `content` on an empty board with its coordinates. `label` says to a screen reader what it is.
pub(crate) fn framed<G: Diagram>(label: &str, content: Markup) -> Markup {
    let (width, height) = corner_of::<G>(G::COLUMNS.len() * G::ROWS.len() - 1);
    let (width, height) = (width + CELL, height + CELL);
    let upright = (0..=width).step_by(CELL).map(|x| format!("M{x} 0V{height}"));
    let level = (0..=height).step_by(CELL).map(|y| format!("M0 {y}H{width}"));
    html! {
        svg.board.(cloth::<G>()) role="img" aria-label=(label)
            viewBox={ "-5 -5 " (width + 6) " " (height + 6) } {
            rect.cloth width=(width) height=(height) {}
            path.lines d=(upright.chain(level).collect::<String>()) {}
            @for (x, name) in (CELL / 2..).step_by(CELL).zip(G::COLUMNS) {
                text.coordinate x=(x) y="-2.6" { (name) }
            }
            @for (y, name) in (CELL / 2..).step_by(CELL).zip(G::ROWS) {
                text.coordinate x="-2.6" y=(y) { (name) }
            }
            (content)
        }
    }
}

/// Only these `cells`, with what stands on each.
pub(crate) fn fragment<G: Diagram>(cells: &[usize], pieces: &[Option<Piece>]) -> Markup {
    let corners = || cells.iter().map(|&cell| corner_of::<G>(cell));
    let (left, top) = corners().fold((usize::MAX, usize::MAX), |a, b| (a.0.min(b.0), a.1.min(b.1)));
    let (right, bottom) = corners().fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
    let (width, height) = (right + CELL - left, bottom + CELL - top);
    html! {
        svg.board.fragment.(cloth::<G>()) width=(2 * width) height=(2 * height)
            viewBox={ (left) " " (top) " " (width) " " (height) } {
            @for ((&cell, &piece), (x, y)) in cells.iter().zip(pieces).zip(corners()) {
                rect.cloth.lines x=(x) y=(y) width=(CELL) height=(CELL) {}
                (on_cell::<G>(cell, piece))
            }
        }
    }
}

/// A path round each of the `cells`.
pub(crate) fn outline<G: Diagram>(cells: &[usize]) -> String {
    let square = |&cell: &usize| {
        let (x, y) = corner_of::<G>(cell);
        format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z")
    };
    cells.iter().map(square).collect()
}

fn cloth<G: Diagram>() -> &'static str {
    let has_discs = G::start().grid().cells.iter().flatten().any(|piece| piece.glyph.is_none());
    if has_discs { "felt" } else { "wood" }
}

fn on_cell<G: Diagram>(cell: usize, piece: Option<Piece>) -> Markup {
    let (x, y) = centre_of::<G>(cell);
    html! {
        @match piece.map(|piece| (piece.side, piece.glyph)) {
            None => {}
            Some((Side::Black, None)) => circle.black cx=(x) cy=(y) r="4.1" {},
            Some((Side::White, None)) => circle.white cx=(x) cy=(y) r="4.1" {},
            Some((Side::Black, Some(glyph))) => text.piece x=(x) y=(y) { (glyph) },
            // As in printed diagrams, a piece faces away from its owner.
            Some((Side::White, Some(glyph))) => {
                text.piece.turned transform={ "translate(" (x) " " (y) ") rotate(180)" } { (glyph) }
            }
        }
    }
}

fn mark<G: Diagram>(mv: G::Move, class: &str) -> Markup {
    let frame = |cell: usize, part: &str| {
        let (x, y) = corner_of::<G>(cell);
        html! { rect.mark.(class).(part) x={ (x) ".5" } y={ (y) ".5" } width="9" height="9" rx="1" {} }
    };
    html! {
        @if let Some(cell) = G::origin(mv) { (frame(cell, "origin")) }
        @if let Some(cell) = G::target(mv) { (frame(cell, "target")) }
    }
}
