//! Shogi records as servers, programs and people really write them.

use std::path::Path;

use kifuforge_game::{Game, Side, Verdict};
use kifuforge_records::shogi::transcript;
use kifuforge_shogi::Position;

use crate::shogi::{lines, read, write};

const KIF: &str = "先手：山田太郎\n後手：鈴木一郎\n手数----指手--\n1 ７六歩(77)\n2 ３四歩(33)\n";
const CSA: &str = "N+A\nN-B\nPI\n+\n+7776FU\n-3334FU\n";
const FOUR_MOVES: &str = "7g7f 3c3d 2g2f 8c8d";

fn winner(verdict: Option<Verdict>) -> &'static str {
    match verdict.map(Verdict::winner) {
        None => "none",
        Some(None) => "draw",
        Some(Some(Side::Black)) => "black",
        Some(Some(Side::White)) => "white",
    }
}

/// The moves, the winner and the warnings of a text that has one game.
fn only_game(text: &str) -> (String, &'static str, String) {
    let read = read(text);
    assert!(read.games.len() == 1 && read.rejects.is_empty(), "{text}\n{:?}", lines(text));
    let moves = Vec::from_iter(read.games[0].moves().map(|mv| mv.to_string())).join(" ");
    let warnings = String::from_iter(read.warnings.iter().map(|warning| &*warning.message));
    (moves, winner(read.games[0].verdict()), warnings)
}

#[track_caller]
fn assert_game(text: &str, moves: &str, winner: &str, warning: &str) {
    let found = only_game(text);
    assert_eq!((&*found.0, found.1), (moves, winner), "{text}\n{}", found.2);
    let is_as_expected = found.2.contains(warning) && found.2.is_empty() == warning.is_empty();
    assert!(is_as_expected, "{text}\nwarns: {}", found.2);
}

#[test]
fn every_sample_has_its_final_position_and_its_winner_in_every_format() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/shogi");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), 18);
    for row in table.lines().skip(1) {
        let file = row.split('\t').next().unwrap();
        let first = read(std::fs::read(folder.join(file)).unwrap());
        let is_doubtful = file.contains("foul") || file.contains("false");
        assert_eq!(!first.warnings.is_empty(), is_doubtful, "{file}: {:?}", first.warnings);
        let again = ["csa", "kif", "usi"].map(|format| read(write(format, &first.games)));
        for read in [first].into_iter().chain(again) {
            let [game] = &read.games[..] else { panic!("{file}: {:?}", read.rejects) };
            let found = format!("{file}\t{}\t{}", game.end().position(), winner(game.verdict()));
            assert_eq!(found, row);
        }
    }
}

#[test]
fn a_result_of_kif_is_read_wherever_and_however_it_is_written() {
    for (winner, endings) in [
        (
            "white",
            "3 投了|3. 投了|3 Time-up|3 時間切れ (0:01/00:00:01)|投了|▲投了|3 先手投了|\
             *時間切れにて終局|*後手の勝ち|# 後手の勝ち|まで2手で後手の勝ち|まで、２手で後手勝ち。|\
             まで2手で鈴木の勝ち|まで2手で鈴木一郎四段の勝ち|まで2手で先手の時間切れ負け|\
             以上、2手で後手の勝ちとなりました。|後手が先手に勝ち|結果：後手勝ち|勝者：△|勝者：鈴木一郎|\
             White wins by resignation|0-1|3 中断\nまで2手で後手の勝ち|3 接続切れ\nまで2手で後手の勝ち|\
             終了日時：2024/01/02\n結果：後手の勝ち",
        ),
        ("black", "3 反則勝ち|*反則手にて終局|まで2手で先手の反則勝ち|3 不戦勝|結果：先手|1-0"),
        (
            "draw",
            "3 持将棋|3 最大手数|3 引き分け|千日手成立|まで2手で千日手指し直し|まで2手で持将棋引き分け|まで2手で千日手|結果：引き分け",
        ),
        (
            "none",
            "3 中断|3 封じ手|まで2手|まで2手で中断|*よろしくお願いします|△転載はご遠慮ください。",
        ),
    ] {
        for ending in endings.split('|') {
            assert_game(&format!("{KIF}{ending}\n"), "7g7f 3c3d", winner, "");
        }
    }
    assert_game(&format!("結末：投了\n勝者：△\n{KIF}"), "7g7f 3c3d", "white", "");
}

