//! The small furniture of a sidewalk. Each piece faces x, and runs along the kerb in y.

use super::bicycle::add_bicycle;
use super::garden::add_planter;
use super::kiosk::add_kiosk;
use super::lod::ModelLod;
use super::vehicle_parts::{CHROME, RUBBER};
use crate::base::curve::arc;
use crate::base::polygon::Rect;
use crate::base::random::{Rng, Seed};
use crate::city::FurnitureKind;
use crate::mesh::{BeamSection, Finish, Material, Mesh, Motion, Paint, Patch, SQUARE, Sides};
use glam::{Affine3A, Quat, Vec2, Vec3};
use std::f32::consts::PI;

/// It takes the instance's colour.
const TINTED: Paint = Finish::Tinted.colored([255; 3]);
const PAPER: Paint = Finish::Matte.colored([226, 222, 210]);

pub fn add_furniture(patch: &mut Patch, kind: FurnitureKind, lod: ModelLod) {
    let mesh = &mut patch[Material::Solid];
    let rng = &mut Seed::from_text("furniture")
        .stream("shapes")
        .rng(kind as u64);
    match kind {
        FurnitureKind::SteamVent => add_steam_vent(mesh, lod),
        FurnitureKind::ParkingMeter => add_parking_meter(mesh, lod),
        FurnitureKind::BicycleStand => add_bicycle_stand(mesh, lod),
        FurnitureKind::RubbishBags => add_rubbish_bags(mesh, lod, rng),
        FurnitureKind::WheelieBins => add_wheelie_bins(mesh, lod),
        FurnitureKind::CafeTable => add_cafe_table(mesh, lod),
        FurnitureKind::Chalkboard => add_chalkboard(mesh, lod),
        FurnitureKind::PostBox => add_post_box(mesh, lod),
        FurnitureKind::NewspaperBoxes => add_newspaper_boxes(mesh, lod),
        FurnitureKind::Planter => add_planter(patch, lod),
        FurnitureKind::AdvertPanel => add_advert_panel(mesh, lod),
        FurnitureKind::UtilityCabinet => add_utility_cabinet(mesh, lod),
        FurnitureKind::FoodCart => add_food_cart(mesh, lod),
        FurnitureKind::Kiosk => add_kiosk(mesh, lod),
    }
}

/// Adds a line of text that faces along the unit vector `outward`.
fn add_label(mesh: &mut Mesh, text: &str, centre: Vec3, outward: Vec2, size_m: Vec2, paint: Paint) {
    mesh.set_frame(centre, outward.perp());
    mesh.add_text(text, Vec3::ZERO, size_m, paint);
    mesh.reset_frame();
}

fn add_parking_meter(mesh: &mut Mesh, lod: ModelLod) {
    let grey = Paint::STEEL.shaded(0.55);
    mesh.add_tube(
        Vec3::NEG_Z * 0.1,
        Vec3::Z * 1.05,
        0.032,
        lod.sides().min(6),
        grey,
    );
    mesh.add_box([-0.06, -0.075, 1.03], [0.06, 0.075, 1.3], grey);
    if lod.is_near() {
        let head = [[0.0, 0.0], [0.1, 0.0], [0.1, 0.13], [0.0, 0.13]];
        mesh.add_lathe_about(
            Vec3::new(-0.065, 0.0, 1.35),
            Vec3::X,
            &head,
            Sides(10),
            grey,
        );
        mesh.add_box([-0.069, -0.06, 1.33], [0.069, 0.06, 1.41], Paint::GLAZING);
        mesh.add_box([-0.064, -0.04, 1.12], [0.064, 0.04, 1.22], PAPER);
    }
}

fn add_bicycle_stand(mesh: &mut Mesh, lod: ModelLod) {
    /// Its finish tells it from the bicycle in a labelled picture.
    const HOOP: Paint = Finish::Rough.colored([150, 154, 156]);
    let bend = arc(Vec2::Y * 0.5, 0.32, 0.0, PI)
        .into_iter()
        .step_by(if lod.is_near() { 3 } else { 5 });
    let hoop: Vec<Vec3> = [Vec2::new(0.32, -0.1)]
        .into_iter()
        .chain(bend)
        .chain([Vec2::new(-0.32, -0.1)])
        .map(|point| Vec3::new(-0.12, point.x, point.y))
        .collect();
    for ends in hoop.windows(2) {
        mesh.add_tube(ends[0], ends[1], 0.024, lod.sides().min(5), HOOP);
    }
    // A wheel's pivot is not turned with the frame, so the wheels are fixed in place.
    let first_vertex = mesh.positions.len();
    mesh.set_frame(Vec3::ZERO, Vec2::Y);
    add_bicycle(mesh, lod);
    mesh.reset_frame();
    for [.., motion] in &mut mesh.normals[first_vertex..] {
        *motion = Motion::Fixed as i8;
    }
}

