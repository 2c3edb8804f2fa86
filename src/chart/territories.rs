//! The six far territories: the best of each kind of country within 720 km or so of the city.

use super::Basemap;
use super::extremes::{Climber, Extreme, NEIGHBOURS, SpotHeight};
use super::labels::{AnchoredLabel, Label, LabelRank};
use super::lettering::{ChartFont, LabelStyle};
use super::marks::{INK, WATER_INK};
use super::minor_names::{Landform, LandformKind};
use crate::base::job::Progress;
use crate::base::math::{atan2, square};
use crate::base::text::with_commas;
use crate::city::names::far_name;
use crate::city::{City, normalize_loosely};
use glam::{DVec2, IVec2, Vec2};

/// The land is scored from a square grid of heights, with so many steps each way from the city.
const SURVEY_STEPS: i32 = 66;
const SURVEY_STEP_M: f64 = 12_000.0;
/// A territory reaches so many steps from its middle, and its surroundings lie so many away.
const TERRITORY_STEPS: i32 = 3;
const SURROUNDINGS_STEPS: i32 = 6;
/// No territory's middle is nearer than this to the city or to another's summit or deep.
const MIN_SEPARATION_M: f64 = 150_000.0;
/// A territory's summit or deep is the highest or lowest point for this far around it.
pub const DOMINANCE_M: f64 = 8000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerritoryKind {
    Range,
    Fjords,
    Isles,
    Lakeland,
    /// One that land all but surrounds.
    Sea,
    Abyss,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Territory {
    pub name: String,
    pub kind: TerritoryKind,
    /// Its summit or its deep.
    pub spot: SpotHeight,
}

/// What the land is like around one point of the survey.
struct Landscape {
    middle: DVec2,
    mean_elevation_m: f32,
    land_share: f32,
    /// With water counted as 0.
    mean_height_m: f32,
    /// The share of the steps between neighbouring samples that cross a shore.
    shore_share: f32,
    surrounding_land_share: f32,
}

/// Elevations in rows, with the city in the middle.
struct LandSurvey(Vec<f32>);

impl TerritoryKind {
    pub const ALL: [Self; 6] = [
        Self::Range,
        Self::Fjords,
        Self::Isles,
        Self::Lakeland,
        Self::Sea,
        Self::Abyss,
    ];

    pub fn extreme(self) -> Extreme {
        match self {
            Self::Range | Self::Fjords | Self::Isles => Extreme::Summit,
            Self::Lakeland | Self::Sea | Self::Abyss => Extreme::Deep,
        }
    }

    /// How fine an example of this kind a landscape is.
    fn score(self, land: &Landscape) -> f32 {
        let water_share = 1.0 - land.land_share;
        match self {
            Self::Range => land.mean_elevation_m,
            Self::Fjords => land.shore_share * land.mean_height_m,
            Self::Isles => {
                land.shore_share * square(water_share * (1.0 - land.surrounding_land_share))
            }
            Self::Lakeland => {
                let lowness = 1.0 / (1.0 + land.mean_height_m / 100.0);
                land.shore_share
                    * lowness
                    * square(square(land.surrounding_land_share) * land.land_share)
            }
            Self::Sea => square(water_share) * land.surrounding_land_share,
            Self::Abyss => -land.mean_elevation_m,
        }
    }
}

impl LandSurvey {
    /// The job yields after each row.
    async fn new(basemap: &Basemap, progress: &Progress) -> Self {
        /// Fine enough for a sample to fall into a fjord or a mere.
        const SPACING_M: f32 = 2000.0;
        let mut elevations_m = Vec::new();
        for y in -SURVEY_STEPS..=SURVEY_STEPS {
            for x in -SURVEY_STEPS..=SURVEY_STEPS {
                let ground = IVec2::new(x, y).as_dvec2() * SURVEY_STEP_M;
                elevations_m.push(basemap.elevation_m(ground, SPACING_M));
            }
            progress.yield_at(0.0).await;
        }
        Self(elevations_m)
    }

    fn elevation_m(&self, point: IVec2) -> f32 {
        let from_corner = point + SURVEY_STEPS;
        self.0[(from_corner.y * (2 * SURVEY_STEPS + 1) + from_corner.x) as usize]
    }

    fn is_land(&self, point: IVec2) -> bool {
        self.elevation_m(point) > 0.0
    }

    fn landscape_at(&self, middle: IVec2) -> Landscape {
        let inside = || square_of_steps(TERRITORY_STEPS).map(|step| middle + step);
        let surroundings = square_of_steps(SURROUNDINGS_STEPS)
            .filter(|step| step.abs().max_element() == SURROUNDINGS_STEPS)
            .map(|step| middle + step);
        let crosses_shore = |point: IVec2| {
            NEIGHBOURS.map(|step| f32::from(self.is_land(point) != self.is_land(point + step)))
        };
        Landscape {
            middle: middle.as_dvec2() * SURVEY_STEP_M,
            mean_elevation_m: mean(inside().map(|point| self.elevation_m(point))),
            land_share: mean(inside().map(|point| self.is_land(point).into())),
            mean_height_m: mean(inside().map(|point| self.elevation_m(point).max(0.0))),
            shore_share: mean(inside().flat_map(crosses_shore)),
            surrounding_land_share: mean(surroundings.map(|point| self.is_land(point).into())),
        }
    }
}

/// Every step of at most `reach` along each axis.
fn square_of_steps(reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| IVec2::new(x, y)))
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// Scores the land around the city, and climbs to the summit or sinks to the deep of the best
/// territory of each kind.
pub async fn find_territories(basemap: &Basemap, progress: Progress) -> Vec<Territory> {
    let survey = LandSurvey::new(basemap, &progress).await;
    let mut landscapes = Vec::new();
    for half_step in square_of_steps((SURVEY_STEPS - SURROUNDINGS_STEPS) / 2) {
        landscapes.push(survey.landscape_at(2 * half_step));
        if half_step.x == 0 {
            progress.yield_at(0.0).await;
        }
    }

    let names = basemap.city.recipe.root_seed().stream("territories");
    let mut territories = Vec::new();
    let mut last_taken = DVec2::ZERO;
    for kind in TerritoryKind::ALL {
        landscapes.retain(|land| land.middle.distance(last_taken) >= MIN_SEPARATION_M);
        landscapes.sort_by(|a, b| kind.score(b).total_cmp(&kind.score(a)));
        let spot = best_spot(basemap, kind, &landscapes, &progress).await;
        last_taken = spot.ground;
        let name = format!("{} {kind:?}", far_name(&mut names.rng(kind as u64)));
        territories.push(Territory { name, kind, spot });
    }
    territories
}

