//! Fires, and the engines that drive to them.

use super::*;
use crate::city::LotCondition;
use crate::edit::Edit;
use crate::game::{Decree, IncidentKind, Response};

fn ignite_a_home(world: &mut World) -> LotId {
    let (id, lot, _) = zoned_lots(world, Zone::Homes)
        .find(|(_, lot, _)| lot.level > 0)
        .unwrap();
    world.govern(Decree::Ignite { near: lot.centre() }).unwrap();
    id
}

#[test]
fn a_fire_with_no_engine_spreads_and_leaves_rubble_that_grows_again() {
    let mut world = town(land(1, "sandbox", "0"), &[&UTILITIES]);
    run_days(&mut world, 500);
    let first = ignite_a_home(&mut world);
    world.run_ticks(9000);
    let is_rubble = |lot: &Lot| lot.condition == LotCondition::Rubble;
    assert!(is_rubble(&world.city().lots[first]));
    assert!(
        zoned_lots(&world, Zone::Homes)
            .filter(|(_, lot, _)| is_rubble(lot))
            .count()
            > 1
    );
    run_days(&mut world, 500);
    assert!(world.city().lots[first].level > 0);
}

#[test]
fn an_engine_drives_to_a_fire_and_saves_the_house() {
    let mut world = town(land(1, "sandbox", "auto"), &[&UTILITIES, &SERVICES]);
    run_days(&mut world, 200);
    let home = ignite_a_home(&mut world);
    let mut was_driven_to = false;
    let mut nearest_m = f32::MAX;
    for _ in 0..400 {
        world.run_ticks(10);
        match game(&world)
            .fires()
            .find(|fire| fire.lot == home)
            .map(|fire| fire.response)
        {
            Some(Response::Driving(_)) => was_driven_to = true,
            Some(Response::Working(engine)) => {
                let position = world.pose_of(engine, 0.0).unwrap().position.truncate();
                nearest_m = position.distance(world.city().lots[home].centre());
            }
            _ => {}
        }
    }
    assert!(was_driven_to && nearest_m < 80.0, "{nearest_m} m");
    assert!(game(&world).fires().all(|fire| fire.lot != home) && world.city().lots[home].level > 0);
}

#[test]
fn reloading_dodges_no_fire() {
    let mut world = town(land(2, "hard", "0"), &[&UTILITIES[..2]]);
    let next_fire = |world: &mut World| {
        (0..2000).find_map(|_| {
            run_days(world, 5);
            game(world)
                .fires()
                .next()
                .map(|fire| (game(world).day, fire.lot))
        })
    };
    run_days(&mut world, 60);
    let mut reloaded = World::load(&world.save()).unwrap();
    // Nor does it help to dawdle, so that the streets' clock differs.
    reloaded.run_ticks(137);
    let fire = next_fire(&mut world);
    assert!(fire.is_some());
    assert_eq!(next_fire(&mut reloaded), fire);
}

#[test]
fn a_fire_cannot_be_bulldozed() {
    let mut world = town(land(3, "sandbox", "0"), &[&UTILITIES]);
    run_days(&mut world, 100);
    let home = ignite_a_home(&mut world);
    let near = world.city().lots[home].centre();
    let refusal = world
        .make_logged_edit(crate::edit::Edit::RemoveBuilding { near })
        .unwrap_err();
    assert!(refusal.to_string().contains("on fire"), "{refusal}");
}

#[test]
fn police_cars_ambulances_and_refuse_lorries_drive_to_their_calls_and_work_there() {
    let clinic = ["build clinic -60,100"];
    let mut world = town(
        land(2, "sandbox", "auto"),
        &[&UTILITIES, &SERVICES, &clinic],
    );
    run_days(&mut world, 1500);
    let mut unseen = vec![
        IncidentKind::Crime,
        IncidentKind::Illness,
        IncidentKind::Refuse,
    ];
    for _ in 0..1500 {
        run_days(&mut world, 10);
        for call in &game(&world).incidents {
            if let Response::Working(vehicle) = call.response
                && let Some(pose) = world.pose_of(vehicle, 0.0)
                && unseen.contains(&call.kind)
            {
                let lot = &world.city().lots[call.lot];
                let distance_m = pose.position.truncate().distance(lot.centre());
                assert!(distance_m < 80.0, "{:?} at {distance_m} m", call.kind);
                unseen.retain(|&kind| kind != call.kind);
            }
        }
        if unseen.is_empty() {
            return;
        }
    }
    panic!("nobody came for {unseen:?}");
}

#[test]
fn the_adviser_notices_that_the_road_out_has_gone() {
    let mut world = town(land(1, "sandbox", "0"), &[&UTILITIES]);
    run_days(&mut world, 30);
    assert_eq!(game(&world).count_lots_cut_off(world.city()), 0);
    let near = world.city().exits[0];
    world.make_logged_edit(Edit::RemoveRoad { near }).unwrap();
    let lot_count = world.city().lots.live_count();
    assert_eq!(game(&world).count_lots_cut_off(world.city()), lot_count);
    let advice = game(&world).advice(world.city());
    assert!(
        advice.text.starts_with("No road leads off the map"),
        "{advice:?}"
    );
    let undone = world.edit("undo").unwrap().summary;
    assert!(
        undone.starts_with("takes back the edit that removes"),
        "{undone}"
    );
}

#[test]
fn the_lots_that_a_removal_would_cut_off_are_foreseen_exactly() {
    let mut world = town(land(1, "sandbox", "0"), &[&UTILITIES]);
    run_days(&mut world, 30);
    let mut city = world.city().clone();
    let roads: Vec<_> = city
        .streets
        .roads
        .iter()
        .map(|road| road.midpoint())
        .collect();
    let mut tried = 0;
    for near in roads.into_iter().step_by(5) {
        let edit = Edit::RemoveRoad { near };
        let foreseen = crate::edit::preview(&mut city, &edit, |proposal| {
            game(&world).count_lots_cut_off(proposal.city)
        });
        let Ok(foreseen) = foreseen else {
            continue;
        };
        world.make_logged_edit(edit).unwrap();
        world.run_ticks(1);
        let lots = game(&world).lots_of(world.city());
        let cut_off = lots
            .filter(|(_, _, life)| life.reading.network.is_none())
            .count();
        assert_eq!(foreseen, cut_off, "at {near}");
        world.edit("undo").unwrap();
        world.run_ticks(1);
        tried += 1;
    }
    assert!(tried > 3);
}

#[test]
fn a_fire_that_an_engine_is_driving_to_hides_no_other_trouble_from_the_adviser() {
    let mut world = town(land(1, "sandbox", "auto"), &[&UTILITIES, &SERVICES]);
    run_days(&mut world, 200);
    ignite_a_home(&mut world);
    let near = world.city().exits[0];
    world.make_logged_edit(Edit::RemoveRoad { near }).unwrap();
    let advice = game(&world).advice(world.city());
    assert!(
        advice.text.starts_with("No road leads off the map"),
        "{advice:?}"
    );
}
