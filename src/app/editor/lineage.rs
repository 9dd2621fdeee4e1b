//! Which edition of its work a window holds, and whether that is its own or one that it took up.

use super::draft::{Edition, Header};
use crate::platform::{Timestamp, random_id};

pub struct Lineage {
    pub edition: Edition,
    pub parent: Option<Edition>,
    /// This window began the branch, so its edits may go on along it.
    owns_branch: bool,
    /// This window, or this tab before a reload, made the edition.
    pub owns_edition: bool,
}

impl Lineage {
    pub fn of_new_work() -> Self {
        let edition = Edition { branch: random_id(), edited: Timestamp::now() };
        Self { edition, parent: None, owns_branch: true, owns_edition: true }
    }

    pub fn of_draft(header: &Header) -> Self {
        Self { edition: header.edition, parent: header.parent, owns_branch: false, owns_edition: false }
    }

    /// Makes a new edition, on a branch of this window's own.
    pub fn advance(&mut self) {
        if !self.owns_branch {
            self.parent = Some(self.edition);
            self.edition.branch = random_id();
            self.owns_branch = true;
        }
        self.edition.edited = Timestamp::now();
        self.owns_edition = true;
    }
}
