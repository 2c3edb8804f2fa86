//! The helicopter's tour: a closed centripetal Catmull-Rom spline past the landmarks, clear of everything built.

use super::{City, PlaceKind};
use crate::base::path::Path;
use glam::{Vec2, Vec3};

pub const TOUR_MPS: f32 = 45.0;
/// It passes this far outside each landmark, which is then in view rather than under the skids.
const STAND_OFF_M: f32 = 200.0;
/// Landmarks nearer to each other than this share a bend.
const LEAST_LEG_M: f32 = 450.0;
/// Heights are set this far apart, and each clears what lies within twice that.
const KNOT_M: f32 = 60.0;
const CLEARANCE_M: f32 = 45.0;
const STEEPEST_GRADE: f32 = 0.22;
/// The step of the arc-length table.
const PIECE_M: f32 = 2.0;

impl City {
    /// It runs anticlockwise, and ends where it starts.
    pub(crate) fn tour(&self) -> Path {
        let bends: Vec<Vec3> = self
            .tour_bends()
            .into_iter()
            .map(|bend| bend.extend(0.0))
            .collect();
        let mut knots = closed_spline(&bends, KNOT_M);
        for knot in &mut knots {
            knot.z = self.skyline_height(knot.truncate(), 2.0 * KNOT_M) + CLEARANCE_M;
        }
        // Twice round each way carries every peak's slope to all that it reaches.
        let count = knots.len();
        let pairs = (0..2 * count).map(|index| (index % count, (index + 1) % count));
        for (from, to) in pairs.clone().chain(pairs.rev().map(|(a, b)| (b, a))) {
            let run_m = knots[from].truncate().distance(knots[to].truncate());
            knots[to].z = knots[to].z.max(knots[from].z - STEEPEST_GRADE * run_m);
        }
        let points = closed_spline(&knots, PIECE_M);
        Path::new(points.iter().chain(points.first()).copied())
    }

    fn tour_bends(&self) -> Vec<Vec2> {
        let landmarks = self
            .places
            .iter()
            .filter(|place| place.kind == PlaceKind::Landmark);
        // The far hill would add minutes of fields.
        let reach = self.terrain.built_bounds.grown(300.0);
        let spots: Vec<Vec2> = landmarks
            .map(|place| place.position.truncate())
            .filter(|&spot| reach.depth(spot) > 0.0)
            .collect();
        let middle = spots.iter().sum::<Vec2>() / spots.len() as f32;
        let beside = spots
            .iter()
            .map(|&spot| spot + (spot - middle).normalize_or(Vec2::X) * STAND_OFF_M);
        // Where the landmarks stand in a row, these open the loop out.
        let flanks = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(|way| middle + way * 1.5 * LEAST_LEG_M);
        let mut bends: Vec<Vec2> = Vec::new();
        for (index, spot) in beside.chain(flanks).enumerate() {
            let is_flank = index >= spots.len();
            let stands_in = |bend: &Vec2| {
                bend.distance(spot) < LEAST_LEG_M
                    || is_flank && (*bend - middle).angle_to(spot - middle).abs() < 0.75
            };
            if !bends.iter().any(stands_in) {
                bends.push(spot);
            }
        }
        bends.sort_by(|a, b| {
            (*a - middle)
                .to_angle()
                .total_cmp(&(*b - middle).to_angle())
        });
        bends
    }
}

/// Points about `step_m` apart, by Barry and Goldman's pyramid with knots at the square roots of the chords.
fn closed_spline(controls: &[Vec3], step_m: f32) -> Vec<Vec3> {
    let leg = |index: usize| {
        let p: [Vec3; 4] =
            std::array::from_fn(|offset| controls[(index + offset) % controls.len()]);
        let [before, own, after] = [0, 1, 2].map(|from| p[from].distance(p[from + 1]).sqrt());
        let knots = [-before, 0.0, own, own + after];
        let steps = (own * own / step_m).ceil();
        (0..steps as u32).map(move |step| {
            let t = own * step as f32 / steps;
            let blend = |a: Vec3, b: Vec3, from: usize, to: usize| {
                a + (b - a) * ((t - knots[from]) / (knots[to] - knots[from]))
            };
            let [a, b, c] = [0, 1, 2].map(|from| blend(p[from], p[from + 1], from, from + 1));
            blend(blend(a, b, 0, 2), blend(b, c, 1, 3), 1, 2)
        })
    };
    (0..controls.len()).flat_map(leg).collect()
}
