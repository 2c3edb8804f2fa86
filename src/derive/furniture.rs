//! What stands along the roads. It keeps to the strip by the kerb, clear of the walking line.

use super::CityContext;
use super::berths::{BerthProposal, add_berths_and_bus_stops, make_way_for_berths, propose_berths};
use super::clutter::Clutter;
use crate::base::math::lerp;
use crate::base::polygon::Rect;
use crate::base::random::Rng;
use crate::city::{
    BandUse, City, CityFeature, DistrictCharacter, Flow, KerbSide, OverheadRailway,
    PARKING_WIDTH_M, Prop, PropFooting, PropKind, Road, RoadClass, RoadId, STAIRS_RUN_M,
    STOP_LINE_SETBACK_M, Span, StructureKind, VehicleKind,
};
use crate::recipe::{Pattern, TrafficSide};
use glam::{Vec2, Vec3};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::ops::Range;

/// Furniture stands in slots about this far apart, with a lamp in every third or fourth.
const SLOT_SPACING_M: f32 = 7.5;
const PARKING_BAY_M: f32 = 6.1;
const PARKED_TAXI_SHARE: f32 = 0.02;
const BUS_STOP_SPACING_M: f32 = 330.0;
const BUS_STOP_SLOT: usize = 3;
/// A station's stairs take the slots between the first two trestles.
const STAIRS_SLOTS: Range<usize> = 1..3;
/// On a short block their head may lie this far past the last slot, and still beside the platform.
const STAIRS_OVERRUN_M: f32 = 3.0;
/// On empty land, a car is parked no further than this from a building.
pub const PARKING_REACH_M: f32 = 12.0;
const STREET_TREE_SCALE: f32 = 0.82;
/// The share of a main road's slots without a tree that hold a bench.
const BENCH_SHARE: f32 = 0.15;

/// By index, each derived prop that has come or gone, with the bounds that it had.
pub type ChangedProps = BTreeMap<usize, Option<Rect>>;

/// Puts props in place of those at `old`, and returns their indices.
pub fn replace_props(
    city: &mut City,
    old: Range<u32>,
    props: Vec<Prop>,
    changed: &mut ChangedProps,
) -> Range<u32> {
    let new = city.props.replacement_range(&old, props.len());
    for index in old.clone().chain(new).map(|index| index as usize) {
        changed
            .entry(index)
            .or_insert_with(|| city.bounds_of(CityFeature::Prop(index)));
    }
    city.props.replace_range(old, props)
}

/// Derives the furniture, the parked cars, the bus stops and the berths of some roads.
pub fn furnish_roads(city: &mut City, roads: &[RoadId], changed: &mut ChangedProps) {
    let drafts = draft_furniture(city, roads);
    for (&id, (mut props, proposals)) in roads.iter().zip(drafts) {
        keep_clear_of_viaducts(city, id, &mut props);
        add_berths_and_bus_stops(city, id, proposals, &mut props);
        keep_props(city, id, props, changed);
    }
}

/// Derives again which cars are parked on some roads, whose berths stay as they are.
pub fn park_cars_again(city: &mut City, roads: &[RoadId], changed: &mut ChangedProps) {
    for (&id, (mut props, proposals)) in roads.iter().zip(draft_furniture(city, roads)) {
        keep_clear_of_viaducts(city, id, &mut props);
        make_way_for_berths(city, proposals, &mut props);
        keep_props(city, id, props, changed);
    }
}

/// Whether cars are parked only near buildings. In a generated city they are everywhere.
pub fn parking_follows_buildings(city: &City) -> bool {
    city.recipe.choices.pattern == Pattern::Blank
}

fn keep_props(city: &mut City, id: RoadId, mut props: Vec<Prop>, changed: &mut ChangedProps) {
    if parking_follows_buildings(city) {
        let has_owner = |point: Vec2| {
            let near = Rect::from_centre(point, Vec2::splat(PARKING_REACH_M));
            !city.buildings_in(near).is_empty()
        };
        props.retain(|prop| {
            !matches!(prop.kind, PropKind::Parked(_)) || has_owner(prop.position.truncate())
        });
    }
    let old = city.ownership.roads[id.index()].props.clone();
    city.ownership.roads[id.index()].props = replace_props(city, old, props, changed);
}

