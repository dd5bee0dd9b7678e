//! Works out the light at the probes, under one sun.
//!
//! A probe's rays bring back the sky, what surfaces emit, and the sunlight and lamplight that they reflect. Light that has
//! bounced more often comes from a *bounce node*: a point of a coarser lattice, near the surface that was hit and in
//! sight of it, whose own light is path traced. Many probes share each node, so that light is smooth and cheap. Last, each
//! probe is averaged with the neighbours that it can see.
//!
//! Every result is a pure function of its place and the sun. So the order of the work, and the number of threads, never
//! change the picture.

use std::f32::consts::{PI, TAU};
use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, LazyLock, OnceLock};

use boomcam_scene::{Lamp, Scene};
use fastrand::Rng;
use glam::{DVec3, IVec3, Mat3A, Quat, Vec3, Vec3A, Vec4};
use rustc_hash::FxBuildHasher;

use crate::atmosphere::Daylight;
use crate::bvh::{Aabb, Ray};
use crate::cube::{AmbientCube, RayMean, spiral};
use crate::emitters::Emitters;
use crate::geometry::{Geometry, Hit};
use crate::grid::{BRICK_SIDE, BrickKey, PROBES_IN_A_BRICK, ProbeKey, SPACINGS, cell_in};
use crate::lamps::Lamps;
use crate::memo::Memo;
use crate::site::{NEEDED_WITHIN, NO_PLANE, PLANES, Site};

static PROBE_RAYS: LazyLock<Vec<Vec3A>> = LazyLock::new(|| spiral(144));
/// One in this many of a probe's rays also asks a bounce node.
const RAYS_PER_BOUNCE: usize = 3;
static NODE_RAYS: LazyLock<Vec<Vec3A>> = LazyLock::new(|| spiral(40));
/// How many surfaces a node's path meets at most.
const PATH_LENGTH: usize = 4;
/// Farther than any level is wide, in metres.
pub(crate) const FAR: f32 = 1e7;

/// The light at one point of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    pub light: AmbientCube,
    /// It is 0 where no daylight gets in. Elsewhere it runs from 0.1 to 1, with the share of the view upward that is sky.
    pub sky: f32,
    /// A point at `offset` cells from it is in front of one of these if `plane.dot((offset, 1))` is positive.
    pub planes: [Vec4; PLANES],
    /// How many of them, from the first, are needed to shut out very different light. The rest only lessen its weight,
    /// since a plane also cuts off places that the probe can see.
    pub strict_planes: usize,
    /// How far this grid counts here, from 0 to 1. The rest is left to coarser grids.
    pub presence: f32,
    /// Its weight among its neighbours, from 0 for a probe inside a solid to 1.
    pub trust: f32,
}

impl Probe {
    pub const ABSENT: Self = Self {
        light: AmbientCube([Vec3::ZERO; 6]),
        sky: 0.0,
        planes: [NO_PLANE; PLANES],
        strict_planes: 0,
        presence: 0.0,
        trust: 0.0,
    };
}

pub type Brick = [Probe; PROBES_IN_A_BRICK];

/// A level, and the form of it that rays can search, which is built when it is first needed.
pub(crate) struct Source {
    pub scene: Arc<Scene>,
    pub lamps: Arc<[Lamp]>,
    /// Positions in this crate are relative to it.
    pub origin: DVec3,
    pub built: OnceLock<Traceable>,
}

pub(crate) struct Traceable {
    pub geometry: Geometry,
    pub lamps: Lamps,
    emitters: Emitters,
}

impl Source {
    pub fn traceable(&self) -> &Traceable {
        self.built.get_or_init(|| {
            let emitters = Emitters::new(&self.scene, self.origin);
            let geometry = Geometry::new(&self.scene, self.origin, |material| emitters.materials.contains(&material));
            Traceable { geometry, lamps: Lamps::new(self.lamps.clone(), self.origin), emitters }
        })
    }
}

/// A probe before it is averaged with its neighbours. Most are in the air or buried, and so take little memory.
#[derive(Clone)]
enum Sample {
    Air,
    Buried,
    Open(Arc<OpenSample>),
}

/// What a probe sees from a [`Site::Open`].
struct OpenSample {
    position: Vec3,
    planes: [Vec4; PLANES],
    light: AmbientCube,
    /// The share of the view upward that is sky.
    sky: f32,
    /// Whether any of its rays met the sky or a sunlit surface.
    sees_daylight: bool,
    trust: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct NodeKey {
    /// The lattice's spacing is 2 to this power, in metres.
    size: i32,
    cell: IVec3,
}

pub(crate) struct Tracer {
    pub source: Arc<Source>,
    pub to_sun: Vec3,
    /// Whether lamplight bounces.
    pub has_lamps: bool,
    daylight: OnceLock<Daylight>,
    samples: Memo<ProbeKey, Sample>,
    nodes: Memo<NodeKey, AmbientCube>,
}

impl Tracer {
    pub fn new(source: Arc<Source>, to_sun: Vec3, has_lamps: bool) -> Self {
        Self { source, to_sun, has_lamps, daylight: OnceLock::new(), samples: Memo::new(), nodes: Memo::new() }
    }

