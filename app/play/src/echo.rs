//! The echo pawn: your body as others would see it. Its facing comes only from the wire's bytes, late by a set delay.

use std::collections::VecDeque;

use boomcam_camera::declare::settings;
use boomcam_camera::wire::{self, RemoteFacing};
use boomcam_camera::{Error, View};

use crate::{Pawn, Settings};

const PAWN_ID: u32 = 1;

settings! {
    EchoSettings {
        /// Shows a second body: yours as other players would see it, from the bytes that a network would carry.
        enabled: bool = false;
        /// How late those bytes arrive. Raising it puts the echo farther behind.
        delay_seconds: f64 = 0.3, 0.0..=10.0 "s";
        /// How far along X the echo is drawn from your path, so that it is not inside you when you stand still. Raising
        /// it moves the echo toward +X.
        offset: f64 = 1.2, -20.0..=20.0 "m";
    }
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