/// Adds a heap of knotted sacks beside a cardboard box.
fn add_rubbish_bags(mesh: &mut Mesh, lod: ModelLod, rng: &mut Rng) {
    const PLACES: [[f32; 3]; 5] = [
        [0.08, -0.45, 0.22],
        [-0.1, -0.05, 0.24],
        [0.14, 0.2, 0.19],
        [-0.02, -0.24, 0.5],
        [-0.14, -0.56, 0.2],
    ];
    const CARDBOARD: Paint = Finish::Matte.colored([158, 122, 82]);
    for (index, place) in PLACES.into_iter().enumerate() {
        let plastic = Finish::Metal.colored(if index == 2 {
            [52, 92, 130]
        } else {
            [24, 25, 28]
        });
        let radii = Vec3::new(
            rng.between(0.2, 0.26),
            rng.between(0.22, 0.28),
            rng.between(0.2, 0.26),
        );
        let first_vertex = mesh.positions.len();
        mesh.add_ellipsoid(place, radii, lod.sides().max(4), plastic);
        crumple(mesh, first_vertex, 0.035);
        if lod.is_near() {
            let neck = Vec3::from(place) + Vec3::Z * (radii.z - 0.04);
            mesh.add_tapered_tube(
                neck,
                neck + Vec3::new(0.03, 0.02, 0.14),
                [0.015, 0.055],
                Sides(4),
                plastic,
            );
        }
    }
    mesh.set_frame(Vec3::new(-0.08, 0.55, 0.0), Vec2::from_angle(0.3));
    mesh.add_box([-0.2, -0.16, -0.05], [0.2, 0.16, 0.36], CARDBOARD);
    mesh.reset_frame();
}

/// Moves the vertices from `first_vertex` on by up to `depth_m`. Those in one place move alike.
fn crumple(mesh: &mut Mesh, first_vertex: usize, depth_m: f32) {
    for position in &mut mesh.positions[first_vertex..] {
        let point = Vec3::from(*position);
        let waves =
            (Vec3::new(point.y + point.z, point.z + point.x, point.x + point.y) * 9.7).fract_gl();
        *position = (point + (2.0 * waves - 1.0) * depth_m).into();
    }
}

fn add_wheelie_bins(mesh: &mut Mesh, lod: ModelLod) {
    for (y, skew_rad, color) in [(-0.33, 0.08, [44, 78, 54]), (0.33, -0.12, [58, 62, 68])] {
        let plastic = Finish::Metal.colored(color);
        let outline = |half_m: f32| {
            Rect::from_centre(Vec2::ZERO, Vec2::new(1.1 * half_m, half_m)).to_polygon()
        };
        mesh.set_frame(Vec3::Y * y, Vec2::from_angle(skew_rad));
        mesh.add_band(&outline(0.2), &outline(0.27), -0.05..0.95, plastic);
        mesh.add_box([-0.32, -0.29, 0.93], [0.33, 0.29, 1.0], plastic.shaded(0.8));
        if lod.is_near() {
            mesh.add_lathe_about(
                Vec3::new(-0.22, -0.27, 0.1),
                Vec3::Y,
                &[[0.0, 0.0], [0.1, 0.0], [0.1, 0.54], [0.0, 0.54]],
                Sides(8),
                RUBBER,
            );
            mesh.add_box([0.27, -0.08, 0.62], [0.285, 0.08, 0.76], PAPER);
        }
    }
    mesh.reset_frame();
}

/// Adds a pole with an eight-sided canopy, which shows from below too.
fn add_parasol(mesh: &mut Mesh, foot: Vec3, lod: ModelLod) {
    const CANOPY: [[f32; 2]; 5] = [
        [0.0, 2.42],
        [1.0, 2.14],
        [1.0, 2.04],
        [1.01, 2.16],
        [0.0, 2.48],
    ];
    mesh.add_tube(
        foot,
        foot.with_z(2.52),
        0.018,
        lod.sides().min(5),
        Paint::STEEL,
    );
    mesh.add_lathe(foot.with_z(0.0), &CANOPY, lod.sides().clamp(4, 8), TINTED);
}

