//! The joints, standing at rest with the arms down. Those of the left side come before the right.

use glam::Vec3;

pub const HIPS: usize = 0;
pub const CHEST: usize = 1;
pub const HEAD: usize = 2;
pub const THIGH: [usize; 2] = [3, 4];
pub const SHIN: [usize; 2] = [5, 6];
pub const FOOT: [usize; 2] = [7, 8];
pub const UPPER_ARM: [usize; 2] = [9, 10];
pub const FOREARM: [usize; 2] = [11, 12];
/// The sign of y on each side.
pub const SIDES: [f32; 2] = [1.0, -1.0];

/// Each joint's name, parent and position.
pub const JOINTS: [(&str, Option<usize>, Vec3); 13] = [
    ("hips", None, Vec3::new(0.0, 0.0, 0.92)),
    ("chest", Some(HIPS), Vec3::new(0.0, 0.0, 1.1)),
    ("head", Some(CHEST), Vec3::new(0.0, 0.0, 1.53)),
    ("thigh.L", Some(HIPS), Vec3::new(0.0, 0.088, 0.92)),
    ("thigh.R", Some(HIPS), Vec3::new(0.0, -0.088, 0.92)),
    ("shin.L", Some(THIGH[0]), Vec3::new(0.0, 0.088, 0.5)),
    ("shin.R", Some(THIGH[1]), Vec3::new(0.0, -0.088, 0.5)),
    ("foot.L", Some(SHIN[0]), Vec3::new(0.0, 0.088, 0.08)),
    ("foot.R", Some(SHIN[1]), Vec3::new(0.0, -0.088, 0.08)),
    ("upper_arm.L", Some(CHEST), Vec3::new(0.0, 0.19, 1.42)),
    ("upper_arm.R", Some(CHEST), Vec3::new(0.0, -0.19, 1.42)),
    (
        "forearm.L",
        Some(UPPER_ARM[0]),
        Vec3::new(-0.01, 0.225, 1.14),
    ),
    (
        "forearm.R",
        Some(UPPER_ARM[1]),
        Vec3::new(-0.01, -0.225, 1.14),
    ),
];
