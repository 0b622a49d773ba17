//! Fine-tunes a model on its own games, and ships it only if it proves stronger.

use kifuforge::{Dataset, GameName, Gate, Player, Recipe, SelfPlay, Trainer};

fn main() -> kifuforge::Result<()> {
    let few = Dataset::demo(GameName::Othello)?.filter(|game| game < 500);
    let first = Trainer::default().train(few)?.model;

    // A search sees more than its model does, so the model can learn from it.
    let games = SelfPlay::new(5000).teacher(Player::from(&first).depth(2)).run()?.dataset;
    let second = Trainer::new(Recipe::named("selfplay")).init(&first).train(games)?.model;

    // The first model of a folder is its champion at once. Each later one must pass an SPRT.
    let gate = Gate::new("champions");
    for model in [first, second] {
        println!("{}", gate.ship(&model)?);
    }
    Ok(())
}
