//! The echo pawn: your body as others would see it. Its facing comes only from the wire's bytes, late by a set delay.

use std::collections::VecDeque;

use boomcam_camera::wire::{self, RemoteFacing};
use boomcam_camera::{Error, View};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use crate::{Pawn, Settings};

const PAWN_ID: u32 = 1;

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct EchoSettings {
    /// Shows a second body: yours as other players would see it, from the bytes that a network would carry.
    pub enabled: bool,
    /// How late those bytes arrive.
    #[default(0.3)]
    #[schemars(range(min = 0.0, max = 10.0), extend("unit" = "s"))]
    pub delay_seconds: f64,
    /// How far along X the echo is drawn from your path, so that it is not inside you when you stand still.
    #[default(1.2)]
    #[schemars(range(min = -20.0, max = 20.0), extend("unit" = "m"))]
    pub offset: f64,
}

struct Snapshot {
    sent: f64,
    /// Facing its aim, as a game's snapshot has it without the tail.
    pawn: Pawn,
    tail: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Echo {
    time: f64,
    /// The newest that has arrived, then those on their way.
    snapshots: VecDeque<Snapshot>,
    facing: RemoteFacing,
}

impl Echo {
    /// `None` until the first snapshot has arrived.
    pub fn update(&mut self, player: Pawn, view: &View, settings: &Settings, dt: f64) -> Result<Option<Pawn>, Error> {
        if !settings.echo.enabled {
            *self = Self::default();
            return Ok(None);
        }
        self.time += dt;
        let third_person = &settings.camera.third_person;
        if dt > 0.0 {
            let input_tail = wire::input_tail(view.facing, view.yaw, third_person);
            let on_server =
                wire::read_input_tail(input_tail.as_slice().as_flattened())?.map(|facing| (PAWN_ID, facing));
            let mut tail = Vec::new();
            wire::write_snapshot_tail(on_server.as_slice(), &mut tail)?;
            self.snapshots.push_back(Snapshot { sent: self.time, pawn: Pawn { facing: view.yaw, ..player }, tail });
        }

        let shown = self.time - settings.echo.delay_seconds + 1e-9;
        let arrived = self.snapshots.partition_point(|snapshot| snapshot.sent <= shown);
        self.snapshots.drain(..arrived.saturating_sub(1));
        let Some(latest) = self.snapshots.front().filter(|_| arrived > 0) else { return Ok(None) };
        let sent_facing =
            wire::read_snapshot_tail(&latest.tail)?.find(|&(id, _)| id == PAWN_ID).map(|(_, facing)| facing);
        let toward =
            |next: &Snapshot| latest.pawn.feet.lerp(next.pawn.feet, (shown - latest.sent) / (next.sent - latest.sent));
        Ok(Some(Pawn {
            feet: self.snapshots.get(1).map_or(latest.pawn.feet, toward) + glam::DVec3::X * settings.echo.offset,
            facing: self.facing.update(latest.pawn.facing, sent_facing, third_person, dt)?,
            ..latest.pawn
        }))
    }
}
