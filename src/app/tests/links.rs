//! A link reopens the same place, heading, height and view.

use super::*;
use crate::app::explorer::Explorer;
use crate::app::explorer::camera_controller::CameraController;
use crate::base::math::wrap_angle;
use crate::camera::Mode;
use crate::chart::Layer;
use crate::city::{Pose, STREET_LEVEL_M};
use crate::player::{Controls, Travel};
use crate::render::Quality;
use crate::sim::traffic::MoverPose;
use crate::world::Command;

const BUSY_CITY: [&str; 6] = ["--scale", "0.05", "--cars", "900", "--people", "0"];

fn assert_same_view(seen: Pose, expected: Pose, link: &str) {
    let turn = Vec2::new(
        wrap_angle(seen.yaw - expected.yaw),
        seen.pitch - expected.pitch,
    );
    assert!(
        seen.position.distance(expected.position) < 0.15 && turn.length() < 0.005,
        "{link}: {seen:?}, {expected:?}"
    );
}

/// Also after the traffic has had time to run into the player.
fn assert_reopens(world: &World, controller: &CameraController) {
    let link = controller.link(world, 0.0, None);
    let (mut again, rig) = open(&["--link", &link]);
    assert_same_view(
        rig.camera(&again, 0.0).pose,
        controller.camera(world, 0.0).pose,
        &link,
    );
    let Some(expected) = world
        .current_avatar()
        .filter(|_| controller.follows_player())
    else {
        return;
    };
    again.run_ticks(30);
    let avatar = again.current_avatar().unwrap();
    assert!(
        avatar.position.distance(expected.position) < 0.15,
        "{link}: {avatar:?}, {expected:?}"
    );
    assert!(
        wrap_angle(avatar.yaw() - expected.yaw()).abs() < 0.01,
        "{link}: {avatar:?}, {expected:?}"
    );
}

fn steer(world: &mut World, controls: Controls, ticks: u64) {
    world.apply(Command::Steer(controls));
    world.run_ticks(ticks);
}

#[test]
fn a_player_who_has_moved_and_looks_aside_is_reopened_as_they_were() {
    for (mode, camera) in [
        ("walk", "first"),
        ("drive", "third"),
        ("drive", "first"),
        ("bike", "third"),
        ("heli", "third"),
    ] {
        let (mut world, mut rig) =
            open(&[&BUSY_CITY[..], &["--mode", mode, "--camera", camera]].concat());
        let idle = Controls {
            yaw: Controls::quantise_yaw(rig.yaw),
            ..Controls::default()
        };
        steer(
            &mut world,
            Controls {
                forward: 90,
                right: 50,
                ..idle
            },
            12,
        );
        steer(&mut world, idle, 100);
        rig.turn_view(Vec2::new(0.2, -0.1));
        if mode == "heli" {
            steer(
                &mut world,
                Controls {
                    yaw: Controls::quantise_yaw(rig.yaw),
                    ..idle
                },
                30,
            );
        }
        assert_reopens(&world, &CameraController::new(rig));
    }
}

#[test]
fn a_car_is_reopened_where_the_fresh_traffic_has_a_vehicle() {
    let (fresh, _) = world_and_view(&BUSY_CITY);
    let places = fresh
        .simulation()
        .traffic
        .vehicles()
        .map(|vehicle| vehicle.pose(&fresh.city().network, 0.0));
    for MoverPose {
        position: centre,
        heading,
    } in places.step_by(190)
    {
        let compass = fresh.city().compass();
        let spot = compass.to_east_north(centre.truncate());
        let eye = format!("{},{},{}", spot.x, spot.y, centre.z + 1.68);
        let link = format!(
            "mode=drive&camera=third&pose={eye},{},-3&focus={eye}",
            compass.heading_deg_from_yaw(heading.to_angle())
        );
        let (mut world, _) = open(&[&BUSY_CITY[..], &["--link", &link]].concat());
        world.run_ticks(50);
        let car = world.current_avatar().unwrap();
        assert!(car.position.distance(centre) < 0.3, "{link}: {car:?}");
        assert_eq!(
            world.vehicle_count(),
            world.simulation().traffic.vehicles().count()
        );
    }
}

