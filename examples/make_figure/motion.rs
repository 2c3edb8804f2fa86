//! The figure's clips. Feet are placed on the ground, and the legs are solved
//! to reach them.
//!
//! A *phase* is a share of a clip's cycle, from 0 to 1. Angles are in radians.

use crate::skeleton::{
    CHEST, FOOT, FOREARM, HEAD, JOINTS, LEFT, RIGHT, SHIN, SIDES, Side, THIGH, UPPER_ARM,
};
use glam::{Quat, Vec2, Vec3};
use libm::{acosf, atan2f, cosf, sinf};
use std::f32::consts::{PI, TAU};

/// The ground covered in two steps.
const WALK_CYCLE_M: f32 = 1.44;
const JOG_CYCLE_M: f32 = 2.1;
/// The share of the cycle that a foot spends on the ground.
const WALK_STANCE: f32 = 0.6;
const JOG_STANCE: f32 = 0.34;
/// The length of the thigh, and of the shin.
const LEG_BONE_M: f32 = 0.42;
/// From the heel and from the toe to the ankle, ahead and up.
const HEEL_TO_ANKLE: Vec2 = Vec2::new(0.07, 0.08);
const TOE_TO_ANKLE: Vec2 = Vec2::new(-0.17, 0.08);

/// A looping animation.
pub struct Clip {
    pub name: &'static str,
    pub duration_s: f32,
    /// Returns the pose at a phase.
    pub pose_at: fn(f32) -> Pose,
}

#[rustfmt::skip]
pub const CLIPS: [Clip; 17] = [
    Clip { name: "walk", duration_s: 1.05, pose_at: walk_pose },
    Clip { name: "idle", duration_s: 5.0, pose_at: idle_pose },
    Clip { name: "jog", duration_s: 0.75, pose_at: jog_pose },
    Clip { name: "ride", duration_s: 1.0, pose_at: ride_pose },
    Clip { name: "sit", duration_s: 6.0, pose_at: sit_pose },
    Clip { name: "walk_texting", duration_s: 1.05, pose_at: |phase| texting(walk_pose(phase)) },
    Clip { name: "idle_texting", duration_s: 5.0, pose_at: |phase| texting(idle_pose(phase)) },
    Clip { name: "walk_ambling", duration_s: 1.05, pose_at: amble_pose },
    Clip { name: "idle_folded", duration_s: 5.0, pose_at: arms_folded_pose },
    Clip { name: "walk_pocketed", duration_s: 1.05, pose_at: |phase| pocketed(walk_pose(phase)) },
    Clip { name: "idle_pocketed", duration_s: 5.0, pose_at: |phase| pocketed(idle_pose(phase)) },
    Clip { name: "walk_talking", duration_s: 1.05, pose_at: |phase| gesturing(walk_pose(phase), 0.0) },
    Clip { name: "idle_talking", duration_s: 5.0, pose_at: |phase| gesturing(idle_pose(phase), phase) },
    Clip { name: "walk_pushing", duration_s: 1.05, pose_at: |phase| pushing(walk_pose(phase)) },
    Clip { name: "idle_pushing", duration_s: 5.0, pose_at: |phase| pushing(idle_pose(phase)) },
    Clip { name: "walk_leading", duration_s: 1.05, pose_at: |phase| leading(walk_pose(phase)) },
    Clip { name: "idle_leading", duration_s: 5.0, pose_at: |phase| leading(idle_pose(phase)) },
];

pub struct Pose {
    pub hips: Vec3,
    /// Each joint's rotation within its parent.
    pub rotations: [Quat; JOINTS.len()],
}

struct FootPose {
    /// Ahead and up, in metres.
    ankle: Vec2,
    /// How far the toe points down.
    pitch: f32,
}

impl Pose {
    /// Returns the rest pose, with the hips moved to this place.
    fn with_hips_at(hips: Vec3) -> Self {
        Self {
            hips,
            rotations: [Quat::IDENTITY; JOINTS.len()],
        }
    }

    /// Bends a leg of two equal bones so that its foot has this pose, under where its own hip is at
    /// rest.
    fn place_foot(&mut self, side: Side, foot: FootPose) {
        let hip_to_ankle = foot.ankle - Vec2::new(self.hips.x, self.hips.z);
        let half_knee_bend = acosf((hip_to_ankle.length() / (2.0 * LEG_BONE_M)).min(1.0));
        let back_swing = atan2f(-hip_to_ankle.x, -hip_to_ankle.y);
        let sideways_lean = Quat::from_rotation_x(self.hips.y / hip_to_ankle.y);
        self.rotations[THIGH[side.index]] =
            sideways_lean * Quat::from_rotation_y(back_swing - half_knee_bend);
        self.rotations[SHIN[side.index]] = Quat::from_rotation_y(2.0 * half_knee_bend);
        self.rotations[FOOT[side.index]] =
            Quat::from_rotation_y(foot.pitch - back_swing - half_knee_bend);
    }

