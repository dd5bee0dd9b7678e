//! Wavefront OBJ, with its MTL. The reader is our own so that an error can give its line.

mod geometry;
mod material_names;
mod mtl;
mod statements;
mod texture_map;

use std::collections::{BTreeMap, BTreeSet};

use boomcam_scene::{Bounds, Material, Place, Roles, Scene, Zone, ZoneKeys};
use geometry::{Corner, Geometry};
use glam::DAffine3;
use material_names::MaterialNames;
use mtl::Library;
use rayon::prelude::*;
use serde_json::Value;
use statements::{Statement, statements};

use crate::error::{Fault, Result};
use crate::instances::{InstanceCollector, Placement};
use crate::{Source, limits, marks, sky_box};

/// OBJ has no signature, so a vertex among the first statements stands for one.
pub(crate) fn recognises(text: &str) -> bool {
    statements(text).take(1000).any(|statement| statement.keyword() == "v")
}

/// `text` is what `bytes` decode to.
pub(crate) fn read(text: &str, bytes: &[u8], source: &Source<'_>) -> Result<Scene> {
    // Every corner takes two bytes, so a shorter file cannot be over the limit.
    if text.len() > 2 * limits::MOST_TRIANGLES {
        limits::check_triangles(text.as_bytes().par_split(|&byte| byte == b'\n').map(triangles_in_line).sum())?;
    }
    let mut reader = Reader::default();
    let material_names = MaterialNames::new(bytes);
    for statement in statements(text) {
        reader
            .apply(&statement, &material_names)
            .map_err(|fault| fault.within(format_args!("line {}", statement.line)))?;
    }
    (source.progress)(0.4);

    let mut scene = Scene { format: "obj", may_be_cut_off: !text.ends_with(['\n', '\r']), ..Scene::default() };
    let mut library = read_libraries(&reader.libraries, source, &mut scene.warnings);
    let names: BTreeSet<&str> = reader.groups.keys().map(|(_, material)| material.as_str()).collect();
    let names: Vec<&str> = names.into_iter().collect();
    let found: Vec<Option<Material>> = names.iter().map(|name| library.material(name)).collect();
    let unknown: Vec<&str> = names
        .iter()
        .zip(&found)
        .filter(|(name, found)| found.is_none() && !name.is_empty())
        .map(|(name, _)| *name)
        .collect();
    if !unknown.is_empty() && scene.warnings.is_empty() {
        scene.warnings.push(format!("no material library defines {}", unknown.join(", ")));
    }
    // OBJ does not say which side of a face is its front, and exports often mix them.
    let grid = || Material { double_sided: true, ..Material::grid() };
    let named =
        |(name, found): (&&str, Option<Material>)| Material { name: name.to_string(), ..found.unwrap_or_else(grid) };
    scene.materials = names.iter().zip(found).map(named).collect();

    let mut collector = InstanceCollector::default();
    for ((name, material), triangles) in &reader.groups {
        let mut surface = reader.geometry.surface(triangles);
        surface.dropped = surface.drop_degenerate();
        let uv_transform = library.uv_transform(material);
        for uv in &mut surface.uvs {
            *uv = uv_transform.transform_point2(*uv);
        }
        let world_from_surface = source.options.world_from_file();
        if marks::is_spawn(name, &Value::Null) {
            let bounds = Bounds::of(surface.positions.iter().map(|&point| world_from_surface.transform_point3(point)));
            let feet = bounds.centre().with_y(bounds.min.y);
            scene.spawn = feet.is_finite().then_some(Place { feet, yaw_degrees: 0.0 });
        }
        let material = names.partition_point(|&known| known < material.as_str());
        let roles = if marks::is_spawn(name, &Value::Null) {
            Roles::SCENERY
        } else {
            marks::roles(name, &Value::Null, Roles::SOLID)
        };
        collector.add(&surface, &Placement { name, world_from_surface, material, roles, node: None })?;
    }
    collector.finish(&mut scene);
    add_camera_marks(&mut scene);
    library.finish(&mut scene, source)?;
    sky_box::let_daylight_in(&mut scene);
    if let Some(fault) = reader.first_bad_face {
        // If the faces are mostly bad, the file is damaged rather than untidy.
        if reader.bad_faces >= reader.good_faces {
            return Err(fault);
        }
        scene
            .warnings
            .push(format!("faces dropped for being malformed: {}; the first is at {fault}", reader.bad_faces));
    }
    Ok(scene)
}

