use kifuforge_othello::Othello;

pub(super) type Draft = crate::draft::Draft<Othello>;
pub(super) type Sink<'a> = crate::sink::Sink<'a, Othello>;
