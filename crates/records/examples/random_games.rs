//! Writes a given number of random games as a WTHOR file, to time `kifuforge ingest` on distinct games.
//!
//! ```sh
//! cargo run --release -p kifuforge-records --example random_games 1317370 > tenfold.wtb
//! ```

use std::error::Error;

use kifuforge_game::conformance::random_game;

fn main() -> Result<(), Box<dyn Error>> {
    let games: u64 = std::env::args().nth(1).ok_or("say how many games to write")?.parse()?;
    let formats = kifuforge_records::othello::formats();
    let mut writer = formats.writer("wthor", std::io::stdout()).ok_or("no writer of WTHOR")?;
    (0..games).try_for_each(|seed| writer.write(&random_game(seed)))?;
    writer.finish()?;
    Ok(())
}
