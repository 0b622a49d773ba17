//! Boards in SVG. A cell is ten units wide, and cell 0 begins at the origin.

use kifuforge_game::{Diagram, Grid, Piece, Side};
use maud::{Markup, PreEscaped, html};

pub(crate) const CELL: usize = 10;

/// The outline of a piece that has an owner but no colour. It points away from that owner.
const TILE: &str = "M0-4.5l3.1 1.1.9 7.7h-8l.9-7.7z";

pub(crate) const STYLE: &str = include_str!("../assets/board.css");

/// A position with its `last` move, as a piece of HTML for another's page, such as a notebook.
pub fn board<G: Diagram>(game: &G, last: Option<G::Move>) -> String {
    let last = last.map(Mark::of::<G>);
    let marks = Vec::from_iter(last.map(|mark| (mark, "played")));
    let piece = html! {
        div style="max-width: 300px" {
            style {
                (PreEscaped(STYLE))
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
    promoted: &'static str,
    /// Whether it is seen from White's side.
    pub(crate) is_turned: bool,
    /// The class of its background. Black and white circles need a darker one than glyphs do.
    cloth: &'static str,
}

/// A position, ready to draw.
pub(crate) struct Picture {
    pub(crate) grid: Grid,
    /// The position in the game's notation, for screen readers.
    pub(crate) label: String,
    pub(crate) side: Side,
}

impl Picture {
    pub(crate) fn of<G: Diagram>(game: &G) -> Picture {
        Picture { grid: game.grid(), label: game.position().to_string(), side: game.side() }
    }
}

/// The cells of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Mark {
    pub(crate) origin: Option<usize>,
    pub(crate) target: Option<usize>,
}

impl Mark {
    pub(crate) fn of<G: Diagram>(mv: G::Move) -> Mark {
        Mark { origin: G::origin(mv), target: G::target(mv) }
    }
}

/// A move, ready to write and to draw.
#[derive(PartialEq, Eq)]
pub(crate) struct ShownMove {
    pub(crate) text: String,
    pub(crate) mark: Mark,
}

impl ShownMove {
    /// The legal move `mv` of `game`.
    pub(crate) fn of<G: Diagram>(game: &G, mv: G::Move) -> ShownMove {
        ShownMove { text: game.printed(mv), mark: Mark::of::<G>(mv) }
    }
}

/// Legal `moves` from `game` on, as books print them.
pub fn printed<G: Diagram>(game: &G, moves: &[G::Move]) -> Vec<String> {
    let mut game = game.clone();
    let print = |&mv: &G::Move| {
        let text = game.check(mv).ok().map(|()| game.printed(mv))?;
        game.play(mv);
        Some(text)
    };
    moves.iter().map_while(print).collect()
}

impl Board {
    pub(crate) fn of<G: Diagram>() -> Board {
        let has_circles = G::start().grid().cells.iter().flatten().any(|p| p.glyph.is_none());
        Board {
            columns: G::COLUMNS,
            rows: G::PRINTED_ROWS,
            has_hands: G::HAS_HANDS,
            promoted: G::PROMOTED,
            is_turned: false,
            cloth: if has_circles { "felt" } else { "wood" },
        }
    }

    /// The top left corner of `cell`.
    pub(crate) fn corner_of(&self, cell: usize) -> (usize, usize) {
        let width = self.columns.len();
        let place = if self.is_turned { width * self.rows.len() - 1 - cell } else { cell };
        (place % width * CELL, place / width * CELL)
    }

    /// A position with its hands. Each of the `marks` comes with the class that colours it.
    pub(crate) fn position(&self, picture: &Picture, marks: &[(Mark, &str)]) -> Markup {
        let Picture { grid, label, .. } = picture;
        let content = html! {
            @for (cell, piece) in grid.cells.iter().enumerate() { (self.on_cell(cell, *piece)) }
            @for &(mark, class) in marks { (self.mark(mark, class)) }
        };
        let near = self.near_side();
        html! {
            .position {
                (self.hand(grid, !near))
                .frame { (self.framed(label, content)) }
                (self.hand(grid, near))
            }
        }
    }

    fn near_side(&self) -> Side {
        if self.is_turned { Side::White } else { Side::Black }
    }

    fn hand(&self, grid: &Grid, side: Side) -> Markup {
        let held = Vec::from_iter(grid.in_hand.iter().filter(|(piece, _)| piece.side == side));
        html! {
            @if self.has_hands || !grid.in_hand.is_empty() {
                .hand data-side=(side.to_string().to_lowercase()) {
                    span { (side.to_string()) span.wordy { " holds " @if held.is_empty() { "nothing" } } }
                    @for (piece, count) in held {
                        @let glyph = piece.glyph.unwrap_or('●');
                        b lang="ja" data-glyph=(glyph) { (glyph) @if *count > 1 { small { (count) } } } " "
                    }
                }
            }
        }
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
                @for (column, name) in self.columns.iter().enumerate() {
                    text.coordinate x=(self.corner_of(column).0 + CELL / 2) y="-2.6" { (name) }
                }
                @for (row, name) in self.rows.iter().enumerate() {
                    @let (_, top) = self.corner_of(row * self.columns.len());
                    text.coordinate x="-2.6" y=(top + CELL / 2) { (name) }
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
                Some((side, Some(glyph))) => {
                    @let turn = if side == self.near_side() { "" } else { "rotate(180)" };
                    g.piece.promoted[self.promoted.contains(glyph)]
                        transform={ "translate(" (x) " " (y) ")" (turn) } {
                        @if self.has_hands { path d=(TILE) {} }
                        text y="0.5" { (glyph) }
                    }
                }
            }
        }
    }

    fn mark(&self, mark: Mark, class: &str) -> Markup {
        let frame = |cell: usize, part: &str| {
            let (x, y) = self.corner_of(cell);
            html! { rect.mark.(class).(part) x={ (x) ".5" } y={ (y) ".5" } width="9" height="9" rx="1" {} }
        };
        html! {
            @if let Some(cell) = mark.origin { (frame(cell, "origin")) }
            @if let Some(cell) = mark.target { (frame(cell, "target")) }
        }
    }
}
