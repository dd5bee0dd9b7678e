// The sun and the near lamps with their shadows, the sky, and the ambient light.
#import dither::gradient_noise
#import frame::{frame, linear_sampler}
#import lamp::Lamp
#import local_light::{LocalLight, from_layer}

const PI: f32 = 3.14159265;

// The bits of `LightingKey` in the renderer. With the sun left out, the light is baked.
@id(1) override LIGHTS: u32 = 15u;
const SUN: u32 = 1u;
const LAMPS: u32 = 2u;
const AMBIENT_OCCLUSION: u32 = 4u;
const AMBIENT_LAYER: u32 = 8u;

// `NEAR` and `RESOLUTION` in `lamp_shadows.rs`.
const LAMP_NEAR: f32 = 0.03;
const LAMP_TEXEL: f32 = 1.0 / 512.0;

fn is_lit_by(part: u32) -> bool {
    return (LIGHTS & part) != 0u;
}

struct Lights {
    // To a cascade's texels and depth, counted from the lens, if its texels were a metre wide.
    sun_from_world: mat4x4f,
    // Where the lens is in each cascade, in texels and in depth.
    cascade_lens_x: vec4f,
    cascade_lens_y: vec4f,
    cascade_lens_depth: vec4f,
    // The view depth at which each cascade ends, and the width of its texels, in metres.
    cascade_ends: vec4f,
    cascade_texels: vec4f,
    // The light under an open sky, on a face that looks along +X, -X, +Y, -Y, +Z and -Z. On a baked level it is
    // the light round the body instead.
    open_sky: array<vec4f, 6>,
    sun_direction: vec3f,
    shadow_reach: f32,
    sun_irradiance: vec3f,
    shadow_texel: f32,
    lamps: array<Lamp, 4>,
    lamp_count: u32,
    // The texels of the ambient layer in one pixel.
    layer_scale: f32,
    // Unlit surfaces are multiplied by this, which undoes the automatic exposure.
    unlit_scale: f32,
}

@group(2) @binding(0) var<uniform> lights: Lights;
@group(2) @binding(1) var shadow_map: texture_depth_2d_array;
@group(2) @binding(2) var shadow_sampler: sampler_comparison;
@group(2) @binding(3) var sky_table: texture_2d<f32>;
// Six layers for each near lamp, which look along +X, -X, +Y, -Y, +Z and -Z.
@group(2) @binding(4) var lamp_shadow_map: texture_depth_2d_array;
@group(2) @binding(5) var ambient_layer: texture_2d<u32>;

// The table's axes are the bearing from the sun and the height, each stretched where the sky changes fastest.
fn sky(direction: vec3f) -> vec3f {
    let sun = lights.sun_direction.xz;
    let toward_sun = dot(direction.xz, sun) * inverseSqrt(max(dot(direction.xz, direction.xz) * dot(sun, sun), 1e-12));
    let at = sqrt(saturate(vec2f(0.5 - 0.5 * toward_sun, direction.y)));
    return textureSampleLevel(sky_table, linear_sampler, at, 0.0).rgb;
}

// What `open_sky` gives a white face with this normal.
fn open_light(normal: vec3f) -> vec3f {
    let open = lights.open_sky;
    let squares = normal * normal;
    let along_squares = select(vec3f(0.0), squares, normal > vec3f(0.0));
    return mat3x3f(open[0].rgb, open[2].rgb, open[4].rgb) * along_squares + mat3x3f(open[1].rgb, open[3].rgb, open[5].rgb) * (squares - along_squares);
}

// The light round a surface, apart from the sun's and the near lamps' own beams.
fn ambient(pixel: vec2f, position: vec3f, normal: vec3f) -> LocalLight {
    if is_lit_by(AMBIENT_LAYER) {
        return from_layer(ambient_layer, pixel * lights.layer_scale, dot(position, frame.forward));
    }
    let open = lights.open_sky;
    let along = mat3x3f(open[0].rgb, open[2].rgb, open[4].rgb);
    let against = mat3x3f(open[1].rgb, open[3].rgb, open[5].rgb);
    let color = open_light(normal) + 1e-6;
    let third = vec3f(1.0 / 3.0);
    return LocalLight(third * along, third * against, color / dot(color, third), 1.0);
}

