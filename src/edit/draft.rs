//! A city in the middle of an edit, with a journal from which all of that can be taken back.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::id::ThingId;
use crate::base::polygon::Rect;
use crate::base::slots::Slots;
use crate::city::{
    Building, BuildingUse, BusLine, City, CityFeature, Footway, FootwayId, GRADING_REACH_M,
    Junction, JunctionId, Lot, LotId, Mound, Place, PlanChange, Prop, Road, RoadId,
    STOP_LINE_SETBACK_M,
};
use crate::derive::{GATE_REACH_M, Stale, align_road, shape_junction, sorted};

pub struct Draft<'a> {
    /// It must be changed only through the draft's methods.
    pub city: &'a mut City,
    /// What each slot that has been written held before.
    inverse: PlanChange,
    /// The bounds with which the spatial index still lists each feature that has been touched.
    listed: BTreeMap<CityFeature, Option<Rect>>,
    unshaped: BTreeSet<JunctionId>,
    /// Every junction that has been shaped again, and every road that has been aligned again.
    pub junctions: BTreeSet<JunctionId>,
    pub roads: BTreeMap<RoadId, Option<RoadMeasures>>,
    /// Where the ground or what stands on it has changed.
    areas: Vec<Rect>,
    counts: SlotCounts,
}

/// What a road was like before the edit. An edit is not blamed for what was so already.
#[derive(Clone, Copy)]
pub struct RoadMeasures {
    pub lane_length_m: f32,
    /// Its steepest grade, as a multiple of its class's limit.
    pub steepness: f32,
}

/// The lengths of the lists that an edit can add to.
struct SlotCounts {
    junctions: usize,
    roads: usize,
    names: usize,
    footways: usize,
    buildings: usize,
    props: usize,
    lots: usize,
}

/// The roads, buildings and props that an edit has touched.
#[derive(Clone, Debug, Default)]
pub struct PlanEffects {
    pub added: Vec<ThingId>,
    pub altered: Vec<ThingId>,
    pub removed: Vec<ThingId>,
}

impl RoadMeasures {
    pub fn of(road: &Road) -> Self {
        Self {
            lane_length_m: road.span_m(STOP_LINE_SETBACK_M).length_m(),
            steepness: road.steepest_grade() / road.class.max_grade(),
        }
    }
}

impl PlanEffects {
    /// Compares a city with the `inverse` of the change that was last made to it.
    pub fn new(city: &City, inverse: &PlanChange) -> Self {
        let roads = inverse.roads.iter().map(|(id, old)| {
            (
                ThingId::road(id.index()),
                old.is_some(),
                city.streets.roads.is_live(id.index()),
            )
        });
        let buildings = inverse.buildings.iter().map(|(&index, old)| {
            (
                ThingId::building(index),
                old.is_some(),
                city.buildings.is_live(index),
            )
        });
        let props = inverse.props.iter().map(|(&index, old)| {
            (
                ThingId::prop(index),
                old.is_some(),
                city.props.is_live(index),
            )
        });
        let mut effects = Self::default();
        for (id, was_there, is_there) in buildings.chain(props).chain(roads) {
            match (was_there, is_there) {
                (false, true) => effects.added.push(id),
                (true, true) => effects.altered.push(id),
                (true, false) => effects.removed.push(id),
                (false, false) => {}
            }
        }
        effects
    }
}

/// Puts an item in a slot or empties it, and returns what was there.
fn exchange<T: Clone>(slots: &mut Slots<T>, index: usize, item: Option<T>) -> Option<T> {
    let old = slots.get(index).cloned();
    match item {
        Some(item) => slots.set(index, item),
        None => slots.remove(index),
    }
    old
}

impl<'a> Draft<'a> {
    pub fn new(city: &'a mut City) -> Self {
        let streets = &city.streets;
        let counts = SlotCounts {
            junctions: streets.junctions.slot_count(),
            roads: streets.roads.slot_count(),
            names: streets.names.len(),
            footways: city.footways.slot_count(),
            buildings: city.buildings.slot_count(),
            props: city.props.slot_count(),
            lots: city.lots.slot_count(),
        };
        Self {
            city,
            inverse: PlanChange::default(),
            listed: BTreeMap::new(),
            unshaped: BTreeSet::new(),
            junctions: BTreeSet::new(),
            roads: BTreeMap::new(),
            areas: Vec::new(),
            counts,
        }
    }

