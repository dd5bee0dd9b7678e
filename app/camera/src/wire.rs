//! The body's facing on the wire, for a networked game.
//!
//! The facing is a drawing fact only, and costs nothing until it matters: it is an optional tail of the input message
//! and of the snapshot, absent while the body faces its aim. An angle is a little-endian `u16` of a full turn.
//!
//! | Tail | Bytes |
//! |---|---|
//! | Input | None, or the angle |
//! | Snapshot | None, or a one-byte count, then each pawn's little-endian `u32` id and its angle |

use crate::ease::{ease, ease_angle, wrap_degrees};
use crate::error::{Error, HUGE, check, check_finite};
use crate::settings::ThirdPerson;

const STEPS_PER_DEGREE: f64 = 65_536.0 / 360.0;
const PAWN_BYTES: usize = 6;

/// The tail for this frame's input message, or `None` while the facing is near enough to the yaw that the
/// message itself carries.
pub fn input_tail(facing: f64, aim_yaw: f64, settings: &ThirdPerson) -> Option<[u8; 2]> {
    (wrap_degrees(facing - aim_yaw).abs() > settings.facing_send_degrees).then(|| encode(facing))
}

/// The facing in an input message's tail, which is all the bytes after the message proper.
pub fn read_input_tail(tail: &[u8]) -> Result<Option<f64>, Error> {
    match *tail {
        [] => Ok(None),
        [low, high] => Ok(Some(decode([low, high]))),
        _ => Err(Error::TailLength { found: tail.len(), expected: 2 }),
    }
}

/// Appends the tail for the pawns, at most 255, that sent a facing: each one's id and facing. For none it adds nothing.
pub fn write_snapshot_tail(pawns: &[(u32, f64)], snapshot: &mut Vec<u8>) -> Result<(), Error> {
    check("the count of pawns", pawns.len() as f64, 0.0, u8::MAX.into())?;
    pawns.iter().try_for_each(|&(_, facing)| check_finite("facing", &[facing]))?;
    snapshot.extend((!pawns.is_empty()).then_some(pawns.len() as u8));
    for &(id, facing) in pawns {
        snapshot.extend(id.to_le_bytes().into_iter().chain(encode(facing)));
    }
    Ok(())
}

/// Each pawn's id and facing in a snapshot's tail.
pub fn read_snapshot_tail(tail: &[u8]) -> Result<impl Iterator<Item = (u32, f64)>, Error> {
    let expected = tail.first().map_or(0, |&count| 1 + PAWN_BYTES * usize::from(count));
    if tail.len() != expected {
        return Err(Error::TailLength { found: tail.len(), expected });
    }
    let pawns = tail.get(1..).unwrap_or_default().as_chunks::<PAWN_BYTES>().0;
    Ok(pawns.iter().map(|&[a, b, c, d, low, high]| (u32::from_le_bytes([a, b, c, d]), decode([low, high]))))
}

/// The way to draw another player's body.
#[derive(Clone, Copy, Debug, Default)]
pub struct RemoteFacing {
    /// The facing last drawn, and how far that was from the aim.
    drawn: Option<(f64, f64)>,
}

impl RemoteFacing {
    /// The yaw to draw. It blends toward the `facing` received and, when there is none, glides back to `aim_yaw`.
    pub fn update(&mut self, aim_yaw: f64, facing: Option<f64>, settings: &ThirdPerson, dt: f64) -> Result<f64, Error> {
        check_finite("yaw", &[aim_yaw, facing.unwrap_or_default()])?;
        check("dt", dt, 0.0, HUGE)?;
        let rate = settings.facing_turn_rate;
        check("facing_turn_rate", rate, 0.0, HUGE)?;
        let yaw = match (self.drawn, facing) {
            (None, _) => wrap_degrees(facing.unwrap_or(aim_yaw)),
            (Some((drawn, _)), Some(facing)) => ease_angle(drawn, facing, rate, dt),
            (Some((_, off_aim)), None) => wrap_degrees(aim_yaw + ease(off_aim, 0.0, rate, dt)),
        };
        self.drawn = Some((yaw, wrap_degrees(yaw - aim_yaw)));
        Ok(yaw)
    }
}

fn encode(degrees: f64) -> [u8; 2] {
    ((wrap_degrees(degrees) * STEPS_PER_DEGREE).round() as i32 as u16).to_le_bytes()
}

fn decode(bytes: [u8; 2]) -> f64 {
    wrap_degrees(f64::from(u16::from_le_bytes(bytes)) / STEPS_PER_DEGREE)
}
