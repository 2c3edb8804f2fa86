//! What stands on the promenades, the piers and the beach, and the harbour's cranes, containers and
//! boats.

use super::{lamp_or_bench, prop_at, prop_on_ground};
use crate::base::polygon::Rect;
use crate::base::random::Rng;
use crate::city::{
    BRIDGE_FRAME_OFFSET_M, Beach, CONTAINER_SIZE_M, City, CoastKind, FootwayKind, Harbour, Land,
    Pier, PierKind, Prop, PropKind, SIDEWALK_LEVEL_M,
};
use crate::derive::CityContext;
use crate::generate::props::tree_on_ground;
use glam::Vec2;
use std::ops::Range;

const SEA_LEVEL_M: f32 = 0.0;

/// Adds the props of the promenades, the piers, the beach and the harbour's container yard.
pub fn furnish_waterside(context: &CityContext, city: &City, props: &mut Vec<Prop>) {
    let terrain = &city.terrain;
    let rng = &mut context.stream("waterside").rng(0);
    for land in terrain
        .lands
        .iter()
        .filter(|_| context.mainland.surrounded_plain.is_none())
    {
        let promenade = PromenadeFurnisher {
            city,
            land,
            tree_density: context.parameters.trees,
        };
        promenade.add_props(rng, props);
    }
    for pier in &terrain.piers {
        add_railing_furniture(pier, props);
        match pier.kind {
            PierKind::Pleasure => add_amusements(pier, rng, props),
            PierKind::Moorings => add_moored_boats(pier, rng, props),
            PierKind::Ferry | PierKind::Breakwater => {}
        }
    }
    add_beach_parasols(&terrain.beach, rng, props);
    let Some(harbour) = &terrain.harbour else {
        return;
    };
    let yard_m = Harbour::YARD_START_SHARE * harbour.length_m + 8.0..harbour.length_m - 14.0;
    add_ship_and_cranes(harbour, &yard_m, props);
    add_container_stacks(harbour, &yard_m, rng, props);
}

/// Furnishes the promenade of one land, and plants the lawn behind it.
struct PromenadeFurnisher<'a> {
    city: &'a City,
    land: &'a Land,
    /// The recipe's dial for trees.
    tree_density: f32,
}

impl PromenadeFurnisher<'_> {
    /// Adds lamps and benches along the sea wall with trees behind them, and bollards and street
    /// lamps along the quay.
    fn add_props(&self, rng: &mut Rng, props: &mut Vec<Prop>) {
        const FURNITURE_MARGIN_M: f32 = 2.5;
        const QUAY_LAMP_INLAND_M: f32 = 5.6;
        let edges = self.land.coast.edges().zip(&self.land.coast_kinds);
        for (index, ((start, end), &coast_kind)) in edges.enumerate() {
            let middle = start.midpoint(end);
            let inland = (end - start).normalize().perp();
            if let Some((kind, inland_m)) = furniture_and_setback_m(coast_kind, index) {
                let point = middle + inland * inland_m;
                if self.is_clear(point, FURNITURE_MARGIN_M) {
                    props.push(prop_on_ground(kind, point, -inland));
                }
            }
            if coast_kind != CoastKind::Quay {
                self.add_lawn_trees(start, end, rng, props);
            } else if index % 2 == 1 {
                let point = middle + inland * QUAY_LAMP_INLAND_M;
                props.push(prop_on_ground(PropKind::StreetLamp, point, inland));
            }
        }
    }

    /// Whether a point is further than `margin_m` from the bridges and the paths over the lawn, and
    /// not at the root of a pier.
    fn is_clear(&self, point: Vec2, margin_m: f32) -> bool {
        const PIER_CLEARANCE_M: f32 = 6.5;
        let city = self.city;
        let clears_bridges = city.bridges.iter().all(|bridge| {
            let road = &city.streets.roads[bridge.road];
            let frame_overhang_m = BRIDGE_FRAME_OFFSET_M - road.building_line_m();
            road.bounds().distance_outside(point) > margin_m + frame_overhang_m
        });
        let clears_piers = city
            .terrain
            .piers
            .iter()
            .all(|pier| pier.centre_line[0].distance(point) > PIER_CLEARANCE_M);
        let near = city
            .footways_in(Rect::from_centre(point, Vec2::splat(margin_m)))
            .map(|id| &city.footways[id]);
        let clears_paths = near
            .filter(|footway| footway.kind == FootwayKind::Path)
            .all(|path| path.line.distance_m(point) > margin_m);
        clears_bridges && clears_piers && clears_paths
    }

    /// Scatters trees behind one edge of the coast, in as many rows as the lawn has room for.
    fn add_lawn_trees(&self, start: Vec2, end: Vec2, rng: &mut Rng, props: &mut Vec<Prop>) {
        const ROW_SPACING_M: f32 = 15.0;
        const UNPLANTED_M: f32 = 16.0;
        const TREE_SCALE: f32 = 1.35;
        let middle = start.midpoint(end);
        let inland = (end - start).normalize().perp();
        let lawn_m = self.distance_to_sidewalk_m(middle);
        for row in 0..((lawn_m - UNPLANTED_M) / ROW_SPACING_M).ceil() as usize {
            let inland_m = row as f32 * ROW_SPACING_M + rng.between(9.0, 14.0);
            let point = middle + inland * inland_m + (end - start) * rng.between(-0.3, 0.3);
            if rng.chance(0.5 * self.tree_density) && self.has_room_for_tree(point) {
                props.push(tree_on_ground(point, TREE_SCALE, rng));
            }
        }
    }

    /// Whether a point is on open lawn: off the harbour's apron, the promenade and the streets.
    fn has_room_for_tree(&self, point: Vec2) -> bool {
        const APRON_MARGIN_M: f32 = 3.0;
        const PATH_MARGIN_M: f32 = 6.0;
        const COAST_MARGIN_M: f32 = 7.0;
        let mut harbours = self.city.terrain.harbour.iter();
        harbours.all(|harbour| harbour.apron.bounds().distance_outside(point) > APRON_MARGIN_M)
            && self.is_clear(point, PATH_MARGIN_M)
            && self.land.coast.distance_to_outline(point) > COAST_MARGIN_M
            && self.distance_to_sidewalk_m(point) > 1.5
            && self
                .city
                .blocks_in(Rect::from_centre(point, Vec2::ZERO))
                .iter()
                .all(|&index| !self.city.blocks[index].interior.contains(point))
    }

    /// Returns how far a point lies beyond the nearest sidewalk, up to the width of the widest
    /// lawn.
    fn distance_to_sidewalk_m(&self, point: Vec2) -> f32 {
        const WIDEST_LAWN_M: f32 = 150.0;
        let roads = self
            .city
            .roads_near(point, WIDEST_LAWN_M)
            .map(|id| &self.city.streets.roads[id]);
        let distances_m =
            roads.map(|road| road.distance_to_centre_line_m(point) - road.building_line_m());
        distances_m.fold(WIDEST_LAWN_M, f32::min)
    }
}

