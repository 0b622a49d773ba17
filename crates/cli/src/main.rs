//! The `kifuforge` program.

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: kifuforge::cli::allocator::HugePages = kifuforge::cli::allocator::HugePages;

fn main() -> std::process::ExitCode {
    kifuforge::cli::main(std::env::args_os().collect()).into()
}
