//! Validates the sections `plan` and `services`: the city as it stands.

use super::game::is_valid_lot;
use super::{MAX_LENGTH_M, is_positive_and_bounded, is_valid_signal_plan};
use crate::base::id::ThingId;
use crate::base::polygon::{Polygon, Rect};
use crate::city::{
    Building, City, Corner, EditHistory, Junction, JunctionId, Land, Lane, Mainland, Mound,
    Network, PastEdit, Pier, PropKind, Road, RoadId, Streets, Terrain, Tier, Turn, VIEWPOINT_NAMES,
    WalkNetwork,
};
use crate::edit::MAX_MOUND_HEIGHT_M;
use crate::sim::residents::Capacity;
use crate::world::save::records::{Damage, require};

/// Each is far more than the largest city has.
const MAX_DWELLINGS: u64 = 1 << 26;
const MAX_JOBS: u64 = 1 << 30;
const MAX_FLOORS: u32 = 2000;
/// The island, and the western and the eastern town.
const LAND_COUNT: usize = 3;

/// Checks that a city that has been read from a file is complete, and that its parts fit together.
pub fn validate_city(city: &City) -> Result<(), Damage> {
    let is_empty =
        city.centres.is_empty() || city.districts.is_empty() || city.streets.roads.is_empty();
    require(!is_empty, "it has no city")?;
    require(has_every_viewpoint(city), "a viewpoint is missing")?;
    require(is_valid_terrain(&city.terrain), "its land is incomplete")?;
    require(
        are_valid_blocks_and_buildings(city),
        "a building or a block is incomplete",
    )?;
    let streets_fit = are_valid_streets(&city.streets)
        && is_valid_network(&city.network, &city.streets)
        && are_valid_walks(&city.walks)
        && do_owners_fit(city);
    require(streets_fit, "its streets do not fit together")?;
    // This comes last, since it relies on there being an entry in `signals` for each junction.
    require(are_valid_signals(city), "a signal's plan is incomplete")
}

/// Whether the city has a place for each of the standard viewpoints, such as "avenue".
fn has_every_viewpoint(city: &City) -> bool {
    VIEWPOINT_NAMES.iter().all(|name| {
        let mut places = city.places.iter();
        places.any(|place| place.name.eq_ignore_ascii_case(name))
    })
}

fn has_three_or_more_vertices(outline: &Polygon) -> bool {
    outline.vertices.len() > 2
}

/// Whether the terrain has all its lands, and its piers, rivers and bounds are not degenerate.
fn is_valid_terrain(terrain: &Terrain) -> bool {
    let land_counts = if terrain.is_island() {
        LAND_COUNT..=LAND_COUNT
    } else {
        1..=usize::MAX
    };
    let has_lands =
        land_counts.contains(&terrain.lands.len()) && terrain.lands.iter().all(is_valid_land);
    let has_bounds = is_valid_rect(terrain.island_bounds) && is_valid_rect(terrain.built_bounds);
    let relief = &terrain.relief;
    let has_relief = (relief.heights_m.is_empty() || relief.columns > 0)
        && relief.mounds.iter().all(is_valid_mound);
    has_lands
        && has_bounds
        && has_relief
        && terrain.piers.iter().all(is_valid_pier)
        && has_river_banks(&terrain.mainland)
}

/// Whether a land's coast is a polygon, and each of its sides has a kind of edge.
fn is_valid_land(land: &Land) -> bool {
    land.coast_kinds.len() == land.coast.vertices.len() && has_three_or_more_vertices(&land.coast)
}

fn is_valid_mound(mound: &Mound) -> bool {
    is_positive_and_bounded(mound.radius_m) && mound.height_m.abs() <= MAX_MOUND_HEIGHT_M
}

fn is_valid_pier(pier: &Pier) -> bool {
    pier.centre_line.len() > 1 && has_three_or_more_vertices(&pier.outline)
}

/// Whether the river banks have two or more samples, over a span of positive length.
fn has_river_banks(mainland: &Mainland) -> bool {
    mainland.bank_xs.len() > 1 && is_positive_and_bounded(mainland.north_y - mainland.south_y)
}

