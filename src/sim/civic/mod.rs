//! Civic life. An action changes a rule or a thing, particular people respond, and the numbers follow.
//!
//! | Word | Meaning |
//! |---|---|
//! | happening | Something that befalls one person, such as a minute without water |
//! | pressure | A ward's mood, order, trade or health, read hourly from the happenings in it |
//! | principal | One of some forty residents who hold posts, want things and gossip |
//! | envoy | Someone on a mission to a door: with a petition, an opinion or news |

mod cast;
mod conduct;
mod envoys;
mod gossip;
mod happenings;
mod petitions;
mod posts;
mod routine;
mod venues;
mod wards;

pub use cast::{Cast, Principal, Relation, Tie};
pub use conduct::{Exposure, Situation};
pub use envoys::{Envoy, Mission};
pub use happenings::{Circumstance, Happening, HourlyTally, Incidence, Pressure, Reckoning};
pub use petitions::{Petition, PetitionStage, Plea};
pub use venues::refuge_near;
pub use wards::{
    Influence, NEUTRAL_LEVEL, Opinion, Ward, people_by_ward, ward_of_building, ward_of_resident,
};

use crate::city::City;
use serde::Serialize;
use std::collections::BTreeMap;

/// An outing that someone gives up for the curfew would have lasted this long.
pub const OUTING_MINUTES: usize = 10;

#[derive(Clone, Default, Serialize)]
pub struct Civic {
    /// One for each of the city's districts.
    pub wards: Vec<Ward>,
    pub tally: HourlyTally,
    /// The round that is under way, and the last whole one.
    pub this_minute: MinuteCount,
    pub last_minute: MinuteCount,
    /// For each of the latest minutes, from this one back, the outings given up for the curfew.
    pub outings_forgone: [u32; OUTING_MINUTES],
    /// By person.
    pub envoys: BTreeMap<u32, Envoy>,
    /// The open ones and the latest others, from the earliest.
    pub petitions: Vec<Petition>,
    pub last_petition_tick: u64,
    /// Who has spoken out about which topic, as a person and a record.
    pub voiced: Vec<(u32, u32)>,
    /// The index of the building that is the storm refuge.
    pub refuge: Option<u32>,
    /// Those who have thought of going there in this tick.
    pub seeking_refuge: Vec<u32>,
    /// The records with lower numbers than this have gone to the post.
    pub posted_below: u32,
    /// The numbers of the first records of yesterday and of today.
    pub first_records: [u32; 2],
}

/// What one round of the residents has found.
#[derive(Clone, Copy, Default, Serialize)]
pub struct MinuteCount {
    /// Under rationing: those at home, and what they drew. Two rations are the usual amount.
    pub at_home: u32,
    pub rations_drawn: u32,
    pub out_late: u32,
}

impl MinuteCount {
    /// The water that was drawn, over the usual amount.
    pub fn water_demand(self) -> f32 {
        match self.at_home {
            0 => 1.0,
            count => self.rations_drawn as f32 / (2.0 * count as f32),
        }
    }
}

impl Civic {
    /// A city in which nothing has happened yet.
    pub fn new(city: &City) -> Self {
        Self {
            wards: vec![Ward::default(); city.districts.len()],
            ..Self::default()
        }
    }

    /// How many people are outdoors, of the `usual` count: less those who stay in for the curfew, and
    /// with those who are between one late pub and the next.
    pub fn people_outdoors(&self, usual: usize) -> usize {
        const OUT_LATE_PER_WALKER: usize = 20;
        let forgone: usize = self
            .outings_forgone
            .iter()
            .map(|&count| count as usize)
            .sum();
        (usual + (self.last_minute.out_late as usize / OUT_LATE_PER_WALKER).min(usual))
            .saturating_sub(forgone)
    }
}
