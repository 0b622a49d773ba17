use std::path::PathBuf;
use std::time::Duration;

use kifuforge_game::conformance::random_game;
use kifuforge_game::{Comment, Date, Game, Record, Recorder, Side, Verdict};
use kifuforge_records::shogi;
use kifuforge_records::{Cause, Collected, Input};
use kifuforge_shogi::Shogi;
use proptest::prelude::*;

pub(crate) fn read(bytes: impl AsRef<[u8]>) -> Collected<Shogi> {
    shogi::formats().read_all(Input::bytes("in", bytes.as_ref())).unwrap()
}

/// Each game as a line of USI, or why it was refused.
pub(crate) fn lines(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let read = read(bytes);
    let games = read.games.iter().map(|game| shogi::transcript(game).replace("position ", ""));
    games.chain(read.rejects.iter().map(ToString::to_string)).collect()
}

pub(crate) fn write(format: &str, games: &[Record<Shogi>]) -> Vec<u8> {
    let mut writer = shogi::formats().writer(format, Vec::new()).unwrap();
    games.iter().for_each(|game| writer.write(game).unwrap());
    writer.finish().unwrap()
}

#[test]
fn the_reason_of_an_ending_and_the_facts_of_a_header_survive_a_conversion() {
    let converted =
        |text: &str, format| String::from_utf8(write(format, &read(text).games)).unwrap();
    for (csa, kif) in [
        ("TORYO", "投了"),
        ("TIME_UP", "切れ負け"),
        ("KACHI", "入玉勝ち"),
        ("ILLEGAL_MOVE", "反則負け"),
        ("SENNICHITE", "千日手"),
        ("CHUDAN", "中断"),
    ] {
        let as_kif = converted(&format!("$SITE:将棋会館\nPI\n+\n+7776FU\n%{csa}\n"), "kif");
        assert!(as_kif.trim_end().ends_with(kif) && as_kif.contains("場所：将棋会館"), "{as_kif}");
        let again = converted(&as_kif, "csa");
        assert!(
            again.ends_with(&format!("%{csa}\n")) && again.contains("$SITE:将棋会館"),
            "{again}"
        );
    }
    let foul = "PI\n+\n+7776FU\n%-ILLEGAL_ACTION\n";
    assert!(converted(foul, "csa").ends_with("%-ILLEGAL_ACTION\n"));
    assert!(converted(foul, "kif").contains("反則負け"));
}

#[test]
fn csa_keeps_what_it_knows_in_shift_jis_too() {
    let text = "V2.2\r\nN+先手, A'B\r\n$EVENT:名人戦\r\n$START_TIME:2003/05/03 10:30:00\r\nPI\r\n+\r\n\
                +7776FU,T12\r\n'* 定跡\r\n-3334FU\r\n%TORYO\r\n";
    let game = read(encoding_rs::SHIFT_JIS.encode(text).0).games.remove(0);
    assert_eq!(game.info.black.name.as_deref(), Some("先手, A'B"));
    assert_eq!(
        (game.info.event.as_deref(), game.info.date),
        (Some("名人戦"), Date::new(2003, Some(5), Some(3)))
    );
    assert_eq!(game.turns()[0].time, Some(Duration::from_secs(12)));
    assert_eq!(game.info.comments, [Comment::new(1, "定跡")]);
    assert_eq!(game.verdict(), Some(Verdict::Win(Side::White)));
}

#[test]
fn a_start_is_a_handicap_or_single_pieces_with_all_the_rest() {
    assert_eq!(lines("PI82HI\n-\n"), lines("手合割：飛車落ち\n"));
    assert_eq!(
        lines("P-11OU\nP+23KI00GI00GI\nP-00AL\n+\n"),
        ["sfen 8k/9/7G1/9/9/9/9/9/9 b 2S2r2b3g2s4n4l18p 1"]
    );
    assert!(lines("PI82KA\n-\n")[0].contains("is no part of a position (line 1)"));
}

#[test]
fn a_bad_game_costs_no_neighbour_with_or_without_a_slash() {
    for (between, good, bad) in [
        ("/\n", "PI\n+\n+7776FU\n", "PI\n+\n+7775FU\n-3334FU\n"),
        ("", "PI\n+\n+7776FU\n", "PI\n+\n+7776KY\n"),
        ("", "手合割：平手\n1 ７六歩(77)\n", "手合割：平手\n1 ７六歩(77)\n3 ２六歩(27)\n"),
        ("", "先手：A\n▲７六歩\n", "先手：B\n▲５八金\n"),
        ("", "startpos moves 7g7f\n", "startpos moves 7g7f x 3c3d\n"),
    ] {
        let read = read([good, bad, good].join(between));
        assert_eq!((read.games.len(), read.rejects.len()), (2, 1), "{bad}");
    }
}

