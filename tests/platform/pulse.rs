//! The speaker against a real PulseAudio server, which the test starts itself. `.ci/checks/sound` runs it.

use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use terra::platform::{Platform, Speaker};
use terra_world::{Scenario, World};

use crate::eventually;

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn start_server(socket: &Path) -> Running {
    let listen = format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display());
    let mut server = Command::new("pulseaudio");
    server.args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm", "--log-level=error"]);
    let server = Running(server.args(["-L", "module-null-sink", "-L", &listen]).spawn().unwrap());
    eventually(|| streams().map(drop));
    server
}

/// The server's list of what is playing, if it answers.
fn streams() -> Option<String> {
    let answer = Command::new("pactl").args(["list", "sink-inputs"]).output().unwrap();
    answer.status.success().then(|| String::from_utf8_lossy(&answer.stdout).into_owned())
}

fn assert_sound_arrives() {
    const HALF_A_MINUTE: u64 = 30 * 44_100 * 4;
    let mut recorder = Command::new("parec");
    recorder.args(["--device=null.monitor", "--format=s16le", "--latency-msec=50"]).stdout(Stdio::piped());
    let mut recorder = Running(recorder.spawn().unwrap());
    let mut recording = recorder.0.stdout.take().unwrap().take(HALF_A_MINUTE);
    let mut sample = [0; 2];
    while i16::from_le_bytes(sample).unsigned_abs() < 300 {
        recording.read_exact(&mut sample).expect("the server played only silence");
    }
}

fn play_ambience(speaker: &mut Speaker) {
    speaker.follow(&World::sandbox(&Scenario::Island.land(1), 1), &[]);
}

#[test]
#[ignore = "needs PulseAudio, and PULSE_SERVER to name a socket that does not exist yet"]
fn sound_follows_a_server_that_comes_goes_and_returns() {
    let address = std::env::var("PULSE_SERVER").unwrap();
    let socket = Path::new(address.strip_prefix("unix:").unwrap());
    assert!(!socket.exists(), "this test must not touch a server that is in use");

    let mut speaker = Platform::new().speaker;
    play_ambience(&mut speaker);
    let server = start_server(socket);
    assert_sound_arrives();
    assert!(streams().unwrap().contains(r#"application.name = "Terra""#));

    drop(server);
    let _server = start_server(socket);
    assert_sound_arrives();

    speaker.hush();
    eventually(|| streams().filter(String::is_empty));
    play_ambience(&mut speaker);
    assert_sound_arrives();
}
