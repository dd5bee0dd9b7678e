//! The settings of the rig, the over-the-shoulder view and the free camera.

use super::Framing;
use crate::declare::{public_choice, public_settings};

impl Rig {
    /// How long a swap of shoulders takes: about as long as any other change does to blend and then to settle.
    pub(crate) fn swap_seconds(&self) -> f64 {
        self.blend_seconds + 2.0 * self.position_half_life
    }
}

public_settings! {
    /// The rig, which follows or orbits the body with lag. Photo mode and the over-the-shoulder view use it too.
    Rig {
        /// Whether it swings round to stay behind the body, or only when you swing it.
        mode: RigMode;
        /// How far back it stands, until the wheel changes that. Raising it shows more, with a smaller body.
        distance: f64 = 6.0, 0.0..=1000.0 "m";
        /// The height above the feet that it looks at. A crouch lowers it. Raising it moves the body down the screen.
        target_height: f64 = 1.5, -100.0..=100.0 "m";
        /// How far to the right it stands. Less than 0 is to the left. Raising it moves the body to the left of the
        /// screen.
        shoulder: f64 = 0.0, -10.0..=10.0 "m";
        /// The camera's lowest elevation. Under 0 it is below the body, looking up. Raising it lets you look up less.
        minimum_pitch: f64 = -70.0, -89.0..=89.0 "°";
        /// The camera's highest elevation. Raising it lets you look down more steeply.
        maximum_pitch: f64 = 80.0, -89.0..=89.0 "°";
        /// The time in which the focus and the distance close half their gap. 0 is no lag. With `anticipate` off, the
        /// camera also leaves a wall this slowly. Raising it makes the camera lag more behind the body.
        position_half_life: f64 = 0.12, 0.0..=60.0 "s";
        /// The time in which the view closes half its gap to the aim. 0 is no lag. Raising it makes the view lag more
        /// behind the mouse.
        rotation_half_life: f64 = 0.08, 0.0..=60.0 "s";
        /// How far it keeps from walls. It keeps less in a tight place. Raising it makes walls push the camera in
        /// earlier.
        clearance_radius: f64 = 0.25, 0.0..=10.0 "m";
        /// Keeps it out of walls.
        obstacles: bool = true;
        /// Moves before a wall arrives, as the `anticipate` policy does, rather than retracting at once.
        anticipate: bool = true;
        /// How far from the screen's centre lag may leave the body, as a share of the way to the edge. It is the outer
        /// edge of the soft zone. Raising it lets the body stray nearer to the edge.
        leash: f64 = 0.6, 0.0..=1.0 "";
        /// How long a change of these numbers takes, such as a swap of shoulder. Raising it makes such changes slower.
        blend_seconds: f64 = 0.4, 0.0..=60.0 "s";
        /// In `follow`, how long after the last look input it may swing behind a body that moves forward. Raising it
        /// leaves your own view alone for longer.
        recentre_delay: f64 = 1.0, 0.0..=60.0 "s";
        /// How fast it then swings. Raising it gets the camera behind the body sooner.
        recentre_rate: f64 = 1.0, 0.0..=100.0 "1/s";
        /// How the focus lags behind the body.
        focus_lag: FocusLag;
        /// How the view lags behind the aim.
        aim_lag: AimLag;
        /// How it goes round a wall, rather than only moving in.
        detours: Detours;
        /// Where it keeps the body in the picture.
        framing: Framing;
    }

    /// How the rig goes round a wall, rather than only moving in. It needs `anticipate`. None of these changes the aim.
    Detours {
        /// Lets it lift, duck, slide and swap shoulders. `auto` is on, unless the other settings are those of `comfort`.
        enabled: ComfortSwitch;
        /// How far it may rise over a wall or a slope behind it. The shoulder view rises a third as far. Raising it
        /// lets the camera look down more steeply instead of moving in.
        max_lift: f64 = 70.0, 0.0..=89.0 "°";
        /// How far it may sink under a ceiling. Raising it lets the camera go lower instead of moving in.
        max_duck: f64 = 20.0, 0.0..=89.0 "°";
        /// How far it may swing to either side along a wall. The shoulder view never does. Raising it lets the camera
        /// swing wider instead of moving in.
        max_slide: f64 = 45.0, 0.0..=89.0 "°";
        /// The fastest that those three may turn the view. Raising it avoids more walls, with sharper turns.
        max_speed: f64 = 110.0, 1.0..=120.0 "°/s";
        /// Lets the shoulder view change sides while a wall takes its own.
        swap_shoulder: bool = true;
    }

    /// How the rig's focus lags behind the body.
    FocusLag {
        /// The rule that closes the gap. `halfLife` reads `positionHalfLife`, and the others read the rate.
        kind: LagKind;
        /// The speed of closing, as a multiple of the gap: 1 is 100% of it a second. Raising it makes the camera lag
        /// less.
        rate: f64 = 8.0, 0.0..=1000.0 "1/s";
        /// The top speed of the two speed-limited kinds. Raising it lets the camera keep up with a faster body.
        max_speed: f64 = 8.0, 0.01..=10000.0 "m/s";
    }

    /// How the rig's view lags behind the aim. It turns the short way round.
    AimLag {
        /// The rule that closes the gap. `halfLife` reads `rotationHalfLife`, and the others read the rate.
        kind: LagKind;
        /// The speed of closing, as a multiple of the gap: 1 is 100% of it a second. Raising it makes the view lag
        /// less.
        rate: f64 = 12.0, 0.0..=1000.0 "1/s";
        /// The top speed of the two speed-limited kinds. Raising it lets the view keep up with a faster turn.
        max_speed: f64 = 360.0, 0.01..=100000.0 "°/s";
    }

    /// The over-the-shoulder view. The lens stands on a sphere beside the body, and looks through its centre.
    OverShoulder {
        /// The sphere's radius, until the wheel changes it. Raising it moves the camera back.
        radius: f64 = 2.5, 0.0..=1000.0 "m";
        /// The height of its centre above the feet. Raising it lifts the camera.
        up: f64 = 1.6, -100.0..=100.0 "m";
        /// How far its centre is to the right. Less than 0 is to the left. Raising it moves the body to the left of the
        /// screen.
        right: f64 = 0.7, -10.0..=10.0 "m";
        /// Turns the body with the camera. Otherwise it faces the way it moves.
        coupled: bool = true;
        /// The time in which the view closes half its gap to the aim. 0 is no lag, which aiming needs. Raising it makes
        /// the view lag more behind the mouse.
        rotation_half_life: f64 = 0.0, 0.0..=60.0 "s";
    }

    /// The free camera.
    Free {
        /// Its speed at the ground, before the wheel scales that. Raising it flies faster.
        speed: f64 = 4.0, 0.0..=10000.0 "m/s";
        /// The share of that speed that each metre of height adds. Raising it flies faster when high up.
        speed_growth: f64 = 0.2, 0.0..=10.0 "1/m";
        /// How far it keeps from the ground, water and roofs. Raising it keeps the camera higher.
        clearance: f64 = 0.3, 0.01..=100.0 "m";
        /// Lets it through the ground, water and roofs. Walls never stop it.
        through_ground: bool = false;
        /// Flies the way it looks, rather than level.
        along_view: bool = false;
        /// The time constant with which it starts and stops. 0 is at once. Raising it makes the camera glide more.
        move_smoothing: f64 = 0.0, 0.0..=10.0 "s";
        /// The time constant with which it turns. No input is lost: it arrives this much later. Raising it makes turns
        /// smoother and slower.
        look_smoothing: f64 = 0.0, 0.0..=10.0 "s";
    }
}

public_choice! {
    /// Whether the rig swings round by itself.
    RigMode {
        /// It swings round to stay behind the body.
        Follow,
        /// It looks from the same side until you swing it.
        Orbit,
    }
}

public_choice! {
    /// Whether the camera may make a kind of turn that the player did not ask for.
    ComfortSwitch {
        /// It may, unless the rig orbits, shake is off and the pitch limit stays shut in the air, as under `comfort`.
        Auto,
        /// It may.
        On,
        /// It may not.
        Off,
    }
}

public_choice! {
    /// A rule for closing the gap to a target. None overshoots, and none depends on the frame rate.
    LagKind {
        /// Closes half the gap in each half-life.
        HalfLife,
        /// Closes at the rate times the gap.
        Percentage,
        /// The same, up to a top speed.
        SpeedLimit,
        /// The same at a quarter of the rate, so that it slows down well before the end.
        SpeedLimitSlowDown,
    }
}
