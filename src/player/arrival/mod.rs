//! Where the player arrives and which way they look: on safe ground, with a clear view of what was asked for.
//!
//! `nearby` and `visit` propose arrivals, each with a cost for being other than what was asked. The judge adds the
//! cost of whatever is in the way, on the scale of [`Vantage`], and takes the cheapest.

mod nearby;
mod visit;

use super::placement::{Stand, Way};
use super::{Travel, capsule, movers_near};
use crate::base::math::{cos, square};
use crate::base::path::distance_to_segment;
use crate::city::{Candidate, City, EYE_HEIGHT_M, Pose, Sight, Target, Vantage, cheapest};
use crate::sim::Simulation;
use glam::{Vec2, Vec3};

/// More than any view can cost, so that these are chosen only where there is nothing else.
const UNSAFE_COST: f32 = 100.0;
const CROWDED_COST: f32 = 20.0;
/// For a chase camera that has no room at all. A rider pays the second part too, which grows steeply.
const NO_BOOM_COST: f32 = 0.8;
const CLOSE_UP_COST: f32 = 15.0;
/// For a chase camera over a garden, where it may be under a porch.
const TRESPASS_COST: f32 = 0.6;
/// For someone who stands within `BYSTANDER_M` of the line from the chase camera to the player. They soon walk on.
const BYSTANDER_COST: f32 = 0.2;
const BYSTANDER_M: f32 = 0.7;
/// The chase camera wants this much room around it.
const BOOM_MARGIN_M: f32 = 0.5;
/// Someone on foot wants this much room around their body and their head.
const PERSONAL_SPACE_M: f32 = capsule::RADIUS_M + 0.25;
/// Vehicles further off than this hide little, and will soon have moved.
const TRAFFIC_RADIUS_M: f32 = 40.0;

#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub travel: Travel,
    /// On the ground under the body.
    pub foot: Vec3,
    /// The way that the body faces, in radians anticlockwise from the x axis.
    pub heading: f32,
    /// The direction of view.
    pub yaw: f32,
    pub pitch: f32,
}

impl Arrival {
    /// Looking along `yaw`. A car faces along its lane, and a bicycle along its path.
    fn on(stand: Stand, travel: Travel, yaw: f32) -> Self {
        let heading = match (travel, stand.way) {
            (_, Way::Lane { direction, .. }) => direction.to_angle(),
            (Travel::Cycle, Way::Walk(along)) => {
                (along * along.dot(Vec2::from_angle(yaw)).signum()).to_angle()
            }
            _ => yaw,
        };
        Self {
            travel,
            foot: stand.foot,
            heading,
            yaw,
            pitch: travel.boom().resting_pitch,
        }
    }

    /// The view of someone who stands there.
    pub fn eye(&self) -> Pose {
        Pose {
            position: self.foot + Vec3::Z * EYE_HEIGHT_M,
            yaw: self.yaw,
            pitch: self.pitch,
        }
    }
}

struct Judge<'a> {
    city: &'a City,
    simulation: &'a Simulation,
    target: Option<Target<'a>>,
    /// Whether the view is what the player has come for, so that even a lamp post in it counts.
    is_sightseeing: bool,
}

impl<'a> Judge<'a> {
    /// For a player who wants only somewhere to stand and an open view.
    fn of_safety(city: &'a City, simulation: &'a Simulation) -> Self {
        Self {
            city,
            simulation,
            target: None,
            is_sightseeing: false,
        }
    }

    fn choose(&self, candidates: impl IntoIterator<Item = Candidate<Arrival>>) -> Arrival {
        let chosen = cheapest(candidates, |arrival, enough| {
            self.cost(self.grounded(*arrival), enough)
        });
        self.grounded(chosen.expect("every city has sidewalks and lanes"))
    }

    /// A path is straight between its nodes, but the ground under it is not.
    fn grounded(&self, arrival: Arrival) -> Arrival {
        let is_on_foot = matches!(arrival.travel, Travel::Walk | Travel::Cycle);
        if !is_on_foot || self.is_on_roof(&arrival) {
            return arrival;
        }
        Arrival {
            foot: arrival
                .foot
                .with_z(self.city.floor_height(arrival.eye().position)),
            ..arrival
        }
    }

