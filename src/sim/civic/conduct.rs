//! What a resident makes of the ordinances and the outages, each time that the round comes to them:
//! where they want to be in place of where their schedule has them, and what befalls them.

use super::Civic;
use super::happenings::{Circumstance, Happening};
use super::wards::ward_of_building;
use crate::base::random::hashed_fraction;
use crate::city::{City, Road, RoadClass, RoadId, TICKS_PER_SECOND};
use crate::sim::causes::Event;
use crate::sim::environment::clock::Clock;
use crate::sim::ordinances::{DailySpan, Law, Ordinance, Stake};
use crate::sim::residents::{Activity, AgeGroup, Residents};
use crate::sim::street_control::closures::Closures;
use crate::sim::transit::TransitNetwork;
use crate::sim::travel::{Trip, TripMode, latest_trip};
use crate::sim::utilities::{Utilities, Utility};
use std::cell::LazyCell;

/// The share of the grown-ups who stay out for as long as anything is open.
const NIGHT_OWL_SHARE: f32 = 0.14;
const NIGHT_OWL_TRAIT: u32 = 130;
/// The share who would rather not pay a call at all than go without their car.
const WEDDED_TO_CAR_SHARE: f32 = 0.6;
const WEDDED_TO_CAR_TRAIT: u32 = 131;
const SLEEPING_HOURS: DailySpan = DailySpan::from_hours(23, 6);
const SHOP_HOURS: DailySpan = DailySpan::from_hours(7, 21);
/// Those who defy rationing fill every vessel that they have for this long.
const HOARDING_TICKS: u64 = 2 * 3600 * TICKS_PER_SECOND as u64;
/// Water fails in buildings of this many floors while more than usual is drawn.
const MIN_FLOORS_TO_LOSE_PRESSURE: u32 = 6;

/// What residents know of the city in this tick.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub city: &'a City,
    pub law: &'a Law,
    pub utilities: &'a Utilities,
    pub closures: &'a Closures,
    pub clock: Clock,
    pub raw_tick: u64,
    pub exposure: Exposure,
}

/// What the weather is doing to homes and streets.
#[derive(Clone, Copy)]
pub struct Exposure {
    pub is_stormy: bool,
    /// Whether a street with no drain is under water.
    pub is_flooding: bool,
    /// Whether a home with no gas is cold.
    pub is_cold: bool,
}

/// One resident, as they decide.
struct Deliberation<'a> {
    civic: &'a mut Civic,
    situation: &'a Situation<'a>,
    residents: &'a Residents,
    person: u32,
    minute: u16,
}

/// Whether rain would stand on a road that has no drain, and not run off it.
pub(super) fn holds_water(road: &Road) -> bool {
    const MAX_GRADE: f32 = 0.03;
    road.structures.is_empty()
        && road.class != RoadClass::Bridge
        && road.steepest_grade() < MAX_GRADE
}

/// The closed road that the door of the building with an index opens on.
pub(super) fn closed_road_at_door(
    city: &City,
    closures: &Closures,
    building: usize,
) -> Option<RoadId> {
    closures.closed_road_along(city.walks.doors.get(building)?.walk)
}

impl Situation<'_> {
    /// Whether there is anything that could change a resident's plans.
    pub fn is_unusual(&self) -> bool {
        !self.utilities.cuts().is_empty() || self.law.in_force().next().is_some()
    }
}

impl Civic {
    /// The event that leaves the building with an index without a utility, if one does. While
    /// rationing saves enough water, that is piped round any cut.
    pub(super) fn lack_in(
        &self,
        city: &City,
        law: &Law,
        utilities: &Utilities,
        building: usize,
        utility: Utility,
    ) -> Option<Event> {
        const ENOUGH_SAVED: f32 = 0.8;
        let cut = utilities
            .cut_upstream_of_building(utility, building)
            .map(|road| Event::Cut(utility, road));
        if utility != Utility::Water || !law.has(Ordinance::WaterRationing) {
            return cut;
        }
        let demand = self.last_minute.water_demand();
        let has_lost_pressure =
            demand > 1.0 && city.buildings[building].floor_count() >= MIN_FLOORS_TO_LOSE_PRESSURE;
        cut.filter(|_| demand >= ENOUGH_SAVED)
            .or(has_lost_pressure.then_some(Event::Enacted(Ordinance::WaterRationing)))
    }

