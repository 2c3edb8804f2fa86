//! Makes a generated city ready for a mayor: each building gets a lot, and some are given over to
//! the services that it must have had all along.

use super::{Books, Game, LotLife};
use crate::base::polygon::Polygon;
use crate::base::polyline::distance_to_segment;
use crate::city::{
    Building, BuildingUse, City, EntranceEdge, Lot, LotCondition, LotId, LotUse, Service,
    WorksKind, Zone,
};
use crate::derive::{Stale, fronted_road};
use crate::edit::Redevelopment;
use crate::recipe::Difficulty;
use crate::sim::Simulation;
use crate::sim::residents::Capacity;
use glam::Vec2;
use std::collections::BTreeMap;

/// Inherited works can serve this many times the people around them.
const RESERVE: f32 = 1.3;
/// Each kind of works that is spread over the city, with the side of the squares that get one each.
const SPREAD_WORKS: [(WorksKind, f32); 6] = [
    (WorksKind::Police, 600.0),
    (WorksKind::FireStation, 600.0),
    (WorksKind::Clinic, 600.0),
    (WorksKind::School, 600.0),
    (WorksKind::Theatre, 800.0),
    (WorksKind::Incinerator, 2400.0),
];
/// What each zone is left wanting, so that whatever the mayor zones will grow.
const STARTING_DEMAND: i64 = 600;
const STARTING_DEMAND_SHARE: f32 = 0.01;

fn use_of(building: &Building) -> LotUse {
    match building.usage {
        _ if building.name.is_some()
            && matches!(building.usage, BuildingUse::Offices | BuildingUse::Hotel) =>
        {
            LotUse::Landmark
        }
        BuildingUse::Homes => LotUse::Zoned(Zone::Homes),
        BuildingUse::Offices | BuildingUse::Hotel => LotUse::Zoned(Zone::Shops),
        BuildingUse::Workshops | BuildingUse::Storage => LotUse::Zoned(Zone::Industry),
        BuildingUse::PowerPlant => LotUse::Works(WorksKind::CoalPlant),
        BuildingUse::Waterworks => LotUse::Works(WorksKind::Pump),
        BuildingUse::School => LotUse::Works(WorksKind::School),
        BuildingUse::Museum => LotUse::Works(WorksKind::Museum),
        _ => LotUse::Landmark,
    }
}

/// A building's lot, starting from the edge that its door looks at.
fn outline_from_front(building: &Building) -> Polygon {
    let EntranceEdge { start, end, .. } = building.entrance_edge();
    let along = (end - start).normalize();
    let misfit = |(from, to): (Vec2, Vec2)| {
        distance_to_segment(start.midpoint(end), from, to)
            - 20.0 * (to - from).normalize().dot(along)
    };
    let edges = building.lot.edges().enumerate();
    let front = edges
        .min_by(|a, b| misfit(a.1).total_cmp(&misfit(b.1)))
        .map_or(0, |(index, _)| index);
    let mut outline = building.lot.clone();
    outline.vertices.rotate_left(front);
    outline
}

/// The lot that a generated building has, or would have under a mayor.
pub fn inherited_lot(city: &City, index: usize) -> Lot {
    let building = &city.buildings[index];
    let mut lot = Lot {
        condition: LotCondition::Standing,
        places: Capacity::of_building(building).occupants(),
        building: Some(index),
        is_inherited: true,
        ..Lot::vacant(outline_from_front(building), use_of(building))
    };
    lot.road = fronted_road(city, &lot);
    match lot.usage {
        // A shed on a quay would otherwise decline for want of a road. Homes must stay homes.
        LotUse::Zoned(Zone::Shops | Zone::Industry) if lot.road.is_none() => {
            lot.usage = LotUse::Landmark
        }
        LotUse::Zoned(zone) => {
            let holds_no_more = |&level: &u8| zone.places(level, lot.outline.area()) <= lot.places;
            lot.level = (1..=zone.top_level()).rfind(holds_no_more).unwrap_or(1);
        }
        LotUse::Works(kind) => lot.places = kind.traits().capacity,
        LotUse::Landmark => {}
    }
    lot
}

/// Chooses the zoned lot that is best given over to works for a group of lots: one that is near
/// their middle, and turns few people out.
fn best_site(city: &City, group: &[LotId]) -> Option<LotId> {
    const METRES_PER_OCCUPANT: f32 = 1.0;
    let middle = group.iter().map(|&id| city.lots[id].centre()).sum::<Vec2>() / group.len() as f32;
    let candidates = group
        .iter()
        .copied()
        .filter(|&id| city.lots[id].zone().is_some() && city.lots[id].road.is_some());
    candidates.min_by_key(|&id| {
        (city.lots[id].centre().distance(middle)
            + METRES_PER_OCCUPANT * city.lots[id].places as f32) as u32
    })
}

