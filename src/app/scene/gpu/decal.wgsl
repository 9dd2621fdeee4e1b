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

// Curling fog with a dark heart.
fn miasma(in: Decal) -> vec4f {
    let reach = length(in.offset) / in.form.y;
    let curl = noise(turned(in.offset, view.seconds * 0.22 + 2.6 * reach) + in.at - in.offset, 48.0).r;
    let wisps = noise(in.at + 9.0 * curl + view.seconds * vec2f(0.3, 0.8), 40.0).g;
    let density = (1.0 - reach) * (0.2 + 1.5 * curl + 0.9 * (wisps - 0.5));
    let fog = over(vec4f(0.0), vec3f(0.47, 0.14, 0.68), 0.8 * smoothstep(0.06, 0.42, density));
    let heart = over(fog, vec3f(0.19, 0.04, 0.31), 0.8 * smoothstep(0.4, 0.8, density));
    return over(heart, in.colour.rgb, 0.7 * fade_out(0.0, 0.06, abs(wisps - 0.5)) * smoothstep(0.08, 0.35, density));
}

// A wall of water whose crest is at the given radius, with churned water behind it.
fn wave(in: Decal) -> vec4f {
    let heading = normalize(in.offset + 1e-4);
    let churn = noise(in.at - heading * view.seconds * 2.0, 26.0);
    let behind = in.form.z - length(in.offset) + 1.3 * (noise(heading * 14.0, 40.0).g - 0.5);
    let body = inside(behind) * fade_out(1.5, 8.0, behind);
    var colour = over(vec4f(0.0), vec3f(0.02, 0.12, 0.24), 0.45 * fade_out(0.0, 1.6, abs(behind + 0.2)));
    colour = over(colour, mix(vec3f(0.36, 0.82, 0.86), vec3f(0.07, 0.40, 0.64), smoothstep(0.8, 3.4, behind)), 0.92 * body);
    let lace = fade_out(0.02, 0.08 + 0.5 * fade_out(0.5, 3.5, behind), churn.a) * body;
    let crest = inside(behind) * inside(0.75 + 2.2 * (churn.r - 0.5) - behind);
    return over(colour, FOAM, max(crest, 0.7 * lace));
}

// Spiral cloud round a clear eye, through which the rule can be seen at work. The figure is the eye's radius.
fn storm(in: Decal) -> vec4f {
    let radius = length(in.offset);
    let reach = radius / in.form.y;
    let cloud = noise(turned(in.offset, view.seconds * 0.7 + 4.5 * reach) * 16.0 / in.form.y, 62.0).r;
    let wall = smoothstep(0.6, 1.1, radius / in.form.z) * fade_out(0.7, 1.0, reach);
    let density = wall * (0.15 + 1.5 * cloud);
    var colour = over(vec4f(0.0), in.colour.rgb * 0.22, 0.42 * fade_out(0.7, 1.0, reach));
    colour = over(colour, mix(vec3f(0.15, 0.19, 0.30), in.colour.rgb, 0.18), 0.88 * smoothstep(0.2, 0.6, density));
    colour = over(colour, mix(vec3f(0.88, 0.92, 0.98), in.colour.rgb, 0.4), 0.9 * smoothstep(0.58, 1.1, density));
    let slant = turned(in.at, -0.35) * vec2f(1.4, 0.3) - vec2f(0.0, view.seconds * 5.0);
    let drop = step(0.8, hash2(floor(slant + vec2f(0.0, floor(slant.x) * 0.37))).x) * fract(slant.y + floor(slant.x) * 0.37);
    let rain = drop * stroke(fract(slant.x) - 0.5, 0.07) * fade_out(0.8, 1.0, radius / in.form.z);
    return over(colour, FOAM, 0.55 * rain);
}

// A cone lit from the north-west, with a molten crater whose radius is the figure.
fn cone(in: Decal) -> vec4f {
    let heading = normalize(in.offset + 1e-4);
    let radius = length(in.offset);
    let ribs = noise(heading * 7.0 + in.offset * 0.22 + in.at - in.offset, 30.0);
    let slope = (radius - in.form.z) / (in.form.y - in.form.z) + 0.35 * (ribs.r - 0.5);
    let light = 0.85 - 0.42 * dot(heading, vec2f(0.707)) + 0.9 * (ribs.b - 0.5);
    var colour = over(vec4f(0.0), vec3f(0.40, 0.32, 0.31) * light, fade_out(0.55, 0.85, slope));
    let flicker = 1.0 + 0.14 * sin(view.seconds * 9.0 + ribs.g * 24.0);
    let flow = fade_out(0.0, 0.075 * (0.9 - slope) + 1e-3, abs(ribs.g - 0.5)) * fade_out(0.5, 0.85, slope);
    colour = over(colour, vec3f(1.0, 0.62 - 0.5 * slope, 0.1) * flicker, flow);
    let boil = noise(in.at + view.seconds * 0.6, 19.0).a;
    let pool = mix(vec3f(1.0, 0.88, 0.42), vec3f(0.92, 0.25, 0.06), saturate(0.75 * radius / in.form.z + 0.6 * boil));
    let rim = in.form.z * (0.75 + 0.3 * ribs.r) - radius;
    colour = over(colour, vec3f(0.14, 0.09, 0.09), inside(rim + 0.3));
    return over(colour, pool * flicker, inside(rim));
}

@fragment
fn decal_fragment(in: Decal) -> @location(0) vec4f {
    var colour: vec4f;
    switch u32(in.form.x) {
        case 0u: { colour = glow(in); }
        case 1u: { colour = miasma(in); }
        case 2u: { colour = wave(in); }
        case 3u: { colour = storm(in); }
        default: { colour = cone(in); }
    }
    return colour * in.colour.a;
}
