//! Shrubs, flower beds, and a playground's swings and slide.

use super::foliage::{GOLDEN_ANGLE_RAD, LEAVES, LeafCard};
use super::lod::ModelLod;
use super::vehicle_parts::{CHROME, RUBBER};
use crate::base::random::{Rng, Seed};
use crate::city::GardenKind;
use crate::mesh::{BeamSection, Finish, Material, Mesh, Paint, Patch, SQUARE, Sides};
use glam::{Vec2, Vec3};

const RED: Paint = Finish::Metal.colored([186, 58, 44]);
const YELLOW: Paint = Finish::Metal.colored([226, 176, 52]);

/// A mound of leaves, some of whose cards are flowers.
struct Shrub<'a> {
    radii: Vec3,
    /// Of its cards, from near.
    half_card_m: f32,
    card_count: u32,
    /// The flowers take these colours in rings, from the top down.
    petals: &'a [[u8; 3]],
    flower_share: f32,
    leaves: Paint,
}

pub fn add_garden_piece(patch: &mut Patch, kind: GardenKind, lod: ModelLod) {
    let rng = &mut Seed::from_text("garden").stream("leaves").rng(kind as u64);
    let shrub = |petals: &'static [[u8; 3]]| Shrub {
        radii: Vec3::new(0.72, 0.72, 1.15),
        half_card_m: 0.24,
        card_count: 130,
        petals,
        flower_share: 0.3,
        leaves: LEAVES,
    };
    match kind {
        GardenKind::Laurel => shrub(&[]).add_to(patch, lod, rng),
        GardenKind::Rhododendron => shrub(&[[226, 110, 156]]).add_to(patch, lod, rng),
        GardenKind::Hydrangea => shrub(&[[150, 156, 230]]).add_to(patch, lod, rng),
        GardenKind::Spiraea => shrub(&[[244, 240, 226]]).add_to(patch, lod, rng),
        GardenKind::FlowerBed => add_flower_bed(patch, lod, rng),
        GardenKind::Swings => add_swings(&mut patch[Material::Solid], lod),
        GardenKind::Slide => add_slide(&mut patch[Material::Solid], lod),
    }
}

/// Adds a stone trough of small shrubs, which runs along y.
pub fn add_planter(patch: &mut Patch, lod: ModelLod) {
    const SOIL: Paint = Finish::Rough.colored([52, 42, 34]);
    let rng = &mut Seed::from_text("garden").stream("planter").rng(0);
    let trough = &mut patch[Material::Solid];
    trough.add_box(
        [-0.29, -0.77, -0.2],
        [0.29, 0.77, 0.42],
        Paint::GRANITE.shaded(0.9),
    );
    trough.add_box([-0.32, -0.8, 0.42], [0.32, 0.8, 0.49], Paint::GRANITE);
    trough.add_box([-0.25, -0.73, 0.45], [0.25, 0.73, 0.495], SOIL);
    for (y, height_m, petals) in [
        (-0.48, 0.3, &[[214, 70, 84]][..]),
        (0.0, 0.48, &[]),
        (0.48, 0.32, &[[238, 232, 214]]),
    ] {
        let shrub = Shrub {
            radii: Vec3::new(0.24, 0.28, height_m),
            half_card_m: 0.13,
            card_count: 56,
            petals,
            flower_share: 0.3,
            leaves: Finish::Shrub.colored([92, 126, 62]),
        };
        for material in [Material::Solid, Material::Leaves] {
            patch[material].set_frame(Vec3::new(0.0, y, 0.5), Vec2::X);
        }
        shrub.add_to(patch, lod, rng);
    }
}

impl Shrub<'_> {
    /// Adds cards in a spiral over a dark core. From afar the core stands alone.
    fn add_to(&self, patch: &mut Patch, lod: ModelLod, rng: &mut Rng) {
        let (thinning, core_size, core_shade) = match lod {
            ModelLod::Close | ModelLod::Near => (1, 0.78, 0.4),
            ModelLod::Middle => (5, 0.85, 0.55),
            ModelLod::Far => (u32::MAX, 1.15, 0.8),
        };
        let Vec3 {
            x: radius_m,
            z: height_m,
            ..
        } = self.radii * core_size;
        let core = [
            [0.85 * radius_m, -0.2],
            [radius_m, 0.45 * height_m],
            [0.5 * radius_m, 0.9 * height_m],
            [0.0, height_m],
        ];
        let sides = lod.sides().clamp(4, 7);
        patch[Material::Solid].add_lathe(Vec3::ZERO, &core, sides, self.leaves.shaded(core_shade));
        let count = self.card_count / thinning;
        for index in 0..count {
            let down = (index as f32 + 0.5) / count as f32;
            let upward = 1.0 - 0.92 * down;
            let heading = Vec2::from_angle(index as f32 * GOLDEN_ANGLE_RAD);
            let outward = (heading * (1.0 - upward * upward).sqrt()).extend(upward);
            let petals = self
                .petals
                .get((down * down * self.petals.len() as f32) as usize);
            let flower = petals.filter(|_| rng.chance(self.flower_share));
            let reach = if flower.is_some() {
                1.08
            } else {
                rng.between(0.8, 1.1)
            };
            let card = LeafCard {
                centre: outward * self.radii * reach,
                half_size_m: self.half_card_m
                    * (thinning as f32).sqrt()
                    * if flower.is_some() { 0.7 } else { 1.0 },
                outward: outward * reach,
            };
            let paint = flower.map_or(self.leaves, |&color| Finish::Petals.colored(color));
            card.add_to(&mut patch[Material::Leaves], paint, rng);
        }
    }
}

