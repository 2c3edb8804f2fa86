//! Scalar maths that gives the same bits on every platform.

pub use libm::{
    atan2f as atan2, cosf as cos, expf as exp, logf as ln, powf as pow, sinf as sin, tanf as tan,
};
use std::f32::consts::{PI, TAU};

/// One metre a second, in kilometres an hour.
pub const KMH_PER_MPS: f32 = 3.6;

#[inline]
pub fn square(x: f32) -> f32 {
    x * x
}

#[inline]
pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// Eases from 0 at `from` to 1 at `to`, and is constant beyond both. `from` may be the larger.
pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Returns the same angle between -π and π.
pub fn wrap_angle(radians: f32) -> f32 {
    (radians + PI).rem_euclid(TAU) - PI
}

/// Moves `value` towards `target` by at most `max_step`.
#[inline]
pub fn move_towards(value: f32, target: f32, max_step: f32) -> f32 {
    value + (target - value).clamp(-max_step, max_step)
}

/// Interpolates a table of 24 hourly values at any hour, wrapping at midnight.
pub fn interpolate_hourly(table: &[f32; 24], hour: f32) -> f32 {
    let index = hour as usize;
    lerp(table[index % 24], table[(index + 1) % 24], hour.fract())
}
