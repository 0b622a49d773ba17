//! PackedSfenValue, hcpe, hcpe3 and YaneuraOu's plain text.

use std::ops::ControlFlow;

use kifuforge_game::conformance::random_game;
use kifuforge_game::{Label, Record, Score, ScoredPosition, Side, Verdict};
use kifuforge_othello::Othello;
use kifuforge_records::{Collector, Formats, Glance, Input, Place, ReadError, Reject, Warning};
use kifuforge_records::{WriteError, othello, shogi};
use kifuforge_shogi::{HuffmanCode, Position, Shogi};
use kifuforge_tictactoe::TicTacToe;
use proptest::prelude::*;

type Scored = ScoredPosition<Shogi>;

const SIZES: [(&str, usize); 2] = [("psv", 40), ("hcpe", 38)];
const START: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

#[derive(Debug, Default)]
struct Found {
    scored: Vec<Scored>,
    /// The rejects and the warnings.
    said: Vec<String>,
}

impl Collector<Shogi> for Found {
    fn game(&mut self, _record: Record<Shogi>, place: &Place) -> ControlFlow<()> {
        panic!("{place} is taken for a game")
    }

    fn scored(&mut self, scored: Scored, _place: &Place) -> ControlFlow<()> {
        self.scored.push(scored);
        ControlFlow::Continue(())
    }

    fn wants_games(&self) -> bool {
        false
    }

    fn reject(&mut self, reject: Reject) -> ControlFlow<()> {
        self.said.push(reject.to_string());
        ControlFlow::Continue(())
    }

    fn warn(&mut self, warning: Warning) -> ControlFlow<()> {
        self.said.push(format!("warning: {warning}"));
        ControlFlow::Continue(())
    }
}

fn try_read(bytes: &[u8]) -> Result<Found, ReadError> {
    let mut found = Found::default();
    shogi::formats().read(Input::bytes("in", bytes), &mut found).map(|()| found)
}

fn read(bytes: impl AsRef<[u8]>) -> Found {
    try_read(bytes.as_ref()).unwrap()
}

/// The positions of a random game, with scores that the formats hold exactly.
fn positions(seed: u64) -> Vec<Scored> {
    let mut all = Scored::all_of(&random_game(seed));
    for (scored, ply) in all.iter_mut().zip(0..) {
        scored.label = Some(Label::Estimate(Score::new(10 * (ply - 40))));
        let for_black = Score::new(Score::MATE.points() * (seed as i32 % 3 - 1));
        scored.result = Some(for_black.for_side(scored.position.setup().side));
    }
    all
}

/// `positions` as `format` gives them back.
fn kept(format: &str, positions: &[Scored]) -> Vec<Scored> {
    let mut all = positions.to_vec();
    all.iter_mut().filter(|_| format == "hcpe").for_each(|scored| scored.ply = None);
    all
}

fn write(format: &str, positions: &[Scored]) -> Vec<u8> {
    let mut writer = shogi::formats().writer(format, Vec::new()).unwrap();
    positions.iter().for_each(|scored| writer.write_scored(scored).unwrap());
    writer.finish().unwrap()
}

/// The positions of one game as hcpe3, with the number of `candidates` for each ply.
fn hcpe3(positions: &[Scored], candidates: fn(usize) -> u16) -> Vec<u8> {
    let records = write("hcpe", positions);
    let (records, count) = (records.as_chunks::<38>().0, positions.len() as u16);
    let mut bytes = [&records[0][..32], &count.to_le_bytes(), &[records[0][36] | 8, 1]].concat();
    for (ply, record) in records.iter().enumerate() {
        bytes.extend([&record[34..36], &record[32..34], &candidates(ply).to_le_bytes()].concat());
        bytes.extend([record[34], record[35], 9, 0].repeat(candidates(ply).into()));
    }
    bytes
}

/// The start position as PackedSfenValue with these fields.
fn psv(score: i16, mv: u16, number: u16, result: i8) -> Vec<u8> {
    let position = HuffmanCode::PackedSfen.encode(&Position::start()).unwrap();
    let fields =
        [score.to_le_bytes(), mv.to_le_bytes(), number.to_le_bytes(), [result as u8, 0xcd]];
    [&position[..], fields.as_flattened()].concat()
}

