//! The endless minor names: fells, isles, meres, fjords, deeps and banks.
//!
//! The ground is a quadtree of squares, and each square names at most one landform. A square keeps
//! its parent's if that lies in it, and otherwise looks for one of its own. So a name depends on
//! nothing but the seed and the place, and once it shows it stays at every larger scale.

use super::extremes::{Climber, Extreme, NEIGHBOURS, SpotHeight};
use super::far_noise::hash_lattice_point;
use super::labels::{AnchoredLabel, Label, LabelRank};
use super::lettering::{ChartFont, LabelStyle};
use super::marks::{INK, WATER_INK};
use super::names::clearance_pt;
use super::{Basemap, ChartViewport};
use crate::base::job::Progress;
use crate::city::names::far_name;
use crate::city::{City, PlaceKind};
use glam::{DVec2, I64Vec2, IVec2, Vec2};
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

/// The side of the largest squares, which are those of level 0. Each level halves it.
const ROOT_SIDE_M: f64 = 524_288.0;
const FINEST_LEVEL: u8 = 11;
/// A scale shows the names of the smallest squares that are at least this wide.
const MIN_SIDE_PT: f32 = 128.0;
/// A square is surveyed on a grid with so many points each way.
const SURVEY_POINTS: i32 = 10;
/// The memo starts afresh when it has this many squares.
pub const MAX_MEMO_SQUARES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LandformKind {
    Fell,
    /// The summit of land that water surrounds.
    Isle,
    /// A summit under water.
    Bank,
    Deep,
    /// The deepest point of water that land surrounds.
    Mere,
    /// A deep between high shores.
    Fjord,
}

/// A summit or a deep that has a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landform {
    pub kind: LandformKind,
    pub spot: SpotHeight,
    /// That of the largest square that names it.
    pub level: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct NameSquare {
    level: u8,
    index: [i64; 2],
}

/// What recent squares were found to hold. It only saves surveying their ancestors again.
#[derive(Default)]
pub struct LandformMemo(Mutex<BTreeMap<NameSquare, Option<Landform>>>);

