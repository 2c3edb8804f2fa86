//! Edits one by one, against the same plan derived from nothing. `CITIES=200` tries more.

mod cases;
pub mod random;

use std::collections::BTreeSet;

use glam::Vec2;

use self::random::{random_edit, tangle};
use super::{Edit, MadeEdit, Refusal, make};
use crate::base::random::Seed;
use crate::city::{City, LaneId};
use crate::derive::{from_nothing, refresh};
use crate::fixtures::{cities, recipe};
use crate::generate::invariants;

pub fn edit(city: &mut City, edit: &Edit) -> Result<MadeEdit, Refusal> {
    make(city, edit).inspect(|made| {
        refresh(city, &made.stale);
    })
}

/// A line for each thing in a city, which names no id that depends on the order of derivation.
fn describe(city: &City) -> BTreeSet<String> {
    let network = &city.network;
    let walks = &city.walks;
    let lane_name = |lane: LaneId| {
        let road = network.road_of(lane);
        (road, lane.0 - network.road_lanes[road.index()].start)
    };
    let strip_of = |strip| network.strips.get(crate::city::StripId::index(strip));
    let mut lines = BTreeSet::new();
    lines.extend(
        city.streets
            .junctions
            .entries()
            .map(|(id, junction)| format!("{id:?} {junction:?} {:?}", network.signals[id.index()])),
    );
    lines.extend(
        city.streets
            .roads
            .entries()
            .map(|entry| format!("{entry:?}")),
    );
    lines.extend(city.buildings.iter().map(|building| {
        format!(
            "{:?} {:?} {}",
            building.id, building.foundation, building.height_m
        )
    }));
    lines.extend(city.props.iter().map(|prop| format!("{prop:?}")));
    lines.extend(city.places.iter().map(|place| format!("{place:?}")));
    for (id, lane) in network.lanes.entries() {
        let berth = lane
            .berth
            .map(|berth| network.berths.get(berth.index()).unwrap())
            .map(|berth| {
                (
                    berth.kind,
                    &berth.way_in,
                    berth.home_weight,
                    berth.job_weight,
                    berth.admits_long_vehicles,
                    berth.driveway.map(|sweep| strip_of(sweep.strip)),
                )
            });
        lines.insert(format!(
            "lane {:?} {:?} {berth:?}",
            lane_name(id),
            (
                &lane.path,
                lane.phase,
                lane.entry,
                lane.bus_stop_m,
                lane.admits_long_vehicles
            )
        ));
        for turn in lane
            .turn_ids()
            .map(|turn| network.turns.get(turn.index()).unwrap())
        {
            let sweeps = turn
                .crossings
                .map(|sweeps| sweeps.map(|sweep| (strip_of(sweep.strip), sweep.cell_masks)));
            lines.insert(format!(
                "turn {:?} {:?} {sweeps:?}",
                [turn.from, turn.to].map(lane_name),
                (
                    &turn.path,
                    turn.mask_bit,
                    turn.conflicts,
                    turn.yields_to,
                    turn.admits_long_vehicles
                )
            ));
        }
    }
    for walk in walks.walks.iter() {
        let ends = [walk.from, walk.to].map(|node| {
            walks
                .nodes
                .get(node.index())
                .map(|node| (node.position, node.clearance_m, node.exits.len()))
        });
        let kerbs = walk.crossing.map(|crossing| {
            network
                .crossings
                .get(crossing.index())
                .map(|crossing| (crossing.kerbs, crossing.phase))
        });
        lines.insert(format!(
            "walk {ends:?} {kerbs:?} {} {:?} {:?}",
            walk.attractiveness,
            walk.driveway.map(strip_of),
            walk.doors
        ));
    }
    lines.extend(walks.doors.indexed().map(|(index, door)| {
        format!(
            "door {index} {:?} {}",
            door.way_in,
            walks.walks.is_live(door.walk.index())
        )
    }));
    let counts = [
        network.turns.live_count(),
        network.crossings.live_count(),
        network.berths.live_count(),
        walks.nodes.live_count(),
        city.features_near(Vec2::ZERO, 1e5).len(),
    ];
    lines.insert(format!("counts {counts:?}"));
    lines
}

