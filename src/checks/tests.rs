//! Each check passes on the true model, and fails on one that is broken on purpose.

use super::audit::{Audit, VehicleFootprint};
use super::test_track::{TestTrack, UniformFlow};
use super::tour::{check_tour, fly_tour};
use super::*;
use crate::base::job::Job;
use crate::city::{Pose, RoadClass};
use crate::fixtures::{populated, recipe, small_recipe};
use crate::recipe::{Parameters, Recipe, Weather};
use crate::world::Command;
use glam::{Vec2, Vec3};

#[track_caller]
fn assert_status(check: &Check, expected: CheckStatus) {
    assert_eq!(check.status, expected, "{}", check.summary());
}

fn statuses<const N: usize>(checks: [Check; N]) -> [CheckStatus; N] {
    checks.map(|check| check.status)
}

#[test]
fn the_height_checks_fail_when_the_city_follows_other_values() {
    let mut city = City::generate(&Recipe::default());
    assert_eq!(
        statuses(heights::check_heights(&city)),
        [CheckStatus::Pass; 2]
    );
    assert!((heights::check_heights(&city)[0].expected + 1.929).abs() < 0.001);
    let truth = city.recipe.parameters;
    city.recipe.parameters = Parameters { beta: 1.5, ..truth };
    assert_eq!(
        statuses(heights::check_heights(&city)),
        [CheckStatus::Fail, CheckStatus::Pass]
    );
    city.recipe.parameters = Parameters {
        sigma: 0.24,
        ..truth
    };
    assert_eq!(
        statuses(heights::check_heights(&city)),
        [CheckStatus::Pass, CheckStatus::Fail]
    );
}

#[test]
fn the_height_checks_follow_the_recipe_and_skip_a_low_town() {
    let steep = City::generate(&recipe(&[
        ("heights.lambda_m", "500"),
        ("heights.sigma", "0.15"),
        ("scale", "0.5"),
    ]));
    assert_eq!(
        statuses(heights::check_heights(&steep)),
        [CheckStatus::Pass; 2]
    );
    let low = City::generate(&recipe(&[("heights.midtown_h0_m", "20"), ("scale", "0.1")]));
    assert_eq!(
        statuses(heights::check_heights(&low)),
        [CheckStatus::Skipped; 2]
    );
}

#[test]
fn the_ring_gives_the_speeds_that_sumo_gives() {
    let parameters = with_headway(1.3);
    for (density, speed) in [
        (10, 14.810),
        (20, 14.175),
        (40, 11.339),
        (60, 7.456),
        (80, 4.514),
        (120, 1.333),
    ] {
        let measured = ring::measure_speed_mps(&parameters, density);
        assert!(
            (measured - speed).abs() < 0.005,
            "{measured} m/s at {density} per km"
        );
    }
}

#[test]
fn the_fundamental_diagram_fails_when_drivers_keep_another_gap() {
    let theory = Parameters::default();
    let status = |simulated: Parameters| {
        Job::new(|progress| ring::check_fundamental_diagram(&simulated, &theory, progress))
            .run_to_end()
            .status
    };
    assert_eq!(status(theory), CheckStatus::Pass);
    let other_gap = Parameters {
        standing_gap_m: 2.1,
        ..theory
    };
    assert_eq!(status(other_gap), CheckStatus::Fail);
}

#[test]
fn the_detour_check_fails_when_streets_wind() {
    let mut city = City::generate(&Recipe::default());
    assert_eq!(detour::check_detour_ratio(&city).status, CheckStatus::Pass);
    for road in city.streets.roads.iter_mut() {
        if road.class == RoadClass::Street {
            road.length_m *= 1.04;
        }
    }
    assert_eq!(detour::check_detour_ratio(&city).status, CheckStatus::Fail);
}

