// Exposure and tone mapping, into the caller's texture. `tone_map.rs` gives the method.
#import color::srgb_from_linear
#import dither::gradient_noise
#import frame::linear_sampler
#import screen::{Pixel, load}

@id(4) override BLOOM: bool = true;

// Colours under this pass unchanged.
const KNEE: f32 = 0.6;
const DESATURATION: f32 = 0.15;

struct ToneMap {
    // A factor on the light.
    exposure: f32,
    bloom_strength: f32,
}

@group(1) @binding(0) var<uniform> tone_map: ToneMap;
@group(1) @binding(1) var light: texture_2d<f32>;
@group(1) @binding(2) var bloom: texture_2d<f32>;

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    let texel = load(light, pixel.at.xy);
    var exposed = texel.rgb * tone_map.exposure;
    if BLOOM {
        // The scene alpha keeps the glow off the body.
        exposed += textureSampleLevel(bloom, linear_sampler, pixel.across, 0.0).rgb * (tone_map.bloom_strength * texel.a);
    }
    let peak = max(max(exposed.r, exposed.g), max(exposed.b, KNEE));
    let mapped = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    let compressed = mix(vec3f(mapped), exposed * (mapped / peak), 1.0 / (DESATURATION * (peak - mapped) + 1.0));
    // Less than one level of noise is enough to hide the bands in a clear sky.
    return vec4f(srgb_from_linear(compressed) + (gradient_noise(pixel.at.xy) - 0.5) / 256.0, 1.0);
}
