//! Reading a choice by its name.

/// The choice with this name, in any case, or a message that lists the names.
pub(crate) fn find<T: Copy>(text: &str, choices: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
    choices.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
        let names: Vec<_> = choices.iter().copied().map(name).collect();
        format!("{text:?} is not one of {}", names.join(", "))
    })
}

/// Words as a list in a sentence: "stone, wool or wine".
pub fn listed(words: &[impl AsRef<str>], last_join: &str) -> String {
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_join} {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// Text with its first letter as a capital.
pub fn capitalised(text: impl ToString) -> String {
    let text = text.to_string();
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Such as "no ferry", "1 ferry" or "3 ferries".
pub(crate) fn counted(count: u32, one: &str, many: &str) -> String {
    match count {
        0 => format!("no {one}"),
        1 => format!("1 {one}"),
        _ => format!("{count} {many}"),
    }
}
