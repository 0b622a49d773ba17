//! A move as Japanese books print it, such as ▲７六歩 or △同銀右不成.

use std::cmp::Ordering;

use kifuforge_game::{Game, Side};

use crate::{Kind, Move, Shogi, Square};

pub(crate) const RANKS: [&str; 9] = ["一", "二", "三", "四", "五", "六", "七", "八", "九"];
const FILES: [&str; 9] = ["１", "２", "３", "４", "５", "６", "７", "８", "９"];

/// The legal move `mv`, with no more words than tell it from the others.
pub(crate) fn printed(game: &Shogi, mv: Move) -> String {
    let (side, to, kind) = (game.side(), mv.to(), game.mover_of(mv).kind());
    let alike = game.moves().filter(|&it| it.to() == to && game.mover_of(it).kind() == kind);
    let (own, others): (Vec<Move>, Vec<Move>) = alike.partition(|it| it.from() == mv.from());
    let rivals = Vec::from_iter(others.into_iter().filter_map(Move::from));

    let mut text = String::from(if side == Side::Black { "▲" } else { "△" });
    match game.history.now().target == Some(to) {
        true => text.push('同'),
        false => {
            text.extend([FILES[usize::from(to.file()) - 1], RANKS[usize::from(to.rank()) - 1]])
        }
    }
    match kind {
        Kind::PromotedLance | Kind::PromotedKnight | Kind::PromotedSilver => {
            text.extend(['成', kind.unpromoted().kanji()]);
        }
        _ => text.push(kind.kanji()),
    }
    match mv.from() {
        _ if rivals.is_empty() => {}
        Some(from) => text += &way(side, kind, [from, to], &rivals),
        None => text.push('打'),
    }
    if own.iter().any(|it| it.promotes()) {
        text += if mv.promotes() { "成" } else { "不成" };
    }
    text
}

/// Which of several pieces moves: by its direction, or else by its place, or else by both.
fn way(side: Side, kind: Kind, [from, to]: [Square; 2], rivals: &[Square]) -> String {
    let direction = |from: Square| match to.rank_for(side).cmp(&from.rank_for(side)) {
        Ordering::Less => '上',
        Ordering::Equal => '寄',
        Ordering::Greater => '引',
    };
    // Files count from Black's right.
    let is_left_of = |one: Square, other: Square| match side {
        Side::Black => one.file() > other.file(),
        Side::White => one.file() < other.file(),
    };
    let own = direction(from);
    let Some(&twin) = rivals.iter().find(|&&rival| direction(rival) == own) else {
        return own.into();
    };
    if own == '上' && from.file() == to.file() && !matches!(kind, Kind::Horse | Kind::Dragon) {
        return '直'.into();
    }
    let is_left = is_left_of(from, twin);
    let is_beyond =
        |&it: &Square| if is_left { is_left_of(from, it) } else { is_left_of(it, from) };
    let place = if is_left { '左' } else { '右' };
    [place].into_iter().chain((!rivals.iter().all(is_beyond)).then_some(own)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed_in(sfen: &str, moves: &str) -> String {
        let game = Shogi::from_position(sfen.parse().unwrap());
        Vec::from_iter(moves.split(' ').map(|mv| printed(&game, mv.parse().unwrap()))).join(" ")
    }

    #[test]
    fn a_move_says_only_what_tells_it_from_the_others() {
        let golds = "k8/9/9/9/9/9/9/3G5/K2GGG3 b -";
        let expected = "▲５八金寄 ▲５八金左上 ▲５八金直 ▲５八金右";
        assert_eq!(printed_in(golds, "6h5h 6i5h 5i5h 4i5h"), expected);
        assert_eq!(printed_in("k8/9/9/9/9/9/9/9/K3G4 b G", "G*5h G*5e"), "▲５八金打 ▲５五金");
        let dragons = "k3+r+r3/9/9/9/9/9/9/9/K8 w -";
        assert_eq!(printed_in(dragons, "5a5b 4a5b"), "△５二龍右 △５二龍左");
        let silvers = "k8/9/9/4S4/9/8+S/9/9/K8 b -";
        assert_eq!(printed_in(silvers, "5d5c+ 5d5c 1f1e"), "▲５三銀成 ▲５三銀不成 ▲１五成銀");
    }
}
