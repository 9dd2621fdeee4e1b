// Round effects laid over the ground, one quad each. Results have their alpha multiplied in.

struct Decal {
    @builtin(position) position: vec4f,
    // From the decal's centre.
    @location(0) offset: vec2f,
    @location(1) at: vec2f,
    @location(2) @interpolate(flat, either) colour: vec4f,
    // The kind, the radius, and a figure whose meaning the kind gives.
    @location(3) @interpolate(flat, either) form: vec3f,
}

@vertex
fn decal_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) centre: vec2f,
    @location(1) form: vec3f,
    @location(2) colour: vec4f,
) -> Decal {
    let offset = (2.0 * quad_corner(index) - 1.0) * form.y;
    return Decal(clip_position((centre + offset - view.origin) / view.span), offset, centre + offset, colour, form);
}

fn over(under: vec4f, colour: vec3f, alpha: f32) -> vec4f {
    return mix(under, vec4f(colour, 1.0), saturate(alpha));
}

fn glow(in: Decal) -> vec4f {
    let falloff = saturate(1.0 - length(in.offset) / in.form.y);
    return vec4f(in.colour.rgb * falloff * falloff, 0.0);
}

fn shade(in: Decal) -> vec4f {
    return over(vec4f(0.0), in.colour.rgb, fade_out(0.25, 1.0, length(in.offset) / in.form.y));
}

// Fog that winds toward a dark heart, in pale threads.
fn miasma(in: Decal) -> vec4f {
    let reach = length(in.offset) / in.form.y;
    let centre = in.at - in.offset;
    let wound = turned(in.offset, view.seconds * 0.3 + 3.4 * sqrt(reach));
    let curl = noise(wound + 7.0 * centre, 62.0);
    let density = fade_out(0.3, 1.0, reach + 0.9 * (curl.r - 0.5) * reach) * fade_out(0.8, 1.0, reach);
    let fog = mix(vec3f(0.58, 0.25, 0.80), vec3f(0.17, 0.04, 0.30), saturate(1.25 * density - 1.3 * (curl.g - 0.4)));
    let arm = sin(5.0 * atan2(wound.y, wound.x) + 3.0 * curl.g + 4.0 * reach);
    let thread = smoothstep(0.8, 1.0, arm) * smoothstep(0.3, 0.55, curl.r) * sqrt(density);
    let body = over(vec4f(0.0), fog, 0.78 * sqrt(density) * smoothstep(0.0, 0.25, density));
    return over(body, mix(in.colour.rgb, vec3f(1.0), 0.4), 0.8 * thread);
}

// A wall of water whose crest is at the figure's radius, with a lace of foam behind it.
fn wave(in: Decal) -> vec4f {
    let heading = normalize(in.offset + 1e-4);
    let behind = in.form.z - length(in.offset) + 1.1 * (noise(heading * 14.0, 60.0).g - 0.5);
    let dragged = in.at - heading * in.form.z * 0.25;
    let churn = noise(dragged, 24.0);
    let body = inside(behind) * fade_out(3.5, 10.0, behind);
    let face = smoothstep(0.6, 3.2, behind + 2.0 * (churn.g - 0.5));
    let water = mix(vec3f(0.47, 0.88, 0.86), vec3f(0.06, 0.39, 0.63), face) * (1.0 - 0.13 * dot(heading, SUNWARD));
    let shadow = fade_out(0.0, 1.9 - 0.9 * dot(heading, SUNWARD), abs(behind + 0.1));
    var colour = over(vec4f(0.0), vec3f(0.02, 0.12, 0.24), 0.55 * shadow);
    colour = over(colour, water, 0.92 * body);
    let streaks = noise(heading * (24.0 + 0.9 * behind) + 1.5 * churn.rg, 34.0).r;
    let lace = fade_out(0.0, 0.5 * streaks, noise(dragged + 4.0 * churn.rg, 30.0).a) * smoothstep(0.4, 0.6, streaks);
    let crest = inside(behind) * inside(0.75 + 2.2 * (churn.r - 0.5) - behind);
    return over(over(colour, FOAM, 0.75 * lace * body * fade_out(1.0, 8.0, behind)), FOAM * (0.9 + 0.2 * churn.b), crest);
}

