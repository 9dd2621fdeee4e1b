//! The keys of a level's TOML. What may turn out to be wrong keeps its place in the text.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::placed::Life;
use crate::model::{Line, Ruleset, Tier, Time, Tool};
use crate::steward::Occasion;

/// Read first, so that a level from a newer Terra is not blamed for its new keys.
#[derive(Deserialize)]
pub(super) struct Header {
    pub format: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LevelFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    pub title: Spanned<String>,
    pub blurb: Option<Spanned<String>>,
    pub game: Option<Ruleset>,
    pub seed: Option<u64>,
    pub view: Option<Spanned<[i32; 4]>>,
    #[serde(default)]
    pub hints: Vec<Spanned<String>>,
    pub hand: Option<Spanned<BTreeMap<Tool, u32>>>,
    pub powers: Option<Vec<Spanned<String>>>,
    pub settlers: Option<bool>,
    pub random_waves: Option<bool>,
    pub land: Spanned<LandFile>,
    #[serde(default)]
    pub rules: BTreeMap<String, BTreeMap<Spanned<String>, toml::Value>>,
    #[serde(default)]
    pub settlement: Vec<Spanned<SettlementFile>>,
    #[serde(default)]
    pub patch: Vec<Spanned<PatchFile>>,
    #[serde(default)]
    pub life: Vec<Spanned<Life>>,
    #[serde(default)]
    pub place: Vec<Spanned<Line>>,
    #[serde(default)]
    pub wave: Vec<Spanned<Line>>,
    #[serde(default)]
    /// Read one by one, or serde would blame the first for a fault in any.
    pub goal: Vec<Spanned<toml::Value>>,
    #[serde(default)]
    pub star: Vec<Spanned<toml::Value>>,
    #[serde(default)]
    pub lesson: Vec<Spanned<LessonFile>>,
    #[serde(default)]
    pub solution: SolutionFile,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SolutionFile {
    pub moves: Vec<Spanned<Line>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LessonFile {
    pub text: Spanned<String>,
    pub tick: Option<Time>,
    pub on: Option<Occasion>,
    pub x: Option<i32>,
    pub y: Option<i32>,
    pub tool: Option<Tool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PatchFile {
    pub kind: PatchName,
    #[serde(default)]
    pub x: i32,
    #[serde(default)]
    pub y: i32,
    pub rows: Spanned<String>,
    pub fertility: Option<u8>,
    pub rule: Option<Spanned<String>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum PatchName {
    Drought,
    Famine,
    Soil,
    Law,
    Life,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LandFile {
    pub source: Option<SourceName>,
    pub rows: Option<Spanned<String>>,
    pub size: Option<Spanned<[u32; 2]>>,
    pub seed: Option<u64>,
    pub smooth: Option<Spanned<u32>>,
    pub density: Option<Spanned<u32>>,
    pub part: Option<Spanned<[u32; 4]>>,
    pub rule: Option<Spanned<String>>,
    pub erosion: Option<bool>,
    pub soil: Option<Spanned<[u8; 2]>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum SourceName {
    Island,
    Archipelago,
    CraterLake,
    Noise,
    Earth,
    Sea,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SettlementFile {
    pub x: i32,
    pub y: i32,
    pub name: Option<Spanned<String>>,
    pub tier: Option<Tier>,
    pub harbour: Option<bool>,
}
