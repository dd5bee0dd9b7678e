//! The level's meshes, as what stops the camera.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use bevy_app::{App, PostUpdate};
use bevy_asset::{AssetEvent, AssetId, Assets};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParamItem;
use bevy_math::Vec3;
use bevy_mesh::skinning::SkinnedMesh;
use bevy_mesh::{Mesh, Mesh3d, MeshTrianglesError, PrimitiveTopology};
use bevy_transform::TransformSystems;
use bevy_transform::prelude::*;
use boomcam_camera::{MeshWorld, widen};

use crate::Obstacles;
use crate::hierarchy::{Role, Roles};

/// Every `Mesh3d` stops the camera, shown or hidden, except skinned ones, the followed bodies, and whatever is
/// [`CameraIgnored`](crate::CameraIgnored). A change counts from the next frame.
///
/// The meshes that stand still share one tree, and the rest share another, which is built again whenever one of them moves.
/// A small newcomer, such as a bullet, joins the second. The first is built again when a large part of the level arrives, or when
/// one of its own meshes moves or goes. So for a large level that streams, ask a physics engine instead.
#[derive(Resource, Default)]
pub struct LevelMeshes {
    /// They are kept, since Bevy may drop a mesh's vertices once they are on the GPU.
    triangles: HashMap<AssetId<Mesh>, Vec<[Vec3; 3]>>,
    still: Group,
    moved: Group,
}

/// New meshes join the still ones if they have at least one triangle for this many of those.
const STILL_TRIANGLES_PER_NEW_ONE: usize = 20;

type Members = BTreeMap<Entity, (AssetId<Mesh>, GlobalTransform)>;

#[derive(Default)]
struct Group {
    members: Members,
    world: MeshWorld,
}

impl Group {
    fn refill(
        &mut self,
        members: Members,
        triangles: &HashMap<AssetId<Mesh>, Vec<[Vec3; 3]>>,
        edited: &[AssetId<Mesh>],
    ) {
        if members == self.members && !members.values().any(|(mesh, _)| edited.contains(mesh)) {
            return;
        }
        let placed = members.values().flat_map(|(mesh, transform)| {
            triangles[mesh].iter().map(|corners| corners.map(|corner| widen(transform.transform_point(corner))))
        });
        match MeshWorld::new(placed) {
            Ok(world) => self.world = world,
            Err(error) => log::warn!("the camera keeps its last copy of the level: {error}"),
        }
        self.members = members;
    }
}

impl Obstacles for LevelMeshes {
    type Param = Res<'static, Self>;

    fn build(app: &mut App) {
        app.init_resource::<Self>().add_systems(PostUpdate, gather.after(TransformSystems::Propagate));
    }

    fn world(level: &SystemParamItem<Self::Param>, _body: Entity) -> impl boomcam_camera::World {
        &**level
    }
}

/// A game can ask it too, to keep a simple player out of walls.
impl boomcam_camera::World for LevelMeshes {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        let still = self.still.world.sweep(from, direction, length, radius);
        self.moved.world.sweep(from, direction, still.unwrap_or(length), radius).or(still)
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        self.moved.world.room(at, self.still.world.room(at, limit))
    }
}

/// `Mesh::triangles` refuses a mesh with no indices, which is what Bevy makes of a glTF primitive with no normals.
fn triangles_of(mesh: &Mesh) -> Result<Vec<[Vec3; 3]>, MeshTrianglesError> {
    let corners_per_triangle = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => 3,
        PrimitiveTopology::TriangleStrip => 1,
        _ => return Ok(Vec::new()),
    };
    if mesh.try_indices_option()?.is_some() {
        return Ok(mesh.triangles()?.map(|triangle| triangle.vertices).collect());
    }
    let positions =
        mesh.try_attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3().ok_or(MeshTrianglesError::PositionsFormat)?;
    Ok(positions.array_windows().step_by(corners_per_triangle).map(|corners| corners.map(Vec3::from)).collect())
}

fn gather(
    mut level: ResMut<LevelMeshes>,
    entities: Query<(Entity, &Mesh3d, &GlobalTransform), Without<SkinnedMesh>>,
    roles: Roles,
    meshes: Res<Assets<Mesh>>,
    mut events: MessageReader<AssetEvent<Mesh>>,
) {
    let LevelMeshes { triangles, still, moved } = &mut *level;
    let read = |id: AssetId<Mesh>| {
        let corners = triangles_of(meshes.get(id)?);
        Some(
            corners
                .inspect_err(|error| log::warn!("the mesh {id} will not stop the camera: {error}"))
                .unwrap_or_default(),
        )
    };
    let mut edited = Vec::new();
    for event in events.read() {
        match *event {
            AssetEvent::Modified { id } if triangles.contains_key(&id) => {
                triangles.extend(read(id).map(|corners| (id, corners)));
                edited.push(id);
            }
            AssetEvent::Unused { id } => drop(triangles.remove(&id)),
            _ => {}
        }
    }

    let mut still_members = Members::new();
    let mut moved_members = Members::new();
    let mut newcomers = Members::new();
    for (entity, mesh, &transform) in entities.iter().filter(|&(entity, ..)| roles.of(entity) == Role::Level) {
        let mesh = mesh.id();
        if let Entry::Vacant(unread) = triangles.entry(mesh) {
            // It may still be loading.
            let Some(corners) = read(mesh) else { continue };
            unread.insert(corners);
        }
        let group = match still.members.get(&entity) {
            Some(&(_, before)) if before == transform && !edited.contains(&mesh) => &mut still_members,
            None if !moved.members.contains_key(&entity) => &mut newcomers,
            _ => &mut moved_members,
        };
        group.insert(entity, (mesh, transform));
    }
    let count = |members: &Members| members.values().map(|(mesh, _)| triangles[mesh].len()).sum::<usize>();
    if !newcomers.is_empty() && count(&newcomers) * STILL_TRIANGLES_PER_NEW_ONE >= count(&still_members) {
        still_members.append(&mut newcomers);
    }
    moved_members.append(&mut newcomers);
    still.refill(still_members, triangles, &edited);
    moved.refill(moved_members, triangles, &edited);
}
