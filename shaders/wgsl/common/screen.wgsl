// What the full-screen passes share.

fn srgb_from_linear(color: vec3f) -> vec3f {
    return select(1.055 * pow(max(color, vec3f(0.0)), vec3f(1.0 / 2.4)) - 0.055, 12.92 * color, color <= vec3f(0.0031308));
}

// A texel, with the edge repeated beyond the texture.
fn load(source: texture_2d<f32>, texel: vec2i) -> vec4f {
    return textureLoad(source, clamp(texel, vec2i(0), vec2i(textureDimensions(source)) - 1), 0);
}
