use kifuforge_game::{Side, Verdict};
use kifuforge_othello::Othello;
use kifuforge_records::{Formats, Input};
use kifuforge_tictactoe::TicTacToe;

use crate::{clean, lines, read, rejects, warnings};

const BOARD: &str = "---------------------------OX------XXX--------------------------";

#[test]
fn every_spelling_of_a_transcript_is_the_same_game() {
    for text in [
        "F5D6C3D3",
        "f5, d6, c3, d3",
        "f5-d6-c3-d3",
        "f5/d6/c3/d3",
        "f5 -> d6 -> c3 -> d3",
        "f5 d6 c3 d3?",
        "f5d6c3 d3",
        "1. f5 d6 2. c3  d3",
        "f5 +0 d6 +0 c3 -2 d3",
        "・f5・d6・c3・d3。",
        "「Ｆ５、Ｄ６、Ｃ３、Ｄ３」",
        "●f5 ○d6 ●c3 ○d3",
        "①f5②d6③c3④d3",
        "黒f5 白d6 黒c3 白d3",
        "1手目 黒 f5\n2手目 白 d6\n3手目 黒 c3\n4手目 白 d3\n",
        "f5ーd6ーc3ーd3",
        "1.f5 d6 2.c3 d3 34-30",
        "1. f5 d6\n2. c3 d3\n",
        "f5\nd6\nc3\nd3\n",
        "ｆ５　ｄ６　Ｃ３　Ｄ３",
        "+f5-d6+c3-d3: -04 10",
        "\u{feff}\r\n\r\n\"f5d6c3d3\"\r\n",
        "https://example.org/?moves=f5d6c3d3",
    ] {
        assert_eq!(clean(text), ["f5d6c3d3"], "{text}");
    }
}

#[test]
fn names_and_remarks_add_no_move() {
    for text in [
        "Player A1 vs Player D3\nf5d6c3",
        "Player A1: f5 d6 c3",
        "Player D3 f5d6c3",
        "f5d6c3 Player D3",
        "f5 d6 c3 {better than d3}",
        "f5 d6 (f6 e6) c3 # not d3",
        "f5 d6 c3; d3 is next",
        "f5d6c3\nWhite: D3",
        "1. f5 {a remark\nof some\nlines on d3} d6 2. c3",
    ] {
        assert_eq!(clean(text), ["f5d6c3"], "{text}");
    }
}

#[test]
fn a_slip_rejects_its_game_alone_and_names_the_move() {
    for (line, fault) in [
        ("f5d6a1", "move 3, a1, flips no disc"),
        ("f5d6z9d3", "move 3, \"z9d3\", is no move"),
        ("f5 d6 i9 d3 c4 f4", "move 3, \"i9\", is no move"),
        ("f5d6c", "move 3, \"c\", is no move"),
        ("f5--d6", "move 2, pass, is not allowed while there is a legal move"),
    ] {
        let read = read(format!("f5f6\n{line}\nf5f4\n"));
        assert_eq!(lines(&read), ["f5f6", "f5f4"]);
        assert_eq!(rejects(&read), [format!("in, game 2 (line 2): {fault}")]);
    }
}

#[test]
fn short_openings_stay_games_of_their_own() {
    assert_eq!(clean("f5\nf5d6\nc4\n1. f5f6e6\n2. d3c5f6").len(), 5);
}

#[test]
fn a_board_may_lead_the_moves_or_carry_scores() {
    assert_eq!(clean(format!("{BOARD} O d6 c3")), [format!("{BOARD} O d6c3")]);
    assert_eq!(clean(format!("{BOARD} O\nd6c3")), [format!("{BOARD} O d6c3")]);
    let read = read(format!("{BOARD} O; D6:+2; F4:-6;\n{BOARD} O; A1:+2;"));
    assert_eq!(read.games[0].solutions[1], ("f4".parse().unwrap(), Othello::score(-6)));
    assert!(rejects(&read)[0].ends_with("the scored move a1 flips no disc"));
}

#[test]
fn a_table_is_read_however_a_spreadsheet_saves_it() {
    for text in [
        "black,white,date,result,moves\n\"A1, \"\"B\"\"\",D3,2020-03-14,1-0,f5d6c3\n",
        "Club games;;\n\nMOVES;Black;White;Date;Result\r\n\"F5 D6 C3\";\"A1, \"\"B\"\"\";D3;14.3.2020;1-0\r\n;;;;\r\n",
        "Black\tNote\tResult\tDate\tTranscript\nA1, \"B\"\t\"two\nlines\"\t1-0\t14 Mar 2020\tf5d6c3",
    ] {
        assert_eq!(clean(text), ["f5d6c3"], "{text}");
        let game = &read(text).games[0];
        assert_eq!(game.info.black.name.as_deref(), Some("A1, \"B\""));
        assert_eq!(game.info.date.unwrap().to_string(), "2020-03-14");
        assert_eq!(game.verdict(), Some(Verdict::Win(Side::Black)));
    }
}

#[test]
fn players_named_like_squares_stay_in_their_columns() {
    assert_eq!(clean("black;white;moves\nD3;C5;f5d6\nA1;B2;f5f6"), ["f5d6", "f5f6"]);
}

#[test]
fn a_lost_brace_spares_the_next_lines() {
    assert_eq!(clean("f5d6 {lost\nf5f6\nGame: f5f4"), ["f5d6", "f5f6", "f5f4"]);
}

#[test]
fn a_bad_row_spares_the_next_and_an_ambiguous_date_is_named() {
    let read = read("date,moves\n01/02/2024,f5d6c3\n\"2020,f5f6e6\n2021,f5f4e3\n2022,\n");
    assert_eq!((lines(&read), read.rejects.len()), (vec!["f5d6c3".into(), "f5f4e3".into()], 2));
    assert!(read.warnings[0].to_string().contains("\"01/02/2024\" is ambiguous"));
}

#[test]
fn japanese_marks_divide_moves() {
    assert_eq!(clean(include_str!("../files/japanese-marks.txt")), ["f5d6c3d3c4b3c7f3b4c5b5d7"]);
}

#[test]
fn a_table_with_only_a_header_has_no_games() {
    for text in ["black,white,moves\n", "Club games;;\n\nMoves;Black;White\r\n;;\r\n", "moves"] {
        assert!(clean(text).is_empty());
        assert_eq!(warnings(text), "in: it has a header, but no games");
    }
}

#[test]
fn a_quoted_cell_may_have_a_line_break_in_any_column() {
    let text = "black,white,moves\n\"Ann\nLee\",Bob,f5d6c3\nCy,Di,f5f6e6\n";
    assert_eq!(clean(text), ["f5d6c3", "f5f6e6"]);
    assert_eq!(read(text).games[0].info.black.name.as_deref(), Some("Ann\nLee"));
}

#[test]
fn a_plain_transcript_may_have_commas_and_numbers() {
    let input = Input::bytes("in", b"b2 a1 c3\nb2, a1, c3\nB2,A1,C3\n1. b2 a1 2. c3\n");
    let read = Formats::<TicTacToe>::plain().read_all(input).unwrap();
    assert_eq!(read.games, vec![read.games[0].clone(); 4]);
}
