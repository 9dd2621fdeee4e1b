//! Teaching in a sentence, at the place where it matters, while the clock runs on: each rule of Peoples once, and a
//! level's lessons.

use std::sync::Arc;

use eframe::egui::{Align2, Context, Label, LayerId, RichText, Stroke, StrokeKind, vec2};
use terra_world::{Cell, Change, Closure, Condition, Good, TICKS_PER_SECOND, Tier, Tool, World};

use super::record::Record;
use super::tool::ToolDetails;
use crate::app::scene::Camera;
use crate::app::{hand, room, theme, widgets};
use crate::platform::Platform;

const WIDTH: f32 = 218.0;
/// The radius of the ring round a hint's place, in points.
const RING: f32 = 24.0;
const SHOWN_FOR: u64 = 12 * TICKS_PER_SECOND;
const LEAST_SHOWN_FOR: u64 = 6 * TICKS_PER_SECOND;
const LONGEST_WAIT: u64 = 20 * TICKS_PER_SECOND;
const LOOKS_EVERY: u64 = TICKS_PER_SECOND / 4;
const REST: u64 = 2 * TICKS_PER_SECOND;

struct Hint {
    /// Its name in the player's record. Never change one.
    id: &'static str,
    text: &'static str,
    /// Where it matters now, if anywhere.
    place: fn(&World) -> Option<Cell>,
}

/// The most pressing first.
const HINTS: &[Hint] = &[
    Hint {
        id: "landing",
        text: "Settlers offer three sites, and each shows the good that it would make. Click one.",
        place: |world| Some(world.offer().filter(|offer| offer.mover.is_none())?.sites.first()?.at),
    },
    Hint {
        id: "moving",
        text: "The island is full, so its poorest settlement offers to move to your new shore, as a hamlet.",
        place: |world| Some(world.offer().filter(|offer| offer.mover.is_some())?.sites.first()?.at),
    },
    Hint {
        id: "new-shore",
        text: "Settlers have found the shore that you made. Inland, they can link to many neighbours.",
        place: |world| Some(world.offer()?.sites.iter().find(|site| site.is_on_new_shore)?.at),
    },
    Hint {
        id: "want",
        text: "It has too few goods for its size. Unless one comes back in time, it shrinks.",
        place: |world| {
            Some(world.settlement(world.holdings().iter().find(|holding| holding.falls_at.is_some())?.id)?.at)
        },
    },
    Hint {
        id: "closed",
        text: "Drought or famine on a road closes it. No goods pass until you end the trouble.",
        place: |world| closure(world, |why| matches!(why, Closure::Blight(_))),
    },
    Hint {
        id: "cut",
        text: "Your earthquake has cut this road. It heals by itself, in a short while.",
        place: |world| closure(world, |why| why == Closure::Quake),
    },
    Hint {
        id: "between",
        text: "A settlement here would stand between two others, and take the place of their road. So one would lose a good.",
        place: |world| {
            let loses_a_good = |change: &Change| change.goods.0.without(change.goods.1).count() > 0;
            Some(world.offer()?.sites.iter().find(|site| site.changes.iter().any(loses_a_good))?.at)
        },
    },
    Hint {
        id: "good",
        text: "A settlement makes one good, from the land around it. The pips fill as other goods reach it.",
        place: |world| Some(world.settlements().first()?.at),
    },
    Hint {
        id: "link",
        text: "Where two lands touch, a road brings each the other's good. Settle different goods side by side.",
        place: |world| Some(world.links().first()?.middle()),
    },
    Hint {
        id: "shaping",
        text: "Energy is for building too. Dig a lake (Sink land) or raise a volcano inland: settlers will come to its shore.",
        place: inland,
    },
    Hint {
        id: "growth",
        text: "A village needs two different goods, a town three and a city four. Point at it to see what would help.",
        place: |world| {
            let is_stuck = |town: &&_| world.condition(town) == Condition::ShortOfGoods;
            Some(world.settlements().iter().filter(is_stuck).find(|town| town.tier > Tier::Hamlet)?.at)
        },
    },
    Hint {
        id: "wine",
        text: "Vines grow round a volcano. Close to a settlement, they change its good to wine.",
        place: |world| {
            Some(world.settlement(world.holdings().iter().find(|holding| holding.good == Good::Wine)?.id)?.at)
        },
    },
    Hint {
        id: "contagion",
        text: "Plague travels along open roads and ferries: a busy crossroads catches it first.",
        place: |world| {
            let is_sick = |end| world.settlement(end).is_some_and(|town| town.plague.is_some());
            Some(world.links().iter().find(|link| link.is_open() && is_sick(link.from) != is_sick(link.to))?.middle())
        },
    },
    Hint {
        id: "people",
        text: "Short roads and shared hardship have made these settlements a people. Pick its custom.",
        place: |world| {
            let nation = world.nations().iter().find(|nation| !nation.choices.is_empty())?;
            Some(world.settlement(world.holdings().iter().find(|holding| holding.nation == Some(nation.id))?.id)?.at)
        },
    },
];

fn closure(world: &World, wanted: fn(Closure) -> bool) -> Option<Cell> {
    Some(world.links().iter().filter_map(|link| link.closed).find(|closed| wanted(closed.why))?.at)
}

