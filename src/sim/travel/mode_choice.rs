//! How someone chooses to travel: a multinomial logit over time and money. Each takes the mode with
//! the lowest generalised cost, in minutes:
//!
//! ```text
//! C = a t + m / v - s ε
//! ```
//!
//! | Symbol | Meaning |
//! |---|---|
//! | t, a | The expected time from door to door, and how much a minute of the mode is minded |
//! | m, v | The money that it costs, and the person's value of a minute |
//! | s, ε | The spread of tastes, and this person's for this mode: a standard Gumbel variate |

use crate::base::math::ln;
use crate::base::random::{hashed_fraction, hashed_pick};
use crate::city::VehicleKind;
use crate::sim::ordinances::{Law, Ordinance, Stake};
use crate::sim::residents::{AgeGroup, Register};
use crate::sim::transit::TransitNetwork;
use glam::Vec2;

const TASTE_SPREAD_MINUTES: f32 = 3.5;
/// The lowest and the highest value of a minute, in the unit in which a bus fare is 1.
const VALUES_OF_MINUTE: [f32; 2] = [0.2, 1.0];
/// The way along the streets, over the straight line.
const DETOUR: f32 = 1.27;
/// Everyone walks a shorter way than this.
const MIN_RIDE_M: f32 = 400.0;
/// The shares of the grown-ups who have a car, and a bicycle.
const CAR_SHARE: f32 = 0.5;
const BICYCLE_SHARE: f32 = 0.125;
/// The bridge toll, in bus fares.
const TOLL: f32 = 4.0;
/// The share of its usual speed that a drive keeps under the lower limit. Most of a drive is waiting.
const SPEED_SHARE_UNDER_LIMIT: f32 = 0.85;
const CAR_TRAIT: u32 = 100;
const BICYCLE_TRAIT: u32 = 101;
const MODEL_TRAIT: u32 = 102;
const VALUE_TRAIT: u32 = 103;
/// Each mode has the next.
const FIRST_TASTE_TRAIT: u32 = 104;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TripMode {
    Walk,
    Bicycle,
    Car,
    Taxi,
    Transit,
}

/// What a mode takes and costs.
struct Terms {
    /// For getting to the vehicle, waiting and parking.
    fixed_minutes: f32,
    speed_mps: f32,
    aversion: f32,
    fixed_price: f32,
    price_per_km: f32,
}

impl Terms {
    fn moving_s(&self, [from, to]: [Vec2; 2]) -> f32 {
        DETOUR * from.distance(to) / self.speed_mps
    }
}

impl TripMode {
    pub const ALL: [Self; 5] = [
        Self::Walk,
        Self::Bicycle,
        Self::Car,
        Self::Taxi,
        Self::Transit,
    ];

    fn terms(self) -> Terms {
        let [
            fixed_minutes,
            speed_mps,
            aversion,
            fixed_price,
            price_per_km,
        ] = match self {
            Self::Walk => [0.0, 1.2, 1.2, 0.0, 0.0],
            Self::Bicycle => [3.0, 3.4, 1.25, 0.0, 0.0],
            Self::Car => [4.0, 4.2, 1.0, 1.5, 0.25],
            Self::Taxi => [4.0, 4.2, 1.0, 5.0, 3.0],
            Self::Transit => [3.5, 4.2, 1.0, 1.0, 0.0],
        };
        Terms {
            fixed_minutes,
            speed_mps,
            aversion,
            fixed_price,
            price_per_km,
        }
    }

    pub fn is_own_vehicle(self) -> bool {
        matches!(self, Self::Bicycle | Self::Car)
    }

    /// Whether it takes the traveller's own muscles.
    pub fn is_active(self) -> bool {
        matches!(self, Self::Walk | Self::Bicycle)
    }

    /// How long it should be on the move between two points.
    pub fn moving_s(self, ends: [Vec2; 2]) -> f32 {
        self.terms().moving_s(ends)
    }

    /// The road vehicle that a person takes for it, if it has one.
    pub fn vehicle_of(self, person: u32) -> Option<VehicleKind> {
        match self {
            Self::Bicycle => Some(VehicleKind::Cyclist),
            Self::Car => Some(hashed_pick(person, MODEL_TRAIT, &VehicleKind::PRIVATE_CARS)),
            Self::Taxi => Some(VehicleKind::Taxi),
            Self::Walk | Self::Transit => None,
        }
    }
}

