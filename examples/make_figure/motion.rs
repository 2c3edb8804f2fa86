//! The walk, the idle, the jog and the ride. Feet are placed on the ground and the legs solved to reach them.

use crate::skeleton::{CHEST, FOOT, FOREARM, HEAD, JOINTS, SHIN, SIDES, THIGH, UPPER_ARM};
use glam::{Quat, Vec2, Vec3};
use libm::{acosf, atan2f, cosf, sinf};
use std::f32::consts::{PI, TAU};

/// The ground covered in two steps.
const CYCLE_M: f32 = 1.44;
/// The share of the cycle that a foot spends on the ground.
const STANCE: f32 = 0.6;
const BONE_M: f32 = 0.42;
/// From the heel and from the toe to the ankle, ahead and up.
const FROM_HEEL: Vec2 = Vec2::new(0.07, 0.08);
const FROM_TOE: Vec2 = Vec2::new(-0.17, 0.08);

pub struct Pose {
    pub hips: Vec3,
    /// Each joint's, within its parent.
    pub rotations: [Quat; JOINTS.len()],
}

/// The pose at a share of the cycle.
pub type Clip = fn(f32) -> Pose;

/// The ankle (ahead, up) and the foot's downward pitch, while it rolls from heel to toe.
fn planted(time: f32) -> (Vec2, f32) {
    let lift = ((time - 0.33) / (STANCE - 0.33)).max(0.0);
    let pitch = 0.85 * lift * lift - 0.28 * (1.0 - time / 0.1).max(0.0);
    let lever = if pitch > 0.0 { FROM_TOE } else { FROM_HEEL };
    (
        Vec2::new(0.35 - CYCLE_M * time - lever.x, 0.0) + Vec2::from_angle(-pitch).rotate(lever),
        pitch,
    )
}

fn foot(time: f32) -> (Vec2, f32) {
    if time <= STANCE {
        return planted(time);
    }
    let swing = (time - STANCE) / (1.0 - STANCE);
    let eased = 0.5 - 0.5 * cosf(PI * swing);
    let (from, from_pitch) = planted(STANCE);
    let (to, to_pitch) = planted(0.0);
    (
        from.lerp(to, eased) + Vec2::Y * 0.045 * sinf(PI * swing),
        from_pitch + (to_pitch - from_pitch) * eased,
    )
}

impl Pose {
    fn standing(hips: Vec3) -> Self {
        Self {
            hips,
            rotations: [Quat::IDENTITY; JOINTS.len()],
        }
    }

    /// Bends a leg of two equal bones so that its ankle is at `ankle`, under its own hip at rest.
    fn reach(&mut self, side: usize, (ankle, pitch): (Vec2, f32)) {
        let leg = ankle - Vec2::new(self.hips.x, self.hips.z);
        let bend = acosf((leg.length() / (2.0 * BONE_M)).min(1.0));
        let back = atan2f(-leg.x, -leg.y);
        self.rotations[THIGH[side]] =
            Quat::from_rotation_x(self.hips.y / leg.y) * Quat::from_rotation_y(back - bend);
        self.rotations[SHIN[side]] = Quat::from_rotation_y(2.0 * bend);
        self.rotations[FOOT[side]] = Quat::from_rotation_y(pitch - back - bend);
    }

    fn swing_arm(&mut self, side: usize, back: f32, elbow: f32) {
        self.rotations[UPPER_ARM[side]] = Quat::from_rotation_y(back);
        self.rotations[FOREARM[side]] = Quat::from_rotation_y(-elbow);
    }
}

