//! The `client.render` settings.

use boomcam_camera::declare::{choice, settings};
use glam::DVec3;

settings! {
    RenderSettings {
        /// Shows the finished picture, or one of the targets that it is made from. `collision` colours the level by what
        /// stops the player and the camera.
        view: DebugView;
        /// The share of the window's width and height at which the world is drawn. The HUD and the panel stay sharp.
        /// Raising it makes the picture sharper and slower.
        scale: f64 = 1.0, 0.25..=1.0 "";
        /// Brightens or darkens the picture. Each stop doubles the light. Raising it makes the picture brighter.
        exposure: f64 = 0.0, -6.0..=6.0 "stops";
        /// How fast things beyond the player fade into the sky. At 1, about two thirds are gone after a kilometre.
        /// Raising it makes the air thicker.
        haze: f64 = 0.5, 0.0..=50.0 "1/km";
        /// The most samples taken to keep a slanting colour texture sharp. A software adapter takes 4 at most. Raising
        /// it keeps distant floors sharper.
        anisotropy: u16 = 16, 1..=16 "";
        /// Shows a fading body as one see-through shell. Off, it is a dither that only the anti-aliasing smooths.
        smooth_fade: bool = true;
        sun: SunSettings;
        headlamp: HeadlampSettings;
        shadows: ShadowSettings;
        indirect: IndirectSettings;
        lamps: LampSettings;
        contact_shadow: ContactShadowSettings;
        water: WaterSettings;
        auto_exposure: AutoExposureSettings;
        bloom: BloomSettings;
        ambient_occlusion: OcclusionSettings;
        taa: TaaSettings;
        motion_blur: BlurSettings;
    }
}

impl RenderSettings {
    /// How many frames must be drawn before one for it to look as it would in play.
    pub fn frames_of_history(&self) -> usize {
        if self.taa.enabled && self.view.follows_taa() { 16 } else { usize::from(self.motion_blur.enabled) }
    }
}

choice! {
    DebugView {
        Final,
        Albedo,
        Normal,
        Roughness,
        Metallic,
        Depth,
        /// The light before the blur, exposure and tone mapping.
        Light,
        /// The four shadow cascades.
        ShadowMap,
        /// The body's pixels that are left in the G-buffer.
        BodyMask,
        /// The whole body, unhidden and undithered.
        BodySilhouette,
        /// The world's depth with no cutaway and no body.
        UncutDepth,
        AmbientOcclusion,
        /// The blur's length across, in red, and down, in green.
        Motion,
        /// The level coloured by what stops the player and the camera. The viewer gives the renderer that scene.
        Collision,
        /// The indirect light and the far lamps' light, as a white surface would show them.
        Indirect,
        /// The glow that is added round bright things.
        Bloom,
    }
}

impl DebugView {
    /// Whether it depends on the level's indirect light and lamps.
    pub fn shows_light(self) -> bool {
        matches!(self, Self::Final | Self::Light | Self::Indirect | Self::Bloom)
    }

    /// Whether it shows the light after the temporal resolve.
    pub fn follows_taa(self) -> bool {
        matches!(self, Self::Final | Self::Light | Self::Collision)
    }
}

settings! {
    #[derive(Copy)]
    SunSettings {
        /// The yaw at which the sun stands. Raising it moves the sun round to the left.
        azimuth: f64 = -125.0, -180.0..=180.0 "°";
        /// The sun's height above the horizon. A low sun reddens, and the sky follows it. Raising it shortens the
        /// shadows.
        elevation: f64 = 42.0, 0.0..=90.0 "°";
    }
}

impl SunSettings {
    /// The way to the sun on a level. The level's own sun counts until these settings are changed.
    pub fn direction_on(&self, levels_own: Option<DVec3>) -> DVec3 {
        levels_own.filter(|_| *self == Self::default()).unwrap_or(self.direction())
    }

