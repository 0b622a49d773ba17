//! Outside engines as players, whatever their game and protocol.

mod group;
mod launch;
mod pipes;
mod process;

use kifuforge_arena::{Choice, Fault, Player};
use kifuforge_game::{Game, Recorder, Side};
use kifuforge_search::Limits;

pub use launch::{CommandError, Launch};
pub(crate) use pipes::Stream;
pub(crate) use process::Process;

use crate::line::excerpt;

/// The controller's end of a protocol.
pub(crate) trait Controller<G: Game>: Send {
    /// Sends the handshake to an engine that has just started.
    fn handshake(&mut self, engine: &mut Process, options: &[String]) -> Result<(), Fault>;

    /// Returns once the engine is ready for a new game.
    fn new_game(&mut self, engine: &mut Process) -> Result<(), Fault>;

    /// Tells the engine, which played `side`, how the game ended, if the protocol can.
    fn game_over(&mut self, _engine: &Process, _side: Side, _winner: Option<Side>) {}

    /// Asks for a legal move.
    fn choose(
        &mut self,
        engine: &mut Process,
        history: &Recorder<G>,
        limits: &Limits,
    ) -> Result<Choice<G::Move>, Fault>;

    /// The positions that the engine says it searched for its last move.
    fn nodes(&self) -> Option<u64> {
        None
    }
}

/// Another program as a [`Player`].
///
/// It is started when it is first needed, killed at a fault and started again for the next game.
/// Neither it nor any process that it starts outlives this value.
///
/// ```no_run
/// use kifuforge_arena::Player;
/// use kifuforge_game::Recorder;
/// use kifuforge_protocol::{Launch, OutsideEngine};
/// use kifuforge_search::Limits;
///
/// let mut rhino = OutsideEngine::gtp(Launch::parse("gtp-rhino -b 0 -l 2")?);
/// rhino.new_game(0)?;
/// println!("{:?}", rhino.choose(&Recorder::default(), &Limits::default())?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct OutsideEngine<G: Game> {
    launch: Launch,
    controller: Box<dyn Controller<G>>,
    process: Option<Process>,
    has_started: bool,
}

impl<G: Game> OutsideEngine<G> {
    pub(crate) fn new(launch: Launch, controller: impl Controller<G> + 'static) -> Self {
        OutsideEngine {
            launch,
            controller: Box::new(controller),
            process: None,
            has_started: false,
        }
    }

    fn start(&mut self) -> Result<Process, Fault> {
        let context = if self.has_started { "it ran before, but its restart failed: " } else { "" };
        let failure = |why: String| Fault::NeverStarted(format!("{context}{why}"));
        let program = self.launch.program();
        let mut process = Process::start(&self.launch)
            .map_err(|cause| failure(format!("cannot run {program}: {cause}")))?;
        let ready = self.controller.handshake(&mut process, &self.launch.options);
        ready.and_then(|()| self.controller.new_game(&mut process)).map_err(
            |fault| match fault {
                Fault::NeverStarted(why) => failure(format!("{program} {why}")),
                fault => failure(format!("{program} {fault}")),
            },
        )?;
        self.has_started = true;
        Ok(process)
    }
}

impl<G: Game> Player<G> for OutsideEngine<G> {
    fn choose(&mut self, history: &Recorder<G>, limits: &Limits) -> Result<Choice<G::Move>, Fault> {
        let mut process = self.process.take().map_or_else(|| self.start(), Ok)?;
        process.allow(self.launch.timeout(limits));
        let choice = self.controller.choose(&mut process, history, limits)?;
        self.process = Some(process);
        Ok(choice)
    }

    fn nodes(&self) -> Option<u64> {
        self.controller.nodes()
    }

    fn new_game(&mut self, _seed: u64) -> Result<(), Fault> {
        // An engine that has ended between two games has harmed neither.
        let ready = self.process.take().and_then(|mut process| {
            process.allow(self.launch.start_timeout);
            self.controller.new_game(&mut process).is_ok().then_some(process)
        });
        self.process = Some(ready.map_or_else(|| self.start(), Ok)?);
        Ok(())
    }

    fn game_over(&mut self, side: Side, winner: Option<Side>) {
        if let Some(process) = &self.process {
            self.controller.game_over(process, side, winner);
        }
    }
}

impl<G: Game> Drop for OutsideEngine<G> {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.quit();
        }
    }
}

/// The move that an engine wrote as `text`, if it can be played in `game`.
pub(crate) fn legal_move<G: Game>(game: &G, text: &str) -> Result<G::Move, Fault> {
    let mv: G::Move =
        text.parse().map_err(|_| Fault::Illegal(format!("{:?} is no move", excerpt(text))))?;
    game.check(mv).map_err(|cause| Fault::Illegal(format!("{mv} {cause}")))?;
    Ok(mv)
}
