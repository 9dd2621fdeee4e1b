//! Everything that needs the player's attention, each with its answer.

use eframe::egui::Color32;
use terra_world::{Cell, Crisis, Lane, Omen, Outbreak, Settlement, Siting, TICKS_PER_SECOND, Tier, Tool, World};

use super::lessons::Lesson;
use super::tool::{ToolDetails, casting};
use super::words::{self, capitalised};
use crate::app::icons::Icon;
use crate::app::scene::{emblem, storm_colour};
use crate::app::theme;

pub struct Threat {
    pub title: String,
    pub detail: String,
    pub look: (Icon, Color32),
    /// `None` while there is nothing to do but wait.
    pub answer: Option<Tool>,
    /// Its answer has been cast. It keeps its place in the list, so that a second click does not hit another row.
    is_answered: bool,
    /// It has only been announced.
    pub is_omen: bool,
    pub lesson: Option<Lesson>,
    at: Cell,
    lane: Option<Lane>,
}

/// Guns and gliders first, since they do not wait; then outbreaks, oldest first; then the rest.
pub fn list(world: &World) -> Vec<Threat> {
    if world.outcome().is_some() {
        return Vec::new();
    }
    let lanes = world.lanes();
    let is_a_guns_shot =
        |lane: &Lane| !lane.gun && lanes.iter().any(|gun| gun.gun && (gun.to, gun.heading) == (lane.to, lane.heading));
    let voyages = lanes.iter().filter(|lane| !is_a_guns_shot(lane)).filter_map(|lane| Threat::voyage(world, lane));
    let storms = world.storms().iter().map(|storm| {
        let look = (Icon::Storm, storm_colour(storm.kind()));
        Threat::new(capitalised(storm.kind().name()), words::whereabouts(world, storm.at), look, storm.at)
    });
    let mut threats: Vec<_> = voyages.collect();
    threats.extend(world.outbreaks().iter().map(|outbreak| Threat::outbreak(world, outbreak)));
    threats.extend(world.settlements().iter().filter_map(|town| Threat::cut_off(world, town)));
    threats.extend(world.settlements().iter().filter_map(|town| Threat::want(world, town)));
    threats.extend(world.omens().iter().map(|omen| Threat::omen(world, omen)));
    threats.extend(storms);
    threats.sort_by_key(|threat| threat.answer.is_none() && !threat.is_answered);
    threats
}

impl Threat {
    fn new(title: String, detail: String, look: (Icon, Color32), at: Cell) -> Self {
        Self { title, detail, look, at, answer: None, is_answered: false, is_omen: false, lesson: None, lane: None }
    }

    /// A cure would be wasted until it has begun.
    pub fn must_be_awaited(&self) -> bool {
        self.is_omen && self.answer.is_none() && !self.is_answered
    }

    /// Where its answer belongs.
    pub fn aim(&self, world: &World) -> Cell {
        let on_lane = self.lane.as_ref().and_then(|lane| world.suggest_site(lane));
        let cut_off = world.settlement_at(self.at).filter(|_| self.answer.is_some_and(Tool::is_brush));
        on_lane.or_else(|| world.suggest_repair(cut_off?)?.target()).unwrap_or(self.at)
    }

    fn outbreak(world: &World, outbreak: &Outbreak) -> Self {
        let Outbreak { crisis, centre, .. } = *outbreak;
        if world.is_cure_on_its_way(crisis, &outbreak.cells) {
            let (detail, look) = (words::cure_on_its_way(crisis).into(), (emblem(crisis).0, theme::GOOD));
            return Self { is_answered: true, ..Self::new(capitalised(crisis.name()), detail, look, centre) };
        }
        let stricken: Vec<_> = outbreak.cells.iter().filter_map(|&cell| world.settlement_at(cell)).collect();
        let detail = match stricken[..] {
            [] => words::whereabouts(world, centre),
            [town] => format!("in {}", town.name),
            _ => format!("in {} settlements", stricken.len()),
        };
        let lesson = match crisis {
            Crisis::Drought => Lesson::Drought,
            Crisis::Famine => Lesson::Famine,
            _ => Lesson::Plague,
        };
        let threat = Self::new(capitalised(crisis.name()), detail, emblem(crisis), centre);
        Self { answer: casting(crisis.cure()), lesson: Some(lesson), ..threat }
    }

    fn omen(world: &World, omen: &Omen) -> Self {
        let wait = words::seconds(omen.due.saturating_sub(world.now()));
        let title = format!("{} in {wait}", capitalised(omen.crisis.name()));
        let threat = Self::new(title, words::whereabouts(world, omen.at), emblem(omen.crisis), omen.at);
        let threat = Self { is_omen: true, ..threat };
        // Only a plague can be headed off.
        let Some(town) = world.settlement_at(omen.at).filter(|_| omen.crisis == Crisis::Plague) else { return threat };
        if town.can_catch_plague(omen.due) && !world.is_cure_on_its_way(omen.crisis, &[omen.at]) {
            return Self { detail: format!("in {}", town.name), answer: casting(omen.crisis.cure()), ..threat };
        }
        if town.plague.is_some() {
            return Self { detail: format!("in {}, already sick", town.name), is_answered: true, ..threat };
        }
        Self {
            detail: format!("{} is protected", town.name),
            look: (Icon::Shield, theme::GOOD),
            is_answered: true,
            ..threat
        }
    }

    fn voyage(world: &World, lane: &Lane) -> Option<Self> {
        let landfall = lane.landfall?;
        let (title, icon, lesson) =
            if lane.gun { ("Glider gun", Icon::Gun, Lesson::Gun) } else { ("Glider", Icon::Glider, Lesson::Glider) };
        if lane.guarded {
            let detail = format!("your {} will stop it", lane.answer().name());
            return Some(Self::new(title.into(), detail, (icon, theme::GOOD), lane.from));
        }
        let detail = if lane.gun {
            words::whereabouts(world, landfall)
        } else {
            format!("{} in {}", lane.storm.name(), words::seconds(lane.ticks_left))
        };
        let threat = Self::new(title.into(), detail, (icon, storm_colour(lane.storm)), lane.from);
        Some(Self { answer: casting(lane.answer()), lesson: Some(lesson), lane: Some(lane.clone()), ..threat })
    }

    /// A want is listed once it is near to costing a tier or, in a town or a city, at once.
    fn want(world: &World, town: &Settlement) -> Option<Self> {
        const NEAR: u64 = 30 * TICKS_PER_SECOND;
        let left = world.holding(town.id)?.falls_at?.saturating_sub(world.now());
        let detail = format!("{} shrinks in {}", town.name, words::seconds(left));
        let threat = Self::new("Too few goods".into(), detail, (Icon::Road, theme::BAD), town.at);
        (left <= NEAR || town.tier >= Tier::Town).then_some(threat)
    }

    fn cut_off(world: &World, town: &Settlement) -> Option<Self> {
        // A dab that was made in a pause has mended it already, though the settlement has yet to notice.
        if town.siting == Siting::Sound || world.siting_now(town) == Siting::Sound {
            return None;
        }
        let (title, answer) = match town.siting {
            Siting::Stranded => ("No land left", Tool::Paint),
            Siting::Landlocked => ("No harbour", Tool::Erase),
            _ => return None,
        };
        let threat = Self::new(title.into(), format!("at {}", town.name), (Icon::Warning, theme::BAD), town.at);
        Some(Self { answer: Some(answer), ..threat })
    }
}
