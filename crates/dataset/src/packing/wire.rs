//! The few kinds of value that a dataset's bytes are made of.

use kifuforge_game::Score;
use kifuforge_store::FormatError;

const NONE: u8 = 0;
const ALL: u8 = 1;
const SOME: u8 = 2;

/// Appends values to a buffer.
pub(crate) struct Packer<'a>(pub(crate) &'a mut Vec<u8>);

impl Packer<'_> {
    /// Seven bits to a byte, the lowest first. A set top bit means that more follow.
    pub(crate) fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    pub(crate) fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    pub(crate) fn block(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.0.extend_from_slice(bytes);
    }

    pub(crate) fn text(&mut self, text: &str) {
        self.block(text.as_bytes());
    }

    pub(crate) fn mv(&mut self, mv: impl Into<u16>) {
        self.number(mv.into().into());
    }

    pub(crate) fn score(&mut self, score: Score) {
        let points = score.clamp(-Score::MATE, Score::MATE).points() as i16;
        self.0.extend(points.to_le_bytes());
    }

    pub(crate) fn optional<T>(&mut self, value: Option<T>, pack: impl FnOnce(&mut Self, T)) {
        self.0.push(value.is_some().into());
        if let Some(value) = value {
            pack(self, value);
        }
    }

    pub(crate) fn list<T>(&mut self, items: &[T], mut pack: impl FnMut(&mut Self, &T)) {
        self.count(items.len());
        items.iter().for_each(|item| pack(self, item));
    }

    /// Which cells of a column are filled, and then their values.
    pub(crate) fn column<T>(
        &mut self,
        cells: impl Iterator<Item = Option<T>> + Clone,
        mut pack: impl FnMut(&mut Self, T),
    ) {
        if cells.clone().all(|cell| cell.is_none()) {
            return self.0.push(NONE);
        }
        if cells.clone().all(|cell| cell.is_some()) {
            self.0.push(ALL);
        } else {
            self.0.push(SOME);
            let bitmap = self.0.len();
            self.0.resize(bitmap + cells.clone().count().div_ceil(8), 0);
            for (row, cell) in cells.clone().enumerate() {
                self.0[bitmap + row / 8] |= u8::from(cell.is_some()) << (row % 8);
            }
        }
        cells.flatten().for_each(|value| pack(self, value));
    }
}

pub(crate) type Unpacked<T> = Result<T, FormatError>;

/// Takes from the front of some bytes what a [`Packer`] appended.
pub(crate) struct Unpacker<'a>(pub(crate) &'a [u8]);

impl<'a> Unpacker<'a> {
    #[inline]
    pub(crate) fn byte(&mut self) -> Unpacked<u8> {
        self.0.split_off_first().copied().ok_or_else(ends_early)
    }

    fn bytes(&mut self, count: usize) -> Unpacked<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(ends_early)
    }

    #[inline]
    pub(crate) fn number<T: TryFrom<u64>>(&mut self) -> Unpacked<T> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return T::try_from(number).map_err(|_| out_of_range("a number"));
            }
        }
        Err(out_of_range("a number"))
    }

    pub(crate) fn block(&mut self) -> Unpacked<&'a [u8]> {
        let length = self.number()?;
        self.bytes(length)
    }

    pub(crate) fn text(&mut self) -> Unpacked<String> {
        str::from_utf8(self.block()?).map(str::to_owned).map_err(FormatError::content)
    }

    #[inline]
    pub(crate) fn mv<M: TryFrom<u16>>(&mut self) -> Unpacked<M> {
        M::try_from(self.number()?).map_err(|_| out_of_range("the code of a move"))
    }

    #[inline]
    pub(crate) fn score(&mut self) -> Unpacked<Score> {
        let points = i32::from(i16::from_le_bytes([self.byte()?, self.byte()?]));
        if points.abs() > Score::MATE.points() {
            return Err(out_of_range("a score"));
        }
        Ok(Score::new(points))
    }

    pub(crate) fn optional<T>(
        &mut self,
        unpack: impl FnOnce(&mut Self) -> Unpacked<T>,
    ) -> Unpacked<Option<T>> {
        match self.byte()? {
            0 => Ok(None),
            1 => unpack(self).map(Some),
            _ => Err(out_of_range("a flag")),
        }
    }

    pub(crate) fn list<T>(
        &mut self,
        mut unpack: impl FnMut(&mut Self) -> Unpacked<T>,
    ) -> Unpacked<Vec<T>> {
        (0..self.number::<usize>()?).map(|_| unpack(self)).collect()
    }

    /// Calls `unpack` for each of `rows`, of which there are `count`, whose cell is filled.
    pub(crate) fn column<R>(
        &mut self,
        count: usize,
        rows: impl Iterator<Item = R>,
        mut unpack: impl FnMut(&mut Self, R) -> Unpacked<()>,
    ) -> Unpacked<()> {
        let bitmap = match self.byte()? {
            NONE => return Ok(()),
            ALL => None,
            SOME => Some(self.bytes(count.div_ceil(8))?),
            _ => return Err(out_of_range("the kind of a column")),
        };
        let is_filled = |row: usize| bitmap.is_none_or(|bits| bits[row / 8] >> (row % 8) & 1 == 1);
        let mut filled = (0..count).zip(rows).filter(|&(row, _)| is_filled(row));
        filled.try_for_each(|(_, row)| unpack(self, row))
    }
}

#[cold]
fn ends_early() -> FormatError {
    FormatError::content("a value is longer than the room for it")
}

#[cold]
pub(crate) fn out_of_range(what: &str) -> FormatError {
    FormatError::content(format!("{what} is out of range"))
}
