// Opens the depth wherever the cutaway may remove the nearest surface. `cutaway_mask.rs` gives the method.
#import cutaway::cutaway_progress
#import frame::{frame, metres_deep}
#import screen::{Pixel, load}

// Elsewhere the depth comes a hair nearer, so that a surface fails the test against its own.
const HAIR: f32 = 1.0000005;

@group(1) @binding(0) var uncut_depth: texture_2d<f32>;

@fragment
fn fragment(pixel: Pixel) -> @builtin(frag_depth) f32 {
    let depth = load(uncut_depth, pixel.at.xy).r;
    let position = pixel.jittered_ray * metres_deep(depth);
    return select(min(depth * HAIR, 1.0), 0.0, cutaway_progress(frame.cutaway, position, position) > 0.0);
}
