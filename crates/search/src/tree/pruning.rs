//! Pruning, reductions and extensions by the static evaluation, the move number and SEE.
//!
//! There is no razoring: futility pruning drops the quiet moves of a node that is far below alpha.

use kifuforge_game::{Evaluator, Game, Score, Tactics};

use super::state::Tree;
use crate::root::RootMove;
use crate::table::Entry;
use crate::window::Window;

/// No capture is pruned as futile beyond this depth.
const CAPTURE_FUTILITY_DEPTH: u32 = 6;

/// A deeper search skips no move of the root.
const ROOT_PRUNING_DEPTH: u32 = 6;

/// What all moves of a node have in common.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) depth: u32,
    /// Absent in check, where it means little, and if nothing is pruned by it.
    pub(super) static_eval: Option<Score>,
    /// Whether that is higher than at this side's last turn.
    pub(super) is_improving: bool,
    /// Whether the node is expected to fail high.
    pub(super) is_cut: bool,
    /// Whether the table's move is a capture, beside which quiet moves seldom count.
    pub(super) has_table_capture: bool,
    /// The plies that are added to the table's move.
    pub(super) extension: i32,
    /// The code of a move that is left out.
    pub(super) excluded: Option<u16>,
}

/// A move is searched to the `reduced` depth, and to the `full` one if it then beats alpha.
#[derive(Clone, Copy)]
pub(super) struct Depths {
    pub(super) reduced: u32,
    pub(super) full: u32,
}

/// What is to be done with a move.
pub(super) enum Action {
    Search(Depths),
    /// Skip it, and take its score to be at most `bound`.
    Prune {
        bound: Score,
    },
    /// The same, for it and for all later quiet moves.
    PruneQuiets {
        bound: Score,
    },
}

/// A margin in hundredths of the game's unit.
#[inline]
pub(super) fn margin<G: Game>(hundredths: u32) -> Score {
    Score::new(G::UNIT.points() * hundredths as i32 / 100)
}

/// The most that a quiet move is taken to gain in a search of `depth`.
#[inline]
fn futility_margin<G: Game>(depth: u32) -> Score {
    margin::<G>(50 + 100 * depth)
}

impl Node {
    /// A node of which nothing is known.
    #[inline(always)]
    pub(super) fn new(depth: u32) -> Node {
        Node {
            depth,
            static_eval: None,
            is_improving: true,
            is_cut: false,
            has_table_capture: false,
            extension: 0,
            excluded: None,
        }
    }

    /// The bound on all quiet moves after the first `tried` moves, if none is worth generating.
    #[inline]
    pub(super) fn bound_on_quiets<G: Game>(self, tried: u32, alpha: Score) -> Option<Score> {
        let bound = self.static_eval? + futility_margin::<G>(self.depth);
        // Late move pruning, and then futility pruning.
        let share = if self.is_improving { 16 } else { 9 };
        let is_late = tried >= (3 + self.depth * self.depth) * share / 16;
        is_late.then_some(-Score::INFINITE).or((bound <= alpha).then_some(bound))
    }
}

