//! The camera's component, and the systems that run it.

use bevy_camera::Projection;
use bevy_ecs::prelude::*;
use bevy_ecs::system::StaticSystemParam;
use bevy_math::{DVec3, Quat, Vec3, Vec4};
use bevy_time::Time;
use bevy_transform::helper::TransformHelper;
use bevy_transform::prelude::*;
use boomcam_camera::{Camera, Input, Platform, Target, View, narrow, widen};

use crate::shots::PushedShots;
use crate::{CameraControls, DefaultControls, Obstacles};

/// A body that moves farther than this in one frame, in metres, has been teleported.
const LONGEST_STEP: f64 = 20.0;

/// Makes the entity's transform and perspective follow a body. The entity must have no parent.
#[derive(Component, Clone, Debug)]
#[require(Transform, Projection, CameraControls, DefaultControls, PushedShots)]
pub struct ThirdPersonCamera {
    /// The player. Its origin is at its feet, unless its [`BodyState`] says otherwise.
    pub body: Entity,
    /// The library's camera, through which you change the mode, the settings and the aim, and add impulses.
    pub camera: Camera,
    /// What to lock on to.
    pub target: Option<LockTarget>,
    last: Option<Whereabouts>,
    move_direction: Vec3,
}

/// A ball round an entity, which the camera keeps in view.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LockTarget {
    /// What it moves with.
    pub entity: Entity,
    /// The ball's centre, in the entity's own space. For a figure whose origin is at its feet, raise this to its middle.
    pub centre: Vec3,
    /// In metres.
    pub radius: f32,
}

impl LockTarget {
    /// A ball round the entity's origin.
    pub fn new(entity: Entity, radius: f32) -> Self {
        Self { entity, centre: Vec3::ZERO, radius }
    }
}

/// Where the body was in the last frame.
#[derive(Clone, Copy, Debug)]
struct Whereabouts {
    body: Entity,
    feet: Vec3,
    platform: Option<(Entity, GlobalTransform)>,
}

/// What the camera cannot see for itself. Put it on the body if the defaults do not suit.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BodyState {
    /// How far the entity's origin is above its feet. It is 0 by default, and half the height of a capsule.
    pub origin_height: f32,
    /// How far the eye is above the feet. It is 1.6 m by default.
    pub eye_height: f32,
    /// Whether it stands on something.
    pub grounded: bool,
    /// 0 at walking speed, and 1 at sprinting speed.
    pub sprint: f32,
    /// Which way is up.
    pub up: Vec3,
    /// What carries it, such as a lift. The camera moves and turns with that, without lag.
    pub platform: Option<Entity>,
}

impl Default for BodyState {
    fn default() -> Self {
        Self { origin_height: 0.0, eye_height: 1.6, grounded: true, sprint: 0.0, up: Vec3::Y, platform: None }
    }
}

impl ThirdPersonCamera {
    /// A camera 6 m behind `body`, looking a little down.
    pub fn following(body: Entity) -> Self {
        let mut camera = Camera::default();
        camera.set_distance(6.0).and_then(|()| camera.set_aim(0.0, -15.0)).expect("these numbers are in range");
        Self { body, camera, target: None, last: None, move_direction: Vec3::ZERO }
    }

    /// The way to move the player in this frame: the movement stick, turned by the view. Its length is at most 1.
    pub fn move_direction(&self) -> Vec3 {
        self.move_direction
    }

