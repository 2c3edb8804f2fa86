//! Signals, sun, weather and seasons.

use super::environment::{season, sun};
use super::street_control::signals::{AS_BUILT, Aspect};
use super::*;
use crate::city::JunctionId;
use crate::fixtures::{populated, recipe, small_recipe};

#[test]
fn signals_go_green_amber_all_red_and_never_open_two_phases() {
    let city = City::generate(&small_recipe("signals"));
    for (index, plan) in city
        .network
        .signals
        .iter()
        .enumerate()
        .filter_map(|(i, plan)| Some((i, plan.as_ref()?)))
    {
        let cycle = u64::from(*plan.phase_end_ticks.last().unwrap());
        assert!(cycle == 480 || cycle == 960);
        let shown = |raw_tick: u64| -> Vec<Aspect> {
            (0..plan.phase_end_ticks.len())
                .map(|phase| {
                    AS_BUILT.aspect(&city.network, JunctionId::new(index), phase as u8, raw_tick)
                })
                .collect()
        };
        for raw_tick in 0..cycle {
            let now = shown(raw_tick);
            let next = shown(raw_tick + 1);
            assert!(now.iter().filter(|&&aspect| aspect != Aspect::Red).count() <= 1);
            for (&from, &to) in now.iter().zip(&next) {
                assert!((from, to) != (Aspect::Green, Aspect::Red));
                assert!(
                    (from, to) != (Aspect::Red, Aspect::Green)
                        || now.iter().all(|&other| other == Aspect::Red)
                );
            }
        }
    }
}

#[test]
fn the_sun_sets_down_the_cross_streets_in_late_may() {
    let recipe = recipe(&[("date", "2026-05-28")]);
    let mut clock = Clock::new(recipe.start);
    let mut sun_at = |second: u32| {
        clock.set_time(second);
        sun::Sun::over_site(&recipe.parameters, &clock)
    };
    let sunset = (18 * 3600..22 * 3600)
        .step_by(10)
        .map(&mut sun_at)
        .find(|sun| sun.altitude_deg < 0.0)
        .unwrap();
    assert!(
        sunset
            .direction(crate::city::Compass::new(29.0))
            .abs_diff_eq(glam::Vec3::NEG_X, 0.01)
    );
}

#[test]
fn weather_changes_smoothly_and_settles_and_nothing_falls_from_a_clear_sky() {
    use crate::recipe::Weather;
    for (from, to) in Weather::ALL
        .into_iter()
        .flat_map(|from| Weather::ALL.map(|to| (from, to)))
    {
        let mut now = WeatherConditions {
            weather: to,
            ..WeatherConditions::settled(from)
        };
        let amounts = |all: WeatherConditions| {
            [
                all.cloud,
                all.murk,
                all.rain,
                all.snowfall,
                all.wetness,
                all.snow_cover,
            ]
        };
        for _ in 0..600 {
            let before = amounts(now);
            now.step();
            assert!(
                amounts(now)
                    .iter()
                    .zip(before)
                    .all(|(now, before)| (now - before).abs() < 0.013),
                "{now:?}"
            );
            assert!(now.rain.max(now.snowfall) <= now.cloud + 1e-6, "{now:?}");
        }
        assert_eq!(now, WeatherConditions::settled(to));
    }
}

#[test]
fn seasons_follow_the_date_and_the_hemisphere() {
    let at = |month: u32, latitude: f32| {
        season::Season::at(
            chrono::NaiveDate::from_ymd_opt(2026, month, 25).unwrap(),
            latitude,
        )
    };
    assert_eq!(
        [
            at(1, 41.0),
            at(7, 41.0),
            at(1, -41.0),
            at(7, -41.0),
            at(1, 5.0)
        ]
        .map(|season| season.leaves),
        [0.0, 1.0, 1.0, 0.0, 1.0]
    );
    assert!(at(10, 41.0).autumn > 0.9 && at(4, -41.0).autumn > 0.9 && at(10, 5.0).autumn == 0.0);
    assert!(at(4, 41.0).blossom == 1.0 && at(10, -41.0).blossom == 1.0);
}

#[test]
fn rain_and_then_snow_slow_the_drivers_and_lengthen_their_headways() {
    let [dry, wet, snowy] = ["clear", "rain", "snow"].map(|weather| {
        let keys = [
            ("scale", "0.2"),
            ("cars", "150"),
            ("people", "0"),
            ("weather", weather),
        ];
        let (city, mut simulation) = populated(&recipe(&keys));
        let mut top_mps: f32 = 0.0;
        for tick in 0..400 {
            simulation.step(&city, None);
            let speeds_mps = simulation
                .traffic
                .vehicles()
                .map(|vehicle| vehicle.speed_mps);
            top_mps = speeds_mps.filter(|_| tick > 100).fold(top_mps, f32::max);
        }
        let car = simulation
            .traffic
            .vehicles()
            .find(|vehicle| vehicle.body.kind == crate::city::VehicleKind::Saloon);
        (top_mps, simulation.traffic.idm(car.unwrap()).headway_s(0.5))
    });
    assert!(
        wet.0 < 0.95 * dry.0 && snowy.0 < 0.8 * dry.0,
        "{dry:?} {wet:?} {snowy:?}"
    );
    assert!(
        wet.1 > 1.1 * dry.1 && snowy.1 > 1.3 * dry.1,
        "{dry:?} {wet:?} {snowy:?}"
    );
}
