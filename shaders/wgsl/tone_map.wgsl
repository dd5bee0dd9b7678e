// Exposure and tone mapping, into the caller's texture.
#import dither::gradient_noise
#import frame::frame
#import screen::srgb_from_linear

// Colours under this pass unchanged, so that textures and unlit levels look as they were painted.
const KNEE: f32 = 0.6;
const DESATURATION: f32 = 0.15;

@group(1) @binding(0) var light: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let color = compress(textureLoad(light, vec2i(pixel.xy), 0).rgb * frame.exposure);
    // Under one level of noise, which hides the bands in a clear sky.
    return vec4f(srgb_from_linear(color) + (gradient_noise(pixel.xy) - 0.5) / 256.0, 1.0);
}

// The shoulder of Khronos's PBR Neutral curve, without its toe.
fn compress(color: vec3f) -> vec3f {
    let peak = max(max(color.r, color.g), max(color.b, KNEE));
    let mapped = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3f(mapped), color * mapped / peak, 1.0 / (DESATURATION * (peak - mapped) + 1.0));
}
