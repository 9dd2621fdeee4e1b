//! `terra life run` in a process whose memory the system limits.

use std::os::unix::process::CommandExt;

use crate::support::Folder;

/// Expects success within so many megabytes of address space, or else of data, and returns standard output.
#[expect(unsafe_code, reason = "the standard library cannot limit a child's memory")]
fn run_within(folder: &Folder, arguments: &str, megabytes: u64, address_space: bool) -> String {
    let resource = if address_space { libc::RLIMIT_AS } else { libc::RLIMIT_DATA };
    let limit = libc::rlimit { rlim_cur: (megabytes << 20) as _, rlim_max: (megabytes << 20) as _ };
    let set_limit = move || {
        // SAFETY: the call only reads `limit`, which outlives it.
        if unsafe { libc::setrlimit(resource, &limit) } == 0 { Ok(()) } else { Err(std::io::Error::last_os_error()) }
    };
    let mut command = folder.command(arguments);
    // SAFETY: `setrlimit` takes no lock and allocates nothing, so it may be called between a fork and an exec.
    let output = unsafe { command.pre_exec(set_limit) }.output().unwrap();
    assert!(output.status.success(), "in {megabytes} MB: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_run_reserves_no_more_than_it_uses_when_room_is_limited() {
    let folder = Folder::new();
    folder.run("life soup --size 512 -o soup.rle");
    let call = "life run soup.rle --gens 1024 --engine hashlife --threads 1";
    let expected = folder.run(call);
    // The most that the engine could reserve is 4000 MB, halved until it fits. These limits leave little beside that.
    for megabytes in [506, 510, 514, 1010] {
        assert_eq!(run_within(&folder, call, megabytes, false), expected);
    }
    assert_eq!(run_within(&folder, call, 6000, true), expected);
}

#[test]
fn the_frames_of_a_gif_stay_within_the_memory_cap() {
    let folder = Folder::new();
    // Blinkers far apart: a frame takes over a megabyte, and is quick to make and to draw.
    let row = "3o29b".repeat(4000);
    folder.write("wide.rle", format!("{row}32${row}!"));
    let call = "life run wide.rle --gens 63 --engine tiles --threads 1";
    folder.run(&format!("{call} -o free.gif"));
    run_within(&folder, &format!("{call} --memory 20 -o capped.gif"), 50, false);
    assert!(folder.read("capped.gif") == folder.read("free.gif"));
}