#[test]
fn the_sun_checks_fail_for_a_mirrored_afternoon_and_a_wrong_latitude() {
    let recipe = Recipe::default();
    let parameters = recipe.parameters;
    let compass = Compass::new(recipe.parameters.rotation_deg);
    let mirrored = |clock: &Clock| {
        let sun = Sun::over_site(&parameters, clock);
        Sun {
            azimuth_deg: sun.azimuth_deg.min(360.0 - sun.azimuth_deg),
            ..sun
        }
        .direction(compass)
    };
    assert_eq!(
        statuses(sun::check_sun(&recipe, mirrored)),
        [CheckStatus::Fail, CheckStatus::Pass]
    );
    let further_north = Parameters {
        latitude_deg: 42.0,
        ..parameters
    };
    let displaced = |clock: &Clock| Sun::over_site(&further_north, clock).direction(compass);
    assert_eq!(
        statuses(sun::check_sun(&recipe, displaced)),
        [CheckStatus::Fail; 2]
    );
}

#[test]
fn the_sun_checks_pass_all_over_the_globe_and_the_calendar() {
    for (latitude, longitude) in [
        ("-90", "0"),
        ("-34", "151"),
        ("0", "-180"),
        ("66.4", "20"),
        ("78", "180"),
    ] {
        for date in [
            "1900-01-01",
            "2026-03-20",
            "2026-06-21",
            "2026-12-21",
            "2100-09-30",
        ] {
            let recipe = recipe(&[
                ("site.latitude_deg", latitude),
                ("site.longitude_deg", longitude),
                ("date", date),
            ]);
            let compass = Compass::new(recipe.parameters.rotation_deg);
            for check in sun::check_sun(&recipe, |clock| {
                Sun::over_site(&recipe.parameters, clock).direction(compass)
            }) {
                assert_eq!(
                    check.status,
                    CheckStatus::Pass,
                    "{latitude} {date}: {}",
                    check.summary()
                );
            }
        }
    }
}

#[test]
fn the_iso_check_fails_at_the_true_isometric_elevation() {
    let graphics = crate::app::Graphics::off_screen().unwrap();
    let mut renderer =
        crate::render::Renderer::new(&graphics.context, crate::render::Quality::Low).unwrap();
    assert_eq!(
        iso::check_iso_slope(&mut Ok(&mut renderer), Camera::iso).status,
        CheckStatus::Pass
    );
    let steeper = |focus: Vec3, azimuth: u8, span_m: f32| {
        let camera = Camera::iso(focus, azimuth, span_m);
        Camera {
            pose: Pose {
                pitch: -35.26_f32.to_radians(),
                ..camera.pose
            },
            ..camera
        }
    };
    assert_eq!(
        iso::check_iso_slope(&mut Ok(&mut renderer), steeper).status,
        CheckStatus::Fail
    );
}

#[test]
fn the_reproducibility_check_fails_when_one_building_differs() {
    let recipe = recipe(&[("scale", "0.05")]);
    let mut city = City::generate(&recipe);
    let run = |city: &City| {
        Job::new(|progress| replay::check_reproducibility(city, &recipe, progress)).run_to_end()
    };
    assert_eq!(run(&city).status, CheckStatus::Pass);
    city.buildings[0].wall_color[0] ^= 1;
    let check = run(&city);
    assert!(
        check.status == CheckStatus::Fail && check.note.ends_with("city"),
        "{}",
        check.note
    );
}

#[test]
fn footprints_overlap_only_when_they_touch() {
    let car = |x, y, angle| VehicleFootprint {
        centre: Vec3::new(x, y, 0.0),
        heading: Vec2::from_angle(angle),
        half_size: Vec2::new(2.3, 0.9),
    };
    assert!(car(0.0, 0.0, 0.0).overlaps(&car(4.5, 0.0, 0.0)));
    assert!(car(0.0, 0.0, 0.0).overlaps(&car(0.0, 3.1, 1.57)));
    assert!(!car(0.0, 0.0, 0.0).overlaps(&car(4.7, 0.0, 0.0)));
    assert!(!car(0.0, 0.0, 0.8).overlaps(&car(2.0, -1.0, 0.8)));
}

