//! Scores and searches positions in a program of your own.

use kifuforge::{Game, GameName, Limits, Model, Othello, Player};

fn main() -> kifuforge::Result<()> {
    let model = Model::shipped(GameName::Othello)?;
    let score = model.scorer::<Othello>()?;
    // This engine has the endgame solver and the model's ProbCut margins.
    let mut engine = Player::from(model).engine::<Othello>(1)?;

    let mut game = Othello::start();
    while let Some(best) = engine.analyse(&game, &Limits::depth(6)).best() {
        let [own, searched] = [score(&game), best.score()].map(|score| Othello::UNIT.of(score));
        println!(
            "{} {}: the model says {own:+.1}, the search {searched:+.1}",
            game.side(),
            best.first()
        );
        game.play(best.first());
    }
    Ok(())
}
