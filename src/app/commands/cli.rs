//! The commands and their flags, checked as they are read.

use super::export::Export;
use super::film::Film;
use super::shot::Shot;
use super::simulate::Simulate;
use crate::app::options::values::{number, utc};
use crate::app::options::{CityOptions, ViewOptions};
use crate::audio::Style;
use crate::chart::Layer;
use chrono::NaiveDateTime;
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
    Shot(Shot),
    /// Draw numbered frames along the tour or a saved ride, from --at or --pose, or from a car with --mode drive; run it again to carry on
    Film(Film),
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
    Simulate(Simulate),
    /// Print the sun's position, without refraction; by default at the recipe's site and moment
    Sun {
        /// North is positive
        #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = number("the latitude", -90.0, 90.0))]
        latitude: Option<f32>,
        /// East is positive
        #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = number("the longitude", -180.0, 180.0))]
        longitude: Option<f32>,
        /// The moment, such as 2026-04-27T12:00:00Z
        #[arg(long, value_name = "RFC3339", value_parser = utc)]
        utc: Option<NaiveDateTime>,
    },
    /// Write the city for other programs; with --at and --radius, only part of it
    Export(Export),
    /// Draw the survey chart; with --at and --span, only part of it
    Chart {
        /// The file to write
        #[arg(short, long, value_name = "FILE.svg|FILE.png")]
        output: PathBuf,
        /// Tint the buildings or the roads
        #[arg(long, ignore_case = true)]
        overlay: Option<Layer>,
    },
    /// Record what is heard at the view
    Listen {
        /// The WAV file to write
        #[arg(short, long, value_name = "FILE.wav")]
        output: PathBuf,
        /// How long to record
        #[arg(long, value_name = "N", default_value = "10", allow_hyphen_values = true, value_parser = number("the time", 0.1, 3600.0))]
        seconds: f32,
        /// The style of the music
        #[arg(long, ignore_case = true, default_value = "drift")]
        music: Style,
    },
    /// Time a moving route at each viewpoint, beside stock three-d
    Bench {
        /// Frames for each view
        #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=100_000))]
        frames: u32,
    },
}
