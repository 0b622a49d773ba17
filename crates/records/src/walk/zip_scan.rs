//! Finds the members of a zip by their local headers, without its central directory.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use zip::ZipReadOptions;
use zip::read::{ZipFile, read_zipfile_from_stream_with_options};

/// The magic of a data descriptor, which has a member's checksum and sizes if its header lacks them.
const DESCRIPTOR: u32 = u32::from_le_bytes(*b"PK\x07\x08");

pub(super) struct LocalHeader {
    pub(super) name: String,
    pub(super) offset: u64,
    /// Whether the file ends within the member.
    pub(super) is_cut: bool,
    /// With the size and the checksum of the data descriptor, if there is one.
    options: ZipReadOptions<'static>,
}

impl LocalHeader {
    /// The member's content. `source` must stand at [`LocalHeader::offset`].
    pub(super) fn read<'a, R: Read>(&self, source: &'a mut R) -> io::Result<ZipFile<'a, R>> {
        let options = self.options.clone().ignore_crc32(self.is_cut);
        let file = read_zipfile_from_stream_with_options(source, options)?;
        file.ok_or_else(|| io::ErrorKind::UnexpectedEof.into())
    }
}

/// The headers from the beginning of `source` on, and whether they lead to a central directory.
pub(super) fn headers(mut source: impl Read + Seek) -> (Vec<LocalHeader>, bool) {
    let mut headers = Vec::new();
    let is_whole = scan(&mut source, &mut headers).is_ok();
    (headers, is_whole)
}

fn scan(source: &mut (impl Read + Seek), headers: &mut Vec<LocalHeader>) -> io::Result<()> {
    let sized = |size| ZipReadOptions::new().override_compressed_size(size);
    let length = source.seek(SeekFrom::End(0))?;
    source.rewind()?;
    loop {
        let offset = source.stream_position()?;
        let Some(file) = read_zipfile_from_stream_with_options(source, sized(0))? else {
            return Ok(());
        };
        let name = file.name().unwrap_or_default().into_owned();
        let (has_descriptor, size) =
            (file.flags().is_using_data_descriptor(), file.compressed_size());
        drop(file);
        let data = data_offset(source, offset)?;
        let options = sized(u64::MAX);
        let header = headers.push_mut(LocalHeader { name, offset, is_cut: true, options });
        if has_descriptor {
            source.seek(SeekFrom::Start(data))?;
            let (size, checksum) = skip_descriptor(source)?;
            (header.is_cut, header.options) = (false, sized(size).override_crc(checksum));
        } else {
            header.is_cut = data.saturating_add(size) > length;
            source.seek(SeekFrom::Start(data.saturating_add(size).min(length)))?;
        }
    }
}

/// The 30 bytes of a header end with the lengths of the two fields that come before the data.
fn data_offset(source: &mut (impl Read + Seek), header: u64) -> io::Result<u64> {
    let mut lengths = [[0; 2]; 2];
    source.seek(SeekFrom::Start(header + 26))?;
    source.read_exact(lengths.as_flattened_mut())?;
    Ok(header + 30 + lengths.map(u16::from_le_bytes).map(u64::from).iter().sum::<u64>())
}

/// Skips a member's data and its descriptor, and gives the size and the checksum in that.
fn skip_descriptor(source: &mut (impl Read + Seek)) -> io::Result<(u64, u32)> {
    let start = source.stream_position()?;
    // The last 12 bytes: a magic, a checksum and a size, if they are a descriptor.
    let mut window = 0_u128;
    for (byte, count) in BufReader::new(&mut *source).bytes().zip(1_u64..) {
        window = (window >> 8) | (u128::from(byte?) << 88);
        let [magic, checksum, size] = [0, 32, 64].map(|shift| (window >> shift) as u32);
        if magic == DESCRIPTOR && size == count.wrapping_sub(12) as u32 {
            // Four more bytes follow, or 12 with the long sizes of Zip64.
            let (mut next, end) = ([0; 2], start + count + 4);
            source.seek(SeekFrom::Start(end))?;
            let is_long = source.read_exact(&mut next).is_ok() && next != *b"PK";
            source.seek(SeekFrom::Start(if is_long { end + 8 } else { end }))?;
            return Ok((count - 12, checksum));
        }
    }
    Err(io::ErrorKind::UnexpectedEof.into())
}
