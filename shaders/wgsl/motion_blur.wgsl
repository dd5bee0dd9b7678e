// Motion blur that leaves the body sharp. `motion_blur.rs` gives the method.
#import dither::gradient_noise
#import frame::{as_varying, frame, metres_deep, pixel_of, point_sampler, ray_through}
#import screen::load

// Taps are a pixel or two apart until there are this many pairs. A pair shares a velocity.
const MOST_PAIRS: f32 = 6.0;

struct MotionBlur {
    // The previous camera with this frame's field of view: as it really stood, and with the boom's change taken out.
    real_clip_from_world: mat4x4f,
    boomless_clip_from_world: mat4x4f,
    // Turns a frame's motion into half the blur's length.
    scale: f32,
    // A tile's side in pixels, which is also the blur's longest reach.
    tile: f32,
    // The least scene alpha that a pixel is taken to have: 0, or 1 to let the body smear.
    least_alpha: f32,
}

@group(1) @binding(0) var<uniform> blur: MotionBlur;
@group(1) @binding(1) var light: texture_2d<f32>;
// The first step reads these two.
@group(1) @binding(2) var depth_target: texture_2d<f32>;
@group(1) @binding(3) var motion_vectors: texture_2d<f32>;
// The later steps read these in the same slots.
@group(1) @binding(2) var velocities: texture_2d<f32>;
@group(1) @binding(3) var tiles: texture_2d<f32>;

// For the farthest of each 2x2 pixels: half the blur in pixels, the logarithm of the depth, and that half's length.
@fragment
fn velocity(@builtin(position) block: vec4f) -> @location(0) vec4f {
    let pixel = 2.0 * block.xy;
    // A gather gives the lower left, lower right, upper right and upper left texels, in that order.
    let depths = textureGather(0, depth_target, point_sampler, pixel * frame.pixel);
    let depth = min(min(depths.x, depths.y), min(depths.z, depths.w));
    let is_lower = min(depths.x, depths.y) == depth;
    let is_right = select(depths.z, depths.y, is_lower) == depth;
    let farthest = pixel + select(vec2f(-0.5), vec2f(0.5), vec2<bool>(is_right, is_lower));
    let metres = metres_deep(depth);
    let position_before = vec4f(ray_through(pixel) * metres + load(motion_vectors, farthest).xyz, 1.0);
    // Far out, the pivot's surroundings hardly move under the real camera, and taking the boom out would add blur.
    let real = pixel - pixel_of(blur.real_clip_from_world * position_before);
    let boomless = pixel - pixel_of(blur.boomless_clip_from_world * position_before);
    let reach = select(boomless, real, dot(real, real) < dot(boomless, boomless)) * blur.scale;
    let alphas = textureGather(3, light, point_sampler, pixel * frame.pixel);
    let world = max(max(max(alphas.x, alphas.y), max(alphas.z, alphas.w)), blur.least_alpha);
    let share = min(1.0, blur.tile / max(length(reach), 1e-6)) * world;
    return vec4f(reach * share, log2(metres), length(reach) * share);
}

@fragment
fn tile_max(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let side = i32(as_varying(blur.tile, pixel.x)) / 2;
    return longest(vec2i(pixel.xy) * side, side);
}

@fragment
fn neighbour_max(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return longest(vec2i(pixel.xy) - 1, 3);
}

fn longest(corner: vec2i, side: i32) -> vec4f {
    var best = vec2f(0.0);
    for (var y = 0; y < side; y++) {
        for (var x = 0; x < side; x++) {
            let reach = load(velocities, vec2f(corner + vec2i(x, y)) + 0.5).xy;
            best = select(best, reach, dot(reach, reach) > dot(best, best));
        }
    }
    return vec4f(best, 0.0, 0.0);
}

@fragment
fn gather(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let sharp = load(light, pixel.xy);
    let own = load(velocities, 0.5 * pixel.xy);
    let widest = load(tiles, pixel.xy / blur.tile).xy;
    let reach = length(widest);
    let pairs = min(ceil(0.5 * reach) + 1.0, MOST_PAIRS);
    let world = max(sharp.a, blur.least_alpha) * step(0.5, reach);
    let stride = 1.0 / pairs;
    var change = vec3f(0.0);
    var along = gradient_noise(pixel.xy) * stride - 1.0;
    // There is always a first pair, so the test comes last. A test at the top would cost Mesa one more run of the body.
    loop {
        let tap = load(velocities, 0.5 * (pixel.xy + widest * (along + 0.5 * stride)));
        let first = load(light, pixel.xy + widest * along);
        let second = load(light, pixel.xy + widest * (along + stride));
        // What is in front blurs over this pixel by its own motion, and what is behind shows through by this one's.
        let in_front = saturate(0.5 + 8.0 * (own.z - tap.z));
        let covers = saturate(mix(own.w, tap.w, in_front) - reach * abs(vec2f(along, along + stride)) + 0.5);
        // A pixel with any of the body in it is not smeared outward.
        let weights = covers * step(vec2f(0.99), max(vec2f(first.a, second.a), vec2f(blur.least_alpha)));
        change += (first.rgb - sharp.rgb) * weights.x + (second.rgb - sharp.rgb) * weights.y;
        along += 2.0 * stride;
        if world <= 0.0 || along + 0.5 * stride >= 1.0 {
            break;
        }
    }
    return vec4f(sharp.rgb + change * (0.5 * world * stride), sharp.a);
}