    /// The activity that a resident who is indoors wants now. It notes what they are going through.
    pub fn deliberate(
        &mut self,
        situation: &Situation,
        transit: &TransitNetwork,
        residents: &Residents,
        person: u32,
        scheduled: Activity,
    ) -> Activity {
        let mut deliberation = Deliberation {
            civic: self,
            situation,
            residents,
            person,
            minute: (situation.clock.second_of_day() / 60) as u16,
        };
        deliberation.endure();
        if situation.exposure.is_stormy || residents.is_engaged(person) {
            return scheduled;
        }
        let wanted = deliberation.stay_out_late(scheduled);
        let wanted = deliberation.forgo_call_without_car(wanted, transit);
        let wanted = deliberation.cope_with_outages(wanted);
        deliberation.heed_curfew(wanted)
    }

    /// Notes what a trip brings to the one who makes it, and to where it leads.
    pub fn note_trip(
        &mut self,
        situation: &Situation,
        transit: &TransitNetwork,
        residents: &Residents,
        trip: &Trip,
        mode: TripMode,
    ) {
        let mut deliberation = Deliberation {
            civic: self,
            situation,
            residents,
            person: trip.person,
            minute: 0,
        };
        if matches!(
            trip.activities[1],
            Activity::Lunch | Activity::Out | Activity::Visit
        ) {
            deliberation.note_at(trip.activities[1], Happening::Purchase, None);
        }
        if mode.is_active() {
            deliberation.note_at(Activity::Home, Happening::Walk, None);
        }
        let usual = LazyCell::new(|| trip.mode(&residents.register, transit, &Law::default()));
        for ordinance in situation.law.in_force() {
            let outcomes =
                outcomes_of_trip(ordinance, situation.law, residents, trip, [*usual, mode]);
            for happening in outcomes.into_iter().flatten() {
                deliberation.note_at(Activity::Home, happening, Some(Event::Enacted(ordinance)));
            }
        }
    }
}

/// What an ordinance does to someone who would have made a trip by one mode, and makes it by another.
fn outcomes_of_trip(
    ordinance: Ordinance,
    law: &Law,
    residents: &Residents,
    trip: &Trip,
    [usual, mode]: [TripMode; 2],
) -> [Option<Happening>; 2] {
    let register = &residents.register;
    let applies = match ordinance {
        Ordinance::CarFree => trip
            .ends(register)
            .into_iter()
            .any(|end| law.bans_cars_at(end)),
        Ordinance::BridgeToll => {
            law.has_toll_between(trip.ranks.map(|rank| register.building_at(rank)))
        }
        Ordinance::SpeedLimit | Ordinance::FreeFares => true,
        Ordinance::Curfew | Ordinance::LateOpening | Ordinance::WaterRationing => false,
    };
    let obeys = ordinance.is_obeyed_by(trip.person, Stake::Convenience);
    let outcome = match (ordinance, mode) {
        _ if !applies => None,
        (Ordinance::FreeFares, TripMode::Transit) => {
            return [
                Some(Happening::FreeRide),
                usual.is_active().then_some(Happening::WalkGivenUp),
            ];
        }
        (Ordinance::FreeFares, _) => None,
        (_, TripMode::Car) if !obeys => Some(Happening::DrivingOffence),
        (Ordinance::SpeedLimit, TripMode::Car) => Some(Happening::SlowDrive),
        (Ordinance::BridgeToll, TripMode::Car) => Some(Happening::TollPaid),
        (Ordinance::CarFree | Ordinance::BridgeToll, _)
            if usual == TripMode::Car && mode != usual =>
        {
            Some(Happening::CarLeftBehind)
        }
        (Ordinance::CarFree | Ordinance::SpeedLimit, _) if mode.is_active() => {
            Some(Happening::CalmWalk)
        }
        _ => None,
    };
    [outcome, None]
}

