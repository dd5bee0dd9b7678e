//! The actions. Each is declared once, with its name in a script, its default keys and its help.

use boomcam_camera::declare::settings;

macro_rules! actions {
    ($($(#[doc = $help:literal])* $action:ident $field:ident $name:literal = $keys:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action {
            $($action,)*
        }

        settings! {
            /// Each action's keys and buttons, with commas between them, or `none`.
            Bindings {
                $($(#[doc = $help])* $field: String = $keys.into();)*
            }
        }

        impl Bindings {
            pub(super) fn text(&self, action: Action) -> &str {
                match action {
                    $(Action::$action => &self.$field,)*
                }
            }
        }

        impl Action {
            pub const ALL: &[Self] = &[$(Self::$action,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$action => $name,)*
                }
            }
        }
    };
}

actions! {
    /// Moves forward.
    Forward forward "forward" = "W";
    /// Moves back.
    Back back "back" = "S";
    /// Moves left.
    Left left "left" = "A";
    /// Moves right.
    Right right "right" = "D";
    /// Jumps, or rises in flight.
    Jump jump "jump" = "Space, PadSouth, TouchRise";
    /// Sprints. The free camera sinks.
    Sprint sprint "sprint" = "Shift, PadLeftStick";
    /// Crouches, or sinks in flight.
    Crouch crouch "crouch" = "Ctrl, 3, PadEast";
    /// Works the button under the aim.
    Use r#use "use" = "E, PadWest";
    /// Goes back to the spawn.
    Respawn respawn "respawn" = "R";
    /// Does what a notch of the wheel away from you does, and repeats while held.
    ZoomIn zoom_in "zoom-in" = "PadUp";
    /// Does what a notch toward you does, and repeats while held.
    ZoomOut zoom_out "zoom-out" = "PadDown";
    /// Goes to first person, and back.
    CycleView cycle_view "cycle-view" = "F5, 5, PadRightStick";
    /// Flies the player through walls.
    Noclip noclip "noclip" = "V";
    /// Enters and leaves the rig.
    Rig rig "rig" = "O, PadLeft";
    /// Enters and leaves the over-the-shoulder view.
    Shoulder shoulder "shoulder" = "C, PadLeftTrigger";
    /// Swaps the shoulder.
    SwapShoulder swap_shoulder "swap-shoulder" = "Q, PadLeftBumper";
    /// Enters and leaves photo mode.
    Photo photo "photo" = "P, PadRight";
    /// Enters and leaves free flight.
    Free free "free" = "F, PadNorth";
    /// Flies the free camera to where it sees the whole level.
    FrameLevel frame_level "frame-level" = "Home";
    /// Drops the player below the free camera.
    DropPlayer drop_player "drop-player" = "G";
    /// Leaves the camera where it is, and takes it along again.
    LetGo let_go "let-go" = "L";
    /// Watches a second character who walks by itself, and comes back.
    Retarget retarget "retarget" = "T";
    /// Steps outside the camera, to see its boom and its sweeps.
    StepOutside step_outside "step-outside" = "Y";
    /// Replays the timeline under the present settings, until pressed again.
    Replay replay "replay" = "U";
    /// Pauses, and frees the mouse.
    Pause pause "pause" = "Esc, PadStart";
    /// Hides the HUD.
    HideHud hide_hud "hide-hud" = "H, PadSelect";
    /// Hides the body.
    HideBody hide_body "hide-body" = "B";
    /// Opens the panel.
    Panel panel "panel" = "F1, 1";
    /// Opens the console.
    Console console "console" = "Backquote";
    /// Shows the main controls, and hides them again.
    Help help "help" = "F2, 2";
    /// Starts and stops a recording.
    Record record "record" = "F9, 9";
    /// Saves a photograph.
    Photograph photograph "photograph" = "F12, 0, PadRightBumper";
    /// Locks on to a target, and then to the next. After the last one in sight it lets go.
    Lock lock "lock" = "Tab, MouseMiddle";
    /// Swings the camera behind the body, and lets go of a target.
    Recentre recentre "recentre" = "Z";
    /// Aims down the sights while held.
    Aim aim "aim" = "MouseRight, I, PadRightTrigger";
    /// Darts a few metres.
    Dash dash "dash" = "X";
    /// Shakes the camera, on top of any shake that is running.
    Impulse impulse "impulse" = "K";
    /// Steps through three sample shots: a close orbit, a tracking shot and a rail.
    NextShot next_shot "next-shot" = "J";
    /// Makes left and right turn the body in the rig, and stops that again.
    Steer steer "steer" = "M";
    /// Turns the view left.
    OrbitLeft orbit_left "orbit-left" = "Left";
    /// Turns the view right.
    OrbitRight orbit_right "orbit-right" = "Right";
    /// Turns the view up.
    OrbitUp orbit_up "orbit-up" = "Up";
    /// Turns the view down.
    OrbitDown orbit_down "orbit-down" = "Down";
    /// Rolls the view to the left in photo mode.
    RollLeft roll_left "roll-left" = "BracketLeft";
    /// Rolls the view to the right in photo mode.
    RollRight roll_right "roll-right" = "BracketRight";
    /// Flips between two sets of camera settings, A and B.
    Compare compare "compare" = "N";
}

impl Action {
    /// Whether the play leaves it to the window.
    pub fn belongs_to_window(self) -> bool {
        matches!(self, Self::Panel | Self::Console | Self::Help | Self::Record | Self::Photograph | Self::Compare)
    }

    pub fn works_paused(self) -> bool {
        use Action::*;
        self.belongs_to_window()
            || matches!(self, Pause | HideHud | HideBody | StepOutside | Replay | Rig | Shoulder | Photo | Free)
    }

    /// Whether version 1 of the script language and the settings file knew it. The later ones are declared last.
    pub(super) fn is_in_version_1(self) -> bool {
        (self as usize) < Self::Lock as usize
    }

    /// Whether it does nothing but last while its key is down.
    pub fn is_held(self) -> bool {
        use Action::*;
        let turns = matches!(self, OrbitLeft | OrbitRight | OrbitUp | OrbitDown | RollLeft | RollRight);
        turns || matches!(self, Forward | Back | Left | Right | Sprint | Crouch | Aim)
    }

    /// The names of the actions that happen once.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().filter(|action| !action.is_held()).map(|action| action.name())
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|action| action.name() == name && !action.is_held())
    }
}
