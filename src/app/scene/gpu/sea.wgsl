// The water: depth bands, light on the shallows, wavelets, and foam that rolls toward the shore.

const SURF_REACH = 3.4;
// The depth whose colour a lake has, away from its banks.
const LAKE_MIDDLE = 5.5;

fn sea_ramp(depth: f32) -> vec3f {
    return textureSampleLevel(palette, clamped, vec2f(depth / DEPTH_REACH, 0.0), 0.0).rgb;
}

// Bands are even in the root of the depth, so they are narrow inshore and wide at sea.
fn banded(depth: f32) -> f32 {
    const BANDS_PER_ROOT = 1.9;
    let level = sqrt(depth) * BANDS_PER_ROOT;
    let softness = min(0.05 + view.pixel / sqrt(depth + 0.3), 0.5);
    let stepped = floor(level) + smoothstep(0.5 - softness, 0.5 + softness, fract(level));
    let root = mix(level, stepped, 0.62 * fade_out(10.0, DEPTH_REACH, depth)) / BANDS_PER_ROOT;
    return root * root;
}

// Short crests that swell and sink, at most one in each patch of the open sea.
fn wavelets(at: vec2f) -> f32 {
    const PATCH = vec2f(7.0, 4.0);
    let row = floor(at.y / PATCH.y);
    let shifted = vec2f(at.x + row * 2.7 - view.seconds * 0.25, at.y);
    let luck = hash2(floor(shifted / PATCH));
    let local = (fract(shifted / PATCH) - 0.5 - (luck - 0.5) * 0.5) * PATCH;
    let rise = saturate(sin(view.seconds * 0.45 + luck.x * 40.0) * 1.6 - 0.6);
    let taper = saturate(1.0 - local.x * local.x / (0.5 + luck.y));
    return stroke(local.y - 0.11 * cos(local.x * 4.4), 0.075 * taper) * rise;
}

fn foam(spot: Spot) -> f32 {
    const SPACING = 1.25;
    let offshore = -spot.shore;
    let phase = offshore / SPACING + view.seconds * 0.2 + spot.broad.g * 2.0;
    let broken = smoothstep(0.42, 0.56, noise(spot.at + floor(phase) * 9.0, 41.0).r + 0.12 - 0.06 * offshore);
    let breaker = stroke((fract(phase) - 0.5) * SPACING, 0.1 * broken) * fade_out(0.6, SURF_REACH, offshore);
    let lap = 0.17 + 0.07 * sin(view.seconds * 1.2 + spot.broad.g * 25.0) + 0.3 * (spot.fine.g - 0.5);
    return max(0.8 * breaker * legible(SPACING), 0.88 * inside(lap - offshore) * legible(1.5));
}

// Two swells that cross, from -1 in their shade to 1 in their light.
fn swell(at: vec2f) -> f32 {
    let drift = view.seconds * vec2f(0.22, 0.3);
    let broad = noise(turned(at, -0.1) * vec2f(0.42, 1.0) - drift, 75.0).b;
    let narrow = noise(turned(at, -0.45) * vec2f(0.5, 1.0) + drift.yx * vec2f(0.6, -0.7), 33.0).b;
    return (broad - 0.5) * legible(1.4) + (narrow - 0.5) * legible(0.8);
}

fn open_sea(spot: Spot) -> vec3f {
    let depth = max(spot.depth * (1.0 + 0.9 * (spot.broad.r - 0.5) * fade_out(9.0, DEPTH_REACH, spot.depth)), 0.0);
    let sunshine = smoothstep(0.36, 0.7, spot.cloud);
    let heave = swell(spot.at);
    var colour = mix(sea_ramp(banded(depth)), sea_ramp(LAKE_MIDDLE), spot.lake);
    colour += vec3f(0.004, 0.035, 0.05) * sunshine + vec3f(0.016, 0.03, 0.038) * heave * (0.35 + 0.8 * sunshine);
    let crests = 0.2 * wavelets(spot.at) * legible(1.0) + 0.1 * smoothstep(0.58, 0.85, heave) * sunshine * sunshine;
    return mix(colour, FOAM, crests * smoothstep(4.0, 7.0, depth));
}

// Still water, which deepens quickly and lies in the shadow of its north-west bank.
fn lake(spot: Spot) -> vec3f {
    let depth = mix(1.6, LAKE_MIDDLE, smoothstep(0.0, 2.6, -spot.shore));
    let shadow = smoothstep(-0.35, 0.1, shore_at(spot.at + 0.8 * SUNWARD));
    return sea_ramp(depth) * (1.0 - vec3f(0.36, 0.3, 0.24) * shadow) + 0.05 * swell(spot.at);
}

fn with_surf(water: vec3f, spot: Spot) -> vec3f {
    let drift = 0.5 * sin(view.seconds * 0.5 + spot.fine.rg * 9.0);
    let caustic = fade_out(0.0, 0.2, noise(spot.at + drift, 31.0).a);
    let shallow = fade_out(0.8, SURF_REACH, -spot.shore);
    let weed = smoothstep(0.58, 0.66, spot.fine.r) * shallow * legible(1.5);
    let bottom = (water + 0.07 * caustic * shallow * legible(0.7)) * (1.0 - vec3f(0.22, 0.11, 0.09) * weed);
    return mix(bottom, FOAM, foam(spot));
}
