use std::io::{self, Read};

/// The fewest bytes that are read at a time.
const BLOCK: usize = 1 << 16;

/// A stream of bytes in which a reader can look ahead.
pub(crate) struct Window<'a> {
    content: &'a mut dyn Read,
    bytes: Vec<u8>,
    /// How many of `bytes` have been passed.
    at: usize,
    has_ended: bool,
    /// What ended the content. The bytes before it are read first.
    error: Option<io::Error>,
}

impl<'a> Window<'a> {
    pub(crate) fn new(content: &'a mut dyn Read) -> Self {
        Window { content, bytes: Vec::new(), at: 0, has_ended: false, error: None }
    }

    /// The next `count` bytes, or fewer if the content ends before them.
    #[inline]
    pub(crate) fn ahead(&mut self, count: usize) -> &[u8] {
        if self.bytes.len() - self.at < count && !self.has_ended {
            self.refill(count.max(BLOCK));
        }
        &self.bytes[self.at..self.bytes.len().min(self.at + count)]
    }

    /// Passes `count` of the bytes that [`Window::ahead`] gave.
    #[inline]
    pub(crate) fn advance(&mut self, count: usize) {
        self.at += count;
    }

    /// Fails if an error ended the content.
    pub(crate) fn check(&mut self) -> io::Result<()> {
        self.error.take().map_or(Ok(()), Err)
    }

    fn refill(&mut self, count: usize) {
        self.bytes.drain(..std::mem::take(&mut self.at));
        let read = self.content.take(count as u64).read_to_end(&mut self.bytes);
        self.has_ended = !matches!(read, Ok(length) if length == count);
        self.error = read.err();
    }
}
