//! Finds the files of an input, however they are packed. Nothing here depends on the game.

mod archive;
mod companions;
mod compression;
mod folder;
mod meter;
mod unpack;
mod visitor;
mod zip_scan;

pub(crate) use companions::Companions;
pub(crate) use unpack::HEAD;
pub(crate) use visitor::Visitor;

use crate::error::Reading;
use crate::input::Content;

/// Shows `visitor` each file of an input that messages call `name`.
pub(crate) fn input(name: &str, content: Content, visitor: &mut dyn Visitor) -> Reading {
    match content {
        Content::Path(path) if path.is_dir() => folder::walk(&path, visitor),
        Content::Path(path) => unpack::file(&path, 1, visitor),
        Content::Stream(mut stream) => unpack::stream(name, &mut stream, visitor),
    }
}
