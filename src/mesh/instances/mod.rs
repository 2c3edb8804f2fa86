//! Where each model stands and what state it is in.

mod birds;
mod builder;
mod movers;
pub(super) mod people;
mod player;
mod props;
pub mod state;
mod transit;
mod undergrowth;
mod vehicles;

pub use birds::Flock;
pub use people::StrideLengths;
pub use player::AvatarView;

use super::models::Model;
use crate::base::id::ThingId;
use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};

/// One placed copy of a model.
#[derive(Clone, Copy, Debug)]
pub struct Instance {
    pub model: Model,
    /// What is selected when it is picked.
    pub thing: ThingId,
    pub position: Vec3,
    pub scale: f32,
    pub rotation: Quat,
    /// An sRGB colour and a vehicle's indicator and speed, or a person's outfit.
    pub tint: [u8; 4],
    /// Four numbers for the vertex shader, whose meaning depends on the model. `state.rs` has the
    /// layouts.
    pub state: Vec4,
}

/// A sphere that holds all of an instance.
pub struct BoundingSphere {
    pub centre: Vec3,
    pub radius_m: f32,
}

impl Instance {
    /// Returns an upright instance of life size, whose model's x axis points along `facing`. It has
    /// no tint, no state and no id.
    fn upright(model: Model, position: Vec3, facing: Vec2) -> Self {
        // A quaternion holds half its angle, and the direction halfway between x and `facing` gives
        // that with no trigonometry.
        let halfway = (facing + Vec2::X * facing.length()).normalize_or(Vec2::Y);
        Self {
            model,
            thing: ThingId::NOTHING,
            position,
            scale: 1.0,
            rotation: Quat::from_xyzw(0.0, 0.0, halfway.y, halfway.x),
            tint: [0; 4],
            state: Vec4::ZERO,
        }
    }

    fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Returns the instance with an sRGB colour for its tinted surfaces, and no indicator lit.
    fn with_color(self, [red, green, blue]: [u8; 3]) -> Self {
        Self {
            tint: [red, green, blue, 0],
            ..self
        }
    }

    /// Returns the instance with its nose raised for a climb of this rise over run.
    fn on_grade(self, grade: f32) -> Self {
        // On any grade of a road, half the slope is as good as the sine of half the angle.
        Self {
            rotation: self.rotation * Quat::from_xyzw(0.0, -grade / 2.0, 0.0, 1.0).normalize(),
            ..self
        }
    }

    /// Returns a sphere that holds it.
    pub fn bounding_sphere(&self) -> BoundingSphere {
        let radius_m = self.model.radius_m() * self.scale;
        BoundingSphere {
            centre: self.position + Vec3::Z * radius_m / 2.0,
            radius_m,
        }
    }

    /// Returns the transform from its model's frame to the grid frame.
    pub fn transform(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(self.scale),
            self.rotation,
            self.position,
        )
    }

    pub fn is_deciduous(&self) -> bool {
        matches!(self.model, Model::Tree(_))
    }

    /// Returns which lens is lit on a signal. On anything else, returns 1 if it is running and 0 if
    /// not.
    pub fn light_state(&self) -> u8 {
        let [_, _, signal_aspect, running] = self.state.to_array();
        if self.model.is_signal() {
            signal_aspect as u8
        } else {
            running.min(1.0) as u8
        }
    }
}
