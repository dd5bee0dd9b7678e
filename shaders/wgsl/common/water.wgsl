// What water shows of the picture behind it: the bed, bent and tinted, and a reflection found by marching over the depth.
#import frame::{frame, linear_sampler, metres_deep, pixel_of}
#import screen::load

const MARCH_STEPS: i32 = 18;
// The share of the light that clear water takes out in a metre, of a colour that it lacks.
const ABSORPTION: f32 = 0.55;

@group(3) @binding(0) var behind: texture_2d<f32>;
@group(3) @binding(1) var depth_behind: texture_2d<f32>;

// The bed's light, and the metres of water that it comes through. `ripple` is how far the normal is from the plane's.
fn refracted(pixel: vec2f, position: vec3f, ripple: vec3f) -> vec4f {
    let metres = dot(position, frame.forward);
    let straight = metres_deep(load(depth_behind, pixel).r) - metres;
    let shift = ripple * 0.5 * saturate(straight);
    let bent = pixel + pixel_of(frame.clip_from_world * vec4f(position + shift, 1.0)) - pixel_of(frame.clip_from_world * vec4f(position, 1.0));
    let bent_depth = metres_deep(load(depth_behind, bent).r) - metres;
    // What is in front of the water must not be drawn into it.
    let is_under = bent_depth > 0.0;
    let light = textureSampleLevel(behind, linear_sampler, select(pixel, bent, is_under) * frame.pixel, 0.0).rgb;
    return vec4f(light, max(select(straight, bent_depth, is_under), 0.0) * length(position) / metres);
}

// The share of each colour that gets through this much water.
fn transmittance(color: vec3f, metres: f32) -> vec3f {
    let hue = color / max(max(max(color.r, color.g), color.b), 1e-4);
    return exp(-ABSORPTION * min(metres, 50.0) * (1.15 - hue));
}

// The light along a mirrored ray, and how far to trust it, which is 0 if the ray meets nothing on screen.
fn mirrored(position: vec3f, direction: vec3f) -> vec4f {
    let start = frame.clip_from_world * vec4f(position, 1.0);
    let way = frame.clip_from_world * vec4f(direction, 0.0);
    // The ray is in front of the picture at `clear` metres, and behind it at `blocked`. Steps grow until it is first
    // behind, and then halve the gap.
    var clear = 0.0;
    var blocked = 0.0;
    var found = vec3f(0.0);
    for (var step = 0; step < MARCH_STEPS; step++) {
        let metres = select(1.55 * clear + 0.04 * start.w, 0.5 * (clear + blocked), blocked > 0.0);
        let clip = start + way * metres;
        let pixel = pixel_of(clip);
        let sunk = clip.w - metres_deep(load(depth_behind, pixel).r);
        // A ray that is far behind a surface has passed at the back of it.
        let is_behind = sunk > 0.0 && sunk < 1.5 * (metres - clear) + 0.3;
        clear = select(metres, clear, is_behind);
        blocked = select(blocked, metres, is_behind);
        found = select(found, vec3f(pixel * frame.pixel, 1.0), is_behind);
    }
    let to_edge = min(found.xy, 1.0 - found.xy);
    let trust = found.z * saturate(min(40.0 * to_edge.x, 12.0 * to_edge.y));
    return vec4f(textureSampleLevel(behind, linear_sampler, found.xy, 0.0).rgb, trust);
}
