//! The pill at a settlement's foot: the good that it makes, then a pip for each other good that it has or lacks.

use eframe::egui::{Color32, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use terra_world::{Change, Good, Goods, Holding, Nation, Settlement, TICKS_PER_SECOND, Tier, World};

use super::canvas::{BADGE, Canvas, SMALL_BADGE, Threat};
use super::towns;
use crate::app::icons::Icon;
use crate::app::{emblems, theme};

/// Pills show from the first of these zooms on, and grow at each of the others.
const LEAST_ZOOM: f32 = 2.6;
const ROOMY_ZOOM: f32 = 5.6;
const CLOSE_ZOOM: f32 = 11.0;
/// The most settlements that get a warning.
const MAX_WARNINGS: usize = 12;

#[derive(Clone, Copy)]
pub enum Scale {
    Small,
    Usual,
    /// With an icon on every pip.
    Large,
}

/// What a pill shows.
#[derive(Clone, Copy)]
pub struct Wares {
    pub good: Good,
    pub goods: Goods,
    /// How many a city needs.
    pub needed: usize,
    pub scale: Scale,
    /// A sign that stands in place of the pips.
    pub summary: Option<Icon>,
}

impl Wares {
    pub fn of(canvas: &Canvas<'_>, world: &World, town: &Settlement, holding: &Holding) -> Self {
        let needed = world.goods_needed(town, Tier::City);
        let scale = match canvas.camera.zoom() {
            CLOSE_ZOOM.. => Scale::Large,
            ROOMY_ZOOM.. => Scale::Usual,
            _ => Scale::Small,
        };
        Self { good: holding.good, goods: holding.goods, needed, scale, summary: None }
    }

    /// Of its own good, and of a pip.
    fn radii(self) -> (f32, f32) {
        match self.scale {
            Scale::Small => (6.5, 2.5),
            Scale::Usual => (7.5, 3.2),
            Scale::Large => (9.0, emblems::LEAST_PIP_WITH_ICON),
        }
    }

    fn others(self) -> (Goods, usize) {
        let others = self.goods.without(self.good.into());
        (others, others.count().max(self.needed.saturating_sub(1)))
    }

    pub fn size(self) -> Vec2 {
        let (own, pip) = self.radii();
        let rest =
            if self.summary.is_some() { self.sign_side() - 1.0 } else { emblems::pips_width(pip, self.others().1) };
        vec2(2.0 * own + 4.5 + rest, 2.0 * own)
    }

    fn sign_side(self) -> f32 {
        2.0 * self.radii().1 + 4.0
    }

    /// Returns what it covers.
    pub fn paint(self, canvas: &Canvas<'_>, centre: Pos2, rim: Option<Color32>) -> Rect {
        let ((own, pip), (others, pips)) = (self.radii(), self.others());
        let pill = Rect::from_center_size(centre, self.size());
        let tray = pill.shrink2(vec2(0.0, own - pip - 2.2));
        let rim = rim.map_or(Stroke::NONE, |colour| Stroke::new(1.4, colour));
        canvas.painter.rect(tray, own, theme::SOLID, rim, StrokeKind::Outside);
        emblems::paint_good(&canvas.painter, pos2(pill.left() + own, centre.y), own, self.good);
        let rest = pos2(pill.left() + 2.0 * own + 2.0, centre.y);
        if let Some(sign) = self.summary {
            let side = self.sign_side();
            sign.paint(
                &canvas.painter,
                Rect::from_center_size(rest + Vec2::X * (side / 2.0 - 1.0), Vec2::splat(side)),
                theme::GOLD,
            );
        } else {
            emblems::paint_pips(&canvas.painter, rest + Vec2::X * pip, pip, others, pips);
        }
        pill
    }

    /// Where it goes under a settlement.
    pub fn place(self, outline: Rect) -> Pos2 {
        outline.center_bottom() + Vec2::DOWN * (self.size().y / 2.0 - 2.0)
    }
}

/// Draws each settlement's pill and banner. Returns what each pill covers, in their order.
pub fn draw(canvas: &mut Canvas<'_>, world: &World, visible: &[&Settlement], focus: Option<&Settlement>) -> Vec<Rect> {
    let has_room = canvas.camera.zoom() >= LEAST_ZOOM && visible.len() <= towns::CROWD && world.past().is_none();
    let pill = |town: &&Settlement| {
        let is_focus = focus.is_some_and(|focus| focus.id == town.id);
        let Some(holding) = world.holding(town.id).filter(|_| has_room || is_focus) else { return Rect::NOTHING };
        let outline = towns::outline(canvas, town);
        let mut wares = Wares::of(canvas, world, town, holding);
        if is_focus {
            wares.scale = Scale::Large;
        }
        let is_enough = holding.goods.count() >= wares.needed;
        // From afar, a city with all that it needs shows no pips.
        let is_far = !matches!(wares.scale, Scale::Large);
        if is_enough && is_far && town.tier == Tier::City {
            wares.summary = Some(Icon::City);
        }
        let rim = if holding.falls_at.is_some() { Some(theme::BAD) } else { is_enough.then_some(theme::GOLD) };
        let mut pill = wares.paint(canvas, wares.place(outline), rim);
        if let Some(nation) =
            world.nation_of(town.id).filter(|nation| !is_far || flies_banner(world, town, nation, focus))
        {
            let size = vec2(0.72, 1.0) * (pill.height() + 1.0);
            let banner = Rect::from_min_size(pill.left_top() - vec2(size.x + 1.5, 0.0), size);
            emblems::paint_banner(&canvas.painter, banner, nation.banner);
            pill.min.x = banner.left();
        }
        canvas.taken.push(pill);
        pill
    };
    visible.iter().map(pill).collect()
}

/// A history has many settlements, so from afar only a people's oldest flies the banner, until one is asked about.
fn flies_banner(world: &World, town: &Settlement, nation: &Nation, focus: Option<&Settlement>) -> bool {
    let oldest = world.holdings().iter().find(|holding| holding.nation == Some(nation.id));
    let is_asked_about = focus.and_then(|focus| world.nation_of(focus.id)).is_some_and(|other| other.id == nation.id);
    world.difficulty().is_some() || is_asked_about || oldest.is_some_and(|oldest| oldest.id == town.id)
}

/// A countdown over each settlement that is about to lose a tier for want of goods.
pub fn draw_warnings(canvas: &mut Canvas<'_>, world: &World, focus: Option<&Settlement>) {
    let falling = |holding: &Holding| Some((world.settlement(holding.id)?, holding.falls_at?));
    let wanting = world.holdings().iter().filter(|holding| holding.falls_at.is_some()).filter_map(falling);
    // A game's settlements are few, and each matters. A Sandbox warns only of those in view.
    let matters = |town: &Settlement| world.difficulty().is_some() || canvas.shows_cell(town.at);
    let wanting = Vec::from_iter(wanting.filter(|(town, _)| matters(town)).take(MAX_WARNINGS));
    let mut countdowns = Vec::new();
    for &(town, falls_at) in &wanting {
        let left = falls_at.saturating_sub(world.now());
        let outline = towns::outline(canvas, town);
        let point = outline.right_top() + vec2(2.0, 0.0);
        let badge = canvas.alert(point, SMALL_BADGE, Icon::Want, theme::BAD, Threat::Coming);
        let share = left as f32 / world.rules().trade.patience as f32;
        canvas.arc(badge, SMALL_BADGE + 3.0, [0.0, share.min(1.0)], 2.2, theme::TEXT);
        let seconds = left.div_ceil(TICKS_PER_SECOND);
        let text = if focus.is_some_and(|focus| focus.id == town.id) {
            format!("Too few goods: shrinks in {seconds} s")
        } else if wanting.len() == 1 || canvas.camera.zoom() >= CLOSE_ZOOM {
            format!("Shrinks in {seconds} s")
        } else {
            format!("{seconds} s")
        };
        countdowns.push((Rect::from_center_size(badge, Vec2::splat(2.0 * BADGE)), text));
    }
    countdowns.into_iter().for_each(|(badge, text)| canvas.caption(badge, &text, theme::BAD));
}

/// Over each settlement that would change, the good that it would turn to, and those that it would gain or lose.
/// `occasion` is a sign for what must happen first.
pub fn draw_changes(canvas: &mut Canvas<'_>, world: &World, changes: &[Change], occasion: Option<Icon>) {
    for change in changes {
        let Some(town) = world.settlement(change.id).filter(|town| canvas.shows_cell(town.at)) else { continue };
        let ((made, makes), (had, has)) = (change.good, change.goods);
        let mut signs = Vec::new();
        let (mut gained, mut lost) = (has.without(had), had.without(has));
        if made != makes {
            signs.extend([Sign::Good(made), Sign::Mark(Icon::Becomes, theme::TEXT), Sign::Good(makes)]);
            (gained, lost) = (gained.without(makes.into()), lost.without(made.into()));
        }
        for (goods, icon, colour) in [(gained, Icon::Plus, theme::GOOD), (lost, Icon::Minus, theme::BAD)] {
            signs.extend((goods.count() > 0).then_some(Sign::Mark(icon, colour)));
            signs.extend(goods.iter().map(Sign::Good));
        }
        if change.limit.0 < Tier::City && change.limit.1 == Tier::City {
            signs.push(Sign::Mark(Icon::City, theme::GOLD));
        }
        if let Some(occasion) = occasion.filter(|_| !signs.is_empty()) {
            signs.insert(0, Sign::Mark(occasion, theme::AQUA));
        }
        let colour = [theme::BAD, theme::TEXT, theme::GOOD][(1 + has.count().cmp(&had.count()) as i8) as usize];
        draw_signs(canvas, towns::outline(canvas, town), &signs, colour);
    }
}

enum Sign {
    Good(Good),
    Mark(Icon, Color32),
}

/// A row of signs in a bubble, whose tail points at its `owner`.
fn draw_signs(canvas: &mut Canvas<'_>, owner: Rect, signs: &[Sign], colour: Color32) {
    const PITCH: f32 = 17.0;
    if signs.is_empty() {
        return;
    }
    let size = vec2(PITCH * signs.len() as f32 + 6.0, 22.0);
    let Some(bubble) = canvas.beside(owner.expand(3.0), size) else { return };
    let root = bubble.clamp(owner.center());
    let toward = (owner.center() - root).normalized();
    canvas.arrowhead(root + toward * 8.0, toward * 9.0, colour);
    canvas.painter.rect(bubble, size.y / 2.0, theme::SOLID, Stroke::new(1.5, colour), StrokeKind::Outside);
    for (place, sign) in signs.iter().enumerate() {
        let centre = bubble.left_center() + Vec2::X * (3.0 + PITCH * (place as f32 + 0.5));
        match *sign {
            Sign::Good(good) => emblems::paint_good(&canvas.painter, centre, 8.0, good),
            Sign::Mark(icon, ink) => {
                icon.paint(&canvas.painter, Rect::from_center_size(centre, Vec2::splat(16.0)), ink)
            }
        }
    }
    canvas.taken.push(bubble);
}
