//! Choosing among views. Every fault has a cost, and the view with the least in all is taken. For scale, a target that
//! is half hidden costs 1, and standing 40 m from the spot that was asked for costs as much.

use super::{Feature, Pose, Prop, Sight, Solid, Target};
use crate::base::math::{cos, lerp, wrap_angle};

/// For each unit by which a view's openness falls short of `OPEN_ENOUGH`.
const CLUTTER_COST: f32 = 2.5;
/// A view along a sidewalk, with house fronts on one side, is about this open.
const OPEN_ENOUGH: f32 = 0.6;
/// A view is open if one sees so far, or this share of the way to its target.
const OPEN_ON_THE_GROUND_M: f32 = 40.0;
const OPEN_IN_THE_AIR_M: f32 = 150.0;
const OPEN_SHARE_OF_THE_WAY: f32 = 0.6;
/// Anything nearer than this is in one's face, and counts against the view's openness.
const IN_THE_FACE_M: f32 = 2.5;
/// Rays at these angles, in radians, fan out to the picture's edges. A wall or a pole that they meet at less than
/// `FOREGROUND_M` of depth fills much of it.
const FAN: [f32; 7] = [-0.75, -0.5, -0.25, 0.0, 0.25, 0.5, 0.75];
const FOREGROUND_M: f32 = 1.7;
const FAN_RADIUS_M: f32 = 0.1;
const FOREGROUND_COST: f32 = 3.0;
/// A pole counts up to this distance, and up to this angle from the middle of the picture.
const POLE_RANGE_M: f32 = 20.0;
const POLE_RADIANS: f32 = 0.45;
const POLE_COST: f32 = 1.0;
/// The rays that measure openness are this thick, so that a pole does not slip between them.
const RAY_RADIUS_M: f32 = 0.2;
/// Their angles to the left of the view's middle in radians, with their weights.
const COLUMNS: [(f32, f32); 5] = [
    (0.0, 0.4),
    (-0.2, 0.2),
    (0.2, 0.2),
    (-0.45, 0.1),
    (0.45, 0.1),
];
/// Their heights, as shares of the way from the lowest row to the highest.
const ROWS: [f32; 3] = [0.0, 0.5, 1.0];
const HALF_ROWS_RADIANS: f32 = 0.22;
/// A search tries so many of the most promising candidates, and as many again from all the rest. That bounds the time
/// that an arrival takes.
const PROMISING_CANDIDATES: usize = 450;

/// Something to choose, with what it costs before anyone has looked from it.
#[derive(Clone, Copy)]
pub struct Candidate<T> {
    pub choice: T,
    pub cost: f32,
}

/// The choice that costs least in all, by branch and bound. `further_cost` is also told how much would rule a choice
/// out, and may stop counting there.
pub fn cheapest<T>(
    candidates: impl IntoIterator<Item = Candidate<T>>,
    further_cost: impl Fn(&T, f32) -> f32,
) -> Option<T> {
    let mut candidates: Vec<Candidate<T>> = candidates.into_iter().collect();
    candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let rest = candidates.split_off(PROMISING_CANDIDATES.min(candidates.len()));
    let stride = rest.len().div_ceil(PROMISING_CANDIDATES).max(1);
    let mut best = None;
    let mut least_cost = f32::INFINITY;
    for Candidate { choice, cost } in candidates
        .into_iter()
        .chain(rest.into_iter().step_by(stride))
    {
        if cost >= least_cost {
            break;
        }
        let cost = cost + further_cost(&choice, least_cost - cost);
        if cost < least_cost {
            least_cost = cost;
            best = Some(choice);
        }
    }
    best
}

/// Judges views by what is in their way.
#[derive(Clone, Copy)]
pub struct Vantage<'a> {
    pub sight: Sight<'a>,
    pub target: Option<Target<'a>>,
    pub is_aloft: bool,
}

