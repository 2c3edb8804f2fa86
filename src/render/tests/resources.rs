//! A scene gives back all that it took on the GPU.

use super::world_with;
use crate::app::Graphics;
use crate::camera::Camera;
use crate::city::Pose;
use crate::render::{Canvas, Frame, PictureRegion, Quality, Renderer, Scene};
use glam::{UVec2, Vec3};
use std::num::NonZeroU32;
use three_d::Context;
use three_d::context::{self as gl, HasContext};

/// How many OpenGL objects of each kind exist.
#[derive(Debug, PartialEq)]
struct GlObjectCounts {
    buffers: usize,
    textures: usize,
    programs: usize,
    vertex_arrays: usize,
    framebuffers: usize,
}

/// Counts the objects that exist, by asking after every name that can have been given out so far.
fn count_gl_objects(context: &Context) -> GlObjectCounts {
    let count = |exists: &dyn Fn(NonZeroU32) -> bool| {
        let names = (1..200_000).filter_map(NonZeroU32::new);
        names.filter(|&name| exists(name)).count()
    };
    // SAFETY: the context is current, these only ask, and binding a name that is free only raises
    // an error.
    unsafe {
        GlObjectCounts {
            buffers: count(&|name| context.is_buffer(gl::NativeBuffer(name))),
            textures: count(&|name| context.is_texture(gl::NativeTexture(name))),
            programs: count(&|name| context.is_program(gl::NativeProgram(name))),
            vertex_arrays: count(&|name| {
                context.bind_vertex_array(Some(gl::NativeVertexArray(name)));
                context.get_error() == gl::NO_ERROR
            }),
            framebuffers: count(&|name| context.is_framebuffer(gl::NativeFramebuffer(name))),
        }
    }
}

#[test]
fn flights_over_one_new_city_after_another_leave_no_gl_object_behind() {
    const STOPS: u32 = 12;
    let graphics = Graphics::off_screen().unwrap();
    let context = &graphics.context;
    let size = UVec2::new(96, 64);
    let mut renderer = Renderer::new(context, Quality::Low).unwrap();
    let canvas = Canvas::new(context, size);
    let counts = ["1", "2", "3"].map(|seed| {
        let world = world_with(&[("seed", seed), ("scale", "0.05"), ("time", "13:00")]);
        let mut scene = Scene::new(context, world.shared_city());
        let tour = world.city().tour_path();
        renderer.invalidate_shadows();
        for stop in 0..STOPS {
            let on_tour = tour.point_at(tour.length_m() * stop as f32 / STOPS as f32);
            let pose = Pose::looking_at(on_tour * Vec3::new(0.3, 0.3, 0.2), Vec3::ZERO);
            let camera = Camera::perspective(world.city(), pose, 0.3, 0.0);
            let frame = Frame::from_world(&world, camera, 0.0);
            renderer.draw(&mut scene, &frame, &canvas.as_render_target(), &|| true);
            renderer.read_hits(&scene, &frame, PictureRegion::whole(size), UVec2::ONE);
        }
        let in_flight = count_gl_objects(context);
        drop(scene);
        (in_flight, count_gl_objects(context))
    });
    let (_, after_first_city) = &counts[0];
    for (in_flight, after) in &counts {
        assert!(in_flight.buffers > after.buffers, "{counts:?}");
        assert_eq!(after, after_first_city);
    }
}
