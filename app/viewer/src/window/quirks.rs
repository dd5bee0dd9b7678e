//! What differs between window systems, as pure functions that can be tested on any of them.

use glam::DVec2;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::Window;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowSystem {
    X11,
    Wayland,
    Windows,
    MacOs,
}

/// What must happen before the pointer is captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BeforeCapture {
    Nothing,
    /// Move the pointer into the window.
    Warp,
    /// Ask the player to click in the window.
    AwaitClick,
}

impl WindowSystem {
    pub fn of(window: &Window) -> Self {
        match window.display_handle().map(|handle| handle.as_raw()) {
            Ok(RawDisplayHandle::Wayland(_)) => Self::Wayland,
            Ok(RawDisplayHandle::Windows(_)) => Self::Windows,
            Ok(RawDisplayHandle::AppKit(_)) => Self::MacOs,
            _ => Self::X11,
        }
    }

    /// A pointer is locked where it lies, and from outside the window its wheel and clicks would go to another program.
    /// X11 brings it in by itself, and Wayland lets no program move it.
    pub fn before_capture(self, is_pointer_inside: bool) -> BeforeCapture {
        match self {
            Self::Windows | Self::MacOs if !is_pointer_inside => BeforeCapture::Warp,
            Self::Wayland if !is_pointer_inside => BeforeCapture::AwaitClick,
            _ => BeforeCapture::Nothing,
        }
    }

    /// The notches of a wheel event that winit gives in lines.
    pub fn notches(self, lines: DVec2, is_shift_down: bool) -> f64 {
        let lines = self.scroll_along(lines, is_shift_down);
        // macOS sends an event for each notch, and scales it by the wheel's speed: a slow notch is 0.1, and a fast one 10.
        if self == Self::MacOs && lines != 0.0 { lines.signum() } else { lines }
    }

    /// The part of a scroll that zooms. macOS turns the wheel sideways while Shift is held, and sprinting must not stop the zoom.
    pub fn scroll_along(self, scroll: DVec2, is_shift_down: bool) -> f64 {
        if self == Self::MacOs && is_shift_down && scroll.y == 0.0 { scroll.x } else { scroll.y }
    }

    /// winit reports no dropped files on Wayland.
    pub fn takes_dropped_files(self) -> bool {
        self != Self::Wayland
    }
}

/// Remote Desktop and virtual machines send the pointer's position, from 0 to 65,535 across the screen, and winit reports
/// that as a motion (its issue 946). This turns such positions back into motions, and lets real motions through.
#[derive(Default)]
pub struct AbsolutePositions {
    last: Option<DVec2>,
}

impl AbsolutePositions {
    /// No mouse moves this many counts in one report.
    const LEAST_POSITION: f64 = 3000.0;
    /// As on a screen 1,920 pixels wide.
    const UNITS_PER_COUNT: f64 = 65_535.0 / 1920.0;
    /// A longer jump is the pointer leaving the remote screen and coming back elsewhere.
    const LONGEST_STEP: f64 = 16_000.0;

    pub fn motion(&mut self, reported: DVec2) -> DVec2 {
        let is_position =
            reported.min_element() >= 0.0 && (self.last.is_some() || reported.max_element() >= Self::LEAST_POSITION);
        let last = std::mem::replace(&mut self.last, is_position.then_some(reported));
        if !is_position {
            return reported;
        }
        let step = last.map(|last| reported - last).filter(|step| step.length() <= Self::LONGEST_STEP);
        step.unwrap_or_default() / Self::UNITS_PER_COUNT
    }
}

#[cfg(test)]
mod tests {
    use super::WindowSystem::*;
    use super::*;

    #[test]
    fn a_pointer_outside_the_window_is_brought_in_or_waited_for() {
        let systems = [X11, Wayland, Windows, MacOs];
        assert_eq!(systems.map(|system| system.before_capture(true)), [BeforeCapture::Nothing; 4]);
        assert_eq!(
            systems.map(|system| system.before_capture(false)),
            [BeforeCapture::Nothing, BeforeCapture::AwaitClick, BeforeCapture::Warp, BeforeCapture::Warp]
        );
    }

    #[test]
    fn on_macos_a_notch_is_one_step_at_any_speed_and_with_shift() {
        assert_eq!([0.1, 0.86, 7.3, -0.1, 0.0].map(|y| MacOs.notches(DVec2::Y * y, false)), [1.0, 1.0, 1.0, -1.0, 0.0]);
        assert_eq!([true, false].map(|shift| MacOs.notches(DVec2::X * -0.1, shift)), [-1.0, 0.0]);
    }

    #[test]
    fn elsewhere_a_fine_wheel_keeps_its_fractions_and_a_sideways_one_does_nothing() {
        for system in [X11, Wayland, Windows] {
            assert_eq!([DVec2::Y * 0.125, DVec2::X].map(|lines| system.notches(lines, true)), [0.125, 0.0]);
        }
    }

    fn motions(reports: &[[f64; 2]]) -> Vec<[f64; 2]> {
        let mut positions = AbsolutePositions::default();
        reports.iter().map(|&report| positions.motion(report.into()).round().to_array()).collect()
    }

    #[test]
    fn a_remote_desktops_positions_become_small_motions_even_near_the_corner() {
        let reports = [[32_768.0, 30_000.0], [33_109.0, 30_000.0], [33_109.0, 29_830.0], [900.0, 40.0], [832.0, 40.0]];
        assert_eq!(motions(&reports), [[0.0, 0.0], [10.0, 0.0], [0.0, -5.0], [0.0, 0.0], [-2.0, 0.0]]);
    }

    #[test]
    fn a_real_mouse_is_left_alone_and_takes_over_again() {
        let flick = [[3.0, 0.0], [900.0, 40.0], [1500.0, 60.0], [-4000.0, 5.0]];
        assert_eq!(motions(&flick), flick);
        assert_eq!(motions(&[[40_000.0, 9000.0], [-1.0, 0.0], [2.0, 3.0]])[1..], [[-1.0, 0.0], [2.0, 3.0]]);
    }
}
