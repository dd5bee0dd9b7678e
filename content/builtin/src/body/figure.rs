//! The fox's shape.

use boomcam_scene::BodyPart;

use super::loft::{Loft, ring};
use super::skeleton::{CHEST, HEAD, HIPS, LEG_X, SIDES, SPINE, Side, TAIL};

const FUR: u32 = 0xe8712c;
const CREAM: u32 = 0xf6ead6;
const DARK: u32 = 0x33241f;
const JACKET: u32 = 0x1f7f8c;
const HEM: u32 = 0x17565f;
const TROUSERS: u32 = 0x2d3a55;
const LEATHER: u32 = 0x7a4a28;
const SCARF: u32 = 0xf3bd35;

pub(super) fn trunk_and_limbs() -> BodyPart {
    let mut loft = Loft::new(false);
    loft.tube(&[
        ring([0.0, 0.79, 0.0], [0.07, 0.06], TROUSERS, HIPS),
        ring([0.0, 0.84, 0.0], [0.16, 0.115], TROUSERS, HIPS),
        ring([0.0, 0.93, 0.0], [0.17, 0.125], TROUSERS, HIPS),
        ring([0.0, 0.935, 0.0], [0.185, 0.14], HEM, HIPS),
        ring([0.0, 0.975, 0.0], [0.178, 0.135], HEM, HIPS),
        ring([0.0, 0.985, 0.0], [0.172, 0.13], JACKET, HIPS),
        ring([0.0, 1.06, 0.0], [0.158, 0.122], JACKET, HIPS).and(SPINE),
        ring([0.0, 1.19, 0.0], [0.17, 0.135], JACKET, SPINE).and(CHEST),
        ring([0.0, 1.3, 0.0], [0.185, 0.13], JACKET, CHEST),
        ring([0.0, 1.37, 0.0], [0.15, 0.105], JACKET, CHEST),
        ring([0.0, 1.4, 0.0], [0.07, 0.06], JACKET, CHEST),
    ]);
    loft.ball([0.0, 1.2, 0.165], [0.13, 0.15, 0.085], LEATHER, CHEST);
    loft.ball([0.0, 1.27, 0.175], [0.135, 0.08, 0.088], 0x95602f, CHEST);
    loft.ball([0.0, 1.205, 0.25], [0.022, 0.028, 0.012], SCARF, CHEST);
    loft.tube(&[
        ring([0.0, 0.93, 0.08], [0.03, 0.03], FUR, HIPS),
        ring([0.0, 0.88, 0.155], [0.05, 0.05], FUR, TAIL[0]),
        ring([0.0, 0.845, 0.22], [0.075, 0.07], FUR, TAIL[0]).and(TAIL[1]),
        ring([0.0, 0.83, 0.29], [0.1, 0.088], FUR, TAIL[1]),
        ring([0.0, 0.835, 0.36], [0.112, 0.096], FUR, TAIL[1]).and(TAIL[2]),
        ring([0.0, 0.865, 0.425], [0.108, 0.092], FUR, TAIL[2]),
        ring([0.0, 0.905, 0.465], [0.095, 0.082], FUR, TAIL[2]).and(TAIL[3]),
        ring([0.0, 0.925, 0.478], [0.088, 0.076], CREAM, TAIL[2]).and(TAIL[3]),
        ring([0.0, 1.0, 0.515], [0.056, 0.05], CREAM, TAIL[3]),
        ring([0.0, 1.09, 0.525], [0.008, 0.008], CREAM, TAIL[3]),
    ]);
    for side in SIDES {
        arm(&mut loft, side);
        leg(&mut loft, side);
    }
    loft.finish()
}

fn arm(loft: &mut Loft, side: Side) {
    let at = |x: f32, y: f32, radius: f32, color: u32, joint: usize| {
        ring([side.sign * x, y, 0.0], [radius; 2], color, joint)
    };
    loft.tube(&[
        at(0.175, 1.385, 0.025, JACKET, side.shoulder).and(CHEST),
        at(0.185, 1.355, 0.058, JACKET, side.shoulder).and(CHEST),
        at(0.198, 1.28, 0.062, JACKET, side.shoulder),
        at(0.21, 1.15, 0.055, JACKET, side.shoulder),
        at(0.215, 1.09, 0.054, JACKET, side.shoulder).and(side.elbow),
        at(0.217, 1.04, 0.054, JACKET, side.elbow),
        at(0.218, 1.03, 0.058, HEM, side.elbow),
        at(0.219, 1.0, 0.056, HEM, side.elbow),
        at(0.22, 0.995, 0.043, FUR, side.elbow),
        at(0.222, 0.93, 0.038, FUR, side.elbow),
        at(0.224, 0.88, 0.034, DARK, side.elbow),
    ]);
    loft.ball([side.sign * 0.225, 0.845, -0.005], [0.043, 0.06, 0.052], DARK, side.elbow);
}