#[test]
fn the_results_that_servers_add_to_csa_are_read() {
    for (winner, endings) in [
        ("white", "LOSE:RESIGN|LOSE:TIMEUP|GOTE_WIN_TORYO|%TIMEOUT|#RESIGN|'後手の勝ち"),
        ("white", "'summary:time up:A lose:B win|'summary:abnormal:B win:A lose|%TORYO\nNice game"),
        ("black", "SENTE_WIN_DISCONNECT|WIN:DISCONNECT|%CHUDAN\n'summary:abnormal:A win:B lose"),
        ("draw", "DRAW_SENNICHITE|DRAW:SENNICHITE|'summary:max_moves:A draw:B draw"),
    ] {
        for ending in endings.split('|') {
            assert_game(&format!("{CSA}{ending}\n"), "7g7f 3c3d", winner, "");
        }
    }
    let wars = "+7776FU,L600\t-3334FU,L589\tGOTE_WIN_TORYO\n";
    assert_eq!(lines(wars.repeat(2)), ["startpos moves 7g7f 3c3d resign"; 2]);
    let late = read(format!("{CSA}'summary:time up:A lose:B win\n"));
    assert!(write("csa", &late.games).ends_with(b"%TIME_UP\n"));
}

#[test]
fn a_result_that_is_not_used_draws_a_warning() {
    let unread = "does not say who won";
    for (start, ending, winner, warning) in [
        (KIF, "3 トライ", "none", unread),
        (KIF, "3 反則", "none", unread),
        (KIF, "*接続切れにて終局", "none", unread),
        (KIF, "まで2手で佐藤の勝ち", "none", unread),
        (KIF, "角を交換すれば先手の勝ち", "none", unread),
        (KIF, "3 中断\n*以下先手の勝ち", "none", unread),
        (KIF, "3 投了\nまで2手で先手の勝ち", "black", "\"3 投了\" is left out"),
        (KIF, "5 投了", "white", "moves may be missing"),
        (KIF, "まで64手で後手の勝ち", "white", "moves may be missing"),
        (CSA, "%FORFEIT", "none", unread),
        (CSA, "#LOSE", "none", unread),
        (CSA, "%KACHI", "black", "27-point rule"),
        (CSA, "%KACHI\n'summary:illegal kachi:A lose:B win", "white", "\"%KACHI\" is left out"),
        ("startpos moves 7g7f 3c3d", " # a lost game", "none", unread),
    ] {
        assert_game(&format!("{start}{ending}\n"), "7g7f 3c3d", winner, warning);
    }
}

#[test]
fn an_illegal_last_move_loses_only_if_the_record_says_so() {
    let kif = format!("{KIF}3 ７四歩(76)\n");
    for text in [
        format!("{kif}*反則手にて終局\n"),
        format!("{kif}4 反則\n"),
        format!("{kif}4 投了\nまで3手で後手の勝ち\n"),
        format!("{CSA}+7674FU\n'summary:illegal move:A lose:B win\n"),
        "▲７六歩 △３四歩 ▲５五歩成 まで3手で先手の反則負け".into(),
        "moves 7g7f 3c3d 7f7d win".into(),
    ] {
        assert_game(&text, "7g7f 3c3d", "white", "kept up to its foul");
    }
    for ending in ["", "4 投了\n", "まで3手で先手の勝ち\n"] {
        assert!(lines(format!("{kif}{ending}"))[0].contains("move 3, 7f7d"), "{ending}");
    }
}

