use std::path::{Path, PathBuf};

use kifuforge_dataset::Dataset;
use kifuforge_game::{Game, Label, Stop};
use kifuforge_learn::{GenerateError, JobOptions, Labelling, SelfPlay, merge};
use kifuforge_othello::{Move, Othello};

use crate::support::{classic, on_threads, self_play, solver};

fn whole(job: &SelfPlay<Othello>) -> Dataset<Othello> {
    job.run(&JobOptions::default(), &mut |_, _| {}).unwrap()
}

fn shard(job: &SelfPlay<Othello>, folder: &Path, name: &str, shard: &str) -> PathBuf {
    let (path, mut work) = (folder.join(name), JobOptions::default());
    (work.output, work.shard) = (Some(&*path), shard.parse().unwrap());
    job.run(&work, &mut |_, _| {}).unwrap();
    path
}

#[test]
fn self_play_marks_its_random_moves_and_solves_its_endings() {
    let mut job = self_play(20);
    (job.teacher, job.variety.explore) = (classic(3), 0.2);
    let (mut solver, mut explored) = (solver().unwrap(), 0);
    for record in whole(&job).records() {
        assert!(
            record.is_finished() && record.turns()[..2].iter().all(|turn| turn.taught().is_none())
        );
        record.replay(|game, turn| {
            explored +=
                usize::from(turn.dealt && turn.advice.is_some_and(|mv| mv != turn.played()));
            if game.empties() <= Some(6) && turn.played() != Move::PASS {
                assert_eq!(turn.label, Some(Label::Exact(solver.solve_exactly(game).score)));
            }
        });
    }
    assert!(explored > 50);
}

#[test]
fn merged_shards_equal_one_whole_run_on_any_number_of_threads() {
    let (folder, job) = (tempfile::tempdir().unwrap(), self_play(50));
    let shards = ["2/3", "0/3", "1/3"].map(|part| shard(&job, folder.path(), &part[..1], part));
    assert!(
        merge::<Othello>(&shards).unwrap().to_bytes() == on_threads(1, || whole(&job)).to_bytes()
    );
}

#[test]
fn missing_doubled_and_mismatched_shards_are_refused() {
    let (folder, job, mut other) = (tempfile::tempdir().unwrap(), self_play(6), self_play(6));
    other.seed = 1;
    let first = shard(&job, folder.path(), "first", "0/2");
    let foreign = shard(&other, folder.path(), "foreign", "1/2");
    let refusal = |paths: &[&PathBuf]| merge::<Othello>(paths).err().unwrap().to_string();
    assert!(refusal(&[&first]).contains("shard 1/2 is missing"));
    assert!(refusal(&[&first, &first]).contains("shard 0/2 is there twice"));
    assert!(refusal(&[&first, &foreign]).contains("differ in their seed"));
}

#[test]
fn an_interrupted_job_keeps_its_games_and_ends_as_an_unbroken_one() {
    let (folder, job, stop) = (tempfile::tempdir().unwrap(), self_play(200), Stop::default());
    let (path, mut work) = (folder.path().join("own.kfd"), JobOptions::default());
    (work.output, work.stop) = (Some(&*path), stop.clone());
    let outcome = job.run(&work, &mut |done, _| _ = (done > 10).then(|| stop.request()));
    assert!(matches!(outcome, Err(GenerateError::Interrupted { done: 11.., total: 200, .. })));
    assert!(!path.exists());

    work.stop = Stop::default();
    assert!(matches!(
        self_play(201).run(&work, &mut |_, _| {}),
        Err(GenerateError::ForeignParts(_))
    ));
    job.run(&work, &mut |done, _| assert!(done > 10)).unwrap();
    assert!(std::fs::read(&path).unwrap() == whole(&job).to_bytes());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn only_a_jobs_own_parts_are_removed() {
    let (folder, job, games) = (tempfile::tempdir().unwrap(), self_play(6), whole(&self_play(3)));
    let (path, parts) = (folder.path().join("own.kfd"), folder.path().join("own.kfd.parts"));
    let mut work = JobOptions::default();
    work.output = Some(&*path);
    std::fs::create_dir_all(parts.join("folder")).unwrap();
    std::fs::write(parts.join("notes.txt"), "mine").unwrap();
    whole(&job).save(&parts.join("0.kfd")).unwrap();
    games.save(&parts.join("0000000100.kfd")).unwrap();
    let left = || {
        let names = std::fs::read_dir(&parts).unwrap().map(|entry| entry.unwrap().file_name());
        let mut names: Vec<_> = names.collect();
        names.sort();
        names
    };
    let foreign = left();

    Labelling::new(classic(1), &games).run(&work, &mut |_, _| {}).unwrap();
    assert_eq!(left(), foreign);
    std::fs::write(parts.join(".kifuforge-torn.tmp"), "").unwrap();
    job.run(&work, &mut |_, _| {}).unwrap();
    assert_eq!(left(), foreign);

    // A job that finds its output finished leaves another job's unfinished work alone.
    games.save(&parts.join("0000000000.kfd")).unwrap();
    job.run(&work, &mut |_, _| {}).unwrap();
    assert_eq!(left().len(), foreign.len() + 1);
}

#[test]
fn labelling_makes_the_deeper_search_the_teacher_of_the_same_games() {
    let games = whole(&self_play(10));
    let labelled =
        Labelling::new(classic(4), &games).run(&JobOptions::default(), &mut |_, _| {}).unwrap();
    let mut solver = solver().unwrap();
    for (before, after) in games.records().zip(labelled.records()) {
        assert!(before.moves().eq(after.moves()));
        assert!(after.turns().iter().any(|turn| turn.taught() != Some(turn.played())));
        after.replay(|game, turn| {
            if game.empties() <= Some(8) && turn.played() != Move::PASS {
                let mut next = *game;
                next.play(turn.taught().unwrap());
                assert_eq!(turn.label, Some(Label::Exact(-solver.solve_exactly(&next).score)));
            }
        });
    }
}
