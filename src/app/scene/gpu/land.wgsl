// The land: lit biomes, rivers, fields and trees, then what crises and powers have done to them.

const SHADE_TINT = vec3f(0.62, 0.68, 0.80);

fn lit(colour: vec3f, light: f32) -> vec3f {
    let shade = colour * mix(vec3f(1.0), SHADE_TINT, 2.4 * saturate(1.0 - light));
    return shade + vec3f(0.52, 0.46, 0.26) * max(light - 1.0, 0.0);
}

fn with_fertility(colour: vec3f, fertility: f32, spot: Spot) -> vec3f {
    let ragged = fertility + 0.16 * (spot.fine.g - 0.5);
    let barren = mix(colour, vec3f(0.72, 0.66, 0.50), 0.7 * fade_out(0.14, 0.32, ragged));
    let lush = barren * mix(vec3f(1.05, 1.02, 1.0), vec3f(0.84, 1.0, 0.82), smoothstep(0.35, 0.72, ragged));
    let basalt = mix(vec3f(0.25, 0.21, 0.20), vec3f(0.24, 0.46, 0.22), smoothstep(0.48, 0.58, spot.fine.r));
    return mix(lush, basalt, smoothstep(0.8, 0.96, fertility));
}

// A patchwork of plots, more of them tilled the nearer a settlement is.
fn with_fields(colour: vec3f, spot: Spot) -> vec3f {
    const PLOT = vec2f(1.7, 1.15);
    var grid = turned(spot.at + 5.0 * spot.broad.gr * vec2f(0.25, 0.35), 0.5) / PLOT;
    grid.x += floor(grid.y) * 0.37;
    let luck = hash2(floor(grid));
    let edge = (0.5 - abs(fract(grid) - 0.5)) * PLOT;
    let tilled = smoothstep(0.0, 0.1, spot.farm - 0.12 - 0.55 * luck.x) * inside(min(edge.x, edge.y) - 0.06);
    let crop = mix(vec3f(0.56, 0.70, 0.29), vec3f(0.93, 0.79, 0.40), smoothstep(0.15, 0.7, luck.y));
    let furrows = sin(select(grid.x * 6.0, grid.y * 4.0, fract(luck.x * 16.0) > 0.5) * TAU) * legible(0.2);
    return mix(colour, crop * (0.97 + 0.045 * furrows), 0.85 * tilled * legible(1.2));
}

// One staggered layer of round crowns, each with a sunny side and a shadow.
fn with_trees(colour: vec3f, at: vec2f, density: f32, leaf: vec3f) -> vec3f {
    const PITCH = 1.3;
    let luck = hash2(floor(at / PITCH));
    let local = (fract(at / PITCH) - 0.47) * PITCH - (luck - 0.5) * 0.3;
    let grown = smoothstep(0.0, 0.12, density - 0.04 - 0.8 * fract(luck.x * 37.0 + luck.y * 11.0));
    let radius = (0.3 + 0.13 * luck.y) * (0.5 + 0.5 * grown);
    let shadowed = colour * mix(vec3f(1.0), SHADE_TINT, grown * inside(radius - length(local - vec2f(0.09, 0.12))));
    let sunny = fade_out(0.35 * radius, 1.05 * radius + view.pixel, length(local + 0.36 * radius));
    let crown = leaf * (0.8 + 0.26 * luck.x) + vec3f(0.17, 0.19, 0.05) * sunny;
    return mix(shadowed, crown, grown * inside(radius - length(local)));
}

fn with_forest(colour: vec3f, at: vec2f, density: f32, light: f32) -> vec3f {
    let leaf = lit(FOREST, mix(1.0, light, 0.7));
    let floor_colour = mix(colour, leaf, 0.4 * density);
    var trees = with_trees(floor_colour, at, density, leaf);
    trees = with_trees(trees, at + vec2f(130.65, 260.43), density, leaf);
    trees = with_trees(trees, at + vec2f(390.3, 130.87), density - 0.25, leaf);
    return mix(mix(colour, leaf, 0.7 * density), trees, legible(0.9));
}

// Pale, pulsing and cracked, inside a bright rim.
fn with_drought(colour: vec3f, amount: f32, spot: Spot) -> vec3f {
    let edge = amount - 0.45 + 0.4 * (spot.fine.r - 0.5);
    let pulse = 0.05 * sin(view.seconds * 2.4 - spot.broad.g * 9.0);
    var dry = vec3f(0.93, 0.73, 0.42) * (0.76 + 0.42 * grey(colour) + pulse);
    let crack = stroke(noise(spot.at, 38.0).a * 0.95, 0.04 + 0.07 * spot.fine.g);
    dry = mix(dry, vec3f(0.42, 0.21, 0.09), 0.85 * crack * legible(1.0));
    dry = mix(dry, vec3f(0.88, 0.40, 0.12), 0.85 * fade_out(0.05, 0.4, edge));
    return mix(colour, dry, inside(edge));
}

