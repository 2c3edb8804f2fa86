//! The reflection probe: the buildings and the sky as they are seen from the eye, all the way
//! round. At High, glass and paint in the street mirror it.

use super::culling::view::RenderView;
use super::frame::PreparedFrame;
use super::gl::driver::max_texture_side;
use super::gl::gpu::{self, Sampling};
use super::passes::offscreen::{CLEAR_TO_EMPTY, OffscreenTarget};
use super::passes::render_pass::{PassKind, RenderPass};
use super::shading::header::{PROBE_HALF_HEIGHT, PROBE_HALF_WIDTH, PROBE_RISE};
use super::{DrawStats, Quality, Renderer};
use crate::base::math::smoothstep;
use crate::camera::Lens;
use glam::{Mat4, UVec2, Vec3};
use three_d::{Context, Program, Viewport, f16};

/// The way that each face looks.
const FACES: [Vec3; 4] = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y];
const FACE_TEXELS: u32 = 640;
/// The faces take turns to be drawn again, one in so many frames.
const FRAMES_PER_TURN: usize = 2;
/// A face that was drawn from further away than this does not wait for its turn.
const MAX_DRIFT_M: f32 = 10.0;
/// It is fine enough for shop signs.
const PIXEL_M: f32 = 0.1;
/// The probe fades out between these heights of the eye above the ground.
const FADE_HEIGHTS_M: [f32; 2] = [15.0, 40.0];

pub struct ReflectionProbe {
    /// The faces, two to a row.
    target: OffscreenTarget,
    /// Where each face was drawn from.
    eyes: Vec<Vec3>,
    frame_count: usize,
    /// How far it is trusted, from 0 to 1.
    weight: f32,
    /// The height of the ground under it.
    ground_m: f32,
}

impl ReflectionProbe {
    fn new(context: &Context) -> Self {
        let size = UVec2::splat((2 * FACE_TEXELS).min(max_texture_side(context)));
        Self {
            target: OffscreenTarget::new::<[f16; 4]>(context, size, Sampling::Repeating),
            eyes: vec![Vec3::INFINITY; FACES.len()],
            frame_count: 0,
            weight: 0.0,
            ground_m: 0.0,
        }
    }

    /// Makes the next frame draw every face.
    pub fn invalidate(&mut self) {
        self.eyes.fill(Vec3::INFINITY);
    }

    pub fn set_uniforms(&self, program: &Program) {
        gpu::set_uniforms(
            program,
            &[
                ("u_probe", &self.target.color),
                ("u_probe_eyes", &self.eyes),
                ("u_probe_weight", &self.weight),
                ("u_probe_ground_m", &self.ground_m),
            ],
        );
    }

    fn is_due(&self, face: usize, eye: Vec3) -> bool {
        let is_its_turn =
            self.frame_count % (FRAMES_PER_TURN * FACES.len()) == FRAMES_PER_TURN * face;
        is_its_turn || self.eyes[face].distance(eye) > MAX_DRIFT_M
    }

    fn viewport(&self, face: usize) -> Viewport {
        let side = self.target.size.x / 2;
        Viewport {
            x: (face as u32 % 2 * side) as i32,
            y: (face as u32 / 2 * side) as i32,
            width: side,
            height: side,
        }
    }
}

/// Returns a level view whose picture is shifted upwards, since there is more to mirror above the
/// horizon than below it.
fn face_view(eye: Vec3, ahead: Vec3) -> RenderView {
    const NEAR_M: f32 = 0.5;
    let rows = [
        (ahead.cross(Vec3::Z) / PROBE_HALF_WIDTH).extend(0.0),
        ((Vec3::Z - ahead * PROBE_RISE) / PROBE_HALF_HEIGHT).extend(0.0),
        ahead.extend(-2.0 * NEAR_M),
        ahead.extend(0.0),
    ];
    let projection = Mat4::from_cols_array_2d(&rows.map(Into::into)).transpose();
    RenderView::new(eye, projection, None)
}

impl Renderer {
    /// Draws the faces of the probe that are due. There is no probe unless the eye is in a street.
    pub(super) fn draw_probe(&mut self, prepared: PreparedFrame, draw_stats: &mut DrawStats) {
        // It is taken out, so that no pass reads the texture that it is drawing into.
        let kept = self.probe.take();
        let camera = &prepared.frame.camera;
        let is_wanted =
            self.quality == Quality::High && matches!(camera.lens, Lens::Perspective { .. });
        let Some(city) = prepared.scene.city.as_ref().filter(|_| is_wanted) else {
            return;
        };
        let eye = camera.pose.position;
        let ground_m = city.standing_height_m(eye);
        let [full_m, none_m] = FADE_HEIGHTS_M;
        let weight = smoothstep(none_m, full_m, eye.z - ground_m);
        if weight == 0.0 {
            return;
        }
        let mut probe = kept.unwrap_or_else(|| ReflectionProbe::new(&self.context));
        probe.weight = weight;
        probe.ground_m = ground_m;
        probe.frame_count += 1;
        // A tree or a car beside the eye would be mirrored in every window, many times its size.
        self.models.clear_batches();
        for (face, ahead) in FACES.into_iter().enumerate() {
            if probe.is_due(face, eye) {
                probe.eyes[face] = eye;
                self.draw_probe_face(
                    prepared,
                    &probe,
                    face_view(eye, ahead),
                    probe.viewport(face),
                    draw_stats,
                );
            }
        }
        self.probe = Some(probe);
        self.report_pass_end("reflection");
    }

    fn draw_probe_face(
        &self,
        prepared: PreparedFrame,
        probe: &ReflectionProbe,
        mut view: RenderView,
        viewport: Viewport,
        draw_stats: &mut DrawStats,
    ) {
        let patches = prepared.scene.cull_with_horizon(&mut view, PIXEL_M);
        let mut pass = RenderPass {
            renderer: self,
            prepared,
            view: &view,
            viewport,
            kind: PassKind::Probe,
            draw_stats,
        };
        let draw = || {
            pass.draw_opaque(&patches);
            pass.draw_water(&patches);
            pass.draw_sky();
        };
        let target = probe.target.as_render_target();
        target.clear_partially(viewport.into(), CLEAR_TO_EMPTY);
        let Ok(_) = target.write_partially(viewport.into(), gpu::infallible(draw));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::Vec2;

    #[test]
    fn every_way_from_the_pavement_to_the_eaves_is_well_inside_some_face() {
        for azimuth_deg in 0..360 {
            for rise in [-0.3, 0.0, 1.65] {
                let way = Vec2::from_angle((azimuth_deg as f32).to_radians()).extend(rise) * 20.0;
                let is_seen = FACES.into_iter().any(|ahead| {
                    let clip = face_view(Vec3::ZERO, ahead).projection * way.extend(1.0);
                    clip.truncate().abs().max_element() < 0.995 * clip.w
                });
                assert!(is_seen, "{azimuth_deg}°, rising by {rise}");
            }
        }
    }
}
