//! What must hold in every city, however it came about. `docs/city.md` lists it.

use crate::base::polygon::{Polygon, Rect};
use crate::base::polyline::nearest_on_segment;
use crate::city::{
    BlockUse, City, CityFeature, Entrance, LaneId, PROMENADE_WIDTH_M, RoadClass, VIEWPOINT_NAMES,
    WalkNodeId,
};
use glam::{Vec2, Vec3};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use pathfinding::prelude::bfs_reach;
use rstar::RTree;
use rstar::primitives::Line;
use std::collections::BTreeSet;

/// Returns the mean width of what two polygons share, which is 0 if they only touch.
pub fn overlap_m(one: &Polygon, other: &Polygon) -> f32 {
    let origin = one.vertices[0];
    let ring = |polygon: &Polygon| -> Vec<[f32; 2]> {
        polygon
            .vertices
            .iter()
            .map(|&p| (p - origin).into())
            .collect()
    };
    let shapes = ring(one).overlay(&ring(other), OverlayRule::Intersect, FillRule::NonZero);
    let width = |shape: &Vec<Vec<[f32; 2]>>| {
        let shared = Polygon {
            vertices: shape[0].iter().map(|&point| point.into()).collect(),
        };
        2.0 * shared.area().abs() / shared.edges().map(|(a, b)| a.distance(b)).sum::<f32>()
    };
    shapes.iter().map(width).fold(0.0, f32::max)
}

/// Every outline of the land, the streets and the buildings is simple, and the shore drive's
/// sidewalk keeps off the promenade.
pub fn assert_polygons_are_simple(city: &City) {
    let terrain = &city.terrain;
    let lands = terrain.lands.iter().map(|land| &land.coast);
    let piers = terrain.piers.iter().map(|pier| &pier.outline);
    let blocks = city
        .blocks
        .iter()
        .filter(|block| block.usage == BlockUse::Lots)
        .map(|block| &block.interior);
    let junctions = city
        .streets
        .junctions
        .iter()
        .flat_map(|junction| [junction.outline(4.0), junction.corridor()]);
    let streets: Vec<Polygon> = junctions
        .chain(
            city.streets
                .roads
                .iter()
                .map(|road| road.line.strip(road.span_m(0.0), road.building_line_m())),
        )
        .collect();
    let lots = city.buildings.iter().map(|building| &building.lot);
    let tiers = city
        .buildings
        .iter()
        .flat_map(|building| &building.tiers)
        .map(|tier| &tier.outline);
    for polygon in lands
        .chain(piers)
        .chain(blocks)
        .chain(&streets)
        .chain(lots)
        .chain(tiers)
    {
        assert!(
            polygon.is_simple(),
            "not simple: {:?}",
            &polygon.vertices[..polygon.vertices.len().min(30)]
        );
    }
    let lawn_edges: Vec<Polygon> = terrain
        .lands
        .iter()
        .map(|land| land.coast.mitred_offset(PROMENADE_WIDTH_M))
        .collect();
    for drive in city
        .streets
        .roads
        .iter()
        .filter(|road| road.class == RoadClass::Shore)
    {
        for vertex in drive
            .line
            .strip(drive.span_m(0.0), drive.building_line_m())
            .vertices
        {
            assert!(
                lawn_edges.iter().any(|edge| edge.contains(vertex)),
                "a sidewalk runs into the promenade at {vertex}"
            );
        }
    }
}

/// Every block is lots from edge to edge, a square or a park, and no lot is a sliver.
pub fn assert_no_holes_or_slivers(city: &City) {
    for block in city
        .blocks
        .iter()
        .filter(|block| block.usage == BlockUse::Lots)
    {
        let radius_m = block.interior.bounds().size().max_element() / 2.0;
        let lots = city
            .buildings_near(block.interior.bounds().centre(), radius_m)
            .filter(|building| {
                block
                    .interior
                    .contains(building.tiers[0].outline.centroid())
            });
        let area: f32 = lots.map(|building| building.lot.area()).sum();
        assert!(
            (area / block.interior.area() - 1.0).abs() < 0.005,
            "{area} of {} m² is lots in the block at {}",
            block.interior.area(),
            block.interior.centroid()
        );
    }
    assert!(
        city.buildings
            .iter()
            .all(|building| building.lot.min_width() > 5.9)
    );
}

