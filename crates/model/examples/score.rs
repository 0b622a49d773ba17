//! Scores a position and each of its moves with a model, as another engine would.
//!
//! `cargo run -p kifuforge-model --example score -- my.kfm f5 d6 c3`

use std::error::Error;

use kifuforge_game::{Evaluator, Game, Recorder};
use kifuforge_model::Model;
use kifuforge_othello::{Othello, Patterns};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("usage: score MODEL [MOVE...]")?;
    let evaluator = Model::<Patterns>::load(path.as_ref())?.evaluator();

    let mut recorder = Recorder::<Othello>::default();
    for mv in arguments {
        recorder.play(mv.parse()?)?;
    }
    let mut game = *recorder.game();
    let state = evaluator.state(&game);
    println!("{:+.2} discs for {}", Othello::UNIT.of(evaluator.score(&state, &game)), game.side());

    // A search carries the state down the tree, which is much faster than starting afresh.
    for mv in game.moves() {
        let played = game.play(mv);
        println!("{mv} {:+.2}", Othello::UNIT.of(-evaluator.score_after(&state, &game, &played)));
        game.undo(played);
    }
    Ok(())
}
