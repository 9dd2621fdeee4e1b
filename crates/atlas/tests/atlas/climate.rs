//! The climate, on Earth and on plain ground.

use terra_atlas::{Biome, Error, Heights, Recipe, Relief, Source, Wind};
use terra_world::{Cell, Rect};

use crate::support::{make, relief, samples, share};

/// What a schoolbook says of a place, with its degrees north and east.
type Place = (&'static str, f32, f32);

#[rustfmt::skip]
const FITTED: [(&[Biome], &[Place]); 7] = [
    (&[Biome::Desert], &[
        ("the western Sahara", 23.0, -5.0), ("the Libyan desert", 24.0, 24.0), ("the Empty Quarter", 20.0, 50.0),
        ("the Nafud", 28.5, 41.0), ("the Lut", 31.0, 58.5), ("the Thar", 27.0, 71.0), ("the Karakum", 39.5, 59.5),
        ("the Taklamakan", 39.0, 83.0), ("the Gobi", 43.0, 105.0), ("the Kalahari", -25.0, 21.0),
        ("the Namib", -24.5, 15.5), ("the Gibson desert", -24.0, 125.0), ("the Simpson desert", -25.0, 137.0),
        ("the Atacama", -23.5, -69.8), ("the Sonoran desert", 32.5, -113.5), ("the Ténéré", 19.0, 11.0),
        ("Nubia", 21.0, 34.0), ("Mauritania", 21.0, -11.0), ("the Syrian desert", 32.5, 39.0),
        ("the Kyzylkum", 42.0, 64.0), ("the Great Sandy desert", -21.0, 124.0), ("the Mojave", 35.0, -115.5),
        ("the Sechura", -6.0, -80.5),
    ]),
    (&[Biome::Jungle], &[
        ("Manaus", -3.0, -60.0), ("Iquitos", -4.0, -73.5), ("Guyana", 4.0, -58.0), ("the Congo basin", 0.0, 22.0),
        ("Gabon", -0.5, 11.5), ("Liberia", 6.0, -9.0), ("Borneo", 0.0, 112.0), ("Sumatra", 0.0, 102.0),
        ("Malaya", 4.0, 102.5), ("New Guinea", -6.5, 141.0), ("the Darién", 8.0, -77.3),
        ("eastern Madagascar", -17.0, 49.0), ("Pará", -4.0, -53.0), ("the Rio Negro", 0.5, -66.0),
        ("Cameroon", 3.0, 12.0), ("Kisangani", 0.5, 25.0), ("Sarawak", 2.5, 113.0), ("Mindanao", 8.0, 125.7),
        ("the Mosquito Coast", 13.5, -84.2), ("Papua", -5.5, 139.0),
    ]),
    (&[Biome::Taiga], &[
        ("Finland", 64.0, 27.0), ("Lapland", 65.5, 19.0), ("Komi", 62.5, 54.0), ("the Ob", 60.5, 76.0),
        ("Tunguska", 61.0, 102.0), ("Yakutsk", 62.0, 129.0), ("Fairbanks", 65.0, -148.0),
        ("Great Slave Lake", 60.5, -116.0), ("northern Manitoba", 56.0, -98.0), ("northern Ontario", 51.5, -87.0),
        ("central Quebec", 52.0, -73.0), ("Karelia", 63.5, 33.0), ("Tomsk", 58.5, 83.0), ("the Angara", 58.5, 100.0),
        ("the Amur", 53.5, 128.0), ("northern Alberta", 58.0, -114.0), ("Labrador", 53.5, -62.0),
    ]),
    (&[Biome::Ice], &[
        ("the South Pole", -88.0, 0.0), ("Vostok", -78.5, 107.0), ("Queen Maud Land", -74.0, 10.0),
        ("Marie Byrd Land", -79.0, -120.0), ("Wilkes Land", -69.0, 120.0), ("Greenland's summit", 72.5, -38.5),
        ("northern Greenland", 79.0, -45.0), ("southern Greenland", 65.0, -45.0), ("Dome A", -80.5, 77.0),
        ("Enderby Land", -70.0, 50.0), ("Adélie Land", -68.5, 139.0), ("Ellesmere Island", 81.5, -77.0),
    ]),
    (&[Biome::Tundra], &[
        ("Taymyr", 74.5, 100.0), ("Yamal", 71.0, 69.5), ("Chukotka", 68.0, 177.0), ("the North Slope", 70.0, -155.0),
        ("Victoria Island", 71.0, -109.0), ("Baffin Island", 68.0, -71.0), ("the Lena delta", 72.5, 126.0),
        ("Banks Island", 73.0, -121.5), ("Ungava", 61.0, -74.0), ("the Barren Grounds", 66.0, -97.0),
    ]),
    (&[Biome::Savanna], &[
        ("Burkina Faso", 12.0, -2.0), ("South Sudan", 9.5, 28.0), ("the Serengeti", -2.5, 35.0),
        ("Zambia", -14.0, 31.5), ("the Cerrado", -13.0, -48.0), ("the Llanos", 7.5, -68.0), ("the Deccan", 17.0, 78.0),
        ("Arnhem Land", -14.0, 133.5), ("northern Nigeria", 11.5, 8.5), ("Tsavo", -3.0, 38.5),
        ("Mozambique", -15.0, 37.0), ("Cape York", -15.5, 143.0), ("Isan", 16.0, 103.5),
    ]),
    (&[Biome::Forest, Biome::Grassland, Biome::Hills], &[
        ("England", 52.5, -1.5), ("France", 47.5, 2.0), ("Poland", 52.0, 20.0), ("Ukraine", 49.0, 32.0),
        ("Ohio", 40.0, -83.0), ("Georgia", 33.0, -83.5), ("Iowa", 42.0, -93.5), ("Hunan", 28.0, 112.0),
        ("Honshu", 36.3, 140.0), ("the Pampas", -35.0, -60.0), ("the North Island", -38.0, 175.5),
        ("Victoria", -37.5, 144.0), ("Ireland", 53.3, -7.8), ("Germany", 51.5, 10.5), ("Hungary", 47.0, 20.0),
        ("Virginia", 37.5, -78.5), ("Korea", 36.5, 127.8), ("Uruguay", -33.0, -56.0), ("Tasmania", -42.0, 146.8),
    ]),
];

/// The model's figures were fitted to the places above, and to none of these.
#[rustfmt::skip]
const HELD_BACK: [(&[Biome], &[Place]); 7] = [
    (&[Biome::Desert], &[
        ("the Grand Erg", 31.0, 7.0), ("northern Chad", 19.5, 20.0), ("the Nejd", 24.0, 45.0), ("Registan", 30.5, 65.0),
        ("the Great Victoria desert", -28.5, 128.0), ("the Chihuahuan desert", 29.0, -104.0),
        ("the Badain Jaran", 40.0, 102.0),
    ]),
    (&[Biome::Jungle], &[
        ("Tefé", -4.0, -65.0), ("Suriname", 4.0, -56.0), ("the Chocó", 5.5, -77.0), ("Salonga", -2.0, 21.0),
        ("the Niger delta", 5.3, 6.3), ("Sulawesi", -2.0, 121.5), ("Kalimantan", -1.5, 114.0),
    ]),
    (&[Biome::Taiga], &[
        ("Arkhangelsk", 63.5, 42.0), ("the Yenisei", 60.0, 90.0), ("Vilyuy", 63.0, 120.0),
        ("northern Saskatchewan", 57.0, -106.0), ("the Yukon", 61.5, -135.0),
    ]),
    (&[Biome::Ice], &[
        ("Dome C", -75.0, 123.0), ("Ellsworth Land", -76.0, -85.0), ("eastern Greenland", 71.0, -33.0),
    ]),
    (&[Biome::Tundra], &[
        ("Gydan", 70.5, 77.0), ("the Indigirka", 71.0, 149.0), ("Boothia", 70.5, -94.0),
    ]),
    (&[Biome::Savanna], &[
        ("northern Ghana", 10.0, -1.0), ("Tabora", -5.5, 33.0), ("the Kimberley", -16.5, 126.0),
        ("Tocantins", -10.5, -48.0), ("Zimbabwe", -17.0, 29.0),
    ]),
    (&[Biome::Forest, Biome::Grassland, Biome::Hills], &[
        ("Belgium", 50.7, 4.5), ("Serbia", 44.5, 21.0), ("Kentucky", 37.5, -85.0), ("Oregon", 45.0, -123.0),
        ("Jiangsu", 33.0, 119.0), ("southern Chile", -39.5, -73.0),
    ]),
];

fn earth() -> Relief {
    relief(&make(Source::RealEarth, |_| {}).into_world())
}

fn cell_of((_, north, east): Place) -> Cell {
    Cell::new((2.0 * (east + 180.0)) as i32, (2.0 * (90.0 - north)) as i32)
}

/// The share of the places that are right: most of the land within half a degree has their biome.
fn score(earth: &Relief, known: [(&[Biome], &[Place]); 7]) -> f64 {
    let mut verdicts = Vec::new();
    for (biomes, places) in known {
        let found = |&place: &Place| Rect::around(cell_of(place), 1).cells().filter_map(|at| earth.biome(at.x, at.y));
        let is_right = |place: &Place| share(found(place), |biome| biomes.contains(&biome)) > 0.5;
        let misses =
            Vec::from_iter(places.iter().filter(|place| !is_right(place)).map(|place| (place.0, found(place).next())));
        println!("{:?}: {} of {}; not {misses:?}", biomes[0], places.len() - misses.len(), places.len());
        verdicts.extend(places.iter().map(is_right));
    }
    share(verdicts, |is_right| is_right)
}

/// `--nocapture` shows the score.
#[test]
fn earth_s_climates_are_about_where_they_are() {
    let earth = earth();
    let scores = [FITTED, HELD_BACK].map(|known| score(&earth, known));
    assert!(scores.iter().all(|&score| score >= 0.75), "{scores:?}");
}

#[test]
fn earth_has_its_own_mountains_and_plains() {
    let earth = earth();
    let biome = |place| earth.biome(cell_of(place).x, cell_of(place).y);
    let height = |place| earth.ground(cell_of(place).x, cell_of(place).y).height;
    for range in [("the Andes", -18.0, -67.0), ("Tibet", 32.0, 88.0), ("the Rockies", 39.0, -106.0)] {
        assert!(
            height(range) > 0.52 && matches!(biome(range), Some(Biome::Mountains | Biome::Snow | Biome::Ice)),
            "{range:?}"
        );
    }
    for plain in [("the Amazon", -3.0, -62.0), ("Bengal", 24.0, 90.0), ("western Siberia", 60.0, 72.0)] {
        assert!(height(plain) < 0.08, "{plain:?}");
    }
}

#[test]
fn nobody_settles_on_ice() {
    let world =
        make(Source::RealEarth, |recipe| (recipe.size, recipe.settle) = (Some((360, 180)), 20_000)).into_world();
    let relief = relief(&world);
    assert!(world.settlements().len() > 10);
    assert!(world.settlements().iter().all(|town| relief.biome(town.at.x, town.at.y) != Some(Biome::Ice)));
}

/// A plain with sea to the west and the east, and a wall of mountains down its middle.
fn walled_plain(latitudes: (f64, f64), wind: Option<Wind>) -> Relief {
    let sample =
        |at: Cell| if (20..180).contains(&at.x) { 3_000 + 6_000 * (9 - (at.x - 100).abs()).max(0) as u16 } else { 0 };
    let bytes: Vec<_> = Rect::new(0, 0, 200, 100).cells().flat_map(|at| sample(at).to_le_bytes()).collect();
    let heights = Heights::of_raw(&bytes, Some((200, 100)), None).unwrap().with_sea_level(0).unwrap();
    relief(
        &make(Source::Heights(heights), |recipe| (recipe.latitudes, recipe.wind) = (Some(latitudes), wind))
            .into_world(),
    )
}

#[test]
fn the_land_behind_a_range_is_dry() {
    for (wind, [wet, dry]) in [(Wind::West, [60, 115]), (Wind::East, [115, 60])] {
        let relief = walled_plain((50.0, 40.0), Some(wind));
        let moisture =
            |left| Rect::new(left, 10, 25, 80).cells().map(|at| relief.ground(at.x, at.y).moisture).sum::<f32>();
        assert!(moisture(wet) > 1.5 * moisture(dry), "{wind:?}");
    }
}

#[test]
fn the_belts_follow_the_latitude_either_way_up() {
    for (latitudes, is_north_up) in [((90.0, 0.0), true), ((0.0, -90.0), false)] {
        let relief = walled_plain(latitudes, None);
        let row = |biome| {
            let rows: Vec<_> = Rect::new(20, 0, 160, 100)
                .cells()
                .filter(|at| relief.biome(at.x, at.y) == Some(biome))
                .map(|at| at.y)
                .collect();
            let middle = rows[rows.len() / 2];
            if is_north_up { middle } else { -middle }
        };
        let belts = [Biome::Ice, Biome::Tundra, Biome::Taiga, Biome::Desert, Biome::Savanna, Biome::Jungle].map(row);
        assert!(belts.is_sorted(), "{belts:?}");
    }
}

#[test]
fn a_climate_leaves_a_seed_s_land_and_heights_and_a_latitude_must_be_on_the_globe() {
    let [plain, polar] =
        [None, Some((80.0, 60.0))].map(|latitudes| make(Source::Island, |recipe| recipe.latitudes = latitudes));
    assert!(samples(&plain) == samples(&polar));
    let mut recipe = Recipe::new(Source::Island);
    recipe.latitudes = Some((91.0, f64::NAN));
    assert!(matches!(recipe.make().finish(), Err(Error::NotALatitude)));
}