#[test]
fn moves_are_read_with_any_numbers_marks_and_punctuation() {
    for text in [
        "1.７六歩(77)\n2.３四歩(33)\n3) ２六歩(27)\n4: ８四歩(83)",
        "1７六歩(77)\n2３四歩(33)\n3２六歩(27)\n4８四歩(83)",
        "１手目　▲７六歩\n２手目　△３四歩\n３手目　▲２六歩\n４手目　△８四歩",
        "1. ▲７六歩 △３四歩\n2. ▲２六歩 △８四歩",
        "1 ７六歩(77) 2 ３四歩(33) 3 ２六歩(27) 4 ８四歩(83)",
        "７六歩(77)\n３四歩(33)\n２六歩(27)\n８四歩(83)",
        "[1] ７六歩(77)\n(2) ３四歩(33)\n第3手 ２六歩(27)\n004 ８四歩(83)",
        "手合割：平手\n初手から ７六歩 ３四歩 ２六歩 ８四歩 と進む",
        "moves: 7g7f 3c3d 2g2f 8c8d\0",
        "76歩 34歩 26歩 84歩",
        "▼７六歩→▽３四歩→☗２六歩!?→☖８四歩",
        "▲７六歩（角道を開ける）△３四歩、\n▲２六歩　居飛車\n△８四歩（第１図）",
        "棋譜：▲７六歩△３四歩▲２六歩△８四歩",
        "初手から▲７六歩△３四歩▲２六歩△８四歩と進んだ。",
        "▲７六歩 △３四歩\n解説：ここが分かれ道\n変化が多い\n▲２六歩 △８四歩と進んだ。",
        "2024 年度大会\n1 ７六歩(77)\n2 ３四歩(33)\n休憩：10分\n3 ２六歩(27)\n4 ８四歩(83)",
        "Practice game\n-----\n+7776FU -3334FU\n+2726FU,T1,-8384FU",
        "1. 7g7f 3c3d 2. 2g2f,8c8d",
        "position startpos\nmoves 7g7f 3c3d 2g2f 8c8d",
        "position_startpos_moves_7g7f_3c3d_2g2f_8c8d",
    ] {
        assert_game(text, FOUR_MOVES, "none", "");
    }
}

#[test]
fn an_article_gives_its_moves_with_a_warning() {
    for text in [
        "初手▲７六歩に△３四歩と応じ、\nさらに▲２六歩△８四歩と進んだ。",
        "▲７六歩 △３四歩\n以下、▲２六歩 △８四歩",
    ] {
        assert_game(text, FOUR_MOVES, "none", "among other words");
    }
}

#[test]
fn moves_that_are_not_played_draw_a_warning() {
    for text in [
        "▲７六歩 △３四歩 ▲２六歩 △８四歩\n次の一手は▲２五歩です。",
        "▲７六歩 △３四歩 ▲２六歩 △８四歩\n▲２五歩が有力。",
        "▲７六歩 △３四歩 ▲２六歩 △８四歩（▲２五歩が有力）",
        "▲７六歩 △３四歩\nここで▲６六歩△６二銀も一局。\n▲２六歩 △８四歩",
        "▲７六歩△３四歩の研究\n▲７六歩 △３四歩 ▲２六歩 △８四歩",
        "1 ７六歩(77)\n2 ３四歩(33) △８四歩もある\n3 ２六歩(27)\n4 ８四歩(83)",
        "▲７六歩 △３四歩 ▲２六歩 △８四歩\nP-2e P-8e",
        "▲７六歩 △３四歩 ▲２六歩 △８四歩\n2f2e 8d8e",
        "PI\n+\n+7776FU\n-3334FU\n+2726FU\n-8384FU\n2625FU",
    ] {
        assert_game(text, FOUR_MOVES, "none", "like moves");
    }
    for (text, fault) in [
        ("手合割：平手\n1 P-7f\n2 P-3d\n", "its moves cannot be read"),
        ("▲７六歩 △３四ふ ▲２六歩\n", "is no move"),
        ("1 ７六歩(77)\n2 ３四", "is no move"),
        ("手合割：平手\n攻方の持駒：金\n", "names no side"),
    ] {
        assert!(lines(text)[0].contains(fault), "{text}: {:?}", lines(text));
    }
}

#[test]
fn games_of_kif_are_told_apart_and_keep_their_own_facts() {
    for (between, game) in [
        ("", "▲７六歩 △３四歩\nまで2手で後手の勝ち\n"),
        ("", "第1局\n▲７六歩 △３四歩 ▲投了\n"),
        ("", "対局ID：7\n先手：A\n▲７六歩 △３四歩\n勝者：後手\n"),
        ("変化：2手\n2 ８四歩(83)\n", "対局ID：7\n1 ７六歩(77)\n2 ３四歩(33)\n3 投了\n"),
        ("変化：1手\n▲２六歩\n", "先手：A\n▲７六歩 △３四歩\nまで2手で後手の勝ち\n"),
    ] {
        let read = read([game; 2].join(between));
        assert_eq!((read.games.len(), read.warnings.len()), (2, 0), "{game}");
        assert_eq!(read.games[0], read.games[1]);
        assert_eq!(transcript(&read.games[0]), "position startpos moves 7g7f 3c3d resign");
    }
}

