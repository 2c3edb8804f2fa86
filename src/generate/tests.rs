//! The invariants on cities of every kind. `CITIES=200 scripts/test generate` tries more than the
//! usual few.

use super::invariants::*;
use super::tiny;
use crate::base::math::{ln, square};
use crate::base::polygon::{Polygon, Rect};
use crate::city::{
    BlockUse, BridgeKind, BuildingFamily, BuildingUse, City, Control, GardenKind, PlaceKind,
    PropKind, RoadClass, STREET_LEVEL_M, Streets,
};
use crate::fixtures::{any_recipe, any_spokes, cases, cities, recipe, seeds};
use glam::Vec2;
use proptest::prelude::*;
use std::collections::BTreeSet;
use std::f32::consts::TAU;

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
    let failed: Vec<u32> = seeds(4)
        .into_iter()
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
    assert!(square(0.0).is_simple() && !bow_tie.is_simple());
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
fn shrubs_and_playgrounds_stand_clear_of_walls_and_lakes() {
    let mut kinds = BTreeSet::new();
    for seed in seeds(4) {
        let city = City::generate(&recipe(&[("seed", &seed.to_string()), ("scale", "0.4")]));
        for prop in city.props.iter() {
            let PropKind::Garden(kind) = prop.kind else {
                continue;
            };
            kinds.insert(kind);
            let point = prop.position.truncate();
            let mut buildings = city.buildings_near(point, 0.0);
            let is_indoors = buildings.any(|building| building.tiers[0].outline.contains(point));
            let is_in_lake = city
                .parks
                .iter()
                .any(|park| park.relative_lake_distance(point) < 1.0);
            assert!(!is_indoors && !is_in_lake, "seed {seed}: {prop:?}");
        }
    }
    assert_eq!(kinds, BTreeSet::from(GardenKind::ALL));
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
        for junction in city.streets.junctions.iter() {
            prop_assert!(junction.outline(14.0).is_simple());
        }
        assert_turns_join_their_lanes(&city);
        assert_every_lane_reaches_every_other(&city);
        assert_walks_are_joined(&city);
    }
}

/// Tries the invariants on cities of one kind, of sizes from the smallest up, and names the seeds
/// that fail.
fn assert_sound_on_many_seeds(
    keys: &[(&str, &str)],
    check_further: impl Fn(&City) + std::panic::RefUnwindSafe,
) {
    let check_seed = |seed: u32| {
        let scale = ["0.25", "0.1", "0.5", "0.05", "1", "0.15"][seed as usize % 6];
        let side = ["right", "left"][seed as usize / 6 % 2];
        let city = City::generate(&recipe(
            &[
                &[
                    ("seed", &*seed.to_string()),
                    ("scale", scale),
                    ("traffic.side", side),
                ],
                keys,
            ]
            .concat(),
        ));
        assert_invariants(&city);
        check_further(&city);
    };
    let failed: Vec<u32> = seeds(10)
        .into_iter()
        .filter(|&seed| std::panic::catch_unwind(|| check_seed(seed)).is_err())
        .collect();
    assert!(failed.is_empty(), "seeds {failed:?}");
}

#[test]
fn old_towns_are_sound_and_crooked_and_mostly_give_way() {
    assert_sound_on_many_seeds(&[("plan.pattern", "organic")], |city| {
        let order = orientation_order(&city.streets);
        assert!(order < 0.3, "the orientation order is {order}");
        let count_of = |control: Control| {
            city.streets
                .junctions
                .iter()
                .filter(|junction| junction.control == control)
                .count()
        };
        assert!(count_of(Control::GiveWay) > 2 * count_of(Control::Signals));
        assert!(
            city.blocks
                .iter()
                .any(|block| block.usage == BlockUse::Market),
            "it has no market"
        );
    });
}

#[test]
fn grids_on_hills_are_sound() {
    assert_sound_on_many_seeds(&[("land.relief_m", "90")], |city| {
        let highest_m = city
            .streets
            .junctions
            .iter()
            .map(|junction| junction.level_m - STREET_LEVEL_M)
            .fold(0.0, f32::max);
        // A small island has no room to climb so high.
        let least_m = if city.recipe.parameters.scale < 1.0 {
            1.0
        } else {
            80.0
        };
        assert!(
            (least_m..90.01).contains(&highest_m),
            "the streets climb {highest_m} m"
        );
    });
}

#[test]
fn every_pattern_is_sound_on_every_land() {
    for pattern in ["grid", "organic", "blank"] {
        for shape in ["island", "plain"] {
            for relief in ["0", "300"] {
                println!("{pattern} on {shape}, with {relief} m of relief");
                assert_invariants(&City::generate(&recipe(&[
                    ("scale", "0.2"),
                    ("plan.pattern", pattern),
                    ("land.shape", shape),
                    ("land.relief_m", relief),
                ])));
            }
        }
    }
}

#[test]
fn a_grid_has_a_high_orientation_order() {
    assert!(orientation_order(&City::generate(&recipe(&[])).streets) > 0.7);
}

#[test]
fn hills_and_the_side_of_the_road_move_no_street_and_no_lot() {
    let plan_with = |key: (&str, &str)| {
        let city = City::generate(&recipe(&[("scale", "0.2"), key]));
        let courses: Vec<Vec<Vec2>> = city
            .streets
            .roads
            .iter()
            .map(|road| road.course.points().collect())
            .collect();
        let lots: Vec<Vec<Vec2>> = city
            .buildings
            .iter()
            .map(|building| building.lot.vertices.clone())
            .collect();
        (courses, lots)
    };
    let flat = plan_with(("land.relief_m", "0"));
    assert!(flat == plan_with(("traffic.side", "left")));
    assert!(flat.0 == plan_with(("land.relief_m", "90")).0);
}

/// Boeing's orientation order φ, from the entropy of the roads' bearings in 36 bins: 1 for a
/// perfect grid, and 0 where the roads run every way alike.
fn orientation_order(streets: &Streets) -> f32 {
    const BINS: usize = 36;
    let mut lengths_m = [0.0; BINS];
    for (from, to) in streets.roads.iter().flat_map(|road| road.line.segments()) {
        let bin = ((to - from).to_angle() / TAU * BINS as f32).round() as i32;
        for either_way in [bin, bin + BINS as i32 / 2] {
            lengths_m[either_way.rem_euclid(BINS as i32) as usize] += from.distance(to);
        }
    }
    let total_m: f32 = lengths_m.iter().sum();
    let shares = lengths_m
        .iter()
        .map(|length_m| length_m / total_m)
        .filter(|&share| share > 0.0);
    let entropy: f32 = shares.map(|share| -share * ln(share)).sum();
    let grid_entropy = ln(4.0);
    1.0 - square(((entropy - grid_entropy) / (ln(BINS as f32) - grid_entropy)).max(0.0))
}

#[test]
fn an_old_towns_houses_are_low_and_tallest_where_land_is_dear() {
    let city = City::generate(&recipe(&[("plan.pattern", "organic"), ("scale", "0.5")]));
    let mean_height_m = |land_values: std::ops::Range<f32>| {
        let houses = city
            .buildings
            .iter()
            .filter(|house| house.has_bid_rent_height && land_values.contains(&house.land_value));
        let heights_m: Vec<f32> = houses.map(|house| house.height_m).collect();
        heights_m.iter().sum::<f32>() / heights_m.len() as f32
    };
    let means_m = [0.8..1.0, 0.55..0.7, 0.0..0.3].map(mean_height_m);
    assert!(
        means_m[0] < 20.0 && means_m.is_sorted_by(|a, b| a > b),
        "{means_m:?}"
    );
}
