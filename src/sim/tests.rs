//! Traffic and crowd, judged from outside by where everyone is.

use super::crowd::Stage;
use super::signals::{Aspect, aspect};
use super::*;
use crate::base::job::Job;
use crate::checks::audit::Audit;
use crate::city::JunctionId;
use crate::fixtures::{any_recipe, cases, recipe, small_recipe};
use crate::recipe::Recipe;
use proptest::prelude::*;
use std::collections::BTreeMap;

fn populated(recipe: &Recipe) -> (City, Simulation) {
    let city = City::generate(recipe);
    let simulation = Job::new(|progress| Simulation::populate(&city, progress)).finish().unwrap();
    (city, simulation)
}

fn audited(city: &City, simulation: &mut Simulation, seconds: u32) -> Audit {
    let mut audit = Audit::default();
    for _ in 0..seconds * TICKS_PER_SECOND {
        simulation.step(city, None);
        audit.watch(&city.network, simulation.traffic.vehicles(), simulation.beat);
    }
    audit
}

#[test]
fn rush_hour_flows_without_overlaps_or_red_lights() {
    for seed in 0..4 {
        let (city, mut simulation) = populated(&small_recipe(seed));
        let audit = audited(&city, &mut simulation, 300);
        assert_eq!((audit.overlaps, audit.red_light_runs), (0, 0), "seed {seed}");
        assert!(audit.longest_stop_s < 240.0, "seed {seed}: {} s", audit.longest_stop_s);
        let vehicles = simulation.traffic.vehicles();
        let mean_speed = vehicles.iter().map(|vehicle| vehicle.speed).sum::<f32>() / vehicles.len() as f32;
        assert!(mean_speed > 2.5, "seed {seed}: {mean_speed} m/s");
    }
}

proptest! {
    #![proptest_config(cases(24))]
    #[test]
    fn any_recipe_keeps_vehicles_apart_and_behind_red_lights(recipe in any_recipe(0.12)) {
        let (city, mut simulation) = populated(&recipe);
        let audit = audited(&city, &mut simulation, 60);
        prop_assert_eq!((audit.overlaps, audit.red_light_runs), (0, 0));
    }
}

#[test]
fn no_vehicle_jumps() {
    let (city, mut simulation) = populated(&small_recipe("smooth"));
    let mut before = BTreeMap::new();
    for _ in 0..600 {
        simulation.step(&city, None);
        for vehicle in simulation.traffic.vehicles() {
            let now = vehicle.pose(&city.network, 0.0).0;
            let moved_m = before.insert(vehicle.id, now).map_or(0.0, |last| now.distance(last));
            assert!(moved_m <= vehicle.stride_m * 1.1 + 0.01, "{vehicle:?} moved {moved_m} m");
        }
    }
}

#[test]
fn people_keep_off_the_road_except_on_a_crossing_and_wait_at_red() {
    let (city, mut simulation) = populated(&small_recipe("walkers"));
    let (mut waited, mut crossed) = (0, 0);
    for _ in 0..12 {
        (0..50).for_each(|_| simulation.step(&city, None));
        for person in simulation.crowd.people() {
            assert!(!city.is_built(person.position + glam::Vec3::Z, 0.0), "{person:?} is in a wall");
            match person.stage {
                Stage::Crossing => crossed += 1,
                Stage::SteppingOff => {}
                stage => {
                    waited += u32::from(stage == Stage::Waiting);
                    assert!(!city.is_asphalt(person.position.truncate()), "{person:?} is in the road");
                }
            }
        }
    }
    assert!(waited > 1000 && crossed > 1000, "{waited} waited and {crossed} crossed");
}

#[test]
fn signals_go_green_amber_all_red_and_never_open_two_phases() {
    let city = City::generate(&small_recipe("signals"));
    for (index, plan) in city.network.signals.iter().enumerate().filter_map(|(i, plan)| Some((i, plan.as_ref()?))) {
        let cycle = u64::from(*plan.phase_ends.last().unwrap());
        assert!(cycle == 480 || cycle == 960);
        let shown = |beat: u64| -> Vec<Aspect> {
            (0..plan.phase_ends.len())
                .map(|phase| aspect(&city.network, JunctionId::new(index), phase as u8, beat))
                .collect()
        };
        for beat in 0..cycle {
            let (now, next) = (shown(beat), shown(beat + 1));
            assert!(now.iter().filter(|&&aspect| aspect != Aspect::Red).count() <= 1);
            for (&from, &to) in now.iter().zip(&next) {
                assert!((from, to) != (Aspect::Green, Aspect::Red));
                assert!((from, to) != (Aspect::Red, Aspect::Green) || now.iter().all(|&other| other == Aspect::Red));
            }
        }
    }
}

#[test]
fn numbers_drift_to_a_new_hour_and_a_held_count_stays() {
    let (city, mut simulation) = populated(&recipe(&[("scale", "0.1"), ("people", "700")]));
    assert_eq!(simulation.traffic.vehicles().len(), 600);
    simulation.clock.set_time(3 * 3600);
    simulation.step(&city, None);
    assert!(simulation.traffic.vehicles().len() > 590, "nobody should vanish at once");
    (0..900).for_each(|_| simulation.step(&city, None));
    assert!((70..76).contains(&simulation.traffic.vehicles().len()));
    assert_eq!(simulation.crowd.people().len(), 700);
}

#[test]
fn the_sun_sets_down_the_cross_streets_in_late_may() {
    let recipe = recipe(&[("date", "2026-05-28")]);
    let mut clock = Clock::new(recipe.start);
    let mut sun_at = |second: u32| {
        clock.set_time(second);
        sun::Sun::over_site(&recipe.parameters, &clock)
    };
    let sunset = (18 * 3600..22 * 3600).step_by(10).map(&mut sun_at).find(|sun| sun.altitude_deg < 0.0).unwrap();
    assert!(sunset.direction(crate::city::Compass::new(29.0)).abs_diff_eq(glam::Vec3::NEG_X, 0.01));
}

#[test]
fn weather_changes_smoothly_and_settles_and_nothing_falls_from_a_clear_sky() {
    use crate::recipe::Weather;
    for (from, to) in Weather::ALL.into_iter().flat_map(|from| Weather::ALL.map(|to| (from, to))) {
        let mut now = Conditions { weather: to, ..Conditions::settled(from) };
        let amounts = |all: Conditions| [all.cloud, all.murk, all.rain, all.snowfall, all.wetness, all.snow_cover];
        for _ in 0..600 {
            let before = amounts(now);
            now.step();
            assert!(amounts(now).iter().zip(before).all(|(now, before)| (now - before).abs() < 0.013), "{now:?}");
            assert!(now.rain.max(now.snowfall) <= now.cloud + 1e-6, "{now:?}");
        }
        assert_eq!(now, Conditions::settled(to));
    }
}

#[test]
fn seasons_follow_the_date_and_the_hemisphere() {
    let at = |month: u32, latitude: f32| {
        season::Season::at(chrono::NaiveDate::from_ymd_opt(2026, month, 25).unwrap(), latitude)
    };
    assert_eq!(
        [at(1, 41.0), at(7, 41.0), at(1, -41.0), at(7, -41.0), at(1, 5.0)].map(|season| season.leaves),
        [0.0, 1.0, 1.0, 0.0, 1.0]
    );
    assert!(at(10, 41.0).autumn > 0.9 && at(4, -41.0).autumn > 0.9 && at(10, 5.0).autumn == 0.0);
    assert!(at(4, 41.0).blossom == 1.0 && at(10, -41.0).blossom == 1.0);
}
