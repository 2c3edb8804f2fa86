//! The lines of the buses, the trains and the ferries, and the way to a waypoint by them.

use super::labels::Label;
use super::lettering::{ChartFont, LabelStyle};
use super::marks::{ChartColor, INK, Mark, PAPER};
use super::route::WaypointRoute;
use super::tints::LegendEntry;
use super::{ChartViewport, Layer, Tints};
use crate::city::{Building, CabinKind};
use crate::sim::environment::clock::{SECONDS_PER_DAY, time_text};
use crate::sim::transit::walking_time_s;
use crate::world::World;
use glam::Vec2;

/// The walks to the nearest stop that separate the classes of the legend.
const WALK_BREAKS_S: [f32; 2] = [180.0, 420.0];
pub(super) const WALK_LEGEND: [LegendEntry; 3] = [
    ("3 min to a stop", [190, 208, 196, 255]),
    ("7 min", [220, 220, 204, 255]),
    ("further", [232, 212, 196, 255]),
];
/// A road that no bus takes.
const UNSERVED_ROAD: ChartColor = [168, 170, 174, 255];

/// A line as the chart shows it.
pub struct ChartedLine {
    pub name: String,
    pub color: ChartColor,
    pub is_bus: bool,
    /// One for each route.
    pub paths: Vec<Vec<Vec2>>,
    pub stops: Vec<Vec2>,
}

impl Tints {
    /// The lines that are running, and each building by the walk to its nearest stop.
    pub(super) fn of_transit(world: &World) -> Self {
        let city = world.city();
        let network = &world.simulation().transit.network;
        let mut roads = vec![UNSERVED_ROAD; city.streets.roads.slot_count()];
        let mut lines = Vec::new();
        for index in network.running_lines() {
            let line = &network.lines[index];
            let [red, green, blue] = line.color;
            let color = [red, green, blue, 255];
            let routes = network
                .routes
                .iter()
                .enumerate()
                .filter(|(_, route)| route.line == index);
            let calls = routes
                .clone()
                .flat_map(|(_, route)| route.served_calls())
                .map(|(_, call)| call);
            for &lane in calls.clone().flat_map(|call| &call.lanes) {
                roads[city.network.road_of(lane).index()] = color;
            }
            lines.push(ChartedLine {
                name: line.short_name.clone(),
                color,
                is_bus: matches!(line.cabin, CabinKind::Bus(_)),
                paths: routes
                    .map(|(route, _)| network.whole_shape(city, route))
                    .collect(),
                stops: calls
                    .map(|call| network.stop(call.stop).position.truncate())
                    .collect(),
            });
        }
        let walk_color = |building: &Building| {
            let walk_s = network.walk_to_nearest_stop_s(building.lot.centroid());
            WALK_LEGEND[WALK_BREAKS_S.partition_point(|&limit_s| limit_s < walk_s)].1
        };
        Self {
            layer: Layer::Transit,
            buildings: city.buildings.slots().map(walk_color).collect(),
            roads,
            lines,
        }
    }
}

/// The lines with their stops, and then a badge with its name near each end of each.
pub(super) fn line_marks(lines: &[ChartedLine], viewport: &ChartViewport) -> Vec<Mark> {
    const BADGE_RADIUS_PT: f32 = 8.5;
    /// Below this scale, the stops of buses would hide their lines.
    const BUS_STOP_SCALE: f32 = 0.16;
    let mut marks = Vec::new();
    let mut badges = Vec::new();
    let mut badge_spots: Vec<Vec2> = Vec::new();
    // The trains and the ferries come first in the list, and belong on top.
    for (index, line) in lines.iter().enumerate().rev() {
        // Lines that share a street lie side by side.
        let offset_pt = Vec2::splat(2.0 * ((index + 1) % 3) as f32 - 2.0);
        let project = |&point: &Vec2| viewport.project(point) + offset_pt;
        let width_pt = if line.is_bus { 2.2 } else { 4.0 };
        marks.extend(Mark::lines(
            line.paths.iter().map(|path| path.iter().map(project)),
            line.color,
            width_pt,
        ));
        if !line.is_bus || viewport.scale > BUS_STOP_SCALE {
            for (radius_pt, color) in [(width_pt + 1.0, INK), (width_pt, PAPER)] {
                marks.extend(Mark::discs(
                    line.stops.iter().map(|stop| (project(stop), radius_pt)),
                    color,
                ));
            }
        }
        for path in line.paths.iter().take(2) {
            let is_free = |spot: &Vec2| {
                badge_spots
                    .iter()
                    .all(|other| other.distance(*spot) > 2.0 * BADGE_RADIUS_PT)
            };
            if let Some(spot) = path.iter().map(project).find(is_free) {
                badge_spots.push(spot);
                let size = if line.name.len() > 2 { 7.5 } else { 10.0 };
                let style = LabelStyle::new(ChartFont::Roman, size, [255; 4]).without_halo();
                badges.extend(Mark::discs([(spot, BADGE_RADIUS_PT)], line.color));
                badges.push(Mark::Text(Label::horizontal(&line.name, style, spot)));
            }
        }
    }
    marks.extend(badges);
    marks
}

/// The way to a waypoint by the timetables.
#[derive(Clone, Debug)]
pub struct TransitDirections {
    pub route: WaypointRoute,
    /// Such as "08:14 Bus 7, Elm Street to Mill Lane".
    pub rides: Vec<String>,
    /// The second of the day at which the first of them leaves.
    pub departure_s: i32,
}

impl TransitDirections {
    /// Those for someone who sets out now. There are none if walking is better.
    pub fn new(world: &World, from: Vec2, to: Vec2) -> Option<Self> {
        let network = &world.simulation().transit.network;
        let now_s = world.simulation().clock.second_of_day() as i32;
        let connections = network.plan_journey(from, to, now_s);
        let last = connections.last()?;
        let mut points = vec![from];
        let mut rides = Vec::new();
        for connection in &connections {
            points.extend(network.shape(world.city(), connection.route, connection.calls));
            rides.push(format!(
                "{} {}, {} to {}",
                time_text(connection.departure_s as u32 % SECONDS_PER_DAY),
                network.lines[network.routes[connection.route].line].name(),
                network.stop(connection.ride.from).name,
                network.stop(connection.ride.to).name,
            ));
        }
        points.push(to);
        let arrival_s =
            last.arrival_s + walking_time_s(network.stop(last.ride.to).position.truncate(), to);
        Some(Self {
            route: WaypointRoute::taking(points, (arrival_s - now_s) as f32),
            rides,
            departure_s: connections[0].departure_s,
        })
    }
}
