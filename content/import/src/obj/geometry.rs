//! An OBJ file's vertices and faces.

use std::collections::HashMap;

use earcut::Earcut;
use glam::{DVec3, Vec2, Vec3, Vec4};

use super::statements::Statement;
use crate::error::{Fault, Result, fail};
use crate::surface::Surface;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Normal {
    Given(usize),
    /// Averaged over the faces of this smoothing group.
    Smooth(u32),
    Flat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Corner {
    position: usize,
    uv: Option<usize>,
    normal: Normal,
}

#[derive(Default)]
pub(super) struct Geometry {
    positions: Vec<DVec3>,
    colors: Vec<Vec4>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    smooth_normals: HashMap<(usize, u32), DVec3>,
}

impl Geometry {
    pub fn add_position(&mut self, statement: &Statement<'_>) -> Result<()> {
        let ([x, y, z, r, g, b], count) = statement.numbers(3)?;
        self.positions.push(DVec3::new(x, y, z));
        let srgb = DVec3::new(r, g, b).as_vec3();
        let srgb = if srgb.max_element() > 1.0 { srgb / 255.0 } else { srgb };
        self.colors.push(if count == 6 { srgb.map(boomcam_scene::linear_from_srgb).extend(1.0) } else { Vec4::ONE });
        Ok(())
    }

    pub fn add_uv(&mut self, statement: &Statement<'_>) -> Result<()> {
        let ([u, v], _) = statement.numbers(1)?;
        // OBJ counts V from an image's bottom row.
        self.uvs.push(Vec2::new(u as f32, 1.0 - v as f32));
        Ok(())
    }

    pub fn add_normal(&mut self, statement: &Statement<'_>) -> Result<()> {
        self.normals.push(DVec3::from(statement.numbers(3)?.0).as_vec3());
        Ok(())
    }

    /// Adds a face's triangles to `triangles`. A `smoothing_group` of 0 is none.
    pub fn add_face(
        &mut self,
        statement: &Statement<'_>,
        smoothing_group: u32,
        triangles: &mut Vec<[Corner; 3]>,
    ) -> Result<()> {
        let corners: Vec<Corner> =
            statement.words().map(|word| self.corner(word, smoothing_group)).collect::<Result<_>>()?;
        if corners.len() < 3 {
            fail!("a face needs 3 corners, but this has {}", corners.len());
        }
        let first = self.positions[corners[0].position];
        let outline: Vec<DVec3> = corners.iter().map(|corner| self.positions[corner.position] - first).collect();
        let area: DVec3 = outline.windows(2).map(|edge| edge[0].cross(edge[1])).sum();
        for corner in &corners {
            if let Normal::Smooth(group) = corner.normal {
                *self.smooth_normals.entry((corner.position, group)).or_default() += area;
            }
        }
        triangles.extend(triangulate(&outline, area).into_iter().map(|triangle| triangle.map(|index| corners[index])));
        Ok(())
    }

    fn corner(&self, word: &str, smoothing_group: u32) -> Result<Corner> {
        let mut parts = word.split('/');
        let mut next = |count: usize, kind: &str| {
            parts.next().filter(|part| !part.is_empty()).map(|part| resolve(part, count, kind)).transpose()
        };
        let position = next(self.positions.len(), "vertex")?
            .ok_or_else(|| Fault::new(format_args!("\"{word}\" names no vertex")))?;
        let uv = next(self.uvs.len(), "texture coordinate")?;
        let computed = if smoothing_group == 0 { Normal::Flat } else { Normal::Smooth(smoothing_group) };
        Ok(Corner { position, uv, normal: next(self.normals.len(), "normal")?.map_or(computed, Normal::Given) })
    }

    pub fn surface(&self, triangles: &[[Corner; 3]]) -> Surface {
        let mut surface = Surface::default();
        let mut indices: HashMap<Corner, u32> = HashMap::new();
        for triangle in triangles {
            let triangle = triangle.map(|corner| {
                *indices.entry(corner).or_insert_with(|| {
                    surface.positions.push(self.positions[corner.position]);
                    surface.colors.push(self.colors[corner.position]);
                    surface.uvs.push(corner.uv.map_or(Vec2::ZERO, |uv| self.uvs[uv]));
                    surface.normals.push(match corner.normal {
                        Normal::Given(index) => self.normals[index],
                        Normal::Smooth(group) => {
                            self.smooth_normals[&(corner.position, group)].normalize_or_zero().as_vec3()
                        }
                        Normal::Flat => Vec3::ZERO,
                    });
                    surface.positions.len() as u32 - 1
                })
            });
            surface.triangles.push(triangle);
        }
        surface
    }
}

/// Indices count from 1, or back from the latest if negative.
fn resolve(word: &str, count: usize, kind: &str) -> Result<usize> {
    let number: isize = word.parse().map_err(|_| Fault::new(format_args!("\"{word}\" is not an index")))?;
    let index = if number < 0 { count.checked_add_signed(number) } else { number.unsigned_abs().checked_sub(1) };
    let missing = || Fault::new(format_args!("there is no {kind} {number}: {count} have been given so far"));
    index.filter(|&index| index < count).ok_or_else(missing)
}

/// A fan where that covers the polygon; otherwise ear clipping in its plane.
fn triangulate(outline: &[DVec3], area: DVec3) -> Vec<[usize; 3]> {
    let faces_back = |&[a, b, c]: &[usize; 3]| (outline[b] - outline[a]).cross(outline[c] - outline[a]).dot(area) < 0.0;
    let fan: Vec<[usize; 3]> = (2..outline.len()).map(|last| [0, last - 1, last]).collect();
    let Some(normal) = area.try_normalize().filter(|_| fan.iter().any(faces_back)) else {
        return fan;
    };
    let (across, up) = normal.any_orthonormal_pair();
    let mut corners: Vec<usize> = Vec::new();
    Earcut::new().earcut(outline.iter().map(|point| [point.dot(across), point.dot(up)]), &[], &mut corners);
    corners.as_chunks().0.iter().map(|&[a, b, c]| if faces_back(&[a, b, c]) { [a, c, b] } else { [a, b, c] }).collect()
}
