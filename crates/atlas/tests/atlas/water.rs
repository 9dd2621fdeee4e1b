//! Whatever is done to a world, its water behaves, and an undo takes it all back.

use std::collections::{BTreeMap, BTreeSet};

use terra_atlas::{Biome, Heights, Relief, Shape, Source};
use terra_world::{Cell, Command, Noise, Power, Rect, World};

use crate::support::{HALF_A_MINUTE, island, make, relief, still, wait, way_down};

/// A hollow that is too small for a lake lies dry, and rain climbs out of it by less than this.
const DRY_HOLLOW: f32 = 0.35;

struct Dice {
    noise: Noise,
    draws: i32,
}

impl Dice {
    fn new(seed: u64) -> Self {
        Self { noise: Noise::new(seed, 3, 4), draws: 0 }
    }

    fn below(&mut self, limit: i32) -> i32 {
        self.draws += 17;
        i32::from(self.noise.at(self.draws, self.draws * 3)) % limit
    }

    fn cell(&mut self, area: Rect) -> Cell {
        Cell::new(area.x + self.below(area.width), area.y + self.below(area.height))
    }

    fn command(&mut self, bounds: Rect) -> Command {
        let (at, radius) = (self.cell(bounds), Some(self.below(14) as u32));
        let amount = self.below(60) as u8;
        let through = (0..=self.below(3)).map(|_| self.cell(Rect::around(at, 30).intersection(bounds))).collect();
        match self.below(16) {
            0 | 1 => Command::Paint { at, radius },
            2 => Command::Erase { at, radius },
            3 => Command::cast(Power::ALL[self.below(3) as usize], at),
            4 if amount < 20 => Command::Fill { at },
            4 => Command::Erode,
            5 | 6 => Command::Raise { at, radius, amount },
            7 | 8 => Command::Lower { at, radius, amount },
            9 => Command::Smooth { at, radius },
            10 => Command::Range { at, through, radius, amount: 40 + amount },
            11 => Command::Plant { at, radius, biome: Biome::ALL[self.below(Biome::ALL.len() as i32) as usize] },
            12 => Command::Spring { at },
            13 | 14 => Command::River { at, through },
            _ => Command::DryUp { at, radius },
        }
    }
}

/// The level of the water over each cell of a lake. Each lake must have one way out.
fn lake_levels(relief: &Relief) -> BTreeMap<Cell, f32> {
    let mut levels = BTreeMap::new();
    for lake in relief.lakes() {
        let level = relief.ground(lake.outflow.x, lake.outflow.y).height;
        for &cell in &lake.cells {
            let ground = relief.ground(cell.x, cell.y);
            let next = cell.offset(ground.downstream[0].into(), ground.downstream[1].into());
            assert!(ground.lake && 0.0 < ground.height && ground.height < level, "{cell:?} is not under water");
            assert!(next == lake.outflow || lake.cells.binary_search(&next).is_ok(), "a second outflow at {cell:?}");
            levels.insert(cell, level);
        }
    }
    levels
}

fn assert_water_behaves(world: &World, relief: &Relief) {
    let (bounds, corners, lakes) = (world.bounds(), world.hidden_corners(), lake_levels(relief));
    let grounds: Vec<_> = bounds.cells().map(|cell| relief.ground(cell.x, cell.y)).collect();
    let ground = |cell: Cell| &grounds[(cell.y * bounds.width + cell.x) as usize];
    let height = |cell: Cell| if bounds.contains(cell) { ground(cell).height } else { 0.0 };
    let level = |cell: Cell| lakes.get(&cell).copied().unwrap_or(height(cell));
    for cell in bounds.cells() {
        assert_eq!(height(cell) > 0.0, world.tile(cell).land && !corners.contains(&cell), "{cell:?}");
        assert_eq!(ground(cell).lake, lakes.contains_key(&cell), "{cell:?}");
    }
    for cell in bounds.cells().step_by(41) {
        let way: Vec<_> = way_down(relief, cell).into_iter().take_while(|&cell| bounds.contains(cell)).collect();
        assert!(way.len() < 1_000, "water runs in a circle from {cell:?}");
        assert!(way.iter().all(|&on| level(on) < level(cell) + DRY_HOLLOW), "from {cell:?}");
    }
    let mut beds = BTreeSet::new();
    for river in relief.rivers() {
        let cells: Vec<_> = river.cells().iter().map(|&(x, y)| Cell::new(x, y)).collect();
        let (mouth, bed) = cells.split_last().unwrap();
        assert!(way_down(relief, cells[0]).starts_with(&cells));
        assert!(cells.is_sorted_by(|&high, &low| level(high) >= level(low)), "uphill: {cells:?}");
        assert!(height(*mouth) == 0.0 || lakes.contains_key(mouth) || beds.contains(mouth), "it ends at {mouth:?}");
        beds.extend(bed.iter().filter(|cell| !lakes.contains_key(cell)));
    }
    assert!(bounds.cells().filter(|&cell| ground(cell).river > 0.0).eq(beds));
}

/// Hills and hollows that no water has shaped, with sea in the lowest.
fn lumpy_ground(seed: u64) -> World {
    let noise = Noise::new(seed, 14, 3);
    let bytes: Vec<_> = Rect::new(0, 0, 120, 80).cells().flat_map(|at| noise.at(at.x, at.y).to_le_bytes()).collect();
    let heights = Heights::of_raw(&bytes, Some((120, 80)), None).unwrap().with_sea_level(22_000).unwrap();
    make(Source::Heights(heights), |_| {}).into_world()
}

fn edit_at_random(world: World, seed: u64) {
    let (mut world, mut dice, mut undo) = (still(world), Dice::new(seed), Vec::new());
    for _ in 0..30 {
        undo.push((world.clone(), world.to_save(), relief(&world)));
        if dice.below(7) == 0 {
            let (earlier, save, as_it_was) = undo[dice.below(undo.len() as i32) as usize].clone();
            assert!(relief(&earlier) == as_it_was && earlier.to_save() == save, "seed {seed}");
            world = earlier;
        } else {
            let (command, before) = (dice.command(world.bounds()), world.hash());
            assert!(world.apply(&command).is_ok() || world.hash() == before, "{command:?}");
        }
        wait(&mut world, [0, 0, 0, 40, 40, HALF_A_MINUTE][dice.below(6) as usize]);
        assert_water_behaves(&world, &relief(&world));
    }
    assert!(relief(&World::from_save(&world.to_save()).unwrap()) == relief(&world), "seed {seed}");
}

#[test]
fn after_any_edits_and_undos_on_an_island() {
    (0..6).for_each(|seed| edit_at_random(island(seed).into_world(), seed));
}

#[test]
fn after_any_edits_and_undos_on_heights_with_hollows() {
    for seed in 0..6 {
        let world = lumpy_ground(seed);
        assert!(!relief(&world).lakes().is_empty());
        edit_at_random(world, seed);
    }
}

#[test]
fn after_any_edits_and_undos_where_land_runs_off_the_page() {
    for (seed, source) in (0..).zip([Source::Shape(Shape::Coast), Source::Shape(Shape::Fjords), Source::RealEarth]) {
        edit_at_random(make(source, |recipe| recipe.size = Some((160, 90))).into_world(), seed);
    }
}

#[test]
fn on_a_copy_at_another_size() {
    for (seed, size) in [(0, (200, 130)), (1, (70, 50))] {
        let copy = make(Source::Save(Box::new(lumpy_ground(seed))), |recipe| recipe.size = Some(size));
        edit_at_random(copy.into_world(), seed);
    }
}
