//! Notices when the view has come to rest, and says when its sharp picture needs drawing.

use std::time::{Duration, Instant};

use boomcam_scene::{Bounds, DrawList, PropDraw, Scene};
use glam::DVec2;

use crate::picture::FrameSnapshot;

/// A view that slides more slowly than this, in pixels a second, is still. Smoothing never quite ends.
const STILL_SPEED: f64 = 4.0;
/// A pause between two movements is shorter than this.
const STILL_FOR: Duration = Duration::from_millis(300);
/// The sharp picture is drawn again once the view has crept this many pixels from it.
const MOST_CREEP: f64 = 1.0;
/// The anti-aliasing is smooth after this many frames.
const SHARPENING_FRAMES: u32 = 8;
/// In first person, the nearest things in view are taken to be this many metres off.
const NEAREST: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// Draw the quick picture.
    Move,
    /// Draw a frame of the sharp picture. This many have been drawn since the view came to rest.
    Sharpen { drawn: u64 },
    /// Show the sharp picture as it is.
    Hold,
}

#[derive(Default)]
pub struct Rest {
    previous: Option<(FrameSnapshot, Instant)>,
    still_since: Option<Instant>,
    /// What the sharp picture shows.
    sharp: Option<FrameSnapshot>,
    drawn: u64,
    frames_left: u32,
    /// The box round each of the draw list's props, in its own coordinates. It is found once the view is still.
    prop_boxes: Option<Vec<Bounds>>,
}

impl Rest {
    /// A sharp frame is slow, so none is drawn while the user `is_busy`.
    pub fn plan(&mut self, snapshot: &FrameSnapshot, now: Instant, is_busy: bool, is_light_arriving: bool) -> Plan {
        let is_still = self.previous.replace((snapshot.clone(), now)).is_some_and(|(previous, then)| {
            has_same_framing(&previous, snapshot)
                && shift(&previous, snapshot) <= STILL_SPEED * (now - then).as_secs_f64()
        });
        if !is_still {
            *self = Self { previous: self.previous.take(), ..Self::default() };
            return Plan::Move;
        }
        let has_rested = now - *self.still_since.get_or_insert(now) >= STILL_FOR;
        let prop_boxes = self.prop_boxes.get_or_insert_with(|| prop_boxes(&snapshot.level.scene));
        let is_stale = |sharp: &FrameSnapshot| {
            shift(sharp, snapshot) > MOST_CREEP || !shows_same_things(sharp, snapshot, prop_boxes)
        };
        let is_outdated = self.sharp.as_ref().is_none_or(is_stale);
        if is_light_arriving || is_outdated {
            self.frames_left = SHARPENING_FRAMES;
        }
        // Holding the picture would freeze whatever has moved in it.
        if is_busy && is_outdated {
            self.sharp = None;
            self.drawn = 0;
        }
        if is_busy || !has_rested || self.frames_left == 0 {
            return if self.sharp.is_some() { Plan::Hold } else { Plan::Move };
        }
        let plan = Plan::Sharpen { drawn: self.drawn };
        self.sharp = Some(snapshot.clone());
        self.drawn += 1;
        self.frames_left -= 1;
        plan
    }

    /// Whether the sharp picture is finished.
    pub fn is_settled(&self) -> bool {
        self.sharp.is_some() && self.frames_left == 0
    }
}

fn lists(snapshot: &FrameSnapshot) -> impl Iterator<Item = &DrawList> {
    snapshot.lists.iter().chain(&snapshot.inset)
}

fn has_same_framing(before: &FrameSnapshot, after: &FrameSnapshot) -> bool {
    let framing = |snapshot: &FrameSnapshot| {
        (snapshot.size, snapshot.lists.len(), snapshot.inset.is_some(), snapshot.lists[0].moment.take)
    };
    framing(before) == framing(after)
        && std::sync::Arc::ptr_eq(&before.level, &after.level)
        && std::sync::Arc::ptr_eq(&before.avatar, &after.avatar)
        && before.settings == after.settings
}

/// About how many pixels the view or the player's body has moved by.
fn shift(before: &FrameSnapshot, after: &FrameSnapshot) -> f64 {
    // This is not taken from the drawn body, which sways with its breath in first person.
    let facing = |snapshot: &FrameSnapshot| DVec2::from_angle(snapshot.frame.facing.to_radians());
    let body_metres = before.frame.feet.distance(after.frame.feet) + facing(before).distance(facing(after));
    let share_of_height = |(before, after): (&DrawList, &DrawList)| {
        let (from, to) = (before.viewpoint, after.viewpoint);
        let metres = from.lens.distance(to.lens) + body_metres;
        let turn = from.rotation().angle_between(to.rotation()) + metres / to.lens.distance(to.pivot).max(NEAREST);
        (turn.to_degrees() + (to.fov_degrees - from.fov_degrees).abs()) / to.fov_degrees
    };
    lists(before).zip(lists(after)).map(share_of_height).fold(0.0, f64::max) * f64::from(after.size[1])
}

fn prop_boxes(scene: &Scene) -> Vec<Bounds> {
    let nodes = scene.instances_by_node().into_iter().map(|instances| scene.bounds_of(instances));
    scene.props.iter().map(|prop| scene.bounds_of(&prop.instances)).chain(nodes).collect()
}

/// Whether the ball round a prop meets the cone round the view.
fn may_show(prop: &PropDraw, own_box: Bounds, list: &DrawList, [width, height]: [u32; 2]) -> bool {
    let bounds = own_box.transformed(prop.world_from_model);
    let to_prop = bounds.centre() - list.viewpoint.lens;
    let half_height = (list.viewpoint.fov_degrees / 2.0).to_radians().tan();
    let cone = (half_height * (f64::from(width) / f64::from(height)).hypot(1.0)).atan();
    let sine = bounds.size().length() / 2.0 / to_prop.length();
    !own_box.is_empty() && (sine >= 1.0 || to_prop.angle_between(list.viewpoint.forward()) < cone + sine.asin())
}

