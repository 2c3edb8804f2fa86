//! Results on standard output, and files that are written whole or not at all.

use super::disk;
use super::disk::{FolderLock, Temporary};
use crate::recipe::{InputError, Recipe, excerpt};
use anyhow::{Result, anyhow};
use image::{ImageBuffer, Pixel};
use serde::Serialize;
use serde_json::Value;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

pub const PROGRAM: &str = concat!("Isolario ", env!("CARGO_PKG_VERSION"));

static IS_STANDARD_OUTPUT_TAKEN: AtomicBool = AtomicBool::new(false);

/// A file is to be written there, so the result goes to standard error.
pub fn give_up_standard_output() {
    IS_STANDARD_OUTPUT_TAKEN.store(true, Ordering::Relaxed);
}

/// Prints `value` as JSON, or else the text.
pub fn report(json: bool, value: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
    let text = if json {
        serde_json::to_string_pretty(value)?
    } else {
        text()
    };
    if IS_STANDARD_OUTPUT_TAKEN.load(Ordering::Relaxed) {
        disk::remark(&format!("{}\n", text.trim_end()));
        return Ok(());
    }
    Ok(disk::print(text.trim_end())?)
}

/// An object's plain fields, one to a line.
pub fn lines(object: &Value) -> String {
    let fields = object
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, value)| !value.is_array());
    fields
        .map(|(key, value)| {
            format!(
                "{key:<18} {}\n",
                value.as_str().map_or(value.to_string(), str::to_owned)
            )
        })
        .collect()
}

pub fn rounded(value: f32, decimals: u32) -> f64 {
    let scale = f64::from(10_u32.pow(decimals));
    (f64::from(value) * scale).round() / scale
}

/// One line that says where an output came from.
pub fn provenance(recipe: &Recipe) -> String {
    format!(
        "{PROGRAM}, seed {}, {} {}",
        excerpt(recipe.seed()),
        recipe.start.date,
        recipe.start.time_text()
    )
}

pub fn make_folder(folder: &Path) -> Result<(), InputError> {
    disk::make_folder(folder).map_err(|error| {
        InputError(format!(
            "cannot make the folder {}: {error}",
            folder.display()
        ))
    })
}

/// Makes a folder whose files belong together, and keeps other runs out of it for as long as the lock lives.
pub fn claim_folder(folder: &Path) -> Result<FolderLock, InputError> {
    make_folder(folder)?;
    disk::lock_folder(folder)
        .map_err(|error| InputError(format!("cannot write in {}: {error}", folder.display())))
}

/// Refuses a name that no file can be written under.
pub fn check_file(path: &Path) -> Result<(), InputError> {
    let refuse = |reason: &str| InputError(format!("cannot write {}: {reason}", path.display()));
    // `Path` passes over a final `/` or `/.`, but the system does not.
    let ends_in_its_name = path.file_name().is_some_and(|name| {
        path.as_os_str()
            .as_encoded_bytes()
            .ends_with(name.as_encoded_bytes())
    });
    if path.is_dir() {
        return Err(refuse("it is a folder"));
    }
    if !ends_in_its_name {
        return Err(refuse(
            "that is the name of a folder, and a file's is needed",
        ));
    }
    disk::check_file(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => refuse("its folder does not exist"),
        _ => refuse(&error.to_string()),
    })
}

/// A file that does not exist under its own name until it is complete. A pipe or a device gets its bytes as they come.
pub struct AtomicFile<'a> {
    path: &'a Path,
}

impl<'a> AtomicFile<'a> {
    /// Refuses a wrong extension or a place that cannot be written, before any work is done.
    pub fn new(path: &'a Path, extension: &str) -> Result<Self> {
        Self::of_any(path, &[extension])
    }

    /// For a name that the program has chosen.
    pub fn at(path: &'a Path) -> Self {
        Self { path }
    }

    pub fn of_any(path: &'a Path, extensions: &[&str]) -> Result<Self> {
        check_file(path)?;
        let draft = Self { path };
        // A shell gives a pipe a name such as /dev/fd/63.
        let needs_no_extension = extensions.len() == 1 && disk::is_stream(path);
        if !needs_no_extension && !extensions.iter().any(|extension| draft.is(extension)) {
            let endings = extensions.join(" or .");
            return Err(InputError(format!(
                "cannot write {}: the name must end in .{endings}",
                path.display()
            ))
            .into());
        }
        Ok(draft)
    }

