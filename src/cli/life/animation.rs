//! The frames of a GIF. None can be drawn until the last is known, because one view must hold them all.

use std::io::Write;

use anyhow::Result;
use terra_life::format::GifWriter;
use terra_life::{BigUint, Bounds, Universe};

use super::progress::Progress;

pub struct Animation {
    start: Universe,
    /// Each frame's generation, counted from the start.
    stops: Vec<BigUint>,
    bounds: Vec<Bounds>,
    /// The frames, unless they have outgrown their memory. Then the run is repeated to draw them.
    frames: Option<Vec<Universe>>,
    bytes_left: u64,
}

impl Animation {
    pub fn new(start: Universe, most_bytes: u64) -> Self {
        Self { start, stops: Vec::new(), bounds: Vec::new(), frames: Some(Vec::new()), bytes_left: most_bytes }
    }

    pub fn add(&mut self, stop: &BigUint, universe: &Universe) {
        self.stops.push(stop.clone());
        self.bounds.extend(universe.states().bounds());
        let Some(frames) = &mut self.frames else { return };
        match self.bytes_left.checked_sub(universe.states().bytes()) {
            Some(left) => {
                self.bytes_left = left;
                frames.push(universe.clone());
            }
            None => self.frames = None,
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let mut gif = GifWriter::new(&self.bounds, &self.start, out)?;
        match &self.frames {
            Some(frames) => frames.iter().try_for_each(|frame| gif.add(frame))?,
            None => self.run_again(&mut gif)?,
        }
        Ok(gif.finish()?)
    }

    fn run_again(&self, gif: &mut GifWriter) -> Result<()> {
        let mut universe = self.start.clone();
        let mut progress = Progress::new(universe.generation(), self.stops.last().unwrap_or(&BigUint::ZERO));
        for stop in &self.stops {
            progress.advance(&mut universe, stop)?;
            gif.add(&universe)?;
        }
        Ok(())
    }
}
