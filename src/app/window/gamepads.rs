//! Gamepads, in the layout that nearly all of them share.

use super::running::Running;
use crate::app::explorer::input::InputSource;
use crate::ui::{Action, MODES, Request};
use gilrs::{Axis, Button, EventType, Gamepad, Gilrs};
use glam::Vec2;

/// How fast a stick that is pushed all the way turns the view, in points of mouse travel a second.
const TURN_PER_S: f32 = 1000.0;
const BUTTONS: [(Button, Action); 11] = [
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

impl Running {
    /// Returns whether a gamepad is connected.
    pub fn take_gamepad_buttons(&mut self) -> bool {
        while let Some(event) = self.gamepads.0.as_mut().and_then(Gilrs::next_event) {
            self.wake();
            let input = &mut self.explorer.input;
            match event.event {
                EventType::ButtonPressed(button @ (Button::DPadLeft | Button::DPadRight), _) => {
                    let present = MODES
                        .iter()
                        .position(|own| own.1 == self.explorer.director.rig.mode)
                        .unwrap_or_default();
                    let step = if button == Button::DPadRight {
                        1
                    } else {
                        MODES.len() - 1
                    };
                    self.grant(Request::Act(MODES[(present + step) % MODES.len()].0));
                }
                EventType::ButtonPressed(button, _) => {
                    if let Some(&(_, action)) = BUTTONS.iter().find(|own| own.0 == button) {
                        input.press(InputSource::Button(button as u16), action);
                        self.grant(Request::Act(action));
                    }
                }
                EventType::ButtonReleased(button, _) => {
                    input.release(InputSource::Button(button as u16))
                }
                EventType::Disconnected => BUTTONS
                    .iter()
                    .for_each(|own| input.release(InputSource::Button(own.0 as u16))),
                _ => {}
            }
        }
        self.gamepads
            .0
            .as_ref()
            .is_some_and(|all| all.gamepads().next().is_some())
    }

    pub(crate) fn take_gamepad_sticks(&mut self, seconds: f32) {
        let pull = |pad: &Gamepad, trigger: Button| {
            pad.button_data(trigger).map_or(0.0, |data| data.value())
        };
        for (_, pad) in self.gamepads.0.iter().flat_map(Gilrs::gamepads) {
            let pedals = pull(&pad, Button::RightTrigger2) - pull(&pad, Button::LeftTrigger2);
            let look = Vec2::new(pad.value(Axis::RightStickX), -pad.value(Axis::RightStickY));
            self.explorer.input.stick += Vec2::new(
                pad.value(Axis::LeftStickX),
                pad.value(Axis::LeftStickY) + pedals,
            );
            // Squared, for a fine aim near the middle.
            self.explorer.input.turn += look * look.length() * TURN_PER_S * seconds;
        }
    }
}
