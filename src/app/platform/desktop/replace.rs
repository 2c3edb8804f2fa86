//! Puts a finished file in the place of whatever has its name, as a write in place would, but all at once.
//!
//! Until then the file has no name at all, so nothing is left behind however the program ends.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub type Temporary = File;
/// Is held for as long as it lives.
pub type FolderLock = Option<File>;

/// Whether it is a pipe or a device, which is written into and never replaced.
pub fn is_stream(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Waits until a pipe has a reader.
pub fn open_stream(path: &Path) -> io::Result<File> {
    File::options().write(true).open(path)
}

/// Where a chain of symbolic links ends, whether or not there is a file yet.
fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), next)
        .take(MOST_LINKS)
        .last()
        .unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// The same for every way of naming one file.
pub fn identity(path: &Path) -> PathBuf {
    let target = follow_links(path);
    let by_folder = |_| {
        folder_of(&target)
            .canonicalize()
            .map(|folder| folder.join(target.file_name().unwrap_or_default()))
    };
    target.canonicalize().or_else(by_folder).unwrap_or(target)
}

/// Fails as writing the file would, but changes nothing.
pub fn check_file(path: &Path) -> io::Result<()> {
    if is_stream(path) {
        return Ok(());
    }
    match File::options().write(true).open(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => temporary(path).map(drop),
    }
}

/// Fails as making the folder and a file in it would, but changes nothing.
pub fn check_folder(folder: &Path) -> io::Result<()> {
    match folder.metadata() {
        Ok(found) if found.is_dir() => tempfile::tempfile_in(folder).map(drop),
        Ok(_) => Err(io::Error::other("it is a file")),
        Err(error) if error.kind() == ErrorKind::NotFound && folder_of(folder) != folder => {
            check_folder(folder_of(folder))
        }
        Err(error) => Err(error),
    }
}

/// Fails if another process holds it. Windows and some network disks cannot lock a folder, and go without.
pub fn lock_folder(folder: &Path) -> io::Result<FolderLock> {
    let Ok(handle) = File::open(folder) else {
        return Ok(None);
    };
    match handle.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another run is writing in it")),
        _ => Ok(Some(handle)),
    }
}

/// A file with no name, on the disk where `path` will be.
pub fn temporary(path: &Path) -> io::Result<Temporary> {
    if is_stream(path) {
        tempfile::tempfile()
    } else {
        tempfile::tempfile_in(folder_of(&follow_links(path)))
    }
}

pub fn sync(file: &Temporary) -> io::Result<()> {
    file.sync_all()
}

pub fn persist(file: Temporary, path: &Path) -> io::Result<()> {
    if is_stream(path) {
        return copy(&file, &mut open_stream(path)?);
    }
    let target = follow_links(path);
    let named = name_beside(&file, &target)?;
    if let Ok(old) = target.metadata() {
        take_over_access(named.path(), &old);
    }
    Ok(named.persist(&target)?)
}

/// Returns false, and changes nothing, if the name is taken. Of two processes that try at once, one succeeds.
pub fn persist_new(file: Temporary, path: &Path) -> io::Result<bool> {
    match name_beside(&file, path)?.persist_noclobber(path) {
        Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        result => Ok(result.map(|()| true)?),
    }
}

/// Only a file with a name can be renamed, so it gets a hidden one for a moment.
fn name_beside(file: &File, target: &Path) -> io::Result<NamedTempFile<()>> {
    let mut builder = tempfile::Builder::new();
    let builder = builder.prefix(".isolario-");
    let folder = folder_of(target);
    // Only Linux can give a name to a file that has none, and only on some disks. Elsewhere it is copied.
    #[cfg(target_os = "linux")]
    if let Ok(linked) = builder.make_in(folder, |name| link(file, name)) {
        return Ok(linked);
    }
    // Made like any new file, so that it gets the usual permissions and not private ones.
    let (mut twin, name) = builder
        .make_in(folder, |name| File::create_new(name))?
        .into_parts();
    copy(file, &mut twin)?;
    twin.sync_all()?;
    Ok(NamedTempFile::from_parts((), name))
}

#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    use std::os::fd::AsRawFd;
    Ok(linkat(
        CWD,
        format!("/proc/self/fd/{}", file.as_raw_fd()),
        CWD,
        name,
        AtFlags::SYMLINK_FOLLOW,
    )?)
}

fn copy(mut from: &File, to: &mut File) -> io::Result<()> {
    from.rewind()?;
    io::copy(&mut from, to).map(drop)
}

/// As far as this user may: few can give a file away, and some disks have no permissions.
fn take_over_access(path: &Path, old: &fs::Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, chown};
        chown(path, None, Some(old.gid())).ok();
        chown(path, Some(old.uid()), None).ok();
    }
    fs::set_permissions(path, old.permissions()).ok();
}
