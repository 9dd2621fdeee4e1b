//! A held button or finger on a mode's canvas. It is read from the raw events, so a fast stroke keeps its whole path.

use eframe::egui::{Context, Event, PointerButton, Pos2, TouchPhase, Ui};

/// One part of a press, a drag and a release of the first button.
#[derive(Clone, Copy)]
pub enum Drag {
    Press {
        at: Pos2,
        with_shift: bool,
    },
    Move(Pos2),
    Release,
    /// It was the first finger of a pinch, and was not meant to draw.
    Cancel,
}

#[derive(Default)]
pub struct Drags {
    is_held: bool,
}

impl Drags {
    /// What has happened in this frame. A drag begins only where `can_begin` says, and may then go anywhere.
    pub fn read(&mut self, ctx: &Context, can_begin: impl Fn(Pos2) -> bool) -> Vec<Drag> {
        let mut drags = Vec::new();
        if ctx.input(|input| input.multi_touch().is_some()) {
            self.end(Drag::Cancel, &mut drags);
            return drags;
        }
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers } => {
                    self.end(Drag::Release, &mut drags);
                    if can_begin(pos) {
                        self.is_held = true;
                        drags.push(Drag::Press { at: pos, with_shift: modifiers.shift });
                    }
                }
                Event::PointerButton { button: PointerButton::Primary, .. } => self.end(Drag::Release, &mut drags),
                Event::PointerMoved(at) if self.is_held => drags.push(Drag::Move(at)),
                Event::Touch { phase: TouchPhase::Cancel, .. } => self.end(Drag::Cancel, &mut drags),
                _ => {}
            }
        }
        // The release may have come while a dialog had the pointer.
        if !ctx.input(|input| input.pointer.primary_down()) {
            self.end(Drag::Release, &mut drags);
        }
        drags
    }

    fn end(&mut self, ending: Drag, drags: &mut Vec<Drag>) {
        if self.is_held {
            self.is_held = false;
            drags.push(ending);
        }
    }
}

/// Whether no panel lies between the pointer and what `ui` draws there.
pub fn is_uncovered(ui: &Ui, point: Pos2) -> bool {
    ui.layer_id_at(point).is_none_or(|layer| layer == ui.layer_id())
}

/// Cells along a line, at most `spacing` apart, from just after `from` up to `to`.
pub fn points_between(from: (i64, i64), to: (i64, i64), spacing: u32) -> impl Iterator<Item = (i64, i64)> {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let count = across.unsigned_abs().max(down.unsigned_abs()).div_ceil(spacing.into()) as i64;
    let along = move |whole: i64, index: i64| (2 * whole * index + count).div_euclid(2 * count);
    (1..=count).map(move |index| (from.0 + along(across, index), from.1 + along(down, index)))
}
