//! Results on standard output, and files that are written whole or not at all.

use super::platform::disk::{self, Temporary};
use crate::recipe::{InputError, Recipe, excerpt};
use anyhow::{Context, Result};
use image::{ImageBuffer, Pixel};
use serde::Serialize;
use serde_json::Value;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub const PROGRAM: &str = concat!("Isolario ", env!("CARGO_PKG_VERSION"));

/// Prints `value` as JSON, or else the text.
pub fn report(json: bool, value: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
    let text = if json { serde_json::to_string_pretty(value)? } else { text() };
    Ok(disk::print(text.trim_end())?)
}

/// An object's plain fields, one to a line.
pub fn lines(object: &Value) -> String {
    let fields = object.as_object().into_iter().flatten().filter(|(_, value)| !value.is_array());
    fields
        .map(|(key, value)| format!("{key:<18} {}\n", value.as_str().map_or(value.to_string(), str::to_owned)))
        .collect()
}

pub fn rounded(value: f32, decimals: u32) -> f64 {
    let scale = f64::from(10_u32.pow(decimals));
    (f64::from(value) * scale).round() / scale
}

/// One line that says where an output came from.
pub fn provenance(recipe: &Recipe) -> String {
    format!("{PROGRAM}, seed {}, {} {}", excerpt(recipe.seed()), recipe.start.date, recipe.start.time_text())
}

pub fn make_folder(folder: &Path) -> Result<(), InputError> {
    disk::make_folder(folder)
        .map_err(|error| InputError(format!("cannot make the folder {}: {error}", folder.display())))
}

/// Refuses one name for two outputs.
pub fn require_distinct(paths: [Option<&PathBuf>; 2]) -> Result<(), InputError> {
    let whole = |path: &PathBuf| std::path::absolute(path).unwrap_or(path.clone());
    match paths {
        [Some(one), Some(other)] if whole(one) == whole(other) => {
            Err(InputError(format!("{} is named for two outputs, but each needs a file of its own", one.display())))
        }
        _ => Ok(()),
    }
}

/// A file that does not exist under its own name until it is complete.
pub struct Draft<'a> {
    path: &'a Path,
}

impl<'a> Draft<'a> {
    /// Refuses a wrong extension or a place that cannot be written, before any work is done.
    pub fn new(path: &'a Path, extension: &str) -> Result<Self> {
        Self::of_any(path, &[extension])
    }

    /// For a name that the program has chosen.
    pub fn at(path: &'a Path) -> Self {
        Self { path }
    }

    /// With any extension, or none.
    pub fn of_any_kind(path: &'a Path) -> Result<Self> {
        Self::of_any(path, &[])
    }

    pub fn of_any(path: &'a Path, extensions: &[&str]) -> Result<Self> {
        let refuse = |reason: String| InputError(format!("cannot write {}: {reason}", path.display()));
        if path.is_dir() {
            return Err(refuse("it is a folder".into()).into());
        }
        let draft = Self { path };
        if !extensions.is_empty() && !extensions.iter().any(|extension| draft.is(extension)) {
            return Err(refuse(format!("the name must end in .{}", extensions.join(" or ."))).into());
        }
        disk::temporary(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => refuse("its folder does not exist".into()),
            kind => refuse(kind.to_string()),
        })?;
        Ok(draft)
    }

    pub fn is(&self, extension: &str) -> bool {
        self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    pub fn written(&self, write: impl FnOnce(&mut BufWriter<Temporary>) -> Result<()>) -> Result<Temporary> {
        let mut writer = BufWriter::new(disk::temporary(self.path)?);
        write(&mut writer)?;
        Ok(writer.into_inner().map_err(io::IntoInnerError::into_error)?)
    }

    pub fn finish(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        self.finish_seeking(|writer| write(writer))
    }

    pub fn finish_text(self, text: &str) -> Result<()> {
        self.finish(|writer| Ok(writer.write_all(text.as_bytes())?))
    }

    /// For what a power cut must not take: it is on the disk before it replaces an older file.
    pub fn finish_durably(self, bytes: &[u8]) -> Result<()> {
        self.finish_seeking(|writer| {
            writer.write_all(bytes).and_then(|()| writer.flush())?;
            Ok(disk::sync(writer.get_ref())?)
        })
    }

    /// For a format whose header is filled in last.
    pub fn finish_seeking(self, write: impl FnOnce(&mut BufWriter<Temporary>) -> Result<()>) -> Result<()> {
        publish([self.prepare_seeking(write)?])
    }

    /// Writes it under its temporary name, for [`publish`] to rename along with others.
    pub fn prepare(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Ready> {
        self.prepare_seeking(|writer| write(writer))
    }

    fn prepare_seeking(self, write: impl FnOnce(&mut BufWriter<Temporary>) -> Result<()>) -> Result<Ready> {
        let file = self.written(write).with_context(|| format!("cannot write {}", self.path.display()))?;
        Ok(Ready(file, self.path.into()))
    }
}

/// A whole file under a temporary name, and the name that it is for.
pub struct Ready(Temporary, PathBuf);

/// Files that belong together are all written before any replaces an older one.
pub fn publish(files: impl IntoIterator<Item = Ready>) -> Result<()> {
    files.into_iter().try_for_each(|Ready(file, path)| {
        disk::persist(file, &path).with_context(|| format!("cannot write {}", path.display()))
    })
}

/// Records the program and the recipe in text chunks.
pub fn write_png<P: Pixel<Subpixel = u8>>(
    writer: &mut dyn Write,
    picture: &ImageBuffer<P, Vec<u8>>,
    recipe: &Recipe,
) -> Result<()> {
    let mut encoder = png::Encoder::new(writer, picture.width(), picture.height());
    encoder.set_color(if P::CHANNEL_COUNT == 4 { png::ColorType::Rgba } else { png::ColorType::Rgb });
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.add_text_chunk("Software".into(), PROGRAM.into())?;
    encoder.add_itxt_chunk("Recipe".into(), recipe.to_toml())?;
    let mut png = encoder.write_header()?;
    png.write_image_data(picture)?;
    Ok(png.finish()?)
}
