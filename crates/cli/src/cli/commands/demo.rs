use std::path::PathBuf;

use clap::Args;
use kifuforge_library::Demo;

use crate::cli::failure::Result;
use crate::cli::options::Options;

/// Ingest, train, evaluate and play a match, on games that are built in
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge demo --out first-try")]
pub(crate) struct DemoArgs {
    /// The folder for the datasets, the model, the match log and the report
    #[arg(long, value_name = "DIR", default_value = "kifuforge-demo")]
    out: PathBuf,
}

impl DemoArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let result = Demo::new(self.out).context(options.context()).run()?;
        let (seconds, model, report) =
            (result.seconds, result.model.display(), result.report.display());
        let text = format!(
            "\nThat took {seconds:.0} s. To play the model yourself:\n  kifuforge play {model}\n\
             To see what it learned, open {report}"
        );
        options.printer().print(&result, text)
    }
}
