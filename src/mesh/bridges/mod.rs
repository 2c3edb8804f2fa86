//! A bridge's deck, ramps and piers. Everything is drawn in the frame of its road: x along it from
//! the western junction, y to the left, z from the sea.

mod arch;
mod steelwork;
mod suspension;
mod truss;

use super::BeamSection;
use super::builder::Mesh;
use super::ground::PAVING;
use super::paint::{Finish, Paint};
use super::patches::{Detail, Material, Patch};
use crate::base::polygon::Rect;
use crate::city::{
    BRIDGE_FRAME_OFFSET_M, Bridge, BridgeKind, DECK_DEPTH_M, KERB_HEIGHT_M, RAILING_HEIGHT_M, Road,
    STREET_LEVEL_M,
};
use glam::{Vec2, Vec3};
use std::ops::Range;

const STONE: Paint = Finish::Masonry.colored([176, 166, 148]);
/// How far above the asphalt the plinth under the railings reaches.
const PLINTH_HEIGHT_M: f32 = 0.4;

/// A bridge with its road, as it is drawn at one level of detail.
#[derive(Clone, Copy)]
struct BridgeDeck<'a> {
    bridge: &'a Bridge,
    road: &'a Road,
    steel: Paint,
    /// How many times longer than life its panels are drawn, so that far bridges need fewer bars.
    coarseness: f32,
}

impl<'a> BridgeDeck<'a> {
    /// Prepares to draw a bridge, with longer panels at the coarser levels of detail.
    fn new(bridge: &'a Bridge, road: &'a Road, detail: Detail) -> Self {
        let coarseness = match detail {
            Detail::Merged => 4.0,
            Detail::Outline => 2.0,
            _ => 1.0,
        };
        Self {
            bridge,
            road,
            steel: Finish::Matte.colored(bridge.color),
            coarseness,
        }
    }

    /// Returns the height of the asphalt above the sea, at a distance along the road.
    fn asphalt_z(&self, x: f32) -> f32 {
        self.road.level_at(x)
    }

    /// Returns the point that is `up_m` above the level of the asphalt.
    fn above_asphalt(&self, x: f32, y: f32, up_m: f32) -> Vec3 {
        Vec3::new(x, y, self.asphalt_z(x) + up_m)
    }

    /// Sweeps a profile of `[distance from the centre line, height above the asphalt]` points along
    /// both sides of the deck, from each of `stations_x` to the next. Seen from behind, the left
    /// side's faces look to the profile's left.
    fn sweep_both_sides(
        &self,
        mesh: &mut Mesh,
        stations_x: &[f32],
        profile: &[[f32; 2]],
        paint: Paint,
    ) {
        for stretch in stations_x.windows(2) {
            let from_x = stretch[0];
            let to_x = stretch[1];
            for segment in profile.windows(2) {
                // The right side is a mirror image, so its points are taken in the other order.
                for (side, first, second) in [
                    (1.0, segment[0], segment[1]),
                    (-1.0, segment[1], segment[0]),
                ] {
                    let point =
                        |x: f32, [out_m, up_m]: [f32; 2]| self.above_asphalt(x, side * out_m, up_m);
                    let corners = [
                        point(from_x, first),
                        point(to_x, first),
                        point(to_x, second),
                        point(from_x, second),
                    ];
                    mesh.add_face(&corners, paint);
                }
            }
        }
    }
}

/// Adds a stone pier under the middle of the deck at `x`. It has a wide footing in the water, and
/// tapers to `half_size_m` at its top.
fn add_stone_pier(mesh: &mut Mesh, x: f32, half_size_m: Vec2, top_z: f32) {
    const MIN_TOP_Z: f32 = 3.0;
    let top = Rect::from_centre(Vec2::X * x, half_size_m).to_polygon();
    let top_z = top_z.max(MIN_TOP_Z);
    let profile = [[1.6, -2.0], [1.6, 2.2], [0.7, 2.6], [0.0, top_z]];
    mesh.add_moulding(&top, &profile, STONE);
    mesh.add_horizontal_face(&top, top_z, STONE);
}

/// Adds all of a bridge but its asphalt and railings: the deck, the approaches and the structure
/// that carries the main span.
pub fn add_bridge_massing(patch: &mut Patch, bridge: &Bridge, road: &Road, detail: Detail) {
    let deck = BridgeDeck::new(bridge, road, detail);
    for material in [Material::Ground, Material::Solid] {
        patch[material].set_frame(road.start().extend(0.0), road.heading());
    }
    add_deck(patch, deck);
    let mesh = &mut patch[Material::Solid];
    add_approaches(mesh, deck);
    match bridge.kind {
        BridgeKind::Suspension => suspension::add_suspension_structure(mesh, deck),
        BridgeKind::Arch => arch::add_arch_structure(mesh, deck),
        BridgeKind::Truss => truss::add_truss_structure(mesh, deck),
    }
}

