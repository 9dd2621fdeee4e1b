//! Draws a harness's frames into memory, with whatever adapter wgpu finds. No display is needed.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use anyhow::{Context as _, Result};
use eframe::egui::TexturesDelta;
use eframe::egui_wgpu::{RenderState, RendererOptions, ScreenDescriptor, WgpuConfiguration};
use eframe::wgpu;
use egui_kittest::{Harness, TestRenderer};
use terra::app::theme;

/// Four bytes a pixel, in rows from the top.
struct Picture {
    size: [u32; 2],
    bytes: Vec<u8>,
}

#[derive(Clone)]
pub struct Renderer(RenderState);

impl Renderer {
    pub fn new() -> Result<Self> {
        let configuration = WgpuConfiguration::default();
        let state = pollster::block_on(async {
            let instance = configuration.wgpu_setup.new_instance().await;
            RenderState::create(&configuration, &instance, None, RendererOptions::default()).await
        });
        state.map(Self).context("no graphics adapter; Debian's mesa-vulkan-drivers has one that needs no GPU")
    }

    /// Writes the harness's last frame as a PNG file.
    pub fn save<State>(&self, harness: &Harness<'_, State>, path: &Path) -> Result<()> {
        let Picture { size: [width, height], bytes } = self.draw(harness)?;
        let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        Ok(writer.finish()?)
    }

    fn draw<State>(&self, harness: &Harness<'_, State>) -> Result<Picture> {
        let RenderState { device, queue, renderer, target_format, .. } = &self.0;
        let pixels_per_point = harness.ctx.pixels_per_point();
        let size: [f32; 2] = (harness.ctx.content_rect().size() * pixels_per_point).round().into();
        let screen = ScreenDescriptor { pixels_per_point, size_in_pixels: size.map(|side| side as u32) };
        let [width, height] = screen.size_in_pixels;
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: *target_format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let meshes = harness.ctx.tessellate(harness.output().shapes.clone(), pixels_per_point);
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = renderer.write().update_buffers(device, queue, &mut encoder, &meshes, &screen);
        let [r, g, b, a] = theme::BACKDROP.to_normalized_gamma_f32().map(f64::from);
        let attachment = wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }), ..Default::default() },
        };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        renderer.read().render(&mut encoder.begin_render_pass(&pass).forget_lifetime(), &meshes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        self.read(&target)
    }

    fn read(&self, texture: &wgpu::Texture) -> Result<Picture> {
        let RenderState { device, queue, .. } = &self.0;
        let (width, height) = (texture.width(), texture.height());
        let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(stride * height),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        device.poll(wgpu::PollType::wait_indefinitely())?;
        let padded = buffer.get_mapped_range(..)?;
        let rows: Vec<_> = padded.chunks(stride as usize).map(|row| &row[..4 * width as usize]).collect();
        Ok(Picture { size: [width, height], bytes: rows.concat() })
    }
}

impl TestRenderer for Renderer {
    fn setup_eframe(&self, creation: &mut eframe::CreationContext<'_>, _: &mut eframe::Frame) {
        creation.wgpu_render_state = Some(self.0.clone());
    }

    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        let mut renderer = self.0.renderer.write();
        delta.set.drain().for_each(|(id, images)| {
            images.iter().for_each(|image| renderer.update_texture(&self.0.device, &self.0.queue, id, image));
        });
        delta.free.drain().for_each(|id| renderer.free_texture(&id));
    }
}
