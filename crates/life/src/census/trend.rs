//! What a series of populations hints at. Nothing is concluded from it alone.

/// When the series is this long, its older half is dropped.
const MOST_SAMPLES: usize = 1 << 22;

#[derive(Default)]
pub(super) struct Series {
    samples: Vec<u64>,
    /// How many of the latest are the same as the one before.
    pub level_for: u64,
}

/// The changes at the end of a series repeat.
pub(super) struct Trend {
    /// In samples, as is the length.
    pub period: u64,
    pub length: u64,
    /// What the population gains in a period.
    pub gain: i64,
}

impl Series {
    pub(super) fn clear(&mut self) {
        self.samples.clear();
        self.level_for = 0;
    }

    pub(super) fn push(&mut self, population: u64) {
        self.level_for = if self.samples.last() == Some(&population) { self.level_for + 1 } else { 0 };
        if self.samples.len() == MOST_SAMPLES {
            self.samples.drain(..MOST_SAMPLES / 2);
        }
        self.samples.push(population);
    }

    /// The longest that goes on for a period and a half after its first, and for at least `least` samples.
    pub(super) fn trend(&self, least: usize) -> Option<Trend> {
        let changes: Vec<_> = self.samples.windows(2).rev().map(|pair| pair[1].wrapping_sub(pair[0]) as i64).collect();
        // As in Knuth, Morris and Pratt: for each length, the longest shorter start that is also its end.
        let mut overlaps = vec![0; changes.len() + 1];
        let mut best = None;
        for length in 2..=changes.len() {
            let mut overlap = overlaps[length - 1];
            while overlap > 0 && changes[overlap] != changes[length - 1] {
                overlap = overlaps[overlap];
            }
            overlap += usize::from(changes[overlap] == changes[length - 1]);
            overlaps[length] = overlap;
            let period = length - overlap;
            if overlap >= least.max(period + period / 2) {
                best = Some((period, length));
            }
        }
        let (period, length) = best?;
        let gain = changes[..period].iter().fold(0_i64, |gain, &change| gain.wrapping_add(change));
        Some(Trend { period: period as u64, length: length as u64, gain })
    }
}