/// Each road's props and possible berths, before they have made way for each other.
fn draft_furniture(city: &City, roads: &[RoadId]) -> Vec<(Vec<Prop>, Vec<BerthProposal>)> {
    let context = CityContext::of(city);
    let stream = context.stream("kerbside");
    let clutter_stream = context.stream("clutter");
    let furnish = |&id: &RoadId| match city.streets.roads.get(id.index()) {
        Some(road) => {
            let mut props = furnish_road(&context, road, &mut stream.rng(id.0.into()));
            add_clutter(
                &context,
                road,
                &mut clutter_stream.rng(id.0.into()),
                &mut props,
            );
            (props, propose_berths(city, id))
        }
        None => Default::default(),
    };
    roads.par_iter().with_min_len(64).map(furnish).collect()
}

/// Drops those of a road's lamps and trees that another road's bridge passes over.
fn keep_clear_of_viaducts(city: &City, id: RoadId, props: &mut Vec<Prop>) {
    let others = city
        .roads_in(city.streets.roads[id].bounds())
        .filter(|&other| other != id);
    for viaduct in others
        .map(|other| &city.streets.roads[other])
        .filter(|road| road.is_viaduct())
    {
        props.retain(|prop| {
            let point = prop.position.truncate();
            let is_tall = prop.kind == PropKind::Tree || prop.lantern_position().is_some();
            let is_under = viaduct.distance_to_centre_line_m(point) < viaduct.building_line_m()
                && viaduct.level_at(viaduct.offset_of(point).along_m) > prop.position.z + 2.0;
            !(is_tall && is_under)
        });
    }
}

/// Evenly spaced places for furniture along a road, numbered from 0 to `last`.
struct FurnitureSlots {
    first_m: f32,
    last_m: f32,
    last: usize,
}

impl FurnitureSlots {
    fn along(road: &Road) -> Self {
        let Span {
            start_m: first_m,
            end_m: last_m,
        } = road
            .span_m(STOP_LINE_SETBACK_M + 2.5)
            .intersection(road.free_span());
        let last = ((last_m - first_m) / SLOT_SPACING_M).round().max(1.0) as usize;
        Self {
            first_m,
            last_m,
            last,
        }
    }

    /// Returns how far along the road a slot is.
    fn along_m(&self, slot: usize) -> f32 {
        lerp(self.first_m, self.last_m, slot as f32 / self.last as f32)
    }
}

/// Returns how far along a road the bus shelter on one side stands, if it has one. A main road has
/// one where it passes a multiple of the stops' spacing, if it is long enough.
pub fn bus_stop_m(road: &Road, side: KerbSide, traffic: TrafficSide) -> Option<f32> {
    const MIN_LAST_SLOT: usize = 5;
    let slots = FurnitureSlots::along(road);
    let stop_interval_at = |along_m: f32| {
        (road.point_at(along_m, 0.0).dot(road.heading()) / BUS_STOP_SPACING_M).floor()
    };
    let is_stop_due = stop_interval_at(0.0) != stop_interval_at(road.length_m);
    let is_main_road = !road.class.is_side_street() && road.structures.is_empty();
    let has_traffic = !road.section.lanes(side.flow(traffic), traffic).is_empty();
    let has_room = road.overhead == OverheadRailway::Absent && slots.last >= MIN_LAST_SLOT;
    (is_main_road && has_traffic && is_stop_due && has_room).then(|| slots.along_m(BUS_STOP_SLOT))
}

/// Returns the furniture and the parked cars on both sides of a road.
fn furnish_road(context: &CityContext, road: &Road, rng: &mut Rng) -> Vec<Prop> {
    let character = context.district_character(context.district_index_at(road.midpoint()));
    let tree_share =
        street_tree_share(character) * context.parameters.trees * rng.between(0.7, 1.3);
    let mut props = Vec::new();
    let slots = FurnitureSlots::along(road);
    if slots.last_m < slots.first_m {
        return props;
    }
    add_median_trees(road, context.parameters.trees, rng, &mut props);
    for side in KerbSide::BOTH {
        let kerb = KerbFurnisher {
            road,
            side,
            slots: FurnitureSlots::along(road),
            post_kind: post_kind(road, character),
            tree_share,
            has_bus_stop: bus_stop_m(road, side, context.recipe.choices.traffic_side()).is_some(),
        };
        kerb.add_furniture(rng, &mut props);
        if road.section.has_parking() && !kerb.has_bus_stop {
            add_parked_cars(context, road, side, rng, &mut props);
        }
    }
    props
}

