//! Keeps the body visible: fades it as the camera nears, and cuts a hole in whatever hides it.
//!
//! Both are a dithered discard, in an extension of the standard material. Each mesh of the level or of a followed body has
//! its standard material swapped for an extended copy.

use std::collections::HashMap;

use bevy_app::{App, PostUpdate};
use bevy_asset::{Asset, AssetEvent, AssetId, Assets, Handle, uuid_handle};
use bevy_ecs::prelude::*;
use bevy_material::AlphaMode;
use bevy_math::{Vec3, Vec4};
use bevy_mesh::MeshVertexBufferLayoutRef;
use bevy_pbr::{
    ExtendedMaterial, MaterialExtension, MaterialExtensionKey, MaterialExtensionPipeline, MaterialPlugin,
    MeshMaterial3d, StandardMaterial,
};
use bevy_reflect::TypePath;
use bevy_render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy_shader::{Shader, ShaderDefVal, ShaderRef};
use boomcam_camera::{Cutaway, View, narrow};

use crate::hierarchy::{Role, Roles};
use crate::{BoomcamSystems, ThirdPersonCamera};

const SHADER: Handle<Shader> = uuid_handle!("5b0e7f52-63c1-4a8e-9d27-c41f0a6be3d9");

/// The standard material, with the fade and the cutaway.
pub type RevealMaterial = ExtendedMaterial<StandardMaterial, Reveal>;

/// The material extension that fades the body and cuts the hole. The plugin fills it in.
#[derive(Asset, AsBindGroup, TypePath, Clone, Debug, Default, PartialEq)]
pub struct Reveal {
    /// The cutaway's six rows, and then the camera's position with how much of the surface has faded.
    #[uniform(100)]
    rows: [Vec4; 7],
}

/// The standard material that this mesh had. Edits to that still show. To change to another, insert a new `MeshMaterial3d`.
#[derive(Component, Clone, Debug)]
pub struct OriginalMaterial(pub Handle<StandardMaterial>);

/// The role that a mesh's copy was made for.
#[derive(Component)]
struct SwappedAs(Role);

impl Reveal {
    /// A surface that is whole gets zeros, so that its material is not sent to the GPU again at every move of the camera.
    fn new(view: &View, role: Role) -> Self {
        let lens: Vec3 = narrow(view.lens);
        let mut rows = [Vec4::ZERO; 7];
        if role == Role::Level && view.cutaway.strength > 0.0 {
            rows[..6].copy_from_slice(&view.cutaway.uniform(view.lens).map(Vec4::from));
            rows[6] = lens.extend(0.0);
        } else if role != Role::Level && view.body_opacity < 1.0 {
            rows[6] = lens.extend(1.0 - view.body_opacity as f32);
        }
        Self { rows }
    }
}

impl MaterialExtension for Reveal {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn prepass_fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn deferred_fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    /// This shader's prepass writes normals without the normal map, so the main pass must work out its own.
    fn specialize(
        _: &MaterialExtensionPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialExtensionKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.retain(|define| *define != ShaderDefVal::from("LOAD_PREPASS_NORMALS"));
        }
        Ok(())
    }
}

/// The extended copies, by their original and their role. The meshes hold them alive.
#[derive(Resource, Default)]
struct Copies(HashMap<(AssetId<StandardMaterial>, Role), AssetId<RevealMaterial>>);

pub(crate) fn build(app: &mut App) {
    let Some(mut shaders) = app.world_mut().get_resource_mut::<Assets<Shader>>() else {
        log::warn!("nothing will fade or be cut away: add BoomcamPlugin after DefaultPlugins");
        return;
    };
    let source = [include_str!("reveal.wgsl"), Cutaway::WGSL].concat();
    // Only a handle that holds an index can be stale.
    _ = shaders.insert(&SHADER, Shader::from_wgsl(source, "boomcam/reveal.wgsl"));
    app.add_plugins(MaterialPlugin::<RevealMaterial>::default()).init_resource::<Copies>();
    app.add_systems(PostUpdate, (restore_materials, swap_materials).chain().before(BoomcamSystems::Follow));
    app.add_systems(PostUpdate, update_copies.after(BoomcamSystems::Follow).before(bevy_asset::AssetEventSystems));
}

