//! The `gallery` command: the standard views, and a contact sheet of them.

mod close_ups;
mod moments;
mod places;
mod rooms;
mod views;

use super::studio::Studio;
use crate::app::options::{ViewOptions, WorldSource, viewpoint};
use crate::app::platform::atomic_file::AtomicFile;
use crate::app::platform::output::{self, ResultFormat, print_result};
use crate::base::job::Job;
use crate::camera::{Camera, Rig};
use crate::city::City;
use crate::generate::generate;
use crate::player::Travel;
use crate::recipe::{Choices, Pattern};
use crate::render::{Frame, LensEffects, Renderer, Scene};
use crate::world::Command;
use crate::world::World;
use anyhow::Result;
use close_ups::CloseUp;
use glam::UVec2;
use image::{RgbImage, imageops};
use serde_json::{Value, json};
use std::path::Path;
use std::sync::Arc;
use views::{GalleryView, indoor_views, old_town_lane, standard_views};

/// The contact sheet has so many columns and rows, of cells with so many pixels on their longer
/// side.
const CELLS: UVec2 = UVec2::new(4, 6);
const CELL_LONG_SIDE_PX: u32 = 480;
const SEAT_PITCH_RAD: f32 = -0.08;
/// Nobody is drawn this near to the camera, so that nobody stands in front of the lens.
const PERSONAL_SPACE_M: f32 = 4.4;
/// The same for a portrait, whose subject is nearer.
const PORTRAIT_SPACE_M: f32 = 2.6;
/// The same indoors, where people keep still.
const INDOOR_SPACE_M: f32 = 1.5;
/// How shallow a portrait's focus is.
const PORTRAIT_BLUR: f32 = 0.14;

/// A grid of thumbnails.
struct ContactSheet {
    image: RgbImage,
    cell_size: UVec2,
}

impl ContactSheet {
    /// A black sheet whose cells have the shape of `picture_size`.
    fn new(picture_size: UVec2) -> Self {
        let cell_size =
            (picture_size * CELL_LONG_SIDE_PX / picture_size.max_element()).max(UVec2::ONE);
        let size = CELLS * cell_size;
        Self {
            image: RgbImage::new(size.x, size.y),
            cell_size,
        }
    }

    /// Scales down the picture of this index, and puts it in its place.
    fn paste(&mut self, index: u32, picture: &RgbImage) {
        let size = self.cell_size;
        let top_left = UVec2::new(index % CELLS.x, index / CELLS.x) * size;
        let thumbnail = imageops::resize(picture, size.x, size.y, imageops::Triangle);
        imageops::replace(
            &mut self.image,
            &thumbnail,
            top_left.x.into(),
            top_left.y.into(),
        );
    }
}

/// The pictures that have been drawn so far.
struct Gallery<'a> {
    options: &'a ViewOptions,
    folder: &'a Path,
    studio: Studio,
    sheet: ContactSheet,
    /// What `--json` says of each.
    written: Vec<Value>,
}

impl Gallery<'_> {
    /// Draws views of one city into their files, and onto the sheet.
    fn add_views(&mut self, mut city: Arc<City>, views: &[GalleryView]) -> Result<()> {
        // One scene serves them all, since they differ only in their starting moment.
        let mut scene = Scene::new(&self.studio.graphics.context, &city);
        for view in views {
            let index = self.written.len() as u32;
            eprintln!("drawing {}", view.name);
            Arc::make_mut(&mut city).recipe.start = view.moment;
            let picture = draw_view(
                view,
                &city,
                self.options,
                &mut self.studio.renderer,
                &mut scene,
            )?;
            let path = self
                .folder
                .join(format!("{:02}-{}.png", index + 1, view.name));
            AtomicFile::with_extension(&path, "png")?
                .write_with(|writer| output::write_png(writer, &picture, city.recipe()))?;
            self.sheet.paste(index, &picture);
            self.written.push(view_info(view, &path));
        }
        Ok(())
    }
}

/// The city itself if it is an old town, and else the old town that its seed makes.
fn old_town_for(city: &Arc<City>) -> Arc<City> {
    let mut recipe = city.recipe().clone();
    if recipe.choices.pattern == Pattern::Organic {
        return city.clone();
    }
    recipe.choices = Choices {
        pattern: Pattern::Organic,
        side: recipe.choices.side,
        ..Choices::default()
    };
    recipe.fixed_vehicle_count = None;
    Arc::new(Job::new(|progress| generate(&recipe, progress)).run_to_end())
}

