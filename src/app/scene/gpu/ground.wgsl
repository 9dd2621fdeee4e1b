// The ground: find the coast, then paint sea or land. `ground/bake.rs` says what the textures hold.

@group(0) @binding(4) var palette: texture_2d<f32>;
@group(0) @binding(5) var soil_map: texture_2d<f32>;
@group(0) @binding(6) var coast_map: texture_2d<f32>;
@group(0) @binding(7) var country_map: texture_2d<f32>;
@group(0) @binding(8) var climate_map: texture_2d<f32>;
@group(0) @binding(9) var relief_map: texture_2d<f32>;
@group(0) @binding(10) var cover_map: texture_2d<f32>;

struct Spot {
    at: vec2f,
    // Distance inland; negative at sea.
    shore: f32,
    depth: f32,
    // 1 where land lies all round.
    lake: f32,
    gloom: f32,
    farm: f32,
    cloud: f32,
    broad: vec4f,
    fine: vec4f,
}

// A channel whose byte 128 stands for 0, as -1..1.
fn signed_share(channel: f32) -> f32 {
    return (channel * 255.0 - 128.0) / 127.0;
}

// The distance to the map's edge; negative beyond it.
fn within_map(at: vec2f) -> f32 {
    let margins = min(at, view.map_size - at);
    return max(min(margins.x, margins.y), 0.0) - length(min(margins, vec2f(0.0)));
}

// Textures repeat their last cell beyond the map, where there is to be sea.
fn cut_at_edge(shore: f32, at: vec2f) -> f32 {
    return min(shore - distance(at, clamp(at, vec2f(0.5), view.map_size - 0.5)), within_map(at));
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
    if shore_at(centre) > 0.0 && within_map(centre) > 0.0 {
        let soil = textureSampleLevel(soil_map, clamped, centre / view.map_size, 0.0);
        colour = mix(SAND, FOREST * 1.3, saturate(0.1 + soil.r));
        if view.country > 0.0 {
            colour = bare_country(colour, centre);
        }
        colour = in_gloom(bare_climate(colour, centre), spot);
        colour = with_drought(colour, 2.0 * saturate(signed_share(soil.g)) - 0.5, 1.0, spot);
        colour = with_famine(colour, 2.0 * saturate(-signed_share(soil.g)) - 0.5, spot);
        colour = with_lava(colour, saturate(-signed_share(soil.a)), spot);
    }
    let edge = 0.5 - abs(spot.at - centre);
    return colour * (1.0 - 0.22 * legible(0.5) * stroke(min(edge.x, edge.y), 0.5 * view.pixel));
}

fn spot_at(at: vec2f) -> Spot {
    let coast = textureSampleLevel(coast_map, clamped, at / view.map_size, 0.0);
    let beyond = max(-within_map(at), 0.0);
    var spot: Spot;
    spot.at = at;
    spot.shore = cut_at_edge(SHORE_REACH * signed_share(coast.r), at);
    let depth = mix(DEPTH_REACH, LAKE_DEPTH, coast.g) + 1.6 * beyond;
    spot.depth = clamp(depth, 0.0, DEPTH_REACH);
    spot.lake = saturate(depth / LAKE_DEPTH);
    spot.gloom = coast.b * fade_out(0.0, 4.0, beyond);
    spot.farm = coast.a;
    spot.cloud = mix(0.5, noise(at + view.seconds * vec2f(-0.7, 0.25), 380.0).g, legible(6.0));
    spot.broad = mix(vec4f(0.5), noise(at, 110.0), legible(3.0));
    spot.fine = mix(vec4f(0.5), noise(at, 23.0), legible(1.0));
    return spot;
}

// Famine dims and greys its whole region.
fn in_gloom(colour: vec3f, spot: Spot) -> vec3f {
    return mix(colour, vec3f(0.78, 0.79, 0.83) * grey(colour), 0.85 * spot.gloom);
}

// The light of the hour, and the map's edge.
fn finished(painted: vec3f, spot: Spot, pixel: vec2f) -> vec4f {
    // Land has little blue for the moon to pick out, and would only turn muddy.
    var colour = painted + vec3f(0.0, 0.0, 0.45 * saturate(1.0 - view.daylight.r) * saturate(painted.g - painted.b));
    colour *= view.daylight * (1.0 - 0.3 * view.border * inside(-within_map(spot.at)));
    colour += 0.14 * view.border * stroke(within_map(spot.at), 0.6 * view.pixel);
    let off_centre = (spot.at - view.origin) / view.span - 0.5;
    colour *= 1.0 - 0.45 * dot(off_centre, off_centre);
    // A little grain keeps the slow gradients of the deep sea from banding.
    return vec4f(colour + (fract(dot(pixel, vec2f(0.7549, 0.5698))) - 0.5) / 255.0, 1.0);
}

