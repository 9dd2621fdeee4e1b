//! The rule's drawer: its switches, a field for any spelling, a rule of each other family, and the named worlds.

use eframe::egui::{Align, Button, Layout, RichText, Ui, Vec2};
use terra_life::library::World;
use terra_life::{Automaton, RuleError, Topology, parse_automaton};

use super::{SCROLL_BAR_ROOM, note};
use crate::app::lab::Lab;
use crate::app::shell::Shell;
use crate::app::{room, theme, widgets};

const SHOWING_SPEED: u64 = 10;
const SHOWING_MARGIN: f64 = 8.0;

/// A name, its rule, and what sets its family apart.
const OTHER_FAMILIES: [(&str, &str, &str); 8] = [
    ("tlife", "B3/S2-i34q", "Depends on where the neighbours are"),
    ("Hexagons", "B2/S34H", "Six neighbours"),
    ("Brian's Brain", "/2/3", "Generations: a cell takes a generation to die"),
    ("Star Wars", "345/2/4", "Generations: a cell takes two to die"),
    ("Bugs", "R5,C0,M1,S34..58,B34..45,NM", "Larger than Life: every cell within five counts"),
    ("WireWorld", "WireWorld", "Sparks on wires"),
    ("History", "LifeHistory", "Life with marks, and a trail where cells have been"),
    ("Super", "LifeSuper", "Life with 26 colours and labels"),
];

#[derive(Default)]
pub struct Form {
    /// What is being typed, or was typed and refused.
    text: Option<String>,
    complaint: Option<String>,
    /// The rule and grid that it was typed over. Once they have changed, it is dropped.
    typed_over: String,
}

impl Lab {
    pub(super) fn show_rules(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (rule, grid) = (self.universe().automaton().clone(), self.universe().topology());
        let mut chosen = (rule.clone(), grid);
        if let Some(transitions) = rule.block_rule().filter(|transitions| transitions.is_isotropic()) {
            match rule.with_block_rule(self.forms.transitions.show(ui, transitions)) {
                Ok(switched) => chosen.0 = switched,
                Err(error) => shell.warn(format!("Terra {error}.")),
            }
        }
        if let Some(text) = self.forms.rules.show_field(ui, format!("{rule}{grid}")) {
            let typed = parse_automaton(&text, &self.rule_sources(None, shell));
            chosen = self.forms.rules.accept(typed).unwrap_or(chosen);
        }
        chosen.0 = show_other_families(ui, &rule).unwrap_or(chosen.0);
        for world in World::all() {
            ui.separator();
            let (is_picked, is_shown) = world_row(ui, &world, Some(world.rule) == rule.as_rule());
            if is_shown {
                Self::offer(world.pattern(), SHOWING_MARGIN, shell, |lab| lab.demonstrate(SHOWING_SPEED));
            }
            if is_picked {
                chosen.0 = world.rule.into();
            }
        }
        if chosen != (rule, grid) {
            self.pick_rule(chosen.0, chosen.1, shell);
        }
    }
}

impl Form {
    /// Returns the text once it is typed.
    fn show_field(&mut self, ui: &mut Ui, current: String) -> Option<String> {
        if self.typed_over != current {
            *self = Self { typed_over: current.clone(), ..Self::default() };
        }
        let label = ui.label(theme::caption("Rule and grid"));
        let mut text = self.text.clone().unwrap_or(current);
        let field = ui.add(widgets::text_field(&mut text).desired_width(ui.available_width() - SCROLL_BAR_ROOM));
        let examples = "Such as B36/S23, B2-a/S12, 345/2/4, HighLife, a rule file's name, or B3/S23:T64,48 for a torus";
        let field = field.labelled_by(label.id).on_hover_text(examples);
        if field.changed() {
            self.text = Some(text);
            self.complaint = None;
        }
        if let Some(complaint) = &self.complaint {
            ui.label(RichText::new(complaint).font(theme::regular(12.5)).color(theme::BAD));
        }
        self.text.clone().filter(|_| field.lost_focus())
    }

    /// Keeps a refused text in the field, with the reason under it.
    fn accept(&mut self, typed: Result<(Automaton, Topology), RuleError>) -> Option<(Automaton, Topology)> {
        self.complaint = typed.as_ref().err().map(|error| format!("Terra {error}."));
        self.text.take_if(|_| typed.is_ok());
        typed.ok()
    }
}

/// Returns the rule that was picked.
fn show_other_families(ui: &mut Ui, current: &Automaton) -> Option<Automaton> {
    let (current, mut picked) = (current.to_string(), None);
    ui.label(theme::caption("Other families"));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        ui.spacing_mut().button_padding.x = if room::is_compact(ui) { 11.0 } else { 7.0 };
        ui.style_mut().override_font_id = Some(theme::regular(13.0));
        for (name, rule, about) in OTHER_FAMILIES {
            let button = ui.add(Button::new(name).selected(rule == current)).accessible_name(format!("Use {name}"));
            if button.on_hover_text(about).clicked() {
                picked = rule.parse().ok();
            }
        }
    });
    picked
}

/// Returns whether the rule was picked for the present pattern, and whether the world's own pattern was asked for.
fn world_row(ui: &mut Ui, world: &World, is_current: bool) -> (bool, bool) {
    let clicks = ui.horizontal(|ui| {
        let pick = ui
            .radio(is_current, theme::strong(world.name))
            .on_hover_text(format!("Run your pattern under {}", world.rule));
        let show = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(SCROLL_BAR_ROOM);
            ui.button("Show me").accessible_name(format!("Show {}", world.name))
        });
        (pick.clicked(), show.inner.clicked())
    });
    note(ui, format!("{}. {}", world.rule, world.about));
    clicks.inner
}
