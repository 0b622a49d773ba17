//! Finds what trainings and matches have written so far.

use std::fs;
use std::path::{Path, PathBuf};

use kifuforge_arena::MatchLog;
use kifuforge_learn::{Journal, LiveCurve, Metrics};
use kifuforge_report::parts::{Watch, Watched};

use crate::files::{Companions, Kind};
use crate::games::GameName;

/// The folder in which `improve` makes its next generation.
const WORK: &str = "work";

/// Whether `path` is what a run writes, or will write.
pub(super) fn is_run(path: &Path) -> bool {
    if path.is_dir() {
        let files = files_in(path);
        return files.is_empty()
            || path.join(WORK).join("task.json").exists()
            || files.iter().any(|it| is_output(it));
    }
    is_output(path)
        || !path.exists() && path.extension().is_some_and(|it| it == "kfm" || it == "jsonl")
}

/// Whether a run's folder holds games of the user's too.
pub(super) fn has_games(folder: &Path) -> bool {
    files_in(folder)
        .iter()
        .any(|file| matches!(Kind::at(file), Some(Kind::Dataset | Kind::Records(_))))
}

fn is_output(file: &Path) -> bool {
    let kind = Kind::by_magic(file);
    matches!(kind, Some(Kind::Model | Kind::Checkpoint | Kind::MatchLog | Kind::Journal))
        || file.extension().is_some_and(|it| it == LiveCurve::EXTENSION)
}

/// The runs at `paths` as they stand, and their game if they tell it. What cannot be read is left
/// out, as it may be half written.
pub(super) fn look(paths: &[PathBuf]) -> (Watch, Option<GameName>) {
    let (mut watch, mut game) = (Watch::default(), None);
    for path in paths {
        if let Ok(Some(journal)) = Journal::load(path) {
            game = game.or(GameName::called(&journal.game));
            let work = path.join(WORK);
            let mut watched =
                training(name_of(path), &work.join("training.kfm")).unwrap_or_default();
            (watched.name, watched.generations) = (name_of(path), journal.generations);
            watch.trainings.push(watched);
            watch.matches.extend(MatchLog::load(&work.join("match.jsonl")));
            continue;
        }
        let files = if path.is_dir() {
            files_in(path)
        } else {
            vec![path.clone(), Companions::of(path).trial]
        };
        let mut models =
            Vec::from_iter(files.iter().filter_map(|file| model_of(file, file == path)));
        models.dedup();
        watch.trainings.extend(models.iter().filter_map(|model| training(name_of(model), model)));
        let logs = files.iter().filter(|file| Kind::by_magic(file) == Some(Kind::MatchLog));
        watch.matches.extend(logs.flat_map(|log| MatchLog::load(log)));
    }
    let of_match = watch.matches.first().and_then(|log| GameName::called(&log.plan().game));
    (watch, game.or(of_match))
}

/// The model that `file` is, or that it is the checkpoint or the curve of.
fn model_of(file: &Path, is_given: bool) -> Option<PathBuf> {
    match file.extension().and_then(|it| it.to_str()) {
        Some(LiveCurve::EXTENSION) => model_of(&file.with_extension(""), false),
        Some("kfc" | "kfm") => Some(file.with_extension("kfm")),
        _ => is_given.then(|| file.to_owned()),
    }
}

fn training(name: String, model: &Path) -> Option<Watched> {
    let Companions { checkpoint, metrics, .. } = Companions::of(model);
    Some(match LiveCurve::beside(&checkpoint) {
        Some(LiveCurve { done, metrics, .. }) => {
            Watched { name, done: Some(done), metrics, ..Watched::default() }
        }
        None => {
            let (metrics, digest) = Metrics::load(&metrics).ok()?;
            Watched { name, digest: Some(digest), metrics, ..Watched::default() }
        }
    })
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files =
        Vec::from_iter(fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()));
    files.retain(|file| !name_of(file).starts_with('.'));
    files.sort();
    files
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
