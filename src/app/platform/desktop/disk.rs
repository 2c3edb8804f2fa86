//! Files and the standard streams.

pub use super::replace::{
    FolderLock, TempFile, canonical_path, check_file_writable, check_folder_writable, is_stream,
    lock_folder, open_stream, persist, persist_if_absent, sync, temp_file_for,
};

use crate::app::platform::atomic_file::AtomicFile;
use crate::app::platform::output;
use anyhow::{Result, bail};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// The name of an input file that stands for standard input.
pub const STANDARD_INPUT: &str = "-";

/// Prints a line on standard output. Unlike `println!`, it does not panic if the reader has gone.
pub fn print_line(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

/// Writes to standard error, with no newline added, and ignores a failure.
pub fn write_stderr(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

/// Opens a file for reading, or standard input for [`STANDARD_INPUT`].
pub fn open_input(path: &Path) -> io::Result<Box<dyn Read>> {
    if path == Path::new(STANDARD_INPUT) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path)?))
}

/// Makes a folder and its parents. If the name is a symbolic link, it makes the link's target.
pub fn make_folder(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(canonical_path(folder))
}

/// Makes the folder where the explorer puts its photos and exports, and returns its absolute path.
pub fn make_exports_folder() -> Result<PathBuf> {
    let folder = dirs::picture_dir().map_or(".".into(), |pictures| pictures.join("Isolario"));
    let folder = std::path::absolute(folder)?;
    output::make_folder(&folder)?;
    Ok(folder)
}

/// Writes a file under the first free one of the paths for 1, 2, 3 and so on, and returns that.
pub fn write_numbered(path_for: impl Fn(u32) -> PathBuf, bytes: &[u8]) -> Result<PathBuf> {
    for path in (1..).map(path_for) {
        // Another process may take the name between the test and the write.
        if !path.exists() && AtomicFile::unchecked(&path).write_if_absent(bytes)? {
            return Ok(path);
        }
    }
    bail!("no name is free")
}

/// Writes `isolario-0001.png`, or the first such name that is free, and returns the notice for the
/// user.
pub fn save_photo(png: &[u8]) -> Result<String> {
    let folder = make_exports_folder()?;
    let path_for = |number: u32| folder.join(format!("isolario-{number:04}.png"));
    let path = write_numbered(path_for, png)?;
    Ok(format!("Saved {}", path.display()))
}
