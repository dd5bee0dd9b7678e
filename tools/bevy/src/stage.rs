//! The level, a sun, a body and a camera. Each effect is at the quality that is nearest boomcam's, or below it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use bevy::anti_alias::taa::TemporalAntiAliasing;
use bevy::asset::RecursiveDependencyLoadState;
use bevy::camera::{Hdr, RenderTarget};
use bevy::core_pipeline::prepass::DeferredPrepass;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap, ShadowFilteringMethod};
use bevy::math::cubic_splines::LinearSpline;
use bevy::pbr::{DefaultOpaqueRendererMethod, ScreenSpaceAmbientOcclusion, ScreenSpaceAmbientOcclusionQualityLevel};
use bevy::post_process::auto_exposure::{AutoExposure, AutoExposureCompensationCurve};
use bevy::post_process::bloom::Bloom;
use bevy::post_process::motion_blur::MotionBlur;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;

use crate::flight::{Flight, Frame};

const BODY_HEIGHT: f32 = 1.7;
const MID_GREY_STOPS: f32 = -2.5;

pub struct Stage {
    pub target: Handle<Image>,
    camera: Entity,
    sun: Entity,
    body: Entity,
}

impl Stage {
    /// Nothing is drawn until the level is all there.
    pub fn load(app: &mut App, level: &Path, flight: &Flight) -> Result<Self> {
        app.insert_resource(DefaultOpaqueRendererMethod::deferred());
        app.insert_resource(DirectionalLightShadowMap { size: flight.shadow_resolution });
        app.insert_resource(GlobalAmbientLight { brightness: 300.0, ..default() });
        app.insert_resource(ClearColor(Color::srgb(0.5, 0.7, 0.9)));
        spawn_level(app, level)?;

        let world = app.world_mut();
        let [width, height] = flight.size;
        let target = world.add_asset(Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None));
        let effects = (
            ScreenSpaceAmbientOcclusion { quality_level: ScreenSpaceAmbientOcclusionQualityLevel::Low, ..default() },
            TemporalAntiAliasing::default(),
            MotionBlur { shutter_angle: flight.shutter, ..default() },
            Bloom::default(),
            AutoExposure { compensation_curve: world.add_asset(exposure_compensation()?), ..default() },
            ShadowFilteringMethod::Hardware2x2,
            Tonemapping::AcesFitted,
        );
        let camera =
            (Camera3d::default(), RenderTarget::from(target.clone()), Hdr, Msaa::Off, DeferredPrepass, effects);
        let sun = (
            DirectionalLight { shadow_maps_enabled: true, illuminance: 2500.0, ..default() },
            Transform::default().looking_to(-Vec3::from(flight.to_sun), Vec3::Y),
        );
        let body = (
            Mesh3d(world.add_asset(Capsule3d::new(0.25, BODY_HEIGHT - 0.5))),
            MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::srgb(0.8, 0.4, 0.1))),
        );
        let camera = world.spawn(camera).id();
        Ok(Self { target, camera, sun: world.spawn(sun).id(), body: world.spawn(body).id() })
    }

    pub fn show(&self, world: &mut World, frame: &Frame, flight: &Flight) {
        let rotation = Quat::from_euler(EulerRot::YXZ, frame.yaw.to_radians(), frame.pitch.to_radians(), 0.0);
        let aspect_ratio = flight.size[0] as f32 / flight.size[1] as f32;
        let lens = PerspectiveProjection {
            fov: frame.fov.to_radians(),
            near: frame.near,
            far: 1e5,
            aspect_ratio,
            ..default()
        };
        let place = Transform::from_translation(frame.lens.into()).with_rotation(rotation);
        world.entity_mut(self.camera).insert((place, Projection::from(lens)));
        world
            .entity_mut(self.body)
            .insert(Transform::from_translation(Vec3::from(frame.feet) + Vec3::Y * BODY_HEIGHT / 2.0));

        // The same stretch of the view as boomcam's cascades cover, and the same first split.
        let reach = flight.shadow_distance + frame.distance;
        let cascades = CascadeShadowConfigBuilder {
            num_cascades: 4,
            minimum_distance: (frame.distance - flight.shadow_distance).max(frame.near),
            first_cascade_far_bound: frame.distance + 0.05 * reach,
            maximum_distance: frame.distance + reach,
            ..default()
        };
        world.entity_mut(self.sun).insert(cascades.build());
    }
}

/// With no curve, Bevy exposes the mean of every view to white. This aims at mid-grey instead, and makes up the same share
/// of a view's darkness as boomcam does. Both axes are in stops.
fn exposure_compensation() -> Result<AutoExposureCompensationCurve> {
    let point = |stops_from_grey: f32| vec2(MID_GREY_STOPS + stops_from_grey, MID_GREY_STOPS + 0.15 * stops_from_grey);
    Ok(AutoExposureCompensationCurve::from_curve(LinearSpline::new([point(-8.0), point(8.0)]))?)
}

fn spawn_level(app: &mut App, level: &Path) -> Result<()> {
    let assets = app.world().resource::<AssetServer>().clone();
    let scene = assets.load(GltfAssetLabel::Scene(0).from_asset(level.to_path_buf()));
    loop {
        match assets.recursive_dependency_load_state(&scene) {
            RecursiveDependencyLoadState::Loaded => break,
            RecursiveDependencyLoadState::Failed(error) => bail!("{}: {error}", level.display()),
            // Leaves the cores to the loaders.
            _ => std::thread::sleep(Duration::from_millis(10)),
        }
        app.update();
    }
    app.world_mut().spawn(WorldAssetRoot(scene));
    app.update();

    let world = app.world_mut();
    let mut its_own = world.query_filtered::<Entity, Or<(With<Camera>, With<DirectionalLight>)>>();
    for entity in its_own.iter(world).collect::<Vec<Entity>>() {
        world.despawn(entity);
    }
    // glTF's default material is a metal, which is black with nothing to mirror. The work is the same either way.
    for (_, material) in world.resource_mut::<Assets<StandardMaterial>>().iter_mut() {
        material.metallic = 0.0;
    }
    Ok(())
}
