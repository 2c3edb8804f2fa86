//! Broadleaf trees and conifers: a trunk, and cards that the leaf mask cuts to sprays of leaves.

use super::foliage::{GOLDEN_ANGLE_RAD, LEAVES, LeafCard, random_direction};
use super::lod::ModelLod;
use crate::base::random::{Rng, Seed};
use crate::mesh::{Finish, Material, Mesh, Paint, Patch, Sides};
use glam::{Vec2, Vec3};

/// The number of different broadleaf trees.
pub const TREE_SHAPES: u32 = 3;
const CANOPIES: [Canopy; TREE_SHAPES as usize] = [
    Canopy {
        centre_z: 6.1,
        radius_m: 3.3,
        half_height_m: 2.9,
    },
    Canopy {
        centre_z: 6.9,
        radius_m: 2.5,
        half_height_m: 3.7,
    },
    Canopy {
        centre_z: 5.7,
        radius_m: 3.7,
        half_height_m: 2.4,
    },
];
/// The height at which a trunk begins to branch.
const FORK_Z: f32 = 2.9;
const BOUGHS: u32 = 13;

const BARK: Paint = Finish::Bark.colored([104, 92, 78]);
/// The solid shape that stands in for all the leaves from afar.
const DISTANT_FOLIAGE: Paint = Finish::Foliage.colored([205; 3]);

/// The ellipsoid that a broadleaf tree's leaves fill.
#[derive(Clone, Copy)]
pub struct Canopy {
    centre_z: f32,
    radius_m: f32,
    half_height_m: f32,
}

impl Canopy {
    pub fn of_shape(shape: u32) -> Self {
        CANOPIES[shape as usize]
    }

    pub fn centre(self) -> Vec3 {
        Vec3::Z * self.centre_z
    }

    pub fn radii(self) -> Vec3 {
        Vec3::new(self.radius_m, self.radius_m, self.half_height_m)
    }
}

/// A main branch, which bends once.
struct Bough {
    root: Vec3,
    elbow: Vec3,
    tip: Vec3,
}

/// Adds one of the [`TREE_SHAPES`] broadleaf trees. At its coarsest it is one ellipsoid, which
/// only exports use.
pub fn add_broadleaf_tree(patch: &mut Patch, shape: u32, lod: ModelLod) {
    let canopy = Canopy::of_shape(shape);
    if lod.is_far() {
        let centre = canopy.centre() - Vec3::Z * 0.4;
        patch[Material::Solid].add_ellipsoid(
            centre,
            canopy.radii() * 1.08,
            Sides(5),
            DISTANT_FOLIAGE,
        );
        return;
    }
    add_trunk(&mut patch[Material::Solid], canopy, lod);
    for index in 0..BOUGHS {
        // Each bough has a generator of its own, so it is the same at every level, and a tree keeps
        // its outline as it nears.
        let stream = Seed::from_text("tree").stream("boughs");
        let rng = &mut stream.rng_at(shape.into(), index.into());
        let bough = Bough::grow(canopy, index, rng);
        let wood = &mut patch[Material::Solid];
        if lod.is_near() {
            let sides = if lod.is_close() { 8 } else { 4 };
            let shoulder = bough.root.lerp(bough.elbow, 0.5) + Vec3::Z * 0.12;
            let knots = [
                (bough.root - Vec3::Z * 0.3, 0.1),
                (shoulder, 0.075),
                (bough.elbow, 0.055),
                (bough.tip, 0.02),
            ];
            wood.add_sweep(&knots, sides, BARK);
        } else if index % 2 == 0 {
            wood.add_tapered_tube(bough.root, bough.tip, [0.08, 0.02], Sides(3), BARK);
        }
        bough.add_foliage(patch, canopy, lod, rng);
    }
}

/// Adds a trunk that tapers up into the canopy, and from near a ring of bare soil round it.
fn add_trunk(mesh: &mut Mesh, canopy: Canopy, lod: ModelLod) {
    const SOIL: Paint = Finish::Rough.colored([62, 50, 40]);
    const TREE_PIT: [[f32; 2]; 3] = [[0.5, -0.1], [0.47, 0.015], [0.0, 0.04]];
    let top = (Vec3::Z * (canopy.centre_z + 1.0), 0.04);
    let fork = (Vec3::Z * FORK_Z, 0.15);
    if lod.is_near() {
        // It flares into its roots, and is never quite straight.
        let bole = [
            [0.0, 0.0, -0.2, 0.36],
            [0.0, 0.0, 0.12, 0.22],
            [0.01, 0.0, 0.5, 0.175],
            [0.05, -0.03, 1.6, 0.155],
        ];
        let knots = bole.map(|[x, y, z, radius_m]| (Vec3::new(x, y, z), radius_m));
        let sides = if lod.is_close() { 12 } else { 6 };
        mesh.add_sweep(&[&knots[..], &[fork, top]].concat(), sides, BARK);
    } else {
        mesh.add_sweep(&[(Vec3::Z * -0.2, 0.24), fork, top], Sides(3), BARK);
    }
    if lod.is_near() {
        mesh.add_lathe(
            Vec3::ZERO,
            &TREE_PIT,
            Sides(if lod.is_close() { 16 } else { 8 }),
            SOIL,
        );
    }
}

