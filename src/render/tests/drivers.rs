//! The renderer needs only what OpenGL 3.3 guarantees, and says so when a driver fails it.

use super::mock_driver::MockDriver;
use super::{SIZE, frame_at, share_changed, world_with};
use crate::app::Graphics;
use crate::mesh::figure::Figure;
use crate::mesh::models::Model;
use crate::mesh::{Class, CountryTile, Detail, Finish, Material, Patch, PatchIndex, Swatch};
use crate::render::baseline::Baseline;
use crate::render::gl::driver::{DriverFailure, GUARANTEED_TEXTURE_SIDE};
use crate::render::{Canvas, Frame, Quality, Renderer, Scene, check_driver};
use crate::world::World;
use glam::{UVec2, Vec2, Vec4};
use image::RgbImage;
use three_d::ClearState;

fn small_world(time: &str) -> World {
    world_with(&[("scale", "0.05"), ("time", time)])
}

/// Returns the built-in figure behind so many unused vertices that its table of frames is wider
/// than any guaranteed texture.
fn wide_figure() -> Figure {
    const UNUSED_VERTICES: usize = 3000;
    let mut figure = Figure::built_in();
    for level in &mut figure.walker.levels {
        let mesh = &mut level.mesh;
        let rows = level.rows.chunks(mesh.positions.len());
        level.rows = rows
            .flat_map(|row| [&[[0.0; 4]; UNUSED_VERTICES], row].concat())
            .collect();
        mesh.positions.splice(..0, [[0.0; 3]; UNUSED_VERTICES]);
        mesh.normals.splice(..0, [[0; 4]; UNUSED_VERTICES]);
        mesh.paints.splice(..0, [[0; 4]; UNUSED_VERTICES]);
        mesh.data.splice(..0, [[0.0; 4]; UNUSED_VERTICES]);
        mesh.thing_ids.splice(..0, [0; UNUSED_VERTICES]);
        mesh.indices
            .iter_mut()
            .for_each(|index| *index += UNUSED_VERTICES as u32);
    }
    figure
}

/// Draws a still of the avenue with a new renderer and a new scene.
fn draw_avenue(
    graphics: &Graphics,
    world: &World,
    quality: Quality,
    size: UVec2,
) -> Result<RgbImage, DriverFailure> {
    let mut scene = Scene::new(&graphics.context, world.shared_city());
    Renderer::new(&graphics.context, quality)
        .unwrap()
        .render_still(&mut scene, &frame_at(world, "avenue"), size)
}

#[test]
fn a_driver_with_only_what_opengl_3_3_guarantees_draws_everything() {
    const WIDE: UVec2 = UVec2::new(1100, 48);
    let world = small_world("21:00");
    let frame = frame_at(&world, "avenue");
    let usual = draw_avenue(
        &Graphics::off_screen().unwrap(),
        &world,
        Quality::High,
        WIDE,
    )
    .unwrap();
    let graphics = MockDriver {
        max_side: Some(GUARANTEED_TEXTURE_SIDE as i32),
        ..MockDriver::default()
    }
    .open();
    let context = &graphics.context;
    let mut scene = Scene::new(context, world.shared_city());
    let mut renderer = Renderer::with_figure(context, Quality::High, &wide_figure()).unwrap();
    let picture = renderer.render_still(&mut scene, &frame, WIDE).unwrap();
    let changed = share_changed(&picture, &usual);
    // Shadows and lamplight are coarser.
    assert!(changed < 0.03, "{changed} of the picture");
    renderer.render_labels(&scene, &frame, WIDE);
    let paving = Swatch {
        material: Material::Ground,
        paint: Finish::Paving.colored([200; 3]),
        flags: 0,
        thing: Default::default(),
        size_m: Vec2::new(8.0, 1.0),
        texels: UVec2::new(2048, 256),
        bottom_left_data: Vec4::ZERO,
        top_right_data: Vec4::ZERO,
    };
    let baked = renderer.bake_swatch(&paving, &frame.environment).unwrap();
    assert!(baked.color.pixels().all(|pixel| pixel[1] > 50));
    draw_avenue(&graphics, &world, Quality::Low, WIDE).unwrap();
    let canvas = Canvas::new(context, SIZE);
    Baseline::new(context, world.city())
        .draw(&frame, &canvas.as_render_target())
        .unwrap();
    check_driver(context).unwrap();

    MockDriver::with(|driver| {
        assert_eq!(driver.errors, [0; 0]);
        assert_eq!(driver.largest_side, GUARANTEED_TEXTURE_SIDE as i32);
        assert!(driver.shader_sources.len() > 50);
        for source in &driver.shader_sources {
            assert!(
                source.is_ascii() && source.starts_with(b"#version 330 core"),
                "{}",
                source.escape_ascii()
            );
        }
    });
}

