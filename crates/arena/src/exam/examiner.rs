use kifuforge_game::{Game, Record, Recorder, Score, Solver};
use rand::RngExt;

use super::{ExamOptions, Question};
use crate::workers::chance;
use crate::{ArenaError, Choice, Entrant, Fault, Player};

/// A player that fails so often in a row is not going to recover.
const MOST_FAULTS_IN_A_ROW: u32 = 10;

/// How one question was answered. Scores are in the game's unit.
pub(super) struct Answer {
    pub(super) phase: usize,
    pub(super) top1: bool,
    /// Unknown for a player that cannot rank moves.
    pub(super) top3: Option<bool>,
    pub(super) score_error: Option<f32>,
    pub(super) result_error: Option<f32>,
    pub(super) lost: Option<f32>,
}

/// Puts questions to a player on one thread.
pub(super) struct Examiner<'a, G: Game> {
    entrant: &'a Entrant<G>,
    options: &'a ExamOptions,
    seat: Option<Box<dyn Player<G>>>,
    marker: Marker<G>,
    faults_in_a_row: u32,
}

impl<'a, G: Game> Examiner<'a, G> {
    pub(super) fn new(
        entrant: &'a Entrant<G>,
        options: &'a ExamOptions,
        solver: Option<Box<dyn Solver<G>>>,
    ) -> Self {
        let marker = Marker { solver, exact_empties: options.exact_empties };
        Examiner { entrant, options, seat: None, marker, faults_in_a_row: 0 }
    }

    /// The answers to the `questions` of record number `number`.
    pub(super) fn examine(
        &mut self,
        number: u64,
        record: &Record<G>,
        questions: &[Question<G>],
    ) -> Result<Vec<Result<Answer, Fault>>, ArenaError> {
        let mut rng = chance(self.options.seed, number);
        let mut history = Recorder::new(record.start());
        let mut answers: Vec<Result<Answer, Fault>> = Vec::new();
        for question in questions {
            for turn in &record.turns()[history.turns().len()..question.turns] {
                history.play(turn.played()).expect("a record is legal");
            }
            let player = self.entrant.seated(&mut self.seat)?;
            let is_ready = answers.last().is_some_and(Result::is_ok);
            let ready = if is_ready { Ok(()) } else { player.new_game(rng.random()) };
            let reply = ready.and_then(|()| ask(player, self.entrant, &history, question));
            self.check(reply.as_ref().err())?;
            answers.push(reply.map(|reply| self.mark(history.game(), question, reply)));
        }
        Ok(answers)
    }

    /// Fails if the exam cannot go on.
    fn check(&mut self, fault: Option<&Fault>) -> Result<(), ArenaError> {
        self.faults_in_a_row = fault.map_or(0, |_| self.faults_in_a_row + 1);
        let is_fatal = |fault: &&Fault| {
            matches!(fault, Fault::NeverStarted(_)) || self.faults_in_a_row >= MOST_FAULTS_IN_A_ROW
        };
        match fault.filter(is_fatal) {
            _ if self.options.stop.is_requested() => Err(ArenaError::Interrupted),
            Some(fault) => Err(self.entrant.failure(fault.clone())),
            None => Ok(()),
        }
    }

    fn mark(&mut self, game: &G, question: &Question<G>, reply: Reply<G>) -> Answer {
        let exact = reply.mv.and_then(|mv| self.marker.best_and_reached(game, question, mv));
        let score = reply.score.filter(|_| self.options.scores_are_in_units);
        let error = |truth: Option<Score>| {
            let both =
                score.zip(truth).filter(|(score, truth)| !score.is_mate() && !truth.is_mate());
            both.map(|(score, truth)| G::UNIT.of(score - truth).abs())
        };
        Answer {
            phase: game.ply() / G::PLIES_PER_PHASE,
            top1: reply.top1,
            top3: reply.top3,
            score_error: error(exact.map(|(best, _)| best).or(question.label)),
            result_error: error(question.result),
            lost: exact.map(|(best, reached)| G::UNIT.of(best - reached)),
        }
    }
}

/// What a player said. One that resigns has no move.
struct Reply<G: Game> {
    mv: Option<G::Move>,
    score: Option<Score>,
    top1: bool,
    top3: Option<bool>,
}

fn ask<G: Game>(
    player: &mut dyn Player<G>,
    entrant: &Entrant<G>,
    history: &Recorder<G>,
    question: &Question<G>,
) -> Result<Reply<G>, Fault> {
    let limits = &entrant.profile().limits;
    let (mv, score) = match player.choose(history, limits)? {
        Choice::Move(mv, score) => {
            history.game().check(mv).map_err(|cause| Fault::Illegal(format!("{mv} {cause}")))?;
            (Some(mv), score)
        }
        Choice::Resign => (None, None),
    };
    let is_right = |mv: G::Move| question.right.contains(&mv);
    let top1 = mv.is_some_and(is_right);
    // A search for three lines may break ties otherwise than the search for the move, so the
    // move itself always takes the first place.
    let runners_up =
        |ranked: Vec<G::Move>| ranked.into_iter().filter(move |&m| Some(m) != mv).take(2);
    let top3 = if top1 {
        Some(true)
    } else {
        player.shortlist(history, limits, 3).map(|ranked| runners_up(ranked).any(is_right))
    };
    Ok(Reply { mv, score, top1, top3 })
}

/// Finds exact scores.
struct Marker<G: Game> {
    solver: Option<Box<dyn Solver<G>>>,
    exact_empties: u32,
}

impl<G: Game> Marker<G> {
    /// The exact scores of the best move and of `mv`, if they are known or can be solved.
    fn best_and_reached(
        &mut self,
        game: &G,
        question: &Question<G>,
        mv: G::Move,
    ) -> Option<(Score, Score)> {
        if let Some(&(_, reached)) = question.solutions.iter().find(|&&(solved, _)| solved == mv) {
            return Some((question.label?, reached));
        }
        let is_near_the_end = game.empties()? <= self.exact_empties;
        let solver = self.solver.as_mut().filter(|_| is_near_the_end)?;
        let best = solver.solve_exactly(game);
        if best.best == Some(mv) {
            return Some((best.score, best.score));
        }
        let mut next = game.clone();
        next.play(mv);
        Some((best.score, -solver.solve_exactly(&next).score))
    }
}