    /// The body as the library takes it. Its velocity is found from where it was a frame ago.
    fn observe(&mut self, state: BodyState, transforms: &TransformHelper, dt: f64) -> Option<Input> {
        let place = |entity: Entity| transforms.compute_global_transform(entity).ok();
        let up = state.up.normalize_or(Vec3::Y);
        let feet = place(self.body)?.translation() - up * state.origin_height;
        let platform = state.platform.and_then(|entity| Some((entity, place(entity)?)));
        let mut input = Input::standing(widen(feet), state.eye_height.into());
        input.eye = widen(feet + up * state.eye_height);
        input.up = widen(up);
        input.grounded = state.grounded;
        input.sprint = state.sprint.into();
        input.platform =
            platform.map(|(entity, at)| Platform::new(entity.to_bits(), widen(at.translation()), widen(at.rotation())));
        input.target = self.target.and_then(|LockTarget { entity, centre, radius }| {
            Some(Target::new(widen(place(entity)?.transform_point(centre)), radius.into()))
        });

        match self.last.replace(Whereabouts { body: self.body, feet, platform }) {
            Some(last) if last.body != self.body => self.camera.retarget(),
            Some(last) => {
                let carried = match last.platform.zip(platform) {
                    Some(((before, from), (now, to))) if before == now => {
                        to.transform_point(from.affine().inverse().transform_point3(last.feet))
                    }
                    _ => last.feet,
                };
                let step: DVec3 = (feet - carried).as_dvec3();
                if step.length() > LONGEST_STEP {
                    self.camera.snap();
                } else if dt > 0.0 {
                    input.velocity = (step / dt).into();
                }
            }
            None => {}
        }
        Some(input)
    }
}

pub(crate) fn steer(mut cameras: Query<(&mut ThirdPersonCamera, &CameraControls)>, time: Res<Time>) {
    for (mut follower, controls) in &mut cameras {
        let stick = controls.movement.clamp_length_max(1.0);
        let look = controls.look.x + controls.look_rate.x * time.delta_secs();
        let yaw = follower.camera.move_yaw(widen(stick), look.into());
        let view = follower.camera.view().filter(|view| !view.mode.holds_body());
        follower.move_direction = view.map_or(Vec3::ZERO, |view| {
            let [right, forward]: [Vec3; 2] = [yaw - 90.0, yaw].map(|yaw| narrow(view.direction_of(yaw)));
            right * stick.x + forward * stick.y
        });
    }
}

pub(crate) fn follow<O: Obstacles>(
    mut cameras: Query<(Entity, &mut ThirdPersonCamera, &mut CameraControls, &mut Projection)>,
    mut transforms: ParamSet<(TransformHelper, Query<&mut Transform, With<ThirdPersonCamera>>)>,
    bodies: Query<&BodyState>,
    obstacles: StaticSystemParam<O::Param>,
    time: Res<Time>,
) {
    let dt = time.delta_secs_f64();
    for (entity, mut follower, mut controls, mut projection) in &mut cameras {
        let controls = std::mem::take(&mut *controls);
        let body = follower.body;
        let state = bodies.get(body).copied().unwrap_or_default();
        // A camera whose body is gone stays where it is.
        let Some(mut input) = follower.observe(state, &transforms.p0(), dt) else { continue };
        input.look = widen(controls.look);
        input.look_rate = widen(controls.look_rate);
        input.fly = widen(Vec3::new(controls.movement.x, 0.0, controls.movement.y).clamp_length_max(1.0));
        input.zoom_notches = controls.zoom_notches.into();
        input.zoom_pixels = controls.zoom_pixels.into();
        input.cycle_view = controls.cycle_view;
        input.aiming = controls.aiming;
        if let Projection::Perspective(perspective) = &*projection {
            input.aspect = perspective.aspect_ratio.into();
        }
        match follower.camera.update(&input, &O::world(&obstacles, body), dt) {
            Ok(view) => {
                if let Ok(mut transform) = transforms.p1().get_mut(entity) {
                    show(&view, &mut transform, &mut projection);
                }
            }
            Err(error) => log::warn!("the camera {entity} was not moved: {error}"),
        }
    }
}

fn show(view: &View, transform: &mut Transform, projection: &mut Projection) {
    transform.translation = narrow(view.lens);
    transform.rotation = Quat::from_array(narrow(view.rotation()));
    if let Projection::Perspective(perspective) = projection {
        perspective.fov = view.fov.to_radians() as f32;
        perspective.near = view.near as f32;
        perspective.near_clip_plane = Vec4::new(0.0, 0.0, -1.0, -perspective.near);
        // The far zoom would otherwise leave the level beyond the far plane.
        perspective.far = perspective.far.max(2.0 * view.distance as f32);
    }
}