/// Sixteen times the binary logarithm, with straight lines between the powers of two.
#[inline]
fn log(number: u32) -> i32 {
    let whole = number.max(1).ilog2();
    (16 * whole + ((16 * number.max(1)) >> whole) - 16) as i32
}

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    /// Whether the search prunes by these heuristics.
    #[inline(always)]
    pub(crate) fn prunes(&self) -> bool {
        G::HEURISTIC_PRUNING && self.selective
    }

    /// The current node with its `static_eval`, which it notes for the nodes below.
    #[inline]
    pub(super) fn open_node<const PV: bool>(
        &mut self,
        depth: u32,
        static_eval: Option<Score>,
    ) -> Node {
        let static_eval = static_eval.map(|eval| self.corrected(eval));
        let stack = &mut self.memory.stack;
        stack[self.height].static_eval = static_eval;
        let earlier = |plies| stack[self.height.checked_sub(plies)?].static_eval;
        let is_improving = static_eval.is_some() && static_eval > earlier(2).or(earlier(4));
        Node {
            static_eval,
            is_improving,
            is_cut: !PV && stack[self.height].is_cut,
            ..Node::new(depth)
        }
    }

    /// A score above the window, if the side to move is that far ahead even without moving.
    pub(super) fn prune_node(
        &mut self,
        state: &E::State,
        entry: Option<Entry>,
        Node { depth, static_eval, is_improving, .. }: Node,
        window: Window,
    ) -> Option<Score> {
        // A search of any depth knows more than the static evaluation.
        let (lower, upper) = entry.map_or((-Score::INFINITE, Score::INFINITE), |it| it.bounds());
        let eval =
            static_eval?.max(lower).min(upper).clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE);
        let lead = eval - window.beta;
        if lead < Score::ZERO || window.beta.is_mate() {
            return None;
        }

        // Reverse futility pruning.
        if depth <= 8 && lead >= margin::<G>(110 * depth - 80 * u32::from(is_improving)) {
            return Some(eval - Score::new(lead.points() / 2));
        }

        // Null-move pruning, but never after another null move.
        if depth < 2 || self.memory.stack[self.height - 1].played.is_none() {
            return None;
        }
        let null_move = self.game.null_move()?;
        let reduction = 3 + depth / 3 + (lead.points() / margin::<G>(200).points()).min(3) as u32;
        self.memory.stack[self.height].played = None;
        self.expect_cut(false);
        (self.height, self.nodes) = (self.height + 1, self.nodes + 1);
        let depth = depth.saturating_sub(reduction);
        let score = -self.search_after::<false>(state, &null_move, depth, window.negated());
        self.height -= 1;
        self.game.undo(null_move);
        (score >= window.beta).then_some(score.min(Score::MAX_ESTIMATE))
    }

    /// What to do with the move that has this `number`, counted from 1.
    #[inline(always)]
    pub(super) fn action<const PV: bool>(
        &self,
        (mv, see): (G::Move, Score),
        number: u32,
        node @ Node { depth, static_eval, .. }: Node,
        alpha: Score,
        may_prune: bool,
    ) -> Action {
        if !self.prunes() || number == 1 && node.extension != 0 {
            let depth = depth.saturating_add_signed(node.extension);
            return Action::Search(Depths { reduced: depth, full: depth });
        }
        let (gives_check, gain) = (self.game.gives_check(mv), self.game.gain(mv));
        let (is_quiet, loses) = (!gives_check && gain == Score::ZERO, see < Score::ZERO);

        // 1. Late move reduction (LMR), in 1024ths of a ply.
        let keys = || self.continuation(0).keys(mv.into(), self.game.signature(mv));
        let mut reduction = 5 * log(depth) * log(number) / 4 + 128;
        reduction += if loses { 1024 } else { 0 };
        reduction += if node.is_cut { 900 } else { 0 };
        reduction += if node.is_improving { 0 } else { 400 };
        reduction += if node.has_table_capture && is_quiet { 500 } else { 0 };
        reduction -= if is_quiet { self.memory.history.of_quiet(keys()) / 8 } else { 1024 };
        reduction -=
            if self.memory.stack[self.height].killers.contains(&Some(mv)) { 700 } else { 0 };
        reduction -= if PV { 768 } else { 0 };
        let plies = if number > 1 { (reduction / 1024).max(0) as u32 } else { 0 };
        let reduced = depth.saturating_sub(plies).max(1);

        // 2. Futility pruning. An evaluator may price a piece far above its gain, so a capture is
        // pruned only near the horizon, and never in the middle of an exchange.
        let bound = static_eval.map(|eval| eval + gain + futility_margin::<G>(reduced));
        if may_prune
            && !gives_check
            && (is_quiet || reduced <= CAPTURE_FUTILITY_DEPTH && !self.game.recaptures(mv))
            && let Some(bound) = bound.filter(|&bound| bound <= alpha)
        {
            return if is_quiet && !loses {
                Action::PruneQuiets { bound }
            } else {
                Action::Prune { bound }
            };
        }

        // 3. SEE pruning.
        let affordable = if is_quiet { 40 * (reduced - 1).pow(2) } else { 250 * depth };
        if may_prune && see < -margin::<G>(affordable) {
            return Action::Prune { bound: -Score::INFINITE };
        }

        // 4. Check extension. It takes the quiescence search to end a line that has grown too long.
        let extension = u32::from(G::QUIESCENCE && gives_check && !loses && number <= 3);
        Action::Search(Depths { reduced: reduced + extension, full: depth + extension })
    }

    /// Futility pruning and late move pruning, for the move of the root that has this `number`.
    pub(crate) fn is_futile_at_root(
        &self,
        RootMove { mv, estimate }: RootMove<G::Move>,
        number: u32,
        depth: u32,
        alpha: Score,
    ) -> bool {
        self.prunes()
            && depth <= ROOT_PRUNING_DEPTH
            && (number > 3 + depth.pow(2)
                || estimate + margin::<G>(40 * (depth - 1).pow(2)) <= alpha)
            && !alpha.is_mate()
            && self.is_quiet(mv)
            && !self.game.in_check()
    }

    /// A move of the root is reduced and extended as any other.
    pub(super) fn root_depths(&self, mv: G::Move, number: u32, depth: u32) -> Depths {
        let node = Node::new(depth);
        match self.action::<true>((mv, self.game.see(mv)), number, node, -Score::INFINITE, false) {
            Action::Search(depths) => depths,
            _ => Depths { reduced: depth, full: depth },
        }
    }

    /// Whether `mv` leaves too much material hanging to reach `alpha`.
    pub(crate) fn is_blunder(&mut self, state: &E::State, mv: G::Move, alpha: Score) -> bool {
        let loss = self.sure_loss(mv);
        loss > Score::ZERO && self.static_eval_after(state, mv) - loss <= alpha
    }

    /// The material that `mv` leaves hanging, less what its position may make up for.
    pub(crate) fn sure_loss(&self, mv: G::Move) -> Score {
        self.hanging(mv) - margin::<G>(100)
    }
}
