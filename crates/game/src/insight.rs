use crate::{Diagram, FeatureSet, Game, Piece};

type Position<F> = <<F as FeatureSet>::Game as Game>::Position;

/// How a model's weights are shown to people. Every item is optional, and a page leaves out what
/// a game does not give. Cells are those of the game's [`crate::Grid`].
pub trait Insight: FeatureSet<Game: Diagram> {
    /// Stakes are measured at every `STRIDE`th ply. Raise it where they are costly.
    const STRIDE: usize = 1;
    /// What [`Insight::stakes`] measures, as a sentence for the page.
    const STAKES_NOTE: &'static str = "How far its owner's score falls if it is removed.";

    /// The things in `position` whose worth is of interest.
    fn stakes(_position: &Position<Self>) -> Vec<Stake<Position<Self>>> {
        Vec::new()
    }

    /// For each feature that [`FeatureSet::extract`] gives, in its order, the cells that it looks
    /// at. Empty if positions differ in that, or have too many features to list.
    fn footprints(&self) -> Vec<Vec<usize>> {
        Vec::new()
    }

    /// Entries that can be drawn, in groups of which the best and the worst are shown.
    fn galleries(&self) -> Vec<Gallery> {
        Vec::new()
    }
}

/// An ablation: a position with one thing changed. The worth of that thing is the mean of `share`
/// times the fall in the mover's score.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "ablation")]
#[non_exhaustive]
pub struct Stake<P> {
    /// What it is.
    pub subject: Subject,
    /// The position without it.
    pub without: P,
    /// Positive if it is the mover's, and negative if it is the opponent's.
    pub share: f32,
}

impl<P> Stake<P> {
    /// A stake from its parts.
    pub fn new(subject: Subject, without: P, share: f32) -> Self {
        Stake { subject, without, share }
    }
}

/// What a [`Stake`] measures. Stakes with the same subject are averaged.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Subject {
    /// Any piece on this cell.
    Cell(usize),
    /// A piece of this name on the board.
    OnBoard(String),
    /// A piece of this name in hand.
    InHand(String),
}

/// Entries of a model that fill the same cells in different ways.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gallery {
    /// What they have in common, in the plural.
    pub title: String,
    /// The cells.
    pub cells: Vec<usize>,
    /// Each entry, with what stands on the cells. Black is to move.
    pub entries: Vec<(usize, Vec<Option<Piece>>)>,
}

impl Gallery {
    /// A gallery without entries yet.
    pub fn new(title: impl Into<String>, cells: Vec<usize>) -> Gallery {
        Gallery { title: title.into(), cells, entries: Vec::new() }
    }
}
