/// A training sample: one position, with its label and its leaves. Scores are in the game's unit, for the side to move.
#[derive(Clone, Debug)]
pub(crate) struct Sample<P> {
    pub(crate) position: P,
    /// What the learned weights should score the position at.
    pub(crate) label: Option<f32>,
    /// How the game ended for the side to move: 1 for a win, 0.5 for a draw and 0 for a loss.
    #[allow(dead_code, reason = "no term of the objective takes it yet")]
    pub(crate) result: Option<f32>,
    /// The leaf of the teacher's move and then those of its alternatives, or none at all.
    pub(crate) leaves: Vec<Leaf<P>>,
    /// How much the sample counts.
    pub(crate) weight: f32,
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
