//! Signals that are retimed, or have lost their power.

use super::{intervene, morning_town, trunk_main};
use crate::sim::interventions::Intervention::{Cut, Retime};
use crate::sim::street_control::signals::{AS_BUILT, Aspect, Signals};
use crate::sim::utilities::Utility;
use std::collections::BTreeSet;

#[test]
fn a_new_timing_changes_one_signal_and_no_other() {
    let mut world = morning_town(0, &[("people", "0")]);
    let city = world.city.clone();
    let centre = city.midtown().position;
    let junction = city.streets.nearest_signalled_junction(centre).unwrap();
    let greens_s = [50, 10, 10];
    intervene(&mut world, Retime { junction, greens_s });
    world.run_ticks(1000);

    let now = world.simulation.raw_tick;
    for lane in city.network.lanes.iter() {
        let coming_aspects = |signals: &Signals| -> Vec<Aspect> {
            (now..now + 2000)
                .map(|raw_tick| signals.aspect(&city.network, lane.junction, lane.phase, raw_tick))
                .collect()
        };
        let aspects = coming_aspects(&world.simulation.signals);
        if lane.junction == junction {
            let greens = aspects.split(|&aspect| aspect != Aspect::Green);
            let longest_green_ticks = greens.map(<[Aspect]>::len).max();
            let expected_ticks = if lane.phase == 0 { 500 } else { 100 };
            assert_eq!(longest_green_ticks, Some(expected_ticks));
        } else {
            assert_eq!(aspects, coming_aspects(&AS_BUILT));
        }
    }
}

#[test]
fn at_a_dead_signal_every_driver_halts_before_going_on() {
    let mut world = morning_town(1, &[("people", "0")]);
    let city = world.shared_city().clone();
    let cut = trunk_main(&world);
    intervene(&mut world, Cut(Utility::Power, cut));
    // Those who had set off under a green are through by then.
    world.run_ticks(300);

    let mut approaching = BTreeSet::new();
    let mut halted = BTreeSet::new();
    let mut crossings = 0;
    for _ in 0..600 {
        world.run_ticks(1);
        for vehicle in world.simulation.traffic.vehicles() {
            let lane = &city.network.lanes[vehicle.lane];
            let faces_dead_signal = world.simulation.signals.is_dark(lane.junction)
                && city.network.signals[lane.junction.index()].is_some();
            if !faces_dead_signal {
                continue;
            }
            let approach = (vehicle.id, vehicle.lane);
            let to_line_m = lane.length_m - vehicle.front_m;
            if to_line_m > 10.0 {
                approaching.insert(approach);
            } else if to_line_m > 0.0 && vehicle.speed_mps < 0.3 {
                halted.insert(approach);
            } else if to_line_m < 0.0 && approaching.remove(&approach) {
                assert!(halted.remove(&approach), "{vehicle:?}");
                crossings += 1;
            }
        }
    }
    assert!(crossings > 30, "{crossings}");
}