/// Fills the gaps between the slots of a road's sidewalks.
fn add_clutter(context: &CityContext, road: &Road, rng: &mut Rng, props: &mut Vec<Prop>) {
    /// Closer slots leave no room between them.
    const MIN_SLOT_SPACING_M: f32 = 6.6;
    /// Nothing stands by a bus shelter, where people wait.
    const BUS_STOP_CLEARANCE_M: f32 = 5.0;
    let slots = FurnitureSlots::along(road);
    let has_room = road.widths().has_room_for_furniture()
        && road.structures.is_empty()
        && road.class != RoadClass::Bridge
        && road.overhead != OverheadRailway::Station
        && slots.along_m(1) - slots.along_m(0) > MIN_SLOT_SPACING_M;
    if !has_room {
        return;
    }
    let character = context.district_character(context.district_index_at(road.midpoint()));
    let clutter = Clutter::of_road(context, road, character);
    for side in KerbSide::BOTH {
        let shelter_m = bus_stop_m(road, side, context.recipe.choices.traffic_side());
        for slot in 0..slots.last {
            let along_m = f32::midpoint(slots.along_m(slot), slots.along_m(slot + 1))
                + rng.between(-0.9, 0.9);
            let is_by_shelter = shelter_m
                .is_some_and(|shelter_m| (shelter_m - along_m).abs() < BUS_STOP_CLEARANCE_M);
            if let Some(kind) = clutter.draw(rng).filter(|_| !is_by_shelter) {
                let position =
                    road.sidewalk_at(along_m, side.sign() * road.widths().furniture_line_m());
                let facing = side.sign() * road.direction_at(along_m).perp();
                props.push(Prop::new(kind, position, facing, PropFooting::Derived));
            }
        }
    }
}

/// Plants a row of trees down a road's median, if it has one, wherever that is on the ground.
fn add_median_trees(road: &Road, tree_density: f32, rng: &mut Rng, props: &mut Vec<Prop>) {
    const SPACING_M: f32 = 13.0;
    const END_MARGIN_M: f32 = 5.0;
    let span = road.span_m(STOP_LINE_SETBACK_M + END_MARGIN_M);
    let Some(median) = road
        .section
        .band(BandUse::Median)
        .filter(|_| !span.is_empty())
    else {
        return;
    };
    for along_m in span.steps(SPACING_M) {
        if road.structure_at(along_m).is_none() && rng.chance(tree_density) {
            props.push(Prop::random_tree(
                road.surface_at(along_m, median.left_m),
                STREET_TREE_SCALE,
                PropFooting::Derived,
                rng,
            ));
        }
    }
}

/// Returns the share of free slots that hold a tree.
fn street_tree_share(character: DistrictCharacter) -> f32 {
    match character {
        DistrictCharacter::Brownstone | DistrictCharacter::Parkside => 0.85,
        DistrictCharacter::Painted | DistrictCharacter::Suburb => 0.5,
        DistrictCharacter::Commercial
        | DistrictCharacter::OldTown
        | DistrictCharacter::Tenements => 0.3,
        DistrictCharacter::Financial | DistrictCharacter::Lofts => 0.18,
        DistrictCharacter::Docks => 0.04,
    }
}

/// Returns what stands at regular intervals along a road: lamps, or the railway's trestles.
fn post_kind(road: &Road, character: DistrictCharacter) -> PropKind {
    let is_side_street = road.class.is_side_street();
    match character {
        _ if road.class == RoadClass::Bridge => PropKind::StreetLamp,
        _ if road.overhead != OverheadRailway::Absent => PropKind::Trestle,
        _ if road.class == RoadClass::Lane => PropKind::ParkLamp,
        DistrictCharacter::OldTown | DistrictCharacter::Brownstone if is_side_street => {
            PropKind::ParkLamp
        }
        _ if is_side_street || road.class == RoadClass::Shore => PropKind::StreetLamp,
        _ => PropKind::BannerLamp(character),
    }
}

/// Fills the slots on one side of a road.
struct KerbFurnisher<'a> {
    road: &'a Road,
    side: KerbSide,
    slots: FurnitureSlots,
    post_kind: PropKind,
    tree_share: f32,
    has_bus_stop: bool,
}

