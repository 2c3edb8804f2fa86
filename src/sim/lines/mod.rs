//! Trains, ferries and boats. Each runs to a timetable along a fixed line, so none has any state.

mod railway;
mod service;
mod waterways;

pub use service::{CARRIAGE_LENGTH_M, LineVehicle, LineVehicleKind};

use crate::city::City;
use service::LineService;
use waterways::River;

/// Every timetabled service of a city.
pub struct Lines(Vec<LineService>);

impl Lines {
    /// Lays out the trains, and then the ferry and the boats of each river.
    pub fn new(city: &City) -> Self {
        let mut services = railway::train_services(city);
        let has_rivers = city.terrain.is_island();
        for river in [River::West, River::East]
            .into_iter()
            .filter(|_| has_rivers)
        {
            let fairway = waterways::fairway(city, river);
            services.extend(waterways::ferry_service(city, river, &fairway));
            services.extend(waterways::boat_services(&fairway));
        }
        Self(services)
    }

    /// Where every carriage and vessel is, `time_s` into the timetable.
    pub fn vehicles_at(&self, time_s: f64) -> impl Iterator<Item = LineVehicle> + '_ {
        self.0
            .iter()
            .zip(0..)
            .flat_map(move |(service, number)| service.vehicles_at(time_s, number))
    }
}
