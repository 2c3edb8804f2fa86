//! A disk in memory, for the commands that a worker runs: it reads the one save, and gathers what
//! is written. It has no folders, links or pipes, so most of its functions have nothing to do.

use super::page;
use anyhow::Result;
use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

/// The name of an input file that stands for standard input.
pub const STANDARD_INPUT: &str = "-";

pub type TempFile = Cursor<Vec<u8>>;
pub struct FolderLock;

pub struct WrittenFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

thread_local! {
    static WRITTEN_FILES: RefCell<Vec<WrittenFile>> = RefCell::default();
}

/// Takes the files that have been written so far, in the order in which they were finished.
pub fn take_written_files() -> Vec<WrittenFile> {
    WRITTEN_FILES.take()
}

pub fn print_line(line: &str) -> io::Result<()> {
    page::print_line(line);
    Ok(())
}

pub fn write_stderr(text: &str) {
    page::post_stderr_line(text);
}

/// Opens the worker's save, whatever the name.
pub fn open_input(_: &Path) -> io::Result<TempFile> {
    Ok(Cursor::new(page::worker_save()))
}

pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn canonical_path(path: &Path) -> PathBuf {
    path.into()
}

pub fn is_stream(_: &Path) -> bool {
    false
}

pub fn open_stream(_: &Path) -> io::Result<TempFile> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn check_file_writable(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn check_folder_writable(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn lock_folder(_: &Path) -> io::Result<FolderLock> {
    Ok(FolderLock)
}

pub fn temp_file_for(_: &Path) -> io::Result<TempFile> {
    Ok(TempFile::default())
}

pub fn sync(_: &TempFile) -> io::Result<()> {
    Ok(())
}

/// Adds a finished file to those that [`take_written_files`] gives.
pub fn persist(file: TempFile, path: &Path) -> io::Result<()> {
    let written = WrittenFile {
        path: path.into(),
        bytes: file.into_inner(),
    };
    WRITTEN_FILES.with_borrow_mut(|files| files.push(written));
    Ok(())
}

/// Always writes the file and returns true: the disk starts empty, so every name is free.
pub fn persist_if_absent(file: TempFile, path: &Path) -> io::Result<bool> {
    persist(file, path).map(|()| true)
}

/// Downloads a photo, and returns the notice for the user. The browser numbers names that are
/// taken.
pub fn save_photo(png: &[u8]) -> Result<String> {
    page::download("isolario.png", png);
    Ok("Downloaded isolario.png".into())
}
