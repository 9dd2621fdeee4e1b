//! How numbers are written in the arguments of `terra life`.

use terra_life::{BigUint, parse_generations};

const MAX_SOUP_CELLS: u64 = 1 << 30;

/// A number of generations to try one by one.
pub fn few_generations(text: &str) -> Result<u64, String> {
    let few = generations(text)?.try_into().ok().filter(|&generations| generations > 0);
    few.ok_or("they are tried one by one, so write at least 1 and under 2^64".into())
}

pub fn generations(text: &str) -> Result<BigUint, String> {
    parse_generations(text).map_err(|error| error.to_string())
}

pub fn size(text: &str) -> Result<(u32, u32), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side: &u32| side > 0);
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let (width, height) = side(width).zip(side(height)).ok_or("write a width and a height, as in 256x128")?;
    if u64::from(width) * u64::from(height) > MAX_SOUP_CELLS {
        return Err("a soup has at most 2^30 cells, as in 32768x32768".into());
    }
    Ok((width, height))
}

pub fn density(text: &str) -> Result<f64, String> {
    let share = match text.strip_suffix('%') {
        Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
        None => text.parse(),
    };
    share.ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("write a share from 0 to 1, as in 0.4 or 40%".into())
}
