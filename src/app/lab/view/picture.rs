//! The cells in view as a texture, made again only when they or the view change.
//!
//! A cell's age is read from the last few generations shown, so it stays right through pans, zooms and undo.

use std::sync::Arc;

use eframe::egui::{self, Color32, ColorImage, Painter, TextureHandle, TextureOptions, Vec2};
use terra_life::{Automaton, Cells, Grid, Rect, States, Universe};

use super::camera::{Camera, Texels};
use super::hexagons;
use crate::app::lab::model::Document;
use crate::app::theme;

/// From newborn to old: warm and light to cool and dark, so that it also reads in greyscale.
const AGES: [Color32; 9] = [
    Color32::from_rgb(0xFF, 0xE3, 0x9A),
    Color32::from_rgb(0xD9, 0xE3, 0x9C),
    Color32::from_rgb(0xA9, 0xE0, 0xB4),
    theme::AQUA,
    Color32::from_rgb(0x6E, 0xC8, 0xD6),
    Color32::from_rgb(0x62, 0xBA, 0xDC),
    Color32::from_rgb(0x5A, 0xAC, 0xE0),
    Color32::from_rgb(0x56, 0x9F, 0xE0),
    Color32::from_rgb(0x54, 0x93, 0xDE),
];
/// The glow that a cell leaves for a few generations after it dies.
const EMBERS: [Color32; 3] =
    [Color32::from_rgb(0x1E, 0x3A, 0x60), Color32::from_rgb(0x17, 0x2F, 0x50), Color32::from_rgb(0x11, 0x26, 0x41)];
/// After a longer leap it would be a ghost of something long gone.
const EMBER_GENERATIONS: u32 = 24;
const FLOATING: Color32 = Color32::from_rgb(0xFF, 0xA8, 0xC8);
/// Softer than a single live cell, since it fills the window.
const LIVE_BACKGROUND: Color32 = Color32::from_rgb(0x6F, 0xA9, 0xC4);
/// The texels that ages may take in all. A larger picture looks fewer generations back.
const AGE_BUDGET: u64 = 2_000_000;
const MOST_HALOES: f32 = 12_000.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Colouring {
    pub by_age: bool,
    /// A background that would flash is drawn as dead, with the cells that differ from it.
    pub steady: bool,
}

/// The cells in view that were dead in the generation shown before.
#[derive(Clone, Copy)]
pub struct Births {
    pub count: u32,
    /// Their mean place, from -1 on the left of the window to 1 on the right.
    pub pan: f32,
}

#[derive(Default)]
pub struct Picture {
    made_for: Option<(u64, Texels, Colouring)>,
    /// Only the texels that hold something, and their texture.
    area: Option<Rect>,
    texture: Option<TextureHandle>,
    /// The texture's colours, from which hexagons are drawn.
    image: Arc<ColorImage>,
    /// No cell of the present generation is in view.
    pub shows_nothing: bool,
}

/// Whether cells are shown in the colours of their states, and so not by their age.
pub fn has_own_colours(automaton: &Automaton) -> bool {
    automaton.states() > 2 || automaton.rule_file().is_some()
}

/// The colour of each state.
pub fn colours(automaton: &Automaton) -> Vec<Color32> {
    automaton.colours().into_iter().map(|[red, green, blue]| Color32::from_rgb(red, green, blue)).collect()
}

impl Picture {
    pub fn paint(
        &mut self,
        painter: &Painter,
        camera: &Camera,
        document: &Document,
        colouring: Colouring,
    ) -> Option<Births> {
        let universe = document.universe();
        let in_negative = universe.background() && !(colouring.steady && universe.automaton().strobes());
        let wanted = Some((document.revision(), camera.texels(), colouring));
        let mut births = None;
        if std::mem::replace(&mut self.made_for, wanted) != wanted {
            births = self.make(painter.ctx(), document, camera.texels(), colouring.by_age, in_negative);
        }
        if in_negative {
            painter.rect_filled(camera.canvas(), 0.0, LIVE_BACKGROUND);
        }
        if has_own_colours(universe.automaton()) {
            painter.rect_filled(camera.canvas(), 0.0, colours(universe.automaton())[0]);
        }
        match self.area.zip(self.texture.as_ref()) {
            Some((area, _)) if camera.shows_hexagons() => drop(painter.add(hexagons::cells(camera, area, &self.image))),
            Some((area, texture)) => drop(painter.add(camera.textured(area, texture.id(), Vec2::splat(1.0)))),
            None => {}
        }
        births
    }

