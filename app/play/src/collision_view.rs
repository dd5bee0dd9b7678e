//! The level as the camera and the player meet it: each surface's class, a scene that is coloured by class, and the
//! surface under a click.

use boomcam_physics::{MoverKind, Triangle};
use boomcam_scene::{
    Alpha, Behaviour, Bounds, DrawList, Instance, Material, Prop, PropDraw, Roles, Scene, linear_from_srgb,
};
use glam::{DAffine3, DVec3, Vec3};

use crate::movers;

/// The opacity of a surface that is not drawn in play, or can be seen through.
const GHOST_OPACITY: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurfaceClass {
    Solid,
    /// Solid, but `anticipate` stays behind it.
    SeeThrough,
    IgnoredByCamera,
    Scenery,
    UndrawnSolid,
    CameraBlocker,
    PlayerBlocker,
}

impl SurfaceClass {
    pub const ALL: [Self; 7] = [
        Self::Solid,
        Self::SeeThrough,
        Self::IgnoredByCamera,
        Self::Scenery,
        Self::UndrawnSolid,
        Self::CameraBlocker,
        Self::PlayerBlocker,
    ];

    fn of(roles: Roles, is_see_through: bool) -> Self {
        match (roles.drawn, roles.stops_camera, roles.stops_player) {
            (true, true, _) if is_see_through => Self::SeeThrough,
            (true, true, _) => Self::Solid,
            (true, false, true) => Self::IgnoredByCamera,
            (_, false, false) => Self::Scenery,
            (false, true, true) => Self::UndrawnSolid,
            (false, true, false) => Self::CameraBlocker,
            (false, false, true) => Self::PlayerBlocker,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Solid => "Stops the camera and the player",
            Self::SeeThrough => "Solid, but see-through",
            Self::IgnoredByCamera => "Ignored by the camera",
            Self::Scenery => "Stops nothing",
            Self::UndrawnSolid => "Undrawn: stops both",
            Self::CameraBlocker => "Undrawn: stops the camera",
            Self::PlayerBlocker => "Undrawn: stops the player",
        }
    }

    /// In sRGB.
    pub fn color(self) -> [u8; 3] {
        match self {
            Self::Solid => [190, 190, 190],
            Self::SeeThrough => [90, 225, 230],
            Self::IgnoredByCamera => [70, 125, 245],
            Self::Scenery => [95, 190, 95],
            Self::UndrawnSolid => [255, 160, 40],
            Self::CameraBlocker => [255, 60, 60],
            Self::PlayerBlocker => [190, 110, 255],
        }
    }

    fn material(self) -> Material {
        let color = Vec3::from(self.color().map(|channel| linear_from_srgb(f32::from(channel) / 255.0)));
        let plain = Material { grid: true, double_sided: true, ..Material::plain(color) };
        match self {
            Self::Solid | Self::IgnoredByCamera | Self::Scenery => plain,
            _ => Material { base_color: color.extend(GHOST_OPACITY), alpha: Alpha::Blend, ..plain },
        }
    }
}

/// A prop's roles follow from what it does, and not from its instances.
fn roles_of_prop(prop: &Prop, scene: &Scene) -> (Roles, SurfaceClass) {
    let kind = movers::kind_of(prop, scene);
    let stops_player = matches!(prop.behaviour, Behaviour::Crate | Behaviour::Door { .. });
    let stops_camera = matches!(kind, Some(MoverKind::Door | MoverKind::Grille));
    let roles = Roles { stops_player, stops_camera, ..Roles::SOLID };
    (roles, SurfaceClass::of(roles, kind == Some(MoverKind::Grille)))
}

