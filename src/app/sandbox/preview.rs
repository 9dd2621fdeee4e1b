//! A picture of what a dialog would make, redrawn in the background as the choices change.

use eframe::egui::{
    ColorImage, Context, Image, Label, Rect, Response, RichText, Sense, Spinner, TextureHandle, TextureOptions, Ui,
    Vec2,
};
use terra_atlas::{Error, Picture, Task};

use crate::app::editor::job_of;
use crate::app::{room, theme};
use crate::platform::Job;
use crate::words::capitalised;

const COMPLAINT_MARGIN: f32 = 24.0;

pub struct Preview<Choices> {
    /// What the picture shows, or is about to.
    drawn: Option<Choices>,
    job: Option<Job<Result<ColorImage, Error>>>,
    texture: Option<TextureHandle>,
    /// Why the last picture could not be drawn.
    pub complaint: Option<String>,
}

impl<Choices: Clone + PartialEq> Preview<Choices> {
    pub fn new() -> Self {
        Self { drawn: None, job: None, texture: None, complaint: None }
    }

    /// One picture is drawn at a time, so that dragging a slider does not pile up work.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        room: Vec2,
        choices: &Choices,
        draw: impl FnOnce() -> Task<Result<Picture, Error>>,
    ) {
        if let Some(result) = self.job.as_mut().and_then(Job::poll) {
            self.complaint = result.as_ref().err().map(capitalised);
            (self.job, self.texture) = (None, result.ok().map(|image| texture(ui.ctx(), image)));
        }
        if self.job.is_none() && self.drawn.as_ref() != Some(choices) {
            self.drawn = Some(choices.clone());
            self.job = Some(job_of(ui.ctx(), draw(), |picture| picture.map(|picture| image(&picture))));
        }
        let name = if self.job.is_some() { "Drawing the preview" } else { "Preview" };
        let (response, _) = framed(ui, room, self.texture.as_ref(), Sense::hover());
        if let Some(complaint) = &self.complaint {
            let text = Label::new(RichText::new(format!("{complaint}.")).color(theme::BAD)).wrap();
            ui.place(response.rect.shrink(COMPLAINT_MARGIN), text);
        }
        if self.job.is_some() {
            Spinner::new().paint_at(ui, Rect::from_min_size(response.rect.min + Vec2::splat(8.0), Vec2::splat(18.0)));
        }
        response.accessible_name(name);
    }
}

/// A picture's room: `wanted`, or in the compact layout as much of that as fits the line and leaves the controls some.
pub fn room(ui: &Ui, wanted: Vec2) -> Vec2 {
    const SHARE: f32 = 0.28;
    if !room::is_compact(ui) {
        return wanted;
    }
    let share = if room::shape(ui) == room::Shape::Lying { 2.0 * SHARE } else { SHARE };
    Vec2::new(ui.available_width(), wanted.y.min(share * ui.content_rect().height()))
}

pub fn image(picture: &Picture) -> ColorImage {
    let (width, height) = picture.size();
    let pixels = (0..height as i32).flat_map(|y| (0..width as i32).flat_map(move |x| picture.pixel(x, y)));
    ColorImage::from_rgba_unmultiplied([width as usize, height as usize], &pixels.collect::<Vec<_>>())
}

pub fn texture(ctx: &Context, image: ColorImage) -> TextureHandle {
    ctx.load_texture("sandbox preview", image, TextureOptions::LINEAR)
}

/// A picture, as large as fits in a dark well. Also returns where the picture itself lies.
pub fn framed(ui: &mut Ui, room: Vec2, texture: Option<&TextureHandle>, sense: Sense) -> (Response, Rect) {
    let (well, response) = ui.allocate_exact_size(room, sense);
    ui.painter().rect_filled(well, theme::CONTROL_RADIUS, theme::INK);
    let Some(texture) = texture else { return (response, well) };
    let place = Rect::from_center_size(
        well.center(),
        texture.resolution_vec2() * (room / texture.resolution_vec2()).min_elem(),
    );
    Image::new(texture).corner_radius(4).paint_at(ui, place);
    (response, place)
}
