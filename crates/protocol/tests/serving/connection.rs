use std::io::{self, BufRead, BufReader, Cursor, Write};
use std::thread;

use kifuforge_protocol::{Connection, Protocol};
use proptest::prelude::*;

use crate::{answers, searching};

fn detect(script: &'static str) -> (Option<Protocol>, String) {
    let mut output = Vec::new();
    let mut connection = Connection::new(Cursor::new(script), &mut output).unwrap();
    let protocol = connection.detect().unwrap();
    match protocol {
        Some(protocol) => searching().serve(protocol, connection).unwrap(),
        None => drop(connection),
    }
    (protocol, String::from_utf8(output).unwrap())
}

#[test]
fn the_first_command_tells_the_protocol_and_is_answered_too() {
    assert_eq!(detect("\nnboard 2\n"), (Some(Protocol::NBoard), "set myname test\n".into()));
    assert_eq!(detect("# hello\n7 name\n"), (Some(Protocol::Gtp), "=7 test\n\n".into()));
    assert_eq!(detect("gui-extra\nname").1, "? unknown command\n\n= test\n\n");
    assert_eq!(detect(""), (None, String::new()));
}

#[test]
fn quit_ends_the_session_though_the_input_stays_open() {
    for protocol in [Protocol::NBoard, Protocol::Gtp] {
        let (input, mut gui) = io::pipe().unwrap();
        gui.write_all(b"quit\nname\nping 1\n").unwrap();
        let mut output = Vec::new();
        let connection = Connection::new(BufReader::new(input), &mut output).unwrap();
        searching().serve(protocol, connection).unwrap();
        assert!(output.len() <= "= \n\n".len());
    }
}

#[test]
fn a_ping_stops_a_running_search_and_nothing_of_it_follows_the_pong() {
    let ((input, mut gui), (heard, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
    let engine = thread::spawn(move || {
        searching().serve(Protocol::NBoard, Connection::new(BufReader::new(input), output)?)
    });
    let mut lines = BufReader::new(heard).lines().map(Result::unwrap);
    gui.write_all(b"set depth 30\nhint 4\n").unwrap();
    assert!(lines.any(|line| line.starts_with("search ")));
    gui.write_all(b"ping 5\n").unwrap();
    assert!(lines.any(|line| line == "pong 5"));
    drop(gui);
    assert_eq!(lines.next(), None);
    engine.join().unwrap().unwrap();
}

#[test]
fn a_long_search_does_not_outlive_the_input() {
    assert!(answers(searching(), Protocol::NBoard, "set depth 30\ngo\n").contains("=== "));
}

#[test]
fn a_closed_output_ends_the_search_and_the_session() {
    let (heard, output) = io::pipe().unwrap();
    drop(heard);
    let connection = Connection::new(Cursor::new("set depth 30\ngo\n"), output).unwrap();
    let error = searching().serve(Protocol::NBoard, connection).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::BrokenPipe);
}

#[test]
fn a_huge_line_is_refused_whole() {
    let padding = " ".repeat(1 << 20);
    let nboard = answers(searching(), Protocol::NBoard, format!("move F5{padding}go\nping 1"));
    assert_eq!(nboard, "status error: move: the line is too long\npong 1\n");
    let gtp = answers(searching(), Protocol::Gtp, format!("3 name{padding}name\nname"));
    assert_eq!(gtp, "?3 the line is too long\n\n= test\n\n");
}

fn junk() -> impl Strategy<Value = Vec<u8>> {
    let command = "(move|hint|go|analyze|learn|set game|set contempt|play|genmove|undo|komi|\
                   boardsize|time_left|time_settings|final_score|showboard)";
    let argument = r"( (b|w|f5|d6|pa|f5/1/nan|-1|0|1e99|99999999999|\(;|;\)|BO\[8|TI\[|B\[F5\]|é))";
    let plausible = proptest::string::string_regex(&format!("{command}{argument}{{0,4}}")).unwrap();
    prop_oneof![plausible.prop_map(String::into_bytes), any::<Vec<u8>>()]
}

proptest! {
    #[test]
    fn the_engine_survives_any_lines(lines in prop::collection::vec(junk(), 0..12)) {
        let script = [lines.join(&b'\n'), b"\nping 1\nname".to_vec()].concat();
        prop_assert!(answers(searching(), Protocol::NBoard, script.clone()).ends_with("pong 1\n"));
        prop_assert!(answers(searching(), Protocol::Gtp, script).ends_with("= test\n\n"));
    }
}
