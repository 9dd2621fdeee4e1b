//! Hands a frame of the ground to the GPU, through one of egui's paint callbacks. WebGL2 is enough for all of it.

mod pipelines;
mod reduced;
mod resolution;
mod surface;
// naga has all three of its writers only there.
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use bytemuck::{Pod, Zeroable};
use eframe::egui::mutex::Mutex;
use eframe::egui::{Color32, Context, Id, PaintCallbackInfo, Pos2, Rect, Shape, Vec2};
use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, ScreenDescriptor};
use eframe::{CreationContext, wgpu};
use web_time::Instant;

use super::ground::{Layer, Texels, TileIndex};
use pipelines::Pipelines;
pub use resolution::Detail;
use resolution::Governor;
use surface::Surface;

/// The most decals drawn in a frame.
const MAX_DECALS: usize = 512;
/// The side of the blocks that the ground is drawn in, in cells, unless the view would hold too many.
const BLOCK_SIDE: f32 = 4.0;
const MAX_BLOCKS: f32 = 20_000.0;

/// The side of a block, and how many across and down cover this part of the map.
pub fn blocks_over(shown: Rect) -> (f32, Vec2) {
    let fine = shown.area() < MAX_BLOCKS * BLOCK_SIDE * BLOCK_SIDE;
    let side = if fine { BLOCK_SIDE } else { shown.size().max_elem() };
    (side, (shown.size() / side).ceil() + Vec2::splat(1.0))
}

/// Builds the shaders, if there is a GPU. Without one, a scene draws everything but its ground.
pub fn install(creation: &CreationContext<'_>) {
    if let Some(state) = &creation.wgpu_render_state {
        let pipelines = Pipelines::new(&state.device, &state.queue, state.target_format);
        let resources = Resources { pipelines, surfaces: Vec::new(), governor: Governor::default(), last_frame: None };
        state.renderer.write().callback_resources.insert(resources);
        let largest_side = state.device.limits().max_texture_dimension_2d;
        creation.egui_ctx.data_mut(|data| data.insert_temp(Id::NULL, Present { largest_side }));
    }
}

/// Has scenes bake their textures whether or not anything will draw them, as a benchmark needs.
pub fn bake_without_gpu(ctx: &Context) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, Present { largest_side: u32::MAX }));
}

/// Whether the GPU's textures can hold this map; `None` without a GPU.
pub fn has_room_for(ctx: &Context, map: terra_world::Rect) -> Option<bool> {
    let gpu = ctx.data(|data| data.get_temp::<Present>(Id::NULL))?;
    Some(map.width.max(map.height).unsigned_abs() <= gpu.largest_side)
}

#[derive(Clone)]
struct Present {
    largest_side: u32,
}

/// `View` in `common.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Uniforms {
    pub origin: [f32; 2],
    pub span: [f32; 2],
    pub map_size: [f32; 2],
    pub pixel: f32,
    pub seconds: f32,
    pub daylight: [f32; 3],
    pub unit: f32,
    pub grain: [f32; 2],
    pub block: f32,
    pub blocks_across: f32,
    pub border: f32,
    pub country: f32,
    pub padding: [f32; 2],
}

/// The effects of `decal.wgsl`. Lengths are in cells.
#[derive(Clone, Copy)]
pub enum Effect {
    Glow,
    Miasma,
    Wave { crest: f32 },
    Storm { reach: f32 },
    Cone { crater: f32 },
    Upwelling,
    Shade,
}

/// One round effect on the map.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Decal {
    centre: [f32; 2],
    form: [f32; 3],
    colour: [f32; 4],
}

impl Decal {
    pub fn new(effect: Effect, centre: Pos2, radius: f32, colour: Color32, opacity: f32) -> Self {
        let (kind, figure) = match effect {
            Effect::Glow => (0.0, 0.0),
            Effect::Miasma => (1.0, 0.0),
            Effect::Wave { crest } => (2.0, crest),
            Effect::Storm { reach } => (3.0, reach),
            Effect::Cone { crater } => (4.0, crater),
            Effect::Upwelling => (5.0, 0.0),
            Effect::Shade => (6.0, 0.0),
        };
        let [red, green, blue, _] = colour.to_normalized_gamma_f32();
        Self { centre: centre.into(), form: [kind, radius, figure], colour: [red, green, blue, opacity] }
    }
}

/// Tiles that wait to be uploaded. They stay here until a frame is really drawn, which a pass of egui need not be.
/// A map's textures live as long as its outbox.
pub type Outbox = Mutex<BTreeMap<(Layer, TileIndex), Texels>>;

/// All that the GPU needs to draw the ground once.
pub struct Frame {
    pub outbox: Arc<Outbox>,
    pub uniforms: Uniforms,
    /// How many blocks cover the view.
    pub blocks: u32,
    pub bare_cells: bool,
    pub laws: bool,
    pub decals: Vec<Decal>,
    /// The view's size on the screen.
    pub pixels: Vec2,
    pub detail: Detail,
    /// Counts egui's frames, not all of which are drawn.
    pub number: u64,
    /// Another frame is to follow at once, so the time until then is what this one costs.
    pub asks_for_next: bool,
}

impl Frame {
    pub fn into_shape(mut self, rect: Rect) -> Shape {
        self.decals.truncate(MAX_DECALS);
        Callback::new_paint_callback(rect, self).into()
    }

    fn place_in(&self, resources: &Resources) -> Option<usize> {
        resources.surfaces.iter().position(|(owner, _)| owner.as_ptr() == Arc::as_ptr(&self.outbox))
    }
}

struct Resources {
    pipelines: Pipelines,
    surfaces: Vec<(Weak<Outbox>, Surface)>,
    governor: Governor,
    /// The number of the last frame that asked for another, and when it was drawn.
    last_frame: Option<(u64, Instant)>,
}

impl Resources {
    /// Notes how long the last frame took, and says how finely to paint this one.
    fn scale_for(&mut self, frame: &Frame, pixels_per_point: f32) -> f32 {
        if let Some((_, drawn)) = self.last_frame.take_if(|(number, _)| *number + 1 == frame.number) {
            self.governor.observe(drawn.elapsed().as_secs_f32(), pixels_per_point);
        }
        if frame.asks_for_next && frame.detail == Detail::Automatic {
            self.last_frame = Some((frame.number, Instant::now()));
        }
        self.governor.scale(frame.detail, pixels_per_point)
    }
}

impl CallbackTrait for Frame {
    fn prepare(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        screen: &ScreenDescriptor,
        encoder: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        let Some(resources) = resources.get_mut::<Resources>() else { return Vec::new() };
        resources.surfaces.retain(|(owner, _)| owner.strong_count() > 0);
        let place = self.place_in(resources).unwrap_or_else(|| {
            let size = self.uniforms.map_size.map(|side| side as u32);
            let surface = Surface::new(device, &resources.pipelines, size, self.uniforms.country > 0.0);
            resources.surfaces.push((Arc::downgrade(&self.outbox), surface));
            resources.surfaces.len() - 1
        });
        let scale = resources.scale_for(self, screen.pixels_per_point);
        let surface = &mut resources.surfaces[place].1;
        surface.upload(queue, self, scale);
        surface.prepare(device, encoder, &resources.pipelines, self, scale);
        Vec::new()
    }

    fn paint(&self, _: PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, resources: &CallbackResources) {
        if let Some(resources) = resources.get::<Resources>()
            && let Some(place) = self.place_in(resources)
        {
            resources.surfaces[place].1.draw(pass, &resources.pipelines, self);
        }
    }
}