    /// A link with no extension, such as `/dev/stdout`, goes by the file that it leads to.
    pub fn is(&self, extension: &str) -> bool {
        let target = disk::identity(self.path);
        self.path
            .extension()
            .or(target.extension())
            .is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    pub fn finish(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        publish([self.prepare(write)?])
    }

    pub fn finish_text(self, text: &str) -> Result<()> {
        self.finish(|writer| Ok(writer.write_all(text.as_bytes())?))
    }

    /// For what a power cut must not take: it is on the disk before it replaces an older file.
    pub fn finish_durably(self, bytes: &[u8]) -> Result<()> {
        self.finish_seeking(|writer| write_durably(writer, bytes))
    }

    /// The same, but it returns false and writes nothing if the name is taken.
    pub fn finish_new(self, bytes: &[u8]) -> Result<bool> {
        let file = self.written(disk::temporary, |writer| write_durably(writer, bytes))?;
        disk::persist_new(file, self.path).map_err(|error| failure(self.path, error.into()))
    }

    /// For a format whose header is filled in last.
    pub fn finish_seeking(
        self,
        write: impl FnOnce(&mut BufWriter<Temporary>) -> Result<()>,
    ) -> Result<()> {
        publish([Ready::File(
            self.written(disk::temporary, write)?,
            self.path.into(),
        )])
    }

    /// Writes it with no name, for [`publish`] to name along with others.
    pub fn prepare(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Ready> {
        if disk::is_stream(self.path) {
            self.written(disk::open_stream, |writer| write(writer))?;
            return Ok(Ready::Sent);
        }
        Ok(Ready::File(
            self.written(disk::temporary, |writer| write(writer))?,
            self.path.into(),
        ))
    }

    fn written(
        &self,
        open: fn(&Path) -> io::Result<Temporary>,
        write: impl FnOnce(&mut BufWriter<Temporary>) -> Result<()>,
    ) -> Result<Temporary> {
        let attempt = || {
            let mut writer = BufWriter::new(open(self.path)?);
            write(&mut writer)?;
            Ok(writer
                .into_inner()
                .map_err(io::IntoInnerError::into_error)?)
        };
        attempt().map_err(|error| failure(self.path, error))
    }
}

fn write_durably(writer: &mut BufWriter<Temporary>, bytes: &[u8]) -> Result<()> {
    writer.write_all(bytes)?;
    writer.flush()?;
    Ok(disk::sync(writer.get_ref())?)
}

/// It keeps only the cause's words, so that a broken pipe is not taken for standard output's, which is no failure.
fn failure(path: &Path, cause: anyhow::Error) -> anyhow::Error {
    anyhow!("cannot write {}: {cause:#}", path.display())
}

pub enum Ready {
    /// A whole file with no name yet, and the name that it is for.
    File(Temporary, PathBuf),
    /// It has gone down a pipe.
    Sent,
}

/// Files that belong together are all written before any replaces an older one.
pub fn publish(files: impl IntoIterator<Item = Ready>) -> Result<()> {
    files.into_iter().try_for_each(|ready| match ready {
        Ready::File(file, path) => {
            disk::persist(file, &path).map_err(|error| failure(&path, error.into()))
        }
        Ready::Sent => Ok(()),
    })
}

/// Records the program and the recipe in text chunks.
pub fn write_png<P: Pixel<Subpixel = u8>>(
    writer: &mut dyn Write,
    picture: &ImageBuffer<P, Vec<u8>>,
    recipe: &Recipe,
) -> Result<()> {
    let mut encoder = png::Encoder::new(writer, picture.width(), picture.height());
    encoder.set_color(if P::CHANNEL_COUNT == 4 {
        png::ColorType::Rgba
    } else {
        png::ColorType::Rgb
    });
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.add_text_chunk("Software".into(), PROGRAM.into())?;
    encoder.add_itxt_chunk("Recipe".into(), recipe.to_toml())?;
    let mut png = encoder.write_header()?;
    png.write_image_data(picture)?;
    Ok(png.finish()?)
}
