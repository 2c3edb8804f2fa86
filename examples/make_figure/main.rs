//! Makes the crowd's rigged figure: `cargo run --example make_figure -- assets/figure.glb`.
//!
//! It is modelled in metres with x ahead, y to the left and z up, and turned to glTF's axes last.

mod body;
mod file;
mod loft;
mod motion;
mod skeleton;

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let path = std::env::args()
        .nth(1)
        .context("name the .glb file to write")?;
    let levels = [0, 1, 2].map(body::build_meshes);
    let bytes = file::encode_glb(&levels, &motion::CLIPS)?;
    Ok(std::fs::write(path, bytes)?)
}
