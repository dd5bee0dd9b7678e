//! What the panel calls each setting and each group of them, and the other words by which search finds them.
//!
//! Keys cannot change once they are released, but labels can. A setting that is not listed here is named after its key.

use boomcam_play::settings::Setting;

/// By key, without `client.`.
pub(super) const GROUPS: &[(&str, &str)] = &[
    ("camera", "Camera"),
    ("camera.zoom", "Zoom"),
    ("camera.bodyFade", "Body fade"),
    ("camera.collision", "Walls"),
    ("camera.pitch", "Pitch limit"),
    ("camera.pitch.air", "Pitch limit in the air"),
    ("camera.noclip", "Noclip"),
    ("camera.zoomFov", "Field of view by distance"),
    ("camera.speedFov", "Field of view by speed"),
    ("camera.farLook", "Looking from far out"),
    ("camera.thirdPerson", "Body facing"),
    ("camera.cutaway", "Cutaway"),
    ("camera.occlusionOutline", "Outline"),
    ("camera.rig", "Rig"),
    ("camera.rig.focusLag", "Rig position lag"),
    ("camera.rig.aimLag", "Rig rotation lag"),
    ("camera.rig.detours", "Rig detours"),
    ("camera.rig.framing", "Rig framing"),
    ("camera.overShoulder", "Shoulder view"),
    ("camera.free", "Free camera"),
    ("camera.lockOn", "Lock-on"),
    ("camera.aiming", "Aiming"),
    ("camera.shots", "Shots and zones"),
    ("world", "Level"),
    ("input.mouse", "Mouse"),
    ("input.keys", "Keyboard"),
    ("input.gamepad", "Gamepad"),
    ("input.touch", "Touch"),
    ("input.bindings", "Key bindings"),
    ("interact", "Using things"),
    ("render", "Picture"),
    ("render.taa", "Anti-aliasing"),
    ("render.indirect", "Indirect light"),
    ("render.autoExposure", "Automatic exposure"),
    ("audio", "Sound"),
    ("audio.zoomTick", "Zoom ticks"),
    ("audio.zoomBarrier", "Barrier sounds"),
    ("audio.zoomWind", "Wind"),
    ("impulse", "Test shake"),
    ("echo", "Network echo"),
    ("tuner", "Outside view"),
    ("editor.outline", "All outlines"),
];

