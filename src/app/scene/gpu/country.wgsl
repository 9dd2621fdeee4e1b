// Peoples' kinds of country. Each gives a good, so each has a colour and a pattern of its own.

const PASTURE = vec3f(0.82, 0.76, 0.47);
const MEADOW = vec3f(0.54, 0.72, 0.35);
const SCREE = vec3f(0.63, 0.61, 0.55);
const WINE_SOIL = vec3f(0.63, 0.43, 0.47);
const GRAPE = vec3f(0.40, 0.17, 0.34);
const GRAVEL = vec3f(0.80, 0.80, 0.60);

// How much of each kind is here, from 0 to 1.
struct Country {
    open: f32,
    dry: f32,
    hills: f32,
    mountain: f32,
    forest: f32,
    vines: f32,
    // A pass, and the height of what stands beside it.
    gap: f32,
    steep: f32,
    // As `Spot::farm`, for a whole land.
    tilled: f32,
}

// It changes at the very heights and moistures at which the rules do.
fn country_at(at: vec2f, woods: f32) -> Country {
    let relief = relief_at(at);
    let covers = textureSampleLevel(country_map, clamped, at / view.map_size, 0.0);
    var country: Country;
    country.mountain = smoothstep(ROCK_LINE - 0.03, ROCK_LINE + 0.03, relief.b);
    country.vines = covers.r * (1.0 - country.mountain);
    country.gap = covers.b;
    country.steep = smoothstep(ROCK_LINE - 0.08, ROCK_LINE, relief.b);
    let wild = (1.0 - country.mountain) * (1.0 - max(covers.r, covers.g));
    country.forest = smoothstep(0.3, 0.7, woods) * wild;
    let high = smoothstep(HILL_LINE - 0.018, HILL_LINE + 0.018, relief.b);
    country.hills = high * (wild - country.forest);
    country.dry = fade_out(DRY_LINE - 0.02, DRY_LINE + 0.02, relief.a) * step(0.002, relief.a) * (1.0 - high) * wild;
    country.open = saturate(1.0 - country.mountain - country.vines - country.forest - country.hills - country.dry);
    country.tilled = max(covers.a, 0.8 * covers.g);
    return country;
}

// Round things strewn on a lattice, each with a sunny side and a shadow. `squash` flattens them.
fn strewn(colour: vec3f, at: vec2f, pitch: f32, density: f32, size: f32, squash: f32, paint: vec3f) -> vec3f {
    let luck = hash2(floor(at / pitch));
    let local = ((fract(at / pitch) - 0.5) * pitch - (luck - 0.5) * (pitch - 2.6 * size)) * vec2f(1.0, squash);
    let radius = size * (0.6 + 0.4 * luck.y) * saturate(6.0 * (density - fract(luck.x * 37.0 + luck.y * 11.0)));
    let shown = smoothstep(0.02, 0.08, radius) * legible(3.0 * size);
    // A diamond and a circle together make a rough stone.
    let reach = mix(length(local), 0.8 * (abs(local.x) + abs(local.y)), squash - 1.0);
    let shadow = inside(radius - length(local - size * vec2f(0.3, 0.4)));
    let body = paint * (0.74 + 0.36 * inside(0.1 * size - local.x - local.y));
    return mix(colour * mix(vec3f(1.0), SHADE_TINT, shown * shadow), body, shown * inside(radius - reach));
}

// Plots of vines in rows. From afar they are a quiet wine-red; leaves and grapes show from close by.
fn vineyard(spot: Spot) -> vec3f {
    const PLOT = vec2f(4.0, 3.2);
    const PITCH = vec2f(0.8, 0.42);
    var grid = turned(spot.at + 1.2 * spot.broad.gr, 0.5) / PLOT;
    grid.x += floor(grid.y) * 0.5;
    let luck = hash2(floor(grid));
    let within = select(fract(grid) * PLOT, (fract(grid) * PLOT).yx, luck.x > 0.65);
    let edge = (0.5 - abs(fract(grid) - 0.5)) * PLOT;
    let local = (fract(within / PITCH) - 0.5) * PITCH;
    let planted = inside(min(edge.x, edge.y) - 0.1);
    let near = legible(0.16);
    let soil = mix(vec3f(0.70, 0.56, 0.50), WINE_SOIL * (0.95 + 0.2 * luck.y), 0.3 + 0.7 * planted);
    let leaf = mix(vec3f(0.26, 0.44, 0.22), vec3f(0.47, 0.65, 0.30), inside(-local.x - 0.4 * local.y));
    let bush = inside(0.21 - length(local * vec2f(1.0, 0.65))) * planted;
    var colour = mix(soil, mix(GRAPE, leaf, 0.2 + 0.75 * near), bush * (0.7 + 0.3 * near));
    colour = mix(colour, GRAPE, inside(0.085 - length(local - vec2f(0.11, 0.07))) * planted * near);
    return mix(mix(WINE_SOIL, GRAPE, 0.3), colour, legible(0.6));
}

fn with_country(ground: vec3f, country: Country, spot: Spot) -> vec3f {
    var colour = mix(ground, MEADOW, 0.5 * country.open);
    colour = mix(colour, PASTURE * (0.9 + 0.2 * spot.fine.g), 0.85 * country.dry);
    colour = strewn(colour, spot.at + 71.3, 1.0, 0.55 * country.dry, 0.22, 1.0, vec3f(0.62, 0.60, 0.31));
    colour = mix(colour, SCREE * (0.92 + 0.16 * spot.fine.g), 0.7 * country.hills);
    colour = mix(colour, GRAVEL * (0.85 + 0.3 * spot.fine.b), smoothstep(0.35, 0.6, country.gap));
    // The cliffs that a pass leaves.
    colour *= 1.0 - 0.55 * fade_out(0.1, 0.3, abs(country.gap - 0.3)) * country.steep;
    let stony = 0.6 * country.hills * fade_out(0.3, 0.7, country.gap);
    colour = strewn(colour, spot.at + 33.7, 1.5, stony, 0.46, 1.4, vec3f(0.80, 0.79, 0.77));
    return mix(colour, vineyard(spot), smoothstep(0.45, 0.55, country.vines));
}

// The flat colour of a bare cell's kind of country.
fn bare_country(ground: vec3f, centre: vec2f) -> vec3f {
    let country = country_at(centre, textureSampleLevel(cover_map, clamped, centre / view.map_size, 0.0).a);
    var colour = mix(ground, MEADOW, 0.7);
    colour = mix(colour, FOREST, step(0.5, country.forest));
    colour = mix(colour, PASTURE, step(0.5, country.dry));
    colour = mix(colour, SCREE, step(0.5, country.hills));
    colour = mix(colour, 0.62 * SCREE, step(0.5, country.mountain));
    return mix(mix(colour, GRAVEL, country.gap), mix(WINE_SOIL, GRAPE, 0.3), step(0.5, country.vines));
}