    fn make(
        &mut self,
        ctx: &egui::Context,
        document: &Document,
        texels: Texels,
        by_age: bool,
        in_negative: bool,
    ) -> Option<Births> {
        let (universe, timeline) = (document.universe(), &document.state().timeline);
        let (now, floating) = (&universe.states().occupied(), document.floating().map(States::occupied));
        let earlier = || timeline.recent().map(Universe::cells);
        let is_warm =
            |then: &&Universe| document.universe().generation() - then.generation() <= EMBER_GENERATIONS.into();
        let embers = timeline.recent().take(EMBERS.len()).take_while(is_warm).count();
        self.shows_nothing = true;
        let shown = [now].into_iter().chain(&floating).chain(earlier().take(embers));
        self.area = shown.filter_map(|cells| texels.within(cells.bounds()?.into())).reduce(around);
        let tight = self.area?;
        let area = Rect::new(tight.x - 1, tight.y - 1, tight.width + 2, tight.height + 2);
        self.area = Some(area);
        let raster = |cells: &Cells| cells.raster(area.x, area.y, texels.zoom, area.width as u32, area.height as u32);
        let colours = has_own_colours(universe.automaton()).then(|| colours(universe.automaton()));
        let shows_age = by_age && !in_negative && colours.is_none();
        let depth = if shows_age { (AGE_BUDGET / (area.width * area.height)).max(1) } else { 1 };
        let (now, earlier): (_, Vec<_>) = (raster(now), earlier().take(depth as usize).map(raster).collect());

        self.shows_nothing = now.population() == 0;
        let mut image = ColorImage::filled([area.width as usize, area.height as usize], Color32::TRANSPARENT);
        if let Some(colours) = &colours {
            paint_states(&mut image, universe.states(), area, texels.zoom, colours);
        } else if shows_age {
            paint_ages(&mut image, &now, &earlier, embers);
        } else {
            stamp(&mut image, &now, if in_negative { theme::BACKDROP } else { theme::TEXT });
        }
        if (texels.zoom > 0 || texels.pixels == 1) && !in_negative {
            paint_haloes(&mut image, &now);
        }
        if let Some(floating) = document.floating() {
            let tinted =
                |colours: Vec<Color32>| colours.iter().map(|colour| colour.lerp_to_gamma(FLOATING, 0.3)).collect();
            paint_states(&mut image, floating, area, texels.zoom, &colours.map_or(vec![FLOATING; 2], tinted));
        }
        self.image = Arc::new(image);
        let image = self.image.clone();
        match &mut self.texture {
            Some(texture) => texture.set(image, TextureOptions::NEAREST),
            None => self.texture = Some(ctx.load_texture("cells", image, TextureOptions::NEAREST)),
        }

        let born = combined(&now, earlier.first()?, |now, before| now & !before);
        let (count, sum) = born.live_cells().fold((0, 0.0), |(count, sum), (x, _)| (count + 1, sum + f64::from(x)));
        let across = ((area.x - texels.area.x) as f64 + sum / f64::from(count.max(1))) / texels.area.width as f64;
        Some(Births { count, pan: (2.0 * across - 1.0) as f32 })
    }
}

fn around(a: Rect, b: Rect) -> Rect {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    let (right, bottom) =
        ((a.x + a.width as i64).max(b.x + b.width as i64), (a.y + a.height as i64).max(b.y + b.height as i64));
    Rect::new(x, y, right.abs_diff(x), bottom.abs_diff(y))
}

fn paint_states(image: &mut ColorImage, states: &States, area: Rect, zoom: u32, colours: &[Color32]) {
    let states = states.raster(area.x, area.y, zoom, area.width as u32, area.height as u32);
    for (pixel, state) in image.pixels_mut().iter_mut().zip(states).filter(|&(_, state)| state != 0) {
        *pixel = colours.get(usize::from(state)).copied().unwrap_or(FLOATING);
    }
}

fn paint_ages(image: &mut ColorImage, now: &Grid, earlier: &[Grid], embers: usize) {
    for (generation, colour) in earlier.iter().zip(EMBERS).take(embers).rev() {
        stamp(image, &combined(generation, now, |then, now| then & !now), colour);
    }
    let mut survivors = now.clone();
    for (generation, colour) in earlier.iter().zip(AGES) {
        stamp(image, &combined(&survivors, generation, |survivors, then| survivors & !then), colour);
        survivors = combined(&survivors, generation, |survivors, then| survivors & then);
    }
    stamp(image, &survivors, AGES[earlier.len().min(AGES.len() - 1)]);
}

/// Far out a pattern is dust, and a speck of one pixel is hard to see. The fewer there are, the more they glow.
fn paint_haloes(image: &mut ColorImage, specks: &Grid) {
    let strength = 0.75 * (1.0 - specks.population() as f32 / MOST_HALOES).powi(3);
    for (x, y) in specks.live_cells().take_while(|_| strength > 0.0) {
        let glow = image[(x as usize, y as usize)].gamma_multiply(strength);
        for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
            if specks.contains(x, y) && !specks.get(x, y) {
                image[(x as usize, y as usize)] = glow;
            }
        }
    }
}

fn combined(a: &Grid, b: &Grid, word: impl Fn(u64, u64) -> u64) -> Grid {
    let (mut result, mut row) = (Grid::new(a.width(), a.height()), Vec::new());
    for y in 0..a.height() {
        row.clear();
        row.extend(a.row(y).iter().zip(b.row(y)).map(|(&a, &b)| word(a, b)));
        result.set_row(y, &row);
    }
    result
}

fn stamp(image: &mut ColorImage, cells: &Grid, colour: Color32) {
    cells.live_cells().for_each(|(x, y)| image[(x as usize, y as usize)] = colour);
}
