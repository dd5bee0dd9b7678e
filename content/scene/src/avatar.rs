//! The player's body.

use crate::{Image, Material, Model};

/// It stands on its zero and faces -Z.
#[derive(Clone, Debug)]
pub struct Avatar {
    pub model: Model,
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    /// The eye's height in the model's own units.
    pub eye_height: f64,
}
