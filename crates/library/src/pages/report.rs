use std::path::PathBuf;
use std::sync::Arc;

use kifuforge_game::Record;

use super::{page, runs};
use crate::context::Context;
use crate::error::Result;
use crate::files::{FOLDER_REPORT, Kind, check_unnamed};
use crate::games::{Kit, demo_games, with_game};
use crate::inputs::Inputs;
use crate::setters::setters;

/// The worth of squares and pieces is averaged over about this many positions.
const SAMPLE_POSITIONS: usize = 20_000;

/// One page that shows trainings, matches and what their models learned.
#[derive(Clone, Default)]
pub struct Report {
    runs: Vec<PathBuf>,
    games: Option<Inputs>,
    output: Option<PathBuf>,
    context: Context,
}

impl Report {
    /// A report of `runs`: models, folders with a champion or a demo, `default`, and match logs.
    pub fn new(runs: impl IntoIterator<Item: Into<PathBuf>>) -> Report {
        Report { runs: runs.into_iter().map(Into::into).collect(), ..Report::default() }
    }

    setters! {
        /// Games in which to look at the models, and to find where they disagree with the moves.
        games: impl Into<Inputs>,
        /// The page to write. The default is a single run's own report, or else `report.html`.
        output: impl Into<PathBuf>,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// The page, which needs no other file.
    pub fn html(&self) -> Result<String> {
        let of_games = self.games.as_ref().and_then(Inputs::game);
        let game = self
            .context
            .game_from(self.runs.iter().map(|run| runs::game_of(run)).chain([of_games]));
        self.context.on_threads(|| with_game!(game, K => self.render::<K>()))
    }

    /// Writes the page, and returns its path.
    pub fn write(&self) -> Result<PathBuf> {
        let own = match Vec::from_iter(self.runs.iter().filter(|path| !runs::is_log(path)))[..] {
            [run] => runs::own_report(run),
            _ => None,
        };
        let page = self.output.clone().or(own).unwrap_or_else(|| FOLDER_REPORT.into());
        if self.output.is_none() {
            check_unnamed(&page, Kind::Report)?;
        }
        let read = self.games.as_ref().map_or(&[][..], Inputs::paths);
        let destination = page::claim(&page, Kind::Report, read, &self.context, &[])?;
        let html = self.html()?;
        destination.write(&mut |out| out.write_all(html.as_bytes())).map(|()| page)
    }

    fn render<K: Kit>(&self) -> Result<String> {
        let mut report = kifuforge_report::Report::default();
        self.runs.iter().try_for_each(|path| runs::add::<K>(&mut report, path, &self.context))?;
        if report.runs.is_empty() {
            runs::add_players::<K>(&mut report, &self.runs, &self.context)?;
        }

        let dataset = match &self.games {
            Some(games) => games.load::<K>(&self.context)?,
            None => Arc::new(demo_games::<K>()?),
        };
        let stride = (dataset.positions() / SAMPLE_POSITIONS).max(1);
        let sample: Vec<Record<K>> =
            (0..dataset.len()).step_by(stride).map(|game| dataset.record(game)).collect();
        for run in report.runs.iter_mut().filter(|_| self.games.is_some()) {
            let evaluator = Arc::new(run.model.evaluator());
            run.metrics.disagreements = (K::stages().disagreements)(&evaluator, &sample);
        }
        report.sample = sample;
        Ok(report.html())
    }
}
