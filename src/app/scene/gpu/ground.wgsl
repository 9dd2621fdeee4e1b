// The whole map in one pass: find the coast, then paint sea or land. `ground/bake.rs` says what the textures hold.

@group(0) @binding(4) var sea_colours: texture_2d<f32>;
@group(0) @binding(5) var soil_map: texture_2d<f32>;
@group(0) @binding(6) var coast_map: texture_2d<f32>;
@group(0) @binding(7) var relief_map: texture_2d<f32>;
@group(0) @binding(8) var cover_map: texture_2d<f32>;

struct Spot {
    at: vec2f,
    // Distance inland; negative at sea.
    shore: f32,
    depth: f32,
    farm: f32,
    cloud: f32,
    broad: vec4f,
    fine: vec4f,
}

// A channel whose byte 128 stands for 0, as -1..1.
fn signed_share(channel: f32) -> f32 {
    return (channel * 255.0 - 128.0) / 127.0;
}

fn shore_at(at: vec2f) -> f32 {
    return SHORE_REACH * signed_share(textureSampleLevel(coast_map, clamped, at / view.map_size, 0.0).r);
}

// Catmull-Rom from five bilinear reads. It passes through every cell's own value, so the coast crosses no centre.
fn smooth_shore_at(at: vec2f) -> f32 {
    let centre = floor(at - 0.5) + 0.5;
    let f = at - centre;
    let before = -0.5 * f * (1.0 - f) * (1.0 - f);
    let after = -0.5 * f * f * (1.0 - f);
    let middle = 1.0 - before - after;
    let between = centre + f * (0.5 + f * (2.0 - 1.5 * f)) / middle;
    let weights = vec4f(before.x * middle.y, after.x * middle.y, before.y * middle.x, after.y * middle.x);
    let around = vec4f(
        shore_at(vec2f(centre.x - 1.0, between.y)),
        shore_at(vec2f(centre.x + 2.0, between.y)),
        shore_at(vec2f(between.x, centre.y - 1.0)),
        shore_at(vec2f(between.x, centre.y + 2.0)),
    );
    let own = middle.x * middle.y;
    return (dot(weights, around) + own * shore_at(between)) / (dot(weights, vec4f(1.0)) + own);
}

fn bare_cell(spot: Spot) -> vec3f {
    let centre = floor(spot.at) + 0.5;
    var colour = sea_ramp(8.0 + spot.depth);
    if shore_at(centre) > 0.0 && all(centre > vec2f(0.0)) && all(centre < view.map_size) {
        let soil = textureSampleLevel(soil_map, clamped, centre / view.map_size, 0.0);
        colour = mix(SAND, FOREST * 1.3, saturate(0.1 + soil.r));
        colour = with_drought(colour, 2.0 * saturate(signed_share(soil.g)) - 0.5, spot);
        colour = with_famine(colour, 2.0 * saturate(-signed_share(soil.g)) - 0.5, spot);
        colour = with_lava(colour, saturate(-signed_share(soil.a)), spot);
    }
    let edge = 0.5 - abs(spot.at - centre);
    return colour * (1.0 - 0.22 * legible(0.5) * stroke(min(edge.x, edge.y), 0.5 * view.pixel));
}

// A gilded border round a lattice of dots.
fn with_law(colour: vec3f, at: vec2f, opacity: f32) -> vec3f {
    const GILT = vec3f(1.0, 0.84, 0.48);
    let edge = signed_share(textureSampleLevel(soil_map, clamped, at / view.map_size, 0.0).a) - 0.5;
    let dots = inside(0.2 - length(fract(at / 2.0) - 0.5) * 2.0) * legible(1.0);
    let gilding = max(inside(edge) * (0.12 + 0.4 * dots), stroke(edge, min(view.pixel, 0.3)));
    return mix(colour, GILT, gilding * opacity * step(-0.45, edge));
}

@vertex
fn ground_vertex(@builtin(vertex_index) index: u32) -> Corner {
    let corner = quad_corner(index);
    return Corner(clip_position(corner), view.origin + corner * view.span);
}

@fragment
fn ground_fragment(in: Corner) -> @location(0) vec4f {
    let coast = textureSampleLevel(coast_map, clamped, in.at / view.map_size, 0.0);
    let margins = min(in.at, view.map_size - in.at);
    let beyond = length(min(margins, vec2f(0.0)));
    let within = max(min(margins.x, margins.y), 0.0) - beyond;

    var spot: Spot;
    spot.at = in.at;
    spot.shore = min(SHORE_REACH * signed_share(coast.r), within);
    spot.depth = min(DEPTH_REACH * (1.0 - coast.g) + 2.5 * beyond, DEPTH_REACH);
    spot.farm = coast.a;
    spot.cloud = mix(0.5, noise(in.at + view.seconds * vec2f(-0.7, 0.25), 380.0).g, legible(6.0));
    spot.broad = vec4f(0.5);
    spot.fine = vec4f(0.5);
    if spot.depth < DEPTH_REACH {
        spot.broad = mix(spot.broad, noise(in.at, 110.0), legible(3.0));
        spot.fine = mix(spot.fine, noise(in.at, 23.0), legible(1.0));
    }

    var colour = vec3f(0.0);
    if view.bare_cells > 0.0 {
        colour = bare_cell(spot);
    } else {
        if abs(spot.shore) < 1.3 && view.pixel < 0.3 {
            // The wobble is less than the least distance at a cell's centre.
            spot.shore = min(smooth_shore_at(in.at), within) + COAST_CLEARANCE * 1.8 * (spot.fine.r - 0.5);
        }
        let on_land = inside(spot.shore);
        if on_land < 1.0 {
            colour = sea(spot);
        }
        if on_land > 0.0 {
            colour = mix(colour, land(spot), on_land);
        }
        colour *= 1.0 - vec3f(0.1, 0.085, 0.05) * fade_out(0.3, 0.48, spot.cloud);
    }

    if view.laws > 0.0 {
        colour = with_law(colour, in.at, inside(within));
    }
    let gloom = coast.b * fade_out(0.0, 4.0, beyond);
    colour = mix(colour, vec3f(0.8, 0.81, 0.85) * grey(colour), 0.85 * gloom);
    colour *= view.daylight * (1.0 - 0.3 * view.border * inside(-within));
    colour += 0.14 * view.border * stroke(within, 0.6 * view.pixel);
    let off_centre = (in.at - view.origin) / view.span - 0.5;
    colour *= 1.0 - 0.45 * dot(off_centre, off_centre);
    // A little grain keeps the slow gradients of the deep sea from banding.
    colour += (fract(dot(in.position.xy, vec2f(0.7549, 0.5698))) - 0.5) / 255.0;
    return vec4f(colour, 1.0);
}
