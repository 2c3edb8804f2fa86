//! The joints, standing at rest with the arms down.

use glam::Vec3;

// These are indices into `JOINTS`. Each pair is indexed by `Side::index`.
pub const HIPS: usize = 0;
pub const CHEST: usize = 1;
pub const HEAD: usize = 2;
pub const THIGH: [usize; 2] = [3, 4];
pub const SHIN: [usize; 2] = [5, 6];
pub const FOOT: [usize; 2] = [7, 8];
pub const UPPER_ARM: [usize; 2] = [9, 10];
pub const FOREARM: [usize; 2] = [11, 12];

/// One side of the body.
#[derive(Clone, Copy)]
pub struct Side {
    /// Its place in a pair of joints.
    pub index: usize,
    /// The sign of y on this side.
    pub sign: f32,
}

pub const LEFT: Side = Side {
    index: 0,
    sign: 1.0,
};
pub const RIGHT: Side = Side {
    index: 1,
    sign: -1.0,
};
pub const SIDES: [Side; 2] = [LEFT, RIGHT];

#[derive(Clone, Copy)]
pub struct Joint {
    pub name: &'static str,
    pub parent: Option<usize>,
    /// Where it is at rest, in the figure's frame.
    pub position: Vec3,
}

const fn joint(name: &'static str, parent: Option<usize>, position: [f32; 3]) -> Joint {
    Joint {
        name,
        parent,
        position: Vec3::from_array(position),
    }
}

#[rustfmt::skip]
pub const JOINTS: [Joint; 13] = [
    joint("hips", None, [0.0, 0.0, 0.92]),
    joint("chest", Some(HIPS), [0.0, 0.0, 1.1]),
    joint("head", Some(CHEST), [0.0, 0.0, 1.53]),
    joint("thigh.L", Some(HIPS), [0.0, 0.088, 0.92]),
    joint("thigh.R", Some(HIPS), [0.0, -0.088, 0.92]),
    joint("shin.L", Some(THIGH[LEFT.index]), [0.0, 0.088, 0.5]),
    joint("shin.R", Some(THIGH[RIGHT.index]), [0.0, -0.088, 0.5]),
    joint("foot.L", Some(SHIN[LEFT.index]), [0.0, 0.088, 0.08]),
    joint("foot.R", Some(SHIN[RIGHT.index]), [0.0, -0.088, 0.08]),
    joint("upper_arm.L", Some(CHEST), [0.0, 0.19, 1.42]),
    joint("upper_arm.R", Some(CHEST), [0.0, -0.19, 1.42]),
    joint("forearm.L", Some(UPPER_ARM[LEFT.index]), [-0.01, 0.225, 1.14]),
    joint("forearm.R", Some(UPPER_ARM[RIGHT.index]), [-0.01, -0.225, 1.14]),
];
