//! What is held down, the sticks and the mouse, gathered between frames.

use crate::player::Controls;
use crate::ui::Action;
use glam::{Vec2, Vec3};
use std::collections::{BTreeMap, BTreeSet};
use winit::keyboard::KeyCode;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum InputSource {
    Key(KeyCode),
    Finger(u64),
    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    Button(u16),
}

#[derive(Default)]
pub struct Input {
    held: BTreeMap<InputSource, Action>,
    /// Pressed since the last frame, so that a tap shorter than a frame still counts.
    tapped: BTreeSet<Action>,
    /// Points of mouse travel that turn the view and that slide it, and turns of the wheel, since the last frame.
    pub turn: Vec2,
    pub slide: Vec2,
    pub wheel: f32,
    /// The logarithm of how far two fingers have spread.
    pub pinch: f32,
    /// How far thumbs push, right and forward, in this frame.
    pub stick: Vec2,
    /// The pixel that the mouse points at, unless that is on a panel.
    pub aim: Option<Vec2>,
    pub is_clicked: bool,
}

impl Input {
    pub fn press(&mut self, holder: InputSource, action: Action) {
        self.held.insert(holder, action);
        self.tapped.insert(action);
    }

    pub fn release(&mut self, holder: InputSource) {
        self.held.remove(&holder);
    }

    pub fn release_keys(&mut self) {
        self.held
            .retain(|holder, _| !matches!(holder, InputSource::Key(_)));
    }

    pub fn is_holding(&self, holder: InputSource) -> bool {
        self.held.contains_key(&holder)
    }

    pub fn is_idle(&self) -> bool {
        self.held.is_empty()
    }

    pub fn end_frame(&mut self) {
        *self = Self {
            held: std::mem::take(&mut self.held),
            ..Self::default()
        };
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.held.values().any(|&own| own == action)
    }

    pub fn wants(&self, action: Action) -> bool {
        self.tapped.contains(&action) || self.is_held(action)
    }

    /// Right, forward and up, each from -1 to 1.
    pub fn axes(&self) -> Vec3 {
        let pairs = [
            [Action::Right, Action::Left],
            [Action::Forward, Action::Back],
            [Action::Up, Action::Down],
        ];
        let keys = Vec3::from(
            pairs.map(|[more, less]| f32::from(self.wants(more)) - f32::from(self.wants(less))),
        );
        (keys + self.stick.extend(0.0)).clamp(Vec3::NEG_ONE, Vec3::ONE)
    }

    pub fn controls(&self, yaw: f32) -> Controls {
        let [right, forward, up] = self.axes().to_array().map(|axis| (127.0 * axis) as i8);
        Controls {
            forward,
            right,
            up,
            hurry: self.wants(Action::Hurry),
            yaw: Controls::quantise_yaw(yaw),
        }
    }
}
