// The light round a point, in the 128 bits of one texel of the ambient pass.

struct LocalLight {
    // The brightness of a white face that looks along each axis, and of one that looks against it.
    along: vec3f,
    against: vec3f,
    // The colour, with a mean of 1.
    tint: vec3f,
    // How open it is to the sky, as `Probe::sky` in `boomcam-light` says.
    sky: f32,
}

// Each of the first three words holds an axis's two faces in 12 bits each, as the fourth root of their share of this. Their
// top bytes are the tint's red, the tint's blue and the sky. The last word is the depth in metres.
const BRIGHTEST: f32 = 64.0;

fn to_texel(light: LocalLight, metres: f32) -> vec4u {
    let bytes = vec3u(saturate(vec3f(light.tint.rb / 3.0, light.sky)) * 255.0 + 0.5);
    return vec4u(to_root(light.along) | (to_root(light.against) << vec3u(12u)) | (bytes << vec3u(24u)), bitcast<u32>(metres));
}

fn to_root(brightness: vec3f) -> vec3u {
    return vec3u(sqrt(sqrt(saturate(brightness / BRIGHTEST))) * 4095.0 + 0.5);
}

// Texels are blended as they are stored, so that a bright one bleeds little into a dark one.
struct TexelSum {
    along: vec3f,
    against: vec3f,
    bytes: vec3f,
    weight: f32,
}

// A texel counts for less the further its depth is from the pixel's own.
fn plus_texel(sum: TexelSum, texel: vec4u, nearness: f32, per_metre: f32) -> TexelSum {
    let gap = bitcast<f32>(texel.w) * per_metre - 1.0;
    let weight = (nearness + 0.02) / (gap * gap + 2e-4);
    let words = bitcast<vec3i>(texel.xyz);
    return TexelSum(
        sum.along + vec3f(words & vec3i(4095)) * weight,
        sum.against + vec3f((words >> vec3u(12u)) & vec3i(4095)) * weight,
        sum.bytes + vec3f((words >> vec3u(24u)) & vec3i(255)) * weight,
        sum.weight + weight,
    );
}

// The light at a pixel that is `metres` deep. `at` is its place in texels of `layer`.
fn from_layer(layer: texture_2d<u32>, at: vec2f, metres: f32) -> LocalLight {
    let corner = floor(at - 0.5);
    let high = at - 0.5 - corner;
    let low = 1.0 - high;
    let first = max(vec2i(corner), vec2i(0));
    let last = min(vec2i(corner) + 1, vec2i(textureDimensions(layer)) - 1);
    let per_metre = 1.0 / metres;
    var sum = plus_texel(TexelSum(), textureLoad(layer, first, 0), low.x * low.y, per_metre);
    sum = plus_texel(sum, textureLoad(layer, vec2i(last.x, first.y), 0), high.x * low.y, per_metre);
    sum = plus_texel(sum, textureLoad(layer, vec2i(first.x, last.y), 0), low.x * high.y, per_metre);
    sum = plus_texel(sum, textureLoad(layer, last, 0), high.x * high.y, per_metre);
    let share = 1.0 / sum.weight;
    let bytes = sum.bytes * (share / 255.0);
    let tint = 3.0 * vec3f(bytes.x, saturate(1.0 - bytes.x - bytes.y), bytes.y);
    return LocalLight(from_root(sum.along * share), from_root(sum.against * share), tint, bytes.z);
}

fn from_root(stored: vec3f) -> vec3f {
    let root = stored * (1.0 / 4095.0);
    let square = root * root;
    return square * square * BRIGHTEST;
}

// What a white face with this normal reflects.
fn toward(light: LocalLight, normal: vec3f) -> vec3f {
    return light.tint * dot(normal * normal, select(light.against, light.along, normal > vec3f(0.0)));
}
