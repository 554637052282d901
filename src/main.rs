//! The `ringseal` command.

fn main() -> std::process::ExitCode {
    ringseal::main()
}
