//! What a dossier says of a builder's lot.

use super::World;
use super::subjects::Fact;
use crate::base::text::with_commas;
use crate::city::{LotCondition, LotId, Service, Zone};
use crate::game::IncidentKind;

impl World {
    /// The price of a square metre under the building with an index. Where a mayor has built, it
    /// follows the last survey.
    pub(crate) fn land_price_per_m2(&self, index: usize) -> u32 {
        let lot = self
            .city
            .lot_of_building(index)
            .filter(|&id| !self.city.lots[id].is_inherited);
        match self.game().zip(lot) {
            Some((game, id)) => game.lots[id.index()].reading.price_per_m2(),
            None => self.city.buildings[index].land_price_per_m2(),
        }
    }

    /// A lot's zone and level, any trouble there, and what keeps it from growing.
    pub(crate) fn lot_facts(&self, id: LotId) -> Vec<Fact> {
        let Some(game) = self.game() else {
            return Vec::new();
        };
        let lot = &self.city.lots[id];
        let mut facts = Vec::new();
        if let Some(kind) = lot.works() {
            let unit = if kind.traits().service == Service::Trade {
                "jobs in trade"
            } else {
                "people"
            };
            facts.push(Fact::new(
                "Serves",
                format!("Up to {} {unit}", with_commas(lot.places.into())),
            ));
        }
        let Some(zone) = lot.zone() else {
            return facts;
        };
        let state = match lot.condition {
            LotCondition::Vacant => "vacant".into(),
            LotCondition::Rising => format!("rising to level {}", lot.level),
            LotCondition::Standing => format!("level {} of {}", lot.level, zone.top_level()),
            LotCondition::Abandoned => "abandoned".into(),
            LotCondition::Rubble => "burnt down".into(),
        };
        facts.push(Fact::new("Zone", format!("For {}, {state}", zone.name())));
        if lot.is_in_use() && zone != Zone::Homes {
            facts.push(Fact::new("Room for", format!("{} jobs", lot.places)));
        }
        for incident in game.incidents.iter().filter(|incident| incident.lot == id) {
            let trouble = match incident.kind {
                IncidentKind::Fire => "On fire",
                IncidentKind::Crime => "It has called the police",
                IncidentKind::Illness => "It has called an ambulance",
                IncidentKind::Refuse => "Its bins are full",
            };
            facts.push(Fact::new("Trouble", trouble.into()));
        }
        facts.extend(
            match (
                game.cause_of_decline(&self.city, id),
                game.shut_gate(&self.city, id),
            ) {
                _ if lot.condition == LotCondition::Rising => None,
                (Some(cause), _) => Some(Fact::new("Declining", cause.explanation().into())),
                (None, Some(gate)) => Some(Fact::new("Held back", gate.explanation().into())),
                (None, None) if lot.level < zone.top_level() => {
                    Some(Fact::new("Growing", "Nothing holds it back.".into()))
                }
                (None, None) => None,
            },
        );
        facts
    }
}
