//! The settings of framing, lock-on, aiming and shots.

use super::ComfortSwitch;
use crate::declare::public_settings;

public_settings! {
    /// Where the rig keeps the body in the picture. Shares of the screen run from its centre to its edge.
    Framing {
        /// The body's place across the screen. Raising it moves the body to the right.
        screen_x: f64 = 0.0, -0.8..=0.8 "";
        /// The body's place up the screen. Raising it moves the body up.
        screen_y: f64 = 0.0, -0.8..=0.8 "";
        /// The dead zone's width: how far the body may move to either side before the camera follows. From there to
        /// `rig.leash` is the soft zone, where it follows with lag. Raising it keeps the camera still for longer.
        dead_zone_x: f64 = 0.0, 0.0..=1.0 "";
        /// The dead zone's height: how far the body may move up or down before the camera follows. Raising it keeps the
        /// camera still for longer.
        dead_zone_y: f64 = 0.0, 0.0..=1.0 "";
        /// The camera looks at where the body will be after this time. Raising it shows more of the way ahead.
        look_ahead_seconds: f64 = 0.0, 0.0..=3.0 "s";
        /// Multiplies the lag of a move to the side. Raising it lets the body drift farther across the screen.
        side_lag: f64 = 1.0, 0.0..=10.0 "";
        /// Multiplies the lag of a move up or down. Raising it softens jumps and stairs.
        vertical_lag: f64 = 1.0, 0.0..=10.0 "";
        /// Multiplies the lag of a move away from the camera or toward it. Raising it lets the body pull farther ahead.
        forward_lag: f64 = 1.0, 0.0..=10.0 "";
        /// The most that lag may lengthen the boom, however fast the body goes. Raising it lets a fast body pull
        /// farther ahead.
        max_stretch: f64 = 0.9, 0.0..=1000.0 "m";
        /// The camera does not rise with a jump. It follows once the body lands on something higher, or falls.
        ignore_jumps: bool = false;
        /// Multiplies the distance when the view looks down by 60° or more. Raising it gives more of an overview.
        distance_looking_down: f64 = 1.0, 0.1..=5.0 "";
        /// Multiplies the distance when the view looks up by 30° or more. Under 1 keeps the camera off the ground.
        /// Raising it moves the camera back, and nearer to the ground.
        distance_looking_up: f64 = 1.0, 0.1..=5.0 "";
    }

    /// How the camera keeps the body and a target in the picture together.
    LockOn {
        /// How much of the screen the two may span. Raising it keeps the camera nearer, and leaves less to spare.
        fill: f64 = 0.68, 0.1..=1.0 "";
        /// The view's pitch for a target on the body's own level. Raising it lowers the camera, so that it looks more
        /// level.
        pitch: f64 = -12.0, -60.0..=30.0 "°";
        /// How far the camera may pull back to show both. Beyond that it pitches instead. Raising it fits larger
        /// targets in without pitching.
        max_distance: f64 = 18.0, 0.0..=1000.0 "m";
        /// How far to the side of the body the target shows, so that the body does not hide it. Raising it shows the
        /// two more from the side.
        separation: f64 = 7.0, 0.0..=30.0 "°";
        /// How briskly the view turns after the target. Raising it follows the target more tightly.
        turn_rate: f64 = 12.0, 0.5..=60.0 "1/s";
        /// The fastest that the view turns, however close the target passes. Raising it keeps up with a closer pass,
        /// with a sharper turn.
        max_turn_speed: f64 = 200.0, 1.0..=2000.0 "°/s";
        /// The camera lets go of a target that has been out of sight for this long. With 0 it never does. Raising it
        /// holds the lock for longer behind cover.
        hidden_seconds: f64 = 2.0, 0.0..=60.0 "s";
        /// How far away a target can be picked. Raising it reaches farther targets.
        range: f64 = 60.0, 0.0..=10000.0 "m";
        /// Turns the body toward the target, whichever way it moves.
        face_target: bool = true;
    }

    /// Aiming down the sights, and the crosshair.
    Aiming {
        /// The distance down the sights. A camera that is nearer already stays there. Raising it shows more of the
        /// body.
        distance: f64 = 1.7, 0.0..=100.0 "m";
        /// The vertical field of view down the sights. Raising it magnifies less.
        fov: f64 = 42.0, 1.0..=140.0 "°";
        /// How long it takes to raise the sights, and to lower them. Raising it makes aiming slower.
        seconds: f64 = 0.25, 0.0..=5.0 "s";
        /// Multiplies look input down the sights. Raising it turns the sights faster.
        look_scale: f64 = 0.7, 0.05..=2.0 "";
        /// Turns the view so that what is under the crosshair stays there while the camera changes shoulders.
        hold_aim_point: bool = true;
        /// That turn changes the way that the body walks too. Otherwise the view and the walk line up again as you look round.
        swap_turns_walk: bool = false;
    }

    /// How shots, zones and recentring turn the aim.
    Shots {
        /// Lets a shot or a zone ease the aim to its own yaw and pitch. `auto` is on, unless the other settings are those
        /// of `comfort`.
        turn_aim: ComfortSwitch;
        /// How long it waits to do so after your last look. Raising it leaves your own view alone for longer.
        look_pause: f64 = 1.0, 0.0..=60.0 "s";
        /// How long recentring takes to swing the camera behind the body. Raising it makes the swing slower.
        recentre_seconds: f64 = 0.45, 0.0..=5.0 "s";
    }
}