/// Adds a round bed in a stone kerb, planted in rings of three colours.
fn add_flower_bed(patch: &mut Patch, lod: ModelLod, rng: &mut Rng) {
    const KERB: [[f32; 2]; 4] = [[1.6, -0.3], [1.6, 0.14], [1.48, 0.14], [0.0, 0.1]];
    let flowers = Shrub {
        radii: Vec3::new(1.3, 1.3, 0.5),
        half_card_m: 0.26,
        card_count: 240,
        petals: &[[214, 52, 44], [240, 196, 60], [156, 110, 200]],
        flower_share: 0.62,
        leaves: LEAVES,
    };
    patch[Material::Solid].add_lathe(Vec3::ZERO, &KERB, 2 * lod.sides(), Paint::GRANITE);
    flowers.add_to(patch, lod, rng);
}

/// Adds a patch of soft surfacing for a child to fall on.
fn add_safety_mat(mesh: &mut Mesh, radius_m: f32, lod: ModelLod) {
    const BARK_CHIPS: Paint = Finish::Rough.colored([150, 112, 78]);
    let mat = [[radius_m + 0.3, -0.35], [radius_m, 0.03], [0.0, 0.05]];
    mesh.add_lathe(Vec3::ZERO, &mat, 2 * lod.sides(), BARK_CHIPS);
}

/// Adds two seats on chains, under a bar on splayed legs.
fn add_swings(mesh: &mut Mesh, lod: ModelLod) {
    const BAR_Z: f32 = 2.35;
    let sides = lod.sides().min(6);
    add_safety_mat(mesh, 2.8, lod);
    mesh.add_tube([0.0, -1.7, BAR_Z], [0.0, 1.7, BAR_Z], 0.05, sides, YELLOW);
    for corner in SQUARE {
        let foot = (corner * Vec2::new(0.88, 1.78)).extend(-0.2);
        mesh.add_tube(foot, [0.0, 1.65 * corner.y, BAR_Z], 0.045, sides, RED);
    }
    if lod.is_far() {
        return;
    }
    for y in [-0.7, 0.7] {
        mesh.add_box([-0.09, y - 0.24, 0.5], [0.09, y + 0.24, 0.54], RUBBER);
        for chain_y in [y - 0.22, y + 0.22] {
            mesh.add_tube(
                [0.0, chain_y, 0.52],
                [0.0, chain_y, BAR_Z],
                0.01,
                Sides(3),
                CHROME,
            );
        }
    }
}

/// Adds a tower with a pointed roof, a ladder behind it, and a chute that runs down along x.
fn add_slide(mesh: &mut Mesh, lod: ModelLod) {
    const DECK: Vec3 = Vec3::new(-1.0, 0.0, 1.3);
    const ROOF: [[f32; 2]; 3] = [[0.0, 1.15], [0.9, 1.1], [0.0, 1.7]];
    add_safety_mat(mesh, 2.8, lod);
    mesh.add_lathe(DECK, &ROOF, Sides(8), RED);
    mesh.add_box(
        DECK - Vec3::new(0.5, 0.5, 0.06),
        DECK + Vec3::new(0.5, 0.5, 0.0),
        Paint::TIMBER,
    );
    for corner in SQUARE {
        let post = DECK + (corner * 0.48).extend(0.0);
        mesh.add_tube(
            post.with_z(-0.2),
            post + Vec3::Z * 1.15,
            0.05,
            Sides(4),
            Paint::TIMBER,
        );
    }
    let chute = [[-0.5, 1.28], [1.4, 0.3], [2.0, 0.24]].map(|[x, z]| Vec3::new(x, 0.0, z));
    for ends in chute.windows(2) {
        mesh.add_beam(ends[0], ends[1], BeamSection::new(0.55, 0.03), CHROME);
        for side in [-0.29, 0.29].into_iter().filter(|_| !lod.is_far()) {
            let offset = Vec3::new(0.0, side, 0.06);
            mesh.add_beam(
                ends[0] + offset,
                ends[1] + offset,
                BeamSection::new(0.04, 0.16),
                YELLOW,
            );
        }
    }
    for rung in (1..5_u8).filter(|_| lod.is_near()) {
        let z = 0.26 * f32::from(rung);
        mesh.add_tube([-1.48, -0.48, z], [-1.48, 0.48, z], 0.02, Sides(4), CHROME);
    }
}
