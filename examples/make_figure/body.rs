//! The figure's surface, as upright stacks of ellipses.

use crate::skeleton::{CHEST, FOOT, FOREARM, HEAD, HIPS, SHIN, SIDES, THIGH, UPPER_ARM};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// Names and linear colours. The crowd recolours those that begin with top, bottom, skin or hair,
/// and gives those with a second word to only some people.
pub const MATERIALS: [(&str, [f32; 3]); 12] = [
    ("top", [0.2, 0.3, 0.5]),
    ("bottom", [0.05, 0.05, 0.08]),
    ("skin", [0.6, 0.35, 0.25]),
    ("hair", [0.04, 0.02, 0.01]),
    ("shoes", [0.02, 0.016, 0.014]),
    ("eyes", [0.02, 0.012, 0.01]),
    ("hair long", [0.04, 0.02, 0.01]),
    ("top coat", [0.2, 0.3, 0.5]),
    ("canvas pack", [0.03, 0.04, 0.06]),
    ("leather bag", [0.12, 0.05, 0.02]),
    ("bottom cap", [0.05, 0.05, 0.08]),
    ("bottom umbrella", [0.05, 0.05, 0.08]),
];

/// An ellipse's centre (x, y, z), its radii along x and y, and the two joints that share it equally.
type Ring = ([f32; 3], [f32; 2], [usize; 2]);

/// Everything of one material.
#[derive(Default)]
pub struct Piece {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub joints: Vec<[usize; 2]>,
    pub indices: Vec<u16>,
}

struct Sculptor {
    pieces: [Piece; MATERIALS.len()],
    level: usize,
}

impl Sculptor {
    /// Skins rings that are listed from the bottom up. `girth` is the number of sides at the finest level;
    /// coarser levels have fewer, and skip rings between the ends.
    fn stack(&mut self, material: &str, girth: usize, rings: &[Ring]) {
        let sides = [girth, (girth * 5 / 9).max(4), if girth > 9 { 4 } else { 3 }][self.level];
        let kept = |&(index, _): &(usize, &Ring)| {
            index % [1, 2, 4][self.level] == 0 || index == rings.len() - 1
        };
        let rings: Vec<&Ring> = rings
            .iter()
            .enumerate()
            .filter(kept)
            .map(|(_, ring)| ring)
            .collect();
        let point = |ring: usize, side: usize| {
            let (centre, radii, _) = rings[ring.min(rings.len() - 1)];
            // Fewer sides make a thinner shape, unless they stand further out.
            let reach = 1.0 + 3.0 / (sides * sides) as f32;
            Vec3::from(*centre)
                + (Vec2::from_angle(TAU * side as f32 / sides as f32) * Vec2::from(*radii) * reach)
                    .extend(0.0)
        };
        let piece = &mut self.pieces[MATERIALS
            .iter()
            .position(|(name, _)| *name == material)
            .expect("a listed material")];
        let first = piece.positions.len();
        for (ring, (_, _, joints)) in rings.iter().enumerate() {
            for side in 0..sides {
                let around = point(ring, side + 1) - point(ring, side + sides - 1);
                piece.normals.push(
                    around
                        .cross(point(ring + 1, side) - point(ring.saturating_sub(1), side))
                        .normalize(),
                );
                piece.positions.push(point(ring, side));
                piece.joints.push(*joints);
                if ring > 0 {
                    let corner =
                        |ring: usize, side: usize| (first + ring * sides + side % sides) as u16;
                    let a = corner(ring - 1, side);
                    let b = corner(ring - 1, side + 1);
                    let c = corner(ring, side + 1);
                    let d = corner(ring, side);
                    piece.indices.extend([a, b, c, a, c, d]);
                }
            }
        }
        let top = (piece.positions.len() - sides) as u16;
        piece
            .indices
            .extend((2..sides as u16).flat_map(|corner| [top, top + corner - 1, top + corner]));
    }

    /// A rounded lump on one joint.
    fn lump(
        &mut self,
        material: &str,
        girth: usize,
        [x, y, z]: [f32; 3],
        radii: [f32; 3],
        joint: usize,
    ) {
        let ring = |(rise, width): (f32, f32)| {
            (
                [x, y, z + rise * radii[2]],
                [radii[0] * width, radii[1] * width],
                [joint; 2],
            )
        };
        self.stack(
            material,
            girth,
            &[
                (-1.0, 0.45),
                (-0.65, 0.88),
                (0.0, 1.0),
                (0.65, 0.88),
                (1.0, 0.45),
            ]
            .map(ring),
        );
    }
}

