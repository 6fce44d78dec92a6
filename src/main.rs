//! The `pecking` command.

fn main() -> std::process::ExitCode {
    pecking::cli::main().into()
}
