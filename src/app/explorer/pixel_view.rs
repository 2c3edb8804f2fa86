//! The iso view's camera while it is drawn as pixel art: one scale, and three steps of zoom.

use super::camera_controller::CameraController;
use crate::base::math::ln;
use crate::camera::{ART_PIXELS_PER_M, LOG_ZOOM_PER_STEP, Mode, PixelZoom};
use crate::city::City;
use crate::world::World;
use glam::Vec3;

/// What the pixel picture needs to know of the window.
#[derive(Clone, Copy)]
pub struct PixelScreen {
    pub width_px: u32,
    /// The window's pixels to a step of zoom. It is a whole number, whatever the scale factor.
    pub px_per_zoom: u32,
}

impl CameraController {
    /// The side of an art pixel in the window's own, if the pixel picture is on show.
    pub fn pixel_block_px(&self) -> Option<u32> {
        let px_per_zoom = self.pixel_screen.map_or(1, |screen| screen.px_per_zoom);
        Some(self.rig.shown_pixel_zoom()?.factor() * px_per_zoom)
    }

    /// Gives the rig the span that the pixel picture has, so that all else agrees with it. A flight
    /// would pass through other spans and angles, so the view jumps instead.
    pub fn fit_pixel_span(&mut self) {
        if let Some((block_px, screen)) = self.pixel_block_px().zip(self.pixel_screen) {
            self.rig.span_m = screen.width_px as f32 / block_px as f32 / ART_PIXELS_PER_M;
            self.flight = None;
        }
    }

    /// Switches the iso view between its styles. From any other mode, goes to the pixel picture.
    pub fn toggle_pixel_style(&mut self, world: &mut World) {
        self.rig.pixel_zoom = match self.rig.shown_pixel_zoom() {
            Some(_) => None,
            None => Some(self.rig.pixel_zoom.unwrap_or_default()),
        };
        self.change_mode(world, Mode::Iso);
        self.fit_pixel_span();
    }

    /// Zooms by a step for each whole notch, and keeps what is left over. `anchor` stays where it
    /// is in the picture.
    pub(super) fn zoom_pixel_picture(&mut self, city: &City, notches: f32, anchor: Vec3) {
        let notches = self.spare_notches + notches;
        self.spare_notches = notches.fract();
        if let Some(zoom) = self.rig.pixel_zoom {
            self.set_pixel_zoom(city, zoom.stepped(notches as i32), anchor);
        }
    }

    pub fn set_pixel_zoom(&mut self, city: &City, zoom: PixelZoom, anchor: Vec3) {
        if let Some(former) = self.rig.shown_pixel_zoom().filter(|&former| former != zoom) {
            let log_gain = ln(zoom.factor() as f32 / former.factor() as f32);
            self.rig.zoom(city, log_gain / LOG_ZOOM_PER_STEP, anchor);
            self.rig.pixel_zoom = Some(zoom);
        }
        self.fit_pixel_span();
    }
}
