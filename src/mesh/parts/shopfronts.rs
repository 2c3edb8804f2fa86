//! The woodwork and awnings of shops, in the wall's frame.

use super::{Variation, choice};
use crate::city::{Building, BuildingFamily, Shopfront, Span};
use crate::mesh::{Finish, Mesh, Paint};
use glam::{Vec3, Vec4};
use std::ops::Range;

const SHOP_COLORS: [[u8; 3]; 8] = [
    [36, 68, 54],
    [104, 40, 42],
    [38, 52, 82],
    [36, 36, 38],
    [150, 116, 62],
    [48, 86, 92],
    [52, 44, 42],
    [128, 70, 50],
];
/// The height of the board above a shop window.
pub const FASCIA_HEIGHT_M: f32 = 0.62;

/// Returns the height above the sea of the top of the boards over a building's shops.
pub fn fascia_top_z(building: &Building) -> f32 {
    building.floor_level_m(1.0) - 0.04
}

/// Adds the painted frame round a shop's window, and for some shops an awning. `shop_number` counts
/// the building's shops from 0.
pub fn add_shopfront(
    mesh: &mut Mesh,
    building: &Building,
    front: &Shopfront,
    variation: Variation,
    shop_number: u32,
) {
    const POST_WIDTH_M: f32 = 0.16;
    const SHARE_WITH_AWNINGS: f32 = 0.5;
    const SHARE_WITH_STRIPED_AWNINGS: f32 = 0.2;
    let Span {
        start_m: from_x,
        end_m: to_x,
    } = front.span_m;
    let left_x = from_x + 0.12;
    let right_x = to_x - 0.12;
    let street_z = building.floor_level_m(0.0);
    let top_z = fascia_top_z(building);
    let window_top_z = top_z - FASCIA_HEIGHT_M;
    let color = variation.pick(choice::SHOP_COLOR + 2 * shop_number, &SHOP_COLORS);
    let woodwork = Finish::Matte.colored(color);

    // The fascia board above the window, a post at each side, and a low panel under it.
    mesh.add_box(
        [left_x, -0.14, window_top_z],
        [right_x, 0.0, top_z],
        woodwork,
    );
    mesh.add_fine_detail(|mesh| {
        for post_x in [left_x, right_x - POST_WIDTH_M] {
            mesh.add_box(
                [post_x, -0.1, street_z],
                [post_x + POST_WIDTH_M, 0.0, window_top_z],
                woodwork,
            );
        }
        let window_sill_z = building.floor_level_m(0.13);
        mesh.add_box(
            [left_x, -0.06, street_z],
            [right_x, 0.0, window_sill_z],
            woodwork,
        );
    });

    let awning_roll = variation.unit(choice::SHOP_AWNING + 2 * shop_number);
    if awning_roll < SHARE_WITH_AWNINGS && building.family != BuildingFamily::GlassTower {
        let finish = if awning_roll < SHARE_WITH_STRIPED_AWNINGS {
            Finish::Awning
        } else {
            Finish::Matte
        };
        add_awning(
            mesh,
            left_x + 0.1..right_x - 0.1,
            window_top_z,
            finish.colored(color),
        );
    }
}

/// Adds a sloping canvas with a valance and closed ends, which shows from both sides. Its vertex
/// data is the distance along it, which its stripes follow.
fn add_awning(mesh: &mut Mesh, span_x: Range<f32>, top_z: f32, canvas: Paint) {
    const DEPTH_M: f32 = 1.35;
    let section_at = |x: f32| {
        [
            Vec3::new(x, 0.0, top_z),
            Vec3::new(x, -DEPTH_M, top_z - 0.45),
            Vec3::new(x, -DEPTH_M, top_z - 0.65),
        ]
    };
    let left_end = section_at(span_x.start);
    let right_end = section_at(span_x.end);
    let [left_wall, left_front, left_hem] = left_end;
    let [right_wall, right_front, right_hem] = right_end;
    let slope = [left_front, right_front, right_wall, left_wall];
    let valance = [left_hem, right_hem, right_front, left_front];
    for panel in [&slope[..], &valance, &left_end, &right_end] {
        let reversed: Vec<Vec3> = panel.iter().rev().copied().collect();
        for corners in [panel, &reversed] {
            mesh.add_face_with_data(corners, canvas, |corner| {
                Vec4::X * (corners[corner].x - span_x.start)
            });
        }
    }
}
