use std::io::{self, Cursor, Read};

/// A reader whose first bytes can be looked at before they are read.
pub(crate) struct Peeked<R> {
    head: Cursor<Vec<u8>>,
    /// An error that cut the head short. It comes after the bytes that came before it.
    error: Option<io::Error>,
    rest: Option<R>,
}

impl<R: Read> Peeked<R> {
    pub(crate) fn new(mut reader: R, length: usize) -> Self {
        let mut head = Vec::new();
        let error = reader.by_ref().take(length as u64).read_to_end(&mut head).err();
        // A terminal would wait for more if it were asked again after its end.
        let rest = (head.len() == length).then_some(reader);
        Peeked { head: Cursor::new(head), error, rest }
    }

    pub(crate) fn head(&self) -> &[u8] {
        self.head.get_ref()
    }

    /// Fails if the head was cut short by an error.
    pub(crate) fn check(&mut self) -> io::Result<()> {
        self.error.take().map_or(Ok(()), Err)
    }
}

impl<R: Read> Read for Peeked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.head.read(buffer)?;
        if count > 0 || buffer.is_empty() {
            return Ok(count);
        }
        self.check()?;
        self.rest.as_mut().map_or(Ok(0), |rest| rest.read(buffer))
    }
}
