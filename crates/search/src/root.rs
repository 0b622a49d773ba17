//! The top of the search: one pass over the moves for each depth, keeping the best few lines.

use kifuforge_game::{Evaluator, Score, Tactics};

use crate::Line;
use crate::tree::{Tree, Window};

/// From this depth on, the last score is a good enough guess to narrow the window round it.
const ASPIRATION_DEPTH: u32 = 5;

/// The moves of the position to analyse, the most promising first.
pub(crate) struct Root<M> {
    moves: Vec<M>,
    /// The best lines of the deepest pass.
    lines: Vec<Line<M>>,
    wanted: usize,
}

impl<M: Copy + Eq> Root<M> {
    pub(crate) fn new(moves: impl Iterator<Item = M>, wanted: usize) -> Self {
        Root { moves: moves.collect(), lines: Vec::new(), wanted: wanted.max(1) }
    }

    pub(crate) fn moves(&self) -> &[M] {
        &self.moves
    }

    pub(crate) fn lines(&self) -> &[Line<M>] {
        &self.lines
    }

    pub(crate) fn wants_one_line(&self) -> bool {
        self.wanted == 1
    }

    /// Whether every wanted line ends in a mate so near that a search past `depth` finds no nearer.
    pub(crate) fn has_proven_mate(&self, depth: u32) -> bool {
        let is_near = |plies: i32| depth >= 2 * plies.unsigned_abs() + 4;
        self.lines.iter().all(|line| line.score().plies_to_mate().is_some_and(is_near))
    }

    /// Searches all moves to `depth`. If the tree gives up, only a proven improvement is kept.
    pub(crate) fn deepen<G, E>(&mut self, tree: &mut Tree<G, E>, depth: u32)
    where
        G: Tactics<Move = M>,
        E: Evaluator<G>,
    {
        let state = tree.evaluator.state(tree.game);
        if G::SHARP && self.lines.is_empty() {
            tree.sort_root(&state, &mut self.moves);
        }
        let mut reach = G::UNIT.score(if G::SHARP { 0.6 } else { 2.0 });
        let mut window = match self.lines.first() {
            Some(last) if self.wants_one_line() && depth >= ASPIRATION_DEPTH => {
                Window { alpha: last.score() - reach, beta: last.score() + reach }
            }
            _ => Window::OPEN,
        };
        loop {
            window.alpha = window.alpha.max(-Score::INFINITE);
            window.beta = window.beta.min(Score::INFINITE);
            let mut place = 0;
            let finished = self.pass(window, |mv, window, is_first| {
                place += 1;
                let score = if G::SHARP {
                    tree.try_at_root(&state, (mv, place), depth, window, is_first)
                } else {
                    // Near the leaves a second search costs more than a narrow window saves.
                    tree.scout::<true>(&state, mv, depth, window, is_first || depth <= 2)
                };
                let rest = tree.line_below().iter().copied();
                (!tree.gave_up).then(|| (score > window.alpha).then(|| Line::new(mv, rest, score)))
            });
            reach = reach + reach;
            match finished {
                Pass::AllLow => window.alpha = window.alpha - reach,
                Pass::High(score) => window.beta = score + reach,
                Pass::Done | Pass::Abandoned => return,
            }
        }
    }

    /// Asks `try_move` about each move in turn. It gets the window that the move must beat and
    /// whether the lines are still too few, and gives `None` to abandon the pass, or else the
    /// move's line if that is above the window's floor.
    pub(crate) fn pass(
        &mut self,
        window: Window,
        mut try_move: impl FnMut(M, Window, bool) -> Option<Option<Line<M>>>,
    ) -> Pass {
        let mut found: Vec<Line<M>> = Vec::new();
        let mut pass = Pass::Done;
        for (tried, &mv) in self.moves.iter().enumerate() {
            let alpha = found.get(self.wanted - 1).map_or(window.alpha, Line::score);
            let Some(answer) = try_move(mv, Window { alpha, ..window }, tried < self.wanted) else {
                pass = Pass::Abandoned;
                break;
            };
            let Some(line) = answer else { continue };
            let score = line.score();
            found.insert(found.partition_point(|better| better.score() >= score), line);
            if score >= window.beta {
                pass = Pass::High(score);
                break;
            }
        }
        if found.is_empty() && pass == Pass::Done {
            return Pass::AllLow;
        }
        if pass == Pass::Done || self.wants_one_line() && !found.is_empty() {
            self.adopt(found);
        }
        pass
    }

    /// Takes `lines`, the best first, as the result, and tries their moves first from now on.
    pub(crate) fn adopt(&mut self, mut lines: Vec<Line<M>>) {
        let place = |mv: &M| lines.iter().position(|line| line.first() == *mv);
        self.moves.sort_by_key(|mv| place(mv).unwrap_or(usize::MAX));
        lines.truncate(self.wanted);
        self.lines = lines;
    }
}

/// How a pass over the moves ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    /// The lines have their true scores.
    Done,
    /// No move was above the window's floor.
    AllLow,
    /// A move has at least this score, which is above the window.
    High(Score),
    /// The budget ran out.
    Abandoned,
}
