// What the full-screen passes share.
#import frame::point_sampler

// What is linear across the screen is worked out at the triangle's corners.
struct Pixel {
    @builtin(position) at: vec4f,
    // From 0 at the top left to 1 at the bottom right.
    @location(0) across: vec2f,
    // One metre deep, through the pixel's centre and through where this frame sampled it.
    @location(1) ray: vec3f,
    @location(2) jittered_ray: vec3f,
    // The ray and the lens, in the previous frame's clip space.
    @location(3) previous_ray: vec4f,
    @location(4) @interpolate(flat) previous_lens: vec4f,
}

// The texel that holds a place, given in texels, with the edge repeated beyond the texture.
fn load(source: texture_2d<f32>, at: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(source));
#ifdef SAMPLES_INSTEAD_OF_LOADING
    return textureSampleLevel(source, point_sampler, at * (1.0 / size), 0.0);
#else
    return textureLoad(source, vec2i(clamp(at, vec2f(0.0), size - 1.0)), 0);
#endif
}
