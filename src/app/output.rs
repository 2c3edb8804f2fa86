//! Results on standard output, and files that are written whole or not at all.

use crate::recipe::{InputError, Recipe, excerpt};
use anyhow::{Context, Result};
use image::{ImageBuffer, Pixel};
use serde::Serialize;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

pub const PROGRAM: &str = concat!("Isolario ", env!("CARGO_PKG_VERSION"));

/// Prints `value` as JSON, or else the text.
pub fn report(json: bool, value: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
    let text = if json { serde_json::to_string_pretty(value)? } else { text() };
    Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
}

/// Whether the reader of standard output has gone away, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// One line that says where an output came from.
pub fn provenance(recipe: &Recipe) -> String {
    format!("{PROGRAM}, seed {}, {} {}", excerpt(recipe.seed()), recipe.start.date, recipe.start.time_text())
}

pub fn make_folder(folder: &Path) -> Result<(), InputError> {
    std::fs::create_dir_all(folder)
        .map_err(|error| InputError(format!("cannot make the folder {}: {error}", folder.display())))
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

    pub fn of_any(path: &'a Path, extensions: &[&str]) -> Result<Self> {
        let refuse = |reason: String| InputError(format!("cannot write {}: {reason}", path.display()));
        if path.is_dir() {
            return Err(refuse("it is a folder".into()).into());
        }
        let draft = Self { path };
        if !extensions.iter().any(|extension| draft.is(extension)) {
            return Err(refuse(format!("the name must end in .{}", extensions.join(" or ."))).into());
        }
        draft.temporary().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => refuse("its folder does not exist".into()),
            kind => refuse(kind.to_string()),
        })?;
        Ok(draft)
    }

    pub fn is(&self, extension: &str) -> bool {
        self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    fn temporary(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Opened like any new file, so that it gets the usual permissions and not private ones.
        tempfile::Builder::new().prefix(".isolario-").make_in(folder, |path| std::fs::File::create_new(path))
    }

    fn written(&self, write: impl FnOnce(&mut BufWriter<NamedTempFile>) -> Result<()>) -> Result<NamedTempFile> {
        let mut writer = BufWriter::new(self.temporary()?);
        write(&mut writer)?;
        Ok(writer.into_inner().map_err(io::IntoInnerError::into_error)?)
    }

    pub fn finish(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        self.finish_seeking(|writer| write(writer))
    }

    /// For a format whose header is filled in last.
    pub fn finish_seeking(self, write: impl FnOnce(&mut BufWriter<NamedTempFile>) -> Result<()>) -> Result<()> {
        publish([self.prepare_seeking(write)?])
    }

    /// Writes it under its temporary name, for [`publish`] to rename along with others.
    pub fn prepare(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Ready> {
        self.prepare_seeking(|writer| write(writer))
    }

    fn prepare_seeking(self, write: impl FnOnce(&mut BufWriter<NamedTempFile>) -> Result<()>) -> Result<Ready> {
        let file = self.written(write).with_context(|| format!("cannot write {}", self.path.display()))?;
        Ok(Ready(file, self.path.into()))
    }
}

/// A whole file under a temporary name, and the name that it is for.
pub struct Ready(NamedTempFile, PathBuf);

/// Files that belong together are all written before any replaces an older one.
pub fn publish(files: impl IntoIterator<Item = Ready>) -> Result<()> {
    files.into_iter().try_for_each(|Ready(file, path)| {
        file.persist(&path)
            .map(drop)
            .map_err(|error| error.error)
            .with_context(|| format!("cannot write {}", path.display()))
    })
}

/// Where the explorer puts what it writes.
pub fn own_folder() -> PathBuf {
    dirs::picture_dir().map_or(".".into(), |pictures| pictures.join("Isolario"))
}

/// Writes `isolario-0001.png` in a folder, or the first such name that is free.
pub fn write_numbered(
    folder: &Path,
    extension: &str,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<PathBuf> {
    let (name, mut number) = (|number: u32| folder.join(format!("isolario-{number:04}.{extension}")), 1);
    make_folder(folder)?;
    let mut file = Draft { path: &name(number) }
        .written(|writer| write(writer))
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    loop {
        match file.persist_noclobber(name(number)) {
            Ok(_) => return Ok(name(number)),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                (file, number) = (taken.file, number + 1)
            }
            Err(other) => return Err(other.error).with_context(|| format!("cannot write {}", name(number).display())),
        }
    }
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
