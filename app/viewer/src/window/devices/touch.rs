//! Turns fingers into commands: a stick under the left thumb, a drag on the right, a pinch, and two buttons.

use boomcam_play::input::{Action, TouchSettings};
use boomcam_play::script::{Command, KeyMotion};
use glam::DVec2;
use winit::event::{Touch, TouchPhase};

use super::gamepad::past_dead_zone;
use crate::ui::TouchOverlay;

const DEAD_ZONE: f64 = 0.15;
/// Notches of zoom for each doubling of the gap between two fingers.
const NOTCHES_A_DOUBLING: f64 = 4.0;
/// A second finger that lands this near a resting thumb, as a share of the width, makes a pinch of the two.
const PINCH_REACH: f64 = 0.3;

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Stick,
    Look,
    Rise,
    Menu,
}

struct Finger {
    id: u64,
    job: Job,
    /// In logical pixels.
    landed: DVec2,
    at: DVec2,
}

#[derive(Default)]
pub struct Fingers {
    down: Vec<Finger>,
    /// `None` until the screen has been touched.
    screen: Option<DVec2>,
}

impl Fingers {
    pub fn is_tracking(&self, touch: &Touch) -> bool {
        self.down.iter().any(|finger| finger.id == touch.id)
    }

    pub fn overlay(&self, settings: &TouchSettings) -> Option<TouchOverlay> {
        let thumb = self.down.iter().find(|finger| finger.job == Job::Stick);
        let stick = thumb.map(|thumb| {
            [thumb.landed, thumb.landed + (thumb.at - thumb.landed).clamp_length_max(settings.stick_radius)]
        });
        self.screen.map(|_| TouchOverlay { stick, stick_radius: settings.stick_radius })
    }

    /// `screen` is the window's size in logical pixels, and `scale` the physical pixels in one.
    pub fn take(&mut self, touch: &Touch, screen: DVec2, scale: f64, settings: &TouchSettings) -> Vec<Command> {
        self.screen = Some(screen);
        let at = DVec2::new(touch.location.x, touch.location.y) / scale;
        match touch.phase {
            TouchPhase::Started => self.land(touch.id, at, screen, settings),
            TouchPhase::Moved => self.slide(touch.id, at, settings).into_iter().collect(),
            TouchPhase::Ended | TouchPhase::Cancelled => self.lift(|id| id == touch.id),
        }
    }

    pub fn lift(&mut self, which: impl Fn(u64) -> bool) -> Vec<Command> {
        let undo = |finger: Finger| match finger.job {
            Job::Stick => Some(Command::Move(DVec2::ZERO)),
            Job::Rise => rise(KeyMotion::Up),
            Job::Look | Job::Menu => None,
        };
        self.down.extract_if(.., |finger| which(finger.id)).filter_map(undo).collect()
    }

    fn land(&mut self, id: u64, at: DVec2, screen: DVec2, settings: &TouchSettings) -> Vec<Command> {
        let [on_rise, on_menu] = TouchOverlay::buttons(screen).map(|(centre, radius)| centre.distance(at) <= radius);
        let has_stick = self.down.iter().any(|finger| finger.job == Job::Stick);
        let mut job = match () {
            () if on_rise => Job::Rise,
            () if on_menu => Job::Menu,
            () if at.x < screen.x / 2.0 && !has_stick => Job::Stick,
            () => Job::Look,
        };
        if let [first] = &mut self.down[..]
            && [first.job, job].iter().all(|job| matches!(job, Job::Stick | Job::Look))
            && (first.job == Job::Look || stick(first, settings) == DVec2::ZERO)
            && first.at.distance(at) < PINCH_REACH * screen.x
        {
            (first.job, job) = (Job::Look, Job::Look);
        }
        self.down.push(Finger { id, job, landed: at, at });
        match job {
            Job::Rise => rise(KeyMotion::Down).into_iter().collect(),
            Job::Menu => vec![Command::Action(Action::Pause)],
            Job::Stick | Job::Look => Vec::new(),
        }
    }

    fn slide(&mut self, id: u64, at: DVec2, settings: &TouchSettings) -> Option<Command> {
        let partner =
            self.down.iter().find(|finger| finger.id != id && finger.job == Job::Look).map(|finger| finger.at);
        let finger = self.down.iter_mut().find(|finger| finger.id == id)?;
        let before = std::mem::replace(&mut finger.at, at);
        match (finger.job, partner) {
            (Job::Stick, _) => Some(Command::Move(stick(finger, settings))),
            (Job::Look, None) => Some(Command::Drag(at - before)),
            (Job::Look, Some(partner)) => {
                let spread = at.distance(partner).max(1.0) / before.distance(partner).max(1.0);
                Some(Command::Pinch(NOTCHES_A_DOUBLING * spread.log2()))
            }
            (Job::Rise | Job::Menu, _) => None,
        }
    }
}

