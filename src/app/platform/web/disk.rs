//! A disk in memory, for the commands that a worker runs: it reads the one save, and gathers what is written.

use super::page;
use anyhow::Result;
use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

pub type Temporary = Cursor<Vec<u8>>;
pub struct FolderLock;

thread_local! {
    pub static WRITTEN: RefCell<Vec<(PathBuf, Vec<u8>)>> = RefCell::default();
}

pub fn print(line: &str) -> io::Result<()> {
    page::print(line);
    Ok(())
}

pub fn remark(text: &str) {
    page::remark(text);
}

pub fn open(_: &Path) -> io::Result<Temporary> {
    Ok(Cursor::new(page::ordered_save()))
}

pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn identity(path: &Path) -> PathBuf {
    path.into()
}

pub fn is_stream(_: &Path) -> bool {
    false
}

pub fn open_stream(_: &Path) -> io::Result<Temporary> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn check_file(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn check_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn lock_folder(_: &Path) -> io::Result<FolderLock> {
    Ok(FolderLock)
}

pub fn temporary(_: &Path) -> io::Result<Temporary> {
    Ok(Temporary::default())
}

pub fn sync(_: &Temporary) -> io::Result<()> {
    Ok(())
}

pub fn persist(file: Temporary, path: &Path) -> io::Result<()> {
    WRITTEN.with_borrow_mut(|files| files.push((path.into(), file.into_inner())));
    Ok(())
}

/// The disk starts empty, so every name is free.
pub fn persist_new(file: Temporary, path: &Path) -> io::Result<bool> {
    persist(file, path).map(|()| true)
}

/// Returns what to tell the user. The browser numbers names that are taken.
pub fn keep_photo(png: &[u8]) -> Result<String> {
    page::download("isolario.png", png);
    Ok("Downloaded isolario.png".into())
}
