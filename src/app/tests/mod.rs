//! The camera as a user gets it, checked by the depth and the ids of what is drawn.

mod aboard;
mod arrivals;
mod chase;
mod links;
mod scripts;

use super::commands::cli::Arguments;
use super::commands::studio::Studio;
use super::options::{ViewOptions, WorldSource, viewpoint};
use crate::base::id::ThingId;
use crate::camera::{Camera, Rig};
use crate::export::Labels;
use crate::mesh::Class;
use crate::render::Frame;
use crate::world::World;
use clap::Parser;
use glam::{UVec2, Vec2};

const SIZE: UVec2 = UVec2::new(224, 126);

/// The world and the view that some flags ask for, before anyone has entered.
fn world_and_view(flags: &[&str]) -> (World, ViewOptions) {
    let mut arguments =
        Arguments::try_parse_from([&["isolario", "--quality", "low"], flags].concat()).unwrap();
    let world = WorldSource::read(&arguments.city, &mut arguments.view)
        .unwrap()
        .into_still_world()
        .unwrap();
    (world, arguments.view)
}

/// The world and the rig that the explorer opens with, given some flags.
fn open(flags: &[&str]) -> (World, Rig) {
    let (mut world, view) = world_and_view(flags);
    let rig = viewpoint::set_up_view(&mut world, &view).unwrap();
    (world, rig)
}

fn studio() -> Studio {
    let arguments = Arguments::try_parse_from(["isolario", "--quality", "low"]).unwrap();
    Studio::for_view(&arguments.view).unwrap()
}

struct LabelledPixel {
    /// From 0 to 1, rightwards and downwards.
    uv: Vec2,
    depth_m: f32,
    id: ThingId,
    class: Class,
}

/// Draws a view, and returns its pixels' labels. With `PICTURES` set to a folder, the picture is
/// kept there under its name.
fn render_pixels(
    studio: &mut Studio,
    world: &World,
    camera: Camera,
    size: UVec2,
    name: &str,
) -> Vec<LabelledPixel> {
    let frame = Frame::from_world(world, camera, 0.0);
    let labels = studio.with_scene(world, |renderer, scene| {
        let picture = renderer.render_still(scene, &frame, size)?;
        if let Some(folder) = std::env::var_os("PICTURES") {
            picture
                .save(std::path::Path::new(&folder).join(format!("{name}.png")))
                .unwrap();
        }
        Ok(renderer.render_labels(scene, &frame, size))
    });
    let Labels {
        depths_m,
        ids,
        classes,
        ..
    } = labels.unwrap();
    let pixel = |index: usize| LabelledPixel {
        uv: (UVec2::new(index as u32 % size.x, index as u32 / size.x).as_vec2() + 0.5)
            / size.as_vec2(),
        depth_m: depths_m[index],
        id: ThingId(ids[index]),
        class: classes[index],
    };
    (0..ids.len()).map(pixel).collect()
}

/// The share of some pixels that pass a test.
fn share_where<'a>(
    pixels: impl IntoIterator<Item = &'a LabelledPixel>,
    passes: impl Fn(&LabelledPixel) -> bool,
) -> f32 {
    let verdicts: Vec<bool> = pixels.into_iter().map(passes).collect();
    verdicts.iter().filter(|&&passed| passed).count() as f32 / verdicts.len() as f32
}