#[test]
fn both_binary_formats_give_back_what_was_written_whatever_its_length() {
    let all = Vec::from_iter((0..12).flat_map(positions));
    for (format, size) in SIZES {
        let ranges = [0..1, 0..2, 0..3, 77..78, 200..202, 0..all.len()];
        for part in ranges.map(|range| &all[range]) {
            let bytes = write(format, part);
            let found = read(&bytes);
            assert_eq!((bytes.len(), found.said), (size * part.len(), vec![]), "{format}");
            assert!(found.scored == kept(format, part), "{format}");
        }
    }
}

#[test]
fn a_few_records_are_never_taken_for_the_other_format() {
    let all = Vec::from_iter((0..10).flat_map(|seed| positions(seed).into_iter().take(100)));
    for (part, (format, _)) in all.windows(5).flat_map(|part| SIZES.map(|size| (part, size))) {
        for part in [&part[..2], part] {
            let found = read(write(format, part));
            assert!(found.scored == kept(format, part), "{format}: {:?}", found.said);
        }
    }
}

#[test]
fn the_fields_of_a_record_are_the_movers_and_a_pawn_is_90() {
    let mv = u16::from("7g7f".parse::<kifuforge_shogi::Move>().unwrap());
    let found = read([psv(-90, mv, 31, -1), psv(31_995, 0, 0, 0), psv(32_002, 0, 1, 1)].concat());
    let facts = Vec::from_iter(found.scored.iter().map(|scored| {
        let points = scored.label.map(|label| label.score().points());
        (points, scored.taught.map(u16::from), scored.ply, scored.result.unwrap())
    }));
    let expected = [
        (Some(-100), Some(mv), Some(30), -Score::MATE),
        (Some(30_995), None, None, Score::ZERO),
        (None, None, Some(0), Score::MATE),
    ];
    assert_eq!((facts, found.said), (expected.into(), vec![]));
}

#[test]
fn what_cannot_be_kept_as_it_is_is_counted_in_a_warning() {
    let (resign, win) = (0x102, 0x183);
    let found = read([psv(28_000, resign, 1, 0), psv(i16::MIN, win, 1, 0)].concat());
    let scores = Vec::from_iter(found.scored.iter().map(|scored| scored.label.unwrap().score()));
    assert_eq!(scores, [Score::MAX_ESTIMATE, -Score::MAX_ESTIMATE]);
    assert!(found.scored.iter().all(|scored| scored.taught.is_none()));
    assert_eq!(
        found.said,
        [
            "warning: in: scores beyond ±27000 that are no mates, and are cut to that: 2",
            "warning: in: resignations, declarations and null moves, which teach no move: 2"
        ]
    );
}

#[test]
fn moves_that_a_converter_left_in_the_other_code_are_read() {
    let all = positions(1);
    let (mut psv, hcpe) = (write("psv", &all), write("hcpe", &all));
    for (own, other) in psv.chunks_mut(40).zip(hcpe.chunks(38)) {
        own[34..36].copy_from_slice(&other[34..36]);
    }
    let found = read(psv);
    assert!(found.scored == all && found.said[0].contains("legal only in the other format's code"));
}

#[test]
fn a_bad_record_is_skipped_and_named() {
    let all = &positions(2)[..30];
    for (format, size) in SIZES {
        let mut bytes = write(format, all);
        bytes[..32].fill(0xff);
        bytes[4 * size + 34..][..2].copy_from_slice(&[40, 0]);
        bytes[5 * size + 34..][..2].fill(0xff);
        bytes[21 * size - 2] = 7;
        bytes[28 * size..][..size].fill(0);
        let (found, mut expected) = (read(bytes), kept(format, all));
        [28, 20, 5, 4, 0].into_iter().for_each(|index| _ = expected.remove(index));
        assert!(found.scored == expected, "{format}");
        let causes = [
            "in, record 1: its bytes are no position",
            "in, record 5: its move, 1a5e, ",
            "in, record 6: 0xffff is the code of no move",
            "in, record 21: its result, 7, is not",
            "in, record 29: its bytes are no position",
        ];
        assert_eq!(found.said.len(), causes.len(), "{:?}", found.said);
        assert!(found.said.iter().zip(causes).all(|(said, cause)| said.starts_with(cause)));
    }
}

