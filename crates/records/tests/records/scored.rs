//! Scored positions, in each of their formats.

use std::io::Write;
use std::ops::ControlFlow;

use kifuforge_game::conformance::random_game;
use kifuforge_game::{Game, Label, Record, Score, ScoredPosition, Side};
use kifuforge_othello::Othello;
use kifuforge_records::{Collector, Formats, Input, Place, ReadError, Reject, Warning, othello};
use kifuforge_shogi::Shogi;
use kifuforge_tictactoe::TicTacToe;
use proptest::prelude::*;

/// The position after f5, with White to move.
const BOARD: &str = "---------------------------OX------XXX--------------------------";

#[derive(Debug)]
struct Found<G: Game> {
    scored: Vec<ScoredPosition<G>>,
    games: usize,
    /// The rejects and the warnings.
    said: Vec<String>,
}

impl<G: Game> Collector<G> for Found<G> {
    fn game(&mut self, _record: Record<G>, _place: &Place) -> ControlFlow<()> {
        self.games += 1;
        ControlFlow::Continue(())
    }

    fn scored(&mut self, scored: ScoredPosition<G>, _place: &Place) -> ControlFlow<()> {
        self.scored.push(scored);
        ControlFlow::Continue(())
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

fn read_as<G: Game>(formats: &Formats<G>, bytes: &[u8]) -> Result<Found<G>, ReadError> {
    let mut found = Found { scored: Vec::new(), games: 0, said: Vec::new() };
    formats.read(Input::bytes("in", bytes), &mut found).map(|()| found)
}

/// Reads `text` with the board in the place of each `@`.
fn read(text: &str) -> Found<Othello> {
    read_as(&othello::formats(), text.replace('@', BOARD).as_bytes()).unwrap()
}

/// The side, the move and the score in discs of each position.
fn facts(found: &Found<Othello>) -> Vec<String> {
    let fact = |scored: &ScoredPosition<Othello>| {
        assert_eq!(scored.position.to_string()[..64], *BOARD);
        let mv = scored.taught.map_or("-".into(), |mv| mv.to_string());
        let discs = scored.label.map_or("-".into(), |l| Othello::UNIT.of(l.score()).to_string());
        format!("{} {mv} {discs}", scored.position.side())
    };
    found.scored.iter().map(fact).collect()
}

/// The positions of a random game as neural-reversi stores them.
fn records(seed: u64) -> Vec<[u8; 27]> {
    let mut records = Vec::new();
    random_game::<Othello>(seed).replay(|game, turn| {
        let Some(square) = turn.played().square() else { return };
        let (board, side) = (game.board(), game.side().index() as u8);
        let parts: [&[u8]; 4] = [
            &board.mover().to_le_bytes(),
            &board.opponent().to_le_bytes(),
            &(-1.5_f32).to_le_bytes(),
            &[0xfc, game.ply() as u8, 0, square.index() as u8, side, 7, 0],
        ];
        records.push(parts.concat().try_into().unwrap());
    });
    records
}

#[test]
fn the_table_of_positions_is_written_again_as_it_was_read_in_every_game() {
    fn check<G: Game>(formats: &Formats<G>) -> Vec<u8> {
        let mut record = random_game::<G>(1);
        let scores = [Score::MATE, Score::new(-1), Score::new(333)];
        let scores = scores.into_iter().filter(|score| !score.is_mate() || G::NAME == "shogi");
        record.turns_mut().zip(scores).for_each(|(turn, s)| turn.label = Some(Label::Estimate(s)));
        record.turns_mut().nth(1).unwrap().dealt = true;
        let mut writer = formats.writer("positions", Vec::new()).unwrap();
        writer.write(&record).unwrap();
        let table = writer.finish().unwrap();

        let mut writer = formats.writer("positions", Vec::new()).unwrap();
        let found = read_as(formats, &table).unwrap();
        found.scored.iter().for_each(|scored| writer.write_scored(scored).unwrap());
        assert_eq!((writer.remark(), &found.said[..]), (None, &[][..]));
        assert_eq!(writer.finish().unwrap(), table, "{}", G::NAME);
        table
    }
    let (shogi, plain) = (kifuforge_records::shogi::formats(), Formats::<TicTacToe>::plain());
    let tables = [check(&othello::formats()), check::<Shogi>(&shogi), check(&plain)];
    for (game, table) in tables.iter().enumerate() {
        let counts = [
            read_as(&othello::formats(), table).map_or(0, |found| found.scored.len() + found.games),
            read_as(&shogi, table).map_or(0, |found| found.scored.len() + found.games),
            read_as(&plain, table).map_or(0, |found| found.scored.len() + found.games),
        ];
        assert_eq!(counts.map(|count| count > 0), [0, 1, 2].map(|own| own == game));
    }
}

#[test]
fn a_table_as_people_save_it_reads_like_the_clean_one() {
    for text in [
        "board,side,move,label\n@,O,d6,-1.5\n@,X,,\n",
        "\u{feff}Board;Side;Move;Label\r\n@;o;D6;-1,5\r\n;;;\r\n\r\n@;x;;",
        "My positions, by board and score\n\nid\tLABEL\tBest move\tboard\tside to move\n\
         1\t−1.50\td6\t'@\twhite\n2\tNA\t-\t@\tBlack\n",
        "sep=,\n\"board\",\"side\",\"move\",\"label\",note\n\"@\",\"O\",\"d6\",\"-1,5\",\"two\nlines\"\n\
         board,side,move,label,note\n# a comment\n@,X,,\n",
        "@,O,d6,-1.5\nboard,side,move,label\n@,X,,\n",
        "board,side,move,label\n@ O,,d6,(1.5)\n@,X,,\n",
        "position,score,move\n@ O,-15e-1,d6\n@ X,,\n",
        "| board | side | move | label |\n|---|---|---|---|\n| @ | O | d6 | -1.5 |\n| @ | X | | |\n",
    ] {
        let found = read(text);
        assert_eq!(facts(&found), ["White d6 -1.5", "Black - -"], "{text}");
        assert_eq!((found.games, found.said), (0, vec![]), "{text}");
    }
}

#[test]
fn a_bad_row_is_listed_with_its_line_and_costs_no_other() {
    let found = read(
        "board,side,move,label\n@,O,a1,1\n@,O,d6,65\n@,O,d6,1,5\n@-,O,,1\n@,Q,,1\n@,O,\"d6,1\n\
         @,O,d6,2\n@,O,z9,1\n@,O\n@,O",
    );
    assert_eq!(facts(&found), ["White d6 2"]);
    let said = Vec::from_iter(found.said.iter().filter_map(|said| said.lines().next()));
    assert_eq!(
        said,
        [
            "in, line 2: its move, a1, flips no disc",
            "in, line 3: \"65\" is no score from -64 to 64 discs",
            "in, line 4: it has 5 cells under 4 titles",
            "in, line 5: a board has 64 squares, but this has 65",
            "in, line 6: \"Q\" is no side: write black or white",
            "in, line 7: a cell lacks its closing quote",
            "in, line 9: \"z9\" is no move",
            "in, line 10: it has only 2 of 4 cells",
            "in, line 11: the file is cut short here",
        ]
    );
}

#[test]
fn a_side_that_is_not_given_is_never_guessed_silently() {
    let found = read("board,score\n@,3\n");
    assert_eq!(facts(&found), ["Black - 3"]);
    assert!(found.said[0].starts_with("warning: in: no column is titled side"));
    let said = read("board,side,score\n@,,3\n,X,3\n").said;
    assert_eq!(said[0], "in, line 2: \"\" is no side: write black or white");
    assert_eq!(said[1], "in, line 3: a board has 64 squares, but this has 0");
}

#[test]
fn scores_under_an_unknown_title_are_not_dropped_silently() {
    let said = read("board,side,move,Result\n@,white,d6,3\n").said;
    assert!(said.len() == 1 && said[0].contains("have no scores") && said[0].contains("result"));
    assert!(read("board,side,move\n@,white,d6\n").said.is_empty());
}

#[test]
fn a_table_of_games_with_a_board_and_a_score_stays_one_of_games() {
    for title in ["moves", "move", "line"] {
        let found = read(&format!("board,{title},score\n@ O,d6c3d3c4f4,34-30\n"));
        assert_eq!((found.games, found.scored.len()), (1, 0));
    }
}

#[test]
fn egaroucids_lines_and_obf_with_a_score_alone_are_the_movers() {
    let found = read("@ 4\n@ -12\n\n@\t0\n@,+3\n@ O; +3;\n@O;-2,5; % a remark\n@ X -64");
    let expected = ["Black - 4", "Black - -12", "Black - 0", "Black - 3", "White - 3"];
    assert_eq!(facts(&found), [&expected[..], &["White - -2.5", "Black - -64"]].concat());
    assert_eq!((found.games, found.said), (0, vec![]));
}

#[test]
fn scored_lines_and_games_share_a_file_whichever_are_more() {
    let games = "@ O; d6:+0; f4:-2;\nf5d6c3d3c4\n@ O;\n";
    for count in [1, 9] {
        let found = read(&format!("{games}{}", "@ O; +3;\n".repeat(count)));
        assert_eq!((found.games, found.scored.len(), found.said), (3, count, vec![]));
    }
}

#[test]
fn each_bad_line_among_scored_ones_is_listed() {
    let (short, hollow) = (&BOARD[1..], BOARD.replace('O', "-"));
    let found =
        read(&format!("@ 1\n@ 99\n{short} 1\n@X 1\n@ abc\n@\nnonsense\n{hollow} 1\n@ 2\n---"));
    assert_eq!(facts(&found), ["Black - 1", "Black - 2"]);
    assert_eq!(
        found.said,
        [
            "in, line 2: \"99\" is no score from -64 to 64 discs",
            "in, line 3: a board has 64 squares, but this has 63",
            "in, line 4: a board has 64 squares, but this has 65",
            "in, line 5: \"abc\" is no score",
            "in, line 6: no score follows its board",
            "in, line 7: \"nonsense\" is no board with a score",
            "in, line 8: impossible board: d4 is empty, but the centre is filled from the start",
            "in, line 10: the file is cut short here",
        ]
    );
}

#[test]
fn neural_reversis_records_give_the_movers_score_move_and_result() {
    let mut records = records(1);
    (records[2][22], records[3][20], records[3][23]) = (1, 0x80, 0);
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(records.as_flattened()).unwrap();
    let found = read_as(&othello::formats(), &packed.finish().unwrap()).unwrap();
    assert_eq!((found.scored.len(), found.said), (records.len(), vec![]));

    let (game, second) = (random_game::<Othello>(1), found.scored[1]);
    let mut expected = Othello::start();
    expected.play(game.turns()[0].played());
    assert_eq!((second.position, second.position.side()), (expected, Side::White));
    assert_eq!(second.label, Some(Label::Estimate(Score::new(-192))));
    assert_eq!(second.taught, Some(game.turns()[1].played()));
    assert_eq!(second.result, Some(Othello::score(-4)));
    for scored in &found.scored[2..4] {
        assert_eq!((scored.label, scored.taught, scored.result), (second.label, None, None));
    }
}

#[test]
fn a_bad_or_cut_binary_record_is_listed_by_its_number() {
    let mut records = records(1)[..8].to_vec();
    records[0][16..20].copy_from_slice(&f32::NAN.to_le_bytes());
    (records[3][23], records[5][24]) = (63, 2);
    let found = read_as(&othello::formats(), &records.as_flattened()[..7 * 27 + 9]).unwrap();
    assert_eq!(found.scored.len(), 4);
    assert_eq!(
        found.said,
        [
            "in, record 1: its score, NaN, is out of range",
            "in, record 4: its move, h8, flips no disc",
            "in, record 6: its side, 2, is out of range",
            "in, record 8: the file is cut short here",
        ]
    );
}

#[test]
fn a_cut_in_the_middle_costs_one_record_and_another_width_gives_none() {
    let records = Vec::from_iter((0..200).flat_map(records));
    let bytes = records.as_flattened();
    let mut expected = read_as(&othello::formats(), bytes).unwrap().scored;
    expected.remove(30);
    for lost in 1..27 {
        let shifted = [&bytes[..27 * 30], &bytes[27 * 30 + lost..]].concat();
        let found = read_as(&othello::formats(), &shifted).unwrap();
        assert_eq!(
            found.said,
            [format!("in, record 31: it has only {} of its 27 bytes", 27 - lost)]
        );
        assert!(found.scored == expected, "{lost}");
    }
    let narrower = Vec::from_iter(records.iter().flat_map(|record| &record[..24]).copied());
    assert!(matches!(read_as(&othello::formats(), &narrower), Err(ReadError::Unknown { .. })));
}

#[test]
fn a_format_of_games_says_that_it_drops_the_scores() {
    let scored = read("@ 4\n").scored[0];
    let mut writer = othello::formats().writer("transcript", Vec::new()).unwrap();
    writer.write_scored(&scored).unwrap();
    assert!(writer.remark().unwrap().contains("without its score"));
    assert!(othello::formats().writer("wthor", Vec::new()).unwrap().write_scored(&scored).is_err());
}

proptest! {
    #[test]
    fn random_bytes_are_never_positions(bytes in prop::collection::vec(any::<u8>(), 0..600)) {
        prop_assert!(read_as(&othello::formats(), &bytes).map_or(true, |f| f.scored.is_empty()));
    }

    #[test]
    fn no_line_costs_the_position_after_it(line in "[@XO;,\" é●1.-]{0,12}") {
        for (before, after) in [("board,side,move,label\n@,O,,1", "@,O,,7"), ("@ 1\n@ 1", "@ O 7")] {
            let last = read(&format!("{before}\n{line}\n{after}\n")).scored.pop().unwrap();
            prop_assert_eq!(last.label, Some(Label::Estimate(Othello::score(7))));
        }
    }
}
