//! Where vehicles leave the streets: a garage's door, and a road into a tunnel. Both are black
//! inside, so a vehicle that drives in is lost in the dark.

use crate::base::polygon::Polygon;
use crate::city::{DRIVEWAY_LANE_OFFSET_M, HIGHWAY_LENGTH_M};
use crate::mesh::ground::LAWN;
use crate::mesh::{Finish, Mesh, Paint};
use glam::{Vec2, Vec3};

const CONCRETE: Paint = Finish::Masonry.colored([170, 166, 156]);
const HIGHWAY_HALF_WIDTH_M: f32 = 2.0 * DRIVEWAY_LANE_OFFSET_M + 0.6;

/// A black opening across the road, in a concrete frame.
struct Portal {
    x: f32,
    /// 1 if it faces along x, and -1 if it faces the other way.
    facing: f32,
    half_width_m: f32,
    height_m: f32,
    jamb_width_m: f32,
}

impl Portal {
    /// Adds the black opening, a jamb on each side of it, and the lintel.
    fn add_to(&self, mesh: &mut Mesh) {
        const DARKNESS: Paint = Finish::Matte.colored([2, 2, 3]);
        let Self { x, height_m, .. } = *self;
        let inner_y = self.half_width_m;
        let outer_y = inner_y + self.jamb_width_m;
        let opening_x = x + self.facing * 0.3;
        let frame_x = x + self.facing * 0.42;
        let lintel_top_z = height_m + self.jamb_width_m * 1.4;
        mesh.add_box([x, -inner_y, 0.0], [opening_x, inner_y, height_m], DARKNESS);
        for side in [-1.0, 1.0] {
            mesh.add_box(
                [x, side * inner_y, 0.0],
                [frame_x, side * outer_y, height_m],
                CONCRETE,
            );
        }
        mesh.add_box(
            [x, -outer_y, height_m],
            [frame_x, outer_y, lintel_top_z],
            CONCRETE,
        );
    }
}

/// Adds the entrance of a car park, facing x: a portal with an apron before it, a yellow post
/// between its two lanes, and a lit sign.
pub fn add_garage_door(mesh: &mut Mesh) {
    const APRON: Paint = Finish::Roofing.colored([128, 126, 122]);
    const POST: Paint = Finish::Matte.colored([224, 184, 40]);
    const SIGN_BOARD: Paint = Finish::Sign.colored([30, 80, 190]);
    const SIGN_LETTERS: Paint = Finish::Sign.colored([255; 3]);
    let half_width_m = DRIVEWAY_LANE_OFFSET_M + 1.6;
    let portal = Portal {
        x: 0.0,
        facing: 1.0,
        half_width_m,
        height_m: 2.6,
        jamb_width_m: 0.4,
    };
    portal.add_to(mesh);
    mesh.add_box([0.3, -half_width_m, 0.0], [4.0, half_width_m, 0.012], APRON);
    mesh.add_box([0.0, -0.12, 0.0], [0.4, 0.12, portal.height_m], POST);
    mesh.add_box([0.4, -1.3, 2.68], [0.48, 1.3, 3.1], SIGN_BOARD);
    mesh.set_frame(Vec3::X * 0.49, Vec2::Y);
    let text_size_m = Vec2::new(2.2, 0.28);
    mesh.add_text("PARKING", Vec3::Z * 2.89, text_size_m, SIGN_LETTERS);
    mesh.reset_frame();
}

/// Adds a road that runs along x from a street, into a tunnel under a hill.
pub fn add_highway(mesh: &mut Mesh) {
    add_highway_asphalt(mesh);
    add_highway_markings_and_walls(mesh);
    let portal = Portal {
        x: HIGHWAY_LENGTH_M,
        facing: -1.0,
        half_width_m: HIGHWAY_HALF_WIDTH_M,
        height_m: 4.8,
        jamb_width_m: 1.2,
    };
    portal.add_to(mesh);
    add_tunnel_hill(mesh);
}

