//! Numbers of any size, for people and for the camera.

use std::fmt::Display;

use terra_life::BigUint;

/// A longer number is shown as a power of ten.
const MOST_DIGITS: usize = 15;
const MOST_BRIEF_DIGITS: usize = 7;

/// `1,103`, or `1.267×10^30`.
pub fn count(number: &BigUint) -> String {
    within(number, MOST_DIGITS, 3)
}

/// For where two must fit side by side: `1,103`, or `1.2e30`.
pub fn brief(number: &BigUint) -> String {
    within(number, MOST_BRIEF_DIGITS, 1).replace("×10^", "e")
}

fn within(number: &BigUint, most_digits: usize, decimals: usize) -> String {
    let digits = number.to_string();
    if digits.len() > most_digits {
        return format!("{}.{}×10^{}", &digits[..1], &digits[1..=decimals], digits.len() - 1);
    }
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// The nearest finite `f64` to a whole number.
pub fn approximately(number: &impl Display) -> f64 {
    number.to_string().parse().unwrap_or(0.0_f64).clamp(f64::MIN, f64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_until_they_get_too_long() {
        let shown = [0, 999, 1103, 123_456_789_012_345, 1u128 << 100].map(|number| count(&number.into()));
        assert_eq!(shown, ["0", "999", "1,103", "123,456,789,012,345", "1.267×10^30"]);
        assert_eq!([9_999_999, 1u64 << 40].map(|number| brief(&number.into())), ["9,999,999", "1.0e12"]);
    }
}