    pub fn road(&self, id: RoadId) -> &Road {
        &self.city.streets.roads[id]
    }

    pub fn junction(&self, id: JunctionId) -> &Junction {
        &self.city.streets.junctions[id]
    }

    /// The junctions that the edit has shaped, less any that it has removed.
    pub fn live_junctions(&self) -> Vec<JunctionId> {
        self.junctions
            .iter()
            .copied()
            .filter(|id| self.city.streets.junctions.is_live(id.index()))
            .collect()
    }

    /// Notes how the index lists a feature, before anything about it changes.
    fn touch(&mut self, feature: CityFeature) {
        self.listed
            .entry(feature)
            .or_insert_with(|| self.city.bounds_of(feature));
        match feature {
            CityFeature::Junction(id) => {
                self.unshaped.insert(id);
            }
            CityFeature::Road(id) => {
                self.roads.entry(id).or_insert_with(|| {
                    self.city
                        .streets
                        .roads
                        .get(id.index())
                        .map(RoadMeasures::of)
                });
            }
            _ => {}
        }
    }

    pub fn add_junction(&mut self, junction: Junction) -> JunctionId {
        let id = JunctionId::new(self.city.streets.junctions.slot_count());
        self.touch(CityFeature::Junction(id));
        self.inverse.junctions.insert(id, None);
        self.city.streets.add_junction(junction)
    }

    /// Writes what the plan says of a junction. Its arms follow its roads, whatever is given here.
    fn set_junction(&mut self, id: JunctionId, junction: Option<Junction>) {
        self.touch(CityFeature::Junction(id));
        let arms = self.junction(id).arms.clone();
        let old = exchange(
            &mut self.city.streets.junctions,
            id.index(),
            junction.map(|junction| Junction { arms, ..junction }),
        );
        self.inverse.junctions.entry(id).or_insert(old);
    }

    pub fn alter_junction(&mut self, id: JunctionId, alter: impl FnOnce(&mut Junction)) {
        let mut junction = self.junction(id).clone();
        alter(&mut junction);
        self.set_junction(id, Some(junction));
    }

    pub fn add_road(&mut self, road: Road) -> RoadId {
        let id = RoadId::new(self.city.streets.roads.slot_count());
        self.touch(CityFeature::Road(id));
        for end in road.ends {
            self.touch(CityFeature::Junction(end));
        }
        self.inverse.roads.insert(id, None);
        self.city.streets.add_road(road)
    }

    pub fn set_road(&mut self, id: RoadId, road: Option<Road>) {
        self.touch(CityFeature::Road(id));
        let old = self.city.streets.roads.get(id.index()).cloned();
        for end in old.iter().chain(&road).flat_map(|road| road.ends) {
            self.touch(CityFeature::Junction(end));
        }
        self.inverse.roads.entry(id).or_insert(old);
        self.city.streets.set_road(id, road);
    }

    pub fn alter_road(&mut self, id: RoadId, alter: impl FnOnce(&mut Road)) {
        let mut road = self.road(id).clone();
        alter(&mut road);
        self.set_road(id, Some(road));
    }

    pub fn add_footway(&mut self, footway: Footway) -> FootwayId {
        let id = FootwayId::new(self.city.footways.slot_count());
        self.touch(CityFeature::Footway(id));
        self.inverse.footways.insert(id, None);
        self.city.footways.push(footway);
        id
    }

    pub fn set_footway(&mut self, id: FootwayId, footway: Option<Footway>) {
        self.touch(CityFeature::Footway(id));
        let old = exchange(&mut self.city.footways, id.index(), footway);
        self.inverse.footways.entry(id).or_insert(old);
    }

    pub fn set_building(&mut self, index: usize, building: Option<Building>) {
        self.touch(CityFeature::Building(index));
        let old = exchange(&mut self.city.buildings, index, building);
        self.inverse.buildings.entry(index).or_insert(old);
    }

