//! Fires and calls for help, and the vehicles that drive to them through the traffic.
//!
//! The calendar raises them, by the seed and the day alone, so reloading dodges none. From then on
//! they keep to the streets' clock.

use super::growth::LotChange;
use super::{Game, Reading};
use crate::base::id::ThingId;
use crate::base::polygon::Rect;
use crate::city::{City, Lot, LotCondition, LotId, Service, TICKS_PER_SECOND};
use crate::edit::Refusal;
use crate::sim::traffic::Fleet;
use crate::sim::{PlayerFootprint, Simulation};
use glam::Vec2;
use serde::Serialize;

/// With no engine there, a building is lost after this long, and sets fire to a neighbour at these
/// intervals.
const BURNING_S: u64 = 300;
const SPREADING_S: u64 = 60;
const SPREADING_CHANCE: f32 = 0.5;
const SPREADING_M: f32 = 5.0;
/// Fire spreads no further while so many burn.
const MAX_FIRES: usize = 24;
/// With no cover, a building catches fire once in this many rounds.
const ROUNDS_PER_FIRE: f32 = 60_000.0;
/// A call that nobody has answered by now is given up, and this share of its people leave.
const CALL_PATIENCE_S: u64 = 420;
const LEAVING_SHARE: f32 = 0.1;
/// Each service has at most so many calls open, and no more than it has stations.
const MAX_CALLS: usize = 4;
const CALL_CHANCE: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum IncidentKind {
    Fire,
    Crime,
    Illness,
    Refuse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Response {
    /// No vehicle has been able to leave yet.
    Awaited,
    Driving(ThingId),
    Working(ThingId),
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Incident {
    pub kind: IncidentKind,
    pub lot: LotId,
    /// The raw tick at which it began.
    pub start_tick: u64,
    pub response: Response,
}

impl IncidentKind {
    pub fn service(self) -> Service {
        match self {
            Self::Fire => Service::Fire,
            Self::Crime => Service::Police,
            Self::Illness => Service::Health,
            Self::Refuse => Service::Waste,
        }
    }

    fn fleet(self) -> Fleet {
        match self {
            Self::Fire => Fleet::Fire,
            Self::Crime => Fleet::Police,
            Self::Illness => Fleet::Ambulance,
            Self::Refuse => Fleet::Refuse,
        }
    }
}

impl Incident {
    pub fn is_attended(&self) -> bool {
        matches!(self.response, Response::Working(_))
    }

    /// Sends a vehicle or follows it. Returns whether it has finished its work.
    fn advance_response(
        &mut self,
        city: &City,
        simulation: &mut Simulation,
        player: Option<PlayerFootprint>,
    ) -> bool {
        let on_call = |id: ThingId| {
            simulation
                .traffic
                .find(id)
                .filter(|vehicle| vehicle.is_crew())
        };
        match self.response {
            Response::Awaited => {
                let lot = &city.lots[self.lot];
                let station = stations(city, self.kind.service())
                    .min_by_key(|station| station.centre().distance(lot.centre()) as u32);
                let sent = station.zip(lot.road).and_then(|(station, road)| {
                    simulation.send_on_call(
                        city,
                        player,
                        self.kind.fleet(),
                        station.front_middle(),
                        road,
                    )
                });
                self.response = sent.map_or(Response::Awaited, Response::Driving);
            }
            Response::Driving(id) => match on_call(id) {
                Some(vehicle) if vehicle.is_at_work() => self.response = Response::Working(id),
                Some(_) => simulation.traffic.stop_crew_beside(
                    &city.network,
                    id,
                    city.lots[self.lot].front_middle(),
                ),
                // An edit has taken it off the streets.
                None => self.response = Response::Awaited,
            },
            Response::Working(id) => return on_call(id).is_none(),
        }
        false
    }
}

fn stations(city: &City, service: Service) -> impl Iterator<Item = &Lot> {
    city.lots.iter().filter(move |lot| {
        lot.road.is_some()
            && lot
                .works()
                .is_some_and(|kind| kind.traits().service == service)
    })
}

/// Whether a lot is there, with a zoned building on it.
fn can_have_incident(city: &City, id: LotId) -> bool {
    city.lots
        .get(id.index())
        .is_some_and(|lot| lot.zone().is_some() && city.building_on(lot).is_some())
}

impl Game {
    pub fn fires(&self) -> impl Iterator<Item = &Incident> {
        self.incidents
            .iter()
            .filter(|incident| incident.kind == IncidentKind::Fire)
    }

    fn is_burning(&self, id: LotId) -> bool {
        self.fires().any(|fire| fire.lot == id)
    }

    fn report(&mut self, kind: IncidentKind, lot: LotId, start_tick: u64) {
        self.incidents.push(Incident {
            kind,
            lot,
            start_tick,
            response: Response::Awaited,
        });
    }

    /// A lot has no use of a service while it waits for it.
    pub(super) fn withhold_for_incidents(&self, id: LotId, reading: &mut Reading) {
        for incident in self.incidents.iter().filter(|incident| incident.lot == id) {
            reading.cover[incident.kind.service() as usize] = 0.0;
        }
    }

    pub(super) fn ignite_near(
        &mut self,
        city: &City,
        near: Vec2,
        raw_tick: u64,
    ) -> Result<String, Refusal> {
        const REACH_M: f32 = 120.0;
        let lots = city
            .lots_in(Rect::from_centre(near, Vec2::splat(REACH_M)))
            .into_iter();
        let nearest = lots
            .filter(|&id| can_have_incident(city, id))
            .min_by_key(|&id| (100.0 * city.lots[id].outline.distance_outside(near)) as u32);
        let (id, building) = nearest
            .and_then(|id| Some((id, city.lots[id].building?)))
            .ok_or(Refusal::at(
                near,
                format!("there is no home, shop or factory within {REACH_M} m"),
            ))?;
        let address = city.address(&city.buildings[building]);
        if self.is_burning(id) {
            return Err(Refusal::at(near, format!("{address} is on fire already")));
        }
        self.report(IncidentKind::Fire, id, raw_tick);
        Ok(format!("sets fire to {address}"))
    }

    /// Draws whether a round brings a fire, and a call to each other service.
    pub(super) fn raise_incidents(&mut self, city: &City, raw_tick: u64) {
        let stream = city.recipe.root_seed().stream("incidents");
        for kind in [
            IncidentKind::Fire,
            IncidentKind::Crime,
            IncidentKind::Illness,
            IncidentKind::Refuse,
        ] {
            let rng = &mut stream.rng_at(kind as u64, self.day.into());
            let id = LotId::new(rng.index_below(self.lots.len()));
            if !can_have_incident(city, id) {
                continue;
            }
            let open_count = self
                .incidents
                .iter()
                .filter(|incident| incident.kind == kind)
                .count();
            let cover = self.lots[id.index()].reading.cover(kind.service());
            let chance = match kind {
                IncidentKind::Fire if open_count > 0 => 0.0,
                IncidentKind::Fire => {
                    self.rules().disasters * (1.0 - 0.8 * cover) * self.lots.len() as f32
                        / ROUNDS_PER_FIRE
                }
                _ if cover > 0.0
                    && open_count < stations(city, kind.service()).take(MAX_CALLS).count() =>
                {
                    CALL_CHANCE
                }
                _ => 0.0,
            };
            if rng.chance(chance) {
                self.report(kind, id, raw_tick);
            }
        }
    }

    /// Takes each incident on, once a second. Returns the changes for the buildings that are lost.
    pub(super) fn attend_incidents(
        &mut self,
        city: &City,
        simulation: &mut Simulation,
        player: Option<PlayerFootprint>,
    ) -> Vec<LotChange> {
        let raw_tick = simulation.raw_tick;
        let mut losses = Vec::new();
        let mut spreading = Vec::new();
        let lives = &mut self.lots;
        self.incidents.retain_mut(|incident| {
            let age_ticks = raw_tick.saturating_sub(incident.start_tick);
            if !can_have_incident(city, incident.lot) {
                return false;
            }
            if !age_ticks.is_multiple_of(TICKS_PER_SECOND.into()) {
                return true;
            }
            if incident.advance_response(city, simulation, player) {
                return false;
            }
            let age_s = age_ticks / u64::from(TICKS_PER_SECOND);
            match incident.kind {
                _ if incident.is_attended() => {}
                IncidentKind::Fire if age_s >= BURNING_S => {
                    losses.push(LotChange::lowering(
                        incident.lot,
                        &city.lots[incident.lot],
                        0,
                        LotCondition::Rubble,
                    ));
                    return false;
                }
                IncidentKind::Fire if age_s > 0 && age_s.is_multiple_of(SPREADING_S) => {
                    spreading.push(incident.lot)
                }
                IncidentKind::Fire => {}
                _ if age_s >= CALL_PATIENCE_S => {
                    let occupants = &mut lives[incident.lot.index()].occupants;
                    *occupants -= (LEAVING_SHARE * *occupants as f32) as u32;
                    return false;
                }
                _ => {}
            }
            true
        });
        for id in spreading {
            self.spread_fire(city, id, raw_tick);
        }
        losses
    }

    /// By chance, sets fire to one of a lot's neighbours.
    fn spread_fire(&mut self, city: &City, id: LotId, raw_tick: u64) {
        let rng = &mut city
            .recipe
            .root_seed()
            .stream("spreading fire")
            .rng_at(id.0.into(), raw_tick);
        let reach = city.lots[id].outline.mitred_offset(-SPREADING_M);
        let mut neighbours = city.lots_in(reach.bounds());
        neighbours.retain(|&other| {
            can_have_incident(city, other)
                && !self.is_burning(other)
                && city.lots[other].outline.overlaps(&reach)
        });
        if !neighbours.is_empty()
            && self.fires().count() < MAX_FIRES
            && rng.chance(SPREADING_CHANCE)
        {
            self.report(IncidentKind::Fire, rng.pick(&neighbours), raw_tick);
        }
    }
}