#[test]
fn the_audit_sees_each_kind_of_fault() {
    let (city, mut simulation) = populated(&small_recipe("audit"));
    // Each audit is shown the same traffic, falsified in a way of its own.
    let mut late = Audit::default();
    let mut frozen = Audit::default();
    let mut stuttering = Audit::default();
    let mut losing = Audit::default();
    let first = *simulation.traffic.vehicles().next().unwrap();
    let mut twins = [first; 2];
    twins[1].id = Default::default();
    let mut victim = simulation.crowd.people()[0];
    victim.position = first.pose(&city.network, 0.0).position;
    let mut shown = Vec::new();
    for tick in 0..100 {
        simulation.step(&city, None);
        let network = &city.network;
        let signals = &simulation.signals;
        let raw_tick = simulation.raw_tick;
        // Half a cycle later, the greens that the drivers obeyed are red.
        late.observe(
            network,
            signals,
            simulation.traffic.vehicles(),
            &[],
            raw_tick + 240,
        );
        frozen.observe(network, signals, twins.iter(), &[victim], raw_tick);
        losing.observe(
            network,
            signals,
            simulation.traffic.vehicles().skip(tick),
            &[],
            raw_tick,
        );
        if tick % 10 == 0 {
            shown = simulation.traffic.vehicles().copied().collect();
        }
        stuttering.observe(network, signals, shown.iter(), &[], raw_tick);
    }
    assert!(late.faults.red_light_runs > 0 && losing.faults.strays > 50);
    assert!(stuttering.faults.jumps > 0 && stuttering.faults.hard_braking_ticks > 0);
    assert_eq!(frozen.faults.overlaps, 100);
    assert_eq!(frozen.faults.people_touched, 200);
    assert_eq!(frozen.faults.longest_stop_s, 9.9);
}

/// Returns the default parameters, but with one time headway for every driver.
fn with_headway(seconds: f32) -> Parameters {
    Parameters {
        headway_min_s: seconds,
        headway_max_s: seconds,
        ..Parameters::default()
    }
}

#[test]
fn a_queue_leaves_at_the_headways_that_sumo_gives_and_its_check_can_fail() {
    let theory = with_headway(1.3);
    let times = queue::measure_crossing_times_s(&with_headway(1.3));
    for (cars, headway_s) in [(queue::EARLY_CARS, 2.253), (queue::LATE_CARS, 2.128)] {
        let measured = queue::mean_headway_s(&times, cars);
        assert!((measured - headway_s).abs() < 0.005, "{measured} s");
    }
    let check = queue::check_queue_discharge(&theory, &theory);
    assert!(
        check.status == CheckStatus::Pass && (check.expected - 2.132).abs() < 0.001,
        "{}",
        check.summary()
    );
    assert_eq!(
        queue::check_queue_discharge(&with_headway(1.37), &theory).status,
        CheckStatus::Fail
    );
}

#[test]
fn one_metre_grows_into_waves_only_among_sluggish_drivers() {
    let speeds_after_nudge = |parameters: Parameters, density: usize| {
        let even = UniformFlow::from_parameters(&parameters).speed_mps(density as f64);
        let mut track =
            TestTrack::kilometre_ring(&parameters, density, even as f32, |car| f32::from(car == 0));
        track.run_seconds(1500);
        [even, track.mean_speed_mps()]
    };
    let [even, waving] = speeds_after_nudge(
        Parameters {
            acceleration_mps2: 0.5,
            ..with_headway(1.1)
        },
        70,
    );
    assert!(
        (even - 6.80).abs() < 0.005 && (waving - 3.2).abs() < 0.2,
        "{even} {waving}"
    );
    for density in (10..=130).step_by(20) {
        let [even, later] = speeds_after_nudge(with_headway(1.5), density);
        assert!(
            (even - later).abs() < 0.01,
            "{even} {later} at {density} per km"
        );
    }
}

#[test]
fn the_onset_of_waves_fails_when_drivers_brake_otherwise() {
    let theory = Parameters::default();
    let status = |simulated: Parameters| {
        Job::new(|progress| waves::check_wave_onset(&simulated, &theory, progress))
            .run_to_end()
            .status
    };
    let other_braking = Parameters {
        braking_mps2: 1.4,
        ..theory
    };
    assert_eq!(status(theory), CheckStatus::Pass);
    assert_eq!(status(other_braking), CheckStatus::Fail);
}

