//! What a photographer may add to a picture: a shallow focus, and a hole through the buildings.

use super::Quality;
use crate::camera::{Camera, Lens, PixelSize};
use glam::{Vec3, Vec4};

/// The blur of what is infinitely far off, at the greatest amount, as an angle.
const MAX_BLUR_RAD: f32 = 0.022;
/// In the iso view, the blur's radius for each metre of depth from the focus.
const TILT_SHIFT_BLUR: f32 = 0.028;
/// No blur reaches beyond the margin of a still's tile.
const MAX_BLUR_PX: f32 = 100.0;
/// The radius of a cutaway, as a share of the picture's width.
const CUTAWAY_SHARE: f32 = 0.17;

#[derive(Clone, Copy, Default)]
pub struct LensEffects {
    /// How shallow the focus is, from 0 for all sharp to 1. In the iso view it is a tilt-shift.
    /// Low quality cannot draw it.
    pub blur: f32,
    /// The distance that is sharp. The iso view is sharp across its middle.
    pub focus_m: f32,
    /// The point of the ground that the iso view uncovers.
    pub cutaway: Option<Vec3>,
}

impl LensEffects {
    /// The lowest quality, from `quality` up, that can draw these effects.
    pub fn at_least(&self, quality: Quality) -> Quality {
        if self.blur > 0.0 {
            quality.max(Quality::Medium)
        } else {
            quality
        }
    }

    /// What `lens_blur.frag` needs: the focus's distance, the radius in pixels for each unit of
    /// defocus, and the greatest radius. It is `None` if all is sharp.
    pub(super) fn blur_terms(&self, camera: &Camera, pixel_size: PixelSize) -> Option<Vec3> {
        let (gain_px, max_defocus) = match camera.lens {
            Lens::Perspective { .. } => (MAX_BLUR_RAD / pixel_size.growth, 1.0),
            Lens::Orthographic { span_m } => (TILT_SHIFT_BLUR / pixel_size.base_m, span_m / 2.0),
        };
        let gain_px = self.blur * gain_px;
        (self.blur > 0.0).then(|| {
            Vec3::new(
                self.focus_m,
                gain_px,
                (gain_px * max_defocus).min(MAX_BLUR_PX),
            )
        })
    }

    /// The cutaway's point, with its radius in metres. It is `None` outside the iso view.
    pub(super) fn cutaway_terms(&self, camera: &Camera) -> Option<Vec4> {
        let Lens::Orthographic { span_m } = camera.lens else {
            return None;
        };
        Some(self.cutaway?.extend(CUTAWAY_SHARE * span_m))
    }
}
