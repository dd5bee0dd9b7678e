//! How far short of a wall the camera rests. Resting 0.7 m short of a wall that is 1 m away would put the camera in the
//! head, so in a tight place the stand-off is only a share of the room.

use glam::FloatExt;

use crate::ease::ramp;

/// Where the wall is nearer than the first length, in metres, the stand-off is the share. It is whole from the second.
const TIGHT_ROOM: f64 = 1.5;
const AMPLE_ROOM: f64 = 3.0;
const TIGHT_SHARE: f64 = 0.08;
/// A stand-off of up to this many metres is kept to the sides as well as behind.
const SLIM_RADIUS: f64 = 0.4;

/// What is kept of the stand-off `whole` for a wall that is `room` from the pivot.
pub(super) fn behind(whole: f64, room: f64) -> f64 {
    (TIGHT_SHARE * room).min(whole).lerp(whole, ramp(room, TIGHT_ROOM, AMPLE_ROOM))
}

/// What is kept of it to the sides of the boom. A wide one is halved, so that a boom which fits a doorway goes through.
pub(super) fn beside(whole: f64) -> f64 {
    whole.min(SLIM_RADIUS).max(whole / 2.0)
}
