use super::*;
use crate::fixtures::small_recipe;
use crate::world::World;

#[test]
fn iso_follows_the_two_to_one_formula_at_every_azimuth() {
    for azimuth in 0..4 {
        let camera = Camera::iso(Vec3::ZERO, azimuth, 2.0);
        let on_screen = |point: Vec3| camera.view_projection(1.0).project_point3(point).truncate();
        for axis in [Vec3::X, Vec3::Y] {
            let edge = on_screen(axis);
            assert!(
                ((edge.y / edge.x).abs() - 0.5).abs() < 1e-5,
                "azimuth {azimuth}"
            );
        }
        assert!((on_screen(Vec3::Z).y / on_screen(Vec3::X).x.abs() - 1.5_f32.sqrt()).abs() < 1e-5);
        let next = Camera::iso(Vec3::ZERO, (azimuth + 1) % 4, 2.0);
        assert!(camera.axes().x_axis.dot(next.axes().x_axis).abs() < 1e-5);
    }
}

#[test]
fn an_orbit_never_enters_a_building_or_the_ground() {
    let world = World::new(&small_recipe("orbit")).unwrap();
    let mut rig = Rig::looking_at_place(
        &world.city().find_place("avenue").unwrap(),
        Mode::Orbit,
        1.0,
    );
    let mut rng = world.city().recipe.root_seed().stream("test").rng(0);
    for _ in 0..2000 {
        rig.turn_view(Vec2::new(rng.between(-0.5, 0.5), rng.between(-0.3, 0.3)));
        rig.distance_m = rng.between(8.0, 500.0);
        let eye = rig.camera(&world, 0.0).pose.position;
        assert!(
            !world.city().is_inside_building(eye, 0.0)
                && eye.z > world.city().ground_height_m(eye.truncate()),
            "{eye}"
        );
    }
}

#[test]
fn looking_straight_down_keeps_the_heading_up() {
    let pose = Pose {
        position: Vec3::ZERO,
        yaw: FRAC_PI_2,
        pitch: -FRAC_PI_2,
    };
    let axes = Camera {
        pose,
        lens: Lens::Perspective {
            fov: 1.0,
            near_m: 1.0,
        },
    }
    .axes();
    assert!(axes.abs_diff_eq(Mat3::IDENTITY, 1e-5));
}

#[test]
fn zooming_keeps_the_point_under_the_cursor_from_the_whole_island_to_a_doorway() {
    let world = World::new(&small_recipe("zoom")).unwrap();
    let city = world.city();
    let door = city.walks.doors[40].way_in[1];
    for mode in [Mode::Iso, Mode::Orbit] {
        let mut rig = Rig {
            pitch: -1.5,
            ..Rig::looking_at_place(&city.find_place("overview").unwrap(), mode, 1.0)
        };
        let before = rig.camera(&world, 0.0).project_to_ndc(door, 1.6).unwrap();
        assert!(
            rig.camera(&world, 0.0)
                .unproject_to_height(before, 1.6, door.z, 1e5)
                .distance(door)
                < 0.5
        );
        for _ in 0..36 {
            rig.zoom(city, 1.0, door);
        }
        assert!(rig.focus.distance(door) < 10.0, "{mode:?}: {rig:?}");
        let camera = rig.camera(&world, 0.0);
        let is_lifted =
            mode == Mode::Orbit && camera.pose.position.distance(rig.focus) > rig.distance_m + 0.1;
        assert!(
            is_lifted || camera.project_to_ndc(door, 1.6).unwrap().distance(before) < 0.01,
            "{mode:?}"
        );
    }
}

#[test]
fn a_flight_rises_descends_and_keeps_out_of_the_buildings() {
    let world = World::new(&small_recipe("flight")).unwrap();
    let city = world.city();
    let on_foot: Vec<Camera> = city
        .places
        .iter()
        .filter(|place| !place.is_aerial)
        .map(|place| Camera::perspective(city, place.view, 1.0, 0.0))
        .collect();
    for pair in on_foot
        .windows(2)
        .filter(|pair| pair[0].pose.position.distance(pair[1].pose.position) > 200.0)
    {
        let mut flight = Flight::between(city, pair[0], pair[1]).unwrap();
        let mut track = vec![flight.camera(city, pair[1]).pose.position];
        while flight.advance(1.0 / 60.0) {
            track.push(flight.camera(city, pair[1]).pose.position);
        }
        assert!(
            track[0].distance(pair[0].pose.position) < 0.01
                && track[track.len() - 1].distance(pair[1].pose.position) < 0.5
        );
        assert!(
            track[track.len() / 2].z > 75.0
                && track.iter().all(|&eye| !city.is_inside_building(eye, 0.0))
        );
    }
}

#[test]
fn a_close_orbit_keeps_a_person_in_the_middle_of_the_picture() {
    let world = World::new(&small_recipe("follow")).unwrap();
    let mut rig = Rig::looking_at_place(
        &world.city().find_place("avenue").unwrap(),
        Mode::Orbit,
        1.0,
    );
    let people = world
        .simulation()
        .crowd
        .people()
        .iter()
        .filter(|person| !world.city().is_inside_building(person.position, 1.0));
    for (index, person) in people.step_by(10).enumerate() {
        rig.focus = person.position + Vec3::Z;
        rig.yaw = index as f32;
        rig.pitch = -0.4;
        rig.distance_m = 9.0;
        let pose = rig.camera(&world, 0.0).pose;
        assert!(
            (pose.position + 9.0 * pose.forward()).distance(rig.focus) < 0.01,
            "{}",
            person.position
        );
    }
}
