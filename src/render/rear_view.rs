//! The view behind the player's car, which its mirrors show.

use super::frame::{Frame, PreparedFrame};
use super::gl::gpu::{self, Sampling};
use super::passes::offscreen::OffscreenTarget;
use super::passes::render_pass::{PassKind, RenderPass};
use super::{DrawStats, Quality, Renderer};
use crate::camera::{Camera, Lens};
use crate::city::Pose;
use crate::mesh::models::{Model, REAR_VIEW_ASPECT};
use glam::{UVec2, Vec3};
use three_d::f16;

const HEIGHT_PX: u32 = 160;
const SIZE: UVec2 = UVec2::new((HEIGHT_PX as f32 * REAR_VIEW_ASPECT) as u32, HEIGHT_PX);
/// The picture is about 90° wide.
const LENS: Lens = Lens::Perspective {
    fov: 0.49,
    near_m: 0.3,
};
/// The camera is just behind the tail.
const EYE_IN_CAR: Vec3 = Vec3::new(-2.4, 0.0, 1.2);

impl Renderer {
    /// Draws the view to the rear, if the frame shows the inside of a car. Low has blank mirrors.
    pub(super) fn draw_rear_view(&mut self, prepared: PreparedFrame, draw_stats: &mut DrawStats) {
        // It is taken out, so that no pass reads the texture that it is drawing into.
        let kept = self.rear_view.take();
        let mut movers = self.models.movers().iter();
        let Some(car) = movers.find(|mover| matches!(mover.model, Model::CarCockpit(_))) else {
            return;
        };
        if self.quality == Quality::Low {
            return;
        }
        let eye = car.transform().transform_point3(EYE_IN_CAR);
        let pose = Pose::looking_at(eye, eye + car.rotation * Vec3::NEG_X);
        let frame = Frame {
            camera: Camera { pose, lens: LENS },
            ..*prepared.frame
        };
        let backwards = PreparedFrame {
            frame: &frame,
            lod_metric: self.lod_metric(&frame.camera, SIZE),
            ..prepared
        };
        let target = kept.unwrap_or_else(|| {
            OffscreenTarget::new::<[f16; 4]>(&self.context, SIZE, Sampling::Linear)
        });
        let mut view = frame.full_view(SIZE);
        let patches = self.cull(backwards, &mut view);
        let mut pass = RenderPass {
            renderer: self,
            prepared: backwards,
            view: &view,
            viewport: gpu::full_viewport(SIZE),
            kind: PassKind::Main(None),
            draw_stats,
        };
        target.clear_and_draw(|| {
            pass.draw_opaque(&patches);
            pass.draw_background_and_blended(&patches);
        });
        self.rear_view = Some(target);
    }
}
