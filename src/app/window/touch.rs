//! Fingers: a stick under the left thumb, a view under the right, a pinch, and buttons that are held.

use super::running::Running;
use crate::app::explorer::input::InputSource;
use crate::base::math::ln;
use crate::camera::Mode;
use crate::ui::{Request, STICK_REACH};
use glam::Vec2;
use std::collections::BTreeMap;
use winit::event::{Touch, TouchPhase, WindowEvent};

/// A touch that moves further than this many points is no tap.
const TAP_SLOP: f32 = 10.0;
/// A thumb has less room than a mouse, so it turns the view further.
const LOOK_GAIN: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Panel,
    /// A second finger on the map. The first slides it, as a mouse would.
    MapPinch,
    Button,
    Stick,
    Look,
}

/// In points.
#[derive(Clone, Copy)]
struct Finger {
    role: Role,
    start: Vec2,
    now: Vec2,
    is_tap: bool,
}

#[derive(Default)]
pub struct Fingers(BTreeMap<u64, Finger>);

impl Fingers {
    /// Where the stick is based, and its push to the right and down.
    pub fn stick(&self) -> Option<(Vec2, Vec2)> {
        let finger = self.0.values().find(|finger| finger.role == Role::Stick)?;
        Some((
            finger.start,
            ((finger.now - finger.start) / STICK_REACH).clamp_length_max(1.0),
        ))
    }
}

/// How many times further from a still finger another has moved.
fn spread(still: Vec2, from: Vec2, to: Vec2) -> f32 {
    still.distance(to).max(TAP_SLOP) / still.distance(from).max(TAP_SLOP)
}

impl Running {
    /// Returns whether a frame must pass before the next event.
    pub(crate) fn take_touch(&mut self, touch: Touch) -> bool {
        let pixel = self.pixel_at(touch.location);
        let id = touch.id;
        let point = pixel / self.panels.context.pixels_per_point();
        self.explorer.is_touched = true;
        if touch.phase == TouchPhase::Started {
            let role = self.land(id, point);
            let is_tap = self.fingers.0.is_empty();
            self.fingers
                .0
                .values_mut()
                .for_each(|other| other.is_tap = false);
            self.fingers.0.insert(
                id,
                Finger {
                    role,
                    start: point,
                    now: point,
                    is_tap,
                },
            );
        }
        let Some(finger) = self.fingers.0.get_mut(&id) else {
            return false;
        };
        let before = std::mem::replace(&mut finger.now, point);
        finger.is_tap &= finger.start.distance(point) < TAP_SLOP;
        let Finger { role, is_tap, .. } = *finger;
        match role {
            Role::Panel => {
                self.tell_panels(&WindowEvent::Touch(touch));
                self.pinch_map(id, before, point);
            }
            Role::MapPinch => self.pinch_map(id, before, point),
            Role::Look => self.drag(id, before, point),
            Role::Stick | Role::Button => {}
        }
        if matches!(touch.phase, TouchPhase::Ended | TouchPhase::Cancelled) {
            self.fingers.0.remove(&id);
            let input = &mut self.explorer.input;
            input.release(InputSource::Finger(id));
            if is_tap
                && touch.phase == TouchPhase::Ended
                && matches!(role, Role::Stick | Role::Look)
            {
                input.aim = Some(pixel);
                input.is_clicked = true;
                self.overlay.is_hidden = false;
            }
        }
        touch.phase != TouchPhase::Moved
    }

    /// What a finger that comes down at a point is for.
    fn land(&mut self, id: u64, point: Vec2) -> Role {
        if let Some(action) = self.overlay.touch_controls.button_at(point) {
            self.explorer.input.press(InputSource::Finger(id), action);
            self.grant(Request::Act(action));
            return Role::Button;
        }
        let is_left = point.x < self.panels.context.content_rect().center().x;
        if self.overlay.map.is_some() && !self.fingers.0.is_empty() {
            Role::MapPinch
        } else if self.is_on_panel(Some(point)) {
            Role::Panel
        } else if is_left && self.explorer.status().has_stick() && self.fingers.stick().is_none() {
            Role::Stick
        } else {
            Role::Look
        }
    }

    /// Zooms about the finger that slides the map, so that the ground under both stays there.
    fn pinch_map(&mut self, id: u64, from: Vec2, to: Vec2) {
        let other = self
            .fingers
            .0
            .iter()
            .find(|(own, _)| **own != id)
            .map(|(_, finger)| finger);
        let (Some(map), Some(other)) = (&mut self.overlay.map, other) else {
            return;
        };
        let pivot = if other.role == Role::Panel {
            other.now
        } else {
            to
        };
        map.pinch(spread(other.now, from, to), pivot);
    }

    fn drag(&mut self, id: u64, from: Vec2, to: Vec2) {
        let other = self
            .fingers
            .0
            .iter()
            .find(|(own, finger)| **own != id && finger.role == Role::Look);
        let input = &mut self.explorer.input;
        match other {
            Some((_, other)) => {
                input.pinch += ln(spread(other.now, from, to));
                input.slide += (to - from) / 2.0;
            }
            None if self.explorer.director.rig.mode == Mode::Iso => input.slide += to - from,
            None => input.turn += LOOK_GAIN * (to - from),
        }
    }
}
