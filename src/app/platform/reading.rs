//! The files that a user names, each read only up to a limit.

use super::disk;
use crate::mesh::figure::Figure;
use crate::recipe::{InputError, MAX_FILE_BYTES, Recipe};
use crate::world::MAX_SAVE_BYTES;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_FIGURE_BYTES: u64 = 256 << 20;

/// Puts the file's name before an error.
pub fn within(path: &Path) -> impl Fn(InputError) -> InputError {
    move |error| InputError(format!("{}: {error}", path.display()))
}

/// `most_text` is `most_bytes` in words.
fn read_bytes(path: &Path, most_bytes: u64, most_text: &str) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    // A file's length is known beforehand, but a pipe's is not.
    let is_too_long = path.metadata().is_ok_and(|file| file.len() > most_bytes) || {
        let read =
            disk::open(path).and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes));
        read.map_err(|error| InputError(error.to_string()))? as u64 > most_bytes
    };
    if is_too_long {
        Err(InputError(format!(
            "the file is over {most_text}, the most that it may be"
        )))
    } else {
        Ok(bytes)
    }
}

#[derive(Clone)]
pub struct FigureFile {
    pub path: PathBuf,
    pub figure: Arc<Figure>,
}

pub fn read_figure(path: PathBuf) -> Result<FigureFile, String> {
    let bytes =
        read_bytes(&path, MAX_FIGURE_BYTES, "256 MiB").map_err(|error| error.to_string())?;
    let figure = Figure::bake(&bytes).map_err(|error| format!("{error:#}"))?;
    Ok(FigureFile {
        path,
        figure: figure.into(),
    })
}

pub fn read_recipe(path: &Path) -> Result<Recipe, InputError> {
    read_text(path)
        .and_then(|text| Recipe::from_toml(&text))
        .map_err(within(path))
}

/// A recipe, a script or the settings.
pub fn read_text(path: &Path) -> Result<String, InputError> {
    match encoding_rs::UTF_8.decode(&read_bytes(path, MAX_FILE_BYTES as u64, "1 MiB")?) {
        (text, _, false) => Ok(text.into()),
        _ => Err(InputError(
            "the file is not in UTF-8; save it with that encoding".into(),
        )),
    }
}

pub fn read_save(path: &Path) -> Result<Vec<u8>, InputError> {
    read_bytes(path, MAX_SAVE_BYTES, "2 GiB")
}
