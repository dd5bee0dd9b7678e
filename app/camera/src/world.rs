//! What the camera asks of a level.

use glam::DVec3;

use crate::error::HUGE;

/// The surfaces that stop the camera, doors among them if you like. Leave out players, debris and triggers: masks and ignored bodies
/// are applied here, by whoever implements it.
pub trait World {
    /// How far a ball can travel from `from` along the unit vector `direction` before it touches either side of a
    /// surface, or `None` if it can travel the whole `length`. The ball starts clear. A `radius` of 0 is a ray.
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64>;

    /// The distance from `at` to the nearest surface, or `limit` if none is that near.
    fn room(&self, at: [f64; 3], limit: f64) -> f64;

    /// As [`sweep`](Self::sweep), but passing through whatever the body can be seen through, such as glass, foliage and
    /// fences. The camera stays behind such things rather than moving in, though its near plane never touches them.
    fn sweep_opaque(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        self.sweep(from, direction, length, radius)
    }

    /// Whether scenery that does not stop the camera, such as foliage, lies along this ray. It matters only to the
    /// outline, which should show behind such things too.
    fn is_screened(&self, _from: [f64; 3], _direction: [f64; 3], _length: f64) -> bool {
        false
    }

    /// The height of the water's surface, if `at` is in water or straight above it. Only the free camera asks.
    fn water_level(&self, _at: [f64; 3]) -> Option<f64> {
        None
    }

    /// How far a ray goes before it meets something that can be aimed at. Add what does not stop the camera, such as
    /// enemies and crates, but not the player.
    fn aim_ray(&self, from: [f64; 3], direction: [f64; 3], length: f64) -> Option<f64> {
        self.sweep(from, direction, length, 0.0)
    }

    /// How far a ray goes before it meets a moving obstacle, such as a closing door, where that will be after `seconds`.
    /// The camera asks up to 0.6 s ahead, and gets out of the way in good time. Leave out all that stands still. On a
    /// [`Platform`](crate::Platform), count only motion relative to that.
    fn future_ray(&self, _from: [f64; 3], _direction: [f64; 3], _length: f64, _seconds: f64) -> Option<f64> {
        None
    }
}

/// So that a `&dyn World` is one too.
impl<W: World + ?Sized> World for &W {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        W::sweep(self, from, direction, length, radius)
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        W::room(self, at, limit)
    }

    fn sweep_opaque(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        W::sweep_opaque(self, from, direction, length, radius)
    }

    fn is_screened(&self, from: [f64; 3], direction: [f64; 3], length: f64) -> bool {
        W::is_screened(self, from, direction, length)
    }

    fn water_level(&self, at: [f64; 3]) -> Option<f64> {
        W::water_level(self, at)
    }

    fn aim_ray(&self, from: [f64; 3], direction: [f64; 3], length: f64) -> Option<f64> {
        W::aim_ray(self, from, direction, length)
    }

    fn future_ray(&self, from: [f64; 3], direction: [f64; 3], length: f64, seconds: f64) -> Option<f64> {
        W::future_ray(self, from, direction, length, seconds)
    }
}

/// A world with nothing in it.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenSpace;

impl World for OpenSpace {
    fn sweep(&self, _from: [f64; 3], _direction: [f64; 3], _length: f64, _radius: f64) -> Option<f64> {
        None
    }

    fn room(&self, _at: [f64; 3], limit: f64) -> f64 {
        limit
    }
}

/// The walls that the camera must keep in front of: all of a world's surfaces, or only the opaque ones. Room is still
/// measured to every surface.
pub(crate) struct SightBlockers<'a, W> {
    pub world: &'a W,
    pub sees_through: bool,
}

impl<W: World> World for SightBlockers<'_, W> {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        if self.sees_through {
            self.world.sweep_opaque(from, direction, length, radius)
        } else {
            self.world.sweep(from, direction, length, radius)
        }
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        self.world.room(at, limit)
    }

    fn future_ray(&self, from: [f64; 3], direction: [f64; 3], length: f64, seconds: f64) -> Option<f64> {
        self.world.future_ray(from, direction, length, seconds)
    }
}

/// A [`World`] in vector terms. Its answers are held to their ranges, so a faulty world cannot poison the camera.
pub(crate) trait Queries: World {
    fn cast(&self, from: DVec3, direction: DVec3, length: f64, radius: f64) -> Option<f64> {
        if length <= 0.0 {
            return None;
        }
        within(length, self.sweep(from.to_array(), direction.to_array(), length, radius))
    }

    fn cast_aim(&self, from: DVec3, direction: DVec3, length: f64) -> Option<f64> {
        within(length, self.aim_ray(from.to_array(), direction.to_array(), length))
    }

    fn cast_future(&self, from: DVec3, direction: DVec3, length: f64, seconds: f64) -> Option<f64> {
        within(length, self.future_ray(from.to_array(), direction.to_array(), length, seconds))
    }

    fn room_at(&self, at: DVec3, limit: f64) -> f64 {
        let room = self.room(at.to_array(), limit);
        if room < limit { room.max(0.0) } else { limit }
    }

    fn water_at(&self, at: DVec3) -> Option<f64> {
        self.water_level(at.to_array()).filter(|level| level.abs() <= HUGE)
    }

    fn hides(&self, from: DVec3, to: DVec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        !self.sees(from, to) || self.is_screened(from.to_array(), direction.to_array(), length)
    }

    fn sees(&self, from: DVec3, to: DVec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        self.cast(from, direction, length, 0.0).is_none()
    }
}

impl<W: World + ?Sized> Queries for W {}

fn within(length: f64, travel: Option<f64>) -> Option<f64> {
    travel.filter(|&travel| travel <= length).map(|travel| travel.max(0.0))
}
