fn main() -> std::process::ExitCode {
    isolario::run()
}
