//! The inputs of a network. Each symmetry of the board is a view, and has a row of every input.

use kifuforge_game::{LayoutError, SparseInput, Table};

use super::indexer::{Indexer, Lanes, MAX_LANES};
use super::layout::Pattern;
use super::move_indexer::{MAX_MOVE_SQUARES, MOVE_LANES, MoveIndexer};
use crate::symmetry::{SYMMETRIES, mirror};
use crate::terms::{Mobility, QUADRANT_INDICES, QUADRANTS};
use crate::{Board, Played, Square, Squares};

/// The lanes of both kinds, a quadrant and the ply.
const MAX_ROWS: usize = MAX_LANES + MOVE_LANES + 2 * SYMMETRIES;

const PLIES: usize = 61;

pub(super) struct Inputs {
    pub(super) tables: Vec<Table>,
    /// The inputs of the kind `discs`, and the first row of each.
    pub(super) patterns: (Vec<Pattern>, Vec<usize>),
    discs: Kind<MAX_LANES>,
    disc_indexer: Indexer,
    moves: Kind<MOVE_LANES>,
    move_indexer: MoveIndexer,
    /// The first row of each, if it is an input.
    quadrant: Option<u32>,
    ply: Option<u32>,
    /// The quadrant that each view has in place of a1 to d4.
    quadrants: [usize; SYMMETRIES],
}

/// The inputs of one kind, with a lane for each view of each.
struct Kind<const N: usize> {
    /// The row of each lane's index 0.
    origins: [i32; N],
    placements: Vec<Vec<Square>>,
}

impl Inputs {
    pub(super) fn new(inputs: &[SparseInput]) -> Result<Inputs, LayoutError> {
        let (mut discs, mut moves) = (Vec::new(), Vec::new());
        let (mut patterns, mut quadrant, mut ply) = (Vec::new(), None, None);
        let (mut sizes, mut first) = (Vec::new(), 0);
        for input in inputs {
            let fault =
                |cause: &str| LayoutError::new(format!("input {:?}: {cause}", input.name()));
            let pattern = || {
                let pattern = Pattern::new(input.name(), input.squares());
                pattern.map_err(|cause| fault(&cause.to_string()))
            };
            let once = |row: &mut Option<u32>, size: usize| match row.replace(first as u32) {
                Some(_) => Err(fault("its kind is there already")),
                None if input.squares().is_empty() => Ok(size),
                None => Err(fault("its kind takes no `squares`")),
            };
            let size = match input.kind() {
                "discs" => {
                    let pattern = pattern()?;
                    let size = 3_usize.pow(pattern.squares().len() as u32);
                    discs.extend(pattern.images().map(|image| (image, first + size / 2)));
                    patterns.push((pattern, first));
                    size
                }
                "moves" => {
                    let pattern = pattern()?;
                    if pattern.squares().len() > MAX_MOVE_SQUARES {
                        return Err(fault(&format!(
                            "moves have at most {MAX_MOVE_SQUARES} squares"
                        )));
                    }
                    moves.extend(pattern.images().map(|image| (image, first)));
                    4_usize.pow(pattern.squares().len() as u32)
                }
                "quadrant" => once(&mut quadrant, QUADRANT_INDICES)?,
                "ply" => once(&mut ply, PLIES)?,
                other => {
                    return Err(fault(&format!(
                        "{other:?} is none of discs, moves, quadrant, ply"
                    )));
                }
            };
            sizes.push((input.name(), size));
            first += size;
        }
        let quadrant_of = |view| QUADRANTS.iter().position(|&q| q == mirror(QUADRANTS[0], view));
        let (discs, moves) = (Kind::new("discs", discs)?, Kind::new("moves", moves)?);
        Ok(Inputs {
            tables: Table::in_a_row(sizes),
            patterns: patterns.into_iter().unzip(),
            disc_indexer: Indexer::new(&discs.placements),
            discs,
            move_indexer: MoveIndexer::new(&moves.placements),
            moves,
            quadrant,
            ply,
            quadrants: std::array::from_fn(|view| quadrant_of(view).unwrap_or(0)),
        })
    }

    /// The lanes of the discs on `board`, from scratch.
    #[inline(always)]
    pub(super) fn discs_of(&self, board: Board) -> Lanes {
        Lanes::new(self.disc_indexer.of::<MAX_LANES>(board))
    }

    /// The lanes of the discs after a move.
    #[inline(always)]
    pub(super) fn discs_after(&self, before: &Lanes, played: &Played) -> Lanes {
        Lanes::new(self.disc_indexer.after::<MAX_LANES>(before, played))
    }

    /// Calls `with` on the rows of `board`, whose `discs` have these lanes.
    #[inline(always)]
    pub(super) fn rows<R>(&self, board: Board, discs: &Lanes, with: impl FnOnce(&[u32]) -> R) -> R {
        let mut rows = [0; MAX_ROWS];
        let mobility = Mobility::of(board, true);
        let moves = self.move_indexer.of(mobility.moves, mobility.threats);
        let mut len = self.discs.write(discs.first(), &mut rows);
        len += self.moves.write(&moves, &mut rows[len..]);

        let mut push = |views: [u32; SYMMETRIES]| {
            rows[len..][..SYMMETRIES].copy_from_slice(&views);
            len += SYMMETRIES;
        };
        if let Some(first) = self.quadrant {
            let indices = mobility.quadrants();
            push(self.quadrants.map(|quadrant| first + indices[quadrant % 4] as u32));
        }
        if let Some(first) = self.ply {
            push([first + board.ply() as u32; SYMMETRIES]);
        }
        with(&rows[..len])
    }

    /// The squares behind each of a position's rows.
    pub(super) fn squares(&self) -> Vec<Vec<Square>> {
        let mut squares = [&self.discs.placements[..], &self.moves.placements].concat();
        if self.quadrant.is_some() {
            squares.extend(self.quadrants.map(|number| Squares::of(QUADRANTS[number]).collect()));
        }
        squares.extend(self.ply.iter().flat_map(|_| vec![Vec::new(); SYMMETRIES]));
        squares
    }
}

impl<const N: usize> Kind<N> {
    /// From the squares and the origin of each lane.
    fn new(name: &str, lanes: Vec<(Vec<Square>, usize)>) -> Result<Self, LayoutError> {
        if lanes.len() > N {
            let (count, most) = (lanes.len() / SYMMETRIES, N / SYMMETRIES);
            let reason = format!("{count} inputs are of the kind {name}, and {most} is the most");
            return Err(LayoutError::new(reason));
        }
        let origins = std::array::from_fn(|lane| lanes.get(lane).map_or(0, |&(_, at)| at as i32));
        Ok(Kind { origins, placements: lanes.into_iter().map(|(squares, _)| squares).collect() })
    }

    /// Writes the row of each lane, and says how many of them are in use.
    #[inline(always)]
    fn write(&self, lanes: &[i16; N], rows: &mut [u32]) -> usize {
        let mut found = [0; N];
        for lane in 0..N {
            found[lane] = self.origins[lane].wrapping_add(lanes[lane].into()) as u32;
        }
        rows[..N].copy_from_slice(&found);
        self.placements.len()
    }
}
