// What the shaders share. Lengths are in cells. Colours are sRGB and are mixed as such, as in the exported map.

const TAU = 6.2831853;

struct View {
    // The map position of the view's top left corner, and how much of the map it spans.
    origin: vec2f,
    span: vec2f,
    map_size: vec2f,
    // The side of a screen pixel.
    pixel: f32,
    seconds: f32,
    daylight: vec3f,
    // The size of hills and rivers, which grows with the map.
    unit: f32,
    // Shifts the noise, so that each seed has its own.
    grain: vec2f,
    // The side of the blocks that the view is drawn in, and how many make a row.
    block: f32,
    blocks_across: f32,
    // How much the sea beyond the map is dimmed.
    border: f32,
    // 1 where the kind of country matters, as in Peoples.
    country: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var clamped: sampler;
@group(0) @binding(2) var tiled: sampler;
@group(0) @binding(3) var noise_map: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) at: vec2f,
}

// Each six vertices make a square of two triangles.
fn quad_corner(index: u32) -> vec2f {
    let corner = index % 3u + index % 6u / 3u;
    return vec2f(f32(corner & 1u), f32(corner >> 1u));
}

fn clip_position(share: vec2f) -> vec4f {
    return vec4f(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0);
}

// Two numbers in 0..1 for a point with whole coordinates.
fn hash2(point: vec2f) -> vec2f {
    let whole = vec2u(vec2i(point) + 65536);
    var bits = whole.x * 0x9E3779B1u ^ whole.y * 0x85EBCA77u;
    bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 13u)) * 0x297A2D39u;
    return vec2f(f32(bits >> 20u), f32((bits >> 8u) & 4095u)) / 4096.0;
}

// Noise that repeats after `period` cells; its largest features are an eighth of that.
fn noise(at: vec2f, period: f32) -> vec4f {
    return textureSampleLevel(noise_map, tiled, at / period + view.grain, 0.0);
}

// 1 where a distance is positive, with an edge one pixel soft.
fn inside(distance: f32) -> f32 {
    return saturate(distance / view.pixel + 0.5);
}

// The coverage of a line at this distance from its middle. One thinner than a pixel fades instead of breaking up.
fn stroke(distance: f32, half_width: f32) -> f32 {
    return min(inside(half_width - abs(distance)), 2.0 * half_width / view.pixel);
}

// 1 while a pattern of this size covers a few pixels, falling to 0 before it would shimmer.
fn legible(size: f32) -> f32 {
    return smoothstep(1.2, 3.0, size / view.pixel);
}

fn fade_out(start: f32, end: f32, value: f32) -> f32 {
    return 1.0 - smoothstep(start, end, value);
}

fn grey(colour: vec3f) -> f32 {
    return dot(colour, vec3f(0.3, 0.59, 0.11));
}

fn turned(point: vec2f, angle: f32) -> vec2f {
    return cos(angle) * point + sin(angle) * vec2f(-point.y, point.x);
}
