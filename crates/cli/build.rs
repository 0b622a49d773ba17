//! Embeds the champion of each game in `models/`, a folder that `ship` keeps.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let models = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../../models");
    println!("cargo::rerun-if-changed={}", models.display());

    let mut games: Vec<_> = fs::read_dir(&models)?.collect::<Result<_, _>>()?;
    games.sort_by_key(|game| game.file_name());
    let mut list = String::new();
    for game in games {
        if let Ok(champion) = fs::read_to_string(game.path().join("champion")) {
            let file = game.path().join(champion.trim());
            write!(list, "({:?}, include_bytes!({file:?})),", game.file_name())?;
        }
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("champions.rs"), format!("&[{list}]"))?;
    Ok(())
}
