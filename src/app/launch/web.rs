//! A page that builds its link's city, or a worker that runs one export.

use crate::app::commands::cli::Arguments;
use crate::app::options::ViewOptions;
use crate::app::options::link::Link;
use crate::app::platform::{Background, disk, page};
use crate::app::window::reload;
use crate::app::window::reload::Resumed;
use crate::app::window::{Opening, explore};
use crate::base::job::Progress;
use crate::recipe::{InputError, Recipe};
use crate::world::World;
use anyhow::Result;
use clap::Parser;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use wasm_bindgen::closure::Closure;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The name of a download that holds several files.
const BUNDLE: &str = "isolario-export.zip";

/// Opens the explorer on a page, or does what a worker has been ordered to.
pub fn run() -> ExitCode {
    let order = page::ordered_words();
    let complain = if order.is_some() {
        |text: &str| page::remark(&format!("error: {text}"))
    } else {
        page::fail
    };
    std::panic::set_hook(Box::new(move |panic| {
        complain(
            panic
                .payload_as_str()
                .unwrap_or("it met a fault of its own"),
        )
    }));
    match order {
        Some(words) => {
            run_in_worker(&words).unwrap_or_else(|error| complain(&format!("{error:#}")))
        }
        None => build(),
    }
    ExitCode::SUCCESS
}

/// Builds the link's city between the page's frames, and then opens it.
fn build() {
    let mut building =
        Background::start(|progress| opening(page::link(), page::reports(), progress));
    let slice = Closure::<dyn FnMut() -> Option<f32>>::new(move || {
        let opened = building.collect().map(|opening| explore(opening?));
        opened
            .and_then(Result::err)
            .into_iter()
            .for_each(|error| page::fail(&format!("{error:#}")));
        building.fraction()
    });
    page::build(slice.into_js_value());
}

/// Passes over whatever of a link cannot be followed, and says so.
async fn opening(text: String, reports: bool, progress: Progress) -> Result<Opening, InputError> {
    let (link, mut faults) = if text.is_empty() {
        Default::default()
    } else {
        Link::salvage(&text)
    };
    let mut recipe = Recipe::default();
    let mut view = ViewOptions::default();
    faults.extend(
        link.recipe
            .iter()
            .filter_map(|(key, value)| recipe.set(key, value).err()),
    );
    let mut notices = Vec::new();
    let (world, save) = match reload::resume(&recipe, progress.clone(), &mut notices).await {
        Some(Resumed { world, save }) => (world, Some(save)),
        None => (build_world(recipe, progress, &mut faults).await?, None),
    };
    view.follow(&link);
    if let Some(fault) = view
        .at
        .as_deref()
        .and_then(|name| world.city().place(name).err())
    {
        faults.push(fault);
        view.at = None;
    }
    let damage = faults
        .first()
        .map(|fault| format!("Part of this link was passed over: {fault}."));
    notices.extend(damage.into_iter().chain(link.warning().map(String::from)));
    Ok(Opening {
        notices,
        save,
        ..Opening::new(world, &view, reports)?
    })
}

async fn build_world(
    mut recipe: Recipe,
    progress: Progress,
    faults: &mut Vec<InputError>,
) -> Result<World, InputError> {
    match World::build(&recipe, progress.clone()).await {
        Ok(world) => Ok(world),
        Err(too_many_cars) => {
            faults.push(too_many_cars);
            recipe.cars = None;
            World::build(&recipe, progress).await
        }
    }
}

/// The download that a worker is putting together, outside the program's own memory.
struct Download;

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        page::append(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// One file is delivered as it is, and several as a zip.
fn run_in_worker(words: &str) -> Result<()> {
    let arguments: Vec<String> = serde_json::from_str(words)?;
    let words = ["isolario"]
        .into_iter()
        .chain(arguments.iter().map(String::as_str))
        .chain(["--load", "the world"]);
    super::perform(Arguments::try_parse_from(words)?)?;
    let files = disk::WRITTEN.take();
    if let [(path, bytes)] = &files[..] {
        page::append(bytes);
        page::deliver(&path.to_string_lossy());
        return Ok(());
    }
    let mut zip = ZipWriter::new_stream(BufWriter::new(Download));
    for (path, bytes) in files {
        zip.start_file_from_path(path, SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    zip.finish()?.flush()?;
    page::deliver(BUNDLE);
    Ok(())
}