/// What someone has at hand.
#[derive(Clone, Copy)]
pub struct OwnVehicles {
    pub car: bool,
    pub bicycle: bool,
}

impl OwnVehicles {
    pub fn of(register: &Register, person: u32) -> Self {
        let age = register.age_group(person);
        Self {
            car: age != AgeGroup::Child && hashed_fraction(person, CAR_TRAIT) < CAR_SHARE,
            bicycle: age == AgeGroup::Adult
                && hashed_fraction(person, BICYCLE_TRAIT) < BICYCLE_SHARE,
        }
    }

    /// That of someone who came by a mode.
    pub fn only(mode: TripMode) -> Self {
        Self {
            car: mode == TripMode::Car,
            bicycle: mode == TripMode::Bicycle,
        }
    }
}

pub struct Chooser<'a> {
    pub person: u32,
    pub register: &'a Register,
    pub transit: &'a TransitNetwork,
    pub law: &'a Law,
}

impl Chooser<'_> {
    /// The mode between the buildings with two ranks. The choice is the same both ways.
    pub fn choose(&self, ranks: [u32; 2], at_hand: OwnVehicles) -> TripMode {
        let ends = ranks.map(|rank| self.register.premises[rank as usize].position);
        if ends[0].distance(ends[1]) < MIN_RIDE_M {
            return TripMode::Walk;
        }
        let is_car_banned =
            ends.iter().any(|&end| self.law.bans_cars_at(end)) && self.obeys(Ordinance::CarFree);
        let offered = TripMode::ALL.into_iter().filter(|&mode| match mode {
            TripMode::Car => at_hand.car && !is_car_banned,
            TripMode::Bicycle => at_hand.bicycle,
            TripMode::Walk | TripMode::Taxi | TripMode::Transit => true,
        });
        let costs = offered.map(|mode| {
            (
                self.cost_minutes(mode, self.lawful_terms(mode, ranks), ends),
                mode,
            )
        });
        costs
            .min_by(|one, other| one.0.total_cmp(&other.0))
            .map_or(TripMode::Walk, |(_, mode)| mode)
    }

    fn obeys(&self, ordinance: Ordinance) -> bool {
        self.law.has(ordinance) && ordinance.is_obeyed_by(self.person, Stake::Convenience)
    }

    /// A mode's terms under those ordinances that they keep. A taxi's driver always pays the toll.
    fn lawful_terms(&self, mode: TripMode, ranks: [u32; 2]) -> Terms {
        let mut terms = mode.terms();
        let is_tolled = || {
            self.law
                .has_toll_between(ranks.map(|rank| self.register.building_at(rank)))
        };
        match mode {
            TripMode::Transit if self.law.has(Ordinance::FreeFares) => terms.fixed_price = 0.0,
            TripMode::Car | TripMode::Taxi => {
                if (mode == TripMode::Taxi || self.obeys(Ordinance::BridgeToll)) && is_tolled() {
                    terms.fixed_price += TOLL;
                }
                if self.obeys(Ordinance::SpeedLimit) {
                    terms.speed_mps *= SPEED_SHARE_UNDER_LIMIT;
                }
            }
            _ => {}
        }
        terms
    }

    fn cost_minutes(&self, mode: TripMode, terms: Terms, ends: [Vec2; 2]) -> f32 {
        let access_s: f32 = match mode {
            TripMode::Transit => ends
                .map(|end| self.transit.walk_to_nearest_stop_s(end))
                .iter()
                .sum(),
            _ => 0.0,
        };
        let minutes = terms.fixed_minutes + (access_s + terms.moving_s(ends)) / 60.0;
        let price =
            terms.fixed_price + terms.price_per_km * DETOUR * ends[0].distance(ends[1]) / 1000.0;
        let [lowest, highest] = VALUES_OF_MINUTE;
        let value_of_minute =
            lowest + (highest - lowest) * hashed_fraction(self.person, VALUE_TRAIT);
        let uniform =
            hashed_fraction(self.person, FIRST_TASTE_TRAIT + mode as u32).max(f32::MIN_POSITIVE);
        let taste = -ln(-ln(uniform));
        terms.aversion * minutes + price / value_of_minute - TASTE_SPREAD_MINUTES * taste
    }
}
