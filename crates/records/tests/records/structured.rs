use kifuforge_game::{Game, Label, Side, Verdict};
use kifuforge_othello::Othello;
use kifuforge_records::Cause;
use kifuforge_records::othello::{self, ggf};

use crate::{clean, lines, read, rejects, written};

fn causes(text: &str) -> Vec<Cause> {
    read(text).rejects.iter().map(|reject| reject.fault.cause()).collect()
}

#[test]
fn pgn_has_its_main_line_read_and_its_comments_kept() {
    let text = "[Black \"Player \"A1\"\"]\n[BlackElo \"1,500\"]\n[Result \"0-1\"]\n\
                1. f5 {better than d3} d6 $1 (1... f6 (1... f4) 2. e6) 2. c3! ; or c4\n\
                [Event \"next\"]\n1. d3 c5 *\n1. e6 f4 1-0";
    assert_eq!(clean(text), ["f5d6c3", "d3c5", "e6f4"]);
    let game = &read(text).games[0];
    assert_eq!(game.info.black.name.as_deref(), Some("Player \"A1\""));
    assert_eq!(game.info.black.rating, Some(1500.0));
    assert_eq!(game.info.comments[0].text, "better than d3");
    assert_eq!(game.verdict(), Some(Verdict::Win(Side::White)));
}

#[test]
fn a_broken_game_spares_the_next_in_every_format() {
    for text in [
        "[Event \"a\"]\n1. f5 {lost brace\n[Event \"b\"]\n1. f5 d6 *",
        "[Event \"a\"]\n1. f5 Nf3 2. c3 *\n[Event \"b\"]\n1. f5 d6 *",
        "(;GM[Othello]PB[cut sho\n(;GM[Othello]B[f5]W[d6];)",
        "(;GM[Othello]B[f5]B[d6];)(;GM[Othello]B[f5]W[d6];)",
        "GM[Othello]B[f5];)\n(;GM[Othello]B[f5]W[d6];)",
        "(;FF[4]GM[2];B[zz])(;FF[4]GM[2];B[fe];W[df])",
        "{\"position\":{\"moves\":[{\"m\n{\"position\":{\"moves\":[{\"m\":\"f5\"},{\"m\":\"d6\"}]}}",
    ] {
        let read = read(text);
        assert_eq!((lines(&read), read.rejects.len()), (vec!["f5d6".to_owned()], 1), "{text}");
    }
}

#[test]
fn other_sizes_and_anti_games_are_counted() {
    let text = "(;GM[Othello]TY[10]B[f5];)(;GM[Othello]TY[s8a]B[f5];)(;GM[1]SZ[19];B[dd])";
    assert_eq!(causes(text), [Cause::OtherVariant; 3]);
}

#[test]
fn ggf_gives_komi_back_and_takes_no_bid_for_a_move() {
    let read = read("(;GM[Othello]PB[x[1]]TY[8k]KB[e6//1]KM[-0.5]RE[+8.5]B[f5//1:02.5];)");
    assert_eq!(lines(&read), ["f5"]);
    assert_eq!(read.games[0].verdict(), Some(Verdict::Margin(Othello::score(8))));
    assert_eq!(read.games[0].info.black.name.as_deref(), Some("x[1]"));
    assert_eq!(read.games[0].turns()[0].time.unwrap().as_millis(), 62_500);
}

#[test]
fn one_ggf_game_keeps_its_last_pass() {
    let board = format!("O*{}OO------OO{}", "-".repeat(25), "-".repeat(27));
    let game = ggf::parse(&format!("(;GM[Othello]BO[8 {board} *]B[PA//3.1];)")).unwrap();
    assert_eq!(ggf::parse(&ggf::write(&game)).unwrap().game().side(), Side::White);
}

#[test]
fn sgf_has_its_main_line_read_in_either_notation() {
    assert_eq!(clean("(;GM[2]C[:) d3 \\]]B[fe](;W[d6](;B[cc])(;B[c4]))(;W[f6]))"), ["f5d6c3"]);
}

