//! Makes the crowd's rigged figure: `cargo run --example make_figure assets`.
//!
//! `figure.glb` has its three levels of detail and its clips. `figure_close.glb` has the finer mesh
//! that is drawn within a few metres, on the same skeleton.
//!
//! It is modelled in metres with x ahead, y to the left and z up, and turned to glTF's axes last.

mod accessories;
mod body;
mod file;
mod head;
mod loft;
mod motion;
mod occlusion;
mod skeleton;
mod surface;

use anyhow::{Context, Result};
use std::path::PathBuf;
use surface::{FigureBuilder, Level, MeshesByMaterial};

fn build_meshes(level: Level) -> MeshesByMaterial {
    let mut figure = FigureBuilder::new(level);
    body::add_body(&mut figure);
    head::add_head(&mut figure);
    if level != Level::Far {
        accessories::add_accessories(&mut figure);
    }
    let mut meshes = figure.meshes;
    if level == Level::Close {
        occlusion::bake(&mut meshes);
    }
    meshes
}

fn main() -> Result<()> {
    let folder = std::env::args().nth(1);
    let folder = PathBuf::from(folder.context("name the folder to write to")?);
    let levels = [Level::Near, Level::Middle, Level::Far].map(build_meshes);
    let figure = file::encode_glb(&levels, &motion::CLIPS)?;
    std::fs::write(folder.join("figure.glb"), figure)?;
    let close_up = file::encode_glb(&[build_meshes(Level::Close)], &[])?;
    Ok(std::fs::write(folder.join("figure_close.glb"), close_up)?)
}