fn under_clouds(colour: vec3f, spot: Spot) -> vec3f {
    return colour * (1.0 - vec3f(0.1, 0.085, 0.05) * fade_out(0.3, 0.48, spot.cloud));
}

// The view is cut into blocks, and each is drawn by the cheapest shader that it needs. A software renderer runs both
// sides of every branch, so there this doubles the frame rate.
const OFFSHORE = 0;
const INLAND = 1;
const COASTAL = 2;

fn kind_of_block(centre: vec2f) -> i32 {
    const FAR = SHORE_REACH - 0.05;
    if view.block > BLOCK_SIDE {
        return COASTAL;
    }
    if min(shore_at(centre), within_map(centre)) > FAR {
        return INLAND;
    }
    var nearest = shore_at(centre);
    for (var corner = 0; corner < 4; corner++) {
        nearest = max(nearest, shore_at(centre + (vec2f(f32(corner % 2), f32(corner / 2)) - 0.5) * BLOCK_SIDE));
    }
    return select(COASTAL, OFFSHORE, nearest < -FAR || within_map(centre) < -2.0 * SHORE_REACH);
}

// A corner of a block, which shrinks to nothing unless it is of the wanted kind.
fn block_corner(index: u32, wanted: i32) -> Corner {
    let block = index / 6u;
    let across = u32(view.blocks_across);
    let place = floor(view.origin / view.block) + vec2f(f32(block % across), f32(block / across));
    let size = f32(kind_of_block((place + 0.5) * view.block) == wanted);
    let at = (place + size * quad_corner(index)) * view.block;
    return Corner(clip_position((at - view.origin) / view.span), at);
}

@vertex
fn offshore_vertex(@builtin(vertex_index) index: u32) -> Corner {
    return block_corner(index, OFFSHORE);
}

@fragment
fn offshore_fragment(in: Corner) -> @location(0) vec4f {
    let spot = spot_at(in.at);
    return finished(under_clouds(in_gloom(open_sea(spot), spot), spot), spot, in.position.xy);
}

@vertex
fn inland_vertex(@builtin(vertex_index) index: u32) -> Corner {
    return block_corner(index, INLAND);
}

@fragment
fn inland_fragment(in: Corner) -> @location(0) vec4f {
    let spot = spot_at(in.at);
    return finished(under_clouds(land(spot), spot), spot, in.position.xy);
}

@vertex
fn coastal_vertex(@builtin(vertex_index) index: u32) -> Corner {
    return block_corner(index, COASTAL);
}

@fragment
fn coastal_fragment(in: Corner) -> @location(0) vec4f {
    var spot = spot_at(in.at);
    // The wobble is less than the least distance at a cell's centre.
    let refined = cut_at_edge(smooth_shore_at(in.at), in.at) + COAST_CLEARANCE * 1.8 * (spot.fine.r - 0.5);
    spot.shore = mix(spot.shore, refined, fade_out(0.6, 1.1, abs(spot.shore)));
    let on_land = inside(spot.shore);
    var colour = vec3f(0.0);
    if on_land < 1.0 {
        colour = in_gloom(mix(with_surf(open_sea(spot), spot), lake(spot), spot.lake), spot);
    }
    if on_land > 0.0 {
        colour = mix(colour, land(spot), on_land);
    }
    return finished(under_clouds(colour, spot), spot, in.position.xy);
}

fn view_corner(index: u32) -> Corner {
    return Corner(clip_position(quad_corner(index)), view.origin + quad_corner(index) * view.span);
}

@vertex
fn bare_vertex(@builtin(vertex_index) index: u32) -> Corner {
    return view_corner(index);
}

@fragment
fn bare_fragment(in: Corner) -> @location(0) vec4f {
    let spot = spot_at(in.at);
    return finished(bare_cell(spot), spot, in.position.xy);
}

@vertex
fn law_vertex(@builtin(vertex_index) index: u32) -> Corner {
    return view_corner(index);
}

// A gilded border round a lattice of dots, over whatever is under a law of its own.
@fragment
fn law_fragment(in: Corner) -> @location(0) vec4f {
    let edge = signed_share(textureSampleLevel(soil_map, clamped, in.at / view.map_size, 0.0).a) - 0.5;
    let dots = inside(0.2 - length(fract(in.at / 2.0) - 0.5) * 2.0) * legible(1.0);
    let gilding = max(inside(edge) * (0.12 + 0.4 * dots), stroke(edge, min(view.pixel, 0.3)));
    return vec4f(1.0, 0.84, 0.48, 1.0) * gilding * inside(within_map(in.at)) * step(-0.45, edge);
}
