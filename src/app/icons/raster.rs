//! Turns vector drawings into textures, once for each size at which they are shown.

use std::fmt::Debug;
use std::hash::Hash;

use eframe::egui::{ColorImage, Context, Id, TextureHandle, TextureId, TextureOptions};
use resvg::{tiny_skia, usvg};

/// The texture of a square drawing, `pixels` a side. `svg` is only called the first time that `key` has this size.
pub fn texture(ctx: &Context, key: impl Hash + Debug, pixels: u32, svg: impl FnOnce() -> String) -> TextureId {
    if let Some(known) = known(ctx, &key, pixels) {
        return known;
    }
    let image = rasterise(&svg(), pixels).unwrap_or_else(|| ColorImage::from_rgba_premultiplied([1, 1], &[0; 4]));
    let handle = ctx.load_texture("drawing", image, TextureOptions::LINEAR);
    let texture = handle.id();
    ctx.data_mut(|data| data.insert_temp(id_of(key, pixels), handle));
    texture
}

/// The texture, if it has been made.
pub fn known(ctx: &Context, key: impl Hash + Debug, pixels: u32) -> Option<TextureId> {
    ctx.data(|data| data.get_temp::<TextureHandle>(id_of(key, pixels))).map(|handle| handle.id())
}

fn id_of(key: impl Hash + Debug, pixels: u32) -> Id {
    Id::unique(("drawing", key, pixels))
}

/// The pixels of a square drawing; `None` if it is malformed or `pixels` is 0.
pub fn rasterise(svg: &str, pixels: u32) -> Option<ColorImage> {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default()).ok()?;
    let mut pixmap = tiny_skia::Pixmap::new(pixels, pixels)?;
    let scale = pixels as f32 / tree.size().width();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Some(ColorImage::from_rgba_premultiplied([pixels as usize; 2], pixmap.data()))
}
