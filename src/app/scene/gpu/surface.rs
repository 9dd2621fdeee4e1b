//! One map's textures and buffers.

use eframe::wgpu::{self, BindingResource};
use terra_world::Rect;

use super::pipelines::{self, Pipelines, QUAD};
use super::reduced::Reduced;
use super::{Decal, Frame, MAX_DECALS, Uniforms};
use crate::app::scene::ground::Layer;

pub struct Surface {
    map: Rect,
    layers: [wgpu::Texture; Layer::ALL.len()],
    uniforms: wgpu::Buffer,
    decals: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    /// `None` while the ground is painted straight on the screen.
    reduced: Option<Reduced>,
}

impl Surface {
    pub fn new(device: &wgpu::Device, pipelines: &Pipelines, size: [u32; 2], has_country: bool) -> Self {
        let buffer = |bytes: usize, usage| {
            let usage = usage | wgpu::BufferUsages::COPY_DST;
            let size = bytes as u64;
            device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
        };
        let uniforms = buffer(size_of::<Uniforms>(), wgpu::BufferUsages::UNIFORM);
        let decals = buffer(MAX_DECALS * size_of::<Decal>(), wgpu::BufferUsages::VERTEX);
        let texels = |layer| if layer == Layer::Country && !has_country { [1, 1] } else { size };
        let layers = Layer::ALL.map(|layer| pipelines::texture(device, texels(layer), wgpu::TextureUsages::COPY_DST));
        let views = layers.each_ref().map(pipelines::view);
        let shared = [
            uniforms.as_entire_binding(),
            BindingResource::Sampler(&pipelines.clamped),
            BindingResource::Sampler(&pipelines.tiled),
            BindingResource::TextureView(&pipelines.noise),
            BindingResource::TextureView(&pipelines.palette),
        ];
        let resources = shared.into_iter().chain(views.iter().map(BindingResource::TextureView));
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let layout = &pipelines.layout;
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries });
        Self { map: Rect::new(0, 0, size[0] as i32, size[1] as i32), layers, uniforms, decals, bindings, reduced: None }
    }

    /// `scale` is how many pixels are painted for each of the screen's, along a side.
    pub fn upload(&self, queue: &wgpu::Queue, frame: &Frame, scale: f32) {
        let uniforms = Uniforms { pixel: frame.uniforms.pixel / scale, ..frame.uniforms };
        queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        queue.write_buffer(&self.decals, 0, bytemuck::cast_slice(&frame.decals));
        for ((layer, tile), texels) in std::mem::take(&mut *frame.outbox.lock()) {
            pipelines::write(queue, &self.layers[layer as usize], tile.area(self.map), &texels);
        }
    }

    /// Paints the ground ahead of the screen's pass, if it is to have fewer pixels than the screen.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        pipelines: &Pipelines,
        frame: &Frame,
        scale: f32,
    ) {
        let size = <[f32; 2]>::from(frame.pixels * scale).map(|side| side.round().max(1.0) as u32);
        let fitting = self.reduced.take().filter(|reduced| reduced.size == size);
        if scale < 1.0 {
            let reduced = fitting.unwrap_or_else(|| Reduced::new(device, pipelines, size));
            self.paint(&mut reduced.begin_painting(encoder), pipelines, frame);
            self.reduced = Some(reduced);
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, pipelines: &Pipelines, frame: &Frame) {
        if let Some(reduced) = &self.reduced {
            pass.set_bind_group(0, &self.bindings, &[]);
            reduced.enlarge(pass, pipelines);
        } else {
            self.paint(pass, pipelines, frame);
        }
    }

    fn paint(&self, pass: &mut wgpu::RenderPass<'_>, pipelines: &Pipelines, frame: &Frame) {
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_vertex_buffer(0, self.decals.slice(..));
        let mut draw = |pipeline, quads: u32, instances: u32| {
            if quads * instances > 0 {
                pass.set_pipeline(pipeline);
                pass.draw(0..quads * QUAD, 0..instances);
            }
        };
        pipelines.painted.iter().for_each(|pipeline| draw(pipeline, frame.blocks, (!frame.bare_cells).into()));
        draw(&pipelines.bare, 1, frame.bare_cells.into());
        draw(&pipelines.law, 1, frame.laws.into());
        draw(&pipelines.decal, 1, frame.decals.len() as u32);
    }
}