#[track_caller]
fn assert_alike(one: &City, other: &City, context: &str) {
    let [one, other] = [one, other].map(describe);
    let sample = |a: &BTreeSet<String>, b| {
        a.difference(b)
            .take(3)
            .map(|line| format!("{line:.600}\n"))
            .collect::<String>()
    };
    assert!(
        one == other,
        "{context}: only the first has\n{}and only the second\n{}",
        sample(&one, &other),
        sample(&other, &one)
    );
}

fn city_of_some_kind(seed: u32) -> City {
    let kind: &[(&str, &str)] = match seed % 4 {
        0 => &[],
        1 => &[("plan.pattern", "organic")],
        2 => &[("land.relief_m", "40"), ("traffic.side", "left")],
        _ => &[("plan.pattern", "blank")],
    };
    City::generate(&recipe(
        &[&[("seed", &*seed.to_string()), ("scale", "0.1")], kind].concat(),
    ))
}

fn for_many_seeds(usual: u32, check_seed: impl Fn(u32) + std::panic::RefUnwindSafe) {
    let failed: Vec<u32> = (0..cities(usual))
        .filter(|&seed| std::panic::catch_unwind(|| check_seed(seed)).is_err())
        .collect();
    assert!(failed.is_empty(), "seeds {failed:?}");
}

#[test]
fn random_edits_give_the_city_of_their_plan_and_can_all_be_undone() {
    for_many_seeds(8, |seed| {
        let mut city = city_of_some_kind(seed);
        let original = city.clone();
        let rng = &mut Seed::from_text("edits").stream("test").rng(seed.into());
        let mut made_count = 0;
        for attempt in 0..60 {
            let wanted = random_edit(&city, rng);
            let before = (attempt % 6 == 0).then(|| city.digest());
            match edit(&mut city, &wanted) {
                Ok(_) => made_count += 1,
                Err(refusal) => assert!(
                    before.is_none_or(|digest| digest == city.digest()),
                    "{wanted:?} left a trace: {refusal:?}"
                ),
            }
        }
        assert!(made_count >= 10, "only {made_count} edits were made");
        assert_alike(&city, &from_nothing(&city), "edited and from nothing");
        invariants::assert_polygons_are_simple(&city);
        invariants::assert_buildings_overlap_nothing(&city);
        invariants::assert_turns_join_their_lanes(&city);
        let edited = city.clone();
        let undone_count = std::iter::from_fn(|| edit(&mut city, &Edit::Undo).ok()).count();
        assert_alike(&city, &original, "undone and original");
        for _ in 0..undone_count {
            edit(&mut city, &Edit::Redo).unwrap();
        }
        assert_alike(&city, &edited, "redone and edited");
    });
}

#[test]
fn tangles_of_roads_are_sound() {
    let check_seed = |seed| {
        let city = tangle(seed);
        assert!(
            city.streets.roads.live_count() > 15,
            "it has only {} roads",
            city.streets.roads.live_count()
        );
        invariants::assert_polygons_are_simple(&city);
        invariants::assert_turns_join_their_lanes(&city);
        invariants::assert_every_lane_reaches_every_other(&city);
        invariants::assert_walks_are_joined(&city);
        invariants::assert_walking_lines_are_clear(&city);
        invariants::assert_names_are_unambiguous(&city);
        invariants::assert_roads_keep_their_grades(&city, super::checks::GRADE_LENIENCY);
    };
    // These offer a post in people's way, arms that lead only to each other, and a buried view.
    [16, 72, 153, 155, 174].into_iter().for_each(check_seed);
    for_many_seeds(12, check_seed);
}
