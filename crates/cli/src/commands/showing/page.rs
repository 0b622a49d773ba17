//! The name of a page to write.

use std::path::Path;

use anyhow::{Result, bail};

use crate::exit::Usage;

/// Fails if the extension of `path` promises something other than HTML.
pub(super) fn check_extension(path: &Path) -> Result<()> {
    let Some(extension) = path.extension() else { return Ok(()) };
    if !["html", "htm"].iter().any(|own| extension.eq_ignore_ascii_case(own)) {
        bail!(Usage(format!(
            "{} ends in .{}, but this command writes an HTML page\n  hint: write to {}",
            path.display(),
            extension.display(),
            path.with_extension("html").display()
        )));
    }
    Ok(())
}
