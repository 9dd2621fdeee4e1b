// The land: lit biomes, rivers, fields and trees, then what crises and powers have done to them.

const SHADE_TINT = vec3f(0.62, 0.68, 0.77);

// The biome's colour, and snow that lies lowest in the gullies.
fn biome(hill: Hill, spot: Spot) -> vec3f {
    const BARE_ROCK = 0.72;
    let place = vec2f(min(hill.height * 1.1, BARE_ROCK), max(hill.moisture - 0.08 * hill.spur, 2.0 / PALETTE_SIDE));
    let ground = textureSampleLevel(palette, clamped, place, 0.0).rgb;
    let drift = hill.height - 0.2 * hill.spur + 0.16 * (spot.fine.g - 0.5) - 0.74;
    return mix(ground, vec3f(0.77, 0.81, 0.86), smoothstep(0.0, 0.015 + 0.1 * view.pixel / view.unit, drift));
}

fn with_fertility(colour: vec3f, fertility: f32, spot: Spot) -> vec3f {
    let ragged = fertility + 0.16 * (spot.fine.g - 0.5);
    let barren = mix(colour, vec3f(0.72, 0.66, 0.50), 0.7 * fade_out(0.14, 0.32, ragged));
    let lush = barren * mix(vec3f(1.07, 1.0, 1.04), vec3f(0.86, 0.96, 0.92), smoothstep(0.35, 0.72, ragged));
    let basalt = vec3f(0.37, 0.32, 0.28) * (0.85 + 0.3 * spot.fine.b);
    let overgrown = mix(lush, vec3f(0.36, 0.57, 0.29), smoothstep(0.76, 0.86, fertility));
    let tufts = (noise(spot.at, 9.0).r - 0.5) * legible(0.6);
    return mix(overgrown, basalt, smoothstep(0.0, 1.0, (fertility - 0.85) * 7.0 + 0.55 * tufts) * step(0.79, fertility));
}

// A patchwork of plots, more of them tilled the nearer a settlement is.
fn with_fields(colour: vec3f, farm: f32, spot: Spot) -> vec3f {
    const PLOT = vec2f(1.7, 1.15);
    var grid = turned(spot.at + 5.0 * spot.broad.gr * vec2f(0.25, 0.35), 0.5) / PLOT;
    grid.x += floor(grid.y) * 0.37;
    let luck = hash2(floor(grid));
    let edge = (0.5 - abs(fract(grid) - 0.5)) * PLOT;
    let tilled = smoothstep(0.0, 0.1, farm - 0.12 - 0.55 * luck.x) * inside(min(edge.x, edge.y) - 0.06);
    let crop = mix(vec3f(0.56, 0.70, 0.29), vec3f(0.93, 0.79, 0.40), smoothstep(0.15, 0.7, luck.y));
    let furrows = sin(select(grid.x * 6.0, grid.y * 4.0, fract(luck.x * 16.0) > 0.5) * TAU) * legible(0.2);
    return mix(colour, crop * (0.97 + 0.045 * furrows), 0.85 * tilled * legible(1.2));
}

// Pale, pulsing and cracked, inside a scorched rim. Hills and dead woods show through.
fn with_drought(colour: vec3f, amount: f32, light: f32, spot: Spot) -> vec3f {
    let edge = amount - 0.3 + 0.4 * (spot.fine.r - 0.5);
    let pulse = 0.04 * sin(view.seconds * 2.4 - spot.broad.g * 9.0);
    let clay = mix(vec3f(1.0, 0.88, 0.64), vec3f(0.97, 0.75, 0.46), smoothstep(0.35, 0.65, spot.fine.g));
    var dry = lit(clay, mix(1.0, light, 0.8)) * (0.76 + 0.38 * min(grey(colour), 0.66) + pulse);
    let plates = noise(spot.at + 0.9 * spot.fine.gr, 27.0).a;
    let gape = smoothstep(0.3, 0.62, spot.broad.g + 0.6 * (spot.fine.r - 0.5));
    dry *= 1.0 - 0.07 * fade_out(0.0, 0.4, plates) * legible(1.0);
    dry = mix(dry, vec3f(0.38, 0.18, 0.08), (0.5 + 0.35 * gape) * stroke(plates, 0.05 + 0.06 * gape) * legible(1.0));
    dry = mix(dry, vec3f(0.88, 0.45, 0.16), 0.8 * fade_out(0.15, 0.55, edge));
    dry = mix(dry, vec3f(0.42, 0.18, 0.07), 0.65 * fade_out(0.14, 0.14 + min(view.pixel, 0.25), edge));
    // Most of the night is taken out again, so that a drought is as plain then as by day.
    dry /= mix(vec3f(1.0), view.daylight, 0.7);
    return mix(colour, dry, smoothstep(0.0, clamp(0.5 * view.pixel, 0.03, 0.3), min(edge, amount - 0.1)));
}

