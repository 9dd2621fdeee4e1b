//! The part of the New world dialog that reads a file as heights.

use std::sync::Arc;

use eframe::egui::{ComboBox, DragValue, Slider, Ui};
use terra_atlas::{Error, Heights};

use super::form;

/// The sizes that are offered for raw heights are at most this many times as long as they are wide.
const MOST_ELONGATED: u64 = 4;

/// Samples across and down.
type Size = (u32, u32);

pub struct HeightsFile {
    pub heights: Heights,
    /// For raw heights with no description: the bytes, and each size that has that many samples.
    unsure: Option<(Arc<[u8]>, Vec<Size>)>,
}

impl HeightsFile {
    pub fn new(heights: Heights) -> Self {
        Self { heights, unsure: None }
    }

    pub fn of_raw(bytes: &[u8], description: Option<&[u8]>) -> Result<Self, Error> {
        let sizes = if description.is_some() { Vec::new() } else { sizes_of(bytes.len() as u64 / 2) };
        let heights = Heights::of_raw(bytes, sizes.first().copied(), description)?;
        Ok(Self { heights, unsure: (sizes.len() > 1).then(|| (bytes.into(), sizes)) })
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        if let Some((bytes, sizes)) = &self.unsure {
            let mut size = self.heights.size();
            form::row(ui, "Samples", |ui| size_picker(ui, &mut size, sizes));
            if size != self.heights.size()
                && let Ok(heights) = Heights::of_raw(bytes, Some(size), None)
            {
                self.heights = heights;
            }
        }
        let (mut level, range) = (self.heights.sea_level(), 0..=self.heights.highest());
        form::row(ui, "Sea level", |ui| {
            let slider = Slider::new(&mut level, range.clone()).show_value(false).trailing_fill(true);
            ui.add(slider).accessible_name("Sea level slider");
            ui.add(DragValue::new(&mut level).range(range)).accessible_name("Sea level");
            form::note(ui, format!("of {}", self.heights.highest()));
        });
        if let Ok(heights) = self.heights.clone().with_sea_level(level) {
            self.heights = heights;
        }
    }
}

fn size_picker(ui: &mut Ui, size: &mut Size, sizes: &[Size]) {
    let name = |(width, height)| format!("{width} × {height}");
    let list = ComboBox::from_id_salt("Samples").selected_text(name(*size)).show_ui(ui, |ui| {
        for &other in sizes {
            ui.selectable_value(size, other, name(other));
        }
    });
    list.response.accessible_name("Samples");
    form::note(ui, "If it looks torn, try another.");
}

/// The rectangles of this many samples, squarest first.
fn sizes_of(samples: u64) -> Vec<Size> {
    let shorter = (1..=samples.isqrt()).rev().filter(|&side| samples.is_multiple_of(side));
    let pairs = shorter.map(|side| (samples / side, side)).take_while(|&(long, short)| long <= MOST_ELONGATED * short);
    let mut sizes: Vec<_> =
        pairs.flat_map(|(long, short)| [(long as u32, short as u32), (short as u32, long as u32)]).collect();
    sizes.dedup();
    sizes
}
