//! Keys by their physical place, and the mouse, gathered between frames.

use crate::player::Controls;
use glam::Vec2;
use std::collections::BTreeSet;
use winit::keyboard::KeyCode::{self, *};

#[derive(Default)]
pub struct Input {
    held: BTreeSet<KeyCode>,
    /// Pressed since the last frame, so that a tap shorter than a frame still counts.
    tapped: BTreeSet<KeyCode>,
    /// Mouse travel that turns or drags the view, and turns of the wheel, since the last frame.
    pub motion: Vec2,
    pub wheel: f32,
}

impl Input {
    pub fn set(&mut self, key: KeyCode, is_down: bool) {
        if is_down {
            self.held.insert(key);
            self.tapped.insert(key);
        } else {
            self.held.remove(&key);
        }
    }

    pub fn end_frame(&mut self) {
        *self = Self { held: std::mem::take(&mut self.held), ..Self::default() };
    }

    pub fn is_shifted(&self) -> bool {
        self.any(&[ShiftLeft, ShiftRight])
    }

    fn any(&self, keys: &[KeyCode]) -> bool {
        keys.iter().any(|key| self.held.contains(key) || self.tapped.contains(key))
    }

    pub fn controls(&self, yaw: f32) -> Controls {
        let axis = |more: &[KeyCode], less: &[KeyCode]| 127 * (i8::from(self.any(more)) - i8::from(self.any(less)));
        Controls {
            forward: axis(&[KeyW, ArrowUp], &[KeyS, ArrowDown]),
            right: axis(&[KeyD, ArrowRight], &[KeyA, ArrowLeft]),
            up: axis(&[Space], &[KeyC]),
            hurry: self.is_shifted(),
            yaw: Controls::quantise_yaw(yaw),
        }
    }
}
