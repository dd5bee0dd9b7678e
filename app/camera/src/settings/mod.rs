//! The camera's settings. With the `serde` feature they read and write in camelCase, as the viewer's
//! `client.camera` section does.

mod action;
#[cfg(feature = "toml")]
mod file;
mod keys;
mod modes;

pub use action::{Aiming, Framing, LockOn, Shots};
pub use modes::{AimLag, ComfortSwitch, Detours, FocusLag, Free, LagKind, OverShoulder, Rig, RigMode};

use crate::declare::{check_ranges, public_choice, public_settings};
use crate::error::{Error, check};

impl Settings {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        check_ranges(self)?;
        check("Rig::minimum_pitch", self.rig.minimum_pitch, -89.0, self.rig.maximum_pitch)
    }

    /// Whether a kind of turn that the player did not ask for is on.
    pub(crate) fn allows(&self, switch: ComfortSwitch) -> bool {
        // Files that were saved with the `comfort` preset before there were such switches have these three values.
        let is_comfort = self.rig.mode == RigMode::Orbit && self.shake_scale == 0.0 && !self.pitch.air.enabled;
        match switch {
            ComfortSwitch::Auto => !is_comfort,
            ComfortSwitch::On => true,
            ComfortSwitch::Off => false,
        }
    }

    /// The fixed field of view if there is one, or else `fov`.
    pub(crate) fn fixed_or(&self, fov: f64) -> f64 {
        if self.fixed_fov > 0.0 { self.fixed_fov.max(0.1) } else { fov }
    }
}

