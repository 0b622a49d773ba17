//! The JSON files of a run. Those that outlive it begin with a format and a version.

use std::path::Path;

use kifuforge_store::{FileError, FormatError, write_atomically};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A kind of JSON file.
pub(crate) struct JsonFormat {
    /// What errors call it.
    pub(crate) name: &'static str,
    /// The value of its key `format`.
    pub(crate) format: &'static str,
    pub(crate) version: u32,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize)]
struct Headed<'a, T> {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    content: &'a T,
}

impl JsonFormat {
    pub(crate) fn save(&self, path: &Path, content: &impl Serialize) -> Result<(), FileError> {
        let header = Header { format: self.format.to_owned(), version: self.version };
        write(path, &Headed { header, content })
    }

    pub(crate) fn load<T: DeserializeOwned>(&self, path: &Path) -> Result<T, FileError> {
        let bytes = kifuforge_store::read(path)?;
        let Header { format, version } = parse(&bytes, path)?;
        if format != self.format {
            return Err(FormatError::Magic(self.name).in_file(path));
        }
        if version > self.version {
            return Err(FormatError::Newer { found: version, known: self.version }.in_file(path));
        }
        parse(&bytes, path)
    }
}

pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    parse(&kifuforge_store::read(path)?, path)
}

pub(crate) fn write(path: &Path, value: &impl Serialize) -> Result<(), FileError> {
    write_atomically(path, |out| Ok(serde_json::to_writer_pretty(out, value)?))
}

fn parse<T: DeserializeOwned>(bytes: &[u8], path: &Path) -> Result<T, FileError> {
    serde_json::from_slice(bytes).map_err(|cause| FormatError::content(cause).in_file(path))
}
