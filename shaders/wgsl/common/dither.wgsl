// The one dither that every dissolve uses.

// Added to a draw's dither lane to mark it as the player's body.
const BODY_BIAS: f32 = 2.0;

// Interleaved gradient noise, in 0..1 (Jimenez, "Next Generation Post Processing in Call of Duty", 2014).
fn gradient_noise(pixel: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(floor(pixel), vec2f(0.06711056, 0.00583715))));
}

fn is_body(lane: f32) -> bool {
    return lane >= BODY_BIAS;
}

// How much of the draw has dissolved, from 0 to 1.
fn own_progress(lane: f32) -> f32 {
    return select(lane, lane - BODY_BIAS, is_body(lane));
}
