//! A page that builds its link's city, or a worker that runs one export.

use crate::app::commands::cli::Arguments;
use crate::app::options::ViewOptions;
use crate::app::options::link::Link;
use crate::app::platform::disk::{self, WrittenFile};
use crate::app::platform::{Background, page};
use crate::app::window::reload::{self, ResumedVisit};
use crate::app::window::{Startup, run_explorer};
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
const ZIP_NAME: &str = "isolario-export.zip";
/// What error messages call a worker's save. Its disk opens that save under any name.
const WORKER_SAVE_NAME: &str = "the world";

/// Opens the explorer on a page, or runs the command that a worker has been given.
pub fn run() -> ExitCode {
    match page::worker_arguments_json() {
        Some(arguments_json) => {
            report_panics_to(post_worker_error);
            if let Err(error) = run_in_worker(&arguments_json) {
                post_worker_error(&format!("{error:#}"));
            }
        }
        None => {
            report_panics_to(page::show_fatal_error);
            run_on_page();
        }
    }
    ExitCode::SUCCESS
}

fn report_panics_to(report: fn(&str)) {
    std::panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str();
        report(message.unwrap_or("it met a fault of its own"))
    }));
}

/// Tells the page that this worker's command has failed.
fn post_worker_error(message: &str) {
    page::post_stderr_line(&format!("error: {message}"));
}

/// Builds the link's city a slice at a time between the page's frames, and then opens the explorer.
fn run_on_page() {
    let link = page::link_in_address();
    let reports_frames = page::wants_frame_reports();
    let mut job = Background::start(|progress| prepare_startup(link, reports_frames, progress));
    let work_for_a_frame = Closure::<dyn FnMut() -> Option<f32>>::new(move || {
        if let Some(startup) = job.poll()
            && let Err(error) = startup.map_err(anyhow::Error::from).and_then(run_explorer)
        {
            page::show_fatal_error(&format!("{error:#}"));
        }
        job.fraction_done()
    });
    page::run_behind_progress_bar(work_for_a_frame.into_js_value());
}

/// Builds or resumes the world of a link, and sets up its view. Whatever of the link cannot be
/// followed is skipped, with a notice that names the first such thing.
async fn prepare_startup(
    link_text: String,
    reports_frames: bool,
    progress: Progress,
) -> Result<Startup, InputError> {
    let (link, mut errors) = if link_text.is_empty() {
        (Link::default(), Vec::new())
    } else {
        Link::parse_leniently(&link_text)
    };
    let mut recipe = Recipe::default();
    for (key, value) in &link.recipe_entries {
        errors.extend(recipe.set(key, value).err());
    }

    let mut notices = Vec::new();
    let resumed = reload::resume_visit(&recipe, progress.clone(), &mut notices).await;
    let (world, save_name) = match resumed {
        Some(ResumedVisit { world, save_name }) => (world, Some(save_name)),
        None => (build_world(recipe, progress, &mut errors).await?, None),
    };

    let mut view = ViewOptions::default();
    view.fill_from_link(&link);
    if let Some(name) = &view.at
        && let Err(unknown_place) = world.city().find_place(name)
    {
        errors.push(unknown_place);
        view.at = None;
    }
    if let Some(error) = errors.first() {
        notices.push(format!("Part of this link was passed over: {error}."));
    }
    notices.extend(link.version_warning().map(String::from));
    Ok(Startup {
        notices,
        save_name,
        reports_frames,
        ..Startup::new(world, &view)?
    })
}

/// Builds a recipe's world. If its number of cars does not fit, it adds that to `errors` and builds
/// the world with the usual traffic.
async fn build_world(
    mut recipe: Recipe,
    progress: Progress,
    errors: &mut Vec<InputError>,
) -> Result<World, InputError> {
    match World::build(&recipe, progress.clone()).await {
        Ok(world) => Ok(world),
        Err(too_many_cars) => {
            errors.push(too_many_cars);
            recipe.fixed_vehicle_count = None;
            World::build(&recipe, progress).await
        }
    }
}

/// Writes to the download that a worker is putting together, outside the program's own memory.
struct DownloadWriter;

impl Write for DownloadWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        page::append_to_download(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Runs a command on the worker's save, and has the page download what it writes.
fn run_in_worker(arguments_json: &str) -> Result<()> {
    let arguments: Vec<String> = serde_json::from_str(arguments_json)?;
    let command_line = ["isolario"]
        .into_iter()
        .chain(arguments.iter().map(String::as_str))
        .chain(["--load", WORKER_SAVE_NAME]);
    super::run_command(Arguments::try_parse_from(command_line)?)?;
    download_files(disk::take_written_files())
}

/// Has the page download one file as it is, or several as a zip.
fn download_files(files: Vec<WrittenFile>) -> Result<()> {
    if let [file] = &files[..] {
        page::append_to_download(&file.bytes);
        page::finish_download(&file.path.to_string_lossy());
        return Ok(());
    }
    let mut zip = ZipWriter::new_stream(BufWriter::new(DownloadWriter));
    for file in files {
        zip.start_file_from_path(file.path, SimpleFileOptions::default())?;
        zip.write_all(&file.bytes)?;
    }
    zip.finish()?.flush()?;
    page::finish_download(ZIP_NAME);
    Ok(())
}