public_settings! {
    /// Everything about the camera that can be tuned. Start from `default()` and change fields.
    Settings {
        /// The vertical field of view, which the zoom narrows in `player` mode. Raising it shows more, and makes
        /// everything look smaller.
        fov: f64 = 60.0, 10.0..=140.0 "°";
        /// A field of view of your own, for pictures. It holds in every mode and at every distance. 0 is off. Raising
        /// it widens the view.
        fixed_fov: f64 = 0.0, 0.0..=140.0 "°";
        /// The near plane's distance. It shrinks by itself where the eye has no room for it. Raising it keeps the
        /// camera farther from walls.
        near: f64 = 0.05, 0.001..=1.0 "m";
        /// Draws your own body, without its head, in first person.
        first_person_body: bool = true;
        /// How long a change of mode or of target takes. Raising it makes the change slower.
        blend_seconds: f64 = 0.6, 0.0..=10.0 "s";
        /// Scales every shake. 0 turns it off. Raising it makes shakes stronger.
        shake_scale: f64 = 1.0, 0.0..=4.0 "";
        /// The detents, the easing and the barrier.
        zoom: Zoom;
        /// How the body appears as the camera leaves the head.
        body_fade: BodyFade;
        /// How walls move the camera.
        collision: Collision;
        /// How far up you may look.
        pitch: Pitch;
        /// The camera while flying through walls.
        noclip: Noclip;
        /// How the field of view narrows with distance.
        zoom_fov: ZoomFov;
        /// How the field of view widens with speed.
        speed_fov: SpeedFov;
        /// Smoothed look beyond the barrier.
        far_look: FarLook;
        /// Which way the body faces.
        third_person: ThirdPerson;
        /// The hole through whatever hides the body.
        cutaway: Cutaway;
        /// The ring round the body's hidden parts.
        occlusion_outline: OcclusionOutline;
        /// The rig, which follows or orbits the body with lag.
        rig: Rig;
        /// The over-the-shoulder view.
        over_shoulder: OverShoulder;
        /// The free camera.
        free: Free;
        /// Keeping the body and a target in the picture together.
        lock_on: LockOn;
        /// Aiming down the sights, and the crosshair.
        aiming: Aiming;
        /// How shots, zones and recentring turn the aim.
        shots: Shots;
    }

    /// The detents, the easing and the barrier.
    Zoom {
        /// What zooms: `wheel`, two keys that step in and out such as `keys:PageUp,PageDown`, or `none`. The library
        /// ignores this setting, so your game must act on it.
        binding: String = "wheel".into();
        /// Swaps zooming in and out.
        invert: bool = false;
        /// The distances that the zoom steps along, in metres, ascending, with commas or spaces between them. 0 is
        /// always first, and entries that are not numbers or not ascending are dropped. If you shorten the list, change
        /// `zoomFov.keys` too. Otherwise the last steps get a very narrow field of view.
        detents: String = "0, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 13, 16, 25, 40, 65, 105, 170, 275, 450, 650".into();
        /// How fast the camera closes on its detent. Raising it makes the zoom snappier.
        ease_rate: f64 = 10.0, 0.0..=1000.0 "1/s";
        /// On its way in, the camera lands in first person once it is this near. Raising it ends the zoom sooner, with
        /// a larger last jump.
        first_person_snap: f64 = 0.02, 0.0..=1.0 "m";
        /// How fast `reactive` goes back out once a wall has let go. `anticipate` reads `collision.returnRate` for
        /// that. Raising it brings the camera back sooner.
        release_rate: f64 = 20.0, 0.0..=1000.0 "1/s";
        /// Stops the zoom where the field of view starts to close, so that a flick cannot reach the far end.
        barrier: bool = true;
        /// How long the barrier holds after the scroll that reached it. Raising it makes the barrier harder to cross
        /// by accident.
        barrier_pause: f64 = 0.28, 0.0..=10.0 "s";
        /// How far toward the next detent scrolling against the barrier pushes the picture.
        /// 0 is a dead stop. Raising it makes the barrier feel softer.
        barrier_nudge: f64 = 0.12, 0.0..=1.0 "";
        /// How fast that push springs back. Raising it makes the barrier feel stiffer.
        barrier_nudge_rate: f64 = 14.0, 0.0..=1000.0 "1/s";
        /// The most detents that one burst of scrolling may step. 0 is no limit. Raising it lets one flick zoom
        /// farther.
        max_steps_per_burst: u32 = 0, 0..=100 "";
        /// Scrolls closer together than this are one burst. Raising it makes slower scrolling count as one burst.
        burst_gap: f64 = 0.2, 0.0..=10.0 "s";
    }

    /// How the body appears as the camera leaves the head.
    BodyFade {
        /// Fades the body out as the camera comes close to it. Otherwise it is whole from `near` on.
        enabled: bool = true;
        /// The body starts to appear at this distance. Raising it hides the body from farther away.
        near: f64 = 0.25, 0.0..=20.0 "m";
        /// The body is whole at this distance. At or under `near`, it appears all at once. Raising it makes the fade
        /// longer.
        far: f64 = 0.7, 0.0..=20.0 "m";
        /// The body's opacity when the rig looks steeply up from close under it, where it would hide the sky. Raising
        /// it makes the body more solid there.
        looking_up: f64 = 0.25, 0.0..=1.0 "";
    }

    /// How walls move the camera.
    Collision {
        /// How the camera avoids walls: `anticipate` sees them coming and glides in, and `reactive` jumps in when one is hit.
        policy: Policy;
        /// How far behind the eye the ball's sweep starts. Anything but 0 makes the camera jumpier. Raising it ignores
        /// more of what is just behind the head.
        start_back: f64 = 0.0, 0.0..=10.0 "m";
        /// How far the camera keeps from walls. It keeps less in a tight place. Raising it makes walls push the camera
        /// in earlier.
        radius: f64 = 0.7, 0.0..=5.0 "m";
        /// Zoomed out beyond this, the camera passes through walls. Raising it lets walls stop the camera farther out.
        max_distance: f64 = 20.0, 0.0..=100000.0 "m";
        /// How far the camera may lag behind a wall that pulls it in. Keep it under the radius. Raising it softens the
        /// pull.
        pull_in_slack_meters: f64 = 0.4, 0.0..=5.0 "m";
        /// How fast the camera closes that lag. Raising it makes the pull more abrupt.
        pull_in_rate: f64 = 30.0, 0.0..=1000.0 "1/s";
        /// How long a wall goes on holding the camera after it has gone, so that a flickering hit cannot shake it.
        /// Raising it keeps the camera in for longer.
        release_hold_seconds: f64 = 0.12, 0.0..=10.0 "s";
        /// How far ahead `anticipate` looks. Raising it makes the camera calmer, and keeps it nearer.
        look_ahead_seconds: f64 = 0.32, 0.05..=2.0 "s";
        /// How briskly `anticipate` goes back out once the way is clear. Raising it brings the camera back sooner.
        return_rate: f64 = 9.0, 0.5..=100.0 "1/s";
        /// `anticipate` lets a pole narrower than this pass, if it is open on both sides. 0 lets none. Raising it lets
        /// thicker poles pass in front of the body.
        pole_width: f64 = 0.2, 0.0..=0.5 "m";
        /// `anticipate` stays behind glass and foliage, through which the body can be seen, rather than moving in.
        see_through: bool = true;
        /// Under `anticipate`, doors stop the camera as walls do. The library ignores this setting, so your game
        /// must act on it.
        doors: bool = true;
        /// Under `anticipate`, the camera does not rise with a jump under a low ceiling, and so keeps its distance.
        steady_jump: bool = true;
    }

    /// How far up you may look. Looking down is never limited.
    Pitch {
        /// Up to this distance you may look anywhere. Raising it keeps a free look farther out.
        unlock_meters: f64 = 0.2, 0.0..=100.0 "m";
        /// From this distance the limit is `upLimitDegrees`. Raising it brings the limit in more gradually.
        lock_meters: f64 = 1.0, 0.0..=100.0 "m";
        /// The highest pitch in third person. 0 is level. Raising it lets you look higher.
        up_limit_degrees: f64 = 0.0, -89.0..=89.0 "°";
        /// From this distance the limit slides on to `farLimitDegrees`. Raising it starts that change farther out.
        far_start_meters: f64 = 300.0, 0.0..=100000.0 "m";
        /// The highest pitch at the zoom's far end. Raising it lets you look nearer to level from there.
        far_limit_degrees: f64 = -10.0, -89.0..=89.0 "°";
        /// Under `anticipate`, how fast a zoom out may turn the view down to its new limit. 0 is at once. Raising it
        /// turns the view down faster.
        close_speed: f64 = 400.0, 0.0..=10000.0 "°/s";
        /// The limit in the air.
        air: Air;
    }

    /// How the pitch limit opens in the air.
    Air {
        /// Lets the camera swing under an airborne body, as far as there is room.
        enabled: bool = true;
        /// Room kept between the ground and the camera's ball. Raising it keeps the camera higher off the ground.
        margin_meters: f64 = 0.3, 0.0..=20.0 "m";
        /// The limit opens only with the feet this far off the ground, so that a jump does not move it. Raising it
        /// takes a higher fall to open the limit.
        min_height_meters: f64 = 1.5, 0.0..=100.0 "m";
        /// How fast the limit opens. Raising it lets you look up sooner.
        ease_rate: f64 = 4.0, 0.0..=1000.0 "1/s";
        /// How fast the limit closes as the ground comes up. Raising it turns the view down more sharply on landing.
        close_rate: f64 = 12.0, 0.0..=1000.0 "1/s";
    }

    /// The camera while flying through walls.
    Noclip {
        /// In noclip, drops the pitch limit and lets the camera through walls too.
        free: bool = true;
        /// How fast the limits come back after noclip. It also eases the crossing of `collision.maxDistance`. Raising
        /// it brings them back sooner.
        exit_rate: f64 = 6.0, 0.0..=1000.0 "1/s";
    }

    /// How the field of view narrows with distance.
    ZoomFov {
        /// Narrows the field of view as the camera pulls back, to nearly isometric at the far end.
        enabled: bool = true;
        /// The curve, as `fraction of the far end:multiplier of the field of view` pairs. The barrier stands where its last
        /// plateau ends.
        keys: String = "0:1, 0.01:0.85, 0.32:0.85, 1:0.04".into();
    }

    /// How the field of view widens with speed.
    SpeedFov {
        /// Widens the field of view as you sprint. The widening leaves as the body appears.
        enabled: bool = true;
        /// The widening at sprinting speed. Raising it makes a sprint feel faster.
        degrees: f64 = 8.0, 0.0..=30.0 "°";
        /// How fast the widening follows your speed. Raising it makes the widening more sudden.
        ease_rate: f64 = 12.0, 0.0..=1000.0 "1/s";
    }

    /// Smoothed look beyond the barrier.
    FarLook {
        /// Smooths look input beyond the barrier, where the narrow field of view magnifies every twitch.
        smoothing: bool = true;
        /// The smoothing's time constant. No input is lost: it arrives this much later. Raising it makes the look
        /// smoother and slower.
        seconds: f64 = 0.12, 0.0..=5.0 "s";
    }

    /// Which way the body faces in third person.
    ThirdPerson {
        /// What the body turns toward.
        facing: Facing;
        /// How fast the body turns. Raising it makes its turns snappier.
        facing_turn_rate: f64 = 12.0, 0.0..=1000.0 "1/s";
        /// Slower than this, the body keeps its facing. Raising it makes the body ignore slow moves.
        facing_min_speed: f64 = 0.5, 0.0..=100.0 "m/s";
        /// The facing is sent to other players only while it differs from the aim by more than this. Raising it sends
        /// less, and makes the facing that others see coarser.
        facing_send_degrees: f64 = 3.0, 0.0..=180.0 "°";
    }

    /// The hole through whatever hides the body.
    Cutaway {
        /// Opens a soft hole through whatever stands between the camera and the body.
        enabled: bool = true;
        /// The radius of the capsule that bounds the body, as a share of the eye's height. Raising it suits a broader
        /// body.
        body_radius: f64 = 0.3, 0.0..=2.0 "";
        /// The hole's radius, as a multiple of the capsule's. Raising it makes the hole larger.
        size: f64 = 1.3, 0.0..=20.0 "";
        /// The share of the hole's radius that its soft edge takes. Raising it blurs the edge more.
        softness: f64 = 0.5, 0.0..=1.0 "";
        /// Only what is this much nearer than the body is cut. Raising it leaves more standing next to the body.
        depth_margin: f64 = 0.3, 0.0..=10.0 "m";
        /// The hole's least radius, as a share of the screen's height, so that a distant body still shows. Raising it
        /// makes the hole larger when you are zoomed far out.
        min_radius: f64 = 0.05, 0.0..=1.0 "";
        /// Nothing this near the level of the feet, or lower, is cut, so the ground underfoot stays. Raising it leaves
        /// more of the foot of a wall standing.
        floor_height: f64 = 0.15, 0.0..=10.0 "m";
        /// How long the hole takes to open and to close. Raising it makes the hole open more gently.
        fade_seconds: f64 = 0.3, 0.0..=10.0 "s";
    }

    /// The ring round the body's hidden parts.
    OcclusionOutline {
        /// Rings the parts of the body that a wall hides.
        enabled: bool = true;
        /// The ring's red, green, blue and alpha.
        color: [u8; 4] = [255, 255, 255, 64];
        /// The ring's width. While it shows, the ring round a thing to use has this width too. Raising it makes the
        /// ring bolder.
        width: f64 = 2.0, 0.0..=8.0 "px";
        /// How long the ring takes to appear. Raising it makes the ring come more gently.
        fade_in_seconds: f64 = 0.15, 0.0..=10.0 "s";
        /// How long the ring takes to go. Raising it makes the ring linger.
        fade_out_seconds: f64 = 0.35, 0.0..=10.0 "s";
        /// Beyond this distance there is no ring. Raising it keeps the ring farther out.
        max_distance: f64 = 1000.0, 0.0..=100000.0 "m";
    }
}

public_choice! {
    /// The rule that answers a wall.
    Policy {
        /// Moves before the wall arrives, and lets slim poles pass.
        Anticipate,
        /// Pulls in when a wall arrives, holds a moment, and eases back out.
        Reactive,
    }
}

public_choice! {
    /// What the body turns toward in third person.
    Facing {
        /// The way it moves.
        Movement,
        /// The way the camera looks.
        Camera,
    }
}
