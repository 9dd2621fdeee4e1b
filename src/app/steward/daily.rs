//! The daily island's result, as a line of text to share.

use eframe::egui::Ui;
use terra_world::{Outcome, Scenario, Tier, World};

use super::{dialogs, words};
use crate::app::shell::Shell;
use crate::platform::Date;

/// The day whose island this is, if any.
pub fn date(world: &World) -> Option<Date> {
    Date::from_seed(world.seed()).filter(|_| world.scenario() == Some(Scenario::Island))
}

/// It tells nothing of the island, so it spoils nobody's game.
pub fn line(world: &World) -> Option<String> {
    let (date, outcome, wanted) = (date(world)?, world.outcome()?, world.rules().steward.goal_cities);
    let cities = world.count(Tier::City).min(wanted);
    let result = if outcome == Outcome::Won { "won in" } else { "lost at" };
    let parts = [
        format!("Terra {date}"),
        format!("{}, {}", world.ruleset().title(), world.difficulty()?),
        format!("{}{} {result} {}", "🟨".repeat(cities), "⬛".repeat(wanted - cities), words::clock(world.now())),
        format!("{} points", world.score()),
    ];
    let link = dialogs::link_to(world).and_then(|link| link.address().ok());
    Some(Vec::from_iter(parts.into_iter().chain(link)).join(" · "))
}

pub fn share_button(ui: &mut Ui, line: String, shell: &mut Shell) {
    if ui.button("Share the result").on_hover_text("Copies one line, with a link to this day's island.").clicked() {
        ui.copy_text(line);
        shell.toast("Result copied");
    }
}
