//! Sound on macOS and Windows.

use std::sync::mpsc;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::platform::speaker::Feed;

/// How often to look whether the sound has ended, which frees the device.
const SILENCE_CHECK: Duration = Duration::from_secs(1);

pub fn play_until_silent(feed: &mut Feed) -> Result<()> {
    // The device's callback must own what it uses, so the feed is lent to it and taken back.
    let lent = Arc::new(Mutex::new(std::mem::take(feed)));
    let played = stream(&lent);
    *feed = std::mem::take(&mut lent.lock().unwrap_or_else(PoisonError::into_inner));
    played
}

fn stream(feed: &Arc<Mutex<Feed>>) -> Result<()> {
    let device = cpal::default_host().default_output_device().context("no sound device")?;
    let config: cpal::StreamConfig = device.default_output_config()?.into();
    let (rate, channels) = (config.sample_rate, usize::from(config.channels).max(1));
    let (source, mut frames) = (feed.clone(), Vec::new());
    let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
        frames.resize(out.len() / channels, [0.0; 2]);
        source.lock().unwrap_or_else(PoisonError::into_inner).render(rate, &mut frames);
        out.chunks_exact_mut(channels).zip(&frames).for_each(|(speakers, &frame)| spread(frame, speakers));
    };
    let (report, failures) = mpsc::channel();
    let on_error = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
            let _ = report.send(error);
        }
    };
    let stream = device.build_output_stream(config, fill, on_error, None)?;
    stream.play()?;
    while !feed.lock().unwrap_or_else(PoisonError::into_inner).is_silent() {
        match failures.recv_timeout(SILENCE_CHECK) {
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => bail!("the device ended the stream"),
            Ok(error) => return Err(error.into()),
        }
    }
    Ok(())
}

/// One speaker gets both sides; of many, the front two get one each.
fn spread([left, right]: [f32; 2], speakers: &mut [f32]) {
    speakers.fill(0.0);
    match speakers {
        [only] => *only = left.midpoint(right),
        [first, second, ..] => (*first, *second) = (left, right),
        [] => {}
    }
}
