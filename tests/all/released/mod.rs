//! What was released keeps working. These tests may grow with each release, but nothing in them is
//! ever taken back.

mod api;
mod commands;
mod stored;

use std::path::{Path, PathBuf};

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/data/released")
        .join(name)
}
