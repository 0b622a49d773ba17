//! Whatever is not read is reported.

use kifuforge_game::{Side, Verdict};
use kifuforge_othello::Othello;

use crate::{clean, lines, read, rejects, warnings, written};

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
    assert!(verdict("+4").is_none() && warnings(table("+4")).contains("\"+4\" is left out"));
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

#[test]
fn a_square_that_is_set_apart_from_the_game_is_warned_of_and_not_played() {
    let file = include_str!("../files/trailing-square.txt");
    assert_eq!(clean(file), ["f5d6c5f4e3c6f6"]);
    let tails = "  <- E2?| <-- e2| ← e2| => e2| -> e2| → e2| E2| e2?| ... e2|  e2|\te2|, e2|; e2\
                 |: e2| (e2)| [e2]| # e2| * e2| 👍 e2| 34-30 e2| +4 e2| e2 is better| best: E2\
                 | -- e2 is better| ※e2が最善|->e2| => e2 f3 g4 g3 h3";
    for tail in tails.split('|') {
        let line = format!("f5d6c5f4e3c6f6{tail}\n");
        assert_eq!(clean(&line), ["f5d6c5f4e3c6f6"], "{line}");
        assert!(warnings(&line).contains("e2 could be the next move"), "{line}");
    }
    for tail in [" <- e2", " E2?", " / e2", "   E2", " -> e2 f3"] {
        let line = format!("f5 d6 c5 f4 e3 c6 f6{tail}\n");
        assert_eq!(clean(&line), ["f5d6c5f4e3c6f6"], "{line}");
        assert!(warnings(&line).contains("e2 could be the next move"), "{line}");
    }
    for below in ["E2?", "-> e2"] {
        assert_eq!(lines(&read(format!("f5d6c5f4e3c6f6\n{below}\n"))), ["f5d6c5f4e3c6f6"]);
    }
    assert_eq!(clean("[Event \"x\"]\n1. f5 d6 2. c5 <- f4?\n*"), ["f5d6c5"]);
}

#[test]
fn any_unused_text_that_looks_like_moves_is_warned_of() {
    for text in [
        "f5d6c3 <- A1?",
        "f5d6c3 but a1 was missed",
        "f5d6c3 {or h8 h7}",
        "after a1 b2 came f5d6c3d3",
        "[Event \"x\"]\n1. f5 d6 * and then c3 d3\n",
        "(;GM[Othello]B[f5];)\nthen d6 c3\n",
    ] {
        assert!(warnings(text).contains("looks like moves"), "{text}");
    }
}

#[test]
fn a_result_beside_a_transcript_is_used_or_warned_of() {
    let (win, lead) = (Verdict::Win(Side::White), Verdict::Margin(Othello::score(-4)));
    for (tail, verdict) in [
        (" 30-34", lead),
        (" (30-34)", lead),
        (" 30 - 34", lead),
        (",30-34", lead),
        ("\tW+4", lead),
        (" W+4", lead),
        (" White wins by 4.", lead),
        (" {White wins}", win),
        (" Black resigns", win),
        (" 白の勝ち", win),
    ] {
        let read = read(format!("f5d6c3{tail}\n"));
        assert_eq!((read.games[0].verdict(), read.warnings), (Some(verdict), vec![]), "{tail}");
    }
    for text in [
        "f5d6c3 +4",
        "f5d6c3-4",
        "f5d6c3 30:34",
        "f5d6c3 resigns",
        "f5d6c3 and Ann won",
        "Ann 30-34 Bob: f5d6c3",
        "moves,verdict\nf5d6c3,1-0\n",
        "[Event \"x\"]\n1. f5 d6 resigns\n",
        "(;GM[Othello]RE[lost]B[f5];)",
        "(;GM[2]RE[Ann];B[f5])",
        r#"{"moves":"f5d6","winner":1}"#,
    ] {
        assert_eq!(read(text).games[0].verdict(), None, "{text}");
        assert!(warnings(text).contains("does not say who won"), "{text}");
    }
}