    /// The unit vector toward the sun.
    pub fn direction(&self) -> DVec3 {
        let (sin_azimuth, cos_azimuth) = self.azimuth.to_radians().sin_cos();
        let (sin_elevation, cos_elevation) = self.elevation.to_radians().sin_cos();
        DVec3::new(-sin_azimuth * cos_elevation, sin_elevation, -cos_azimuth * cos_elevation)
    }
}

settings! {
    HeadlampSettings {
        /// Shines a lamp from the player's eye along the view. It casts no shadow.
        enabled: bool = false;
        /// The lamp's brightness. At 1, a wall three metres away is about as bright as in the sun. Raising it makes the
        /// lamp brighter.
        intensity: f64 = 1.0, 0.0..=20.0 "";
    }

    ShadowSettings {
        /// Casts the sun's shadows.
        enabled: bool = true;
        /// How far beyond the player shadows reach. It grows by itself as the camera pulls back. Raising it shows
        /// farther shadows, and makes them all coarser.
        distance: f64 = 120.0, 10.0..=2000.0 "m";
        /// The side of each of the four cascades. Raising it makes shadows sharper and slower.
        resolution: u32 = 2048, 256..=4096 "px";
    }

    IndirectSettings {
        /// Traces the light that comes from the sky and bounces off surfaces. Off, every surface is lit as if it stood in
        /// the open.
        enabled: bool = true;
        /// A weak light on every surface, so that a sealed room can still be seen. At 1 it looks as bright as the sun.
        /// Raising it makes dark places brighter and flatter.
        fill: f64 = 0.08, 0.0..=1.0 "";
    }

    LampSettings {
        /// Lights the level with its own point and spot lamps.
        enabled: bool = true;
        /// How many of the lamps nearest the player have sharp shadows, which bodies and props cast too. Fixed walls stop
        /// every lamp. Raising it shows more shadows, and is slower.
        shadows: u32 = 4, 0..=4 "";
    }

    ContactShadowSettings {
        /// Puts a soft shadow under each body, on baked and unlit floors too.
        enabled: bool = true;
    }

    WaterSettings {
        /// Water mirrors what is round it, bends what is under it, and tints the view from inside. Off, it is tinted glass.
        enabled: bool = true;
    }

    AutoExposureSettings {
        /// Adapts the exposure to the light in view. Baked and unlit surfaces stay as they were painted.
        enabled: bool = true;
        /// The most that it brightens a dark place. Raising it makes the darkest rooms brighter.
        most_stops: f64 = 4.0, 0.0..=8.0 "stops";
        /// The time in which it covers half of a change. Raising it makes the view adapt more slowly.
        half_life: f64 = 0.4, 0.0..=5.0 "s";
    }

    BloomSettings {
        /// Spreads a soft glow round whatever is brighter than white.
        enabled: bool = true;
        /// The share of that extra light that is spread. Raising it makes the glow stronger.
        strength: f64 = 0.3, 0.0..=1.0 "";
    }

    OcclusionSettings {
        /// Darkens corners and the ground round things.
        enabled: bool = true;
        /// How far a surface shades another. It grows by itself as the camera pulls far back. Raising it spreads the
        /// shade wider.
        radius: f64 = 0.8, 0.05..=10.0 "m";
        /// How dark corners get. Raising it makes them darker.
        strength: f64 = 1.0, 0.0..=3.0 "";
    }

    TaaSettings {
        /// Blends each frame with those before it, which smooths edges and turns dither into a fade.
        enabled: bool = true;
    }

    BlurSettings {
        /// Blurs the world as the camera moves through it.
        enabled: bool = true;
        /// How long the shutter is open. It is a fixed time, so the blur is the same at any frame rate. Raising it
        /// blurs more.
        shutter_seconds: f64 = 0.01, 0.0..=0.1 "s";
        /// Keeps your own body sharp. Off, it smears as if it were part of the world.
        sharp_body: bool = true;
        /// Leaves out the camera's swing and zoom on its boom, so that only your own travel and the turn blur.
        ignore_boom: bool = true;
    }
}