fn add_cafe_table(mesh: &mut Mesh, lod: ModelLod) {
    const BASE: [[f32; 2]; 3] = [[0.22, -0.05], [0.2, 0.03], [0.0, 0.06]];
    const TOP: [[f32; 2]; 4] = [[0.0, 0.71], [0.33, 0.71], [0.33, 0.74], [0.0, 0.74]];
    add_parasol(mesh, Vec3::ZERO, lod);
    mesh.add_lathe(Vec3::ZERO, &TOP, lod.sides().max(4), PAPER);
    if lod.is_far() {
        return;
    }
    mesh.add_lathe(Vec3::ZERO, &BASE, lod.sides(), Paint::IRON);
    for side in [-1.0, 1.0] {
        mesh.set_frame(Vec3::new(0.0, side * 0.68, 0.0), Vec2::X);
        add_chair(mesh, lod);
        mesh.reset_frame();
        if lod.is_near() {
            mesh.add_lathe(
                [0.08, side * 0.19, 0.74],
                &[[0.06, 0.0], [0.025, 0.012], [0.04, 0.07], [0.0, 0.06]],
                Sides(6),
                PAPER.shaded(1.1),
            );
        }
    }
}

/// Adds a bistro chair of cane on an iron frame.
fn add_chair(mesh: &mut Mesh, lod: ModelLod) {
    const CANE: Paint = Finish::Matte.colored([164, 118, 66]);
    mesh.add_box([-0.2, -0.2, 0.43], [0.2, 0.2, 0.46], CANE);
    mesh.add_box([-0.245, -0.19, 0.62], [-0.22, 0.19, 0.85], CANE);
    let sides = lod.sides().min(4);
    for y in [-0.19, 0.19] {
        mesh.add_tube([0.21, y, -0.08], [0.18, y, 0.44], 0.012, sides, Paint::IRON);
        mesh.add_tube(
            [-0.2, y, -0.08],
            [-0.235, y, 0.86],
            0.012,
            sides,
            Paint::IRON,
        );
    }
}

/// Adds two boards that lean together, and are read along the sidewalk.
fn add_chalkboard(mesh: &mut Mesh, lod: ModelLod) {
    const SLATE: Paint = Finish::Matte.colored([34, 38, 36]);
    const LEAN_RAD: f32 = 0.24;
    for side in [-1.0_f32, 1.0] {
        let turn =
            Quat::from_rotation_z((1.0 + side) * PI / 2.0) * Quat::from_rotation_x(-LEAN_RAD);
        mesh.pen.transform = Affine3A::from_rotation_translation(turn, Vec3::Y * side * 0.24);
        mesh.add_box([-0.27, -0.012, -0.04], [0.27, 0.012, 0.97], Paint::TIMBER);
        mesh.add_box([-0.23, -0.016, 0.2], [0.23, 0.0, 0.93], SLATE);
        if lod.is_near() {
            for (line, z, height_m) in [
                ("TODAY", 0.8, 0.1),
                ("SOUP", 0.62, 0.07),
                ("COFFEE", 0.49, 0.07),
                ("CAKE", 0.36, 0.07),
            ] {
                mesh.add_text(
                    line,
                    Vec3::new(0.0, -0.019, z),
                    Vec2::new(0.38, height_m),
                    PAPER,
                );
            }
        }
    }
    mesh.reset_frame();
}

/// Adds a box with a round top, on four short legs.
fn add_post_box(mesh: &mut Mesh, lod: ModelLod) {
    const BLUE: Paint = Finish::Metal.colored([30, 62, 128]);
    const VAULT: [[f32; 2]; 4] = [[0.0, 0.0], [0.25, 0.0], [0.25, 0.5], [0.0, 0.5]];
    mesh.add_box([-0.25, -0.255, 0.2], [0.25, 0.255, 1.0], BLUE);
    mesh.add_lathe_about(
        Vec3::new(0.0, -0.25, 1.0),
        Vec3::Y,
        &VAULT,
        2 * lod.sides(),
        BLUE,
    );
    for leg in SQUARE {
        mesh.add_beam(
            (leg * 0.22).extend(-0.08),
            (leg * 0.22).extend(0.2),
            BeamSection::square(0.05),
            BLUE,
        );
    }
    if lod.is_near() {
        mesh.add_box([0.2, -0.18, 0.94], [0.258, 0.18, 1.03], RUBBER);
        add_label(
            mesh,
            "POST",
            Vec3::new(0.254, 0.0, 0.72),
            Vec2::X,
            Vec2::new(0.36, 0.11),
            PAPER,
        );
    }
}

