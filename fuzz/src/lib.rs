//! What the fuzz targets check. Run one with `cargo fuzz run --sanitizer none pgn`.

use std::ops::ControlFlow;

use kifuforge_dataset::{Dataset, Ingester, Summary};
use kifuforge_game::{Evaluator, FeatureSet, Game, Record, ScoredPosition};
use kifuforge_model::Model;
use kifuforge_othello::Othello;
use kifuforge_records::{Collector, Formats, Input, Place, Reject, Warning, othello, shogi};
use kifuforge_shogi::{HuffmanCode, Position, Shogi};
use kifuforge_store::Format;
use kifuforge_tictactoe::TicTacToe;

/// Reads anything, archives included, with each kind of reader.
pub fn any(data: &[u8]) {
    othello(b"", data);
    let _ = Formats::<TicTacToe>::plain().read_all(Input::bytes("fuzz", data));
    let _ = othello::ggf::parse(&String::from_utf8_lossy(data));
}

/// Reads `data` after a `beginning` that steers it to one parser. What is read must survive a
/// dataset and each format that keeps any game.
pub fn othello(beginning: &[u8], data: &[u8]) {
    let games = read(&[beginning, data].concat());
    let mut ingester = Ingester::new();
    for game in games.into_iter().take(3) {
        ["transcript", "ggf", "pgn", "sgf"].iter().for_each(|format| round_trip(&game, format));
        ingester.add(game);
    }
    Dataset::<Othello>::from_bytes(ingester.finish().to_bytes()).expect("a saved dataset loads");
}

/// Reads `data` after a scored position in each format that has them.
pub fn scored(data: &[u8]) {
    let start = Othello::start().to_string();
    let (board, discs) = (&start[..64], Othello::start().board());
    let record = [&discs.mover().to_le_bytes()[..], &discs.opponent().to_le_bytes(), &[0; 11]];
    othello(&record.concat().repeat(10), data);
    othello(format!("board,side,move,label\n{board},X,f5,0\n{board}").as_bytes(), data);
    othello(format!("{board} 0\n{board} 0\n{board}").as_bytes(), data);
}

/// Like [`othello()`], for the formats of shogi.
pub fn shogi(beginning: &str, data: &[u8]) {
    let read = |bytes: &[u8]| {
        let read = shogi::formats().read_all(Input::bytes("fuzz", bytes));
        read.map(|read| read.games).unwrap_or_default()
    };
    for game in read(&[beginning.as_bytes(), data].concat()).iter().take(3) {
        for format in ["csa", "kif", "usi"] {
            let mut writer =
                shogi::formats().writer(format, Vec::new()).expect("the format exists");
            writer.write(game).expect("the format holds any game");
            let again = read(&writer.finish().expect("memory takes it"));
            let lines: Vec<String> = again.iter().map(shogi::transcript).collect();
            assert_eq!(lines, [shogi::transcript(game)], "{format}");
        }
    }
}

/// Reads `data` after shogi positions in each binary format and in YaneuraOu's plain text. What is
/// read must survive a dataset and PackedSfenValue.
pub fn shogi_scored(data: &[u8]) {
    let start = Position::start();
    let record = |code: HuffmanCode, rest: &[u8]| {
        [&code.encode(&start).expect("it has both kings")[..], rest].concat()
    };
    // A game of one move, 7g7f, without candidates.
    let game = record(HuffmanCode::HuffmanCodedPos, &[1, 0, 0, 0, 0x3b, 0x1e, 0, 0, 0, 0]);
    for beginning in [
        Vec::new(),
        record(HuffmanCode::PackedSfen, &[0; 8]).repeat(8),
        record(HuffmanCode::HuffmanCodedPos, &[0; 6]).repeat(8),
        game.clone(),
        [&game[..], &game[..32]].concat(),
        format!("sfen {start}\nscore 0\ne\nsfen {start}\n").into_bytes(),
    ] {
        let found = scored_positions(&[&beginning, data].concat());
        let mut dataset = Dataset::<Shogi>::new();
        let mut writer = shogi::formats().writer("psv", Vec::new()).expect("the format exists");
        let mut written = Vec::new();
        for scored in &found {
            dataset.scored.push(scored, "fuzz").expect("memory takes it");
            written.extend(writer.write_scored(scored).ok().map(|()| scored));
        }
        Dataset::<Shogi>::from_bytes(dataset.to_bytes()).expect("a saved dataset loads");
        // One record alone may be too odd to be told from hcpe.
        if written.len() >= 2 {
            let again = scored_positions(&writer.finish().expect("memory takes it"));
            let facts = |scored: &ScoredPosition<Shogi>| (scored.position, scored.taught);
            assert!(again.iter().map(facts).eq(written.into_iter().map(facts)));
        }
    }
}