fn is_valid_rect(rect: Rect) -> bool {
    let size = rect.size();
    is_positive_and_bounded(size.x) && is_positive_and_bounded(size.y)
}

/// Whether each block is a polygon or empty, and each building is valid and has its index as its
/// id.
fn are_valid_blocks_and_buildings(city: &City) -> bool {
    let mut blocks = city.blocks.iter();
    let mut buildings = city.buildings.slots().enumerate();
    blocks.all(|block| {
        block.interior.vertices.is_empty() || has_three_or_more_vertices(&block.interior)
    }) && buildings.all(|(index, building)| {
        building.id == ThingId::building(index) && is_valid_building(building)
    })
}

/// Whether a building has a lot, a height, and a stack of tiers.
fn is_valid_building(building: &Building) -> bool {
    has_three_or_more_vertices(&building.lot)
        && is_positive_and_bounded(building.height_m)
        && are_valid_tiers(&building.tiers)
}

/// Whether there is at least one tier, each has a valid outline, and none ends lower than the one
/// under it.
fn are_valid_tiers(tiers: &[Tier]) -> bool {
    let mut min_top_floor = 1;
    for tier in tiers {
        let is_stacked = (min_top_floor..MAX_FLOORS).contains(&tier.top_floor);
        if !is_stacked || !has_valid_outline(tier) {
            return false;
        }
        min_top_floor = tier.top_floor;
    }
    !tiers.is_empty()
}

/// Whether a tier's outline is a polygon, with as many vertices at the top if its walls lean.
fn has_valid_outline(tier: &Tier) -> bool {
    let vertex_count = tier.outline.vertices.len();
    let top_outline = tier.top_outline.as_ref();
    has_three_or_more_vertices(&tier.outline)
        && top_outline.is_none_or(|top| top.vertices.len() == vertex_count)
}

/// Whether the junctions and the roads are valid, and each road is an arm of both its junctions.
fn are_valid_streets(streets: &Streets) -> bool {
    let has_arms = |(id, road): (RoadId, &Road)| {
        road.ends.iter().enumerate().all(|(end, junction)| {
            streets
                .junctions
                .get(junction.index())
                .is_some_and(|junction| {
                    junction
                        .arms
                        .iter()
                        .any(|arm| arm.road == id && arm.end == end)
                })
        })
    };
    streets.junctions.iter().all(is_valid_junction)
        && streets.roads.iter().all(is_valid_road)
        && streets.roads.entries().all(has_arms)
}

/// Whether a junction has a corner for each arm, and each arm names one of its road's two ends.
fn is_valid_junction(junction: &Junction) -> bool {
    let has_lines = |corner: &Corner| {
        [&corner.kerb, &corner.walking_line, &corner.building_line]
            .iter()
            .all(|line| !line.is_empty())
    };
    !junction.arms.is_empty()
        && junction.corners.iter().all(has_lines)
        && junction.arms.len() == junction.corners.len()
        && junction.arms.iter().all(|arm| arm.end < 2)
}

/// Whether a road has a length, a profile, and a lane or more in a section of a sane width.
fn is_valid_road(road: &Road) -> bool {
    const MAX_WIDTH_M: f32 = 100.0;
    let has_section = road.lane_counts().along > 0
        && road.section.bands().len() < 16
        && (1.0..MAX_WIDTH_M).contains(&road.half_width_m())
        && (1.0..MAX_WIDTH_M).contains(&road.widths().sidewalk_m);
    let mut stations_m = road
        .structures
        .iter()
        .flat_map(|structure| structure.span.ends_m())
        .chain(road.mouths_m)
        .chain(road.reaches_m);
    is_positive_and_bounded(road.length_m)
        && has_section
        && !road.profile.is_empty()
        && road.ends[0] != road.ends[1]
        && stations_m.all(|along_m| along_m.abs() < MAX_LENGTH_M)
}

/// Whether each road, junction and footway has its entry among the owners, and each building its
/// door's.
fn do_owners_fit(city: &City) -> bool {
    let owners = &city.ownership;
    let road_count = city.streets.roads.slot_count();
    [
        owners.roads.len(),
        owners.sidewalk_ends.len(),
        owners.junctions.len(),
        owners.footways.len(),
        city.walks.doors.slot_count(),
    ] == [
        road_count,
        road_count,
        city.streets.junctions.slot_count(),
        city.footways.slot_count(),
        city.buildings.slot_count(),
    ]
}