    fn is_on_roof(&self, arrival: &Arrival) -> bool {
        self.city
            .roof_under(arrival.foot, EYE_HEIGHT_M, 0.0)
            .is_some()
    }

    fn is_safe(&self, arrival: &Arrival, sight: Sight) -> bool {
        if matches!(arrival.travel, Travel::Drive | Travel::Fly) || self.is_on_roof(arrival) {
            return true;
        }
        let waist = arrival.foot + Vec3::Z;
        self.city.is_safe_footing(arrival.foot, PERSONAL_SPACE_M)
            && !sight
                .movers
                .iter()
                .any(|mover| mover.contains(waist, PERSONAL_SPACE_M))
            && !sight.is_obstructed(arrival.eye().position)
    }

    /// The count may stop once it exceeds `enough`.
    fn cost(&self, arrival: Arrival, enough: f32) -> f32 {
        let movers = movers_near(
            self.city,
            self.simulation,
            arrival.foot.truncate(),
            TRAFFIC_RADIUS_M,
            0.0,
        );
        let sight = Sight::new(self.city, &movers);
        if !self.is_safe(&arrival, sight) {
            return UNSAFE_COST;
        }
        let eye = arrival.eye();
        let boom = arrival.travel.boom();
        let pivot = arrival.foot + Vec3::Z * boom.pivot_m;
        let backwards = boom.direction(eye);
        let boom_m = Sight {
            margin_m: BOOM_MARGIN_M,
            ..sight
        }
        .reach_m(pivot, backwards, boom.length_m);
        let shortfall = 1.0 - boom_m / boom.length_m;
        let is_rider = arrival.travel != Travel::Walk;
        let mut cost = NO_BOOM_COST * shortfall
            + if is_rider {
                CLOSE_UP_COST * square(shortfall)
            } else {
                0.0
            };

        let vantage = Vantage {
            sight,
            target: self.target,
            is_aloft: arrival.travel == Travel::Fly,
        };
        let chase = Pose {
            position: pivot + backwards * boom_m,
            ..eye
        };
        if arrival.travel == Travel::Cycle
            && self.city.building_at(chase.position.truncate()).is_some()
        {
            cost += TRESPASS_COST;
        }
        // A walker is seldom followed by the camera, but everyone else usually is.
        let [usual, other] = if is_rider { [chase, eye] } else { [eye, chase] };
        if self.is_sightseeing {
            cost += vantage.poles_cost(usual);
        }
        for (camera, weight) in [(usual, 1.0), (other, 0.5)] {
            if cost <= enough {
                cost += weight * vantage.cost(camera, (enough - cost) / weight);
            }
        }
        // Last, since it looks at the whole crowd.
        if cost <= enough
            && arrival.travel == Travel::Cycle
            && self.has_bystander(pivot, chase.position)
        {
            cost += BYSTANDER_COST;
        }
        cost
    }

    fn has_bystander(&self, from: Vec3, to: Vec3) -> bool {
        let mut spots = self
            .simulation
            .crowd
            .people()
            .iter()
            .map(|person| person.position.truncate());
        spots.any(|spot| distance_to_segment(spot, from.truncate(), to.truncate()) < BYSTANDER_M)
    }
}

/// How much further each stand is from an eye than the nearest. A bridge's deck is far from the promenade under it.
fn detours_m(
    city: &City,
    stands: Vec<Stand>,
    eye: Vec3,
) -> impl Iterator<Item = (Stand, f32)> + use<> {
    let floor = eye.with_z(city.floor_height(eye));
    let nearest_m = stands
        .iter()
        .map(|stand| stand.foot.distance(floor))
        .fold(f32::INFINITY, f32::min);
    stands
        .into_iter()
        .map(move |stand| (stand, stand.foot.distance(floor) - nearest_m))
}

fn crowding_cost(stand: Stand) -> f32 {
    if matches!(
        stand.way,
        Way::Lane {
            is_crowded: true,
            ..
        }
    ) {
        CROWDED_COST
    } else {
        0.0
    }
}

/// From 0 for the same direction to 2 for the opposite one.
fn misalignment(yaw: f32, other: f32) -> f32 {
    1.0 - cos(yaw - other)
}
