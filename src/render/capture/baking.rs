//! Bakes a material into textures, with the same shaders that draw it.

use crate::camera::{Camera, Lens, PixelSize};
use crate::city::Pose;
use crate::export::{BakedTextures, WindowTextures};
use crate::mesh::{Material, Swatch, WALL_BLANK};
use crate::render::culling::lod::LodMetric;
use crate::render::culling::view::RenderView;
use crate::render::frame::PreparedFrame;
use crate::render::gl::gpu::{self, Sampling};
use crate::render::passes::offscreen::OffscreenTarget;
use crate::render::passes::render_pass::{BakedLayer, PassKind, RenderPass};
use crate::render::pipeline::FULL_DETAIL_PIXEL_M;
use crate::render::{
    DrawStats, Environment, Frame, Renderer, Scene, check_driver, max_texture_side,
};
use anyhow::Result;
use glam::{UVec2, Vec2};
use image::RgbImage;
use std::f32::consts::FRAC_PI_2;

impl Renderer {
    /// Bakes a swatch, which is a rectangle of one material, into textures for an export. Windows
    /// are lit, and grass is coloured, as in `environment`.
    pub fn bake_swatch(
        &mut self,
        swatch: &Swatch,
        environment: &Environment,
    ) -> Result<BakedTextures> {
        self.programs
            .prepare_baking(&self.context, self.quality, swatch.material)?;
        self.lighting.update_if_stale(&self.context, environment);

        let camera = camera_facing(swatch);
        let prepared = PreparedFrame {
            shade_gain: 1.0,
            scene: &Scene::from_lone_patch(&self.context, &swatch.to_patch()),
            frame: &Frame {
                camera,
                environment: *environment,
                live_world: None,
            },
            lod_metric: LodMetric {
                eye: camera.pose.position,
                pixel_size: PixelSize::ZERO,
            },
        };
        let shrink_to_fit = swatch
            .texels
            .max_element()
            .div_ceil(max_texture_side(&self.context));
        let full_size = swatch.texels / shrink_to_fit;
        let bake = |layer: BakedLayer, size: UVec2| self.bake_layer(prepared, swatch, layer, size);
        let has_windows = swatch.material == Material::Facade && swatch.flags & WALL_BLANK == 0;
        let textures = BakedTextures {
            color: bake(BakedLayer::BaseColor, full_size),
            windows: has_windows.then(|| WindowTextures {
                glow: bake(BakedLayer::Emission, full_size / 2),
                gloss: bake(BakedLayer::RoughnessAndMetalness, full_size / 2),
            }),
        };
        check_driver(&self.context)?;
        Ok(textures)
    }

    /// Draws one layer of a swatch, which is all that the prepared scene holds, and reads it back.
    fn bake_layer(
        &self,
        prepared: PreparedFrame,
        swatch: &Swatch,
        layer: BakedLayer,
        size: UVec2,
    ) -> RgbImage {
        let camera = &prepared.frame.camera;
        let projection = camera.view_projection(swatch.size_m.x / swatch.size_m.y);
        let view = RenderView::new(
            camera.pose.position,
            projection,
            Some(camera.pose.forward()),
        );
        let patches = prepared.scene.patches_in_view(&view, FULL_DETAIL_PIXEL_M);
        let mut pass = RenderPass {
            renderer: self,
            prepared,
            view: &view,
            viewport: gpu::full_viewport(size),
            kind: PassKind::Baking(layer),
            draw_stats: &mut DrawStats::default(),
        };
        let offscreen = OffscreenTarget::new::<[u8; 4]>(&self.context, size, Sampling::Nearest);
        offscreen.clear_and_draw(|| pass.draw_patches(&patches, swatch.material));

        let texels: Vec<[u8; 4]> = offscreen.color.as_color_target(None).read();
        let bytes = texels
            .iter()
            .flat_map(|&[red, green, blue, _]| [red, green, blue])
            .collect();
        RgbImage::from_vec(size.x, size.y, bytes).expect("there is a texel for each pixel")
    }
}

/// Returns an orthographic camera that looks straight at a swatch's centre, and spans its width.
fn camera_facing(swatch: &Swatch) -> Camera {
    Camera {
        pose: Pose {
            position: swatch.point_at(Vec2::splat(0.5)),
            yaw: FRAC_PI_2,
            pitch: if swatch.is_upright() { 0.0 } else { -FRAC_PI_2 },
        },
        lens: Lens::Orthographic {
            span_m: swatch.size_m.x,
        },
    }
}
