//! Something to lock on to, and the choice among several.

use glam::{DQuat, DVec3};

use crate::error::{Error, HUGE, check, check_finite};
use crate::view::View;
use crate::world::{Queries, SightBlockers, World};

/// A ball round something to keep in the picture with the body. For a figure, the radius is half its height.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Target {
    /// Its middle, as drawn this frame.
    pub centre: [f64; 3],
    /// How far it reaches from there.
    pub radius: f64,
}

impl Target {
    /// A ball.
    pub fn new(centre: [f64; 3], radius: f64) -> Self {
        Self { centre, radius }
    }

    /// One ball round a whole group, or `None` if the group is empty. It moves smoothly if its members do.
    pub fn around(group: &[Self]) -> Option<Self> {
        let lowest = group.iter().map(|member| DVec3::from(member.centre) - member.radius).reduce(DVec3::min)?;
        let highest = group.iter().map(|member| DVec3::from(member.centre) + member.radius).reduce(DVec3::max)?;
        let centre = lowest.midpoint(highest);
        let radius =
            group.iter().map(|member| centre.distance(member.centre.into()) + member.radius).reduce(f64::max)?;
        Some(Self { centre: centre.into(), radius })
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_finite("target", &self.centre)?;
        check("the target's radius", self.radius, 0.0, HUGE)
    }

    /// Whether its middle or its top shows from `viewpoint`. Surfaces within the ball are taken to be its own.
    pub(super) fn shows_from(&self, viewpoint: DVec3, up: DVec3, world: &impl World) -> bool {
        let walls = SightBlockers { world, sees_through: true };
        let centre = DVec3::from(self.centre);
        [centre, centre + up * self.radius].into_iter().any(|point| {
            let (direction, length) = (point - viewpoint).normalize_and_length();
            walls.cast(viewpoint, direction, length - self.radius - 0.01, 0.0).is_none()
        })
    }
}

/// See [`Camera::next_target`](crate::Camera::next_target).
pub(crate) fn next_target(
    view: &View,
    targets: &[Target],
    current: Option<usize>,
    range: f64,
    world: &impl World,
) -> Option<usize> {
    let pivot = DVec3::from(view.pivot);
    let lens = DVec3::from(view.lens);
    let view_from_world = DQuat::from_array(view.rotation()).inverse();
    // In radians to the right of the view, about the body. Unlike a place on screen, its order survives a turn.
    let bearing = |target: &Target| {
        let offset = view_from_world * (DVec3::from(target.centre) - pivot).reject_from_normalized(view.up.into());
        offset.x.atan2(-offset.z / view.pitch.to_radians().cos())
    };
    let current_bearing = current.and_then(|index| Some((index, bearing(targets.get(index)?))));
    let cost = |index: usize| match current_bearing {
        None => (DVec3::from(targets[index].centre) - lens).angle_between(view.forward().into()),
        // Targets that are in line take turns in the order of the list.
        Some((current, from)) => {
            let tie_break = 1e-9 * (index as f64 - current as f64);
            (bearing(&targets[index]) - from + tie_break).rem_euclid(std::f64::consts::TAU)
        }
    };
    let is_candidate = |&index: &usize| {
        let target = &targets[index];
        Some(index) != current
            && (DVec3::from(target.centre) - lens).dot(view.forward().into()) > 0.0
            && pivot.distance(target.centre.into()) - target.radius <= range
            && [pivot, lens].into_iter().any(|viewpoint| target.shows_from(viewpoint, view.up.into(), world))
    };
    (0..targets.len()).filter(is_candidate).min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
}
