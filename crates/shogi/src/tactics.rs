//! What the search asks of shogi beyond its rules.

use kifuforge_game::{Game, Score, Tactics};
use rsshogi::board::{
    CapturePlusPro, Evasions, MoveGenType, MoveList, NonEvasions, generate_moves,
};
use rsshogi::types::{Bitboard, RepetitionState};

use crate::keys::WHITE_TO_MOVE;
use crate::values::{capture_value, value};
use crate::{Kind, Move, Played, Shogi, Square, native};

/// The same board with more in hand is better than any estimate, but no mate.
const SUPERIOR: Score = Score::MAX_ESTIMATE;

impl Shogi {
    /// Visits the legal moves of a generator, which leaves out moves that decline a promotion
    /// without any gain.
    #[inline]
    fn visit<T: MoveGenType>(&self, mut visit: impl FnMut(Move)) {
        let mut list = MoveList::new();
        generate_moves::<T>(&self.native, &mut list);
        for &mv in list.as_slice() {
            if self.native.is_legal_after_pseudo_move32(self.native.move32_from_move(mv)) {
                visit(native::our_move(mv));
            }
        }
    }

    /// The least valuable of some attackers, with its square. The king comes last.
    #[inline]
    fn least_valuable(&self, pieces: Bitboard) -> Option<(rsshogi::types::Square, Kind)> {
        let kind_on =
            |square| Some((square, native::our_piece(self.native.piece_on(square))?.kind()));
        pieces.iter().filter_map(kind_on).min_by_key(|&(_, kind)| see_value(kind))
    }
}

/// What a side loses if this piece is taken. A king must not be.
#[inline]
fn see_value(kind: Kind) -> i32 {
    if kind == Kind::King { 20_000 } else { capture_value(kind) }
}

impl Tactics for Shogi {
    const SHARP: bool = true;

    #[inline]
    fn decided(&self, height: usize) -> Option<Score> {
        // A board from before the search says nothing of who is ahead.
        let is_recent = || self.native.repetition_distance().unsigned_abs() as usize <= height;
        match self.native.repetition_type() {
            RepetitionState::Superior if is_recent() => Some(SUPERIOR),
            RepetitionState::Inferior if is_recent() => Some(-SUPERIOR),
            RepetitionState::None | RepetitionState::Superior | RepetitionState::Inferior => {
                self.can_declare().then_some(Score::MATE)
            }
            // Only the fourth time ends the game, so no mate may be claimed yet.
            _ => self.repetition(1).map(|score| score.clamp(-SUPERIOR, SUPERIOR)),
        }
    }

    #[inline]
    fn in_check(&self) -> bool {
        self.native.is_in_check()
    }

    #[inline]
    fn gives_check(&self, mv: Move) -> bool {
        self.native.gives_check_move(native::mv(mv))
    }

    #[inline]
    fn candidates(&self, visit: impl FnMut(Move)) {
        if self.in_check() {
            self.visit::<Evasions>(visit)
        } else {
            self.visit::<NonEvasions>(visit)
        }
    }

    #[inline]
    fn captures(&self, visit: impl FnMut(Move)) {
        if !self.in_check() {
            self.visit::<CapturePlusPro>(visit);
        }
    }

    #[inline]
    fn mating_move(&mut self) -> Option<Move> {
        let mate = rsshogi::mate::solve_mate_in_one_in_place(&mut self.native)?;
        Some(native::our_move(mate.to_move()))
    }

    #[inline]
    fn recaptures(&self, mv: Move) -> bool {
        native::our_move(self.native.last_move().to_move()).to() == mv.to()
    }

    #[inline]
    fn gain(&self, mv: Move) -> Score {
        let taken = self.on(mv.to()).map_or(0, |piece| capture_value(piece.kind()));
        if !mv.promotes() {
            return Score::new(taken);
        }
        let kind = self.mover_of(mv).kind();
        Score::new(taken + kind.promoted().map_or(0, |promoted| value(promoted) - value(kind)))
    }

    fn see(&self, mv: Move) -> Score {
        let (to, mut occupied) = (native::square(mv.to()), self.native.pieces());
        mv.from().inspect(|&from| occupied.clear(native::square(from)));
        let kind = self.mover_of(mv).kind();
        let mut target = kind.promoted().filter(|_| mv.promotes()).unwrap_or(kind);

        // What each capture in turn has won for its side, if the exchange ends with it.
        let (mut wins, mut count, mut side) = ([0; 40], 1, !self.side());
        wins[0] = self.gain(mv).points();
        let attackers = |side, occupied| {
            self.native.attackers_to_color(native::color(side), to, occupied) & occupied
        };
        while let Some((square, kind)) = self.least_valuable(attackers(side, occupied)) {
            wins[count] = see_value(target) - wins[count - 1];
            count += 1;
            if target == Kind::King {
                break;
            }
            occupied.clear(square);
            (target, side) = (kind, !side);
        }
        let best = wins[..count].iter().copied().rev().reduce(|reply, stop| stop.min(-reply));
        Score::new(best.unwrap_or_default())
    }

    /// The kind of piece that arrives, whether it is dropped, and where.
    #[inline]
    fn signature(&self, mv: Move) -> u16 {
        let kind = self.mover_of(mv).kind().index() + 8 * usize::from(mv.promotes());
        ((usize::from(mv.from().is_none()) * 16 + kind) * Square::COUNT + mv.to().index()) as u16
    }

    #[inline]
    fn null_move(&mut self) -> Option<Played> {
        if self.in_check() {
            return None;
        }
        self.native.apply_null_move().ok()?;
        let played = Played { step: None, changes: [Played::UNCHANGED; 2], key_before: self.key };
        (self.setup.side, self.key) = (!self.setup.side, self.key ^ WHITE_TO_MOVE);
        Some(played)
    }

    // The deprecated names give the same answers.
    fn exchange(&self, mv: Move) -> Score {
        self.see(mv)
    }

    fn skip_turn(&mut self) -> Option<Played> {
        self.null_move()
    }
}