#[test]
fn the_theoretical_score_labels_the_turn_at_its_depth() {
    let mut file = written("wthor", 1);
    file[23] = 40;
    let mut labels = Vec::new();
    read(&file).games[0].replay(|game, turn| {
        labels.extend(turn.label.map(|label| (game.empties(), game.side(), label)));
    });
    let [(Some(24), side, label)] = labels[..] else { panic!("{labels:?}") };
    assert_eq!(label, Label::Exact(Othello::score(16).for_side(side)));
}

#[test]
fn a_cut_file_gives_its_whole_games_and_says_so() {
    for format in ["wthor", "ggf", "sgf", "pgn", "transcript"] {
        let (file, whole) = (written(format, 4), clean(written(format, 3)));
        for missing in 30..50 {
            let read = read(&file[..file.len() - missing]);
            assert_eq!(lines(&read), whole, "{format} without {missing} bytes");
            assert_eq!(read.rejects.len(), 1);
        }
    }
}

#[test]
fn a_game_past_a_limit_is_refused_alone() {
    let (long, deep) = ("x".repeat(1 << 20), "(".repeat(1001));
    for text in [
        format!("f5d6\nf5 {long}\nf5d6"),
        format!("(;GM[2]B[f5])(;GM[2]C[{long}])(;GM[2]B[f5])"),
        format!("(;GM[2]B[f5])(;GM[2]{deep}(;GM[2]B[f5])"),
        format!("[Event \"\"]\nf5\n[Event \"\"]\nf5 {deep}\n[Event \"\"]\nf5"),
        format!("{{\"moves\":\"f5\"}}\n{{\"a\":{}0\n{{\"moves\":\"f5\"}}", "[".repeat(200)),
    ] {
        let read = read(&text);
        assert_eq!((read.games.len(), causes(&text)), (2, vec![Cause::Limit]), "{text:.40}");
        assert!(rejects(&read)[0].contains("the limit of"));
    }
}

#[test]
fn egaroucid_s_json_is_a_game_with_its_players() {
    let text = include_str!("../files/egaroucid-json.json");
    let game = &read(text).games[0];
    let end = "OOOOOOOXOOOOOOXXOXOXXXXXOXXXXOXXOXXXOXXXOXXOOOXXOXOOXOXXXXXOXXXX O";
    assert_eq!((game.start(), game.end().to_string()), (Othello::start(), end.to_owned()));
    assert_eq!(game.verdict(), Some(Verdict::Margin(Othello::score(8))));
    assert_eq!(game.info.white.name.as_deref(), Some("Player B"));
    assert_eq!(game.info.date.unwrap().to_string(), "2024-04-21");
    assert_eq!(clean(text.replace("\"player\": 1,", "\"player\": \"1\",")), clean(text));
    assert_eq!(causes(&text.replace("\"30\":", "\"lost\":")).len(), 1);
}

#[test]
fn ggf_is_written_with_the_keys_that_nboard_knows_and_no_bracket_in_a_value() {
    let old = "(;GM[Othello]PB[x\\[1\\]]DL[1 2]B[f5]W[d6]B[c3];)";
    let mut writer = othello::formats().writer("ggf", Vec::new()).unwrap();
    writer.write(&read(old).games[0]).unwrap();
    let new = String::from_utf8(writer.finish().unwrap()).unwrap();
    assert!(new.starts_with("(;GM[Othello]PC[]PB[x\\<1\\>]CO[dealt moves: 1 2]RE[?]TI[0]TY[8]BO["));
    assert_eq!(read(new).games, read(old).games);
}

#[test]
fn sgf_is_written_without_passes_and_read_with_or_without() {
    let moves = ";B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1]";
    let old = read(format!("(;GM[2]{moves};B[PA];W[e3])")).games;
    let mut writer = othello::formats().writer("sgf", Vec::new()).unwrap();
    writer.write(&old[0]).unwrap();
    let new = String::from_utf8(writer.finish().unwrap()).unwrap();
    assert!(new.ends_with(&format!("{moves};W[e3])\n")), "{new}");
    assert_eq!(read(new).games, old);
}