// Dark, colourless and hatched, inside a pale rim.
fn with_famine(colour: vec3f, amount: f32, spot: Spot) -> vec3f {
    let edge = amount - 0.3 + 0.3 * (spot.fine.r - 0.5);
    // The hatching doubles its pitch as the view draws back, so that it never closes up.
    let pitch = 0.55 * exp2(max(ceil(log2(view.pixel * 8.0)), 0.0));
    let across = (spot.at.x + spot.at.y) * 0.707 + 0.35 * spot.fine.g;
    let hatch = stroke((fract(across / pitch) - 0.5) * pitch, (0.02 + 0.16 * spot.fine.r) * pitch);
    let withered = vec3f(0.05, 0.045, 0.055) + vec3f(0.34, 0.32, 0.31) * grey(colour);
    let chalk = max(0.7 * hatch, 0.95 * fade_out(0.2, 0.2 + min(view.pixel, 0.25), edge));
    return mix(colour, mix(withered, vec3f(0.92, 0.91, 0.87), chalk), inside(edge));
}

// A dark crust whose cracks glow, and melt together where the lava is fresh.
fn with_lava(colour: vec3f, heat: f32, spot: Spot) -> vec3f {
    let flicker = 1.0 + 0.16 * sin(view.seconds * 7.0 + spot.fine.g * 30.0);
    let vein = fade_out(0.0, 0.12 + 0.6 * heat * heat, noise(spot.at, 34.0).a);
    let glow = saturate(vein * (0.3 + heat) * flicker * 0.85);
    let molten = vec3f(0.16, 0.12, 0.12) + vec3f(1.5 * glow, 0.72 * glow * glow, 0.2 * pow(glow, 5.0));
    return mix(colour, molten, smoothstep(0.01, 0.2, heat));
}

struct Cover {
    forest: f32,
    // From the middle of the nearest river.
    river_distance: f32,
    river_width: f32,
}

// The distance from the origin to the river between two of its points (x, y, width), and the width there.
fn stretch_between(start: vec3f, end: vec3f) -> vec2f {
    // Points further apart than their cells are on different rivers. A brook meets a wider river at its own width.
    let joined = distance(start.xy, end.xy) < 1.15 && end.z > 0.0;
    let along = (end.xy - start.xy) * f32(joined);
    let nearest = start.xy + along * saturate(-dot(start.xy, along) / max(dot(along, along), 1e-4));
    let stretch = nearer(vec2f(length(nearest), min(start.z, end.z)), vec2f(length(start.xy), start.z));
    return select(vec2f(1e3, 0.0), stretch, start.z > 0.0);
}

fn nearer(one: vec2f, other: vec2f) -> vec2f {
    return select(other, one, one.x - 0.5 * one.y < other.x - 0.5 * other.y);
}

// Each of the four cells around knows the nearest point of a river, and joining those points gives its course.
fn cover_at(at: vec2f) -> Cover {
    let first = floor(at - 0.5);
    let blend = at - 0.5 - first;
    let a = cover_texel(first, at);
    let b = cover_texel(first + vec2f(1.0, 0.0), at);
    let c = cover_texel(first + 1.0, at);
    let d = cover_texel(first + vec2f(0.0, 1.0), at);
    let river = nearer(
        nearer(stretch_between(a.xyz, b.xyz), stretch_between(b.xyz, c.xyz)),
        nearer(stretch_between(c.xyz, d.xyz), stretch_between(d.xyz, a.xyz)),
    );
    return Cover(mix(mix(a.w, b.w, blend.x), mix(d.w, c.w, blend.x), blend.y), river.x, river.y);
}

fn cover_texel(cell: vec2f, at: vec2f) -> vec4f {
    let texel = textureLoad(cover_map, vec2i(clamp(cell, vec2f(0.0), view.map_size - 1.0)), 0);
    let offset = vec2f(signed_share(texel.r), signed_share(texel.g)) * RIVER_REACH * view.unit;
    return vec4f(cell + 0.5 + offset - at, texel.b * view.unit, texel.a);
}

// Salt is a white crust in flecks, and a scar is broken brown earth.
fn with_scar(colour: vec3f, scar: f32, spot: Spot) -> vec3f {
    let spoilt = select(vec3f(0.93, 0.91, 0.82), vec3f(0.47, 0.37, 0.28), scar > 0.0);
    let flecks = smoothstep(0.0, 0.12, 0.62 * abs(scar) - spot.fine.g + 0.4 * (spot.fine.b - 0.5));
    return mix(colour, spoilt, (0.2 + 0.5 * flecks) * smoothstep(0.1, 0.6, abs(scar)));
}

