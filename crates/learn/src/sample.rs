/// A training sample: one position, with its label and its leaves. Scores are in the game's unit, for the side to move.
#[derive(Clone, Debug)]
pub(crate) struct Sample<P> {
    pub(crate) position: P,
    /// What the learned weights should score the position at.
    pub(crate) label: Option<f32>,
    /// How the game ended for the side to move: 1 for a win, 0.5 for a draw and 0 for a loss.
    /// Absent unless the value term uses it.
    pub(crate) result: Option<f32>,
    /// A frozen model's share of the position's score, which is not part of the label.
    pub(crate) fixed: f32,
    /// The leaf of the teacher's move and then those of its alternatives, or none at all.
    pub(crate) leaves: Vec<Leaf<P>>,
    /// How much the sample counts.
    pub(crate) weight: f32,
}

impl<P> Sample<P> {
    /// Whether the value term learns from it.
    #[inline(always)]
    pub(crate) fn has_value(&self) -> bool {
        self.label.is_some() || self.result.is_some()
    }

    /// Gives it its `label`, of which a frozen model accounts for the `fixed` part.
    pub(crate) fn set_label(&mut self, label: Option<f32>, fixed: impl FnOnce(&P) -> f32) {
        if label.is_some() || self.result.is_some() {
            self.fixed = fixed(&self.position);
            self.label = label.map(|label| label - self.fixed);
        }
    }
}

/// The end of the best line after one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leaf<P> {
    /// Absent where the line ends the game.
    pub(crate) position: Option<P>,
    /// The part of the score that is not learned: a final score, or a frozen model's share.
    pub(crate) fixed: f32,
    /// 1 if the sample's mover is to move in the leaf, and -1 if not.
    pub(crate) sign: f32,
}
