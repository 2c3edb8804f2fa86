//! The few controls of photo mode. None of them is in the photo.

use super::time::{show_time_slider, show_weather_options};
use crate::base::math::exp;
use crate::camera::{Mode, PixelZoom};
use crate::render::Quality;
use crate::ui::common::key_caps::KeyCaps;
use crate::ui::common::notices::Notices;
use crate::ui::common::style::FAINT;
use crate::ui::common::widgets::{
    checkbox_row, edit_option, fitted_width, labelled_row, show_card, slider_row,
    title_with_close_button,
};
use crate::ui::hud::hints::{Hint, show_hints};
use crate::ui::status::GuiFrame;
use crate::ui::{Action, ExplorerStatus, PhotoSettings, Request};
use egui::{Align2, Ui, Vec2};

const WIDTH_PT: f32 = 330.0;
/// The choices for a photo's longer side, with their names.
const SIDES_PX: [(u32, &str); 4] = [(1920, "HD"), (2560, "QHD"), (3840, "4K"), (7680, "8K")];
const DEFAULT_SIDE_PX: u32 = 1920;

pub struct PhotoPanel {
    longer_side_px: u32,
}

impl Default for PhotoPanel {
    fn default() -> Self {
        Self {
            longer_side_px: DEFAULT_SIDE_PX,
        }
    }
}

impl PhotoPanel {
    /// The request to take a photo at the chosen size.
    pub fn shutter_request(&self) -> Request {
        Request::Photograph(self.longer_side_px)
    }

    /// Shows photo mode's card at the bottom left, with the notices at its top.
    pub fn show(&mut self, frame: &GuiFrame, notices: &mut Notices, requests: &mut Vec<Request>) {
        let status = frame.status;
        show_card(
            frame.context,
            "photo",
            Align2::LEFT_BOTTOM,
            Vec2::ZERO,
            |ui| {
                let width_pt = fitted_width(frame.context, WIDTH_PT);
                ui.set_width(width_pt);
                notices.show(ui, width_pt);
                if title_with_close_button(ui, "Photo") {
                    requests.push(Request::Act(Action::Photo));
                }
                match status.rig.shown_pixel_zoom() {
                    Some(zoom) => {
                        show_zoom_options(ui, zoom, requests);
                        show_cutaway_checkbox(ui, status, requests);
                    }
                    None => show_camera_sliders(ui, status, requests),
                }
                show_time_slider(ui, status, requests);
                show_weather_options(ui, status, requests);
                labelled_row(ui, "Size", |ui| {
                    edit_option(ui, &mut self.longer_side_px, SIDES_PX)
                });
                self.show_buttons(ui, status, requests);
                if !status.uses_touch {
                    show_hints(ui, &photo_hints(frame.keys));
                }
            },
        );
    }

    /// The buttons that take the photo and copy a link to its view, and the iso view's switch.
    fn show_buttons(&self, ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
        ui.horizontal(|ui| {
            if ui.selectable_label(true, "Take the photo").clicked() {
                requests.push(self.shutter_request());
            }
            if ui.button("Copy link").clicked() {
                requests.push(Request::CopyLink);
            }
            let mut is_pixel_art = status.rig.pixel_zoom.is_some();
            if status.rig.mode == Mode::Iso && ui.checkbox(&mut is_pixel_art, "Pixel art").changed()
            {
                requests.push(Request::Act(Action::Pixel));
            }
        });
    }
}

/// The pixel picture has no lens and no exposure, but only its zoom.
fn show_zoom_options(ui: &mut Ui, current: PixelZoom, requests: &mut Vec<Request>) {
    let mut edited = current;
    let options = PixelZoom::ALL.into_iter().zip(["1×", "2×", "3×"]);
    labelled_row(ui, "Zoom", |ui| edit_option(ui, &mut edited, options));
    if edited != current {
        requests.push(Request::SetPixelZoom(edited));
    }
}

/// The sliders for the exposure and the lens. The iso view has a tilt-shift and a cutaway in place
/// of a field of view and a focus.
fn show_camera_sliders(ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
    let Some(current) = status.photo_settings else {
        return;
    };
    let mut edited = current;
    if status.rig.mode != Mode::Iso {
        let degrees_text = |degrees: f32| format!("{degrees:.0}°");
        slider_row(
            ui,
            "Field of view",
            &mut edited.fov_deg,
            PhotoSettings::FOV_RANGE_DEG,
            degrees_text,
        );
    }
    let stops_text = |stops: f32| format!("{stops:+.1} EV");
    slider_row(ui, "Exposure", &mut edited.stops, -3.0..=3.0, stops_text);
    let is_iso = status.rig.mode == Mode::Iso;
    let blur_text = |blur: f32| {
        if blur > 0.0 {
            format!("{:.0}%", 100.0 * blur)
        } else {
            "Off".into()
        }
    };
    slider_row(
        ui,
        if is_iso { "Tilt-shift" } else { "Blur" },
        &mut edited.blur,
        0.0..=1.0,
        blur_text,
    );
    if is_iso {
        show_cutaway_checkbox(ui, status, requests);
    } else if edited.blur > 0.0 {
        show_focus_slider(ui, &mut edited.focus_m);
    }
    if edited.blur > 0.0 && status.quality == Quality::Low {
        ui.colored_label(FAINT, "At Low quality, the blur shows only in the photo.");
    }
    if edited != current {
        requests.push(Request::SetPhotoSettings(edited));
    }
}

fn show_cutaway_checkbox(ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
    let mut cuts_away = status.rig.cuts_away;
    checkbox_row(ui, &mut cuts_away, "Cut away what hides the middle");
    if cuts_away != status.rig.cuts_away {
        requests.push(Request::Act(Action::Camera));
    }
}

/// A slider with as much room for the first ten metres as for the last thousand.
fn show_focus_slider(ui: &mut Ui, focus_m: &mut f32) {
    let (near_m, far_m) = PhotoSettings::FOCUS_RANGE_M.into_inner();
    let before = libm::logf(*focus_m);
    let mut logarithm = before;
    let metres_text = |logarithm: f32| format!("{:.1} m", exp(logarithm));
    slider_row(
        ui,
        "Focus",
        &mut logarithm,
        libm::logf(near_m)..=libm::logf(far_m),
        metres_text,
    );
    if logarithm != before {
        *focus_m = exp(logarithm);
    }
}

fn photo_hints(keys: &KeyCaps) -> [Hint; 4] {
    [
        Hint::fixed("Drag", "look"),
        Hint::for_action(keys, Action::Open, "take"),
        Hint::for_action(keys, Action::Hide, "hide"),
        Hint::for_action(keys, Action::Photo, "leave"),
    ]
}
