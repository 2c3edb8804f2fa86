//! What a command is going to write, checked before any work is done.

use super::arguments::{Arguments, Task};
use super::output;
use super::platform::disk;
use crate::recipe::InputError;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub enum Target<'a> {
    File(&'a Path),
    /// A file that may replace the save that was loaded.
    Save(&'a Path),
    Folder(&'a Path),
}

impl Task {
    fn targets(&self) -> Vec<Target<'_>> {
        match self {
            Self::Shot(shot) => shot.targets(),
            Self::Film(film) => vec![film.target()],
            Self::Simulate(simulate) => simulate.targets(),
            Self::Export(export) => vec![export.target()],
            Self::Gallery { output } => vec![Target::Folder(output)],
            Self::Check { plots } => plots.as_deref().map(Target::Folder).into_iter().collect(),
            Self::Chart { output, .. } | Self::Listen { output, .. } => vec![Target::File(output)],
            Self::Info | Self::Config | Self::Sun { .. } | Self::Bench { .. } => Vec::new(),
        }
    }
}

/// Refuses a target that cannot be written, that is named twice, or that is one of the command's inputs.
pub fn check(arguments: &Arguments) -> Result<(), InputError> {
    let mut taken: Vec<PathBuf> = Vec::new();
    for target in arguments.task.iter().flat_map(Task::targets) {
        let path = match target {
            Target::Folder(folder) => {
                let refuse = |error| InputError(format!("cannot write in the folder {}: {error}", folder.display()));
                disk::check_folder(folder).map_err(refuse)?;
                continue;
            }
            Target::File(path) | Target::Save(path) => path,
        };
        output::check_file(path)?;
        if disk::is_stream(path) {
            continue;
        }
        let identity = disk::identity(path);
        if taken.contains(&identity) {
            let path = path.display();
            return Err(InputError(format!("{path} is named for two outputs, but each needs a file of its own")));
        }
        if let Some(flag) = flag_that_reads(arguments, &identity, target) {
            let path = path.display();
            return Err(InputError(format!(
                "cannot write {path}: it is the file that {flag} reads; choose another name"
            )));
        }
        taken.push(identity);
    }
    Ok(())
}

fn flag_that_reads(arguments: &Arguments, identity: &Path, target: Target) -> Option<&'static str> {
    let Arguments { city, view, .. } = arguments;
    let inputs = [
        ("--commands", city.commands.as_deref()),
        ("--config", city.config.as_deref()),
        ("--person", view.figure_path()),
        ("--load", city.load.as_deref().filter(|_| !matches!(target, Target::Save(_)))),
    ];
    inputs.into_iter().find(|(_, path)| path.is_some_and(|path| disk::identity(path) == identity)).map(|(flag, _)| flag)
}
