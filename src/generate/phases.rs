//! Which arms of a junction share a green. That follows from the arms' angles and classes, so it is
//! the same however the junction is turned. Only the order of the phases may depend on that.
//!
//! Two arms may have green together if each leads straight on into the other: their through traffic
//! passes side by side, and only those who turn across it must yield. The through traffic of any
//! other two arms would cross or merge.

use crate::city::{Arm, Junction, MAX_SIGNAL_PHASES, RoadClass};

/// Two arms of different classes continue one another if the way bends by less than 45°.
const MIN_STRAIGHTNESS: f32 = std::f32::consts::FRAC_1_SQRT_2;
/// One road may bend further, up to a right angle.
const MIN_STRAIGHTNESS_OF_ONE_CLASS: f32 = 0.0;

const MAIN_ROAD_PHASE: u8 = 0;
pub const CROSS_STREET_PHASE: u8 = 1;

/// The phase of each arm of one junction.
pub struct SignalPhases {
    of_arm: Vec<u8>,
}

impl SignalPhases {
    pub fn of_junction(junction: &Junction) -> Self {
        let arms = &junction.arms;
        if !junction.is_signalled() {
            // No signal reads these, but they are part of the city's digest.
            let of_arm = arms.iter().map(|arm| u8::from(arm.direction.y == 0.0));
            return Self {
                of_arm: of_arm.collect(),
            };
        }
        let mut of_arm = vec![0; arms.len()];
        for (order, group) in groups_in_order(arms).iter().enumerate() {
            // Any further groups share the last phase, where drivers' claims keep them apart.
            let phase = order.min(MAX_SIGNAL_PHASES - 1) as u8;
            for &arm_index in group {
                of_arm[arm_index] = phase;
            }
        }
        Self { of_arm }
    }

    pub fn count(&self) -> usize {
        self.of_arm
            .iter()
            .max()
            .map_or(0, |&last| usize::from(last) + 1)
    }

    /// The phase in which the traffic on an arm has green.
    pub fn of_traffic(&self, arm_index: usize) -> u8 {
        self.of_arm[arm_index]
    }

    /// The phase in which people cross an arm: one in which that arm's own traffic is held.
    pub fn of_crossing(&self, arm_index: usize) -> u8 {
        if self.of_arm[arm_index] == CROSS_STREET_PHASE {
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

/// Returns the indices of the arms that share each green, in the order of their phases.
fn groups_in_order(arms: &[Arm]) -> Vec<Vec<usize>> {
    let mut groups = group_continuing_arms(arms);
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
    groups
}

/// Pairs the arms that continue one another, those of one class first and then the straightest.
/// Every other arm is a group of its own.
fn group_continuing_arms(arms: &[Arm]) -> Vec<Vec<usize>> {
    let is_one_class = |[a, b]: [usize; 2]| arms[a].class == arms[b].class;
    let straightness_of = |[a, b]: [usize; 2]| straightness(&arms[a], &arms[b]);
    let continues = |&pair: &[usize; 2]| {
        let min_straightness = if is_one_class(pair) {
            MIN_STRAIGHTNESS_OF_ONE_CLASS
        } else {
            MIN_STRAIGHTNESS
        };
        straightness_of(pair) > min_straightness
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
        RoadClass::Shore
        | RoadClass::Bridge
        | RoadClass::Boulevard
        | RoadClass::Street
        | RoadClass::OneWay => 2,
    }
}