    /// Adds a building with a new id, and returns its index.
    pub fn add_building(&mut self, building: Building) -> usize {
        let index = self.city.buildings.slot_count();
        self.touch(CityFeature::Building(index));
        self.inverse.buildings.insert(index, None);
        self.city.buildings.push(Building {
            id: ThingId::building(index),
            ..building
        })
    }

    pub fn add_prop(&mut self, prop: Prop) {
        let index = self.city.props.slot_count();
        self.touch(CityFeature::Prop(index));
        self.inverse.props.insert(index, None);
        self.city.props.push(prop);
    }

    pub fn add_lot(&mut self, lot: Lot) -> LotId {
        let id = LotId::new(self.city.lots.slot_count());
        self.touch(CityFeature::Lot(id));
        self.inverse.lots.insert(id, None);
        self.city.lots.push(lot);
        id
    }

    pub fn set_lot(&mut self, id: LotId, lot: Option<Lot>) {
        self.touch(CityFeature::Lot(id));
        let old = exchange(&mut self.city.lots, id.index(), lot);
        self.inverse.lots.entry(id).or_insert(old);
    }

    /// What each slot that has been written so far held before.
    pub fn former(&self) -> &PlanChange {
        &self.inverse
    }

    pub fn set_prop(&mut self, index: usize, prop: Option<Prop>) {
        self.touch(CityFeature::Prop(index));
        let old = exchange(&mut self.city.props, index, prop);
        self.inverse.props.entry(index).or_insert(old);
    }

    pub fn set_place(&mut self, index: usize, place: Option<Place>) {
        let old = exchange(&mut self.city.places, index, place);
        self.inverse.places.entry(index).or_insert(old);
    }

    pub fn set_mounds(&mut self, mounds: Vec<Mound>) {
        let old = std::mem::replace(&mut self.city.terrain.relief.mounds, mounds);
        let new = &self.city.terrain.relief.mounds;
        let shared = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        self.areas.extend(
            old[shared..]
                .iter()
                .chain(&new[shared..])
                .map(Mound::bounds),
        );
        self.inverse.mounds.get_or_insert(old);
    }

    pub fn set_bus_lines(&mut self, lines: Vec<BusLine>) {
        let old = std::mem::replace(&mut self.city.bus_lines, lines);
        self.inverse.bus_lines.get_or_insert(old);
    }

    /// Makes a whole change, such as the inverse of an earlier one.
    pub fn apply(&mut self, change: PlanChange) {
        let PlanChange {
            junctions,
            roads,
            footways,
            buildings,
            props,
            places,
            lots,
            mounds,
            bus_lines,
        } = change;
        for (id, junction) in junctions {
            self.set_junction(id, junction);
        }
        for (id, road) in roads {
            self.set_road(id, road);
        }
        for (id, footway) in footways {
            self.set_footway(id, footway);
        }
        for (index, building) in buildings {
            self.set_building(index, building);
        }
        for (index, prop) in props {
            self.set_prop(index, prop);
        }
        for (index, place) in places {
            self.set_place(index, place);
        }
        for (id, lot) in lots {
            self.set_lot(id, lot);
        }
        if let Some(mounds) = mounds {
            self.set_mounds(mounds);
        }
        if let Some(lines) = bus_lines {
            self.set_bus_lines(lines);
        }
    }

    /// Brings the shapes of the streets and the spatial index up to date. A junction that has lost
    /// its last road goes too.
    pub fn reshape(&mut self) {
        let mut roads = Vec::new();
        for id in self.unshaped.clone() {
            if self.junction(id).arms.is_empty() {
                self.set_junction(id, None);
                continue;
            }
            shape_junction(&mut self.city.streets, id);
            roads.extend(self.junction(id).arms.iter().map(|arm| arm.road));
        }
        self.junctions.append(&mut self.unshaped);
        for id in sorted(roads) {
            self.touch(CityFeature::Road(id));
            align_road(&mut self.city.streets, id);
        }
        for (feature, old) in std::mem::take(&mut self.listed) {
            let new = self.city.bounds_of(feature);
            self.city.index.relist(feature, old, new);
            let reach_m = match feature {
                CityFeature::Road(_) | CityFeature::Junction(_) => GRADING_REACH_M,
                _ => 0.0,
            };
            self.areas.extend(
                old.into_iter()
                    .chain(new)
                    .map(|bounds| bounds.grown(reach_m)),
            );
        }
    }

