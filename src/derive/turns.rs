//! The turns through one junction: their paths, which of them conflict, and which yield.

use super::following_order::OrderedPath;
use super::movements::{Movement, is_spare};
use super::rings::path_round_circle;
use super::swept_path::{KERB_REACH_M, SweptPath};
use super::traffic::{ArmEntry, JunctionSite};
use super::turn_paths::{clears_kerb, cornering_speed_mps, is_steerable, widest_clear_curve};
use crate::base::polygon::Polygon;
use crate::base::polyline::{Polyline, are_within};
use crate::city::{BySize, Control, EntryRule, Strip, StripId, TURN_STAGES, Turn, TurnDirection};

/// Paths closer than this cannot be used at once. It is a van's width and its overhang in a curve.
const CLEARANCE_M: f32 = 3.05;
/// A driver who gives way crosses the line no faster than this, having looked both ways.
const GIVE_WAY_SPEED_MPS: f32 = 7.0;

struct TurnDraft {
    turn: Turn,
    /// The indices of the arms by which it enters and leaves.
    arms: [usize; 2],
    /// How far a long vehicle reaches from its path.
    swept_half_width_m: f32,
    /// Whether it runs over the kerb, or could not be steered.
    cuts_kerb: bool,
}

/// Every turn through a junction, with those of each lane together.
pub struct JunctionTurns(Vec<TurnDraft>);

impl JunctionTurns {
    /// Gives each movement a path and its conflicts. `strips` are those of the crossings, by arm,
    /// if there are any.
    pub fn new(site: &JunctionSite, strips: &[Strip]) -> Self {
        let junction = site.junction;
        let kerb = junction.outline(KERB_REACH_M);
        let mut movements = site.movements();
        let mut drafts: Vec<TurnDraft> = movements
            .iter()
            .map(|movement| draft_turn(site, movement, &kerb, strips))
            .collect();
        // A turn that cannot be driven is banned, unless it is the only way into or out of a lane.
        for index in (0..drafts.len()).rev() {
            if drafts[index].cuts_kerb && is_spare(&movements[index], &movements) {
                drafts.remove(index);
                movements.remove(index);
            }
        }
        for (index, draft) in drafts.iter_mut().enumerate() {
            draft.turn.mask_bit = 1 << index;
        }
        mark_conflicts_among_followers(&mut drafts);
        // On a roundabout drivers follow one another, and claim no more than a gap.
        if junction.control != Control::Roundabout {
            mark_conflicts(&mut drafts, junction.control == Control::GiveWay);
        }
        Self(drafts)
    }

    pub fn cuts_a_kerb(&self) -> bool {
        self.0.iter().any(|draft| draft.cuts_kerb)
    }

    /// Whether the through traffic of two arms would cross or merge.
    pub fn do_arms_clash(&self, arms: [usize; 2]) -> bool {
        const TOUCHING_M: f32 = 1.0;
        let [one, other] = arms.map(|arm| {
            let drafts = self.0.iter().filter(move |draft| draft.arms[0] == arm);
            drafts
                .map(|draft| &draft.turn)
                .filter(|turn| turn.direction == TurnDirection::Straight)
        });
        let clashes = |a: &Turn, b: &Turn| {
            a.conflicts.short & b.mask_bit != 0
                && do_paths_come_within(&a.path, &b.path, TOUCHING_M)
        };
        one.into_iter()
            .any(|a| other.clone().any(|b| clashes(a, b)))
    }

    /// Of two conflicting turns that may go at the same time, marks the lesser as yielding.
    /// `entries` are by arm.
    pub fn mark_priorities(&mut self, site: &JunctionSite, entries: &[ArmEntry]) {
        let standing = |draft: &TurnDraft| {
            let is_on_main_road = entries[draft.arms[0]].rule == EntryRule::Priority;
            (is_on_main_road, draft.turn.direction.precedence(site.side))
        };
        for index in 0..self.0.len() {
            let own = &self.0[index];
            let entry = entries[own.arms[0]];
            let goes_first = |other: &&TurnDraft| {
                let shares_green = entries[other.arms[0]].phase == entry.phase;
                own.turn.conflicts.short & other.turn.mask_bit != 0
                    && shares_green
                    && standing(other) > standing(own)
            };
            let yields_to = self
                .0
                .iter()
                .filter(goes_first)
                .map(|other| other.turn.mask_bit)
                .sum();
            let turn = &mut self.0[index].turn;
            turn.yields_to = yields_to;
            if entry.rule == EntryRule::GiveWay {
                turn.speed_limit_mps = turn.speed_limit_mps.min(GIVE_WAY_SPEED_MPS);
            }
        }
    }

    pub fn into_turns(self) -> Vec<Turn> {
        self.0.into_iter().map(|draft| draft.turn).collect()
    }
}