/// Poses are left out, since a body that stands still goes on breathing. So are props that are out of view, unless their
/// glow has changed, since a lamp lights what is in view.
fn shows_same_things(before: &FrameSnapshot, after: &FrameSnapshot, prop_boxes: &[Bounds]) -> bool {
    let size = after.size;
    let places = |list: &DrawList| list.others.iter().map(|other| other.world_from_model).collect::<Vec<_>>();
    let opacity = |list: &DrawList| list.body.as_ref().map(|body| (255.0 * body.opacity) as u8);
    lists(before).zip(lists(after)).all(|(before, after)| {
        let mut props = before.props.iter().zip(&after.props).zip(prop_boxes);
        props.all(|((old, new), &own_box)| {
            let is_out_of_view = || ![old, new].iter().any(|prop| may_show(prop, own_box, after, size));
            old == new || (old.glow == new.glow && is_out_of_view())
        }) && places(before) == places(after)
            && opacity(before) == opacity(after)
            && before.rings == after.rings
            && before.cutaway.strength == after.cutaway.strength
    })
}

#[cfg(test)]
mod tests {
    use boomcam_play::script::Command;
    use boomcam_play::{Level, MapSource, Play, Settings};

    use super::*;

    const FRAME: Duration = Duration::from_millis(50);

    struct Window {
        play: Play,
        rest: Rest,
        now: Instant,
    }

    impl Window {
        fn on(map: &str) -> Self {
            let mut play = Play::new(Level::load(MapSource::new(map), &|_| {}).unwrap().into(), Settings::default());
            play.apply(&Command::Distance(6.0));
            Self { play, rest: Rest::default(), now: Instant::now() }
        }

        fn plans(&mut self, frames: usize, is_busy: bool) -> Vec<Plan> {
            let plan = |_| {
                let frame = self.play.frame(FRAME.as_secs_f64()).unwrap();
                self.now += FRAME;
                self.rest.plan(&FrameSnapshot::of(&self.play, frame), self.now, is_busy, false)
            };
            (0..frames).map(plan).collect()
        }
    }

    #[test]
    fn a_view_sharpens_within_a_second_and_a_half_of_stopping_and_is_quick_again_at_once() {
        let mut window = Window::on("builtin:flat");
        window.play.apply(&Command::Move(DVec2::Y));
        assert_eq!(window.plans(20, false), [Plan::Move; 20]);
        window.play.apply(&Command::Move(DVec2::ZERO));
        let plans = window.plans(100, false);
        assert!(plans[6..30].contains(&Plan::Sharpen { drawn: 0 }), "{plans:?}");
        assert_eq!(plans[60..], [Plan::Hold; 40]);
        assert!(window.rest.is_settled());
        window.play.apply(&Command::Turn(DVec2::X));
        assert_eq!(window.plans(3, false), [Plan::Move; 3]);
    }

    #[test]
    fn the_yards_animations_redraw_a_resting_view_only_while_they_are_in_it() {
        for (pitch, is_held) in [(-10.0, false), (89.0, true)] {
            let mut window = Window::on("builtin:yard");
            window.play.apply(&Command::Teleport([-37.0, 0.0, 26.0].into()));
            window.play.apply(&Command::Distance(0.0));
            window.play.apply(&Command::Look(DVec2::Y * pitch));
            assert_eq!(window.plans(80, false)[60..] == [Plan::Hold; 20], is_held, "{pitch}");
        }
    }

    #[test]
    fn a_standing_view_comes_to_rest_at_every_distance() {
        for metres in [0.0, 0.3, 0.6, 1.0, 2.0, 6.0, 40.0, 650.0] {
            let mut window = Window::on("builtin:flat");
            window.play.apply(&Command::Distance(metres));
            assert_eq!(window.plans(160, false)[60..], [Plan::Hold; 100], "{metres} m");
        }
    }

    #[test]
    fn each_props_box_is_where_the_prop_is_drawn() {
        let mut window = Window::on("builtin:yard");
        let frame = window.play.frame(FRAME.as_secs_f64()).unwrap();
        let scene = &window.play.level().scene;
        let draws = &window.play.draw_lists(&frame)[0].props;
        assert!(!scene.props.is_empty());
        for ((prop, draw), own_box) in scene.props.iter().zip(draws).zip(prop_boxes(scene)) {
            let centre = own_box.transformed(draw.world_from_model).centre();
            assert!(centre.distance(prop.bounds.centre()) < 1.5, "{} is at {centre}", prop.name);
        }
    }

    #[test]
    fn an_animation_in_view_keeps_moving_while_the_user_is_busy() {
        let mut window = Window::on("builtin:yard");
        window.play.apply(&Command::Teleport([-37.0, 0.0, 26.0].into()));
        window.play.apply(&Command::Look(DVec2::Y * -10.0));
        assert!(matches!(window.plans(80, false)[79], Plan::Sharpen { .. }));
        assert_eq!(window.plans(10, true), [Plan::Move; 10]);
        assert_eq!(window.plans(1, false), [Plan::Sharpen { drawn: 0 }]);
    }

    #[test]
    fn no_slow_frame_is_drawn_while_the_user_is_busy() {
        let mut window = Window::on("builtin:flat");
        assert_eq!(window.plans(40, true), [Plan::Move; 40]);
        assert_eq!(window.plans(1, false), [Plan::Sharpen { drawn: 0 }]);
        assert_eq!(window.plans(5, true), [Plan::Hold; 5]);
        assert!(!window.rest.is_settled());
    }
}
