//! Numbers of generations as people write them.

use crate::{BigUint, Cells};

/// About 10^9000, far past what can be run. It keeps a typing slip from asking for a number that fills the memory.
const MAX_BITS: u64 = 30_000;

/// A text that is not a number of generations.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write a whole number under 2^{}, as in 1000000, 1e6 or 2^20", Cells::MAX_BITS)]
#[non_exhaustive]
pub struct GenerationsError;

/// Reads `1000000`, `1,000,000`, `1e6`, `2.5e3` or `2^20`, exactly.
pub fn parse_generations(text: &str) -> Result<BigUint, GenerationsError> {
    let text = text.trim();
    let number = match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => power(base, exponent),
        (None, Some((mantissa, exponent))) => scientific(mantissa, exponent),
        (None, None) => whole(text),
    };
    number.filter(|number| number.bits() <= MAX_BITS + 1).ok_or(GenerationsError)
}

/// Separators stand only between groups of three, so that a decimal comma is not misread.
fn whole(text: &str) -> Option<BigUint> {
    let groups: Vec<_> = text.split([',', '_', ' ']).collect();
    let digits = groups.concat();
    let is_number = digits.bytes().all(|byte| byte.is_ascii_digit()) && digits.len() as u64 <= MAX_BITS;
    (is_number && groups[1..].iter().all(|group| group.len() == 3)).then(|| digits.parse().ok())?
}

fn power(base: &str, exponent: &str) -> Option<BigUint> {
    let (base, exponent) = (whole(base.trim())?, exponent.trim().parse::<u32>().ok()?);
    (base.bits().saturating_sub(1) * u64::from(exponent) <= MAX_BITS).then(|| base.pow(exponent))
}

fn scientific(mantissa: &str, exponent: &str) -> Option<BigUint> {
    let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent.parse::<usize>().ok()?.checked_sub(fraction.len())?;
    Some(whole(&format!("{units}{fraction}"))? * power("10", &zeros.to_string())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_exact() {
        let cases = [("0", 0), ("1103", 1103), ("1,000,000", 1_000_000), ("1e6", 1_000_000), ("2.50E3", 2500)];
        for (text, number) in cases.into_iter().chain([("2^100", 1 << 100), ("1e30", 10u128.pow(30)), ("7 ^ 0", 1)]) {
            assert_eq!(parse_generations(text), Ok(number.into()), "{text}");
        }
    }

    #[test]
    fn fractions_negatives_and_giants_are_refused() {
        for text in ["", "-1", "1.5", "1,5", "1.25e1", "1e-3", "e5", "2^", "2^99999999", "9e999999999", "many"] {
            assert_eq!(parse_generations(text), Err(GenerationsError), "{text}");
        }
    }
}
