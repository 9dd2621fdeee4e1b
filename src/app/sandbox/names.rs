//! The choice of how places are named.

use eframe::egui::{ComboBox, RichText, ScrollArea, TextEdit, Ui};
use terra_world::{NameListError, NameSet, Names};

use super::form;
use crate::app::theme;
use crate::words::capitalised;

const MIXED: &str = "Mixed";
const OWN: &str = "Your own list";

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    Mixed,
    Set(NameSet),
    List,
}

#[derive(Clone, Default, PartialEq)]
pub struct NamePicker {
    kind: Kind,
    list: String,
}

impl NamePicker {
    pub fn of(names: Option<&Names>) -> Self {
        match names {
            Some(Names::Set(set)) => Self { kind: Kind::Set(*set), ..Self::default() },
            Some(names @ Names::List { .. }) => Self { kind: Kind::List, list: names.listed().join("\n") },
            _ => Self::default(),
        }
    }

    pub fn names(&self) -> Result<Names, NameListError> {
        match self.kind {
            Kind::Mixed => Ok(Names::Mixed),
            Kind::Set(set) => Ok(Names::Set(set)),
            Kind::List => Names::from_list(self.list.as_bytes()),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let title = |kind| match kind {
            Kind::Mixed => MIXED.into(),
            Kind::Set(set) => capitalised(NameSet::name(set)),
            Kind::List => OWN.into(),
        };
        form::row(ui, "Names", |ui| {
            let list = ComboBox::from_id_salt("Names").height(form::list_height(ui));
            let list = list.selected_text(title(self.kind)).show_ui(ui, |ui| {
                // With the usual gaps, the last would be scrolled out of sight.
                ui.spacing_mut().item_spacing.y = 0.0;
                for kind in [Kind::Mixed, Kind::List].into_iter().chain(NameSet::ALL.iter().copied().map(Kind::Set)) {
                    ui.selectable_value(&mut self.kind, kind, title(kind));
                }
            });
            list.response.accessible_name("Names");
            if self.kind == Kind::Mixed {
                form::note(ui, "a set for each part of the map");
            }
        });
        if self.kind == Kind::List {
            ScrollArea::vertical().id_salt("List of names").max_height(70.0).show(ui, |ui| {
                let field = TextEdit::multiline(&mut self.list).hint_text("Type or paste a name on each line");
                ui.add(field.desired_rows(3).desired_width(f32::INFINITY)).accessible_name("List of names");
            });
            if let Some(problem) = self.names().err().filter(|problem| *problem != NameListError::Empty) {
                ui.label(RichText::new(format!("{}.", capitalised(problem))).small().color(theme::BAD));
            }
        }
    }
}
