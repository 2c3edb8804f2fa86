//! The land beyond the city's own country: continents, ranges, fjords and islands without end.

use super::far_noise::{Octaves, signed_pair};
use crate::base::math::{lerp, smoothstep, square};
use crate::base::random::RandomStream;
use crate::city::Mainland;
use glam::{DVec2, Vec2};

/// Within this distance of all that is built, the chart shows exactly the land of the 3D view.
pub const HOME_REACH_M: f32 = 10_000.0;
/// Over about this distance further out, the home country's hills give way to the far land's.
const RELIEF_BLEND_M: f32 = 22_000.0;
/// They begin to at most this far beyond the home country.
const MAX_BLEND_DELAY_M: f32 = 16_000.0;
/// Its coasts give way over this distance, so that the city's sea opens into the far land's.
const COAST_BLEND_M: f32 = 170_000.0;
/// The far land that is most like the home country's hills.
const HOME_UPLIFT: f32 = 0.11;
const HOME_SCOURING: f32 = 0.5;

#[derive(Clone)]
pub struct FarLand {
    /// The radius about the origin that holds the home country.
    home_radius_m: f32,
    /// What the recipe's `land.hills` multiplies the mountains' heights by.
    mountain_scale: f32,
    /// Where among the continents the city lies.
    site: DVec2,
    /// Bend the home country's coasts as they run on, along x and along y.
    meanders: [Octaves; 2],
    /// Where this is high, the home country's relief reaches further.
    border: Octaves,
    /// Bend the continents and the ranges, along x and along y.
    drifts: [Octaves; 2],
    continents: Octaves,
    /// Ranges stand where this is near 0.
    belts: Octaves,
    /// Where this is high, ice has scoured the land into fjords, skerries and meres.
    ice: Octaves,
    mountains: Octaves,
    hills: Octaves,
    woods: Octaves,
    /// The main glens and two orders of side glens run where these are 0.
    glens: [Octaves; 3],
}

/// What the land is like in the large, around a point.
struct Province {
    /// Above 0 on a continent and below 0 at sea. It changes by about 1 in 300 km.
    inland: f32,
    /// From 0 in the lowlands to 1 along the crest of a range.
    uplift: f32,
    /// From 0 for smooth country to 1 for scoured.
    scouring: f32,
}

impl FarLand {
    /// `built_radius_m` is that of a circle about the origin which holds all that is built.
    pub fn new(stream: &RandomStream, home: &Mainland, built_radius_m: f32) -> Self {
        let octaves = |index: u64, wavelength_km: f32, count: u32, persistence: f32| Octaves {
            seed: u64::from_le_bytes(stream.hash_bytes(index)),
            wavelength_m: 1000.0 * wavelength_km,
            count,
            persistence,
        };
        let mut land = Self {
            home_radius_m: built_radius_m + HOME_REACH_M,
            site: DVec2::ZERO,
            mountain_scale: 0.6 + 0.4 * home.hill_scale,
            meanders: [8, 9].map(|index| octaves(index, 34.0, 7, 0.55)),
            border: octaves(14, 21.0, 4, 0.55),
            drifts: [0, 1].map(|index| octaves(index, 210.0, 3, 0.45)),
            continents: octaves(2, 760.0, 6, 0.55),
            belts: octaves(3, 620.0, 2, 0.4),
            ice: octaves(4, 430.0, 1, 0.5),
            mountains: octaves(5, 46.0, 11, 0.5),
            hills: octaves(6, 19.0, 9, 0.6),
            woods: octaves(13, 3.1, 6, 0.6),
            glens: [
                octaves(10, 52.0, 8, 0.44),
                octaves(11, 19.0, 6, 0.43),
                octaves(12, 6.5, 4, 0.48),
            ],
        };
        land.site = land.site_that_suits(home, stream);
        land
    }

    /// Of many sites, the one whose seas lie most as the home country's do. The city's bay then
    /// opens on an ocean, and a dry plain lies inland.
    fn site_that_suits(&self, home: &Mainland, stream: &RandomStream) -> DVec2 {
        const SITES: u64 = 320;
        const SEARCH_REACH_M: f64 = 2e7;
        const RING_RADII_M: [f32; 3] = [40_000.0, 110_000.0, 220_000.0];
        const BEARINGS: u8 = 7;
        let mut wishes = Vec::new();
        for radius_m in RING_RADII_M {
            for bearing in 0..BEARINGS {
                let angle_rad = f32::from(bearing) / f32::from(BEARINGS) * std::f32::consts::TAU;
                let point = radius_m * Vec2::from_angle(angle_rad).perp();
                let wanted = (home.distance_from_shore_m(point) / radius_m).clamp(-0.35, 0.25);
                wishes.push((point.as_dvec2(), wanted));
            }
        }
        let scored_site = |index: u64| {
            let hash = u64::from_le_bytes(stream.hash_bytes(!index));
            let site = SEARCH_REACH_M * signed_pair(hash).as_dvec2();
            let miss = |&(point, wanted): &(DVec2, f32)| {
                square(self.inland(self.drifted(site + point), 0.0) - wanted)
            };
            (site, wishes.iter().map(miss).sum::<f32>())
        };
        let best = (0..SITES)
            .map(scored_site)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(DVec2::ZERO, |(site, _)| site)
    }

