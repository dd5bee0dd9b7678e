//! A prop's own motion, in the anti-aliasing and the blur. Only relative motion can be seen, so a prop that moves past a
//! still camera must look like a still prop that the camera moves past.

use boomcam_play::Body;
use boomcam_renderer::{Gpu, Offscreen, Stage, View};
use boomcam_scene::{
    Behaviour, Bounds, DebugView, DrawList, Instance, Lighting, Material, Moment, Prop, PropDraw, RenderSettings,
    Roles, Scene, Shape, Vertex, Viewpoint,
};
use glam::{DAffine3, DQuat, DVec3, Vec2, Vec3};
use image::RgbImage;

use crate::program::*;

const FRAMES: u64 = 10;
const FRAME_SECONDS: f64 = 0.02;
/// On the prop's face, left of the post that stands before it.
const ON_PROP: [u32; 4] = [50, 30, 24, 30];
const ON_POST: [u32; 4] = [94, 30, 4, 30];

/// Upright stripes, light and dark by turns, on a square of side 1 that faces +Z.
fn stripes(count: u32) -> Shape {
    let mut shape = Shape::default();
    for stripe in 0..count {
        let color = Vec3::splat(if stripe % 2 == 0 { 0.05 } else { 0.5 }).extend(1.0);
        for [x, y] in [[0, 0], [1, 0], [1, 1], [0, 1]] {
            let position = Vec3::new((stripe + x) as f32 / count as f32 - 0.5, y as f32 - 0.5, 0.0);
            shape.vertices.push(Vertex::new(position, Vec3::Z, Vec2::ZERO, color));
        }
        shape.triangles.extend([[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|corner| 4 * stripe + corner)));
    }
    shape
}

/// A striped prop before a plain backdrop, with a fixed post before its right half.
fn scene() -> Scene {
    let instance = |shape: usize, [width, height]: [f64; 2], at: DVec3| Instance {
        name: String::new(),
        shape,
        transform: DAffine3::from_scale_rotation_translation(DVec3::new(width, height, 1.0), DQuat::IDENTITY, at),
        material: 0,
        roles: Roles::SCENERY,
        node: None,
        first_light: 0,
    };
    let prop = Prop {
        is_addition: false,
        name: String::new(),
        instances: vec![instance(1, [-4.0, 2.0], DVec3::ZERO)],
        bounds: Bounds::around(DVec3::ZERO, DVec3::ONE),
        behaviour: Behaviour::Crate,
    };
    Scene {
        shapes: vec![stripes(1), stripes(20)],
        instances: vec![
            instance(0, [90.0, 90.0], DVec3::NEG_Z * 9.0),
            instance(0, [0.3, 9.0], DVec3::new(0.62, 0.0, -3.0)),
        ],
        props: vec![prop],
        materials: vec![Material { lighting: Lighting::Unlit, ..Material::plain(Vec3::ONE) }],
        ..Scene::default()
    }
}

struct Bench {
    gpu: Gpu,
    stage: Stage,
    view: View,
}

impl Bench {
    fn new() -> Self {
        let gpu = Gpu::headless().unwrap();
        let stage = Stage::new(&gpu, &scene().into(), &Body::builtin().avatar, &RenderSettings::default());
        Self { view: View::new(&gpu, Offscreen::FORMAT), stage, gpu }
    }

    /// The last frame of a run in which the prop and the camera each move along X, and arrive at zero.
    fn last_frame(&mut self, settings: &RenderSettings, prop_speed: f64, camera_speed: f64) -> RgbImage {
        let target = Offscreen::new(&self.gpu, [160, 90]);
        self.view.forget();
        for frame in 0..=FRAMES {
            let seconds = frame as f64 * FRAME_SECONDS;
            let offset = DVec3::X * (seconds - FRAMES as f64 * FRAME_SECONDS);
            let lens = offset * camera_speed;
            let world_from_model = DAffine3::from_translation(offset * prop_speed + DVec3::NEG_Z * 4.0);
            let list = DrawList {
                moment: Moment { take: 0, frame, seconds },
                viewpoint: Viewpoint {
                    lens,
                    yaw_degrees: 0.0,
                    pitch_degrees: 0.0,
                    roll_degrees: 0.0,
                    fov_degrees: 60.0,
                    near: 0.1,
                    pivot: lens,
                },
                props: vec![PropDraw { world_from_model, glow: 0.0, is_shown: true }],
                body: None,
                others: Vec::new(),
                baked_light: None,
                water: None,
                cutaway: Default::default(),
                rings: Default::default(),
            };
            self.view.render(&self.gpu, &self.stage, &list, settings, 1.0, &target.view);
        }
        let image = target.read(&self.gpu).unwrap();
        RgbImage::from_vec(160, 90, image.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect()).unwrap()
    }
}

fn settings(taa: bool, blur: bool) -> RenderSettings {
    let mut settings = RenderSettings { haze: 0.0, ..RenderSettings::default() };
    settings.shadows.enabled = false;
    settings.taa.enabled = taa;
    settings.motion_blur.enabled = blur;
    settings.motion_blur.shutter_seconds = 0.05;
    settings
}

/// The mean difference in red over the prop's face.
fn error(a: &RgbImage, b: &RgbImage) -> f64 {
    let [left, top, width, height] = ON_PROP;
    let pixels = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
    pixels.map(|pixel| f64::from(a[pixel][0].abs_diff(b[pixel][0]))).sum::<f64>() / f64::from(width * height)
}

#[test]
fn a_prop_is_anti_aliased_and_blurred_by_its_motion_against_the_camera() {
    let mut bench = Bench::new();
    for (name, settings) in [("anti-aliasing", settings(true, false)), ("blur", settings(false, true))] {
        let still = bench.last_frame(&settings, 0.0, 0.0);
        let prop_moves = bench.last_frame(&settings, 4.0, 0.0);
        let camera_moves = bench.last_frame(&settings, 0.0, -4.0);
        let both_move = bench.last_frame(&settings, 4.0, 4.0);
        assert!(error(&camera_moves, &still) > 3.0, "{name}: motion must show, or the rest proves nothing");
        assert!(error(&prop_moves, &camera_moves) < 0.5, "{name}: {}", error(&prop_moves, &camera_moves));
        assert!(error(&both_move, &still) < 0.5, "{name}: {}", error(&both_move, &still));
    }
}

#[test]
fn what_stands_before_a_moving_prop_gets_none_of_its_motion() {
    let settings = RenderSettings { view: DebugView::Motion, ..settings(false, true) };
    let motion = Bench::new().last_frame(&settings, 4.0, 0.0);
    assert!(mean(&motion, ON_PROP).x > 40.0, "{}", mean(&motion, ON_PROP));
    assert_eq!(mean(&motion, ON_POST), DVec3::ZERO);
}

#[test]
fn an_animated_node_has_motion_while_it_plays_and_none_once_it_is_stopped() {
    let place = Workplace::new();
    place.render(
        "map builtin:yard; set client.render.motionBlur.enabled on; set client.render.view motion;
         view -37 6 26 0 -30; wait 1; shot playing;
         set client.world.animations off; wait 1; shot stopped",
    );
    let moving_pixels = |name: &str| count(&place.shot(name), |pixel| pixel != [0; 3]);
    // The cart and the lift are a small part of this view, and all else in it is still.
    assert!((100..3000).contains(&moving_pixels("playing")), "{}", moving_pixels("playing"));
    assert_eq!(moving_pixels("stopped"), 0);
}
