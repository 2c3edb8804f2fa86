//! Junctions that do not lie along the axes.

use super::scene::{TestMap, TestScene};
use crate::city::{City, Network, RoadClass, TurnDirection};
use crate::fixtures::{any_spokes, cases, cities};
use crate::generate::tiny;
use proptest::prelude::*;

/// The spokes of hubs with three to six arms, none along an axis.
const HUBS: [&[f32]; 7] = [
    &[17.0, 137.0, 257.0],
    &[10.0, 75.0, 200.0],
    &[17.0, 107.0, 197.0, 287.0],
    &[5.0, 55.0, 185.0, 235.0],
    &[3.0, 75.0, 147.0, 219.0, 291.0],
    &[20.0, 70.0, 130.0, 200.0, 285.0],
    &[8.0, 68.0, 128.0, 188.0, 248.0, 308.0],
];

#[test]
fn a_turned_grid_has_the_same_turns_conflicts_and_priorities() {
    // For each turn: its lanes, its direction, and how many turns it meets and yields to.
    let describe = |city: City| -> Vec<_> {
        let turns = city.network.turns.iter();
        let mut turns: Vec<_> = turns
            .map(|turn| {
                let counts = [turn.conflicts.short, turn.yields_to].map(u64::count_ones);
                (turn.from, turn.to, turn.direction as u8, counts)
            })
            .collect();
        turns.sort();
        turns
    };
    let lines = [0.0, 120.0, 240.0];
    for class in [RoadClass::Street, RoadClass::Boulevard] {
        let square = describe(tiny::grid_city(class, &lines, &lines, 0.0));
        assert!(square.iter().any(|&(.., [_, yields])| yields > 0));
        for turn_deg in [17.0, 45.0, 90.0, 133.0, 251.0] {
            let turned = describe(tiny::grid_city(class, &lines, &lines, turn_deg));
            assert_eq!(turned, square, "{class:?} turned by {turn_deg}");
        }
    }
}

/// How many pairs of straight-on turns at junction 0 cross or merge, and how many of those pairs
/// have green together.
fn through_conflicts(network: &Network) -> [usize; 2] {
    let through: Vec<_> = network
        .turns
        .iter()
        .filter(|turn| network.lanes[turn.from].junction.index() == 0)
        .filter(|turn| turn.direction == TurnDirection::Straight)
        .collect();
    let pairs = through
        .iter()
        .flat_map(|a| through.iter().map(move |b| (a, b)));
    let conflicting = pairs.filter(|(a, b)| a.conflicts.short & b.mask_bit != 0);
    let at_once = conflicting
        .clone()
        .filter(|(a, b)| network.lanes[a.from].phase == network.lanes[b.from].phase);
    [conflicting.count(), at_once.count()]
}

#[test]
fn through_traffic_that_would_cross_never_has_green_together() {
    for spokes in HUBS.into_iter().filter(|spokes| spokes.len() % 2 == 0) {
        let [conflicting, at_once] = through_conflicts(&tiny::wheel_city(spokes).network);
        assert!(
            conflicting > 0 && at_once == 0,
            "{spokes:?}: {at_once} of {conflicting}"
        );
    }
}

/// Queues eight cars on every way into a hub, and runs until all have gone through it. Turns at
/// a sharp fork are slow, but each cycle of the signal must pass at least one car from every queue.
fn assert_every_queue_clears(spokes: &[f32]) {
    const CARS: usize = 8;
    const THREE_PHASE_CYCLE_S: u32 = 96;
    let map = TestMap::wheel(spokes);
    let lanes = &map.city.network.lanes;
    let approaches = lanes
        .ids()
        .filter(|&lane| lanes[lane].junction.index() == 0);
    let mut scene = TestScene::new(&map, 0);
    let mut waiting = Vec::new();
    for lane in approaches {
        waiting.extend(
            scene
                .place_queue(lane, CARS)
                .into_iter()
                .map(|id| (id, lane)),
        );
    }
    assert_eq!(waiting.len(), CARS * spokes.len());
    let has_cleared = scene.run_until(CARS as u32 * THREE_PHASE_CYCLE_S, |scene| {
        waiting.retain(|&(id, lane)| scene.vehicle(id).lane == lane);
        waiting.is_empty()
    });
    assert!(has_cleared, "{spokes:?}: {} are left", waiting.len());
    scene.assert_faultless();
}

#[test]
fn every_queue_at_a_hub_of_three_to_six_arms_clears_without_a_fault() {
    HUBS.into_iter().for_each(assert_every_queue_clears);
}

proptest! {
    #![proptest_config(cases(cities(12)))]
    #[test]
    fn every_queue_clears_at_whatever_angles_the_streets_meet(spokes in any_spokes()) {
        assert_every_queue_clears(&spokes);
    }
}
