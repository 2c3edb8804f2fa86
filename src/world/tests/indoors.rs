//! The player and the residents inside buildings.

use super::*;
use crate::edit::Edit;
use crate::interior::{Interior, RoomKind};
use std::collections::BTreeSet;

fn town_at(time: &str) -> World {
    let settings = [
        ("seed", "rooms"),
        ("scale", "0.1"),
        ("cars", "20"),
        ("people", "300"),
        ("time", time),
    ];
    World::new(&recipe(&settings)).unwrap()
}

#[test]
fn those_whom_the_dossier_counts_are_inside_and_looking_changes_nothing() {
    for time in ["03:00", "11:00", "19:30"] {
        let world = town_at(time);
        let digest = world.digest();
        let [mut counted, mut placed] = [0, 0];
        for (index, _) in world.city().buildings.indexed().step_by(41) {
            let Some(interior) = Interior::new(world.city(), index) else {
                continue;
            };
            let people = world.people_in(index);
            assert_eq!(
                people.len() as u32,
                world.simulation().residents.headcount(index)
            );
            let occupants: Vec<_> = (0..interior.storeys.len())
                .flat_map(|number| interior.occupants(&interior.plan(number), &people))
                .collect();
            let distinct: BTreeSet<u32> =
                occupants.iter().map(|occupant| occupant.person).collect();
            assert_eq!(distinct.len(), occupants.len(), "somebody is in two places");
            assert!(
                occupants
                    .iter()
                    .all(|occupant| interior.holds_walker(occupant.feet))
            );
            counted += people.len();
            placed += occupants.len();
        }
        assert!(counted > 100, "{counted} at {time}");
        assert_eq!(placed, counted, "at {time}");
        assert_eq!(world.digest(), digest);
    }
}

#[test]
fn a_save_made_in_a_moving_lift_carries_on_exactly() {
    let mut world = town_at("11:00");
    let tallest = world
        .city()
        .buildings
        .indexed()
        .max_by_key(|(_, building)| building.floor_count());
    let interior = Interior::new(world.city(), tallest.unwrap().0).unwrap();
    let plan = interior.plan(0);
    let car = plan
        .rooms
        .iter()
        .find(|room| room.kind == RoomKind::Lift)
        .unwrap();
    let ground_floor_m = plan.storey.level_m;
    let position = interior
        .frame
        .to_grid(car.hub)
        .extend(ground_floor_m + EYE_HEIGHT_M);
    let eye = crate::city::Pose {
        position,
        yaw: 0.0,
        pitch: 0.0,
    };
    world.apply(Command::PlaceExactly {
        travel: Travel::Walk,
        eye,
        heading: 0.0,
    });
    steer(&mut world, CLIMB, 0.0, 3);
    let mut reloaded = World::load(&world.save()).unwrap();
    for world in [&mut world, &mut reloaded] {
        let foot = steer(world, Controls::default(), 0.0, 10).position;
        assert!(
            interior.holds_walker(foot) && foot.z > ground_floor_m + 6.0,
            "{foot}"
        );
    }
    assert_eq!(reloaded.digest(), world.digest());
}

#[test]
fn only_an_edit_of_their_own_building_puts_someone_out_of_it() {
    let mut world = town_at("11:00");
    let is_tenement =
        |building: &crate::city::Building| building.floor_count() == 5 && building.name.is_none();
    let (index, _) = world
        .city()
        .buildings
        .indexed()
        .find(|(_, building)| is_tenement(building))
        .unwrap();
    let interior = Interior::new(world.city(), index).unwrap();
    let eye = interior.view_of_storey(2);
    world.apply(Command::PlaceExactly {
        travel: Travel::Walk,
        eye,
        heading: 0.0,
    });
    let floor_of = |world: &World| Some(world.player()?.indoor_place()?.storey.number);
    let near = eye.position.truncate();
    let planted = (1..8_u8).any(|step| {
        let radius_m = 40.0 * f32::from(step);
        world
            .make_logged_edit(Edit::Plant {
                centre: near,
                radius_m,
            })
            .is_ok()
    });
    assert!(planted);
    assert_eq!(floor_of(&world), Some(2));
    assert_eq!(floor_of(&World::load(&world.save()).unwrap()), Some(2));
    world
        .make_logged_edit(Edit::RemoveBuilding { near })
        .unwrap();
    world.run_ticks(1);
    assert_eq!(floor_of(&world), None);
    assert!(world.current_avatar().unwrap().position.z < interior.storeys[1].level_m);
}
