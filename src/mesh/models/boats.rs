//! Ships and boats. A boat's origin is on the water, and its bow points along x.

use crate::base::polygon::Polygon;
use crate::base::random::hashed_fraction;
use crate::city::CONTAINER_SIZE_M;
use crate::mesh::looks::container_tint;
use crate::mesh::{Finish, Mesh, Paint, Sides};
use glam::{Vec2, Vec3};
use std::ops::Range;

pub const WHITE: Paint = Finish::Metal.colored([236, 236, 230]);
pub const PORTHOLES: Paint = Finish::Sign.colored([52, 62, 72]);
pub(super) const PLANKED_DECK: Paint = Finish::Matte.colored([176, 150, 112]);
pub(super) const NAVY: Paint = Finish::Matte.colored([30, 48, 76]);

/// A hull that is pointed towards x, and narrower at the water than at the deck.
struct Hull {
    length_m: f32,
    width_m: f32,
    deck_z: f32,
    side_paint: Paint,
    deck_paint: Paint,
}

/// Adds a red strip along the waterline, the sides above it, and a deck with an outline.
pub(super) fn add_hull(
    mesh: &mut Mesh,
    deck: &Polygon,
    deck_z: f32,
    [side_paint, deck_paint]: [Paint; 2],
) {
    const ANTIFOULING: Paint = Finish::Matte.colored([120, 40, 34]);
    const UNDERWATER_Z: f32 = -0.3;
    let underwater = deck.scaled_about(Vec2::ZERO, 0.9);
    let strip_top = deck.scaled_about(Vec2::ZERO, 0.93);
    let strip_top_z = 0.22 * deck_z;
    mesh.add_band(
        &underwater,
        &strip_top,
        UNDERWATER_Z..strip_top_z,
        ANTIFOULING,
    );
    mesh.add_band(&strip_top, deck, strip_top_z..deck_z, side_paint);
    mesh.add_horizontal_face(deck, deck_z, deck_paint);
}

impl Hull {
    fn add_to(&self, mesh: &mut Mesh) {
        add_hull(
            mesh,
            &self.deck_outline(),
            self.deck_z,
            [self.side_paint, self.deck_paint],
        );
    }

    /// Returns the edge of the deck, from the bow down the port side and back up the other.
    fn deck_outline(&self) -> Polygon {
        /// From the bow, in shares of the length and the width.
        const PORT_SIDE: [[f32; 2]; 6] = [
            [0.5, 0.0],
            [0.42, 0.24],
            [0.3, 0.42],
            [0.12, 0.5],
            [-0.35, 0.5],
            [-0.5, 0.38],
        ];
        let size = Vec2::new(self.length_m, self.width_m);
        let port = PORT_SIDE.iter().map(|&[x, y]| Vec2::new(x, y));
        let starboard = PORT_SIDE[1..].iter().rev().map(|&[x, y]| Vec2::new(x, -y));
        Polygon {
            vertices: port.chain(starboard).map(|point| point * size).collect(),
        }
    }
}

/// A white cabin on the centre line.
pub(super) struct Deckhouse {
    pub span_x: Range<f32>,
    pub half_width_m: f32,
    pub heights: Range<f32>,
    pub floors: u32,
}

impl Deckhouse {
    /// Adds the cabin, with a band of windows round each floor.
    pub fn add_to(&self, mesh: &mut Mesh) {
        const PROUD_M: f32 = 0.02;
        let Range {
            start: aft_x,
            end: fore_x,
        } = self.span_x;
        let Range {
            start: bottom_z,
            end: top_z,
        } = self.heights;
        let side_y = self.half_width_m;
        mesh.add_box([aft_x, -side_y, bottom_z], [fore_x, side_y, top_z], WHITE);
        let floor_m = (top_z - bottom_z) / self.floors as f32;
        for floor in 0..self.floors {
            let sill_z = bottom_z + (floor as f32 + 0.45) * floor_m;
            let head_z = sill_z + 0.33 * floor_m;
            // One slab shows through both sides, and another through both ends.
            mesh.add_box(
                [aft_x + 0.3, -side_y - PROUD_M, sill_z],
                [fore_x - 0.3, side_y + PROUD_M, head_z],
                PORTHOLES,
            );
            mesh.add_box(
                [aft_x - PROUD_M, -side_y * 0.85, sill_z],
                [fore_x + PROUD_M, side_y * 0.85, head_z],
                PORTHOLES,
            );
        }
    }
}

/// Adds a container ship, with its superstructure and funnel at the stern.
pub fn add_container_ship(mesh: &mut Mesh) {
    const DECK_Z: f32 = 6.5;
    const BRIDGE_FLOOR_Z: f32 = 20.5;
    const BRIDGE_ROOF_Z: f32 = 23.3;
    const MAST_HEIGHT_M: f32 = 9.0;
    const FUNNEL: Paint = Finish::Matte.colored([200, 150, 44]);
    let hull = Hull {
        length_m: 110.0,
        width_m: 18.0,
        deck_z: DECK_Z,
        side_paint: NAVY,
        deck_paint: Finish::Matte.colored([122, 62, 50]),
    };
    let quarters = Deckhouse {
        span_x: -47.0..-37.0,
        half_width_m: 7.0,
        heights: DECK_Z..BRIDGE_FLOOR_Z,
        floors: 5,
    };
    let bridge = Deckhouse {
        span_x: -43.0..-36.5,
        half_width_m: 9.0,
        heights: BRIDGE_FLOOR_Z..BRIDGE_ROOF_Z,
        floors: 1,
    };
    hull.add_to(mesh);
    quarters.add_to(mesh);
    bridge.add_to(mesh);
    mesh.add_box([-52.0, -2.0, DECK_Z], [-47.5, 2.0, 24.0], FUNNEL);
    for (x, foot_z) in [(-40.0, BRIDGE_ROOF_Z), (46.0, DECK_Z)] {
        let mast_foot = [x, 0.0, foot_z];
        let mast_top = [x, 0.0, foot_z + MAST_HEIGHT_M];
        mesh.add_tapered_tube(mast_foot, mast_top, [0.3, 0.12], Sides(5), WHITE);
    }
    add_deck_cargo(mesh, DECK_Z);
}

