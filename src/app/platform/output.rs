//! What a command puts out: its result on standard output, its folders and its PNG files.

use super::disk::{self, FolderLock};
use crate::recipe::{InputError, Recipe, excerpt};
use anyhow::Result;
use image::{ImageBuffer, Pixel};
use serde::Serialize;
use serde_json::Value;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

pub const PROGRAM: &str = concat!("Isolario ", env!("CARGO_PKG_VERSION"));

static IS_STDOUT_RESERVED: AtomicBool = AtomicBool::new(false);

/// How a command prints its result.
#[derive(Clone, Copy)]
pub enum ResultFormat {
    Text,
    Json,
}

/// Notes that a file is to be written to standard output, so the result goes to standard error.
pub fn reserve_stdout_for_file() {
    IS_STDOUT_RESERVED.store(true, Ordering::Relaxed);
}

/// Prints a command's result: `value` as JSON, or else what `to_text` gives.
pub fn print_result(
    format: ResultFormat,
    value: &impl Serialize,
    to_text: impl FnOnce() -> String,
) -> Result<()> {
    let text = match format {
        ResultFormat::Json => serde_json::to_string_pretty(value)?,
        ResultFormat::Text => to_text(),
    };
    if IS_STDOUT_RESERVED.load(Ordering::Relaxed) {
        disk::write_stderr(&format!("{}\n", text.trim_end()));
    } else {
        disk::print_line(text.trim_end())?;
    }
    Ok(())
}

/// A JSON object's keys and values in two columns, without the fields that are arrays or objects.
pub fn field_table(object: &Value) -> String {
    let mut table = String::new();
    for (key, value) in object.as_object().into_iter().flatten() {
        let text = match value {
            Value::Array(_) | Value::Object(_) => continue,
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        table += &format!("{key:<18} {text}\n");
    }
    table
}

/// Rounds to so many decimals, as an `f64` so that JSON shows no further digits.
pub fn round_to(value: f32, decimals: u32) -> f64 {
    let scale = f64::from(10_u32.pow(decimals));
    (f64::from(value) * scale).round() / scale
}

/// One line that says which program, seed and moment an output came from.
pub fn provenance(recipe: &Recipe) -> String {
    format!(
        "{PROGRAM}, seed {}, {} {}",
        excerpt(recipe.seed()),
        recipe.start.date,
        recipe.start.time_text()
    )
}

/// Makes a folder and its parents, with an error that names it.
pub fn make_folder(folder: &Path) -> Result<(), InputError> {
    disk::make_folder(folder).map_err(|error| {
        InputError(format!(
            "cannot make the folder {}: {error}",
            folder.display()
        ))
    })
}

/// Makes a folder whose files belong together, and keeps other runs out of it for as long as the
/// lock lives.
pub fn make_locked_folder(folder: &Path) -> Result<FolderLock, InputError> {
    make_folder(folder)?;
    disk::lock_folder(folder)
        .map_err(|error| InputError(format!("cannot write in {}: {error}", folder.display())))
}

/// Encodes an RGB or RGBA picture as a PNG, with the program and the recipe in text chunks.
pub fn write_png<P: Pixel<Subpixel = u8>>(
    writer: &mut dyn Write,
    picture: &ImageBuffer<P, Vec<u8>>,
    recipe: &Recipe,
) -> Result<()> {
    let mut encoder = png::Encoder::new(writer, picture.width(), picture.height());
    encoder.set_color(match P::CHANNEL_COUNT {
        4 => png::ColorType::Rgba,
        _ => png::ColorType::Rgb,
    });
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.add_text_chunk("Software".into(), PROGRAM.into())?;
    encoder.add_itxt_chunk("Recipe".into(), recipe.to_toml())?;
    let mut png = encoder.write_header()?;
    png.write_image_data(picture)?;
    Ok(png.finish()?)
}
