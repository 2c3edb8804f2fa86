//! The answers to "Why?" are true, and lead back to the intervention.

use super::{intervene, morning_town, trunk_main};
use crate::base::id::ThingId;
use crate::checks::audit::Audit;
use crate::city::{RoadId, VehicleKind};
use crate::sim::causes::{Bottleneck, Event};
use crate::sim::interventions::Intervention::{Close, Cut};
use crate::sim::utilities::Utility;
use crate::world::explanations::Statement;
use crate::world::{History, World};

/// Returns the events of the records in a chain of statements.
fn recorded_events(chain: &[Statement]) -> Vec<Event> {
    let event_of = |statement: &Statement| match statement {
        Statement::Recorded(record) => Some(record.event),
        _ => None,
    };
    chain.iter().filter_map(event_of).collect()
}

/// Asserts that all that is said of each bus is true. Returns how many buses have their delay
/// traced through a dead signal to the cut power main.
fn count_buses_traced_to_cut(world: &World, cut: RoadId) -> usize {
    let vehicles = world.simulation.traffic.vehicles();
    let mut traced = 0;
    for bus in vehicles.filter(|vehicle| vehicle.body.kind == VehicleKind::Bus) {
        let chain = world.explain(bus.id);
        for statement in &chain {
            assert!(world.is_true(statement));
            assert!(world.statement_text(statement).ends_with('.'));
        }
        if let [
            Event::BusDelayed { .. },
            Event::QueueFormed(Bottleneck::DarkSignal(junction)),
            Event::Cut(Utility::Power, main),
            ..,
        ] = recorded_events(&chain)[..]
        {
            assert_eq!(main, cut);
            assert!(world.simulation.signals.is_dark(junction));
            traced += 1;
        }
    }
    traced
}

#[test]
fn with_a_bridge_closed_and_a_district_dark_traffic_is_sound_and_a_late_bus_is_traced_to_the_cut() {
    let mut traced = 0;
    for seed in 0..3 {
        let mut world = morning_town(seed, &[("scale", "0.25")]);
        let cut = trunk_main(&world);
        let city = world.city.clone();
        intervene(&mut world, Close(city.bridges[0].road));
        intervene(&mut world, Cut(Utility::Power, cut));
        let lanes = city.network.lanes.iter();
        let dark_lanes = lanes.filter(|lane| world.simulation.signals.is_dark(lane.junction));
        assert!(dark_lanes.count() > 40);

        let mut audit = Audit::default();
        for tick in 1..=5000 {
            world.run_ticks(1);
            audit.observe_city(&city, &world.simulation);
            if tick % 500 == 0 {
                traced += count_buses_traced_to_cut(&world, cut);
            }
        }
        let faults = &audit.faults;
        assert!(!faults.has_forbidden(), "seed {seed}: {faults:?}");
        assert!(faults.longest_stop_s <= 240.0, "seed {seed}: {faults:?}");
        assert!(
            faults.hard_braking_ticks * 10_000 < audit.vehicle_ticks,
            "seed {seed}: {faults:?}"
        );
    }
    assert!(traced > 0);
}

#[test]
fn a_statement_that_has_ceased_to_be_true_is_not_made() {
    let mut world = morning_town(0, &[("cars", "0"), ("people", "0")]);
    let mut history = History::default();
    history.snapshot_if_due(&world);
    let cut = trunk_main(&world);
    intervene(&mut world, Cut(Utility::Power, cut));
    let utilities = &world.simulation.utilities;
    let dark_building = (0..world.city.buildings.slot_count())
        .find(|&index| {
            utilities
                .cut_upstream_of_building(Utility::Power, index)
                .is_some()
        })
        .map(ThingId::building)
        .unwrap();
    let chain = world.explain(dark_building);
    let first_cause = world.statement_text(&chain[2]);
    assert!(
        first_cause.starts_with("At 08:00 you cut the power main under"),
        "{chain:?}"
    );

    history.rewind(&mut world, 0);
    let still_true: Vec<bool> = chain.iter().map(|link| world.is_true(link)).collect();
    assert_eq!(still_true, [false, true, false, false]);
    assert!(world.explain(dark_building).is_empty());
}
