//! Culling and levels of detail save work, and do not show.

use super::{SIZE, frame_at, frame_from, world_at, world_with};
use crate::app::Graphics;
use crate::camera::PixelSize;
use crate::city::{Pose, VIEWPOINT_NAMES};
use crate::mesh::Detail;
use crate::render::capture::ids::IdTexel;
use crate::render::culling::lod::LodMetric;
use crate::render::frame::PreparedFrame;
use crate::render::gl::gpu::{self, Sampling};
use crate::render::passes::offscreen::OffscreenTarget;
use crate::render::passes::render_pass::{PassKind, RenderPass};
use crate::render::pipeline::FULL_DETAIL_PIXEL_M;
use crate::render::scene::geometry::DrawMode;
use crate::render::{DrawStats, Frame, Quality, Renderer, Scene};
use glam::Vec3;

#[derive(Clone, Copy, PartialEq)]
enum Culling {
    FrustumOnly,
    /// By the horizon too, and by the sample grid where faces are culled one by one.
    Full,
}

struct DrawnIds {
    pixels: Vec<IdTexel>,
    /// How many were sent to the driver.
    triangles: u64,
}

/// Draws the id buffer of all that stands still, in the detail of a picture three times as large.
fn draw_static_ids(
    renderer: &mut Renderer,
    scene: &mut Scene,
    frame: &Frame,
    culling: Culling,
) -> DrawnIds {
    let mut view = frame.full_view(SIZE);
    let lod_metric = renderer.lod_metric(&frame.camera, SIZE * 3);
    scene.stream_detail(&renderer.context, &view, lod_metric, &|| true);
    view.sample_grid = (culling == Culling::Full).then_some(SIZE.as_vec2());
    let patches = match culling {
        Culling::Full => scene.cull_with_horizon(&mut view, FULL_DETAIL_PIXEL_M),
        Culling::FrustumOnly => scene.patches_in_view(&view, FULL_DETAIL_PIXEL_M),
    };
    renderer
        .models
        .gather_visible(scene, None, &view, lod_metric, FULL_DETAIL_PIXEL_M);
    let id_buffer = OffscreenTarget::new::<IdTexel>(&renderer.context, SIZE, Sampling::Nearest);
    let mut draw_stats = DrawStats::default();
    let mut pass = RenderPass {
        renderer,
        prepared: PreparedFrame {
            shade_gain: 1.0,
            scene,
            frame,
            lod_metric,
        },
        view: &view,
        viewport: gpu::full_viewport(SIZE),
        kind: PassKind::Ids,
        draw_stats: &mut draw_stats,
    };
    id_buffer.clear_and_draw(|| pass.draw_opaque(&patches));
    let pixels = id_buffer.color.as_color_target(None).read();
    DrawnIds {
        pixels,
        triangles: draw_stats.triangles,
    }
}

#[test]
fn culling_spares_most_triangles_and_changes_at_most_a_few_pixels() {
    let graphics = Graphics::off_screen().unwrap();
    let mut renderer = Renderer::new(&graphics.context, Quality::Low).unwrap();
    let mut all_triangles = 0;
    let mut sent_triangles = 0;
    for seed in ["1", "2", "3"] {
        let world = world_with(&[
            ("seed", seed),
            ("scale", "0.2"),
            ("cars", "0"),
            ("people", "0"),
        ]);
        let [mut plain_scene, mut face_culled_scene] =
            [DrawMode::StaticIndices, DrawMode::CpuCulled].map(|draw_mode| {
                Scene::with_draw_mode(&graphics.context, world.shared_city(), draw_mode)
            });
        for (name, turn) in VIEWPOINT_NAMES.into_iter().zip(0..) {
            let usual = world.city().find_place(name).unwrap().view;
            // This looks from the height of roofs, and now and then from inside a building.
            let raised = Pose {
                position: usual.position + Vec3::new(15.0, 15.0, 6.0 * turn as f32),
                yaw: turn as f32,
                pitch: 0.9 - 0.2 * turn as f32,
            };
            for pose in [usual, raised] {
                let frame = frame_from(&world, pose);
                let mut draw = |scene: &mut Scene, culling: Culling| {
                    draw_static_ids(&mut renderer, scene, &frame, culling)
                };
                let expected = draw(&mut plain_scene, Culling::FrustumOnly);
                let culled_by_face = draw(&mut face_culled_scene, Culling::Full);
                let culled_by_patch = draw(&mut plain_scene, Culling::Full);
                // A slit that falls between the horizon's rays may still hold a pixel's centre.
                for culled in [&culled_by_face, &culled_by_patch] {
                    let pixel_pairs = expected.pixels.iter().zip(&culled.pixels);
                    let changed = pixel_pairs.filter(|(a, b)| a != b).count();
                    assert!(
                        changed <= 20,
                        "seed {seed}, {name}, {pose:?}: {changed} pixels"
                    );
                }
                all_triangles += expected.triangles;
                sent_triangles += culled_by_face.triangles;
            }
        }
    }
    assert!(
        sent_triangles < all_triangles / 3,
        "{sent_triangles} of {all_triangles}"
    );
}

#[test]
fn detail_comes_within_its_budget_and_does_not_flap_at_its_edge() {
    const NO_TIME: bool = false;
    const AMPLE_TIME: bool = true;
    let graphics = Graphics::off_screen().unwrap();
    let world = world_at("09:00");
    let mut scene = Scene::new(&graphics.context, world.shared_city());
    let frame = frame_at(&world, "avenue");
    let mut built_from_back = |back_m: f32, has_time: bool| {
        let lod_metric = LodMetric {
            eye: frame.camera.pose.position - Vec3::Y * back_m,
            pixel_size: PixelSize {
                base_m: 0.0,
                growth: 0.003,
            },
        };
        scene.stream_detail(
            &graphics.context,
            &frame.full_view(SIZE),
            lod_metric,
            &|| has_time,
        );
        scene.detail_patch_keys()
    };
    assert!((1..=4).contains(&built_from_back(0.0, NO_TIME).len()));

    let complete = built_from_back(0.0, AMPLE_TIME);
    for &detail in &Detail::ALL[1..] {
        assert!(complete.iter().any(|key| key.detail == detail));
    }

    let after_sway = built_from_back(15.0, AMPLE_TIME);
    assert!(complete.iter().all(|key| after_sway.contains(key)));
    assert!(built_from_back(0.0, AMPLE_TIME) == after_sway);

    let from_afar = built_from_back(9000.0, AMPLE_TIME);
    assert!(from_afar.iter().all(|key| key.detail == Detail::Outline));
}
