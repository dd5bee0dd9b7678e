//! What an action game asks for between updates: shots, zones, targets, impulses and warps.

use boomcam_camera::{Error, Impulse, Shot, Target, Zone};

use crate::boundary::{BoomcamStatus, Failure, Growable, Result, array, choice, present, read};
use crate::camera::{BoomcamCamera, State, with_state};
use crate::input::BoomcamTarget;
use crate::space::{BoomcamOptional, BoomcamQuaternion, BoomcamVector, Space};

#[repr(u32)]
#[derive(Clone, Copy)]
pub enum BoomcamShotKind {
    /// Goes round the body, as the mode does.
    Orbit = 0,
    /// Stands at `position`, and looks along `yaw` and `pitch`.
    Fixed = 1,
    /// Stands at `position`, and turns to follow the body.
    Tracking = 2,
    /// Slides along a curve through `points`, and turns to follow the body.
    Rail = 3,
}

/// A view that the game asks for. Start from zeros. A number that is not set keeps the mode's own value.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BoomcamShot {
    pub size: u32,
    /// A BoomcamShotKind.
    pub kind: u32,
    /// Only the shot with the highest priority is in force.
    pub priority: f64,
    /// How long it takes to come in and to go out. 0 is a cut.
    pub blend_seconds: f64,
    pub position: BoomcamVector,
    /// A rail's 2 to 16 points. They are copied.
    pub points: *const BoomcamVector,
    pub point_count: usize,
    /// The vertical field of view.
    pub fov: BoomcamOptional,
    /// An orbit's distance, and the most that the player may zoom out to.
    pub distance: BoomcamOptional,
    pub max_distance: BoomcamOptional,
    /// The height above the feet that an orbit looks at, and how far to the right it stands.
    pub height: BoomcamOptional,
    pub shoulder: BoomcamOptional,
    /// The seconds in which the camera's place and its aim close half their gap. 0 is no lag.
    pub position_half_life: BoomcamOptional,
    pub rotation_half_life: BoomcamOptional,
    /// What an orbit eases the aim to, or where a fixed shot looks.
    pub yaw: BoomcamOptional,
    pub pitch: BoomcamOptional,
    /// How far along a rail the camera is, from 0 to 1. If it is not set, the camera stays beside the body.
    pub progress: BoomcamOptional,
}

// SAFETY: It is only numbers and a raw pointer.
unsafe impl Growable for BoomcamShot {
    const NAME: &str = "BoomcamShot";
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, progress) + size_of::<BoomcamOptional>();
}

unsafe fn read_shot(pointer: *const BoomcamShot, space: &Space) -> Result<Shot> {
    use BoomcamShotKind::*;
    // SAFETY: The caller's pointer is null or valid.
    let given = unsafe { read(pointer) }?;
    let position = space.point_in(given.position);
    let mut shot = match choice("a shot's kind", given.kind, &[Orbit, Fixed, Tracking, Rail])? {
        Orbit => Shot::orbit(),
        Fixed => Shot::fixed(position, given.yaw.get().unwrap_or(0.0), given.pitch.get().unwrap_or(0.0)),
        Tracking => Shot::tracking(position),
        Rail => {
            // SAFETY: The caller's array is as long as its count.
            let points = unsafe { array("points", given.points, given.point_count) }?;
            Shot::rail(&Vec::from_iter(points.iter().map(|&point| space.point_in(point))))?
        }
    };
    let length = |units: BoomcamOptional| units.get().map(|units| space.length_in(units));
    shot.priority = given.priority;
    shot.blend_seconds = given.blend_seconds;
    shot.fov = given.fov.get();
    shot.distance = length(given.distance);
    shot.max_distance = length(given.max_distance);
    shot.height = length(given.height);
    shot.shoulder = length(given.shoulder);
    shot.position_half_life = given.position_half_life.get();
    shot.rotation_half_life = given.rotation_half_life.get();
    shot.yaw = given.yaw.get();
    shot.pitch = given.pitch.get();
    shot.progress = given.progress.get();
    Ok(shot)
}

/// Where a shot is in the list of those that are pushed.
fn place_of(id: u64, state: &State) -> Result<usize> {
    Ok(state.shots.iter().position(|&(known, _)| known == id).ok_or(Error::NoSuchShot)?)
}

/// Adds a shot, which blends in if it outranks the others, and gives its `id`. At most eight can be pushed at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomcam_push_shot(
    camera: Option<&BoomcamCamera>,
    shot: *const BoomcamShot,
    id: Option<&mut u64>,
) -> BoomcamStatus {
    with_state(camera, |state| {
        let id = present("id", id)?;
        // SAFETY: The caller's pointer is null or valid.
        let pushed = state.camera.push_shot(unsafe { read_shot(shot, &state.space) }?)?;
        state.shots_ever_pushed += 1;
        *id = state.shots_ever_pushed;
        state.shots.push((*id, pushed));
        Ok(())
    })
}

/// Changes a shot. Its new numbers hold from the next update, with no blend.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomcam_edit_shot(
    camera: Option<&BoomcamCamera>,
    id: u64,
    shot: *const BoomcamShot,
) -> BoomcamStatus {
    with_state(camera, |state| {
        let (_, pushed) = state.shots[place_of(id, state)?];
        // SAFETY: The caller's pointer is null or valid.
        Ok(state.camera.edit_shot(pushed, unsafe { read_shot(shot, &state.space) }?)?)
    })
}

