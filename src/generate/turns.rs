//! The paths through one junction, and which of them conflict.

use super::lanes::on_arm;
use super::sweep::{self, Sweep};
use crate::base::path::{Path, segment_distance};
use crate::base::polygon::Polygon;
use crate::city::{Bend, CrossingId, Junction, Lane, LaneId, Network, RoadClass, Turn};
use glam::{Vec2, Vec3};

/// Paths closer than this cannot be used at once. It is a van's width and its overhang in a curve.
const CLEARANCE_M: f32 = 3.05;
/// Sideways acceleration that drivers accept in a curve, m/s².
const CORNERING_MPS2: f32 = 2.8;
/// Sharper turns than this (radians) are banned where there is any other way.
const SHARPEST: f32 = 2.0;
/// An exit within this angle (radians) of dead ahead may count as straight on.
const STRAIGHT_ENOUGH: f32 = 0.75;
/// Half a van, and what its middle cuts off a corner.
const KERB_CLEARANCE_M: f32 = 1.4;
const CURVE_STEPS: usize = 10;

/// A way out of the junction, seen from one way in.
struct Exit {
    arm: usize,
    /// Radians to the left.
    angle: f32,
    lanes: Vec<LaneId>,
}

impl Exit {
    fn side(&self) -> Bend {
        if self.angle < 0.0 {
            Bend::Right
        } else {
            Bend::Left
        }
    }

    /// The lane at a place counted from the kerb, or the innermost if there are too few.
    fn lane_at(&self, place: usize) -> LaneId {
        self.lanes[place.min(self.lanes.len() - 1)]
    }
}

/// A turn that has no path yet.
struct Movement {
    from: LaneId,
    /// The arm that it leaves by.
    exit: usize,
    to: LaneId,
    bend: Bend,
}

pub fn through(
    junction: &Junction,
    network: &Network,
    first_crossing: Option<CrossingId>,
) -> Vec<Turn> {
    let mut turns = Vec::new();
    let mut widths_m = Vec::new();
    let kerb = junction.outline(sweep::KERB_REACH_M);
    for (entry, arm) in junction.arms.iter().enumerate() {
        let [_, arriving] = on_arm(network, arm);
        if arriving.is_empty() {
            continue;
        }
        let exits = exits(junction, network, entry);
        let may_shift = arm.class == RoadClass::Shore && junction.is_signalled();
        for Movement {
            from,
            exit,
            to,
            bend,
        } in assign_lanes(&arriving, &exits, may_shift)
        {
            let path = widest_curve(&network.lanes[from], &network.lanes[to], &kerb);
            let sweep = Sweep::of(&path, [from, to].map(|lane| &network.lanes[lane]), &kerb);
            let passing =
                |crossing: usize| sweep.over(CrossingId::new(crossing).strip(), &network.strips);
            widths_m.push(sweep.half_width_m);
            turns.push(Turn {
                from,
                to,
                bend,
                length_m: path.length(),
                speed_limit_mps: cornering_speed(&path).min(network.lanes[to].speed_limit_mps),
                bit: 1_u64
                    .checked_shl(turns.len() as u32)
                    .expect("no junction of the grid has over 64 turns"),
                conflicts: [0; 2],
                takes_long: sweep.fits,
                yields_to: 0,
                crossings: first_crossing
                    .map(|first| [entry, exit].map(|arm| passing(first.index() + arm))),
                path,
            });
        }
    }
    mark_conflicts(&mut turns, &widths_m, network);
    turns
}