    fn drifted(&self, point: DVec2) -> DVec2 {
        const DRIFT_M: f64 = 40_000.0;
        point + DRIFT_M * displacement(self.drifts, point, 0.0).as_dvec2()
    }

    fn inland(&self, drifted: DVec2, spacing_m: f32) -> f32 {
        self.continents.rolling(drifted, spacing_m) + 0.03
    }

    /// Whether a point is in the home country, where the far land has no say.
    pub fn is_home(&self, ground: DVec2) -> bool {
        self.beyond_home_m(ground) <= 0.0
    }

    /// How much of the relief at a point is the far land's: 0 in the home country, and 1 well
    /// beyond it. The change sets in further out in some places, so that it leaves no ring.
    fn share_at(&self, ground: DVec2) -> f32 {
        let beyond_m = self.beyond_home_m(ground);
        if !(0.0..MAX_BLEND_DELAY_M + RELIEF_BLEND_M).contains(&beyond_m) {
            return f32::from(beyond_m > 0.0);
        }
        let delay_m = MAX_BLEND_DELAY_M * smoothstep(-0.9, 0.9, self.border.rolling(ground, 0.0));
        smoothstep(0.0, RELIEF_BLEND_M, beyond_m - delay_m)
    }

    fn beyond_home_m(&self, ground: DVec2) -> f32 {
        ground.length() as f32 - self.home_radius_m
    }

    /// The height above the sea, which is negative under water. Detail that samples `spacing_m`
    /// apart could not show is left out; 0 gives the true height.
    pub fn height_m(&self, home: &Mainland, ground: DVec2, spacing_m: f32) -> f32 {
        let beyond_m = self.beyond_home_m(ground);
        // A river that could pass between two samples is widened, or it would come out as dashes.
        let widening_m = (0.75 * spacing_m - 0.5 * home.river_width_m).max(0.0);
        let home_height_m = |point: Vec2| match widening_m {
            0.0 => home.height_at(point),
            _ => home.height_at(point).min(home_valley_m(
                home.distance_from_shore_m(point) - widening_m,
            )),
        };
        if beyond_m <= 0.0 {
            return home_height_m(ground.as_vec2());
        }
        let province = self.province(ground, spacing_m);
        if beyond_m >= COAST_BLEND_M {
            return self.relief_m(&province, ground, spacing_m);
        }

        let at_home = self.meandered(ground, beyond_m, spacing_m);
        let from_shore_m = home.distance_from_shore_m(at_home);
        let far_share = smoothstep(0.0, COAST_BLEND_M, beyond_m);
        let province = Province {
            inland: lerp(
                home_inland(from_shore_m, beyond_m),
                province.inland,
                far_share,
            ),
            uplift: lerp(
                HOME_UPLIFT * smoothstep(-3000.0, 9000.0, from_shore_m),
                province.uplift,
                far_share,
            ),
            scouring: lerp(HOME_SCOURING, province.scouring, far_share),
        };
        let relief_m = self.relief_m(&province, ground, spacing_m);
        let valley_m = relief_m.min(home_valley_m(from_shore_m - widening_m));
        let far_m = lerp(valley_m, relief_m, smoothstep(0.0, 0.6, far_share));
        match self.share_at(ground) {
            1.0 => far_m,
            share => lerp(home_height_m(at_home), far_m, share),
        }
    }

    /// How densely trees cover ground of a height: 0 in the open and 1 in the woods.
    pub fn tree_cover(&self, home: &Mainland, ground: DVec2, height_m: f32, spacing_m: f32) -> f32 {
        const TREE_LINE_M: f32 = 700.0;
        const EDGE_SOFTNESS: f32 = 0.06;
        let far_cover = || {
            let bias = 0.3 * (home.tree_scale - 1.0) - square(square(height_m / TREE_LINE_M));
            let growth = self.woods.rolling(ground, spacing_m) + bias;
            smoothstep(-EDGE_SOFTNESS, EDGE_SOFTNESS, growth) * home.tree_scale.min(1.0)
        };
        match self.share_at(ground) {
            0.0 => home.tree_cover(ground.as_vec2()),
            1.0 => far_cover(),
            share => lerp(home.tree_cover(ground.as_vec2()), far_cover(), share),
        }
    }

