//! Broadleaf trees and conifers: a trunk, and cards that the leaf mask cuts to sprays of leaves.

use super::lod::ModelLod;
use crate::base::random::{Rng, Seed};
use crate::mesh::vertex_data::LeafVertex;
use crate::mesh::{Finish, Material, Mesh, Motion, Paint, Patch, SQUARE, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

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
/// A spiral with this step spreads things evenly.
const GOLDEN_ANGLE_RAD: f32 = 2.4;
const BARK: Paint = Finish::Rough.colored([88, 74, 60]);
/// The solid shape that stands in for all the leaves from afar.
const DISTANT_FOLIAGE: Paint = Finish::Foliage.colored([205; 3]);

/// The ellipsoid that a broadleaf tree's leaves fill.
#[derive(Clone, Copy)]
struct Canopy {
    centre_z: f32,
    radius_m: f32,
    half_height_m: f32,
}

impl Canopy {
    fn centre(self) -> Vec3 {
        Vec3::Z * self.centre_z
    }

    fn radii(self) -> Vec3 {
        Vec3::new(self.radius_m, self.radius_m, self.half_height_m)
    }
}

/// A main branch, which bends once.
struct Bough {
    root: Vec3,
    elbow: Vec3,
    tip: Vec3,
}

/// A square that the leaf mask cuts to a spray of leaves.
struct LeafCard {
    centre: Vec3,
    half_size_m: f32,
    /// From the middle of the canopy, scaled so that its length is about 1 on the surface.
    outward: Vec3,
}

/// Returns a unit vector that is equally likely to point in any direction.
fn random_direction(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.normal(), rng.normal(), rng.normal()).normalize_or(Vec3::Z)
}

/// Adds one of the [`TREE_SHAPES`] broadleaf trees. From afar it is a single ellipsoid.
pub fn add_broadleaf_tree(patch: &mut Patch, shape: u32, lod: ModelLod) {
    let canopy = CANOPIES[shape as usize];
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
            wood.add_tapered_tube(bough.root, bough.elbow, [0.1, 0.06], Sides(5), BARK);
            wood.add_tapered_tube(bough.elbow, bough.tip, [0.06, 0.025], Sides(3), BARK);
        } else if index % 2 == 0 {
            wood.add_tapered_tube(bough.root, bough.tip, [0.08, 0.02], Sides(3), BARK);
        }
        bough.add_foliage(patch, canopy, lod, rng);
    }
}

/// Adds a trunk that tapers up into the canopy, and from near a ring of bare soil round it.
fn add_trunk(mesh: &mut Mesh, canopy: Canopy, lod: ModelLod) {
    const SOIL: Paint = Finish::Rough.colored([62, 50, 40]);
    const TREE_PIT: [[f32; 2]; 3] = [[0.78, -0.1], [0.74, 0.035], [0.0, 0.06]];
    let trunk = [
        [0.26, -0.2],
        [0.18, 0.4],
        [0.15, FORK_Z],
        [0.04, canopy.centre_z + 1.0],
    ];
    let sides = if lod.is_near() { 7 } else { 3 };
    mesh.add_lathe(Vec3::ZERO, &trunk, sides, BARK);
    if lod.is_near() {
        mesh.add_lathe(Vec3::ZERO, &TREE_PIT, Sides(8), SOIL);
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
        let cards = if lod.is_near() { 18 } else { 5 };
        let half_size_m = if lod.is_near() { 0.58 } else { 1.22 };
        let max_distance_m = 1.75 - half_size_m * 0.8;
        for index in 0..cards {
            let centre = self.tip + random_direction(rng) * rng.between(0.3, max_distance_m);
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
                outward: (centre - canopy.centre()) / canopy.radii(),
            };
            card.add_to(&mut patch[Material::Leaves], rng);
        }
    }
}

impl LeafCard {
    /// Adds the card as a swaying quad, turned at random but tending to face outwards. Its normals
    /// light it as if it were the surface of the canopy.
    fn add_to(&self, mesh: &mut Mesh, rng: &mut Rng) {
        let facing = (random_direction(rng) + self.outward.normalize() * 0.7).normalize();
        let (u_axis, v_axis) = facing.any_orthonormal_pair();
        let rotation = Vec2::from_angle(rng.between(0.0, TAU));
        // Leaves deep in the canopy see less of the sky.
        let openness = (0.5 + 0.45 * self.outward.length()).min(1.0);
        let paint = Finish::Foliage
            .colored([255; 3])
            .shaded(openness * rng.between(0.86, 1.0));
        let fall_threshold = rng.fraction();
        mesh.pen.flags = Motion::Swaying as u8;
        let vertices = SQUARE.map(|corner| {
            let rotated = rotation.rotate(corner);
            let offset = (u_axis * rotated.x + v_axis * rotated.y) * self.half_size_m;
            let normal = (self.outward + offset * 0.25 + facing * 0.3 + Vec3::Z * 0.35).normalize();
            let data = LeafVertex {
                uv: corner / 2.0 + 0.5,
                fall_threshold,
            };
            mesh.add_vertex(self.centre + offset, normal, paint, data.pack())
        });
        mesh.add_quad(vertices);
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
        ModelLod::Near => (170, 0.62),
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
        card.add_to(&mut patch[Material::Leaves], rng);
    }
}

/// One leaf of the leaf mask, in coordinates that run from -1 to 1 across the mask.
struct MaskLeaf {
    centre: Vec2,
    /// The rotation that lays the leaf along x.
    to_local: Vec2,
    brightness: u8,
}

impl MaskLeaf {
    const COUNT: u32 = 62;

    /// Places a leaf on a spiral that fills the mask evenly. It points roughly outwards.
    fn new(index: u32, rng: &mut Rng) -> Self {
        let angle = index as f32 * GOLDEN_ANGLE_RAD;
        let radius = ((index as f32 + 0.5) / Self::COUNT as f32).sqrt();
        Self {
            centre: Vec2::from_angle(angle) * radius * rng.between(0.72, 0.86),
            to_local: Vec2::from_angle(-angle + rng.between(-0.9, 0.9)),
            brightness: rng.between(130.0, 255.0) as u8,
        }
    }

    /// Whether a point lies within the leaf's outline, which is two parabolas.
    fn covers(&self, point: Vec2) -> bool {
        const HALF_LENGTH: f32 = 0.135;
        const WIDTH_PER_LENGTH: f32 = 0.55;
        let local = self.to_local.rotate(point - self.centre) / HALF_LENGTH;
        local.y.abs() < WIDTH_PER_LENGTH * (1.0 - local.x * local.x)
    }
}

/// Draws a square picture of a spray of leaves, `size` texels a side. Each texel is its coverage
/// and its leaf's brightness.
pub fn leaf_mask(size: u32) -> Vec<[u8; 2]> {
    const GAP: [u8; 2] = [0, 190];
    let rng = &mut Seed::from_text("tree").stream("leaves").rng(0);
    let leaves: Vec<MaskLeaf> = (0..MaskLeaf::COUNT)
        .map(|index| MaskLeaf::new(index, rng))
        .collect();
    let texel = |index: u32| {
        let texel_centre = Vec2::new((index % size) as f32, (index / size) as f32) + 0.5;
        let point = texel_centre / size as f32 * 2.0 - 1.0;
        let leaf = leaves.iter().find(|leaf| leaf.covers(point));
        leaf.map_or(GAP, |leaf| [255, leaf.brightness])
    };
    (0..size * size).map(texel).collect()
}
