//! Keeps drawings and names out of each other's way.

use super::marks::Point;
use super::{Sheet, Theme};
use crate::field::Field;

/// A rectangle of the sheet, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub centre: Point,
    pub half_width: f32,
    pub half_height: f32,
}

impl Area {
    pub const PROBES: usize = 81;

    pub fn around(centre: Point, half_width: f32, half_height: f32) -> Self {
        Self { centre, half_width, half_height }
    }

    /// How many of [`Self::PROBES`] points, evenly spread over it, are on land, or on a cave's floor.
    pub fn land_under(self, sheet: &Sheet<'_>) -> usize {
        let shares = || (-4..=4).map(|step| step as f32 / 4.0);
        let probes = shares().flat_map(|y| shares().map(move |x| (x * self.half_width, y * self.half_height)));
        let is_ground = |inland: f32| (inland > 0.0) != (sheet.theme == Theme::Cave);
        probes.filter(|(x, y)| is_ground(sheet.inland(self.centre.0 + x, self.centre.1 + y))).count()
    }
}

/// The parts of the sheet that are taken, in small blocks.
pub(super) struct Claims {
    taken: Field<bool>,
    block: f32,
}

impl Claims {
    pub fn new(sheet: &Sheet<'_>) -> Self {
        let block = 2.0 * sheet.lettering_pen();
        Self {
            taken: Field::filled(((sheet.width / block) as i32 + 1, (sheet.height / block) as i32 + 1), false),
            block,
        }
    }

    pub fn take(&mut self, area: Area) {
        for (x, y) in self.blocks(area) {
            if self.taken.contains(x, y) {
                self.taken[(x, y)] = true;
            }
        }
    }

    /// Whether an area is all on the sheet and all free.
    pub fn is_free(&self, area: Area) -> bool {
        self.blocks(area).all(|(x, y)| self.taken.contains(x, y) && !self.taken[(x, y)])
    }

    fn blocks(&self, area: Area) -> impl Iterator<Item = (i32, i32)> + use<> {
        let span =
            |centre: f32, half: f32| ((centre - half) / self.block) as i32..=((centre + half) / self.block) as i32;
        let columns = span(area.centre.0, area.half_width);
        span(area.centre.1, area.half_height).flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }
}