fn scored_positions(bytes: &[u8]) -> Vec<ScoredPosition<Shogi>> {
    struct Positions(Vec<ScoredPosition<Shogi>>);

    impl Collector<Shogi> for Positions {
        fn game(&mut self, record: Record<Shogi>, _place: &Place) -> ControlFlow<()> {
            self.0.extend(ScoredPosition::all_of(&record));
            ControlFlow::Continue(())
        }

        fn scored(&mut self, scored: ScoredPosition<Shogi>, _place: &Place) -> ControlFlow<()> {
            self.0.push(scored);
            ControlFlow::Continue(())
        }

        fn reject(&mut self, _reject: Reject) -> ControlFlow<()> {
            ControlFlow::Continue(())
        }

        fn warn(&mut self, _warning: Warning) -> ControlFlow<()> {
            ControlFlow::Continue(())
        }
    }

    let mut found = Positions(Vec::new());
    let _ = shogi::formats().read(Input::bytes("fuzz", bytes), &mut found);
    found.0
}

/// Loads a dataset whose checksum is right whatever it holds.
pub fn dataset(data: &[u8]) {
    let _ = Dataset::<Shogi>::from_bytes(resealed(*b"KIFUDATA", 2, data));
    for version in [1, 2] {
        if let Ok(dataset) = Dataset::<Othello>::from_bytes(resealed(*b"KIFUDATA", version, data)) {
            let summary = Summary::of_all(&dataset).expect("what was loaded can be read");
            assert_eq!((summary.games, summary.positions), (dataset.len(), dataset.positions()));
            Ingester::new().add_dataset(dataset);
        }
    }
}

/// Loads a model whose checksum is right whatever it holds, and evaluates with it.
pub fn model(data: &[u8]) {
    fn evaluate<F: FeatureSet>(file: &[u8]) {
        if let Ok(model) = Model::<F>::from_bytes(file) {
            model.evaluator().evaluate(&F::Game::start());
        }
    }
    let file = resealed(*b"KIFUMODL", 1, data);
    evaluate::<kifuforge_othello::Patterns>(&file);
    evaluate::<kifuforge_tictactoe::Patterns>(&file);
}

/// Takes `file` for one with a wrong header and checksum, so that real files are good seeds.
fn resealed(magic: [u8; 8], version: u32, file: &[u8]) -> Vec<u8> {
    let payload = file.get(20..file.len().saturating_sub(32)).unwrap_or_default();
    Format::new("file", magic, version).seal(&[payload])
}

fn read(bytes: &[u8]) -> Vec<Record<Othello>> {
    let read = othello::formats().read_all(Input::bytes("fuzz", bytes));
    read.map(|read| read.games).unwrap_or_default()
}

fn round_trip(game: &Record<Othello>, format: &str) {
    if game.turns().is_empty() {
        return;
    }
    let mut writer = othello::formats().writer(format, Vec::new()).expect("the format exists");
    writer.write(game).expect("the format holds any game");
    let again = read(&writer.finish().expect("memory takes it"));
    let transcripts: Vec<String> = again.iter().map(othello::transcript).collect();
    assert_eq!(transcripts, [othello::transcript(game)], "{format}");
}
