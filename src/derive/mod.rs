//! Works out everything that follows from a city's plan: the shapes of junctions, lanes, turns,
//! signals, walks, doors, berths and street furniture.
//!
//! Each of those depends only on the part of the plan that is near it. The same code therefore
//! derives a whole city and the surroundings of one edit, and gives the same result either way.

mod alignment;
mod berths;
mod clutter;
mod context;
mod corners;
mod crossings;
mod doors;
mod following_order;
mod footways;
mod foundations;
#[cfg(test)]
mod from_nothing;
mod frontages;
mod furniture;
mod junctions;
mod lanes;
mod levels;
mod long_vehicles;
mod movements;
mod phases;
mod rings;
mod signals;
mod signs;
mod swept_path;
mod traffic;
mod turn_paths;
mod turns;
mod walks;

use crate::base::job::Progress;
use crate::base::polygon::Rect;
use crate::city::{
    City, CityFeature, FootwayId, JunctionId, LaneId, OwnedParts, RoadId, Streets, WalkNodeId,
};
use furniture::ChangedProps;

pub use alignment::{align_road, climbing_run_m};
pub use berths::exit_site;
pub use context::{CityContext, place_name};
pub use corners::sharp_corner_setback_m;
pub use foundations::foundation_of;
#[cfg(test)]
pub use from_nothing::from_nothing;
pub use frontages::{fronted_road, is_at_kerb};
pub use junctions::shape_junction;
pub use levels::{limit_levels, max_rise_m};
pub use traffic::{TrafficFault, traffic_fault};
pub use walks::GATE_REACH_M;

/// The parts of a city whose derived things are out of date. Each list is sorted, and may name
/// things that have been removed.
#[derive(Clone, Debug, Default)]
pub struct Stale {
    /// These have a new shape, level or control.
    pub junctions: Vec<JunctionId>,
    /// These include every road that meets one of those junctions.
    pub roads: Vec<RoadId>,
    pub footways: Vec<FootwayId>,
    /// These have been built, altered or removed.
    pub buildings: Vec<usize>,
    /// The ground and the buildings may have changed anywhere in these.
    pub areas: Vec<Rect>,
}

impl Stale {
    fn everything(city: &City) -> Self {
        Self {
            junctions: city.streets.junctions.ids().collect(),
            roads: city.streets.roads.ids().collect(),
            footways: city.footways.ids().collect(),
            buildings: Vec::new(),
            areas: vec![city.terrain.built_bounds.grown(1e3)],
        }
    }

    /// The junctions whose turns are out of date: its own, and those at the ends of its roads.
    pub fn junctions_with_new_turns(&self, streets: &Streets) -> Vec<JunctionId> {
        let ends = self.roads.iter().flat_map(|&road| streets.roads[road].ends);
        sorted(ends.chain(self.junctions.iter().copied()))
    }

    /// What `find` finds within `margin_m` of any of its areas.
    fn found_in_areas<T: Ord>(&self, margin_m: f32, find: impl Fn(Rect) -> Vec<T>) -> Vec<T> {
        sorted(
            self.areas
                .iter()
                .flat_map(|area| find(area.grown(margin_m))),
        )
    }
}

/// The items in order, each once.
pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// Shapes every junction and aligns every road.
pub fn shape_streets(streets: &mut Streets) {
    for id in streets.junctions.ids().collect::<Vec<JunctionId>>() {
        shape_junction(streets, id);
    }
    for id in streets.roads.ids().collect::<Vec<RoadId>>() {
        align_road(streets, id);
    }
}

/// Derives all that follows from a plan whose streets are shaped, and whose streets, blocks and
/// buildings are indexed.
pub async fn derive_city(city: &mut City, progress: Progress) {
    let stale = Stale::everything(city);
    city.network.side = city.recipe.choices.traffic_side();
    derive_traffic(city, &stale);
    progress.yield_at(0.5).await;
    foundations::settle_props(city, &Vec::from_iter(0..city.props.slot_count()));
    derive_streetscape(city, &stale);
    long_vehicles::admit_long_vehicles(city, &stale.junctions);
    progress.yield_at(0.9).await;
    city.index_others();
}

/// Derives again what an edit has put out of date. The streets must be shaped and indexed.
/// Returns the lanes, anywhere in the city, that it has opened or shut to long vehicles.
pub fn refresh(city: &mut City, stale: &Stale) -> Vec<LaneId> {
    derive_traffic(city, stale);
    foundations::settle_props(city, &stale.found_in_areas(0.0, |area| city.props_in(area)));
    for (index, old_bounds) in derive_streetscape(city, stale) {
        let feature = CityFeature::Prop(index);
        let bounds = city.bounds_of(feature);
        city.index.relist(feature, old_bounds, bounds);
    }
    long_vehicles::admit_long_vehicles(city, &stale.junctions_with_new_turns(&city.streets))
}

/// Derives the lanes, and the turns, crossings and signals between them.
fn derive_traffic(city: &mut City, stale: &Stale) {
    let road_count = city.streets.roads.slot_count();
    let junction_count = city.streets.junctions.slot_count();
    let ownership = &mut city.ownership;
    ownership.roads.resize(road_count, OwnedParts::default());
    ownership
        .sidewalk_ends
        .resize(road_count, [[WalkNodeId(0); 2]; 2]);
    ownership
        .junctions
        .resize(junction_count, OwnedParts::default());
    ownership
        .footways
        .resize(city.footways.slot_count(), OwnedParts::default());
    city.network.road_lanes.resize(road_count, 0..0);
    city.network.signals.resize(junction_count, None);

    lanes::derive_lanes(city, &stale.roads);
    traffic::derive_junction_traffic(city, &stale.junctions_with_new_turns(&city.streets));
}

/// Derives all the rest.
fn derive_streetscape(city: &mut City, stale: &Stale) -> ChangedProps {
    let buildings = stale.found_in_areas(0.0, |area| city.buildings_in(area));
    foundations::settle_buildings(city, &buildings);

    walks::derive_sidewalks(city, stale);
    footways::derive_footways(city, &stale.footways);

    let mut changed_props = ChangedProps::new();
    furniture::furnish_roads(city, &stale.roads, &mut changed_props);
    if furniture::parking_follows_buildings(city) && !stale.buildings.is_empty() {
        let mut roads = stale.found_in_areas(furniture::PARKING_REACH_M, |area| {
            city.roads_in(area).collect()
        });
        roads.retain(|road| stale.roads.binary_search(road).is_err());
        furniture::park_cars_again(city, &roads, &mut changed_props);
    }
    let junctions = stale.junctions_with_new_turns(&city.streets);
    signs::sign_junctions(city, &junctions, &mut changed_props);

    berths::weigh_berths(city, stale);
    doors::connect_doors(city, stale);
    let reach_m = if stale.roads.is_empty() {
        0.0
    } else {
        frontages::MAX_INHERITED_SETBACK_M
    };
    frontages::find_frontages(
        city,
        &stale.found_in_areas(reach_m, |area| city.lots_in(area)),
    );
    changed_props
}
