//! The selection. Once it is moved, turned or pasted its cells float over the pattern, until they are placed.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use terra_life::{Cells, Neighbourhood, Rect, States, Topology, Universe};

use super::Document;
use crate::app::lab::figures;

/// Turning and copying go cell by cell, within one frame.
const MAX_HANDLED_POPULATION: u32 = 5_000_000;
const MAX_CLICKED_POPULATION: usize = 2000;

#[derive(Clone)]
pub struct Selection {
    pub area: Rect,
    pub floating: Option<States>,
}

/// How floating cells meet those under them when they are placed.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PasteMode {
    #[default]
    Or,
    Xor,
    And,
    Copy,
}

impl PasteMode {
    fn combine(self, under: &States, floating: &States, area: Rect) -> States {
        match self {
            Self::Or => under.overlaid(floating),
            Self::Xor => under.overlaid(floating).without(&under.occupied().intersection(&floating.occupied())),
            Self::And => under.without(&Cells::filled(area).without(&floating.occupied())),
            Self::Copy => under.cleared(area).overlaid(floating),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Reshape {
    TurnClockwise,
    FlipAcross,
    FlipDown,
}

impl Reshape {
    /// Four turns bring a selection back to where it was.
    fn on_squares(self, area: Rect, cells: &States) -> (Rect, States) {
        let (width, height) = (area.width as i64, area.height as i64);
        let new_area = match self {
            Self::TurnClockwise => {
                Rect::new(area.x + (width - height) / 2, area.y + (height - width) / 2, area.height, area.width)
            }
            Self::FlipAcross | Self::FlipDown => area,
        };
        let cells = moved(cells, (area.x, area.y), |x, y| match self {
            Self::TurnClockwise => (height - 1 - y, x),
            Self::FlipAcross => (width - 1 - x, y),
            Self::FlipDown => (x, height - 1 - y),
        });
        (new_area, cells.translated(new_area.x, new_area.y))
    }

    /// A turn is a sixth. A slanted outline does not turn into another, so the selection closes around its cells.
    fn on_hexagons(self, area: Rect, cells: &States) -> (Rect, States) {
        let middle = (area.x + area.width as i64 / 2, area.y + area.height as i64 / 2);
        let cells = moved(cells, middle, |x, y| match self {
            Self::TurnClockwise => (x - y, x),
            Self::FlipAcross => (y - x, y),
            Self::FlipDown => (x - y, -y),
        });
        let cells = cells.translated(middle.0, middle.1);
        (cells.bounds().and_then(|bounds| bounds.to_rect()).unwrap_or(area), cells)
    }
}

/// `to` is given each cell's place counted from `origin`.
fn moved(cells: &States, origin: (i64, i64), to: impl Fn(i64, i64) -> (i64, i64)) -> States {
    let each = |(x, y, state)| {
        let (x, y) = to(x - origin.0, y - origin.1);
        (x, y, state)
    };
    cells.iter().map(each).collect()
}

impl Document {
    pub fn selected_area(&self) -> Option<Rect> {
        self.state().selection.as_ref().map(|selection| selection.area)
    }

    pub fn floating(&self) -> Option<&States> {
        self.state().selection.as_ref()?.floating.as_ref()
    }

    /// The cells of the selection, or without one all of them.
    pub fn selected_cells(&self) -> States {
        match (self.floating(), self.selected_area()) {
            (Some(floating), _) => floating.clone(),
            (None, Some(area)) => self.universe().states().clipped(area),
            (None, None) => self.universe().states().clone(),
        }
    }

    /// Like [`Document::selected_cells`], unless there are too many to go through one by one.
    pub fn selected_few(&self) -> Result<States, String> {
        Some(self.selected_cells()).filter(|cells| cells.population() <= MAX_HANDLED_POPULATION.into()).ok_or_else(
            || {
                let limit = figures::count(&MAX_HANDLED_POPULATION.into());
                format!("That is over the limit of {limit} live cells. Select fewer, or save the pattern as a file.")
            },
        )
    }

    /// Selects another area or none, after placing what floats.
    pub fn select(&mut self, area: Option<Rect>) {
        self.place();
        self.history.state_mut().selection = area.map(|area| Selection { area, floating: None });
    }

    pub fn select_all(&mut self) {
        self.place();
        self.select(self.universe().states().bounds().and_then(|bounds| bounds.to_rect()));
    }

    /// Selects the cells on or beside this one, and all that are near enough to affect them, unless they are too many.
    pub fn select_object_at(&mut self, cell: (i64, i64)) {
        let cells = self.universe().states().occupied();
        let live_around = |(x, y): (i64, i64), reach: i64| {
            let square = Rect::new(x - reach, y - reach, 2 * reach as u64 + 1, 2 * reach as u64 + 1);
            cells.clipped(square).live_cells()
        };
        let (mut object, mut unvisited) = (HashSet::new(), Vec::from_iter(live_around(cell, 1)));
        while let Some(cell) = unvisited.pop() {
            if object.len() > MAX_CLICKED_POPULATION {
                return;
            }
            if object.insert(cell) {
                unvisited.extend(live_around(cell, 2));
            }
        }
        self.select(Cells::from_iter(object).bounds().and_then(|bounds| bounds.to_rect()));
    }

    /// The cells as they would be with the floating ones placed, if there are any.
    pub(super) fn placed(&self) -> Option<States> {
        Some(self.paste_mode.combine(self.universe().states(), self.floating()?, self.selected_area()?))
    }

    /// Merges the floating cells into the pattern. They stay selected.
    pub fn place(&mut self) {
        if let Some(merged) = self.placed() {
            // It is no new work: a save holds the floating cells too.
            self.history.state_mut().selection = self.selected_area().map(|area| Selection { area, floating: None });
            self.set_cells(merged.clone());
            self.report_clipping(&merged);
        }
    }

    /// Floats a pattern's cells with their middle on `centre`.
    pub fn paste(&mut self, pattern: &Universe, centre: (i64, i64)) -> Result<(), String> {
        let cells = self.adopt(pattern, &self.universe().automaton().clone());
        let bounds = cells.bounds().ok_or("There are no live cells to paste.")?;
        let cells = cells.translated(-bounds.x, -bounds.y);
        let area = cells.bounds().and_then(|bounds| bounds.to_rect()).ok_or("That is too wide to paste. Open it.")?;
        let area = Rect { x: centre.0 - area.width as i64 / 2, y: centre.1 - area.height as i64 / 2, ..area };
        self.place();
        self.begin_step();
        self.float(area, cells.translated(area.x, area.y));
        Ok(())
    }

    pub fn delete_selection(&mut self) {
        if let Some(area) = self.selected_area() {
            self.begin_step();
            self.lift();
            self.history.edit().selection = Some(Selection { area, floating: None });
            self.revision += 1;
        }
    }

    /// Moves the selection, as part of the step that [`Document::begin_step`] began.
    pub fn move_selection(&mut self, dx: i64, dy: i64) {
        if let Some((area, cells)) = self.lift() {
            let area = Rect { x: area.x.saturating_add(dx), y: area.y.saturating_add(dy), ..area };
            self.float(area, cells.translated(dx, dy));
        }
    }

    /// Turns or flips the selection about its middle.
    pub fn reshape_selection(&mut self, reshape: Reshape) -> Result<(), String> {
        let Some(area) = self.selected_area() else { return Err("Select something first.".into()) };
        let cells = self.selected_few()?;
        let (new_area, cells) = match self.universe().automaton().neighbourhood() {
            Neighbourhood::Hexagonal => reshape.on_hexagons(area, &cells),
            _ => reshape.on_squares(area, &cells),
        };
        self.begin_step();
        self.lift();
        self.float(new_area, cells);
        Ok(())
    }

    /// Advances the selected cells by a generation, as if nothing else were there. The selection grows to hold them.
    pub fn step_selection(&mut self) -> Result<(), String> {
        let Some(area) = self.selected_area() else { return Err("Select something first.".into()) };
        let rule = self.universe().automaton().clone();
        // Under a flashing background, an odd step would leave them in negative.
        let generations = 1 + u8::from(rule.strobes());
        let alone = Universe::of_states(self.selected_few()?, rule, Topology::UNBOUNDED);
        let mut alone = alone.with_generation(self.universe().generation().clone());
        alone.advance(generations).map_err(|error| format!("Cannot advance the selection: {error}."))?;
        let reached = Cells::filled(area).union(&alone.states().occupied());
        let new_area = reached.bounds().and_then(|bounds| bounds.to_rect()).unwrap_or(area);
        self.begin_step();
        self.lift();
        self.float(new_area, alone.states().clone());
        Ok(())
    }

    /// Takes the selected cells out of the pattern, unless they float already.
    fn lift(&mut self) -> Option<(Rect, States)> {
        let (area, cells) = (self.selected_area()?, self.selected_cells());
        if self.floating().is_none() {
            self.edit_cells(|cells| cells.cleared(area));
        }
        Some((area, cells))
    }

    fn float(&mut self, area: Rect, cells: States) {
        self.history.edit().selection = Some(Selection { area, floating: Some(cells) });
        self.revision += 1;
    }
}
