//! A recipe of your own, compared with the default one on games that neither has seen.

use kifuforge::{Dataset, Evaluation, GameName, Recipe, Trainer};

fn main() -> kifuforge::Result<()> {
    let games = Dataset::demo(GameName::Othello)?;
    let (training, test) =
        (games.filter(|game| game % 10 != 0), games.filter(|game| game % 10 == 0));

    // Every key that a recipe leaves out is as in `default`.
    let slow = Recipe::from_toml("[optimiser]\nrate = 0.01");

    for (name, recipe) in [("default", Recipe::default()), ("a low learning rate", slow)] {
        let model = Trainer::new(recipe).train(&training)?.model;
        let top1 = Evaluation::new(model, &test).run()?.overall().top1;
        println!("{name}: agreement {:.3} ({:.3} to {:.3})", top1.mean, top1.low, top1.high);
    }
    Ok(())
}
