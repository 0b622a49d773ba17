//! A function of the caller's as a player.

use std::fmt::{self, Debug, Formatter};
use std::sync::Arc;

use kifuforge_arena::{Choice, Fault};
use kifuforge_game::Recorder;
use kifuforge_search::Limits;

use crate::boards::GameState;
use crate::games::Kit;

type Choose = dyn Fn(GameState) -> Result<String, String> + Send + Sync;

#[derive(Clone)]
pub(super) struct Function(pub(super) Arc<Choose>);

impl<K: Kit> kifuforge_arena::Player<K> for Function {
    fn choose(&mut self, history: &Recorder<K>, _: &Limits) -> Result<Choice<K::Move>, Fault> {
        let text = self.0(GameState::of(history.clone())).map_err(Fault::NeverStarted)?;
        let mv = text.trim().parse().map_err(|cause| Fault::Illegal(format!("{cause}")))?;
        Ok(Choice::Move(mv, None))
    }
}

impl Debug for Function {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("a function")
    }
}
