//! Prices what is in the way of an arrival, on the scale of [`ViewScorer`], and takes the cheapest.

use super::Arrival;
use crate::base::math::square;
use crate::base::polyline::distance_to_segment;
use crate::city::{
    Candidate, City, EYE_HEIGHT_M, Pose, Raycaster, ViewScorer, ViewTarget, cheapest_choice,
};
use crate::player::{Travel, capsule, temporary_obstacles_near};
use crate::sim::Simulation;
use glam::Vec3;

/// This is more than any view can cost, so that an unsafe spot is chosen only where there is no
/// other.
const UNSAFE_COST: f32 = 100.0;
/// The cost of a chase camera that has no room at all. A rider pays the second part too, which
/// grows steeply.
const NO_BOOM_COST: f32 = 0.8;
const CLOSE_UP_COST: f32 = 15.0;
/// The cost of a cyclist's chase camera over a garden, where it may be under a porch.
const TRESPASS_COST: f32 = 0.6;
/// The cost of someone who stands within `BYSTANDER_M` of the line from the chase camera to a
/// cyclist. It is small because they soon walk on.
const BYSTANDER_COST: f32 = 0.2;
const BYSTANDER_M: f32 = 0.7;
/// The view from the camera that the player seldom uses counts for this much of the usual one's.
const OTHER_CAMERA_WEIGHT: f32 = 0.5;
/// The chase camera wants this much room around it.
const BOOM_MARGIN_M: f32 = 0.5;
/// Someone on foot wants this much room around their body and their head.
const PERSONAL_SPACE_M: f32 = capsule::RADIUS_M + 0.25;
/// Vehicles further off than this hide little, and will soon have moved.
const TRAFFIC_RADIUS_M: f32 = 40.0;

pub struct ArrivalScorer<'a> {
    city: &'a City,
    simulation: &'a Simulation,
    target: Option<ViewTarget<'a>>,
    /// Whether the view is what the player has come for, so that even a lamp post in it counts.
    is_sightseeing: bool,
}

/// Where the chase camera would hang behind an arrival.
struct ChasePlacement {
    pivot: Vec3,
    pose: Pose,
    /// The share of its boom's length that obstacles take away.
    lost_boom_share: f32,
}

impl ChasePlacement {
    /// Swings the boom out behind an arrival, as far as `raycaster` finds room for the camera.
    fn behind(arrival: &Arrival, raycaster: Raycaster) -> Self {
        let eye = arrival.eye_pose();
        let boom = arrival
            .travel
            .camera_boom_at(raycaster.city, arrival.foot, eye.yaw);
        let pivot = arrival.foot + Vec3::Z * boom.pivot_height_m;
        let backwards = boom.direction_to_camera(eye);
        let with_margin = Raycaster {
            margin_m: BOOM_MARGIN_M,
            ..raycaster
        };
        let free_length_m = with_margin.clear_distance_m(pivot, backwards, boom.length_m);
        Self {
            pivot,
            pose: Pose {
                position: pivot + backwards * free_length_m,
                pitch: eye.pitch + boom.slope_rad,
                ..eye
            },
            lost_boom_share: 1.0 - free_length_m / boom.length_m,
        }
    }

    /// Returns the cost of the camera's being closer to the player than it should be.
    fn short_boom_cost(&self, travel: Travel) -> f32 {
        let close_up_cost = match travel {
            Travel::Walk => 0.0,
            _ => CLOSE_UP_COST * square(self.lost_boom_share),
        };
        NO_BOOM_COST * self.lost_boom_share + close_up_cost
    }
}

impl<'a> ArrivalScorer<'a> {
    /// Returns a scorer for a player who wants only somewhere to stand and an open view.
    pub fn for_safety(city: &'a City, simulation: &'a Simulation) -> Self {
        Self {
            city,
            simulation,
            target: None,
            is_sightseeing: false,
        }
    }

    /// Returns a scorer for a player who has come to see a target, or the view itself.
    pub fn for_sightseeing(
        city: &'a City,
        simulation: &'a Simulation,
        target: Option<ViewTarget<'a>>,
    ) -> Self {
        Self {
            city,
            simulation,
            target,
            is_sightseeing: true,
        }
    }

    /// Returns the candidate whose own cost and cost of obstruction are least together.
    pub fn choose_cheapest(
        &self,
        candidates: impl IntoIterator<Item = Candidate<Arrival>>,
    ) -> Arrival {
        let chosen = cheapest_choice(candidates, |&arrival, cutoff| {
            self.obstruction_cost(self.snapped_to_ground(arrival), cutoff)
        });
        self.snapped_to_ground(chosen.expect("every city has sidewalks and lanes"))
    }

