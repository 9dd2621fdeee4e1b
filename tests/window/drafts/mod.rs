//! Work outlasts a quit, a crash, a second window and a store that fails.

mod reopening;
mod storage;
mod two_windows;
