//! Draws any game's board for a terminal.

use anstyle::{Ansi256Color, Color, RgbColor, Style};
use clap::{Args, ColorChoice};
use kifuforge_game::{Diagram, Grid, Piece, Side, Tactics};
use unicode_width::UnicodeWidthStr;

const NAMED_COLOURS: [(&str, u8); 10] = [
    ("black", 16),
    ("white", 231),
    ("grey", 244),
    ("gray", 244),
    ("red", 160),
    ("green", 28),
    ("yellow", 226),
    ("blue", 26),
    ("magenta", 163),
    ("cyan", 44),
];
const LAST_MOVE: Color = Color::Ansi256(Ansi256Color(136));

/// How the board looks.
#[derive(Args)]
#[command(next_help_heading = "Looks")]
pub(super) struct Looks {
    /// When to use colour. Under `auto`, only on a terminal and without NO_COLOR
    #[arg(long, visible_alias = "colour", value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// Colours as BLACK,WHITE[,BOARD]: names, numbers up to 255, or #RRGGBB
    #[arg(long, visible_alias = "colours", value_name = "LIST", default_value = "black,white", value_parser = palette)]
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
        [black, white] => Ok([black, white, colour("green")?]),
        [black, white, board] => Ok([black, white, board]),
        _ => Err("expected two or three colours, as in red,blue,grey".into()),
    }
}

fn colour(text: &str) -> Result<Color, String> {
    let named = NAMED_COLOURS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    let indexed = named.map(|&(_, index)| index).or(text.parse().ok());
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
    let rgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(u32::to_be_bytes);
    let rgb = rgb.map(|[_, red, green, blue]| RgbColor(red, green, blue).into());
    indexed.map(|index| Ansi256Color(index).into()).or(rgb).ok_or_else(|| {
        format!("expected #RRGGBB, 0 to 255 or {}", NAMED_COLOURS.map(|(name, _)| name).join(", "))
    })
}

pub(super) struct Painter {
    discs: [String; 2],
    /// The colours of Black, White and the board.
    palette: Option<[Color; 3]>,
}

impl Painter {
    /// The board of `game`, with its legal moves marked and the `last` move lit.
    pub(super) fn draw<G: Diagram + Tactics>(&self, game: &G, last: Option<G::Move>) -> String {
        let grid = game.grid();
        // Where pieces move about, a square does not tell its move, and most can be reached.
        let legal: Vec<usize> = game.moves().filter(|_| !G::SHARP).filter_map(G::target).collect();
        let labels = G::COLUMNS.iter().map(|label| format!(" {label:<2}"));
        let mut lines = vec![format!("   {}", String::from_iter(labels).trim_end())];
        for (row, label) in G::ROWS.iter().enumerate() {
            let cells = (row * G::COLUMNS.len()..).take(G::COLUMNS.len()).map(|cell| {
                let is_last = last.and_then(G::target) == Some(cell);
                self.cell(grid.cells[cell], legal.contains(&cell), is_last)
            });
            lines.push(format!("{label:>2} {}", String::from_iter(cells).trim_end()));
        }
        lines.extend(Side::BOTH.into_iter().filter_map(|side| self.holdings(&grid, side)));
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
        let disc = Some(Piece::disc(side));
        let has_discs = grid.cells.iter().flatten().any(|piece| piece.glyph.is_none());
        let discs = grid.cells.iter().filter(|&&cell| cell == disc).count();
        let on_board = has_discs.then(|| format!("{} {discs}", self.cell(disc, false, false)));
        let in_hand = grid.in_hand.iter().filter(|(piece, _)| piece.side == side);
        let in_hand = in_hand.map(|&(piece, count)| format!(" {}{count}", self.symbol(piece)));
        let all = String::from_iter(on_board.into_iter().chain(in_hand));
        (!all.is_empty()).then(|| format!("    {side} {all}"))
    }
}
