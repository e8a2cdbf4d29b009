//! The `opencode-toolkit` command.

fn main() -> std::process::ExitCode {
    opencode_toolkit::run(std::env::args_os())
}