/// Adds the sidewalks, their kerbs, and the steel edge and underside of the deck.
fn add_deck(patch: &mut Patch, deck: BridgeDeck) {
    let stations_x = deck.road.stations_m(deck.road.deck_span());
    let kerb_y = deck.road.half_width_m();
    let edge_y = deck.road.building_line_m();
    let sidewalk = [[kerb_y, KERB_HEIGHT_M], [edge_y, KERB_HEIGHT_M]];
    let kerb = [[kerb_y, 0.0], [kerb_y, KERB_HEIGHT_M]];
    let edge_and_underside = [
        [edge_y, KERB_HEIGHT_M],
        [edge_y, PLINTH_HEIGHT_M],
        [edge_y + 0.3, PLINTH_HEIGHT_M],
        [edge_y + 0.3, -DECK_DEPTH_M],
        [0.0, -DECK_DEPTH_M],
    ];
    deck.sweep_both_sides(&mut patch[Material::Ground], &stations_x, &sidewalk, PAVING);
    let solid = &mut patch[Material::Solid];
    deck.sweep_both_sides(solid, &stations_x, &kerb, Paint::GRANITE);
    deck.sweep_both_sides(solid, &stations_x, &edge_and_underside, deck.steel);
}

/// Adds what holds up the road on either side of the main structure: a solid ramp on land, and then
/// plain piers.
fn add_approaches(mesh: &mut Mesh, deck: BridgeDeck) {
    let BridgeDeck { bridge, road, .. } = deck;
    for (end_x, abutment_x) in road
        .deck_span()
        .ends_m()
        .into_iter()
        .zip(bridge.abutments_m().ends_m())
    {
        add_ramp_walls(mesh, deck, end_x.min(abutment_x)..end_x.max(abutment_x));
    }
    let pier_half_size_m = Vec2::new(1.1, road.building_line_m() - 3.0);
    for x in bridge.approach_piers_m(road) {
        let top_z = deck.asphalt_z(x) - DECK_DEPTH_M + 0.1;
        add_stone_pier(mesh, x, pier_half_size_m, top_z);
    }
}

/// Adds masonry walls round a stretch of the deck where there is no room to pass under it.
fn add_ramp_walls(mesh: &mut Mesh, deck: BridgeDeck, stretch_x: Range<f32>) {
    const PIECES: u32 = 8;
    const FOOT_Z: f32 = STREET_LEVEL_M - 0.2;
    let wall_y = deck.road.building_line_m() + 0.4;
    let wall_top = |piece: u32, y: f32| {
        let x = stretch_x.start + (stretch_x.end - stretch_x.start) * piece as f32 / PIECES as f32;
        deck.above_asphalt(x, y, -0.05)
    };
    let right_side = (0..=PIECES).map(|piece| wall_top(piece, -wall_y));
    let left_side = (0..=PIECES).rev().map(|piece| wall_top(piece, wall_y));
    let top_edge: Vec<Vec3> = right_side.chain(left_side).collect();
    for (index, &from) in top_edge.iter().enumerate() {
        let to = top_edge[(index + 1) % top_edge.len()];
        mesh.add_face(&[from.with_z(FOOT_Z), to.with_z(FOOT_Z), to, from], STONE);
    }
}

/// Adds what shows only from near a bridge: its railings and floor beams.
pub fn add_bridge_parts(mesh: &mut Mesh, bridge: &Bridge, road: &Road) {
    let deck = BridgeDeck::new(bridge, road, Detail::Parts);
    mesh.set_frame(road.start().extend(0.0), road.heading());
    add_railings(mesh, deck);
    add_floor_beams(mesh, deck);
    mesh.reset_frame();
}

/// Adds a handrail on flat bars along each edge of the deck.
fn add_railings(mesh: &mut Mesh, deck: BridgeDeck) {
    const BAR_SPACING_M: f32 = 0.45;
    const BARS_PER_POST: u32 = 6;
    let edge_y = deck.road.building_line_m();
    let height_m = KERB_HEIGHT_M + RAILING_HEIGHT_M;
    let handrail = [
        [edge_y + 0.08, height_m - 0.08],
        [edge_y + 0.08, height_m],
        [edge_y + 0.22, height_m],
        [edge_y + 0.22, height_m - 0.08],
    ];
    let stations_x = deck.road.stations_m(deck.road.deck_span());
    deck.sweep_both_sides(mesh, &stations_x, &handrail, deck.steel);

    // A bar's profile goes up and down again, so that it shows from both sides.
    let bar_y = edge_y + 0.15;
    let bar_profile = [
        [bar_y, PLINTH_HEIGHT_M],
        [bar_y, height_m],
        [bar_y, PLINTH_HEIGHT_M],
    ];
    let span = deck.road.deck_span();
    for bar in 0..(span.length_m() / BAR_SPACING_M) as u32 {
        let x = span.start_m + bar as f32 * BAR_SPACING_M;
        let is_post = bar.is_multiple_of(BARS_PER_POST);
        let half_width_m = if is_post { 0.07 } else { 0.025 };
        let edges_x = [x - half_width_m, x + half_width_m];
        deck.sweep_both_sides(mesh, &edges_x, &bar_profile, deck.steel);
    }
}

/// Adds the beams across the underside that carry the deck out to the hangers.
fn add_floor_beams(mesh: &mut Mesh, deck: BridgeDeck) {
    const BELOW_ASPHALT_M: f32 = 1.5;
    const SECTION: BeamSection = BeamSection::new(0.5, 0.8);
    let superstructure = deck.bridge.superstructure_ends_m(deck.road);
    for x in deck.road.stations_m(deck.road.deck_span()) {
        if superstructure.contains(x) {
            let right_end = deck.above_asphalt(x, -BRIDGE_FRAME_OFFSET_M, -BELOW_ASPHALT_M);
            let left_end = deck.above_asphalt(x, BRIDGE_FRAME_OFFSET_M, -BELOW_ASPHALT_M);
            mesh.add_beam(right_end, left_end, SECTION, deck.steel.shaded(0.8));
        }
    }
}