/// The summit or deep of the first of the `ranked` landscapes that proves to be what its kind says,
/// or failing that of the very first.
async fn best_spot(
    basemap: &Basemap,
    kind: TerritoryKind,
    ranked: &[Landscape],
    progress: &Progress,
) -> SpotHeight {
    const MAX_TRIES: usize = 16;
    /// An isle or a mere has its shore within this distance of its summit or deep.
    const SHORE_REACH_M: f64 = 20_000.0;
    let climber = Climber {
        basemap,
        goal: kind.extreme(),
    };
    let needs_own_shore = matches!(kind, TerritoryKind::Isles | TerritoryKind::Lakeland);
    for land in ranked.iter().take(MAX_TRIES) {
        let spot = dominant_spot(climber, land.middle, progress).await;
        if climber.merit(&spot) > 0.0
            && (!needs_own_shore || climber.crowns_own_shore(spot, SHORE_REACH_M))
        {
            return spot;
        }
    }
    dominant_spot(climber, ranked[0].middle, progress).await
}

/// The best spot of the territory around `middle`, moved on for as long as a better one is near.
async fn dominant_spot(climber: Climber<'_>, middle: DVec2, progress: &Progress) -> SpotHeight {
    /// The closer looks find the crags beside a summit, which the wide one steps over.
    const REACHES_M: [f64; 3] = [DOMINANCE_M, DOMINANCE_M / 4.0, DOMINANCE_M / 16.0];
    let reach_m = f64::from(TERRITORY_STEPS - 1) * SURVEY_STEP_M;
    let mut best = climber.best_near(middle, reach_m, progress).await;
    loop {
        let from = best.ground;
        for reach_m in REACHES_M {
            let rival = climber.best_near(best.ground, reach_m, progress).await;
            if climber.merit(&rival) > climber.merit(&best) {
                best = rival;
            }
        }
        if best.ground.distance(from) < REACHES_M[2] {
            return best;
        }
    }
}

impl Territory {
    /// The width of ground that shows it well.
    pub const SPAN_M: f32 = 130_000.0;

    /// Its kind, as a word in lower case.
    pub fn kind_word(&self) -> String {
        format!("{:?}", self.kind).to_lowercase()
    }

    /// Whether a text is its name or either word of that, however it is typed.
    pub fn is_called(&self, text: &str) -> bool {
        let wanted = normalize_loosely(text);
        let name = normalize_loosely(&self.name);
        name == wanted || name.split(' ').any(|word| word == wanted)
    }

    /// Such as "2,914 m high, 412 km north-east".
    pub fn note(&self, city: &City) -> String {
        let elevation_m = self.spot.elevation_m;
        let metres = with_commas(elevation_m.abs().round() as u64);
        let sense = if elevation_m > 0.0 { "high" } else { "deep" };
        format!(
            "{metres} m {sense}, {}",
            whereabouts(city, self.spot.ground)
        )
    }

    /// Its title, and under that the name of its summit or deep.
    pub fn labels(&self, city: &City) -> [AnchoredLabel; 2] {
        const TITLE_RISE_PT: f32 = 22.0;
        let roman = LabelStyle::new(ChartFont::Roman, 14.0, INK).with_tracking(3.0);
        let italic = LabelStyle {
            font: ChartFont::Italic,
            color: WATER_INK,
            ..roman
        };
        let (kind, style) = match self.kind {
            TerritoryKind::Range | TerritoryKind::Fjords | TerritoryKind::Isles => {
                (LandformKind::Fell, roman)
            }
            TerritoryKind::Lakeland => (LandformKind::Mere, italic),
            TerritoryKind::Sea | TerritoryKind::Abyss => (LandformKind::Deep, italic),
        };
        let title = AnchoredLabel {
            anchor: self.spot.ground,
            label: Label::horizontal(self.name.to_uppercase(), style, Vec2::NEG_Y * TITLE_RISE_PT),
            rank: LabelRank::Territory,
        };
        let landform = Landform {
            kind,
            spot: self.spot,
            level: 0,
        };
        [title, landform.label(city, LabelRank::Territory)]
    }
}

/// How far and which way a position lies from the city, such as "412 km north-east".
pub fn whereabouts(city: &City, ground: DVec2) -> String {
    const DIRECTIONS: [&str; 8] = [
        "north",
        "north-east",
        "east",
        "south-east",
        "south",
        "south-west",
        "west",
        "north-west",
    ];
    let yaw = atan2(ground.y as f32, ground.x as f32);
    let eighths = (city.compass().heading_deg_from_yaw(yaw) / 45.0).round() as usize;
    let kilometres = with_commas((ground.length() / 1000.0).round() as u64);
    format!("{kilometres} km {}", DIRECTIONS[eighths % DIRECTIONS.len()])
}
