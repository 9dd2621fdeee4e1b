// Stretches the ground over the view, when it was painted with fewer pixels.

@group(1) @binding(0) var reduced: texture_2d<f32>;

@vertex
fn enlarge_vertex(@builtin(vertex_index) index: u32) -> Corner {
    return Corner(clip_position(quad_corner(index)), quad_corner(index));
}

@fragment
fn enlarge_fragment(in: Corner) -> @location(0) vec4f {
    return textureSampleLevel(reduced, clamped, in.at, 0.0);
}