/// The same props and nodes as `scene`, with every instance drawn in the colour of its class.
pub fn colored_by_class(scene: &Scene) -> Scene {
    let is_see_through = scene.see_through_test();
    let colored = |instance: &Instance, class: SurfaceClass| Instance {
        material: class as usize,
        roles: Roles { drawn: true, casts_shadow: false, ..instance.roles },
        ..instance.clone()
    };
    let of_level = |instance: &Instance| colored(instance, SurfaceClass::of(instance.roles, is_see_through(instance)));
    let of_prop = |prop: &Prop| {
        let (_, class) = roles_of_prop(prop, scene);
        Prop { instances: prop.instances.iter().map(|instance| colored(instance, class)).collect(), ..prop.clone() }
    };
    let mut shapes = scene.shapes.clone();
    for vertex in shapes.iter_mut().flat_map(|shape| &mut shape.vertices) {
        vertex.color = [u16::MAX; 4];
    }
    Scene {
        shapes,
        instances: scene.instances.iter().map(of_level).collect(),
        materials: SurfaceClass::ALL.map(SurfaceClass::material).into(),
        props: scene.props.iter().map(of_prop).collect(),
        nodes: scene.nodes.clone(),
        ..Scene::default()
    }
}

/// A surface that a ray has met.
#[derive(Clone, Debug, PartialEq)]
pub struct Picked {
    /// Its node's name.
    pub name: String,
    pub roles: Roles,
    pub class: SurfaceClass,
    pub point: DVec3,
    /// The box round its instance.
    pub bounds: Bounds,
}

/// Whether the cutaway's hole has most of `point` in it. The shader's own edge is soft.
fn is_cut_away(point: DVec3, list: &DrawList) -> bool {
    let cut = &list.cutaway;
    let eye = &list.viewpoint;
    let depth = |at: DVec3| (at - eye.lens).dot(eye.forward());
    let centre = cut.lower.midpoint(cut.upper);
    let beside_body = eye.lens + (point - eye.lens) * depth(centre) / depth(point);
    let off_axis = [cut.lower, centre, cut.upper].map(|on_axis| on_axis.distance(beside_body));
    let is_in_front = point.y > cut.floor && depth(point) < depth(centre) - cut.depth_margin;
    is_in_front
        && off_axis.into_iter().any(|distance| distance < cut.strength * cut.radius * (1.0 - cut.softness / 2.0))
}

/// The first surface that `list` shows along the unit `direction`. Every triangle is tried, which is quick enough for a
/// click.
pub fn pick(scene: &Scene, list: &DrawList, from: DVec3, direction: DVec3, is_collision_view: bool) -> Option<Picked> {
    let draws = &list.props;
    let is_see_through = scene.see_through_test();
    let hit = |instance: &Instance, draw: Option<&PropDraw>| {
        if !(is_collision_view || instance.roles.drawn) || draw.is_some_and(|draw| !draw.is_shown) {
            return None;
        }
        let motion = draw.map_or(DAffine3::IDENTITY, |draw| draw.world_from_model);
        let shows_backs = is_collision_view || scene.materials[instance.material].double_sided;
        let moved = |corners: [DVec3; 3]| Triangle(corners.map(|corner| motion.transform_point3(corner)));
        let faces_ray = |triangle: &Triangle| shows_backs || triangle.scaled_normal().dot(direction) < 0.0;
        let triangles = instance.triangles(&scene.shapes).map(moved).filter(faces_ray);
        let distances = triangles.filter_map(|triangle| triangle.ray(from, direction));
        let distance =
            distances.filter(|&distance| !is_cut_away(from + direction * distance, list)).reduce(f64::min)?;
        Some(Picked {
            name: instance.name.clone(),
            roles: instance.roles,
            class: SurfaceClass::of(instance.roles, is_see_through(instance)),
            point: from + direction * distance,
            bounds: instance.bounds(&scene.shapes).transformed(motion),
        })
    };
    let draw_of = |instance: &Instance| draws.get(scene.props.len() + instance.node?);
    let mut hits: Vec<Picked> =
        scene.instances.iter().filter_map(|instance| hit(instance, draw_of(instance))).collect();
    for (prop, draw) in scene.props.iter().zip(draws) {
        let (roles, class) = roles_of_prop(prop, scene);
        let of_prop = prop.instances.iter().filter_map(|instance| hit(instance, Some(draw)));
        hits.extend(of_prop.map(|picked| Picked { name: prop.name.clone(), roles, class, ..picked }));
    }
    hits.into_iter().min_by(|a, b| from.distance(a.point).total_cmp(&from.distance(b.point)))
}
