// Woods: round crowns, or firs where winters are long, or flat thorn trees on a savanna.

// The distance inside a crown of this radius, from its middle. `fir` and `flat` are each 0 or 1.
fn within_crown(local: vec2f, radius: f32, fir: f32, flat: f32) -> f32 {
    let round = radius - length(local * vec2f(1.0, 1.0 + 0.8 * flat));
    let cone = min(0.4 * (local.y + 1.15 * radius) - 0.92 * abs(local.x), 0.8 * radius - local.y);
    return mix(round, cone, fir);
}

// One staggered layer of crowns, each with a sunny side and a shadow.
fn with_trees(colour: vec3f, at: vec2f, density: f32, leaf: vec3f, climate: Climate) -> vec3f {
    const PITCH = 1.3;
    let luck = hash2(floor(at / PITCH));
    let local = (fract(at / PITCH) - 0.47) * PITCH - (luck - 0.5) * 0.3;
    let room = density - 0.02 - 0.8 * fract(luck.x * 37.0 + luck.y * 11.0);
    // A crown shrinks where the wood thins out, and is never cut.
    let radius = (0.32 + 0.13 * max(luck.y, climate.jungle)) * sqrt(saturate(7.0 * room));
    let grown = smoothstep(0.05, 0.16, radius);
    let fir = step(0.5, climate.taiga);
    let flat = step(0.5, climate.savanna);
    let shadow = inside(within_crown(local - vec2f(0.09, 0.12 + 0.14 * flat), radius, fir, flat));
    let shadowed = colour * mix(vec3f(1.0), SHADE_TINT, grown * shadow);
    let sunny = inside(mix(0.82 * radius - length(local + 0.3 * radius), -local.x, fir));
    let crown = leaf * 0.8 + (vec3f(0.08, 0.14, 0.05) + vec3f(0.13, 0.08, 0.0) * luck.x) * sunny * (1.0 - 0.3 * fir);
    return mix(shadowed, crown, grown * inside(within_crown(local, radius, fir, flat)));
}

fn with_forest(colour: vec3f, spot: Spot, density: f32, light: f32, climate: Climate) -> vec3f {
    let at = spot.at;
    var green = FOREST + vec3f(0.3, 0.14, -0.08) * (spot.broad.r - 0.48);
    green = mix(green, vec3f(0.1, 0.45, 0.25) + vec3f(0.3, 0.4, 0.0) * (spot.fine.r - 0.48), climate.jungle);
    green = mix(green, vec3f(0.18, 0.37, 0.32), climate.taiga);
    green = mix(green, vec3f(0.42, 0.52, 0.25), climate.savanna);
    let leaf = lit(green, light);
    let floor_colour = mix(colour, leaf, 0.4 * density);
    var trees = with_trees(floor_colour, at, density, leaf, climate);
    trees = with_trees(trees, at + vec2f(130.65, 260.43), density - 0.3 * climate.savanna, leaf, climate);
    trees = with_trees(trees, at + vec2f(390.3, 130.87), density - 0.25 * (1.0 - climate.jungle), leaf, climate);
    return mix(mix(colour, leaf, 0.7 * density), trees, legible(0.9));
}
