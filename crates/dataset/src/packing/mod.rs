//! One game as bytes: its moves, then a column for each thing that turns may know.

mod info;
mod wire;

use std::time::Duration;

use kifuforge_game::{Game, Info, Label, Record, Recorder, Side, Verdict};
use kifuforge_store::FormatError;

pub(crate) use wire::{Packer, Unpacked, Unpacker, out_of_range};

pub(crate) fn pack<G: Game>(out: &mut Packer, record: &Record<G>) {
    let start = Some(record.start()).filter(|&start| start != G::start().position());
    out.optional(start, |out, start| out.text(&start.to_string()));
    out.list(record.turns(), |out, turn| out.mv(turn.played()));
    pack_verdict(out, record.verdict().filter(|_| !record.is_finished()));
    pack_columns(out, record);
    out.list(&record.solutions, |out, &(mv, score)| {
        out.mv(mv);
        out.score(score);
    });
    out.optional(Some(&record.info).filter(|&info| *info != Info::default()), info::pack);
}

/// Replays the moves, so whatever the bytes are, the record is a legal game.
pub(crate) fn unpack<G: Game>(bytes: &[u8]) -> Unpacked<Record<G>> {
    let from = &mut Unpacker(bytes);
    let start = from.optional(|from| from.text()?.parse().map_err(FormatError::content))?;
    let mut recorder = start.map_or_else(Recorder::default, Recorder::<G>::new);
    let turns = from.number()?;
    for _ in 0..turns {
        recorder.play(from.mv()?).map_err(FormatError::content)?;
    }
    let mut record = recorder.finish(unpack_verdict(from)?);
    if record.turns().len() != turns {
        return Err(FormatError::content("its passes are not as the rules have them"));
    }
    unpack_columns(from, &mut record)?;
    record.solutions = from.list(|from| Ok((from.mv()?, from.score()?)))?;
    record.info = from.optional(info::unpack)?.unwrap_or_default();
    match from.0.len() {
        0 => Ok(record),
        rest => Err(FormatError::content(format!("{rest} bytes are left over"))),
    }
}

/// Checks the moves that a record names but does not play.
pub(crate) fn check_suggestions<G: Game>(record: &Record<G>) -> Unpacked<()> {
    let start = G::from_position(record.start());
    let mut legal = record.solutions.iter().all(|&(mv, _)| start.check(mv).is_ok());
    if record.turns().iter().any(|turn| turn.advice.is_some()) {
        record.replay(|game, turn| legal &= turn.advice.is_none_or(|mv| game.check(mv).is_ok()));
    }
    if legal { Ok(()) } else { Err(FormatError::content("it advises or scores an illegal move")) }
}

fn pack_verdict(out: &mut Packer, verdict: Option<Verdict>) {
    match verdict {
        None => out.number(0),
        Some(Verdict::Win(Side::Black)) => out.number(1),
        Some(Verdict::Win(Side::White)) => out.number(2),
        Some(Verdict::Margin(margin)) => {
            out.number(3);
            out.score(margin);
        }
    }
}

fn unpack_verdict(from: &mut Unpacker) -> Unpacked<Option<Verdict>> {
    match from.byte()? {
        0 => Ok(None),
        1 => Ok(Some(Verdict::Win(Side::Black))),
        2 => Ok(Some(Verdict::Win(Side::White))),
        3 => Ok(Some(Verdict::Margin(from.score()?))),
        _ => Err(out_of_range("the kind of its result")),
    }
}

fn pack_columns<G: Game>(out: &mut Packer, record: &Record<G>) {
    let turns = || record.turns().iter();
    let exact = |label| matches!(label, Some(Label::Exact(_))).then_some(());
    let nanoseconds = |time: Duration| time.as_nanos().try_into().unwrap_or(u64::MAX);
    out.column(turns().map(|turn| turn.dealt.then_some(())), |_, ()| {});
    out.column(turns().map(|turn| turn.advice), Packer::mv);
    out.column(turns().map(|turn| turn.label.map(Label::score)), Packer::score);
    out.column(turns().map(|turn| exact(turn.label)), |_, ()| {});
    out.column(turns().map(|turn| turn.time.map(nanoseconds)), Packer::number);
}

fn unpack_columns<G: Game>(from: &mut Unpacker, record: &mut Record<G>) -> Unpacked<()> {
    let count = record.turns().len();
    from.column(count, record.turns_mut(), |_, turn| {
        turn.dealt = true;
        Ok(())
    })?;
    from.column(count, record.turns_mut(), |from, turn| {
        from.mv().map(|mv| turn.advice = Some(mv))
    })?;
    from.column(count, record.turns_mut(), |from, turn| {
        from.score().map(|score| turn.label = Some(Label::Estimate(score)))
    })?;
    from.column(count, record.turns_mut(), |_, turn| {
        turn.label = turn.label.map(|label| Label::Exact(label.score()));
        Ok(())
    })?;
    from.column(count, record.turns_mut(), |from, turn| {
        from.number().map(|nanoseconds| turn.time = Some(Duration::from_nanos(nanoseconds)))
    })
}
