//! Long work that lets other Python threads run and ends at Ctrl-C, and errors as Python has them.

use std::fmt::Display;
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;
use terra_life::{StepError, Task};

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Runs `work` without the interpreter's lock. It is given a function that says whether to go on, and should ask often.
pub fn interruptible<T: Send>(py: Python, work: impl FnOnce(&mut dyn FnMut() -> bool) -> T + Send) -> PyResult<T> {
    let mut signals = Ok(());
    let result = py.detach(|| {
        let mut last_look = Instant::now();
        work(&mut || {
            if signals.is_ok() && last_look.elapsed() > BETWEEN_LOOKS {
                signals = Python::attach(|py| py.check_signals());
                last_look = Instant::now();
            }
            signals.is_ok()
        })
    });
    signals.map(|()| result)
}

pub fn finish<T: Send>(py: Python, mut task: Task<T>) -> PyResult<T> {
    let result = interruptible(py, move |keep_going| {
        let mut result = None;
        while result.is_none() && keep_going() {
            result = task.step();
        }
        result
    })?;
    Ok(result.expect("only a signal stops a task short"))
}

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn step_error(error: StepError) -> PyErr {
    match error {
        StepError::Memory { .. } => PyMemoryError::new_err(error.to_string()),
        _ => value_error(error),
    }
}

pub fn json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(value_error)
}
