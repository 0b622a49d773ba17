//! An engine for tests, which speaks NBoard, GTP and USI and misbehaves as it is told.
//!
//! Its arguments are a script, with a step for each move that it is asked for: an answer to give,
//! or one of the misdeeds in `take`. It logs what it hears to `heard.txt` in its working folder.

use std::fs::File;
use std::io::{self, Write};
use std::process::{self, Command};
use std::{env, thread};

fn main() -> io::Result<()> {
    let mut script = env::args().skip(1).peekable();
    if let Some(step) = script.next_if(|step| step.starts_with("at-start:")) {
        take(&step["at-start:".len()..], "")?;
    }
    let mut log = File::options().create(true).append(true).open("heard.txt")?;
    println!("Mock engine\n===========");
    for line in io::stdin().lines() {
        let line = line?;
        writeln!(log, "{line}")?;
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["quit"] => break,
            ["ping", number] => println!("pong {number}"),
            ["go"] => take(&script.next().unwrap_or_default(), "===")?,
            ["genmove", _] => take(&script.next().unwrap_or_default(), "=")?,
            ["usi"] => {
                if let Some(name) = script.next_if(|step| step.starts_with("name:")) {
                    println!("id name {}\noption name Thread type spin", &name["name:".len()..]);
                }
                println!("usiok");
            }
            ["isready"] => println!("readyok"),
            ["go", ..] => take(&script.next().unwrap_or_default(), "bestmove")?,
            [
                "nboard" | "set" | "move" | "usinewgame" | "setoption" | "position" | "gameover",
                ..,
            ] => {}
            ["play", _, "pass"] | ["nonsense"] => println!("? not understood\n"),
            _ => println!("=\n"),
        }
    }
    Ok(())
}

fn take(step: &str, prefix: &str) -> io::Result<()> {
    match step {
        "crash" => {
            eprintln!("cannot open weights.bin");
            process::exit(3);
        }
        "hang" => loop {
            thread::park();
        },
        "flood" => loop {
            println!("status thinking");
        },
        "flood-errors" => loop {
            eprintln!("warning");
        },
        "endless-line" => loop {
            print!("{:1000}", "thinking");
        },
        "breed-and-crash" => breed().and_then(|()| take("crash", prefix))?,
        "breed-and-f5" => breed().and_then(|()| take("f5", prefix))?,
        "f5-and-leave" => take("f5", prefix).map(|()| process::exit(0))?,
        "f5-as-error" => eprintln!("{prefix} f5"),
        answer => println!("{prefix} {answer}\n"),
    }
    Ok(())
}

/// Starts a process that never ends. It holds our pipes, and a lock on the file `alive`.
fn breed() -> io::Result<()> {
    let alive = File::create("alive")?;
    alive.lock()?;
    Command::new(env::current_exe()?).arg("at-start:hang").stdin(alive).spawn().map(drop)
}
