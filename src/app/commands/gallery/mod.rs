//! The `gallery` command: the standard views, and a contact sheet of them.

mod views;

use super::studio::Studio;
use crate::app::options::ViewOptions;
use crate::app::options::source::Source;
use crate::app::options::viewpoint;
use crate::app::platform::output;
use crate::app::platform::output::{AtomicFile, report};
use crate::base::job::Job;
use crate::camera::Rig;
use crate::render::{Frame, Scene};
use crate::world::World;
use anyhow::Result;
use glam::UVec2;
use image::{RgbImage, imageops};
use serde_json::json;
use std::path::Path;
use std::sync::Arc;
use views::{Picture, await_traffic, pictures};

/// The contact sheet has so many cells each way, each with so many pixels on its longer side.
const SHEET_COLUMNS: u32 = 4;
const CELL_SIDE: u32 = 480;

fn paste(sheet: &mut RgbImage, cell_size: UVec2, index: u32, picture: &RgbImage) {
    // The last takes the four cells in the corner.
    let (cell, cells) = match index {
        0..10 => (index, 1),
        10 | 11 => (index + 2, 1),
        _ => (10, 2),
    };
    let corner = UVec2::new(cell % SHEET_COLUMNS, cell / SHEET_COLUMNS) * cell_size;
    let thumbnail = imageops::resize(
        picture,
        cells * cell_size.x,
        cells * cell_size.y,
        imageops::Triangle,
    );
    imageops::replace(sheet, &thumbnail, corner.x.into(), corner.y.into());
}

pub fn run(source: Source, view: &ViewOptions, folder: &Path, json: bool) -> Result<()> {
    let recipe = &source.recipe.clone();
    let mut city = Arc::clone(source.world()?.shared_city());
    let _lock = output::claim_folder(folder)?;
    let pictures = pictures(&city)?;
    let sheet_path = folder.join("contact-sheet.png");
    let sheet_draft = AtomicFile::new(&sheet_path, "png")?;
    let mut studio = Studio::for_view(view)?;
    let renderer = &mut studio.renderer;
    // Nobody stands in front of the lens.
    renderer.personal_space_m = 4.5;
    // One scene for all the views, whose cities differ only in their starting moment.
    let mut scene = Scene::new(&studio.graphics.context, &city);
    let cell_size = (view.size() * CELL_SIDE / view.size().max_element()).max(UVec2::ONE);
    let mut sheet = RgbImage::new(SHEET_COLUMNS * cell_size.x, SHEET_COLUMNS * cell_size.y);
    let mut written = Vec::new();
    for (
        Picture {
            name,
            place,
            mode,
            moment,
            zoom,
        },
        index,
    ) in pictures.into_iter().zip(0..)
    {
        eprintln!("drawing {name}");
        Arc::make_mut(&mut city).recipe.start = moment;
        let mut world = Job::new(|progress| World::populate(city.clone(), progress)).finish()?;
        if name.starts_with("avenue") {
            await_traffic(&mut world, place.view);
        }
        let mut rig = Rig::at(&place, mode, zoom * view.fov());
        viewpoint::enter(&mut world, &mut rig, place.view);
        let picture = renderer.still(
            &mut scene,
            &Frame::of(&world, rig.camera(&world, 0.0), 0.0),
            view.size(),
        )?;
        let path = folder.join(format!("{:02}-{name}.png", index + 1));
        AtomicFile::new(&path, "png")?
            .finish(|writer| output::write_png(writer, &picture, city.recipe()))?;
        paste(&mut sheet, cell_size, index, &picture);
        written.push(json!({
            "name": name,
            "file": path.to_string_lossy(),
            "date": moment.date.to_string(),
            "time": moment.time_text(),
            "weather": moment.weather.name(),
        }));
    }
    sheet_draft.finish(|writer| output::write_png(writer, &sheet, recipe))?;
    let text = || format!("{} views and {}", written.len(), sheet_path.display());
    report(
        json,
        &json!({ "views": written, "contact_sheet": sheet_path.to_string_lossy() }),
        text,
    )
}
