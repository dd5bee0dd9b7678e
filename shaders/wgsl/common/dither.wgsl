// The one dither that every dissolve uses.
#import cutaway::cutaway_progress
#import frame::frame

// Added to a draw's dither lane to mark it as the player's body.
const BODY_BIAS: f32 = 2.0;

// A fading part of the body has a scene alpha of its opacity times this, which is as good as 0 to all but `ghost.wgsl`.
const GHOST_ALPHA: f32 = 1.0 / 256.0;

// Interleaved gradient noise, in 0..1 (Jimenez, "Next Generation Post Processing in Call of Duty", 2014).
fn gradient_noise(pixel: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(floor(pixel), vec2f(0.06711056, 0.00583715))));
}

fn is_body(lane: f32) -> bool {
    return lane >= BODY_BIAS;
}

fn scene_alpha(lane: f32) -> f32 {
    return select(1.0, select(0.0, (1.0 + BODY_BIAS - lane) * GHOST_ALPHA, lane > BODY_BIAS), is_body(lane));
}

// The draw's own progress and the cutaway's are joined by `max`, once the bias is off. The body is never cut.
fn is_dissolved(pixel: vec2f, position: vec3f, lane: f32) -> bool {
    let cut = cutaway_progress(frame.cutaway, position, cross(dpdx(position), dpdy(position)));
    let progress = select(max(lane, cut), lane - BODY_BIAS, is_body(lane));
    return fract(gradient_noise(pixel) + frame.noise_shift) < progress;
}
