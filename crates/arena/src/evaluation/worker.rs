use kifuforge_game::{Budget, Game, Record, Recorder, Score, Solver};
use rand::RngExt;

use super::options::EvaluationOptions;
use super::test_position::TestPosition;
use crate::workers::job_rng;
use crate::{ArenaError, Choice, Entrant, Fault, Player};

/// A player that fails this many times in a row is not going to recover.
const MOST_FAULTS_IN_A_ROW: u32 = 10;

/// The player's answer in one position. Scores are in the game's unit.
pub(super) struct Answer {
    pub(super) phase: usize,
    /// Unknown if the position has no right move.
    pub(super) top1: Option<bool>,
    /// Unknown for a player that cannot rank moves.
    pub(super) top3: Option<bool>,
    pub(super) score_error: Option<f32>,
    pub(super) result_error: Option<f32>,
    pub(super) lost: Option<f32>,
}

/// Evaluates a player on one thread.
pub(super) struct Worker<'a, G: Game> {
    entrant: &'a Entrant<G>,
    options: &'a EvaluationOptions,
    seat: Option<Box<dyn Player<G>>>,
    scorer: ExactScorer<G>,
    faults_in_a_row: u32,
}

impl<'a, G: Game> Worker<'a, G> {
    pub(super) fn new(
        entrant: &'a Entrant<G>,
        options: &'a EvaluationOptions,
        solver: Option<Box<dyn Solver<G>>>,
    ) -> Self {
        let mut budget = Budget::default();
        budget.stop = options.stop.clone();
        let scorer = ExactScorer { solver, budget, exact_empties: options.exact_empties };
        Worker { entrant, options, seat: None, scorer, faults_in_a_row: 0 }
    }

    /// The answers to the `tests` of record number `number`.
    pub(super) fn evaluate(
        &mut self,
        number: u64,
        record: &Record<G>,
        tests: &[TestPosition<G>],
    ) -> Result<Vec<Result<Answer, Fault>>, ArenaError> {
        let mut rng = job_rng(self.options.seed, number);
        let mut history = Recorder::new(record.start());
        let mut answers: Vec<Result<Answer, Fault>> = Vec::new();
        for test in tests {
            for turn in &record.turns()[history.turns().len()..test.turns] {
                history.play(turn.played()).expect("a record is legal");
            }
            let player = self.entrant.seated(&mut self.seat)?;
            let is_ready = answers.last().is_some_and(Result::is_ok);
            let ready = if is_ready { Ok(()) } else { player.new_game(rng.random()) };
            let reply = ready.and_then(|()| ask(player, self.entrant, &history, test));
            self.check(reply.as_ref().err())?;
            answers.push(reply.map(|reply| self.grade(history.game(), test, reply)));
        }
        // A stop may have cut the last solve short.
        self.check(None).map(|()| answers)
    }

    /// The answer to a `test` that has no past, and is number `number` of its kind.
    pub(super) fn evaluate_alone(
        &mut self,
        number: u64,
        test: &TestPosition<G>,
    ) -> Result<Result<Answer, Fault>, ArenaError> {
        let history = Recorder::new(test.position);
        let player = self.entrant.seated(&mut self.seat)?;
        let ready = player.new_game(job_rng(!self.options.seed, number).random());
        let reply = ready.and_then(|()| ask(player, self.entrant, &history, test));
        self.check(reply.as_ref().err())?;
        let answer = reply.map(|reply| self.grade(history.game(), test, reply));
        // A stop may have cut the solve short.
        if self.options.stop.is_requested() { Err(ArenaError::Interrupted) } else { Ok(answer) }
    }

    /// Fails if the evaluation cannot go on.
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

    fn grade(&mut self, game: &G, test: &TestPosition<G>, reply: Reply<G>) -> Answer {
        let exact = reply.mv.and_then(|mv| self.scorer.best_and_reached(game, test, mv));
        let score = reply.score.filter(|_| self.options.scores_are_in_units);
        let error = |truth: Option<Score>| {
            let both =
                score.zip(truth).filter(|(score, truth)| !score.is_mate() && !truth.is_mate());
            both.map(|(score, truth)| G::UNIT.of(score - truth).abs())
        };
        Answer {
            phase: test.ply / G::PLIES_PER_PHASE,
            top1: reply.top1,
            top3: reply.top3,
            score_error: error(exact.map(|(best, _)| best).or(test.label)),
            result_error: error(test.result),
            lost: exact.map(|(best, reached)| G::UNIT.of(best - reached)),
        }
    }
}

/// What a player said. One that resigns has no move.
struct Reply<G: Game> {
    mv: Option<G::Move>,
    score: Option<Score>,
    top1: Option<bool>,
    top3: Option<bool>,
}

fn ask<G: Game>(
    player: &mut dyn Player<G>,
    entrant: &Entrant<G>,
    history: &Recorder<G>,
    test: &TestPosition<G>,
) -> Result<Reply<G>, Fault> {
    let limits = &entrant.profile().limits;
    let (mv, score) = match player.choose(history, limits)? {
        Choice::Move(mv, score) => {
            history.game().check(mv).map_err(|cause| Fault::Illegal(format!("{mv} {cause}")))?;
            (Some(mv), score)
        }
        Choice::Resign => (None, None),
    };
    if test.right.is_empty() {
        return Ok(Reply { mv, score, top1: None, top3: None });
    }
    let is_right = |mv: G::Move| test.right.contains(&mv);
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
    Ok(Reply { mv, score, top1: Some(top1), top3 })
}

/// Finds exact scores.
struct ExactScorer<G: Game> {
    solver: Option<Box<dyn Solver<G>>>,
    budget: Budget,
    exact_empties: u32,
}

impl<G: Game> ExactScorer<G> {
    /// The exact scores of the best move and of `mv`, if they are known or can be solved.
    fn best_and_reached(
        &mut self,
        game: &G,
        test: &TestPosition<G>,
        mv: G::Move,
    ) -> Option<(Score, Score)> {
        if let Some(&(_, reached)) = test.solutions.iter().find(|&&(solved, _)| solved == mv) {
            return Some((test.label?, reached));
        }
        let is_near_the_end = game.empties()? <= self.exact_empties;
        let solver = self.solver.as_mut().filter(|_| is_near_the_end)?;
        let mut solve = |game| solver.solve(game, -Score::INFINITE, Score::INFINITE, &self.budget);
        let best = solve(game)?;
        if best.best == Some(mv) {
            return Some((best.score, best.score));
        }
        let mut next = game.clone();
        next.play(mv);
        Some((best.score, -solve(&next)?.score))
    }
}
