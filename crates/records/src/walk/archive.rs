//! Zip and tar archives, as a list of members that can be read in any order.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;

use tar::EntryType;
use zip::ZipArchive;
use zip::read::{ArchiveOffset, Config};

use super::meter::Meter;
use super::zip_scan::{self, LocalHeader};

const TAR_BLOCK: u64 = 512;

pub(super) trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

#[derive(Clone, Copy)]
pub(super) enum ArchiveKind {
    Zip,
    Tar,
}

impl ArchiveKind {
    pub(super) fn of(head: &[u8]) -> Option<ArchiveKind> {
        match head {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(ArchiveKind::Zip),
            _ if matches!(head.get(257..264), Some(b"ustar\x000" | b"ustar  ")) => {
                head.contains(&0).then_some(ArchiveKind::Tar)
            }
            _ => None,
        }
    }
}

/// Anything in an archive but a folder.
pub(super) struct Member {
    pub(super) path: PathBuf,
    /// Whether it is a link, a device or the like.
    pub(super) is_special: bool,
    /// Its place in the archive's own list.
    index: usize,
}

pub(super) struct Archive<'a> {
    contents: Contents<'a>,
    /// Whether members may be missing.
    pub(super) is_cut: bool,
}

enum Contents<'a> {
    Zip(ZipArchive<&'a mut dyn Seekable>),
    ScannedZip(&'a mut dyn Seekable, Vec<LocalHeader>),
    /// With the offset and the length of each member.
    Tar(&'a mut dyn Seekable, Vec<(u64, u64)>),
}

impl<'a> Archive<'a> {
    /// The archive, and its members in the order in which a folder would give them.
    pub(super) fn open(
        kind: ArchiveKind,
        source: &'a mut dyn Seekable,
    ) -> io::Result<(Self, Vec<Member>)> {
        let (archive, mut members) = match kind {
            ArchiveKind::Zip => Archive::zip(source)?,
            ArchiveKind::Tar => Archive::tar(source)?,
        };
        members.sort_by(|one, other| one.path.cmp(&other.path));
        Ok((archive, members))
    }

    /// The content of `member`. What is decompressed counts on `meter`.
    pub(super) fn read<'b>(
        &'b mut self,
        member: &Member,
        meter: &'b Meter,
    ) -> io::Result<Box<dyn Read + 'b>> {
        Ok(match &mut self.contents {
            Contents::Zip(zip) => Box::new(meter.expanded(zip.by_index(member.index)?)),
            Contents::ScannedZip(source, headers) => {
                let header = &headers[member.index];
                source.seek(SeekFrom::Start(header.offset))?;
                let content = meter.expanded(header.read(source)?);
                if header.is_cut { Box::new(Unending(content)) } else { Box::new(content) }
            }
            Contents::Tar(source, spans) => {
                let (offset, length) = spans[member.index];
                source.seek(SeekFrom::Start(offset))?;
                Box::new(Unending(source).take(length))
            }
        })
    }

    /// The central directory is lost when a zip is cut, and the library keeps only one member of
    /// each name in it. In both cases the members are found by their own headers.
    fn zip(source: &'a mut dyn Seekable) -> io::Result<(Self, Vec<Member>)> {
        // At any other offset, the directory would be that of a zip stored in a cut one.
        let config = Config { archive_offset: ArchiveOffset::Known(0) };
        let listed = ZipArchive::with_config(config, &mut *source as &mut dyn Seekable);
        let has_duplicates = listed.map(|zip| zip.has_duplicate_names()).ok();
        if has_duplicates == Some(false) {
            let zip = ZipArchive::with_config(config, source)?;
            let members = files(zip.file_names().map(|name| name.unwrap_or_default().into()));
            return Ok((Archive { contents: Contents::Zip(zip), is_cut: false }, members));
        }
        let (headers, is_whole) = zip_scan::headers(&mut *source);
        let members = files(headers.iter().map(|header| header.name.clone()));
        let contents = Contents::ScannedZip(source, headers);
        Ok((Archive { contents, is_cut: !is_whole || has_duplicates.is_none() }, members))
    }

    fn tar(source: &'a mut dyn Seekable) -> io::Result<(Self, Vec<Member>)> {
        let length = source.seek(SeekFrom::End(0))?;
        source.rewind()?;
        let mut tar = tar::Archive::new(&mut *source);
        // Archives that were joined have blocks of zeros between them.
        tar.set_ignore_zeros(true);
        let (mut members, mut spans, mut is_cut) = (Vec::new(), Vec::new(), true);
        for entry in tar.entries_with_seek()? {
            let Ok(entry) = entry.inspect_err(|_| is_cut = true) else { break };
            let (offset, size) = (entry.raw_file_position(), entry.size());
            // A whole archive ends with zeros.
            is_cut = offset.saturating_add(size).saturating_add(TAR_BLOCK) > length;
            let kind = entry.header().entry_type();
            if !matches!(kind, EntryType::Directory | EntryType::XGlobalHeader) {
                let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
                let path = path.trim_start_matches("./").into();
                members.push(Member { path, is_special: !kind.is_file(), index: spans.len() });
                spans.push((offset, size));
            }
        }
        Ok((Archive { contents: Contents::Tar(source, spans), is_cut }, members))
    }
}

fn files(names: impl Iterator<Item = String>) -> Vec<Member> {
    let files = names.enumerate().filter(|(_, name)| !name.ends_with('/'));
    files.map(|(index, name)| Member { path: name.into(), is_special: false, index }).collect()
}

/// Fails at its end, so that half a line of a cut member is not taken for a game.
struct Unending<R>(R);

impl<R: Read> Read for Unending<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if !buffer.is_empty() => Err(io::ErrorKind::UnexpectedEof.into()),
            count => Ok(count),
        }
    }
}
