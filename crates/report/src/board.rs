//! Boards in SVG. A cell is ten units wide, and cell 0 begins at the origin.

use kifuforge_game::{Diagram, Grid, Piece, Side};
use maud::{Markup, PreEscaped, html};

pub(crate) const CELL: usize = 10;

pub(crate) const STYLE: &str = include_str!("../assets/board.css");

/// A position with its `last` move, as a piece of HTML for another's page, such as a notebook.
pub fn board<G: Diagram>(game: &G, last: Option<G::Move>) -> String {
    let last = last.map(ShownMove::of::<G>);
    let marks = Vec::from_iter(last.iter().map(|mv| (mv, "played")));
    let piece = html! {
        div style="max-width: 300px" {
            style {
                (PreEscaped(STYLE))
                ".board text { text-anchor: middle; dominant-baseline: central; } .board .played { color: #ff5a4e; }"
            }
            (Board::of::<G>().position(&Picture::of(game), &marks))
            .hand { @if game.outcome().is_some() { "The game is over" } @else { (game.side().to_string()) " to move" } }
        }
    };
    piece.into_string()
}

/// A game's empty board.
#[derive(Clone, Copy)]
pub(crate) struct Board {
    columns: &'static [&'static str],
    rows: &'static [&'static str],
    has_hands: bool,
    /// The class of its background. Black and white circles need a darker one than glyphs do.
    cloth: &'static str,
}

/// A position, ready to draw.
pub(crate) struct Picture {
    grid: Grid,
    /// The position in the game's notation, for screen readers.
    label: String,
    pub(crate) side: Side,
}

impl Picture {
    pub(crate) fn of<G: Diagram>(game: &G) -> Picture {
        Picture { grid: game.grid(), label: game.position().to_string(), side: game.side() }
    }
}

/// A move, ready to write and to draw.
#[derive(PartialEq, Eq)]
pub(crate) struct ShownMove {
    pub(crate) text: String,
    origin: Option<usize>,
    target: Option<usize>,
}

impl ShownMove {
    pub(crate) fn of<G: Diagram>(mv: G::Move) -> ShownMove {
        ShownMove { text: mv.to_string(), origin: G::origin(mv), target: G::target(mv) }
    }
}

impl Board {
    pub(crate) fn of<G: Diagram>() -> Board {
        let has_circles = G::start().grid().cells.iter().flatten().any(|p| p.glyph.is_none());
        let cloth = if has_circles { "felt" } else { "wood" };
        Board { columns: G::COLUMNS, rows: G::ROWS, has_hands: G::HAS_HANDS, cloth }
    }

    /// The top left corner of `cell`.
    pub(crate) fn corner_of(&self, cell: usize) -> (usize, usize) {
        (cell % self.columns.len() * CELL, cell / self.columns.len() * CELL)
    }

    /// A position with its hands. Each of the `marks` is a move with the class that colours it.
    pub(crate) fn position(&self, picture: &Picture, marks: &[(&ShownMove, &str)]) -> Markup {
        let Picture { grid, label, .. } = picture;
        let hand = |side: Side| {
            html! {
                @if self.has_hands || !grid.in_hand.is_empty() {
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
            @for (cell, piece) in grid.cells.iter().enumerate() { (self.on_cell(cell, *piece)) }
            @for &(mv, class) in marks { (self.mark(mv, class)) }
        };
        html! { (hand(Side::White)) (self.framed(label, content)) (hand(Side::Black)) }
    }

    /// `content` on an empty board with its coordinates. `label` is for screen readers.
    pub(crate) fn framed(&self, label: &str, content: Markup) -> Markup {
        let (width, height) = (self.columns.len() * CELL, self.rows.len() * CELL);
        let upright = (0..=width).step_by(CELL).map(|x| format!("M{x} 0V{height}"));
        let level = (0..=height).step_by(CELL).map(|y| format!("M0 {y}H{width}"));
        html! {
            svg.board.(self.cloth) role="img" aria-label=(label)
                viewBox={ "-5 -5 " (width + 6) " " (height + 6) } {
                rect.cloth width=(width) height=(height) {}
                path.lines d=(upright.chain(level).collect::<String>()) {}
                @for (x, name) in (CELL / 2..).step_by(CELL).zip(self.columns) {
                    text.coordinate x=(x) y="-2.6" { (name) }
                }
                @for (y, name) in (CELL / 2..).step_by(CELL).zip(self.rows) {
                    text.coordinate x="-2.6" y=(y) { (name) }
                }
                (content)
            }
        }
    }

    /// Only these `cells`, with what stands on each.
    pub(crate) fn fragment(&self, cells: &[usize], pieces: &[Option<Piece>]) -> Markup {
        let corners = || cells.iter().map(|&cell| self.corner_of(cell));
        let (left, top) =
            corners().fold((usize::MAX, usize::MAX), |a, b| (a.0.min(b.0), a.1.min(b.1)));
        let (right, bottom) = corners().fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let (width, height) = (right + CELL - left, bottom + CELL - top);
        html! {
            svg.board.fragment.(self.cloth) width=(2 * width) height=(2 * height)
                viewBox={ (left) " " (top) " " (width) " " (height) } {
                @for ((&cell, &piece), (x, y)) in cells.iter().zip(pieces).zip(corners()) {
                    rect.cloth.lines x=(x) y=(y) width=(CELL) height=(CELL) {}
                    (self.on_cell(cell, piece))
                }
            }
        }
    }

    /// A path round each of the `cells`.
    pub(crate) fn outline(&self, cells: &[usize]) -> String {
        let square = |&cell: &usize| {
            let (x, y) = self.corner_of(cell);
            format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z")
        };
        cells.iter().map(square).collect()
    }

    fn on_cell(&self, cell: usize, piece: Option<Piece>) -> Markup {
        let (left, top) = self.corner_of(cell);
        let (x, y) = (left + CELL / 2, top + CELL / 2);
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

    fn mark(&self, mv: &ShownMove, class: &str) -> Markup {
        let frame = |cell: usize, part: &str| {
            let (x, y) = self.corner_of(cell);
            html! { rect.mark.(class).(part) x={ (x) ".5" } y={ (y) ".5" } width="9" height="9" rx="1" {} }
        };
        html! {
            @if let Some(cell) = mv.origin { (frame(cell, "origin")) }
            @if let Some(cell) = mv.target { (frame(cell, "target")) }
        }
    }
}
