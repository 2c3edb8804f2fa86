//! Gamepads, in the layout that nearly all of them share.

use super::explorer_window::ExplorerWindow;
use crate::app::explorer::input::InputSource;
use crate::ui::{Action, MODE_ACTIONS, Request};
use gilrs::{Axis, Button, EventType, Gamepad, Gilrs};
use glam::Vec2;

/// How fast a stick that is pushed all the way turns the view, as mouse travel.
const TURN_POINTS_PER_S: f32 = 1000.0;
const BUTTON_ACTIONS: [(Button, Action); 11] = [
    (Button::South, Action::Up),
    (Button::East, Action::Down),
    (Button::West, Action::Horn),
    (Button::North, Action::Camera),
    (Button::LeftTrigger, Action::Hurry),
    (Button::LeftThumb, Action::Hurry),
    (Button::RightTrigger, Action::Open),
    (Button::DPadUp, Action::Map),
    (Button::DPadDown, Action::Recover),
    (Button::Select, Action::Photo),
    (Button::Start, Action::Pause),
];

/// None where the system offers no gamepads.
pub struct Gamepads(Option<Gilrs>);

impl Default for Gamepads {
    fn default() -> Self {
        Self(Gilrs::new().ok())
    }
}

fn input_source(button: Button) -> InputSource {
    InputSource::GamepadButton(button as u16)
}

/// How far an analogue trigger is pulled, from 0 to 1.
fn trigger_value(pad: &Gamepad, trigger: Button) -> f32 {
    pad.button_data(trigger).map_or(0.0, |data| data.value())
}

impl ExplorerWindow {
    /// Handles the gamepads' events, and returns whether a gamepad is connected.
    pub fn poll_gamepad_buttons(&mut self) -> bool {
        while let Some(event) = self.gamepads.0.as_mut().and_then(Gilrs::next_event) {
            self.wake();
            self.handle_gamepad_event(event.event);
        }
        let gilrs = self.gamepads.0.as_ref();
        gilrs.is_some_and(|gilrs| gilrs.gamepads().next().is_some())
    }

    /// Acts on a button. Left and right on the D-pad step through the camera modes.
    fn handle_gamepad_event(&mut self, event: EventType) {
        match event {
            EventType::ButtonPressed(Button::DPadRight, _) => self.cycle_mode(1),
            EventType::ButtonPressed(Button::DPadLeft, _) => {
                self.cycle_mode(MODE_ACTIONS.len() - 1)
            }
            EventType::ButtonPressed(button, _) => self.press_gamepad_button(button),
            EventType::ButtonReleased(button, _) => {
                self.explorer.input.release(input_source(button))
            }
            EventType::Disconnected => {
                for (button, _action) in BUTTON_ACTIONS {
                    self.explorer.input.release(input_source(button));
                }
            }
            _ => {}
        }
    }

    /// Performs a button's action, if it has one, and holds it until the button is released.
    fn press_gamepad_button(&mut self, pressed: Button) {
        let binding = BUTTON_ACTIONS.iter().find(|(button, _)| *button == pressed);
        if let Some(&(_, action)) = binding {
            self.explorer.input.press(input_source(pressed), action);
            self.handle_request(Request::Act(action));
        }
    }

    /// Changes to the camera mode that is `steps` further on in the list, which wraps round.
    fn cycle_mode(&mut self, steps: usize) {
        let current = self.explorer.camera_controller.rig.mode;
        let index = MODE_ACTIONS.iter().position(|(_, mode)| *mode == current);
        let (action, _mode) =
            MODE_ACTIONS[(index.unwrap_or_default() + steps) % MODE_ACTIONS.len()];
        self.handle_request(Request::Act(action));
    }

    /// Adds every gamepad's sticks and triggers to the input of a frame of `step_s`. The left stick
    /// and the triggers move, and the right stick looks.
    pub fn read_gamepad_sticks(&mut self, step_s: f32) {
        let input = &mut self.explorer.input;
        for (_id, pad) in self.gamepads.0.iter().flat_map(Gilrs::gamepads) {
            let throttle = trigger_value(&pad, Button::RightTrigger2);
            let brake = trigger_value(&pad, Button::LeftTrigger2);
            let forward = pad.value(Axis::LeftStickY) + (throttle - brake);
            input.stick += Vec2::new(pad.value(Axis::LeftStickX), forward);

            let look = Vec2::new(pad.value(Axis::RightStickX), -pad.value(Axis::RightStickY));
            // The push is squared, for a fine aim near the middle.
            input.turn += look * look.length() * TURN_POINTS_PER_S * step_s;
        }
    }
}