    /// Moves a placed foot out from the body's middle, and turns its toe out.
    fn splay_leg(&mut self, side: Side, outward_m: f32, toe_out: f32) {
        let lean = Quat::from_rotation_x(side.sign * outward_m / (2.0 * LEG_BONE_M));
        self.rotations[THIGH[side.index]] = lean * self.rotations[THIGH[side.index]];
        self.rotations[FOOT[side.index]] *= Quat::from_rotation_z(side.sign * toe_out);
    }

    /// Lifts an elbow away from the ribs.
    fn spread_arm(&mut self, side: Side, angle: f32) {
        let arm = &mut self.rotations[UPPER_ARM[side.index]];
        *arm = Quat::from_rotation_x(side.sign * angle) * *arm;
    }

    /// Swings an arm back from the shoulder, and bends it forwards at the elbow.
    fn swing_arm(&mut self, side: Side, back_swing: f32, elbow_bend: f32) {
        self.rotations[UPPER_ARM[side.index]] = Quat::from_rotation_y(back_swing);
        self.rotations[FOREARM[side.index]] = Quat::from_rotation_y(-elbow_bend);
    }

    /// Turns an arm inwards from the shoulder, which brings a bent forearm across the body.
    fn turn_arm_in(&mut self, side: Side, angle: f32) {
        let arm = &mut self.rotations[UPPER_ARM[side.index]];
        *arm *= Quat::from_rotation_z(-side.sign * angle);
    }
}

/// Returns one leg's own phase. The right leg is half a cycle from the left.
fn leg_phase(phase: f32, side: Side) -> f32 {
    (phase + 0.5 * side.index as f32) % 1.0
}

/// Eases from 0 to 1, slowly at both ends.
fn ease_in_out(share: f32) -> f32 {
    0.5 - 0.5 * cosf(PI * share)
}

/// Returns the pose of a foot that pivots on the ground about its heel or its toe. `flat_ahead_m`
/// is where its ankle would be if it lay flat.
fn pivoting_foot(flat_ahead_m: f32, pivot_to_ankle: Vec2, pitch: f32) -> FootPose {
    let pivot = Vec2::new(flat_ahead_m - pivot_to_ankle.x, 0.0);
    FootPose {
        ankle: pivot + Vec2::from_angle(-pitch).rotate(pivot_to_ankle),
        pitch,
    }
}

/// Returns a walker's foot while it is on the ground, where it rolls from heel to toe.
fn walk_stance_foot(phase: f32) -> FootPose {
    const FLAT_PHASE: f32 = 0.1;
    const HEEL_OFF_PHASE: f32 = 0.33;
    let toe_lift = (1.0 - phase / FLAT_PHASE).max(0.0);
    let heel_lift = ((phase - HEEL_OFF_PHASE) / (WALK_STANCE - HEEL_OFF_PHASE)).max(0.0);
    let pitch = 0.85 * heel_lift * heel_lift - 0.28 * toe_lift;
    let pivot_to_ankle = if pitch > 0.0 {
        TOE_TO_ANKLE
    } else {
        HEEL_TO_ANKLE
    };
    pivoting_foot(0.35 - WALK_CYCLE_M * phase, pivot_to_ankle, pitch)
}

/// Returns a walker's foot: on the ground, and then swinging forwards in a low arc.
fn walk_foot(phase: f32) -> FootPose {
    const ARC_HEIGHT_M: f32 = 0.045;
    if phase <= WALK_STANCE {
        return walk_stance_foot(phase);
    }
    let swing = (phase - WALK_STANCE) / (1.0 - WALK_STANCE);
    let eased = ease_in_out(swing);
    let toe_off = walk_stance_foot(WALK_STANCE);
    let heel_strike = walk_stance_foot(0.0);
    FootPose {
        ankle: toe_off.ankle.lerp(heel_strike.ankle, eased)
            + Vec2::Y * ARC_HEIGHT_M * sinf(PI * swing),
        pitch: toe_off.pitch + (heel_strike.pitch - toe_off.pitch) * eased,
    }
}

