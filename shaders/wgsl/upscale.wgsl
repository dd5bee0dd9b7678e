// Stretches the finished picture to the output's size.
#import frame::linear_sampler
#import screen::Pixel

@group(1) @binding(0) var picture: texture_2d<f32>;

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    return textureSampleLevel(picture, linear_sampler, pixel.across, 0.0);
}
