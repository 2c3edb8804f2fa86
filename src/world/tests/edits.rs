//! A living city through edits: its traffic, its scripts, its saves and its rewinds.

use crate::base::random::Seed;
use crate::checks::audit::{Audit, VehicleFootprint};
use crate::city::City;
use crate::edit::tests::random::{random_edit, random_tangle_edit};
use crate::fixtures::{recipe, seeds};
use crate::sim::interventions::Intervention;
use crate::world::{Command, History, World};

fn blank(keys: &[(&str, &str)]) -> World {
    World::new(&recipe(&[&[("plan.pattern", "blank")], keys].concat())).unwrap()
}

fn run_audited(world: &mut World, audit: &mut Audit, ticks: u32) {
    for _ in 0..ticks {
        world.run_ticks(1);
        audit.observe_city(world.city(), world.simulation());
    }
}

/// A town of one of three kinds, which is edited every second for most of a minute.
fn edit_while_running(seed: u32, audit: &mut Audit) -> World {
    let kind = [
        ("plan.pattern", "grid"),
        ("plan.pattern", "organic"),
        ("land.relief_m", "30"),
    ][seed as usize % 3];
    let mut world = World::new(&recipe(&[
        ("seed", &seed.to_string()),
        ("scale", "0.1"),
        kind,
    ]))
    .unwrap();
    world
        .schedule("0 enter walk street\n0 cut power midtown\n1 close avenue\n5 mend power midtown")
        .unwrap();
    let rng = &mut Seed::from_text("living edits")
        .stream("test")
        .rng(seed.into());
    for _ in 0..50 {
        world.apply(Command::Edit(random_edit(world.city(), rng)));
        run_audited(&mut world, audit, 10);
    }
    world
}

#[test]
fn traffic_and_people_carry_on_through_random_edits() {
    for seed in seeds(6) {
        let mut audit = Audit::default();
        let mut world = edit_while_running(seed, &mut audit);
        run_audited(&mut world, &mut audit, 600);
        assert!(
            !audit.faults.has_forbidden(),
            "seed {seed}: {:?}",
            audit.faults
        );
        assert!(
            world.evicted_count() > 0 && world.vehicle_count() > 50 && world.people_count() > 1000,
            "seed {seed}"
        );
    }
}

