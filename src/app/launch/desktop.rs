//! A process with arguments and an exit status.

use crate::app::commands::cli::Arguments;
use crate::recipe::InputError;
use clap::Parser;
use std::io;
use std::process::ExitCode;

/// The exit status when the user's input was at fault, and that of any other failure.
const EXIT_BAD_INPUT: u8 = 2;
const EXIT_FAILURE: u8 = 1;

/// Runs the program with the process's own arguments.
pub fn run() -> ExitCode {
    let Err(error) = super::run_command(Arguments::parse()) else {
        return ExitCode::SUCCESS;
    };
    // The reader of standard output may go away, as `head` does, and that is no failure.
    let io_error = error.downcast_ref::<io::Error>();
    if io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error:#}");
    if error.is::<InputError>() {
        ExitCode::from(EXIT_BAD_INPUT)
    } else {
        ExitCode::from(EXIT_FAILURE)
    }
}
