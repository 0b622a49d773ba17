//! The `kifuforge` program.

mod allocator;

fn main() -> std::process::ExitCode {
    kifuforge::cli::main(std::env::args_os().collect())
}
