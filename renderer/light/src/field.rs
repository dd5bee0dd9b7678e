//! The probes round the focus, as they are shown. A brick that arrives fades in over whatever was there.

use glam::{IVec3, Vec3A};

use crate::cube::AmbientCube;
use crate::grid::{BrickKey, ProbeKey, REACH, SLOTS, SPACINGS, Windows, cell_in, in_cells};
use crate::tracer::{Brick, Probe};

pub(crate) const FADE_SECONDS: f32 = 0.6;

#[derive(Default)]
struct Slot {
    key: Option<BrickKey>,
    /// The number of the tracer that last filled it.
    traced_by: Option<u64>,
    shown: Option<Box<Brick>>,
    fade: Option<Fade>,
    has_changed: bool,
}

struct Fade {
    target: Box<Brick>,
    seconds_left: f32,
}

pub(crate) struct Field {
    slots: Vec<Slot>,
    windows: Option<Windows>,
    pub focus: Vec3A,
}

impl Field {
    pub fn new() -> Self {
        Self { slots: (0..SLOTS).map(|_| Slot::default()).collect(), windows: None, focus: Vec3A::ZERO }
    }

    /// Returns whether any window moved.
    pub fn move_to(&mut self, focus: Vec3A) -> bool {
        self.focus = focus;
        let windows = Windows::round(focus);
        if self.windows.replace(windows) == Some(windows) {
            return false;
        }
        for key in windows.bricks() {
            let slot = &mut self.slots[key.slot()];
            if slot.key != Some(key) {
                let has_changed = slot.has_changed || slot.shown.is_some();
                *slot = Slot { key: Some(key), has_changed, ..Slot::default() };
            }
        }
        true
    }

    /// The bricks that this tracer has yet to fill.
    pub fn missing(&self, tracer: u64) -> impl Iterator<Item = BrickKey> {
        self.slots.iter().filter(move |slot| slot.traced_by != Some(tracer)).filter_map(|slot| slot.key)
    }

    /// A brick from an earlier sun is still better than an older one, as while the sun is being dragged.
    pub fn accept(&mut self, key: BrickKey, tracer: u64, brick: Option<Box<Brick>>) {
        let slot = &mut self.slots[key.slot()];
        if slot.key == Some(key) && slot.traced_by < Some(tracer) {
            slot.traced_by = Some(tracer);
            slot.fade = brick.map(|target| Fade { target, seconds_left: FADE_SECONDS });
        }
    }

    pub fn is_fading(&self) -> bool {
        self.slots.iter().any(|slot| slot.fade.is_some())
    }

    pub fn advance(&mut self, seconds: f32) {
        for slot in &mut self.slots {
            slot.has_changed |= slot.fade.is_some();
            if let Some(finished) = slot.fade.take_if(|fade| fade.seconds_left <= seconds) {
                slot.shown = Some(finished.target);
            }
            let Some(fade) = &mut slot.fade else { continue };
            let share = seconds / fade.seconds_left;
            fade.seconds_left -= seconds;
            let unseen = || Box::new(fade.target.map(|probe| Probe { presence: 0.0, ..probe }));
            for (shown, target) in slot.shown.get_or_insert_with(unseen).iter_mut().zip(fade.target.iter()) {
                shown.presence += (target.presence - shown.presence) * share;
                for (face, target) in shown.light.0.iter_mut().zip(target.light.0) {
                    *face = face.lerp(target, share);
                }
            }
        }
    }

    /// Each slot that has changed since the last call, with what it now holds.
    pub fn take_changes(&mut self) -> impl Iterator<Item = (usize, Option<&Brick>)> {
        let slots = self.slots.iter_mut().enumerate();
        slots
            .filter_map(|(index, slot)| std::mem::take(&mut slot.has_changed).then_some((index, slot.shown.as_deref())))
    }

    /// The light at a point, with `open_sky` for whatever share no probe gives. It is a rougher form of `probes.wgsl`.
    pub fn light_at(&self, point: Vec3A, open_sky: &AmbientCube) -> AmbientCube {
        let mut light = AmbientCube::default();
        let mut left = 1.0;
        for grid in 0..SPACINGS.len() {
            let cells = in_cells(point, grid);
            if left <= 0.0 || (cells - in_cells(self.focus, grid)).abs().cmpgt(REACH).any() {
                continue;
            }
            let mut sum = AmbientCube::default();
            let mut total = 0.0;
            let mut presence = 0.0;
            for corner in 0..8 {
                let cell = cells.floor().as_ivec3() + cell_in(corner, IVec3::splat(2));
                let Some(probe) = self.probe(ProbeKey { grid, cell }) else { continue };
                let offset = cells - cell.as_vec3a();
                let weight = (1.0 - offset.abs()).element_product() * probe.presence;
                presence += weight;
                if probe.planes.iter().all(|plane| plane.dot(offset.extend(1.0)) > 0.0) {
                    sum.add_scaled(&probe.light, weight * probe.trust);
                    total += weight * probe.trust;
                }
            }
            if total > 1e-6 {
                light.add_scaled(&sum, left * presence / total);
                left *= 1.0 - presence;
            }
        }
        light.add_scaled(open_sky, left.max(0.0));
        light
    }

    fn probe(&self, key: ProbeKey) -> Option<&Probe> {
        let (brick, index) = key.in_brick();
        let slot = &self.slots[brick.slot()];
        slot.shown.as_ref().filter(|_| slot.key == Some(brick)).map(|probes| &probes[index])
    }
}
