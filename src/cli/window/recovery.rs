//! Starts Terra again when the GPU is lost, as a driver's reset or Remote Desktop can cause.
//!
//! The renderer cannot be given another device, and it panics even while it is being dropped. So nothing is unwound: the
//! work is stored on the spot, and a new process takes it up.

use std::cell::RefCell;
use std::panic::{self, PanicHookInfo};
use std::process::{self, Command};
use std::rc::Weak;
use std::time::{Duration, Instant};
use std::{env, io, thread};

use anyhow::{Context as _, Result, anyhow, ensure};
use eframe::{App as _, CreationContext};

use super::desktop;
use crate::app::App;
use crate::cli::{failure, interrupt};
use crate::platform::Platform;

/// Tells the new process how many times in a row Terra has started again.
const RESTARTS_VARIABLE: &str = "TERRA_RESTARTS";
const MOST_RESTARTS: u32 = 2;
/// Graphics that have lasted this long end a row of restarts.
const STEADY_AFTER: Duration = Duration::from_secs(60);
/// The time that a driver gets to come back.
const PAUSE: Duration = Duration::from_secs(2);

#[derive(Clone)]
struct Watched {
    /// Weak, so that a window which is closing is not started again.
    app: Weak<RefCell<App>>,
    began: Instant,
}

thread_local! {
    /// Only the window's thread has one.
    static WATCHED: RefCell<Option<Watched>> = const { RefCell::new(None) };
}

fn restarts() -> u32 {
    env::var(RESTARTS_VARIABLE).ok().and_then(|count| count.parse().ok()).unwrap_or(0)
}

/// Call before the window opens.
pub fn prepare(platform: &Platform) {
    if restarts() > 0 {
        platform.report_lost_graphics();
        thread::sleep(PAUSE);
    }
    let (print, window_thread) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |panic| {
        print(panic);
        if thread::current().id() == window_thread {
            answer_panic(panic);
        }
    }));
}

/// From now on, the loss of the device starts Terra again with this app's work.
pub fn watch(creation: &CreationContext<'_>, app: Weak<RefCell<App>>) {
    WATCHED.set(Some(Watched { app, began: Instant::now() }));
    if let Some(state) = &creation.wgpu_render_state {
        state.device.set_device_lost_callback(|_, _| recover());
    }
}

/// A lost surface or a lack of video memory is not reported as a lost device, but as a panic in wgpu.
fn answer_panic(panic: &PanicHookInfo<'_>) {
    if panic.location().is_some_and(|location| location.file().contains("wgpu")) {
        recover();
    }
    let reason = panic.payload_as_str().unwrap_or("no reason given");
    desktop::show_error(&anyhow!("Terra has stopped on an error. Start it again to go on where you were. ({reason})"));
}

/// Returns only if there is no work that can be stored.
fn recover() {
    let Some(Watched { app, began }) = WATCHED.with_borrow(Clone::clone) else { return };
    let Some(app) = app.upgrade() else { return };
    let Ok(mut app) = app.try_borrow_mut() else { return };
    app.on_exit();
    interrupt::deliver();
    if let Err(error) = restart(if began.elapsed() < STEADY_AFTER { restarts() } else { 0 }) {
        failure::tell_error(&error);
        desktop::show_error(&error);
        process::exit(1);
    }
    process::exit(0);
}

fn restart(earlier_restarts: u32) -> Result<()> {
    ensure!(
        earlier_restarts < MOST_RESTARTS,
        "the graphics keep failing, so Terra has stopped. Start it again to go on where you were. \
         If that fails too, update the graphics driver."
    );
    let count = (earlier_restarts + 1).to_string();
    env::current_exe()
        .and_then(|program| hand_over(Command::new(program).env(RESTARTS_VARIABLE, count)))
        .context("the graphics were lost, and Terra could not start again by itself. Start it to go on where you were")
}

#[cfg(unix)]
fn hand_over(command: &mut Command) -> io::Result<()> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn hand_over(command: &mut Command) -> io::Result<()> {
    command.spawn().map(drop)
}