#[test]
fn a_file_whose_results_are_all_of_another_kind_is_told_why_it_fails() {
    let said = read(psv(0, 0, 1, 2).repeat(9)).said;
    assert!(said.len() == 9 && said[8] == "in, record 9: its result, 2, is not 1, 0 or -1");
}

#[test]
fn a_file_cut_anywhere_gives_its_whole_records_and_an_error() {
    let all = &positions(3)[..15];
    for (format, size) in SIZES {
        let bytes = write(format, all);
        for length in (1..bytes.len()).filter(|length| length % size > 0) {
            let Ok(found) = try_read(&bytes[..length]) else {
                assert!(length < size, "{format} {length}");
                continue;
            };
            assert!(found.scored == kept(format, &all[..length / size]), "{format} {length}");
            let cut = format!("in, record {}: the file is cut short here", length / size + 1);
            assert_eq!(found.said, [cut], "{format} {length}");
        }
        for lost in 1..size {
            let found = read(&bytes[lost..]);
            assert!(found.scored == kept(format, &all[1..]) && found.said.len() == 1, "{lost}");
        }
    }
}

#[test]
fn files_that_were_joined_lose_only_a_record_that_was_cut() {
    let (first, second) = (&positions(4)[..20], &positions(5)[..20]);
    for ((one, size), (other, _)) in SIZES.into_iter().flat_map(|a| SIZES.map(|b| (a, b))) {
        for lost in 0..size {
            let joined = [&write(one, first)[..20 * size - lost], &write(other, second)].concat();
            let (found, cuts) = (read(joined), usize::from(lost > 0));
            let expected = [kept(one, &first[..20 - cuts]), kept(other, second)].concat();
            assert!(found.scored == expected, "{one} {other} {lost}");
            assert_eq!(found.said.len(), cuts, "{one} {other} {lost}");
        }
    }
}

#[test]
fn a_long_stretch_of_something_else_is_given_up() {
    let all = &positions(1)[..20];
    for start in [write("psv", all), hcpe3(all, |_| 1)] {
        let error = try_read(&[start, vec![0; 5 << 20]].concat()).unwrap_err().to_string();
        assert!(error.contains("no position is within the limit of 4 MiB"), "{error}");
    }
}

#[test]
fn hcpe3_gives_positions_or_games_as_they_are_wanted() {
    let games = [positions(0), positions(1)[9..10].to_vec(), positions(2)];
    let bytes =
        Vec::from_iter(games.iter().flat_map(|game| hcpe3(game, |ply| ply as u16 % 200 + 1)));
    let (found, mut expected) = (read(&bytes), games.concat());
    expected[games[0].len()].ply = Some(0);
    assert!(found.scored == expected && found.said.is_empty(), "{:?}", found.said);

    let read = shogi::formats().read_all(Input::bytes("in", &bytes)).unwrap();
    assert!(read.games[2].moves().eq(random_game::<Shogi>(2).moves()));
    assert_eq!(read.games[2].turns()[7].label, games[2][7].label);
    assert_eq!(read.games[1].verdict(), Some(Verdict::DRAW));
}

#[test]
fn among_searched_moves_one_without_candidates_teaches_nothing() {
    let all = &positions(2)[..50];
    assert!(read(hcpe3(all, |_| 0)).scored == all);
    let found = read(hcpe3(all, |ply| u16::from(ply > 40)));
    assert!(found.scored[..41].iter().all(|scored| scored.taught.is_none()));
    assert_eq!((found.scored[39].label, found.scored[40].label), (all[39].label, None));
    assert!(found.scored[41..] == all[41..]);
}

