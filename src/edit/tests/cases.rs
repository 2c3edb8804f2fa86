//! What each kind of edit does, and why it may be refused.

use glam::Vec2;

use super::edit;
use crate::base::id::ThingId;
use crate::city::{City, Control, Junction, Mound, RoadClass, StructureKind};
use crate::edit::{Edit, WayKind};
use crate::fixtures::{recipe, small_recipe};

const STREET: WayKind = WayKind::Road(RoadClass::Street);

/// Empty land whose grid frame is east and north. Its road comes up the y axis to the origin.
fn blank() -> City {
    City::generate(&recipe(&[
        ("plan.pattern", "blank"),
        ("grid.rotation_deg", "0"),
    ]))
}

fn way(kind: WayKind, points: &[[i16; 2]]) -> Edit {
    Edit::Build {
        kind,
        points: points
            .iter()
            .map(|point| point.map(f32::from).into())
            .collect(),
    }
}

fn built(ways: &[(WayKind, &[[i16; 2]])]) -> City {
    let mut city = blank();
    for (kind, points) in ways {
        edit(&mut city, &way(*kind, points)).unwrap();
    }
    city
}

fn junction_near(city: &City, point: [f32; 2]) -> &Junction {
    city.streets
        .junctions
        .iter()
        .min_by_key(|junction| junction.position.distance(point.into()) as u32)
        .unwrap()
}

#[track_caller]
fn assert_refused(city: &mut City, wanted: &Edit, reason: &str) {
    let before = city.digest();
    let refusal = edit(city, wanted).err().expect("it is made").describe(city);
    assert!(refusal.contains(reason), "{refusal}");
    assert_eq!(city.digest(), before);
}

#[test]
fn a_road_joins_what_it_crosses_and_what_it_ends_near() {
    let city = built(&[
        (STREET, &[[-200, -300], [200, -300]]),
        (STREET, &[[15, -150], [200, -150]]),
        (STREET, &[[8, 9], [150, 150]]),
    ]);
    let arm_counts = [[0.0, -300.0], [0.0, -150.0], [0.0, 0.0]].map(|point| {
        let junction = junction_near(&city, point);
        assert!(junction.position.distance(point.into()) < 0.01);
        (junction.arms.len(), junction.control)
    });
    assert_eq!(
        arm_counts,
        [
            (4, Control::GiveWay),
            (3, Control::GiveWay),
            (2, Control::None)
        ]
    );
}

#[test]
fn a_curve_passes_through_its_points_and_may_close_on_itself() {
    let ring = [[300, 200], [400, 300], [300, 400], [200, 300], [300, 200]];
    let city = built(&[(STREET, &ring)]);
    for point in ring.map(|point| Vec2::from(point.map(f32::from))) {
        assert!(
            city.streets
                .roads
                .iter()
                .any(|road| road.course.distance_m(point) < 0.1),
            "{point}"
        );
    }
    assert!(
        city.streets
            .junctions
            .iter()
            .skip(2)
            .all(|junction| junction.arms.len() == 2)
    );
}

#[test]
fn a_road_replaces_the_stretch_that_it_runs_along() {
    let mut city = built(&[(WayKind::Road(RoadClass::Boulevard), &[[1, -600], [1, -300]])]);
    let mut lengths_m: Vec<(RoadClass, u32)> = city
        .streets
        .roads
        .iter()
        .map(|road| (road.class, (road.length_m / 10.0).round() as u32 * 10))
        .collect();
    lengths_m.sort_by_key(|&(class, length_m)| (length_m, class.rank()));
    assert_eq!(
        lengths_m,
        [
            (RoadClass::Street, 300),
            (RoadClass::Boulevard, 300),
            (RoadClass::Street, 600)
        ]
    );
    assert_refused(
        &mut city,
        &way(WayKind::Road(RoadClass::Boulevard), &[[0, -600], [0, -300]]),
        "there already",
    );
}

#[test]
fn junctions_too_near_for_a_vehicle_between_them_become_one() {
    for apart_m in [8, 14, 20, 26] {
        let city = built(&[
            (STREET, &[[0, -300], [200, -300]]),
            (STREET, &[[0, -300 - apart_m], [-200, -300 - apart_m]]),
        ]);
        assert_eq!(
            junction_near(&city, [0.0, -300.0]).arms.len(),
            4,
            "{apart_m} m apart"
        );
        crate::generate::invariants::assert_every_lane_reaches_every_other(&city);
    }
}

#[test]
fn six_roads_can_meet_and_two_at_twenty_degrees() {
    let mut city = built(&[
        (STREET, &[[-200, -400], [200, -200]]),
        (STREET, &[[-200, -200], [200, -400]]),
    ]);
    assert_eq!(junction_near(&city, [0.0, -300.0]).arms.len(), 6);
    assert_refused(
        &mut city,
        &way(STREET, &[[0, -300], [200, -300]]),
        "more than 6",
    );
    edit(&mut city, &way(STREET, &[[0, -800], [73, -600]])).unwrap();
}

