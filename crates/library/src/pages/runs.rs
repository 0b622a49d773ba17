//! Gathers what the files of a RUN tell of it.

use std::path::{Path, PathBuf};

use kifuforge_arena::MatchLog;
use kifuforge_learn::{Journal, Metrics};
use kifuforge_report::{Report, Run};
use kifuforge_store::FormatError;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{Companions, FOLDER_REPORT, Kind};
use crate::games::{GameName, Kit, ModelOf};
use crate::models::{ModelRef, model_file};

/// Adds the run or the match at `path` to `report`.
pub(super) fn add<K: Kit>(
    report: &mut Report<K::Features>,
    path: &Path,
    context: &Context,
) -> Result<()> {
    if is_log(path) {
        let log = MatchLog::load(path)?;
        if log.plan().game != K::NAME {
            let found = log.plan().game.clone();
            return Err(FormatError::OtherGame { found, expected: K::NAME }.in_file(path).into());
        }
        add_match::<K>(report, log);
        return Ok(());
    }
    if let Some(games @ (Kind::Dataset | Kind::Records(_))) = Kind::at(path) {
        let hint = "name a model and give games with --games, or `review` one game";
        return Err(Error::new(format!("{} is {games}", path.display())).hint(hint));
    }
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    let is_taken = report.runs.iter().any(|run| run.name == name);
    let name = if is_taken { path.to_string_lossy() } else { name };
    let mut run = Run::new(name, ModelRef::from(path).load::<K>()?);
    let digest = run.model.digest();

    if path.is_dir() {
        run.generations = Journal::load(path)?.map(|found| found.generations).unwrap_or_default();
        let own = run.generations.iter().find(|generation| generation.model == digest);
        run.metrics = own.map(|generation| generation.metrics.clone()).unwrap_or_default();
    }
    // Each generation has a match of its own, which tells more than its gate's.
    if path.exists() && run.generations.is_empty() {
        let file = model_file(path, GameName::of::<K>())?;
        let Companions { metrics, trial, .. } = Companions::of(&file);
        match metrics.exists().then(|| Metrics::load(&metrics)).transpose()? {
            Some((found, model)) if model == digest => run.metrics = found,
            Some(_) => {
                context.warn(format!("{} is of another model, and is left out", metrics.display()))
            }
            None => {}
        }
        let log = trial.exists().then(|| MatchLog::load(&trial)).transpose()?;
        if let Some(log) = log.filter(|log| log.plan().players[0].identity == digest.to_string()) {
            add_match::<K>(report, log);
        }
    }
    report.runs.push(run);
    Ok(())
}

/// Adds the models of the round robins in `report` that are still here, or beside one of the `logs`.
pub(super) fn add_players<K: Kit>(
    report: &mut Report<K::Features>,
    logs: &[PathBuf],
    context: &Context,
) -> Result<()> {
    let tournaments = report.matches.iter().map(|log| &log.plan().players);
    for player in Vec::from_iter(tournaments.filter(|all| all.len() > 2).flatten().cloned()) {
        let is_it = |model: &ModelOf<K>| model.digest().to_string() == player.identity;
        let places = logs.iter().map(|log| log.with_file_name(&player.name));
        let found = [PathBuf::from(&player.name)].into_iter().chain(places).find(|path| {
            path.is_file() && ModelRef::from(&**path).load::<K>().is_ok_and(|model| is_it(&model))
        });
        if let Some(path) = found.filter(|_| !report.runs.iter().any(|run| is_it(&run.model))) {
            add::<K>(report, &path, context)?;
        }
    }
    Ok(())
}

fn add_match<K: Kit>(report: &mut Report<K::Features>, log: MatchLog) {
    if report.matches.iter().all(|known| known.plan() != log.plan()) {
        report.matches.push(log);
    }
}

pub(super) fn game_of(path: &Path) -> Option<GameName> {
    match is_log(path) {
        true => GameName::called(&MatchLog::load(path).ok()?.plan().game),
        false => ModelRef::from(path).game(),
    }
}

/// Where the command that made the run at `path` wrote its report.
pub(super) fn own_report(path: &Path) -> Option<PathBuf> {
    if path.is_dir() {
        return Some(path.join(FOLDER_REPORT));
    }
    (path.is_file() && !is_log(path)).then(|| Companions::of(path).report)
}

pub(super) fn is_log(path: &Path) -> bool {
    Kind::by_magic(path) == Some(Kind::MatchLog)
}