/// Returns the outlines of the roads and junctions near a building, and of the later buildings.
fn outlines_near_building(city: &City, index: usize) -> Vec<Polygon> {
    let footprint = &city.buildings[index].tiers[0].outline;
    let mut outlines = Vec::new();
    for feature in city.features_in(footprint.bounds()) {
        match feature {
            CityFeature::Road(id) => {
                let road = &city.streets.roads[id];
                outlines.push(road.outline(4.0));
                outlines.extend(
                    road.ends
                        .map(|end| city.streets.junctions[end].outline(4.0)),
                );
            }
            CityFeature::Building(other) if other > index => {
                outlines.push(city.buildings[other].tiers[0].outline.clone());
            }
            _ => {}
        }
    }
    outlines
}

/// Every building stands on dry ground within its lot, and clear of parks, roads and the others.
pub fn assert_buildings_overlap_nothing(city: &City) {
    let terrain = &city.terrain;
    for (index, building) in city.buildings.indexed() {
        let footprint = &building.tiers[0].outline;
        let is_dry =
            |&vertex: &Vec2| terrain.land_at(vertex).is_some() || terrain.is_on_pier(vertex);
        assert!(
            footprint.vertices.iter().all(is_dry),
            "{building:?} is in the water"
        );
        let is_on_lot = |&vertex: &Vec2| {
            building.lot.contains(vertex) || building.lot.distance_to_outline(vertex) < 0.03
        };
        assert!(
            building
                .tiers
                .iter()
                .flat_map(|tier| &tier.outline.vertices)
                .all(is_on_lot),
            "{building:?} leaves its lot"
        );
        let parks = city.parks.iter().map(|park| park.bounds.to_polygon());
        for other in parks.chain(outlines_near_building(city, index)) {
            assert!(
                overlap_m(footprint, &other) < 0.03,
                "{building:?} overlaps {other:?}"
            );
        }
    }
}

/// Every turn keeps off the kerb, and meets its two lanes without a gap.
pub fn assert_turns_join_their_lanes(city: &City) {
    let network = &city.network;
    for turn in network.turns.iter() {
        let from = &network.lanes[turn.from];
        let to = &network.lanes[turn.to];
        let kerb = city.streets.junctions[from.junction].outline(14.0);
        for along_m in 0..turn.length_m as u32 {
            let point = turn.path.point_at(along_m as f32).truncate();
            assert!(
                kerb.contains(point) && kerb.distance_to_outline(point) > 1.1,
                "a turn cuts the kerb at {point}"
            );
        }
        assert!(
            from.path
                .point_at(from.length_m)
                .distance(turn.path.point_at(0.0))
                < 0.02
        );
        assert!(
            turn.path
                .point_at(turn.length_m)
                .distance(to.path.point_at(0.0))
                < 0.02
        );
    }
}

pub fn assert_every_lane_reaches_every_other(city: &City) {
    let lane_count = city.network.lanes.slot_count();
    let mut successors = vec![Vec::new(); lane_count];
    let mut predecessors = vec![Vec::new(); lane_count];
    for turn in city.network.turns.iter() {
        successors[turn.from.index()].push(turn.to);
        predecessors[turn.to.index()].push(turn.from);
    }
    for neighbours in [successors, predecessors] {
        let first = city.network.lanes.ids().next().unwrap();
        let reached: BTreeSet<LaneId> =
            bfs_reach(first, |lane| neighbours[lane.index()].clone()).collect();
        let missed = city
            .network
            .lanes
            .entries()
            .find(|(id, _)| !reached.contains(id));
        assert!(
            missed.is_none(),
            "a lane is cut off: {:?}, with {} reached",
            missed.map(|(_, lane)| lane.path.point_at(0.0)),
            reached.len()
        );
    }
}

/// The walks are all joined, and from each door a short, straight, dry line leads to one.
pub fn assert_walks_are_joined(city: &City) {
    let walks = &city.walks;
    let next = |&node: &WalkNodeId| {
        let exits = walks.nodes[node].exits.iter();
        exits.map(|&exit| walks.walks[exit].to)
    };
    let reached: BTreeSet<WalkNodeId> =
        bfs_reach(walks.nodes.ids().next().unwrap(), next).collect();
    let missed = walks.nodes.entries().find(|(id, _)| !reached.contains(id));
    assert!(missed.is_none(), "a walk is cut off: {missed:?}");
}

