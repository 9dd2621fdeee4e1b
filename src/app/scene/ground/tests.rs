use std::collections::BTreeMap;

use terra_world::{Biome, Cell, Command, Cover, Crisis, Grid, Power};

use super::*;

type Uploads = BTreeMap<(Layer, TileIndex), Texels>;

fn ground_of(world: &World) -> Ground {
    Ground::new(&Context::default(), world)
}

fn uploads(ground: &Ground) -> Uploads {
    std::mem::take(&mut *ground.outbox().lock())
}

/// Everything that is uploaded until the ground is at rest.
fn settled(ground: &mut Ground, world: &World) -> Uploads {
    while ground.update(world, world.bounds(), 0.1) {}
    uploads(ground)
}

fn disc(width: u32, height: u32) -> World {
    World::sandbox(&Grid::from_fn(width, height, |x, y| Cell::new(60, 40).within(25, Cell::new(x, y))), 3)
}

#[test]
fn the_coast_crosses_no_cell_centre_even_in_static() {
    let land = Grid::from_fn(64, 64, |x, y| (x * x * 7 + y * y * 13 + x * y) % 11 < 2 + y / 8);
    let world = World::sandbox(&land, 0);
    for (cell, texel) in world.bounds().cells().zip(bake::coast(&world, None, world.bounds())) {
        let inland = (f32::from(texel[0]) - 128.0) / 127.0 * SHORE_REACH;
        let is_lone_corner = cell == Cell::new(0, 0);
        assert_eq!(inland > 0.0, land.get(cell.x, cell.y) && !is_lone_corner, "at {cell:?}");
        assert!(inland.abs() > 0.9 * COAST_CLEARANCE, "at {cell:?}");
    }
}

