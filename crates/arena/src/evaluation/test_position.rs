use std::ops::Neg;

use kifuforge_game::{Game, Label, Record, Score, ScoredPosition, Verdict};

/// A position to find a move in, and what its record knows of it.
pub(super) struct TestPosition<G: Game> {
    pub(super) position: G::Position,
    pub(super) ply: usize,
    /// How many turns of the record come before it.
    pub(super) turns: usize,
    /// The teacher's move, or all the best moves of a solved position. It is empty if only the
    /// score is tested.
    pub(super) right: Vec<G::Move>,
    /// The exact score of every move, or of none. With gaps, it is the bad moves that go unseen.
    pub(super) solutions: Vec<(G::Move, Score)>,
    pub(super) label: Option<Score>,
    /// The game's final margin, for the side to move.
    pub(super) result: Option<Score>,
}

impl<G: Game> TestPosition<G> {
    pub(super) fn all_in(record: &Record<G>, is_wanted: impl Fn(&G) -> bool) -> Vec<Self> {
        let counts = |game: &G| game.moves().len() >= 2 && is_wanted(game);
        let mut tests = Vec::from_iter(TestPosition::of_suite(record, counts));
        let mut turns = 0;
        record.replay(|game, turn| {
            if turns > 0 && !turn.dealt && counts(game) {
                let result = match record.verdict() {
                    Some(Verdict::Margin(margin)) if record.is_finished() => Some(margin),
                    _ => None,
                };
                tests.push(TestPosition {
                    position: game.position(),
                    ply: game.ply(),
                    turns,
                    right: turn.taught().into_iter().collect(),
                    solutions: Vec::new(),
                    label: turn.label.map(Label::score),
                    result: result.map(|margin| margin.for_side(game.side())),
                });
            }
            turns += 1;
        });
        tests
    }

    /// The test of a scored position, if it has a move to find or a score to compare.
    ///
    /// Not every player can be asked to pass, so the test is of the position after a forced pass.
    pub(super) fn of_scored(scored: &ScoredPosition<G>) -> Option<Self> {
        let (mut game, mut label, mut result) =
            (scored.game(), scored.label.map(Label::score), scored.margin());
        let right = Vec::from_iter(scored.taught.filter(|_| game.moves().len() >= 2));
        if let Some(pass) = G::PASS.filter(|&pass| game.check(pass).is_ok()) {
            game.play(pass);
            (label, result) = (label.map(Neg::neg), result.map(Neg::neg));
        }
        let has_question = !right.is_empty() || label.or(result).is_some();
        (has_question && game.outcome().is_none()).then(|| TestPosition {
            position: game.position(),
            ply: scored.ply().min(G::PLY_LIMIT),
            turns: 0,
            right,
            solutions: Vec::new(),
            label,
            result,
        })
    }

    fn of_suite(record: &Record<G>, counts: impl Fn(&G) -> bool) -> Option<Self> {
        let solutions = &record.solutions;
        let best = solutions.iter().map(|&(_, score)| score).max()?;
        let game = G::from_position(record.start());
        let is_whole = game.moves().all(|mv| solutions.iter().any(|&(solved, _)| solved == mv));
        counts(&game).then(|| TestPosition {
            position: record.start(),
            ply: game.ply(),
            turns: 0,
            right: solutions
                .iter()
                .filter(|&&(_, score)| score == best)
                .map(|&(mv, _)| mv)
                .collect(),
            solutions: if is_whole { solutions.clone() } else { Vec::new() },
            label: Some(best),
            result: None,
        })
    }
}
