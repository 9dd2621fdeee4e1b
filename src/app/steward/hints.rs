//! The rules of Peoples, each taught once, in a sentence, at the place where it first matters. The clock runs on.

use eframe::egui::{Align2, Context, LayerId, RichText, Stroke, StrokeKind, vec2};
use terra_world::{Cell, Closure, Condition, Good, TICKS_PER_SECOND, Tier, World};

use super::record::Record;
use crate::app::scene::Camera;
use crate::app::{hand, room, theme, widgets};
use crate::platform::Platform;

const WIDTH: f32 = 218.0;
/// The radius of the ring round a hint's place, in points.
const RING: f32 = 24.0;
const SHOWN_FOR: u64 = 12 * TICKS_PER_SECOND;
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

#[derive(Default)]
pub struct Hints {
    shown: Option<(&'static Hint, Cell)>,
    /// The tick at which the one that is shown goes, or the next may come.
    until: u64,
}

impl Hints {
    /// Takes a hint away when its time or its occasion is over, and brings the next.
    pub fn follow(&mut self, world: &World, record: &mut Record, platform: &Platform) {
        let is_due = world.now() >= self.until;
        if let Some((hint, _)) = self.shown {
            if is_due || (hint.place)(world).is_none() {
                self.dismiss(world);
            }
        } else if is_due {
            let mut new = HINTS.iter().filter(|hint| !record.has_learnt(hint.id));
            self.shown = new.find_map(|hint| Some((hint, (hint.place)(world)?)));
            self.until = world.now() + if self.shown.is_some() { SHOWN_FOR } else { LOOKS_EVERY };
            self.shown.into_iter().for_each(|(hint, _)| _ = record.learn(hint.id, platform));
        }
    }

    fn dismiss(&mut self, world: &World) {
        if self.shown.take().is_some() {
            self.until = world.now() + REST;
        }
    }

    /// It hangs at the left, under `top`, or is a card, and a line leads to its place, so that it covers nothing of the island.
    /// Returns its bottom, if there is one.
    pub fn show(&self, ctx: &Context, top: f32, camera: &Camera) -> Option<f32> {
        let (hint, cell) = self.shown?;
        let corner = if room::is_compact(ctx) { Align2::RIGHT_BOTTOM } else { Align2::LEFT_TOP };
        let panel = widgets::panel(ctx, "Hint", corner, vec2(0.0, top), |ui| {
            widgets::set_panel_width(ui, WIDTH);
            ui.label(RichText::new(hand::words(ui, hint.text)).font(theme::regular(13.5)));
        });
        let (rect, place, stroke) = (panel.response.rect, camera.to_screen(cell), Stroke::new(1.5, theme::AQUA));
        ctx.layer_painter(panel.response.layer_id).rect_stroke(rect, theme::PANEL_RADIUS, stroke, StrokeKind::Inside);
        let root = if room::is_compact(ctx) { rect.center_top() } else { rect.right_center() };
        let map = ctx.layer_painter(LayerId::background());
        map.line_segment([root, place + (root - place).normalized() * RING], stroke);
        map.circle_stroke(place, RING, stroke);
        Some(rect.bottom())
    }
}