impl KerbFurnisher<'_> {
    /// Adds a station's stairs, if the road has one over it, and fills the other slots.
    fn add_furniture(&self, rng: &mut Rng, props: &mut Vec<Prop>) {
        let is_station = self.road.overhead == OverheadRailway::Station
            && self.slots.last_m - self.slots.first_m > STAIRS_RUN_M + 1.0 - STAIRS_OVERRUN_M;
        if is_station {
            let middle = self.furniture_point(self.slots.first_m + 1.0 + STAIRS_RUN_M / 2.0);
            props.push(Prop::new(
                PropKind::Stairs,
                middle,
                self.road.heading(),
                PropFooting::Derived,
            ));
        }
        for slot in 0..=self.slots.last {
            let is_under_stairs = is_station && STAIRS_SLOTS.contains(&slot);
            if !is_under_stairs {
                props.extend(self.random_prop_in_slot(slot, rng));
            }
        }
    }

    /// Returns the point so far along the road on the line on which furniture stands.
    fn furniture_point(&self, along_m: f32) -> Vec3 {
        self.road.sidewalk_at(
            along_m,
            self.side.sign() * self.road.widths().furniture_line_m(),
        )
    }

    /// Whether a slot holds a post. The lamps of the two sides alternate, but trestles stand in
    /// pairs.
    fn has_post(&self, slot: usize) -> bool {
        let last = self.slots.last;
        match self.post_kind {
            PropKind::Trestle => slot == last || (slot.is_multiple_of(3) && slot + 1 < last),
            PropKind::ParkLamp => slot % 3 == self.side.index(),
            _ => slot % 4 == (2 * self.side.index()).min(last),
        }
    }

    /// Returns what stands in a slot, if anything does. A bridge, a cutting and a narrow sidewalk
    /// have only their lamps, and a tunnel has its own.
    fn random_prop_in_slot(&self, slot: usize, rng: &mut Rng) -> Option<Prop> {
        let road = self.road;
        let along_m = self.slots.along_m(slot);
        let position = self.furniture_point(along_m);
        let to_road = -self.side.sign() * road.direction_at(along_m).perp();
        let facing_road = |kind: PropKind| Prop::new(kind, position, to_road, PropFooting::Derived);
        let structure = road.structure_at(along_m);
        if structure == Some(StructureKind::Tunnel) {
            None
        } else if self.has_post(slot) {
            Some(facing_road(self.post_kind))
        } else if structure.is_some()
            || road.class == RoadClass::Bridge
            || !road.widths().has_room_for_furniture()
        {
            None
        } else if slot == 0 || slot == self.slots.last {
            Some(facing_road(rng.pick(&[PropKind::Bin, PropKind::Hydrant])))
        } else if self.has_bus_stop && slot == BUS_STOP_SLOT {
            Some(facing_road(PropKind::BusStop))
        } else if self.post_kind == PropKind::Trestle {
            (slot % 3 == 1).then(|| facing_road(PropKind::ParkLamp))
        } else if rng.chance(self.tree_share) {
            Some(Prop::random_tree(
                position,
                STREET_TREE_SCALE,
                PropFooting::Derived,
                rng,
            ))
        } else if !road.class.is_side_street() && rng.chance(BENCH_SHARE) {
            Some(Prop::new(
                PropKind::Bench,
                position,
                -to_road,
                PropFooting::Derived,
            ))
        } else {
            None
        }
    }
}

/// Fills some of the parking bays on one side of a road with cars that face the way of the traffic.
fn add_parked_cars(
    context: &CityContext,
    road: &Road,
    side: KerbSide,
    rng: &mut Rng,
    props: &mut Vec<Prop>,
) {
    let scale = context.parameters.car_length_m / VehicleKind::MODEL_CAR_LENGTH_M;
    let faces_along = road.lane_counts().against == 0
        || side.flow(context.recipe.choices.traffic_side()) == Flow::Along;
    let sign = if faces_along { 1.0 } else { -1.0 };
    let usual_occupancy = if road.class == RoadClass::Avenue {
        0.35
    } else {
        0.6
    };
    let occupancy = context.activity_factor(road.midpoint()) * usual_occupancy;
    let left_m = side.sign() * (road.half_width_m() - PARKING_WIDTH_M / 2.0);
    let span = road.span_m(STOP_LINE_SETBACK_M + 5.0);
    for bay in 0..(span.length_m() / PARKING_BAY_M) as usize {
        if rng.chance(occupancy) {
            let along_m =
                span.start_m + (bay as f32 + 0.5) * PARKING_BAY_M + rng.between(-0.2, 0.2);
            let kind = PropKind::Parked(VehicleKind::random_light_vehicle(rng, PARKED_TAXI_SHARE));
            let facing = (road.point_at(along_m + sign, left_m)
                - road.point_at(along_m - sign, left_m))
            .normalize();
            if road.structure_at(along_m).is_none() {
                props.push(Prop {
                    scale,
                    grade: sign * road.grade_at(along_m),
                    ..Prop::new(
                        kind,
                        road.surface_at(along_m, left_m),
                        facing,
                        PropFooting::Derived,
                    )
                });
            }
        }
    }
}
