//! Sound on Linux, spoken straight to a PulseAudio or PipeWire server, so that no C library is needed.

use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use pulseaudio::protocol::{self, Command, CommandReply, Prop, Props};

use crate::platform::speaker::{Feed, USUAL_RATE};

const BYTES_A_FRAME: u32 = 4;
/// From an event to the ear, device included. The server's own choice would be two seconds.
const LATENCY_MILLISECONDS: u32 = 80;
/// A server that asks for nothing for this long has hung.
const PATIENCE: Duration = Duration::from_secs(5);

pub fn play_until_silent(feed: &mut Feed) -> Result<()> {
    let mut server = Server::connect()?;
    let stream: protocol::CreatePlaybackStreamReply = server.call(Command::CreatePlaybackStream(stream_settings()))?;
    let mut wanted_bytes = stream.requested_bytes;
    let (mut frames, mut bytes) = (Vec::new(), Vec::new());
    while !feed.is_silent() {
        frames.resize((wanted_bytes / BYTES_A_FRAME).min(USUAL_RATE) as usize, [0.0; 2]);
        feed.render(USUAL_RATE, &mut frames);
        bytes.clear();
        bytes.extend(frames.as_flattened().iter().flat_map(|&sample| terra_sound::to_pcm(sample).to_le_bytes()));
        if !bytes.is_empty() {
            protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0)?;
        }
        wanted_bytes = server.next_request()?;
    }
    Ok(())
}

fn stream_settings() -> protocol::PlaybackStreamParams {
    let mut props = Props::new();
    props.set(Prop::MediaName, c"Terra");
    props.set(Prop::MediaRole, c"game");
    let target_length = USUAL_RATE * LATENCY_MILLISECONDS / 1000 * BYTES_A_FRAME;
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::S16Le,
            channels: 2,
            sample_rate: USUAL_RATE,
        },
        channel_map: protocol::ChannelMap::stereo(),
        buffer_attr: protocol::stream::BufferAttr { target_length, ..Default::default() },
        flags: protocol::stream::StreamFlags { adjust_latency: true, ..Default::default() },
        props,
        ..Default::default()
    }
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn connect() -> Result<Self> {
        let socket = UnixStream::connect(pulseaudio::socket_path_from_env().context("no sound server")?)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };

        // A server that runs as the same user takes any cookie, but it must have the right length.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
        let hello =
            protocol::AuthParams { version: server.version, supports_shm: false, supports_memfd: false, cookie };
        server.version = server.version.min(server.call::<protocol::AuthReply>(Command::Auth(hello))?.version);

        let mut props = Props::new();
        props.set(Prop::ApplicationName, c"Terra");
        props.set(Prop::ApplicationIconName, c"terra");
        server.call::<protocol::SetClientNameReply>(Command::SetClientName(props))?;
        Ok(server)
    }

    fn call<Reply: CommandReply>(&mut self, command: Command) -> Result<Reply> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    /// Waits until the server wants more sound, and says how many bytes.
    fn next_request(&mut self) -> Result<u32> {
        loop {
            match protocol::read_command_message(&mut self.socket, self.version)?.1 {
                Command::Request(request) => return Ok(request.length),
                Command::PlaybackStreamKilled(_) | Command::Error(_) => bail!("the server ended the stream"),
                _ => {}
            }
        }
    }
}