/// Walks: the hips sway and bob, and the arms and the chest swing against the legs.
fn walk_pose(phase: f32) -> Pose {
    let swing = cosf(TAU * phase);
    let sway_m = 0.014 * sinf(TAU * phase);
    let hip_height_m = 0.893 + 0.021 * cosf(2.0 * TAU * (phase - 0.28));
    let mut pose = Pose::with_hips_at(Vec3::new(0.0, sway_m, hip_height_m));
    for side in SIDES {
        let back_swing = 0.1 + 0.32 * side.sign * swing;
        let elbow_bend = 0.46 - 0.2 * side.sign * swing;
        pose.place_foot(side, walk_foot(leg_phase(phase, side)));
        // People walk on nearly one line.
        pose.splay_leg(side, -0.022, 0.13);
        pose.swing_arm(side, back_swing, elbow_bend);
        pose.turn_arm_in(side, 0.3);
        pose.spread_arm(side, 0.025);
    }
    // The shoulders tilt over the leg that bears the weight, and the head stays level.
    let tilt = 0.03 * sinf(TAU * phase);
    pose.rotations[CHEST] = Quat::from_rotation_z(0.11 * swing)
        * Quat::from_rotation_x(-tilt)
        * Quat::from_rotation_y(0.04);
    pose.rotations[HEAD] = Quat::from_rotation_z(-0.09 * swing)
        * Quat::from_rotation_x(0.7 * tilt)
        * Quat::from_rotation_y(0.03);
    pose
}

/// Stands mostly on the right leg: shifts the weight, breathes and looks about.
fn idle_pose(phase: f32) -> Pose {
    let sway = sinf(TAU * phase);
    let breath = sinf(2.0 * TAU * phase);
    let mut pose = Pose::with_hips_at(Vec3::new(0.0, 0.02 * sway - 0.03, 0.912));
    for side in SIDES {
        let flat_foot = FootPose {
            ankle: Vec2::new(0.04 + 0.06 * side.sign, HEEL_TO_ANKLE.y),
            pitch: 0.0,
        };
        pose.place_foot(side, flat_foot);
        pose.splay_leg(side, 0.015 + 0.03 * side.sign, 0.24 + 0.12 * side.sign);
        pose.swing_arm(side, 0.1 + 0.04 * side.sign * sway, 0.4 + 0.08 * side.sign);
        pose.turn_arm_in(side, 0.35);
    }
    pose.rotations[CHEST] =
        Quat::from_rotation_x(0.03 * sway - 0.035) * Quat::from_rotation_y(0.012 * breath);
    pose.rotations[HEAD] = Quat::from_rotation_z(0.4 * sinf(TAU * phase + 1.0));
    pose
}

/// Returns a jogger's foot while it is on the ground, where it lands flat and rises onto its toe.
fn jog_stance_foot(phase: f32) -> FootPose {
    const HEEL_OFF_PHASE: f32 = 0.14;
    let heel_lift = ((phase - HEEL_OFF_PHASE) / (JOG_STANCE - HEEL_OFF_PHASE)).max(0.0);
    let pitch = 0.9 * heel_lift * heel_lift;
    pivoting_foot(0.24 - JOG_CYCLE_M * phase, TOE_TO_ANKLE, pitch)
}

/// Returns a jogger's foot: on the ground, and then kicking up behind and swinging forwards.
fn jog_foot(phase: f32) -> FootPose {
    let swing = ((phase - JOG_STANCE) / (1.0 - JOG_STANCE)).max(0.0);
    let eased = ease_in_out(swing);
    let on_ground = jog_stance_foot(phase.min(JOG_STANCE));
    let landing = jog_stance_foot(0.0);
    let overshoot_m = -0.06 * sinf(TAU * swing);
    let lift_m = sinf(PI * swing).max(0.0).sqrt() * (0.3 - 0.22 * swing);
    FootPose {
        ankle: on_ground.ankle.lerp(landing.ankle, eased) + Vec2::new(overshoot_m, lift_m),
        pitch: on_ground.pitch * (1.0 - eased),
    }
}

/// Jogs, with bent arms and a forward lean. Both feet leave the ground between steps.
fn jog_pose(phase: f32) -> Pose {
    let swing = cosf(TAU * (phase + 0.08));
    let hip_height_m = 0.875 - 0.03 * cosf(2.0 * TAU * (phase - 0.16));
    let mut pose = Pose::with_hips_at(Vec3::new(0.0, 0.0, hip_height_m));
    for side in SIDES {
        let back_swing = 0.2 + 0.5 * side.sign * swing;
        let elbow_bend = 1.5 - 0.15 * side.sign * swing;
        pose.place_foot(side, jog_foot(leg_phase(phase, side)));
        pose.swing_arm(side, back_swing, elbow_bend);
    }
    pose.rotations[CHEST] = Quat::from_rotation_z(0.13 * swing) * Quat::from_rotation_y(0.15);
    pose.rotations[HEAD] = Quat::from_rotation_z(-0.12 * swing) * Quat::from_rotation_y(-0.1);
    pose
}

