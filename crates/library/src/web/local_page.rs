use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;

use kifuforge_web::Listener;

use super::given::Given;
use super::site::Site;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::players::Player;
use crate::setters::setters;

/// A browser keeps the user's games by address, so the port should be the same each time.
const DEFAULT_PORT: u16 = 8864;

/// A page for a browser on this machine: to play, to analyse, to study games and to watch runs.
#[derive(Clone, Default)]
pub struct LocalPage {
    inputs: Vec<PathBuf>,
    players: Vec<Player>,
    port: Option<u16>,
    context: Context,
}

/// A [`LocalPage`] that has its port, and has read its inputs.
pub struct ListeningPage {
    listener: Listener,
    site: Site,
    context: Context,
}

impl LocalPage {
    /// A page over `inputs`, which may be none: games, models, books, and the outputs or folders of
    /// runs. It reads nothing else.
    pub fn new(inputs: impl IntoIterator<Item: Into<PathBuf>>) -> LocalPage {
        LocalPage { inputs: inputs.into_iter().map(Into::into).collect(), ..LocalPage::default() }
    }

    setters! {
        /// Players besides the built-in ones and the models among the inputs. An outside engine is
        /// started by [`LocalPage::listen`]. The page's levels take the place of their limits.
        players: Vec<Player>,
        /// The port on 127.0.0.1, or 0 for a free one. The default is 8864, unless that is taken.
        port: u16,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Takes the port, and reads the inputs.
    pub fn listen(&self) -> Result<ListeningPage> {
        let (listener, context) = (self.bind()?, self.context.clone());
        let given = Given::sort(&self.inputs, &self.players, context.game_from([]));
        for run in given.runs.iter().filter(|run| !run.exists()) {
            context.note(format_args!(
                "{} is not there yet: the page waits for its run",
                run.display()
            ));
        }
        Ok(ListeningPage { listener, site: Site::open(given, &context)?, context })
    }

    fn bind(&self) -> Result<Listener> {
        let port = self.port.unwrap_or(DEFAULT_PORT);
        let bound = match Listener::bind(port) {
            Err(cause) if cause.kind() == ErrorKind::AddrInUse && self.port.is_none() => {
                self.context.warn(format_args!(
                    "port {port} is in use, so the page gets another address\n  \
                     hint: the browser shows your games only at the address where you played them"
                ));
                Listener::bind(0)
            }
            bound => bound,
        };
        let failure = |cause| Error::from(cause).at(format_args!("cannot listen on port {port}"));
        bound.map_err(|cause| failure(cause).hint("--port 0 takes a free one"))
    }
}

impl ListeningPage {
    /// The address to open, as in `http://127.0.0.1:8864/`.
    pub fn address(&self) -> String {
        format!("http://{}/", self.listener.address())
    }

    /// Answers the browser until the context is cancelled.
    pub fn serve(self) {
        let site = self.site;
        let answer = move |call: &_| site.answer(call).map_err(|error| error.to_string());
        self.listener.serve(Arc::new(answer), &self.context.stop);
    }
}
