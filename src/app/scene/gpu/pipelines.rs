//! The shaders, and the textures and samplers that every map shares.

use eframe::wgpu;
use terra_atlas::{Biome, palette};
use terra_world::{Cell, Rect, relief};

use super::{BLOCK_SIDE, Decal};
use crate::app::scene::ground::{
    COAST_CLEARANCE, DEPTH_REACH, LAKE_DEPTH, Layer, RELIEF_RUN, RIVER_REACH, SHORE_REACH,
};

/// The vertices of a rectangle.
pub const QUAD: u32 = 6;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const NOISE_SIDE: u32 = 512;
const PALETTE_SIDE: u32 = 128;

const UNIFORMS: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
const SAMPLER: wgpu::BindingType = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
const TEXTURE: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};

pub struct Pipelines {
    /// The screen's format.
    pub target: wgpu::TextureFormat,
    pub layout: wgpu::BindGroupLayout,
    pub reduced_layout: wgpu::BindGroupLayout,
    /// One for each kind of block.
    pub painted: [wgpu::RenderPipeline; 3],
    pub bare: wgpu::RenderPipeline,
    pub law: wgpu::RenderPipeline,
    pub decal: wgpu::RenderPipeline,
    pub enlarge: wgpu::RenderPipeline,
    pub clamped: wgpu::Sampler,
    pub tiled: wgpu::Sampler,
    pub noise: wgpu::TextureView,
    pub palette: wgpu::TextureView,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: wgpu::TextureFormat) -> Self {
        let source = wgpu::ShaderSource::Wgsl(source().into());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("scene"), source });
        let shared = [UNIFORMS, SAMPLER, SAMPLER, TEXTURE, TEXTURE];
        let layout = bind_group_layout(device, shared.into_iter().chain(Layer::ALL.map(|_| TEXTURE)));
        let reduced_layout = bind_group_layout(device, [TEXTURE]);
        let bound = pipeline_layout(device, &[Some(&layout)]);
        let with_reduced = pipeline_layout(device, &[Some(&layout), Some(&reduced_layout)]);
        let decals = wgpu::VertexBufferLayout {
            array_stride: size_of::<Decal>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x3, 2 => Float32x4],
        };
        let blended =
            wgpu::ColorTargetState { blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), ..target.into() };
        let opaque = |name| pipeline(device, &module, name, Some(&bound), &[], target.into());
        Self {
            painted: ["offshore", "inland", "coastal"].map(opaque),
            bare: opaque("bare"),
            law: pipeline(device, &module, "law", Some(&bound), &[], blended.clone()),
            decal: pipeline(device, &module, "decal", Some(&bound), &[Some(decals)], blended),
            enlarge: pipeline(device, &module, "enlarge", Some(&with_reduced), &[], target.into()),
            target,
            layout,
            reduced_layout,
            clamped: sampler(device, wgpu::AddressMode::ClampToEdge),
            tiled: sampler(device, wgpu::AddressMode::Repeat),
            noise: draw_noise(device, queue, &module),
            palette: palette(device, queue),
        }
    }
}

/// The shaders as one text, headed by the figures and colours that they share with Rust.
pub fn source() -> String {
    let lengths = [
        ("BLOCK_SIDE", BLOCK_SIDE),
        ("SHORE_REACH", SHORE_REACH),
        ("DEPTH_REACH", DEPTH_REACH),
        ("RIVER_REACH", RIVER_REACH),
        ("LAKE_DEPTH", LAKE_DEPTH),
        ("RELIEF_RUN", RELIEF_RUN),
        ("PALETTE_SIDE", PALETTE_SIDE as f32),
        ("COAST_CLEARANCE", COAST_CLEARANCE),
        ("DRY_LINE", relief::DRY_LINE),
        ("HILL_LINE", relief::HILL_LINE),
        ("ROCK_LINE", relief::ROCK_LINE),
    ];
    let colours = [
        ("SAND", palette::SAND),
        ("WET_SAND", palette::WET_SAND),
        ("FOAM", palette::FOAM),
        ("RIVER", palette::RIVER),
        ("FOREST", palette::FOREST),
    ];
    let lengths = lengths.map(|(name, length)| format!("const {name} = {length:?};\n"));
    let climatic =
        Biome::ALL.iter().filter_map(|&biome| Some((biome.name().to_uppercase(), palette::climatic(biome)?)));
    let colours = colours.into_iter().map(|(name, colour)| (name.to_owned(), colour)).chain(climatic);
    let colours: String =
        colours.map(|(name, [r, g, b])| format!("const {name} = vec3f({r:?}, {g:?}, {b:?});\n")).collect();
    let files = [
        include_str!("common.wgsl"),
        include_str!("noise.wgsl"),
        include_str!("ground.wgsl"),
        include_str!("sea.wgsl"),
        include_str!("hills.wgsl"),
        include_str!("country.wgsl"),
        include_str!("climate.wgsl"),
        include_str!("trees.wgsl"),
        include_str!("land.wgsl"),
        include_str!("decal.wgsl"),
        include_str!("enlarge.wgsl"),
    ];
    lengths.concat() + &colours + &files.concat()
}