    /// Puts a walker or a cyclist who is not on a roof right on the floor. A path is straight
    /// between its nodes, but the ground under it is not.
    fn snapped_to_ground(&self, mut arrival: Arrival) -> Arrival {
        if self.needs_footing(&arrival) {
            arrival.foot.z = self.city.standing_height_m(arrival.eye_pose().position);
        }
        arrival
    }

    /// Whether an arrival is that of a walker or a cyclist, and not on a roof.
    fn needs_footing(&self, arrival: &Arrival) -> bool {
        matches!(arrival.travel, Travel::Walk | Travel::Cycle)
            && self
                .city
                .roof_height_under_m(arrival.foot, EYE_HEIGHT_M, 0.0)
                .is_none()
    }

    /// Whether a walker or a cyclist would have safe ground, and room for their body and their
    /// head. Any other arrival counts as safe.
    fn is_safe(&self, arrival: &Arrival, raycaster: Raycaster) -> bool {
        if !self.needs_footing(arrival) {
            return true;
        }
        let waist = arrival.foot + Vec3::Z;
        let touches_mover = raycaster
            .movers
            .iter()
            .any(|mover| mover.contains(waist, PERSONAL_SPACE_M));
        !touches_mover
            && self.city.is_safe_footing(arrival.foot, PERSONAL_SPACE_M)
            && !raycaster.is_obstructed(arrival.eye_pose().position)
    }

    /// Returns the cost of all that is in the way of an arrival's body and its two cameras. The
    /// dearer terms are left out once the sum exceeds `cutoff`.
    fn obstruction_cost(&self, arrival: Arrival, cutoff: f32) -> f32 {
        let movers = temporary_obstacles_near(
            self.city,
            self.simulation,
            arrival.foot.truncate(),
            TRAFFIC_RADIUS_M,
            0.0,
        );
        let raycaster = Raycaster::new(self.city, &movers);
        if !self.is_safe(&arrival, raycaster) {
            return UNSAFE_COST;
        }
        // One view down a tunnel is as good as the next.
        if self.city.is_below_ground(arrival.foot) {
            return 0.0;
        }
        let chase = ChasePlacement::behind(&arrival, raycaster);
        let view_scorer = ViewScorer {
            raycaster,
            target: self.target,
            is_airborne: arrival.travel == Travel::Fly,
        };
        // A walker is seldom followed by the camera, but everyone else usually is.
        let (usual_camera, other_camera) = match arrival.travel {
            Travel::Walk => (arrival.eye_pose(), chase.pose),
            _ => (chase.pose, arrival.eye_pose()),
        };

        let mut cost = chase.short_boom_cost(arrival.travel);
        cost += self.trespass_cost(arrival.travel, &chase);
        if self.is_sightseeing {
            cost += view_scorer.poles_cost(usual_camera);
        }
        if cost <= cutoff {
            cost += view_scorer.cost(usual_camera, cutoff - cost);
        }
        if cost <= cutoff {
            cost += OTHER_CAMERA_WEIGHT
                * view_scorer.cost(other_camera, (cutoff - cost) / OTHER_CAMERA_WEIGHT);
        }
        // This comes last, since it looks at the whole crowd.
        if cost <= cutoff {
            cost += self.bystander_cost(arrival.travel, &chase);
        }
        cost
    }

    /// Returns the cost of a cyclist's chase camera's being over a building's lot.
    fn trespass_cost(&self, travel: Travel, chase: &ChasePlacement) -> f32 {
        let is_trespassing = travel == Travel::Cycle
            && self
                .city
                .building_at(chase.pose.position.truncate())
                .is_some();
        if is_trespassing { TRESPASS_COST } else { 0.0 }
    }

    /// Returns the cost of anyone's standing between a cyclist and the chase camera.
    fn bystander_cost(&self, travel: Travel, chase: &ChasePlacement) -> f32 {
        if travel != Travel::Cycle {
            return 0.0;
        }
        let pivot = chase.pivot.truncate();
        let camera = chase.pose.position.truncate();
        let people = self.simulation.crowd.people();
        let has_bystander = people.iter().any(|person| {
            distance_to_segment(person.position.truncate(), pivot, camera) < BYSTANDER_M
        });
        if has_bystander { BYSTANDER_COST } else { 0.0 }
    }
}
