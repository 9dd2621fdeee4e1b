//! The panel at the top left: the pattern's name, its figures and its story, or for a gate its truth table.

use eframe::egui::{Align, Grid, Label, Layout, RichText, Ui, vec2};
use terra_life::library::Circuit;
use terra_life::{BigUint, Rule, Universe};

use super::{note, notes};
use crate::app::lab::view::INPUT_NAMES;
use crate::app::lab::{Lab, figures};
use crate::app::shell::Shell;
use crate::app::widgets::{self, LineGraph};
use crate::app::{room, theme};

pub const WIDTH: f32 = 216.0;
const GRAPH_HEIGHT: f32 = 38.0;

impl Lab {
    pub(super) fn show_facts(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::set_panel_width(ui, WIDTH);
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 20.0;
        if !room::is_compact(ui) {
            ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.show_name(ui, shell)));
        }
        let (state, universe) = (self.document.state(), &self.document.merged());
        if !state.notes.author.is_empty() {
            ui.add(
                Label::new(RichText::new(&state.notes.author).font(theme::regular(12.5)).color(theme::MUTED))
                    .truncate(),
            );
        }
        ui.add_space(4.0);
        fact(ui, "Rule", rule_name(universe), format!("{}{}", universe.automaton(), universe.topology()));
        count(ui, "Generation", universe.generation());
        count(ui, if universe.background() { "Holes" } else { "Population" }, &universe.population());
        let sides = universe.states().bounds().map(|bounds| [bounds.width, bounds.height]).unwrap_or_default();
        fact(ui, "Size", sides.each_ref().map(figures::brief).join(" × "), format!("{} × {}", sides[0], sides[1]));
        ui.add_space(5.0);
        let graph = LineGraph::new("Population graph", vec2(ui.available_width(), GRAPH_HEIGHT));
        ui.add(graph.line("", theme::AQUA, state.timeline.populations())).on_hover_ui(|ui| {
            let peak = state.timeline.populations().fold(0.0, f32::max);
            let peak = figures::brief(&format!("{peak:.0}").parse().unwrap_or_default());
            ui.label(format!("The population at each step shown, from 0 to {peak}"));
        });
        ui.add_space(4.0);
        if universe.automaton().strobes() && shell.settings.reduced_motion {
            note(ui, "This rule's background flashes. Only the cells that differ from it are shown.");
        } else if universe.automaton().strobes() {
            note(ui, "Under this rule the whole window flashes. Reduced motion, in the settings, stops that.");
        }
        if let Some(circuit) = self.document.circuit() {
            show_truth_table(ui, circuit, universe);
        }
        if universe.automaton().states() > 2 {
            self.show_palette(ui);
        }
        self.shows_notes |= notes::show_start(ui, &self.document.state().notes.comments);
    }

    fn show_name(&self, ui: &mut Ui, shell: &mut Shell) {
        ui.spacing_mut().item_spacing.x = 0.0;
        self.show_new_tab_button(ui, shell);
        let name = theme::title(notes::title(&self.document.state().notes), 19.0);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(name).truncate()));
    }
}

fn rule_name(universe: &Universe) -> String {
    let (rule, grid) = (universe.automaton(), universe.topology());
    let world = Rule::NAMED.iter().find(|&&(_, named)| Some(named) == rule.as_rule());
    match world.map(|&(name, _)| name).or_else(|| rule.common_name()) {
        Some(name) if !grid.is_bounded() && rule.to_string().len() > 12 => name.into(),
        Some(name) if !grid.is_bounded() => format!("{name}, {rule}"),
        _ => format!("{rule}{grid}"),
    }
}

fn count(ui: &mut Ui, name: &str, number: &BigUint) {
    fact(ui, name, figures::count(number), number.to_string());
}

fn fact(ui: &mut Ui, name: &str, value: String, in_full: String) {
    ui.horizontal(|ui| {
        ui.label(theme::caption(name));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(Label::new(theme::strong(value)).truncate().show_tooltip_when_elided(false)).on_hover_text(in_full);
        });
    });
}

/// What the gate should do, with the row of the present inputs picked out, and what its lamp does.
fn show_truth_table(ui: &mut Ui, circuit: &Circuit, universe: &Universe) {
    let present: Vec<_> = (0..circuit.input_guns().len()).map(|input| circuit.input(universe, input)).collect();
    let word = |on: bool| if on { "on" } else { "off" };
    Grid::new("truth table").min_col_width(56.0).min_row_height(17.0).show(ui, |ui| {
        for name in INPUT_NAMES[..present.len()].iter().chain(&["Lamp"]) {
            ui.label(theme::caption(name));
        }
        for row in 0..1 << present.len() {
            ui.end_row();
            let inputs: Vec<_> = (0..present.len()).rev().map(|bit| row >> bit & 1 == 1).collect();
            for &on in inputs.iter().chain(&[circuit.gate().expected(&inputs)]) {
                let text = theme::strong(word(on)).color(theme::GOLD);
                ui.label(if inputs == present { text } else { RichText::new(word(on)).color(theme::MUTED) });
            }
        }
    });
    let is_on = circuit.output(universe);
    let is_late = is_on != circuit.gate().expected(&present);
    ui.label(theme::strong(format!("The lamp is {}{}", word(is_on), if is_late { " for now…" } else { "." })));
    ui.add_space(4.0);
}
