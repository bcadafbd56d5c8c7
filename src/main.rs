fn main() -> std::process::ExitCode {
    toolkit::cli::main()
}
