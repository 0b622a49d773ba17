//! The file of a page.

use std::path::{Path, PathBuf};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{Destination, Kind, saving};
use crate::games::GameName;

/// [`Destination::claim`], which also minds an extension that promises something other than HTML.
/// The job could also write these `records`.
pub(super) fn claim(
    path: &Path,
    own: Kind,
    read: &[PathBuf],
    context: &Context,
    records: &[&str],
) -> Result<Destination> {
    let destination = Destination::claim(path, Some(own), read, context)?;
    let is_html = |extension: &&std::ffi::OsStr| {
        ["html", "htm"].iter().any(|own| extension.eq_ignore_ascii_case(own))
    };
    if let Some(extension) = path.extension().filter(|extension| !is_html(extension)) {
        let (name, extension) = (path.display(), extension.display());
        let others = String::from_iter(records.iter().map(|format| format!(" or .{format}")));
        let mismatch = Error::usage(format!(
            "{name} ends in .{extension}, but this command writes an HTML page"
        ))
        .hint(format!("write to {}{others}", path.with_extension("html").display()));
        // Any other name may be that of a script's temporary file.
        if GameName::find(|game| saving::named_format(path, game).is_some()).is_some() {
            return Err(mismatch);
        }
        context.warn(mismatch);
    }
    Ok(destination)
}
