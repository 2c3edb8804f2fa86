//! Shares the window's events out between the panels and the city.

use super::explorer_window::ExplorerWindow;
use super::mouse::PointerState;
use super::touch::Fingers;
use crate::app::explorer::input::Input;
use crate::ui::{Request, SaveRequest};
use glam::Vec2;
use winit::dpi::PhysicalPosition;
use winit::event::WindowEvent;

/// When the event that follows one that has been handled may be handled.
#[derive(Clone, Copy, PartialEq)]
pub enum NextEvent {
    ThisFrame,
    /// A panel may have opened or taken the keyboard, or a click must be seen on its own.
    NextFrame,
}

impl ExplorerWindow {
    /// Handles the queued events, up to one after which a frame must pass. The rest wait, so that
    /// however slow frames are, a click is seen as one and typing goes where it was meant to.
    pub fn process_queued_events(&mut self) {
        while let Some(event) = self.queued_events.pop_front() {
            if self.handle_event(&event) == NextEvent::NextFrame {
                break;
            }
        }
        self.point_at_cursor();
        self.read_touch_stick();
    }

    /// Gives one event to the panels, to the city, or to both.
    fn handle_event(&mut self, event: &WindowEvent) -> NextEvent {
        match *event {
            WindowEvent::KeyboardInput {
                event: ref key_event,
                is_synthetic,
                ..
            } => return self.handle_key(key_event, is_synthetic, event),
            WindowEvent::MouseInput { state, button, .. } => {
                self.handle_mouse_button(button, state, event);
                return NextEvent::NextFrame;
            }
            WindowEvent::Touch(touch) => return self.handle_touch(touch),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.handle_modifiers(modifiers.state(), event)
            }
            WindowEvent::MouseWheel { delta, .. } => self.handle_wheel(delta, event),
            WindowEvent::CursorMoved { position, .. } => self.handle_cursor_move(position, event),
            WindowEvent::CursorLeft { .. } => {
                self.cursor_px = None;
                self.forward_to_egui(event);
            }
            WindowEvent::DroppedFile(ref path) => {
                let name = path.display().to_string();
                self.handle_request(Request::Saves(SaveRequest::Open(name)));
                self.forward_to_egui(event);
            }
            WindowEvent::Focused(false) => {
                self.release_all_input();
                self.forward_to_egui(event);
            }
            _ => self.forward_to_egui(event),
        }
        NextEvent::ThisFrame
    }

    /// Lets go of every key, finger and button, and of the pointer.
    fn release_all_input(&mut self) {
        self.explorer.input = Input::default();
        self.fingers = Fingers::default();
        self.free_pointer();
    }

    /// Has the explorer point at what is under a free cursor, unless a click has chosen a pixel.
    fn point_at_cursor(&mut self) {
        let is_over_city =
            self.pointer == PointerState::Free && !self.egui.context.is_pointer_over_egui();
        let input = &mut self.explorer.input;
        if is_over_city && input.pointed_pixel.is_none() {
            input.pointed_pixel = self.cursor_px;
        }
        let is_drawing =
            matches!(self.pointer, PointerState::Dragging { .. }) || input.tool.is_released;
        if let Some(cursor_px) = self
            .cursor_px
            .filter(|_| (is_over_city || is_drawing) && !self.explorer.uses_touch)
        {
            self.point_tool_at(cursor_px);
        }
    }

    /// Aims the builder's tool at a pixel of the picture.
    pub fn point_tool_at(&mut self, pixel: Vec2) {
        let share = pixel / self.surface_size().pixels.as_vec2();
        self.explorer.input.tool.ndc = Some((2.0 * share - 1.0) * Vec2::new(1.0, -1.0));
    }

    pub fn forward_to_egui(&mut self, event: &WindowEvent) {
        let window = self.graphics.window();
        let _response = self.egui.winit_state.on_window_event(window, event);
    }

    /// Converts a position in the window to the picture's pixels, which may be larger.
    pub fn to_picture_pixels(&self, position: PhysicalPosition<f64>) -> Vec2 {
        let screen_density = self.graphics.window().scale_factor() as f32;
        let scale = self.surface_size().density / screen_density;
        Vec2::new(position.x as f32, position.y as f32) * scale
    }

    /// Whether input at a position in points belongs to the panels. All of it does while the map is
    /// open or a widget is being dragged.
    pub fn is_over_ui(&self, point: Option<Vec2>) -> bool {
        let context = &self.egui.context;
        let layer = point.and_then(|point| context.layer_id_at(egui::pos2(point.x, point.y)));
        let is_over_panel = layer.is_some_and(|layer| layer.order != egui::Order::Background);
        self.is_map_open() || context.egui_is_using_pointer() || is_over_panel
    }
}
