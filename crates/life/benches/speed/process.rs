//! Running a program for its output, its time and its memory.

use std::process::{Command, Output};
use std::time::Instant;

use crate::Result;

/// GNU `time` gives the memory, and the shell's own the CPU time to a millisecond.
const TIMED: &str = r#"TIMEFORMAT='%3U %3S'; time command time -f '\n%M' "$@""#;

pub struct Measurement {
    /// The CPU time, which other work on the machine changes least.
    pub seconds: f64,
    /// The time by the clock, which shows what threads gain.
    pub elapsed: f64,
    /// The peak resident memory.
    pub megabytes: f64,
    pub printed: String,
}

pub fn measure(command: &Command) -> Result<Measurement> {
    let mut timed = Command::new("bash");
    timed.env("LC_ALL", "C").args(["-c", TIMED, "timed"]).arg(command.get_program()).args(command.get_args());
    let start = Instant::now();
    let Output { stdout, stderr, .. } = run(&mut timed)?;
    let elapsed = start.elapsed().as_secs_f64();
    let report = String::from_utf8(stderr)?;
    let mut figures = report.split_whitespace().rev();
    let mut figure = || figures.next().unwrap_or_default().parse::<f64>();
    let (system, user, kilobytes) = (figure()?, figure()?, figure()?);
    Ok(Measurement {
        seconds: user + system,
        elapsed,
        megabytes: kilobytes / 1024.0,
        printed: String::from_utf8(stdout)?,
    })
}

pub fn finishes_within(command: &Command, seconds: f64) -> Result<bool> {
    let mut limited = Command::new("timeout");
    limited.args(["--foreground", "-s", "KILL", &format!("{seconds:.3}")]);
    Ok(limited.arg(command.get_program()).args(command.get_args()).output()?.status.success())
}

pub fn output(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8(run(command)?.stdout)?)
}

fn run(command: &mut Command) -> Result<Output> {
    let output = command.output().map_err(|cause| format!("cannot run {command:?}: {cause}"))?;
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(output)
}
