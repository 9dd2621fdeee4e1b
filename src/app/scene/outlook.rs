//! What the ghost's command would do to lands, goods and links. That is worked out in the background, since a
//! single step of it can take most of a frame.

use std::mem::discriminant;
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::layers::ShapeIdx;
use eframe::egui::{Color32, Context, Rect, Shape, Vec2};
use terra_world::{Cell, Change, Command, Good, Link, Outlook, Power, World};
use web_time::Instant;

use super::canvas::Canvas;
use super::course::Courses;
use super::region::Region;
use super::{links, sites, wares};
use crate::app::editor::job_of;
use crate::app::icons::Icon;
use crate::app::{emblems, theme};
use crate::platform::Job;

/// While a newer outlook is on its way, the last is drawn if it was aimed within this many cells.
const NEAR: i32 = 6;
/// While the land keeps changing, as in a storm, the same command is not asked about again for this long.
const REST: Duration = Duration::from_millis(200);
const NEW_LAND: Color32 = Color32::from_rgb(0xD9, 0xD2, 0x8E);
const NEW_VINES: Color32 = Color32::from_rgb(0x8E, 0x44, 0x6B);
const NEW_WATER: Color32 = Color32::from_rgb(0x3F, 0xA6, 0xC4);

/// A command, and the world that it is asked of.
struct Question {
    command: Command,
    world: World,
}

impl Question {
    /// Whether the answer still holds. The clock, crises' ages and the energy do not bear on it.
    fn is(&self, command: &Command, world: &World) -> bool {
        let asked = &self.world;
        let towns =
            |world: &'_ World| Vec::from_iter(world.settlements().iter().map(|it| (it.id, it.at, it.tier, it.custom)));
        let goods = |world: &'_ World| Vec::from_iter(world.holdings().iter().map(|it| (it.good, it.goods)));
        let is_same = |(one, other): (&Link, &Link)| {
            Arc::ptr_eq(&one.cells, &other.cells) && one.closed.map(|it| it.why) == other.closed.map(|it| it.why)
        };
        self.command == *command
            && !world.is_reshaped_since(asked)
            && (world.terrain_rule(), world.erosion()) == (asked.terrain_rule(), asked.erosion())
            && world.active_powers().len() == asked.active_powers().len()
            && towns(world) == towns(asked)
            && goods(world) == goods(asked)
            && world.links().len() == asked.links().len()
            && world.links().iter().zip(asked.links()).all(is_same)
    }
}

struct Answer {
    question: Question,
    given: Instant,
    /// `None` for a command that has no outlook.
    outlook: Option<Outlook>,
    raised: Region,
    sunk: Region,
    vines: Region,
}

impl Answer {
    fn new(question: Question, outlook: Option<Outlook>) -> Self {
        let region = |cells: fn(&Outlook) -> &[Cell]| Region::new(outlook.iter().flat_map(cells).copied());
        let (raised, sunk, vines) = (region(|it| &it.raised), region(|it| &it.sunk), region(|it| &it.vines));
        Self { question, given: Instant::now(), outlook, raised, sunk, vines }
    }
}

#[derive(Default)]
pub struct Foresight {
    /// The ghost's command.
    aimed: Option<Command>,
    work: Option<(Question, Job<Outlook>)>,
    answer: Option<Answer>,
}

fn is_same_tool(one: &Command, other: &Command) -> bool {
    match (one, other) {
        (Command::Cast { power, .. }, Command::Cast { power: other, .. }) => power == other,
        _ => discriminant(one) == discriminant(other),
    }
}

fn is_near(one: &Command, other: &Command) -> bool {
    is_same_tool(one, other) && one.target().zip(other.target()).is_some_and(|(one, other)| one.within(NEAR, other))
}

impl Foresight {
    /// Takes up a finished answer, and asks anew if there is need. A frame comes when there is more to do.
    ///
    /// Work that has begun is finished, though the pointer or the land moves on: otherwise it might never be.
    pub fn update(&mut self, ctx: &Context, world: &World, command: &Command) {
        self.aimed = Some(command.clone());
        self.work.take_if(|(question, _)| !is_same_tool(&question.command, command));
        if let Some((question, mut job)) = self.work.take() {
            match job.poll() {
                Some(outlook) => self.answer = Some(Answer::new(question, Some(outlook))),
                None => self.work = Some((question, job)),
            }
        }
        if self.work.is_some() || !world.is_ready_to_tick() || self.is_answered(world, command) {
            return;
        }
        let same_command = self.answer.as_ref().filter(|answer| answer.question.command == *command);
        if let Some(rest) = same_command.and_then(|answer| REST.checked_sub(answer.given.elapsed())) {
            return ctx.request_repaint_after(rest);
        }
        let question = Question { command: command.clone(), world: world.clone() };
        match world.outlook(command) {
            Some(task) => self.work = Some((question, job_of(ctx, task, |outlook| outlook))),
            None => self.answer = Some(Answer::new(question, None)),
        }
    }

