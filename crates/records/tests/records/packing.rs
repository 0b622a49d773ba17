//! Encodings, folders and the names of files.

use std::fs;
use std::path::Path;

use kifuforge_othello::Othello;
use kifuforge_records::{Collected, Input, othello, shogi};

use crate::archives::{gzip, refusal, zip};
use crate::{ONE_NAME, lines, read, written};

fn read_path(path: &Path) -> Collected<Othello> {
    othello::formats().read_all(Input::open(path).unwrap()).unwrap()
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
fn one_short_name_tells_its_encoding_even_in_a_joined_file() {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    let game = |encoding: &'static encoding_rs::Encoding, name: &str| {
        encoding.encode(&format!("[Black \"{name}\"]\n1. f5 *\n")).0.into_owned()
    };
    for (encoding, names) in [
        (SHIFT_JIS, &["森", "田中", "髙橋", "たなか", "ﾀﾅｶ", "Aさん"][..]),
        (WINDOWS_1252, &["Hélène", "Benoît", "Søren", "l’équipe", "Open – Paris", "Ação"]),
        (WINDOWS_1251, &["Иван Петров"]),
        (GBK, &["王小明"]),
        (EUC_KR, &["김민수"]),
    ] {
        for &name in names {
            let games = read([game(encoding, name), game(encoding_rs::UTF_8, "é")].concat()).games;
            let read = [0, 1].map(|place| games[place].info.black.name.as_deref());
            assert_eq!(read, [Some(name), Some("é")]);
        }
    }
}

#[test]
fn marks_of_windows_1252_do_not_swallow_the_moves_after_them() {
    for text in ["F5\u{a0}D6\u{a0}C3\u{a0}D3", "f5·d6·c3·d3", "“f5d6c3d3”\n"] {
        assert_eq!(lines(&read(encoding_rs::WINDOWS_1252.encode(text).0)), ["f5d6c3d3"], "{text}");
    }
}

#[test]
fn a_short_or_damaged_file_in_shift_jis_is_read() {
    let damaged = b"*\x82\n";
    for text in ["▲76歩", "1 ７六歩(77)\n", "先手：森\n1 76歩(77)\n"] {
        let bytes = encoding_rs::SHIFT_JIS.encode(text).0;
        for file in [bytes.to_vec(), [&damaged[..], &bytes].concat()] {
            let read = shogi::formats().read_all(Input::bytes("in", &file)).unwrap();
            assert_eq!(shogi::transcript(&read.games[0]), "position startpos moves 7g7f");
        }
    }
}

#[test]
fn a_folder_is_read_in_order_past_what_is_unknown() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, content: &[u8]| fs::write(folder.path().join(name), content).unwrap();
    write("c.zip", &zip(&[("2.txt", b"e6f4"), ("1.gz", &gzip(b"d3c5"))]));
    write("b.txt", b"Notes on Player A1");
    write("a.pgn", b"f5d6");
    let read = read_path(folder.path());
    assert_eq!(lines(&read), ["f5d6", "d3c5", "e6f4"]);
    assert!(read.warnings[0].to_string().ends_with("b.txt: skipped: unknown format"));
    assert!(refusal(b"Notes on Player A1").starts_with("in: unknown format"));
}

#[test]
fn a_folder_s_backups_and_locks_are_skipped_silently() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.txt", "a.txt.~1~", "a.txt.~12~", ".a.txt.kifuforge-lock", "b.~x~"] {
        fs::write(folder.path().join(name), "f5d6\n").unwrap();
    }
    let read = read_path(folder.path());
    assert_eq!((read.games.len(), read.warnings), (2, vec![]));
    assert_eq!(read_path(&folder.path().join("a.txt.~1~")).games.len(), 1);
}

#[test]
#[cfg(unix)]
fn a_linked_folder_is_read_once_and_a_hidden_one_never() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    for (inner, game) in [(".hidden", "e6f4"), ("a", "f5d6"), ("z", "d3c5")] {
        fs::create_dir(at(inner)).unwrap();
        fs::write(at(inner).join("game"), game).unwrap();
    }
    for (target, link) in [("a", "b"), ("..", "a/up"), ("nowhere", "c")] {
        std::os::unix::fs::symlink(target, at(link)).unwrap();
    }
    let read = read_path(folder.path());
    assert_eq!((lines(&read), read.warnings.len()), (vec!["f5d6".into(), "d3c5".into()], 4));
}

#[test]
fn names_are_found_beside_a_file_and_above_it_in_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let mut games = written("wthor", 1);
    games[16..22].fill(0);
    fs::create_dir(folder.path().join("old")).unwrap();
    fs::write(folder.path().join("old/a.wtb"), &games).unwrap();
    fs::write(folder.path().join("b.wtb"), &games).unwrap();
    fs::write(folder.path().join("Wthor.Jou"), [&ONE_NAME[..], b"Ann", &[0; 17]].concat()).unwrap();
    let named = |path: &str| {
        let games = read_path(&folder.path().join(path)).games;
        games.iter().filter(|game| game.info.black.name.as_deref() == Some("Ann")).count()
    };
    assert_eq!([named(""), named("b.wtb"), named("old/a.wtb")], [2, 1, 0]);
}

#[test]
#[cfg(unix)]
fn no_control_character_of_a_name_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(format!("\u{1b}[2J\u{9b}\n{name}"));
    fs::write(at("bad"), "f5a1").unwrap();
    fs::write(at("unknown"), "words").unwrap();
    fs::write(at("zip"), zip(&[("\u{1b}]0;x\u{7}", b"f5a1")])).unwrap();
    let read = read_path(folder.path());
    let unknown = Input::open(&at("unknown")).unwrap();
    let shown = [
        unknown.short_name(),
        othello::formats().read_all(unknown).unwrap_err().to_string().replace("\n  hint", ""),
        Input::open(&at("missing")).unwrap_err().to_string(),
        read.rejects[0].to_string(),
        read.rejects[1].to_string(),
        read.warnings[0].to_string(),
    ];
    for text in shown {
        assert!(text.contains("?[2J??") && !text.contains(char::is_control), "{text:?}");
    }
}
