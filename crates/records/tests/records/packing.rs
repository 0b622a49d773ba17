use std::fs;
use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use kifuforge_records::{Cause, Input, othello};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{clean, lines, read, written};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn refusal(bytes: &[u8]) -> String {
    othello::formats().read_all(Input::bytes("in", bytes)).unwrap_err().to_string()
}

#[test]
fn a_name_survives_each_encoding_and_line_end() {
    let pgn = |name: &str| format!("[Black \"{name}\"]\r\r1. f5 d6 *\r");
    let utf16 =
        |text: String, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let files: [(&str, Vec<u8>); 6] = [
        ("先手Ａ", pgn("先手Ａ").into()),
        ("先手", utf16(format!("\u{feff}{}", pgn("先手")), u16::to_le_bytes)),
        ("Équipe", utf16(pgn("Équipe"), u16::to_be_bytes)),
        ("先手", encoding_rs::SHIFT_JIS.encode(&pgn("先手")).0.into()),
        ("Fédération", encoding_rs::WINDOWS_1252.encode(&pgn("Fédération")).0.into()),
        ("l’autre", encoding_rs::WINDOWS_1252.encode(&pgn("l’autre")).0.into()),
    ];
    for (name, file) in files {
        assert_eq!(read(file).games[0].info.black.name.as_deref(), Some(name));
    }
}

#[test]
fn a_folder_is_read_in_order_past_what_is_unknown() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, content: &[u8]| fs::write(folder.path().join(name), content).unwrap();
    write("c.zip", &zip(&[("2.txt", b"e6f4"), ("1.gz", &gzip(b"d3c5"))]));
    write("b.txt", b"Notes on Player A1");
    write("a.pgn", b"f5d6");
    let read = othello::formats().read_all(Input::open(folder.path()).unwrap()).unwrap();
    assert_eq!(lines(&read), ["f5d6", "d3c5", "e6f4"]);
    assert!(read.warnings[0].to_string().ends_with("b.txt: skipped: unknown format"));
    assert!(refusal(b"Notes on Player A1").starts_with("in: unknown format"));
}

#[test]
fn wthor_finds_its_names_beside_it_and_marks_xot_openings() {
    let mut games = written("wthor", 1);
    games[16..22].fill(0);
    let names = |name: &[u8], width| [&[0; 16], name, &vec![0; width - name.len()]].concat();
    let (players, events) = (names(b"\xc9quipe", 20), names(b"Open (XOT)", 26));
    let files = [("d/a.WTB", &games[..]), ("d/wthor.jou", &players), ("d/WTHOR.TRN", &events)];
    let game = &read(zip(&files)).games[0];
    assert_eq!(game.info.white.name.as_deref(), Some("Équipe"));
    assert_eq!(game.turns().iter().filter(|turn| turn.dealt).count(), 8);
}

#[test]
fn a_cut_archive_gives_whole_games_only() {
    let text = written("transcript", 40);
    for archive in [gzip(&text), zip(&[("games.txt", &text)])] {
        let read = read(&archive[..archive.len() / 2]);
        assert!(read.games.len() > 5 && clean(&text).starts_with(&lines(&read)));
        assert_eq!(read.rejects.last().unwrap().fault.cause(), Cause::Cut);
    }
}

#[test]
fn an_archive_that_nests_or_expands_too_far_is_refused() {
    let nested = (0..=4).fold(b"f5d6".to_vec(), |inner, _| gzip(&inner));
    assert!(refusal(&nested).contains("archives nest deeper than the limit"));
    let bomb = [gzip(b"f5d6\n"), gzip(&[b'x'; 1 << 20]).repeat(1000)].concat();
    assert!(refusal(&bomb).contains("expands past the limit"));
    assert!(refusal(&zip(&[("inner.gz", &bomb)])).contains("expands past the limit"));
}
