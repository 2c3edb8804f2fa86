//! Bakes a material into textures, with the same shaders that draw it.

use crate::camera::{Camera, Lens};
use crate::city::Pose;
use crate::export::Sheets;
use crate::mesh::{Material, Swatch};
use crate::render::culling::view::{LodMetric, View};
use crate::render::gl::gpu;
use crate::render::gl::gpu::Sampling;
use crate::render::passes::frame_buffers::OffscreenTarget;
use crate::render::passes::pass::{Pass, PassKind};
use crate::render::shading::lighting::Lighting;
use crate::render::{Ambience, DrawStats, Renderer, Scene, check_driver, max_texture_side};
use anyhow::Result;
use glam::Vec2;
use image::RgbImage;
use std::f32::consts::FRAC_PI_2;

impl Renderer {
    /// Windows are lit, and grass is coloured, as at the ambience's moment.
    pub fn bake(&mut self, swatch: &Swatch, ambience: &Ambience) -> Result<Sheets> {
        self.programs
            .prepare_baking(&self.context, self.quality, swatch.material)?;
        if self.lighting.is_stale(ambience) {
            self.lighting = Lighting::new(&self.context, ambience);
        }
        let scene = Scene::specimen(&self.context, &swatch.patch());
        let pitch = if swatch.is_upright() { 0.0 } else { -FRAC_PI_2 };
        let pose = Pose {
            position: swatch.point(Vec2::splat(0.5)),
            yaw: FRAC_PI_2,
            pitch,
        };
        let projection = Camera {
            pose,
            lens: Lens::Parallel {
                span_m: swatch.size_m.x,
            },
        }
        .projection(swatch.size_m.x / swatch.size_m.y);
        let view = &View::new(pose.position, projection, Some(pose.forward()));
        let lod_metric = LodMetric {
            eye: pose.position,
            pixel: Vec2::ZERO,
        };
        let excess = swatch
            .texels
            .max_element()
            .div_ceil(max_texture_side(&self.context));
        let sheet = |layer: i32, shrink: u32| {
            let size = swatch.texels / excess / shrink;
            let offscreen = OffscreenTarget::new::<[u8; 4]>(&self.context, size, Sampling::Exact);
            let draw_stats = &mut DrawStats::default();
            let viewport = gpu::viewport(size);
            let purpose = PassKind::Baking(layer);
            let mut pass = Pass {
                renderer: self,
                scene: &scene,
                ambience,
                view,
                lod_metric,
                viewport,
                purpose,
                draw_stats,
            };
            offscreen.expose(|| pass.patches(&scene.patches(view, 0.0), swatch.material));
            let texels: Vec<[u8; 4]> = offscreen.color.as_color_target(None).read();
            let bytes = texels
                .iter()
                .flat_map(|&[red, green, blue, _]| [red, green, blue])
                .collect();
            RgbImage::from_vec(size.x, size.y, bytes).expect("there is a texel for each pixel")
        };
        let has_windows =
            swatch.material == Material::Facade && swatch.flags & crate::mesh::BLANK == 0;
        let sheets = Sheets {
            color: sheet(0, 1),
            glow_and_gloss: has_windows.then(|| [sheet(1, 2), sheet(2, 2)]),
        };
        check_driver(&self.context)?;
        Ok(sheets)
    }
}
