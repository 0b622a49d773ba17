//! Runs the binary in a folder of its own.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use snapbox::cmd::OutputAssert;
use tempfile::TempDir;

/// An empty working folder.
pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// The binary with `arguments`, split as a shell would, ready to be started.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kifuforge"));
        command.current_dir(self.0.path()).args(shlex::split(arguments).unwrap());
        command
    }

    /// Runs to the end with `input` on standard input.
    pub(crate) fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> OutputAssert {
        snapbox::cmd::Command::from_std(self.command(arguments)).stdin(input.as_ref()).assert()
    }

    pub(crate) fn run(&self, arguments: &str) -> OutputAssert {
        self.feed(arguments, "")
    }

    /// What a successful run prints, given `input`.
    pub(crate) fn printed(&self, arguments: &str, input: &str) -> String {
        let run = self.feed(arguments, input).success();
        String::from_utf8_lossy(&run.get_output().stdout).into_owned()
    }

    /// The one object that a successful run prints under `--json`.
    pub(crate) fn json(&self, arguments: &str) -> Value {
        let run = self.run(&format!("{arguments} --json")).success();
        serde_json::from_slice(&run.get_output().stdout).unwrap()
    }

    /// What a run that fails with status 1 says.
    pub(crate) fn failure(&self, arguments: &str) -> String {
        String::from_utf8_lossy(&self.run(arguments).code(1).get_output().stderr).into_owned()
    }
}

/// The quoted path of `name` in the folder of real games that `KIFUFORGE_DATA` names.
pub(crate) fn data(name: &str) -> String {
    let folder = std::env::var_os("KIFUFORGE_DATA").expect("KIFUFORGE_DATA names the data folder");
    let path = PathBuf::from(folder).join(name).canonicalize().unwrap();
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}
