//! The state of the keys, the sticks and the mouse, gathered between frames.

use crate::player::Controls;
use crate::ui::Action;
use glam::{Vec2, Vec3};
use std::collections::{BTreeMap, BTreeSet};
use winit::keyboard::KeyCode;

/// The value of an axis of [`Controls`] that is pushed all the way.
const FULL_DEFLECTION: f32 = 127.0;

/// Something that can hold an action down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum InputSource {
    Key(KeyCode),
    Finger(u64),
    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    GamepadButton(u16),
}

/// Everything but the held actions covers only the time since the last frame.
#[derive(Default)]
pub struct Input {
    held: BTreeMap<InputSource, Action>,
    /// The actions that were pressed, so that a tap shorter than a frame still counts.
    tapped: BTreeSet<Action>,
    /// Mouse travel that turns the view, in points.
    pub turn: Vec2,
    /// Mouse travel that pans the view, in points.
    pub pan: Vec2,
    /// Notches of the mouse wheel.
    pub wheel: f32,
    /// The logarithm of the factor by which two fingers have spread.
    pub pinch: f32,
    /// The push of the touch and gamepad sticks, right and forward.
    pub stick: Vec2,
    /// The pixel that the mouse points at, unless that is on a panel.
    pub pointed_pixel: Option<Vec2>,
    pub is_clicked: bool,
    pub tool: ToolInput,
}

/// What a mouse, a finger or a key does with the builder's tool.
#[derive(Clone, Copy, Default)]
pub struct ToolInput {
    /// Where in the picture it points, in normalised device coordinates.
    pub ndc: Option<Vec2>,
    pub is_pressed: bool,
    pub is_released: bool,
    /// Whether the stroke is given up.
    pub is_cancelled: bool,
}

impl Input {
    pub fn press(&mut self, source: InputSource, action: Action) {
        self.held.insert(source, action);
        self.tapped.insert(action);
    }

    pub fn release(&mut self, source: InputSource) {
        self.held.remove(&source);
    }

    pub fn release_all_keys(&mut self) {
        self.held
            .retain(|source, _| !matches!(source, InputSource::Key(_)));
    }

    pub fn is_source_down(&self, source: InputSource) -> bool {
        self.held.contains_key(&source)
    }

    pub fn is_nothing_held(&self) -> bool {
        self.held.is_empty()
    }

    /// Forgets everything but what is still held down.
    pub fn end_frame(&mut self) {
        *self = Self {
            held: std::mem::take(&mut self.held),
            ..Self::default()
        };
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.held.values().any(|&held| held == action)
    }

    /// Whether an action is held, or was tapped since the last frame.
    pub fn is_active(&self, action: Action) -> bool {
        self.tapped.contains(&action) || self.is_held(action)
    }

    /// The sum of the keys and the sticks: right, forward and up, each from -1 to 1.
    pub fn movement_axes(&self) -> Vec3 {
        let axis = |positive: Action, negative: Action| {
            f32::from(self.is_active(positive)) - f32::from(self.is_active(negative))
        };
        let keys = Vec3::new(
            axis(Action::Right, Action::Left),
            axis(Action::Forward, Action::Back),
            axis(Action::Up, Action::Down),
        );
        (keys + self.stick.extend(0.0)).clamp(Vec3::NEG_ONE, Vec3::ONE)
    }

    /// This frame's input, quantised for a player who looks along `yaw_rad`.
    pub fn player_controls(&self, yaw_rad: f32) -> Controls {
        let axes = self.movement_axes();
        let quantise = |axis: f32| (FULL_DEFLECTION * axis) as i8;
        Controls {
            forward: quantise(axes.y),
            right: quantise(axes.x),
            up: quantise(axes.z),
            hurry: self.is_active(Action::Hurry),
            yaw: Controls::quantise_yaw(yaw_rad),
        }
    }
}
