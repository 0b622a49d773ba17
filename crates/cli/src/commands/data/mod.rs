//! Commands that read records: into a dataset, into another format, or to describe them.

mod convert;
mod ingest;
mod inspect;
mod overview;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Subcommand;

use crate::exit::Usage;
use crate::options::Options;

#[derive(Subcommand)]
pub(crate) enum Command {
    Ingest(Box<ingest::Ingest>),
    Convert(convert::Convert),
    Inspect(inspect::Inspect),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match self {
            Command::Ingest(command) => command.run(options),
            Command::Convert(command) => command.run(options),
            Command::Inspect(command) => command.run(options),
        }
    }
}

/// Refuses to write over records that are being read: not all that they hold would survive.
fn spare_inputs(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    let target = output.canonicalize().ok().filter(|target| target.is_file());
    if target.is_some() && inputs.iter().any(|input| input.canonicalize().ok() == target) {
        let output = output.display();
        bail!(Usage(format!("{output} is an input too\n  hint: write to another file")));
    }
    Ok(())
}
