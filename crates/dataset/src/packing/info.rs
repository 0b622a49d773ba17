use kifuforge_game::{Comment, Date, Info, Side};

use super::wire::{Packer, Unpacked, Unpacker, out_of_range};

pub(super) fn pack(out: &mut Packer, info: &Info) {
    for player in Side::BOTH.map(|side| info.player(side)) {
        out.optional(player.name.as_deref(), Packer::text);
        out.optional(player.rating, |out, rating| out.number(rating.to_bits().into()));
    }
    out.optional(info.event.as_deref(), Packer::text);
    out.optional(info.date, |out, date| {
        out.number(date.year().into());
        out.0.extend([date.month(), date.day()].map(Option::unwrap_or_default));
    });
    out.list(&info.comments, |out, comment| {
        out.count(comment.after_turns);
        out.text(&comment.text);
    });
    out.list(&info.tags, |out, (name, value)| {
        out.text(name);
        out.text(value);
    });
}

pub(super) fn unpack(from: &mut Unpacker) -> Unpacked<Info> {
    let mut info = Info::default();
    for side in Side::BOTH {
        let player = info.player_mut(side);
        player.name = from.optional(Unpacker::text)?;
        player.rating = from.optional(Unpacker::number)?.map(f32::from_bits);
    }
    info.event = from.optional(Unpacker::text)?;
    info.date = from.optional(unpack_date)?;
    info.comments = from.list(|from| Ok(Comment::new(from.number()?, from.text()?)))?;
    info.tags = from.list(|from| Ok((from.text()?, from.text()?)))?;
    Ok(info)
}

fn unpack_date(from: &mut Unpacker) -> Unpacked<Date> {
    let known = |part: u8| (part != 0).then_some(part);
    Date::new(from.number()?, known(from.byte()?), known(from.byte()?))
        .ok_or_else(|| out_of_range("a date"))
}
