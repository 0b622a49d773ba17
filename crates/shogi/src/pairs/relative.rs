//! The part of a weight that a pair shares with the same two pieces, the same distance apart,
//! anywhere on the board.

use std::collections::HashMap;

use kifuforge_game::Feature;

use crate::placement::{Parts, Placement};

/// Two roles, and how they stand to each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Shape {
    /// How many files apart they are, and how many ranks the second is below the first.
    OnBoard([usize; 2], u8, i8),
    /// The first stands on this rank, and the second is in hand.
    Mixed([usize; 2], u8),
    InHand([usize; 2]),
}

impl Shape {
    /// The same for both orders of a pair, and for its mirror image.
    fn of(pair: [Placement; 2]) -> Shape {
        match pair.map(Placement::parts) {
            [Parts::OnBoard { role: a, square: p }, Parts::OnBoard { role: b, square: q }] => {
                let (files, ranks) = (p.file().abs_diff(q.file()), q.rank() as i8 - p.rank() as i8);
                Shape::OnBoard([a, b], files, ranks).min(Shape::OnBoard([b, a], files, -ranks))
            }
            [Parts::OnBoard { role: a, square }, Parts::InHand { role: b }]
            | [Parts::InHand { role: b }, Parts::OnBoard { role: a, square }] => {
                Shape::Mixed([a, b], square.rank())
            }
            [Parts::InHand { role: a }, Parts::InHand { role: b }] => {
                Shape::InHand([a.min(b), a.max(b)])
            }
        }
    }
}

/// The shared part of each of the `pairs`. Like the pairs, parts are folded by colour.
pub(super) fn parts(pairs: &[[Placement; 2]]) -> impl Iterator<Item = Feature> {
    let mut numbers = HashMap::new();
    pairs.iter().map(move |&pair| {
        let (own, turned) = (Shape::of(pair), Shape::of(pair.map(Placement::turned)));
        let next = numbers.len() as u32;
        Feature {
            entry: *numbers.entry(own.min(turned)).or_insert(next),
            count: turned.cmp(&own) as i32,
        }
    })
}
