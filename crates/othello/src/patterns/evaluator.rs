use std::sync::Arc;

use kifuforge_game::cpu::accelerated;
use kifuforge_game::{Evaluator, FeatureSet, NetworkWeights, PhaseWeights, Score};

use super::indexer::{Lanes, with_lanes};
use super::inputs::Inputs;
use super::lines::Line;
use super::lookup::{Ply, Sums, Unfolded};
use super::tables::{Patterns, Shape};
use crate::terms::Mobility;
use crate::{Board, Othello, Played, Term};

/// No estimate claims all 64 discs, so a wipe-out outranks them all.
const MAX_ESTIMATE: Score = Othello::score(63);

/// The indices of one position: the state of a [`PatternEvaluator`].
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Indices {
    patterns: Lanes,
    /// Those of the network's inputs.
    discs: Lanes,
}

/// Scores positions with a model's patterns and its network, updating all indices at once for each move.
///
/// A table of weights is filled when it is first needed, so a model is ready at once.
pub struct PatternEvaluator {
    patterns: Arc<Patterns>,
    weights: Arc<dyn PhaseWeights>,
    unfolded: Unfolded,
    lines: Vec<Line>,
    /// For each ply, the number of its line and its share.
    plies: [(u8, i16); Patterns::PHASES],
    /// The place of the rows of each of [`Term::FOURFOLD`], after those of the patterns.
    fourfold: [Option<usize>; Term::FOURFOLD.len()],
    /// The same for [`Term::SINGLE`].
    single: [Option<usize>; Term::SINGLE.len()],
    network: Option<(Arc<Inputs>, Arc<dyn NetworkWeights>)>,
}

impl PatternEvaluator {
    pub(super) fn new(patterns: Arc<Patterns>, weights: Arc<dyn PhaseWeights>) -> Self {
        let (mut origins, mut starts, mut end) = (Vec::new(), Vec::new(), 0);
        for Shape { folding, placements, .. } in &patterns.shapes {
            origins.extend(std::iter::repeat_n(end + folding.indices() / 2, *placements));
            starts.push(end);
            end += folding.indices();
        }
        let place = |term| Some(starts[patterns.terms().find(|it| it.0 == term)?.1]);
        let (fourfold, single) = (Term::FOURFOLD.map(place), Term::SINGLE.map(place));
        let (lines, plies) = Line::all(&*weights);
        let unfolded = Unfolded::new(lines.len(), end, &origins);
        PatternEvaluator {
            patterns,
            weights,
            unfolded,
            lines,
            plies,
            fourfold,
            single,
            network: None,
        }
    }

    pub(super) fn with_network(
        self,
        inputs: Arc<Inputs>,
        network: Arc<dyn NetworkWeights>,
    ) -> Self {
        PatternEvaluator { network: Some((inputs, network)), ..self }
    }

    /// The state of `board`. With the next two methods it serves the endgame solver.
    #[doc(hidden)]
    pub fn indices(&self, board: Board) -> Indices {
        let indexer = &self.patterns.indexer;
        accelerated(
            #[inline(always)]
            || Indices {
                patterns: with_lanes!(indexer.lanes(), N => Lanes::new(indexer.of::<N>(board))),
                discs: match &self.network {
                    Some((inputs, _)) => inputs.discs_of(board),
                    None => Lanes::ZERO,
                },
            },
        )
    }

    /// The state after a move, from the state `before` it.
    #[inline(always)]
    #[doc(hidden)]
    pub fn indices_after(&self, before: &Indices, played: &Played) -> Indices {
        let indexer = &self.patterns.indexer;
        accelerated(
            #[inline(always)]
            move || Indices {
                patterns: with_lanes!(indexer.lanes(), N => {
                    Lanes::new(indexer.after::<N>(&before.patterns, played))
                }),
                discs: match &self.network {
                    Some((inputs, _)) => inputs.discs_after(&before.discs, played),
                    None => Lanes::ZERO,
                },
            },
        )
    }