/// Adds the highway's asphalt, which flares out across the sidewalk to meet the street.
fn add_highway_asphalt(mesh: &mut Mesh) {
    const ASPHALT: Paint = Finish::Roofing.colored([74, 74, 76]);
    const SIDEWALK_WIDTH_M: f32 = 5.0;
    let edge_y = HIGHWAY_HALF_WIDTH_M;
    let flared_y = edge_y + 3.5;
    let outline = Polygon {
        vertices: vec![
            Vec2::new(-SIDEWALK_WIDTH_M, -flared_y),
            Vec2::new(0.0, -edge_y),
            Vec2::new(HIGHWAY_LENGTH_M, -edge_y),
            Vec2::new(HIGHWAY_LENGTH_M, edge_y),
            Vec2::new(0.0, edge_y),
            Vec2::new(-SIDEWALK_WIDTH_M, flared_y),
        ],
    };
    mesh.add_horizontal_face(&outline, 0.03, ASPHALT);
}

/// Adds a dashed centre line, and on each side a low concrete wall and an edge line.
fn add_highway_markings_and_walls(mesh: &mut Mesh) {
    const MARKING: Paint = Finish::Matte.colored([214, 214, 206]);
    const MARKING_TOP_Z: f32 = 0.045;
    const DASH_SPACING_M: f32 = 9.0;
    const DASH_LENGTH_M: f32 = 4.0;
    const DASH_HALF_WIDTH_M: f32 = 0.07;
    const WALL_FOOT_Z: f32 = -1.5;
    const WALL_TOP_Z: f32 = 0.7;
    const WALL_THICKNESS_M: f32 = 0.4;
    /// From the road's edge to the two sides of the edge line.
    const EDGE_LINE_INNER_M: f32 = 0.5;
    const EDGE_LINE_OUTER_M: f32 = 0.38;
    for dash in 0..(HIGHWAY_LENGTH_M / DASH_SPACING_M) as u32 {
        let start_x = DASH_SPACING_M * dash as f32;
        mesh.add_box(
            [start_x, -DASH_HALF_WIDTH_M, 0.0],
            [start_x + DASH_LENGTH_M, DASH_HALF_WIDTH_M, MARKING_TOP_Z],
            MARKING,
        );
    }
    let edge_y = HIGHWAY_HALF_WIDTH_M;
    for side in [-1.0, 1.0] {
        mesh.add_box(
            [0.5, side * edge_y, WALL_FOOT_Z],
            [
                HIGHWAY_LENGTH_M,
                side * (edge_y + WALL_THICKNESS_M),
                WALL_TOP_Z,
            ],
            CONCRETE,
        );
        mesh.add_box(
            [0.0, side * (edge_y - EDGE_LINE_INNER_M), 0.0],
            [
                HIGHWAY_LENGTH_M,
                side * (edge_y - EDGE_LINE_OUTER_M),
                MARKING_TOP_Z,
            ],
            MARKING,
        );
    }
}

/// Adds the grassy mound behind the tunnel's portal, with a concrete face towards the road.
fn add_tunnel_hill(mesh: &mut Mesh) {
    let rings = [
        hill_section(0.0, 0.85),
        hill_section(14.0, 1.0),
        hill_section(34.0, 0.85),
        hill_section(54.0, 0.4),
        hill_section(66.0, 0.05),
    ];
    let grass = Finish::Rough.colored(LAWN.shaded(0.8).color);
    mesh.add_loft(&rings, |_, _| grass);
    mesh.add_back_face(&rings[0], CONCRETE.shaded(0.85));
}

/// Returns the mound's cross-section at a distance behind the portal. `scale` is 1 where it is
/// largest.
fn hill_section(behind_portal_m: f32, scale: f32) -> Vec<Vec3> {
    const HEIGHT_M: f32 = 10.0;
    const SUNK_M: f32 = 1.5;
    /// Each point is its y in metres, and its share of the height.
    const SHAPE: [[f32; 2]; 7] = [
        [26.0, 0.0],
        [15.0, 0.62],
        [7.0, 0.95],
        [0.0, 1.0],
        [-7.0, 0.95],
        [-15.0, 0.62],
        [-26.0, 0.0],
    ];
    let x = HIGHWAY_LENGTH_M + behind_portal_m;
    let width_scale = 0.4 + 0.6 * scale;
    let points =
        SHAPE.map(|[y, share]| Vec3::new(x, y * width_scale, share * HEIGHT_M * scale - SUNK_M));
    points.into()
}