fn exits(junction: &Junction, network: &Network, entry: usize) -> Vec<Exit> {
    let heading = -junction.arms[entry].direction;
    let exit = |arm: usize| {
        let [leaving, _] = on_arm(network, &junction.arms[arm]);
        let direction = junction.arms[arm].direction;
        Exit {
            arm,
            angle: Vec2::new(heading.dot(direction), heading.perp_dot(direction)).to_angle(),
            lanes: leaving,
        }
    };
    let mut exits: Vec<Exit> = (0..junction.arms.len())
        .filter(|&arm| arm != entry)
        .map(exit)
        .filter(|exit| !exit.lanes.is_empty())
        .collect();
    exits.sort_by(|a, b| a.angle.abs().total_cmp(&b.angle.abs()));
    // At a fork, such as a street's end on the shore drive, both ways stay open.
    let gentle = exits
        .iter()
        .filter(|exit| exit.angle.abs() < SHARPEST)
        .count();
    exits.truncate(gentle.max(2));
    exits
}

/// Lanes keep their place going straight on; the outermost lanes turn, into any lane. With `may_shift`,
/// a lane that has no turn may move over instead, or it would circle the shore drive for ever.
fn assign_lanes(arriving: &[LaneId], exits: &[Exit], may_shift: bool) -> Vec<Movement> {
    let has_straight = exits.len() == 1 || exits[0].angle.abs() < STRAIGHT_ENOUGH;
    let mut assigned = Vec::new();
    for (place, &from) in arriving.iter().enumerate() {
        let movement = |exit: &Exit, to: LaneId, bend: Bend| Movement {
            from,
            exit: exit.arm,
            to,
            bend,
        };
        let mut own = Vec::new();
        for (rank, exit) in exits.iter().enumerate() {
            let outermost = if exit.side() == Bend::Right {
                0
            } else {
                arriving.len() - 1
            };
            if rank == 0 && has_straight && (arriving.len() > 1 || exit.lanes.len() == 1) {
                own.push(movement(exit, exit.lane_at(place), Bend::Straight));
            } else if place == outermost {
                own.extend(exit.lanes.iter().map(|&to| movement(exit, to, exit.side())));
            }
        }
        // Where nothing leads straight on, a lane that is not outermost may turn either way.
        if own.is_empty() {
            own.extend(
                exits
                    .iter()
                    .take(2)
                    .map(|exit| movement(exit, exit.lane_at(place), exit.side())),
            );
        }
        let has_no_turn = own.iter().all(|way| way.bend == Bend::Straight);
        if may_shift && has_no_turn && exits[0].lanes.len() == 2 {
            own.push(movement(
                &exits[0],
                exits[0].lanes[1 - place],
                [Bend::Left, Bend::Right][place],
            ));
        }
        assigned.append(&mut own);
    }
    assigned
}

/// Round a blunt corner, a curve from stop line to stop line would cut across the sidewalk.
fn widest_curve(from: &Lane, to: &Lane, kerb: &Polygon) -> Path {
    let is_clear = |path: &Path| {
        let is_near_kerb = |piece: (Vec2, Vec2)| {
            kerb.edges()
                .any(|edge| come_close(piece, edge, KERB_CLEARANCE_M))
        };
        !path.segments().any(is_near_kerb)
    };
    let mut curves = [f32::INFINITY, 13.0, 10.0, 7.5]
        .into_iter()
        .map(|reach_m| curve(from, to, reach_m));
    curves
        .find(is_clear)
        .unwrap_or_else(|| curve(from, to, 5.5))
}

