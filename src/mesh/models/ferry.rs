//! The ferry. It is double-ended, so it need not turn round: an open deck runs round a saloon, with
//! a wheelhouse above each end of that.

use super::boats::{Deckhouse, NAVY, PLANKED_DECK, WHITE, add_hull};
use super::heavy::fittings::*;
use super::heavy::open_sides::OpenSide;
use super::lod::ModelLod;
use crate::base::polygon::Polygon;
use crate::city::{Cabin, CabinKind, DOOR_HALF_WIDTH_M, FERRY_SALOON_M};
use crate::mesh::{Finish, Mesh, Paint, Sides};
use glam::{Vec2, Vec3};

const ORANGE: Paint = Finish::Matte.colored([224, 128, 36]);
const CLOTH: Paint = Finish::Moquette.colored([150, 62, 34]);
const VARNISHED: Paint = Finish::Lining.colored([140, 92, 52]);
/// The edge of a quarter of the deck, from the gate in the side to the bow.
const QUARTER_DECK: [[f32; 2]; 6] = [
    [DOOR_HALF_WIDTH_M, 4.5],
    [9.0, 4.5],
    [12.4, 4.0],
    [15.0, 2.7],
    [16.5, 1.2],
    [17.0, 0.0],
];

/// The deck's edge in each quarter in turn, anticlockwise.
fn deck_quarters() -> [Vec<Vec2>; 4] {
    [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].map(|[x, y]: [f32; 2]| {
        let mut points = Vec::from(QUARTER_DECK.map(|point| Vec2::from(point) * Vec2::new(x, y)));
        if x == y {
            points.reverse();
        }
        points
    })
}

pub fn add_ferry(mesh: &mut Mesh, lod: ModelLod) {
    let cabin = CabinKind::Ferry.cabin();
    let mut vertices = deck_quarters().concat();
    vertices.dedup();
    vertices.pop();
    add_hull(
        mesh,
        &Polygon { vertices },
        cabin.floor_z,
        [ORANGE, PLANKED_DECK],
    );
    let roof_z = cabin.ceiling_z + 0.2;
    let roof = FERRY_SALOON_M + Vec2::new(1.5, 0.9);
    mesh.add_box((-roof).extend(cabin.ceiling_z), roof.extend(roof_z), WHITE);
    mesh.add_box(
        (-roof - 0.05).extend(roof_z),
        (roof + 0.05).extend(roof_z + 0.1),
        NAVY,
    );
    for span_x in [-8.6..-6.1, 6.1..8.6] {
        Deckhouse {
            span_x,
            half_width_m: 1.8,
            heights: roof_z..roof_z + 2.3,
            floors: 1,
        }
        .add_to(mesh);
    }
    mesh.add_tapered_tube(
        Vec3::Z * roof_z,
        Vec3::Z * (roof_z + 3.1),
        [1.0, 0.85],
        Sides(12),
        ORANGE,
    );
    if lod.is_near() {
        add_railings(mesh, cabin);
        add_inside(mesh, cabin.floor_z, |mesh| add_saloon(mesh, cabin));
    } else {
        let span_x = -FERRY_SALOON_M.x..FERRY_SALOON_M.x;
        Deckhouse {
            span_x,
            half_width_m: FERRY_SALOON_M.y,
            heights: cabin.floor_z..cabin.ceiling_z,
            floors: 1,
        }
        .add_to(mesh);
    }
}

/// Adds the rails round the deck, with a lifebuoy and a step beside each gate.
fn add_railings(mesh: &mut Mesh, cabin: &Cabin) {
    for quarter in deck_quarters() {
        for edge in quarter.windows(2) {
            let [from, to] = [edge[0], edge[1]].map(|point| (point * 0.985).extend(cabin.floor_z));
            for (height_m, radius_m, paint) in [
                (0.35, 0.014, WHITE),
                (0.68, 0.014, WHITE),
                (1.03, 0.035, Paint::TIMBER),
            ] {
                mesh.add_tube(
                    from + Vec3::Z * height_m,
                    to + Vec3::Z * height_m,
                    radius_m,
                    Sides(6),
                    paint,
                );
            }
            let count = (from.distance(to) / 1.3).ceil();
            for post in 0..=count as u32 {
                let foot = from.lerp(to, post as f32 / count);
                mesh.add_tube(foot, foot + Vec3::Z * 1.03, 0.022, Sides(6), WHITE);
            }
        }
    }
    for side in [-1.0, 1.0] {
        let edge_y = side * cabin.half_size.y;
        mesh.add_box(
            [-DOOR_HALF_WIDTH_M, edge_y, cabin.floor_z - 0.1],
            [DOOR_HALF_WIDTH_M, edge_y + side * 0.48, cabin.floor_z],
            Paint::IRON,
        );
        let ring = [
            [0.22, 0.0],
            [0.28, -0.06],
            [0.34, 0.0],
            [0.28, 0.06],
            [0.22, 0.0],
        ];
        for x in [-1.4, 1.4] {
            mesh.add_lathe_about(
                Vec3::new(x, edge_y - side * 0.15, cabin.floor_z + 0.6),
                Vec3::Y,
                &ring,
                Sides(14),
                ORANGE,
            );
        }
    }
}

/// Adds four walls, each with a doorway in its middle, and the seats and the lamps within.
fn add_saloon(mesh: &mut Mesh, cabin: &Cabin) {
    let half = FERRY_SALOON_M;
    let head_z = cabin.floor_z + 2.1;
    mesh.add_box(
        (-half).extend(cabin.floor_z),
        half.extend(cabin.floor_z + 0.004),
        Finish::Linoleum.colored([84, 104, 92]),
    );
    mesh.add_box(
        (-half).extend(cabin.ceiling_z - 0.02),
        half.extend(cabin.ceiling_z),
        PANEL,
    );
    for (along, size) in [(Vec2::X, half), (Vec2::Y, Vec2::new(half.y, half.x))] {
        mesh.set_frame(Vec3::ZERO, along);
        for side in [-1.0, 1.0] {
            let wall = OpenSide {
                span_x: -size.x..size.x,
                outer_y: side * size.y,
                bands: &[(cabin.floor_z, WHITE)],
                floor_z: cabin.floor_z,
                window_z: cabin.floor_z + 0.95..head_z,
                ceiling_z: cabin.ceiling_z,
                pillars: WHITE,
                dado: VARNISHED,
                doors_x: &[0.0],
            };
            wall.add_to(mesh);
            mesh.add_box(
                [-size.x, side * size.y, head_z],
                [size.x, side * (size.y - 0.01), cabin.ceiling_z],
                WHITE,
            );
        }
    }
    mesh.reset_frame();
    for beam in -5..5 {
        let x = 1.5 * beam as f32 + 0.75;
        mesh.add_box(
            [x - 0.04, -half.y + 0.07, cabin.ceiling_z - 0.11],
            [x + 0.04, half.y - 0.07, cabin.ceiling_z],
            VARNISHED,
        );
    }
    for &seat in cabin.seats() {
        add_seat(mesh, seat, cabin.floor_z, 0.55, CLOTH);
    }
    for (x, number) in [-6.0, -3.0, 3.0, 6.0].into_iter().zip(0..) {
        for side in [-1.0, 1.0] {
            add_tube_light(mesh, Vec3::new(x, side * 1.5, cabin.ceiling_z - 0.03), 1.4);
            add_advertisement(
                mesh,
                Vec3::new(x, side * (half.y - 0.07), head_z + 0.24),
                number + usize::from(side > 0.0),
            );
        }
    }
}