    pub fn is_answered(&self, world: &World, command: &Command) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.question.is(command, world))
    }

    /// The latest outlook of the very command that is aimed.
    pub fn outlook(&self) -> Option<&Outlook> {
        self.answer.as_ref().filter(|answer| Some(&answer.question.command) == self.aimed.as_ref())?.outlook.as_ref()
    }

    /// Whether the command has an outlook, or is about to.
    pub fn is_telling(&self) -> bool {
        self.work.is_some() || self.answer.as_ref().is_some_and(|answer| answer.outlook.is_some())
    }

    /// New land and links go in `ground`, a place kept for them beneath the settlements.
    pub fn draw(&self, canvas: &mut Canvas<'_>, world: &World, courses: &mut Courses, ground: ShapeIdx) {
        let is_shown =
            |answer: &&Answer| self.aimed.as_ref().is_some_and(|aimed| is_near(aimed, &answer.question.command));
        let Some(Answer { question, outlook: Some(outlook), raised, sunk, vines, .. }) =
            self.answer.as_ref().filter(is_shown)
        else {
            return;
        };
        let mut routes = |links| Vec::from_iter(<[Link]>::iter(links).map(|link| courses.route(link, world)));
        let [linked, unlinked, cut] = [&outlook.linked[..], &outlook.unlinked, &outlook.cut].map(&mut routes);
        let offered = routes(outlook.site.as_ref().map_or(&[], |site| &site.links));
        let marks = vec![
            raised.fill(canvas, NEW_LAND.gamma_multiply(0.8)),
            raised.shore(canvas, theme::TEXT),
            vines.fill(canvas, NEW_VINES.gamma_multiply(0.8)),
            sunk.fill(canvas, NEW_WATER.gamma_multiply(0.85)),
            sunk.shore(canvas, theme::TEXT),
            links::proposed(canvas, &offered, false, Color32::WHITE),
            links::proposed(canvas, &unlinked, true, theme::BAD),
            links::proposed(canvas, &cut, true, theme::BAD),
            links::proposed(canvas, &linked, true, theme::GOOD),
        ];
        canvas.painter.set(ground, Shape::Vec(marks));
        if let Command::Cast { power: Power::Volcano, at, .. } = question.command {
            draw_cone(canvas, at, !outlook.vines.is_empty());
        }
        wares::draw_changes(canvas, world, &outlook.changes, None);
        for (routes, icon, rim) in [
            (unlinked, Icon::Close, theme::BAD),
            (cut, Icon::Earthquake, theme::BAD),
            (linked, Icon::Plus, theme::GOOD),
        ] {
            for route in routes {
                let along = route.link.closed.map_or(route.course.length() / 2.0, |it| route.course.distance_to(it.at));
                let point = links::in_the_clear(canvas, &route.course, along);
                links::draw_sign(canvas, point, icon, [rim, theme::TEXT]);
            }
        }
        if let Some(site) = &outlook.site {
            let is_news = |later: &&Change| outlook.changes.iter().all(|change| change.id != later.id);
            let later = Vec::from_iter(site.changes.iter().filter(is_news).copied());
            wares::draw_changes(canvas, world, &later, Some(Icon::Boat));
            sites::draw_plot(canvas, site.at, true);
            let hut = Rect::from_center_size(canvas.camera.to_screen(site.at), Vec2::splat(24.0));
            let wares = sites::wares_of(world, site);
            let pill = wares.paint(canvas, wares.place(hut), Some(theme::GOLD));
            canvas.caption(hut.union(pill), "Settlers could land", theme::GOLD);
        }
    }
}

/// A volcano where one would stand, and beside it the good that would grow on its slopes.
fn draw_cone(canvas: &Canvas<'_>, at: Cell, has_vines: bool) {
    let (middle, side) = (canvas.camera.to_screen(at), canvas.points(5.5).clamp(22.0, 64.0));
    let cone = Rect::from_center_size(middle - Vec2::Y * 0.1 * side, Vec2::splat(side));
    Icon::Volcano.paint(&canvas.painter, cone.translate(Vec2::splat(1.2)), theme::INK);
    Icon::Volcano.paint(&canvas.painter, cone, theme::TEXT);
    if has_vines {
        emblems::paint_good(&canvas.painter, cone.right_bottom() + Vec2::X * 3.0, 7.5, Good::Wine);
    }
}
