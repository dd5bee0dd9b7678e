//! All that is traced for one level, kept up with the focus and the sun.

use std::f32::consts::PI;
use std::sync::{Arc, OnceLock};

use boomcam_scene::{Bounds, Lamp, Scene};
use glam::{DVec3, Vec3, Vec3A};
use rayon::prelude::*;

use crate::bvh::Ray;
use crate::cube::luminance;
use crate::field::{FADE_SECONDS, Field};
use crate::grid::{SPACINGS, wrapped_focus};
use crate::lamps::{LampMap, MOST_LAMPS};
use crate::tracer::{Brick, FAR, Source, Tracer};
use crate::workers::{Job, NumberedTracer, Product, Workers};

/// What light is wanted.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// Probes are finest round this point, and arrive there first.
    pub focus: DVec3,
    pub to_sun: Vec3,
    pub has_probes: bool,
    pub has_lamps: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Pace {
    /// Takes up what background threads have traced so far, and fades it in by this many seconds more.
    Background { seconds: f32 },
    /// Traces all that is missing before it returns, so the result is the same every time.
    Complete,
}

/// A lamp's map, once it has been traced.
pub struct ArrivedMap {
    pub map: Arc<LampMap>,
    /// How far it has faded in, from 0 to 1.
    pub presence: f32,
}

/// What a ray from the camera finds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Sky,
    /// A surface that shows its own colours, whatever the light.
    Unlit,
    /// `luminance` is what a white surface would have at this point, and `albedo` the share of it that this one has.
    Lit {
        luminance: f32,
        albedo: f32,
        point: DVec3,
        normal: Vec3,
    },
}

pub struct LevelLight {
    source: Arc<Source>,
    /// `None` until the first update.
    current: Option<NumberedTracer>,
    has_probes: bool,
    field: Field,
    lamp_maps: Vec<Option<ArrivedMap>>,
    has_new_lamp_maps: bool,
    workers: Workers,
}

impl LevelLight {
    /// It costs nothing until it is updated. `bounds` are the scene's.
    pub fn new(scene: Arc<Scene>, bounds: Bounds) -> Self {
        let mut lamps = scene.lamps.clone();
        lamps.sort_by(|a, b| b.intensity.max_element().total_cmp(&a.intensity.max_element()));
        lamps.truncate(MOST_LAMPS);
        Self {
            lamp_maps: lamps.iter().map(|_| None).collect(),
            source: Arc::new(Source {
                scene,
                lamps: lamps.into(),
                origin: bounds.local_origin(),
                built: OnceLock::new(),
            }),
            current: None,
            has_probes: false,
            field: Field::new(),
            has_new_lamp_maps: false,
            workers: Workers::default(),
        }
    }

    pub fn update(&mut self, request: Request, pace: Pace) {
        for product in self.workers.take_products() {
            self.accept(product);
        }
        let is_current = |current: &&NumberedTracer| {
            current.tracer.to_sun == request.to_sun && current.tracer.has_lamps == request.has_lamps
        };
        let kept = self.current.as_ref().filter(is_current).cloned();
        let has_moved = self.field.move_to((request.focus - self.source.origin).as_vec3a());
        let has_new_work = kept.is_none() || has_moved || self.has_probes != request.has_probes;
        let current = kept.unwrap_or_else(|| NumberedTracer {
            number: self.current.as_ref().map_or(0, |old| old.number + 1),
            tracer: Arc::new(Tracer::new(self.source.clone(), request.to_sun, request.has_lamps)),
        });
        self.has_probes = request.has_probes;
        match pace {
            Pace::Background { seconds } => {
                if has_new_work {
                    self.workers.assign(self.jobs(&current), &current);
                }
                self.fade(seconds);
            }
            Pace::Complete => {
                self.workers.cancel();
                let run = |job: Job| job.run(&current);
                for product in self.jobs(&current).into_par_iter().with_max_len(4).map(run).collect::<Vec<Product>>() {
                    self.accept(product);
                }
                self.fade(FADE_SECONDS);
            }
        }
        self.current = Some(current);
    }