// Gloom and rain. Within the figure's radius, where the storm's rule holds, the land shows as the cells that it is.
fn storm(in: Decal) -> vec4f {
    let reach = length(in.offset) / in.form.y;
    var colour = over(vec4f(0.0), vec3f(0.03, 0.06, 0.16), 0.58 * fade_out(0.55, 1.0, reach));
    let cell = floor(in.at) + 0.5;
    let is_ruled = step(distance(cell, in.at - in.offset), in.form.z) * step(0.0, within_map(cell));
    let sheen = 0.55 + 0.45 * hash2(cell - 0.5).x;
    let alive = smoothstep(-0.15, 0.15, shore_at(cell));
    let tile = inside(0.14 - length(max(abs(in.at - cell) - 0.29, vec2f(0.0))));
    colour = over(colour, in.colour.rgb, is_ruled * mix(0.75, tile, legible(0.8)) * (0.04 + 0.5 * alive) * sheen);
    var slant = turned(in.at, -0.35) * vec2f(1.4, 0.3) - vec2f(0.0, view.seconds * 5.0);
    slant.y += floor(slant.x) * 0.37;
    let drop = step(0.75, hash2(floor(slant)).x) * fract(slant.y) * stroke(fract(slant.x) - 0.5, 0.07);
    return over(colour, FOAM, 0.7 * drop * fade_out(0.55, 0.85, reach));
}

// A cone lit from the north-west, with a molten crater whose radius is the figure.
fn cone(in: Decal) -> vec4f {
    let heading = normalize(in.offset + 1e-4);
    let radius = length(in.offset);
    let ribs = noise(heading * 3.2 + in.offset * 0.3 + in.at - in.offset, 40.0);
    let slope = (radius - in.form.z) / (in.form.y - in.form.z) + 0.35 * (ribs.r - 0.5);
    let light = 0.9 - 0.5 * dot(heading, vec2f(0.707)) + 0.55 * (ribs.b - 0.5);
    var colour = over(vec4f(0.0), vec3f(0.40, 0.32, 0.31) * light, fade_out(0.55, 0.85, slope));
    let flicker = 1.0 + 0.14 * sin(view.seconds * 9.0 + ribs.g * 24.0);
    let flow = fade_out(0.0, 0.06 * max(1.0 - slope, 0.01), abs(ribs.g - 0.5)) * fade_out(0.5, 0.85, slope);
    colour = over(colour, vec3f(1.0, 0.62 - 0.5 * slope, 0.1) * flicker, flow);
    let boil = noise(in.at + view.seconds * 0.6, 19.0).a;
    let pool = mix(vec3f(1.0, 0.88, 0.42), vec3f(0.92, 0.25, 0.06), saturate(0.75 * radius / in.form.z + 0.6 * boil));
    let rim = in.form.z * (0.75 + 0.3 * ribs.r) - radius;
    colour = over(colour, vec3f(0.14, 0.09, 0.09), inside(rim + 0.3));
    return over(colour, pool * flicker, inside(rim));
}

// Dark water that something below keeps stirring.
fn upwelling(in: Decal) -> vec4f {
    let stir = noise(in.at, 60.0);
    let reach = length(in.offset * vec2f(1.0, 2.1)) / in.form.y + 0.12 * (stir.r - 0.5);
    let ripple = fade_out(0.0, 0.2, abs(fract(reach * 11.0 - view.seconds * 0.4) - 0.5)) * smoothstep(0.4, 0.6, stir.g);
    let deep = over(vec4f(0.0), vec3f(0.01, 0.03, 0.1) + 0.05 * in.colour.rgb, 0.8 * fade_out(0.45, 0.95, reach));
    return over(deep, in.colour.rgb, 0.45 * ripple * smoothstep(0.45, 0.65, reach) * fade_out(0.65, 0.95, reach));
}

@fragment
fn decal_fragment(in: Decal) -> @location(0) vec4f {
    var colour: vec4f;
    switch u32(in.form.x) {
        case 0u: { colour = glow(in); }
        case 1u: { colour = miasma(in); }
        case 2u: { colour = wave(in); }
        case 3u: { colour = storm(in); }
        case 4u: { colour = cone(in); }
        case 5u: { colour = upwelling(in); }
        default: { colour = shade(in); }
    }
    return colour * in.colour.a;
}
