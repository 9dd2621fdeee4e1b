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
    let curl = noise(turned(in.offset, view.seconds * 0.22 + 1.6 * reach) + in.at - in.offset, 64.0);
    let wisps = noise(in.at + 4.0 * curl.rg + view.seconds * vec2f(0.3, 0.8), 52.0).g;
    let density = (1.0 - reach) * (0.2 + 1.5 * curl.r + 0.9 * (wisps - 0.5));
    let fog = over(vec4f(0.0), vec3f(0.52, 0.18, 0.72), 0.78 * smoothstep(0.04, 0.42, density));
    let heart = over(fog, vec3f(0.19, 0.04, 0.31), 0.8 * smoothstep(0.35, 0.75, density));
    return over(heart, in.colour.rgb, 0.5 * smoothstep(0.5, 0.68, wisps) * smoothstep(0.08, 0.35, density));
}

// A wall of water whose crest is at the figure's radius, with streaks of foam behind it.
fn wave(in: Decal) -> vec4f {
    let heading = normalize(in.offset + 1e-4);
    let swell = noise(heading * 14.0, 44.0).g - 0.5;
    let behind = in.form.z - length(in.offset) + 1.5 * swell;
    let churn = noise(in.at - heading * in.form.z * 0.3, 24.0).r;
    let streaks = noise(heading * (26.0 + 0.6 * behind) + churn, 30.0).r;
    let body = inside(behind) * fade_out(2.5, 9.0, behind);
    let water = mix(vec3f(0.42, 0.86, 0.88), vec3f(0.06, 0.38, 0.62), smoothstep(0.8, 4.0, behind + 3.0 * (streaks - 0.5)));
    var colour = over(vec4f(0.0), vec3f(0.02, 0.12, 0.24), 0.5 * fade_out(0.0, 2.0, abs(behind + 0.2)));
    colour = over(colour, water, 0.93 * body);
    let trail = smoothstep(0.0, 0.1, 0.5 * (streaks + churn) - 0.42 - 0.035 * behind) * body;
    let crest = inside(behind) * inside(0.8 + 2.6 * (churn - 0.5) - behind);
    return over(colour, FOAM, max(crest, 0.5 * trail));
}

// Billowing cloud round a clear eye, through which the rule can be seen at work. The figure is the eye's radius.
fn storm(in: Decal) -> vec4f {
    let radius = length(in.offset);
    let reach = radius / in.form.y;
    let spun = turned(in.offset, view.seconds * 0.6 + 1.7 * reach) * 16.0 / in.form.y;
    let arms = 0.5 + 0.5 * sin(3.0 * atan2(spun.y, spun.x) + 9.0 * reach);
    let billow = noise(spun, 46.0).r;
    let sunward = noise(spun - turned(vec2f(0.55), view.seconds * 0.6 + 1.7 * reach), 46.0).r;
    let wall = smoothstep(0.72, 1.12, radius / in.form.z) * fade_out(0.66, 1.0, reach);
    let density = wall * (1.25 * billow + 0.42 * arms);
    let light = saturate(0.1 + 0.55 * density + 2.6 * (billow - sunward));
    let cloud = mix(vec3f(0.17, 0.21, 0.33), vec3f(0.90, 0.93, 0.98), light);
    let glare = fade_out(0.85, 1.3, radius / in.form.z);
    var colour = over(vec4f(0.0), vec3f(0.03, 0.06, 0.16), 0.5 * smoothstep(0.2, 0.7, reach) * fade_out(0.75, 1.0, reach));
    colour = over(colour, mix(cloud, in.colour.rgb, 0.08 + 0.5 * glare), 0.94 * smoothstep(0.2, 0.5, density));
    var slant = turned(in.at, -0.35) * vec2f(1.4, 0.3) - vec2f(0.0, view.seconds * 5.0);
    slant.y += floor(slant.x) * 0.37;
    let drop = step(0.8, hash2(floor(slant)).x) * fract(slant.y) * stroke(fract(slant.x) - 0.5, 0.07);
    return over(colour, FOAM, 0.55 * drop * fade_out(0.8, 1.0, radius / in.form.z));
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
        default: { colour = upwelling(in); }
    }
    return colour * in.colour.a;
}
