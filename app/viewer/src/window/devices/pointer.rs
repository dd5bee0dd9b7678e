//! Captures the pointer for mouse look.

use glam::DVec2;
use winit::dpi::PhysicalPosition;
use winit::window::CursorGrabMode;

use crate::window::quirks::{AbsolutePositions, BeforeCapture, WindowSystem};
use crate::window::screen::Screen;

#[derive(Default)]
pub struct Pointer {
    /// Where it last was over the window, while free.
    pub position: Option<PhysicalPosition<f64>>,
    captured: bool,
    grab: Option<CursorGrabMode>,
    twins: Twins,
    positions: AbsolutePositions,
}

impl Pointer {
    pub fn is_captured(&self) -> bool {
        self.captured
    }

    /// Call it often: a grab can fail for a moment, and is then tried again.
    pub fn capture(&mut self, screen: &Screen, wanted: bool) {
        let window = &screen.window;
        if wanted != self.captured {
            window.set_cursor_visible(!wanted);
            self.captured = wanted;
        }
        if wanted && self.grab.is_none() {
            if screen.system.before_capture(self.position.is_some()) == BeforeCapture::Warp {
                let [x, y] = screen.size().map(|side| side / 2);
                drop(window.set_cursor_position(PhysicalPosition::new(x, y)));
            }
            // X11 cannot lock the pointer, only confine it.
            self.grab = [CursorGrabMode::Locked, CursorGrabMode::Confined]
                .into_iter()
                .find(|&mode| window.set_cursor_grab(mode).is_ok());
            self.twins = Twins::default();
            self.positions = AbsolutePositions::default();
        } else if !wanted && let Some(grab) = self.grab.take() {
            if let Some(position) = self.position.filter(|_| grab == CursorGrabMode::Confined && window.has_focus()) {
                drop(window.set_cursor_position(position));
            }
            drop(window.set_cursor_grab(CursorGrabMode::None));
        }
    }

    /// The counts by which a raw motion should turn the view, if at all.
    pub fn counts(&mut self, motion: (f64, f64), system: WindowSystem) -> Option<DVec2> {
        let may_be_doubled = system == WindowSystem::X11 && self.grab == Some(CursorGrabMode::Confined);
        let is_new = self.captured && !(may_be_doubled && self.twins.is_second(motion));
        is_new.then(|| self.positions.motion(motion.into()))
    }
}

/// Under a grab on X11, winit reports each raw motion twice (its issues 2846 and 3773). This drops the second, for as
/// long as motions do come in pairs.
#[derive(Default)]
struct Twins {
    first: Option<(f64, f64)>,
    /// Pairs still to be seen, after a lone motion, before pairs are taken for twins again.
    doubt: u32,
}

impl Twins {
    fn is_second(&mut self, motion: (f64, f64)) -> bool {
        const DOUBT_AFTER_A_LONE_MOTION: u32 = 8;
        match self.first.replace(motion) {
            Some(first) if first == motion => {
                let trusted = self.doubt == 0;
                (self.first, self.doubt) = (None, self.doubt.saturating_sub(1));
                return trusted;
            }
            Some(_) => self.doubt = DOUBT_AFTER_A_LONE_MOTION,
            None => {}
        }
        false
    }
}

#[cfg(test)]
mod tests {
    fn total(motions: &[f64]) -> f64 {
        let mut twins = super::Twins::default();
        motions.iter().filter(|&&x| !twins.is_second((x, 0.0))).sum()
    }

    #[test]
    fn doubled_motion_counts_once() {
        assert_eq!(total(&[3.0, 3.0, 3.0, 3.0, 5.0, 5.0]), 11.0);
    }

    #[test]
    fn motion_that_is_not_doubled_is_all_kept() {
        assert_eq!(total(&[1.0, 2.0, 2.0, 2.0, 3.0, 3.0, 1.0]), 14.0);
    }
}