pub(super) const SETTINGS: &[(&str, &str)] = &[
    ("camera.fov", "Field of view"),
    ("camera.fixedFov", "Fixed field of view"),
    ("camera.near", "Near plane"),
    ("body.placeFeet", "Feet meet the ground"),
    ("body.lean", "Lean into turns"),
    ("render.smoothFade", "Smooth body fade"),
    ("render.indirect.fill", "Least light"),
    ("render.lamps.shadows", "Lamps with sharp shadows"),
    ("render.autoExposure.mostStops", "Most brightening"),
    ("render.autoExposure.halfLife", "Adaptation half-life"),
    ("camera.firstPersonBody", "Body in first person"),
    ("camera.blendSeconds", "Mode blend time"),
    ("camera.shakeScale", "Shake strength"),
    ("camera.zoom.binding", "Zoom control"),
    ("camera.zoom.detents", "Zoom steps"),
    ("camera.zoom.easeRate", "Zoom speed"),
    ("camera.zoom.releaseRate", "Reactive return speed"),
    ("camera.zoom.barrier", "Zoom barrier"),
    ("camera.zoom.barrierNudge", "Barrier give"),
    ("camera.zoom.barrierNudgeRate", "Barrier spring"),
    ("camera.bodyFade.near", "Invisible within"),
    ("camera.bodyFade.far", "Solid beyond"),
    ("camera.bodyFade.lookingUp", "Opacity from below"),
    ("camera.collision.policy", "Wall rule"),
    ("camera.collision.startBack", "Sweep start offset"),
    ("camera.collision.radius", "Wall clearance"),
    ("camera.collision.maxDistance", "Ignore walls beyond"),
    ("camera.collision.pullInSlackMeters", "Pull-in slack"),
    ("camera.collision.pullInRate", "Pull-in speed"),
    ("camera.collision.releaseHoldSeconds", "Hold after a wall"),
    ("camera.collision.lookAheadSeconds", "Wall look-ahead"),
    ("camera.collision.returnRate", "Return speed"),
    ("camera.collision.poleWidth", "Ignore poles under"),
    ("camera.collision.seeThrough", "Stay behind glass"),
    ("camera.collision.doors", "Doors stop the camera"),
    ("camera.collision.steadyJump", "Steady under ceilings"),
    ("camera.pitch.unlockMeters", "Free look within"),
    ("camera.pitch.lockMeters", "Full limit beyond"),
    ("camera.pitch.upLimitDegrees", "Look-up limit"),
    ("camera.pitch.farStartMeters", "Far limit starts at"),
    ("camera.pitch.farLimitDegrees", "Far look-up limit"),
    ("camera.pitch.closeSpeed", "Closing speed"),
    ("camera.pitch.air.marginMeters", "Ground clearance"),
    ("camera.pitch.air.minHeightMeters", "Least height"),
    ("camera.pitch.air.easeRate", "Opening speed"),
    ("camera.pitch.air.closeRate", "Closing speed"),
    ("camera.noclip.free", "Free the camera too"),
    ("camera.noclip.exitRate", "Recovery speed"),
    ("camera.zoomFov.enabled", "Narrow with distance"),
    ("camera.zoomFov.keys", "Field-of-view curve"),
    ("camera.speedFov.degrees", "Sprint widening"),
    ("camera.speedFov.easeRate", "Widening speed"),
    ("camera.farLook.seconds", "Smoothing time"),
    ("camera.thirdPerson.facing", "Body faces"),
    ("camera.thirdPerson.facingTurnRate", "Body turn speed"),
    ("camera.thirdPerson.facingMinSpeed", "Turn only above"),
    ("camera.thirdPerson.facingSendDegrees", "Network threshold"),
    ("camera.cutaway.size", "Cutaway size"),
    ("camera.cutaway.minRadius", "Least size on screen"),
    ("camera.occlusionOutline.color", "Colour"),
    ("camera.occlusionOutline.maxDistance", "Hide beyond"),
    ("camera.rig.mode", "Follow or orbit"),
    ("camera.rig.targetHeight", "Look-at height"),
    ("camera.rig.shoulder", "Side offset"),
    ("camera.rig.minimumPitch", "Lowest elevation"),
    ("camera.rig.maximumPitch", "Highest elevation"),
    ("camera.rig.positionHalfLife", "Position lag"),
    ("camera.rig.rotationHalfLife", "Rotation lag"),
    ("camera.rig.clearanceRadius", "Wall clearance"),
    ("camera.rig.obstacles", "Keep out of walls"),
    ("camera.rig.anticipate", "Anticipate walls"),
    ("camera.rig.leash", "Soft zone"),
    ("camera.rig.recentreRate", "Recentre speed"),
    ("camera.rig.focusLag.kind", "Lag curve"),
    ("camera.rig.aimLag.kind", "Lag curve"),
    ("camera.rig.detours.enabled", "Go round walls"),
    ("camera.rig.framing.screenX", "Body across the screen"),
    ("camera.rig.framing.screenY", "Body up the screen"),
    ("camera.rig.framing.deadZoneX", "Dead zone width"),
    ("camera.rig.framing.deadZoneY", "Dead zone height"),
    ("camera.rig.framing.lookAheadSeconds", "Look-ahead"),
    ("camera.overShoulder.radius", "Distance"),
    ("camera.overShoulder.up", "Height"),
    ("camera.overShoulder.right", "Side offset"),
    ("camera.overShoulder.coupled", "Body turns with the view"),
    ("camera.overShoulder.rotationHalfLife", "Rotation lag"),
    ("camera.free.speed", "Flying speed"),
    ("camera.free.speedGrowth", "Speed gain with height"),
    ("camera.free.clearance", "Ground clearance"),
    ("camera.free.throughGround", "Fly through the ground"),
    ("camera.free.alongView", "Fly where you look"),
    ("camera.lockOn.fill", "Screen fill"),
    ("camera.lockOn.turnRate", "Tracking speed"),
    ("camera.lockOn.hiddenSeconds", "Let go when hidden for"),
    ("camera.aiming.distance", "Aiming distance"),
    ("camera.aiming.fov", "Aiming field of view"),
    ("camera.aiming.seconds", "Time to aim"),
    ("camera.aiming.lookScale", "Aiming sensitivity"),
    ("camera.aiming.swapTurnsWalk", "Swap turns the walk"),
    ("camera.shots.turnAim", "Shots turn the view"),
    ("camera.shots.lookPause", "Wait after a look"),
    ("start.mode", "Starting mode"),
    ("start.thirdPerson", "Open in third person"),
    ("player.maxSlopeDegrees", "Steepest slope"),
    ("world.animations", "Play animations"),
    ("world.zones", "Use the level's zones"),
    ("input.mouse.degreesPerCount", "Mouse sensitivity"),
    ("input.touch.degreesPerPixel", "Drag sensitivity"),
    ("render.view", "Debug view"),
    ("render.scale", "Render scale"),
    ("render.sun.azimuth", "Sun direction"),
    ("render.sun.elevation", "Sun elevation"),
    ("render.motionBlur.ignoreBoom", "Ignore the boom's swing"),
    ("window.vsync", "Vertical sync"),
    ("hud.scale", "Interface size"),
    ("hud.zoomTrack.heightFraction", "Height"),
    ("hud.zoomTrack.logOffset", "Scale offset"),
    ("audio.zoomBarrier.tiptoePitch", "Held tick pitch"),
    ("audio.zoomBarrier.tiptoeVolume", "Held tick volume"),
    ("audio.zoomBarrier.crossVolume", "Crossing volume"),
    ("audio.zoomWind.maxGain", "Volume"),
    ("audio.zoomWind.lookDownDegrees", "Full when looking down"),
    ("capture.scale", "Photograph enlargement"),
    ("capture.videoFps", "Video frame rate"),
    ("capture.glideSeconds", "Default leg time"),
    ("impulse.metres", "Movement"),
    ("impulse.degrees", "Rotation"),
    ("impulse.seconds", "Duration"),
    ("tuner.inset", "Inset size"),
    ("editor.outline.edge", "Dark edge"),
];