pub fn walk(time: f32) -> Pose {
    let raw_tick = cosf(TAU * time);
    let mut pose = Pose::standing(Vec3::new(
        0.0,
        0.014 * sinf(TAU * time),
        0.893 + 0.021 * cosf(2.0 * TAU * (time - 0.28)),
    ));
    for (side, sign) in SIDES.into_iter().enumerate() {
        pose.reach(side, foot((time + 0.5 * side as f32) % 1.0));
        pose.swing_arm(
            side,
            0.06 + 0.3 * sign * raw_tick,
            0.34 - 0.17 * sign * raw_tick,
        );
    }
    pose.rotations[CHEST] = Quat::from_rotation_z(0.08 * raw_tick) * Quat::from_rotation_y(0.04);
    pose.rotations[HEAD] = Quat::from_rotation_z(-0.07 * raw_tick);
    pose
}

/// Shifts the weight, breathes and looks about.
pub fn idle(time: f32) -> Pose {
    let sway = sinf(TAU * time);
    let mut pose = Pose::standing(Vec3::new(0.0, 0.022 * sway, 0.915));
    for (side, sign) in SIDES.into_iter().enumerate() {
        pose.reach(side, (Vec2::new(0.045 * sign, FROM_HEEL.y), 0.0));
        pose.swing_arm(side, 0.04 + 0.03 * sign * sway, 0.22);
    }
    pose.rotations[CHEST] =
        Quat::from_rotation_x(0.03 * sway) * Quat::from_rotation_y(0.012 * sinf(2.0 * TAU * time));
    pose.rotations[HEAD] = Quat::from_rotation_z(0.4 * sinf(TAU * time + 1.0));
    pose
}

/// Both feet leave the ground between steps.
pub fn jog(time: f32) -> Pose {
    const CYCLE_M: f32 = 2.1;
    const STANCE: f32 = 0.34;
    let planted = |time: f32| {
        let lift = ((time - 0.14) / (STANCE - 0.14)).max(0.0);
        let pitch = 0.9 * lift * lift;
        (
            Vec2::new(0.24 - CYCLE_M * time - FROM_TOE.x, 0.0)
                + Vec2::from_angle(-pitch).rotate(FROM_TOE),
            pitch,
        )
    };
    let foot = |time: f32| {
        let swing = ((time - STANCE) / (1.0 - STANCE)).max(0.0);
        let (from, pitch) = planted(time.min(STANCE));
        let eased = 0.5 - 0.5 * cosf(PI * swing);
        let arc = sinf(PI * swing).max(0.0).sqrt() * (0.3 - 0.22 * swing);
        (
            from.lerp(planted(0.0).0, eased) + Vec2::new(-0.06 * sinf(TAU * swing), arc),
            pitch * (1.0 - eased),
        )
    };
    let raw_tick = cosf(TAU * (time + 0.08));
    let mut pose = Pose::standing(Vec3::new(
        0.0,
        0.0,
        0.875 - 0.03 * cosf(2.0 * TAU * (time - 0.16)),
    ));
    for (side, sign) in SIDES.into_iter().enumerate() {
        pose.reach(side, foot((time + 0.5 * side as f32) % 1.0));
        pose.swing_arm(
            side,
            0.2 + 0.5 * sign * raw_tick,
            1.5 - 0.15 * sign * raw_tick,
        );
    }
    pose.rotations[CHEST] = Quat::from_rotation_z(0.13 * raw_tick) * Quat::from_rotation_y(0.15);
    pose.rotations[HEAD] = Quat::from_rotation_z(-0.12 * raw_tick) * Quat::from_rotation_y(-0.1);
    pose
}

/// One turn of the pedals, on the bicycle of `mesh/models/bicycle.rs`.
pub fn ride(time: f32) -> Pose {
    let mut pose = Pose::standing(Vec3::new(-0.24, 0.0, 1.0));
    for (side, sign) in SIDES.into_iter().enumerate() {
        pose.reach(
            side,
            (
                Vec2::new(-0.17, 0.39) + Vec2::from_angle(-TAU * time) * 0.16 * sign,
                0.15,
            ),
        );
        pose.swing_arm(side, -1.2, 0.25);
    }
    pose.rotations[CHEST] = Quat::from_rotation_y(0.62);
    pose.rotations[HEAD] = Quat::from_rotation_y(-0.45);
    pose
}
