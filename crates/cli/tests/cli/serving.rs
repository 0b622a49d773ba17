//! The calls of the local page. `scripts/tests/test_serve.py` drives the page in browsers.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::Sandbox;

const CLUB: &str = "\
[Black \"Ann\"]\n[White \"Bo\"]\n[Date \"2024.03.01\"]\n[Result \"40-24\"]\n\nf5 d6 {fine} c3 d3 c4 40-24\n
[Black \"Bo\"]\n[White \"Cy\"]\n[Date \"2025.01.01\"]\n[Result \"20-44\"]\n\nc4 e3 f6 e6 f5 c5 c3 20-44\n
[Black \"Cy\"]\n[White \"Ann\"]\n\nf5 f6 *\n";

struct Served {
    child: Child,
    host: String,
}

impl Served {
    fn start(sandbox: &Sandbox, arguments: &str) -> Served {
        let mut command = sandbox.command(&format!("serve {arguments} --port 0 --no-open"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(first.starts_with("http://127.0.0.1:"), "{first}");
        Served { child, host: first["http://".len()..].trim_end_matches('/').to_owned() }
    }

    /// The last line of the answer.
    fn send(&self, game: &str, call: &str, details: Value, upload: &[u8]) -> Value {
        let request = format!("{}\n", json!({ "game": game, "call": { call: details } }));
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), String::new());
        let (host, length) = (&self.host, request.len() + upload.len());
        write!(
            stream,
            "POST /api HTTP/1.0\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n{request}"
        )
        .unwrap();
        stream.write_all(upload).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        serde_json::from_str(answer.trim_end().lines().last().unwrap()).unwrap()
    }

    #[track_caller]
    fn ask(&self, game: &str, call: &str, details: Value) -> Value {
        let answer = self.send(game, call, details, b"");
        answer.get("result").unwrap_or_else(|| panic!("{answer}")).clone()
    }

    fn read(&self, name: &str, upload: impl AsRef<[u8]>) -> Value {
        self.send("othello", "read", json!({ "name": name }), upload.as_ref())
    }

    fn show(&self, game: &str, moves: &str) -> Value {
        self.ask(game, "show", json!({ "line": line(moves), "at": 999, "turned": false }))
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

fn line(moves: &str) -> Value {
    json!({ "moves": Vec::from_iter(moves.split_whitespace()) })
}

fn each(list: &Value, pointer: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn a_position_comes_with_its_moves_its_opening_and_its_passes() {
    let served = Served::start(&Sandbox::new(), "");
    assert_eq!(
        each(&served.show("othello", "")["scene"]["moves"], "/id"),
        json!(["d3", "c4", "f5", "e6"])
    );
    for tiger in ["f5 d6 c3 d3 c4", "c4 e3 f6 e6 f5", "d3 c5 f6 f5 e6"] {
        assert_eq!(served.show("othello", tiger)["opening"], "Tiger");
    }
    let passed = served.show("othello", "d3 c3 b3 b2 f5 a3 a1 c1");
    assert_eq!((&passed["passed"], &passed["scene"]["side"]), (&json!(true), &json!("white")));
    assert_eq!(
        served.show("othello", "d3 c3 b3 d2 e1 d6 d7 e3 f4")["ending"],
        "Black wins by 64 discs."
    );

    let shogi = served.show("shogi", "7g7f 3c3d 8h2b+ 3a2b");
    assert_eq!(each(&shogi["names"], "/0"), json!(["▲７六歩", "△３四歩", "▲２二角成", "△同銀"]));
    let drop =
        shogi["scene"]["moves"].as_array().unwrap().iter().find(|mv| mv["id"] == "B*5e").unwrap();
    assert_eq!(
        (&drop["held"], &drop["to"], &drop["name"]),
        (&json!("角"), &json!(40), &json!("▲５五角"))
    );

    let wrong = served.send(
        "othello",
        "show",
        json!({ "line": line("f5 a1"), "at": 0, "turned": false }),
        b"",
    );
    assert_eq!(wrong["error"], "move 2, a1, flips no disc");
}

#[test]
fn a_collection_is_listed_searched_and_counted_in_any_symmetry() {
    let sandbox = Sandbox::new();
    sandbox.write("club.pgn", CLUB);
    sandbox.run("book club.pgn -o club.kfb --depth 1").success();
    let served = Served::start(&sandbox, "club.pgn club.kfb");
    let list = |words: &str, through: Value| {
        let search = json!({ "collection": 0, "words": words, "through": through });
        served.ask("othello", "games", json!({ "search": search, "skip": 0 }))
    };
    assert_eq!(
        each(&list("", json!(null))["games"], "/opening"),
        json!(["Stephenson", "Tiger", "Diagonal"])
    );
    let found = list("ANN 2024", json!(null));
    assert_eq!(
        (each(&found["games"], "/number"), &found["players"][0]),
        (json!([0]), &json!(["Ann", 1]))
    );
    assert_eq!(each(&list("", line("e6 f4"))["games"], "/number"), json!([1, 0]));

    let known = served.ask("othello", "explore", json!({ "line": line("f5") }));
    let d6 = known.as_array().unwrap().iter().find(|mv| mv["id"] == "d6").unwrap();
    assert_eq!(d6["results"], json!([2, 1, 0, 1]));
    assert!(d6["book"]["score"].is_number(), "{known}");
}

#[test]
fn a_game_that_is_opened_and_saved_keeps_its_facts_and_comments() {
    let sandbox = Sandbox::new();
    sandbox.write("club.pgn", CLUB);
    let served = Served::start(&sandbox, "club.pgn");
    let sheet = served.ask("othello", "game", json!({ "collection": 0, "number": 0 }));
    let saved = served.ask("othello", "save", json!({ "sheet": sheet, "format": "pgn" }));
    let saved = String::from_utf8(serde_json::from_value(saved).unwrap()).unwrap();
    assert!(
        sandbox.printed("convert club.pgn --to pgn", "").starts_with(&saved)
            && saved.contains("{fine}")
    );
}

#[test]
fn a_model_that_a_run_writes_later_becomes_a_player_and_is_kept_current() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "my.kfm --game tictactoe");
    let scores = |games: u32| {
        sandbox.run(&format!("selfplay --game tictactoe --games {games} -o games.kfd")).success();
        sandbox.run("train games.kfd -o my.kfm").success();
        let names = each(&served.ask("", "about", json!({}))["games"][0]["players"], "/name");
        let player = names.as_array().unwrap().iter().position(|name| name == "my.kfm").unwrap();
        let review =
            json!({ "sheet": { "line": line("a1 b2"), "comments": [] }, "player": player });
        served.ask("tictactoe", "review", review)
    };
    assert_ne!(scores(20), scores(40));
}

#[test]
fn an_upload_finds_its_game_and_a_bad_one_says_what_is_wrong_and_where() {
    let sandbox = Sandbox::new();
    sandbox.write("club.pgn", CLUB);
    sandbox.run("ingest club.pgn -o club.kfd").success();
    let served = Served::start(&sandbox, "");
    let shogi = &served.read("paste", "▲７六歩 △３四歩\n")["result"];
    assert_eq!(
        (&shogi["game"], &shogi["sheet"]["line"]["moves"]),
        (&json!("shogi"), &json!(["7g7f", "3c3d"]))
    );
    assert_eq!(served.read("a", sandbox.read("club.kfd"))["result"]["collection"], 1);
    assert_eq!(
        served.read("paste", "f5d6a1\n")["error"],
        "paste, game 1 (line 1): move 3, a1, flips no disc"
    );
    // The name of an upload is never opened.
    let unknown = served.read("club.kfd", "no game");
    assert!(unknown["error"].as_str().unwrap().contains("these formats are read"), "{unknown}");
}

#[test]
fn an_ending_is_scored_exactly_for_every_move_and_levels_differ() {
    let served = Served::start(&Sandbox::new(), "--game tictactoe");
    let start = "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXOOO-OOO--O- X";
    let ask = json!({ "line": { "start": start, "moves": [] }, "player": 0, "hint": false });
    let analysis = served.ask("othello", "analyse", ask);
    assert_eq!(
        (&analysis["exact"], analysis["scores"].as_array().unwrap().len()),
        (&json!(true), 3)
    );

    // The weakest level may miss three in a row, and a strong one never does.
    let moves = |level: usize| {
        let ask = |luck: f64| json!({ "line": line("a1 a2 b1 b2"), "player": 0, "level": level, "luck": luck });
        [0.0, 0.99].map(|luck| served.ask("tictactoe", "move", ask(luck)) == "c1")
    };
    assert_eq!([moves(0), moves(6)], [[true, false], [true, true]]);
    let command = served.send(
        "othello",
        "move",
        json!({ "line": line(""), "player": "gtp:true", "level": 0, "luck": 0 }),
        b"",
    );
    assert!(command["error"].as_str().unwrap().starts_with("the request"), "{command}");
}

#[test]
fn runs_are_followed_from_before_their_files_exist() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "my.kfm games.jsonl");
    let page = || served.ask("", "watch", json!({})).as_str().unwrap().to_owned();
    assert!(page().contains("Nothing has been measured yet"));

    let point = json!({ "positions": 5, "training_loss": 1.0, "validation": { "positions": 1 }, "phases": [] });
    sandbox.write(
        "my.kfc.curve",
        json!({ "done": 0.25, "metrics": { "points": [point] } }).to_string(),
    );
    assert!(page().contains("25%") && page().contains("Training loss"), "{}", page());

    sandbox.run("selfplay --game tictactoe --games 200 -o own.kfd").success();
    sandbox.run("train own.kfd -o my.kfm").success();
    sandbox.run("match my.kfm random --games 40 --log games.jsonl").success();
    assert!(!sandbox.path("my.kfc.curve").exists());
    for part in
        ["is trained", "my.kfm is stronger than random", "The score of my.kfm against random"]
    {
        assert!(page().contains(part), "{part} is not in {}", page());
    }
}

#[test]
fn a_wrong_input_or_a_port_in_use_ends_it_at_once() {
    let sandbox = Sandbox::new();
    assert!(sandbox.failure("serve missing.pgn --port 0 --no-open").contains("missing.pgn"));
    assert!(
        sandbox.failure("serve --model nobody --port 0 --no-open").contains("nobody is no file")
    );
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let refusal =
        sandbox.failure(&format!("serve --no-open --port {}", taken.local_addr().unwrap().port()));
    assert!(refusal.contains("--port 0 takes a free one"), "{refusal}");
}
