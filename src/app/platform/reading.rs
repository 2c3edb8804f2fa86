//! The files that a user names, each read only up to a limit.

use super::disk;
use crate::mesh::figure::Figure;
use crate::recipe::{InputError, MAX_FILE_BYTES, Recipe};
use crate::world::MAX_SAVE_BYTES;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

struct FileSizeLimit {
    bytes: u64,
    /// The same size as an error message gives it.
    text: &'static str,
}

const TEXT_LIMIT: FileSizeLimit = FileSizeLimit {
    bytes: MAX_FILE_BYTES as u64,
    text: "1 MiB",
};
const FIGURE_LIMIT: FileSizeLimit = FileSizeLimit {
    bytes: 256 << 20,
    text: "256 MiB",
};
const SAVE_LIMIT: FileSizeLimit = FileSizeLimit {
    bytes: MAX_SAVE_BYTES,
    text: "2 GiB",
};

/// The figure of `--person`, with the file that it is from.
#[derive(Clone)]
pub struct FigureFile {
    pub path: PathBuf,
    pub figure: Arc<Figure>,
}

/// A function for `map_err` that puts the file's name before an error.
pub fn prefix_with_path(path: &Path) -> impl Fn(InputError) -> InputError {
    move |error| InputError(format!("{}: {error}", path.display()))
}

/// Reads a whole file or pipe, and refuses one that is over the limit.
fn read_limited(path: &Path, limit: FileSizeLimit) -> Result<Vec<u8>, InputError> {
    let too_long = || {
        InputError(format!(
            "the file is over {}, the most that it may be",
            limit.text
        ))
    };
    if path.metadata().is_ok_and(|file| file.len() > limit.bytes) {
        return Err(too_long());
    }
    // A pipe's length is not known beforehand, so one byte more than the limit is read.
    let mut bytes = Vec::new();
    disk::open_input(path)
        .and_then(|file| file.take(limit.bytes + 1).read_to_end(&mut bytes))
        .map_err(|error| InputError(error.to_string()))?;
    if bytes.len() as u64 > limit.bytes {
        return Err(too_long());
    }
    Ok(bytes)
}

/// Reads a glTF figure and bakes its animations, as a value parser for clap.
pub fn read_figure(path: PathBuf) -> Result<FigureFile, String> {
    let bytes = read_limited(&path, FIGURE_LIMIT).map_err(|error| error.to_string())?;
    let figure = Figure::from_gltf(&bytes).map_err(|error| format!("{error:#}"))?;
    Ok(FigureFile {
        path,
        figure: figure.into(),
    })
}

/// Reads a recipe in TOML. An error names the file.
pub fn read_recipe(path: &Path) -> Result<Recipe, InputError> {
    read_text(path)
        .and_then(|text| Recipe::from_toml(&text))
        .map_err(prefix_with_path(path))
}

/// Reads a recipe, a script or the settings as UTF-8, unless a byte order mark says otherwise.
pub fn read_text(path: &Path) -> Result<String, InputError> {
    let bytes = read_limited(path, TEXT_LIMIT)?;
    let (text, _encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        return Err(InputError(
            "the file is not in UTF-8; save it with that encoding".into(),
        ));
    }
    Ok(text.into())
}

pub fn read_save(path: &Path) -> Result<Vec<u8>, InputError> {
    read_limited(path, SAVE_LIMIT)
}
