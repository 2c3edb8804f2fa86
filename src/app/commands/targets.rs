//! What a command is going to write, checked before any work is done.

use super::cli::{Arguments, Task};
use crate::app::platform::{atomic_file, disk, output};
use crate::recipe::InputError;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub enum OutputTarget<'a> {
    File(&'a Path),
    /// A file that may replace the save that was loaded.
    Save(&'a Path),
    Folder(&'a Path),
    /// A folder that gets a `recipe.toml` among its files.
    SumoFolder(&'a Path),
}

/// A file that the command reads.
#[derive(Clone, Copy)]
struct InputFile<'a> {
    flag: &'static str,
    path: &'a Path,
    is_save: bool,
}

impl InputFile<'_> {
    fn is_standard_input(self) -> bool {
        self.path == Path::new(disk::STANDARD_INPUT)
    }

    /// Whether `other` names this very file. The shell may have opened it as standard input.
    fn is_same_file_as(self, other: &Path) -> bool {
        let path = if self.is_standard_input() {
            Path::new("/dev/stdin")
        } else {
            self.path
        };
        disk::canonical_path(path) == disk::canonical_path(other)
    }
}

impl Task {
    /// The files and folders that the command will write.
    fn output_targets(&self) -> Vec<OutputTarget<'_>> {
        match self {
            Self::Shot(shot) => shot.output_targets(),
            Self::Film(film) => vec![film.output_target()],
            Self::Simulate(simulate) => simulate.output_targets(),
            Self::Export(export) => vec![export.output_target()],
            Self::Gallery { output } => vec![OutputTarget::Folder(output)],
            Self::Check { plots: Some(plots) } => vec![OutputTarget::Folder(plots)],
            Self::Chart(chart) => vec![OutputTarget::File(&chart.output)],
            Self::Listen(listen) => vec![OutputTarget::File(&listen.output)],
            Self::Check { plots: None }
            | Self::Info
            | Self::Config
            | Self::Sun(_)
            | Self::Bench { .. } => Vec::new(),
        }
    }
}

/// Refuses an output that cannot be written, that is named twice, or that is one of the command's
/// inputs. If an output is standard output, the command's result is sent to standard error.
pub fn check_outputs(arguments: &Arguments) -> Result<(), InputError> {
    let inputs = input_files(arguments);
    check_standard_input_is_read_once(&inputs)?;
    let mut inputs_but_save = inputs.clone();
    inputs_but_save.retain(|input| !input.is_save);

    let mut earlier_outputs = Vec::new();
    for target in arguments.task.iter().flat_map(Task::output_targets) {
        match target {
            OutputTarget::File(path) => check_file(path, &inputs, &mut earlier_outputs)?,
            OutputTarget::Save(path) => check_file(path, &inputs_but_save, &mut earlier_outputs)?,
            OutputTarget::Folder(folder) => check_folder(folder)?,
            OutputTarget::SumoFolder(folder) => {
                check_folder(folder)?;
                check_is_no_input(&folder.join("recipe.toml"), &inputs)?;
            }
        }
    }
    Ok(())
}

/// The files that the flags name for reading.
fn input_files(arguments: &Arguments) -> Vec<InputFile<'_>> {
    let Arguments { city, view, .. } = arguments;
    let other_inputs = [
        ("--commands", city.commands.as_deref()),
        ("--config", city.config.as_deref()),
        ("--person", view.figure_path()),
    ];
    let mut inputs = Vec::new();
    for (flag, path) in other_inputs {
        inputs.extend(path.map(|path| InputFile {
            flag,
            path,
            is_save: false,
        }));
    }
    inputs.extend(city.load.as_deref().map(|path| InputFile {
        flag: "--load",
        path,
        is_save: true,
    }));
    inputs
}

fn check_standard_input_is_read_once(inputs: &[InputFile]) -> Result<(), InputError> {
    let mut readers = inputs.iter().filter(|input| input.is_standard_input());
    match (readers.next(), readers.next()) {
        (Some(first), Some(second)) => Err(InputError(format!(
            "{} and {} cannot both read standard input",
            first.flag, second.flag
        ))),
        _ => Ok(()),
    }
}

/// Checks one output file, and adds its canonical path to `earlier_outputs`. A pipe or a device
/// replaces nothing, so it may be named any number of times.
fn check_file(
    path: &Path,
    inputs: &[InputFile],
    earlier_outputs: &mut Vec<PathBuf>,
) -> Result<(), InputError> {
    atomic_file::check_writable(path)?;
    let canonical = disk::canonical_path(path);
    let is_stdout = canonical == disk::canonical_path(Path::new("/dev/stdout"));
    if is_stdout && path != Path::new("/dev/null") {
        output::reserve_stdout_for_file();
    }
    if disk::is_stream(path) {
        return Ok(());
    }
    if earlier_outputs.contains(&canonical) {
        return Err(InputError(format!(
            "{} is named for two outputs, but each needs a file of its own",
            path.display()
        )));
    }
    check_is_no_input(path, inputs)?;
    earlier_outputs.push(canonical);
    Ok(())
}

/// Refuses a folder that cannot be made or written in.
fn check_folder(folder: &Path) -> Result<(), InputError> {
    disk::check_folder_writable(folder).map_err(|error| {
        InputError(format!(
            "cannot write in the folder {}: {error}",
            folder.display()
        ))
    })
}

/// Refuses an output that would overwrite one of the inputs.
fn check_is_no_input(output: &Path, inputs: &[InputFile]) -> Result<(), InputError> {
    match inputs.iter().find(|input| input.is_same_file_as(output)) {
        Some(input) => Err(InputError(format!(
            "cannot write {}: it is the file that {} reads; choose another name",
            output.display(),
            input.flag
        ))),
        None => Ok(()),
    }
}