impl Deliberation<'_> {
    /// The index of the building in which they would do something.
    fn building_for(&self, activity: Activity) -> usize {
        let register = &self.residents.register;
        register.building_at(register.rank_for(self.person, activity))
    }

    fn note_in(&mut self, building: usize, happening: Happening, origin: Option<Event>) {
        let ward = ward_of_building(self.situation.city, building);
        self.civic.tally.note(
            self.person,
            Circumstance {
                ward,
                happening,
                origin,
            },
        );
    }

    fn note_at(&mut self, activity: Activity, happening: Happening, origin: Option<Event>) {
        self.note_in(self.building_for(activity), happening, origin);
    }

    fn lack_in(&self, building: usize, utility: Utility) -> Option<Event> {
        let Situation {
            city,
            law,
            utilities,
            ..
        } = *self.situation;
        self.civic.lack_in(city, law, utilities, building, utility)
    }

    fn is_on_low_street(&self, building: usize) -> bool {
        let road = self.situation.utilities.mains.served_by[building];
        holds_water(&self.situation.city.streets.roads[road])
    }

    fn is_grown_up(&self) -> bool {
        self.residents.register.age_group(self.person) != AgeGroup::Child
    }

    /// Where they stay when they give up an outing.
    fn base(&self) -> Activity {
        match self.residents.activity(self.person) {
            Activity::Work => Activity::Work,
            _ => Activity::Home,
        }
    }

    /// Notes what the building that they are in lacks. One who suffers at home in a storm may make
    /// for the refuge.
    fn endure(&mut self) {
        let Some(building) = self.residents.current_building(self.person) else {
            return;
        };
        let exposure = self.situation.exposure;
        let is_home = self.residents.activity(self.person) == Activity::Home;
        let hardships = [
            (Utility::Power, Happening::WithoutPower, true),
            (Utility::Water, Happening::WithoutWater, true),
            (
                Utility::Gas,
                Happening::InColdHome,
                is_home && exposure.is_cold,
            ),
            (
                Utility::Drains,
                Happening::FloodedIn,
                is_home && exposure.is_flooding && self.is_on_low_street(building),
            ),
        ];
        let mut suffers = false;
        for (utility, happening, is_felt) in hardships {
            if is_felt && let Some(origin) = self.lack_in(building, utility) {
                self.note_in(building, happening, Some(origin));
                suffers = true;
            }
        }
        if let Some(road) =
            closed_road_at_door(self.situation.city, self.situation.closures, building)
        {
            self.note_in(
                building,
                Happening::BehindBarriers,
                Some(Event::Closed(road)),
            );
        }
        if self.civic.is_in_refuge(self.person) {
            self.note_at(
                Activity::Home,
                Happening::InRefuge,
                Some(Event::RefugeOpened(building as u32)),
            );
        } else if suffers && is_home && exposure.is_stormy {
            self.civic.seeking_refuge.push(self.person);
        }
        if is_home {
            self.draw_rationed_water(building);
        }
    }

    fn draw_rationed_water(&mut self, home: usize) {
        let ordinance = Ordinance::WaterRationing;
        let Some(since_tick) = self.situation.law.enacted_at(ordinance) else {
            return;
        };
        let (happening, rations) = if ordinance.is_obeyed_by(self.person, Stake::Convenience) {
            (Happening::OnRations, 1)
        } else if self.situation.raw_tick < since_tick + HOARDING_TICKS {
            (Happening::Hoarding, 6)
        } else {
            (Happening::Hoarding, 2)
        };
        self.civic.this_minute.at_home += 1;
        self.civic.this_minute.rations_drawn += rations;
        self.note_in(home, happening, Some(Event::Enacted(ordinance)));
    }

    /// A night owl goes back out to their usual shop, and wakes those who live over it.
    fn stay_out_late(&mut self, wanted: Activity) -> Activity {
        /// Each of this many neighbours hears of a reveller once in this many minutes.
        const NEIGHBOURS_IN_EARSHOT: usize = 3;
        const MINUTES_BETWEEN_NOISES: u32 = 5;
        let is_night_owl = || {
            hashed_fraction(self.person, NIGHT_OWL_TRAIT) < NIGHT_OWL_SHARE && self.is_grown_up()
        };
        if !self.situation.law.is_open_late_at(self.minute)
            || wanted != Activity::Home
            || !is_night_owl()
        {
            return wanted;
        }
        let shop = self.building_for(Activity::Out);
        if !self.situation.city.buildings[shop].has_shops {
            return wanted;
        }
        if self.residents.activity(self.person) == Activity::Out {
            let origin = Some(Event::Enacted(Ordinance::LateOpening));
            self.civic.this_minute.out_late += 1;
            self.note_in(shop, Happening::OutLate, origin);
            let is_noisy =
                (u32::from(self.minute) + self.person).is_multiple_of(MINUTES_BETWEEN_NOISES);
            if is_noisy && SLEEPING_HOURS.contains(self.minute) {
                let residents = self.residents;
                let neighbours = residents.register.living_in(residents.register.ranks[shop]);
                let sleepers =
                    neighbours.filter(|&neighbour| residents.activity(neighbour) == Activity::Home);
                let ward = ward_of_building(self.situation.city, shop);
                for sleeper in sleepers.take(NEIGHBOURS_IN_EARSHOT) {
                    self.civic.tally.note(
                        sleeper,
                        Circumstance {
                            ward,
                            happening: Happening::Woken,
                            origin,
                        },
                    );
                }
            }
        }
        Activity::Out
    }

    /// Many who would have driven to a shop across town do not go, once a ban or a toll has made
    /// another mode their best.
    fn forgo_call_without_car(&mut self, wanted: Activity, transit: &TransitNetwork) -> Activity {
        let law = self.situation.law;
        let register = &self.residents.register;
        let may_forgo = wanted == Activity::Visit
            && (law.has(Ordinance::CarFree) || law.has(Ordinance::BridgeToll))
            && self.residents.activity(self.person) != wanted
            && hashed_fraction(self.person, WEDDED_TO_CAR_TRAIT) < WEDDED_TO_CAR_SHARE;
        let loses_car = |trip: &Trip| {
            trip.mode(register, transit, &Law::default()) == TripMode::Car
                && trip.mode(register, transit, law) != TripMode::Car
        };
        let trip = may_forgo.then(|| latest_trip(register, self.person, &self.situation.clock));
        let Some(trip) = trip.flatten().filter(loses_car) else {
            return wanted;
        };
        let is_tolled = law.has_toll_between(trip.ranks.map(|rank| register.building_at(rank)));
        let ordinance = if is_tolled || !law.has(Ordinance::CarFree) {
            Ordinance::BridgeToll
        } else {
            Ordinance::CarFree
        };
        self.note_at(
            wanted,
            Happening::LostCustom,
            Some(Event::Enacted(ordinance)),
        );
        self.base()
    }

    /// A dry workplace sends its staff home, and a kitchen with no water or no gas is shut. Those
    /// whose home is dry or cold go by turns to a shop that is not.
    fn cope_with_outages(&mut self, wanted: Activity) -> Activity {
        const TURN_MINUTES: u32 = 40;
        const TURNS: u32 = 3;
        let building = self.building_for(wanted);
        let dryness = self.lack_in(building, Utility::Water);
        match wanted {
            Activity::Work if dryness.is_some() => {
                self.note_in(building, Happening::OffWork, dryness);
                Activity::Home
            }
            Activity::Lunch | Activity::Out | Activity::Visit => {
                let Some(origin) = self.why_shut(building, wanted) else {
                    return wanted;
                };
                self.note_in(building, Happening::LostCustom, Some(origin));
                if wanted == Activity::Lunch {
                    self.note_in(building, Happening::WithoutMeal, Some(origin));
                }
                self.base()
            }
            Activity::Home => {
                let is_cold = self.situation.exposure.is_cold
                    && self.lack_in(building, Utility::Gas).is_some();
                let is_their_turn =
                    ((u32::from(self.minute) + self.person) / TURN_MINUTES).is_multiple_of(TURNS);
                let goes_out = (dryness.is_some() || is_cold)
                    && is_their_turn
                    && SHOP_HOURS.contains(self.minute)
                    && self
                        .why_shut(self.building_for(Activity::Out), Activity::Out)
                        .is_none();
                if goes_out { Activity::Out } else { wanted }
            }
            _ => wanted,
        }
    }

    /// What has shut the building with an index to someone who comes for an activity. A call across
    /// town needs no kitchen.
    fn why_shut(&self, building: usize, activity: Activity) -> Option<Event> {
        let lack_of_gas = self
            .lack_in(building, Utility::Gas)
            .filter(|_| activity != Activity::Visit);
        self.lack_in(building, Utility::Water).or(lack_of_gas)
    }

    /// Those who are at work already stay there, and so break no curfew.
    fn heed_curfew(&mut self, wanted: Activity) -> Activity {
        if !self.situation.law.is_curfew_at(self.minute) {
            return wanted;
        }
        let origin = Some(Event::Enacted(Ordinance::Curfew));
        let obeys = |stake: Stake| Ordinance::Curfew.is_obeyed_by(self.person, stake);
        match wanted {
            Activity::Home => {
                self.note_at(wanted, Happening::QuietNight, origin);
                wanted
            }
            Activity::Work if self.base() == Activity::Work || !obeys(Stake::Livelihood) => wanted,
            Activity::Work => {
                self.note_at(wanted, Happening::OffWork, origin);
                Activity::Home
            }
            _ if obeys(Stake::Whim) => {
                self.note_at(Activity::Home, Happening::KeptIn, origin);
                self.note_at(wanted, Happening::LostCustom, origin);
                if wanted == Activity::Lunch {
                    self.base()
                } else {
                    Activity::Home
                }
            }
            _ => {
                self.note_at(wanted, Happening::BreakingCurfew, origin);
                wanted
            }
        }
    }
}