/// Bevy runs a prepass's fragment shader only for a material that may discard, and a mask at 0 discards nothing itself.
fn able_to_discard(original: &StandardMaterial) -> StandardMaterial {
    let alpha_mode = if original.alpha_mode == AlphaMode::Opaque { AlphaMode::Mask(0.0) } else { original.alpha_mode };
    StandardMaterial { alpha_mode, ..original.clone() }
}

/// A mesh whose role has changed, as when the camera follows another body, gets its own material back to be swapped afresh.
fn restore_materials(
    mut commands: Commands,
    meshes: Query<(Entity, &OriginalMaterial, &SwappedAs, Has<MeshMaterial3d<StandardMaterial>>)>,
    roles: Roles,
) {
    for (entity, OriginalMaterial(original), &SwappedAs(role), has_new_material) in &meshes {
        if roles.of(entity) != role {
            let mut entity = commands.entity(entity);
            entity.try_remove::<(MeshMaterial3d<RevealMaterial>, OriginalMaterial, SwappedAs)>();
            if !has_new_material {
                entity.try_insert(MeshMaterial3d(original.clone()));
            }
        }
    }
}

fn swap_materials(
    mut commands: Commands,
    meshes: Query<(Entity, &MeshMaterial3d<StandardMaterial>)>,
    cameras: Query<(), With<ThirdPersonCamera>>,
    roles: Roles,
    originals: Res<Assets<StandardMaterial>>,
    mut extended: ResMut<Assets<RevealMaterial>>,
    mut copies: ResMut<Copies>,
) {
    // Until there is a camera, a body cannot be told from the level.
    for (entity, MeshMaterial3d(handle)) in meshes.iter().filter(|_| !cameras.is_empty()) {
        let role = roles.of(entity);
        let Some(original) = originals.get(handle).filter(|_| role != Role::Ignored) else { continue };
        let known = copies.0.get(&(handle.id(), role)).and_then(|&id| extended.get_strong_handle(id));
        let copy = known.unwrap_or_else(|| {
            extended.add(RevealMaterial { base: able_to_discard(original), extension: Reveal::default() })
        });
        copies.0.insert((handle.id(), role), copy.id());
        let swapped = (MeshMaterial3d(copy), OriginalMaterial(handle.clone()), SwappedAs(role));
        commands.entity(entity).try_remove::<MeshMaterial3d<StandardMaterial>>().try_insert(swapped);
    }
}

fn update_copies(
    cameras: Query<&ThirdPersonCamera>,
    originals: Res<Assets<StandardMaterial>>,
    mut edits: MessageReader<AssetEvent<StandardMaterial>>,
    mut extended: ResMut<Assets<RevealMaterial>>,
    mut copies: ResMut<Copies>,
) {
    let edits: Vec<&AssetEvent<StandardMaterial>> = edits.read().collect();
    copies.0.retain(|_, copy| extended.contains(*copy));
    for (&(original, role), &copy) in &copies.0 {
        // A material has room for one camera. A body's is the one that follows it, and the level's is the first.
        let follower = cameras.iter().find(|follower| role == Role::Level || role == Role::Body(follower.body));
        let view = follower.and_then(|follower| follower.camera.view());
        let reveal = view.map_or_else(Reveal::default, |view| Reveal::new(&view, role));
        let edited = originals.get(original).filter(|_| edits.iter().any(|edit| edit.is_modified(original)));
        let is_stale = edited.is_some() || extended.get(copy).is_some_and(|copy| copy.extension != reveal);
        if is_stale && let Some(mut copy) = extended.get_mut(copy) {
            copy.extension = reveal;
            if let Some(edited) = edited {
                copy.base = able_to_discard(edited);
            }
        }
    }
}
