//! From a world to a level's text.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Life;
use super::read::FORMAT;
use super::rows::{self, Ground};
use crate::hazards::sea::Sea;
use crate::land::{Map, Terrain};
use crate::model::{Cell, Command, Crisis, Line, Rect, Ruleset, Settlement, Time, Tool};
use crate::rules::{Changes, Rules};
use crate::steward::Goal;

const IN_MEMORY: &str = "plain data can always be written to memory";
/// Soil is written in steps of this size. Their edges include that between barren and fertile.
const SOIL_STEP: u8 = 16;

/// What a level needs beside the world that it is made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    /// Its name.
    pub title: String,
    /// A sentence on how it plays, or nothing.
    pub blurb: String,
    /// Which game it is a level of.
    pub game: Ruleset,
    /// What the player of an island may use.
    pub powers: Vec<Tool>,
    /// How many of each tool a puzzle gives. With any, it is a puzzle, and `powers`, `settlers` and `random_waves` do
    /// not count.
    pub hand: Vec<(Tool, u32)>,
    /// What wins it.
    pub goals: Vec<Goal>,
    /// What earns the second star, and the third.
    pub stars: Vec<Goal>,
    /// What a player may ask to be told.
    pub hints: Vec<String>,
    /// In ticks: when an island is lost, or how long a puzzle runs. `None` is the usual.
    pub time_limit: Option<u64>,
    /// Whether settlers come.
    pub settlers: bool,
    /// Whether troubles come by chance.
    pub random_waves: bool,
}

/// A usual game, with no title yet.
impl Default for Draft {
    fn default() -> Self {
        Self {
            title: String::new(),
            blurb: String::new(),
            game: Ruleset::default(),
            powers: Tool::ALL.to_vec(),
            hand: Vec::new(),
            goals: vec![Goal::Siege {}],
            stars: Vec::new(),
            hints: Vec::new(),
            time_limit: None,
            settlers: true,
            random_waves: true,
        }
    }
}

/// What a level takes from a world.
pub(crate) struct Scene<'a> {
    pub seed: u64,
    pub rules: Changes,
    pub map: &'a Map,
    pub ground: &'a dyn Fn(Cell) -> Ground,
    pub terrain: &'a Terrain,
    pub settlements: &'a [Settlement],
    pub sea: &'a Sea,
    /// What places the rest.
    pub commands: Vec<Command>,
}

#[derive(Default)]
struct Text(String);

impl Text {
    /// JSON writes numbers, strings and lists of them as TOML does.
    fn key(&mut self, key: &str, value: impl Serialize) {
        let value = serde_json::to_value(value).expect(IN_MEMORY);
        if !value.is_null() {
            writeln!(self.0, "{key} = {value}").expect(IN_MEMORY);
        }
    }

    fn section(&mut self, heading: &str, fields: impl Serialize) {
        writeln!(self.0, "\n{heading}").expect(IN_MEMORY);
        let Value::Object(fields) = serde_json::to_value(fields).expect(IN_MEMORY) else { return };
        let mut fields = Vec::from_iter(fields);
        fields.sort_by_key(|(key, _)| !matches!(key.as_str(), "kind" | "do"));
        fields.into_iter().for_each(|(key, value)| self.key(&key, value));
    }

    fn rows(&mut self, area: Rect, letter_at: impl Fn(Cell) -> char) {
        writeln!(self.0, "rows = \"\"\"\n{}\"\"\"", rows::write(area, letter_at)).expect(IN_MEMORY);
    }

    /// `cells` are row by row.
    fn patch(&mut self, mut fields: Value, cells: &[Cell]) {
        if cells.is_empty() {
            return;
        }
        let area = Rect::bounding(cells.iter().copied());
        (fields["x"], fields["y"]) = (area.x.into(), area.y.into());
        self.section("[[patch]]", fields);
        self.rows(area, |cell| if cells.binary_search(&cell).is_ok() { 'O' } else { '.' });
    }
}