fn stick(thumb: &Finger, settings: &TouchSettings) -> DVec2 {
    past_dead_zone((thumb.at - thumb.landed) * DVec2::new(1.0, -1.0) / settings.stick_radius, DEAD_ZONE)
}

fn rise(motion: KeyMotion) -> Option<Command> {
    Some(Command::Key("TouchRise".parse().ok()?, motion))
}

#[cfg(test)]
mod tests {
    use TouchPhase::{Cancelled, Ended, Moved, Started};

    use super::*;
    use crate::window::devices::bench::Bench;

    const SCREEN: DVec2 = DVec2::new(1000.0, 600.0);

    /// Positions are logical, on a display of scale 2.
    fn touch<'a>(bench: &'a mut Bench, fingers: &mut Fingers, events: &[(u64, TouchPhase, f64, f64)]) -> &'a mut Bench {
        for &(id, phase, x, y) in events {
            let touch = Touch {
                device_id: winit::event::DeviceId::dummy(),
                phase,
                location: (2.0 * x, 2.0 * y).into(),
                force: None,
                id,
            };
            bench.apply(fingers.take(&touch, SCREEN, 2.0, &TouchSettings::default()));
        }
        bench
    }

    #[test]
    fn the_left_thumb_moves_while_the_right_one_looks() {
        let (bench, fingers) = (&mut Bench::new(), &mut Fingers::default());
        let events = [
            (1, Started, 150.0, 400.0),
            (2, Started, 700.0, 300.0),
            (1, Moved, 150.0, 300.0),
            (2, Moved, 340.0, 340.0),
        ];
        let frame = touch(bench, fingers, &events).play_for(1.0);
        assert_eq!((frame.view.yaw, frame.view.pitch, frame.view.target), (90.0, -10.0, 0.0));
        assert!((frame.velocity.x + 4.0).abs() < 1e-6);
        assert_eq!(touch(bench, fingers, &[(1, Cancelled, 0.0, 0.0)]).play_for(1.0).velocity.length(), 0.0);
    }

    #[test]
    fn a_pinch_zooms_and_does_not_turn_or_walk_even_across_the_middle() {
        for left in [400.0, 600.0] {
            let (bench, fingers) = (&mut Bench::new(), &mut Fingers::default());
            let events = [
                (1, Started, left, 300.0),
                (2, Started, left + 200.0, 300.0),
                (1, Moved, left + 50.0, 300.0),
                (2, Moved, left + 150.0, 300.0),
            ];
            let frame = touch(bench, fingers, &events).play_for(0.5);
            assert_eq!((frame.view.target, frame.view.yaw, frame.velocity.length()), (2.5, 0.0, 0.0));
            assert_eq!(touch(bench, fingers, &[(2, Moved, left + 250.0, 300.0)]).play_for(0.1).view.target, 0.0);
        }
    }

    #[test]
    fn the_rise_button_lifts_the_free_camera_until_it_is_let_go() {
        let (bench, fingers) = (&mut Bench::new(), &mut Fingers::default());
        let [(DVec2 { x, y }, _), _] = TouchOverlay::buttons(SCREEN);
        bench.apply(vec![Command::Action(Action::Free)]);
        let risen = touch(bench, fingers, &[(1, Started, x, y)]).play_for(1.0).view.lens[1];
        assert!(risen > 6.0);
        assert_eq!(touch(bench, fingers, &[(1, Ended, x, y)]).play_for(1.0).view.lens[1], risen);
    }

    #[test]
    fn lost_focus_lifts_every_finger() {
        let (bench, fingers) = (&mut Bench::new(), &mut Fingers::default());
        assert!(
            touch(bench, fingers, &[(1, Started, 100.0, 400.0), (1, Moved, 200.0, 400.0)]).play_for(0.5).velocity.x
                > 3.0
        );
        bench.apply(fingers.lift(|_| true));
        assert_eq!(touch(bench, fingers, &[(1, Moved, 300.0, 400.0)]).play_for(1.0).velocity.length(), 0.0);
    }
}