/// Free land behind the settlements, once there are a few and the pool can pay for a volcano.
fn inland(world: &World) -> Option<Cell> {
    const STRIDE: usize = 5;
    let can_pay = world.energy() >= Some(world.rules().volcano.cost);
    let first = world.settlements().get(1).filter(|_| can_pay && world.outbreaks().is_empty())?;
    let is_free =
        |cell: &Cell| world.settlements().iter().all(|town| !town.at.within(world.rules().people.spacing + 2, *cell));
    let is_inland =
        |cell: &Cell| [(6, 0), (-6, 0), (0, 6), (0, -6)].iter().all(|&(dx, dy)| world.tile(cell.offset(dx, dy)).land);
    world
        .realm()
        .cells()
        .step_by(STRIDE)
        .filter(is_inland)
        .filter(is_free)
        .min_by_key(|cell| cell.distance_squared(first.at))
}

struct Shown {
    text: Arc<str>,
    at: Option<Cell>,
    tool: Option<Tool>,
    /// `None` for a level's own words.
    hint: Option<&'static Hint>,
}

#[derive(Default)]
pub struct Hints {
    shown: Option<Shown>,
    /// The tick at which the one that is shown goes, or the next may come.
    until: u64,
    /// How many of the level's lessons have had their turn.
    lessons_told: usize,
}

impl Hints {
    /// Takes a hint away when its time or its occasion is over, and brings the next.
    pub fn follow(&mut self, world: &World, record: &mut Record, platform: &Platform) {
        let is_due = world.now() >= self.until;
        if let Some(shown) = &self.shown {
            if is_due || shown.hint.is_some_and(|hint| (hint.place)(world).is_none()) {
                self.dismiss(world);
            }
        } else if is_due {
            self.until = world.now() + LOOKS_EVERY;
            let mut new = HINTS.iter().filter(|hint| !record.has_learnt(hint.id));
            if let Some((hint, at)) = new.find_map(|hint| Some((hint, (hint.place)(world)?))) {
                self.open(Shown { text: hint.text.into(), at: Some(at), tool: None, hint: Some(hint) }, world);
                record.learn(hint.id, platform);
            }
        }
    }

    /// The same for a level's lessons. One that waits cuts the one before it short, and one that has waited too long is
    /// left out.
    pub fn follow_level(&mut self, world: &World) {
        if world.now() >= self.until {
            self.dismiss(world);
        }
        let is_busy = self.shown.is_some() && world.now() + SHOWN_FOR < self.until + LEAST_SHOWN_FOR;
        let Some(lesson) = world.lessons().get(self.lessons_told).filter(|_| !is_busy) else { return };
        self.lessons_told += 1;
        if world.now() < lesson.since + LONGEST_WAIT {
            let tool = lesson.tool;
            self.open(Shown { text: lesson.text.clone(), at: lesson.at, tool, hint: None }, world);
        }
    }

    /// A level's lesson has been acted on, and may no longer be true.
    pub fn note_command(&mut self, world: &World) {
        if self.shown.as_ref().is_some_and(|shown| shown.hint.is_none() && shown.at.is_some()) {
            self.dismiss(world);
        }
    }

    pub fn say(&mut self, text: Arc<str>, world: &World) {
        self.open(Shown { text, at: None, tool: None, hint: None }, world);
    }

    fn open(&mut self, shown: Shown, world: &World) {
        (self.shown, self.until) = (Some(shown), world.now() + SHOWN_FOR);
    }

    fn dismiss(&mut self, world: &World) {
        if self.shown.take().is_some() {
            self.until = world.now() + REST;
        }
    }

    /// It hangs at the left, under `top`, or is a card, and a line leads to its place, so that it covers nothing of the island.
    /// Returns its bottom, if there is one.
    pub fn show(&self, ctx: &Context, top: f32, camera: &Camera) -> Option<f32> {
        let shown = self.shown.as_ref()?;
        let corner = if room::is_compact(ctx) { Align2::RIGHT_BOTTOM } else { Align2::LEFT_TOP };
        let panel = widgets::panel(ctx, "Hint", corner, vec2(0.0, top), |ui| {
            widgets::set_panel_width(ui, WIDTH);
            let text = if shown.hint.is_some() { hand::words(ui, &shown.text) } else { shown.text.to_string() };
            ui.horizontal_top(|ui| {
                shown.tool.into_iter().for_each(|tool| _ = tool.icon().show(ui, 24.0, tool.colour()));
                ui.add(Label::new(RichText::new(text).font(theme::regular(13.5))).wrap());
            });
        });
        let (rect, stroke) = (panel.response.rect, Stroke::new(1.5, theme::AQUA));
        ctx.layer_painter(panel.response.layer_id).rect_stroke(rect, theme::PANEL_RADIUS, stroke, StrokeKind::Inside);
        let root = if room::is_compact(ctx) { rect.center_top() } else { rect.right_center() };
        let map = ctx.layer_painter(LayerId::background());
        if let Some(place) = shown.at.map(|cell| camera.to_screen(cell)) {
            map.line_segment([root, place + (root - place).normalized() * RING], stroke);
            map.circle_stroke(place, RING, stroke);
        }
        Some(rect.bottom())
    }
}