/// A word that people search for, and the pieces of keys and labels that it stands for.
pub(super) const SYNONYMS: &[(&[&str], &[&str])] = &[
    (
        &["damping", "smoothing", "smoothness", "inertia", "floaty", "stiffness", "spring", "delay"],
        &["lag", "smoothing", "easerate"],
    ),
    (&["fov", "lens", "focal", "perspective"], &["fov"]),
    (&["collision", "clipping", "occlusion", "obstacle", "probe"], &["wall", "collision"]),
    (&["boom", "arm", "length", "radius"], &["rig.distance", "overshoulder.radius", "detents"]),
    (&["offset", "socket"], &["offset", "height", "screenx", "screeny"]),
    (&["sensitivity", "dpi"], &["sensitivity", "lookspeed", "orbitspeed"]),
    (&["noise", "trauma", "recoil", "rumble"], &["shake"]),
    (&["ads", "sights", "scope"], &["aiming"]),
    (&["x-ray", "xray", "silhouette", "see-through"], &["outline", "cutaway"]),
    (&["transparency", "opacity", "dither", "ghost"], &["bodyfade"]),
    (&["targeting", "lockon"], &["lockon"]),
    (&["recenter", "auto-follow"], &["recentre"]),
    (&["color"], &["colour"]),
    (&["tilt", "clamp"], &["pitch"]),
    (&["antialiasing", "aliasing", "jaggies"], &["taa"]),
    (&["ssao"], &["ambientocclusion"]),
    (&["resolution", "quality", "performance"], &["render.scale", "shadows.resolution", "anisotropy"]),
    (&["brightness", "gamma"], &["exposure"]),
    (&["fog"], &["haze"]),
    (&["audio", "mute"], &["volume"]),
    (&["controller", "joystick"], &["gamepad"]),
];

fn short_key(setting: &Setting) -> &str {
    setting.key.trim_start_matches("client.")
}

fn look_up(table: &[(&str, &str)], key: &str) -> String {
    let listed = table.iter().find(|(known, _)| *known == key);
    listed.map_or_else(|| title(key.rsplit('.').next().unwrap_or_default()), |&(_, label)| label.into())
}

pub(super) fn name(setting: &Setting) -> String {
    look_up(SETTINGS, short_key(setting))
}

/// The key of its group.
pub(super) fn group_key(setting: &Setting) -> &str {
    short_key(setting).rsplit_once('.').map_or("", |(group, _)| group)
}

pub(super) fn group_name(setting: &Setting) -> String {
    look_up(GROUPS, group_key(setting))
}

/// A name that is clear away from its group, such as "Cutaway / Enabled".
pub(super) fn full_name(setting: &Setting) -> String {
    format!("{} / {}", group_name(setting), name(setting))
}

/// `easeRate` becomes `Ease rate`, and `fadeSeconds` becomes `Fade time`, since the control shows the unit.
pub(super) fn title(name: &str) -> String {
    let spaced: String = name
        .chars()
        .flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase()))
        .collect();
    let word = |(index, word): (usize, &str)| match word {
        "hud" | "x" | "y" => word.to_uppercase(),
        _ if index == 0 => word[..1].to_uppercase() + &word[1..],
        "seconds" => "time".into(),
        _ => word.into(),
    };
    spaced.split([' ', '-']).filter(|word| !word.is_empty()).enumerate().map(word).collect::<Vec<String>>().join(" ")
}

/// Whether each word of `search` is in the setting's key, names or help, or stands for something in its key or names.
pub(super) fn matches(setting: &Setting, search: &str) -> bool {
    let names = format!("{} {}", setting.key, full_name(setting)).to_lowercase();
    let help = setting.help.to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| {
        // Results come while the word is still being typed.
        let is_meant = |synonym: &&str| word.len() >= 3 && synonym.starts_with(word);
        let mut meanings = SYNONYMS.iter().filter(|(synonyms, _)| synonyms.iter().any(is_meant)).flat_map(|row| row.1);
        names.contains(word) || help.contains(word) || meanings.any(|meaning| names.contains(meaning))
    })
}
