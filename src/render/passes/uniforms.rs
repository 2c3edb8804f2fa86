//! The uniforms that every program of a pass is given.

use super::render_pass::{PassKind, PlanarReflection, RenderPass};
use crate::city::{CabinKind, FERRY_SALOON_M};
use crate::render::frame::LiveWorld;
use crate::render::gl::gpu;
use glam::{Vec2, Vec3, Vec4};
use three_d::Program;

impl RenderPass<'_> {
    /// Gives a program all that is the same throughout this pass: the light, the shadows, the
    /// scene's maps, the view and the reflection.
    pub(super) fn set_pass_uniforms(&self, program: &Program) {
        let renderer = self.renderer;
        let scene = self.prepared.scene;
        let frame = self.prepared.frame;
        renderer.lighting.set_uniforms(program, &frame.environment);
        renderer.shadows.set_uniforms(program);
        scene.ground_maps.set_uniforms(program);
        scene.building_lights.set_uniforms(program, &renderer.noise);
        scene.flood_map.set_uniforms(program, &renderer.noise);
        self.set_view_uniforms(program);
        let [carriage_frame, carriage_box] = frame
            .live_world
            .and_then(players_carriage)
            .unwrap_or_default();
        gpu::set_uniforms(
            program,
            &[
                ("u_carriage_frame", &carriage_frame),
                ("u_carriage_box", &carriage_box),
            ],
        );
        let side = scene
            .city
            .as_ref()
            .map(|city| city.network.side)
            .unwrap_or_default();
        gpu::set_uniforms(
            program,
            &[
                (
                    "u_exposure",
                    &(renderer.exposure * self.prepared.eye_gain()),
                ),
                ("u_noise", &renderer.noise),
                ("u_shade_gain", &self.prepared.shade_gain),
                ("u_driver_side", &-side.kerb_sign()),
                (
                    "u_rear_view",
                    renderer
                        .rear_view
                        .as_ref()
                        .map_or(&renderer.noise, |target| &target.color),
                ),
                (
                    "u_cutaway",
                    &renderer
                        .lens_effects
                        .cutaway_terms(&frame.camera)
                        .unwrap_or_default(),
                ),
            ],
        );
        match &renderer.probe {
            Some(probe) => probe.set_uniforms(program),
            None => gpu::set_uniforms(
                program,
                &[("u_probe", &renderer.noise), ("u_probe_weight", &0.0_f32)],
            ),
        }
        match self.kind {
            PassKind::Main(Some(reflection)) => set_reflection_uniforms(program, reflection),
            _ => self.set_no_reflection_uniforms(program),
        }
        match self.kind {
            PassKind::Ids => {
                gpu::set_uniforms(program, &[("u_forward", &frame.camera.pose.forward())])
            }
            PassKind::Baking(layer) => gpu::set_uniforms(program, &[("u_layer", &(layer as i32))]),
            _ => {}
        }
    }

    /// Gives a program the eye, the projection, the height of the mirror that the view looks
    /// through, and the haze. An orthographic view has no haze.
    fn set_view_uniforms(&self, program: &Program) {
        /// The shaders take a mirror that is this low to mean that the view is not a reflection.
        const NO_MIRROR_M: f32 = -1e5;
        let view = self.view;
        // Its w is 1 in an orthographic view, and 0 under perspective.
        let orthographic_direction = match view.orthographic_direction {
            Some(direction) => direction.extend(1.0),
            None => Vec4::ZERO,
        };
        let haze_per_m = if view.is_perspective() {
            self.prepared.frame.environment.haze_per_m()
        } else {
            0.0
        };
        gpu::set_uniforms(
            program,
            &[
                ("u_eye", &view.eye),
                ("u_projection", &view.projection),
                ("u_orthographic", &orthographic_direction),
                (
                    "u_mirror_height",
                    &view.mirror_height_m.unwrap_or(NO_MIRROR_M),
                ),
                ("u_haze", &haze_per_m),
            ],
        );
    }

    /// Tells a program that there is no reflection, by putting the mirror far under every surface.
    /// The samplers still need textures, and any can stand in.
    fn set_no_reflection_uniforms(&self, program: &Program) {
        const UNREACHABLE_MIRROR: Vec3 = Vec3::new(0.0, 0.0, -1e3);
        let placeholder = &self.renderer.noise;
        gpu::set_uniforms(
            program,
            &[
                ("u_mirror", placeholder),
                ("u_streaks", placeholder),
                ("u_mirror_texel_and_height", &UNREACHABLE_MIRROR),
            ],
        );
    }
}

/// Gives a program the reflection's textures, the size of a sample, and the mirror's height.
fn set_reflection_uniforms(program: &Program, reflection: PlanarReflection) {
    let buffers = reflection.buffers;
    let sample_size = buffers.scene.size.as_vec2().recip();
    gpu::set_uniforms(
        program,
        &[
            ("u_ripple_scale", &buffers.ripple_scale),
            ("u_mirror", &buffers.reflection.color),
            ("u_streaks", &buffers.streaks),
            (
                "u_mirror_texel_and_height",
                &sample_size.extend(reflection.mirror_height_m),
            ),
        ],
    );
}

/// The roofed part of the bus, train or ferry that the player is in, as `light/carriage.glsl` has it.
fn players_carriage(live: LiveWorld) -> Option<[Vec4; 2]> {
    /// On a hill, the ends lie this far above or below the middle.
    const SLOPE_MARGIN_M: f32 = 0.6;
    let world = live.world;
    let transit = &world.simulation().transit;
    let vehicle = world.player()?.passage?.vehicle;
    let kind = transit.cabin_kind(transit.state.runs.get(&vehicle)?);
    let pose =
        world
            .simulation()
            .cabin_pose(world.city(), vehicle, world.tick_lag(live.step_lag))?;
    let cabin = kind.cabin();
    let half_size = if kind == CabinKind::Ferry {
        FERRY_SALOON_M
    } else {
        cabin.half_size
    };
    let levels_m = Vec2::new(
        cabin.floor_z - SLOPE_MARGIN_M,
        cabin.ceiling_z + SLOPE_MARGIN_M,
    ) + pose.position.z;
    Some([
        (pose.position.truncate(), pose.heading()).into(),
        (half_size, levels_m).into(),
    ])
}