    /// The estimate of the `board` that a move led to, from the state `before` that move.
    #[inline(always)]
    #[doc(hidden)]
    pub fn estimate_after(&self, before: &Indices, board: Board, played: &Played) -> Score {
        accelerated(
            #[inline(always)]
            move || {
                let mut sum = 0;
                if let Some((inputs, network)) = &self.network {
                    sum += score_of(
                        inputs,
                        &**network,
                        board,
                        &inputs.discs_after(&before.discs, played),
                    );
                }
                if self.has_weights() {
                    let (indexer, ply) = (&self.patterns.indexer, self.ply(board));
                    sum += with_lanes!(indexer.lanes(), N => {
                        ply.sum(&indexer.after::<N>(&before.patterns, played))
                    });
                    sum += self.sum_of_terms(ply, board);
                }
                Score::new(sum).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
            },
        )
    }

    /// Whether the model has a network.
    #[inline(always)]
    #[doc(hidden)]
    pub fn has_network(&self) -> bool {
        self.network.is_some()
    }

    /// Whether the model has a linear part.
    #[inline(always)]
    fn has_weights(&self) -> bool {
        !self.patterns.shapes.is_empty()
    }

    #[inline(always)]
    fn ply(&self, board: Board) -> Ply<'_> {
        let (line, share) = self.plies[board.ply()];
        self.unfolded.ply(line.into(), share, |room| self.unfold(line.into(), room))
    }

    /// This is most of the evaluator's code, so it stays outside `with_lanes`, which would compile
    /// it once for each lane count.
    #[inline(always)]
    fn sum_of_terms(&self, ply: Ply, board: Board) -> i32 {
        let (mobility, mut sums) = (Mobility::of(board, self.patterns.needs_moves), Sums::ZERO);
        // Without a loop between them, the cache misses of the large tables overlap.
        macro_rules! add_fourfold {
            ($($number:literal)*) => {$(
                if let Some(first) = self.fourfold[$number] {
                    let (mut places, mut found) = ([first; 4], 0);
                    Term::FOURFOLD[$number].find(mobility, #[inline(always)] |index, _| {
                        (places[found], found) = (first + index, found + 1);
                    });
                    sums.add_at(ply, places);
                }
            )*};
        }
        add_fourfold!(1 2 3 4 0);
        let mut sum = sums.total();
        macro_rules! add_single {
            ($($number:literal)*) => {$(
                if let Some(first) = self.single[$number] {
                    Term::SINGLE[$number].find(mobility, #[inline(always)] |index, count| {
                        sum += count * ply.weight(first + index);
                    });
                }
            )*};
        }
        add_single!(0 1 2 3 4 5 6 7 8);
        sum
    }

    #[cold]
    fn unfold(&self, line: usize, mut room: &mut [[i16; 2]]) {
        let ends = self.lines[line].ends(&*self.weights);
        for (Shape { in_lanes: folding, .. }, table) in
            self.patterns.shapes.iter().zip(self.patterns.tables())
        {
            let own;
            (own, room) = room.split_at_mut(folding.indices());
            folding.unfold(ends.each_ref().map(|end| &end[table.entries.clone()]), own);
        }
    }
}

/// The network's part of the score of `board`, in points.
#[inline(never)]
fn score_of(inputs: &Inputs, network: &dyn NetworkWeights, board: Board, discs: &Lanes) -> i32 {
    accelerated(
        #[inline(always)]
        || inputs.rows(board, discs, |rows| network.score(rows, board.ply()).points()),
    )
}

impl Evaluator<Othello> for PatternEvaluator {
    type State = Indices;

    const IS_CACHED: bool = true;

    fn state(&self, game: &Othello) -> Indices {
        self.indices(game.board())
    }

    #[inline(always)]
    fn advance(&self, before: &Indices, _game: &Othello, played: &Played) -> Indices {
        self.indices_after(before, played)
    }

    fn score(&self, state: &Indices, game: &Othello) -> Score {
        accelerated(
            #[inline(always)]
            move || {
                let (board, mut sum) = (game.board(), 0);
                if let Some((inputs, network)) = &self.network {
                    sum += score_of(inputs, &**network, board, &state.discs);
                }
                if self.has_weights() {
                    let (lanes, ply) = (self.patterns.indexer.lanes(), self.ply(board));
                    sum += with_lanes!(lanes, N => ply.sum(state.patterns.first::<N>()));
                    sum += self.sum_of_terms(ply, board);
                }
                Score::new(sum).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
            },
        )
    }

    #[inline(always)]
    fn score_after(&self, before: &Indices, game: &Othello, played: &Played) -> Score {
        self.estimate_after(before, game.board(), played)
    }
}