/// An object has one instance for each of its materials, and those are next to each other. OBJ has no place for a
/// zone's keys, which the level's side file can give.
fn add_camera_marks(scene: &mut Scene) {
    let mut zones = Vec::new();
    let mut targets = Vec::new();
    for object in scene.instances.chunk_by(|a, b| a.name == b.name) {
        let name = &object[0].name;
        if object[0].roles == Roles::NONE {
            zones.push(Zone::filling(name, scene.bounds_of(object), DAffine3::IDENTITY, ZoneKeys::default()));
        } else if marks::says(marks::TARGET, name, &Value::Null) {
            targets.push(marks::target(name, object, object[0].transform.translation, scene));
        }
    }
    scene.instances.retain(|instance| instance.roles != Roles::NONE);
    scene.zones = zones;
    scene.targets = targets;
}

/// Quick, and never too many.
fn triangles_in_line(line: &[u8]) -> usize {
    let Some(corners) = line.strip_prefix(b"f") else { return 0 };
    let starts = corners.windows(2).take_while(|pair| !matches!(pair[1], b'#' | b'\r'));
    starts.filter(|pair| pair[0] <= b' ' && pair[1] > b' ').count().saturating_sub(2)
}

fn read_libraries(references: &BTreeSet<String>, source: &Source<'_>, warnings: &mut Vec<String>) -> Library {
    let mut library = Library::default();
    let locate = |name: &str| source.locate(source.folder(), name.trim_matches('"'));
    for reference in references {
        // The statement holds several names, or one with spaces in it.
        let several = reference.split_whitespace().all(|name| source.has_file(&locate(name)));
        for name in if several { reference.split_whitespace().collect() } else { vec![reference.as_str()] } {
            // Renaming an export leaves the old name inside the OBJ.
            let path = [locate(name), source.path.with_extension("mtl")].into_iter().find(|path| source.has_file(path));
            match library.read(&path.unwrap_or_else(|| locate(name)), source) {
                Ok(skipped) => warnings.extend(skipped),
                Err(fault) => warnings.push(format!("the material library {name} could not be read ({fault})")),
            }
        }
    }
    library
}

#[derive(Default)]
struct Reader {
    geometry: Geometry,
    /// Triangles by object name and material name.
    groups: BTreeMap<(String, String), Vec<[Corner; 3]>>,
    current: (String, String),
    object: String,
    smoothing_group: u32,
    libraries: BTreeSet<String>,
    triangle_count: usize,
    good_faces: usize,
    bad_faces: usize,
    first_bad_face: Option<Fault>,
}

impl Reader {
    fn apply(&mut self, statement: &Statement<'_>, material_names: &MaterialNames<'_>) -> Result<()> {
        match statement.keyword() {
            "v" => self.geometry.add_position(statement)?,
            "vt" => self.geometry.add_uv(statement)?,
            "vn" => self.geometry.add_normal(statement)?,
            "f" => {
                self.triangle_count += statement.words().count().saturating_sub(2);
                limits::check_triangles(self.triangle_count)?;
                let triangles = self.groups.entry(self.current.clone()).or_default();
                match self.geometry.add_face(statement, self.smoothing_group, triangles) {
                    Ok(()) => self.good_faces += 1,
                    Err(fault) => {
                        self.bad_faces += 1;
                        self.first_bad_face
                            .get_or_insert_with(|| fault.within(format_args!("line {}", statement.line)));
                    }
                }
            }
            "o" => (self.current.0, self.object) = (statement.rest().to_owned(), statement.rest().to_owned()),
            // An object's mark holds for its groups.
            "g" if marks::is_spawn(&self.object, &Value::Null)
                || marks::says(marks::TARGET, &self.object, &Value::Null)
                || marks::roles(&self.object, &Value::Null, Roles::SOLID) != Roles::SOLID => {}
            "g" => self.current.0 = statement.rest().to_owned(),
            "usemtl" => self.current.1 = material_names.of(statement),
            "s" => self.smoothing_group = statement.rest().parse().unwrap_or(u32::from(statement.rest() == "on")),
            "mtllib" => drop(self.libraries.insert(statement.rest().to_owned())),
            _ => {}
        }
        Ok(())
    }
}
