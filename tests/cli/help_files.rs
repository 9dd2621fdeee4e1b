use crate::support::Folder;

#[test]
fn every_shell_learns_the_commands_and_their_flags() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = folder.run(&format!("completions {shell}"));
        assert!(["sim", "difficulty", "gens"].iter().all(|word| script.contains(word)), "{shell}");
    }
    assert!(folder.fail(2, "completions csh").contains("bash"));
}

#[test]
fn the_manual_has_a_page_for_each_command() {
    let folder = Folder::new();
    folder.run("manual .");
    for (page, flag) in [("terra.1", "mode"), ("terra-sim.1", "bot"), ("terra-life-run.1", "gens")] {
        let text = String::from_utf8(folder.read(page)).unwrap();
        assert!(text.contains(".TH") && text.contains(&format!(r"\-\-{flag}")), "{page}");
    }
    assert!(folder.fail(1, "manual missing").contains("missing"));
}