/// An opened world works out from nothing what the other has kept up edit by edit. It is saved both
/// while drivers are learning of the last edits, and once they know.
#[test]
fn a_save_keeps_edits_and_their_undo_and_runs_on_alike() {
    for seed in seeds(3) {
        let mut world = edit_while_running(seed, &mut Audit::default());
        for _ in 0..2 {
            let mut opened = World::load(&world.save()).unwrap();
            assert_eq!(opened.evicted_count(), world.evicted_count());
            let served_by = |world: &World| world.simulation.utilities.mains.served_by.clone();
            assert!(served_by(&opened) == served_by(&world), "seed {seed}");
            for world in [&mut world, &mut opened] {
                world.run_ticks(50);
                world.edit("undo").unwrap();
                world.edit("undo").unwrap();
                world.run_ticks(110);
            }
            assert_eq!(
                (opened.city().digest(), opened.digest()),
                (world.city().digest(), world.digest()),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn drivers_learn_of_an_edit_within_ten_seconds() {
    let mut world = edit_while_running(0, &mut Audit::default());
    let unknown_count = |world: &World| {
        world.simulation.traffic.state().recent_edits[0]
            .former_links
            .len()
    };
    assert!(unknown_count(&world) > 0);
    world.run_ticks(100);
    assert_eq!(unknown_count(&world), 0);
}

#[test]
fn a_rewind_takes_edits_back_and_the_replay_makes_them_again() {
    let mut world = blank(&[]);
    let mut history = History::default();
    history.snapshot_if_due(&world);
    let untouched = world.city().digest();
    for line in [
        "road street -200,-300 200,-300",
        "control roundabout 0,-300",
        "raise 9 150 100,-100",
    ] {
        world.run_ticks(100);
        world.edit(line).unwrap();
    }
    world.run_ticks(100);
    let digests = (world.city().digest(), world.digest());
    history.rewind(&mut world, 0);
    assert_eq!(world.city().digest(), untouched);
    world.run_ticks(400);
    assert_eq!((world.city().digest(), world.digest()), digests);
}

#[test]
fn a_script_closes_a_road_that_it_has_built_and_goes_on_past_a_refusal() {
    let mut world = blank(&[]);
    world
        .schedule("0 remove building 0,0\n1 ROAD Street (0, -300)  (300, -300)\n2 close 200,-300")
        .unwrap();
    world.run_ticks(30);
    let closed = world.simulation().closures.to_list();
    assert!(
        closed.len() == 1
            && world
                .city()
                .streets
                .road_name(closed[0].road)
                .ends_with("Terrace")
    );
}

#[test]
fn an_edit_that_cannot_be_read_names_its_fault() {
    let mut world = blank(&[]);
    let many_points = format!("road street {}", "0,0 ".repeat(101));
    for (line, fault) in [
        ("road motorway 0,0 9,9", "must be lane or street"),
        ("road street 0,0", "two or more points"),
        ("road street 0 0 9 9", "is no point"),
        (&many_points, "at most 100"),
        ("floors 2.5 0,0", "whole"),
        ("floors 201 0,0", "200"),
        ("raise 5 nan 0,0", "radius"),
        ("undo 3", "nothing after"),
        ("close 0,0", "must be road or"),
    ] {
        let error = world.edit(line).unwrap_err().to_string();
        assert!(error.contains(fault), "{line}: {error}");
    }
}

/// Says who touches whom, since an hour is too long to run again for that.
fn describe_contacts(world: &World) -> String {
    let network = &world.city().network;
    let mut text = format!("tick {}", world.tick());
    for vehicle in world.simulation.traffic.vehicles() {
        let footprint = VehicleFootprint::new(vehicle, network);
        let people = world.simulation.crowd.people().iter();
        for person in people.filter(|person| footprint.touches_person_at(person.position)) {
            let past_line_m = vehicle.front_m - network.lanes[vehicle.lane].length_m;
            let junction = &world.city().streets.junctions[network.lanes[vehicle.lane].junction];
            text += &format!(
                ": {:?} {:?} at {:.1} m/s, {past_line_m:.1} m into {:?} at {:?}, {footprint:.2?} touches someone {:?} at {:.2} on {:?}",
                vehicle.body.kind,
                vehicle.manoeuvre,
                vehicle.speed_mps,
                network.turns[vehicle.turn].direction,
                junction.control,
                person.phase,
                person.position,
                person.strip
            );
        }
    }
    text
}

/// Runs a world for a time, and returns whether nothing forbidden happens and nobody stands for
/// long.
fn does_flow(mut world: World, minutes: u32, name: &str) -> bool {
    let mut audit = Audit::default();
    for _ in 0..600 * minutes {
        let before = audit.faults.people_touched;
        run_audited(&mut world, &mut audit, 1);
        if audit.faults.people_touched > before {
            println!("{name}: {}", describe_contacts(&world));
        }
    }
    println!(
        "{name}: {} vehicles, {:?}",
        world.vehicle_count(),
        audit.faults
    );
    !audit.faults.has_forbidden() && audit.faults.longest_stop_s <= 240.0
}

fn tangled_world(seed: u32) -> World {
    let mut world = blank(&[
        ("seed", &seed.to_string()),
        ("time", "08:00"),
        ("traffic.side", ["right", "left"][seed as usize % 2]),
    ]);
    let rng = &mut Seed::from_text("living tangles")
        .stream("test")
        .rng(seed.into());
    for _ in 0..120 {
        let city: &City = world.city();
        world.apply(Command::Edit(random_tangle_edit(city, rng)));
    }
    world
}

/// Among these are roundabouts whose slips cross, turns that part and meet again, a hairpin that
/// could only loop, lane changes in a bend, and a road off the map that all the traffic uses.
#[test]
fn traffic_flows_in_the_most_awkward_tangles() {
    for seed in [2, 9, 25, 36, 42, 57] {
        assert!(does_flow(
            tangled_world(seed),
            25,
            &format!("tangle {seed}")
        ));
    }
}

/// `RUSH_HOUR=1` runs a whole hour on five seeds, at full size. `make_world` takes the seed and the
/// scale.
fn assert_rush_flows(kind: &str, make_world: impl Fn(u32, &str) -> World) {
    let is_whole = std::env::var_os("RUSH_HOUR").is_some();
    let (usual_count, minutes, scale) = if is_whole {
        (5, 60, "1")
    } else {
        (2, 6, "0.15")
    };
    let mut failed = seeds(usual_count);
    failed.retain(|&seed| !does_flow(make_world(seed, scale), minutes, &format!("{kind} {seed}")));
    assert!(failed.is_empty(), "{failed:?}");
}

fn town_at_the_rush(seed: u32, scale: &str, kind: (&str, &str)) -> World {
    World::new(&recipe(&[
        ("seed", &seed.to_string()),
        ("scale", scale),
        ("time", "08:00"),
        ("traffic.side", ["right", "left"][seed as usize % 2]),
        kind,
    ]))
    .unwrap()
}

#[test]
fn the_rush_flows_in_old_towns() {
    assert_rush_flows("old town", |seed, scale| {
        town_at_the_rush(seed, scale, ("plan.pattern", "organic"))
    });
}

#[test]
fn the_rush_flows_on_hills() {
    assert_rush_flows("hills", |seed, scale| {
        town_at_the_rush(seed, scale, ("land.relief_m", "90"))
    });
}

#[test]
fn the_rush_flows_in_tangles() {
    assert_rush_flows("tangle", |seed, _| tangled_world(seed));
}

#[test]
fn a_save_may_hold_a_closure_of_a_road_that_is_yet_to_be_built() {
    let mut world = blank(&[]);
    let mut history = History::default();
    history.snapshot_if_due(&world);
    world.run_ticks(10);
    world.edit("road street 0,-300 300,-300").unwrap();
    let road = world.city().streets.roads.ids().last().unwrap();
    world.apply(Command::Intervene(Intervention::Close(road)));
    world.run_ticks(10);
    history.rewind(&mut world, 0);
    let mut opened = World::load(&world.save()).unwrap();
    opened.run_ticks(20);
    assert_eq!(opened.simulation().closures.to_list()[0].road, road);
}

#[test]
fn a_save_resumes_under_a_script_that_has_removed_what_it_names() {
    let mut world = World::new(&recipe(&[("scale", "0.06")])).unwrap();
    let address = world.city().address(&world.city().buildings[0]);
    let script = format!("0 remove building {address}");
    world.schedule(&script).unwrap();
    world.run_ticks(5);
    let mut opened = World::load(&world.save()).unwrap();
    opened.schedule(&script).unwrap();
    assert!(opened.schedule(&format!("9 floors 3 {address}")).is_err());
}

#[test]
fn a_car_can_be_entered_where_every_lane_is_short() {
    let mut world = blank(&[("grid.rotation_deg", "0")]);
    world
        .schedule("0 road street 200,200 240,200\n0 remove road 0,-200\n1 enter drive 200,200")
        .unwrap();
    world.run_ticks(20);
    assert!(
        world
            .current_avatar()
            .unwrap()
            .position
            .distance([220.0, 200.0, 3.0].into())
            < 30.0
    );
}

#[test]
fn keywords_may_be_spelt_as_in_prose_and_a_new_street_has_a_name() {
    let mut world = blank(&[("grid.rotation_deg", "0")]);
    let summary = world
        .edit("road street -300,-300 300,-300")
        .unwrap()
        .summary;
    for line in [
        "control Signal 0,-300",
        "control give way 0,-300",
        "road one way 0,-600 200,-300",
    ] {
        world.edit(line).unwrap();
    }
    world
        .edit(&summary.replace("builds", "remove road"))
        .unwrap();
    let error = world.edit("road -300,0 300,0").unwrap_err().to_string();
    assert!(error.contains("\"-300,0\" must be lane"), "{error}");
}

#[test]
fn the_neighbours_of_a_building_that_has_gone_are_left_alone() {
    let mut world = World::new(&recipe(&[("scale", "0.1")])).unwrap();
    let count = world.city().building_count();
    world
        .schedule("0 remove building City Hall\n1 remove building City Hall")
        .unwrap();
    world.run_ticks(20);
    assert_eq!(world.city().building_count(), count - 1);
}

#[test]
fn a_new_street_is_found_by_its_name_and_seen_from_its_sidewalk() {
    let mut world = blank(&[]);
    let summary = world.edit("road avenue 0,-300 300,-400").unwrap().summary;
    let name = summary.replace("builds ", "").to_uppercase();
    let eye = world.city().find_place(&name).unwrap().view.position;
    assert!(
        !world.city().is_asphalt(eye.truncate())
            && world.city().lanes_near(eye.truncate(), 1.0).len() == 4
    );
    let first_word = name.split(' ').next().unwrap();
    assert_eq!(
        world.city().find_place(first_word).unwrap().view.position,
        eye
    );
    world.edit("undo").unwrap();
    assert!(world.city().find_place(&name).is_err());
}

#[test]
fn the_tallest_building_loses_its_note_once_that_is_untrue() {
    let mut world = World::new(&recipe(&[("scale", "0.1")])).unwrap();
    let tallest = |world: &World| {
        let mut places = world.city().places.iter();
        places
            .find(|place| {
                place
                    .note
                    .as_ref()
                    .is_some_and(|note| note.contains("highest roof"))
            })
            .map(|place| place.name.clone())
    };
    let name = tallest(&world).unwrap();
    for (line, stays_true) in [
        ("floors 9 City Hall", true),
        ("floors 200 City Hall", false),
        (&format!("floors 3 {name}"), false),
    ] {
        world.edit(line).unwrap();
        assert_eq!(tallest(&world).is_some(), stays_true, "{line}");
        world.edit("undo").unwrap();
    }
}
