//! The promenades, the piers, the beach and the harbour's cranes, containers and boats.

use super::{standing, tree};
use crate::base::path::distance_to_segment;
use crate::base::random::Rng;
use crate::city::{
    BRIDGE_FRAME_M, Beach, CONTAINER_M, City, Edge, Harbour, Land, Pier, PierKind, Prop, PropKind,
    SIDEWALK_LEVEL_M,
};
use crate::generate::Site;
use glam::Vec2;

pub fn furnish(site: &Site, city: &City, props: &mut Vec<Prop>) {
    let terrain = &city.terrain;
    let rng = &mut site.stream("waterside").rng(0);
    for land in &terrain.lands {
        along_promenade(city, land, site.parameters.trees, rng, props);
    }
    for pier in &terrain.piers {
        on_pier(pier, rng, props);
    }
    on_beach(&terrain.beach, rng, props);
    in_yard(&terrain.harbour, rng, props);
}

/// Parasols on the dry sand, away from its ends.
fn on_beach(beach: &Beach, rng: &mut Rng, props: &mut Vec<Prop>) {
    for [head, toe] in beach.sections.iter().skip(2).rev().skip(2) {
        for share in [0.15, 0.3, 0.45] {
            let spot = head.lerp(*toe, share + rng.between(-0.05, 0.05)).truncate()
                + Vec2::Y * rng.between(-5.0, 5.0);
            if let Some(level) = beach.height(spot).filter(|_| rng.chance(0.55)) {
                props.push(standing(
                    PropKind::Parasol,
                    spot,
                    level,
                    Vec2::from_angle(rng.between(0.0, 6.3)),
                ));
            }
        }
    }
}

/// Lamps and benches along the sea wall, and trees on the lawn behind it.
fn along_promenade(city: &City, land: &Land, trees: f32, rng: &mut Rng, props: &mut Vec<Prop>) {
    let bridges = || {
        city.bridges
            .iter()
            .map(|bridge| &city.streets.roads[bridge.road])
    };
    let is_free = |point: Vec2, margin_m: f32| {
        bridges().all(|road| {
            road.bounds().depth(point) < -margin_m - (BRIDGE_FRAME_M - road.class.building_line_m())
        }) && city
            .terrain
            .piers
            .iter()
            .all(|pier| pier.spine[0].distance(point) > 6.5)
            && land
                .paths
                .iter()
                .all(|&[a, b]| distance_to_segment(point, a, b) > margin_m)
    };
    for (step, ((a, b), &edge)) in land.coast.edges().zip(&land.edges).enumerate() {
        let middle = a.midpoint(b);
        let inland = (b - a).normalize().perp();
        let (kind, inland_m) = match (edge, step % 3) {
            (Edge::Quay, _) => (Some(PropKind::Bollard), 0.6),
            (Edge::SeaWall, 0) => (Some(PropKind::ParkLamp), 0.9),
            (Edge::SeaWall | Edge::Open, 1) => (Some(PropKind::Bench), 5.5),
            _ => (None, 0.0),
        };
        let spot = middle + inland * inland_m;
        props.extend(
            kind.filter(|_| is_free(spot, 2.5))
                .map(|kind| standing(kind, spot, SIDEWALK_LEVEL_M, -inland)),
        );
        if edge == Edge::Quay {
            if step % 2 == 1 {
                props.push(standing(
                    PropKind::StreetLamp,
                    middle + inland * 5.6,
                    SIDEWALK_LEVEL_M,
                    inland,
                ));
            }
            continue;
        }
        let lawn_m = land.shore_sidewalk.distance_to_outline(middle);
        for row in 0..((lawn_m - 16.0) / 15.0).ceil() as usize {
            let point = middle
                + inland * (row as f32 * 15.0 + rng.between(9.0, 14.0))
                + (b - a) * rng.between(-0.3, 0.3);
            let is_lawn =
                city.terrain.harbour.apron.bounds().depth(point) < -3.0 && is_free(point, 6.0);
            if rng.chance(0.5 * trees)
                && is_lawn
                && land.coast.distance_to_outline(point) > 7.0
                && !land.shore_sidewalk.contains(point)
            {
                props.push(tree(point, SIDEWALK_LEVEL_M, 1.35, rng));
            }
        }
    }
}

