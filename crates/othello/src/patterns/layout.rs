use serde::{Deserialize, Serialize};

use crate::symmetry::{SYMMETRIES, mirror_square};
use crate::{Square, Term};

/// With more squares an index would not fit the 16 bits that it has in a vector.
const MAX_SQUARES: usize = 10;

/// The features of an Othello model: the `[features]` table of a recipe.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Layout {
    /// The patterns. Their tables come first in a model, in this order.
    pub patterns: Vec<Pattern>,
    /// The other features, in the order of their tables.
    pub terms: Vec<Term>,
}

/// A named set of up to ten squares.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    name: String,
    squares: SquareList,
}

impl Pattern {
    /// A pattern over squares such as `"a1 b1 a2 b2"`.
    pub fn new(name: &str, squares: &str) -> Result<Pattern, kifuforge_game::LayoutError> {
        let squares = squares.to_owned().try_into().map_err(kifuforge_game::LayoutError::new)?;
        Ok(Pattern { name: name.to_owned(), squares })
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The squares, the most significant digit first.
    pub fn squares(&self) -> &[Square] {
        &self.squares.0
    }

    /// The pattern under each of the eight symmetries.
    #[doc(hidden)]
    pub fn images(&self) -> impl Iterator<Item = Vec<Square>> {
        let image = |symmetry| self.squares().iter().map(|&s| mirror_square(s, symmetry)).collect();
        (0..SYMMETRIES).map(image)
    }

    /// The first image on each distinct set of squares.
    #[doc(hidden)]
    pub fn placements(&self) -> Vec<Vec<Square>> {
        let mut placements: Vec<Vec<Square>> = Vec::new();
        for image in self.images() {
            if !placements.iter().any(|known| image.iter().all(|square| known.contains(square))) {
                placements.push(image);
            }
        }
        placements
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct SquareList(Vec<Square>);

impl TryFrom<String> for SquareList {
    type Error = String;

    fn try_from(text: String) -> Result<SquareList, String> {
        let mut squares = Vec::new();
        for name in text.split([' ', ',', '\t', '\r', '\n']).filter(|name| !name.is_empty()) {
            let square = name.parse::<Square>().map_err(|error| error.to_string())?;
            if squares.contains(&square) {
                return Err(format!("the pattern has {square} twice"));
            }
            squares.push(square);
        }
        match squares.len() {
            1..=MAX_SQUARES => Ok(SquareList(squares)),
            count => Err(format!("a pattern has 1 to {MAX_SQUARES} squares, and this has {count}")),
        }
    }
}

impl From<SquareList> for String {
    fn from(list: SquareList) -> String {
        list.0.iter().map(Square::to_string).collect::<Vec<_>>().join(" ")
    }
}
