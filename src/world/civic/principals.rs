//! The rows that civic life adds to the dossiers of people and buildings.

use crate::base::id::ThingId;
use crate::base::text::capitalised;
use crate::sim::civic::{Mission, Plea, Principal, Relation};
use crate::world::World;
use crate::world::subjects::Fact;

impl World {
    /// A principal's post, want and ties.
    pub(crate) fn principal_facts(&self, principal: &Principal) -> Vec<Fact> {
        let want = principal.post.want;
        let wish = if want.is_in_favour {
            capitalised(&self.plea_text(Plea::Enact(want.ordinance)))
        } else {
            format!("No {}", want.ordinance.wording().title.to_lowercase())
        };
        let post = format!(
            "{}, at {}",
            principal.post.title,
            self.venue_name(principal.workplace)
        );
        let ties = principal.ties.iter().map(|tie| {
            let label = match tie.relation {
                Relation::Cousin => "Cousin",
                Relation::Friend => "Friend",
                Relation::Creditor => "Owes",
                Relation::Debtor => "Is owed by",
                Relation::Rival => "Rival",
            };
            Fact::about_person(
                label,
                self.resident_name(tie.person),
                ThingId::person(tie.person),
            )
        });
        [Fact::new("Post", post), Fact::new("Wants", wish)]
            .into_iter()
            .chain(ties)
            .collect()
    }

    /// Says what an envoy is about, as a sentence with no full stop.
    pub(crate) fn mission_text(&self, person: u32) -> Option<String> {
        let civic = &self.simulation.civic;
        let plea_of = |number: u32| {
            let petition = civic
                .petitions
                .iter()
                .find(|petition| petition.number == number)?;
            Some(self.plea_text(petition.plea))
        };
        Some(match civic.envoys.get(&person)?.mission {
            Mission::Plead(number) => format!("They mean to ask for {}", plea_of(number)?),
            Mission::Oppose(number) => format!("They mean to speak against {}", plea_of(number)?),
            Mission::Voice {
                record, is_pleased, ..
            } => {
                let topic = self.topic_name(self.simulation.causes.get(record)?.event)?;
                format!(
                    "They mean to {} {topic}",
                    if is_pleased { "praise" } else { "complain of" }
                )
            }
            Mission::CallOn(host) => format!("They have news for {}", self.titled_name(host)),
            Mission::TakeRefuge => "They seek refuge from the storm".into(),
        })
    }

    /// What the building with an index is to civic life, and which principals are in it.
    pub(in crate::world) fn venue_facts(&self, building: usize) -> Vec<Fact> {
        let simulation = &self.simulation;
        let cast = simulation.cast(&self.city);
        let roles = [
            (cast.venues.hall == Some(building)).then(|| "The council".into()),
            (cast.venues.newspaper == Some(building)).then(|| self.newspaper_name()),
            cast.venues
                .pub_in(building)
                .map(|public_house| format!("{}, where the ward talks", public_house.name)),
            (simulation.civic.refuge == Some(building as u32)).then(|| "The storm refuge".into()),
        ];
        let present = cast.principals.iter().filter(|principal| {
            simulation.residents.current_building(principal.person) == Some(building)
        });
        let names = Vec::from_iter(present.map(|principal| self.titled_name(principal.person)));
        let mut facts = Vec::from_iter(
            roles
                .into_iter()
                .flatten()
                .map(|role| Fact::new("Home of", role)),
        );
        facts.extend(
            (!names.is_empty()).then(|| Fact::new("Among them", capitalised(&names.join(", ")))),
        );
        facts
    }
}
