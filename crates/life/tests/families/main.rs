//! The rule families beyond birth and survival, through the public interface.

mod files;
mod random;
mod rule_files;
mod spelling;
mod stepping;
