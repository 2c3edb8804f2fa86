//! Fingers: a stick under the left thumb, the view under the right, a pinch, and buttons that are
//! held.

use super::events::NextEvent;
use super::explorer_window::ExplorerWindow;
use crate::app::explorer::input::InputSource;
use crate::base::math::ln;
use crate::camera::Mode;
use crate::ui::{HeldStick, Request, STICK_RADIUS_PT};
use glam::Vec2;
use std::collections::BTreeMap;
use winit::event::{Touch, TouchPhase, WindowEvent};

/// A touch that moves this far is no tap.
const TAP_SLOP_POINTS: f32 = 10.0;
/// A thumb has less room than a mouse, so it turns the view this many times as far.
const LOOK_GAIN: f32 = 2.0;

/// What a finger controls, which is decided as it comes down.
#[derive(Clone, Copy, PartialEq)]
enum FingerRole {
    Panel,
    /// A second finger on the map. The first pans it, as a mouse would.
    MapPinch,
    Button,
    Stick,
    Look,
    /// The only finger, while a builder's tool is in hand.
    Tool,
}

/// Its positions are in points.
#[derive(Clone, Copy)]
struct Finger {
    role: FingerRole,
    start: Vec2,
    position: Vec2,
    /// Whether it has been the only finger, and has stayed near its start.
    is_tap: bool,
}

/// The fingers that are down, by their ids.
#[derive(Default)]
pub struct Fingers(BTreeMap<u64, Finger>);

/// One finger's move in one event, in points.
#[derive(Clone, Copy)]
struct FingerMove {
    id: u64,
    from: Vec2,
    to: Vec2,
}

impl Finger {
    /// Its push as a stick, to the right and down, with a length of at most 1.
    fn stick_push(self) -> Vec2 {
        ((self.position - self.start) / STICK_RADIUS_PT).clamp_length_max(1.0)
    }
}

impl Fingers {
    /// The finger that holds the virtual stick.
    fn on_stick(&self) -> Option<Finger> {
        let mut fingers = self.0.values().copied();
        fingers.find(|finger| finger.role == FingerRole::Stick)
    }

    /// Every finger but the one with this id.
    fn other_than(&self, id: u64) -> impl Iterator<Item = Finger> {
        let others = self.0.iter().filter(move |(other_id, _)| **other_id != id);
        others.map(|(_, finger)| *finger)
    }

    /// Adds a finger that has come down. With more than one down, none is a tap.
    fn add(&mut self, id: u64, role: FingerRole, point: Vec2) {
        let is_only_finger = self.0.is_empty();
        for other in self.0.values_mut() {
            other.is_tap = false;
        }
        let finger = Finger {
            role,
            start: point,
            position: point,
            is_tap: is_only_finger,
        };
        self.0.insert(id, finger);
    }
}

impl FingerMove {
    /// The factor by which this move has changed the distance to another finger at `other`.
    fn spread_from(self, other: Vec2) -> f32 {
        let gap = |point: Vec2| other.distance(point).max(TAP_SLOP_POINTS);
        gap(self.to) / gap(self.from)
    }
}

impl ExplorerWindow {
    /// Follows a finger as it comes down, moves or is lifted.
    pub fn handle_touch(&mut self, touch: Touch) -> NextEvent {
        let id = touch.id;
        let pixel = self.to_picture_pixels(touch.location);
        let point = pixel / self.egui.context.pixels_per_point();
        self.explorer.uses_touch = true;
        if touch.phase == TouchPhase::Started {
            self.begin_touch(id, point);
        }
        let Some(finger) = self.fingers.0.get_mut(&id) else {
            return NextEvent::ThisFrame;
        };
        let motion = FingerMove {
            id,
            from: finger.position,
            to: point,
        };
        finger.position = point;
        finger.is_tap &= finger.start.distance(point) < TAP_SLOP_POINTS;
        let Finger { role, is_tap, .. } = *finger;
        match role {
            FingerRole::Panel => {
                self.forward_to_egui(&WindowEvent::Touch(touch));
                self.pinch_map(motion);
            }
            FingerRole::MapPinch => self.pinch_map(motion),
            FingerRole::Look => self.drag_view(motion),
            FingerRole::Tool => self.drag_tool(pixel, touch.phase),
            FingerRole::Stick | FingerRole::Button => {}
        }

        if matches!(touch.phase, TouchPhase::Ended | TouchPhase::Cancelled) {
            self.fingers.0.remove(&id);
            self.explorer.input.release(InputSource::Finger(id));
        }
        let is_on_city = matches!(role, FingerRole::Stick | FingerRole::Look);
        let has_tapped = is_tap && touch.phase == TouchPhase::Ended;
        if has_tapped && is_on_city {
            self.tap_city(pixel);
        }
        match touch.phase {
            TouchPhase::Moved => NextEvent::ThisFrame,
            _ => NextEvent::NextFrame,
        }
    }