/// How many a kind of works must be able to serve, for a group of lots.
fn places_for(city: &City, kind: WorksKind, group: &[LotId]) -> u32 {
    let serves_homes_only = matches!(
        kind,
        WorksKind::Clinic | WorksKind::School | WorksKind::Theatre
    );
    let lots = group
        .iter()
        .map(|&id| &city.lots[id])
        .filter(|lot| lot.works().is_none());
    let load: u32 = lots
        .filter(|lot| !serves_homes_only || lot.zone() == Some(Zone::Homes))
        .map(|lot| lot.places)
        .sum();
    (RESERVE * load as f32) as u32 + kind.traits().capacity / 4
}

fn provide_works(redevelopment: &mut Redevelopment) {
    const MIN_LOTS_SERVED: usize = 12;
    let all: Vec<LotId> = redevelopment.city().lots.ids().collect();
    for kind in [WorksKind::CoalPlant, WorksKind::Pump] {
        let city = redevelopment.city();
        let places = places_for(city, kind, &all);
        let plant = all
            .iter()
            .copied()
            .find(|&id| city.lots[id].works() == Some(kind) && city.lots[id].road.is_some());
        if let Some(id) = plant.or_else(|| best_site(city, &all)) {
            redevelopment.convert(id, kind, places);
        }
    }
    for (kind, side_m) in SPREAD_WORKS {
        let mut by_square: BTreeMap<[i32; 2], Vec<LotId>> = BTreeMap::new();
        for &id in &all {
            let square = (redevelopment.city().lots[id].centre() / side_m)
                .floor()
                .as_ivec2();
            by_square.entry(square.into()).or_default().push(id);
        }
        for group in by_square
            .values()
            .filter(|group| group.len() >= MIN_LOTS_SERVED)
        {
            let places = places_for(redevelopment.city(), kind, group);
            if let Some(id) = best_site(redevelopment.city(), group) {
                redevelopment.convert(id, kind, places);
            }
        }
    }
}

impl Game {
    /// Starts a game in a city that has no lots yet. The caller must derive what is stale, and then
    /// call [`Game::settle_in`].
    pub fn take_over(city: &mut City, difficulty: Difficulty) -> (Self, Stale) {
        let mut game = Self::new(difficulty);
        let indices = city.buildings.indexed().map(|(index, _)| index);
        city.lots = indices
            .map(|index| inherited_lot(city, index))
            .collect::<Vec<Lot>>()
            .into();
        city.index_lots();
        // No earlier edit knew of lots.
        if !city.lots.is_empty() {
            city.history.undo.clear();
            city.history.redo.clear();
        }
        let full = |lot: &Lot| LotLife {
            occupants: lot.places,
            ..LotLife::default()
        };
        game.lots = city.lots.iter().map(full).collect();
        let year = game.year(city);
        let mut redevelopment = Redevelopment::new(city, year);
        provide_works(&mut redevelopment);
        (game, redevelopment.finish())
    }

    /// Takes the city as it is for the state in which it would stay, so that nothing grows or
    /// declines until the mayor acts.
    pub fn settle_in(&mut self, city: &City, simulation: &Simulation) {
        const MONTHS_IN_HAND: i64 = 3;
        const INCOME_OVER_COSTS: f64 = 1.2;
        self.survey(city, simulation, &Service::ALL);
        if city.lots.is_empty() {
            return;
        }
        for index in 0..self.lots.len() {
            self.lots[index].schooling = self.schooling_on_offer(&self.lots[index]);
        }
        // The first survey sums the schooling up, and the second sees what that does to crime.
        self.survey(city, simulation, &Service::ALL);
        self.survey(city, simulation, &Service::ALL);
        for life in &mut self.lots {
            life.inherited_value = life.reading.land_value;
        }
        self.outside_demand = Zone::ALL.map(|zone| {
            let wanted = STARTING_DEMAND
                + (STARTING_DEMAND_SHARE * self.census.places[zone as usize] as f32) as i64;
            (wanted - self.demand(zone)) as i32
        });
        let forecast = self.monthly_forecast();
        if forecast.income > 0 {
            let ramp = self.rules().cost_factor(u32::MAX) / self.rules().cost_factor(self.day);
            let final_costs = (forecast.upkeep + forecast.services) as f64 * ramp;
            self.wage_factor = (INCOME_OVER_COSTS * self.rules().income * final_costs
                / forecast.income as f64) as f32;
        }
        self.peak_population = self.census.population;
        self.estate.owns_all = true;
        self.books = Books::opening_with(
            self.books.money + MONTHS_IN_HAND * self.monthly_forecast().services,
        );
    }
}