impl Vantage<'_> {
    /// Nothing for an open view of the whole target. The count may stop once it exceeds `enough`.
    pub fn cost(&self, camera: Pose, enough: f32) -> f32 {
        let cost = self.target.map_or(0.0, |target| {
            target.hidden_cost(&self.sight, camera, enough)
        });
        if cost > enough {
            return cost;
        }
        cost + CLUTTER_COST * (OPEN_ENOUGH - self.openness(camera)).max(0.0)
            + self.foreground_cost(camera)
    }

    /// For poles that run down the middle of the picture, which hide too little for the rays to mind.
    pub fn poles_cost(&self, camera: Pose) -> f32 {
        let city = self.sight.city;
        let spot = camera.position.truncate();
        let props = city
            .features_near(spot, POLE_RANGE_M)
            .into_iter()
            .filter_map(|feature| match feature {
                Feature::Prop(index) => Some(&city.props[index]),
                _ => None,
            });
        let rises_past_the_eye =
            |solid: &Solid| (0.0..solid.size.z).contains(&(camera.position.z - solid.base.z));
        let poles = props
            .flat_map(Prop::silhouette)
            .filter(|solid| solid.is_pole() && rises_past_the_eye(solid));
        let prominence = |pole: Solid| {
            let offset = pole.base.truncate() - spot;
            let centrality = 1.0 - wrap_angle(offset.to_angle() - camera.yaw).abs() / POLE_RADIANS;
            centrality.max(0.0) * (1.0 - offset.length() / POLE_RANGE_M).max(0.0)
        };
        POLE_COST * poles.map(prominence).sum::<f32>()
    }

    fn foreground_cost(&self, camera: Pose) -> f32 {
        let sight = Sight {
            margin_m: FAN_RADIUS_M,
            ..self.sight
        };
        let intrusion = |(turn, pitch): (f32, f32)| {
            let direction = Pose {
                yaw: camera.yaw + turn,
                pitch,
                ..camera
            }
            .forward();
            let room_m = FOREGROUND_M / cos(turn);
            1.0 - sight.reach_m(camera.position, direction, room_m) / room_m
        };
        // Someone who looks up has the awnings in view too.
        let raised = FAN
            .into_iter()
            .filter(|_| camera.pitch > HALF_ROWS_RADIANS)
            .map(|turn| (turn, camera.pitch));
        FOREGROUND_COST
            * FAN
                .into_iter()
                .map(|turn| (turn, 0.0))
                .chain(raised)
                .map(intrusion)
                .fold(0.0, f32::max)
    }

    /// From -1, with something in one's face all over the picture, to 1.
    fn openness(&self, camera: Pose) -> f32 {
        let usual_m = if self.is_aloft {
            OPEN_IN_THE_AIR_M
        } else {
            OPEN_ON_THE_GROUND_M
        };
        let to_target_m = self.target.map_or(f32::INFINITY, |target| {
            target.middle().distance(camera.position)
        });
        let range_m = usual_m
            .min(OPEN_SHARE_OF_THE_WAY * to_target_m)
            .max(IN_THE_FACE_M);
        // The ground at one's feet is in nobody's way.
        let lowest = if self.is_aloft {
            camera.pitch - HALF_ROWS_RADIANS
        } else {
            0.0
        };
        let highest = camera.pitch.max(lowest) + HALF_ROWS_RADIANS;
        let sight = Sight {
            margin_m: RAY_RADIUS_M,
            ..self.sight
        };
        let ray = |turn: f32, row: f32| {
            let direction = Pose {
                yaw: camera.yaw + turn,
                pitch: lerp(lowest, highest, row),
                ..camera
            }
            .forward();
            let reach_m = sight.reach_m(camera.position, direction, range_m);
            if reach_m < IN_THE_FACE_M {
                -1.0
            } else {
                reach_m / range_m
            }
        };
        let column = |(turn, weight): (f32, f32)| {
            weight * ROWS.into_iter().map(|row| ray(turn, row)).sum::<f32>()
        };
        COLUMNS.into_iter().map(column).sum::<f32>() / ROWS.len() as f32
    }
}
