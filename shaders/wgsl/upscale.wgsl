// Stretches the finished picture to the output's size.
#import lights::linear_sampler

@group(1) @binding(0) var picture: texture_2d<f32>;

@fragment
fn fragment(@location(0) across: vec2f) -> @location(0) vec4f {
    return textureSampleLevel(picture, linear_sampler, across, 0.0);
}