// How much of a near lamp's light reaches a point, from 0 to 1.
fn lamplight(lamp: Lamp, pixel: vec2f, position: vec3f, normal: vec3f) -> f32 {
    // Lifted off the surface by the filter's reach, so that it does not shadow itself.
    let offset = position - lamp.position + normal * (distance(position, lamp.position) * 7.0 * LAMP_TEXEL);
    let size = abs(offset);
    let is_x = size.x >= max(size.y, size.z);
    let is_y = !is_x && size.y >= size.z;
    // Turned so that X is the face's axis, as `clip_from_lamp` in `lamp_shadows.rs` has it.
    let turned = select(select(offset.zxy, offset.yzx, is_y), offset, is_x);
    let face = select(select(4, 2, is_y), 0, is_x) + i32(turned.x < 0.0);
    let per_metre = 1.0 / max(abs(turned.x), LAMP_NEAR);
    // One tap wanders over its neighbours, and the anti-aliasing averages it into a soft edge.
    let noise = fract(gradient_noise(pixel) + frame.noise_shift);
    let wander = (vec2f(noise, fract(7.0 * noise)) - 0.5) * select(0.0, 2.5 * LAMP_TEXEL, frame.noise_shift > 0.0);
    let at = 0.5 - 0.5 * per_metre * vec2f(turned.y * sign(turned.x), turned.z) + wander;
    return textureSampleCompareLevel(lamp_shadow_map, shadow_sampler, at, 6 * i32(lamp.map) + face, LAMP_NEAR * per_metre);
}

// How much of the sun reaches a point, from 0 to 1.
fn sunlight(position: vec3f, normal: vec3f) -> f32 {
    let depth = dot(position, frame.forward);
    if depth >= lights.shadow_reach {
        return 1.0;
    }
    let passed = step(lights.cascade_ends.xyz, vec3f(depth));
    let cascade = i32(dot(passed, vec3f(1.0)));
    // Picked by a product, since indexing differently in each pixel is slow.
    let pick = vec4f(1.0, passed) - vec4f(passed, 0.0);
    let texel_metres = dot(pick, lights.cascade_texels);
    // Lifted off the surface by the filter's reach, so that it does not shadow itself.
    let at = (lights.sun_from_world * vec4f(position + texel_metres * (1.6 * normal + 0.6 * lights.sun_direction), 1.0)).xyz * (1.0 / texel_metres);
    let map_depth = at.z + dot(pick, lights.cascade_lens_depth);

    // A 3x3 tent in four bilinear taps (Castaño, "Shadow Mapping Summary", 2013).
    let texel = at.xy + vec2f(dot(pick, lights.cascade_lens_x), dot(pick, lights.cascade_lens_y)) + 0.5;
    let within = fract(texel);
    let low_weight = 3.0 - 2.0 * within;
    let high_weight = 1.0 + 2.0 * within;
    let low = (floor(texel) - 1.5 + (2.0 - within) / low_weight) * lights.shadow_texel;
    let high = (floor(texel) + 0.5 + within / high_weight) * lights.shadow_texel;
    let lit = low_weight.x * low_weight.y * tap(low, cascade, map_depth)
        + high_weight.x * low_weight.y * tap(vec2f(high.x, low.y), cascade, map_depth)
        + low_weight.x * high_weight.y * tap(vec2f(low.x, high.y), cascade, map_depth)
        + high_weight.x * high_weight.y * tap(high, cascade, map_depth);
    let fade_metres = 0.2 * max(lights.shadow_reach - length(frame.pivot), 1.0);
    return mix(1.0, lit / 16.0, saturate((lights.shadow_reach - depth) / fade_metres));
}

fn tap(at: vec2f, cascade: i32, depth: f32) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_sampler, at, cascade, depth);
}