#[test]
fn littles_law_fails_when_one_visit_in_four_goes_unseen() {
    let city = City::generate(&small_recipe("little"));
    let mut counts =
        Job::new(|progress| littles_law::count_at_cordon(&city, progress)).run_to_end();
    assert_status(&littles_law::check_littles_law(&counts), CheckStatus::Pass);
    counts.stays = counts
        .stays
        .chunks(4)
        .flat_map(|four| &four[1..])
        .cloned()
        .collect();
    assert_status(&littles_law::check_littles_law(&counts), CheckStatus::Fail);
}

#[test]
fn littles_law_waits_for_a_cordon_to_fill() {
    const FIRST_WINDOW: std::ops::Range<u64> = 480..3360;
    let counts_of = |seed: u32| {
        let city = City::generate(&recipe(&[("seed", &seed.to_string()), ("scale", "0.2")]));
        Job::new(|progress| littles_law::count_at_cordon(&city, progress)).run_to_end()
    };
    let mut counts = (0..12)
        .map(counts_of)
        .find(|counts| counts.window != FIRST_WINDOW)
        .expect("some centre is still filling");
    assert_status(&littles_law::check_littles_law(&counts), CheckStatus::Pass);
    counts.window = FIRST_WINDOW;
    assert_status(
        &littles_law::check_littles_law(&counts),
        CheckStatus::Skipped,
    );
}

#[test]
fn a_plot_keeps_a_users_text_as_text() {
    let plot = Plot {
        axis_labels: AxisLabels { x: "x", y: "y" },
        theory: vec![[0.0, 0.0], [1.0, 1.0]],
        points: vec![[0.5, 0.5]],
    };
    let svg = plot.to_svg("title", "<b>&Zürich").unwrap();
    assert!(svg.contains("&lt;b&gt;&amp;Zürich") && !svg.contains("<b>"));
}

#[test]
fn the_shadow_checks_pass_in_both_hemispheres_and_fail_for_a_misplaced_sun() {
    let graphics = crate::app::Graphics::off_screen().unwrap();
    let mut renderer =
        crate::render::Renderer::new(&graphics.context, crate::render::Quality::Low).unwrap();
    let mut measure = |settings: &[(&str, &str)], higher_deg: f64, later_deg: f64| {
        let recipe = recipe(settings);
        shadow::check_shadow(&recipe, &mut Ok(&mut renderer), |clock| {
            let sun = Sun::over_site(&recipe.parameters, clock);
            Sun {
                altitude_deg: sun.altitude_deg + higher_deg,
                azimuth_deg: sun.azimuth_deg + later_deg,
            }
        })
    };
    for latitude in ["41", "-34", "0", "80", "-55"] {
        for time in ["00:30", "12:00", "15:20"] {
            for check in measure(&[("site.latitude_deg", latitude), ("time", time)], 0.0, 0.0) {
                assert_eq!(
                    check.status,
                    CheckStatus::Pass,
                    "{latitude} {time}: {}",
                    check.summary()
                );
            }
        }
    }
    assert_eq!(
        statuses(measure(&[], 1.0, 0.0)),
        [CheckStatus::Fail, CheckStatus::Pass]
    );
    assert_eq!(
        statuses(measure(&[], 0.0, 1.0)),
        [CheckStatus::Pass, CheckStatus::Fail]
    );
    assert_eq!(
        statuses(measure(&[("site.latitude_deg", "-80")], 0.0, 0.0)),
        [CheckStatus::Skipped; 2]
    );
}

