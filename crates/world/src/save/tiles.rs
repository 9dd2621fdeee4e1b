//! The cells of a save: a byte a cell in each of six planes, row by row, arranged so that they deflate well.

use crate::land::{Batches, MAX_SIDE, Map};
use crate::model::{Cell, Cover, Crisis, Mark, Rect, Tile};
use crate::rules::Rules;

const CRISES: [Option<Crisis>; 3] = [None, Some(Crisis::Drought), Some(Crisis::Famine)];

const MARKS: [Option<Mark>; 5] =
    [None, Some(Mark::Cracked), Some(Mark::Salted), Some(Mark::Volcanic), Some(Mark::Burnt)];

#[derive(Default)]
pub(super) struct Planes {
    /// Bit 0 is land, bits 1–2 an index into [`CRISES`], bits 3–5 one into [`MARKS`], and the rest the cover.
    pub kinds: Vec<u8>,
    /// Each natural fertility, less the one before it.
    pub natural_steps: Vec<u8>,
    /// On land, fertility less natural fertility.
    pub fertility_gaps: Vec<u8>,
    pub crisis_ages: Vec<u8>,
    pub laws: Vec<u8>,
    /// The batch in which each cell first rose, from which the relief is surveyed.
    pub batches: Vec<u8>,
}

fn code<T: PartialEq>(list: &[T], item: &T) -> u8 {
    list.iter().position(|listed| listed == item).unwrap_or(0) as u8
}

impl Planes {
    /// Each plane, with its name in a save.
    pub(super) fn named(&mut self) -> [(&'static str, &mut Vec<u8>); 6] {
        [
            ("kinds", &mut self.kinds),
            ("natural_steps", &mut self.natural_steps),
            ("fertility_gaps", &mut self.fertility_gaps),
            ("crisis_ages", &mut self.crisis_ages),
            ("laws", &mut self.laws),
            ("batches", &mut self.batches),
        ]
    }

    pub(super) fn of(map: &Map) -> Self {
        let (mut file, mut previous) = (Self::default(), 0);
        for cell in map.bounds().cells() {
            let tile = map.tile(cell);
            let (crisis, mark, cover) =
                (code(&CRISES, &tile.crisis), code(&MARKS, &tile.mark), Cover::code(tile.cover));
            file.kinds.push(u8::from(tile.land) | (crisis << 1) | (mark << 3) | (cover << 6));
            file.natural_steps.push(tile.natural_fertility.wrapping_sub(previous));
            file.fertility_gaps.push(if tile.land { tile.fertility.wrapping_sub(tile.natural_fertility) } else { 0 });
            file.crisis_ages.push(tile.crisis_age);
            file.laws.push(tile.law);
            file.batches.push(map.batch(cell));
            previous = tile.natural_fertility;
        }
        file
    }

    pub(super) fn into_map(self, bounds: Rect, realm: Rect, rules: &Rules) -> Result<Map, &'static str> {
        let Self { kinds, natural_steps: mut naturals, fertility_gaps, crisis_ages, laws, batches } = self;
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
        if [&kinds, &naturals, &fertility_gaps, &crisis_ages, &laws, &batches]
            .iter()
            .any(|plane| plane.len() as i64 != bounds.area())
        {
            return Err("its cells do not fill its size");
        }
        let (crisis_code, mark_code) =
            (|kind: u8| usize::from((kind >> 1) & 3), |kind: u8| usize::from((kind >> 3) & 7));
        if kinds.iter().any(|&kind| crisis_code(kind) >= CRISES.len() || mark_code(kind) >= MARKS.len()) {
            return Err("a cell is of no known kind");
        }
        if kinds.iter().zip(&batches).any(|(kind, &batch)| kind & 1 == 1 && batch == Batches::NEVER) {
            return Err("some of its land never rose");
        }
        (1..naturals.len()).for_each(|index| naturals[index] = naturals[index].wrapping_add(naturals[index - 1]));
        Ok(Map::from_fn(bounds, realm, rules, |cell: Cell| {
            let index = (cell.y * bounds.width + cell.x) as usize;
            let (kind, natural_fertility) = (kinds[index], naturals[index]);
            let land = kind & 1 == 1;
            let tile = Tile {
                land,
                fertility: if land { natural_fertility.wrapping_add(fertility_gaps[index]) } else { 0 },
                natural_fertility,
                crisis: CRISES[crisis_code(kind)],
                crisis_age: crisis_ages[index],
                mark: MARKS[mark_code(kind)],
                law: laws[index],
                cover: Cover::CODED[usize::from(kind >> 6)],
            };
            (tile, batches[index])
        }))
    }
}