/// A cubic Bézier curve that leaves one lane and joins the other without a kink. It is straight until it is
/// within `reach_m` of where their lines cross.
fn curve(from: &Lane, to: &Lane, reach_m: f32) -> Path {
    let start = from.path.at(from.length_m);
    let end = to.path.at(0.0);
    let leaving = from.path.at(from.length_m + 1.0) - start;
    let joining = to.path.at(1.0) - end;
    let chord = (end - start).truncate();
    let sine = leaving.truncate().perp_dot(joining.truncate());
    if sine.abs() < 0.01 && chord.perp_dot(leaving.truncate()).abs() < 0.3 {
        return Path::new([start, end]);
    }
    // From each end to where the two lanes' lines cross, if they cross between the ends.
    let legs = [
        chord.perp_dot(joining.truncate()) / sine,
        leaving.truncate().perp_dot(chord) / sine,
    ];
    let crosses_between = legs
        .iter()
        .all(|&leg| leg > 1.0 && leg < 2.0 * chord.length());
    let ([ahead, behind], [out, back]) = if crosses_between {
        let curved = legs.map(|leg| if leg > reach_m + 1.0 { reach_m } else { leg });
        // A long leg stays straight for longer, so that the curve does not cut the corner.
        (
            [0, 1].map(|end| legs[end] - curved[end]),
            curved.map(|leg| leg - 0.36 * curved[0].min(curved[1])),
        )
    } else {
        ([0.0; 2], [chord.length() / 3.0; 2])
    };
    let first = start + leaving * ahead;
    let last = end - joining * behind;
    let controls = [first, first + leaving * out, last - joining * back, last];
    let curve = (0..=CURVE_STEPS).map(|step| {
        let t = step as f32 / CURVE_STEPS as f32;
        let weights = [
            (1.0 - t) * (1.0 - t) * (1.0 - t),
            3.0 * t * (1.0 - t) * (1.0 - t),
            3.0 * t * t * (1.0 - t),
            t * t * t,
        ];
        first
            + controls
                .iter()
                .zip(weights)
                .map(|(&control, weight)| (control - first) * weight)
                .sum::<Vec3>()
    });
    Path::new(
        (ahead > 0.0)
            .then_some(start)
            .into_iter()
            .chain(curve)
            .chain((behind > 0.0).then_some(end)),
    )
}

/// v = √(a r) at the tightest radius r.
fn cornering_speed(path: &Path) -> f32 {
    let curvature = |((a, b), (_, c)): ((Vec2, Vec2), (Vec2, Vec2))| {
        2.0 * (b - a).perp_dot(c - b).abs() / (a.distance(b) * b.distance(c) * a.distance(c))
    };
    let tightest = path
        .segments()
        .zip(path.segments().skip(1))
        .map(curvature)
        .fold(1e-4, f32::max);
    (CORNERING_MPS2 / tightest).sqrt().max(3.0)
}

/// `widths_m` is how far a long vehicle reaches from each turn's path.
fn mark_conflicts(turns: &mut [Turn], widths_m: &[f32], network: &Network) {
    for second in 1..turns.len() {
        let (earlier, rest) = turns.split_at_mut(second);
        let b = &mut rest[0];
        // Turns from one lane share a queue, which keeps their vehicles apart.
        for (a, width_m) in earlier
            .iter_mut()
            .zip(widths_m)
            .filter(|(a, _)| a.from != b.from)
        {
            let wide_m = CLEARANCE_M.max(width_m + widths_m[second] + 0.1);
            let come_within = |limit_m: f32| {
                a.path.segments().any(|one| {
                    b.path
                        .segments()
                        .any(|other| come_close(one, other, limit_m))
                })
            };
            let is_near = come_within(CLEARANCE_M);
            let is_near_if_long = is_near
                || (a.takes_long || b.takes_long) && wide_m > CLEARANCE_M && come_within(wide_m);
            for (size, _) in [is_near, is_near_if_long]
                .into_iter()
                .enumerate()
                .filter(|&(_, meet)| meet)
            {
                a.conflicts[size] |= b.bit;
                b.conflicts[size] |= a.bit;
            }
            if is_near && network.lanes[a.from].phase == network.lanes[b.from].phase {
                a.yields_to |= if b.bend < a.bend { b.bit } else { 0 };
                b.yields_to |= if a.bend < b.bend { a.bit } else { 0 };
            }
        }
    }
}

fn come_close(one: (Vec2, Vec2), other: (Vec2, Vec2), limit_m: f32) -> bool {
    let box_gap =
        (one.0.min(one.1) - other.0.max(other.1)).max(other.0.min(other.1) - one.0.max(one.1));
    box_gap.max_element() < limit_m && segment_distance(one, other) < limit_m
}
