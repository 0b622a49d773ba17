//! The training data of YaneuraOu, Apery and dlshogi.

mod binary;
mod fixed;
mod hcpe3;
mod layout;
mod plain_text;
mod values;
mod write;

use kifuforge_shogi::Shogi;

use crate::formats::{BinaryFormat, TextFormat};
use crate::writer::Encoding;
use layout::Layout;
use write::FixedEncoder;

pub(super) const BINARY: BinaryFormat<Shogi> = BinaryFormat {
    name: "PackedSfenValue, hcpe, hcpe3",
    recognises: binary::recognises,
    read: binary::read,
};

pub(super) const PLAIN_TEXT: TextFormat<Shogi> = TextFormat {
    name: "YaneuraOu's plain text",
    recognises: plain_text::recognises,
    read: plain_text::read,
};

pub(super) const PSV: Encoding<Shogi> =
    Encoding { name: "psv", encoder: || Box::new(FixedEncoder::new(Layout::Psv)) };

pub(super) const HCPE: Encoding<Shogi> =
    Encoding { name: "hcpe", encoder: || Box::new(FixedEncoder::new(Layout::Hcpe)) };
