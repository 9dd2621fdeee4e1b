// The ground of the biomes that a climate adds. Their trees are in `trees.wgsl`.

// How much of each is here, from 0 to 1.
struct Climate {
    desert: f32,
    marsh: f32,
    savanna: f32,
    tundra: f32,
    jungle: f32,
    taiga: f32,
    ice: f32,
    any: f32,
}

fn climate_at(at: vec2f) -> Climate {
    // The texture is blank until the first survey is in.
    let known = step(0.002, relief_at(at).a);
    let pairs = known * (textureSampleLevel(climate_map, clamped, at / view.map_size, 0.0) * 255.0 - 128.0) / 127.0;
    let first = saturate(pairs);
    let second = saturate(-pairs);
    let any = min(dot(first + second, vec4f(1.0)), 1.0);
    return Climate(first.r, second.r, first.g, second.g, first.b, second.b, first.a, any);
}

// Fields of dunes, each with a long sunny back and a short face in shadow, between flats of redder gravel.
fn desert(spot: Spot) -> vec3f {
    let at = spot.at / view.unit;
    let crest = fract((at.x + 0.45 * at.y) / 1.5 + 3.2 * noise(at, 47.0).r + 0.5 * noise(at, 13.0).g);
    let dune = smoothstep(0.0, 0.72, crest) - smoothstep(0.72, 0.8 + 0.19 * min(view.pixel * 4.0, 1.0), crest) - 0.45;
    let sandy = smoothstep(0.4, 0.55, noise(at, 150.0).g);
    let ground = mix(vec3f(0.84, 0.68, 0.46) * (0.95 + 0.1 * spot.fine.b), DESERT, 0.35 + 0.65 * sandy);
    return lit(ground, 1.0 + 0.2 * dune * sandy * legible(view.unit));
}

fn savanna(spot: Spot) -> vec3f {
    let grass = mix(SAVANNA, vec3f(0.66, 0.69, 0.35), smoothstep(0.45, 0.7, noise(spot.at, 53.0).r));
    return grass * (1.0 + 0.2 * (noise(spot.at * vec2f(0.35, 1.0), 6.0).g - 0.5) * legible(0.4));
}

// Dark-edged pools among reeds.
fn marsh(spot: Spot) -> vec3f {
    let wetness = noise(spot.at * vec2f(0.55, 1.0), 11.0).r - 0.55;
    let reeds = MARSH * (1.0 - 0.16 * smoothstep(-0.07, 0.0, wetness) + 0.12 * (spot.fine.g - 0.5));
    let pools = mix(reeds, vec3f(0.42, 0.68, 0.68), inside(3.0 * wetness));
    return mix(mix(MARSH, vec3f(0.42, 0.68, 0.68), 0.25), pools, legible(0.9));
}

// Lichen on ground that frost has split, with old snow lying about.
fn tundra(spot: Spot) -> vec3f {
    var ground = mix(TUNDRA, vec3f(0.63, 0.56, 0.44), smoothstep(0.5, 0.7, spot.fine.r));
    ground *= 1.0 - 0.1 * stroke(noise(spot.at, 19.0).a, 0.06) * legible(0.5);
    let drift = noise(spot.at * vec2f(0.6, 1.0), 17.0).g + 0.5 * (spot.broad.r - 0.5) - 0.64;
    return mix(ground, vec3f(0.87, 0.89, 0.88), 0.8 * inside(4.0 * drift) * legible(0.9));
}

fn ice(spot: Spot) -> vec3f {
    let sheet = mix(0.92 * ICE, ICE, smoothstep(0.3, 0.7, noise(spot.at * vec2f(0.4, 1.0), 31.0).g));
    let crevasse = stroke(noise(spot.at * vec2f(0.6, 1.0) + spot.fine.gr, 60.0).a, 0.05);
    return mix(sheet, vec3f(0.55, 0.73, 0.84), 0.7 * crevasse * smoothstep(0.48, 0.62, spot.broad.g) * legible(1.0));
}

// Rock shows through all but ice as the ground climbs.
fn with_climate(temperate: vec3f, climate: Climate, height: f32, spot: Spot) -> vec3f {
    let low = fade_out(0.3, 0.56, height);
    var colour = mix(temperate, JUNGLE, low * climate.jungle);
    colour = mix(colour, TAIGA * (0.94 + 0.12 * spot.fine.g), low * climate.taiga);
    colour = mix(colour, savanna(spot), low * climate.savanna);
    colour = mix(colour, tundra(spot), low * climate.tundra);
    colour = mix(colour, desert(spot), low * climate.desert);
    colour = mix(colour, marsh(spot), low * climate.marsh);
    return mix(colour, ice(spot), climate.ice);
}

// The flat colour of a bare cell's biome.
fn bare_climate(ground: vec3f, centre: vec2f) -> vec3f {
    let climate = climate_at(centre);
    let dry = DESERT * climate.desert + SAVANNA * climate.savanna + TUNDRA * climate.tundra + ICE * climate.ice;
    return ground * (1.0 - climate.any) + dry + MARSH * climate.marsh + JUNGLE * climate.jungle + TAIGA * climate.taiga;
}
