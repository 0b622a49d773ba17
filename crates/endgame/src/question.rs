use kifuforge_othello::Square;

use crate::bounds::NO_SCORE;

/// Whether the score clears a bar, and how sure the answer must be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub(crate) bar: i32,
    pub(crate) rigour: Rigour,
}

impl Question {
    /// The same question, as the opponent sees it.
    #[inline(always)]
    pub(crate) fn reversed(self) -> Question {
        Question { bar: -self.bar, ..self }
    }
}

/// How little a search leaves to the model's judgement. All but the last are rehearsals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rigour {
    Rough,
    Fair,
    Careful,
    Exact,
}

impl Rigour {
    pub(crate) const ALL: [Rigour; 4] =
        [Rigour::Rough, Rigour::Fair, Rigour::Careful, Rigour::Exact];

    /// How many discs from the bar an estimate must lie to be taken for the answer, if it ever is.
    #[inline(always)]
    pub(crate) fn margin(self) -> Option<i32> {
        match self {
            Rigour::Rough => Some(4),
            Rigour::Fair => Some(8),
            Rigour::Careful => Some(13),
            Rigour::Exact => None,
        }
    }

    /// The rehearsals that save more than they cost with so many empty squares, in their order.
    pub(crate) fn rehearsals(empties: u32) -> &'static [Rigour] {
        match empties {
            ..18 => &[],
            18..21 => &[Rigour::Rough],
            21..24 => &[Rigour::Rough, Rigour::Fair],
            24.. => &[Rigour::Rough, Rigour::Fair, Rigour::Careful],
        }
    }
}

/// The answer to a test, and the move that gave it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Answer {
    pub(crate) score: i32,
    pub(crate) best: Square,
}

impl Answer {
    /// Worse than any real answer.
    pub(crate) const NONE: Answer = Answer { score: NO_SCORE, best: Square::first_of(1) };

    /// Takes the move `best` if its `score` is higher.
    #[inline(always)]
    pub(crate) fn consider(&mut self, best: Square, score: i32) {
        if score > self.score {
            *self = Answer { score, best };
        }
    }
}