/// Removes a shot, which blends out.
#[unsafe(no_mangle)]
pub extern "C" fn boomcam_pop_shot(camera: Option<&BoomcamCamera>, id: u64) -> BoomcamStatus {
    with_state(camera, |state| {
        let (_, pushed) = state.shots.remove(place_of(id, state)?);
        state.camera.pop_shot(pushed);
        Ok(())
    })
}

/// Sets a zone: a box that asks for a shot while the body is in it. Each of the three `half_edges` runs from its centre to
/// the middle of a face. An `index` equal to the number of zones adds one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomcam_set_zone(
    camera: Option<&BoomcamCamera>,
    index: usize,
    centre: BoomcamVector,
    half_edges: *const BoomcamVector,
    shot: *const BoomcamShot,
) -> BoomcamStatus {
    with_state(camera, |State { camera, space, zones, .. }| {
        if index > zones.len() {
            return Err(Failure::out_of_range(format!("index is {index}, but there are {} zones", zones.len())));
        }
        // SAFETY: The caller's pointers are null or valid.
        let (edges, shot) = unsafe { (array("half_edges", half_edges, 3)?, read_shot(shot, space)?) };
        let zone = Zone::oriented(space.point_in(centre), [0, 1, 2].map(|edge| space.point_in(edges[edge])), shot);
        let mut changed = zones.clone();
        changed.splice(index..zones.len().min(index + 1), [zone]);
        camera.set_zones(&changed)?;
        *zones = changed;
        Ok(())
    })
}

/// Removes every zone.
#[unsafe(no_mangle)]
pub extern "C" fn boomcam_clear_zones(camera: Option<&BoomcamCamera>) -> BoomcamStatus {
    with_state(camera, |state| {
        state.zones.clear();
        Ok(state.camera.set_zones(&[])?)
    })
}

/// Picks what to lock on to, as an index into `targets`, or -1 if there is no other in sight. With a `current` of -1 it is
/// the one nearest the middle of the view, and otherwise the next to the right.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomcam_next_target(
    camera: Option<&BoomcamCamera>,
    targets: *const BoomcamTarget,
    count: usize,
    current: i64,
    next: Option<&mut i64>,
) -> BoomcamStatus {
    with_state(camera, |state| {
        // SAFETY: The caller's array is as long as its count.
        let targets = unsafe { array("targets", targets, count) }?;
        let targets: Vec<Target> = targets.iter().map(|target| target.to_library(&state.space)).collect();
        if !targets.iter().flat_map(|target| target.centre.into_iter().chain([target.radius])).all(f64::is_finite) {
            return Err(Failure::out_of_range("every target must be finite"));
        }
        let picked = state.camera.next_target(&targets, usize::try_from(current).ok(), &state.world.as_ref());
        *present("next", next)? = picked.map_or(-1, |index| index as i64);
        Ok(())
    })
}

/// A shake, which dies away. Start from zeros.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BoomcamImpulse {
    pub size: u32,
    /// The same seed always gives the same shake.
    pub seed: u32,
    /// The farthest that it moves the camera, the most that it turns it, and how long it lasts.
    pub distance: f64,
    pub degrees: f64,
    pub seconds: f64,
    /// The way that it first throws the camera. With zeros it shakes every way.
    pub direction: BoomcamVector,
    /// It fades with the body's distance from `source`, to nothing at `range`. With a range of 0 it is felt anywhere.
    pub source: BoomcamVector,
    pub range: f64,
}

// SAFETY: It is only numbers.
unsafe impl Growable for BoomcamImpulse {
    const NAME: &str = "BoomcamImpulse";
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, range) + size_of::<f64>();
}

/// Adds a shake to those that are running.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boomcam_add_impulse(
    camera: Option<&BoomcamCamera>,
    impulse: *const BoomcamImpulse,
) -> BoomcamStatus {
    with_state(camera, |State { camera, space, .. }| {
        // SAFETY: The caller's pointer is null or valid.
        let given = unsafe { read(impulse) }?;
        let mut impulse = Impulse::new(space.length_in(given.distance), given.degrees, given.seconds);
        impulse.seed = given.seed.into();
        impulse.direction = Some(space.direction_in(given.direction)).filter(|&direction| direction != [0.0; 3]);
        if given.range != 0.0 {
            impulse.source = Some(space.point_in(given.source));
            impulse.range = space.length_in(given.range);
        }
        Ok(camera.add_impulse(impulse)?)
    })
}

/// Says that the feet have been moved and turned, as by a portal or a shift of the world's origin. The camera goes with them,
/// and keeps its lag and its blends.
#[unsafe(no_mangle)]
pub extern "C" fn boomcam_warp(
    camera: Option<&BoomcamCamera>,
    from: BoomcamVector,
    to: BoomcamVector,
    rotation: BoomcamQuaternion,
) -> BoomcamStatus {
    with_state(camera, |State { camera, space, .. }| {
        Ok(camera.warp(space.point_in(from), space.point_in(to), space.rotation_in(rotation))?)
    })
}
