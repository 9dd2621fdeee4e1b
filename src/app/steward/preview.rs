//! What the tool in hand would do where it is aimed, in words. The scene draws the same as a ghost.

use eframe::egui::Color32;
use terra_world::{BALANCE, Cell, Command, Crisis, Forecast, Harm, ReefOutcome, World};

use super::tool::Tool;
use super::words::{self, capitalised};
use crate::app::theme;

pub type Remark = (String, Color32);

pub struct Preview {
    /// A reef or an eater is already snapped to its lane.
    pub command: Command,
    pub remarks: Vec<Remark>,
    made_for: (Tool, Cell, u64),
}

impl Preview {
    /// Running the sea ahead is dear, so a preview is kept until the aim moves or the terrain steps.
    pub fn refresh(old: Option<Self>, world: &World, tool: Tool, cell: Cell) -> Self {
        let made_for = (tool, cell, world.now() / BALANCE.terrain_every);
        old.filter(|old| old.made_for == made_for).unwrap_or_else(|| {
            let command = world.snap(tool.command(cell));
            Self { remarks: remarks(world, tool, &world.forecast(&command)), command, made_for }
        })
    }
}

fn remarks(world: &World, tool: Tool, forecast: &Forecast) -> Vec<Remark> {
    if let Some(why) = forecast.footprint.refusal {
        return vec![(capitalised(why), theme::BAD)];
    }
    let harms = [
        (Harm::Destroyed, "Destroys", theme::BAD),
        (Harm::Stranded, "Strands", theme::BAD),
        (Harm::Landlocked, "Cuts off", theme::BAD),
        (Harm::Battered, "Batters", theme::DROUGHT),
    ];
    let harms = harms.into_iter().filter_map(|(kind, verb, colour)| {
        let cells: Vec<_> = forecast.harmed.iter().filter(|(_, harm)| *harm == kind).map(|(cell, _)| *cell).collect();
        (!cells.is_empty()).then(|| (format!("{verb} {}", words::settlements(world, &cells)), colour))
    });
    let spoils = (forecast.spoiled > 0).then(|| (format!("Spoils {} fields", forecast.spoiled), theme::MUTED));
    [benefit(world, tool, forecast)].into_iter().chain(harms).chain(spoils).collect()
}

fn benefit(world: &World, tool: Tool, forecast: &Forecast) -> Remark {
    let cures = tool.power().and_then(|power| power.cures());
    match (&forecast.reef, cures) {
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
        (None, Some(crisis)) => (format!("No {} here", crisis.name()), theme::MUTED),
        (None, None) => (tool.purpose().trim_end_matches('.').into(), theme::TEXT),
    }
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
