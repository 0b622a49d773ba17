//! Our engine as a GUI or a script sees it.
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic as tests do")]

mod connection;
mod gtp;
mod nboard;
mod usi;
mod usi_options;

use std::io::Cursor;
use std::sync::{Arc, Mutex};

use kifuforge_game::{Game, Recorder, Stop};
use kifuforge_othello::{Classic, Move, Othello};
use kifuforge_protocol::{Connection, Protocol, Server};
use kifuforge_search::{Analysis, Engine, Limits, RandomMover, Searcher};

/// After these moves Black must pass.
const BEFORE_A_PASS: &str = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7";
/// After these moves White has no disc left.
const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";

fn searching() -> Server<Othello> {
    Server::new("test", Box::new(Searcher::new(Arc::new(Classic)))).with_limits(Limits::depth(2))
}

/// All that `server` says to a script.
fn answers(server: Server<Othello>, protocol: Protocol, script: impl Into<Vec<u8>>) -> String {
    let mut output = Vec::new();
    let connection = Connection::new(Cursor::new(script.into()), &mut output).unwrap();
    server.serve(protocol, connection).unwrap();
    String::from_utf8(output).unwrap()
}

fn moves(transcript: &str) -> impl Iterator<Item = Move> {
    transcript.as_bytes().chunks(2).map(|mv| str::from_utf8(mv).unwrap().parse().unwrap())
}

fn history(transcript: &str) -> Recorder<Othello> {
    let mut history = Recorder::default();
    moves(transcript).for_each(|mv| history.play(mv).map(drop).unwrap());
    history
}

fn is_legal(game: &Othello, mv: &str) -> bool {
    game.check(mv.parse().unwrap()).is_ok()
}

/// An engine that notes what it is asked. Clones share the notes.
#[derive(Clone)]
struct Spy<G = Othello>(Arc<Mutex<Notes<G>>>);

#[derive(Clone)]
struct Notes<G> {
    positions: Vec<G>,
    limits: Vec<Limits>,
    seeds: Vec<u64>,
}

impl<G> Default for Spy<G> {
    fn default() -> Self {
        let notes = Notes { positions: Vec::new(), limits: Vec::new(), seeds: Vec::new() };
        Spy(Arc::new(Mutex::new(notes)))
    }
}

impl<G: Game> Spy<G> {
    fn server(&self) -> Server<G> {
        Server::new("spy", Box::new(self.clone()))
    }

    fn notes(&self) -> Notes<G> {
        self.0.lock().unwrap().clone()
    }
}

impl<G: Game> Engine<G> for Spy<G> {
    fn think(
        &mut self,
        game: &G,
        limits: &Limits,
        _stop: &Stop,
        _report: &mut dyn FnMut(&Analysis<G::Move>),
    ) -> Analysis<G::Move> {
        let mut notes = self.0.lock().unwrap();
        notes.positions.push(game.clone());
        notes.limits.push(limits.clone());
        RandomMover::new(0).analyse(game, limits)
    }

    fn new_game(&mut self, seed: u64) {
        self.0.lock().unwrap().seeds.push(seed);
    }
}