    /// What is missing, with what matters most to the player first.
    fn jobs(&self, current: &NumberedTracer) -> Vec<Job> {
        /// A brick of the next coarser grid waits as if it were this many cells farther off.
        const CELLS_PER_GRID: f32 = 2.5;
        /// A lamp this many metres away ranks with a brick one cell away.
        const LAMP_METRES: f32 = 8.0;
        let focus = self.field.focus;
        let mut ranked = vec![(0.0, Job::Prepare)];
        for (index, lamp) in self.source.lamps.iter().enumerate() {
            if current.tracer.has_lamps && self.lamp_maps[index].is_none() {
                let metres = (lamp.position - self.source.origin).as_vec3a().distance(focus);
                ranked.push((metres / LAMP_METRES, Job::LampMap(index)));
            }
        }
        for key in self.field.missing(current.number).filter(|_| self.has_probes) {
            let cells = key.centre().distance(focus) / SPACINGS[key.grid];
            ranked.push((cells + CELLS_PER_GRID * key.grid as f32, Job::Brick(key)));
        }
        ranked.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        ranked.into_iter().map(|(_, job)| job).collect()
    }

    fn accept(&mut self, product: Product) {
        match product {
            Product::Prepared => {}
            Product::LampMap(lamp, map) => {
                self.lamp_maps[lamp].get_or_insert(ArrivedMap { map, presence: 0.0 });
                self.has_new_lamp_maps = true;
            }
            Product::Brick { key, tracer, brick } => self.field.accept(key, tracer, brick),
        }
    }

    fn fade(&mut self, seconds: f32) {
        self.field.advance(seconds);
        for arrived in self.lamp_maps.iter_mut().flatten() {
            arrived.presence = (arrived.presence + seconds / FADE_SECONDS).min(1.0);
        }
    }

    /// Whether more updates with the same request would change nothing.
    pub fn is_settled(&self) -> bool {
        let has_faded_in = self.lamp_maps.iter().flatten().all(|arrived| arrived.presence == 1.0);
        self.workers.is_idle() && !self.field.is_fading() && has_faded_in
    }

    /// The lamps that shine, in the order of [`Self::lamp_maps`].
    pub fn lamps(&self) -> &[Lamp] {
        &self.source.lamps
    }

    pub fn lamp_maps(&self) -> &[Option<ArrivedMap>] {
        &self.lamp_maps
    }

    /// Whether any lamp's map has arrived since the last call.
    pub fn take_has_new_lamp_maps(&mut self) -> bool {
        std::mem::take(&mut self.has_new_lamp_maps)
    }

    /// Each slot that has changed since the last call, with the brick that it now holds, if any.
    pub fn take_changed_bricks(&mut self) -> impl Iterator<Item = (usize, Option<&Brick>)> {
        self.field.take_changes()
    }

    /// The focus of the last update.
    pub fn focus(&self) -> DVec3 {
        self.source.origin + self.field.focus.as_dvec3()
    }

    /// Where that is among the probes of each grid, less a whole number of windows.
    pub fn focus_in_cells(&self) -> [Vec3; SPACINGS.len()] {
        std::array::from_fn(|grid| wrapped_focus(self.field.focus, grid).into())
    }

    /// Measures the light where a ray meets the fixed level, as an incident light meter would. `glow` gives the share of a
    /// lamp's light that is on. It is `None` until the level is ready for rays.
    pub fn read(&self, from: DVec3, direction: Vec3, glow: impl Fn(&Lamp) -> f32) -> Option<Reading> {
        const LIFT: f32 = 0.15;
        /// The backs of one-sided faces are not drawn, so the ray goes on through this many.
        const MOST_BACKS: usize = 6;
        let level = self.source.built.get()?;
        let tracer = &self.current.as_ref()?.tracer;
        let mut ray = Ray { from: (from - self.source.origin).as_vec3a(), direction: Vec3A::from(direction) };
        for _ in 0..MOST_BACKS {
            let Some(hit) = level.geometry.cast(ray, FAR) else { break };
            if hit.is_back && !hit.finish.double_sided {
                ray.from = 2.0 * hit.point - hit.lifted();
                continue;
            }
            if !hit.finish.is_lit {
                return Some(Reading::Unlit);
            }
            let open_sky = &tracer.daylight().ambient;
            let ambient =
                if self.has_probes { self.field.light_at(hit.point + hit.normal * LIFT, open_sky) } else { *open_sky };
            let lit = |lamp: usize| Some((&*self.lamp_maps[lamp].as_ref()?.map, glow(&self.source.lamps[lamp])));
            let irradiance = tracer.sunlight(&hit) + level.lamps.irradiance(hit.point, hit.normal, lit);
            return Some(Reading::Lit {
                luminance: luminance(ambient.facing(hit.normal) + irradiance / PI),
                albedo: luminance(hit.finish.albedo),
                point: self.source.origin + hit.point.as_dvec3(),
                normal: hit.normal.into(),
            });
        }
        Some(Reading::Sky)
    }
}
