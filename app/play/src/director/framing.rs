//! Works out places for the free camera.

use boomcam_camera::View;
use boomcam_scene::Bounds;
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use super::Director;
use crate::script::Waypoint;

const OVERVIEW_PITCH: f64 = -35.0;
/// The share of the view that a framed level fills.
const OVERVIEW_FILL: f64 = 0.92;

impl Director {
    /// The nearest place, on the side that the camera is on now, that shows every corner of `bounds`.
    pub fn overview_of(&self, bounds: Bounds) -> Waypoint {
        let [yaw, _] = self.camera.aim();
        let rotation = DQuat::from_rotation_y(yaw.to_radians()) * DQuat::from_rotation_x(OVERVIEW_PITCH.to_radians());
        let half_view = DVec2::new(self.aspect(), 1.0) * half_height(self.free_fov()) * OVERVIEW_FILL;
        let distance_to_show = |corner: DVec3| {
            let in_view = rotation.inverse() * (corner - bounds.centre());
            in_view.z + (in_view.xy().abs() / half_view).max_element()
        };
        let distance = bounds.corners().into_iter().map(distance_to_show).fold(1.0, f64::max);
        Waypoint { lens: bounds.centre() + rotation * DVec3::Z * distance, yaw, pitch: OVERVIEW_PITCH }
    }

    /// The place from which the free camera shows what `view` does. The zoom narrows the field of view and the free
    /// camera cannot, so it goes nearer instead.
    pub fn free_view_like(&self, view: &View) -> Waypoint {
        let share_nearer = (1.0 - half_height(view.fov) / half_height(self.free_fov())).max(0.0);
        let lens = DVec3::from(view.lens) + DVec3::from(view.forward()) * view.distance * share_nearer;
        Waypoint { lens, yaw: view.yaw, pitch: view.pitch }
    }

    fn free_fov(&self) -> f64 {
        let settings = self.camera.settings();
        if settings.fixed_fov > 0.0 { settings.fixed_fov.max(0.1) } else { settings.fov }
    }
}

/// Half the height that a vertical field of view shows at a distance of 1.
fn half_height(fov_degrees: f64) -> f64 {
    (fov_degrees / 2.0).to_radians().tan()
}
