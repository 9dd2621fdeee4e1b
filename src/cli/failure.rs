//! How a command ends: the message on standard error and the exit code.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

/// A wrong call that the argument parser cannot see, such as two flags that do not fit together.
#[derive(Debug)]
pub struct WrongCall(pub String);

impl fmt::Display for WrongCall {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}

/// Exit 0 on success or a closed pipe, 2 for a wrong call, 1 for anything else.
pub fn report(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    tell(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn tell(line: impl fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
