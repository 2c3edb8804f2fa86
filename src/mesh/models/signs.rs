//! Traffic signs. Each is a plate on a pole that faces x, with flat shapes laid over one another.

use super::ModelLod;
use crate::base::polygon::{Polygon, Rect};
use crate::city::SignKind;
use crate::mesh::{Finish, Mesh, Paint};
use crate::recipe::TrafficSide;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

const PLATE_CENTRE: Vec3 = Vec3::new(0.06, 0.0, 2.55);
/// Each layer of a plate lies this far in front of the one before.
const LAYER_M: f32 = 0.006;

const RED: Paint = Finish::Sign.colored([196, 30, 34]);
const BLUE: Paint = Finish::Sign.colored([24, 78, 170]);
const WHITE: Paint = Finish::Sign.colored([240, 240, 234]);

pub fn add_traffic_sign(mesh: &mut Mesh, kind: SignKind, lod: ModelLod) {
    mesh.add_tube(
        Vec3::ZERO,
        Vec3::Z * PLATE_CENTRE.z,
        0.04,
        lod.sides().min(6),
        Paint::STEEL,
    );
    let regular =
        |radius_m: f32, sides: u32| Polygon::regular(Vec2::ZERO, radius_m, sides, Vec2::Y);
    let rectangle = |centre: [f32; 2], half_size: [f32; 2]| {
        Rect::from_centre(centre.into(), half_size.into()).to_polygon()
    };
    let layers: Vec<(Paint, Vec<Polygon>)> = match kind {
        SignKind::GiveWay => vec![
            (RED, vec![regular(0.52, 3)]),
            (WHITE, vec![regular(0.33, 3)]),
        ],
        SignKind::Stop => vec![
            (WHITE, vec![regular(0.43, 8)]),
            (RED, vec![regular(0.4, 8)]),
            (WHITE, stop_letters()),
        ],
        SignKind::Roundabout(side) => vec![
            (WHITE, vec![regular(0.39, 16)]),
            (BLUE, vec![regular(0.37, 16)]),
            (WHITE, circling_arrows(side)),
        ],
        SignKind::DeadEnd => vec![
            (BLUE, vec![rectangle([0.0, 0.0], [0.3, 0.3])]),
            (WHITE, vec![rectangle([0.0, -0.07], [0.055, 0.19])]),
            (RED, vec![rectangle([0.0, 0.16], [0.19, 0.055])]),
        ],
    };
    for (layer, (paint, shapes)) in layers.iter().enumerate() {
        for shape in shapes {
            // Seen from in front, y runs to the right.
            let place =
                |point: &Vec2| PLATE_CENTRE + Vec3::new(LAYER_M * layer as f32, point.x, point.y);
            let corners: Vec<Vec3> = shape.vertices.iter().map(place).collect();
            mesh.add_face(&corners, *paint);
            if layer == 0 {
                mesh.add_back_face(&corners, Paint::STEEL);
            }
        }
    }
}

/// The word STOP as bars. Each bar is two corners on a letter's grid of 3 by 5 cells.
fn stop_letters() -> Vec<Polygon> {
    const CELL_M: Vec2 = Vec2::new(0.04, 0.052);
    const LETTERS: [&[[u8; 4]]; 4] = [
        &[
            [0, 4, 3, 5],
            [0, 3, 1, 4],
            [0, 2, 3, 3],
            [2, 1, 3, 2],
            [0, 0, 3, 1],
        ],
        &[[0, 4, 3, 5], [1, 0, 2, 4]],
        &[[0, 4, 3, 5], [0, 1, 1, 4], [2, 1, 3, 4], [0, 0, 3, 1]],
        &[[0, 0, 1, 5], [1, 4, 3, 5], [2, 3, 3, 4], [1, 2, 3, 3]],
    ];
    let mut bars = Vec::new();
    for (letter, place) in LETTERS.into_iter().zip(0_u8..) {
        let to_plate = |column: u8, row: u8| {
            (Vec2::new(f32::from(4 * place + column), f32::from(row)) - Vec2::new(7.5, 2.5))
                * CELL_M
        };
        bars.extend(letter.iter().map(|&[left, bottom, right, top]| {
            Rect::from_corners(to_plate(left, bottom), to_plate(right, top)).to_polygon()
        }));
    }
    bars
}

/// Three arrows that chase one another the way that traffic circles.
fn circling_arrows(side: TrafficSide) -> Vec<Polygon> {
    const RADIUS_M: f32 = 0.21;
    const STEP_RAD: f32 = 0.36;
    let mut shapes = Vec::new();
    for arrow in 0..3 {
        let point = |steps: f32, out_m: f32| {
            Vec2::from_angle(-side.kerb_sign() * (TAU * arrow as f32 / 3.0 + STEP_RAD * steps))
                * (RADIUS_M + out_m)
        };
        for step in [0.0, 1.0, 2.0] {
            shapes.push(Polygon::convex_hull(vec![
                point(step, -0.03),
                point(step, 0.03),
                point(step + 1.0, 0.03),
                point(step + 1.0, -0.03),
            ]));
        }
        shapes.push(Polygon::convex_hull(vec![
            point(3.0, -0.08),
            point(3.0, 0.08),
            point(4.8, 0.0),
        ]));
    }
    shapes
}
