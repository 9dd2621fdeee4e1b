//! What the inspector says of a settlement in Peoples: its goods, what would help it most, its people and its past.

use eframe::egui::{Color32, Label, RichText, Sense, Ui, Vec2};
use terra_world::{Counsel, Good, Goods, Holding, Settlement, SettlementId, Tier, World};

use super::{customs_panel, words};
use crate::app::{emblems, hand, theme};

const GOOD_RADIUS: f32 = 9.0;
/// The newest lines of a biography that are shown.
const LIFE_LINES: usize = 3;

/// The settlement, what each makes and has, and how many links are open.
type Occasion = (SettlementId, Vec<(Good, Goods)>, usize);

/// Keeps the counsel for one settlement, which takes milliseconds to find, until trade changes.
#[derive(Default)]
pub struct Counsellor {
    made_for: Option<Occasion>,
    counsel: Option<Counsel>,
}

impl Counsellor {
    pub fn ask(&mut self, world: &World, id: SettlementId) -> Option<&Counsel> {
        let trade = world.holdings().iter().map(|holding| (holding.good, holding.goods)).collect();
        let made_for = Some((id, trade, world.links().iter().filter(|link| link.is_open()).count()));
        if self.made_for != made_for {
            (self.made_for, self.counsel) = (made_for, world.proven_counsel(id));
        }
        self.counsel.as_ref()
    }
}

/// Its own good, and then each that it gets, with who sends it.
pub fn goods(ui: &mut Ui, world: &World, town: &Settlement, holding: &Holding) {
    let open = world.links().iter().filter(|link| link.is_open());
    let neighbours: Vec<_> = open.filter_map(|link| world.holding(link.beyond(town.id)?)).collect();
    let imports = holding.goods.iter().filter(|&good| good != holding.good);
    for good in [holding.good].into_iter().chain(imports) {
        let supplier = neighbours.iter().find(|other| other.good == good).and_then(|other| world.settlement(other.id));
        let text = match supplier {
            _ if good == holding.good => format!("Makes {}, from {}", good.name(), good.source()),
            Some(supplier) => format!("{} from {}", good.title(), supplier.name),
            None => format!("{}, by its custom", good.title()),
        };
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(2.0 * GOOD_RADIUS), Sense::hover());
            emblems::paint_good(ui.painter(), rect.center(), GOOD_RADIUS, good);
            ui.add(Label::new(RichText::new(text).small()).truncate());
        });
    }
}

/// Why it does not grow, or when it will fall.
pub fn want(world: &World, town: &Settlement, holding: &Holding) -> (String, Color32) {
    if let Some(falls_at) = holding.falls_at {
        let (needed, left) =
            (world.goods_needed(town, town.tier), words::seconds(falls_at.saturating_sub(world.now())));
        return (format!("Shrinks in {left}: a {} needs {needed} goods.", town.tier.name()), theme::BAD);
    }
    let next = Tier::ALL.get(town.tier as usize + 1).copied().unwrap_or(town.tier);
    (format!("Not growing: a {} needs {} goods.", next.name(), world.goods_needed(town, next)), theme::DROUGHT)
}

pub fn counsel(ui: &mut Ui, town: &Settlement, counsel: &Counsel, is_clickable: bool) {
    ui.label(RichText::new(&counsel.text).small().color(theme::GOLD));
    if counsel.command.is_some() && is_clickable {
        ui.label(RichText::new(format!("{} {} to see where.", hand::words(ui, "Click"), town.name)).small().weak());
    }
}

pub fn people(ui: &mut Ui, world: &World, town: &Settlement) {
    let Some(nation) = world.nation_of(town.id) else { return };
    let custom = nation.custom.map_or_else(String::new, |custom| format!(", {}", custom.title().to_lowercase()));
    ui.horizontal(|ui| {
        customs_panel::banner(ui, nation.banner);
        ui.add(Label::new(RichText::new(format!("Of the {}{custom}", nation.name)).small()).truncate());
    });
}

/// How it began, and what has happened to it lately.
pub fn biography(world: &World, id: SettlementId) -> Option<String> {
    let (first, rest) = world.biography(id).split_first()?;
    let lately = &rest[rest.len().saturating_sub(LIFE_LINES)..];
    Some(Vec::from_iter([first].into_iter().chain(lately).map(|entry| &*entry.text)).join(" "))
}
