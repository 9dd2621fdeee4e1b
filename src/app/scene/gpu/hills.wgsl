// The shape of the land. The survey knows one height a cell; gullies that run down its slopes add what is finer.

const SUNWARD = vec2f(-0.7071, -0.7071);

struct Hill {
    height: f32,
    moisture: f32,
    // 1 on flat ground.
    light: f32,
    // From -1 in a gully to 1 on a spur, and 0 on the plain.
    spur: f32,
}

fn relief_at(at: vec2f) -> vec4f {
    return textureSampleLevel(relief_map, clamped, at / view.map_size, 0.0);
}

// A wave of length 1 whose crests run down a slope: its height, and its steepness along `across`. Each lattice point
// has a wave of its own, so that gullies fork where the waves fall out of step.
fn gully(place: vec2f, across: vec2f) -> vec2f {
    let corner = floor(place);
    let blend = smoothstep(vec2f(0.0), vec2f(1.0), place - corner);
    var sum = vec2f(0.0);
    for (var index = 0; index < 4; index++) {
        let side = vec2f(f32(index & 1), f32(index >> 1u));
        let weight = mix(1.0 - blend, blend, side);
        let phase = TAU * (dot(place - corner - side, across) + hash2(corner + side).x);
        sum += weight.x * weight.y * vec2f(cos(phase), -sin(phase));
    }
    return sum / max(length(sum), 0.5);
}

// How much of the sun the higher ground toward it hides.
fn cast_shadow(at: vec2f, height: f32) -> f32 {
    const SUN_SLOPE = 0.03;
    let near = relief_at(at + 2.0 * view.unit * SUNWARD).b - 2.0 * SUN_SLOPE;
    let far = relief_at(at + 5.0 * view.unit * SUNWARD).b - 5.0 * SUN_SLOPE;
    return smoothstep(-0.03, 0.1, max(near, far) - height);
}

fn hill_at(at: vec2f) -> Hill {
    let relief = relief_at(at);
    if relief.a == 0.0 {
        // A large map's first survey is still under way.
        return Hill(0.1, 0.45, 1.0, 0.0);
    }
    var slope = vec2f(signed_share(relief.r), signed_share(relief.g));
    var depth = min(length(slope), 0.4) * (0.5 + 0.8 * smoothstep(0.12, 0.5, relief.b));
    var spur = 0.0;
    var size = 4.4 * view.unit;
    for (var octave = 0; octave < 3; octave++) {
        let across = normalize(vec2f(-slope.y, slope.x) + 1e-4);
        let wave = gully(at / size, across) * legible(0.42 * size);
        // Flat flanks meet in a sharp crest.
        let flank = clamp(wave.y * clamp(0.1 * size / view.pixel, 1.0, 3.5), -1.0, 1.0);
        slope += across * depth * mix(wave.y, flank, smoothstep(0.15, 0.45, relief.b));
        spur += wave.x * depth * size / view.unit;
        size *= 0.47;
        depth *= 0.62;
    }
    let height = relief.b + 0.045 * spur;
    let facing = -dot(slope, SUNWARD);
    let light = 1.0 + 0.52 * facing / (0.24 + abs(facing));
    return Hill(height, relief.a, light - 0.2 * cast_shadow(at, height), clamp(0.6 * spur, -1.0, 1.0));
}

// Sunlight is warm and shadows are cool.
fn lit(colour: vec3f, light: f32) -> vec3f {
    let response = select(vec3f(0.98, 0.84, 0.5), vec3f(0.78, 0.62, 0.42), light > 1.0);
    return colour * (1.0 + (light - 1.0) * response);
}
