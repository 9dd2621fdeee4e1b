//! What the tool in hand would do where it is aimed, in words. The scene draws the same as a ghost.

use eframe::egui::Color32;
use terra_world::{Cell, Command, Crisis, Forecast, Harm, Outlook, ReefOutcome, Refusal, Ruleset, Tool, World};

use super::tool::ToolDetails;
use super::words::{self, capitalised};
use crate::app::theme;

pub type Remark = (String, Color32);

pub struct Preview {
    /// A reef or an eater is already snapped to its lane.
    pub command: Command,
    pub remarks: Vec<Remark>,
    is_a_cure: bool,
    made_for: (Tool, Cell, u64),
}

impl Preview {
    /// Running the sea ahead is dear, so a preview is kept until the aim moves or the terrain steps.
    pub fn refresh(old: Option<Self>, world: &World, tool: Tool, cell: Cell) -> Self {
        let made_for = (tool, cell, world.now() / world.rules().terrain_every);
        old.filter(|old| old.made_for == made_for).unwrap_or_else(|| {
            let command = world.snap(tool.at(cell));
            let forecast = world.forecast(&command);
            let is_a_cure = forecast.cleared > 0 || !forecast.cured.is_empty();
            Self { remarks: remarks(world, tool, &forecast), command, is_a_cure, made_for }
        })
    }

    /// What it would do to goods and links. A cure may reopen roads, which an outlook does not count as a change.
    pub fn remarks_on(&self, outlook: &Outlook) -> Vec<Remark> {
        if outlook.findings.is_empty() && !self.is_a_cure {
            return vec![("No change to trade".into(), theme::MUTED)];
        }
        outlook.findings.iter().map(words::finding).collect()
    }
}

fn remarks(world: &World, tool: Tool, forecast: &Forecast) -> Vec<Remark> {
    let refusal = forecast.footprint.refusal.map(|why| (capitalised(why), theme::BAD));
    // A player who is saving up can aim meanwhile.
    if !matches!(forecast.footprint.refusal, None | Some(Refusal::TooDear { .. })) {
        return Vec::from_iter(refusal);
    }
    let harms = [
        (Harm::Destroyed, "Destroys", theme::BAD),
        (Harm::Stranded, "Strands", theme::BAD),
        (Harm::Landlocked, "Cuts off", theme::BAD),
        (Harm::Battered, "Damages", theme::DROUGHT),
    ];
    let harms = harms.into_iter().filter_map(|(kind, verb, colour)| {
        let cells: Vec<_> = forecast.harmed.iter().filter(|(_, harm)| *harm == kind).map(|(cell, _)| *cell).collect();
        (!cells.is_empty()).then(|| (format!("{verb} {}", words::settlements(world, &cells)), colour))
    });
    // In Peoples the line has weightier things to say, and on the Voyage there is food to spare.
    let tells_of_soil = forecast.spoiled > 0 && world.ruleset() == Ruleset::Classic && world.level_name().is_none();
    let spoils = tells_of_soil.then(|| (format!("Spoils {} fields", forecast.spoiled), theme::MUTED));
    let mut remarks = Vec::from_iter(refusal);
    remarks.extend(too_soon(world, tool, forecast).or_else(|| benefit(world, tool, forecast)));
    if !forecast.protected.is_empty() && !world.is_cure_on_its_way(Crisis::Plague, &forecast.protected) {
        remarks.push((format!("Protects {}", words::settlements(world, &forecast.protected)), theme::GOOD));
    }
    remarks.extend(harms.chain(spoils));
    remarks
}

/// Why a cure is best held back: one has been cast here already, or the trouble has yet to begin.
fn too_soon(world: &World, tool: Tool, forecast: &Forecast) -> Option<Remark> {
    let crisis = tool.power()?.cures()?;
    let mut helped = [&forecast.cured[..], &forecast.protected].concat();
    helped.extend(forecast.footprint.cells().filter(|&cell| world.tile(cell).active_crisis() == Some(crisis)));
    if world.is_cure_on_its_way(crisis, &helped) {
        return Some((capitalised(words::cure_on_its_way(crisis)), theme::DROUGHT));
    }
    let mut omens = world.omens().iter().filter(|omen| omen.crisis == crisis && crisis != Crisis::Plague);
    if helped.is_empty() && omens.any(|omen| forecast.footprint.cells().any(|cell| cell == omen.at)) {
        return Some((format!("Too early: wait for the {} to begin", crisis.name()), theme::DROUGHT));
    }
    None
}

fn is_about(world: &World, crisis: Crisis) -> bool {
    world.outbreaks().iter().any(|outbreak| outbreak.crisis == crisis)
}

/// `None` where it only protects, or only shapes the land.
fn benefit(world: &World, tool: Tool, forecast: &Forecast) -> Option<Remark> {
    let cures = tool.power().and_then(|power| power.cures());
    Some(match (&forecast.reef, cures) {
        (Some(ReefOutcome::Stops), _) => ("Stops one glider".into(), theme::GOOD),
        (Some(ReefOutcome::Swallows), _) => ("Swallows every glider on this lane".into(), theme::GOOD),
        (Some(ReefOutcome::Mess { .. }), _) => ("The glider would burst here. Move a little".into(), theme::BAD),
        (Some(_), _) => ("No glider passes here. Aim at a lane".into(), theme::MUTED),
        (None, Some(crisis)) if forecast.cleared > 0 => {
            let missed = missed_cells(world, forecast, crisis);
            let text = format!("Ends {} on {} fields", crisis.name(), forecast.cleared);
            if missed == 0 { (text, theme::GOOD) } else { (format!("{text}, misses {missed}"), theme::DROUGHT) }
        }
        _ if !forecast.cured.is_empty() => {
            (format!("Saves {}", words::settlements(world, &forecast.cured)), theme::GOOD)
        }
        _ if !forecast.protected.is_empty() => return None,
        (None, Some(crisis)) if world.ruleset() == Ruleset::Classic || is_about(world, crisis) => {
            (format!("No {} here", crisis.name()), theme::MUTED)
        }
        _ if world.ruleset() == Ruleset::Peoples => return None,
        (None, _) => (tool.purpose(world).trim_end_matches('.').into(), theme::TEXT),
    })
}

/// The cells that would be left of the outbreaks that the power touches: each would start it again.
fn missed_cells(world: &World, forecast: &Forecast, crisis: Crisis) -> usize {
    let mut touched: Vec<_> = forecast.footprint.cells().collect();
    touched.sort_unstable();
    let outbreaks = world.outbreaks().into_iter().filter(|outbreak| outbreak.crisis == crisis);
    let left = outbreaks.filter_map(|outbreak| {
        let missed = outbreak.cells.iter().filter(|cell| touched.binary_search(cell).is_err()).count();
        (missed < outbreak.cells.len()).then_some(missed)
    });
    left.sum()
}
