//! Each check passes on the true model, and fails on one that is broken on purpose.

use super::audit::{Audit, Body};
use super::*;
use crate::base::job::Job;
use crate::city::{Pose, RoadClass};
use crate::fixtures::{recipe, small_recipe};
use crate::recipe::{Parameters, Recipe};
use crate::sim::clock::Clock;
use crate::world::World;
use glam::{Vec2, Vec3};

fn statuses<const N: usize>(checks: [Check; N]) -> [Status; N] {
    checks.map(|check| check.status)
}

#[test]
fn the_height_checks_fail_when_the_city_follows_other_values() {
    let mut city = City::generate(&Recipe::default());
    assert_eq!(statuses(heights::check(&city)), [Status::Pass; 2]);
    assert!((heights::check(&city)[0].expected + 1.929).abs() < 0.001);
    let truth = city.recipe.parameters;
    city.recipe.parameters = Parameters { beta: 1.5, ..truth };
    assert_eq!(statuses(heights::check(&city)), [Status::Fail, Status::Pass]);
    city.recipe.parameters = Parameters { sigma: 0.24, ..truth };
    assert_eq!(statuses(heights::check(&city)), [Status::Pass, Status::Fail]);
}

#[test]
fn the_height_checks_follow_the_recipe_and_skip_a_low_town() {
    let steep = City::generate(&recipe(&[("heights.lambda_m", "500"), ("heights.sigma", "0.15"), ("scale", "0.5")]));
    assert_eq!(statuses(heights::check(&steep)), [Status::Pass; 2]);
    let low = City::generate(&recipe(&[("heights.midtown_h0_m", "20"), ("scale", "0.1")]));
    assert_eq!(statuses(heights::check(&low)), [Status::Skipped; 2]);
}

#[test]
fn the_ring_gives_the_speeds_that_sumo_gives() {
    let parameters = Parameters { headway_min_s: 1.3, headway_max_s: 1.3, ..Parameters::default() };
    for (density, speed) in [(10, 14.810), (20, 14.175), (40, 11.339), (60, 7.456), (80, 4.514), (120, 1.333)] {
        let measured = ring::measured_speed(&parameters, density);
        assert!((measured - speed).abs() < 0.005, "{measured} m/s at {density} per km");
    }
}

#[test]
fn the_fundamental_diagram_fails_when_drivers_keep_another_gap() {
    let theory = Parameters::default();
    let status = |driven: Parameters| Job::new(|progress| ring::check(&driven, &theory, progress)).finish().status;
    assert_eq!(status(theory), Status::Pass);
    assert_eq!(status(Parameters { standing_gap_m: 2.1, ..theory }), Status::Fail);
}

#[test]
fn the_detour_check_fails_when_streets_wind() {
    let mut city = City::generate(&Recipe::default());
    assert_eq!(detour::check(&city).status, Status::Pass);
    city.streets.roads.iter_mut().filter(|road| road.class == RoadClass::Street).for_each(|road| road.length_m *= 1.04);
    assert_eq!(detour::check(&city).status, Status::Fail);
}

#[test]
fn the_sun_checks_fail_for_a_mirrored_afternoon_and_a_wrong_latitude() {
    let recipe = Recipe::default();
    let (parameters, compass) = (recipe.parameters, crate::city::Compass::new(recipe.parameters.rotation_deg));
    let mirrored = |clock: &Clock| {
        let sun = Sun::over_site(&parameters, clock);
        Sun { azimuth_deg: sun.azimuth_deg.min(360.0 - sun.azimuth_deg), ..sun }.direction(compass)
    };
    assert_eq!(statuses(sun::check(&recipe, mirrored)), [Status::Fail, Status::Pass]);
    let further_north = Parameters { latitude_deg: 42.0, ..parameters };
    let displaced = |clock: &Clock| Sun::over_site(&further_north, clock).direction(compass);
    assert_eq!(statuses(sun::check(&recipe, displaced)), [Status::Fail; 2]);
}

#[test]
fn the_sun_checks_pass_all_over_the_globe_and_the_calendar() {
    for (latitude, longitude) in [("-90", "0"), ("-34", "151"), ("0", "-180"), ("66.4", "20"), ("78", "180")] {
        for date in ["1900-01-01", "2026-03-20", "2026-06-21", "2026-12-21", "2100-09-30"] {
            let recipe = recipe(&[("site.latitude_deg", latitude), ("site.longitude_deg", longitude), ("date", date)]);
            let compass = crate::city::Compass::new(recipe.parameters.rotation_deg);
            for check in sun::check(&recipe, |clock| Sun::over_site(&recipe.parameters, clock).direction(compass)) {
                assert_eq!(check.status, Status::Pass, "{latitude} {date}: {}", check.summary());
            }
        }
    }
}

