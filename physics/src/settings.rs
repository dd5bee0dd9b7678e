//! The `client.player` settings.

use boomcam_camera::declare::settings;

settings! {
    PlayerSettings {
        /// The eye's height above the feet. The top of the head is 0.2 m higher. Raising it makes the player taller.
        eye_height: f64 = 1.6, 0.2..=10.0 "m";
        /// The eye's height when crouched. Raising it makes a crouch shallower.
        crouch_eye_height: f64 = 0.8, 0.2..=10.0 "m";
        /// Half the body's width. Raising it keeps the player out of narrower gaps.
        radius: f64 = 0.3, 0.05..=3.0 "m";
        /// The speed of a walk. Raising it walks faster.
        walk_speed: f64 = 4.0, 0.0..=1000.0 "m/s";
        /// The speed of a sprint. Raising it sprints faster.
        sprint_speed: f64 = 7.0, 0.0..=1000.0 "m/s";
        /// The speed when crouched. Raising it creeps faster.
        crouch_speed: f64 = 2.0, 0.0..=1000.0 "m/s";
        /// The speed of noclip flight. Sprinting trebles it. Raising it flies faster.
        fly_speed: f64 = 10.0, 0.0..=1000.0 "m/s";
        /// How long it takes to reach full speed, or to stop, on the ground. Raising it makes the body feel heavier.
        acceleration_seconds: f64 = 0.06, 0.0..=5.0 "s";
        /// How well the body steers in the air, as a share of how it does on the ground. Raising it lets you steer a
        /// jump more.
        air_control: f64 = 0.3, 0.0..=1.0 "";
        /// The highest step that is climbed without a jump. Raising it climbs higher ledges.
        step_height: f64 = 0.5, 0.0..=5.0 "m";
        /// The steepest slope that can be stood on. Raising it climbs steeper ground.
        max_slope_degrees: f64 = 50.0, 1.0..=85.0 "°";
        /// How high a jump lifts the feet. Raising it jumps higher.
        jump_height: f64 = 1.0, 0.0..=100.0 "m";
        /// How fast a fall gathers speed. More than the Earth's makes a jump feel crisp. Raising it makes jumps and
        /// falls quicker.
        gravity: f64 = 18.0, 0.1..=200.0 "m/s²";
        /// How far a dash goes. Raising it dashes farther.
        dash_distance: f64 = 4.0, 0.0..=100.0 "m";
        /// How long it takes. Raising it makes the dash slower.
        dash_seconds: f64 = 0.25, 0.02..=5.0 "s";
        /// How long the body gathers itself first. Raising it gives the camera more warning of walls, since that is
        /// told at once.
        dash_delay: f64 = 0.2, 0.0..=5.0 "s";
    }
}

impl PlayerSettings {
    pub(crate) fn is_walkable(&self, normal: glam::DVec3) -> bool {
        normal.y >= self.max_slope_degrees.to_radians().cos() - 1e-6
    }
}
