//! The member `civic` of what `simulate --json` prints.

use crate::base::id::ThingId;
use crate::sim::civic::{Pressure, Principal, people_by_ward};
use crate::world::World;
use serde_json::{Map, Value, json};

/// The ordinances, the pressures on the city and on each ward, and what is being asked and said.
pub fn civic_report(world: &World) -> Value {
    let simulation = world.simulation();
    let civic = &simulation.civic;
    let people = people_by_ward(world.city(), &simulation.residents.register);
    let citywide = by_pressure(|pressure| {
        let levels = civic.wards.iter().map(|ward| ward.level(pressure));
        let weights = people.iter().map(|&count| count.max(1) as f32);
        let total: f32 = levels
            .zip(weights.clone())
            .map(|(level, weight)| level * weight)
            .sum();
        rounded(total / weights.sum::<f32>())
    });
    let wards = civic.wards.iter().zip(0..).map(|(ward, index)| {
        json!({
            "name": world.ward_name(index),
            "support": rounded(ward.support),
            "pressures": by_pressure(|pressure| rounded(ward.level(pressure))),
            "why": by_pressure(|pressure| {
                let chain = world.explain_pressure(index, pressure);
                chain.iter().map(|statement| world.statement_text(statement)).collect()
            }),
        })
    });
    let petitions = civic.petitions.iter().map(|petition| {
        json!({ "number": petition.number, "stage": petition.stage, "text": world.petition_text(petition) })
    });
    let principals = &simulation.cast(world.city()).principals;
    json!({
        "ordinances": Vec::from_iter(simulation.law.in_force()),
        "pressures": citywide,
        "wards": Vec::from_iter(wards),
        "petitions": Vec::from_iter(petitions),
        "principals": Vec::from_iter(principals.iter().map(|principal| principal_report(world, principal))),
        "newspaper": world.newspaper(),
    })
}

fn principal_report(world: &World, principal: &Principal) -> Value {
    let remarks = world
        .remarks_of(principal)
        .into_iter()
        .map(|(_, remark)| remark);
    json!({
        "id": ThingId::person(principal.person).0,
        "name": world.resident_name(principal.person),
        "post": principal.post.title,
        "says": Vec::from_iter(remarks),
    })
}

fn by_pressure(value_of: impl Fn(Pressure) -> Value) -> Map<String, Value> {
    let members =
        Pressure::ALL.map(|pressure| (pressure.name().to_lowercase(), value_of(pressure)));
    members.into_iter().collect()
}

/// A level to three decimals.
fn rounded(level: f32) -> Value {
    ((1000.0 * f64::from(level)).round() / 1000.0).into()
}
