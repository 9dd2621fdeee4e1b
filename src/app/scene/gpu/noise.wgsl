// Draws, once, the tiling noise that every other shader samples instead of computing its own.
// Red and green: two Perlin sums. Blue: crags lit from the north-west. Alpha: distance to the nearest crack.

@vertex
fn noise_vertex(@builtin(vertex_index) index: u32) -> Corner {
    let corner = quad_corner(index);
    return Corner(clip_position(corner), corner);
}

fn slope_at(lattice: vec2f, period: f32, salt: f32) -> vec2f {
    let angle = TAU * hash2(lattice - period * floor(lattice / period) + salt).x;
    return vec2f(cos(angle), sin(angle));
}

fn perlin(uv: vec2f, period: f32, salt: f32) -> f32 {
    let cell = floor(uv * period);
    let f = uv * period - cell;
    let ease = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    let x = vec2f(1.0, 0.0);
    let top = mix(dot(slope_at(cell, period, salt), f), dot(slope_at(cell + x, period, salt), f - x), ease.x);
    let bottom = mix(
        dot(slope_at(cell + x.yx, period, salt), f - x.yx),
        dot(slope_at(cell + x.xx, period, salt), f - x.xx),
        ease.x,
    );
    return mix(top, bottom, ease.y);
}

fn clouds(uv: vec2f, salt: f32) -> f32 {
    return 0.5 + 0.62 * perlin(uv, 8.0, salt) + 0.3 * perlin(uv, 17.0, salt + 31.0)
        + 0.14 * perlin(uv, 33.0, salt + 67.0) + 0.06 * perlin(uv, 67.0, salt + 103.0);
}

fn crags(uv: vec2f) -> f32 {
    return -abs(perlin(uv, 12.0, 7.0)) - 0.42 * abs(perlin(uv, 25.0, 57.0)) - 0.15 * abs(perlin(uv, 53.0, 91.0));
}

fn crack_distance(uv: vec2f) -> f32 {
    const PLATES = 20.0;
    var nearest = vec2f(9.0);
    for (var index = 0; index < 9; index++) {
        let cell = floor(uv * PLATES) + vec2f(f32(index % 3 - 1), f32(index / 3 - 1));
        let reach = distance(uv * PLATES, cell + hash2(cell - PLATES * floor(cell / PLATES)));
        nearest = vec2f(min(nearest.x, reach), min(nearest.y, max(nearest.x, reach)));
    }
    return nearest.y - nearest.x;
}

@fragment
fn noise_fragment(in: Corner) -> @location(0) vec4f {
    let sunward = vec2f(0.0012);
    let light = 0.5 + 7.0 * (crags(in.at + sunward) - crags(in.at - sunward));
    return vec4f(clouds(in.at, 0.0), clouds(in.at, 211.0), light, crack_distance(in.at));
}
