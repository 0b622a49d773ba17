//! Training on scored positions, and labelling them.

use kifuforge_dataset::Dataset;
use kifuforge_game::{Evaluator, Game, Label, ScoredPosition, Stop};
use kifuforge_learn::{GenerateError, JobOptions, Labelling, TrainError, Trained, Training, merge};
use kifuforge_othello::{Othello, Patterns};

use crate::support::{GAMES, classic, on_threads, recipe};

/// The mover's lead in corners, which the small recipe can learn exactly, at four discs each.
fn corners(game: &Othello) -> i32 {
    let held = |discs: u64| (discs & 0x8100_0000_0000_0081).count_ones() as i32;
    4 * (held(game.board().mover()) - held(game.board().opponent()))
}

/// The positions of the first `games`, sorted by phase, with what `fill` notes of each.
fn positions(
    games: usize,
    fill: impl Fn(&mut ScoredPosition<Othello>, <Othello as Game>::Move),
) -> Dataset<Othello> {
    let mut all = Vec::new();
    for record in GAMES.records().take(games) {
        let end = record.replay(|game, turn| {
            fill(all.push_mut(ScoredPosition::new(*game)), turn.played());
        });
        all.push(ScoredPosition::new(end));
    }
    all.sort_by_key(|scored| scored.position.ply());
    let mut dataset = Dataset::new();
    all.iter().for_each(|scored| dataset.scored.push(scored, "sorted").unwrap());
    dataset
}

fn with_all(scored: &mut ScoredPosition<Othello>, mv: <Othello as Game>::Move) {
    scored.label = Some(Label::Estimate(Othello::score(corners(&scored.position))));
    scored.taught = Some(mv);
}

fn train(dataset: &Dataset<Othello>, changes: &str) -> Result<Trained<Patterns>, TrainError> {
    Training::new(dataset, &recipe(changes)).run(&mut |_| {})
}

#[test]
fn scores_alone_are_learned_and_validated_and_give_margins() {
    let dataset = positions(400, |scored, mv| {
        with_all(scored, mv);
        scored.taught = None;
    });
    let trained = train(&dataset, "[optimiser]\nepochs = 3").unwrap();
    let last = &trained.metrics.points.last().unwrap().validation;
    assert!(last.positions > 1500 && last.agreement.is_none(), "{last:?}");
    assert!(last.value_error.unwrap() < 1.5, "{last:?}");
    let game: Othello =
        format!("X{}OX------XO{}X X", "-".repeat(26), "-".repeat(26)).parse().unwrap();
    assert!(Othello::UNIT.of(trained.model.evaluator().evaluate(&game)) > 2.0);
    assert_ne!(trained.model.margins, Default::default());
}

#[test]
fn moves_alone_teach_the_comparison_as_well_as_their_games_do() {
    let agreement = |dataset: &Dataset<Othello>| {
        let trained = train(dataset, "[value]\nweight = 0.0").unwrap();
        assert!(!trained.metrics.disagreements.is_empty());
        trained.metrics.points.last().unwrap().validation.agreement.unwrap()
    };
    let of_positions = agreement(&positions(400, |scored, mv| scored.taught = Some(mv)));
    assert!(of_positions > agreement(&GAMES) - 0.08, "{of_positions}");
}

#[test]
fn a_result_is_the_label_of_a_position_without_a_score_and_nothing_teaches_nothing() {
    let dataset = positions(20, |scored, _| scored.result = Some(Othello::score(10)));
    let trained = train(&dataset, "[optimiser]\nepochs = 5").unwrap();
    assert!(Othello::UNIT.of(trained.model.evaluator().evaluate(&Othello::start())) > 5.0);
    assert!(matches!(train(&positions(2, |_, _| {}), ""), Err(TrainError::NothingToLearn)));
}

#[test]
fn a_mix_with_games_gives_equal_bytes_on_any_threads_and_after_a_stop() {
    let (mut dataset, folder) = (positions(100, with_all), tempfile::tempdir().unwrap());
    GAMES.records().skip(300).for_each(|record| dataset.push(&record));
    let (recipe, checkpoint) = (recipe("[optimiser]\nepochs = 2"), folder.path().join("my.kfc"));
    let mut training = Training::<Patterns>::new(&dataset, &recipe);
    let unbroken = on_threads(1, || training.run(&mut |_| {})).unwrap();
    assert!(unbroken.positions > 2 * (5400 + 4000), "{}", unbroken.positions);

    training.checkpoint = Some(&checkpoint);
    let stop = training.stop.clone();
    let stopped = training.run(&mut |state| _ = (state.done > 0.55).then(|| stop.request()));
    assert!(matches!(stopped, Err(TrainError::Interrupted)));
    training.stop = Stop::default();
    let resumed = on_threads(3, || training.run(&mut |_| {})).unwrap();
    assert_eq!(resumed.model.digest(), unbroken.model.digest());
}

#[test]
fn labelled_positions_keep_their_order_and_result_through_stops_and_shards() {
    let mut dataset = positions(5, |scored, _| scored.result = Some(Othello::score(2)));
    dataset.push(&GAMES.record(9));
    let (job, folder) = (Labelling::new(classic(2), &dataset), tempfile::tempdir().unwrap());
    let whole = job.run(&JobOptions::default(), &mut |_, _| {}).unwrap();
    let all = |dataset: &Dataset<Othello>| dataset.scored.read(0..u64::MAX).unwrap();
    assert_eq!(whole.entries(), dataset.entries());
    for (new, old) in all(&whole).iter().zip(all(&dataset)) {
        assert_eq!((new.position, new.result, new.check()), (old.position, old.result, Ok(())));
        let has_moves = old.position.board().moves() != 0;
        assert_eq!(new.taught.is_some(), has_moves);
        assert_eq!(
            matches!(new.label, Some(Label::Exact(_))),
            has_moves && old.position.ply() >= 56
        );
    }

    let paths = [0, 1].map(|index| folder.path().join(format!("{index}.kfd")));
    for (index, path) in paths.iter().enumerate() {
        let mut options = JobOptions::default();
        (options.output, options.shard) =
            (Some(path.as_path()), format!("{index}/2").parse().unwrap());
        let stop = options.stop.clone();
        let stopped = job.run(&options, &mut |done, _| _ = (done > 9).then(|| stop.request()));
        assert!(matches!(stopped, Err(GenerateError::Interrupted { .. })));
        options.stop = Stop::default();
        let mut first = None;
        job.run(&options, &mut |done, _| _ = first.get_or_insert(done)).unwrap();
        assert!(first > Some(9));
    }
    assert_eq!(merge::<Othello>(&paths).unwrap().digest(), whole.digest());
}
