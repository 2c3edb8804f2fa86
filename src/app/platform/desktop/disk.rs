//! Files and the standard streams.

pub use super::replace::{
    FolderLock, Temporary, check_file, check_folder, identity, is_stream, lock_folder, open_stream,
    persist, persist_new, sync, temporary,
};

use crate::app::platform::output;
use crate::app::platform::output::AtomicFile;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// As the name of an input, standard input.
pub const STANDARD_INPUT: &str = "-";

pub fn print(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

pub fn remark(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new(STANDARD_INPUT) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    })
}

pub fn make_folder(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(identity(folder))
}

/// Where the explorer puts its photos and exports.
pub fn own_folder() -> Result<PathBuf> {
    let folder = std::path::absolute(
        dirs::picture_dir().map_or(".".into(), |pictures| pictures.join("Isolario")),
    )?;
    output::make_folder(&folder)?;
    Ok(folder)
}

/// Writes under the first of the numbered names that is free, and returns that.
pub fn write_numbered(name: impl Fn(u32) -> PathBuf, bytes: &[u8]) -> Result<PathBuf> {
    let free = (1..).map(name).filter(|path| !path.exists());
    let mut attempts =
        free.map(|path| Ok(AtomicFile::at(&path).finish_new(bytes)?.then_some(path)));
    attempts
        .find_map(Result::transpose)
        .context("no name is free")?
}

/// Writes `isolario-0001.png`, or the first such name that is free, and returns what to tell the user.
pub fn keep_photo(png: &[u8]) -> Result<String> {
    let folder = own_folder()?;
    let path = write_numbered(
        |number| folder.join(format!("isolario-{number:04}.png")),
        png,
    )?;
    Ok(format!("Saved {}", path.display()))
}
