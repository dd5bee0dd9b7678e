// Shows one intermediate target in place of the picture.
#import frame::{as_varying, frame, metres_deep}
#import local_light::{from_layer, toward}
#import packing::from_words
#import color::srgb_from_linear
#import screen::load

// The values of `DebugView` in the render settings.
const ALBEDO: u32 = 1u;
const NORMAL: u32 = 2u;
const ROUGHNESS: u32 = 3u;
const METALLIC: u32 = 4u;
const DEPTH: u32 = 5u;
const LIGHT: u32 = 6u;
const SHADOW_MAP: u32 = 7u;
const BODY_MASK: u32 = 8u;
const BODY_SILHOUETTE: u32 = 9u;
const UNCUT_DEPTH: u32 = 10u;
const AMBIENT_OCCLUSION: u32 = 11u;
const MOTION: u32 = 12u;
const INDIRECT: u32 = 14u;
const BLOOM: u32 = 15u;

struct DebugView {
    view: u32,
    // The ambient occlusion's strength, the reciprocal of the longest blur, or the ambient layer's texels in a pixel.
    scale: f32,
}

@group(1) @binding(0) var<uniform> parameters: DebugView;
@group(1) @binding(1) var source: texture_2d<f32>;
@group(1) @binding(2) var shadow_map: texture_2d_array<f32>;
@group(1) @binding(3) var surface_target: texture_2d<u32>;
@group(1) @binding(4) var ambient_layer: texture_2d<u32>;

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(shown(pixel.xy), 1.0);
}

fn shown(pixel: vec2f) -> vec3f {
    let is_half_size = parameters.view == AMBIENT_OCCLUSION || parameters.view == MOTION;
    let texel = load(source, pixel * select(select(1.0, 0.25, parameters.view == BLOOM), 0.5, is_half_size));
    let surface = from_words(textureLoad(surface_target, vec2i(pixel), 0).xy);
    // For a view of the surface the source is the depth, and the sky has none.
    let there = f32(texel.r > 0.0);
    switch u32(as_varying(f32(parameters.view), pixel.x)) {
        case ALBEDO: { return there * srgb_from_linear(surface.albedo); }
        case NORMAL: { return there * (0.5 * surface.normal + 0.5); }
        case ROUGHNESS: { return vec3f(there * surface.roughness); }
        case METALLIC: { return vec3f(there * surface.metallic); }
        case INDIRECT: { return there * srgb_from_linear(toward(from_layer(ambient_layer, pixel * parameters.scale, metres_deep(texel.r)), surface.normal)); }
        case LIGHT, BLOOM: { return srgb_from_linear(texel.rgb); }
        case DEPTH, UNCUT_DEPTH: { return vec3f(depth_shade(texel.r)); }
        case SHADOW_MAP: { return vec3f(cascades(pixel)); }
        case BODY_MASK: { return vec3f(1.0 - texel.a); }
        case BODY_SILHOUETTE: { return texel.bbb; }
        case AMBIENT_OCCLUSION: { return vec3f(mix(1.0, texel.r, parameters.scale)); }
        case MOTION: { return vec3f(abs(texel.xy) * parameters.scale, 0.0); }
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
