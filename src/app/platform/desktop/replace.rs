//! Puts a finished file in the place of whatever has its name, as a write in place would, but all
//! at once.
//!
//! Until then the file has no name at all, so nothing is left behind however the program ends.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// The longest chain of symbolic links that is followed, which is as long as Linux allows.
const MAX_LINKS: usize = 40;

pub type TempFile = File;
/// Holds the lock until it is dropped. It is None where a folder cannot be opened.
pub type FolderLock = Option<File>;

/// Whether it is a pipe or a device, which is written into and never replaced.
pub fn is_stream(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// Opens a pipe or a device for writing, which waits until a pipe has a reader.
pub fn open_stream(path: &Path) -> io::Result<File> {
    File::options().write(true).open(path)
}

/// Where a chain of symbolic links ends, whether or not there is a file yet.
fn follow_links(path: &Path) -> PathBuf {
    let target_of = |link: &PathBuf| Some(parent_folder(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), target_of)
        .take(MAX_LINKS)
        .last()
        .unwrap_or_default()
}

/// The folder that holds `path`, which is `.` for a bare name.
fn parent_folder(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// A path that is the same for every way of naming one file, even if the file does not exist yet.
pub fn canonical_path(path: &Path) -> PathBuf {
    let target = follow_links(path);
    if let Ok(canonical) = target.canonicalize() {
        return canonical;
    }
    match parent_folder(&target).canonicalize() {
        Ok(folder) => folder.join(target.file_name().unwrap_or_default()),
        Err(_) => target,
    }
}

/// Fails as writing the file would, but changes nothing.
pub fn check_file_writable(path: &Path) -> io::Result<()> {
    if is_stream(path) {
        return Ok(());
    }
    match File::options().write(true).open(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => temp_file_for(path).map(drop),
    }
}

/// Fails as making the folder and a file in it would, but changes nothing.
pub fn check_folder_writable(folder: &Path) -> io::Result<()> {
    match folder.metadata() {
        Ok(metadata) if metadata.is_dir() => tempfile::tempfile_in(folder).map(drop),
        Ok(_) => Err(io::Error::other("it is a file")),
        Err(error) if error.kind() == ErrorKind::NotFound && parent_folder(folder) != folder => {
            check_folder_writable(parent_folder(folder))
        }
        Err(error) => Err(error),
    }
}

/// Locks a folder, and fails if another process holds the lock. Windows and some network disks
/// cannot lock a folder, and go without.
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
pub fn temp_file_for(path: &Path) -> io::Result<TempFile> {
    if is_stream(path) {
        tempfile::tempfile()
    } else {
        tempfile::tempfile_in(parent_folder(&follow_links(path)))
    }
}

/// Waits until what has been written is on the disk.
pub fn sync(file: &TempFile) -> io::Result<()> {
    file.sync_all()
}

/// Gives a finished file its name, in place of any older file, whose owner and permissions it
/// takes. If the name is that of a pipe or a device, the contents are copied into that.
pub fn persist(file: TempFile, path: &Path) -> io::Result<()> {
    if is_stream(path) {
        return copy_contents(&file, &mut open_stream(path)?);
    }
    let target = follow_links(path);
    let named = give_hidden_name(&file, &target)?;
    if let Ok(old) = target.metadata() {
        copy_owner_and_permissions(named.path(), &old);
    }
    Ok(named.persist(&target)?)
}

/// Gives a finished file its name. Returns false, and changes nothing, if the name is taken. Of two
/// processes that try at once, one succeeds.
pub fn persist_if_absent(file: TempFile, path: &Path) -> io::Result<bool> {
    match give_hidden_name(&file, path)?.persist_noclobber(path) {
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(failure) => Err(failure.into()),
        Ok(()) => Ok(true),
    }
}

/// Gives a file a hidden name in the folder of `target`, since only a file with a name can be
/// renamed.
fn give_hidden_name(file: &File, target: &Path) -> io::Result<NamedTempFile<()>> {
    let mut builder = tempfile::Builder::new();
    let builder = builder.prefix(".isolario-");
    let folder = parent_folder(target);
    // Only Linux can give a name to a file that has none, and only on some disks. Elsewhere it is
    // copied.
    #[cfg(target_os = "linux")]
    if let Ok(linked) = builder.make_in(folder, |name| hard_link(file, name)) {
        return Ok(linked);
    }
    // Made like any new file, so that it gets the usual permissions and not private ones.
    let (mut duplicate, name) = builder
        .make_in(folder, |name| File::create_new(name))?
        .into_parts();
    copy_contents(file, &mut duplicate)?;
    duplicate.sync_all()?;
    Ok(NamedTempFile::from_parts((), name))
}

/// Gives an open file a name, through its entry in `/proc`.
#[cfg(target_os = "linux")]
fn hard_link(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    use std::os::fd::AsRawFd;
    let proc_path = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, proc_path, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

fn copy_contents(mut from: &File, to: &mut File) -> io::Result<()> {
    from.rewind()?;
    io::copy(&mut from, to).map(drop)
}

/// Gives a file the group, owner and permissions of an older one, as far as this user may: few can
/// give a file away, and some disks have no permissions.
fn copy_owner_and_permissions(path: &Path, old: &fs::Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, chown};
        chown(path, None, Some(old.gid())).ok();
        chown(path, Some(old.uid()), None).ok();
    }
    fs::set_permissions(path, old.permissions()).ok();
}