// Dark, colourless and hatched.
fn with_famine(colour: vec3f, amount: f32, spot: Spot) -> vec3f {
    let edge = amount - 0.45 + 0.3 * (spot.fine.r - 0.5);
    // The hatching doubles its pitch as the view draws back, so that it never closes up.
    let pitch = 0.8 * exp2(max(ceil(log2(view.pixel * 6.0)), 0.0));
    let hatch = stroke((fract((spot.at.x + spot.at.y) * 0.707 / pitch) - 0.5) * pitch, 0.12 * pitch);
    var withered = vec3f(0.27, 0.26, 0.27) * (0.6 + grey(colour));
    withered = mix(withered, vec3f(0.80, 0.79, 0.77), max(0.62 * hatch, 0.8 * fade_out(0.1, 0.2 + view.pixel, edge)));
    return mix(colour, withered, inside(edge));
}

// A dark crust whose cracks glow, and melt together where the lava is fresh.
fn with_lava(colour: vec3f, heat: f32, spot: Spot) -> vec3f {
    let flicker = 1.0 + 0.16 * sin(view.seconds * 7.0 + spot.fine.g * 30.0);
    let vein = fade_out(0.0, 0.12 + 0.6 * heat * heat, noise(spot.at, 27.0).a);
    let glow = saturate(vein * (0.3 + heat) * flicker * 0.85);
    let molten = vec3f(0.16, 0.12, 0.12) + vec3f(1.5 * glow, 0.72 * glow * glow, 0.2 * pow(glow, 5.0));
    return mix(colour, molten, smoothstep(0.0, 0.2, heat));
}

fn land(spot: Spot) -> vec3f {
    let uv = spot.at / view.map_size;
    // Reading a little off the mark hides the grid that the relief is stored on.
    let jitter = (spot.fine.rg - 0.5) * legible(1.0) / view.map_size;
    var relief = textureSampleLevel(relief_map, clamped, uv + 1.6 * jitter, 0.0);
    var cover = textureSampleLevel(cover_map, clamped, uv + 0.5 * jitter, 0.0);
    if relief.a == 0.0 {
        // A large map's first survey is still under way.
        relief = vec4f(0.59, 0.72, 0.37, 0.5);
        cover = vec4f(1.0, 1.0, 0.0, 0.5);
    }
    let soil = textureSampleLevel(soil_map, clamped, uv, 0.0);
    let crisis = signed_share(soil.g);
    let scar = signed_share(soil.b);
    let heat = -signed_share(soil.a);
    let growth = signed_share(cover.a);

    let height = saturate(-growth);
    let crag = (noise(spot.at, 90.0 * view.unit).b - 0.5) * (0.1 + 0.9 * height) * legible(1.5 * view.unit);
    let light = mix(1.0, 2.0 * relief.a + crag, smoothstep(0.3, 2.0, spot.shore));
    var colour = mix(with_fertility(relief.rgb, soil.r, spot), relief.rgb, 0.8 * height * step(soil.r, 0.8));
    colour *= 0.94 + 0.12 * mix(0.5, spot.fine.g, legible(0.8));
    if spot.farm > 0.12 {
        colour = mix(colour, with_fields(colour, spot), smoothstep(0.15, 0.25, soil.r) * inside(spot.shore - 0.9));
    }
    let spoilt = select(vec3f(0.88, 0.87, 0.80), vec3f(0.50, 0.42, 0.34), scar > 0.0);
    colour = mix(colour, spoilt, 0.7 * smoothstep(0.1, 0.9, abs(scar) * (0.4 + 1.2 * spot.fine.r)));
    colour = lit(colour, light);

    let beach = inside(0.55 + 1.5 * (spot.broad.g - 0.45) + 0.5 * (spot.fine.r - 0.5) - spot.shore);
    let sand = mix(WET_SAND, SAND, smoothstep(0.08, 0.3, spot.shore));
    colour = mix(colour, sand, max(beach, inside(0.2 - spot.shore)) * fade_out(0.8, 0.95, soil.r));

    let from_river = RIVER_REACH * length(vec2f(signed_share(cover.r), signed_share(cover.g)));
    let half_width = 0.5 * cover.b * (1.0 - 0.7 * saturate(crisis));
    let bank = saturate(cover.b * 8.0) * fade_out(0.3, 1.0, from_river - half_width);
    colour *= 1.0 - vec3f(0.16, 0.05, 0.08) * bank;
    let water = mix(sea_ramp(0.0), RIVER, smoothstep(0.0, 3.0, spot.shore));
    colour = mix(colour, water, stroke(from_river * view.unit, half_width * view.unit) * smoothstep(0.03, 0.1, cover.b));

    let spared = (1.0 - bank) * fade_out(0.1, 0.3, spot.farm) * (1.0 - abs(scar)) * smoothstep(0.08, 0.3, soil.r);
    let forest = saturate(growth) * spared * smoothstep(0.9, 2.0, spot.shore);
    if forest > 0.04 {
        colour = with_forest(colour, spot.at, forest, light);
    }
    if crisis > 0.1 {
        colour = with_drought(colour, crisis, spot);
    } else if crisis < -0.1 {
        colour = with_famine(colour, -crisis, spot);
    }
    if heat > 0.01 {
        colour = with_lava(colour, heat, spot);
    }
    return colour;
}
