//! Plays the very GIF that the end screen offers to save.

use std::io::Cursor;
use std::sync::Arc;

use eframe::egui::{
    Color32, ColorImage, Context, Direction, Image, Layout, ProgressBar, Rect, Sense, TextureHandle, TextureOptions,
    Ui, Vec2, vec2,
};
use terra_world::World;

use crate::app::editor::job_of;
use crate::app::theme;
use crate::platform::Job;

type Decoder = gif::Decoder<Cursor<Arc<[u8]>>>;

/// GIF delays are in hundredths of a second.
const DELAYS_A_SECOND: f64 = 100.0;
/// It then rests on its last picture until it is clicked.
const SHOWINGS: u32 = 2;
const BAR_HEIGHT: f32 = 26.0;

pub struct Timelapse {
    job: Job<Vec<u8>>,
    player: Option<Player>,
}

impl Timelapse {
    pub fn start(ctx: &Context, world: &World) -> Self {
        Self { job: job_of(ctx, terra_atlas::timelapse(world), |gif| gif), player: None }
    }

    pub fn gif(&self) -> Option<&[u8]> {
        self.player.as_ref().map(|player| &*player.gif)
    }

    pub fn show(&mut self, ui: &mut Ui, size: Vec2) {
        if let Some(gif) = self.job.poll() {
            self.player = Player::new(ui, gif.into());
        }
        ui.allocate_ui_with_layout(size, Layout::centered_and_justified(Direction::TopDown), |ui| {
            match &mut self.player {
                Some(player) => player.show(ui, size),
                None => {
                    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
                    ui.painter().rect_filled(rect, theme::CONTROL_RADIUS, theme::RAISED);
                    let bar = Rect::from_center_size(rect.center(), vec2(0.8 * size.x, BAR_HEIGHT));
                    ui.place(
                        bar,
                        ProgressBar::new(self.job.progress())
                            .desired_height(BAR_HEIGHT)
                            .text("Painting the time-lapse"),
                    );
                }
            }
        });
    }
}

struct Player {
    gif: Arc<[u8]>,
    decoder: Decoder,
    picture: ColorImage,
    texture: TextureHandle,
    next_frame_at: f64,
    showings_left: u32,
}

impl Player {
    fn new(ctx: &Context, gif: Arc<[u8]>) -> Option<Self> {
        let decoder = decode(&gif)?;
        let picture = ColorImage::filled([decoder.width().into(), decoder.height().into()], Color32::TRANSPARENT);
        let texture = ctx.load_texture("time-lapse", picture.clone(), TextureOptions::LINEAR);
        Some(Self { gif, decoder, picture, texture, next_frame_at: 0.0, showings_left: SHOWINGS })
    }

    fn show(&mut self, ui: &mut Ui, size: Vec2) {
        if self.showings_left > 0 {
            if ui.time() >= self.next_frame_at {
                self.advance(ui.time());
            }
            ui.request_repaint_after_secs((self.next_frame_at - ui.time()).max(0.0) as f32);
        }
        let image = Image::new(&self.texture).fit_to_exact_size(size).corner_radius(theme::CONTROL_RADIUS);
        if ui.add(image.sense(Sense::click())).accessible_name("Play the time-lapse again").clicked() {
            self.showings_left = SHOWINGS;
            ui.request_repaint();
        }
    }

    /// Lays the next frame, which holds only what has changed, over the picture.
    fn advance(&mut self, now: f64) {
        let Ok(Some(frame)) = self.decoder.read_next_frame() else {
            self.showings_left -= 1;
            return decode(&self.gif).into_iter().for_each(|rewound| self.decoder = rewound);
        };
        let changes = frame.buffer.as_chunks().0;
        for (pixel, &[red, green, blue, alpha]) in self.picture.pixels_mut().iter_mut().zip(changes) {
            if alpha > 0 {
                *pixel = Color32::from_rgb(red, green, blue);
            }
        }
        self.next_frame_at = now + f64::from(frame.delay) / DELAYS_A_SECOND;
        self.texture.set(self.picture.clone(), TextureOptions::LINEAR);
    }
}

fn decode(gif: &Arc<[u8]>) -> Option<Decoder> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.read_info(Cursor::new(gif.clone())).ok()
}