fn pipeline_layout(device: &wgpu::Device, groups: &[Option<&wgpu::BindGroupLayout>]) -> wgpu::PipelineLayout {
    let descriptor = wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts: groups, immediate_size: 0 };
    device.create_pipeline_layout(&descriptor)
}

fn bind_group_layout(
    device: &wgpu::Device,
    kinds: impl IntoIterator<Item = wgpu::BindingType>,
) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<_> = (0..)
        .zip(kinds)
        .map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

/// The pipeline of the entry points `NAME_vertex` and `NAME_fragment`.
fn pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    name: &str,
    layout: Option<&wgpu::PipelineLayout>,
    buffers: &[Option<wgpu::VertexBufferLayout<'_>>],
    target: wgpu::ColorTargetState,
) -> wgpu::RenderPipeline {
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(name),
        layout,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(&format!("{name}_vertex")),
            buffers,
            compilation_options: Default::default(),
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(&format!("{name}_fragment")),
            targets: &[Some(target)],
            compilation_options: Default::default(),
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn sampler(device: &wgpu::Device, address_mode: wgpu::AddressMode) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: address_mode,
        address_mode_v: address_mode,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    })
}

/// A pass that paints a texture anew.
pub fn begin_pass<'a>(encoder: &'a mut wgpu::CommandEncoder, view: &wgpu::TextureView) -> wgpu::RenderPass<'a> {
    let attachment =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() })
}

fn draw_noise(device: &wgpu::Device, queue: &wgpu::Queue, module: &wgpu::ShaderModule) -> wgpu::TextureView {
    let noise = view(&texture(device, [NOISE_SIDE; 2], wgpu::TextureUsages::RENDER_ATTACHMENT));
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = begin_pass(&mut encoder, &noise);
    pass.set_pipeline(&pipeline(device, module, "noise", None, &[], FORMAT.into()));
    pass.draw(0..QUAD, 0..1);
    drop(pass);
    queue.submit([encoder.finish()]);
    noise
}

/// The exported map's colours: the sea's by depth in the first row, then the land's by height across and moisture down.
fn palette(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    let colour = |cell: Cell| {
        let [across, down] = [cell.x, cell.y].map(|step| step as f32 / (PALETTE_SIDE - 1) as f32);
        // The sea's last band is squeezed, so that the deepest colour comes within the textures' reach.
        let [.., (deepest, _)] = palette::SEA_BANDS;
        let depth = DEPTH_REACH * across + (deepest - DEPTH_REACH) * across.powi(3);
        let [red, green, blue] = if cell.y == 0 { palette::sea(depth) } else { palette::ground(across, down) };
        [red, green, blue, 1.0].map(|share| (share * 255.0).round() as u8)
    };
    let area = Rect::new(0, 0, PALETTE_SIDE as i32, PALETTE_SIDE as i32);
    let colours = texture(device, [PALETTE_SIDE; 2], wgpu::TextureUsages::COPY_DST);
    write(queue, &colours, area, &area.cells().map(colour).collect::<Vec<_>>());
    view(&colours)
}

fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

pub fn texture(device: &wgpu::Device, size: [u32; 2], usage: wgpu::TextureUsages) -> wgpu::Texture {
    texture_as(device, size, usage, FORMAT)
}

pub fn texture_as(
    device: &wgpu::Device,
    size: [u32; 2],
    usage: wgpu::TextureUsages,
    format: wgpu::TextureFormat,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}

pub fn view(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&Default::default())
}

pub fn write(queue: &wgpu::Queue, texture: &wgpu::Texture, area: Rect, texels: &[[u8; 4]]) {
    let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(i32::unsigned_abs);
    queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() },
        texels.as_flattened(),
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * width), rows_per_image: None },
        extent([width, height]),
    );
}
