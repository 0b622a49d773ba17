//! From records to a match to a saved model. Name record files or folders, or none for the demo's.

use kifuforge::{Dataset, GameName, Match, Recipe, Trainer};

fn main() -> kifuforge::Result<()> {
    let paths = Vec::from_iter(std::env::args_os().skip(1));
    let games =
        if paths.is_empty() { Dataset::demo(GameName::Othello) } else { Dataset::read(paths) }?;

    let model = Trainer::new(Recipe::named("default")).train(&games)?.model;

    let result = Match::new(&model, "default").depth(2).games(200).play()?;
    println!("{result}");

    model.save("my.kfm")
}
