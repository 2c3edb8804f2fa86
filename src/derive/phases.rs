//! Which arms of a junction go together: on one green, or as the main road that others give way to.
//!
//! Two arms may go together if each leads on into the other and their through traffic does not
//! clash, so that only those who turn across it must yield. That follows from the turns and their
//! conflicts, and is the same however the junction is turned. Only the order of the phases may
//! depend on that.

use super::traffic::ArmEntry;
use super::turns::JunctionTurns;
use crate::city::{Arm, Control, EntryRule, Junction, MAX_SIGNAL_PHASES, RoadClass};
use std::cmp::Reverse;

/// Two arms of different classes continue one another if the way bends by less than 45°.
const MIN_STRAIGHTNESS: f32 = std::f32::consts::FRAC_1_SQRT_2;
/// One road may bend further, up to a right angle.
const MIN_STRAIGHTNESS_OF_ONE_CLASS: f32 = 0.0;

const MAIN_ROAD_PHASE: u8 = 0;
const CROSS_STREET_PHASE: u8 = 1;

/// The arms of one junction, in groups that go together.
pub struct ArmGroups {
    /// By arm, the place of its group in the order.
    places: Vec<usize>,
}

impl ArmGroups {
    pub fn new(junction: &Junction, turns: &JunctionTurns) -> Self {
        let arms = &junction.arms;
        let mut groups = group_continuing_arms(arms, turns);
        if junction.is_signalled() {
            order_as_phases(arms, &mut groups);
        } else {
            // The main road is the one of the highest rank that runs through.
            let rank = |group: &Vec<usize>| {
                group
                    .iter()
                    .map(|&index| 1 + arms[index].class.rank())
                    .sum::<u8>()
            };
            groups.sort_by_key(|group| Reverse(rank(group)));
        }
        let place_of = |arm_index: usize| {
            groups
                .iter()
                .position(|group| group.contains(&arm_index))
                .unwrap_or_default()
        };
        Self {
            places: (0..arms.len()).map(place_of).collect(),
        }
    }

    /// A signal has at least two phases, so that people get their turn.
    pub fn phase_count(&self) -> usize {
        let last = self.places.iter().max();
        last.map_or(0, |last| last + 1).clamp(2, MAX_SIGNAL_PHASES)
    }

    /// The phase in which an arm has green. Groups beyond the last phase share that one, where
    /// drivers' claims keep them apart.
    fn phase_of(&self, arm_index: usize) -> u8 {
        self.places[arm_index].min(MAX_SIGNAL_PHASES - 1) as u8
    }

    pub fn entry_of(&self, junction: &Junction, arm_index: usize) -> ArmEntry {
        let rule = match junction.control {
            Control::None | Control::Signals => EntryRule::Signal,
            Control::GiveWay if self.places[arm_index] == 0 => EntryRule::Priority,
            Control::GiveWay => EntryRule::GiveWay,
            Control::Stop => EntryRule::Stop,
            Control::Roundabout => EntryRule::Roundabout,
        };
        let phase = if junction.is_signalled() {
            self.phase_of(arm_index)
        } else {
            0
        };
        ArmEntry { rule, phase }
    }

    /// The phase in which people cross an arm: one in which that arm's own traffic is held.
    pub fn crossing_phase(&self, arm_index: usize) -> u8 {
        if self.phase_of(arm_index) == CROSS_STREET_PHASE {
            MAIN_ROAD_PHASE
        } else {
            CROSS_STREET_PHASE
        }
    }
}

/// The cosine of the bend between two arms, which is 1 if the way runs dead straight.
fn straightness(from: &Arm, to: &Arm) -> f32 {
    -from.direction.dot(to.direction)
}

/// Puts the groups of arms in the order of their greens.
fn order_as_phases(arms: &[Arm], groups: &mut [Vec<usize>]) {
    let rank = |group: &Vec<usize>| {
        group
            .iter()
            .map(|&index| rank_of_class(arms[index].class))
            .min()
    };
    // Between equals, the road that runs more nearly along y is taken for the main one, so that
    // the junctions of a plain grid agree and can carry a green wave.
    let northing = |group: &Vec<usize>| arms[group[0]].direction.y.abs();
    groups.sort_by(|a, b| {
        rank(a)
            .cmp(&rank(b))
            .then(northing(b).total_cmp(&northing(a)))
    });
    // A diagonal through a crossroads goes last, which leaves the others their usual phases.
    let is_diagonal = |group: &Vec<usize>| arms[group[0]].class == RoadClass::Diagonal;
    if groups.len() > 2 {
        groups.sort_by_key(is_diagonal);
    }
}

/// Pairs the arms that continue one another, those of one class first and then the straightest.
/// Every other arm is a group of its own.
fn group_continuing_arms(arms: &[Arm], turns: &JunctionTurns) -> Vec<Vec<usize>> {
    let is_one_class = |[a, b]: [usize; 2]| arms[a].class == arms[b].class;
    let straightness_of = |[a, b]: [usize; 2]| straightness(&arms[a], &arms[b]);
    let continues = |&pair: &[usize; 2]| {
        let min_straightness = if is_one_class(pair) {
            MIN_STRAIGHTNESS_OF_ONE_CLASS
        } else {
            MIN_STRAIGHTNESS
        };
        straightness_of(pair) > min_straightness && !turns.do_arms_clash(pair)
    };
    let all_pairs = (0..arms.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    let mut pairs: Vec<[usize; 2]> = all_pairs.filter(continues).collect();
    pairs.sort_by(|&a, &b| {
        let by_class = is_one_class(b).cmp(&is_one_class(a));
        by_class.then(straightness_of(b).total_cmp(&straightness_of(a)))
    });

    let mut groups: Vec<Vec<usize>> = Vec::new();
    let is_grouped =
        |groups: &[Vec<usize>], index: usize| groups.iter().any(|group| group.contains(&index));
    for [a, b] in pairs {
        if !is_grouped(&groups, a) && !is_grouped(&groups, b) {
            groups.push(vec![a, b]);
        }
    }
    for index in 0..arms.len() {
        if !is_grouped(&groups, index) {
            groups.push(vec![index]);
        }
    }
    groups
}

/// The lower a class's rank, the earlier its phase.
fn rank_of_class(class: RoadClass) -> u8 {
    match class {
        RoadClass::Avenue => 0,
        RoadClass::Diagonal => 1,
        _ => 2,
    }
}
