//! The rolling country around the rivers, and the bed of the rivers and the sea.

use super::ground::STREET_LEVEL_M;
use crate::base::math::{lerp, smoothstep, square};
use crate::base::noise::FractalNoise;
use crate::base::polygon::Rect;
use crate::city::Waters;
use glam::Vec2;
use serde::Serialize;

/// The slope of the ground on both sides of the waterline.
const SHORE_GRADE: f32 = 0.05;
/// The fields stay below the streets of the towns that stand among them.
const FIELD_LEVEL_M: f32 = STREET_LEVEL_M - 0.5;

/// The x of the mainland's two banks at one y.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct BankXs {
    pub west: f32,
    pub east: f32,
}

impl BankXs {
    /// The west bank's x, and then the east bank's.
    pub fn both(self) -> [f32; 2] {
        [self.west, self.east]
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Mainland {
    /// The x of the west and the east bank, at even steps of y from `south_y` to `north_y`.
    pub bank_xs: Vec<BankXs>,
    /// The y of the southern end of the banks that are listed.
    pub south_y: f32,
    /// The y of their northern end.
    pub north_y: f32,
    pub river_width_m: f32,
    /// How far behind the banks the ground stays below the towns' streets.
    pub plain_width_m: f32,
    /// The recipe's `land.hills`: the height of the hills, as a multiple of the usual.
    pub hill_scale: f32,
    /// The recipe's `land.trees`: the number of trees, as a multiple of the usual.
    pub tree_scale: f32,
    pub shore_noise: FractalNoise,
    pub hill_noise: FractalNoise,
    pub wood_noise: FractalNoise,
    /// The bounds of the plain that it surrounds, if the city is on no island.
    pub surrounded_plain: Option<Rect>,
    /// The water that runs through that plain and through the country, if there is any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waters: Option<Waters>,
}

impl Mainland {
    /// The ground's height above the sea. It is negative on the bed of the rivers and the sea.
    pub fn height_at(&self, point: Vec2) -> f32 {
        if let Some(plain) = self.surrounded_plain {
            return self.height_around_plain_m(point, plain);
        }
        let inland_m = self.distance_inland_m(point);
        if inland_m < 0.0 {
            return self.bed_height_m(point, inland_m);
        }
        (inland_m * SHORE_GRADE).min(FIELD_LEVEL_M) + self.hill_height_m(point, inland_m)
    }

    /// Roughly how far a point lies from the shore. It is negative on the water.
    pub fn distance_from_shore_m(&self, point: Vec2) -> f32 {
        /// A plain with no water counts as lying this far inland.
        const LANDLOCKED_M: f32 = 50_000.0;
        match (&self.waters, self.surrounded_plain) {
            (Some(waters), _) => -waters.offshore_m(point),
            (None, Some(_)) => LANDLOCKED_M,
            (None, None) if point.y > self.south_y => self.distance_inland_m(point),
            (None, None) => {
                // The further the bay's banks have turned, the more a distance along x overstates.
                let overstatement = 1.0 + (self.south_y - point.y) / 4500.0;
                self.distance_behind_banks_m(point) / overstatement
            }
        }
    }

    /// The height of the country around a plain. Under the plain it dips out of the way of hollows
    /// and tunnels.
    fn height_around_plain_m(&self, point: Vec2, plain: Rect) -> f32 {
        const DIP_M: f32 = 60.0;
        /// The valley of any water falls at this grade, to a bed of this depth.
        const VALLEY_GRADE: f32 = 0.1;
        const DEPTH_M: f32 = 12.0;
        /// The grass banks of a plain end at this height.
        const SHORE_LEVEL_M: f32 = -0.6;
        let outside_m = plain.distance_outside(point);
        let country_m = FIELD_LEVEL_M + self.hill_height_m(point, outside_m);
        let dip_m = DIP_M * smoothstep(-150.0, -450.0, outside_m);
        let Some(offshore_m) = self.waters.as_ref().map(|waters| waters.offshore_m(point)) else {
            return country_m - dip_m;
        };
        let valley_m = country_m.min((SHORE_LEVEL_M - VALLEY_GRADE * offshore_m).max(-DEPTH_M));
        // Under the plain its coarse mesh would stick out of the narrow channels.
        lerp(valley_m, -DEPTH_M, smoothstep(-30.0, -150.0, outside_m))
            - dip_m * smoothstep(-20.0, -120.0, offshore_m)
    }

    /// The height of the bed under the water, where `inland_m` is negative.
    fn bed_height_m(&self, point: Vec2, inland_m: f32) -> f32 {
        const TYPICAL_DEPTH_M: f32 = 17.0;
        const DEPTH_VARIATION: f32 = 0.6;
        const NOISE_FREQUENCY: f32 = 1.7;
        let smooth_height_m = (inland_m * SHORE_GRADE).max(-TYPICAL_DEPTH_M);
        smooth_height_m * (1.0 + DEPTH_VARIATION * self.shore_noise.sample(point * NOISE_FREQUENCY))
    }

    /// How far the hills rise above the plain. The country due west stays low, to leave the sunset
    /// down the cross streets in view.
    fn hill_height_m(&self, point: Vec2, inland_m: f32) -> f32 {
        const WESTERN_GRADE: f32 = 0.024;
        const USUAL_GRADE: f32 = 0.12;
        const WESTERN_MAX_RISE_M: f32 = 200.0;
        const USUAL_MAX_RISE_M: f32 = 400.0;

        // This is 0 due west of the island, and 1 far to its north, south or east.
        let northward_or_southward = smoothstep(0.0, 2500.0, self.distance_beyond_ends_m(point.y));
        let eastward = smoothstep(0.0, 1500.0, point.x);
        let away_from_sunset = northward_or_southward.max(eastward);

        let grade = lerp(WESTERN_GRADE, USUAL_GRADE, away_from_sunset);
        let max_rise_m = lerp(WESTERN_MAX_RISE_M, USUAL_MAX_RISE_M, away_from_sunset);
        let beyond_plain_m = (inland_m - self.plain_width_m).max(0.0);
        let rise_m = (beyond_plain_m * grade).min(max_rise_m);
        // Valleys take a tenth of that rise, and ridges eight tenths.
        let relief = 0.1 + 0.7 * smoothstep(-0.55, 0.7, self.hill_noise.sample_warped(point));
        self.hill_scale * rise_m * relief
    }

    /// How densely trees cover a point: 0 in the fields and 1 in the woods.
    pub fn tree_cover(&self, point: Vec2) -> f32 {
        /// Half the range of the noise over which a field becomes a wood.
        const EDGE_SOFTNESS: f32 = 0.06;
        // More trees in the recipe widen the woods, and fewer also thin them.
        let bias = 0.3 * (self.tree_scale - 0.9);
        let in_woods = smoothstep(
            -EDGE_SOFTNESS,
            EDGE_SOFTNESS,
            self.wood_noise.sample(point) + bias,
        );
        in_woods * self.tree_scale.min(1.0)
    }

    /// The x of the west and the east bank at a y. Beyond their ends the banks run straight on.
    pub fn bank_xs_at(&self, y: f32) -> BankXs {
        let last_row = self.bank_xs.len() - 1;
        let row =
            ((y - self.south_y) / (self.north_y - self.south_y)).clamp(0.0, 1.0) * last_row as f32;
        let southern = self.bank_xs[row as usize];
        let northern = self.bank_xs[(row as usize + 1).min(last_row)];
        BankXs {
            west: lerp(southern.west, northern.west, row.fract()),
            east: lerp(southern.east, northern.east, row.fract()),
        }
    }

    /// The town on whose side a point lies: 0 on the western bank and 1 on the eastern. Returns
    /// `None` on the island or well out on the water.
    pub fn town_index_at(&self, point: Vec2) -> Option<usize> {
        /// The towns reach this far in front of the banks.
        const FORESHORE_M: f32 = 200.0;
        let banks = self.bank_xs_at(point.y);
        if self.surrounded_plain.is_some() {
            None
        } else if point.x < banks.west + FORESHORE_M {
            Some(0)
        } else if point.x > banks.east - FORESHORE_M {
            Some(1)
        } else {
            None
        }
    }

    /// How far a y lies north or south of the banks that are listed, or 0 beside them.
    fn distance_beyond_ends_m(&self, y: f32) -> f32 {
        (y - self.north_y).max(self.south_y - y).max(0.0)
    }

    /// Roughly how far a point lies behind the banks. It is negative on the water and the island.
    fn distance_inland_m(&self, point: Vec2) -> f32 {
        let behind_banks_m = self.distance_behind_banks_m(point);
        let upstream_m = (point.y - self.north_y).max(0.0);
        let behind_headland_tip_m = upstream_m - 0.9 * self.river_width_m;
        let inside_headland_m = (-behind_banks_m - self.river_width_m).min(behind_headland_tip_m);
        behind_banks_m.max(inside_headland_m) + self.shore_roughness_m(point)
    }

    /// How far along x a point lies behind the two outer banks. It is negative between them.
    fn distance_behind_banks_m(&self, point: Vec2) -> f32 {
        const MAX_MEANDER_M: f32 = 1200.0;
        let banks = self.bank_xs_at(point.y);
        let upstream_m = (point.y - self.north_y).max(0.0);
        let seaward_m = (self.south_y - point.y).max(0.0);

        // South of the island the banks open into a bay and then the sea.
        let flare_m = seaward_m * 0.25 + square(seaward_m) / 9000.0;
        // North of it the rivers part around a headland, and wind away inland.
        let parting_m = upstream_m * 0.45;
        let meander_amplitude_m = (upstream_m * 0.35).min(MAX_MEANDER_M);
        let x = point.x + self.hill_noise.sample(Vec2::new(0.0, point.y)) * meander_amplitude_m;

        let behind_west_bank_m = banks.west - flare_m - parting_m - x;
        let behind_east_bank_m = x - banks.east - flare_m - parting_m;
        behind_west_bank_m.max(behind_east_bank_m)
    }

    /// How far noise moves the shore out or in. Beside the island the banks are exactly as listed,
    /// since the towns stand on them.
    fn shore_roughness_m(&self, point: Vec2) -> f32 {
        const FADE_IN_M: f32 = 900.0;
        const AMPLITUDE_RIVER_WIDTHS: f32 = 0.35;
        let fade = smoothstep(0.0, FADE_IN_M, self.distance_beyond_ends_m(point.y));
        let amplitude_m = fade * AMPLITUDE_RIVER_WIDTHS * self.river_width_m;
        if amplitude_m > 0.0 {
            self.shore_noise.sample_warped(point) * amplitude_m
        } else {
            0.0
        }
    }
}
