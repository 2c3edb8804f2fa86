//! Walls whose glass runs on from bay to bay.

use super::{BayPixel, FacadeLayout, Glazing};
use crate::render::pixel::grid::DotEffect;
use crate::render::pixel::ink::{GLINT, Ink, MID, Ramp, dithered_level};
use glam::IVec2;

impl FacadeLayout {
    /// A band of windows, or the dark of an open deck between its pillars.
    pub(super) fn band(&self, place: BayPixel) -> Option<(Ink, DotEffect)> {
        const PARAPET_ROWS: i32 = 6;
        let below_head = place.rows_in_floor - 3 - place.row;
        let is_deck = self.glazing == Glazing::Decks;
        let letter = match below_head {
            _ if place.row == PARAPET_ROWS - 1 => b'l',
            _ if place.row < PARAPET_ROWS => return None,
            ..0 => return None,
            _ if is_deck && place.column < 2 => b'd',
            _ if is_deck => return Some((Ramp::Slate.at(below_head / 3), DotEffect::None)),
            _ if place.column % (self.bay_columns / 2).max(4) == 3 => b'k',
            0 => b'G',
            _ if (place.bay * self.bay_columns + place.column - place.row).rem_euclid(22) < 2 => {
                b'h'
            }
            _ => b'g',
        };
        Some(self.lettered(letter, place))
    }

    /// Glass from top to bottom, which lightens towards the sky and is crossed by streaks of it.
    pub(super) fn curtain(&self, pixel: IVec2, place: BayPixel, level: i32) -> (Ink, DotEffect) {
        const SPANDREL_ROWS: i32 = 4;
        const STREAK_PITCH: i32 = 170;
        const ROWS_PER_TONE: f32 = 420.0;
        let base = self.wall.tone().min(MID);
        if place.column == 0 || place.row == 0 {
            return (self.wall.ramp.at(base - 1), DotEffect::None);
        }
        let along = pixel.x - self.first_column;
        let streak = (level - 2 * along + self.seed as i32 * 37).rem_euclid(STREAK_PITCH);
        let is_streak = matches!(streak, 0..26 | 32..40);
        let sky = (level as f32 / ROWS_PER_TONE).min(1.0);
        let tone = base + dithered_level(pixel, sky, 0.25) + i32::from(is_streak);
        if place.row <= SPANDREL_ROWS {
            let tone = if place.row == SPANDREL_ROWS {
                base + 1
            } else {
                tone - 1
            };
            return (self.wall.ramp.at(tone), DotEffect::None);
        }
        let rank = self.room(place) as u8;
        let is_desk = place.row < SPANDREL_ROWS + 4 && place.column % 6 > 2;
        let effect = if is_desk {
            DotEffect::Silhouette(rank)
        } else {
            DotEffect::Pane(rank)
        };
        (self.wall.ramp.at(tone.min(GLINT)), effect)
    }
}
