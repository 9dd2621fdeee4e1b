//! The gazetteer as Markdown.

use crate::gazetteer::{Gazetteer, Sentence};

pub(super) fn document(gazetteer: &Gazetteer) -> String {
    let mut blocks = vec![format!("# {}", plain(&gazetteer.title)), plain(&gazetteer.preface)];
    for chapter in &gazetteer.chapters {
        blocks.push(format!("## {}", chapter.title));
        for entry in &chapter.entries {
            let slanted = |text: &str| if text.is_empty() { String::new() } else { format!("*{}*", plain(text)) };
            let story = plain(&Sentence::joined(&entry.story));
            blocks.extend([
                format!("### {}", plain(&entry.name)),
                slanted(&entry.summary),
                story,
                plain(&entry.neighbours),
            ]);
        }
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

/// Text that stays text, at the start of a line or within one.
fn plain(text: &str) -> String {
    let digits = text.chars().take_while(char::is_ascii_digit).count();
    let mut escaped = String::new();
    for (index, letter) in text.chars().enumerate() {
        // At the start, and after a number there, a mark could begin a list or a rule.
        let could_begin_a_block = index == digits && letter.is_ascii_punctuation();
        if could_begin_a_block || "\\`*_[]<>|&#~$".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(if letter.is_control() { ' ' } else { letter });
    }
    escaped
}
