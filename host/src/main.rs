//! The `mazehost` program.

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mazehost::cli::Allocator = mazehost::cli::Allocator;

fn main() -> ExitCode {
    mazehost::cli::main()
}
