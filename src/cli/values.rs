//! How each kind of value is written in the arguments of every command.

use std::fmt::Display;
use std::ops::RangeInclusive;

use terra_life::{BigUint, parse_generations};

/// A whole number of any size: `1000`, `1,000`, `1e3` or `2^10`.
pub fn generations(text: &str) -> Result<BigUint, String> {
    parse_generations(text.strip_prefix('+').unwrap_or(text)).map_err(|error| error.to_string())
}

/// The reader of a whole number in `range`, written as for [`generations`].
pub fn count<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: TryFrom<BigUint> + PartialOrd + Display + Clone,
{
    move |text| match generations(text).map(T::try_from) {
        Ok(Ok(number)) if range.contains(&number) => Ok(number),
        _ => {
            let (least, most) = (range.start(), range.end());
            Err(format!("write a whole number, at least {least} and at most {most}; 1,000, 1e3 and 2^10 all work"))
        }
    }
}

/// Any count that fits in 64 bits, such as a seed.
pub fn any_count(text: &str) -> Result<u64, String> {
    count(0..=u64::MAX)(text)
}

/// A width and a height, or one number for both.
pub fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match [width, height].map(str::trim).map(count(1..=u32::MAX)) {
        [Ok(width), Ok(height)] => Ok((width, height)),
        _ => Err("write a width and a height, each at least 1, as in 192x108 or 256x128, or one number for a square"),
    }
}

/// A fraction or a percentage.
pub fn share(text: &str) -> Result<f64, &'static str> {
    let share = match text.trim().strip_suffix('%') {
        Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
        None => text.trim().parse(),
    };
    match share {
        Ok(share @ 0.0..=1.0) => Ok(share),
        _ => Err("write a share from 0 to 1, as in 0.45 or 45%"),
    }
}