    /// Puts the city back as it was, and returns it.
    pub fn discard(mut self) -> &'a mut City {
        let inverse = std::mem::take(&mut self.inverse);
        self.apply(inverse);
        self.reshape();
        let streets = &mut self.city.streets;
        streets.junctions.truncate(self.counts.junctions);
        streets.roads.truncate(self.counts.roads);
        streets.names.truncate(self.counts.names);
        self.city.footways.truncate(self.counts.footways);
        self.city.buildings.truncate(self.counts.buildings);
        self.city.props.truncate(self.counts.props);
        self.city.lots.truncate(self.counts.lots);
        self.city
    }

    /// Keeps the edit. Returns the city, the change that would take the edit back, and what is now
    /// out of date.
    pub fn finish(mut self) -> (&'a mut City, PlanChange, Stale) {
        self.reshape();
        let city = &*self.city;
        let mut areas = without_nested(self.areas);
        // Where only lots have changed, their neighbours stand and lie as they did.
        let has_moved_ground = !(self.roads.is_empty()
            && self.junctions.is_empty()
            && self.inverse.footways.is_empty()
            && self.inverse.mounds.is_none());
        // A garage's driveway belongs to its road, and so does the node at which a path joins it.
        let moved_areas: &[Rect] = if has_moved_ground { &areas } else { &[] };
        let garages = moved_areas
            .iter()
            .flat_map(|&area| city.buildings_in(area))
            .chain(self.inverse.buildings.keys().copied())
            .map(|index| &city.buildings[index])
            .chain(self.inverse.buildings.values().flatten())
            .filter(|building| building.usage == BuildingUse::Garage);
        let old_footways = self.inverse.footways.values().flatten();
        let footways = self
            .inverse
            .footways
            .keys()
            .map(|&id| &city.footways[id])
            .chain(old_footways);
        let gates = footways
            .flat_map(Footway::gate_points)
            .map(|gate| Rect::from_corners(gate, gate));
        let beside = garages
            .map(|garage| garage.lot.bounds())
            .chain(gates)
            .flat_map(|bounds| city.roads_in(bounds.grown(GATE_REACH_M)));
        // A road has no lamps or trees where a bridge passes over it.
        let new_roads = self.roads.keys().map(|&id| &city.streets.roads[id]);
        let under_bridges: Vec<RoadId> = new_roads
            .chain(self.inverse.roads.values().flatten())
            .filter(|road| road.is_viaduct())
            .flat_map(|road| city.roads_in(road.bounds()))
            .collect();
        let roads = sorted(beside.chain(under_bridges).chain(self.roads.into_keys()));
        areas.extend(
            roads
                .iter()
                .map(|&id| city.streets.roads[id].bounds().grown(2.0 * GATE_REACH_M)),
        );
        let is_local = !has_moved_ground && roads.is_empty();
        let wider_areas: &[Rect] = if is_local { &[] } else { &areas };
        let near = wider_areas.iter().flat_map(|&area| city.footways_in(area));
        let footways = sorted(near.chain(self.inverse.footways.keys().copied()));
        areas.extend(footways.iter().map(|&id| city.footways[id].bounds()));
        let stale = Stale {
            junctions: self.junctions.into_iter().collect(),
            roads,
            footways,
            buildings: self.inverse.buildings.keys().copied().collect(),
            areas: without_nested(areas),
        };
        (self.city, self.inverse, stale)
    }
}

/// Drops each rectangle that lies within another.
fn without_nested(mut areas: Vec<Rect>) -> Vec<Rect> {
    areas.sort_by(|a, b| {
        b.size()
            .element_product()
            .total_cmp(&a.size().element_product())
    });
    let mut kept: Vec<Rect> = Vec::new();
    for area in areas {
        if !kept.iter().any(|outer| {
            outer
                .distance_inside(area.min)
                .min(outer.distance_inside(area.max))
                >= 0.0
        }) {
            kept.push(area);
        }
    }
    kept
}