fn add_newspaper_boxes(mesh: &mut Mesh, lod: ModelLod) {
    const BOXES: [(&str, [u8; 3], f32); 3] = [
        ("NEWS", [142, 46, 40], 1.08),
        ("HOMES", [190, 156, 62], 0.96),
        ("JOBS", [48, 84, 116], 1.03),
    ];
    for ((title, color, top_z), y) in BOXES.into_iter().zip([-0.5, 0.0, 0.5]) {
        let paint = Finish::Metal.colored(color);
        let centre = Vec3::new(0.0, y, f32::midpoint(0.3, top_z));
        let half_size = Vec3::new(0.2, 0.22, top_z - centre.z);
        mesh.add_box([-0.12, y - 0.14, -0.08], [0.12, y + 0.14, 0.3], Paint::IRON);
        if !lod.is_near() {
            mesh.add_box(centre - half_size, centre + half_size, paint);
        } else {
            mesh.add_rounded_box(centre, half_size, 0.025, paint);
            add_front_page(mesh, Vec3::new(0.2, y, top_z - 0.3));
            add_label(
                mesh,
                title,
                Vec3::new(0.204, y, top_z - 0.08),
                Vec2::X,
                Vec2::new(0.34, 0.08),
                PAPER,
            );
        }
    }
}

/// Adds a window that faces x, with a headline, a photograph and lines of print behind it.
fn add_front_page(mesh: &mut Mesh, centre: Vec3) {
    let mut add = |from: [f32; 2], to: [f32; 2], out_m: f32, paint: Paint| {
        let [from, to] = [(0.0, from), (out_m, to)].map(|(x, [y, z])| centre + Vec3::new(x, y, z));
        mesh.add_box(from, to, paint);
    };
    add([-0.185, -0.155], [0.185, 0.155], 0.004, Paint::IRON);
    add([-0.16, -0.135], [0.16, 0.135], 0.006, PAPER.shaded(0.85));
    add([-0.14, 0.075], [0.14, 0.115], 0.008, Paint::IRON);
    add(
        [-0.14, -0.11],
        [0.01, 0.05],
        0.008,
        Paint::STEEL.shaded(0.6),
    );
    for z in [-0.11, -0.07, -0.03, 0.01] {
        add(
            [0.03, z],
            [0.14, z + 0.015],
            0.008,
            Paint::STEEL.shaded(0.8),
        );
    }
    add([-0.07, -0.24], [0.07, -0.21], 0.03, CHROME);
}

/// Adds a frame across the kerb strip, with a lit poster on each side: a sun over the sea.
fn add_advert_panel(mesh: &mut Mesh, lod: ModelLod) {
    const SKY: Paint = Finish::Sign.colored([240, 150, 70]);
    const SEA: Paint = Finish::Sign.colored([24, 92, 140]);
    const WHITE: Paint = Finish::Sign.colored([250, 244, 224]);
    mesh.add_box([-0.43, -0.06, 0.5], [0.43, 0.06, 2.1], Paint::IRON);
    mesh.add_box([-0.26, -0.05, -0.08], [0.26, 0.05, 0.5], Paint::IRON);
    mesh.add_box([-0.38, -0.065, 1.15], [0.38, 0.065, 2.04], SKY);
    mesh.add_box([-0.38, -0.071, 0.58], [0.38, 0.071, 1.15], SEA);
    if lod.is_near() {
        let sun = [[0.0, 0.0], [0.22, 0.0], [0.22, 0.136], [0.0, 0.136]];
        mesh.add_lathe_about(
            Vec3::new(0.0, -0.068, 1.25),
            Vec3::Y,
            &sun,
            Sides(16),
            WHITE,
        );
        for outward in [Vec2::Y, Vec2::NEG_Y] {
            for (line, z) in [("GO BY", 1.82), ("FERRY", 0.85)] {
                add_label(
                    mesh,
                    line,
                    (outward * 0.075).extend(z),
                    outward,
                    Vec2::new(0.62, 0.17),
                    WHITE,
                );
            }
        }
    }
}

