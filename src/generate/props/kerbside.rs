//! What stands along the roads. It keeps to the strip by the kerb, clear of the walking line.

use super::{prop_at, prop_at_sidewalk_level, random_tree};
use crate::base::math::lerp;
use crate::base::random::Rng;
use crate::city::{
    City, DistrictCharacter, FURNITURE_LINE_M, Junction, JunctionId, KERB_HEIGHT_M,
    OverheadRailway, PARKING_WIDTH_M, Prop, PropKind, Road, RoadClass, STAIRS_RUN_M,
    STOP_LINE_SETBACK_M, STREET_LEVEL_M, Span, VehicleKind,
};
use crate::generate::context::CityContext;
use crate::generate::junctions::corner_beside_arm;
use crate::generate::phases::{CROSS_STREET_PHASE, SignalPhases};
use crate::generate::sides::KerbSide;
use glam::Vec2;
use rayon::prelude::*;
use std::ops::Range;

/// Furniture stands in slots about this far apart, with a lamp in every third or fourth.
const SLOT_SPACING_M: f32 = 7.5;
const PARKING_BAY_M: f32 = 6.1;
const PARKED_TAXI_SHARE: f32 = 0.02;
const BUS_STOP_SPACING_M: f32 = 330.0;
const BUS_STOP_SLOT: usize = 3;
/// A station's stairs take the slots between the first two trestles.
const STAIRS_SLOTS: Range<usize> = 1..3;
const STREET_TREE_SCALE: f32 = 0.82;
/// The share of a main road's slots without a tree that hold a bench.
const BENCH_SHARE: f32 = 0.15;

/// Returns the furniture and the parked cars along every road, and then the signals and signs.
pub fn place_street_furniture(context: &CityContext, city: &City) -> Vec<Prop> {
    let stream = context.stream("kerbside");
    let roads = city.streets.roads.par_iter().enumerate();
    let mut props: Vec<Prop> = roads
        .flat_map_iter(|(index, road)| furnish_road(context, road, &mut stream.rng(index as u64)))
        .collect();
    for (index, junction) in city.streets.junctions.iter().enumerate() {
        if junction.is_signalled() {
            add_signals_and_signs(JunctionId::new(index), junction, &mut props);
        }
    }
    props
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
        } = road.span_m(STOP_LINE_SETBACK_M + 2.5);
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
pub fn bus_stop_m(road: &Road, side: KerbSide) -> Option<f32> {
    const MIN_LAST_SLOT: usize = 5;
    let slots = FurnitureSlots::along(road);
    let stop_interval_at = |along_m: f32| {
        (road.point_at(along_m, 0.0).dot(road.direction) / BUS_STOP_SPACING_M).floor()
    };
    let is_stop_due = stop_interval_at(0.0) != stop_interval_at(road.length_m);
    let is_main_road = !road.class.is_side_street() && road.class != RoadClass::Bridge;
    let has_traffic = side.lane_count(road.class.lane_counts()) > 0;
    let has_room = road.overhead == OverheadRailway::Absent && slots.last >= MIN_LAST_SLOT;
    (is_main_road && has_traffic && is_stop_due && has_room).then(|| slots.along_m(BUS_STOP_SLOT))
}

