//! `terra [FILE]`, as far as it goes without a display.

use crate::support::Folder;

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_points_to_the_other_commands() {
    let message = Folder::new().fail(1, "--seed 7");
    assert!(message.contains("display") && message.contains("terra sim"), "{message}");
}

#[test]
#[cfg(feature = "window")]
fn a_mistyped_command_is_a_wrong_call_and_a_missing_file_is_not() {
    let folder = Folder::new();
    assert!(folder.fail(2, "mapp").contains("no command or file called mapp"));
    assert!(folder.fail(1, "gone.terra").contains("cannot read gone.terra"));
}
