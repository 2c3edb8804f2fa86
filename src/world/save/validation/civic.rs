//! Validates the section `civic`.

use crate::base::id::ThingId;
use crate::city::City;
use crate::sim::civic::{MinuteCount, Mission};
use crate::sim::state::CivicState;
use crate::world::save::records::{Damage, require};

/// Far more than any city has.
const MAX_COUNT: u32 = 1 << 28;

pub fn validate_civic(city: &City, raw_tick: u64, state: &CivicState) -> Result<(), Damage> {
    let civic = &state.civic;
    let mut levels = civic.wards.iter().flat_map(|ward| {
        let weights = ward.influences.iter().map(|influence| influence.weight);
        weights
            .chain(ward.pressures)
            .chain([ward.support, ward.resting_mood])
    });
    require(
        civic.wards.len() == city.districts.len()
            && levels.all(|level| (0.0..=1.0).contains(&level)),
        "its wards do not fit its districts",
    )?;
    let enactments = state.ordinances.since_ticks.into_iter().flatten();
    let missions = civic.envoys.values().map(|envoy| envoy.since_tick);
    let petitions = civic.petitions.iter().map(|petition| petition.since_tick);
    let mut ticks = enactments
        .chain(missions)
        .chain(petitions)
        .chain([civic.last_petition_tick]);
    require(
        ticks.all(|tick| tick <= raw_tick),
        "its civic life is ahead of its clock",
    )?;
    let hosts = civic
        .envoys
        .values()
        .filter_map(|envoy| match envoy.mission {
            Mission::CallOn(host) => Some(host),
            _ => None,
        });
    let speakers = civic
        .wards
        .iter()
        .flat_map(|ward| &ward.opinions)
        .map(|opinion| opinion.person);
    let mut people = hosts
        .chain(speakers)
        .chain(civic.petitions.iter().map(|petition| petition.petitioner));
    let MinuteCount {
        at_home,
        rations_drawn,
        out_late,
    } = civic.this_minute;
    require(
        people.all(|person| ThingId::person(person).person_number() == person)
            && [at_home, rations_drawn, out_late, civic.outings_forgone[0]]
                .iter()
                .all(|&count| count < MAX_COUNT),
        "its civic life counts people who are not there",
    )
}
