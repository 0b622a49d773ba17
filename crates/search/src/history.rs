use kifuforge_game::Side;

/// Moves whose codes agree in their low bits share a record, which only blurs the order.
const SLOTS: usize = 128;

/// How well each move has done lately, wherever in the tree it was tried.
#[derive(Debug)]
pub(crate) struct History(Box<[[i16; SLOTS]; 2]>);

impl Default for History {
    fn default() -> Self {
        History(Box::new([[0; SLOTS]; 2]))
    }
}

impl History {
    pub(crate) fn clear(&mut self) {
        *self.0 = [[0; SLOTS]; 2];
    }

    #[inline(always)]
    pub(crate) fn of(&self, side: Side, mv: impl Into<u16>) -> i32 {
        self.0[side.index()][usize::from(mv.into()) % SLOTS].into()
    }

    /// Moves the record of `mv` a small step toward success or failure.
    #[inline(always)]
    pub(crate) fn note(&mut self, side: Side, mv: impl Into<u16>, refuted: bool) {
        let record = &mut self.0[side.index()][usize::from(mv.into()) % SLOTS];
        *record += ((i16::from(refuted) << 14) - *record) >> 4;
    }
}