/// Returns what stands behind the edge of a coast with that index, if anything, and how far inland.
fn furniture_and_setback_m(coast_kind: CoastKind, index: usize) -> Option<(PropKind, f32)> {
    match (coast_kind, index % 3) {
        (CoastKind::Quay, _) => Some((PropKind::Bollard, 0.6)),
        (CoastKind::SeaWall, 0) => Some((PropKind::ParkLamp, 0.9)),
        (CoastKind::SeaWall | CoastKind::Open, 1) => Some((PropKind::Bench, 5.5)),
        _ => None,
    }
}

/// Adds lamps and benches in turn along a pier's long railings.
fn add_railing_furniture(pier: &Pier, props: &mut Vec<Prop>) {
    const MIN_RAILING_M: f32 = 40.0;
    const SPACING_M: f32 = 11.0;
    const INSET_M: f32 = 0.8;
    for (start, end) in pier
        .railed_edges()
        .filter(|(start, end)| start.distance(*end) > MIN_RAILING_M)
    {
        let gaps = (start.distance(end) / SPACING_M) as u32;
        let inward = (end - start).normalize().perp();
        for step in 1..gaps {
            let point = start.lerp(end, step as f32 / gaps as f32) + inward * INSET_M;
            props.push(prop_on_ground(lamp_or_bench(step % 2 == 1), point, inward));
        }
    }
}

/// Adds a big wheel on the north side of a pleasure pier's platform, and parasols on the south.
fn add_amusements(pier: &Pier, rng: &mut Rng, props: &mut Vec<Prop>) {
    const PARASOL_SPACING_M: f32 = 7.0;
    let end = pier.centre_line[pier.centre_line.len() - 1];
    let seaward = (pier.centre_line[1] - pier.centre_line[0]).normalize();
    let wheel = end - seaward * 20.0 + Vec2::Y * 9.0;
    props.push(prop_on_ground(PropKind::BigWheel, wheel, seaward));
    for step in 1..6 {
        let point =
            end - seaward * PARASOL_SPACING_M * step as f32 - Vec2::Y * rng.between(6.0, 13.0);
        props.push(prop_on_ground(PropKind::Parasol, point, seaward));
    }
}

