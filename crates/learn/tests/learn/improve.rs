use std::fs;
use std::path::Path;
use std::sync::{Arc, mpsc};

use kifuforge_arena::{Champions, Entrant, Openings, Sprt};
use kifuforge_game::Stop;
use kifuforge_learn::{Activity, ImproveError, Improvement, Journal, Teacher, Variety};
use kifuforge_model::Model;
use kifuforge_othello::{Othello, Patterns};
use kifuforge_search::{Limits, Searcher};

use crate::support::{recipe, solver};

fn teacher(model: &Model<Patterns>) -> Teacher<Othello> {
    let evaluator = Arc::new(model.evaluator());
    let engine = move || Box::new(Searcher::new(evaluator.clone()).with_solver(solver())) as _;
    let entrant = Entrant::engine("model", engine).with_identity(model.digest().to_string());
    Teacher::new(entrant.with_limits(Limits::depth(1)))
}

/// Runs up to a generation. `watch` sees each activity, and stops the run by returning true.
fn run_watched(
    folder: &Path,
    generations: usize,
    mut watch: impl FnMut(Activity) -> bool + Send,
) -> Result<Journal, ImproveError> {
    let recipe = recipe("[comparison]\nweight = 0\n[selectivity]\ndepth = 0");
    let (openings, stop) = (Openings::random(100, 6, 0), Stop::default());
    let mut job = Improvement::new(folder, &recipe, &teacher, Variety::new(4..=10, 0.0), &openings);
    (job.generations, job.first_games, job.most_games) = (generations, 200, 200);
    (job.match_games, job.limits, job.stop) = (10, Limits::depth(1), stop.clone());
    job.sprt = Sprt::new(0.0, 100.0).unwrap();
    job.run(&mut |activity| _ = watch(activity).then(|| stop.request()))
}

fn run(folder: &Path, generations: usize) -> Result<Journal, ImproveError> {
    run_watched(folder, generations, |_| false)
}

fn interrupt(folder: &Path, generations: usize, at: &str) {
    let is_due =
        |activity: Activity| matches!(activity, Activity::Working { step, .. } if step == at);
    assert!(matches!(run_watched(folder, generations, is_due), Err(ImproveError::Interrupted(_))));
}

#[test]
fn after_a_rollback_the_restored_champion_teaches_and_is_trained_on() {
    for unfinished in [None, Some("playing"), Some("measuring")] {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        assert!(run(folder, 1).unwrap().generations[0].shipped);
        unfinished.inspect(|step| interrupt(folder, 2, step));
        Champions::new(folder, "othello").lock(|| {}).unwrap().roll_back::<Patterns>().unwrap();

        let journal = run(folder, 2).unwrap();
        assert_eq!(journal.generations[1].teacher, journal.start);
        let second = Model::<Patterns>::load(&folder.join("generation-2.kfm")).unwrap();
        assert_eq!(second.provenance.init, Some(journal.start));
        assert!(!folder.join("work").exists());
    }
}

#[test]
fn a_run_that_is_killed_just_after_the_gate_keeps_its_generation() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    interrupt(folder, 1, "gating");
    let names = ["improve.json", "generation-0.kfm", "work/task.json", "work/metrics.json"];
    let before = names.map(|name| (folder.join(name), fs::read(folder.join(name)).unwrap()));
    let unbroken = run(folder, 1).unwrap();

    fs::create_dir(folder.join("work")).unwrap();
    for (path, bytes) in before {
        fs::write(path, bytes).unwrap();
    }
    let [resumed, unbroken] =
        [run(folder, 1).unwrap(), unbroken].map(|mut all| all.generations.remove(0));
    assert_eq!((resumed.model, resumed.teacher), (unbroken.model, unbroken.teacher));
    assert!(resumed.shipped);
}

#[test]
fn no_file_of_the_users_is_removed_or_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let refuses = |name: &str, generations| {
        let path = folder.join(name);
        fs::write(&path, "mine").unwrap();
        let error = run(folder, generations).unwrap_err();
        assert!(matches!(&error, ImproveError::ForeignFile(named) if *named == path), "{error}");
        assert_eq!(fs::read(&path).unwrap(), b"mine");
        fs::remove_file(path).unwrap();
    };
    refuses("generation-0.kfm", 1);
    refuses("generation-1.kfm", 1);
    run(folder, 1).unwrap();
    fs::create_dir_all(folder.join("work/games.kfd.parts")).unwrap();
    refuses("work/games.kfd", 2);

    let kept = ["generation-0.kfm", "work/games.kfd.parts/notes.txt"].map(|name| folder.join(name));
    kept.iter().for_each(|path| fs::write(path, "mine").unwrap());
    run(folder, 2).unwrap();
    assert!(kept.iter().all(|path| path.exists()) && !folder.join("generation-1.kfm").exists());
}

#[test]
fn deleting_the_work_folder_abandons_a_generation() {
    let folder = tempfile::tempdir().unwrap();
    interrupt(folder.path(), 1, "measuring");
    fs::remove_dir_all(folder.path().join("work")).unwrap();
    assert_eq!(run(folder.path(), 1).unwrap().generations.len(), 1);
}

#[test]
fn a_second_run_waits_for_the_first_and_goes_on_from_it() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::thread::scope(|scope| {
        let mut second = None;
        let first = run_watched(folder, 1, |_| {
            second.get_or_insert_with(|| {
                let (sender, waits) = mpsc::channel();
                let tell = move |activity: Activity| {
                    let _ = sender.send(matches!(activity, Activity::Waiting));
                    false
                };
                let second = scope.spawn(move || run_watched(folder, 2, tell));
                assert!(waits.recv().unwrap());
                second
            });
            false
        });
        let second = second.unwrap().join().unwrap().unwrap();
        assert_eq!(second.generations.len(), 2);
        assert_eq!(second.generations[0].model, first.unwrap().generations[0].model);
    });
}
