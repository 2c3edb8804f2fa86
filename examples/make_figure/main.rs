//! Makes the crowd's rigged figure: `cargo run --example make_figure -- assets/figure.glb`.
//!
//! It is modelled in metres with x ahead, y to the left and z up, and turned to glTF's axes last.

mod body;
mod file;
mod motion;
mod skeleton;

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let path = std::env::args()
        .nth(1)
        .context("name the .glb file to write")?;
    let levels = [0, 1, 2].map(body::pieces);
    let clips = [
        ("walk", 1.05, motion::walk as motion::Clip),
        ("idle", 5.0, motion::idle),
        ("jog", 0.75, motion::jog),
        ("ride", 1.0, motion::ride),
    ];
    Ok(std::fs::write(path, file::glb(&levels, &clips)?)?)
}