#[test]
fn a_game_that_ends_in_a_foul_is_kept_up_to_it_with_a_warning() {
    for text in
        ["PI\n+\n+7776FU\n-3335FU\n%ILLEGAL_MOVE\n", "1 ７六歩(77)\n2 ３五歩(33)\n3 反則勝ち\n"]
    {
        assert_eq!(lines(text), ["startpos moves 7g7f resign"]);
        assert!(read(text).warnings[0].to_string().contains("kept up to its foul: move 2, 3c3e"));
    }
}

#[test]
fn ki2_tells_pieces_apart_by_their_way_and_reads_only_the_main_line() {
    let text = "▲５八金右 △５二金右\n*▲１六歩 is a comment\n▲６八金寄 △６二金 ▲７八金上\nまで5手で先手の勝ち\n\n変化：1手\n▲２六歩\n";
    assert_eq!(lines(text), ["startpos moves 4i5h 6a5b 5h6h 5b6b 6i7h resign"]);
}

#[test]
fn a_game_past_the_limits_is_refused() {
    let long = format!("PI\n+\n{}", "'a comment\n".repeat(120_000));
    assert_eq!(read(long).rejects[0].fault.cause(), Cause::Limit);
    assert!(
        lines(format!("startpos moves {}", "5i5h 5a5b 5h5i 5b5a ".repeat(2600)))[0]
            .contains("10,000 plies")
    );
}

/// A stretch of a random game, with a stated result and a name.
fn game() -> impl Strategy<Value = Record<Shogi>> {
    let verdict = prop::option::of(prop::sample::select(
        &[Verdict::DRAW, Verdict::Win(Side::Black), Verdict::Win(Side::White)][..],
    ));
    let first = prop_oneof![Just(0), 0..200_usize];
    (any::<u64>(), first, 0..120_usize, verdict, "[a-z][ -~歩：▲]{0,8}x").prop_map(
        |(seed, first, length, verdict, name)| {
            let (whole, mut game) = (random_game::<Shogi>(seed), Shogi::start());
            whole.moves().take(first).for_each(|mv| _ = game.play(mv));
            let mut recorder = Recorder::new(game.position());
            whole.moves().skip(first).take(length).for_each(|mv| _ = recorder.play(mv).unwrap());
            let mut record = recorder.finish(verdict);
            record.info.white.name = Some(name);
            record
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn what_is_written_is_read_again(mut games in prop::collection::vec(game(), 1..3)) {
        for format in ["csa", "kif"] {
            prop_assert_eq!(&read(write(format, &games)).games, &games, "{}", format);
        }
        games.iter_mut().for_each(|game| game.info = Default::default());
        prop_assert_eq!(read(write("usi", &games)).games, games);
    }

    #[test]
    fn no_damage_panics_a_reader(
        game in game(),
        format in prop::sample::select(&["csa", "kif", "usi"][..]),
        changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..8),
    ) {
        let mut file = write(format, &[game]);
        for (place, byte) in changes {
            *place.get_mut(&mut file) = byte;
            let _ = shogi::formats().read_all(Input::bytes("in", &file));
        }
    }
}

#[test]
#[ignore = "needs the samples that KIFUFORGE_DATA names"]
fn data_every_shogi_sample_has_its_games_plies_and_final_positions() {
    let folder = PathBuf::from(std::env::var_os("KIFUFORGE_DATA").unwrap()).join("shogi");
    let table = std::fs::read_to_string(folder.join("samples-expected.tsv")).unwrap();
    let differs = |row: &str| {
        let file = row.split('\t').next().unwrap();
        let read = read(std::fs::read(folder.join("samples").join(file)).unwrap());
        let list =
            |of: fn(&Record<Shogi>) -> String| Vec::from_iter(read.games.iter().map(of)).join(";");
        let (plies, finals) = (
            list(|game| game.turns().len().to_string()),
            list(|game| game.end().position().to_string()),
        );
        let found = format!("{file}\t{}\t{plies}\t{finals}", read.games.len());
        (found != row || !read.rejects.is_empty()).then(|| format!("{found} {:?}\n", read.rejects))
    };
    assert!(table.lines().count() > 100);
    assert_eq!(String::from_iter(table.lines().skip(1).filter_map(differs)), "");
}

#[test]
fn a_game_as_pages_print_it_is_read_back_as_the_same_moves() {
    use kifuforge_game::Diagram;

    for seed in 0..30 {
        let game = kifuforge_game::conformance::random_game::<kifuforge_shogi::Shogi>(seed);
        let mut text = String::new();
        game.replay(|game, turn| text += &format!("{}\n", game.printed(turn.played())));
        let input = kifuforge_records::Input::bytes("printed", text.as_bytes());
        let read = kifuforge_records::shogi::formats().read_all(input).unwrap();
        assert!(read.games[0].moves().eq(game.moves()), "{text}");
    }
}