#[test]
fn a_named_winner_or_loser_overrules_the_order_of_a_score() {
    let (win, lead) = (Verdict::Win(Side::White), Verdict::Margin(Othello::score(-24)));
    let leads = "White wins 44-20|White won 44-20|44-20 White wins|White wins by 44-20|白勝ち 44-20\
                 |44-20 for White|White 44-20|White wins (44-20)|44-20 (White wins)|White wins 20-44\
                 |44-20 {White wins}|Black loses 44-20|White 44 - Black 20|Black 20 - White 44\
                 |W+24 44-20|白の24石差勝ち";
    let wins =
        "Black resigns 20-10|Black resigns at 5-5|White wins on time 30-10|Black lost on time";
    for (results, verdict) in [(leads, lead), (wins, win)] {
        for result in results.split('|') {
            for text in [
                format!("f5d6c3d3c4f4 {result}\n"),
                format!("moves,result\nf5d6c3d3,{result}\n"),
                format!("[Result \"{result}\"]\n1. f5 d6 *\n"),
                format!("[Event \"x\"]\n1. f5 d6 {result}\n"),
                format!("(;GM[2];B[f5];W[d6]C[{result}])"),
            ] {
                let read = read(&text);
                // In PGN, parentheses open a variation.
                let is_variation = text.starts_with("[Event") && text.contains("(44");
                let verdict = Some(if is_variation { win } else { verdict });
                assert_eq!((read.games[0].verdict(), read.warnings), (verdict, vec![]), "{text}");
            }
        }
    }
}

#[test]
fn the_disc_counts_beside_a_position_are_no_result() {
    let empty = "--------\n";
    let diagram = format!(
        "{empty}-------- Black: 2\n-------- White: 2\n---OX---\n---XO---\n{}X to move\n",
        empty.repeat(3)
    );
    for text in [&format!("{diagram}f5 d6\n"), "f5d6c3 Black 5, White 2\n"] {
        let read = read(text);
        assert_eq!((read.games[0].verdict(), read.warnings), (None, vec![]), "{text}");
    }
}

#[test]
fn a_score_whose_owner_is_in_doubt_is_warned_of() {
    for result in [
        "Ann won 44-20",
        "White took it 44-20",
        "Black 20-44",
        "44-20 (White was lucky to win)",
        "White never wins 44-20",
        "Ann as Black 20, Bob as White 44",
        "Black resign",
    ] {
        for text in [format!("f5d6c3d3 {result}\n"), format!("[Result \"{result}\"]\n1. f5 *\n")] {
            assert_eq!(read(&text).games[0].verdict(), None, "{text}");
            assert!(warnings(&text).contains("does not say who won"), "{text}");
        }
    }
}

#[test]
fn a_result_in_another_tag_or_a_comment_is_used_or_warned_of() {
    for text in [
        "[Winner \"White\"]\n1. f5 d6 *\n",
        "[Winner \"Bob\"][White \"Bob\"]\n1. f5 d6 *\n",
        "[Termination \"w won by resignation\"]\n1. f5 d6 *\n",
        "[Black \"a\"][White \"b\"][Termination \"b won by resignation\"]\n1. f5 d6 *\n",
        "[Event \"x\"]\n1. f5 d6 2. c3 d3 {White wins on time}\n",
        "[Event \"x\"]\n1. f5 d6 * {White wins}\n",
        "[Result \"0-1\"][Termination \"time forfeit\"]\n1. f5 {Black wins a disc} d6 0-1\n",
        "(;GM[2]SZ[8];B[f5];W[d6]C[White wins])",
        "winner,black,white,moves\nb,a,b,f5d6c3d3\n",
    ] {
        let read = read(text);
        let win = Some(Verdict::Win(Side::White));
        assert_eq!((read.games[0].verdict(), read.warnings), (win, vec![]), "{text}");
    }
    for text in [
        "[Termination \"time forfeit\"][Result \"*\"]\n1. f5 d6 *\n",
        "[Winner \"Ann\"]\n1. f5 d6 *\n",
        "[Event \"x\"]\n1. f5 {White wins} d6 *\n",
        "(;GM[2];B[f5];W[d6]C[Ann resigned])",
        "(;GM[2]GC[White wins];B[f5])",
    ] {
        assert_eq!(read(text).games[0].verdict(), None, "{text}");
        assert!(warnings(text).contains("does not say who won"), "{text}");
    }
    assert_eq!(warnings("[Termination \"unterminated\"]\n1. f5 d6 {Black} *\n"), "");
}

#[test]
fn a_result_that_another_or_the_board_contradicts_is_warned_of() {
    assert!(warnings("[Result \"1-0\"]\n1. f5 d6 0-1\n").contains("an earlier one differs"));
    let wipe_out = "d3c3b3d2e1d6d7e3f4";
    assert!(warnings(format!("{wipe_out} 0-1")).contains("the board shows a win for Black"));
    assert_eq!(warnings(format!("{wipe_out} 1-0")), "");
}

#[test]
fn a_resignation_in_othello_quest_is_that_of_the_side_to_move() {
    let game = r#"{"position":{"moves":[{"m":"f5"},{"t":9,"s":"LOSE:RESIGN"}]}}"#;
    assert_eq!(read(game).games[0].verdict(), Some(Verdict::Win(Side::Black)));
}