    /// Shows the virtual stick where a finger holds it, and adds its push to the frame's input.
    pub fn read_touch_stick(&mut self) {
        let finger = self.fingers.on_stick();
        self.ui.touch_controls.stick = finger.map(|finger| HeldStick {
            base: finger.start,
            push: finger.stick_push(),
        });
        if let Some(finger) = finger {
            let push = finger.stick_push();
            // Up the screen is forward.
            self.explorer.input.stick += Vec2::new(push.x, -push.y);
        }
    }

    /// Gives a new finger its role, and presses the button that it has come down on, if any.
    fn begin_touch(&mut self, id: u64, point: Vec2) {
        let role = match self.ui.touch_controls.button_at(point) {
            Some(action) => {
                self.explorer.input.press(InputSource::Finger(id), action);
                self.handle_request(Request::Act(action));
                FingerRole::Button
            }
            None => self.role_at(point),
        };
        // A second finger turns the stroke of a tool into a move of the view.
        for finger in self
            .fingers
            .0
            .values_mut()
            .filter(|finger| finger.role == FingerRole::Tool)
        {
            finger.role = FingerRole::Look;
            self.explorer.input.tool.is_cancelled = true;
        }
        self.fingers.add(id, role, point);
    }

    /// What a finger controls if it comes down at a point that is on no button.
    fn role_at(&self, point: Vec2) -> FingerRole {
        if self.is_map_open() && !self.fingers.0.is_empty() {
            return FingerRole::MapPinch;
        }
        if self.is_over_ui(Some(point)) {
            return FingerRole::Panel;
        }
        if self.explorer.workbench.has_tool() && self.fingers.0.is_empty() {
            return FingerRole::Tool;
        }
        let is_in_left_half = point.x < self.egui.context.content_rect().center().x;
        let is_stick_free = self.explorer.status().has_stick() && self.fingers.on_stick().is_none();
        if is_in_left_half && is_stick_free {
            FingerRole::Stick
        } else {
            FingerRole::Look
        }
    }

    /// Clicks on a pixel of the city, and brings back the panels if they were hidden.
    fn tap_city(&mut self, pixel: Vec2) {
        self.explorer.input.pointed_pixel = Some(pixel);
        self.explorer.input.is_clicked = true;
        self.ui.is_hidden = false;
    }

    fn drag_tool(&mut self, pixel: Vec2, phase: TouchPhase) {
        self.point_tool_at(pixel);
        let tool = &mut self.explorer.input.tool;
        tool.is_pressed |= phase == TouchPhase::Started;
        tool.is_released |= phase == TouchPhase::Ended;
        tool.is_cancelled |= phase == TouchPhase::Cancelled;
    }

    /// Zooms the open map, if another finger is down. It zooms about the finger that pans the map,
    /// so that the ground under both stays there.
    fn pinch_map(&mut self, motion: FingerMove) {
        if let Some(map) = &mut self.ui.map
            && let Some(other) = self.fingers.other_than(motion.id).next()
        {
            let pivot = match other.role {
                FingerRole::Panel => other.position,
                _ => motion.to,
            };
            map.pinch(motion.spread_from(other.position), pivot);
        }
    }

    /// Two fingers on the view zoom and pan it. One pans the iso view, and turns any other.
    fn drag_view(&mut self, motion: FingerMove) {
        let mut others = self.fingers.other_than(motion.id);
        let second_finger = others.find(|finger| finger.role == FingerRole::Look);
        let travel = motion.to - motion.from;
        let input = &mut self.explorer.input;
        if let Some(other) = second_finger {
            input.pinch += ln(motion.spread_from(other.position));
            // The point between the two fingers moves half as far as one of them.
            input.pan += travel / 2.0;
        } else if self.explorer.camera_controller.rig.mode == Mode::Iso {
            input.pan += travel;
        } else {
            input.turn += LOOK_GAIN * travel;
        }
    }
}
