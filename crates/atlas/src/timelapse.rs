//! A world's history as an animated GIF.

use gif::{DisposalMethod, Encoder, Repeat};
use terra_life::Grid;
use terra_world::corners::unsettled_corners;
use terra_world::{Cell, Frame, Ground, World};

use crate::distance::Shore;
use crate::field::{Field, extent, mix};
use crate::palette::{self, BARREN, Colour, FOAM, SAND, blend, lit, rgb};
use crate::relief::Relief;
use crate::task::{Progress, Task};

/// The picture is about this wide or tall, with cells no larger than that.
const SIDE: u32 = 768;
const LARGEST_SCALE: u32 = 8;
/// How long a frame shows, and the last one, in hundredths of a second.
const DELAYS: (u16, u16) = (10, 300);
const CLOCK_HEIGHT: i32 = 3;
const IN_MEMORY: &str = "a GIF of this size can be written to memory";

/// The palette: single colours, then the sea by depth, then each kind of land by height and by light.
const UNCHANGED: u8 = 0;
const WHITE: u8 = 1;
const DARK: u8 = 2;
const GOLD: u8 = 3;
const ROOF: u8 = 4;
const BEACH: u8 = 5;
const SINGLES: [Colour; 6] = [rgb(0), FOAM, rgb(0x1E2226), rgb(0xF2C14E), rgb(0xD8623A), SAND];
const FIRST_DEPTH: u8 = SINGLES.len() as u8;
const DEPTHS: u8 = 16;
const FIRST_LAND: u8 = FIRST_DEPTH + DEPTHS;
const HEIGHTS: u8 = 8;
const LIGHTS: u8 = 7;
const LIGHT_RANGE: (f32, f32) = (0.75, 1.25);
/// Each kind of land, with the colour that tints it and how much.
const LANDS: [(Ground, Colour, f32); 4] = [
    (Ground::Fertile, BARREN, 0.0),
    (Ground::Barren, BARREN, 0.5),
    (Ground::Drought, rgb(0xEBA54A), 0.9),
    (Ground::Famine, rgb(0x4E4A4E), 0.85),
];

/// Makes the GIF file: the land, its crises and its settlements from the world's start until now.
pub fn timelapse(world: &World) -> Task<Vec<u8>> {
    let (frames, relief, realm) = (world.frames(), world.relief(), world.realm());
    Task::new(|progress| async move {
        let relief = Relief(relief.within(progress.part(0.0, 0.1)).await.with_sunken_land());
        let hills = Hills { relief, corner: Cell::new(realm.x, realm.y), stride: Frame::stride(realm) as i32 };
        animate(frames, hills, progress.part(0.1, 1.0)).await
    })
}

/// The relief of all that has ever been land serves for every frame, so that the hills do not shimmer.
struct Hills {
    relief: Relief,
    /// Where the frames' first cell lies on the map, and how far apart their cells are.
    corner: Cell,
    stride: i32,
}

impl Hills {
    /// The height and the light at a cell of a frame.
    fn at(&self, x: i32, y: i32) -> (f32, f32) {
        let Cell { x, y } = self.corner.offset(x * self.stride, y * self.stride);
        (self.relief.height(x, y), self.relief.light(x, y))
    }
}

async fn animate(frames: Vec<Frame>, hills: Hills, progress: Progress) -> Vec<u8> {
    let first = &frames[0];
    let scale = (SIDE / first.width.max(first.height)).clamp(1, LARGEST_SCALE);
    let (width, height) = ((first.width * scale) as u16, (first.height * scale) as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, colours().as_flattened()).expect(IN_MEMORY);
    encoder.set_repeat(Repeat::Infinite).expect(IN_MEMORY);
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    for (index, frame) in frames.iter().enumerate() {
        let mut pixels = draw(frame, &hills, scale as i32, progress.nth(index, frames.len())).await;
        let elapsed = pixels.width * (index as i32 + 1) / frames.len() as i32;
        let bottom = pixels.height;
        fill(&mut pixels, 0..elapsed, bottom - CLOCK_HEIGHT..bottom, GOLD);
        let changes = pixels.values.iter().zip(&shown).map(|(&new, &old)| if new == old { UNCHANGED } else { new });
        let mut picture = gif::Frame::from_indexed_pixels(width, height, changes.collect::<Vec<_>>(), Some(UNCHANGED));
        picture.delay = if index + 1 < frames.len() { DELAYS.0 } else { DELAYS.1 };
        picture.dispose = DisposalMethod::Keep;
        encoder.write_frame(&picture).expect(IN_MEMORY);
        shown = pixels.values;
    }
    encoder.into_inner().expect(IN_MEMORY)
}