/// Draws each standard view into `folder`, and then their contact sheet.
pub fn run(
    source: WorldSource,
    options: &ViewOptions,
    folder: &Path,
    format: ResultFormat,
) -> Result<()> {
    let recipe = source.recipe.clone();
    let city = Arc::clone(source.into_still_world()?.shared_city());
    let _lock = output::make_locked_folder(folder)?;
    let views = standard_views(&city)?;
    let sheet_path = folder.join("contact-sheet.png");
    let sheet_file = AtomicFile::with_extension(&sheet_path, "png")?;
    let mut gallery = Gallery {
        options,
        folder,
        studio: Studio::for_view(options)?,
        sheet: ContactSheet::new(options.size()),
        written: Vec::new(),
    };
    let old_town = old_town_for(&city);
    gallery.add_views(city.clone(), &views)?;
    let lane = old_town_lane(&old_town)?;
    gallery.add_views(old_town, &[lane])?;
    let rooms = indoor_views(&city)?;
    gallery.add_views(city, &rooms)?;
    let Gallery { sheet, written, .. } = gallery;
    sheet_file.write_with(|writer| output::write_png(writer, &sheet.image, &recipe))?;

    let result = json!({ "views": written, "contact_sheet": sheet_path.to_string_lossy() });
    print_result(format, &result, || {
        format!("{} views and {}", written.len(), sheet_path.display())
    })
}

/// Populates a city at its starting moment, puts the player in place, and draws one view of it.
fn draw_view(
    view: &GalleryView,
    city: &Arc<City>,
    options: &ViewOptions,
    renderer: &mut Renderer,
    scene: &mut Scene,
) -> Result<RgbImage> {
    let mut world = Job::new(|progress| World::populate(city.clone(), progress)).run_to_end()?;
    if view.waits_for_traffic {
        moments::run_until_busy(&mut world, view.place.view);
    } else if matches!(view.close_up, Some(CloseUp::Crossing)) {
        moments::run_until_crossing(&mut world, &view.place);
    } else if matches!(view.close_up, Some(CloseUp::Carriage)) {
        rooms::run_until_carriage_is_sunlit(&mut world);
    }
    let mut rig = Rig::looking_at_place(&view.place, view.mode, view.fov_scale * options.fov_rad());
    viewpoint::place_player_near(&mut world, &mut rig, view.place.view);
    if view.is_from_seat {
        rig.set_first_person_view(true);
        rig.pitch = SEAT_PITCH_RAD;
    }
    let close_view = view
        .close_up
        .and_then(|subject| subject.find_view(&world, &view.place));
    if let (Some(CloseUp::Carriage), Some(eye)) = (view.close_up, close_view) {
        // The lamps of a carriage light its passengers only while the player is one of them.
        world.apply(Command::PlaceExactly {
            travel: Travel::Walk,
            eye,
            heading: eye.yaw,
        });
    }
    let camera = match close_view {
        Some(pose) => Camera::perspective(city, pose, rig.fov, 0.0),
        None => rig.camera(&world, 0.0),
    };
    let focus_m = view
        .close_up
        .and_then(CloseUp::focus_m)
        .filter(|_| close_view.is_some());
    renderer.personal_space_m = match view.close_up {
        Some(CloseUp::Carriage | CloseUp::Room(_)) => INDOOR_SPACE_M,
        _ => focus_m.map_or(PERSONAL_SPACE_M, |_| PORTRAIT_SPACE_M),
    };
    renderer.lens_effects = focus_m.map_or_else(LensEffects::default, |focus_m| LensEffects {
        blur: PORTRAIT_BLUR,
        focus_m,
        cutaway: None,
    });
    let frame = Frame::from_world(&world, camera, 0.0);
    Ok(renderer.render_still(scene, &frame, options.size())?)
}

/// What `--json` says of a view that has been written to `path`.
fn view_info(view: &GalleryView, path: &Path) -> Value {
    json!({
        "name": view.name,
        "file": path.to_string_lossy(),
        "date": view.moment.date.to_string(),
        "time": view.moment.time_text(),
        "weather": view.moment.weather.name(),
    })
}
