//! Draws any game's board for a terminal.

use anstyle::{Ansi256Color, Color, Style};
use clap::{Args, ColorChoice};
use kifuforge_library::stages::game::{Grid, Piece};
use kifuforge_library::{Board, Side};
use unicode_width::UnicodeWidthStr;

const BOARD: Color = Color::Ansi256(Ansi256Color(28));
const LAST_MOVE: Color = Color::Ansi256(Ansi256Color(136));

/// How the board looks.
#[derive(Args)]
#[command(next_help_heading = "Looks")]
pub(super) struct Looks {
    /// When to use colour. Under `auto`, only on a terminal and without NO_COLOR
    #[arg(long, visible_alias = "colour", value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// Colours as BLACK,WHITE[,BOARD]: names, numbers up to 255, or #RRGGBB
    #[arg(long, visible_alias = "colours", value_name = "LIST", default_value = "16,231,28", value_parser = palette)]
    colors: [Color; 3],
    /// The discs as BLACK,WHITE [default: ●,● in colour, else X,O]
    #[arg(long, value_name = "LIST", value_parser = symbols)]
    symbols: Option<[String; 2]>,
}

impl Looks {
    pub(super) fn wish(&self) -> anstream::ColorChoice {
        match self.color {
            ColorChoice::Auto => anstream::ColorChoice::Auto,
            ColorChoice::Always => anstream::ColorChoice::Always,
            ColorChoice::Never => anstream::ColorChoice::Never,
        }
    }

    pub(super) fn painter(self, is_coloured: bool) -> Painter {
        let usual = if is_coloured { ["●", "●"] } else { ["X", "O"] };
        let discs = self.symbols.unwrap_or(usual.map(str::to_owned));
        Painter { discs, palette: is_coloured.then_some(self.colors) }
    }
}

fn symbols(text: &str) -> Result<[String; 2], &'static str> {
    let parts: Vec<String> = match text.split_once(',') {
        Some((black, white)) => vec![black.into(), white.into()],
        None => text.chars().map(String::from).collect(),
    };
    let fit = |pair: &[String; 2]| pair.iter().all(|symbol| (1..=2).contains(&symbol.width()));
    parts.try_into().ok().filter(fit).ok_or("expected two symbols, as in X,O")
}

fn palette(text: &str) -> Result<[Color; 3], String> {
    match text.split(',').map(colour).collect::<Result<Vec<_>, _>>()?[..] {
        [black, white] => Ok([black, white, BOARD]),
        [black, white, board] => Ok([black, white, board]),
        _ => Err("expected two or three colours, as in red,blue,grey".into()),
    }
}

/// As Git spells colours, which has no name for grey.
fn colour(text: &str) -> Result<Color, String> {
    let name = text.to_lowercase().replace("grey", "244").replace("gray", "244");
    let colour = anstyle_git::parse(&name).ok().and_then(|style| style.get_fg_color());
    colour.ok_or_else(|| "expected #RRGGBB, 0 to 255, or a name such as red or grey".into())
}

pub(super) struct Painter {
    discs: [String; 2],
    /// The colours of Black, White and the board.
    palette: Option<[Color; 3]>,
}

impl Painter {
    /// The board, with its legal moves marked and the last move lit.
    pub(super) fn draw(&self, Board { columns, rows, grid, legal, last, .. }: &Board) -> String {
        let labels = columns.iter().map(|label| format!(" {label:<2}"));
        let mut lines = vec![format!("   {}", String::from_iter(labels).trim_end())];
        for (row, label) in rows.iter().enumerate() {
            let cells = (row * columns.len()..).take(columns.len());
            let cells = cells.map(|cell| {
                self.cell(grid.cells[cell], legal.contains(&cell), *last == Some(cell))
            });
            lines.push(format!("{label:>2} {}", String::from_iter(cells).trim_end()));
        }
        lines.extend(Side::BOTH.into_iter().filter_map(|side| self.holdings(grid, side)));
        lines.join("\n")
    }

    /// Three columns of the terminal.
    fn cell(&self, piece: Option<Piece>, is_legal: bool, is_last: bool) -> String {
        let symbol = match piece {
            Some(piece) => self.symbol(piece),
            None if is_legal => "*".into(),
            None => ".".into(),
        };
        // Letters tell the side by themselves. Other pieces are the same for both.
        let is_turned = |piece: Piece| {
            piece.side == Side::White && piece.glyph.is_some_and(|glyph| !glyph.is_ascii())
        };
        let before = if piece.is_some_and(is_turned) { 'v' } else { ' ' };
        let text = format!("{before}{symbol}{}", if symbol.width() < 2 { " " } else { "" });
        let Some(palette) = self.palette else { return text };
        let ink = match piece {
            Some(piece) => palette[piece.side.index()],
            None => Ansi256Color(if is_legal { 226 } else { 236 }).into(),
        };
        let ground = if is_last { LAST_MOVE } else { palette[2] };
        let style = Style::new().fg_color(Some(ink)).bg_color(Some(ground));
        format!("{style}{text}{style:#}")
    }

    fn symbol(&self, piece: Piece) -> String {
        piece.glyph.map_or_else(|| self.discs[piece.side.index()].clone(), String::from)
    }

    /// The count of a side's discs, or its pieces in hand, if it has either.
    fn holdings(&self, grid: &Grid, side: Side) -> Option<String> {
        let disc = Some(Piece::plain(side));
        let has_discs = grid.cells.iter().flatten().any(|piece| piece.glyph.is_none());
        let discs = grid.cells.iter().filter(|&&cell| cell == disc).count();
        let on_board = has_discs.then(|| format!("{} {discs}", self.cell(disc, false, false)));
        let in_hand = grid.in_hand.iter().filter(|(piece, _)| piece.side == side);
        let in_hand = in_hand.map(|&(piece, count)| format!(" {}{count}", self.symbol(piece)));
        let all = String::from_iter(on_board.into_iter().chain(in_hand));
        (!all.is_empty()).then(|| format!("    {side} {all}"))
    }
}