/// Makes one turn of the pedals, on the bicycle of `mesh/models/bicycle.rs`.
fn ride_pose(phase: f32) -> Pose {
    const HIPS_ON_SADDLE: Vec3 = Vec3::new(-0.24, 0.0, 1.0);
    const ANKLE_CIRCLE_CENTRE: Vec2 = Vec2::new(-0.17, 0.39);
    const CRANK_M: f32 = 0.16;
    let mut pose = Pose::with_hips_at(HIPS_ON_SADDLE);
    for side in SIDES {
        let on_pedal = FootPose {
            ankle: ANKLE_CIRCLE_CENTRE + Vec2::from_angle(-TAU * phase) * CRANK_M * side.sign,
            pitch: 0.15,
        };
        pose.place_foot(side, on_pedal);
        pose.swing_arm(side, -1.2, 0.25);
    }
    pose.rotations[CHEST] = Quat::from_rotation_y(0.62);
    pose.rotations[HEAD] = Quat::from_rotation_y(-0.45);
    pose
}

/// The same pose, but looking down at a phone in the left hand.
fn texting(mut pose: Pose) -> Pose {
    pose.swing_arm(LEFT, -0.1, 1.75);
    pose.turn_arm_in(LEFT, 0.5);
    pose.rotations[HEAD] = Quat::from_rotation_z(0.08) * Quat::from_rotation_y(0.42);
    pose
}

/// The same pose, but making a point with the left hand, which beats three times in a cycle.
fn gesturing(mut pose: Pose, phase: f32) -> Pose {
    let beat = sinf(3.0 * TAU * phase);
    pose.swing_arm(LEFT, -0.08, 1.25 + 0.3 * beat + 0.25 * sinf(TAU * phase));
    pose.turn_arm_in(LEFT, 0.15 - 0.25 * cosf(2.0 * TAU * phase));
    pose.rotations[HEAD] *= Quat::from_rotation_y(0.06 * beat);
    pose
}

/// The same pose, but with both hands in their pockets.
fn pocketed(mut pose: Pose) -> Pose {
    for side in SIDES {
        pose.swing_arm(side, 0.58, 1.36);
        pose.turn_arm_in(side, 0.66);
        pose.spread_arm(side, 0.1);
    }
    pose.rotations[CHEST] = Quat::IDENTITY.slerp(pose.rotations[CHEST], 0.5);
    pose
}

/// The same pose, but with both hands on a pram's handle.
fn pushing(mut pose: Pose) -> Pose {
    for side in SIDES {
        pose.swing_arm(side, -0.3, 1.0);
    }
    pose.rotations[CHEST] = Quat::from_rotation_y(0.06);
    pose
}

/// The same pose, but with the right hand on a lead or a handlebar.
fn leading(mut pose: Pose) -> Pose {
    pose.swing_arm(RIGHT, -0.2, 1.0);
    pose.rotations[CHEST] = Quat::from_rotation_y(0.03);
    pose
}

/// Walks with a stoop and slack arms, so that the shoulders roll more than the arms swing.
fn amble_pose(phase: f32) -> Pose {
    let swing = cosf(TAU * phase);
    let mut pose = walk_pose(phase);
    for side in SIDES {
        pose.swing_arm(side, -0.02 + 0.13 * side.sign * swing, 0.3);
    }
    pose.rotations[CHEST] = Quat::from_rotation_z(0.12 * swing) * Quat::from_rotation_y(0.09);
    pose.rotations[HEAD] = Quat::from_rotation_z(-0.11 * swing);
    pose
}

/// Stands with one forearm over the other.
fn arms_folded_pose(phase: f32) -> Pose {
    let mut pose = idle_pose(phase);
    for side in SIDES {
        pose.swing_arm(side, -0.36 - 0.06 * side.sign, 1.45);
        pose.turn_arm_in(side, 1.25);
    }
    pose
}

/// Sits back on a seat behind the feet, with the hands on the thighs, and watches the street.
fn sit_pose(phase: f32) -> Pose {
    const HIPS_ON_SEAT: Vec3 = Vec3::new(-0.56, 0.0, 0.55);
    let mut pose = Pose::with_hips_at(HIPS_ON_SEAT);
    for side in SIDES {
        let flat_foot = FootPose {
            ankle: Vec2::new(-0.05 + 0.06 * side.sign, HEEL_TO_ANKLE.y),
            pitch: 0.0,
        };
        pose.place_foot(side, flat_foot);
        pose.swing_arm(side, -0.12, 0.95 + 0.08 * side.sign);
        pose.turn_arm_in(side, 0.45);
    }
    pose.rotations[CHEST] = Quat::from_rotation_y(-0.06 + 0.012 * sinf(2.0 * TAU * phase));
    pose.rotations[HEAD] =
        Quat::from_rotation_z(0.55 * sinf(TAU * phase)) * Quat::from_rotation_y(0.05);
    pose
}
