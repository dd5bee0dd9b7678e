//! The words of the language, for the parser, the help and completion.

use boomcam_camera::Mode;

/// The newest version of the language. A recording begins with the one that it was written in.
pub const VERSION: u32 = 2;

pub const MODES: [(&str, Mode); 5] = [
    ("player", Mode::Player),
    ("rig", Mode::Rig),
    ("shoulder", Mode::Shoulder),
    ("photo", Mode::Photo),
    ("free", Mode::Free),
];

/// Each command's name, its arguments and what it does.
pub const COMMANDS: [(&str, &str, &str); 42] = [
    ("version", "N", "Names the version of the language that a script needs"),
    ("map", "PATH [OPTIONS]", "Loads a level, with any --scale FACTOR, --up y|z, --spawn X,Y,Z,YAW or --game DIR"),
    ("reload", "", "Reads the level again, and leaves the player where it is"),
    ("avatar", "PATH", "Wears a glTF or VRM file, or builtin:fox"),
    ("set", "KEY VALUE", "Changes a setting"),
    ("get", "KEY", "Shows a setting"),
    ("reset", "KEY", "Puts a setting back to its default"),
    ("preset", "NAME", "Applies a preset"),
    ("size", "W H", "Sets the viewport, in pixels"),
    ("fps", "N", "Sets the frame rate of the waits that follow"),
    ("wait", "SECONDS", "Runs that long, in whole frames"),
    ("step", "SECONDS", "Runs one frame of exactly that length"),
    ("view", "X Y Z YAW PITCH", "Puts the free camera there"),
    ("glide", "X Y Z YAW PITCH SECONDS", "Flies the free camera there; glides in a row join smoothly"),
    ("teleport", "X Y Z", "Puts the feet there, at rest"),
    ("restart", "", "Starts afresh where you are, with the crates and doors put back"),
    ("look", "YAW PITCH", "Sets the aim"),
    ("turn", "YAW PITCH", "Turns at these degrees a second, until the next turn"),
    ("mouse", "DX DY", "Moves the mouse by raw counts; right and down are positive"),
    ("drag", "DX DY", "Drags a finger by logical pixels, to look"),
    ("move", "RIGHT FORWARD", "Holds the stick, from -1 to 1, until the next move"),
    ("key", "NAME down|up|tap", "Works a key, through the bindings"),
    ("action", "NAME", "Does what a key does, whatever the bindings"),
    ("wheel", "NOTCHES", "Scrolls; positive steps in"),
    ("wheel-pixels", "PIXELS", "Scrolls as a trackpad does; 40 pixels are a notch"),
    ("pinch", "NOTCHES", "Zooms as a pinch does, whatever the bindings; positive steps in"),
    ("distance", "METRES", "Sets the zoom, or the rig's distance, at once"),
    ("mode", "player|rig|shoulder|photo|free", "Sets the camera's mode"),
    ("noclip", "on|off", "Flies through walls"),
    ("headset", "on|off", "Behaves as with a headset live"),
    ("shake", "STRENGTH SECONDS [SEED]", "Shakes the camera by up to that many metres"),
    ("impulse", "METRES DEGREES SECONDS [SEED]", "Adds a shake to those that are running"),
    ("lock", "X Y Z [RADIUS]|next|target N|off", "Locks on to a ball, or to one of the level's targets, or lets go"),
    ("aim", "on|off", "Aims down the sights"),
    ("sidezones", "on|off", "Uses the zones of the level's side file, or leaves them out until the next map"),
    (
        "zone",
        "NAME [X Y Z X Y Z] [KEY=VALUE]…",
        "Adds a box as a zone, or gives keys to the level's own, until the next map",
    ),
    ("compose", "RIGHT UP ROLL", "Enters photo mode, and pans its view by metres and rolls it by degrees"),
    ("timeline", "seek SECONDS|step FRAMES|play SPEED|loop FROM TO|loop off|live|keep on|off", "Works the timeline"),
    ("shot", "NAME", "Photographs the last frame"),
    ("clip", "NAME SECONDS", "A wait that keeps every frame"),
    ("help", "", "Lists the commands"),
    ("quit", "", "Ends the script, and the viewer"),
];
