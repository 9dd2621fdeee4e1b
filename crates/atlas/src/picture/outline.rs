//! Turns a drawn outline into a solid shape, though the pen left gaps.
//!
//! Think of a ball rolled in from the border. For each pixel, a first flood finds the largest ball that can reach it.
//! Where there is far more room than that ball needs, and the ball is small, the pixel lies behind a gap: it is inside.
//! Where a large ball arrives, it is outside. A second flood shares out the rest from the roomiest places first, so that
//! inside and outside meet in the narrowest part of each gap.

use terra_life::Grid;
use terra_world::MAX_SIDE;

use crate::distance::{PARTS, distances};
use crate::field::{Field, SIDES, extent, grid_from_fn};
use crate::region::Regions;

use crate::task::Progress;

/// The widest gap that is closed: this share of the longer side, and at least this many pixels.
const GAP_SHARE: f32 = 0.05;
const GAP_PIXELS: f32 = 8.0;
/// A pocket is inside when it is this many times as wide as its mouth. Anything more open is a bay.
const POCKET_RATIO: f32 = 2.2;
/// A mark with less than this share of the picture's pixels is dust.
const DUST_SHARE: f32 = 1.5e-5;

pub(super) async fn fill(ink: Grid, progress: Progress) -> Grid {
    let ink = shrink(ink, progress.part(0.0, 0.05)).await;
    let size = extent(&ink);
    let dust = (size.0 as f32 * size.1 as f32 * DUST_SHARE) as u32;
    let ink = Regions::find(&ink, true, progress.part(0.05, 0.1)).await.keeping(|cells| cells > dust);
    let room = distances(size, progress.part(0.1, 0.3), |x, y| ink.get(x, y)).await;

    let on_border = |x, y| if room.on_edge(x, y) { room[(x, y)] } else { 0 };
    let mut ball = Field::from_fn(size, progress.part(0.3, 0.35), on_border).await;
    flood(&room, &mut ball, progress.part(0.35, 0.6), |ball, room| ball.min(room)).await;

    const INSIDE: i16 = 1;
    const OUTSIDE: i16 = 2;
    let widest_ball = (size.0.max(size.1) as f32 * GAP_SHARE).max(GAP_PIXELS) / 2.0 * PARTS;
    let certain = |x, y| match f32::from(ball[(x, y)]) {
        _ if ink.get(x, y) => 0,
        ball if ball > widest_ball || room.on_edge(x, y) => OUTSIDE,
        ball if f32::from(room[(x, y)]) > POCKET_RATIO * ball => INSIDE,
        _ => 0,
    };
    let mut sides = Field::from_fn(size, progress.part(0.6, 0.65), certain).await;
    flood(&room, &mut sides, progress.part(0.65, 0.95), |side, _| side).await;
    grid_from_fn(size, progress.part(0.95, 1.0), |x, y| sides[(x, y)] != OUTSIDE).await
}

/// No map is larger than [`MAX_SIDE`], so finer work would be wasted. Any ink in a block keeps a thin line whole.
async fn shrink(ink: Grid, progress: Progress) -> Grid {
    let block = ink.width().max(ink.height()).div_ceil(MAX_SIDE) as i32;
    if block == 1 {
        return ink;
    }
    let size = (ink.width().div_ceil(block as u32) as i32, ink.height().div_ceil(block as u32) as i32);
    let any_ink = |x, y| (0..block * block).any(|index| ink.get(x * block + index % block, y * block + index / block));
    grid_from_fn(size, progress, any_ink).await
}

/// Spreads the values that are not 0 over the blank paper, always going on from the roomiest place reached so far.
/// `carry` gives a pixel's value from its neighbour's and its own room.
async fn flood(room: &Field<i16>, values: &mut Field<i16>, progress: Progress, carry: impl Fn(i16, i16) -> i16) {
    let mut buckets: Vec<Vec<(i16, i16)>> = vec![Vec::new(); i16::MAX as usize];
    for y in 0..room.height {
        let is_frontier = |x| values[(x, y)] != 0 && SIDES.iter().any(|(dx, dy)| values.near(x + dx, y + dy) == 0);
        for x in (0..room.width).filter(|&x| is_frontier(x)) {
            buckets[room[(x, y)] as usize].push((x as i16, y as i16));
        }
        progress.at(0, 1).await;
    }
    let mut done = 0;
    for level in (1..i16::MAX).rev() {
        while let Some((x, y)) = buckets[level as usize].pop() {
            let here = (i32::from(x), i32::from(y));
            for beside in SIDES.map(|(dx, dy)| (here.0 + dx, here.1 + dy)) {
                if room.contains(beside.0, beside.1) && values[beside] == 0 && room[beside] > 0 {
                    values[beside] = carry(values[here], room[beside]);
                    buckets[room[beside].min(level) as usize].push((beside.0 as i16, beside.1 as i16));
                }
            }
            done += 1;
            progress.now_and_then(done, room.values.len()).await;
        }
    }
}