impl LandformMemo {
    fn with<T>(&self, act: impl FnOnce(&mut BTreeMap<NameSquare, Option<Landform>>) -> T) -> T {
        act(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    #[cfg(test)]
    pub fn square_count(&self) -> usize {
        self.with(|squares| squares.len())
    }
}

fn side_m(level: u8) -> f64 {
    ROOT_SIDE_M / f64::from(1 << level)
}

/// The landforms that a viewport's scale names, in the squares that it overlaps. The job yields
/// after each square that it surveys.
pub async fn landforms(
    basemap: &Basemap,
    viewport: &ChartViewport,
    progress: &Progress,
) -> Vec<Landform> {
    let is_wide_enough = |level: &u8| side_m(*level) as f32 * viewport.scale >= MIN_SIDE_PT;
    let Some(level) = (0..=FINEST_LEVEL).take_while(is_wide_enough).last() else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for index in viewport.grid_squares(side_m(level)) {
        let mut named: Option<Landform> = None;
        for ancestor in 0..=level {
            let square = NameSquare {
                level: ancestor,
                index: (index >> (level - ancestor)).into(),
            };
            if named.is_some_and(|landform| square.contains(landform.spot.ground)) {
                continue;
            }
            named = square.remembered_survey(basemap, progress).await;
        }
        found.extend(named);
    }
    found
}

/// The labels of [`landforms`].
pub async fn minor_names(
    basemap: &Basemap,
    viewport: &ChartViewport,
    progress: &Progress,
) -> Vec<AnchoredLabel> {
    let found = landforms(basemap, viewport, progress).await;
    let label =
        |landform: &Landform| landform.label(&basemap.city, LabelRank::Minor(landform.level));
    found.iter().map(label).collect()
}

impl NameSquare {
    fn contains(self, ground: DVec2) -> bool {
        (ground / side_m(self.level)).floor().as_i64vec2() == I64Vec2::from(self.index)
    }

    fn survey_point(self, point: IVec2) -> DVec2 {
        let within = (point.as_dvec2() + 0.5) / f64::from(SURVEY_POINTS);
        (I64Vec2::from(self.index).as_dvec2() + within) * side_m(self.level)
    }

    async fn remembered_survey(self, basemap: &Basemap, progress: &Progress) -> Option<Landform> {
        if let Some(known) = basemap
            .landform_memo
            .with(|squares| squares.get(&self).copied())
        {
            return known;
        }
        let found = self.survey(basemap);
        basemap.landform_memo.with(|squares| {
            if squares.len() >= MAX_MEMO_SQUARES {
                squares.clear();
            }
            squares.insert(self, found);
        });
        progress.yield_at(0.0).await;
        found
    }

    /// The square's own landform: its highest summit or its lowest deep, if that stands out.
    fn survey(self, basemap: &Basemap) -> Option<Landform> {
        /// A landform differs from the mean of its square by at least this, and by this share of it.
        const MIN_RELIEF_M: f32 = 2.0;
        const MIN_RELIEF_SHARE: f32 = 0.01;
        const MIN_FJORD_WALL_M: f32 = 250.0;
        const MIN_FJORD_DEPTH_M: f32 = 60.0;
        let step_m = side_m(self.level) / f64::from(SURVEY_POINTS);
        let points = || {
            (0..SURVEY_POINTS * SURVEY_POINTS)
                .map(|index| IVec2::new(index % SURVEY_POINTS, index / SURVEY_POINTS))
        };
        let elevations_m: Vec<f32> = points()
            .map(|point| basemap.elevation_m(self.survey_point(point), step_m as f32))
            .collect();
        let elevation_m = |point: IVec2| elevations_m[(point.y * SURVEY_POINTS + point.x) as usize];
        let mean_m = elevations_m.iter().sum::<f32>() / elevations_m.len() as f32;

        // The best inner point of the grid that is beyond all of its neighbours.
        let start_for = |goal: Extreme| {
            let merit = |point: IVec2| goal.merit(elevation_m(point) - mean_m);
            let best = points()
                .filter(|point| point.min_element() > 0 && point.max_element() < SURVEY_POINTS - 1)
                .filter(|&point| {
                    NEIGHBOURS
                        .iter()
                        .all(|&step| merit(point + step) < merit(point))
                })
                .max_by(|&a, &b| merit(a).total_cmp(&merit(b)))?;
            let is_dry_hollow = goal == Extreme::Deep && elevation_m(best) >= 0.0;
            (merit(best) >= MIN_RELIEF_M.max(MIN_RELIEF_SHARE * mean_m.abs()) && !is_dry_hollow)
                .then_some((goal, best))
        };
        // Whichever of land and water is the rarer here is the more worth a name. The open sea
        // has fewer names than the land, and more deeps than banks.
        let land_count = elevations_m
            .iter()
            .filter(|&&elevation_m| elevation_m > 0.0)
            .count();
        let is_mostly_land = 2 * land_count > elevations_m.len();
        let luck = hash_lattice_point(self.level.into(), self.index[0], self.index[1]) >> 61;
        let goals: &[Extreme] = match (land_count, luck) {
            (0, 0) => &[Extreme::Summit],
            (0, 1..=3) => &[Extreme::Deep],
            (0, _) => &[],
            _ if is_mostly_land => &[Extreme::Deep, Extreme::Summit],
            _ => &[Extreme::Summit, Extreme::Deep],
        };
        let (goal, start) = goals.iter().find_map(|&goal| start_for(goal))?;

        let climber = Climber { basemap, goal };
        let spot = climber.climb(self.survey_point(start), step_m / 2.0);
        let is_awash = spot.elevation_m.abs() < 1.0;
        if is_awash
            || !self.contains(spot.ground)
            || is_named_by_city(&basemap.city, spot.ground.as_vec2())
        {
            return None;
        }
        let is_enclosed = || climber.crowns_own_shore(spot, 0.7 * side_m(self.level));
        let is_fjord =
            is_mostly_land && mean_m > MIN_FJORD_WALL_M && spot.elevation_m < -MIN_FJORD_DEPTH_M;
        let kind = match (goal, spot.elevation_m > 0.0) {
            (Extreme::Deep, true) => return None,
            (Extreme::Summit, false) => LandformKind::Bank,
            (Extreme::Summit, true) if is_enclosed() => LandformKind::Isle,
            (Extreme::Summit, true) => LandformKind::Fell,
            (Extreme::Deep, false) if is_fjord => LandformKind::Fjord,
            (Extreme::Deep, false) if is_enclosed() => LandformKind::Mere,
            (Extreme::Deep, false) => LandformKind::Deep,
        };
        Some(Landform {
            kind,
            spot,
            level: self.level,
        })
    }
}

/// Whether a point is in the city, or at one of the landmarks that the city has in its country.
fn is_named_by_city(city: &City, ground: Vec2) -> bool {
    const REACH_M: f32 = 400.0;
    let mut landmarks = city
        .places
        .iter()
        .filter(|place| place.kind == PlaceKind::Landmark);
    city.terrain.built_bounds.distance_outside(ground) < REACH_M
        || landmarks.any(|place| place.position.truncate().distance(ground) < REACH_M)
}

impl Landform {
    /// Such as "Skelloe Fell". It follows from the position, so that a summit has the same name
    /// however it was found.
    pub fn name(&self, city: &City) -> String {
        const SAME_SPOT_M: f64 = 64.0;
        let spot = (self.spot.ground / SAME_SPOT_M).round().as_i64vec2();
        let stream = city.recipe.root_seed().stream("far names");
        let mut rng = stream.rng_at(spot.x as u64, spot.y as u64);
        let proper = far_name(&mut rng);
        let nouns: &[&str] = match (self.kind, self.spot.elevation_m.abs()) {
            (LandformKind::Fell, ..60.0) => &["Knoll", "Rise", "Howe"],
            (LandformKind::Fell, ..250.0) => &["Hill", "Down", "Law", "Moor"],
            (LandformKind::Fell, ..1400.0) => &["Fell", "Fell", "Crag", "Tor", "Rigg"],
            (LandformKind::Fell, _) => &["Pike", "Horn", "Peak", "Fell"],
            (LandformKind::Isle, ..12.0) => &["Skerry", "Holm"],
            (LandformKind::Isle, _) => &["Isle", "Island"],
            (LandformKind::Bank, ..20.0) => &["Shoal", "Sands"],
            (LandformKind::Bank, ..500.0) => &["Bank", "Ground"],
            (LandformKind::Bank, _) => &["Seamount", "Ridge"],
            (LandformKind::Deep, ..30.0) => &["Pool", "Hole"],
            (LandformKind::Deep, ..1500.0) => &["Deep", "Deep", "Pit"],
            (LandformKind::Deep, _) => &["Deep", "Trough", "Basin"],
            (LandformKind::Mere, ..400.0) => &["Mere", "Mere", "Water"],
            (LandformKind::Mere, _) => &["Basin"],
            (LandformKind::Fjord, _) => &["Fjord"],
        };
        format!("{proper} {}", rng.pick(nouns))
    }

    /// The name with the height or the depth, beside a dot on the spot.
    pub(super) fn label(&self, city: &City, rank: LabelRank) -> AnchoredLabel {
        let style = if self.spot.elevation_m > 0.0 {
            LabelStyle::new(ChartFont::Roman, 10.0, INK)
        } else {
            LabelStyle::new(ChartFont::Italic, 10.5, WATER_INK).with_tracking(0.3)
        };
        let text = format!("{} {:.0}", self.name(city), self.spot.elevation_m.abs());
        let mut label = Label::horizontal(text, style, Vec2::ZERO);
        label.centre.x = clearance_pt(&label).x;
        label.dot = Some(Vec2::ZERO);
        AnchoredLabel {
            anchor: self.spot.ground,
            label,
            rank,
        }
    }
}
