//! The chase camera shows the whole of what it chases, and is inside nothing.

use super::*;
use crate::city::{EYE_HEIGHT_M, Pose, PropKind};
use crate::player::Travel;
use crate::world::Command;
use glam::Vec3;

/// On a phone on its side, the dock covers the picture from about this far down. Anywhere else it
/// covers less.
const DOCK_TOP: f32 = 0.8;

fn player_share(pixels: &[LabelledPixel]) -> f32 {
    share_where(pixels, |pixel| pixel.id == ThingId::PLAYER)
}

#[test]
fn the_player_is_clear_of_the_dock_and_the_edges_on_a_desk_and_on_a_phone() {
    let mut studio = studio();
    for (mode, fov) in [
        ("walk", "55"),
        ("drive", "55"),
        ("drive", "35"),
        ("bike", "55"),
        ("heli", "55"),
    ] {
        let (world, rig) = open(&[
            "--scale", "0.05", "--at", "street", "--mode", mode, "--camera", "third", "--fov", fov,
        ]);
        for size in [SIZE, UVec2::new(130, 281)] {
            let name = format!("chase {mode} {fov} {size}");
            let pixels = render_pixels(&mut studio, &world, rig.camera(&world, 0.0), size, &name);
            let player_uvs: Vec<Vec2> = pixels
                .iter()
                .filter(|pixel| pixel.id == ThingId::PLAYER)
                .map(|pixel| pixel.uv)
                .collect();
            let lowest = player_uvs.iter().map(|uv| uv.y).fold(0.0, f32::max);
            assert!(
                player_uvs.len() > 50 && lowest < DOCK_TOP,
                "{name}: {} pixels, down to {lowest}",
                player_uvs.len()
            );
            assert!(
                player_uvs.iter().all(|uv| (0.02..0.98).contains(&uv.x)),
                "{name}"
            );
        }
    }
}

#[test]
fn no_pole_comes_between_the_camera_and_the_car() {
    let (mut world, mut rig) = open(&[
        "--scale", "0.05", "--cars", "0", "--people", "0", "--mode", "drive",
    ]);
    let mut studio = studio();
    let city = world.shared_city().clone();
    let lamps = city
        .props
        .iter()
        .filter(|prop| matches!(prop.kind, PropKind::BannerLamp(_)));
    let mut tried = 0;
    for lamp in lamps.step_by(7).take(8) {
        // In the road, with the lamp straight behind it and just in front of where the camera would
        // be.
        let yaw = lamp.facing.to_angle();
        let position = lamp.position + (lamp.facing * 7.5).extend(EYE_HEIGHT_M);
        world.apply(Command::PlaceExactly {
            travel: Travel::Drive,
            eye: Pose {
                position,
                yaw,
                pitch: rig.pitch,
            },
            heading: yaw,
        });
        rig.look_with_player(&world);
        let pixels = render_pixels(
            &mut studio,
            &world,
            rig.camera(&world, 0.0),
            SIZE,
            &format!("pole {tried}"),
        );
        let is_in_front = |pixel: &LabelledPixel| pixel.class == Class::Pole && pixel.depth_m < 5.0;
        assert!(
            share_where(&pixels, is_in_front) == 0.0 && player_share(&pixels) > 0.02,
            "{lamp:?}"
        );
        tried += 1;
    }
    assert_eq!(tried, 8);
}

#[test]
fn the_camera_stays_out_of_awnings() {
    let (mut world, mut rig) = open(&[
        "--scale", "0.05", "--cars", "0", "--people", "0", "--camera", "third",
    ]);
    let mut studio = studio();
    let city = world.shared_city().clone();
    let shops = city.buildings.iter().flat_map(|building| {
        building
            .shopfronts()
            .into_iter()
            .map(move |shop| (building, shop))
    });
    for (number, (building, shop)) in shops.step_by(23).take(16).enumerate() {
        // The walker stands along the street from the shop, so that the whole boom would end just
        // over its window.
        let window =
            shop.wall.start + shop.wall.direction * shop.span_m.start_m.midpoint(shop.span_m.end_m);
        let end = (window + shop.wall.outward() * 0.9).extend(building.floor_level_m(1.0) - 0.8);
        let boom = Travel::Walk.camera_boom();
        let rise_m = end.z - building.floor_level_m(0.0) - boom.pivot_height_m;
        let run_m = (boom.length_m * boom.length_m - rise_m * rise_m).sqrt();
        let foot =
            (end.truncate() + shop.wall.direction * run_m).extend(building.floor_level_m(0.0));
        let view = Pose::looking_at(end, foot + Vec3::Z * boom.pivot_height_m);
        let eye = Pose {
            position: foot + Vec3::Z * EYE_HEIGHT_M,
            ..view
        };
        world.apply(Command::PlaceExactly {
            travel: Travel::Walk,
            eye,
            heading: view.yaw,
        });
        rig.look_with_player(&world);
        let pixels = render_pixels(
            &mut studio,
            &world,
            rig.camera(&world, 0.0),
            SIZE,
            &format!("awning {number}"),
        );
        let blocked = share_where(&pixels, |pixel| {
            pixel.id != ThingId::PLAYER && pixel.depth_m < 0.6
        });
        assert!(
            blocked < 0.15 && player_share(&pixels) > 0.005,
            "shop {number}: {blocked} is blocked"
        );
    }
}

#[test]
fn the_camera_is_never_inside_a_vehicle_in_heavy_traffic() {
    for mode in ["walk", "drive"] {
        let (mut world, mut rig) = open(&[
            "--scale", "0.05", "--cars", "900", "--mode", mode, "--camera", "third",
        ]);
        for turn in 0..600 {
            world.run_ticks(1);
            rig.yaw = 0.37 * turn as f32;
            let eye = rig.camera(&world, 0.0).pose.position;
            for vehicle in world.simulation().traffic.vehicles() {
                let pose = vehicle.pose(&world.city().network, world.tick_lag(0.0));
                let offset = eye - pose.position;
                let local = Vec3::new(
                    pose.heading.dot(offset.truncate()),
                    pose.heading.perp_dot(offset.truncate()),
                    offset.z,
                );
                let reach = vehicle.body.size() * Vec3::new(0.5, 0.5, 1.0);
                assert!(
                    !local.abs().cmplt(reach).all(),
                    "{mode}, tick {turn}: {eye} is in {vehicle:?}"
                );
            }
        }
    }
}
