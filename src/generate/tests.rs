//! What must hold in every city. `CITIES=200 scripts/test generate` tries more than the usual few.

use super::tiny;
use crate::base::polygon::{Polygon, Rect};
use crate::base::polyline::{distance_between_segments, nearest_on_segment};
use crate::city::{
    BlockUse, BridgeKind, BuildingFamily, BuildingUse, City, CityFeature, Entrance, LaneId,
    PROMENADE_WIDTH_M, PlaceKind, PropKind, RoadClass, VIEWPOINT_NAMES, WalkNodeId,
};
use crate::fixtures::{any_recipe, any_spokes, cases, cities, recipe};
use glam::{Vec2, Vec3};
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_overlay::float::single::SingleFloatOverlay;
use pathfinding::prelude::bfs_reach;
use proptest::prelude::*;
use rstar::RTree;
use rstar::primitives::Line;
use std::collections::BTreeSet;

/// Returns the mean width of what two polygons share, which is 0 if they only touch.
fn overlap_m(one: &Polygon, other: &Polygon) -> f32 {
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

/// Whether a polygon runs anticlockwise, has area, and neither crosses nor touches itself.
fn is_simple_anticlockwise(polygon: &Polygon) -> bool {
    let edges: Vec<_> = polygon.edges().collect();
    let clears_later_edges = |index: usize| {
        // The last edge is the first one's neighbour.
        let end = edges.len() - usize::from(index == 0);
        (index + 2..end).all(|other| distance_between_segments(edges[index], edges[other]) > 1e-3)
    };
    let has_no_tiny_edge = edges.iter().all(|(a, b)| a.distance(*b) > 0.01);
    polygon.area() > 1.0 && has_no_tiny_edge && (0..edges.len()).all(clears_later_edges)
}

/// Every outline of the land, the streets and the buildings is simple, and the shore drive's
/// sidewalk keeps off the promenade.
fn assert_polygons_are_simple(city: &City) {
    let terrain = &city.terrain;
    let lands = terrain
        .lands
        .iter()
        .flat_map(|land| [&land.coast, &land.shore_kerb, &land.shore_sidewalk]);
    let piers = terrain.piers.iter().map(|pier| &pier.outline);
    let blocks = city.blocks.iter().map(|block| &block.kerb);
    let junctions: Vec<Polygon> = city
        .streets
        .junctions
        .iter()
        .map(|junction| junction.outline(4.0))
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
        .chain(&junctions)
        .chain(lots)
        .chain(tiers)
    {
        assert!(
            is_simple_anticlockwise(polygon),
            "{:?}",
            &polygon.vertices[..polygon.vertices.len().min(30)]
        );
    }
    for land in &terrain.lands {
        let lawn_edge = land.coast.mitred_offset(PROMENADE_WIDTH_M);
        assert!(
            land.shore_sidewalk
                .vertices
                .iter()
                .all(|&vertex| lawn_edge.contains(vertex)),
            "a sidewalk runs into the promenade"
        );
    }
}

/// Every block is lots from edge to edge, a square or a park, and no lot is a sliver.
fn assert_no_holes_or_slivers(city: &City) {
    for block in city
        .blocks
        .iter()
        .filter(|block| block.usage == BlockUse::Lots)
    {
        let radius_m = block.interior.bounds().size().max_element() / 2.0;
        let lots = city
            .buildings_near(block.interior.bounds().centre(), radius_m)
            .map(|building| &building.lot);
        let area: f32 = lots
            .filter(|lot| block.interior.contains(lot.centroid()))
            .map(Polygon::area)
            .sum();
        assert!(
            (area / block.interior.area() - 1.0).abs() < 0.005,
            "{block:?}"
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
fn assert_buildings_overlap_nothing(city: &City) {
    let terrain = &city.terrain;
    for (index, building) in city.buildings.iter().enumerate() {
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
fn assert_turns_join_their_lanes(city: &City) {
    let network = &city.network;
    for turn in &network.turns {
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

fn assert_every_lane_reaches_every_other(city: &City) {
    let lane_count = city.network.lanes.len();
    let mut successors = vec![Vec::new(); lane_count];
    let mut predecessors = vec![Vec::new(); lane_count];
    for turn in &city.network.turns {
        successors[turn.from.index()].push(turn.to);
        predecessors[turn.to.index()].push(turn.from);
    }
    for neighbours in [successors, predecessors] {
        let reached = bfs_reach(LaneId(0), |lane| neighbours[lane.index()].clone());
        assert_eq!(reached.count(), lane_count);
    }
}

/// The walks are all joined, and from each door a short, straight, dry line leads to one.
fn assert_walks_are_joined(city: &City) {
    let walks = &city.walks;
    let next = |&node: &WalkNodeId| {
        let exits = walks.nodes[node].exits.iter();
        exits.map(|&exit| walks.walks[exit].to)
    };
    assert_eq!(bfs_reach(WalkNodeId(0), next).count(), walks.nodes.len());
}

fn assert_every_door_is_reachable(city: &City) {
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
    for building in &city.buildings {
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
                !city.is_inside_building(point.extend(4.0), 0.3)
            };
            steps < 20 && (0..steps).all(is_open)
        };
        assert!(
            lines
                .nearest_neighbor_iter(&doorstep.to_array())
                .take(4)
                .any(is_way_in),
            "{building:?}"
        );
    }
}

/// Every walk keeps to the ground or a deck, with no furniture within a walker's room.
fn assert_walking_lines_are_clear(city: &City) {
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
fn assert_names_are_unambiguous(city: &City) {
    let addresses: BTreeSet<String> = city
        .buildings
        .iter()
        .map(|building| city.address(building))
        .collect();
    assert_eq!(addresses.len(), city.buildings.len());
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

fn assert_invariants(city: &City) {
    assert_polygons_are_simple(city);
    assert_no_holes_or_slivers(city);
    assert_buildings_overlap_nothing(city);
    assert_turns_join_their_lanes(city);
    assert_every_lane_reaches_every_other(city);
    assert_every_door_is_reachable(city);
    assert_walking_lines_are_clear(city);
    assert_names_are_unambiguous(city);
}

/// A city of the default size has everything that a small one may have no room for.
fn assert_complete(city: &City) {
    assert!(city.building_count() >= 10_000);
    assert!(city.parks.len() == 1 && !city.terrain.beach.sections.is_empty());
    let bridge_kinds: BTreeSet<BridgeKind> =
        city.bridges.iter().map(|bridge| bridge.kind).collect();
    assert_eq!(bridge_kinds.len(), 3);
    let families: BTreeSet<BuildingFamily> = city
        .buildings
        .iter()
        .map(|building| building.family)
        .collect();
    assert_eq!(families.len(), BuildingFamily::ALL.len());
    let uses: BTreeSet<BuildingUse> = city
        .buildings
        .iter()
        .map(|building| building.usage)
        .collect();
    for usage in [
        BuildingUse::Market,
        BuildingUse::Lighthouse,
        BuildingUse::Garage,
        BuildingUse::PowerPlant,
        BuildingUse::Waterworks,
        BuildingUse::School,
        BuildingUse::Church,
    ] {
        assert!(uses.contains(&usage), "{usage:?}");
    }
    for class in [RoadClass::OneWay, RoadClass::Diagonal] {
        let is_present = city.streets.roads.iter().any(|road| road.class == class);
        assert!(is_present, "{class:?}");
    }
    for (kind, min_count) in [
        (PlaceKind::Landmark, 6),
        (PlaceKind::District, 12),
        (PlaceKind::Station, 2),
        (PlaceKind::Water, 4),
        (PlaceKind::Pier, 4),
    ] {
        let of_kind = city.places.iter().filter(|place| place.kind == kind);
        assert!(of_kind.count() >= min_count, "{kind:?}");
    }
}

#[test]
fn park_paths_keep_to_the_steepest_hills() {
    let steep = [
        ("seed", "2941459364"),
        ("scale", "0.3560374"),
        ("island.width_m", "2200"),
        ("island.length_m", "7628.6997"),
        ("land.water", "0"),
        ("island.river_width_m", "400"),
        ("land.hills", "2"),
        ("grid.avenue_pitch_m", "100"),
    ];
    assert_walking_lines_are_clear(&City::generate(&recipe(&steep)));
}

#[test]
fn default_cities_are_complete_and_sound() {
    let check_seed = |seed: u32| {
        let city = City::generate(&recipe(&[("seed", &seed.to_string())]));
        assert_complete(&city);
        assert_invariants(&city);
    };
    let failed: Vec<u32> = (0..cities(4))
        .filter(|&seed| std::panic::catch_unwind(|| check_seed(seed)).is_err())
        .collect();
    assert!(failed.is_empty(), "seeds {failed:?}");
}

proptest! {
    #![proptest_config(cases(cities(40)))]

    #[test]
    fn any_recipe_gives_a_sound_city(recipe in any_recipe(0.6)) {
        assert_invariants(&City::generate(&recipe));
    }
}

#[test]
fn the_geometry_checks_see_an_overlap_and_a_bow_tie() {
    let square = |x: f32| Rect::from_centre(Vec2::X * x, Vec2::splat(5.0)).to_polygon();
    assert!(
        overlap_m(&square(0.0), &square(9.9)) > 0.03
            && overlap_m(&square(0.0), &square(10.0)) == 0.0
    );
    let bow_tie = Polygon {
        vertices: [(0.0, 0.0), (9.0, 0.0), (4.0, 6.0), (5.0, 6.0)]
            .map(Vec2::from)
            .to_vec(),
    };
    assert!(is_simple_anticlockwise(&square(0.0)) && !is_simple_anticlockwise(&bow_tie));
}

#[test]
fn the_dials_change_water_hills_and_trees() {
    let cities_with_dial = |key: &str| {
        ["0", "1", "2"].map(|value| City::generate(&recipe(&[("scale", "0.3"), (key, value)])))
    };
    let trees = cities_with_dial("land.trees").map(|city| {
        city.props
            .iter()
            .filter(|prop| prop.kind == PropKind::Tree)
            .count()
    });
    assert!(trees[0] == 0 && trees[1] * 13 < trees[2] * 10, "{trees:?}");
    let hills = cities_with_dial("land.hills")
        .map(|city| city.terrain.mainland.height_at(Vec2::X * 6000.0) - 2.5);
    assert!(
        hills[0] == 0.0 && hills[1] > 10.0 && (hills[2] / hills[1] - 2.0).abs() < 0.01,
        "{hills:?}"
    );
    let lakes = cities_with_dial("land.water").map(|city| {
        city.parks[0].lake_radii.element_product() / city.parks[0].bounds.size().element_product()
    });
    assert!(lakes[0] < lakes[1] && lakes[1] < lakes[2], "{lakes:?}");
}

#[test]
fn a_dossier_agrees_with_its_building_and_leads_back_to_it() {
    let city = City::generate(&recipe(&[("scale", "0.2")]));
    for building in city.buildings.iter().step_by(97) {
        let dossier = city.dossier(building);
        assert!(
            (3.0..=10.5).contains(&(dossier.height_m / dossier.floors as f32 + 0.31)),
            "{dossier:?}"
        );
        assert!(
            (1740..2026).contains(&dossier.year) && dossier.shops.is_empty() != building.has_shops,
            "{dossier:?}"
        );
        let found = city.find_place(&dossier.address.to_uppercase()).unwrap();
        assert_eq!(found.position.truncate(), building.lot.centroid());
    }
    let tallest = city
        .buildings
        .iter()
        .max_by_key(|building| building.height_m as u32)
        .unwrap();
    assert_eq!(
        city.find_place(&city.dossier(tallest).name).unwrap().kind,
        PlaceKind::Landmark
    );
}

#[test]
fn a_word_finds_the_one_place_that_has_it_and_lists_several() {
    let city = City::generate(&recipe(&[("scale", "0.4")]));
    let cathedral = city.find_place("CATHEDRAL").unwrap();
    assert!(cathedral.name.ends_with(" Cathedral"));
    let ambiguity = city.find_place("school").unwrap_err().to_string();
    assert!(ambiguity.matches(" School").count() > 2);
    let landmarks = city
        .places
        .iter()
        .filter(|place| place.kind == PlaceKind::Landmark);
    for landmark in landmarks {
        let namesakes = city
            .buildings
            .iter()
            .filter(|building| city.dossier(building).name == landmark.name);
        assert!(namesakes.count() <= 1);
    }
}

proptest! {
    #![proptest_config(cases(cities(40)))]
    #[test]
    fn streets_that_meet_at_any_angles_have_sound_junctions_turns_and_sidewalks(spokes in any_spokes()) {
        let city = tiny::wheel_city(&spokes);
        for junction in &city.streets.junctions {
            prop_assert!(is_simple_anticlockwise(&junction.outline(14.0)));
        }
        assert_turns_join_their_lanes(&city);
        assert_every_lane_reaches_every_other(&city);
        assert_walks_are_joined(&city);
    }
}
