//! The engine's axes and units, and the way between them and the library's.

use glam::{DMat3, DVec3};

use crate::boundary::{Failure, Growable, Result, choice};

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BoomcamVector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// A rotation, as the engine itself writes it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BoomcamQuaternion {
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub w: f64,
}

/// A number that may be left out.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BoomcamOptional {
    pub is_set: u32,
    pub value: f64,
}

impl BoomcamOptional {
    pub(crate) fn get(self) -> Option<f64> {
        (self.is_set != 0).then_some(self.value)
    }
}

#[repr(u32)]
#[derive(Clone, Copy)]
#[expect(clippy::enum_variant_names, reason = "these are the usual names")]
pub enum BoomcamAxes {
    /// Godot and Bevy. Forward is -Z.
    YUpRightHanded = 0,
    /// Unity. Forward is +Z.
    YUpLeftHanded = 1,
    /// Blender. Forward is +Y.
    ZUpRightHanded = 2,
    /// Unreal. Forward is +X.
    ZUpLeftHanded = 3,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BoomcamOptions {
    pub size: u32,
    /// A BoomcamAxes.
    pub axes: u32,
    /// 1 where the unit is a metre, and 0.01 in Unreal.
    pub metres_per_unit: f64,
}

// SAFETY: It is only numbers.
unsafe impl Growable for BoomcamOptions {
    const NAME: &str = "BoomcamOptions";
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, metres_per_unit) + size_of::<f64>();
}

#[derive(Clone, Copy)]
pub(crate) struct Space {
    engine_from_library: DMat3,
    metres_per_unit: f64,
}

impl Space {
    pub fn new(BoomcamOptions { axes, metres_per_unit, .. }: BoomcamOptions) -> Result<Self> {
        use BoomcamAxes::*;
        if !(1e-6..=1e6).contains(&metres_per_unit) {
            let message = format!("metres_per_unit is {metres_per_unit}, but must be 0.000001 to 1000000");
            return Err(Failure::out_of_range(message));
        }
        let [right, up, forward] =
            match choice("axes", axes, &[YUpRightHanded, YUpLeftHanded, ZUpRightHanded, ZUpLeftHanded])? {
                YUpRightHanded => [DVec3::X, DVec3::Y, DVec3::NEG_Z],
                YUpLeftHanded => [DVec3::X, DVec3::Y, DVec3::Z],
                ZUpRightHanded => [DVec3::X, DVec3::Z, DVec3::Y],
                ZUpLeftHanded => [DVec3::Y, DVec3::Z, DVec3::X],
            };
        Ok(Self { engine_from_library: DMat3::from_cols(right, up, -forward), metres_per_unit })
    }

    pub fn length_in(&self, units: f64) -> f64 {
        units * self.metres_per_unit
    }

    pub fn length_out(&self, metres: f64) -> f64 {
        metres / self.metres_per_unit
    }

    pub fn direction_in(&self, BoomcamVector { x, y, z }: BoomcamVector) -> [f64; 3] {
        (self.engine_from_library.transpose() * DVec3::new(x, y, z)).into()
    }

    pub fn direction_out(&self, direction: impl Into<DVec3>) -> BoomcamVector {
        let DVec3 { x, y, z } = self.engine_from_library * direction.into();
        BoomcamVector { x, y, z }
    }

    /// It serves for offsets and velocities too.
    pub fn point_in(&self, point: BoomcamVector) -> [f64; 3] {
        self.direction_in(point).map(|units| self.length_in(units))
    }

    pub fn point_out(&self, point: [f64; 3]) -> BoomcamVector {
        self.direction_out(point.map(|metres| self.length_out(metres)))
    }

    /// A change of handedness reverses the turn about an axis.
    pub fn rotation_in(&self, BoomcamQuaternion { x, y, z, w }: BoomcamQuaternion) -> [f64; 4] {
        let axis = DVec3::from(self.direction_in(BoomcamVector { x, y, z }));
        (axis * self.engine_from_library.determinant()).extend(w).into()
    }
}

#[cfg(test)]
mod tests {
    use glam::DQuat;

    use super::*;

    #[test]
    fn a_rotation_does_the_same_to_a_vector_on_either_side() {
        let turn = DQuat::from_scaled_axis(DVec3::new(0.3, -1.1, 0.7));
        let vector = DVec3::new(1.0, 2.0, 3.0);
        for axes in 0..4 {
            let space = Space::new(BoomcamOptions { size: 0, axes, metres_per_unit: 1.0 }).unwrap();
            let inward = |DVec3 { x, y, z }| DVec3::from(space.direction_in(BoomcamVector { x, y, z }));
            let [x, y, z, w] = turn.to_array();
            let turned = DQuat::from_array(space.rotation_in(BoomcamQuaternion { x, y, z, w })) * inward(vector);
            assert!(turned.abs_diff_eq(inward(turn * vector), 1e-12), "{axes}");
        }
    }
}