#[test]
fn tiles_join_without_seams() {
    let world = disc(130, 80);
    let whole = bake::coast(&world, None, world.bounds());
    for area in TileIndex::over(world.bounds()).map(|tile| tile.area(world.bounds())) {
        for (cell, texel) in area.cells().zip(bake::coast(&world, None, area)) {
            let expected = whole[(cell.y * 130 + cell.x) as usize];
            assert!(texel.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{texel:?} {expected:?} at {cell:?}");
        }
    }
}

#[test]
fn following_changes_ends_at_the_picture_of_a_fresh_start() {
    for ruleset in [Ruleset::Classic, Ruleset::Peoples] {
        follow_changes(World::sandbox_under(ruleset, &disc(130, 80).land(), 3));
    }
}

fn follow_changes(mut world: World) {
    let mut ground = ground_of(&world);
    let mut picture = settled(&mut ground, &world);
    let commands = [
        Command::Found { at: Cell::new(62, 62) },
        Command::Afflict { crisis: Crisis::Famine, at: Cell::new(58, 30), radius: Some(3) },
        Command::cast(Power::Volcano, Cell::new(84, 44)),
        Command::Erase { at: Cell::new(40, 50), radius: Some(6) },
        Command::Plant { at: Cell::new(64, 24), radius: Some(5), biome: Biome::Desert },
        Command::Raise { at: Cell::new(62, 42), radius: Some(16), amount: 40 },
        Command::Lower { at: Cell::new(62, 42), radius: Some(6), amount: 80 },
    ];
    for command in commands {
        world.apply(&command).unwrap();
        (0..20).for_each(|_| world.tick());
        ground.update(&world, world.bounds(), 0.05);
    }
    picture.extend(settled(&mut ground, &world));
    assert!(picture == uploads(&ground_of(&world)));
    assert!(picture[&(Layer::Coast, TileIndex(0, 0))][42 * 64 + 62][0] < 128, "the hollow is drawn as a lake");
    assert_eq!(picture.keys().any(|&(layer, _)| layer == Layer::Country), world.ruleset() == Ruleset::Peoples);
}

#[test]
fn vines_lie_where_the_world_has_them_and_fields_on_claimed_land() {
    let mut world = World::sandbox_under(Ruleset::Peoples, &disc(130, 80).land(), 3);
    world.apply(&Command::Found { at: Cell::new(50, 22) }).unwrap();
    world.apply(&Command::cast(Power::Volcano, Cell::new(66, 50))).unwrap();
    (0..400).for_each(|_| world.tick());
    let texels = bake::country(&world, world.bounds());
    assert!(texels.iter().any(|texel| texel[0] > 0) && texels.iter().any(|texel| texel[3] > 0));
    for (cell, [vines, _, _, tilled]) in world.bounds().cells().zip(texels) {
        assert_eq!(vines == u8::MAX, world.tile(cell).cover == Some(Cover::Vines), "at {cell:?}");
        assert!(tilled == 0 || world.owner(cell).is_some(), "at {cell:?}");
    }
}

#[test]
fn a_dab_uploads_only_the_tiles_around_it() {
    let mut world = disc(256, 256);
    let mut ground = ground_of(&world);
    settled(&mut ground, &world);
    world.apply(&Command::Paint { at: Cell::new(160, 160), radius: Some(4) }).unwrap();
    ground.update(&world, world.bounds(), 0.1);
    let tiles: Vec<_> = uploads(&ground).into_keys().map(|(_, tile)| tile).collect();
    assert!(!tiles.is_empty() && tiles.iter().all(|&tile| tile == TileIndex(2, 2)), "{tiles:?}");
}

#[test]
fn new_land_eases_in_over_a_quarter_of_a_second() {
    let mut world = World::sandbox(&Grid::new(32, 32), 0);
    let mut ground = ground_of(&world);
    world.apply(&Command::Paint { at: Cell::new(16, 16), radius: Some(8) }).unwrap();
    let mut shore_after = |seconds| {
        ground.update(&world, world.bounds(), seconds);
        uploads(&ground)[&(Layer::Coast, TileIndex(0, 0))][16 * 32 + 16][0]
    };
    assert_eq!([0.0625, 0.0625, 0.125].map(|seconds| shore_after(seconds) / 16), [4, 8, 15]);
}

#[test]
fn a_large_map_starts_with_the_tiles_in_view() {
    let world = disc(1024, 1024);
    let mut ground = ground_of(&world);
    ground.update(&world, Rect::new(970, 900, 40, 40), 0.0);
    let uploaded = uploads(&ground);
    assert!([Layer::Soil, Layer::Coast].iter().all(|&layer| uploaded.contains_key(&(layer, TileIndex(14, 15)))));
}

#[test]
fn a_lone_corner_cell_is_drawn_as_open_sea_until_someone_lives_on_it() {
    let sea = World::sandbox(&Grid::new(70, 40), 3);
    let mut world = World::sandbox(&Grid::from_fn(70, 40, |x, y| x % 69 == 0 && y % 39 == 0), 3);
    assert!(bake::coast(&world, None, world.bounds()) == bake::coast(&sea, None, sea.bounds()));

    let mut ground = ground_of(&world);
    let mut picture = settled(&mut ground, &world);
    world.apply(&Command::Found { at: Cell::new(69, 0) }).unwrap();
    picture.extend(settled(&mut ground, &world));
    assert!(picture == uploads(&ground_of(&world)));
    assert!(bake::coast(&world, None, world.bounds())[69][0] > 128);
}

#[test]
fn a_large_map_that_is_edited_while_it_comes_in_ends_as_one_that_was_edited_before() {
    let mut world = disc(300, 260);
    let mut ground = ground_of(&world);
    world.apply(&Command::Raise { at: Cell::new(60, 40), radius: Some(9), amount: 40 }).unwrap();
    let picture = settled(&mut ground, &world);
    assert!(picture.contains_key(&(Layer::Relief, TileIndex(0, 1))) && ground.loading().is_none());
    assert!(picture == settled(&mut ground_of(&world), &world));
    world.apply(&Command::Paint { at: Cell::new(220, 220), radius: Some(9) }).unwrap();
    assert!(settled(&mut ground, &world).contains_key(&(Layer::Relief, TileIndex(3, 3))), "new land gets its hills");
}
