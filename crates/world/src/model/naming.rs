//! Reading a choice by its name.

/// The choice with this name, in any case, or a message that lists the names.
pub(crate) fn find<T: Copy>(text: &str, choices: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
    choices.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
        let names: Vec<_> = choices.iter().copied().map(name).collect();
        format!("{text:?} is not one of {}", names.join(", "))
    })
}
