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
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            tell_error(&error);
            ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
        }
        _ => ExitCode::SUCCESS,
    }
}

/// The outcome of steps that were all tried, whatever became of the others: the last error, after telling the rest.
pub fn combine(results: impl IntoIterator<Item = anyhow::Result<()>>) -> anyhow::Result<()> {
    let mut errors: Vec<_> = results.into_iter().filter_map(Result::err).collect();
    errors.retain(|error| !is_closed_pipe(error));
    let last = errors.pop();
    errors.iter().for_each(tell_error);
    last.map_or(Ok(()), Err)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

pub fn tell_error(error: &anyhow::Error) {
    tell(format_args!("error: {error:#}"));
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn tell(line: impl fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// Spells out control characters, with which a file's name or contents could command the terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_debug());
        } else {
            shown.push(character);
        }
    }
    shown
}
