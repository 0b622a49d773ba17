//! The scores that engines leave in the comments of shogi records.

use std::path::Path;

use kifuforge_game::{Label, Record, Score};
use kifuforge_records::{Input, shogi};
use kifuforge_shogi::Shogi;

use crate::shogi::{read, write};

const MOVES: [&str; 6] = ["+7776FU", "-3334FU", "+2726FU", "-8384FU", "+2625FU", "-8485FU"];

/// The mover's points before each turn, with `-` for none.
fn labels(game: &Record<Shogi>) -> String {
    let points = |label: Label| label.score().points().to_string();
    Vec::from_iter(game.turns().iter().map(|turn| turn.label.map_or("-".into(), points))).join(" ")
}

/// A game of CSA with one of `tails` after each move.
fn csa(tails: &[&str]) -> Record<Shogi> {
    let moves =
        String::from_iter(MOVES.iter().zip(tails).map(|(mv, tail)| format!("{mv}{tail}\n")));
    read(format!("PI\n+\n'** 5\n{moves}%TORYO\n'** -9999\n")).games.remove(0)
}

/// A game of KIF with `comment` after its second move.
fn kif(comment: &str) -> Record<Shogi> {
    read(format!("1 ７六歩(77)\n2 ３四歩(33)\n{comment}\n3 ２六歩(27)\n4 投了\n")).games.remove(0)
}

#[test]
fn floodgates_score_is_blacks_and_labels_the_position_before_its_move() {
    let game = csa(&["\nT3\n'** 30 -3334FU #1234", "\n'** 45\nT1", "\n'**-12.4", ",T2,'* +7 2f2e"]);
    assert_eq!((labels(&game), game.info.comments), ("30 -45 -12 -7".into(), vec![]));
    let game =
        csa(&["\n'* 30 -3334FU", "\n'* 45", "\n'** 読み筋", "\n'** 3 つの候補", "\n'** inf"]);
    assert_eq!((labels(&game), game.info.comments.len()), ("30 - - - -".into(), 1));
}

#[test]
fn a_mate_in_any_engines_numbers_is_a_sure_win() {
    let game = csa(&["\n'** 29999", "\n'** 31995", "\n'** 100000", "\n'** -99999999999"]);
    assert_eq!(labels(&game), "29999 -30000 30000 30000");
}

#[test]
fn a_zero_that_was_not_searched_is_no_label() {
    let [zero, with_line, ten] = ["\n'** 0", "\n'** 0 +1716FU", "\n'** 10 +1716FU"];
    assert_eq!(labels(&csa(&[with_line, zero, ten, zero, with_line, zero])), "- - 10 - 0 -");
    assert_eq!(labels(&csa(&[ten, "\n'** 10", zero, zero, ten, ""])), "10 -10 - 0 10 -");
}

#[test]
fn scores_from_whites_own_view_are_left_out_with_a_warning() {
    let round = "+2838HI\n'** 900\n-8272HI\n'** -800\n+3828HI\n'** 900\n-7282HI\n'** -800\n";
    let found = read(format!("PI\n+\n{}", round.repeat(3)));
    assert_eq!(labels(&found.games[0]), ["900 -"; 6].join(" "));
    assert!(found.warnings[0].message.starts_with("White's scores are left out"));
}

#[test]
fn in_kif_a_players_score_is_of_the_position_before_and_an_analysis_of_that_after() {
    for (comment, expected) in [
        ("**評価値=80", "- -80 -"),
        ("*#評価値=-60", "- - -60"),
        ("**詰み=先手勝ち:15手\n*#詰み=後手勝ち", "- -30985 -30000"),
        ("** 25 +2726FU", "- -25 -"),
        ("**対局 時間 00:01.0 深さ 9/12 評価値 33 読み筋 △３四歩(33)", "- -33 -"),
        ("**解析 0 ○ 候補2 評価値 1 読み筋\n**解析 0 ○ 候補1 深さ 9 評価値 44↑ 読み筋", "- - 44"),
        ("**解析 0 評価値 -詰 4 読み筋", "- - -30996"),
        ("*#指し手[72]△３四歩  ▲２六歩\n*#推奨手[29]△８四歩", "- - 72"),
        ("*ここの 評価値 300 は怪しい\n* 25", "- - -"),
    ] {
        let game = kif(comment);
        assert_eq!(labels(&game), expected, "{comment}");
        assert_eq!(game.info.comments.len(), comment.lines().count(), "{comment}");
    }
}

#[test]
fn labels_survive_csa_and_kif_and_count_before_older_comments() {
    let mut game = kif("*#評価値=-60");
    for (turn, points) in game.turns_mut().zip([12, 34, -30_000]) {
        turn.label = Some(Label::Estimate(Score::new(points)));
    }
    for format in ["csa", "kif"] {
        let again = read(write(format, std::slice::from_ref(&game))).games.remove(0);
        assert_eq!(
            (labels(&again), &again.info.comments),
            ("12 34 -30000".into(), &game.info.comments)
        );
    }
    assert!(String::from_utf8(write("csa", &[game])).unwrap().contains("-3334FU\n'** -34\n"));
}

#[test]
#[ignore = "needs KIFUFORGE_DATA"]
fn data_the_scores_of_real_games_are_labels() {
    let root = std::env::var_os("KIFUFORGE_DATA").expect("KIFUFORGE_DATA names the data folder");
    let labels_of = |name: &str| {
        let input = Input::open(&Path::new(&root).join("shogi/samples").join(name)).unwrap();
        labels(&shogi::formats().read_all(input).unwrap().games[0])
    };
    assert!(labels_of("csa/skc__WCSC32_F7_NBS_DLS.csa").starts_with("41 -54 38 -35 "));
    let booked = labels_of("csa/jkf__v2.csa");
    assert!(
        booked.starts_with("104 - 85 - 56 - 50 - 27 - 38 8 ") && booked.ends_with("-30000 30000")
    );
}
