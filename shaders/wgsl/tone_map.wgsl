// Exposure and tone mapping, into the caller's texture. `tone_map.rs` gives the method.
#import color::srgb_from_linear
#import dither::gradient_noise
#import screen::load

// Colours under this pass unchanged.
const KNEE: f32 = 0.6;
const DESATURATION: f32 = 0.15;

struct ToneMap {
    // A factor on the light.
    exposure: f32,
}

@group(1) @binding(0) var<uniform> tone_map: ToneMap;
@group(1) @binding(1) var light: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let exposed = load(light, pixel.xy).rgb * tone_map.exposure;
    let peak = max(max(exposed.r, exposed.g), max(exposed.b, KNEE));
    let mapped = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    let compressed = mix(vec3f(mapped), exposed * (mapped / peak), 1.0 / (DESATURATION * (peak - mapped) + 1.0));
    // Less than one level of noise is enough to hide the bands in a clear sky.
    return vec4f(srgb_from_linear(compressed) + (gradient_noise(pixel.xy) - 0.5) / 256.0, 1.0);
}