/// Checks what an undo or a redo would put back.
pub fn validate_history(history: &EditHistory) -> Result<(), Damage> {
    let is_valid = |PastEdit { change, .. }: &PastEdit| {
        change.roads.values().flatten().all(is_valid_road)
            && change.buildings.values().flatten().all(is_valid_building)
            && change.lots.values().flatten().all(is_valid_lot)
            && change.mounds.iter().flatten().all(is_valid_mound)
    };
    require(
        history.undo.iter().chain(&history.redo).all(is_valid),
        "an edit is incomplete",
    )
}

/// Whether the lanes and turns are valid, and the network's lists are as long as they must be.
fn is_valid_network(network: &Network, streets: &Streets) -> bool {
    let lists_fit = network.signals.len() == streets.junctions.slot_count()
        && network.road_lanes.len() == streets.roads.slot_count()
        && network.strips.slot_count() >= network.crossings.slot_count();
    lists_fit && network.lanes.iter().all(is_valid_lane) && network.turns.iter().all(is_valid_turn)
}

/// Whether a lane has a length, a speed limit, and a turn that leads out of it.
fn is_valid_lane(lane: &Lane) -> bool {
    is_positive_and_bounded(lane.length_m)
        && is_positive_and_bounded(lane.speed_limit_mps)
        && !lane.turns.is_empty()
}

fn is_valid_turn(turn: &Turn) -> bool {
    turn.ring
        .is_none_or(|ring| is_positive_and_bounded(ring.circumference_m))
        && is_positive_and_bounded(turn.length_m)
        && is_positive_and_bounded(turn.speed_limit_mps)
}

/// Whether the walks come in pairs, one for each direction, and no node has a negative clearance.
fn are_valid_walks(walks: &WalkNetwork) -> bool {
    walks.walks.slot_count().is_multiple_of(2)
        && walks.nodes.iter().all(|node| node.clearance_m >= 0.0)
}

/// Whether each signal plan is valid, and has every phase that a lane, a crossing or a signal head
/// refers to.
fn are_valid_signals(city: &City) -> bool {
    let network = &city.network;
    let has_phase = |junction: JunctionId, phase: u8| {
        let plan = network.signals[junction.index()].as_ref();
        plan.is_none_or(|plan| usize::from(phase) < plan.phase_end_ticks.len())
    };
    let plans_are_valid = network.signals.iter().flatten().all(is_valid_signal_plan);
    let lanes_have_phases = network
        .lanes
        .iter()
        .all(|lane| has_phase(lane.junction, lane.phase));
    let crossings_have_phases = network
        .crossings
        .iter()
        .all(|crossing| has_phase(crossing.junction, crossing.phase));
    let heads_have_phases = city.props.iter().all(|prop| match prop.kind {
        PropKind::Signal {
            junction, phase, ..
        } => has_phase(junction, phase),
        _ => true,
    });
    plans_are_valid && lanes_have_phases && crossings_have_phases && heads_have_phases
}

/// Checks that each building has a capacity, that the totals are within reason, and that each
/// utility has an entry in `feeders` for every road.
pub fn validate_services(
    city: &City,
    capacities: &[Capacity],
    feeders: &[Vec<Option<RoadId>>; 2],
) -> Result<(), Damage> {
    let mut dwellings = 0;
    let mut jobs = 0;
    for capacity in capacities {
        dwellings += u64::from(capacity.dwellings);
        jobs += u64::from(capacity.jobs);
    }
    let totals_are_in_range = dwellings < MAX_DWELLINGS && jobs < MAX_JOBS;
    require(
        capacities.len() == city.buildings.slot_count() && totals_are_in_range,
        "its households do not fit its buildings",
    )?;
    let road_count = city.streets.roads.slot_count();
    require(
        feeders.iter().all(|by_road| by_road.len() == road_count),
        "its mains do not fit its streets",
    )
}
