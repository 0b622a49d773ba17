//! Positions on one line and as diagrams.

use kifuforge_game::Game;
use kifuforge_othello::Othello;

use crate::{clean, lines, read, rejects, warnings};

/// After `f5d6c3`.
const BOARD: &str = "------------------X--------XX------OXX-----O--------------------";

/// The rows of [`BOARD`] in other symbols, each as `frame` makes it of its number and its squares.
fn drawn(symbols: [&str; 3], frame: fn(usize, &str) -> String) -> String {
    let square = |sign| symbols["XO-".find(sign).unwrap()];
    let row = |row: usize| BOARD[8 * row..][..8].chars().map(square).collect::<String>();
    (0..8).map(|place| frame(place + 1, &row(place))).collect()
}

fn ends(text: &str) -> Vec<String> {
    let read = read(text);
    assert_eq!((&read.rejects, &read.warnings), (&vec![], &vec![]), "{text}");
    read.games.iter().map(|game| game.end().to_string()).collect()
}

#[test]
fn a_board_on_one_line_is_read_in_any_usual_symbols() {
    let plain = |symbols| drawn(symbols, |_, row| row.to_owned());
    for text in [
        plain(["B", "W", "."]) + " W",
        plain(["b", "w", "e"]) + "w",
        plain(["x", "o", "_"]) + " White to move",
        plain(["●", "○", "・"]) + "　白番",
        plain(["⚫\u{fe0f}", "⚪\u{fe0f}", "🟩"]) + " ⚪\u{fe0f}",
        drawn(["*", "O", "-"], |_, row| format!("{row}/")).trim_end_matches('/').to_owned() + " O",
        drawn(["X", "O", "-"], |_, row| format!("{row} ")) + "O",
        format!("O {BOARD}"),
        format!("setboard {BOARD} O"),
        format!("12. {BOARD} (O to move)"),
        format!("{BOARD}\nWhite\n"),
    ] {
        assert_eq!(ends(&text), [format!("{BOARD} O")], "{text}");
    }
    assert_eq!(clean(plain(["B", "W", "."]) + " W d3c4"), [format!("{BOARD} O d3c4")]);
    let end = "---X---X-O-XXO-X--OXXOOX--XOXOOO-XXXXXO---X-XX-O-X----X--------- O";
    assert_eq!(ends(include_str!("../files/board-letters.txt")), [end]);
}

#[test]
fn a_board_of_another_length_or_without_a_side_is_rejected() {
    for text in [format!("{BOARD}X O"), format!("{} O", &BOARD[1..]), BOARD.to_owned()] {
        let read = read(&text);
        assert_eq!((read.games.len(), read.rejects.len()), (0, 1), "{text}");
    }
}

#[test]
fn a_diagram_is_read_however_it_is_framed() {
    let columns = "  A B C D E F G H\n";
    let beside = |n, row: &str| format!("{n} {row}{n}{}\n", if n == 2 { " O to move" } else { "" });
    let grid = |n, row: &str| format!("{n} |{row}\n  +---+---+---+---+---+---+---+---+\n");
    let bare = drawn(["X", "O", "-"], |_, row| format!("{row}\n"));
    for text in [
        format!("{columns}{}{columns}", drawn(["* ", "O ", "- "], beside)),
        drawn([" X |", " O |", "   |"], grid) + "White's turn",
        drawn(["B ", "W ", ". "], |n, row| format!("{n}|{row}|\n")) + "\nSide to move: W",
        "　ＡＢＣＤＥＦＧＨ\n".to_owned()
            + &drawn(["●", "○", "＋"], |n, row| format!("{n}{row}\n"))
            + "白の番",
        "手番：白\n".to_owned() + &drawn(["黒", "白", "・"], |_, row| format!("{row}\n")),
        format!("{bare}O\n"),
        drawn(["* ", "O ", "- "], beside).lines().rev().collect::<Vec<_>>().join("\n"),
    ] {
        assert_eq!(ends(&text), [format!("{BOARD} O")], "{text}");
    }
    let two = [format!("{BOARD} O"), format!("{BOARD} X")];
    assert_eq!(ends(&format!("{bare}O to move\n\n{bare}X to move\n")), two);
    assert_eq!(ends(&format!("O to move\n{bare}\nX to move\n{bare}")), two);
    assert_eq!(clean(format!("{bare}O to move\nd3 c4\n")), [format!("{BOARD} O d3c4")]);
}

#[test]
fn a_board_of_ggs_has_its_players() {
    let text = include_str!("../files/ggs-board.txt");
    let end = "-XXX------XO----OXOOO---X--XX-----OXOX-----X-O------------------ O";
    assert_eq!(ends(text), [end]);
    let white = &read(text).games[0].info.white;
    assert_eq!((white.name.as_deref(), white.rating), (Some("playerB"), Some(1765.0)));
}

#[test]
fn an_incomplete_diagram_is_reported() {
    let bare = drawn(["X", "O", "-"], |_, row| format!("{row}\n"));
    assert_eq!(lines(&read(&bare)), [format!("{BOARD} O ")]);
    assert!(warnings(&bare).contains("does not say who moves, and White is assumed"));
    assert!(rejects(&read(format!("f5f6\n{}O to move", &bare[9..])))[0].contains("8 rows"));
}

#[test]
fn rules_and_a_diagram_of_where_a_game_ends_add_no_game() {
    let diagram = drawn(["X", "O", "-"], |n, row| format!("{n} {row}\n"));
    for text in [
        format!("f5d6c3\n{diagram}"),
        format!("{diagram}f5d6c3\n"),
        "--------\nf5d6c3\n********\n".to_owned(),
    ] {
        assert_eq!(ends(&text), [format!("{BOARD} O")], "{text}");
        assert_eq!(read(text).games[0].start(), Othello::start());
    }
}

#[test]
fn obf_has_its_scores_read_and_its_fillers_skipped() {
    let text = include_str!("../files/obf-no-move.obf");
    assert_eq!(ends(text), text.lines().map(|line| &line[..66]).collect::<Vec<_>>());
    assert_eq!(read(text).games[0].solutions.len(), 3);
    for scores in ["; D3:+2; G5:-4; PS:-127;", " d3:+2 g5:-4", ";D3 : 2, G5 : -4 % F4:+9"] {
        let text = format!("{BOARD} O{scores}");
        assert_eq!(ends(&text), [format!("{BOARD} O")]);
        assert_eq!(read(text).games[0].solutions[1], ("g5".parse().unwrap(), Othello::score(-4)));
    }
    assert!(warnings(format!("{BOARD} O; D3:+2; --:+0;")).contains("score for a pass"));
    for unused in ["; D3:+2; G5:-127;", "; D3:+2; G5 -4;", "; G5"] {
        assert!(warnings(format!("{BOARD} O{unused}")).contains("g5 could be"), "{unused}");
    }
}