#[test]
fn a_bad_or_cut_game_of_hcpe3_costs_no_other() {
    let games = [0, 1, 2].map(|seed| positions(seed)[..12].to_vec());
    let [first, second, third] = games.each_ref().map(|game| hcpe3(game, |_| 2));
    let mut illegal = second.clone();
    illegal[36 + 14..][..2].copy_from_slice(&[40, 0]);
    let found = read([&first[..], &illegal, &third].concat());
    assert!(found.scored == [&games[0][..], &games[2]].concat());
    assert!(found.said.len() == 1 && found.said[0].starts_with("in, game 2: move 2, 1a5e,"));

    // A cut among the last candidates cannot be seen, and costs the next game.
    for length in 1..second.len() - 8 {
        let found = read([&first[..], &second[..length], &third].concat());
        assert!(found.scored == [&games[0][..], &games[2]].concat(), "{length}");
        assert_eq!(found.said.len(), 1, "{length}");
        let found = read([&first[..], &second[..length]].concat());
        assert_eq!(found.said, ["in, game 2: the file is cut short here"], "{length}");
    }
    for length in 1..first.len() {
        assert!(try_read(&first[..length]).map_or(true, |found| found.scored.is_empty()));
    }
}

#[test]
fn no_other_game_takes_these_files_for_its_own() {
    let all = Vec::from_iter((0..4).flat_map(positions));
    for first in (0..all.len()).step_by(3) {
        let part = &all[first..all.len().min(first + 100)];
        for bytes in [write("psv", part), write("hcpe", part), hcpe3(&part[..1], |_| 30)] {
            let input = Input::bytes("in", &bytes);
            assert_ne!(othello::formats().glance(&input, |_| false), Glance::Game, "{first}");
            assert_ne!(Formats::<TicTacToe>::plain().glance(&input, |_| false), Glance::Game);
            assert_eq!(shogi::formats().glance(&input, |_| false), Glance::Game, "{first}");
        }
    }
    let mut wthor = othello::formats().writer("wthor", Vec::new()).unwrap();
    (0..20).for_each(|seed| wthor.write(&random_game::<Othello>(seed)).unwrap());
    assert!(matches!(try_read(&wthor.finish().unwrap()), Err(ReadError::Unknown { .. })));
}

#[test]
fn a_game_gives_a_record_for_each_move_and_a_word_on_all_that_it_lacks() {
    let text = "PI82HI\n-\n-3334FU\n'** 1000\n+7776FU\n%CHUDAN\n";
    let game = &shogi::formats().read_all(Input::bytes("in", text.as_bytes())).unwrap().games[0];
    let mut writer = shogi::formats().writer("psv", Vec::new()).unwrap();
    writer.write(game).unwrap();
    let remarks = writer.remarks();
    let causes = ["without a score", "without a result", "as in handicap games"];
    assert!(remarks.len() == 3 && remarks.iter().zip(causes).all(|(all, part)| all.contains(part)));

    let problem = Scored::new("k8/9/9/9/9/9/9/9/9 b G".parse().unwrap());
    assert!(matches!(writer.write_scored(&problem), Err(WriteError::Unfit(_))));
    let bytes = writer.finish().unwrap();
    assert_eq!(bytes[32..34], (-900_i16).to_le_bytes());
    let found = read(bytes).scored;
    assert_eq!((found.len(), found[0].position, found[1].ply), (2, game.start(), Some(1)));
}

#[test]
fn plain_text_reads_as_its_binary_twin_however_it_was_saved() {
    let text = format!("sfen {START}\nmove 7g7f\nscore -90\nply 31\nresult -1\ne\n").repeat(2);
    let mv = u16::from("7g7f".parse::<kifuforge_shogi::Move>().unwrap());
    let expected = read(psv(-90, mv, 31, -1).repeat(2)).scored;
    let quoted = String::from_iter(text.lines().map(|line| format!("\"{line}\",,\r\n")));
    let variants = [
        text.clone(),
        quoted,
        text.replace("e\n", "").replace("-90", "−90.0"),
        text.replace(' ', "\t").replace("e\n", "E\n\n# a remark\n"),
        text.replace("score ", "  Score: ").trim_end().to_owned(),
        format!("move 7g7f\nresult -1\nply 31\nscore -90\nsfen {START}\ne\n").repeat(2),
    ];
    for variant in variants {
        let found = read(&variant);
        assert_eq!((found.scored, found.said), (expected.clone(), vec![]), "{variant}");
    }
    let bare = read(format!("sfen {START}\nmove none\nply 0\ne\n")).scored;
    assert_eq!(bare, [Scored::new(Position::start())]);
}

