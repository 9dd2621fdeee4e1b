//! What a start from the desktop needs, where there is no terminal.

use std::io::{self, IsTerminal};

use rfd::{MessageDialog, MessageLevel};

use crate::words::capitalised;

pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

/// Terra is a console program, so that a shell waits for it and shows what it prints. A double click therefore opens a
/// console, and closing that would end Terra. A console that a shell shares stays.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library has no interface to the console")]
pub fn close_own_console() {
    use std::ptr::null_mut;

    use windows_sys::Win32::System::Console::{
        FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
    };

    let mut processes = [0; 2];
    // SAFETY: the list is as long as it is said to be.
    if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) } != 1 {
        return;
    }
    // The console's handles close with it, and their numbers could then be those of Terra's own files.
    let streams = [
        (STD_INPUT_HANDLE, io::stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, io::stdout().is_terminal()),
        (STD_ERROR_HANDLE, io::stderr().is_terminal()),
    ];
    for (stream, _) in streams.into_iter().filter(|(_, is_console)| *is_console) {
        // SAFETY: the standard library looks a stream's handle up at each use, and takes null for none.
        unsafe { SetStdHandle(stream, null_mut()) };
    }
    // SAFETY: nothing holds a handle of the console any more.
    unsafe { FreeConsole() };
}

#[cfg(not(windows))]
pub fn close_own_console() {}

/// Shows an error in the system's own message box, unless a terminal will show it.
pub fn show_error(error: &anyhow::Error) {
    if !io::stderr().is_terminal() {
        let message = capitalised(format_args!("{error:#}"));
        MessageDialog::new().set_level(MessageLevel::Error).set_title("Terra").set_description(message).show();
    }
}
