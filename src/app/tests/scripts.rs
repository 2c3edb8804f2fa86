//! A camera goes with the player whom a script moves.

use super::*;
use crate::app::explorer::Explorer;
use crate::app::options::mount::CameraMount;
use crate::camera::Mode;
use crate::render::Quality;
use crate::ui::Settings;

fn scripted(script: &str, flags: &[&str]) -> (World, ViewOptions) {
    let (mut world, view) =
        world_and_view(&[&["--scale", "0.05", "--cars", "0", "--people", "0"], flags].concat());
    world.schedule(script).unwrap();
    (world, view)
}

/// The distance from the camera to the player's eye, after five seconds.
fn eye_gap_m(mut mount: CameraMount, mut world: World, view: &ViewOptions) -> f32 {
    mount.next_camera(&world, 0.0, view.fov_rad());
    world.run_ticks(50);
    mount
        .next_camera(&world, 0.0, view.fov_rad())
        .pose
        .position
        .distance(
            world
                .current_avatar()
                .unwrap()
                .eye_position(world.city().network.side),
        )
}

#[test]
fn a_film_and_a_recording_follow_a_scripted_walk_whenever_it_starts() {
    let at_once = "0 enter walk bridge\n0 steer 1,0,0,120";
    for (script, flags) in [
        (at_once, &[][..]),
        (at_once, &["--mode", "walk"]),
        ("0 enter walk bridge\n1 steer 1,0,0,120", &[]),
        ("2 enter walk bridge\n3 steer 1,0,0,120", &[]),
        ("0 steer 1,0,0,120", &["--at", "bridge"]),
    ] {
        for (camera, mount, expected_m) in [
            (
                "first",
                CameraMount::for_film as fn(&mut World, &ViewOptions) -> _,
                0.0..0.01,
            ),
            ("third", CameraMount::for_film, 0.5..7.0),
            ("first", CameraMount::for_listening, 0.0..0.01),
        ] {
            let (mut world, view) = scripted(script, &[flags, &["--camera", camera]].concat());
            let eye_gap_m = eye_gap_m(mount(&mut world, &view).unwrap(), world, &view);
            assert!(
                expected_m.contains(&eye_gap_m),
                "{script:?} with {flags:?} from {camera}: {eye_gap_m} m"
            );
        }
    }
}

#[test]
fn a_film_of_a_script_with_no_player_flies_the_tour_and_one_from_a_tripod_leaves_the_player_be() {
    let (mut world, view) = scripted("0 close bridge", &[]);
    assert!(matches!(
        CameraMount::for_film(&mut world, &view).unwrap(),
        CameraMount::Tour(_)
    ));
    let (mut world, view) = scripted("0 enter drive avenue", &["--at", "bridge"]);
    let before = world.digest();
    assert!(matches!(
        CameraMount::for_film(&mut world, &view).unwrap(),
        CameraMount::Tripod(_)
    ));
    assert_eq!(world.digest(), before);
}

#[test]
fn the_explorer_lets_a_script_steer_and_change_mode_until_the_user_takes_over() {
    let (mut world, view) = scripted(
        "0 enter walk bridge\n0 steer 1,0,0,120\n4 enter drive avenue",
        &["--camera", "first"],
    );
    let rig = viewpoint::set_up_view(&mut world, &view).unwrap();
    let mut explorer = Explorer::new(world, rig, &view, None, Quality::Low);
    let mut settings = Settings::default();
    settings.autosave = false;
    let run_until = |explorer: &mut Explorer, seconds: f64| {
        while explorer.world.elapsed_s(0.0) < seconds {
            explorer.update(0.1, SIZE.as_vec2(), &settings);
        }
        explorer.world.current_avatar().unwrap()
    };
    assert!(run_until(&mut explorer, 2.0).velocity.length() > 1.0);
    assert!(run_until(&mut explorer, 6.0).velocity.length() > 3.0);
    assert_eq!(
        (
            explorer.camera_controller.rig.mode,
            explorer.camera_controller.rig.is_first_person_view()
        ),
        (Mode::Drive, true)
    );
    explorer.input.turn = Vec2::X;
    run_until(&mut explorer, 6.3);
    assert!(!explorer.world.is_controlled_by_script());
}