fn colours() -> Vec<[u8; 3]> {
    let middle = |step: u8, steps: u8| (f32::from(step) + 0.5) / f32::from(steps);
    let depths = (0..DEPTHS).map(|step| palette::sea(f32::from(step * step) / 9.0));
    let lands = LANDS.into_iter().flat_map(|(_, tint, share)| {
        (0..HEIGHTS * LIGHTS).map(move |shade| {
            let ground = blend(palette::ground(middle(shade / LIGHTS, HEIGHTS), 0.6), tint, share);
            lit(ground, mix(LIGHT_RANGE.0, LIGHT_RANGE.1, middle(shade % LIGHTS, LIGHTS)))
        })
    });
    SINGLES.into_iter().chain(depths).chain(lands).map(palette::bytes).collect()
}

fn grounds(frame: &Frame) -> Field<Ground> {
    let mut grounds = Field { width: frame.width as i32, height: frame.height as i32, values: frame.cells().collect() };
    let land = land(&grounds);
    let is_settled = |cell| frame.settlements.iter().any(|&(at, _)| at == cell);
    for corner in unsettled_corners(grounds.extent(), |x, y| land.get(x, y), is_settled) {
        grounds[(corner.x, corner.y)] = Ground::Sea;
    }
    grounds
}

fn land(grounds: &Field<Ground>) -> Grid {
    let is_land = |x, y| !matches!(grounds[(x, y)], Ground::Sea | Ground::SeaLife);
    Grid::from_fn(grounds.width as u32, grounds.height as u32, is_land)
}

/// A palette index for each pixel.
async fn draw(frame: &Frame, hills: &Hills, scale: i32, progress: Progress) -> Field<u8> {
    const BEACH_CELLS: f32 = 0.5;
    let grounds = grounds(frame);
    let land = land(&grounds);
    let shore = Shore::new(&land, progress.part(0.0, 0.2)).await;
    let land_shade = |x, y| {
        let step = |share: f32, steps: u8| ((share * f32::from(steps)) as u8).min(steps - 1);
        let kind = LANDS.iter().position(|(ground, ..)| *ground == grounds[(x, y)]).unwrap_or(0) as u8;
        let (height, light) = hills.at(x, y);
        let light = 0.5 + 0.6 * (light - 1.0) / (LIGHT_RANGE.1 - LIGHT_RANGE.0);
        FIRST_LAND + (kind * HEIGHTS + step(height, HEIGHTS)) * LIGHTS + step(light, LIGHTS)
    };
    let shades = Field::from_fn(extent(&land), progress.part(0.2, 0.3), land_shade).await;
    let colour = |x: i32, y: i32| {
        let cell = (x / scale, y / scale);
        match shore.between((x as f32 + 0.5) / scale as f32, (y as f32 + 0.5) / scale as f32) {
            _ if grounds[cell] == Ground::SeaLife => WHITE,
            BEACH_CELLS.. => shades[cell],
            0.0.. => BEACH,
            inland => FIRST_DEPTH + ((3.0 * (-inland).sqrt()) as u8).min(DEPTHS - 1),
        }
    };
    let mut pixels =
        Field::from_fn((grounds.width * scale, grounds.height * scale), progress.part(0.3, 1.0), colour).await;
    for (at, tier) in &frame.settlements {
        let (x, y, reach) = (at.x * scale + scale / 2, at.y * scale + scale / 2, 2 + tier.rank() as i32);
        for (reach, colour) in
            [(reach + 1, DARK), (reach, WHITE), (reach - 2, if tier.rank() < 4 { ROOF } else { GOLD })]
        {
            fill(&mut pixels, x - reach..x + reach, y - reach..y + reach, colour);
        }
    }
    pixels
}

fn fill(pixels: &mut Field<u8>, columns: std::ops::Range<i32>, rows: std::ops::Range<i32>, colour: u8) {
    for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
        if pixels.contains(x, y) {
            pixels[(x, y)] = colour;
        }
    }
}
