//! Whatever is not read is told of.

use kifuforge_game::{Side, Verdict};
use kifuforge_othello::Othello;

use crate::{clean, lines, read, rejects, written};

fn warnings(text: &str) -> String {
    read(text).warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn a_file_of_mixed_formats_counts_every_game() {
    let json = br#"{"position":{"moves":[{"m":"f5"}]}}"#.iter().chain(b"\n").copied().collect();
    let parts: [Vec<u8>; 4] =
        [written("transcript", 1), written("ggf", 1), written("pgn", 1), json];
    for (first, second) in [(0, 1), (1, 0), (1, 2), (2, 1), (3, 0), (0, 3), (3, 1), (2, 3), (0, 2)]
    {
        let read = read([parts[first].as_slice(), &parts[second]].concat());
        assert_eq!(
            read.games.len() + read.rejects.len(),
            2,
            "{first} {second} {:?}",
            rejects(&read)
        );
    }
    assert_eq!(clean([written("transcript", 3), written("pgn", 1)].concat()).len(), 4);
}

#[test]
fn moves_after_other_words_are_read_refused_or_warned_of() {
    for line in ["f5 d6 c3 d3 c4 White plays f4", "f5 d6 c3 d3 c4 (hmm f4 f6 f3"] {
        assert!(warnings(line).contains("f4 could be the next move"), "{line}");
    }
    assert_eq!(warnings("f5 d6 c3 d3 c4 by Player A1 {better than f4}"), "");
    assert!(rejects(&read("f5f6\nf5 d6 с3 d3\n"))[0].contains("move 3"));
    assert_eq!(clean("d3 c3 b3 b2 f5 a3 a1 c1 パス e3"), ["d3c3b3b2f5a3a1c1e3"]);
}

#[test]
fn a_broken_game_in_a_json_array_spares_those_after_it() {
    let (good, bad) =
        (r#"{"position":{"moves":[{"m":"f5"}]}}"#, r#"{"position":{"moves":[{"m":f5"}]}}"#);
    let read = read(format!("[{good},{bad},{good},{good}]\n"));
    assert_eq!((lines(&read).len(), read.rejects.len()), (3, 1));
}

#[test]
fn a_pgn_that_ends_within_a_later_game_is_warned_of() {
    assert!(
        warnings("[Event \"x\"]\n1. f5 d6 *\n\n[Event \"x\"]\n1. f5 f6 2. e6 f4 3")
            .contains("cut short")
    );
}

#[test]
fn a_stated_result_is_read_or_warned_of() {
    let table = |result: &str| format!("black,white,result,moves\nA,B,{result},f5d6c3d3\n");
    let verdict = |result| read(table(result)).games[0].verdict();
    assert_eq!(verdict("W+4"), Some(Verdict::Margin(Othello::score(-4))));
    assert_eq!(verdict("Black wins"), Some(Verdict::Win(Side::Black)));
    assert!(verdict("+4").is_none() && warnings(&table("+4")).contains("\"+4\" is left out"));
}

#[test]
fn a_row_with_more_cells_than_titles_keeps_only_its_moves() {
    let table = "moves,black,white\nf5d6c3d3,Lee, Ann,Bob\n";
    assert!(read(table).games[0].info.black.name.is_none() && warnings(table).contains("titles"));
}

#[test]
fn a_board_in_other_letters_is_a_bad_game() {
    let board = format!("{0}0X------X0{0} X;", "-".repeat(27));
    assert!(rejects(&read(board))[0].contains("square 28 of the board is '0'"));
}