#[test]
fn the_ride_checks_fail_for_another_pace_another_road_and_an_uneven_flight() {
    let city = City::generate(&small_recipe("rides"));
    let mut world = Job::new(|progress| rides::deserted_world(&city, progress)).run_to_end();
    let truth = city.recipe.parameters;
    let walked = rides::check_walking_time(&mut world, &truth);
    assert!(
        walked.status == CheckStatus::Pass && (walked.expected - 50.4).abs() < 1e-3,
        "{walked:?}"
    );
    let brisker = Parameters {
        walking_speed_kmh: 5.2,
        ..truth
    };
    assert_status(
        &rides::check_walking_time(&mut world, &brisker),
        CheckStatus::Fail,
    );
    assert_eq!(
        statuses(
            [0.8, 0.5].map(|friction| rides::check_braking_distance(&mut world, "", friction))
        ),
        [CheckStatus::Pass, CheckStatus::Fail]
    );
    world.apply(Command::SetWeather(Weather::Snow));
    world.run_ticks(400);
    assert_eq!(
        statuses(
            [0.3, 0.5].map(|friction| rides::check_braking_distance(&mut world, "", friction))
        ),
        [CheckStatus::Pass, CheckStatus::Fail]
    );

    let tour = city.tour_path();
    let flight = Job::new(|progress| fly_tour(&mut world, progress)).run_to_end();
    assert_eq!(statuses(check_tour(&tour, &flight)), [CheckStatus::Pass; 2]);
    let surge = |step: usize| step as f32 * 0.75 + 20.0 * libm::sinf(step as f32 / 300.0);
    let surging: Vec<Vec3> = (0..flight.len())
        .map(|step| tour.point_at(surge(step)))
        .collect();
    assert_eq!(
        statuses(check_tour(&tour, &surging)),
        [CheckStatus::Pass, CheckStatus::Fail]
    );
    assert_eq!(
        check_tour(&tour, &flight[..flight.len() * 9 / 10])[0].status,
        CheckStatus::Fail
    );
}

#[test]
fn gap_acceptance_gives_its_capacity_and_another_junctions_gaps_do_not() {
    use super::crossroads::Crossroads;
    use super::give_way::{GapAcceptance, check_against};
    let crossroads = Crossroads::new(&Recipe::default(), crate::city::Control::GiveWay);
    let gaps = GapAcceptance::measure(&crossroads);
    let check = |gaps| Job::new(|progress| check_against(&crossroads, gaps, progress)).run_to_end();
    let own = check(gaps);
    assert_eq!(own.status, CheckStatus::Pass, "{own:?}");
    // Field studies of drivers who cross from a standstill find 5 to 7.5 s, and 2 to 4 s.
    assert!(
        (5.0..7.5).contains(&gaps.critical_gap_s) && (2.0..4.0).contains(&gaps.follow_up_s),
        "{}",
        own.note
    );
    assert_eq!(
        check(GapAcceptance {
            critical_gap_s: gaps.critical_gap_s + 3.0,
            ..gaps
        })
        .status,
        CheckStatus::Fail
    );
}

#[test]
fn a_signal_delays_as_webster_says_and_not_as_one_with_more_green() {
    use super::crossroads::Crossroads;
    use super::webster::{SignalCapacity, check_against};
    let crossroads = Crossroads::new(&Recipe::default(), crate::city::Control::Signals);
    let capacity = SignalCapacity::measure(&crossroads);
    let check =
        |capacity| Job::new(|progress| check_against(&crossroads, capacity, progress)).run_to_end();
    let own = check(capacity);
    assert_eq!(own.status, CheckStatus::Pass, "{own:?}");
    assert_eq!(
        check(SignalCapacity {
            green_share: capacity.green_share + 0.15,
            ..capacity
        })
        .status,
        CheckStatus::Fail
    );
}

#[test]
fn those_who_come_at_random_wait_as_the_headways_say_and_those_who_read_the_board_do_not() {
    use super::waiting::{PassengerHabit, check_mean_wait};
    let check = |seed: u32, arrivals| {
        let recipe = crate::fixtures::small_recipe(seed);
        Job::new(|progress| check_mean_wait(&recipe, arrivals, progress)).run_to_end()
    };
    for seed in crate::fixtures::seeds(3) {
        let at_random = check(seed, PassengerHabit::AtRandom);
        assert_eq!(
            at_random.status,
            CheckStatus::Pass,
            "{} {}",
            at_random.summary(),
            at_random.note
        );
    }
    assert_eq!(
        check(0, PassengerHabit::WhenBusIsDue).status,
        CheckStatus::Fail
    );
}
