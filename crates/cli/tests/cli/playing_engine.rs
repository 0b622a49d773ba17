use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use crate::measuring_shipping::with_models;
use crate::support::Sandbox;

fn answers(sandbox: &Sandbox, arguments: &str, script: &str) -> String {
    let run = sandbox.feed(arguments, script).success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// A running command, to talk to as a GUI does.
struct Dialogue {
    child: Child,
    heard: BufReader<ChildStdout>,
}

impl Dialogue {
    fn start(sandbox: &Sandbox, arguments: &str) -> Dialogue {
        let mut command = sandbox.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        Dialogue { heard: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Sends `lines`, and returns the first answer that begins with `start`.
    fn ask(&mut self, lines: &str, start: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{lines}").unwrap();
        (&mut self.heard).lines().map(Result::unwrap).find(|line| line.starts_with(start)).unwrap()
    }
}

#[test]
fn the_protocol_is_as_named_or_that_of_the_first_command() {
    let sandbox = Sandbox::new();
    let run = |flags, script| answers(&sandbox, &format!("engine --model classic {flags}"), script);
    assert_eq!(run("", "nboard 2\nname\nping 1\n"), "set myname kifuforge\npong 1\n");
    assert_eq!(run("", "name\nping 1\n"), "= kifuforge\n\n? unknown command\n\n");
    assert_eq!(run("--protocol nboard", "name\nping 1\n"), "pong 1\n");
    assert_eq!(run("--protocol gtp", "nboard 2\n"), "? unknown command\n\n");
}

#[test]
fn a_missing_model_or_another_game_is_refused_before_any_command() {
    let sandbox = Sandbox::new();
    assert!(sandbox.failure("engine --protocol nboard --model absent.kfm").contains("absent.kfm"));
    assert!(sandbox.failure("engine --model classic --book absent.kfb").contains("absent.kfb"));
    sandbox.run("engine --protocol gtp --game tictactoe").code(2);
}

#[test]
fn the_book_varies_by_seed_and_learns_only_when_allowed() {
    let sandbox = Sandbox::new();
    sandbox.write("lines.txt", "f5d6\n");
    sandbox.run("book lines.txt -o b.kfb --model classic --depth 2").success();
    let engine = |flags: &str, script| {
        answers(&sandbox, &format!("engine --model classic --book b.kfb {flags}"), script)
    };
    let first_moves: Vec<_> =
        (0..8).map(|seed| engine(&format!("--seed {seed}"), "genmove b")).collect();
    assert!(first_moves.iter().any(|mv| *mv != first_moves[0]));
    assert_eq!(engine("--seed 0", "genmove b"), first_moves[0]);

    for (flags, games) in [("", 1), ("--learn", 2)] {
        assert_eq!(engine(flags, "move F5\nmove F6\nlearn\n"), "learned\n");
        assert_eq!(sandbox.json("book b.kfb")["games"], games);
    }
}

#[test]
fn a_new_champion_is_taken_up_between_games_and_a_broken_one_is_not() {
    const NEW_GAME: &str = "set game (;GM[Othello]B[F5];)\nhint 1";
    let sandbox = with_models();
    let ship = |model| sandbox.json(&format!("ship {model} --to shelf --depth 1 --sprt 0,50"));
    let first = ship("fair.kfm");
    let mut gui = Dialogue::start(&sandbox, "engine --model shelf --depth 1");
    let old = gui.ask(NEW_GAME, "search");

    ship("strong.kfm");
    assert_eq!(gui.ask("hint 1", "search"), old);
    let new = gui.ask(NEW_GAME, "search");
    assert_ne!(new, old);

    sandbox.run("ship --rollback --to shelf").success();
    sandbox.write(first["champion"].as_str().unwrap(), "damaged");
    assert_eq!([gui.ask(NEW_GAME, "search"), gui.ask(NEW_GAME, "search")], [new.as_str(); 2]);
    let log = String::from_utf8(gui.child.wait_with_output().unwrap().stderr).unwrap();
    assert_eq!(log.matches("keeping the old champion").count(), 1, "{log}");
}

#[cfg(unix)]
#[test]
fn an_outside_engine_and_its_child_end_when_we_are_killed() {
    let sandbox = Sandbox::new();
    let pipe = sandbox.path("alive");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    sandbox.write("engine.sh", "exec 3>alive; sleep 100 & sleep 100");
    let mut play = Dialogue::start(&sandbox, "play --model classic --white 'gtp:sh engine.sh'");
    let alive = std::fs::File::open(pipe).unwrap();

    play.child.kill().unwrap();
    play.child.wait().unwrap();

    // The pipe ends when the last process that holds it does.
    let (sender, ended) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(std::io::read_to_string(alive).is_ok()));
    assert_eq!(ended.recv_timeout(std::time::Duration::from_secs(60)), Ok(true));
}