#[test]
fn a_helicopter_is_reopened_low_over_the_street_and_on_the_ground() {
    let (mut world, rig) = open(&["--scale", "0.05", "--cars", "0", "--mode", "heli"]);
    let crossing = world
        .city()
        .streets
        .junctions
        .iter()
        .find(|junction| junction.arms.len() == 4)
        .unwrap()
        .position;
    let near = Pose {
        position: crossing.extend(0.0),
        yaw: rig.yaw,
        pitch: 0.0,
    };
    world.apply(Command::Enter {
        travel: Travel::Fly,
        near,
    });
    let idle = Controls {
        yaw: Controls::quantise_yaw(rig.yaw),
        ..Controls::default()
    };
    for height_m in [6.0, 0.1] {
        while world.current_avatar().unwrap().position.z > STREET_LEVEL_M + height_m {
            assert!(world.tick() < 1000, "{:?}", world.current_avatar());
            steer(&mut world, Controls { up: -40, ..idle }, 1);
        }
        steer(&mut world, idle, 40);
        assert_reopens(&world, &CameraController::new(rig));
    }
}

#[test]
fn an_orbit_and_a_photo_are_reopened_wherever_their_camera_is() {
    let (world, mut rig) = open(&[
        "--scale", "0.05", "--cars", "0", "--people", "0", "--mode", "orbit", "--at", "midtown",
    ]);
    for (distance_m, pitch) in [(12.0, -0.1), (70.0, -0.05), (150.0, 0.1)] {
        rig.focus.z = 4.0;
        assert_reopens(
            &world,
            &CameraController::new(Rig {
                distance_m,
                pitch,
                ..rig
            }),
        );
    }
    let (world, rig) = open(&["--scale", "0.05", "--cars", "0", "--people", "0"]);
    for pitch in [-0.04, -0.1, 0.3] {
        let mut controller = CameraController::new(Rig {
            pitch,
            yaw: rig.yaw + 1.5,
            ..rig
        });
        controller.toggle_photo_mode(&world, 0.0);
        assert_reopens(&world, &controller);
    }
}

#[test]
fn a_link_from_the_first_release_opens_with_its_car_in_place() {
    let link = "scale=0.05&mode=drive&camera=third&pose=348.37,312.47,5.52,209.000,-3.438&focus=344.98,306.36,4.68&fov=55.0&v=1";
    let (world, rig) = open(&["--link", link]);
    let compass = world.city().compass();
    let car = world.current_avatar().unwrap();
    assert_eq!((rig.mode, rig.is_first_person_view()), (Mode::Drive, false));
    assert!(
        compass
            .to_east_north(car.position.truncate())
            .distance(Vec2::new(344.98, 306.36))
            < 0.01
    );
    assert!((compass.heading_deg_from_yaw(car.yaw()) - 209.0).abs() < 0.01);
}

#[test]
fn another_mode_than_the_links_arrives_safely_instead_of_exactly() {
    let (world, rig) = open(&["--scale", "0.05", "--mode", "drive"]);
    let (walked, _) = open(&[
        "--mode",
        "walk",
        "--link",
        &CameraController::new(rig).link(&world, 0.0, None),
    ]);
    assert!(
        !walked
            .city()
            .is_asphalt(walked.current_avatar().unwrap().position.truncate())
    );
}

#[test]
fn an_overlay_goes_from_a_link_into_the_explorer_and_back() {
    let (mut world, view) = world_and_view(&[
        "--link",
        "scale=0.05&cars=0&people=0&mode=iso&overlay=Power",
    ]);
    let rig = viewpoint::set_up_view(&mut world, &view).unwrap();
    let explorer = Explorer::new(world, rig, &view, None, Quality::Low);
    assert_eq!(
        explorer.status().tints.map(|tints| tints.layer),
        Some(Layer::Power)
    );
    assert!(
        explorer.link().contains("&overlay=power&"),
        "{}",
        explorer.link()
    );
}
