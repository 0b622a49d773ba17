use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use crate::ReadError;
use crate::fault::printable;
use crate::peeked::Peeked;

/// How much of a stream is kept so that it can be looked at more than once.
const STREAM_HEAD: usize = 1 << 20;

/// Something to read records from: a file, a folder, an archive, a stream or bytes in memory.
pub struct Input<'a> {
    pub(crate) name: String,
    pub(crate) content: Content<'a>,
}

pub(crate) enum Content<'a> {
    Path(PathBuf),
    Stream(Peeked<Box<dyn Read + Send + 'a>>),
}

impl<'a> Input<'a> {
    /// The file or folder at `path`, or standard input if that is `-`.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        if path == Path::new("-") {
            return Ok(Input::stream("stdin", std::io::stdin()));
        }
        let name = printable(&path.to_string_lossy());
        let unreadable = |cause| ReadError::Io { file: name.clone(), cause };
        let found = fs::metadata(path).map_err(unreadable)?;
        if found.is_file() || found.is_dir() {
            return Ok(Input { name, content: Content::Path(path.to_owned()) });
        }
        Ok(Input::stream(&name, fs::File::open(path).map_err(unreadable)?))
    }

    /// The content of a file, which messages call `name`. It may be compressed.
    pub fn bytes(name: &str, bytes: &'a [u8]) -> Self {
        Input::stream(name, bytes)
    }

    /// What `reader` gives, which messages call `name`. Its beginning is read at once.
    pub fn stream(name: &str, reader: impl Read + Send + 'a) -> Self {
        let content = Content::Stream(Peeked::new(Box::new(reader), STREAM_HEAD));
        Input { name: printable(name), content }
    }

    /// The name without the folders above it.
    pub fn short_name(&self) -> String {
        let last = |path: &Path| Some(printable(&path.file_name()?.to_string_lossy()));
        let path = Path::new(&self.name);
        last(path).or_else(|| last(&path.canonicalize().ok()?)).unwrap_or_default()
    }

    /// A second input with the same beginning, to read without using this one up. Of a stream
    /// it has the first mebibyte, and of anything else all.
    pub(crate) fn sample(&self) -> Input<'_> {
        match &self.content {
            Content::Path(path) => {
                Input { name: self.name.clone(), content: Content::Path(path.clone()) }
            }
            Content::Stream(stream) => Input::bytes(&self.name, stream.head()),
        }
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}