pub fn assert_every_door_is_reachable(city: &City) {
    assert_walks_are_joined(city);
    let walks = &city.walks;
    let line =
        |(from, to): (Vec3, Vec3)| Line::new(from.truncate().to_array(), to.truncate().to_array());
    let lines = RTree::bulk_load(
        walks
            .walks
            .iter()
            .step_by(2)
            .map(|walk| line(walks.end_positions(walk)))
            .collect(),
    );
    for building in city.buildings.iter() {
        let Entrance {
            threshold: door,
            outward,
        } = building.door();
        let doorstep = door + outward * 0.5;
        let is_way_in = |line: &Line<[f32; 2]>| {
            let on_walk = nearest_on_segment(doorstep, line.from.into(), line.to.into());
            let steps = on_walk.distance(doorstep).ceil() as u32 + 1;
            let is_open = |step: u32| {
                let point = doorstep.lerp(on_walk, step as f32 / steps as f32);
                !city.is_inside_building(point.extend(building.floor_level_m(0.2)), 0.3)
            };
            steps < 20 && (0..steps).all(is_open)
        };
        assert!(
            lines
                .nearest_neighbor_iter(&doorstep.to_array())
                .take(4)
                .any(is_way_in),
            "no way in: {building:?}"
        );
        let step_m = building.foundation.base_level_m - city.ground_height_m(doorstep);
        assert!(
            step_m.abs() < 0.35,
            "the door at {door} is {step_m} m off the ground, in {:?} {:?}",
            building.family,
            building.foundation
        );
    }
}

/// Every walk keeps to the ground or a deck, with no furniture within a walker's room.
pub fn assert_walking_lines_are_clear(city: &City) {
    let walks = &city.walks;
    for walk in walks
        .walks
        .iter()
        .step_by(2)
        .filter(|walk| walk.crossing.is_none())
    {
        let (from, to) = walks.end_positions(walk);
        let room_m = walks.nodes[walk.from]
            .clearance_m
            .min(walks.nodes[walk.to].clearance_m);
        let middle = from.midpoint(to);
        assert!(
            (city.standing_height_m(middle + Vec3::Z) - middle.z).abs() < 0.35,
            "{from} to {to} is off the ground"
        );
        assert!(
            city.parks
                .iter()
                .all(|park| park.relative_lake_distance(middle.truncate()) > 1.0),
            "{from} to {to} is in a lake"
        );
        for feature in
            city.features_in(Rect::from_corners(from.truncate(), to.truncate()).grown(room_m))
        {
            let CityFeature::Prop(index) = feature else {
                continue;
            };
            let prop = &city.props[index];
            let nearest =
                nearest_on_segment(prop.position.truncate(), from.truncate(), to.truncate());
            assert!(
                !prop.obstructs(nearest.extend(middle.z + 0.5), room_m),
                "{prop:?} is in the way from {from} to {to}"
            );
        }
    }
}

/// No two buildings share an address, and every name leads to a view that is in the open.
pub fn assert_names_are_unambiguous(city: &City) {
    let addresses: BTreeSet<String> = city
        .buildings
        .iter()
        .map(|building| city.address(building))
        .collect();
    assert_eq!(addresses.len(), city.building_count());
    for name in VIEWPOINT_NAMES
        .into_iter()
        .chain(city.places.iter().map(|place| place.name.as_str()))
    {
        let view = city.find_place(name).unwrap().view;
        assert!(
            view.forward().is_finite() && !city.is_inside_building(view.position, 0.2),
            "{name}"
        );
        assert!(
            view.position.z > city.standing_height_m(view.position) + 1.0,
            "{name}"
        );
    }
}

pub fn assert_invariants(city: &City) {
    assert_polygons_are_simple(city);
    assert_no_holes_or_slivers(city);
    assert_buildings_overlap_nothing(city);
    assert_turns_join_their_lanes(city);
    assert_every_lane_reaches_every_other(city);
    assert_every_door_is_reachable(city);
    assert_walking_lines_are_clear(city);
    assert_names_are_unambiguous(city);
    assert_roads_keep_their_grades(city, 1.01);
}

/// No road is steeper than its class allows, times `leniency`, and each meets its junctions'
/// levels.
pub fn assert_roads_keep_their_grades(city: &City, leniency: f32) {
    for road in city.streets.roads.iter() {
        assert!(
            road.steepest_grade() <= leniency * road.class.max_grade(),
            "a {:?} at {} climbs at {}",
            road.class,
            road.midpoint(),
            road.steepest_grade()
        );
        for (end, mouth_m) in road.ends.into_iter().zip(road.span_m(0.0).ends_m()) {
            assert!(
                (road.level_at(mouth_m) - city.streets.junctions[end].level_m).abs() < 0.01,
                "a step at {}",
                road.point_at(mouth_m, 0.0)
            );
        }
    }
}
