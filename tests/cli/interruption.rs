//! Ctrl-C, SIGTERM and SIGHUP.

use std::ffi::c_int;
use std::io::{BufRead, BufReader};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Output, Stdio};
use std::thread::sleep;
use std::time::Duration;

use libc::{SIG_DFL, SIGHUP, SIGINT, SIGTERM};

use crate::support::Folder;

#[expect(unsafe_code, reason = "the standard library cannot set what a child does with a signal")]
fn start(folder: &Folder, arguments: &str, on_hangup: libc::sighandler_t) -> Child {
    let mut command = folder.command(arguments);
    let set_hangup = move || {
        // SAFETY: the action is the default or to ignore, so no handler is involved.
        unsafe { libc::signal(SIGHUP, on_hangup) };
        Ok(())
    };
    // SAFETY: `signal` is one of the calls that may be made between a fork and an exec.
    unsafe { command.pre_exec(set_hangup) };
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[expect(unsafe_code, reason = "the standard library sends only SIGKILL")]
fn send(child: &Child, signal: c_int) {
    // SAFETY: the call touches no memory, and the child has not been waited for, so the id is still its own.
    assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
}

fn wait_until(child: &mut Child, is_ready: impl Fn() -> bool) {
    while !is_ready() {
        assert!(child.try_wait().unwrap().is_none(), "it ended by itself");
        sleep(Duration::from_millis(5));
    }
}

/// Sends the signal twice, as `timeout` and a closing terminal do, and returns standard output and standard error.
fn stop(child: Child, signal: c_int) -> (String, String) {
    send(&child, signal);
    send(&child, signal);
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    assert_eq!(status.signal(), Some(signal));
    (String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

/// Starts a game without end, and returns once its first event shows that it is under way.
fn start_sim(folder: &Folder, on_hangup: libc::sighandler_t) -> Child {
    let call = "sim --mode sandbox --script moves.jsonl --ticks 1e15 --events --save g.terra --record played.jsonl";
    // Enough events to fill the program's buffer.
    folder.write("moves.jsonl", "{\"tick\":0,\"do\":\"found\",\"x\":96,\"y\":54}\n".repeat(200));
    let mut child = start(folder, call, on_hangup);
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

#[test]
fn a_game_keeps_its_world_and_its_record_beside_the_outputs() {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let folder = Folder::new();
        folder.write("g.terra", "old");
        let (_, message) = stop(start_sim(&folder, SIG_DFL), signal);
        let tick = message.split([' ', '.']).find_map(|word| word.parse::<u64>().ok()).unwrap();
        let (world, record) = (format!("g.tick{tick}.terra"), format!("played.tick{tick}.jsonl"));
        assert!(message.contains(&world) && message.contains(&record), "{message}");
        assert_eq!(folder.names(), ["g.terra", &world, "moves.jsonl", &record]);
        assert_eq!(folder.read("g.terra"), b"old");
        folder.run(&format!("sim --mode sandbox --script {record} --ticks {tick} --save again.terra"));
        assert_eq!(folder.read(&world), folder.read("again.terra"));
    }
}

#[test]
fn sound_that_is_being_rendered_leaves_no_temporary_file_and_the_world_is_kept() {
    let folder = Folder::new();
    folder.write("sea.cells", "....\n....\n");
    let mut child = start(&folder, "sim --mode sandbox --map sea.cells --ticks 1e5 --audio a.wav", SIG_DFL);
    let has_sound = |name: &String| folder.path(name).metadata().is_ok_and(|file| file.len() > 1000);
    wait_until(&mut child, || folder.names().iter().any(has_sound));
    let (_, message) = stop(child, SIGINT);
    assert!(message.contains("cannot write a.wav: interrupted"), "{message}");
    assert_eq!(folder.names(), ["a.tick100000.terra", "sea.cells"]);
    assert_eq!(folder.json("sim --map a.tick100000.terra --ticks 0 --json")[0]["ticks"], 100_000);
}

/// Whether Linux lists a signal among those that the process catches (`SigCgt:`) or ignores (`SigIgn:`).
#[cfg(target_os = "linux")]
fn lists(id: u32, field: &str, signal: c_int) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{id}/status")).unwrap();
    let signals = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    u64::from_str_radix(signals.trim(), 16).unwrap() >> (signal - 1) & 1 == 1
}

#[test]
#[cfg(target_os = "linux")]
fn under_nohup_a_hangup_is_still_ignored() {
    let folder = Folder::new();
    let child = start_sim(&folder, libc::SIG_IGN);
    let is_ignored = lists(child.id(), "SigIgn:", SIGHUP);
    stop(child, SIGTERM);
    assert!(is_ignored);
}

#[test]
#[cfg(target_os = "linux")]
fn a_pattern_keeps_its_last_generation_beside_the_output() {
    for (signal, output, extension) in [(SIGINT, "a.rle", "rle"), (SIGTERM, "a.gif", "mc")] {
        let folder = Folder::new();
        folder.run("life soup --size 200 --rule B34/S34:T200,200 -o soup.rle");
        let mut child = start(&folder, &format!("life run soup.rle --gens 1e15 --json -o {output}"), SIG_DFL);
        let id = child.id();
        wait_until(&mut child, || lists(id, "SigCgt:", SIGTERM));
        let (result, message) = stop(child, signal);
        let result: serde_json::Value = serde_json::from_str(&result).unwrap();
        let generation = result["generation"].as_str().unwrap();
        let kept = format!("a.gen{generation}.{extension}");
        assert!(message.contains("interrupted") && message.contains(&kept), "{message}");
        assert_eq!(folder.names(), [&kept, "soup.rle"]);
        folder.run(&format!("life run soup.rle --gens {generation} -o again.{extension}"));
        assert_eq!(folder.read(&kept), folder.read(&format!("again.{extension}")));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_keeps_its_haul_and_goes_on_from_it() {
    let folder = Folder::new();
    let mut child = start(&folder, "life search --soups 1e12 --threads 3 --haul haul.json --json", SIG_DFL);
    let threads = format!("/proc/{}/task", child.id());
    wait_until(&mut child, || std::fs::read_dir(&threads).unwrap().count() == 3);
    sleep(Duration::from_millis(200));
    let (result, message) = stop(child, SIGINT);
    assert!(message.contains("The haul is kept in haul.json"), "{message}");
    assert_eq!(folder.run("life merge haul.json --json"), result);
    let done = serde_json::from_str::<serde_json::Value>(&result).unwrap()["soups"].as_u64().unwrap();
    let call = format!("life search --soups {} --json", done + 200);
    assert_eq!(folder.run(&format!("{call} --haul haul.json")), folder.run(&call));
}