    /// The point of the home country's land that stands for one `beyond_m` outside it. Its coasts
    /// and rivers would otherwise run on as if ruled.
    fn meandered(&self, ground: DVec2, beyond_m: f32, spacing_m: f32) -> Vec2 {
        const MAX_SHIFT_M: f32 = 7000.0;
        let shift_m = MAX_SHIFT_M * smoothstep(0.0, 26_000.0, beyond_m);
        ground.as_vec2() + shift_m * displacement(self.meanders, ground, spacing_m)
    }

    fn province(&self, ground: DVec2, spacing_m: f32) -> Province {
        let drifted = self.drifted(self.site + ground);
        let from_belt = self.belts.rolling(drifted, 0.0).abs();
        Province {
            inland: self.inland(drifted, spacing_m),
            uplift: square(smoothstep(0.3, 0.0, from_belt)),
            scouring: smoothstep(-0.25, 0.3, self.ice.rolling(drifted, 0.0)),
        }
    }

    fn relief_m(&self, province: &Province, ground: DVec2, spacing_m: f32) -> f32 {
        const OCEAN_DEPTH_M: f32 = 3300.0;
        const RANGE_HEIGHT_M: f32 = 3100.0;
        const UPLAND_HEIGHT_M: f32 = 260.0;
        let &Province {
            inland,
            uplift,
            scouring,
        } = province;
        // A shelf, and behind it a coastal plain and a gentler interior.
        let oceanic = smoothstep(-0.06, -0.5, inland);
        // Ice has worn the interior so low that its hollows hold meres.
        let unworn = lerp(1.0, 0.15, square(scouring));
        let interior_m = 90.0 * inland.max(0.0) * unworn;
        let platform_m = 350.0 * inland.min(0.1) + interior_m - OCEAN_DEPTH_M * oceanic;

        let hills = self.hills.rolling(ground, spacing_m);
        let hills_m = hills * (lerp(20.0, 75.0, scouring) + 170.0 * oceanic);

        // A range runs on under the sea as a ridge, whose peaks may be islands.
        let ashore = smoothstep(-0.13, 0.17, inland);
        let massif_m = RANGE_HEIGHT_M * uplift * lerp(0.5 * oceanic, 1.0, ashore)
            + UPLAND_HEIGHT_M * unworn * smoothstep(0.05, 0.45, inland);
        if massif_m == 0.0 {
            return platform_m + hills_m;
        }
        let mountains = 0.5 + 0.45 * self.mountains.eroded(ground, spacing_m);
        // Valleys are flatter than peaks.
        let profile = mountains * mountains.abs().sqrt();
        let height_m = platform_m + hills_m + self.mountain_scale * massif_m * profile;

        // Glaciers have cut glens down to a floor that the sea floods near the coast.
        let glaciation = smoothstep(0.2, 0.7, scouring) * smoothstep(0.03, 0.2, uplift);
        let floor_m = (2200.0 * (inland - 0.36)).max(-330.0) + hills_m;
        if glaciation == 0.0 || floor_m >= height_m {
            return height_m;
        }
        lerp(
            height_m,
            floor_m,
            glaciation * self.glen_depth(ground, spacing_m),
        )
    }

    /// From 0 on the fells to 1 along the floor of a glen. Side glens shoal away from the main one.
    fn glen_depth(&self, ground: DVec2, spacing_m: f32) -> f32 {
        let [from_main, from_side, from_least] = self
            .glens
            .map(|glens| glens.rolling(ground, spacing_m).abs());
        let trough =
            |from_floor: f32, width: f32| square(smoothstep(width, -0.1 * width, from_floor));
        let main = trough(from_main, 0.24);
        let side = trough(from_side, 0.42) * smoothstep(0.75, 0.0, from_main);
        let least = trough(from_least, 0.6) * smoothstep(0.6, 0.0, from_side.min(2.0 * from_main));
        1.0 - (1.0 - main) * (1.0 - 0.9 * side) * (1.0 - 0.25 * least)
    }
}

/// The home country's coasts as a [`Province::inland`], which they shape ever more gently
/// `beyond_m` from it.
fn home_inland(from_shore_m: f32, beyond_m: f32) -> f32 {
    // Its sea lies on the shelf.
    let limit = if from_shore_m < 0.0 { 0.21 } else { 0.3 };
    limit * from_shore_m / (from_shore_m.abs() + 6000.0 + 0.8 * beyond_m)
}

/// The highest ground that keeps the home country's rivers and sea open.
fn home_valley_m(from_shore_m: f32) -> f32 {
    const GRADE: f32 = 0.07;
    const DEPTH_M: f32 = 17.0;
    (GRADE * from_shore_m).max(-DEPTH_M)
}

fn displacement(fields: [Octaves; 2], point: DVec2, spacing_m: f32) -> Vec2 {
    fields.map(|field| field.rolling(point, spacing_m)).into()
}
