//! What a selective search leaves out, shortens and lengthens.

use kifuforge_game::{Evaluator, Game, Score, Tactics};

use super::Node;
use super::moves::Candidate;
use crate::tree::{Tree, Window};

/// What is to be done with a move.
pub(super) enum Prospect {
    /// Search it to the first depth, and to the second if it then looks good.
    Worth([u32; 2]),
    /// Skip it. It may be known to score no more than this.
    Hopeless(Option<Score>),
    /// The same, for it and for all later quiet moves.
    NoQuietMoveIsWorthIt(Option<Score>),
}

/// So many hundredths of the game's unit.
#[inline]
pub(super) fn hundredths<G: Game>(count: u32) -> Score {
    Score::new(G::UNIT.points() * count as i32 / 100)
}

/// Sixteen times the binary logarithm, with straight lines between the powers of two.
#[inline]
fn log(number: u32) -> i32 {
    let whole = number.max(1).ilog2();
    (16 * whole + ((16 * number.max(1)) >> whole) - 16) as i32
}

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    /// A bound above the window, if the estimate or a search after skipping the turn shows one.
    pub(super) fn cut_without_moving(
        &mut self,
        state: &E::State,
        node: Node,
        window: Window,
    ) -> Option<Score> {
        let lead = node.estimate.filter(|_| !window.beta.is_mate())? - window.beta;
        if node.depth <= 6 && lead >= hundredths::<G>(100 * node.depth) {
            return node.estimate;
        }
        let was_skipped = self.memory.trail[self.height - 1].played.is_none();
        if lead < Score::ZERO || node.depth < 2 || was_skipped {
            return None;
        }
        let skipped = self.game.null_move()?;
        let reduction =
            3 + node.depth / 3 + (lead.points() / hundredths::<G>(200).points()).min(3) as u32;
        self.memory.trail[self.height].played = None;
        (self.height, self.nodes) = (self.height + 1, self.nodes + 1);
        let state = self.evaluator.advance(state, self.game, &skipped);
        let score =
            -self.sharp::<false>(&state, node.depth.saturating_sub(reduction), window.flipped());
        self.height -= 1;
        self.game.undo(skipped);
        (score >= window.beta).then_some(score.min(Score::MAX_ESTIMATE))
    }

    /// How far to search the move in this `place`, counted from 1.
    #[inline]
    pub(super) fn prospect<const PV: bool>(
        &self,
        Candidate { mv, exchange }: Candidate<G::Move>,
        place: u32,
        Node { depth, estimate }: Node,
        alpha: Score,
        may_prune: bool,
    ) -> Prospect {
        if !self.prunes {
            return Prospect::Worth([depth; 2]);
        }
        let (gives_check, gain) = (self.game.gives_check(mv), self.game.gain(mv));
        let is_quiet = !gives_check && gain == Score::ZERO;
        if may_prune && is_quiet && estimate.is_some() && place > 3 + depth * depth {
            return Prospect::NoQuietMoveIsWorthIt(None);
        }

        let risk = if exchange < Score::ZERO { 1024 } else { 0 };
        let doubt = 5 * log(depth) * log(place) / 4 + 384 + risk;
        let trust =
            if is_quiet { self.success_of(mv) / 8 } else { 1024 } + if PV { 768 } else { 0 };
        let reduction = if place > 1 { ((doubt - trust) / 1024).max(0) as u32 } else { 0 };
        let reduced = depth.saturating_sub(reduction).max(1);

        let affordable =
            hundredths::<G>(if is_quiet { 40 * (reduced - 1).pow(2) } else { 250 * depth });
        let reach = gain + hundredths::<G>(50 + 100 * reduced);
        let most =
            estimate.map(|estimate| estimate + reach).filter(|&most| !gives_check && most <= alpha);
        if may_prune && is_quiet && most.is_some() && exchange >= Score::ZERO {
            return Prospect::NoQuietMoveIsWorthIt(most);
        }
        if may_prune && (most.is_some() || exchange < -affordable) {
            return Prospect::Hopeless(most);
        }
        let extension = u32::from(gives_check && exchange >= Score::ZERO && place <= 3);
        Prospect::Worth([reduced + extension, depth + extension])
    }
}
