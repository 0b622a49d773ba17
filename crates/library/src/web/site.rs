//! Gives each call to the desk of its game.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use kifuforge_web::{Call, UPLOAD_BYTES};
use serde_json::{Value, json};

use super::desk::{Desk, Table};
use super::given::Given;
use super::request::{Request, Subject};
use super::runs;
use crate::context::{Context, Event, Progress};
use crate::error::{Error, Result};
use crate::games::{GameName, with_game};
use crate::inputs::Inputs;

/// These are offered whatever is given.
const ALWAYS: [GameName; 2] = [GameName::Othello, GameName::Shogi];

/// The most warnings of an upload that are shown.
const WARNINGS: usize = 5;

pub(super) struct Site {
    /// The page opens with the first.
    desks: Vec<(GameName, Box<dyn Desk>)>,
    runs: Vec<PathBuf>,
    context: Context,
}

impl Site {
    /// Reads the games and loads the players.
    pub(super) fn open(given: Given, context: &Context) -> Result<Site> {
        let usual = context.game_from(given.games().map(Some));
        let mut desks = Vec::<(GameName, Box<dyn Desk>)>::new();
        for game in [usual].into_iter().chain(given.games()).chain(ALWAYS) {
            if desks.iter().all(|(known, _)| *known != game) {
                desks.push((
                    game,
                    with_game!(game, K => Box::new(Table::<K>::open(&given, usual, context)?)),
                ));
            }
        }
        Ok(Site { desks, runs: given.runs, context: context.clone() })
    }

    pub(super) fn answer(&self, call: &Call) -> Result<Value> {
        let (request, upload) = call.parts();
        let Request { game, call: subject } =
            serde_json::from_slice(request).map_err(|cause| Error::new(cause).at("the request"))?;
        let game = GameName::called(&game).unwrap_or(self.desks[0].0);
        let tell = call.teller();
        let mut context = self.context.clone().game(game).on_event(move |event| {
            if let Event::Progress(Progress { done, total, .. }) = event {
                tell(json!(done as f64 / total as f64));
            }
        });
        context.stop = call.stop.clone();
        match subject {
            Subject::About {} => Ok(json!({
                "games": Vec::from_iter(self.desks.iter().map(|(_, desk)| desk.about())),
                "runs": Vec::from_iter(self.runs.iter().map(|run| run.to_string_lossy())),
                "uploadBytes": UPLOAD_BYTES,
            })),
            Subject::Read { name } => self.read(Inputs::upload(&name, upload), game, context),
            Subject::Watch {} => {
                let (watch, of_runs) = runs::look(&self.runs);
                Ok(json!(with_game!(of_runs.unwrap_or(self.desks[0].0), K => watch.html::<K>())))
            }
            Subject::Game(ask) => self.desk(game)?.answer(*ask, &context, &call.teller()),
        }
    }

    fn desk(&self, game: GameName) -> Result<&dyn Desk> {
        let found = self.desks.iter().find(|(known, _)| *known == game);
        let missing = || {
            Error::new(format!("this page has no {game}"))
                .hint(format!("start it with --game {game}"))
        };
        found.map(|(_, desk)| &**desk).ok_or_else(missing)
    }

    /// An `upload` that does not show its game is of the one that is `shown`.
    fn read(&self, upload: Inputs, shown: GameName, context: Context) -> Result<Value> {
        let warnings = Arc::new(Mutex::new(Vec::new()));
        let heard = warnings.clone();
        let context = context.on_event(move |event| {
            if let Event::Warning(text) = event {
                heard.lock().unwrap_or_else(PoisonError::into_inner).push(text);
            }
        });
        let read = self.desk(upload.game().unwrap_or(shown))?.read(&upload, &context);
        let mut warnings = warnings.lock().unwrap_or_else(PoisonError::into_inner).clone();
        if warnings.len() > WARNINGS {
            let more = warnings.split_off(WARNINGS).len();
            warnings.push(format!("and {more} more"));
        }
        match read {
            Ok(mut read) => {
                read["warnings"] = json!(warnings);
                Ok(read)
            }
            // What was wrong with each record says more than that none was left.
            Err(_) if warnings.iter().any(|text| text.contains("skipped")) => {
                Err(Error::new(warnings.join("\n").replace("skipped ", "")))
            }
            Err(error) => Err(error),
        }
    }
}
