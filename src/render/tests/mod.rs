//! These draw with whatever OpenGL is installed; Mesa's software renderer will do.

mod culling;
mod drivers;
mod ground;
mod growth;
mod ids;
mod lens;
pub mod mock_driver;
mod pictures;
mod resources;

use crate::camera::Camera;
use crate::city::Pose;
use crate::fixtures::recipe;
use crate::render::Frame;
use crate::world::World;
use glam::UVec2;
use image::{Rgb, RgbImage};

const SIZE: UVec2 = UVec2::new(400, 240);

/// Makes a world from the default recipe with these settings changed.
fn world_with(settings: &[(&str, &str)]) -> World {
    World::new(&recipe(settings)).unwrap()
}

fn world_at(time: &str) -> World {
    world_with(&[("scale", "0.1"), ("time", time)])
}

/// Returns the world's present moment from a pose, with a field of view of one radian.
fn frame_from(world: &World, pose: Pose) -> Frame<'_> {
    let camera = Camera::perspective(world.city(), pose, 1.0, 0.0);
    Frame::from_world(world, camera, 0.0)
}

/// Returns the world's present moment from one of the city's named viewpoints.
fn frame_at<'a>(world: &'a World, viewpoint: &str) -> Frame<'a> {
    frame_from(world, world.city().find_place(viewpoint).unwrap().view)
}

/// Returns the share of pixels that differ visibly between two pictures.
fn share_changed(a: &RgbImage, b: &RgbImage) -> f32 {
    const MAX_UNSEEN_DIFFERENCE: u8 = 12;
    let differs = |(a, b): &(&Rgb<u8>, &Rgb<u8>)| {
        (0..3).any(|channel| a[channel].abs_diff(b[channel]) > MAX_UNSEEN_DIFFERENCE)
    };
    let changed_count = a.pixels().zip(b.pixels()).filter(differs).count();
    changed_count as f32 / a.pixels().len() as f32
}