    pub fn daylight(&self) -> &Daylight {
        self.daylight.get_or_init(|| Daylight::new(self.to_sun))
    }

    fn geometry(&self) -> &Geometry {
        &self.source.traceable().geometry
    }

    /// `None` if no surface is near any of its probes.
    pub fn brick(&self, key: BrickKey) -> Option<Box<Brick>> {
        let reach = ((BRICK_SIDE - 1) as f32 / 2.0 + NEEDED_WITHIN) * SPACINGS[key.grid];
        if !self.geometry().may_touch(Aabb { min: key.centre() - reach, max: key.centre() + reach }) {
            return None;
        }
        let brick: Box<Brick> = Box::new(std::array::from_fn(|index| self.probe(key.probe(index))));
        brick.iter().any(|probe| probe.presence > 0.0).then_some(brick)
    }

    fn probe(&self, key: ProbeKey) -> Probe {
        /// A neighbour's weight falls by this for each axis along which it is offset.
        const FALL_OFF: f32 = 0.4;
        let own = match self.sample(key) {
            Sample::Air => return Probe::ABSENT,
            Sample::Buried => return Probe { presence: 1.0, ..Probe::ABSENT },
            Sample::Open(own) => own,
        };
        let position = Vec3A::from(own.position);
        let mut planes = own.planes;
        let mut sum = AmbientCube::default();
        let mut sky = 0.0;
        let mut total = 0.0;
        let mut sees_daylight = false;
        let mut hidden = Vec::new();
        for offset in (0..27).map(|index| cell_in(index, IVec3::splat(3)) - 1) {
            let Sample::Open(other) = self.sample(ProbeKey { cell: key.cell + offset, ..key }) else { continue };
            let there = Vec3A::from(other.position);
            if offset == IVec3::ZERO || self.geometry().is_clear_between(position, there) {
                let weight = FALL_OFF.powi(offset.length_squared());
                sum.add_scaled(&other.light, weight);
                sky += other.sky * weight;
                total += weight;
                sees_daylight |= other.sees_daylight;
            } else {
                hidden.push(((there - key.position()) / key.spacing(), other.light));
            }
        }
        let light = AmbientCube(sum.0.map(|face| face / total));
        hidden.retain(|(_, other)| differs(&light, other));
        let mut strict_planes = 0;
        for index in 0..PLANES {
            let count = hidden.len();
            hidden.retain(|(offset, _)| planes[index].dot(offset.extend(1.0)) >= 0.0);
            if hidden.len() < count {
                planes.swap(strict_planes, index);
                strict_planes += 1;
            }
        }
        let sky = if sees_daylight { 0.1 + 0.9 * sky / total } else { 0.0 };
        Probe { light, sky, planes, strict_planes, presence: 1.0, trust: own.trust }
    }

    fn sample(&self, key: ProbeKey) -> Sample {
        self.samples.get(key, || {
            let (position, planes) = match Site::survey(key, self.geometry()) {
                Site::Air => return Sample::Air,
                Site::Buried => return Sample::Buried,
                Site::Open { position, planes } => (position, planes),
            };
            let mut first = RayMean::default();
            let mut later = RayMean::default();
            let mut sky = RayMean::default();
            let mut backs = 0;
            let mut sees_daylight = false;
            let turn = random_turn(&mut dice_for(key));
            for (index, direction) in PROBE_RAYS.iter().map(|&direction| turn * direction).enumerate() {
                let hit = self.geometry().cast(Ray { from: position, direction }, FAR);
                backs += usize::from(hit.is_some_and(|hit| hit.is_back));
                let sunlight = hit.map_or(Vec3::ONE, |hit| self.sunlight(&hit));
                sees_daylight |= sunlight != Vec3::ZERO;
                sky.add(direction, Vec3::splat(f32::from(hit.is_none())));
                first.add(
                    direction,
                    hit.map_or_else(|| self.daylight().radiance(direction), |hit| self.directly_lit(&hit, sunlight)),
                );
                if index % RAYS_PER_BOUNCE == 0 {
                    later.add(direction, hit.map_or(Vec3::ZERO, |hit| self.indirectly_lit(&hit, key.spacing())));
                }
            }
            let mut light = first.cube();
            light.add_scaled(&later.cube(), 1.0);
            self.source.traceable().emitters.add_light(&mut light, position, key.spacing() / 2.0, self.geometry());
            Sample::Open(Arc::new(OpenSample {
                position: position.into(),
                planes,
                light,
                sky: sky.cube().facing(Vec3A::Y).x,
                sees_daylight,
                trust: trust(backs as f32 / PROBE_RAYS.len() as f32),
            }))
        })
    }

