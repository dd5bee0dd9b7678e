// Shows one intermediate target in place of the picture.
#import frame::{frame, metres_deep}
#import screen::{screen_corner, srgb_from_linear}

// The values of `DebugView` in the render settings.
const ALBEDO: u32 = 1u;
const NORMAL: u32 = 2u;
const ROUGHNESS: u32 = 3u;
const METALLIC: u32 = 4u;
const DEPTH: u32 = 5u;
const LIGHT: u32 = 6u;
const SHADOW_MAP: u32 = 7u;
const BODY_MASK: u32 = 8u;

@group(1) @binding(0) var depth_target: texture_2d<f32>;
@group(1) @binding(1) var albedo_occlusion: texture_2d<f32>;
@group(1) @binding(2) var normal_lit: texture_2d<f32>;
@group(1) @binding(3) var roughness_metallic: texture_2d<f32>;
@group(1) @binding(4) var light: texture_2d<f32>;
@group(1) @binding(5) var shadow_map: texture_2d_array<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(shown(pixel.xy), 1.0);
}

fn shown(pixel: vec2f) -> vec3f {
    let texel = vec2i(pixel);
    switch frame.debug_view {
        case ALBEDO: { return srgb_from_linear(textureLoad(albedo_occlusion, texel, 0).rgb); }
        case NORMAL: { return textureLoad(normal_lit, texel, 0).rgb; }
        case ROUGHNESS: { return textureLoad(roughness_metallic, texel, 0).rrr; }
        case METALLIC: { return textureLoad(roughness_metallic, texel, 0).ggg; }
        case DEPTH: { return vec3f(depth_shade(textureLoad(depth_target, texel, 0).r)); }
        case LIGHT: { return srgb_from_linear(textureLoad(light, texel, 0).rgb); }
        case SHADOW_MAP: { return vec3f(cascades(pixel)); }
        case BODY_MASK: { return vec3f(1.0 - textureLoad(light, texel, 0).a); }
        default: { return vec3f(1.0, 0.0, 1.0); }
    }
}

// White at the lens and black at 4 km, on a log scale.
fn depth_shade(depth: f32) -> f32 {
    return 1.0 - log2(1.0 + metres_deep(depth)) / 12.0;
}

// The four cascades, two by two.
fn cascades(pixel: vec2f) -> f32 {
    let at = 2.0 * pixel * frame.pixel;
    let texel = vec2i(fract(at) * vec2f(textureDimensions(shadow_map)));
    return textureLoad(shadow_map, texel, i32(at.x) + 2 * i32(at.y), 0).r;
}
