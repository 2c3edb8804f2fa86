//! Files and the standard streams.

use crate::app::output::{self, Draft};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub type Temporary = tempfile::NamedTempFile;

pub fn print(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

pub fn remark(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

pub fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

pub fn make_folder(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)
}

/// A file that can be renamed to `path`.
pub fn temporary(path: &Path) -> io::Result<Temporary> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened like any new file, so that it gets the usual permissions and not private ones.
    tempfile::Builder::new().prefix(".isolario-").make_in(folder, |path| File::create_new(path))
}

pub fn sync(file: &Temporary) -> io::Result<()> {
    file.as_file().sync_all()
}

pub fn persist(file: Temporary, path: &Path) -> io::Result<()> {
    file.persist(path).map(drop).map_err(|error| error.error)
}

/// Where the explorer puts its photos and exports.
pub fn own_folder() -> Result<PathBuf> {
    let folder = std::path::absolute(dirs::picture_dir().map_or(".".into(), |pictures| pictures.join("Isolario")))?;
    output::make_folder(&folder)?;
    Ok(folder)
}

/// Writes `isolario-0001.png`, or the first such name that is free, and returns what to tell the user.
pub fn keep_photo(png: &[u8]) -> Result<String> {
    let (folder, mut number) = (own_folder()?, 1);
    let name = |number: u32| folder.join(format!("isolario-{number:04}.png"));
    let mut file = Draft::at(&name(number))
        .written(|writer| Ok(writer.write_all(png)?))
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    loop {
        match file.persist_noclobber(name(number)) {
            Ok(_) => return Ok(format!("Saved {}", name(number).display())),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                (file, number) = (taken.file, number + 1)
            }
            Err(other) => return Err(other.error).with_context(|| format!("cannot write {}", name(number).display())),
        }
    }
}