    /// The sun's irradiance on a surface.
    pub fn sunlight(&self, hit: &Hit<'_>) -> Vec3 {
        let cosine = hit.normal.dot(self.to_sun.into());
        let ray = Ray { from: hit.lifted(), direction: self.to_sun.into() };
        let is_lit = cosine > 0.0 && !self.geometry().is_blocked(ray, FAR);
        if is_lit { self.daylight().sun_irradiance * cosine } else { Vec3::ZERO }
    }

    /// The radiance that a surface emits, or reflects straight from the sun and the lamps.
    fn directly_lit(&self, hit: &Hit<'_>, sunlight: Vec3) -> Vec3 {
        let Traceable { geometry, lamps, .. } = self.source.traceable();
        let mut irradiance = sunlight;
        if self.has_lamps {
            // A lamp that can be switched would need every probe traced again, so its light does not bounce.
            let lit = |lamp: usize| self.source.lamps[lamp].prop.is_none().then(|| (&**lamps.map(lamp, geometry), 1.0));
            irradiance += lamps.irradiance(hit.point, hit.normal, lit);
        }
        let emitted = if hit.is_back && !hit.finish.double_sided { Vec3::ZERO } else { hit.finish.emitted };
        emitted + hit.finish.albedo * irradiance / PI
    }

    /// The rest of the radiance that it reflects. Where the nearest node is out of its sight, a finer lattice is tried.
    fn indirectly_lit(&self, hit: &Hit<'_>, spacing: f32) -> Vec3 {
        const TRIES: i32 = 4;
        const PHASE: f32 = 0.47;
        let coarsest = (2.0 * spacing).max(hit.distance / 3.0).log2() as i32;
        for size in (coarsest + 1 - TRIES..=coarsest).rev() {
            let metres = (size as f32).exp2();
            let cell = (hit.point / metres + 0.55 * hit.normal - PHASE).round();
            let position = (cell + PHASE) * metres;
            if self.geometry().is_clear_between(hit.lifted(), position) {
                let key = NodeKey { size, cell: cell.as_ivec3() };
                return hit.finish.albedo * self.nodes.get(key, || self.node(key, position)).facing(hit.normal);
            }
        }
        Vec3::ZERO
    }

    fn node(&self, key: NodeKey, position: Vec3A) -> AmbientCube {
        let mut dice = dice_for(key);
        let turn = random_turn(&mut dice);
        let mut mean = RayMean::default();
        for direction in NODE_RAYS.iter().map(|&direction| turn * direction) {
            mean.add(direction, self.path(Ray { from: position, direction }, &mut dice));
        }
        let mut light = mean.cube();
        self.source.traceable().emitters.add_light(
            &mut light,
            position,
            (key.size as f32).exp2() / 2.0,
            self.geometry(),
        );
        light
    }

    /// The radiance along one path that scatters at random.
    fn path(&self, mut ray: Ray, dice: &mut Rng) -> Vec3 {
        const NEGLIGIBLE: f32 = 0.03;
        let mut radiance = Vec3::ZERO;
        let mut throughput = Vec3::ONE;
        for _ in 0..PATH_LENGTH {
            let Some(hit) = self.geometry().cast(ray, FAR) else {
                return radiance + throughput * self.daylight().radiance(ray.direction);
            };
            radiance += throughput * self.directly_lit(&hit, self.sunlight(&hit));
            throughput *= hit.finish.albedo;
            if throughput.max_element() < NEGLIGIBLE {
                break;
            }
            // A point on a ball that rests on the surface gives a direction weighted by the cosine.
            ray = Ray { from: hit.lifted(), direction: (hit.normal + random_direction(dice)).normalize_or(hit.normal) };
        }
        radiance
    }
}

/// Whether either cube has much more of some colour than the other.
fn differs(a: &AmbientCube, b: &AmbientCube) -> bool {
    const RATIO: f32 = 2.5;
    let [a, b] = [a, b].map(|cube| cube.0.iter().sum::<Vec3>());
    a.max(b).cmpgt(RATIO * a.min(b)).any()
}

/// A probe's weight, by the share of its rays that meet the backs of faces.
fn trust(backs: f32) -> f32 {
    match backs {
        ..0.08 => 1.0,
        // It may be in a hollow between solids that overlap, so it does not light a point that no probe sees.
        ..0.6 => 0.9,
        // It is most likely inside a large solid. It may also be in a room whose faces look outward, so it keeps a little
        // weight, which is enough where it has no rival.
        _ => 0.02,
    }
}

fn dice_for(key: impl Hash) -> Rng {
    Rng::with_seed(FxBuildHasher.hash_one(key))
}

fn random_direction(dice: &mut Rng) -> Vec3A {
    let height = 2.0 * dice.f32() - 1.0;
    let (sin, cos) = (TAU * dice.f32()).sin_cos();
    let radius = (1.0 - height * height).sqrt();
    Vec3A::new(radius * cos, height, radius * sin)
}

/// Each probe turns its rays differently, so that neighbours err differently and their average errs little.
fn random_turn(dice: &mut Rng) -> Mat3A {
    Mat3A::from_quat(Quat::from_axis_angle(random_direction(dice).into(), TAU * dice.f32()))
}