/// Ties up boats at most places on both sides of a jetty, each by its bow or its stern.
fn add_moored_boats(pier: &Pier, rng: &mut Rng, props: &mut Vec<Prop>) {
    const SPACING_M: f32 = 5.0;
    const OCCUPANCY: f32 = 0.7;
    const JETTY_CLEARANCE_M: f32 = 2.6;
    const HALF_BOAT_M: f32 = 4.5;
    let root = pier.centre_line[0];
    let seaward = (pier.centre_line[1] - root).normalize();
    for step in 2..13 {
        for side in [Vec2::Y, Vec2::NEG_Y] {
            let kind = rng.pick(&[PropKind::Yacht, PropKind::Yacht, PropKind::Launch]);
            let scale = rng.between(0.8, 1.25);
            let point = root
                + seaward * SPACING_M * step as f32
                + side * (JETTY_CLEARANCE_M + HALF_BOAT_M * scale);
            if rng.chance(OCCUPANCY) {
                let facing = side * rng.pick(&[-1.0, 1.0]);
                props.push(Prop {
                    scale,
                    ..prop_at(kind, point.extend(SEA_LEVEL_M), facing)
                });
            }
        }
    }
}

/// Scatters parasols on the dry sand, away from the beach's ends.
fn add_beach_parasols(beach: &Beach, rng: &mut Rng, props: &mut Vec<Prop>) {
    const ROW_SHARES_TO_TOE: [f32; 3] = [0.15, 0.3, 0.45];
    const OCCUPANCY: f32 = 0.55;
    for &[head, toe] in beach.sections.iter().skip(2).rev().skip(2) {
        for share in ROW_SHARES_TO_TOE {
            let on_section = head.lerp(toe, share + rng.between(-0.05, 0.05)).truncate();
            let point = on_section + Vec2::Y * rng.between(-5.0, 5.0);
            if let Some(level_m) = beach.height_at(point)
                && rng.chance(OCCUPANCY)
            {
                let facing = Vec2::from_angle(rng.between(0.0, 6.3));
                props.push(prop_at(PropKind::Parasol, point.extend(level_m), facing));
            }
        }
    }
}

/// Adds a ship at the middle of the container yard, which takes up `yard_m` of the quay, and as
/// many cranes over it as fit.
fn add_ship_and_cranes(harbour: &Harbour, yard_m: &Range<f32>, props: &mut Vec<Prop>) {
    const SHIP_OFFSHORE_M: f32 = 10.5;
    const CRANE_OFFSETS_M: [f32; 4] = [-80.0, -30.0, 14.0, 70.0];
    const CRANE_INLAND_M: f32 = 15.0;
    const CRANE_MARGIN_M: f32 = 10.0;
    let middle_m = (yard_m.start + yard_m.end) / 2.0;
    let ship = harbour
        .point_at(middle_m, -SHIP_OFFSHORE_M)
        .extend(SEA_LEVEL_M);
    props.push(prop_at(PropKind::Ship, ship, Vec2::NEG_Y));
    for offset_m in CRANE_OFFSETS_M {
        let along_m = middle_m + offset_m;
        if (yard_m.start + CRANE_MARGIN_M..yard_m.end - CRANE_MARGIN_M).contains(&along_m) {
            let point = harbour.point_at(along_m, CRANE_INLAND_M);
            props.push(prop_on_ground(PropKind::Crane, point, harbour.seaward));
        }
    }
}

/// Stacks containers behind the cranes, over `yard_m` of the quay. They stand in groups of five
/// rows, with a lane for lorries between each group and the next.
fn add_container_stacks(
    harbour: &Harbour,
    yard_m: &Range<f32>,
    rng: &mut Rng,
    props: &mut Vec<Prop>,
) {
    const FIRST_ROW_INLAND_M: f32 = 32.0;
    let bay_pitch_m = CONTAINER_SIZE_M.x + 3.0;
    let row_pitch_m = CONTAINER_SIZE_M.y + 0.25;
    for bay in 0..((yard_m.end - yard_m.start) / bay_pitch_m) as u32 {
        let along_m = yard_m.start + (bay as f32 + 0.5) * bay_pitch_m;
        for row in (0..19).filter(|row| row % 7 < 5) {
            let point = harbour.point_at(along_m, FIRST_ROW_INLAND_M + row as f32 * row_pitch_m);
            let stack_height = rng.pick(&[0, 1, 2, 2, 3, 3, 4]);
            for tier in 0..stack_height {
                let level_m = SIDEWALK_LEVEL_M + tier as f32 * CONTAINER_SIZE_M.z;
                props.push(prop_at(PropKind::Container, point.extend(level_m), Vec2::Y));
            }
        }
    }
}
