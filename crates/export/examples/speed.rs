//! Times a model's exported C evaluator beside our own evaluation from scratch.
//!
//! Both score the same 100,000 positions in the same shuffled order, in turns. It needs `cc`.
//!
//! ```text
//! cargo run --release -p kifuforge-export --example speed -- MODEL.kfm...
//! ```

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use kifuforge_export::{Language, Portable, folder};
use kifuforge_game::{Evaluator, Game, Side};
use kifuforge_model::{Model, game_of};
use kifuforge_othello::{Othello, Patterns};
use kifuforge_shogi::{Pairs, Shogi};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const POSITIONS: usize = 100_000;
const TURNS: usize = 7;

fn main() -> Result<()> {
    for path in env::args().skip(1) {
        let file = fs::read(&path)?;
        let [ours, theirs] = match game_of(&file)?.as_str() {
            "shogi" => medians(&Model::<Pairs>::from_bytes(&file)?, |cells| {
                Ok(Shogi::from_position(cells[0].parse()?))
            })?,
            _ => medians(&Model::<Patterns>::from_bytes(&file)?, |cells| {
                let discs = |cell: &str| u64::from_str_radix(&cell[2..], 16);
                Ok(Othello::new(discs(cells[0])?, discs(cells[1])?, Side::Black)?)
            })?,
        };
        println!("{path}: ours {ours:.0} ns, C {theirs:.0} ns, ratio {:.2}", theirs / ours);
    }
    Ok(())
}

/// Our nanoseconds for a position, and those of the C code.
fn medians<F: Portable>(
    model: &Model<F>,
    read: fn(&[&str]) -> Result<F::Game>,
) -> Result<[f64; 2]> {
    let place = tempfile::tempdir()?;
    for (name, file) in folder(model, Language::C, POSITIONS)? {
        fs::write(place.path().join(name), file)?;
    }
    // In the order of their games, our accumulators would be carried from one to the next.
    let text = fs::read_to_string(place.path().join("vectors.csv"))?;
    let mut lines = Vec::from_iter(text.lines());
    lines[1..].shuffle(&mut ChaCha8Rng::seed_from_u64(0));
    fs::write(place.path().join("vectors.csv"), lines.join("\n"))?;
    run("cc -std=c99 -O2 -o check check.c evaluator.c", place.path())?;

    let games = lines[1..].iter().map(|line| read(&Vec::from_iter(line.split(','))));
    let (games, evaluator) = (games.collect::<Result<Vec<_>>>()?, model.evaluator());
    let pass = || games.iter().for_each(|game| _ = black_box(evaluator.evaluate(game)));
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..TURNS {
        pass();
        let (started, mut passes) = (Instant::now(), 0);
        while started.elapsed().as_millis() < 200 {
            pass();
            passes += 1;
        }
        times[0].push(started.elapsed().as_nanos() as f64 / (passes * POSITIONS) as f64);
        let printed = run("./check", place.path())?;
        times[1].push(
            printed.lines().last().and_then(|it| it.split(' ').next()).unwrap_or("").parse()?,
        );
    }
    Ok(times.map(|mut times| *times.select_nth_unstable_by(TURNS / 2, f64::total_cmp).1))
}

fn run(command: &str, folder: &Path) -> Result<String> {
    let output = Command::new("sh").args(["-c", command]).current_dir(folder).output()?;
    if !output.status.success() {
        return Err(
            format!("`{command}` failed: {}", String::from_utf8_lossy(&output.stderr)).into()
        );
    }
    Ok(String::from_utf8(output.stdout)?)
}
