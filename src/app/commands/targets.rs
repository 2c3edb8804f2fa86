//! What a command is going to write, checked before any work is done.

use super::cli::{Arguments, Task};
use crate::app::platform::disk;
use crate::app::platform::output;
use crate::recipe::InputError;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub enum Target<'a> {
    File(&'a Path),
    /// A file that may replace the save that was loaded.
    Save(&'a Path),
    Folder(&'a Path),
    /// A folder that gets a recipe among its files.
    Scenario(&'a Path),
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
    let piped: Vec<&str> = inputs(arguments)
        .filter(|(_, path)| *path == Path::new("-"))
        .map(|(flag, _)| flag)
        .collect();
    if let [first, second, ..] = piped[..] {
        return Err(InputError(format!(
            "{first} and {second} cannot both read standard input"
        )));
    }
    let mut taken: Vec<PathBuf> = Vec::new();
    for target in arguments.task.iter().flat_map(Task::targets) {
        let path = match target {
            Target::Folder(folder) => {
                check_folder(folder)?;
                continue;
            }
            Target::Scenario(folder) => {
                check_folder(folder)?;
                spare_inputs(arguments, &folder.join("recipe.toml"), target)?;
                continue;
            }
            Target::File(path) | Target::Save(path) => path,
        };
        output::check_file(path)?;
        let identity = disk::identity(path);
        if identity == disk::identity(Path::new("/dev/stdout")) && path != Path::new("/dev/null") {
            output::give_up_standard_output();
        }
        if disk::is_stream(path) {
            continue;
        }
        if taken.contains(&identity) {
            let path = path.display();
            return Err(InputError(format!(
                "{path} is named for two outputs, but each needs a file of its own"
            )));
        }
        spare_inputs(arguments, path, target)?;
        taken.push(identity);
    }
    Ok(())
}

fn check_folder(folder: &Path) -> Result<(), InputError> {
    disk::check_folder(folder).map_err(|error| {
        InputError(format!(
            "cannot write in the folder {}: {error}",
            folder.display()
        ))
    })
}

/// Each with its flag.
fn inputs(arguments: &Arguments) -> impl Iterator<Item = (&'static str, &Path)> {
    let Arguments { city, view, .. } = arguments;
    let inputs = [
        ("--commands", city.commands.as_deref()),
        ("--config", city.config.as_deref()),
        ("--person", view.figure_path()),
        ("--load", city.load.as_deref()),
    ];
    inputs
        .into_iter()
        .filter_map(|(flag, path)| Some((flag, path?)))
}

fn spare_inputs(arguments: &Arguments, output: &Path, target: Target) -> Result<(), InputError> {
    let is_output = |input: &Path| {
        // The shell may have opened the very same file.
        let input = if input == Path::new("-") {
            Path::new("/dev/stdin")
        } else {
            input
        };
        disk::identity(input) == disk::identity(output)
    };
    let may_replace = |flag: &str| flag == "--load" && matches!(target, Target::Save(_));
    match inputs(arguments).find(|&(flag, input)| is_output(input) && !may_replace(flag)) {
        Some((flag, _)) => Err(InputError(format!(
            "cannot write {}: it is the file that {flag} reads; choose another name",
            output.display()
        ))),
        None => Ok(()),
    }
}