#[test]
fn the_iso_check_fails_at_the_true_isometric_elevation() {
    let graphics = crate::app::Graphics::off_screen().unwrap();
    let mut renderer = crate::render::Renderer::new(&graphics.context, crate::render::Quality::Low).unwrap();
    assert_eq!(iso::check(&mut Ok(&mut renderer), Camera::iso).status, Status::Pass);
    let steeper = |focus: Vec3, azimuth: u8, span_m: f32| {
        let camera = Camera::iso(focus, azimuth, span_m);
        Camera { pose: Pose { pitch: -35.26_f32.to_radians(), ..camera.pose }, ..camera }
    };
    assert_eq!(iso::check(&mut Ok(&mut renderer), steeper).status, Status::Fail);
}

#[test]
fn the_reproducibility_check_fails_when_one_building_differs() {
    let recipe = recipe(&[("scale", "0.05")]);
    let mut city = City::generate(&recipe);
    let run = |city: &City| Job::new(|progress| replay::check(city, &recipe, progress)).finish();
    assert_eq!(run(&city).status, Status::Pass);
    city.buildings[0].wall_color[0] ^= 1;
    let check = run(&city);
    assert!(check.status == Status::Fail && check.note.ends_with("city"), "{}", check.note);
}

#[test]
fn bodies_overlap_only_when_they_touch() {
    let car = |x, y, angle| Body {
        centre: Vec2::new(x, y),
        heading: Vec2::from_angle(angle),
        half_size: Vec2::new(2.3, 0.9),
    };
    assert!(car(0.0, 0.0, 0.0).overlaps(&car(4.5, 0.0, 0.0)) && car(0.0, 0.0, 0.0).overlaps(&car(0.0, 3.1, 1.57)));
    assert!(!car(0.0, 0.0, 0.0).overlaps(&car(4.7, 0.0, 0.0)) && !car(0.0, 0.0, 0.8).overlaps(&car(2.0, -1.0, 0.8)));
}

#[test]
fn the_audit_sees_a_doubled_car_a_red_light_and_a_long_stop() {
    let mut world = World::new(&small_recipe("audit")).unwrap();
    let (mut late, mut frozen) = (Audit::default(), Audit::default());
    let twins = [world.simulation().traffic.vehicles()[0]; 2];
    for _ in 0..100 {
        world.run_ticks(1);
        let (network, simulation) = (&world.city().network, world.simulation());
        // Half a cycle later, the greens that the drivers obeyed are red.
        late.watch(network, simulation.traffic.vehicles(), simulation.beat + 240);
        frozen.watch(network, &twins, simulation.beat);
    }
    assert!(late.red_light_runs > 0);
    assert_eq!((frozen.overlaps, frozen.longest_stop_s), (100, 9.9));
}

#[test]
fn a_plot_keeps_a_users_text_as_text() {
    let plot = Plot { axes: ["x", "y"], theory: vec![[0.0, 0.0], [1.0, 1.0]], points: vec![[0.5, 0.5]] };
    let svg = plot.svg("title", "<b>&Zürich").unwrap();
    assert!(svg.contains("&lt;b&gt;&amp;Zürich") && !svg.contains("<b>"));
}

#[test]
fn the_shadow_checks_pass_in_both_hemispheres_and_fail_for_a_misplaced_sun() {
    let graphics = crate::app::Graphics::off_screen().unwrap();
    let mut renderer = crate::render::Renderer::new(&graphics.context, crate::render::Quality::Low).unwrap();
    let mut measure = |settings: &[(&str, &str)], higher_deg: f64, later_deg: f64| {
        let recipe = recipe(settings);
        shadow::check(&recipe, &mut Ok(&mut renderer), |clock| {
            let sun = Sun::over_site(&recipe.parameters, clock);
            Sun { altitude_deg: sun.altitude_deg + higher_deg, azimuth_deg: sun.azimuth_deg + later_deg }
        })
    };
    for (latitude, time) in ["41", "-34", "0", "80", "-55"]
        .into_iter()
        .flat_map(|latitude| ["00:30", "12:00", "15:20"].map(|time| (latitude, time)))
    {
        for check in measure(&[("site.latitude_deg", latitude), ("time", time)], 0.0, 0.0) {
            assert_eq!(check.status, Status::Pass, "{latitude} {time}: {}", check.summary());
        }
    }
    assert_eq!(statuses(measure(&[], 1.0, 0.0)), [Status::Fail, Status::Pass]);
    assert_eq!(statuses(measure(&[], 0.0, 1.0)), [Status::Pass, Status::Fail]);
    assert_eq!(statuses(measure(&[("site.latitude_deg", "-80")], 0.0, 0.0)), [Status::Skipped; 2]);
}
