//! A save at another size is the same map.

use terra_atlas::{Biome, Source};
use terra_world::{Cell, Command, Rect, Tier, World};

use crate::support::{make, relief, share};

#[test]
fn a_larger_copy_has_the_same_mountains_woods_rivers_and_towns() {
    let mut world = make(Source::Island, |recipe| (recipe.seed, recipe.settle) = (Some(7), 30_000)).into_world();
    world.apply(&Command::Plant { at: Cell::new(96, 40), radius: Some(8), biome: Biome::Desert }).unwrap();
    let saved = Source::Save(Box::new(World::from_save(&world.to_save()).unwrap()));
    let copy = make(saved, |recipe| recipe.size = Some((576, 324))).into_world();
    let (old, new) = (relief(&world), relief(&copy));
    let land = || world.land().live_cells().collect::<Vec<_>>();
    assert!(
        share(land(), |(x, y)| (old.ground(x, y).height - new.ground(3 * x + 1, 3 * y + 1).height).abs() < 0.02) > 0.97
    );
    assert!(share(land(), |(x, y)| old.biome(x, y) == new.biome(3 * x + 1, 3 * y + 1)) > 0.95);
    let has_river = |x, y| Rect::around(Cell::new(x, y), 6).cells().any(|at| new.ground(at.x, at.y).river > 0.0);
    let beds = land().into_iter().filter(|&(x, y)| old.ground(x, y).river > 0.0);
    assert!(share(beds, |(x, y)| has_river(3 * x + 1, 3 * y + 1)) > 0.98);

    let towns = |world: &World| Vec::from_iter(world.settlements().iter().map(|town| (town.name.clone(), town.tier)));
    assert!(towns(&copy) == towns(&world) && world.count(Tier::City) > 0);
    assert_eq!(copy.ruins().len(), world.ruins().len());
    for (old, new) in world.settlements().iter().zip(copy.settlements()) {
        assert!(copy.tile(new.at).land && new.at.within(9, Cell::new(3 * old.at.x + 1, 3 * old.at.y + 1)));
    }
    assert!(relief(&World::from_save(&copy.to_save()).unwrap()) == new);
}
