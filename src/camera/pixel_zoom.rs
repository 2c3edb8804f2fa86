//! How large the iso view is drawn as pixel art.

use crate::recipe::{InputError, excerpt};
use serde::Serialize;
use std::f32::consts::SQRT_2;

/// Across the picture. A metre along a street of the grid is then 4 art pixels across and 2 down.
pub const ART_PIXELS_PER_M: f32 = 4.0 * SQRT_2;

/// The side of an art pixel in the picture's own: 1, 2 or 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct PixelZoom(u8);

impl Default for PixelZoom {
    fn default() -> Self {
        Self(2)
    }
}

impl PixelZoom {
    pub const ALL: [Self; 3] = [Self(1), Self(2), Self(3)];

    pub fn parse(text: &str) -> Result<Self, InputError> {
        let factor = text.trim().parse().ok();
        let zoom = Self::ALL.into_iter().find(|zoom| Some(zoom.0) == factor);
        zoom.ok_or_else(|| {
            InputError(format!(
                "the zoom is \"{}\", but must be 1, 2 or 3",
                excerpt(text)
            ))
        })
    }

    pub fn factor(self) -> u32 {
        self.0.into()
    }

    /// Returns the zoom so many steps closer, or as close or far as there is.
    pub fn stepped(self, steps: i32) -> Self {
        let place = (i32::from(self.0) - 1).saturating_add(steps);
        Self::ALL[place.clamp(0, Self::ALL.len() as i32 - 1) as usize]
    }
}
