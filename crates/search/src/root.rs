//! The root of the search: one iteration at a time, with aspiration windows and MultiPV.

use std::collections::VecDeque;

use kifuforge_game::{Evaluator, Score, Tactics};

use crate::Line;
use crate::team::Task;
use crate::tree::Tree;
use crate::window::Window;

/// From this depth on, the last score is a good enough guess for an aspiration window.
const fn aspiration_depth<G: Tactics>() -> u32 {
    if G::QUIESCENCE { 5 } else { 4 }
}

/// A move of the root.
#[derive(Clone, Copy)]
pub(crate) struct RootMove<M> {
    pub(crate) mv: M,
    /// Its score before any search, in a game that orders moves by their history.
    pub(crate) estimate: Score,
}

/// The moves of the position to analyse, the most promising first.
#[derive(Clone)]
pub(crate) struct Root<M> {
    moves: Vec<RootMove<M>>,
    /// The best lines of the deepest iteration.
    lines: Vec<Line<M>>,
    /// The depth of that iteration, which may be unfinished.
    depth: u32,
    multi_pv: usize,
    /// Whether the caller has chosen the moves.
    is_restricted: bool,
}

impl<M: Copy + Eq + Into<u16>> Root<M> {
    pub(crate) fn new(
        moves: impl Iterator<Item = M>,
        multi_pv: usize,
        is_restricted: bool,
    ) -> Self {
        let moves = moves.map(|mv| RootMove { mv, estimate: Score::INFINITE }).collect();
        Root { moves, lines: Vec::new(), depth: 0, multi_pv: multi_pv.max(1), is_restricted }
    }

    pub(crate) fn moves(&self) -> &[RootMove<M>] {
        &self.moves
    }

    pub(crate) fn lines(&self) -> &[Line<M>] {
        &self.lines
    }

    fn wants_one_line(&self) -> bool {
        self.multi_pv == 1
    }

    /// Whether the position's best move is all that is wanted.
    pub(crate) fn wants_best_of_all(&self) -> bool {
        self.wants_one_line() && !self.is_restricted
    }

    /// Takes the lines of another thread's root, if they are deeper, or as deep and better.
    pub(crate) fn learn_from(&mut self, other: Root<M>) {
        let worth = |root: &Root<M>| (root.depth, root.lines.first().map(Line::score));
        if worth(&other) > worth(self) {
            *self = other;
        }
    }

    /// Whether every wanted line ends in a mate so near that a search past `depth` finds no nearer.
    pub(crate) fn has_proven_mate(&self, depth: u32) -> bool {
        let is_near = |plies: i32| depth >= 2 * plies.unsigned_abs() + 4;
        self.lines.iter().all(|line| line.score().plies_to_mate().is_some_and(is_near))
    }

    /// Searches all moves to `depth`. If the search is aborted, only a proven improvement is kept.
    pub(crate) fn iterate<G, E>(&mut self, tree: &mut Tree<G, E>, depth: u32)
    where
        G: Tactics<Move = M>,
        E: Evaluator<G>,
    {
        let state = tree.evaluator.state(tree.game);
        if G::HISTORY_ORDERING && self.lines.is_empty() {
            tree.sort_root(&state, &mut self.moves);
        }
        let mut delta = G::UNIT.score(G::ASPIRATION_WINDOW).max(Score::POINT);
        let mut window = match self.lines.first() {
            Some(last) if self.wants_one_line() && depth >= aspiration_depth::<G>() => {
                Window { alpha: last.score() - delta, beta: last.score() + delta }
            }
            _ => Window::OPEN,
        };
        let (team, key) = (tree.team_at(depth), tree.game.key());
        let is_claimed = |mv| team.is_some_and(|team| team.is_claimed(Task::new(key, mv, depth)));
        // After a fail high, a selective search settles for a ply less, and for two after another.
        let (mut reduction, may_prune) = (0, self.wants_best_of_all());
        loop {
            window.alpha = window.alpha.max(-Score::INFINITE);
            window.beta = window.beta.min(Score::INFINITE);
            let finished = self.pass(depth, window, is_claimed, |it, number, window, is_first| {
                if may_prune && !is_first && tree.is_futile_at_root(it, number, depth, window.alpha)
                {
                    return Some(None);
                }
                let mv = it.mv;
                let score = tree.search_root_move(
                    &state,
                    (mv, number),
                    depth - reduction,
                    window,
                    is_first,
                );
                (!tree.aborted).then(|| {
                    (score > window.alpha)
                        .then(|| Line::new(mv, tree.child_pv().0.iter().copied(), score))
                })
            });
            delta = delta + delta;
            match finished {
                Pass::FailLow => (window.alpha, reduction) = (window.alpha - delta, 0),
                Pass::FailHigh(score) => {
                    window.beta = score + delta;
                    reduction = (reduction + u32::from(tree.prunes())).min(2);
                }
                Pass::Done | Pass::Aborted => return,
            }
        }
    }

    /// Calls `search_move` for each move in turn, but last for one that another thread has
    /// claimed. It gets the move's number from 1, the window that the move must beat and whether
    /// the lines are still too few. It gives `None` to abort the pass, or else the move's line if
    /// that is above alpha.
    pub(crate) fn pass(
        &mut self,
        depth: u32,
        window: Window,
        is_claimed: impl Fn(M) -> bool,
        mut search_move: impl FnMut(RootMove<M>, u32, Window, bool) -> Option<Option<Line<M>>>,
    ) -> Pass {
        let mut found: Vec<Line<M>> = Vec::new();
        let mut pass = Pass::Done;
        let mut queue = VecDeque::from_iter((0..self.moves.len()).map(|place| (place, true)));
        while let Some((place, may_wait)) = queue.pop_front() {
            let (mv, is_first) = (self.moves[place], place < self.multi_pv);
            if may_wait && !is_first && is_claimed(mv.mv) {
                queue.push_back((place, false));
                continue;
            }
            let alpha = found.get(self.multi_pv - 1).map_or(window.alpha, Line::score);
            let Some(answer) =
                search_move(mv, place as u32 + 1, Window { alpha, ..window }, is_first)
            else {
                pass = Pass::Aborted;
                break;
            };
            let Some(line) = answer else { continue };
            let score = line.score();
            found.insert(found.partition_point(|better| better.score() >= score), line);
            if score >= window.beta {
                pass = Pass::FailHigh(score);
                break;
            }
        }
        if found.is_empty() && pass == Pass::Done {
            return Pass::FailLow;
        }
        if pass == Pass::Done || self.wants_one_line() && !found.is_empty() {
            self.adopt(found);
            self.depth = depth;
        }
        pass
    }

    /// Takes `lines`, the best first, as the result, and tries their moves first from now on.
    pub(crate) fn adopt(&mut self, mut lines: Vec<Line<M>>) {
        for line in lines.iter().rev() {
            let place = self.moves.iter().position(|it| it.mv == line.first());
            place.inspect(|&place| self.moves[..=place].rotate_right(1));
        }
        lines.truncate(self.multi_pv);
        self.lines = lines;
    }
}

/// How a pass over the moves ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    /// The lines have their true scores.
    Done,
    /// No move was above alpha.
    FailLow,
    /// A move has at least this score, which is beta or more.
    FailHigh(Score),
    /// The budget ran out.
    Aborted,
}
