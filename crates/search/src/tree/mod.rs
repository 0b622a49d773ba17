//! The recursive part of the search: principal-variation search with fail-soft bounds.

mod frontier;
mod node;
mod ordering;
mod probcut;
mod sharp;

use kifuforge_game::{Budget, Evaluator, Margins, Score, Tactics};

use crate::history::History;
use crate::table::Table;
use ordering::Ranked;
use sharp::Successes;

/// No search is deeper than this.
pub(crate) const MAX_DEPTH: u32 = 100;

/// The budget is looked at once in so many nodes.
const NODES_PER_CHECK: u64 = 1024;

/// What outlives one search.
#[derive(Debug)]
pub(crate) struct Memory<M> {
    pub(crate) table: Table,
    history: History,
    successes: Successes,
    /// The moves of every node on the current line, end to end.
    ranked: Vec<Ranked<M>>,
    /// For each height, the best line found below the node that is open there.
    lines: Vec<Vec<M>>,
    /// For each height, what a game with captures has done there.
    trail: Vec<Step<M>>,
    /// The moves that have failed in every node on the current line, end to end.
    failures: Vec<M>,
}

#[derive(Clone, Copy, Debug)]
struct Step<M> {
    /// The signature of the move that is being searched, unless the turn was skipped.
    played: Option<u16>,
    /// The last quiet moves that refuted a line.
    killers: [Option<M>; 2],
}

impl<M: Copy> Default for Memory<M> {
    fn default() -> Self {
        // Passes add to the height, at most one to each ply.
        let heights = 2 * MAX_DEPTH as usize + 3;
        Memory {
            table: Table::default(),
            history: History::default(),
            successes: Successes::default(),
            ranked: Vec::new(),
            lines: vec![Vec::new(); heights],
            trail: vec![Step { played: None, killers: [None; 2] }; heights],
            failures: Vec::new(),
        }
    }
}

impl<M> Memory<M> {
    pub(crate) fn forget<G: Tactics>(&mut self) {
        self.table.clear();
        self.history.clear();
        if G::SHARP {
            self.successes.clear();
            self.trail.iter_mut().for_each(|step| step.killers = [None, None]);
        }
    }
}

/// The scores that matter to a node: anything outside is only bounded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(crate) alpha: Score,
    pub(crate) beta: Score,
}

impl Window {
    pub(crate) const OPEN: Window = Window { alpha: Score::new(-32_000), beta: Score::INFINITE };

    /// The window that only asks whether the score is above `alpha`.
    #[inline(always)]
    pub(crate) fn above(alpha: Score) -> Window {
        Window { alpha, beta: alpha + Score::POINT }
    }

    /// What a fail-soft `score` proves: the least and the most that the true one can be.
    #[inline(always)]
    fn bounds_of(self, score: Score) -> (Score, Score) {
        let lower = if score > self.alpha { score } else { -Score::INFINITE };
        (lower, if score < self.beta { score } else { Score::INFINITE })
    }

    /// The same window, as the opponent sees it.
    #[inline(always)]
    fn flipped(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

/// One search in progress. A `PV` node has a wide window and keeps its best line; any other
/// node only proves a bound.
pub(crate) struct Tree<'a, G: Tactics, E> {
    pub(crate) game: &'a mut G,
    pub(crate) evaluator: &'a E,
    memory: &'a mut Memory<G::Move>,
    /// Present while the search of a game without captures is selective.
    pub(crate) margins: Option<&'a Margins>,
    /// Whether the search of a game with captures is selective.
    pub(crate) prunes: bool,
    /// Absent while the search must not give up.
    pub(crate) budget: Option<&'a Budget>,
    pub(crate) nodes: u64,
    /// Once this is set, every score that comes back is worthless.
    pub(crate) gave_up: bool,
    next_check: u64,
    height: usize,
    /// How many plies of the current line are past the horizon.
    settling: u32,
}

impl<'a, G: Tactics, E: Evaluator<G>> Tree<'a, G, E> {
    pub(crate) fn new(game: &'a mut G, evaluator: &'a E, memory: &'a mut Memory<G::Move>) -> Self {
        Tree {
            game,
            evaluator,
            memory,
            margins: None,
            prunes: false,
            budget: None,
            nodes: 0,
            gave_up: false,
            next_check: 0,
            height: 0,
            settling: 0,
        }
    }

    /// The score of `mv` for its mover, in a search of `depth` plies of which it is the first.
    #[inline(always)]
    pub(crate) fn try_move<const PV: bool>(
        &mut self,
        state: &E::State,
        mv: G::Move,
        depth: u32,
        window: Window,
    ) -> Score {
        let depth = depth - u32::from(Some(mv) != G::PASS);
        if G::SHARP {
            self.memory.trail[self.height].played = Some(self.game.signature(mv));
        }
        let played = self.game.play(mv);
        self.height += 1;
        self.nodes += 1;
        if PV {
            self.memory.lines[self.height].clear();
        }
        let score = if let Some(outcome) = self.game.decided(self.height) {
            let score = self.evaluator.ending(outcome);
            if G::SHARP { self.as_seen_from_the_root(score) } else { score }
        } else if G::SHARP {
            let state = self.evaluator.advance(state, self.game, &played);
            self.sharp::<PV>(&state, depth, window.flipped())
        } else if depth == 0 {
            self.evaluator.score_after(state, self.game, &played)
        } else {
            if depth > frontier::DEPTH {
                self.memory.table.prefetch(self.game.key());
            }
            let state = self.evaluator.advance(state, self.game, &played);
            self.search::<PV>(&state, depth, window.flipped())
        };
        self.height -= 1;
        self.game.undo(played);
        -score
    }

    /// The best line below the move that [`Tree::try_move`] last tried as a `PV` node.
    pub(crate) fn line_below(&self) -> &[G::Move] {
        &self.memory.lines[self.height + 1]
    }

    /// The same line, with the game to follow it in.
    pub(crate) fn game_and_line_below(&mut self) -> (&mut G, &[G::Move]) {
        (self.game, &self.memory.lines[self.height + 1])
    }

    #[inline(always)]
    fn search<const PV: bool>(&mut self, state: &E::State, depth: u32, window: Window) -> Score {
        match depth {
            1 => self.frontier::<PV, 1>(state, window),
            frontier::DEPTH => self.frontier::<PV, { frontier::DEPTH }>(state, window),
            _ => self.node::<PV>(state, depth, window),
        }
    }

    /// Makes `mv` and the line below it the best line of the current node.
    #[inline]
    fn keep_line(&mut self, mv: G::Move) {
        let [line, below, ..] = &mut self.memory.lines[self.height..] else { return };
        line.clear();
        line.push(mv);
        line.extend_from_slice(below);
    }

    /// The score of a position without moves.
    #[cold]
    fn ending(&self) -> Score {
        self.evaluator.ending(self.game.outcome().unwrap_or_default())
    }

    /// Whether the search is over, because its budget is spent.
    #[inline]
    pub(crate) fn must_give_up(&mut self) -> bool {
        if self.nodes >= self.next_check
            && let Some(budget) = self.budget
        {
            self.gave_up |= budget.is_spent(self.nodes);
            self.next_check = (self.nodes + NODES_PER_CHECK).min(budget.nodes.unwrap_or(u64::MAX));
        }
        self.gave_up
    }
}
