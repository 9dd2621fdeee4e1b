//! Finds the marks on paper that is unevenly lit.
//!
//! The picture is cut into blocks, each with its median colour. Light changes little from a block to the next, while a
//! filled shape begins abruptly, so the blocks fall into smooth regions, and the one with most of the border is bare
//! paper. Its colour is carried on under the rest. A pixel is a mark when it differs enough from the paper under it.

use terra_life::Grid;

use super::Picture;
use crate::field::{Extent, Field, SIDES, grid_from_fn};
use crate::region::Regions;
use crate::task::Progress;

const BLOCKS_A_SIDE: i32 = 48;
const SAMPLES_A_BLOCK_SIDE: usize = 9;
/// Contrast runs from 0, for none, to 255. Neighbouring blocks of the same paper differ by less than this.
const LIGHTING_STEP: u8 = 22;
/// Fainter than this is no mark, however clean the paper.
const FAINTEST_MARK: usize = 16;
/// A mark stands out by this many times the paper's own grain.
const GRAIN_MARGIN: usize = 4;
/// With more grain than this, pixels are averaged with their neighbours first.
const CLEAN_GRAIN: usize = 3;
/// The largest fleck that is dropped from a grainy picture, in pixels.
const FLECK_PIXELS: u32 = 12;

type Tone = [f32; 3];

pub(super) async fn marks(picture: &Picture, progress: Progress) -> Grid {
    let paper = Paper::find(picture, progress.part(0.0, 0.1)).await;
    let grainy = paper.survey(picture, false, progress.part(0.1, 0.15)).await.grain > CLEAN_GRAIN;
    let Survey { grain, split } = paper.survey(picture, grainy, progress.part(0.15, 0.2)).await;
    let threshold = split.max(GRAIN_MARGIN * grain).max(FAINTEST_MARK);
    let is_mark = |x, y| usize::from(paper.contrast(picture, x, y, grainy)) > threshold;
    let marks = grid_from_fn(picture.extent(), progress.part(0.2, 0.9), is_mark).await;
    if !grainy {
        return marks;
    }
    Regions::find(&marks, true, progress.part(0.9, 1.0)).await.keeping(|cells| cells > FLECK_PIXELS)
}

/// The colour of bare paper under each block, a field for each channel.
struct Paper {
    channels: [Field<f32>; 3],
    /// The blocks in which it shows.
    is_bare: Field<bool>,
    block: i32,
}

struct Survey {
    /// The usual contrast of bare paper with itself.
    grain: usize,
    /// The contrast that best tells marks from paper.
    split: usize,
}

impl Paper {
    async fn find(picture: &Picture, progress: Progress) -> Self {
        let (width, height) = picture.extent();
        let block = (width.max(height) + BLOCKS_A_SIDE - 1) / BLOCKS_A_SIDE;
        let size: Extent = ((width + block - 1) / block, (height + block - 1) / block);
        let tones = Field::from_fn(size, progress, |x, y| median_tone(picture, x * block, y * block, block)).await;
        let bare = bare_paper(&tones);
        let is_bare =
            Field { width: size.0, height: size.1, values: bare.values.iter().map(Option::is_some).collect() };
        let tones = spread(bare);
        let channel = |index: usize| Field {
            width: size.0,
            height: size.1,
            values: tones.values.iter().map(|tone| tone.map_or(0.0, |tone| tone[index])).collect(),
        };
        Self { channels: [0, 1, 2].map(channel), is_bare, block }
    }

    fn contrast(&self, picture: &Picture, x: i32, y: i32, averaged: bool) -> u8 {
        let in_blocks = |pixel: i32| (pixel as f32 + 0.5) / self.block as f32 - 0.5;
        let paper = self.channels.each_ref().map(|channel| channel.between(in_blocks(x), in_blocks(y)));
        let mut seen = tone(picture, x, y);
        if averaged {
            let around = SIDES.map(|(dx, dy)| tone(picture, x + dx, y + dy));
            seen = [0, 1, 2].map(|index| (seen[index] + around.iter().map(|tone| tone[index]).sum::<f32>()) / 5.0);
        }
        contrast(seen, paper)
    }

    async fn survey(&self, picture: &Picture, averaged: bool, progress: Progress) -> Survey {
        let (width, height) = picture.extent();
        let stride = (self.block as usize).div_ceil(SAMPLES_A_BLOCK_SIDE);
        let (mut everywhere, mut on_paper) = ([0; 256], [0; 256]);
        for y in (0..height).step_by(stride) {
            for x in (0..width).step_by(stride) {
                let contrast = usize::from(self.contrast(picture, x, y, averaged));
                everywhere[contrast] += 1;
                on_paper[contrast] += u64::from(self.is_bare[(x / self.block, y / self.block)]);
            }
            progress.at(y, height).await;
        }
        let mut left = on_paper.iter().sum::<u64>().div_ceil(2);
        let is_median = |&count: &u64| {
            left = left.saturating_sub(count);
            left == 0
        };
        Survey { grain: on_paper.iter().position(is_median).unwrap_or(0), split: split_in_two(&everywhere) }
    }
}

