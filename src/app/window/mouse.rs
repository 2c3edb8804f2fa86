//! The mouse: hovering, clicking, dragging, and capture for looking around.

use super::explorer_window::ExplorerWindow;
use crate::app::explorer::camera_controller::CameraController;
use crate::camera::Mode;
use glam::Vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};

/// A press that moves this far is a drag and no click.
const CLICK_SLOP_POINTS: f32 = 5.0;
/// A touchpad scrolls so many pixels for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointerState {
    Free,
    /// A button is down on the city.
    Dragging {
        button: MouseButton,
        travel_points: f32,
    },
    /// The cursor is hidden, and all its motion turns the view.
    Captured,
}

/// Whether a drag pans the view instead of turning it. Any button does in the iso view, and any but
/// the left one in orbit.
fn drag_pans(controller: &CameraController, button: MouseButton) -> bool {
    match controller.rig.mode {
        Mode::Iso => true,
        Mode::Orbit => controller.photo_mode.is_none() && button != MouseButton::Left,
        _ => false,
    }
}

impl ExplorerWindow {
    /// Captures the pointer. If the window system refuses, it adds a notice and returns false.
    fn try_capture_pointer(&mut self) -> bool {
        let is_captured = self.graphics.capture_pointer();
        if is_captured {
            self.pointer = PointerState::Captured;
        } else {
            self.explorer
                .notices
                .push("The mouse cannot be captured just now. Drag to look around.".into());
        }
        is_captured
    }

    /// Ends a capture or a drag.
    pub fn free_pointer(&mut self) {
        if self.pointer == PointerState::Captured {
            self.graphics.release_pointer();
        }
        self.pointer = PointerState::Free;
    }

    /// Whether the mouse's buttons and wheel belong to the panels just now.
    fn is_cursor_over_ui(&self) -> bool {
        let pixels_per_point = self.egui.context.pixels_per_point();
        let point = self.cursor_px.map(|cursor_px| cursor_px / pixels_per_point);
        self.pointer == PointerState::Free && self.is_over_ui(point)
    }

    /// Zooms the view, or scrolls the panel under the cursor.
    pub fn handle_wheel(&mut self, delta: MouseScrollDelta, event: &WindowEvent) {
        if self.is_cursor_over_ui() {
            return self.forward_to_egui(event);
        }
        self.explorer.input.wheel += match delta {
            MouseScrollDelta::LineDelta(_, notches) => notches,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
        };
    }

    /// Moves the cursor. During a drag it pans or turns the view, and the panels are not told.
    pub fn handle_cursor_move(&mut self, position: PhysicalPosition<f64>, event: &WindowEvent) {
        let to_px = self.to_picture_pixels(position);
        let from_px = self.cursor_px.replace(to_px).unwrap_or(to_px);
        let motion = (to_px - from_px) / self.egui.context.pixels_per_point();
        match &mut self.pointer {
            PointerState::Free => self.forward_to_egui(event),
            PointerState::Dragging {
                button: MouseButton::Left,
                ..
            } if self.explorer.workbench.has_tool() => {}
            PointerState::Dragging {
                button,
                travel_points,
            } => {
                *travel_points += motion.length();
                if drag_pans(&self.explorer.camera_controller, *button) {
                    self.explorer.input.pan += motion;
                } else {
                    self.explorer.input.turn += motion;
                }
            }
            // The view is turned by the device's raw motion.
            PointerState::Captured => {}
        }
    }

    /// Gives a press or a release to the panels or to the city, where the left button may click.
    pub fn handle_mouse_button(
        &mut self,
        button: MouseButton,
        state: ElementState,
        event: &WindowEvent,
    ) {
        let is_release_of_free_pointer = !state.is_pressed() && self.pointer == PointerState::Free;
        if is_release_of_free_pointer || self.is_cursor_over_ui() {
            return self.forward_to_egui(event);
        }
        let clicked_px = match state {
            ElementState::Pressed => self.press_on_city(button),
            ElementState::Released => self.release_on_city(button),
        };
        if self.explorer.workbench.has_tool() {
            self.explorer.uses_touch = false;
            let tool = &mut self.explorer.input.tool;
            tool.is_pressed = button == MouseButton::Left && state.is_pressed();
            tool.is_released = button == MouseButton::Left && !state.is_pressed();
            tool.is_cancelled = button == MouseButton::Right && clicked_px.is_some();
        }
        self.explorer.input.pointed_pixel = clicked_px;
        self.explorer.input.is_clicked = clicked_px.is_some() && button == MouseButton::Left;
    }

    /// Handles a press on the city, and returns the pixel if it is a click. A captured pointer
    /// clicks on the middle of the picture.
    fn press_on_city(&mut self, button: MouseButton) -> Option<Vec2> {
        match self.pointer {
            PointerState::Captured => Some(self.surface_size().pixels.as_vec2() / 2.0),
            PointerState::Free => self.press_with_free_pointer(button),
            PointerState::Dragging { .. } => None,
        }
    }

    /// Captures the pointer if the camera is with the player, and otherwise begins a drag. Returns
    /// the pixel if the press is a click on a person instead.
    fn press_with_free_pointer(&mut self, button: MouseButton) -> Option<Vec2> {
        self.egui
            .context
            .memory_mut(|memory| memory.stop_text_input());
        let wants_capture =
            button == MouseButton::Left && self.explorer.camera_controller.follows_player();
        // The cursor stays free for the buttons of a person's dossier.
        if wants_capture && self.explorer.picker.is_hovering_person() {
            return self.cursor_px;
        }
        // The press that captures the pointer does nothing else.
        let has_captured = wants_capture && self.try_capture_pointer();
        if !has_captured {
            self.pointer = PointerState::Dragging {
                button,
                travel_points: 0.0,
            };
        }
        None
    }

    /// Ends this button's drag, and returns the pixel if it moved so little as to be a click.
    fn release_on_city(&mut self, released: MouseButton) -> Option<Vec2> {
        match self.pointer {
            PointerState::Dragging {
                button,
                travel_points,
            } if button == released => {
                self.free_pointer();
                self.cursor_px.filter(|_| travel_points < CLICK_SLOP_POINTS)
            }
            _ => None,
        }
    }
}
