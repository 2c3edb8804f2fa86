//! Asphalt, setts and road markings. A painted line is always one pixel thick.

use super::ground::sett;
use crate::city::{CROSSING_FAR_EDGE_M, CROSSING_NEAR_EDGE_M, LANE_WIDTH_M, STOP_LINE_SETBACK_M};
use crate::mesh::Mesh;
use crate::mesh::painted_details::{
    END_FLAG_BITS, END_HAS_CROSSING, END_HAS_PRIORITY, LAYOUT_BUS_LANES, LAYOUT_KEEPS_LEFT,
    LAYOUT_SETTS,
};
use crate::render::pixel::ink::{GLINT, Ink, LIGHT, MID, Ramp, dither, ground_noise};
use crate::render::pixel::mood::PictureMood;
use crate::render::pixel::raster::Interpolant;
use crate::render::pixel::stamp::{Stamp, Strewing};
use glam::{IVec2, Vec2, Vec3Swizzles};

/// These are whole numbers of pixels along a street of the grid.
const ZEBRA_PITCH_M: f32 = 1.5;
const DASH_PITCH_M: f32 = 5.0;
const DASH_M: f32 = 2.0;
const GUTTER_M: f32 = 0.6;
const WHITE_PAINT: Ink = Ramp::White.at(MID);
const YELLOW_PAINT: Ink = Ramp::Ochre.at(LIGHT);

/// Cracks and stains.
#[rustfmt::skip]
const WEAR: Strewing = Strewing {
    stamps: &[
        Stamp(&["dd"]),
        Stamp(&["dd...", "...dd"]),
        Stamp(&["..dd", "dd.."]),
        Stamp(&["dd....", "..dd.d", "....d."]),
        Stamp(&["ddd"]),
    ],
    cell_size: IVec2::new(20, 11),
    percent: 40,
};

/// What a road's mesh says of its lanes and its ends. A junction has no lanes.
#[derive(Clone, Copy)]
pub struct RoadLayout {
    lanes_on_right: u8,
    lane_count: u8,
    layout_bits: u8,
    end_flags: u8,
    length_m: f32,
    half_width_m: f32,
}

impl RoadLayout {
    pub fn of_vertex(mesh: &Mesh, vertex: usize) -> Self {
        let [forward, back, layout_bits] = mesh.paint(vertex).color;
        let [_, _, length_m, half_width_m] = mesh.data[vertex];
        let keeps_left = layout_bits & LAYOUT_KEEPS_LEFT != 0;
        Self {
            lanes_on_right: if keeps_left { back } else { forward },
            lane_count: forward + back,
            layout_bits,
            end_flags: mesh.flags(vertex),
            length_m,
            half_width_m,
        }
    }

    pub fn ink(&self, pixel: IVec2, values: &Interpolant, mood: &PictureMood) -> Ink {
        let place_m = values.at(pixel).yz();
        if mood.has_snow && dither(pixel, self.snow_share(pixel, place_m.y)) {
            return Ramp::Snow.at(MID);
        }
        let pixel_m = values.per_column.yz().abs().max(values.per_row.yz().abs());
        if let Some(paint) = self.marking(place_m, pixel_m) {
            return paint;
        }
        if self.layout_bits & LAYOUT_SETTS == 0 {
            return Ramp::Slate.at(LIGHT - i32::from(WEAR.letter_at(pixel, 15).is_some()));
        }
        match sett(pixel, IVec2::new(4, 3)) {
            Some(hash) if hash.is_multiple_of(9) => Ramp::Taupe.at(GLINT),
            Some(_) => Ramp::Taupe.at(LIGHT),
            None => Ramp::Taupe.at(MID),
        }
    }

    /// Snow stays only where no wheels go, along the kerbs.
    fn snow_share(&self, pixel: IVec2, left_m: f32) -> f32 {
        let from_kerb_m = self.half_width_m - left_m.abs();
        let bank_m = 0.4 + 1.4 * ground_noise(pixel, 6, 16);
        f32::from(self.lane_count > 0) * (1.0 + 2.0 * (bank_m - from_kerb_m))
    }

    /// `place_m` is along the road and to its left, and `pixel_m` how much of each a pixel spans.
    fn marking(&self, place_m: Vec2, pixel_m: Vec2) -> Option<Ink> {
        if self.lane_count == 0 || self.layout_bits & LAYOUT_SETTS != 0 {
            return None;
        }
        // This keeps a line from passing exactly between two pixels, and wavering there.
        const NUDGE_M: f32 = 0.047;
        let [along_m, left_m] = (place_m + NUDGE_M).to_array();
        let is_at_start = along_m < self.length_m / 2.0;
        let from_end_m = along_m.min(self.length_m - along_m);
        let flags = self.end_flags >> (END_FLAG_BITS * u8::from(!is_at_start));
        let half_lanes_m = f32::from(self.lane_count) * LANE_WIDTH_M / 2.0;
        let lanes_across = (left_m + half_lanes_m) / LANE_WIDTH_M;

        if flags & END_HAS_CROSSING != 0 && from_end_m < STOP_LINE_SETBACK_M + pixel_m.x {
            let is_on_zebra = (CROSSING_NEAR_EDGE_M..CROSSING_FAR_EDGE_M).contains(&from_end_m)
                && (left_m / ZEBRA_PITCH_M + 0.25).rem_euclid(1.0) < 0.5
                && left_m.abs() < self.half_width_m - GUTTER_M;
            let arrives_on_left = is_at_start != (self.layout_bits & LAYOUT_KEEPS_LEFT != 0);
            let is_on_stop_line = from_end_m >= STOP_LINE_SETBACK_M
                && flags & END_HAS_PRIORITY == 0
                && left_m.abs() < half_lanes_m
                && (lanes_across > f32::from(self.lanes_on_right)) == arrives_on_left;
            return (is_on_zebra || is_on_stop_line).then_some(WHITE_PAINT);
        }
        let boundary = lanes_across.round();
        let is_on_line = (lanes_across - boundary).abs() * LANE_WIDTH_M < pixel_m.y / 2.0;
        if !is_on_line || boundary < 1.0 || boundary >= f32::from(self.lane_count) {
            return None;
        }
        if boundary == f32::from(self.lanes_on_right) {
            return Some(YELLOW_PAINT);
        }
        let is_solid = self.layout_bits & LAYOUT_BUS_LANES != 0;
        (is_solid || along_m.rem_euclid(DASH_PITCH_M) < DASH_M).then_some(WHITE_PAINT)
    }
}
