//! What must hold in every city. `CITIES=200 scripts/test generate` tries more than the usual few.

use crate::base::path::segment_distance;
use crate::base::polygon::Polygon;
use crate::city::{City, Feature, LaneId, WalkNodeId};
use crate::fixtures::{any_recipe, cases, recipe};
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_overlay::float::single::SingleFloatOverlay;
use pathfinding::prelude::bfs_reach;
use proptest::prelude::*;

fn cities(usual: u32) -> u32 {
    std::env::var("CITIES").map_or(usual, |count| count.parse().unwrap())
}

/// The mean width of what two polygons share, which is 0 if they only touch.
fn overlap_m(one: &Polygon, other: &Polygon) -> f32 {
    let origin = one.0[0];
    let ring = |polygon: &Polygon| -> Vec<[f32; 2]> { polygon.0.iter().map(|&p| (p - origin).into()).collect() };
    let shapes = ring(one).overlay(&ring(other), OverlayRule::Intersect, FillRule::NonZero);
    let width = |shape: &Vec<Vec<[f32; 2]>>| {
        let shared = Polygon(shape[0].iter().map(|&point| point.into()).collect());
        2.0 * shared.area().abs() / shared.edges().map(|(a, b)| a.distance(b)).sum::<f32>()
    };
    shapes.iter().map(width).fold(0.0, f32::max)
}

/// Anticlockwise, with area, and neither crossing nor touching itself.
fn is_sound(polygon: &Polygon) -> bool {
    let edges: Vec<_> = polygon.edges().collect();
    let is_apart =
        |i: usize| (i + 2..edges.len() - usize::from(i == 0)).all(|j| segment_distance(edges[i], edges[j]) > 0.0);
    polygon.area() > 1.0 && edges.iter().all(|(a, b)| a.distance(*b) > 0.01) && (0..edges.len()).all(is_apart)
}

fn assert_sound_polygons(city: &City) {
    let terrain = &city.terrain;
    let land = [&terrain.coast, &terrain.shore_kerb, &terrain.shore_sidewalk].into_iter();
    let blocks = city.blocks.iter().map(|block| &block.kerb);
    let lots = city.buildings.iter().map(|building| &building.lot);
    let tiers = city.buildings.iter().flat_map(|building| &building.tiers).map(|tier| &tier.outline);
    for polygon in land.chain(blocks).chain(lots).chain(tiers) {
        assert!(is_sound(polygon), "{polygon:?}");
    }
}

fn assert_buildings_overlap_nothing(city: &City) {
    for (index, building) in city.buildings.iter().enumerate() {
        let footprint = &building.tiers[0].outline;
        assert!(footprint.0.iter().all(|&corner| city.terrain.coast.contains(corner)), "{building:?} is in the water");
        let parks = city.parks.iter().map(|park| park.bounds.polygon());
        let near = city.features_in(footprint.bounds()).into_iter().filter_map(|feature| match feature {
            Feature::Road(road) => Some(city.streets.roads[road].outline()),
            Feature::Building(other) if other != index => Some(city.buildings[other].tiers[0].outline.clone()),
            _ => None,
        });
        for other in parks.chain(near) {
            assert!(overlap_m(footprint, &other) < 0.03, "{building:?} overlaps {other:?}");
        }
    }
}

fn assert_every_lane_reaches_every_other(city: &City) {
    let network = &city.network;
    let mut links = [(); 2].map(|()| vec![Vec::new(); network.lanes.len()]);
    for turn in &network.turns {
        links[0][turn.from.index()].push(turn.to);
        links[1][turn.to.index()].push(turn.from);
    }
    for links in links {
        assert_eq!(bfs_reach(LaneId(0), |lane| links[lane.index()].clone()).count(), network.lanes.len());
    }
}

fn assert_sidewalks_are_joined(city: &City) {
    let walks = &city.walks;
    let next = |&node: &WalkNodeId| walks.nodes[node].exits.iter().map(|&exit| walks.walks[exit].to);
    assert_eq!(bfs_reach(WalkNodeId(0), next).count(), walks.nodes.len());
}

fn assert_invariants(city: &City) {
    assert_sound_polygons(city);
    assert_buildings_overlap_nothing(city);
    assert_every_lane_reaches_every_other(city);
    assert_sidewalks_are_joined(city);
}

#[test]
fn default_cities_are_large_and_sound() {
    for seed in 0..cities(6) {
        println!("seed {seed}");
        let city = City::generate(&recipe(&[("seed", &seed.to_string())]));
        assert!(city.building_count() >= 10_000 && city.parks.len() == 1);
        assert_invariants(&city);
    }
}

proptest! {
    #![proptest_config(cases(cities(40)))]

    #[test]
    fn any_recipe_gives_a_sound_city(recipe in any_recipe(0.6)) {
        assert_invariants(&City::generate(&recipe));
    }
}

#[test]
fn the_judges_see_an_overlap_and_a_bow_tie() {
    let square = |x: f32| crate::base::polygon::Rect::around(glam::vec2(x, 0.0), glam::Vec2::splat(5.0)).polygon();
    assert!(overlap_m(&square(0.0), &square(9.9)) > 0.03 && overlap_m(&square(0.0), &square(10.0)) == 0.0);
    let bow_tie = Polygon([(0.0, 0.0), (9.0, 0.0), (4.0, 6.0), (5.0, 6.0)].map(glam::Vec2::from).to_vec());
    assert!(is_sound(&square(0.0)) && !is_sound(&bow_tie));
}
