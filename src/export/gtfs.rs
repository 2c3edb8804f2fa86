//! The timetables as a GTFS feed. What GTFS calls a route is a line here, and each of its trips is a
//! run.

use super::projection::SiteProjection;
use crate::city::{CabinKind, City};
use crate::recipe::InputError;
use crate::sim::transit::TransitNetwork;
use crate::world::World;
use chrono::Months;
use glam::Vec2;
use serde::Serialize;

/// The format wants an address for the agency. This one is set aside for examples.
const AGENCY_URL: &str = "https://example.org/";
const SERVICE_ID: &str = "daily";

pub struct Feed {
    /// Each with its name.
    pub files: Vec<(&'static str, Vec<u8>)>,
    pub summary: FeedSummary,
}

#[derive(Serialize)]
pub struct FeedSummary {
    pub routes: usize,
    pub stops: usize,
    pub trips: usize,
}

/// One file of a feed.
struct Table {
    name: &'static str,
    text: String,
    row_count: usize,
}

impl Table {
    fn new(name: &'static str, header: &str) -> Self {
        Self {
            name,
            text: format!("{header}\n"),
            row_count: 0,
        }
    }

    fn add(&mut self, row: &str) {
        self.text.extend([row, "\n"]);
        self.row_count += 1;
    }

    fn with(mut self, row: &str) -> Self {
        self.add(row);
        self
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// The hours go on past 24 for a run that began before midnight.
fn clock_text(second: i32) -> String {
    format!(
        "{:02}:{:02}:{:02}",
        second / 3600,
        second / 60 % 60,
        second % 60
    )
}

/// The feed of the lines as they run now, with any diversions, for a year from the world's date.
pub fn collect_feed(world: &World) -> Result<Feed, InputError> {
    let city = world.city();
    let network = &world.simulation().transit.network;
    if network.running_lines().is_empty() {
        return Err(InputError(
            "the city has no lines of transit; the verb \"line bus\" draws one".into(),
        ));
    }
    let projection = SiteProjection::new(&city.recipe.parameters);
    projection.check_fits(city)?;
    let lat_lon = |point: Vec2| {
        let [longitude, latitude] = projection.lon_lat(point);
        format!("{latitude:.7},{longitude:.7}")
    };
    let mut stops = Table::new("stops.txt", "stop_id,stop_name,stop_lat,stop_lon");
    for (id, stop) in network.served_stops() {
        stops.add(&format!(
            "{},{},{}",
            id.0,
            quoted(&stop.name),
            lat_lon(stop.position.truncate())
        ));
    }
    let mut shapes = Table::new(
        "shapes.txt",
        "shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence",
    );
    for route in 0..network.routes.len() {
        for (sequence, point) in network.whole_shape(city, route).into_iter().enumerate() {
            shapes.add(&format!("{route},{},{sequence}", lat_lon(point)));
        }
    }
    let routes = route_table(network);
    let [trips, stop_times] = trip_tables(network);
    let summary = FeedSummary {
        routes: routes.row_count,
        stops: stops.row_count,
        trips: trips.row_count,
    };
    let tables = agency_tables(world)
        .into_iter()
        .chain([stops, routes, trips, stop_times, shapes]);
    Ok(Feed {
        files: tables
            .map(|table| (table.name, table.text.into_bytes()))
            .collect(),
        summary,
    })
}

/// The zone whose time is nearest to the site's mean solar time. The signs of these names are the
/// reverse of the usual ones.
fn time_zone(city: &City) -> String {
    format!(
        "Etc/GMT{:+}",
        -(city.recipe.parameters.longitude_deg / 15.0).round() as i32
    )
}

/// Who runs the lines, and on which days.
fn agency_tables(world: &World) -> [Table; 3] {
    let first_day = world.simulation().clock.date();
    let [start, end] =
        [first_day, first_day + Months::new(12)].map(|day| day.to_string().replace('-', ""));
    let version = quoted(&format!(
        "Isolario {}, {}",
        env!("CARGO_PKG_VERSION"),
        world.digest()
    ));
    [
        Table::new("agency.txt", "agency_id,agency_name,agency_url,agency_timezone,agency_lang")
            .with(&format!("city,City Transit,{AGENCY_URL},{},en", time_zone(world.city()))),
        Table::new("calendar.txt", "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date")
            .with(&format!("{SERVICE_ID},1,1,1,1,1,1,1,{start},{end}")),
        Table::new("feed_info.txt", "feed_publisher_name,feed_publisher_url,feed_lang,feed_start_date,feed_end_date,feed_version")
            .with(&format!("Isolario,{AGENCY_URL},en,{start},{end},{version}")),
    ]
}

fn route_table(network: &TransitNetwork) -> Table {
    let mut routes = Table::new(
        "routes.txt",
        "route_id,agency_id,route_short_name,route_type,route_color,route_text_color",
    );
    for index in network.running_lines() {
        let line = &network.lines[index];
        let route_type = match line.cabin {
            CabinKind::Train => 1,
            CabinKind::Bus(_) => 3,
            CabinKind::Ferry => 4,
        };
        let [red, green, blue] = line.color;
        routes.add(&format!(
            "{0},city,{0},{route_type},{red:02X}{green:02X}{blue:02X},FFFFFF",
            line.short_name
        ));
    }
    routes
}

/// A day's runs, and their times at each stop.
fn trip_tables(network: &TransitNetwork) -> [Table; 2] {
    let mut trips = Table::new(
        "trips.txt",
        "route_id,service_id,trip_id,trip_headsign,direction_id,shape_id",
    );
    let mut stop_times = Table::new(
        "stop_times.txt",
        "trip_id,arrival_time,departure_time,stop_id,stop_sequence",
    );
    for (index, route) in network
        .routes
        .iter()
        .enumerate()
        .filter(|(_, route)| route.is_running())
    {
        let line = &network.lines[route.line].short_name;
        let headsign = quoted(&network.terminus(route).name);
        for &start_s in route.timetable.departures_s() {
            let trip = format!("{index}-{start_s}");
            trips.add(&format!(
                "{line},{SERVICE_ID},{trip},{headsign},{},{index}",
                index % 2
            ));
            for (sequence, call) in route.served_calls() {
                let [arrival, departure] = [call.arrival_offset_s, call.offset_s]
                    .map(|offset_s| clock_text(start_s + offset_s));
                stop_times.add(&format!(
                    "{trip},{arrival},{departure},{},{sequence}",
                    call.stop.0
                ));
            }
        }
    }
    [trips, stop_times]
}