#[rustfmt::skip]
pub fn pieces(level: usize) -> [Piece; MATERIALS.len()] {
    let mut clay = Sculptor { pieces: Default::default(), level };
    let hips = [HIPS; 2];
    let waist = [HIPS, CHEST];
    let chest = [CHEST; 2];
    let head = [HEAD; 2];
    clay.stack("top", 12, &[
        ([0.004, 0.0, 0.93], [0.128, 0.186], hips), ([0.0, 0.0, 1.0], [0.118, 0.172], hips),
        ([0.005, 0.0, 1.1], [0.106, 0.15], waist), ([0.012, 0.0, 1.28], [0.12, 0.166], chest),
        ([0.0, 0.0, 1.41], [0.098, 0.186], chest), ([-0.008, 0.0, 1.46], [0.076, 0.15], chest),
        ([-0.008, 0.0, 1.51], [0.055, 0.062], chest),
    ]);
    clay.stack("skin", 12, &[
        ([0.0, 0.0, 1.48], [0.046, 0.046], chest), ([0.006, 0.0, 1.535], [0.046, 0.045], head),
        ([0.028, 0.0, 1.548], [0.066, 0.052], head), ([0.018, 0.0, 1.59], [0.086, 0.067], head),
        ([0.01, 0.0, 1.66], [0.093, 0.075], head), ([0.008, 0.0, 1.71], [0.084, 0.069], head),
        ([0.0, 0.0, 1.745], [0.05, 0.042], head),
    ]);
    clay.stack("hair", 12, &[
        ([-0.026, 0.0, 1.585], [0.056, 0.06], head), ([-0.018, 0.0, 1.64], [0.08, 0.077], head),
        ([-0.004, 0.0, 1.69], [0.096, 0.082], head), ([0.006, 0.0, 1.735], [0.088, 0.07], head),
        ([0.0, 0.0, 1.768], [0.042, 0.034], head),
    ]);
    for (side, sign) in SIDES.into_iter().enumerate() {
        let thigh = THIGH[side];
        let shin = SHIN[side];
        let foot = FOOT[side];
        let arm = UPPER_ARM[side];
        let forearm = FOREARM[side];
        let y = 0.088 * sign;
        clay.stack("bottom", 9, &[
            ([0.0, y, 0.075], [0.046, 0.042], [shin; 2]), ([-0.01, y, 0.36], [0.06, 0.054], [shin; 2]),
            ([0.005, y, 0.5], [0.06, 0.057], [thigh, shin]), ([0.004, y, 0.76], [0.086, 0.08], [thigh; 2]),
            ([-0.004, y * 0.85, 0.96], [0.09, 0.082], [HIPS, thigh]),
        ]);
        clay.stack("top", 8, &[
            ([0.0, 0.235 * sign, 0.9], [0.034, 0.03], [forearm; 2]), ([-0.008, 0.23 * sign, 1.07], [0.044, 0.04], [forearm; 2]),
            ([-0.012, 0.224 * sign, 1.14], [0.045, 0.041], [arm, forearm]), ([-0.004, 0.2 * sign, 1.38], [0.057, 0.05], [arm; 2]),
            ([-0.004, 0.172 * sign, 1.448], [0.046, 0.04], [CHEST, arm]),
        ]);
        if level < 2 {
            clay.stack("shoes", 12, &[
                ([0.05, y, 0.0], [0.122, 0.046], [foot; 2]), ([0.048, y, 0.042], [0.12, 0.046], [foot; 2]),
                ([0.0, y, 0.095], [0.054, 0.04], [foot; 2]),
            ]);
            clay.lump("skin", 6, [0.006, 0.234 * sign, 0.835], [0.037, 0.02, 0.075], forearm);
        }
        if level == 0 {
            clay.lump("eyes", 4, [0.092, 0.031 * sign, 1.652], [0.006, 0.011, 0.005], HEAD);
            clay.lump("hair", 4, [0.093, 0.032 * sign, 1.673], [0.006, 0.017, 0.0035], HEAD);
        }
    }
    if level == 0 {
        clay.stack("skin", 4, &[([0.1, 0.0, 1.612], [0.021, 0.016], head), ([0.096, 0.0, 1.66], [0.008, 0.007], head)]);
    }
    if level < 2 {
        clay.stack("hair long", 10, &[
            ([-0.07, 0.0, 1.4], [0.04, 0.075], chest), ([-0.052, 0.0, 1.5], [0.06, 0.092], [CHEST, HEAD]),
            ([-0.03, 0.0, 1.6], [0.08, 0.092], head), ([-0.016, 0.0, 1.68], [0.094, 0.089], head),
            ([-0.01, 0.0, 1.74], [0.075, 0.066], head),
        ]);
        for (side, sign) in SIDES.into_iter().enumerate() {
            // A skirt for each leg, so that a stride does not break through the coat.
            clay.stack("top coat", 10, &[
                ([0.0, 0.07 * sign, 0.58], [0.14, 0.13], [THIGH[side]; 2]),
                ([0.0, 0.062 * sign, 0.8], [0.14, 0.13], [THIGH[side]; 2]),
                ([0.0, 0.05 * sign, 1.02], [0.124, 0.126], hips),
            ]);
        }
        clay.stack("bottom umbrella", 10, &[
            ([0.06, 0.08, 1.98], [0.01, 0.01], chest), ([0.06, 0.08, 1.93], [0.3, 0.3], chest),
            ([0.06, 0.08, 1.84], [0.5, 0.5], chest), ([0.06, 0.08, 1.96], [0.38, 0.38], chest),
            ([0.06, 0.08, 2.05], [0.18, 0.18], chest), ([0.06, 0.08, 2.08], [0.01, 0.01], chest),
        ]);
        clay.stack("bottom umbrella", 4, &[([0.15, 0.12, 1.2], [0.01, 0.01], chest), ([0.06, 0.08, 2.0], [0.008, 0.008], chest)]);
        clay.lump("canvas pack", 8, [-0.16, 0.0, 1.23], [0.08, 0.14, 0.2], CHEST);
        clay.lump("leather bag", 8, [0.0, -0.245, 0.65], [0.17, 0.05, 0.13], FOREARM[1]);
        clay.stack("bottom cap", 10, &[
            ([0.03, 0.0, 1.695], [0.135, 0.088], head), ([0.002, 0.0, 1.712], [0.102, 0.086], head),
            ([0.002, 0.0, 1.755], [0.088, 0.074], head), ([0.0, 0.0, 1.785], [0.04, 0.036], head),
        ]);
    }
    clay.pieces
}