#[test]
fn a_bad_record_of_plain_text_is_named_by_its_first_line() {
    let good = format!("sfen {START}\nmove 7g7f\nscore 5\nply 1\nresult 0\ne\n");
    for (bad, cause) in [
        (good.replace("7g7f", "7g7e"), "its move, 7g7e, is no move of that piece"),
        (good.replace("7g7f", "76"), "\"76\" is no move"),
        (good.replace("score 5", "score 1,000"), "its score, \"1,000\", is no whole number"),
        (good.replace("result 0", "result 2"), "its result, 2, is not 1, 0 or -1"),
        (good.replace("ply 1", "ply -1"), "\"-1\" is no ply from 0 to 65535"),
        (good.replace("1r5b1", "1r5b"), "rank 2 does not have 9 squares"),
        (good.replace("result 0\ne\n", ""), "it has no line e at its end"),
        ("score 5\ne\n".to_owned(), "it has no line sfen with a position"),
    ] {
        let found = read(format!("{good}{bad}{good}"));
        assert_eq!((found.scored.len(), found.said), (2, vec![format!("in, line 7: {cause}")]));
    }
    for length in 4..good.len() - 3 {
        let found = read(format!("{good}{}", &good[..length]));
        assert_eq!(found.said, ["in, line 7: the file is cut short here"], "{length}");
    }
    let found = read(good.replace("score", "scroe"));
    assert_eq!(found.said, ["warning: in, line 3: skipped: \"scroe 5\" is no line of a position"]);
}

#[test]
fn a_table_has_results_on_request_and_otherwise_says_that_it_lacks_them() {
    let mut all = kept("hcpe", &[0, 1, 2].map(|seed| positions(seed)[1]));
    all[0].label = None;
    let mut writer = shogi::formats().writer("positions", Vec::new()).unwrap().with_results();
    all.iter().for_each(|scored| writer.write_scored(scored).unwrap());
    assert_eq!(writer.remark(), None);
    let table = String::from_utf8(writer.finish().unwrap()).unwrap();
    let ends = Vec::from_iter(table.lines().map(|row| row.splitn(4, ',').last().unwrap()));
    assert_eq!(ends, ["label,result,margin", ",win,", "-3.9,draw,0", "-3.9,loss,"]);
    assert_eq!(all[0].position.setup().side, Side::White);
    assert_eq!(read(&table).scored, all);
    assert_eq!(read(table.split_once('\n').unwrap().1).scored, all);

    let said = read(table.replace("win", "1").replace("loss,", "loss,2")).said;
    assert_eq!(said[0], "in, line 2: \"1\" is not win, draw or loss");
    assert_eq!(said[1], "in, line 4: its margin, 2, is not that of a loss");
    let found = read(format!("sfen,score,result\n{START},3,-1\n"));
    assert!(found.scored.len() == 1 && found.said[0].contains("such as \"-1\" are not read"));

    let won = shogi::formats().read_all(Input::bytes("in", b"7g7f resign")).unwrap().games;
    let mut writer = shogi::formats().writer("positions", Vec::new()).unwrap();
    writer.write(&won[0]).unwrap();
    assert!(writer.remark().unwrap().contains("--results"));
}

proptest! {
    #[test]
    fn random_bytes_are_never_positions(
        bytes in prop::collection::vec(prop_oneof![Just(0), any::<u8>()], 0..600),
    ) {
        let read = shogi::formats().read_all(Input::bytes("in", &bytes));
        prop_assert!(read.map_or(true, |read| read.games.is_empty()));
    }

    #[test]
    fn bytes_put_into_a_file_add_no_position(
        bytes in prop::collection::vec(any::<u8>(), 1..200), place in 13..17_usize, size in 0..2_usize,
    ) {
        let (all, (format, size)) = (&positions(0)[..20], SIZES[size]);
        let file = write(format, all);
        let found = read([&file[..place * size], &bytes, &file[place * size..]].concat());
        prop_assert!(found.scored == kept(format, all) && !found.said.is_empty());
    }
}