fn on_pier(pier: &Pier, rng: &mut Rng, props: &mut Vec<Prop>) {
    let root = pier.spine[0];
    let end = pier.spine[pier.spine.len() - 1];
    let seaward = (pier.spine[1] - root).normalize();
    for (a, b) in pier.railed_edges().filter(|(a, b)| a.distance(*b) > 40.0) {
        let count = (a.distance(b) / 11.0) as u32;
        let inward = (b - a).normalize().perp();
        for step in 1..count {
            let kind = if step % 2 == 1 {
                PropKind::ParkLamp
            } else {
                PropKind::Bench
            };
            props.push(standing(
                kind,
                a.lerp(b, step as f32 / count as f32) + inward * 0.8,
                SIDEWALK_LEVEL_M,
                inward,
            ));
        }
    }
    match pier.kind {
        PierKind::Pleasure => {
            props.push(standing(
                PropKind::BigWheel,
                end - seaward * 20.0 + Vec2::Y * 9.0,
                SIDEWALK_LEVEL_M,
                seaward,
            ));
            let tables = (1..6)
                .map(|table| end - seaward * 7.0 * table as f32 - Vec2::Y * rng.between(6.0, 13.0));
            props.extend(
                tables.map(|spot| standing(PropKind::Parasol, spot, SIDEWALK_LEVEL_M, seaward)),
            );
        }
        PierKind::Moorings => {
            for (berth, side) in (2..13).flat_map(|berth| [(berth, Vec2::Y), (berth, Vec2::NEG_Y)])
            {
                let kind = rng.pick(&[PropKind::Yacht, PropKind::Yacht, PropKind::Launch]);
                let scale = rng.between(0.8, 1.25);
                let spot = root + seaward * 5.0 * berth as f32 + side * (2.6 + 4.5 * scale);
                if rng.chance(0.7) {
                    props.push(Prop {
                        scale,
                        ..standing(kind, spot, 0.0, side * rng.pick(&[-1.0, 1.0]))
                    });
                }
            }
        }
        PierKind::Ferry | PierKind::Breakwater => {}
    }
}

/// A ship at the quay, cranes over it, and stacks of containers behind them.
fn in_yard(harbour: &Harbour, rng: &mut Rng, props: &mut Vec<Prop>) {
    let from_m = Harbour::YARD_FROM * harbour.length_m + 8.0;
    let to_m = harbour.length_m - 14.0;
    let middle_m = (from_m + to_m) / 2.0;
    props.push(standing(
        PropKind::Ship,
        harbour.point(middle_m, -10.5),
        0.0,
        Vec2::NEG_Y,
    ));
    for along_m in [-80.0, -30.0, 14.0, 70.0].map(|offset_m| middle_m + offset_m) {
        if (from_m + 10.0..to_m - 10.0).contains(&along_m) {
            props.push(standing(
                PropKind::Crane,
                harbour.point(along_m, 15.0),
                SIDEWALK_LEVEL_M,
                harbour.seaward,
            ));
        }
    }
    // Bays of five rows, with a lane for lorries between each bay and the next.
    let bay_m = CONTAINER_M.x + 3.0;
    let row_m = CONTAINER_M.y + 0.25;
    for bay in 0..((to_m - from_m) / bay_m) as u32 {
        for row in (0..19).filter(|row| row % 7 < 5) {
            let spot = harbour.point(
                from_m + (bay as f32 + 0.5) * bay_m,
                32.0 + row as f32 * row_m,
            );
            let levels = (0..rng.pick(&[0, 1, 2, 2, 3, 3, 4]))
                .map(|level| SIDEWALK_LEVEL_M + level as f32 * CONTAINER_M.z);
            props.extend(levels.map(|level| standing(PropKind::Container, spot, level, Vec2::Y)));
        }
    }
}
