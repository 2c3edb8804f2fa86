//! Shares the keyboard and the mouse out between the panels and the city.

use super::running::Running;
use crate::app::explorer::input::{Input, InputSource};
use crate::camera::Mode;
use crate::ui::{Request, SaveRequest};
use glam::Vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

/// A press that moves further than this many points is a drag and no click.
const CLICK_SLOP: f32 = 5.0;
/// A touchpad scrolls so many pixels for one turn of a wheel.
const PIXELS_A_TURN: f32 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    Free,
    /// A button is down on the city, and has moved so many points.
    Dragging {
        button: MouseButton,
        travel: f32,
    },
    /// Hidden, with all its motion turning the view.
    Captured,
}

impl Running {
    /// Takes in events up to one after which a panel may want the keyboard. The rest wait for the next frame,
    /// so that however slow frames are, a click is seen as one and typing goes where it was meant to.
    pub(crate) fn take_events(&mut self) {
        while let Some(event) = self.events.pop_front() {
            if self.handle(&event) {
                break;
            }
        }
        let is_on_city =
            self.pointer == Pointer::Free && !self.panels.context.is_pointer_over_egui();
        let input = &mut self.explorer.input;
        input.aim = input.aim.or(self.cursor.filter(|_| is_on_city));
        self.overlay.touch_controls.stick = self.fingers.stick();
        input.stick += self
            .fingers
            .stick()
            .map_or(Vec2::ZERO, |(_, push)| Vec2::new(push.x, -push.y));
    }

    /// Returns false if the window system refused.
    pub(crate) fn set_pointer(&mut self, wanted: Pointer) -> bool {
        if wanted == Pointer::Captured && !self.graphics.grab(true) {
            self.explorer
                .notices
                .push("The mouse cannot be captured just now. Drag to look around.".into());
            return false;
        }
        if wanted != Pointer::Captured && self.pointer == Pointer::Captured {
            self.graphics.grab(false);
        }

        self.pointer = wanted;
        true
    }

    /// A position in the window, in the picture's pixels.
    pub(crate) fn pixel_at(&self, position: PhysicalPosition<f64>) -> Vec2 {
        let density = self.graphics.measure(self.explorer.quality).1;
        Vec2::new(position.x as f32, position.y as f32)
            * (density / self.graphics.window().scale_factor() as f32)
    }

    pub(crate) fn tell_panels(&mut self, event: &WindowEvent) {
        let _ = self
            .panels
            .state
            .on_window_event(self.graphics.window(), event);
    }

    /// Returns whether a frame must pass before the next event.
    fn handle(&mut self, event: &WindowEvent) -> bool {
        let point = self
            .cursor
            .map(|cursor| cursor / self.panels.context.pixels_per_point());
        let is_on_panel = self.pointer == Pointer::Free && self.is_on_panel(point);
        match *event {
            WindowEvent::KeyboardInput {
                event: ref stroke,
                is_synthetic,
                ..
            } => {
                let PhysicalKey::Code(key) = stroke.physical_key else {
                    self.tell_panels(event);
                    return false;
                };
                // A key that is down when the window gains focus is reported once more, as a made-up press.
                if stroke.state.is_pressed() {
                    return !is_synthetic && self.press(key, stroke, event);
                }
                self.explorer.input.release(InputSource::Key(key));
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.change_modifiers(modifiers.state(), event);
                return false;
            }
            WindowEvent::MouseInput { state, button, .. }
                if !is_on_panel && (state.is_pressed() || self.pointer != Pointer::Free) =>
            {
                self.click(button, state.is_pressed());
                return true;
            }
            WindowEvent::MouseWheel { delta, .. } if !is_on_panel => {
                self.explorer.input.wheel += match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_A_TURN,
                };
                return false;
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.move_cursor(self.pixel_at(position));
                if self.pointer != Pointer::Free {
                    return false;
                }
            }
            WindowEvent::Touch(touch) => return self.take_touch(touch),
            WindowEvent::DroppedFile(ref path) => {
                self.grant(Request::File(SaveRequest::Open(path.display().to_string())))
            }
            WindowEvent::CursorLeft { .. } => self.cursor = None,
            WindowEvent::Focused(false) => {
                self.explorer.input = Input::default();
                self.fingers = Default::default();
                self.set_pointer(Pointer::Free);
            }
            _ => {}
        }
        self.tell_panels(event);
        matches!(event, WindowEvent::MouseInput { .. })
    }

    pub(crate) fn is_on_panel(&self, point: Option<Vec2>) -> bool {
        let context = &self.panels.context;
        let layer = point.and_then(|point| context.layer_id_at(egui::pos2(point.x, point.y)));
        self.overlay.map.is_some()
            || context.egui_is_using_pointer()
            || layer.is_some_and(|layer| layer.order != egui::Order::Background)
    }

    fn move_cursor(&mut self, to: Vec2) {
        let motion =
            (to - self.cursor.replace(to).unwrap_or(to)) / self.panels.context.pixels_per_point();
        if let Pointer::Dragging { button, travel } = &mut self.pointer {
            let director = &self.explorer.director;
            let input = &mut self.explorer.input;
            let slides = director.rig.mode == Mode::Iso
                || director.rig.mode == Mode::Orbit
                    && director.photo.is_none()
                    && *button != MouseButton::Left;
            *travel += motion.length();
            *if slides {
                &mut input.slide
            } else {
                &mut input.turn
            } += motion;
        }
    }

    /// A button has gone down or up on the city.
    fn click(&mut self, button: MouseButton, is_down: bool) {
        let middle = self.size().as_vec2() / 2.0;
        let is_left = button == MouseButton::Left;
        let aim = match (self.pointer, is_down) {
            (Pointer::Captured, true) => Some(middle),
            (Pointer::Free, true) => {
                self.panels
                    .context
                    .memory_mut(|memory| memory.stop_text_input());
                let takes_mouse = is_left && self.explorer.director.is_riding();
                // The cursor stays free for the buttons of a person's dossier.
                let is_click = takes_mouse && self.explorer.picker.is_on_person();
                // The click that takes the mouse does nothing else.
                let has_taken_mouse =
                    takes_mouse && !is_click && self.set_pointer(Pointer::Captured);
                if !is_click && !has_taken_mouse {
                    self.set_pointer(Pointer::Dragging {
                        button,
                        travel: 0.0,
                    });
                }
                self.cursor.filter(|_| is_click)
            }
            (
                Pointer::Dragging {
                    button: own,
                    travel,
                },
                false,
            ) if own == button => {
                self.set_pointer(Pointer::Free);
                self.cursor.filter(|_| travel < CLICK_SLOP)
            }
            _ => None,
        };
        self.explorer.input.aim = aim;
        self.explorer.input.is_clicked = aim.is_some() && is_left;
    }
}