#[test]
fn a_bridge_and_a_tunnel_pass_clear_of_what_they_cross() {
    let mut city = built(&[
        (WayKind::Bridge, &[[-150, -300], [150, -300]]),
        (WayKind::Tunnel, &[[-150, -500], [150, -500]]),
    ]);
    let levels: Vec<(Option<StructureKind>, f32)> = city
        .streets
        .roads
        .iter()
        .map(|road| (road.structure_at(150.0), road.level_at(150.0)))
        .collect();
    assert!(
        matches!(
            levels[..],
            [
                (None, 3.0),
                (Some(StructureKind::Bridge), 9.0..),
                (Some(StructureKind::Tunnel), ..-4.0)
            ]
        ),
        "{levels:?}"
    );
    assert_refused(
        &mut city,
        &way(WayKind::Bridge, &[[-40, -700], [200, -700]]),
        "no headroom",
    );
}

#[test]
fn a_street_clears_the_buildings_in_its_way_and_changes_no_other_id() {
    let mut city = City::generate(&small_recipe("clearing"));
    let before = city.clone();
    let is_long_street =
        |road: &&crate::city::Road| road.class.is_side_street() && road.length_m > 200.0;
    let made = before
        .streets
        .roads
        .iter()
        .filter(is_long_street)
        .find_map(|road| {
            let points = vec![
                road.midpoint(),
                road.midpoint() + Vec2::Y * before.recipe.parameters.street_pitch_m,
            ];
            edit(
                &mut city,
                &Edit::Build {
                    kind: STREET,
                    points,
                },
            )
            .ok()
        })
        .unwrap();
    let mut cleared_count = 0;
    for (index, building) in before.buildings.indexed() {
        match city.buildings.get(index) {
            Some(kept) => assert_eq!(city.dossier(kept), before.dossier(building)),
            None => {
                cleared_count += 1;
                assert!(made.effects.removed.contains(&ThingId::building(index)));
            }
        }
    }
    assert!((2..10).contains(&cleared_count), "{cleared_count}");
    assert_eq!(made.effects.added.len(), 3);
}

#[test]
fn floors_keep_their_height_and_the_tiers_their_order() {
    let mut city = City::generate(&small_recipe("floors"));
    let (index, tower) = city
        .buildings
        .indexed()
        .max_by_key(|(_, building)| building.tiers.len())
        .unwrap();
    let (near, floor_m) = (tower.lot.centroid(), tower.floor_height_m());
    for count in [200, 9, 2, 1] {
        edit(&mut city, &Edit::Floors { count, near }).unwrap();
        let tower = &city.buildings[index];
        assert!(
            (tower.height_m - floor_m * f32::from(count)).abs() < 0.01
                && tower.floor_count() == u32::from(count)
        );
        assert!(tower.tiers.is_sorted_by(|a, b| a.top_floor < b.top_floor));
    }
}

#[test]
fn a_mound_lifts_the_ground_and_the_road_over_it() {
    let mut city = blank();
    let centre = Vec2::new(0.0, -500.0);
    edit(
        &mut city,
        &Edit::Raise(Mound {
            centre,
            radius_m: 300.0,
            height_m: 20.0,
        }),
    )
    .unwrap();
    assert!(
        (city.ground_height_m(centre) - 23.0).abs() < 0.5,
        "{}",
        city.ground_height_m(centre)
    );
    assert_eq!(
        city.ground_height_m(centre + Vec2::X * 400.0),
        crate::city::SIDEWALK_LEVEL_M
    );
}

#[test]
fn what_cannot_be_made_is_refused_with_its_reason_and_place() {
    let mut city = blank();
    assert_refused(&mut city, &Edit::Undo, "nothing to undo");
    assert_refused(
        &mut city,
        &Edit::RemoveRoad { near: Vec2::ZERO },
        "the last road, at 0,-600",
    );
    assert_refused(
        &mut city,
        &Edit::RemoveBuilding { near: Vec2::ZERO },
        "no building within 60 m, at 0,0",
    );
    assert_refused(&mut city, &way(STREET, &[[300, 0], [300, 0]]), "no length");
    assert_refused(&mut city, &way(STREET, &[[300, 0], [312, 0]]), "too short");
    assert_refused(
        &mut city,
        &way(STREET, &[[300, 0], [340, 0], [300, 20]]),
        "too sharply",
    );
    assert_refused(
        &mut city,
        &way(STREET, &[[23, -800], [23, -200]]),
        "too near",
    );
    assert_refused(
        &mut city,
        &way(STREET, &[[0, 0], [3000, 0]]),
        "off the land",
    );
    assert_refused(
        &mut city,
        &way(WayKind::Road(RoadClass::OneWay), &[[0, -300], [200, -300]]),
        "no way out",
    );
    assert_refused(
        &mut city,
        &Edit::Raise(Mound {
            centre: Vec2::ZERO,
            radius_m: 20.0,
            height_m: 50.0,
        }),
        "too steep",
    );
    let mut island = City::generate(&small_recipe("refusals"));
    let in_sea = island.terrain.island_bounds.min - 50.0;
    assert_refused(
        &mut island,
        &Edit::Build {
            kind: STREET,
            points: vec![in_sea, in_sea + Vec2::Y * 100.0],
        },
        "into the water",
    );
}