#[test]
fn a_header_may_have_several_facts_on_a_line_and_a_remark_on_the_handicap() {
    for names in
        ["先手：A 1級　後手：B", "▲先手: A 1級 / △後手: B", "棋戦：例会、先手：A 1級、後手：B"]
    {
        let game = read(format!("{names}\n備考：残り 先手：3分\n▲７六歩")).games.remove(0);
        let found = [game.info.black.name, game.info.white.name].map(Option::unwrap);
        assert_eq!(found, ["A 1級", "B"], "{names}");
    }
    for name in ["二枚落ち（指導対局）", "２枚落ち", "飛車角落ち　※上手が先"]
    {
        assert_eq!(lines(format!("手合割：{name}\n")), lines("PI82HI22KA\n-\n"), "{name}");
    }
}

#[test]
fn jkf_is_read_with_or_without_origins_and_from_any_start() {
    let normal = r#"{"header":{"先手":"A"},"initial":{"preset":"HIRATE"},"moves":[{},
        {"move":{"color":0,"from":{"x":7,"y":7},"to":{"x":7,"y":6},"piece":"FU"},
         "time":{"now":{"m":1,"s":5}},"comments":["a } brace"],"forks":[[{"special":"CHUDAN"}]]},
        {"special":"TIME_UP"}]}"#;
    let game = read(normal).games.remove(0);
    assert_eq!(transcript(&game), "position startpos moves 7g7f resign");
    assert_eq!(game.turns()[0].time.unwrap().as_secs(), 65);
    assert_eq!(game.info.comments[0].text, "a } brace");
    assert_eq!(game.info.black.name.as_deref(), Some("A"));
    assert_eq!(read(format!("[{normal},\n{normal}]")).games.len(), 2);
    let damaged = read(format!("{normal}\n{}\n{normal}", &normal[..40]));
    assert_eq!((damaged.games.len(), damaged.rejects.len()), (2, 1));

    let bare = r#"{"header":{},"initial":{"preset":"HI"},"moves":[{},
        {"move":{"to":{"x":5.0,"y":"2"},"piece":"ki","relative":"R"}}]}"#;
    assert_eq!(lines(bare), lines("PI82HI\n-\n-6152KI\n"));

    let mut board = vec![vec![serde_json::json!({}); 9]; 9];
    board[0][1] = serde_json::json!({"color": 1, "kind": "OU"});
    let data = serde_json::json!({"color": 0, "board": board, "hands": [{"KI": 2}, {"FU": 1}]});
    let set =
        format!(r#"{{"header":{{}},"initial":{{"preset":"OTHER","data":{data}}},"moves":[]}}"#);
    assert_eq!(lines(set), ["sfen 9/8k/9/9/9/9/9/9/9 b 2Gp 1"]);
}

#[test]
fn sfen_is_read_as_web_addresses_have_it() {
    let joined = format!("sfen {} 1", Position::start()).replace(' ', "_");
    assert_eq!(joined.parse::<Position>().unwrap(), Position::start());
    let board = "4k4/9/4+P4/9/9/9/9/9/9";
    for address in [
        format!("https://example.org/analysis/standard/{board}_b_G_1"),
        format!("https://example.org/?sfen={}%20b%20G%201", board.replace('+', "%2B")),
    ] {
        assert_eq!(lines(address), [format!("sfen {board} b G 1")]);
    }
}

#[test]
fn kif_is_written_with_standard_endings_only_and_warns_of_several_games() {
    for (old, standard) in [("最大手数", "持将棋"), ("引き分け", "持将棋"), ("封じ手", "中断")]
    {
        let kif = write("kif", &read(format!("{KIF}3 {old}\n")).games);
        assert!(kif.ends_with(format!("3 {standard}\n").as_bytes()), "{old}");
    }
    let limited = read(format!("{KIF}3 最大手数\n")).games;
    assert!(write("csa", &limited).ends_with(b"%MAX_MOVES\n"));

    let mut writer = kifuforge_records::shogi::formats().writer("kif", Vec::new()).unwrap();
    writer.write(&limited[0]).unwrap();
    assert_eq!(writer.remark(), None);
    writer.write(&limited[0]).unwrap();
    assert!(writer.remark().unwrap().contains("one game to a file"));
}
