//! The things in a level that move or answer the player.

use glam::DVec3;

use crate::{Bounds, Instance};

/// Props are wired by channel: buttons and triggers switch one, and doors and lamps follow it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Behaviour {
    /// Loose: it falls, tumbles and can be pushed.
    Crate,
    /// Each use flips its channel. It glows while that is on.
    Button { channel: usize },
    /// Its channel is on while the player stands in its box.
    Trigger { channel: usize },
    /// Slides by `travel` while its channel is on, and stops the player.
    Door { channel: usize, travel: DVec3 },
    /// Glows while its channel is on.
    Lamp { channel: usize },
}

#[derive(Clone, Debug)]
pub struct Prop {
    pub name: String,
    /// What is drawn for it, about the centre of its box. The instances move as one.
    pub instances: Vec<Instance>,
    /// Its box at rest.
    pub bounds: Bounds,
    pub behaviour: Behaviour,
    /// Version 1 of the script language had no such prop, and its scripts do not see it.
    pub is_addition: bool,
}
