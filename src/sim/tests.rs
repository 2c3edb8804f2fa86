//! Signals, timetables, sun, weather and seasons.

use super::environment::{season, sun};
use super::street_control::signals::{AS_BUILT, Aspect};
use super::*;
use crate::city::{JunctionId, OverheadRailway};
use crate::fixtures::{populated, recipe, small_recipe};
use glam::Vec2;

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

/// The four corners of a vessel's hull, seen from above.
fn hull_corners(boat: &lines::LineVehicle) -> [Vec2; 4] {
    let half = if boat.kind == lines::LineVehicleKind::Ferry {
        Vec2::new(17.0, 4.5)
    } else {
        Vec2::new(5.0, 1.6)
    };
    [half, -half, half.with_x(-half.x), half.with_y(-half.y)]
        .map(|corner| boat.position.truncate() + boat.facing.rotate(corner))
}

fn is_dry(city: &City, point: Vec2) -> bool {
    city.terrain.land_at(point).is_some()
        || city.terrain.mainland.height_at(point) > -1.0
        || city.terrain.is_on_pier(point)
}

/// Asserts that a point has headroom, and is clear of the piers, under any bridge that it is
/// beneath. Returns how many bridges that is.
fn assert_clears_bridges(city: &City, point: Vec2, seed: &str, boat: &lines::LineVehicle) -> u32 {
    let mut bridges_overhead = 0;
    for bridge in &city.bridges {
        let road = &city.streets.roads[bridge.road];
        let at = road.offset_of(point);
        let is_beneath = at.left_m.abs() < 16.0 && (0.0..road.length_m).contains(&at.along_m);
        if is_beneath {
            bridges_overhead += 1;
            let mut piers = bridge
                .main_piers_m(road)
                .ends_m()
                .into_iter()
                .chain(bridge.approach_piers_m(road));
            let has_headroom = road.level_at(at.along_m) > 14.0;
            let is_clear_of_piers = piers.all(|pier| (pier - at.along_m).abs() > 6.0);
            assert!(
                has_headroom && is_clear_of_piers,
                "seed {seed}: {at:?} on {} {:?} {:?}, {boat:?}",
                road.length_m,
                bridge.main_piers_m(road),
                bridge.kind
            );
        }
    }
    bridges_overhead
}

#[test]
fn boats_keep_to_the_water_clear_of_piers_and_pass_under_bridges() {
    for (seed, scale) in [
        ("1", "1"),
        ("lisbon", "1"),
        ("3", "0.25"),
        ("4", "0.05"),
        ("5", "0.5"),
        ("6", "2"),
    ] {
        let city = City::generate(&recipe(&[("seed", seed), ("scale", scale)]));
        let lines = lines::Lines::new(&city);
        let boats = (0..1500)
            .flat_map(|step| lines.vehicles_at(f64::from(step) * 2.0))
            .filter(|vehicle| vehicle.kind != lines::LineVehicleKind::Carriage);
        let mut passages = 0;
        let mut ferries = 0;
        for boat in boats {
            ferries += u32::from(boat.kind == lines::LineVehicleKind::Ferry);
            for point in hull_corners(&boat) {
                assert!(!is_dry(&city, point), "seed {seed}: {boat:?}");
                passages += assert_clears_bridges(&city, point, seed, &boat);
            }
        }
        assert!(
            passages > 0 && (ferries > 0 || scale != "1"),
            "seed {seed}: {passages} {ferries}"
        );
    }
}

#[test]
fn a_train_stops_at_every_station_and_nowhere_else() {
    let city = City::generate(&recipe(&[]));
    let lines = lines::Lines::new(&city);
    let mut stood = std::collections::BTreeMap::new();
    for train in (0..1500)
        .flat_map(|second| lines.vehicles_at(second.into()))
        .filter(|vehicle| vehicle.number == 1)
    {
        assert!(train.kind == lines::LineVehicleKind::Carriage && train.speed_mps.abs() < 16.1);
        let is_under = |road: &&crate::city::Road| {
            let at = road.offset_of(train.position.truncate());
            at.left_m.abs() < 2.0 && (0.0..=road.length_m).contains(&at.along_m)
        };
        let road = city.streets.roads.iter().find(is_under).unwrap();
        assert_ne!(road.overhead, OverheadRailway::Absent);
        if train.speed_mps == 0.0 {
            assert_eq!(road.overhead, OverheadRailway::Station);
            *stood.entry(road.ends[0]).or_insert(0) += 1;
        }
    }
    assert_eq!(
        stood.len(),
        city.streets
            .roads
            .iter()
            .filter(|road| road.overhead == OverheadRailway::Station)
            .count()
    );
    assert!(
        stood.len() > 2 && stood.values().all(|&seconds| seconds >= 19),
        "{stood:?}"
    );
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