fn add_utility_cabinet(mesh: &mut Mesh, lod: ModelLod) {
    const GREEN: Paint = Finish::Metal.colored([84, 100, 88]);
    mesh.add_box([-0.2, -0.55, -0.15], [0.2, 0.55, 0.1], Paint::GRANITE);
    mesh.add_box([-0.17, -0.52, 0.1], [0.17, 0.52, 1.25], GREEN);
    mesh.add_box([-0.2, -0.55, 1.25], [0.2, 0.55, 1.3], GREEN.shaded(0.9));
    if lod.is_near() {
        mesh.add_box([0.1, -0.005, 0.14], [0.173, 0.005, 1.22], RUBBER);
        mesh.add_box(
            [0.1, 0.14, 0.86],
            [0.173, 0.3, 1.02],
            Finish::Matte.colored([226, 186, 40]),
        );
        for z in [0.25, 0.3, 0.35] {
            mesh.add_box([0.1, -0.42, z], [0.176, -0.12, z + 0.018], RUBBER);
        }
    }
}

/// Adds a steel cart on two wheels, with a glass case and a parasol.
fn add_food_cart(mesh: &mut Mesh, lod: ModelLod) {
    const WHEEL: [[f32; 2]; 4] = [[0.0, 0.0], [0.26, 0.0], [0.26, 0.86], [0.0, 0.86]];
    add_parasol(mesh, Vec3::new(-0.2, 0.0, 1.0), lod);
    mesh.add_box([-0.38, -0.8, 0.25], [0.38, 0.8, 0.98], CHROME);
    mesh.add_box(
        [-0.385, -0.74, 0.6],
        [0.385, 0.74, 0.9],
        Finish::Sign.colored([186, 44, 34]),
    );
    if lod.is_far() {
        return;
    }
    mesh.add_box([-0.43, -0.88, 0.98], [0.43, 0.88, 1.02], CHROME);
    mesh.add_box([-0.1, 0.1, 1.02], [0.34, 0.8, 1.36], Paint::GLAZING);
    mesh.add_box([-0.12, 0.08, 1.36], [0.36, 0.82, 1.39], CHROME);
    mesh.add_lathe_about(
        Vec3::new(-0.43, -0.4, 0.26),
        Vec3::X,
        &WHEEL,
        lod.sides(),
        RUBBER,
    );
    mesh.add_box([-0.3, 0.68, -0.08], [0.3, 0.72, 0.25], Paint::IRON);
    if lod.is_near() {
        for outward in [Vec2::X, Vec2::NEG_X] {
            add_label(
                mesh,
                "HOT PRETZELS",
                (outward * 0.39).extend(0.75),
                outward,
                Vec2::new(1.3, 0.17),
                Finish::Sign.colored([250, 226, 120]),
            );
        }
        for (y, color) in [(-0.6, [200, 40, 30]), (-0.48, [230, 190, 40])] {
            mesh.add_lathe(
                [0.25, y, 1.02],
                &[[0.035, 0.0], [0.035, 0.15], [0.0, 0.22]],
                Sides(6),
                Finish::Matte.colored(color),
            );
        }
    }
}

/// Adds an open stack in orange and white bands, on a flared foot.
fn add_steam_vent(mesh: &mut Mesh, lod: ModelLod) {
    const BANDS: [Paint; 2] = [
        Finish::Rough.colored([224, 104, 36]),
        Finish::Matte.colored([214, 210, 200]),
    ];
    const FOOT: [[f32; 2]; 3] = [[0.3, 0.0], [0.3, 0.25], [0.2, 0.6]];
    const BAND_M: f32 = 0.4;
    mesh.add_lathe(Vec3::ZERO, &FOOT, lod.sides(), BANDS[0]);
    for band in 0..5 {
        let foot = Vec3::Z * (0.6 + BAND_M * band as f32);
        mesh.add_tube(
            foot,
            foot + Vec3::Z * BAND_M,
            0.2,
            lod.sides(),
            BANDS[(band + 1) % 2],
        );
    }
    mesh.add_lathe(
        Vec3::Z * 2.6,
        &[[0.2, 0.0], [0.0, -0.2]],
        lod.sides(),
        Paint::IRON,
    );
}
