//! The weight file of the engine Edax, `eval.dat`.
//!
//! After a header it has a table of little-endian `i16` weights for each ply from 0 to 60. Edax's
//! scale is ours, 128 to a disc. Only the order of each pattern's entries differs.

use kifuforge_game::{FeatureSet, PhaseWeights};

use crate::{Layout, Pattern, Patterns, Term};

const PATTERNS: [(&str, &str); 12] = [
    ("corner", "a1 b1 a2 b2 c1 a3 c2 b3 c3"),
    ("angle", "a5 a4 a3 a2 a1 b2 b1 c1 d1 e1"),
    ("edge-and-x", "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2"),
    ("edge-block", "a1 c1 d1 c2 d2 e2 f2 e1 f1 h1"),
    ("row-2", "a2 b2 c2 d2 e2 f2 g2 h2"),
    ("row-3", "a3 b3 c3 d3 e3 f3 g3 h3"),
    ("row-4", "a4 b4 c4 d4 e4 f4 g4 h4"),
    ("diagonal-8", "a1 b2 c3 d4 e5 f6 g7 h8"),
    ("diagonal-7", "b1 c2 d3 e4 f5 g6 h7"),
    ("diagonal-6", "c1 d2 e3 f4 g5 h6"),
    ("diagonal-5", "d1 e2 f3 g4 h5"),
    ("diagonal-4", "d1 c2 b3 a4"),
];

const MAGIC: &[u8; 8] = b"XADELAVE";
const VERSION: [u32; 3] = [3, 2, 5];
/// The magic, the version and a date as an `f64`.
const HEADER_LEN: usize = 28;
const WEIGHTS_PER_PLY: usize = 114_364;
const FILE_LEN: usize = HEADER_LEN + Patterns::PHASES * WEIGHTS_PER_PLY * 2;

/// Why weights cannot go to Edax, or come from it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The model's features are not those of [`layout`].
    #[error(
        "Edax can only load weights for its own patterns, and this model has others\n  \
         hint: train with --recipe edax"
    )]
    OtherFeatures,
    /// The file is of another kind.
    #[error("not an eval.dat of Edax: it does not begin with XADELAVE")]
    OtherFile,
    /// The file has the wrong length, which is given in bytes.
    #[error("an eval.dat has {FILE_LEN} bytes, and this has {0}")]
    Length(usize),
}

/// Edax's features.
pub fn layout() -> Layout {
    let pattern = |(name, squares)| Pattern::new(name, squares).expect("Edax's patterns are valid");
    Layout { patterns: PATTERNS.map(pattern).into(), terms: vec![Term::Bias] }
}

/// The file for a model with Edax's features, whatever it calls them.
pub fn write(features: &Layout, weights: &dyn PhaseWeights) -> Result<Vec<u8>, Error> {
    let edax = layout();
    let squares = [features, &edax].map(|layout| layout.patterns.iter().map(Pattern::squares));
    let [own, theirs] = squares;
    if !own.eq(theirs) || features.terms != edax.terms {
        return Err(Error::OtherFeatures);
    }
    let mut file = MAGIC.to_vec();
    file.extend(VERSION.iter().flat_map(|part| part.to_le_bytes()));
    // The date stays 0, so that equal models give equal files.
    file.resize(HEADER_LEN, 0);
    let order = entries_in_edax_order();
    for ply in 0..Patterns::PHASES {
        let table = weights.in_phase(ply);
        file.extend(order.iter().flat_map(|&entry| table[entry].to_le_bytes()));
    }
    Ok(file)
}

/// The weights in `file` for the features of [`layout`]: all of ply 0, then of ply 1, and so on.
pub fn read(file: &[u8]) -> Result<Vec<i16>, Error> {
    if !file.starts_with(MAGIC) {
        return Err(Error::OtherFile);
    }
    if file.len() != FILE_LEN {
        return Err(Error::Length(file.len()));
    }
    let order = entries_in_edax_order();
    let mut weights = vec![0; Patterns::PHASES * WEIGHTS_PER_PLY];
    let stored = file[HEADER_LEN..].as_chunks().0.chunks(WEIGHTS_PER_PLY);
    for (table, stored) in weights.chunks_mut(WEIGHTS_PER_PLY).zip(stored) {
        for (&entry, &bytes) in order.iter().zip(stored) {
            table[entry] = i16::from_le_bytes(bytes);
        }
    }
    Ok(weights)
}

/// Our entry for each of Edax's. Edax too stores the first index of each set of mirror images,
/// but its digits are 0 for the mover, 1 for the opponent and 2 for an empty square.
fn entries_in_edax_order() -> Vec<usize> {
    const OUR_DIGIT: [usize; 3] = [2, 0, 1];
    let layout = layout();
    let patterns = Patterns::new(&layout).expect("Edax's layout is valid");
    let mut is_stored = vec![false; WEIGHTS_PER_PLY];
    let mut order = Vec::new();
    for (number, pattern) in layout.patterns.iter().enumerate() {
        let place_values: Vec<usize> =
            (0..pattern.squares().len()).map(|n| 3_usize.pow(n as u32)).collect();
        for theirs in 0..3_usize.pow(place_values.len() as u32) {
            let ours = place_values
                .iter()
                .map(|place_value| OUR_DIGIT[theirs / place_value % 3] * place_value)
                .sum();
            let entry = patterns.entry(number, ours);
            order.extend(entry.filter(|&entry| !std::mem::replace(&mut is_stored[entry], true)));
        }
    }
    let bias = WEIGHTS_PER_PLY - 1;
    order.push(bias);
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_is_read_back() {
        let table =
            |ply: usize| (0..WEIGHTS_PER_PLY).map(|entry| (entry * 7 + ply) as i16).collect();
        let weights: Vec<Vec<i16>> = (0..Patterns::PHASES).map(table).collect();
        let file = write(&layout(), &weights).unwrap();
        assert_eq!(file.len(), 13_952_436);
        assert!(read(&file).unwrap() == weights.concat());
        assert!(read(&file[..1000]).unwrap_err().to_string().contains("this has 1000"));
    }

    #[test]
    fn edax_begins_with_the_corner_full_of_the_movers_discs() {
        let full = Patterns::new(&layout()).unwrap().entry(0, 3_usize.pow(9) - 1);
        assert_eq!(Some(entries_in_edax_order()[0]), full);
    }
}