/// Returns the furniture and the parked cars on both sides of a road.
fn furnish_road(context: &CityContext, road: &Road, rng: &mut Rng) -> Vec<Prop> {
    let character = context.district_character(context.district_index_at(road.midpoint()));
    let tree_share =
        street_tree_share(character) * context.parameters.trees * rng.between(0.7, 1.3);
    let mut props = Vec::new();
    for side in KerbSide::BOTH {
        let kerb = KerbFurnisher {
            road,
            side,
            slots: FurnitureSlots::along(road),
            post_kind: post_kind(road, character),
            tree_share,
            has_bus_stop: bus_stop_m(road, side).is_some(),
        };
        kerb.add_furniture(rng, &mut props);
        if road.class.has_parking() && !kerb.has_bus_stop {
            add_parked_cars(context, road, side, rng, &mut props);
        }
    }
    props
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
        let is_station = self.road.overhead == OverheadRailway::Station;
        if is_station {
            let middle = self.furniture_point(self.slots.first_m + 1.0 + STAIRS_RUN_M / 2.0);
            props.push(prop_at_sidewalk_level(
                PropKind::Stairs,
                middle,
                self.road.direction,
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
    fn furniture_point(&self, along_m: f32) -> Vec2 {
        let from_centre_m = self.road.class.half_width_m() + FURNITURE_LINE_M;
        self.road
            .point_at(along_m, self.side.sign() * from_centre_m)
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

    /// Returns what stands in a slot, if anything does. A bridge has only its lamps.
    fn random_prop_in_slot(&self, slot: usize, rng: &mut Rng) -> Option<Prop> {
        let road = self.road;
        let along_m = self.slots.along_m(slot);
        let position = self
            .furniture_point(along_m)
            .extend(road.level_at(along_m) + KERB_HEIGHT_M);
        let to_road = -self.side.sign() * road.direction.perp();
        let facing_road = |kind: PropKind| prop_at(kind, position, to_road);
        if self.has_post(slot) {
            Some(facing_road(self.post_kind))
        } else if road.class == RoadClass::Bridge {
            None
        } else if slot == 0 || slot == self.slots.last {
            Some(facing_road(rng.pick(&[PropKind::Bin, PropKind::Hydrant])))
        } else if self.has_bus_stop && slot == BUS_STOP_SLOT {
            Some(facing_road(PropKind::BusStop))
        } else if self.post_kind == PropKind::Trestle {
            (slot % 3 == 1).then(|| facing_road(PropKind::ParkLamp))
        } else if rng.chance(self.tree_share) {
            Some(random_tree(position, STREET_TREE_SCALE, rng))
        } else if !road.class.is_side_street() && rng.chance(BENCH_SHARE) {
            Some(prop_at(PropKind::Bench, position, -to_road))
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
    let lanes_against = road.class.lane_counts().against;
    let facing = if lanes_against == 0 {
        road.direction
    } else {
        -side.sign() * road.direction
    };
    let usual_occupancy = if road.class == RoadClass::Avenue {
        0.35
    } else {
        0.6
    };
    let occupancy = context.activity_factor(road.midpoint()) * usual_occupancy;
    let left_m = side.sign() * (road.class.half_width_m() - PARKING_WIDTH_M / 2.0);
    let span = road.span_m(STOP_LINE_SETBACK_M + 5.0);
    for bay in 0..(span.length_m() / PARKING_BAY_M) as usize {
        if rng.chance(occupancy) {
            let along_m =
                span.start_m + (bay as f32 + 0.5) * PARKING_BAY_M + rng.between(-0.2, 0.2);
            props.push(Prop {
                kind: PropKind::Parked(VehicleKind::random_light_vehicle(rng, PARKED_TAXI_SHARE)),
                position: road.point_at(along_m, left_m).extend(STREET_LEVEL_M),
                facing,
                scale,
            });
        }
    }
}

/// Adds a signal mast at the stop line of every way in, on the driver's right, and a post with
/// street names beside each arm of the cross street.
fn add_signals_and_signs(id: JunctionId, junction: &Junction, props: &mut Vec<Prop>) {
    let phases = SignalPhases::of_junction(junction);
    for (index, arm) in junction.arms.iter().enumerate() {
        let incoming_lanes = arm.class.lane_counts().leaving_end(1 - arm.end);
        if incoming_lanes > 0 {
            let signal = PropKind::Signal {
                junction: id,
                phase: phases.of_traffic(index),
            };
            // An arm points away from the junction, so its left is the driver's right.
            let point = point_beside_stop_line(junction, index, KerbSide::Left);
            props.push(prop_at_sidewalk_level(signal, point, arm.direction));
        }
        if phases.of_traffic(index) == CROSS_STREET_PHASE {
            let crossing_road = junction.arms[junction.previous_arm(index)].road;
            let sign = PropKind::SignPost([arm.road, crossing_road]);
            let point = point_beside_stop_line(junction, index, KerbSide::Right);
            props.push(prop_at_sidewalk_level(sign, point, arm.direction));
        }
    }
}

/// Returns the point of the furniture line on one side of an arm that is level with its stop line.
/// At a sharp corner it is further back, since people come to the crossing from further back.
fn point_beside_stop_line(junction: &Junction, arm_index: usize, side: KerbSide) -> Vec2 {
    let arm = &junction.arms[arm_index];
    let corner = corner_beside_arm(junction, arm_index, side);
    let walking_corner = junction.corner_point(corner, RoadClass::walking_line_m);
    let beyond_walkers_m = (walking_corner - junction.position).dot(arm.direction) + 0.8;
    let along_m = (arm.mouth_m + STOP_LINE_SETBACK_M - 0.5).max(beyond_walkers_m);
    let left_m = side.sign() * (arm.class.half_width_m() + FURNITURE_LINE_M);
    junction.position + arm.offset_at(along_m, left_m)
}
