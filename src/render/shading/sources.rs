//! The GLSL files in `shaders/`, and their `#include` lines.
//!
//! The files are compiled into the program. A development build with the `internals` feature reads
//! them from the checkout instead, so that a change to a shader shows without a rebuild.

use anyhow::{Context as _, Result};
use std::borrow::Cow;

macro_rules! shader_files {
    ($($path:literal,)*) => {
        const PATHS: &[&str] = &[$($path,)*];

        #[cfg(not(all(feature = "internals", debug_assertions)))]
        fn read_file(index: usize) -> Result<Cow<'static, str>> {
            const TEXTS: &[&str] = &[$(include_str!(concat!("../../../shaders/", $path)),)*];
            Ok(TEXTS[index].into())
        }
    };
}

shader_files! {
    "common/environment.glsl",
    "common/math.glsl",
    "common/noise.glsl",
    "common/srgb.glsl",
    "common/surface.glsl",
    "common/tone_mapping.glsl",
    "common/varyings.glsl",
    "common/view.glsl",
    "common/wind.glsl",
    "facade/bay.glsl",
    "facade/cafe.glsl",
    "facade/choose_style.glsl",
    "facade/facade.frag",
    "facade/facade_distant.frag",
    "facade/facade_low.frag",
    "facade/goods.glsl",
    "facade/interior_mapping.glsl",
    "facade/room.glsl",
    "facade/room_lights.glsl",
    "facade/shop.glsl",
    "facade/style.glsl",
    "facade/wall.glsl",
    "facade/wear.glsl",
    "ids/encoding.glsl",
    "ids/ids.frag",
    "interior/linings.glsl",
    "interior/pictures.glsl",
    "interior/room.frag",
    "light/ambient.glsl",
    "light/carriage.glsl",
    "light/ground_maps.glsl",
    "light/haze.glsl",
    "light/indoors.glsl",
    "light/neighbours.glsl",
    "light/planar_reflection.glsl",
    "light/probe.glsl",
    "light/shade.glsl",
    "light/shadow_caster.frag",
    "light/shadows.glsl",
    "light/sky.glsl",
    "light/surroundings.glsl",
    "screen/bloom.frag",
    "screen/depth.glsl",
    "screen/lens_blur.frag",
    "screen/markup.frag",
    "screen/occlusion.frag",
    "screen/pixel_blocks.frag",
    "screen/present.frag",
    "screen/reflection_blur.frag",
    "screen/screen.vert",
    "screen/sunbeams.glsl",
    "surface/cabin.glsl",
    "surface/clothes.glsl",
    "surface/country.glsl",
    "surface/cutaway.glsl",
    "surface/decal.frag",
    "surface/distant.frag",
    "surface/face.glsl",
    "surface/finishes.glsl",
    "surface/ground.frag",
    "surface/leaves.frag",
    "surface/number_plate.glsl",
    "surface/road.frag",
    "surface/seasons.glsl",
    "surface/solid.frag",
    "surface/upholstery.glsl",
    "surface/wardrobe.glsl",
    "surface/water.frag",
    "vertex/attributes.glsl",
    "vertex/figure.glsl",
    "vertex/fixed.glsl",
    "vertex/lighting.glsl",
    "vertex/model.glsl",
    "vertex/particles.glsl",
    "vertex/surface.vert",
    "weather/clouds.glsl",
    "weather/precipitation.frag",
    "weather/precipitation.vert",
    "weather/sky.frag",
    "weather/wetness.glsl",
}

#[cfg(all(feature = "internals", debug_assertions))]
fn read_file(index: usize) -> Result<Cow<'static, str>> {
    let path = format!("{}/shaders/{}", env!("CARGO_MANIFEST_DIR"), PATHS[index]);
    let text = std::fs::read_to_string(&path).with_context(|| format!("could not read {path}"))?;
    Ok(text.into())
}

/// The text of one stage of a program, while it is put together.
pub struct StageSource {
    text: String,
    included: Vec<usize>,
}

impl StageSource {
    /// Begins with `header`: the `#define`s and constants that every file may use.
    pub fn new(header: String) -> Self {
        Self {
            text: header,
            included: Vec::new(),
        }
    }

    /// Appends a file unless it is there already, with each file that it includes in the place of
    /// that `#include` line. An `#include` is followed even inside an `#if`.
    ///
    /// Comments are left out, because some drivers refuse a character outside GLSL's own set even
    /// there.
    pub fn include(&mut self, path: &str) -> Result<()> {
        let index = PATHS
            .iter()
            .position(|known| *known == path)
            .with_context(|| format!("shaders/{path} is not listed in {}", file!()))?;
        if self.included.contains(&index) {
            return Ok(());
        }
        self.included.push(index);
        for line in read_file(index)?.lines() {
            let code = line.split_once("//").map_or(line, |(code, _comment)| code);
            if let Some(quoted_path) = code.strip_prefix("#include") {
                self.include(quoted_path.trim().trim_matches('"'))?;
            } else {
                self.text.push_str(code);
                self.text.push('\n');
            }
        }
        Ok(())
    }

    pub fn into_text(self) -> String {
        self.text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs::read_dir;

    #[test]
    fn the_list_names_every_file_in_the_folder() {
        let mut on_disk = Vec::new();
        for folder in read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders")).unwrap() {
            let folder = folder.unwrap();
            for file in read_dir(folder.path()).unwrap() {
                let file_name = file.unwrap().file_name();
                on_disk.push(format!(
                    "{}/{}",
                    folder.file_name().display(),
                    file_name.display()
                ));
            }
        }
        on_disk.sort();
        assert_eq!(on_disk, PATHS);
    }

    #[test]
    fn a_file_that_is_included_twice_is_there_once_and_before_its_first_use() {
        let mut source = StageSource::new(String::new());
        source.include("facade/facade.frag").unwrap();
        let text = source.into_text();
        assert_eq!(text.matches("struct Surface").count(), 1);
        assert!(text.find("struct Surface") < text.find("inout Surface"));
        assert!(!text.contains("#include") && !text.contains("//"));
    }
}