fn with_beach(colour: vec3f, sandy: f32, spot: Spot) -> vec3f {
    let width = mix(max(0.6 + 2.2 * (spot.broad.g - 0.45) + 0.6 * (spot.fine.r - 0.5), 0.2), 0.14, spot.lake);
    let sand = mix(WET_SAND, SAND, smoothstep(0.08, 0.3, spot.shore));
    let verge = colour * (1.0 - 0.12 * fade_out(0.0, 0.35 + view.pixel, spot.shore - width));
    return mix(verge, sand, inside(width - spot.shore) * sandy);
}

fn with_river(colour: vec3f, cover: Cover, drought: f32, spot: Spot) -> vec3f {
    let half_width = (0.48 * cover.river_width + 0.025) * (1.0 - 0.7 * drought);
    let banks = colour * (1.0 - vec3f(0.2, 0.1, 0.1) * stroke(cover.river_distance, 2.0 * half_width));
    let estuary = fade_out(0.0, 3.0, spot.shore) * (1.0 - spot.lake);
    let water = mix(RIVER * (0.97 + 0.25 * half_width / view.unit), vec3f(0.5, 0.84, 0.81), estuary);
    return mix(banks, water, stroke(cover.river_distance, half_width));
}

fn land(spot: Spot) -> vec3f {
    // Reading a little off the mark hides the grid that the textures are stored on.
    let jitter = spot.fine.rg - 0.5;
    let hill = hill_at(spot.at + 1.1 * jitter);
    let cover = cover_at(spot.at + 0.6 * jitter);
    let soil = textureSampleLevel(soil_map, clamped, (spot.at + 1.8 * jitter) / view.map_size, 0.0);
    let climate = climate_at(spot.at + (3.0 * jitter + 2.5 * (noise(spot.at, 7.0).rg - 0.5) * legible(0.5)) * view.unit);
    let crisis = signed_share(soil.g);
    let scar = signed_share(soil.b);
    let highland = smoothstep(0.12, 0.55, hill.height);
    var light = mix(1.0, hill.light, smoothstep(0.0, 1.5, spot.shore));

    var colour = biome(hill, spot);
    colour = mix(with_fertility(colour, soil.r, spot), colour, highland * fade_out(0.8, 0.9, soil.r));
    colour *= 1.0 + 0.08 * jitter.y + (0.07 + 0.2 * highland) * (spot.fine.b - 0.5) * legible(0.4);
    var farm = spot.farm;
    var arable = smoothstep(0.15, 0.25, soil.r) * (1.0 - highland);
    // A few trees stand alone wherever the soil is good.
    let lone_trees = 0.2 * smoothstep(0.5, 0.7, spot.broad.g) * (1.0 - highland);
    let strays = mix(lone_trees, 0.17 * climate.savanna * (1.0 - highland), climate.any);
    var woods = max(cover.forest, strays);
    var wild = fade_out(0.8, 0.9, soil.r);
    var spared = fade_out(0.0, 0.4, spot.farm) * (1.0 - max(abs(scar), 0.7 * abs(crisis)));
    var rooted = smoothstep(0.05, 0.35, soil.r) * fade_out(0.86, 0.96, soil.r);
    if view.country > 0.0 {
        // A wood gives timber for as long as it stands, so neither poor soil nor a settlement may hide it.
        let country = country_at(spot.at + 1.4 * jitter, cover.forest);
        colour = with_country(colour, country, spot);
        light = mix(light, 1.0, 0.75 * smoothstep(0.4, 0.8, country.gap));
        farm = max(0.7 * farm, country.tilled);
        arable = smoothstep(0.55, 0.8, country.open);
        woods = max(country.forest, strays * mix(0.45 * country.open, 1.0, climate.any) * fade_out(0.1, 0.2, farm));
        wild *= 1.0 - max(country.vines, country.gap);
        spared = fade_out(0.7, 1.0, spot.farm) * (1.0 - max(0.4 * abs(scar), 0.7 * abs(crisis)));
        rooted = mix(0.7, 1.0, rooted);
    }
    if climate.any > 0.0 {
        colour = mix(colour, with_climate(colour, climate, hill.height, spot), wild);
    }
    if farm > 0.12 {
        colour = mix(colour, with_fields(colour, farm, spot), arable);
    }
    let sandy = fade_out(0.8, 0.95, soil.r) * (1.0 - climate.ice - climate.tundra - climate.marsh);
    colour = with_beach(lit(with_scar(colour, scar, spot), light), sandy, spot);
    let forest = woods * spared * rooted * smoothstep(0.6, 3.0 - 2.0 * spot.lake, spot.shore);
    if forest > 0.0 {
        colour = with_forest(colour, spot, forest, light, climate);
    }
    colour = in_gloom(with_river(colour, cover, saturate(crisis), spot), spot);
    if crisis > 0.1 {
        colour = with_drought(colour, crisis, light, spot);
    } else if crisis < -0.1 {
        colour = with_famine(colour, -crisis, spot);
    }
    return with_lava(colour, saturate(-signed_share(soil.a)), spot);
}