impl Draft {
    pub(crate) fn text(&self, scene: &Scene) -> String {
        let mut text = Text::default();
        self.write_terms(scene, &mut text);
        let terrain = scene.terrain;
        text.section("[land]", json!({ "rule": terrain.rule.to_string(), "erosion": terrain.erosion }));
        text.rows(scene.map.bounds(), |cell| (scene.ground)(cell).letter());
        scene.write_patches(&mut text);
        for town in scene.settlements {
            let Settlement { at: Cell { x, y }, name, tier, harbour, .. } = town;
            text.section("[[settlement]]", json!({ "x": x, "y": y, "name": name, "tier": tier, "harbour": harbour }));
        }
        scene.write_sea(&mut text);
        for command in &scene.commands {
            text.section("[[place]]", Line { tick: None, ..Line::new(0, command) });
        }
        text.0
    }

    fn write_terms(&self, scene: &Scene, text: &mut Text) {
        let hints: Vec<_> = self.hints.iter().filter(|hint| !hint.trim().is_empty()).collect();
        let hand = BTreeMap::from_iter(self.hand.iter().copied().filter(|&(_, count)| count > 0));
        text.key("format", FORMAT);
        text.key("title", &self.title);
        text.key("blurb", Some(&self.blurb).filter(|blurb| !blurb.trim().is_empty()));
        text.key("game", self.game);
        text.key("seed", scene.seed);
        text.key("hints", Some(&hints).filter(|hints| !hints.is_empty()));
        if self.hand.is_empty() {
            text.key("powers", &self.powers);
            text.key("settlers", self.settlers);
            text.key("random_waves", self.random_waves);
        } else {
            text.section("[hand]", hand);
        }
        text.section("[rules]", ());
        text.key("steward.time_limit", self.time_limit.map(Time));
        for (section, values) in &scene.rules {
            for (name, value) in values.iter().filter(|(name, _)| *name != "time_limit") {
                text.key(&format!("{section}.{name}"), value);
            }
        }
        self.goals.iter().for_each(|goal| text.section("[[goal]]", goal));
        self.stars.iter().for_each(|goal| text.section("[[star]]", goal));
    }
}

impl Scene<'_> {
    fn write_patches(&self, text: &mut Text) {
        let seeded = Map::new(&self.map.land(), None, self.seed, &Rules::default());
        let mut soils: BTreeMap<u8, Vec<Cell>> = BTreeMap::new();
        let (mut laws, mut droughts, mut famines) = (vec![Vec::new(); self.terrain.laws.len()], Vec::new(), Vec::new());
        for cell in self.map.bounds().cells() {
            let tile = self.map.tile(cell);
            if tile.land && tile.natural_fertility != seeded.tile(cell).natural_fertility {
                soils.entry(tile.natural_fertility / SOIL_STEP * SOIL_STEP + SOIL_STEP / 2).or_default().push(cell);
            }
            if let Some(lawful) = tile.law.checked_sub(1).and_then(|law| laws.get_mut(usize::from(law))) {
                lawful.push(cell);
            }
            match tile.active_crisis() {
                Some(Crisis::Drought) => droughts.push(cell),
                Some(_) => famines.push(cell),
                None => {}
            }
        }
        for (fertility, cells) in soils {
            text.patch(json!({ "kind": "soil", "fertility": fertility }), &cells);
        }
        for (rule, cells) in self.terrain.laws.iter().zip(laws) {
            text.patch(json!({ "kind": "law", "rule": rule.to_string() }), &cells);
        }
        text.patch(json!({ "kind": "drought" }), &droughts);
        text.patch(json!({ "kind": "famine" }), &famines);
    }

    fn write_sea(&self, text: &mut Text) {
        let mut named = Sea::default();
        for life in Life::all_in(self.sea) {
            let mut with_it = named.clone();
            // One that is in the middle of a collision has no name in the level, and is left as live cells.
            let is_alive = |cell: &Cell| self.sea.cells.binary_search(cell).is_ok();
            if life.lay(self.map, &mut with_it).is_ok() && with_it.cells.iter().all(is_alive) {
                named = with_it;
                text.section("[[life]]", life);
            }
        }
        let unnamed = self.sea.cells.iter().copied().filter(|cell| named.cells.binary_search(cell).is_err());
        text.patch(json!({ "kind": "life" }), &Vec::from_iter(unnamed));
    }
}