/// Returns a movement's turn, with no bit and no conflicts yet.
fn draft_turn(
    site: &JunctionSite,
    movement: &Movement,
    kerb: &Polygon,
    strips: &[Strip],
) -> TurnDraft {
    let [from, to] = [movement.from.lane, movement.to.lane];
    let (path, ring) = match site.junction.circle_radius_m {
        Some(kerb_radius_m) => path_round_circle(site, movement, kerb_radius_m, kerb),
        None => (widest_clear_curve(from, to, kerb), None),
    };
    let swept = SweptPath::of_bus(from, &path, to, kerb);
    let crossings = (!strips.is_empty()).then(|| {
        movement
            .arms
            .map(|arm| swept.cells_on_strip(StripId::new(arm), strips))
    });
    TurnDraft {
        arms: movement.arms,
        swept_half_width_m: swept.half_width_m,
        cuts_kerb: !clears_kerb(&path, kerb)
            || (site.junction.circle_radius_m.is_none() && !is_steerable(&path)),
        turn: Turn {
            from: movement.from.id,
            to: movement.to.id,
            direction: movement.direction,
            length_m: path.length_m(),
            speed_limit_mps: cornering_speed_mps(&path).min(to.speed_limit_mps),
            mask_bit: 0,
            conflicts: BySize::splat(0),
            conflicts_ahead: [0; TURN_STAGES],
            yields_to: 0,
            fits_long_vehicles: swept.bus_fits,
            admits_long_vehicles: false,
            ring,
            crossings,
            path,
        },
    }
}

/// Fills in which turns conflict. With `releases_early`, a turn lets each rival go once a vehicle's
/// tail is past it.
fn mark_conflicts(drafts: &mut [TurnDraft], releases_early: bool) {
    const PASSING_GAP_M: f32 = 0.1;
    for index in 1..drafts.len() {
        let (earlier, [draft, ..]) = drafts.split_at_mut(index) else {
            continue;
        };
        // Turns from one lane share a queue, which keeps their vehicles apart.
        let from = draft.turn.from;
        for other in earlier.iter_mut().filter(|other| other.turn.from != from) {
            let has_long = other.turn.fits_long_vehicles || draft.turn.fits_long_vehicles;
            let swept_m = other.swept_half_width_m + draft.swept_half_width_m + PASSING_GAP_M;
            let long_clearance_m = if has_long {
                swept_m.max(CLEARANCE_M)
            } else {
                CLEARANCE_M
            };
            let [a, b] = [&mut other.turn, &mut draft.turn];
            let conflict_always = do_paths_come_within(&a.path, &b.path, CLEARANCE_M);
            let conflict_if_long = conflict_always
                || (long_clearance_m > CLEARANCE_M
                    && do_paths_come_within(&a.path, &b.path, long_clearance_m));
            if conflict_if_long {
                let release_clearance_m = releases_early.then_some(long_clearance_m);
                mark_rival(a, b, conflict_always, release_clearance_m);
                mark_rival(b, a, conflict_always, release_clearance_m);
            }
        }
    }
}

/// Marks the conflicts between turns whose drivers would otherwise only follow one another: where a
/// roundabout's way in crosses the next way out, or two long turns from one lane part and meet
/// again.
fn mark_conflicts_among_followers(drafts: &mut [TurnDraft]) {
    /// Shorter turns from one lane have no room to meet again.
    const MIN_LENGTH_M: f32 = 40.0;
    let may_meet = |turn: &Turn| turn.ring.is_some() || turn.length_m > MIN_LENGTH_M;
    let paths: Vec<Option<OrderedPath>> = drafts
        .iter()
        .map(|draft| may_meet(&draft.turn).then(|| OrderedPath::new(&draft.turn)))
        .collect();
    for index in 1..drafts.len() {
        let (earlier, [draft, ..]) = drafts.split_at_mut(index) else {
            continue;
        };
        for (other, others_path) in earlier.iter_mut().zip(&paths) {
            if (draft.turn.ring.is_some() || other.turn.from == draft.turn.from)
                && let Some((one, another)) = paths[index].as_ref().zip(others_path.as_ref())
                && one.meets_out_of_order(another)
            {
                mark_rival(&mut other.turn, &draft.turn, true, None);
                mark_rival(&mut draft.turn, &other.turn, true, None);
            }
        }
    }
}

/// Marks a `rival` among a turn's conflicts: for long vehicles, and for all if it conflicts
/// `always`. It is let go once the rest of the turn keeps `release_clearance_m` from it, if ever.
fn mark_rival(turn: &mut Turn, rival: &Turn, always: bool, release_clearance_m: Option<f32>) {
    turn.conflicts.long |= rival.mask_bit;
    if always {
        turn.conflicts.short |= rival.mask_bit;
    }
    for stage in 0..TURN_STAGES {
        let from_m = turn.length_m * stage as f32 / TURN_STAGES as f32;
        let rest_is_near = |clearance_m: f32| {
            let later = turn
                .path
                .points()
                .zip(turn.path.distances_m())
                .filter(|&(_, along_m)| along_m > from_m + 0.01);
            let rest = Polyline::new(
                [turn.path.point_at(from_m)]
                    .into_iter()
                    .chain(later.map(|(point, _)| point)),
            );
            do_paths_come_within(&rest, &rival.path, clearance_m)
        };
        if stage == 0 || release_clearance_m.is_none_or(rest_is_near) {
            turn.conflicts_ahead[stage] |= rival.mask_bit;
        }
    }
}

fn do_paths_come_within(a: &Polyline, b: &Polyline, distance_m: f32) -> bool {
    a.segments()
        .any(|of_a| b.segments().any(|of_b| are_within(of_a, of_b, distance_m)))
}
