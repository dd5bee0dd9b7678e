//! What the doors, crates and pawns are to the camera.

use boomcam_camera::settings::Policy;
use boomcam_camera::{Camera, Mode};
use boomcam_physics::{CameraWorld, Mover, MoverKind, SeenNodes, StaticWorld};
use boomcam_scene::{Behaviour, Prop, Scene};
use glam::{DAffine3, DVec3};

use crate::{AnimationState, Level};

/// A thing that slides but is lower than this, in metres, is a flag or a shutter. It is too small to stop the camera.
const LOWEST_DOOR: f64 = 1.5;
/// A door whose opaque parts cover less than this share of its face is a grille.
const DENSEST_GRILLE: f64 = 0.6;
/// In metres.
const HEAD_RADIUS: f64 = 0.15;
/// Half the width of the part of a pawn that hides what is behind it, in metres.
const PAWN_HALF_WIDTH: f64 = 0.2;

/// All that a camera meets in one frame.
pub(crate) struct Surroundings<'a> {
    statics: &'a StaticWorld,
    nodes: Option<SeenNodes<'a>>,
    pub movers: Vec<Mover>,
}

impl<'a> Surroundings<'a> {
    pub fn new(level: &'a Level, animation: &AnimationState, movers: Vec<Mover>) -> Self {
        Self { statics: animation.statics(level), nodes: animation.seen_nodes(level), movers }
    }

    /// The world that `camera` meets. Doors stop it only under the `anticipate` rule.
    pub fn world_of(&self, camera: &Camera) -> CameraWorld<'_> {
        let settings = camera.settings();
        let anticipates = match camera.mode() {
            Mode::Player => settings.collision.policy == Policy::Anticipate,
            Mode::Free => false,
            _ => settings.rig.anticipate,
        };
        CameraWorld {
            statics: self.statics,
            nodes: self.nodes.as_ref(),
            movers: &self.movers,
            doors_stop_camera: anticipates && settings.collision.doors,
        }
    }
}

/// Lets the camera pass through any door that is at `eye`. A door that opens can slide over the body, and it would leave
/// the camera nowhere to stand.
pub(crate) fn loosen_doors_at(eye: DVec3, movers: &mut [Mover]) {
    for mover in movers.iter_mut().filter(|mover| mover.distance(eye) < HEAD_RADIUS) {
        mover.kind = MoverKind::Loose;
    }
}

pub(crate) fn pawn(feet: DVec3, eye_height: f64) -> Mover {
    let half_size = DVec3::new(PAWN_HALF_WIDTH, eye_height / 2.0, PAWN_HALF_WIDTH);
    let world_from_box = DAffine3::from_translation(feet + DVec3::Y * half_size.y);
    Mover { kind: MoverKind::Loose, world_from_box, half_size, shutting: DVec3::ZERO }
}

/// `None` for a prop that does not move, or that is not drawn.
pub(crate) fn kind_of(prop: &Prop, scene: &Scene) -> Option<MoverKind> {
    match prop.behaviour {
        _ if prop.instances.is_empty() => None,
        Behaviour::Crate => Some(MoverKind::Loose),
        Behaviour::Door { .. } if prop.bounds.size().y < LOWEST_DOOR => Some(MoverKind::Loose),
        Behaviour::Door { .. } if covered_share(prop, scene) < DENSEST_GRILLE => Some(MoverKind::Grille),
        Behaviour::Door { .. } => Some(MoverKind::Door),
        _ => None,
    }
}

/// How much of a door's broad face its opaque triangles cover, seen from whichever side shows more of them.
fn covered_share(door: &Prop, scene: &Scene) -> f64 {
    let size = door.bounds.size();
    let thin_axis = size.min_position();
    let mut front_area = 0.0;
    let mut back_area = 0.0;
    for instance in &door.instances {
        if scene.materials[instance.material].is_see_through(&scene.images) {
            continue;
        }
        let shape = &scene.shapes[instance.shape];
        for triangle in &shape.triangles {
            let [a, b, c] = triangle.map(|corner| instance.position(&shape.vertices[corner as usize]));
            let area = (b - a).cross(c - a)[thin_axis] / 2.0;
            front_area += area.max(0.0);
            back_area += (-area).max(0.0);
        }
    }
    f64::max(front_area, back_area) / (size[(thin_axis + 1) % 3] * size[(thin_axis + 2) % 3])
}
