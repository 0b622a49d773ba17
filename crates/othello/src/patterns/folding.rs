use super::layout::Pattern;
use crate::Term;

/// Which entry of a table each of its indices has.
///
/// Going up through a model's indices, one with a smaller mirror image shares that image's entry, and
/// any other takes the next.
#[derive(Clone)]
pub(super) struct Folding {
    indices: usize,
    entries: usize,
    /// Empty for squares without a symmetry of their own, whose entries are their indices.
    entry_of: Vec<u16>,
}

impl Folding {
    pub(super) fn of_pattern(pattern: &Pattern) -> Folding {
        Folding::new(3_usize.pow(pattern.squares().len() as u32), &mirror_images(pattern))
    }

    pub(super) fn of_term(term: Term) -> Folding {
        Folding::new(term.indices(), term.region().map(|region| region.mirror_images()).as_slice())
    }

    fn new(indices: usize, mirrors: &[Vec<u16>]) -> Folding {
        if mirrors.is_empty() {
            return Folding { indices, entries: indices, entry_of: Vec::new() };
        }
        let mut entry_of: Vec<u16> = Vec::with_capacity(indices);
        let mut entries = 0;
        for index in 0..indices {
            let smaller = mirrors.iter().map(|m| usize::from(m[index])).find(|&m| m < index);
            entry_of.push(smaller.map_or(entries as u16, |image| entry_of[image]));
            entries += usize::from(smaller.is_none());
        }
        Folding { indices, entries, entry_of }
    }

    /// The folding of the pattern's squares in another `order`, given by their places in this one.
    pub(super) fn reordered(&self, order: &[usize]) -> Folding {
        let place_values = order.iter().map(|&place| 3_u16.pow((order.len() - 1 - place) as u32));
        self.renumbered(images(place_values.collect()))
    }

    /// The folding by other indices, given what each of them is in this one.
    pub(super) fn renumbered(&self, mut indices: Vec<u16>) -> Folding {
        indices.iter_mut().for_each(|index| *index = self.entry(usize::from(*index)) as u16);
        Folding { entry_of: indices, ..*self }
    }

    pub(super) fn indices(&self) -> usize {
        self.indices
    }

    pub(super) fn entries(&self) -> usize {
        self.entries
    }

    #[inline(always)]
    pub(super) fn entry(&self, index: usize) -> usize {
        self.entry_of.get(index).map_or(index, |&entry| entry.into())
    }

    /// Writes the two weights of each index, given those of the entries.
    pub(super) fn unfold(&self, [first, last]: [&[i16]; 2], unfolded: &mut [[i16; 2]]) {
        if self.entry_of.is_empty() {
            unfolded.iter_mut().zip(first.iter().zip(last)).for_each(|(to, (a, b))| *to = [*a, *b]);
        }
        for (both, &entry) in unfolded.iter_mut().zip(&self.entry_of) {
            *both = [first[usize::from(entry)], last[usize::from(entry)]];
        }
    }
}

/// For each symmetry that shuffles the pattern's squares among themselves, every index's image.
fn mirror_images(pattern: &Pattern) -> Vec<Vec<u16>> {
    let squares = pattern.squares();
    let place_value = |square| squares.iter().rev().position(|&own| own == square);
    let shuffles = pattern.images().filter(|image| image != squares).filter_map(|image| {
        image.into_iter().map(|square| Some(3_u16.pow(place_value(square)? as u32))).collect()
    });
    shuffles.map(images).collect()
}

/// What each index becomes if its digits have these `place_values`.
fn images(place_values: Vec<u16>) -> Vec<u16> {
    let mut images = vec![0];
    for &place_value in place_values.iter().rev() {
        let with_digit = |digit: u16| images.iter().map(move |rest| rest + digit * place_value);
        images = with_digit(0).chain(with_digit(1)).chain(with_digit(2)).collect();
    }
    images
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mirror_images_share_an_entry() {
        let entries =
            |squares| Folding::of_pattern(&Pattern::new("any", squares).unwrap()).entries();
        assert_eq!(entries("a1 b1 c1 d1 e1 f1 g1 h1"), 3321);
        assert_eq!(entries("a1 b1 a2 b2 c1 a3 c2 b3 c3"), 10206);
        assert_eq!(entries("a1 b1 c1"), 27);
        assert_eq!(entries("d4 e4 d5 e5"), 21);
    }
}
