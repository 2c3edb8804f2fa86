//! The commands and their flags, checked as they are read.

use super::chart::ChartArgs;
use super::export::ExportArgs;
use super::film::FilmArgs;
use super::listen::ListenArgs;
use super::shot::ShotArgs;
use super::simulate::SimulateArgs;
use super::sun::SunArgs;
use crate::app::options::{CityOptions, PictureStyle, ViewOptions};
use crate::app::platform::output::ResultFormat;
use crate::recipe::InputError;
use clap::{Parser, Subcommand};
use std::path::PathBuf;

/// One seed becomes a living island city. With no command, opens the explorer.
#[derive(Parser)]
#[command(name = "isolario", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub task: Option<Task>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Print a line of JSON about each frame of the explorer, for tests
    #[arg(long, hide = true)]
    pub report: bool,
    #[command(flatten)]
    pub city: CityOptions,
    #[command(flatten)]
    pub view: ViewOptions,
}

#[derive(Subcommand)]
pub enum Task {
    /// Draw one picture, with no interface in it; needs no display
    Shot(ShotArgs),
    /// Draw numbered frames along the tour or a saved ride, from --at or --pose, or from a car with
    /// --mode drive; run it again to carry on
    Film(FilmArgs),
    /// Draw the standard views and a contact sheet; each chooses its own place, time and weather
    Gallery {
        /// The folder to write them in
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
    },
    /// Print the city's figures and places
    Info,
    /// Print the whole effective recipe as commented TOML
    Config,
    /// Compare the generator, the simulation and the renderer with closed forms
    Check {
        /// Draw the checks as SVG files in this folder
        #[arg(long, value_name = "DIR")]
        plots: Option<PathBuf>,
    },
    /// Run the traffic and the crowd without drawing
    Simulate(SimulateArgs),
    /// Print the sun's position, without refraction; by default at the recipe's site and moment
    Sun(SunArgs),
    /// Write the city for other programs; with --at and --radius, only part of it
    Export(ExportArgs),
    /// Draw the survey chart; with --at and --span, only part of it
    Chart(ChartArgs),
    /// Record what is heard at the view
    Listen(ListenArgs),
    /// Time a moving route at each viewpoint, beside stock three-d
    Bench {
        /// Frames for each view
        #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=100_000))]
        frames: u32,
    },
}

impl Arguments {
    /// Fails if `--style pixel` is given to a command that would draw in another style.
    pub fn check_style(&self) -> Result<(), InputError> {
        let draws_otherwise = matches!(
            self.task,
            Some(Task::Gallery { .. } | Task::Export(_) | Task::Chart(_) | Task::Bench { .. })
        );
        if draws_otherwise && self.view.style == Some(PictureStyle::Pixel) {
            return Err(InputError(
                "--style pixel is for shot, film and the explorer".into(),
            ));
        }
        Ok(())
    }

    pub fn result_format(&self) -> ResultFormat {
        if self.json {
            ResultFormat::Json
        } else {
            ResultFormat::Text
        }
    }
}