/// A pixel as it looks on white.
#[inline]
fn tone(picture: &Picture, x: i32, y: i32) -> Tone {
    let [red, green, blue, alpha] = picture.pixel(x, y);
    let on_white = |channel: u8| 255.0 + (f32::from(channel) - 255.0) * f32::from(alpha) / 255.0;
    [on_white(red), on_white(green), on_white(blue)]
}

/// How much two tones differ for their brightness, since dimmer light shrinks both alike.
#[inline]
fn contrast(one: Tone, other: Tone) -> u8 {
    /// Keeps the noise in dark places from counting as contrast.
    const GLARE: f32 = 90.0;
    let gap = (one[0] - other[0]).abs() + (one[1] - other[1]).abs() + (one[2] - other[2]).abs();
    let brightness = (one[0] + one[1] + one[2]).max(other[0] + other[1] + other[2]);
    (255.0 * gap / (brightness + GLARE)) as u8
}

fn median_tone(picture: &Picture, left: i32, top: i32, block: i32) -> Tone {
    let along = |start: i32| (start..start + block).step_by((block as usize).div_ceil(SAMPLES_A_BLOCK_SIDE));
    let mut tones: Vec<Tone> = along(top).flat_map(|y| along(left).map(move |x| tone(picture, x, y))).collect();
    [0, 1, 2].map(|index| {
        tones.sort_by(|one, other| one[index].total_cmp(&other[index]));
        tones[tones.len() / 2][index]
    })
}

/// The tones of the smooth region that holds most of the border, and nothing elsewhere.
fn bare_paper(tones: &Field<Tone>) -> Field<Option<Tone>> {
    let mut seen = Field::filled(tones.extent(), false);
    let border_length = |blocks: &[(i32, i32)]| blocks.iter().filter(|&&(x, y)| tones.on_edge(x, y)).count();
    let mut regions = Vec::new();
    for start in (0..tones.height).flat_map(|y| (0..tones.width).map(move |x| (x, y))) {
        if !tones.on_edge(start.0, start.1) || std::mem::replace(&mut seen[start], true) {
            continue;
        }
        let (mut region, mut next) = (vec![start], 0);
        while let Some(&(x, y)) = region.get(next) {
            for beside in SIDES.map(|(dx, dy)| (x + dx, y + dy)) {
                let is_new = tones.contains(beside.0, beside.1) && !seen[beside];
                if is_new && contrast(tones[(x, y)], tones[beside]) < LIGHTING_STEP {
                    seen[beside] = true;
                    region.push(beside);
                }
            }
            next += 1;
        }
        regions.push(region);
    }
    // Land may cut the sea into several regions, which then count together.
    let alike = |one: &[(i32, i32)], other: &[(i32, i32)]| contrast(tones[one[0]], tones[other[0]]) < LIGHTING_STEP;
    let kin = |region| regions.iter().filter(move |other| alike(region, other));
    let sea = regions.iter().max_by_key(|region| kin(region).map(|other| border_length(other)).sum::<usize>());
    let mut paper = Field::filled(tones.extent(), None);
    sea.into_iter().flat_map(|sea| kin(sea)).flatten().for_each(|&block| paper[block] = Some(tones[block]));
    paper
}

/// Gives each block with no tone the mean of its neighbours', from the outside in.
fn spread(mut tones: Field<Option<Tone>>) -> Field<Option<Tone>> {
    while tones.values.contains(&None) {
        let before = tones.clone();
        for (x, y) in (0..before.height).flat_map(|y| (0..before.width).map(move |x| (x, y))) {
            let known: Vec<Tone> = SIDES.iter().filter_map(|(dx, dy)| before.near(x + dx, y + dy)).collect();
            let mean = |index: usize| known.iter().map(|tone| tone[index]).sum::<f32>() / known.len() as f32;
            tones[(x, y)] = before[(x, y)].or((!known.is_empty()).then(|| [0, 1, 2].map(mean)));
        }
    }
    tones
}

/// Otsu's threshold: the last value of the lower of two classes that lie as far apart as they can. Where several are as
/// good, as across an empty stretch, it is the middle one.
pub(super) fn split_in_two(counts: &[u64; 256]) -> usize {
    let moment = |value: usize| value as f64 * counts[value] as f64;
    let (total, total_moment) = (counts.iter().sum::<u64>() as f64, (0..counts.len()).map(moment).sum::<f64>());
    let (mut below, mut below_moment) = (0.0, 0.0);
    let (mut best, mut first, mut last) = (0.0, 0, 0);
    for (value, &count) in counts.iter().enumerate() {
        (below, below_moment) = (below + count as f64, below_moment + moment(value));
        let gap = below_moment / below - (total_moment - below_moment) / (total - below);
        let spread = below * (total - below) * gap * gap;
        if spread > best {
            (best, first, last) = (spread, value, value);
        } else if spread == best {
            last = value;
        }
    }
    (first + last) / 2
}
