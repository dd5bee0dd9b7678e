// Exposure and tone mapping, into the caller's texture.
#import display::for_display
#import screen::load

@group(1) @binding(0) var light: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return for_display(load(light, pixel.xy).rgb, pixel.xy);
}