fn leg(loft: &mut Loft, side: Side) {
    let x = side.sign * LEG_X;
    let at = |y: f32, radius: f32, color: u32, joint: usize| ring([x, y, 0.0], [radius, 1.08 * radius], color, joint);
    loft.tube(&[
        at(0.92, 0.06, TROUSERS, HIPS),
        at(0.85, 0.086, TROUSERS, side.hip).and(HIPS),
        at(0.74, 0.088, TROUSERS, side.hip),
        at(0.56, 0.074, TROUSERS, side.hip),
        at(0.49, 0.07, TROUSERS, side.hip).and(side.knee),
        at(0.42, 0.068, TROUSERS, side.knee),
        at(0.32, 0.06, TROUSERS, side.knee),
        at(0.315, 0.07, LEATHER, side.knee),
        at(0.26, 0.062, LEATHER, side.knee),
        at(0.13, 0.052, LEATHER, side.knee).and(side.ankle),
        at(0.04, 0.052, LEATHER, side.ankle),
    ]);
    let sole = |z: f32, width: f32, height: f32| ring([x, height, z], [width, height], LEATHER, side.ankle);
    loft.tube(&[
        sole(0.075, 0.03, 0.035),
        sole(0.05, 0.056, 0.06),
        sole(-0.04, 0.062, 0.06),
        sole(-0.12, 0.064, 0.046),
        sole(-0.175, 0.035, 0.028),
    ]);
}

/// With the scarf and the bib, which would be in the way of a look down.
pub(super) fn head() -> BodyPart {
    let mut loft = Loft::new(true);
    loft.ball([0.0, 1.41, 0.0], [0.125, 0.052, 0.12], SCARF, CHEST);
    loft.ball([0.0, 1.15, -0.115], [0.055, 0.2, 0.028], CREAM, SPINE);
    loft.ball([0.05, 1.32, -0.125], [0.036, 0.085, 0.02], SCARF, CHEST);
    loft.ball([0.0, 1.595, 0.0], [0.165, 0.16, 0.16], FUR, HEAD);
    loft.ball([0.0, 1.525, -0.045], [0.165, 0.088, 0.125], CREAM, HEAD);
    let snout = |y: f32, z: f32, width: f32, height: f32, color: u32| ring([0.0, y, z], [width, height], color, HEAD);
    loft.tube(&[
        snout(1.575, -0.1, 0.085, 0.06, FUR),
        snout(1.555, -0.19, 0.048, 0.034, FUR),
        snout(1.548, -0.255, 0.024, 0.02, FUR),
    ]);
    loft.tube(&[
        snout(1.525, -0.1, 0.09, 0.06, CREAM),
        snout(1.525, -0.19, 0.052, 0.036, CREAM),
        snout(1.532, -0.25, 0.026, 0.018, CREAM),
    ]);
    loft.ball([0.0, 1.55, -0.262], [0.025, 0.02, 0.02], DARK, HEAD);
    for side in SIDES {
        loft.ball([side.sign * 0.068, 1.625, -0.135], [0.022, 0.032, 0.016], DARK, HEAD);
        loft.ball([side.sign * 0.062, 1.637, -0.149], [0.006, 0.007, 0.004], CREAM, HEAD);
        let ear =
            |x: f32, y: f32, z: f32, radii: [f32; 2], color: u32| ring([side.sign * x, y, z], radii, color, side.ear);
        loft.tube(&[
            ear(0.075, 1.67, 0.015, [0.06, 0.04], FUR).and(HEAD),
            ear(0.098, 1.75, 0.015, [0.066, 0.034], FUR),
            ear(0.116, 1.82, 0.015, [0.046, 0.024], FUR),
            ear(0.122, 1.84, 0.015, [0.038, 0.02], DARK),
            ear(0.14, 1.91, 0.015, [0.004, 0.004], DARK),
        ]);
        loft.tube(&[
            ear(0.09, 1.72, -0.012, [0.04, 0.016], CREAM),
            ear(0.105, 1.78, -0.006, [0.034, 0.014], CREAM),
            ear(0.122, 1.84, 0.0, [0.005, 0.005], CREAM),
        ]);
    }
    loft.finish()
}
