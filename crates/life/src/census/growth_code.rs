//! Catagolue's code for a pattern that grows linearly, such as `yl144_1_16_afb5…`. It is made from the populations.

use md5::{Digest, Md5};

use crate::StepError;
use crate::analysis::{Cell, Moment, Stepper, divisors, least_common_multiple, states_of};

/// What an engine leaves behind may itself oscillate. The populations are allowed any period that divides this too.
const DEBRIS_PERIOD: u64 = 12;
/// For each of the longest period's generations.
const WORK_PER_CELL: u64 = 16;

/// The code of an engine whose cells repeat after `period`. If its populations do not, or following them would take more than
/// `work`, the code is only `yl` and that.
pub(super) async fn of(
    stepper: &mut Stepper,
    cells: &[Cell],
    generation: u64,
    period: u64,
    work: u64,
) -> Result<String, StepError> {
    let longest = least_common_multiple(period, DEBRIS_PERIOD);
    if (cells.len() as u64).saturating_mul(longest).saturating_mul(WORK_PER_CELL) > work {
        return Ok(format!("yl{period}"));
    }
    stepper.restore(&Moment { generation, states: states_of(cells.iter().copied()) })?;
    // Whatever was cut from the engine's wake takes a while to be forgotten.
    stepper.advance(2 * longest).await?;
    let mut populations = Vec::new();
    for _ in 0..3 * longest {
        populations.push(i128::from(stepper.population()));
        stepper.advance(1).await?;
    }
    Ok(from_populations(&populations, longest).unwrap_or_else(|| format!("yl{period}")))
}

fn from_populations(populations: &[i128], longest: u64) -> Option<String> {
    let gains = |step: usize| -> Vec<_> { populations.iter().zip(&populations[step..]).map(|(a, b)| b - a).collect() };
    let repeats = |series: &[i128], step: usize| series[step..] == series[..series.len() - step];
    let steps = || divisors(longest).into_iter().map(|step| step as usize);
    let period = steps().find(|&step| repeats(&gains(step), step))?;
    let gain_period = steps().find(|&step| repeats(&gains(period), step))?;
    let short_gains = gains(gain_period);
    let [sum, squares, cubes] =
        [1, 2, 3].map(|power| short_gains[..period].iter().map(|gain| gain.pow(power)).sum::<i128>());
    let hash: String = Md5::digest(format!("{squares}#{cubes}")).iter().map(|byte| format!("{byte:02x}")).collect();
    (sum != 0).then(|| format!("yl{period}_{gain_period}_{sum}_{hash}"))
}