#[test]
fn a_figure_of_more_vertices_than_a_texture_is_wide_is_drawn_whole() {
    let graphics = Graphics::off_screen().unwrap();
    let world = small_world("13:00");
    let mut scene = Scene::new(&graphics.context, world.shared_city());
    let frame = frame_at(&world, "avenue");
    let [usual, wide] = [Figure::built_in(), wide_figure()].map(|figure| {
        let mut renderer = Renderer::with_figure(&graphics.context, Quality::Low, &figure).unwrap();
        renderer.render_still(&mut scene, &frame, SIZE).unwrap();
        renderer.render_labels(&scene, &frame, SIZE).classes
    });
    assert!(usual.contains(&Class::Person));
    assert!(usual == wide);
}

/// A browser may take flat values from a triangle's first vertex, where OpenGL takes them from its
/// last.
#[test]
fn every_vertex_of_a_triangle_has_the_same_flat_values() {
    let world = small_world("13:00");
    let city = world.city();
    let patch_index = PatchIndex::new(city);
    let town = Detail::ALL
        .into_iter()
        .flat_map(|detail| patch_index.patches_at(detail))
        .map(|(key, _)| patch_index.build_patch(city, key));
    let country = CountryTile::roots().map(|tile| tile.build_mesh(&city.terrain).patch);
    let models = Model::all().flat_map(|model| model.lods().map(move |lod| model.build_patch(lod)));
    let patches: Vec<Patch> = town.chain(country).chain(models).collect();
    let figure = Figure::built_in().walker.levels;
    let people = figure.iter().map(|level| (Material::Solid, &level.mesh));
    for (material, mesh) in patches.iter().flat_map(Patch::meshes).chain(people) {
        let flat_values = |&vertex: &u32| {
            let vertex = vertex as usize;
            let paint = mesh.paint(vertex);
            // A facade's colour decides its walling, and an indicator's side whether it blinks.
            let walling = (material == Material::Facade).then_some(paint.color);
            let is_indicator =
                material == Material::Solid && paint.style == Finish::Indicator as u8;
            (
                paint.style,
                mesh.flags(vertex),
                mesh.thing_ids[vertex],
                walling,
                is_indicator && mesh.positions[vertex][1] > 0.0,
            )
        };
        let indices = mesh.sort_by_facing().indices;
        for triangle in indices.chunks(3) {
            let values: Vec<_> = triangle.iter().map(flat_values).collect();
            assert_eq!(values, [values[0]; 3], "{material:?}");
        }
    }
}

#[test]
fn short_of_memory_a_still_takes_smaller_tiles_and_with_too_little_it_fails() {
    const PICTURE: UVec2 = UVec2::new(700, 260);
    let graphics = MockDriver::default().open();
    let world = small_world("13:00");
    let mut scene = Scene::new(&graphics.context, world.shared_city());
    let mut renderer = Renderer::new(&graphics.context, Quality::Medium).unwrap();
    let mut still_with = |max_samples: Option<i32>, size: UVec2| {
        MockDriver::with(|driver| driver.max_samples = max_samples);
        renderer.render_still(&mut scene, &frame_at(&world, "avenue"), size)
    };
    assert_eq!(
        still_with(Some(1000), PICTURE).err(),
        Some(DriverFailure::OutOfMemory)
    );
    let needed = MockDriver::with(|driver| driver.largest_sample_count);
    let tiled = still_with(Some(needed - 1), PICTURE).unwrap();
    let seams = share_changed(&tiled, &still_with(None, PICTURE).unwrap());
    assert!(seams < 0.005, "{seams}");
}

#[test]
fn the_largest_photo_asks_for_a_third_of_a_gigabyte_at_most() {
    /// A sample has half floats of colour and a float of depth, and half as much again goes to the
    /// buffers that are not multisampled.
    const BYTES_PER_SAMPLE: i32 = 18;
    // It is refused, so nothing is drawn.
    let graphics = MockDriver {
        max_samples: Some(0),
        ..MockDriver::default()
    }
    .open();
    let mut scene = Scene::from_lone_patch(&graphics.context, &Patch::default());
    let world = small_world("13:00");
    let frame = Frame {
        live_world: None,
        ..frame_at(&world, "avenue")
    };
    let mut renderer = Renderer::new(&graphics.context, Quality::High).unwrap();
    assert!(
        renderer
            .render_still(&mut scene, &frame, UVec2::new(7680, 4320))
            .is_err()
    );
    let bytes = MockDriver::with(|driver| driver.largest_sample_count) * BYTES_PER_SAMPLE;
    assert!((1..350_000_000).contains(&bytes), "{bytes}");
}

#[test]
fn a_canvas_is_stretched_over_the_whole_of_a_larger_target() {
    let graphics = Graphics::off_screen().unwrap();
    let [small, large] = [4, 10].map(|side| Canvas::new(&graphics.context, UVec2::splat(side)));
    small
        .as_render_target()
        .clear(ClearState::color(1.0, 0.0, 1.0, 1.0));
    small.stretch_onto(&graphics.context, &large.as_render_target());
    assert_eq!(
        large.as_render_target().read_color::<[u8; 4]>(),
        [[255, 0, 255, 255]; 100]
    );
}
