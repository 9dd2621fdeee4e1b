fn main() -> std::process::ExitCode {
    terra::run()
}
