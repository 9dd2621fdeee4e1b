//! `.rule` files in the window: finding one for a pattern, and keeping one that the user brings.

use std::path::Path;

use terra_life::{Automaton, RuleFiles, Topology};

use super::Lab;
use crate::app::shell::Shell;
use crate::platform::{Shelf, StoredRules};

/// Where a rule's name is looked up. It can go to a background task.
pub struct RuleSources {
    /// The rule in use may have come with its pattern, and be nowhere else.
    current: Automaton,
    /// A file may have its own rule of that name beside it. What is typed or pasted means the one in use.
    is_for_file: bool,
    stored: StoredRules,
}

impl RuleFiles for RuleSources {
    fn find(&self, name: &str) -> Result<Option<(Vec<u8>, String)>, String> {
        let current = self.current.rule_file().filter(|_| self.current.to_string() == name);
        let current = current.map(|text| (text.into(), "the rule in use".into()));
        if current.is_some() && !self.is_for_file {
            return Ok(current);
        }
        Ok(self.stored.find(name)?.or(current))
    }

    fn places(&self) -> Vec<String> {
        self.stored.places()
    }
}

impl Lab {
    /// `pattern` is the file that needs a rule, if it is on a disk.
    pub(super) fn rule_sources(&self, pattern: Option<&Path>, shell: &Shell) -> RuleSources {
        let current = self.universe().automaton().clone();
        RuleSources { current, is_for_file: pattern.is_some(), stored: shell.platform.store.rules(pattern) }
    }

    /// Runs the pattern under another rule, on this grid if the rule can.
    pub(super) fn pick_rule(&mut self, automaton: Automaton, grid: Topology, shell: &mut Shell) {
        match automaton.grid_for(grid) {
            Ok(grid) => self.document.set_rule(automaton, grid),
            Err(error) => shell.warn(format!("Terra {error}.")),
        }
    }

    /// Keeps a rule that was opened or pasted, and switches to it.
    pub(super) fn take_rule(&mut self, automaton: Automaton, shell: &mut Shell) {
        if let Some(text) = automaton.rule_file() {
            let (store, name) = (&shell.platform.store, format!("{automaton}.rule"));
            let write = |name: &str, bytes: Vec<u8>| {
                store.update(Shelf::Rules, name, Some(format!("{name} could not be kept")), |_| Ok(bytes));
            };
            // The file that it replaces may be the user's only copy.
            if let Ok(Some(old)) = store.load(Shelf::Rules, &name)
                && old != text.as_bytes()
            {
                write(&format!("{name}.old"), old);
            }
            write(&name, text.into());
        }
        shell.toast(format!("Switched to {automaton}, and kept it with your rules"));
        self.pick_rule(automaton, self.universe().topology(), shell);
    }
}