/// Adds a grid of stacks of one to three containers to a ship's deck.
fn add_deck_cargo(mesh: &mut Mesh, deck_z: f32) {
    const BAYS: u32 = 5;
    const ROWS: u32 = 6;
    const GAP_M: f32 = 0.04;
    for bay in 0..BAYS {
        for row in 0..ROWS {
            let stack = bay * ROWS + row;
            let stack_corner =
                Vec3::new(-34.0 + 13.0 * bay as f32, -7.7 + 2.58 * row as f32, deck_z);
            let tiers = 1 + (bay * 7 + row / 2) % 3;
            for tier in 0..tiers {
                let corner = stack_corner + Vec3::Z * CONTAINER_SIZE_M.z * tier as f32;
                let paint = Finish::Corrugated.colored(container_tint(4 * stack + tier));
                mesh.add_box(corner, corner + CONTAINER_SIZE_M - GAP_M, paint);
            }
        }
    }
}

/// Adds a sailing boat with a stayed mast, and its sail furled under a cover on the boom.
pub fn add_yacht(mesh: &mut Mesh) {
    const DECK_Z: f32 = 1.0;
    const SAIL_COVER: Paint = Finish::Matte.colored([36, 62, 120]);
    const STAY_FEET: [[f32; 2]; 4] = [[4.4, 0.0], [-4.4, 0.0], [0.7, 1.4], [0.7, -1.4]];
    let hull = Hull {
        length_m: 9.0,
        width_m: 2.9,
        deck_z: DECK_Z,
        side_paint: Paint::BODYWORK,
        deck_paint: PLANKED_DECK,
    };
    let cabin = Deckhouse {
        span_x: -1.6..1.6,
        half_width_m: 0.85,
        heights: DECK_Z..1.55,
        floors: 1,
    };
    hull.add_to(mesh);
    cabin.add_to(mesh);
    let on_mast = |z: f32| Vec3::new(1.0, 0.0, z);
    mesh.add_tapered_tube(
        on_mast(DECK_Z),
        on_mast(11.5),
        [0.08, 0.05],
        Sides(4),
        WHITE,
    );
    let boom_end = [-3.2, 0.0, 2.2];
    mesh.add_tapered_tube(on_mast(2.3), boom_end, [0.2, 0.12], Sides(5), SAIL_COVER);
    for [x, y] in STAY_FEET {
        mesh.add_tube([x, y, DECK_Z], on_mast(11.2), 0.015, Sides(3), Paint::STEEL);
    }
}

/// Adds a small motor boat with a cabin, an overhanging roof and an aerial.
pub fn add_launch(mesh: &mut Mesh) {
    const DECK_Z: f32 = 1.2;
    const CABIN_TOP_Z: f32 = 2.7;
    const ROOF_Z: f32 = 2.8;
    let hull = Hull {
        length_m: 8.5,
        width_m: 3.0,
        deck_z: DECK_Z,
        side_paint: Paint::BODYWORK,
        deck_paint: WHITE,
    };
    let cabin = Deckhouse {
        span_x: -0.8..1.8,
        half_width_m: 1.05,
        heights: DECK_Z..CABIN_TOP_Z,
        floors: 1,
    };
    hull.add_to(mesh);
    cabin.add_to(mesh);
    mesh.add_box([-2.4, -1.15, CABIN_TOP_Z], [2.0, 1.15, ROOF_Z], WHITE);
    let aerial_tip = [-0.2, 0.0, 4.4];
    mesh.add_tapered_tube(
        Vec3::Z * ROOF_Z,
        aerial_tip,
        [0.05, 0.03],
        Sides(4),
        Paint::STEEL,
    );
}

/// Adds the wake of a boat 9 m long, as diamond-shaped flecks of foam. Two streams spread from its
/// bow and one trails from its stern, and they thin out and shrink further astern.
pub fn add_wake(mesh: &mut Mesh) {
    const FLECKS: u32 = 150;
    const LENGTH_M: f32 = 28.0;
    const BOW_X: f32 = 3.5;
    const STERN_X: f32 = -4.0;
    const DIAMOND: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    const FOAM: Paint = Finish::Matte.colored([206, 218, 220]);
    for fleck in 0..FLECKS {
        let random = |trait_index: u32| hashed_fraction(fleck, trait_index);
        let share_astern = random(0) * random(0);
        let side = [-1.0, 0.0, 1.0][fleck as usize % 3];
        let source_x = if side == 0.0 { STERN_X } else { BOW_X };
        let stream_y = side * (0.9 + 7.0 * share_astern);
        let scatter_m = (random(1) - 0.5) * (0.5 + 2.0 * share_astern);
        let centre = Vec2::new(source_x - LENGTH_M * share_astern, stream_y + scatter_m);
        let fresh_half_size = Vec2::new(0.4 + random(2), 0.1 + 0.16 * random(3));
        let half_size = fresh_half_size * (1.1 - 0.8 * share_astern);
        let corners = DIAMOND.map(|corner| (centre + corner * half_size).extend(0.05));
        mesh.add_face(&corners, FOAM);
    }
}
