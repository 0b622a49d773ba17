//! Large positions, where any effort to shrink the tree pays.

use arrayvec::ArrayVec;
use kifuforge_othello::{Board, Square, Squares};

use super::last::Left;
use super::state::{DEEP, Interrupted, MIDDLE, Search};
use crate::bounds::{Bounds, WIPE_OUT};
use crate::kernel::Kernel;
use crate::null_window::{BestMove, Confidence, NullWindow};
use crate::order::Child;
use crate::stability;
use crate::table::Entry;

/// Room for a move on every square.
type Children = ArrayVec<Child, 64>;

impl<K: Kernel> Search<'_, K> {
    /// A null-window search of `board`, whose legal moves are `moves`, in the tier that suits it.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        board: Board,
        moves: u64,
        window: NullWindow,
    ) -> Result<i32, Interrupted> {
        match board.empty().count_ones() {
            DEEP.. => self.deep(board, moves, window),
            MIDDLE.. => Ok(self.middle_and_store(board, moves, window.threshold)),
            _ => Ok(self.near_end(board, moves, window.threshold)),
        }
    }

    /// Searches a small position, and keeps the result in the shared table. The cache would lose it
    /// long before the next threshold is tested.
    #[inline(always)]
    fn middle_and_store(&mut self, board: Board, moves: u64, threshold: i32) -> i32 {
        let score = self.middle(board, moves, threshold, Left::of(board));
        let bounds = Bounds::UNKNOWN.after_search(threshold, score);
        self.shared.table.put(board, Entry { bounds, confidence: Confidence::Exact, best: None });
        score
    }

    pub(super) fn deep(
        &mut self,
        board: Board,
        moves: u64,
        window: NullWindow,
    ) -> Result<i32, Interrupted> {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                self.poll()?;
                let NullWindow { threshold, confidence } = window;

                // 1. Without a move, the turn passes or the game is over.
                if moves == 0 {
                    return match self.kernel.moves(board.passed()) {
                        0 => Ok(board.margin()),
                        replies => Ok(-self.deep(board.passed(), replies, window.negated())?),
                    };
                }

                // 2. Probe the transposition table.
                let entry = self.shared.table.get(board).unwrap_or(Entry::UNKNOWN);
                if let Some(score) = entry.bounds_at(confidence).cutoff(threshold) {
                    return Ok(score);
                }

                // 3. Stability cutoff: the opponent's stable discs may prove a fail low.
                if let Some(ceiling) = stability::cutoff(board, threshold) {
                    return Ok(ceiling);
                }

                // 4. ProbCut: a selective search leaves clear cases to the model.
                if let Some(score) = self.probcut(board, window)? {
                    return Ok(score);
                }

                // 5. Search the moves, and store the result.
                let best = self.try_moves(board, moves, window, entry.best)?;
                self.shared.table.put(board, entry.after_search(window, best));
                Ok(best.score)
            },
        )
    }

    /// Searches the `moves`, of which there must be one, until one fails high.
    #[inline(always)]
    pub(super) fn try_moves(
        &mut self,
        board: Board,
        moves: u64,
        window: NullWindow,
        table_move: Option<Square>,
    ) -> Result<BestMove, Interrupted> {
        // 1. Enhanced transposition cutoff (ETC): a move that the table knows needs no search.
        let mut children = Children::new();
        let mut best = self.find_unknown(board, moves, window, &mut children);

        // 2. The table's move has failed high before, and will probably do so again.
        let table_index = children.iter().position(|child| Some(child.square) == table_move);
        if best.score < window.threshold
            && let Some(place) = table_index
        {
            self.try_move(children.remove(place), window, &mut best)?;
        }
        if best.score > window.threshold {
            return Ok(best);
        }

        // 3. The rest in order. Once one has failed low, other threads may share the others.
        self.sort(board, &mut children, window)?;
        for (place, &child) in children.iter().enumerate() {
            if (place > 0 || table_index.is_some())
                && let Some(team) = self.team_for(board, &children[place..])
            {
                return self.try_together(team, &children[place..], window, best);
            }
            self.try_move(child, window, &mut best)?;
            if best.score > window.threshold {
                break;
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn try_move(
        &mut self,
        child: Child,
        window: NullWindow,
        best: &mut BestMove,
    ) -> Result<(), Interrupted> {
        best.consider(child.square, -self.search(child.board, child.replies, window.negated())?);
        Ok(())
    }

    /// Puts the moves that need a search into `children`, and gives the best among the others.
    #[inline(always)]
    fn find_unknown(
        &self,
        board: Board,
        moves: u64,
        window: NullWindow,
        children: &mut Children,
    ) -> BestMove {
        for square in Squares::of(moves) {
            let child = Child::of(self.kernel, board, square);
            self.shared.table.prefetch(child.board);
            children.push(child);
        }
        // Ranking them fills the wait for their buckets.
        for child in &mut *children {
            *child = child.ranked(self.kernel);
        }
        let (mut best, mut unknown) = (BestMove::NONE, 0);
        // `retain` would not be inlined, and so not compiled for the kernel.
        for place in 0..children.len() {
            let child = children[place];
            match self.known(child.board, window.confidence).cutoff(-window.threshold) {
                Some(score) => best.consider(child.square, -score),
                None => (children[unknown], unknown) = (child, unknown + 1),
            }
        }
        children.truncate(unknown);
        best
    }

    #[inline(always)]
    fn known(&self, board: Board, confidence: Confidence) -> Bounds {
        if board.mover() == 0 {
            return Bounds::exactly(-WIPE_OUT);
        }
        self.shared.table.get(board).unwrap_or(Entry::UNKNOWN).bounds_at(confidence)
    }
}