impl Bough {
    /// Places one of the [`BOUGHS`]. Their tips spiral up through the canopy as `index` grows.
    fn grow(canopy: Canopy, index: u32, rng: &mut Rng) -> Self {
        let upward = -0.6 + 1.55 * index as f32 / (BOUGHS - 1) as f32;
        let heading = Vec2::from_angle(index as f32 * GOLDEN_ANGLE_RAD);
        let direction = (heading * (1.0 - upward * upward).sqrt()).extend(upward);
        let tip = canopy.centre() + direction * canopy.radii() * rng.between(0.58, 0.82);
        let root = Vec3::Z * (FORK_Z + (tip.z - FORK_Z) * 0.3);
        let elbow = root.lerp(tip, 0.55) + random_direction(rng) * 0.25 - Vec3::Z * 0.2;
        Self { root, elbow, tip }
    }

    /// Scatters cards of leaves round the bough's tip: a few large ones, or from near many small
    /// ones, with a twig to every third.
    fn add_foliage(&self, patch: &mut Patch, canopy: Canopy, lod: ModelLod, rng: &mut Rng) {
        /// In radii of the canopy. A card further out would hang in the air by itself.
        const MAX_OUTWARD: f32 = 1.03;
        let (cards, half_size_m) = match lod {
            ModelLod::Close => (44, 0.38),
            ModelLod::Near => (18, 0.58),
            ModelLod::Middle | ModelLod::Far => (5, 1.22),
        };
        let max_distance_m = 1.75 - 0.8 * f32::max(half_size_m, 0.5);
        for index in 0..cards {
            let drawn = self.tip + random_direction(rng) * rng.between(0.3, max_distance_m);
            let outward =
                ((drawn - canopy.centre()) / canopy.radii()).clamp_length_max(MAX_OUTWARD);
            let centre = canopy.centre() + outward * canopy.radii();
            if lod.is_near() && index % 3 == 0 {
                let twig_root = self.elbow.lerp(self.tip, 0.6);
                patch[Material::Solid].add_tapered_tube(
                    twig_root,
                    centre,
                    [0.025, 0.008],
                    Sides(3),
                    BARK,
                );
            }
            let card = LeafCard {
                centre,
                half_size_m,
                outward,
            };
            card.add_to(&mut patch[Material::Leaves], LEAVES, rng);
        }
    }
}

/// Adds a conifer: drooping sprays in a spiral, round a dark core that keeps the sky from showing
/// through. From afar it is a plain cone.
pub fn add_conifer(patch: &mut Patch, lod: ModelLod) {
    const HEIGHT_M: f32 = 10.0;
    const DARK_CORE: Paint = Finish::Foliage.colored([120; 3]);
    const TRUNK: Paint = Finish::Rough.colored([88, 66, 52]);
    let (cone_radius_m, cone_paint) = if lod.is_far() {
        (2.6, DISTANT_FOLIAGE)
    } else {
        (1.5, DARK_CORE)
    };
    let cone = [[0.0, 1.4], [cone_radius_m, 1.3], [0.0, HEIGHT_M]];
    let trunk_sides = if lod.is_near() { 6 } else { 3 };
    let solid = &mut patch[Material::Solid];
    solid.add_lathe(Vec3::ZERO, &cone, Sides(5), cone_paint);
    solid.add_tapered_tube(
        Vec3::NEG_Z * 0.2,
        Vec3::Z * 1.5,
        [0.2, 0.16],
        trunk_sides,
        TRUNK,
    );

    let (cards, half_size_m) = match lod {
        ModelLod::Close | ModelLod::Near => (170, 0.62),
        ModelLod::Middle => (50, 1.1),
        ModelLod::Far => return,
    };
    let rng = &mut Seed::from_text("tree").stream("needles").rng(0);
    for index in 0..cards {
        // From 0 at the top to 1 at the bottom. The root spreads the cards evenly over the cone.
        let share_down = ((index as f32 + 0.5) / cards as f32).sqrt();
        let heading = Vec2::from_angle(index as f32 * GOLDEN_ANGLE_RAD);
        let from_trunk = heading * 2.2 * share_down * rng.between(0.75, 1.05);
        let card = LeafCard {
            centre: from_trunk.extend(HEIGHT_M - 0.3 - 8.0 * share_down),
            half_size_m: half_size_m * (0.45 + 0.6 * share_down),
            outward: heading.extend(0.3) * 0.85,
        };
        card.add_to(&mut patch[Material::Leaves], LEAVES, rng);
    }
}
