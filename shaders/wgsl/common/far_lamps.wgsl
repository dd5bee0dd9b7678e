// The lamps that have no shadow map drawn for them. Each is stopped by the map of distances that was traced round it.
#import lamp::{Lamp, lamp_irradiance}
#import probes::{Cube, facing}

// `TILES` in `far_lamps.rs`, and `LampMap::SIDE` and `LampMap::LIFT` in `boomcam-light`.
const TILES: vec2f = vec2f(16.0, 9.0);
const MAP_SIDE: f32 = 96.0;
const LIFT: f32 = 0.09;

// A row of three texels for each lamp in view, laid out as a `Lamp`.
@group(2) @binding(2) var lamp_table: texture_2d<f32>;
// A row for each tile of the screen: how many lamps reach it, and then their rows in the table.
@group(2) @binding(3) var tile_lists: texture_2d<u32>;
@group(2) @binding(4) var lamp_maps: texture_depth_2d;
@group(2) @binding(5) var map_sampler: sampler_comparison;

// `across` is the point's place on screen, from 0 to 1. It stands for a patch that is `width` metres wide.
fn with_far_lamps(ambient: Cube, position: vec3f, normal: vec3f, across: vec2f, width: f32) -> Cube {
    let tile = min(floor(across * TILES), TILES - 1.0);
    let row = i32(tile.y * TILES.x + tile.x);
    let count = i32(textureLoad(tile_lists, vec2i(0, row), 0).x);
    var cube = Cube();
    var on_surface = 0.0;
    for (var entry = 1; entry <= count; entry++) {
        let lamp = lamp_in_row(i32(textureLoad(tile_lists, vec2i(entry, row), 0).x));
        let offset = lamp.position - position;
        let metres = max(length(offset), 1e-3);
        let to_lamp = offset / metres;
        // A bright spot that is narrower than the patch would twinkle.
        let square = max(metres * metres, max(width * width, 0.01));
        let light = lamp_irradiance(lamp, to_lamp, square) * (reaches(lamp, normal * (LIFT * metres) - offset) / 3.14159265);
        let along = max(to_lamp, vec3f(0.0));
        let against = max(-to_lamp, vec3f(0.0));
        cube.along += mat3x3f(light * along.x, light * along.y, light * along.z);
        cube.against += mat3x3f(light * against.x, light * against.y, light * against.z);
        on_surface += dot(light, vec3f(saturate(dot(normal, to_lamp))));
    }
    // A cube is exact only along its axes. This makes it exact for this normal, to match a lamp that is near.
    let correction = min(on_surface / max(dot(facing(cube, normal), vec3f(1.0)), 1e-9), 1.75);
    return Cube(ambient.along + cube.along * correction, ambient.against + cube.against * correction, ambient.sky);
}

fn lamp_in_row(row: i32) -> Lamp {
    let first = textureLoad(lamp_table, vec2i(0, row), 0);
    let second = textureLoad(lamp_table, vec2i(1, row), 0);
    let third = textureLoad(lamp_table, vec2i(2, row), 0);
    return Lamp(first.xyz, first.w, second.xyz, second.w, third.xyz, third.w);
}

// How much of a lamp's light gets to a point at this offset from it, from 0 to 1.
fn reaches(lamp: Lamp, offset: vec3f) -> f32 {
    let size = vec2f(textureDimensions(lamp_maps));
    let row = floor((lamp.map + 0.5) * MAP_SIDE / size.x);
    let corner = vec2f(lamp.map * MAP_SIDE - row * size.x, row * MAP_SIDE);
    let texel = corner + clamp(place_on_map(offset) * MAP_SIDE, vec2f(0.5), vec2f(MAP_SIDE - 0.5));
    let hidden = textureSampleCompareLevel(lamp_maps, map_sampler, texel / size, min(length(offset) / lamp.range, 0.999));
    // The filter would spread light half a texel past a wall, so the whole fade is moved to the lit side.
    return saturate(1.0 - 2.0 * hidden);
}

// `place_of` in `lamps.rs` of `boomcam-light`.
fn place_on_map(offset: vec3f) -> vec2f {
    let flat = offset.xz / dot(abs(offset), vec3f(1.0));
    let folded = (1.0 - abs(flat.yx)) * select(vec2f(1.0), vec2f(-1.0), flat < vec2f(0.0));
    return 0.5 * select(flat, folded, offset.y > 0.0) + 0.5;
}
