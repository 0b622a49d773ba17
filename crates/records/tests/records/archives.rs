use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use kifuforge_records::{Cause, Input, othello};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use zip::CompressionMethod;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{ONE_NAME, clean, lines, read, written};

/// `club/b.txt` with `e6f4`, and then `club/a.txt` with `f5d6`.
const TAR_XZ: &[u8] = include_bytes!("../files/club.tar.xz");

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub(crate) fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A zip as it is written to a pipe, with the sizes after each member.
fn streamed_zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new_stream(Vec::new());
    for (place, (name, content)) in files.iter().enumerate() {
        let method = [CompressionMethod::Deflated, CompressionMethod::Stored][place % 2];
        let options = SimpleFileOptions::default().compression_method(method);
        writer.start_file(*name, options.large_file(place == 1)).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn tar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        builder.append_data(&mut header, name, *content).unwrap();
    }
    builder.into_inner().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec(bytes, CompressionLevel::Fastest)
}

pub(crate) fn refusal(bytes: &[u8]) -> String {
    othello::formats().read_all(Input::bytes("in", bytes)).unwrap_err().to_string()
}

#[test]
fn a_tar_is_read_in_the_order_of_its_paths_however_it_is_compressed() {
    let tar = tar(&[("club/b.txt", b"e6f4"), (&format!("club/a{}", "x".repeat(200)), b"f5d6")]);
    for file in [&tar, &gzip(&tar), &zstd(&tar), TAR_XZ] {
        assert_eq!(clean(file), ["f5d6", "e6f4"]);
    }
    assert_eq!(clean([TAR_XZ, &[0; 4], TAR_XZ].concat()).len(), 4);
}

#[test]
fn joined_and_padded_files_are_read_whole() {
    for compress in [gzip, zstd] {
        let file = [compress(b"f5d6\n"), vec![0; 3], compress(b"e6f4"), vec![0; 20_000]].concat();
        assert_eq!(clean(file), ["f5d6", "e6f4"]);
        let read = read([compress(b"f5d6\n"), b"this is no padding".to_vec()].concat());
        assert_eq!((read.games.len(), read.rejects.len()), (1, 1));
    }
    let metadata = b"\x50\x2a\x4d\x18\x02\0\0\0hi";
    assert_eq!(clean([&metadata[..], &zstd(b"f5d6")].concat()), ["f5d6"]);
}

#[test]
fn a_damaged_or_cut_compression_is_reported() {
    for mut file in [gzip(b"f5d6\n"), zstd(b"f5d6\n"), TAR_XZ.to_vec()] {
        let causes = |file: &[u8]| Some(read(file).rejects.last()?.fault.cause());
        assert_eq!(causes(&file[..file.len() - 2]), Some(Cause::Cut));
        *file.last_mut().unwrap() ^= 1;
        assert_eq!(causes(&file), Some(Cause::Unreadable));
    }
}

#[test]
fn a_zip_gives_every_member_of_a_repeated_name() {
    for pack in [zip, streamed_zip] {
        let mut file = pack(&[("game1", b"f5d6"), ("game2", b"e6f4"), ("game0", b"d3c5")]);
        while let Some(at) = file.windows(5).position(|name| name == b"game2") {
            file[at + 4] = b'1';
        }
        assert_eq!(clean(file), ["d3c5", "f5d6", "e6f4"]);
    }
}

#[test]
fn an_archive_gives_its_whole_members_wherever_it_is_cut() {
    let (inner, last) = (zip(&[("game", b"e6f4")]), written("transcript", 3));
    let files = [("a", &b"f5d6"[..]), ("b.zip", &inner), ("c", b"d3c5"), ("last member", &last)];
    let all = clean(zip(&files));
    for file in [zip(&files), streamed_zip(&files), tar(&files)] {
        let third_ends = file.windows(11).position(|name| name == b"last member").unwrap();
        for length in third_ends..file.len().min(third_ends + 1000) {
            let read = read(&file[..length]);
            assert!(read.games.len() >= 3 && all.starts_with(&lines(&read)), "{length}");
            assert_eq!(read.rejects.last().unwrap().fault.cause(), Cause::Cut);
        }
    }
}

#[test]
fn wthor_does_without_a_file_of_names_that_is_something_else() {
    let mut games = written("wthor", 1);
    games[16..22].fill(0);
    for file in ["WTHOR.JOU", "WTHOR.TRN"] {
        for content in [&b"KIFUDATA\x01\0".repeat(30)[..], &ONE_NAME, b""] {
            let read = read(zip(&[("a.wtb", &games), (file, content)]));
            let info = &read.games[0].info;
            assert_eq!((&info.black.name, &info.event), (&None, &None));
            assert!(read.warnings[0].message.contains(&format!("{file} is no file of names")));
        }
    }
}

#[test]
fn wthor_finds_its_names_beside_it_and_marks_xot_openings() {
    let mut games = written("wthor", 1);
    games[16..22].fill(0);
    let names = |name: &[u8], width| [&ONE_NAME, name, &vec![0; width - name.len()]].concat();
    let (players, events) = (names(b"\xc9quipe", 20), names(b"Open (XOT)", 26));
    let files = [("d/a.WTB", &games[..]), ("d/wthor.jou", &players), ("d/WTHOR.TRN", &events)];
    let zip = zip(&files);
    for archive in [&zip[..], &zip[..zip.len() - 9], &gzip(&tar(&files))] {
        let game = &read(archive).games[0];
        assert_eq!(game.info.white.name.as_deref(), Some("Équipe"));
        assert_eq!(game.turns().iter().filter(|turn| turn.dealt).count(), 8);
    }
}

#[test]
fn a_cut_archive_gives_whole_games_only() {
    let text = written("transcript", 40);
    let files = [("games.txt", &text[..])];
    for archive in [gzip(&text), zip(&files), streamed_zip(&files), tar(&files), gzip(&tar(&files))]
    {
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
    assert_eq!(read(tar(&[("inner.gz", &bomb)])).rejects[0].fault.cause(), Cause::Limit);
    let bomb = [zstd(b"f5d6\n"), zstd(&[b'x'; 1 << 20]).repeat(1000)].concat();
    assert!(refusal(&bomb).contains("expands past the limit"));
}
