//! Ctrl-C, SIGTERM and SIGHUP. They end the process at once until it has something to lose.

use std::ffi::c_int;
use std::fmt;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::consts::{SIGINT, SIGTERM};

/// The number of the signal that has come, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// The error of work that stopped for a signal.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// From now on a signal is only noted, so all long work must call [`check`].
pub fn postpone() {
    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| {
        for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
            // A signal that cannot be caught still ends the process, which is no reason to refuse the work.
            let _ = signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize);
        }
    });
}

/// SIGHUP, unless the process was started to ignore it, as by `nohup`.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe interface reads what a signal does")]
fn hangup() -> Option<c_int> {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills in the present one.
    let action = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action
    };
    if action.sa_sigaction == libc::SIG_IGN { None } else { Some(libc::SIGHUP) }
}

#[cfg(not(unix))]
fn hangup() -> Option<c_int> {
    None
}

/// Fails once a signal has come.
pub fn check() -> Result<(), Interrupted> {
    if SIGNAL.load(Ordering::Relaxed) == 0 { Ok(()) } else { Err(Interrupted) }
}

/// For the window, which may be asleep: calls `stop` once a signal has come. The signal ends the process a little later,
/// in case the window no longer answers.
#[cfg(feature = "window")]
pub fn on_signal(stop: impl FnOnce() + Send + 'static) {
    use std::thread;
    use std::time::Duration;

    const BETWEEN_LOOKS: Duration = Duration::from_millis(250);
    const TIME_TO_STORE: Duration = Duration::from_secs(20);
    postpone();
    thread::spawn(|| {
        while check().is_ok() {
            thread::sleep(BETWEEN_LOOKS);
        }
        stop();
        thread::sleep(TIME_TO_STORE);
        deliver();
    });
}

/// Ends the process by the signal that was postponed, if any, so that a shell's loop around it stops too.
pub fn deliver() {
    let signal = SIGNAL.load(Ordering::Relaxed);
    if signal != 0 {
        let _ = signal_hook::low_level::emulate_default_handler(signal as c_int);
    }
}

/// A writer that fails once a signal has come, for a file that takes long to make.
pub struct Interruptible<W>(pub W);

impl<W: Write> Write for Interruptible<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
