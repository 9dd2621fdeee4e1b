//! Format 1's tiles: a byte a cell in each of five planes, row by row, arranged so that they deflate well.

use serde::{Deserialize, Serialize};

use crate::crisis::Crisis;
use crate::geometry::Rect;
use crate::map::{MAX_SIDE, Map};
use crate::tile::{Mark, Tile};

const CRISES: [Option<Crisis>; 3] = [None, Some(Crisis::Drought), Some(Crisis::Famine)];
const MARKS: [Option<Mark>; 5] =
    [None, Some(Mark::Cracked), Some(Mark::Salted), Some(Mark::Volcanic), Some(Mark::Burnt)];

#[derive(Default, Serialize, Deserialize)]
pub(super) struct TilesFile {
    /// Bit 0 is land, bits 1–2 an index into [`CRISES`], and the rest an index into [`MARKS`].
    kinds: Vec<u8>,
    /// Each natural fertility, less the one before it.
    natural_steps: Vec<u8>,
    /// On land, fertility less natural fertility.
    fertility_gaps: Vec<u8>,
    crisis_ages: Vec<u8>,
    laws: Vec<u8>,
}

fn code<T: PartialEq>(list: &[T], item: &T) -> u8 {
    list.iter().position(|listed| listed == item).unwrap_or(0) as u8
}

impl TilesFile {
    pub(super) fn of(map: &Map) -> Self {
        let (mut file, mut previous) = (Self::default(), 0);
        for tile in map.bounds().cells().map(|cell| map.tile(cell)) {
            file.kinds.push(u8::from(tile.land) | (code(&CRISES, &tile.crisis) << 1) | (code(&MARKS, &tile.mark) << 3));
            file.natural_steps.push(tile.natural_fertility.wrapping_sub(previous));
            file.fertility_gaps.push(if tile.land { tile.fertility.wrapping_sub(tile.natural_fertility) } else { 0 });
            file.crisis_ages.push(tile.crisis_age);
            file.laws.push(tile.law);
            previous = tile.natural_fertility;
        }
        file
    }

    pub(super) fn restore(self, bounds: Rect, realm: Rect) -> Result<Map, &'static str> {
        let Self { kinds, natural_steps: mut naturals, fertility_gaps, crisis_ages, laws } = self;
        let fits =
            |length: i32, start: i32, room: i32| length >= 1 && (0..=room.saturating_sub(length)).contains(&start);
        let inside =
            |inner: Rect, width, height| fits(inner.width, inner.x, width) && fits(inner.height, inner.y, height);
        if (bounds.x, bounds.y) != (0, 0)
            || !inside(bounds, MAX_SIDE as i32, MAX_SIDE as i32)
            || !inside(realm, bounds.width, bounds.height)
        {
            return Err("its size is impossible");
        }
        if [&kinds, &naturals, &fertility_gaps, &crisis_ages, &laws]
            .iter()
            .any(|plane| plane.len() as i64 != bounds.area())
        {
            return Err("its cells do not fill its size");
        }
        let (crisis_code, mark_code) = (|kind: u8| usize::from((kind >> 1) & 3), |kind: u8| usize::from(kind >> 3));
        if kinds.iter().any(|&kind| crisis_code(kind) >= CRISES.len() || mark_code(kind) >= MARKS.len()) {
            return Err("a cell is of no known kind");
        }
        (1..naturals.len()).for_each(|index| naturals[index] = naturals[index].wrapping_add(naturals[index - 1]));
        Ok(Map::from_fn(bounds, realm, |cell| {
            let index = (cell.y * bounds.width + cell.x) as usize;
            let (kind, natural_fertility) = (kinds[index], naturals[index]);
            let land = kind & 1 == 1;
            Tile {
                land,
                fertility: if land { natural_fertility.wrapping_add(fertility_gaps[index]) } else { 0 },
                natural_fertility,
                crisis: CRISES[crisis_code(kind)],
                crisis_age: crisis_ages[index],
                mark: MARKS[mark_code(kind)],
                law: laws[index],
            }
        }))
    }
}
