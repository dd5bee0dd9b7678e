// The sun with its shadows, and the sky.
#import frame::{frame, linear_sampler}

const PI: f32 = 3.14159265;

// The bits of `LightingKey` in the renderer. With the sun left out, the light is baked.
@id(1) override LIGHTS: u32 = 7u;
const SUN: u32 = 1u;
const LAMPS: u32 = 2u;
const AMBIENT_OCCLUSION: u32 = 4u;

fn is_lit_by(part: u32) -> bool {
    return (LIGHTS & part) != 0u;
}

struct Lamp {
    position: vec3f,
    range: f32,
    intensity: vec3f,
    // The cone's share is `dot(direction, from the lamp) + cone_offset`, so `direction` is scaled by its sharpness.
    cone_offset: f32,
    direction: vec3f,
}

struct Lights {
    // To metres across the sun's view and down it, and the shadow map's depth.
    sun_from_world: mat4x4f,
    // Where the lens is in each cascade, in texels.
    cascade_lens_x: vec4f,
    cascade_lens_y: vec4f,
    // The view depth at which each cascade ends, and the width of its texels, in metres.
    cascade_ends: vec4f,
    cascade_texels: vec4f,
    // The light on a face that looks along +X, -X, +Y, -Y, +Z and -Z.
    ambient: array<vec4f, 6>,
    sun_direction: vec3f,
    shadow_reach: f32,
    sun_irradiance: vec3f,
    shadow_texel: f32,
    // On a baked level, what lit surfaces get in place of the sun and sky.
    baked: vec3f,
    lamp_count: u32,
    lamps: array<Lamp, 16>,
}

@group(2) @binding(0) var<uniform> lights: Lights;
@group(2) @binding(1) var shadow_map: texture_depth_2d_array;
@group(2) @binding(2) var shadow_sampler: sampler_comparison;
@group(2) @binding(3) var sky_table: texture_2d<f32>;

// The table's axes are the bearing from the sun and the height, each stretched where the sky changes fastest.
fn sky(direction: vec3f) -> vec3f {
    let sun = lights.sun_direction.xz;
    let toward_sun = dot(direction.xz, sun) * inverseSqrt(max(dot(direction.xz, direction.xz) * dot(sun, sun), 1e-12));
    let at = sqrt(saturate(vec2f(0.5 - 0.5 * toward_sun, direction.y)));
    return textureSampleLevel(sky_table, linear_sampler, at, 0.0).rgb;
}

fn ambient(normal: vec3f) -> vec3f {
    let weights = normal * normal;
    return weights.x * select(lights.ambient[1].rgb, lights.ambient[0].rgb, normal.x > 0.0)
        + weights.y * select(lights.ambient[3].rgb, lights.ambient[2].rgb, normal.y > 0.0)
        + weights.z * select(lights.ambient[5].rgb, lights.ambient[4].rgb, normal.z > 0.0);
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
    let at = (lights.sun_from_world * vec4f(position + texel_metres * (1.6 * normal + 0.6 * lights.sun_direction), 1.0)).xyz;

    // A 3x3 tent in four bilinear taps (Castaño, "Shadow Mapping Summary", 2013).
    let texel = at.xy / texel_metres + vec2f(dot(pick, lights.cascade_lens_x), dot(pick, lights.cascade_lens_y)) + 0.5;
    let within = fract(texel);
    let low_weight = 3.0 - 2.0 * within;
    let high_weight = 1.0 + 2.0 * within;
    let low = (floor(texel) - 1.5 + (2.0 - within) / low_weight) * lights.shadow_texel;
    let high = (floor(texel) + 0.5 + within / high_weight) * lights.shadow_texel;
    let lit = low_weight.x * low_weight.y * tap(low, cascade, at.z)
        + high_weight.x * low_weight.y * tap(vec2f(high.x, low.y), cascade, at.z)
        + low_weight.x * high_weight.y * tap(vec2f(low.x, high.y), cascade, at.z)
        + high_weight.x * high_weight.y * tap(high, cascade, at.z);
    let fade_metres = 0.2 * max(lights.shadow_reach - length(frame.pivot), 1.0);
    return mix(1.0, lit / 16.0, saturate((lights.shadow_reach - depth) / fade_metres));
}

fn tap(at: vec2f, cascade: i32, depth: f32) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_sampler, at, cascade, depth);
}
