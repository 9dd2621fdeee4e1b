//! The rule's drawer: a switch for each count of neighbours, a field for any spelling, and the named worlds.

use eframe::egui::{Align, Button, Layout, RichText, TextEdit, Ui, vec2};
use terra_life::library::World;
use terra_life::{Rule, parse_rule};

use super::note;
use crate::app::lab::Lab;
use crate::app::shell::Shell;
use crate::app::theme;

const SWITCH_SIDE: f32 = 28.0;
const SHOWING_SPEED: u64 = 10;
const SHOWING_MARGIN: f64 = 8.0;
/// Keeps a row's last button clear of the scroll bar.
const SCROLL_BAR_ROOM: f32 = 10.0;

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
        let (rule, grid) = (self.universe().rule(), self.universe().topology());
        let birth = switches(ui, "Born with", rule.birth());
        let survival = switches(ui, "Survives with", rule.survival());
        let mut chosen = (Rule::new(birth, survival), grid);
        chosen = self.forms.rules.show_field(ui, format!("{rule}{grid}")).unwrap_or(chosen);
        for world in World::all() {
            ui.separator();
            let (is_picked, is_shown) = world_row(ui, &world, world.rule == rule);
            if is_shown {
                Self::offer(world.pattern(), SHOWING_MARGIN, shell, |lab| lab.demonstrate(SHOWING_SPEED));
            }
            chosen.0 = if is_picked { world.rule } else { chosen.0 };
        }
        if chosen != (rule, grid) {
            self.document.set_rule(chosen.0, chosen.1);
        }
    }
}

impl Form {
    /// Returns the rule and the grid once they are typed.
    fn show_field(&mut self, ui: &mut Ui, current: String) -> Option<(Rule, terra_life::Topology)> {
        if self.typed_over != current {
            *self = Self { typed_over: current.clone(), ..Self::default() };
        }
        let label = ui.label(theme::caption("Rule and grid"));
        let mut text = self.text.clone().unwrap_or(current);
        let field = ui.add(TextEdit::singleline(&mut text).desired_width(ui.available_width() - SCROLL_BAR_ROOM));
        let field =
            field.labelled_by(label.id).on_hover_text("Such as B36/S23, 23/36, Copy, or B3/S23:T64,48 for a torus");
        if field.changed() {
            self.text = Some(text);
            self.complaint = None;
        }
        if let Some(complaint) = &self.complaint {
            ui.label(RichText::new(complaint).size(12.5).color(theme::BAD));
        }
        let typed = parse_rule(self.text.as_ref().filter(|_| field.lost_focus())?);
        self.complaint = typed.as_ref().err().map(|error| format!("Terra {error}."));
        self.text.take_if(|_| typed.is_ok());
        typed.ok()
    }
}

/// A switch for each count from 0 to 8. Returns the counts as the user has left them.
fn switches(ui: &mut Ui, verb: &str, mut counts: u16) -> u16 {
    ui.label(theme::caption(&format!("{verb} this many neighbours")));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 0.0;
        for count in 0..=8 {
            let switch = Button::new(count.to_string()).selected(counts >> count & 1 == 1);
            if ui.add_sized(vec2(SWITCH_SIDE, SWITCH_SIDE), switch).accessible_name(format!("{verb} {count}")).clicked()
            {
                counts ^= 1 << count;
            }
        }
    });
    counts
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
