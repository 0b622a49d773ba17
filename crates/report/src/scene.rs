//! A position for `board.js`, which lets a person pick a move on it.

use kifuforge_game::{Diagram, Grid, Piece, Score, Side, Unit};
use serde::{Deserialize, Serialize};

use crate::board::{Board, Mark, Picture};
use crate::numbers::signed;

/// A drawn position with its legal moves.
#[derive(Serialize)]
pub struct Scene {
    html: String,
    columns: &'static [&'static str],
    rows: &'static [&'static str],
    turned: bool,
    #[serde(flatten)]
    arrangement: Arrangement,
    moves: Vec<Choice>,
}

/// Pieces as somebody has put them, which may be no position.
#[derive(Serialize, Deserialize)]
pub struct Arrangement {
    cells: Vec<Option<Token>>,
    hands: Vec<(Token, u32)>,
    side: Side,
}

/// A [`Piece`] in JSON.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Token {
    side: Side,
    glyph: Option<char>,
}

/// A legal move.
#[derive(Serialize)]
struct Choice {
    /// As programs write it.
    id: String,
    name: String,
    from: Option<usize>,
    to: Option<usize>,
    /// The piece that it takes from the hand.
    held: Option<char>,
    /// The piece that then stands on its cell.
    becomes: Option<char>,
}

/// A move's score, for its mover.
#[derive(Serialize)]
pub struct Scored {
    id: String,
    score: f32,
    text: String,
    exact: bool,
}

impl Scene {
    /// `game` after the move `last`. It is seen from White's side if it is `turned`.
    pub fn of<G: Diagram>(game: &G, last: Option<G::Move>, turned: bool) -> Scene {
        let mut after = game.clone();
        let choice = |mv: G::Move| {
            let (from, to, played) = (G::origin(mv), G::target(mv), after.play(mv));
            let becomes = to.and_then(|cell| after.grid().cells[cell]?.glyph);
            after.undo(played);
            let held = becomes.filter(|_| G::HAS_HANDS && from.is_none());
            Choice { id: mv.to_string(), name: game.printed(mv), from, to, held, becomes }
        };
        let moves = game.moves().filter(|_| game.outcome().is_none()).map(choice).collect();
        Scene { moves, ..Scene::drawn::<G>(Picture::of(game), last.map(Mark::of::<G>), turned) }
    }

    /// Some pieces, without moves.
    pub fn arranged<G: Diagram>(pieces: &Arrangement) -> Scene {
        let (grid, label) = (pieces.grid::<G>(), "the position that is being set up".to_owned());
        Scene::drawn::<G>(Picture { grid, label, side: pieces.side }, None, false)
    }

    fn drawn<G: Diagram>(picture: Picture, last: Option<Mark>, turned: bool) -> Scene {
        let mut board = Board::of::<G>();
        board.is_turned = turned;
        let marks = Vec::from_iter(last.map(|mark| (mark, "played")));
        let Grid { cells, in_hand, .. } = &picture.grid;
        Scene {
            html: board.position(&picture, &marks).into_string(),
            columns: G::COLUMNS,
            rows: G::PRINTED_ROWS,
            turned,
            arrangement: Arrangement {
                cells: cells.iter().map(|cell| cell.map(Token::from)).collect(),
                hands: in_hand.iter().map(|&(piece, count)| (piece.into(), count)).collect(),
                side: picture.side,
            },
            moves: Vec::new(),
        }
    }
}

impl Arrangement {
    /// The position that it is, or why it is none.
    pub fn position<G: Diagram>(&self) -> Result<G::Position, String> {
        G::position_of(&self.grid::<G>(), self.side).map_err(|fault| fault.to_string())
    }

    fn grid<G: Diagram>(&self) -> Grid {
        let cells = self.cells.iter().take(G::COLUMNS.len() * G::ROWS.len());
        let mut grid = Grid::new(cells.map(|cell| cell.map(Token::piece)));
        grid.in_hand.extend(self.hands.iter().map(|&(token, count)| (token.piece(), count)));
        grid
    }
}

impl Token {
    fn piece(self) -> Piece {
        self.glyph.map_or(Piece::plain(self.side), |glyph| Piece::marked(self.side, glyph))
    }
}

impl From<Piece> for Token {
    fn from(piece: Piece) -> Token {
        Token { side: piece.side, glyph: piece.glyph }
    }
}

impl Scored {
    /// The `score` of `mv`, which may be the `exact` result of perfect play.
    pub fn new(mv: impl ToString, score: Score, exact: bool, unit: Unit) -> Scored {
        let text = match score.plies_to_mate() {
            Some(plies) => {
                format!("{}M{}", if score > Score::ZERO { '+' } else { '−' }, plies.abs())
            }
            None if score.is_conclusive() => {
                if score > Score::ZERO { "win" } else { "loss" }.into()
            }
            None => signed(unit.of(score), usize::from(!exact)),
        };
        Scored { id: mv.to_string(), score: unit.of(score), text, exact: exact || score.is_mate() }
    }
}
