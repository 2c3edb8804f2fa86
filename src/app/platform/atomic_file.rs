//! Files that are written whole or not at all.

use super::disk::{self, TempFile};
use crate::recipe::InputError;
use anyhow::{Result, anyhow};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// A file that does not exist under its own name until it is complete. A pipe or a device gets its
/// bytes as they come.
pub struct AtomicFile<'a> {
    path: &'a Path,
}

/// A file that has been written in full, and waits for [`commit_all`].
pub enum PreparedFile {
    /// A file with no name yet, and the name that it is to get.
    Unnamed { file: TempFile, path: PathBuf },
    /// It has gone down a pipe, so there is nothing left to do.
    Streamed,
}

/// Refuses a name that no file can be written under, without changing anything.
pub fn check_writable(path: &Path) -> Result<(), InputError> {
    let error_for = |reason: &str| InputError(format!("cannot write {}: {reason}", path.display()));
    if path.is_dir() {
        return Err(error_for("it is a folder"));
    }
    // `Path` ignores a final `/` or `/.`, but the system does not.
    let path_bytes = path.as_os_str().as_encoded_bytes();
    let ends_in_file_name = path
        .file_name()
        .is_some_and(|name| path_bytes.ends_with(name.as_encoded_bytes()));
    if !ends_in_file_name {
        return Err(error_for(
            "that is the name of a folder, and a file's is needed",
        ));
    }
    disk::check_file_writable(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => error_for("its folder does not exist"),
        _ => error_for(&error.to_string()),
    })
}

impl<'a> AtomicFile<'a> {
    /// Refuses a wrong extension or a place that cannot be written, before any work is done.
    pub fn with_extension(path: &'a Path, extension: &str) -> Result<Self> {
        Self::with_any_extension(path, &[extension])
    }

    /// Refuses a name that has none of the extensions, or a place that cannot be written.
    pub fn with_any_extension(path: &'a Path, extensions: &[&str]) -> Result<Self> {
        check_writable(path)?;
        let file = Self { path };
        // A shell gives a pipe a name such as /dev/fd/63, which will do if there is only one
        // format.
        let needs_no_extension = extensions.len() == 1 && disk::is_stream(path);
        let has_extension = |extension: &&str| file.has_extension(extension);
        if needs_no_extension || extensions.iter().any(has_extension) {
            return Ok(file);
        }
        let endings = extensions.join(" or .");
        let path = path.display();
        Err(InputError(format!(
            "cannot write {path}: the name must end in .{endings}"
        ))
        .into())
    }

    /// For a name that the program has chosen, or that has been checked already.
    pub fn unchecked(path: &'a Path) -> Self {
        Self { path }
    }

    /// Whether the name has this extension, in any case. A link with no extension, such as
    /// `/dev/stdout`, goes by the file that it leads to.
    pub fn has_extension(&self, extension: &str) -> bool {
        let target = disk::canonical_path(self.path);
        let actual = self.path.extension().or(target.extension());
        actual.is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
    }

    /// Lets `write` write the contents, and then gives the file its name.
    pub fn write_with(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        commit_all([self.prepare(write)?])
    }

    pub fn write_text(self, text: &str) -> Result<()> {
        self.write_with(|writer| Ok(writer.write_all(text.as_bytes())?))
    }

    /// Writes what a power cut must not take: it is on the disk before it replaces an older file.
    pub fn write_durably(self, bytes: &[u8]) -> Result<()> {
        self.write_seekable(|writer| write_and_sync(writer, bytes))
    }

    /// Writes durably if the name is free. Returns false, and writes nothing, if it is taken.
    pub fn write_if_absent(self, bytes: &[u8]) -> Result<bool> {
        let file =
            self.open_and_write(disk::temp_file_for, |writer| write_and_sync(writer, bytes))?;
        disk::persist_if_absent(file, self.path)
            .map_err(|error| write_error(self.path, error.into()))
    }

    /// Like [`Self::write_with`], for a format whose header is filled in last. Even a pipe gets
    /// nothing until the file is complete.
    pub fn write_seekable(
        self,
        write: impl FnOnce(&mut BufWriter<TempFile>) -> Result<()>,
    ) -> Result<()> {
        let file = self.open_and_write(disk::temp_file_for, write)?;
        let path = self.path.into();
        commit_all([PreparedFile::Unnamed { file, path }])
    }

    /// Writes the file with no name, for [`commit_all`] to name along with others.
    pub fn prepare(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<PreparedFile> {
        if disk::is_stream(self.path) {
            self.open_and_write(disk::open_stream, |writer| write(writer))?;
            return Ok(PreparedFile::Streamed);
        }
        let file = self.open_and_write(disk::temp_file_for, |writer| write(writer))?;
        let path = self.path.into();
        Ok(PreparedFile::Unnamed { file, path })
    }

    /// Opens a file with `open`, lets `write` fill it through a buffer, and returns it flushed.
    fn open_and_write(
        &self,
        open: fn(&Path) -> io::Result<TempFile>,
        write: impl FnOnce(&mut BufWriter<TempFile>) -> Result<()>,
    ) -> Result<TempFile> {
        let attempt = || {
            let mut writer = BufWriter::new(open(self.path)?);
            write(&mut writer)?;
            let flushed = writer.into_inner();
            Ok(flushed.map_err(io::IntoInnerError::into_error)?)
        };
        attempt().map_err(|error| write_error(self.path, error))
    }
}

/// Writes the bytes, and waits until they are on the disk.
fn write_and_sync(writer: &mut BufWriter<TempFile>, bytes: &[u8]) -> Result<()> {
    writer.write_all(bytes)?;
    writer.flush()?;
    Ok(disk::sync(writer.get_ref())?)
}

/// An error that names the file. It keeps only the text of its cause, so that a broken pipe is not
/// taken for that of standard output, which is no failure.
fn write_error(path: &Path, cause: anyhow::Error) -> anyhow::Error {
    anyhow!("cannot write {}: {cause:#}", path.display())
}

/// Gives prepared files their names, in order. Files that belong together are thus all written
/// before any replaces an older one.
pub fn commit_all(files: impl IntoIterator<Item = PreparedFile>) -> Result<()> {
    for prepared in files {
        if let PreparedFile::Unnamed { file, path } = prepared {
            disk::persist(file, &path).map_err(|error| write_error(&path, error.into()))?;
        }
    }
    Ok(())
}
