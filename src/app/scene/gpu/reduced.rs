//! The texture that the ground is painted on when it gets fewer pixels than the screen has.

use eframe::wgpu;

use super::pipelines::{self, Pipelines, QUAD};

pub struct Reduced {
    pub size: [u32; 2],
    view: wgpu::TextureView,
    bindings: wgpu::BindGroup,
}

impl Reduced {
    pub fn new(device: &wgpu::Device, pipelines: &Pipelines, size: [u32; 2]) -> Self {
        let texture = pipelines::texture_as(device, size, wgpu::TextureUsages::RENDER_ATTACHMENT, pipelines.target);
        let view = pipelines::view(&texture);
        let entry = wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) };
        let layout = &pipelines.reduced_layout;
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &[entry] });
        Self { size, view, bindings }
    }

    pub fn begin_painting<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        pipelines::begin_pass(encoder, &self.view)
    }

    /// Stretches it over the pass's viewport.
    pub fn enlarge(&self, pass: &mut wgpu::RenderPass<'_>, pipelines: &Pipelines) {
        pass.set_bind_group(1, &self.bindings, &[]);
        pass.set_pipeline(&pipelines.enlarge);
        pass.draw(0..QUAD, 0..1);
    }
}
