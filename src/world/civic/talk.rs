//! What a principal says when they are asked what they know.

use super::claims::Claim;
use super::names::level_word;
use crate::base::random::hashed_fraction;
use crate::base::text::capitalised;
use crate::sim::civic::{Plea, Pressure, Principal, Relation, ward_of_resident};
use crate::sim::residents::Awareness;
use crate::sim::utilities::Utility;
use crate::world::World;

/// Each principal has their own turns of phrase.
const PHRASING_TRAIT: u32 = 140;

impl World {
    /// A principal's remarks, each with the claim that it rests on.
    pub(crate) fn remarks_of(&self, principal: &Principal) -> Vec<(Claim, String)> {
        let true_claims = self
            .candidate_remarks(principal)
            .into_iter()
            .filter(|claim| self.holds(claim));
        true_claims
            .filter_map(|claim| Some((claim, self.remark(principal, claim)?)))
            .collect()
    }

    /// What they might say, true or not.
    fn candidate_remarks(&self, principal: &Principal) -> Vec<Claim> {
        let simulation = &self.simulation;
        let person = principal.person;
        let ward = ward_of_resident(&self.city, &simulation.residents.register, person);
        let mut topics = simulation.residents.whereabouts.news.topics;
        topics.sort_unstable();
        let records = topics
            .into_iter()
            .rev()
            .flatten()
            .filter_map(|number| simulation.causes.get(number));
        let mut claims = Vec::from_iter(records.flat_map(|&record| {
            [Awareness::WasThere, Awareness::WasTold].map(|awareness| Claim::Knows {
                person,
                record,
                awareness,
            })
        }));
        claims.push(Claim::KnowsNothing(person));
        claims.extend(Utility::ALL.map(|utility| Claim::Lacks {
            building: principal.workplace,
            utility,
        }));
        let petitions = simulation
            .civic
            .petitions
            .iter()
            .filter(|petition| petition.petitioner == person);
        claims.extend(petitions.copied().map(Claim::Petitioning));
        let pressure = Pressure::Mood;
        claims.extend(
            self.chief_influence(ward, pressure)
                .map(|influence| Claim::Swayed {
                    ward,
                    pressure,
                    influence,
                }),
        );
        claims.extend([true, false].map(|is_high| Claim::Support { ward, is_high }));
        claims.extend([true, false].map(|is_in_force| Claim::Law {
            ordinance: principal.post.want.ordinance,
            is_in_force,
        }));
        // They speak of another of their ties in each hour.
        let hour = simulation.clock.hour() as usize;
        let tie = principal.ties.iter().cycle().nth(hour);
        claims.extend(tie.map(|&tie| Claim::Tied { person, tie }));
        claims
    }

    fn remark(&self, principal: &Principal, claim: Claim) -> Option<String> {
        let want = principal.post.want;
        let subject = match claim {
            Claim::Knows { record, .. } => record.number as usize,
            _ => 0,
        };
        let own_turn = (6.0 * hashed_fraction(principal.person, PHRASING_TRAIT)) as usize;
        let phrase = |options: &[&'static str]| options[(own_turn + subject) % options.len()];
        Some(match claim {
            Claim::Knows {
                record, awareness, ..
            } => {
                let opening = match awareness {
                    Awareness::WasThere => phrase(&[
                        "I was there for",
                        "I had a front seat for",
                        "I know at first hand of",
                    ]),
                    Awareness::WasTold => phrase(&[
                        "I have heard about",
                        "Word has reached me of",
                        "They tell me of",
                    ]),
                };
                let verdict = match want.opinion_of(record.event) {
                    Some(true) => phrase(&[" And about time.", " Quite right, too.", " Good."]),
                    Some(false) => {
                        phrase(&[" A bad business.", " They will regret it.", " Shameful."])
                    }
                    None => "",
                };
                format!("{opening} {}.{verdict}", self.topic_name(record.event)?)
            }
            Claim::KnowsNothing(_) => phrase(&[
                "I have no gossip for you.",
                "Nobody has brought me any gossip.",
                "I only know what I see for myself.",
            ])
            .into(),
            Claim::Lacks { utility, .. } => format!("We have no {} at work.", utility.name()),
            Claim::Petitioning(petition) => format!(
                "I am asking the council for {}.",
                self.plea_text(petition.plea)
            ),
            Claim::Swayed {
                ward,
                pressure,
                influence,
            } => {
                let level = self.simulation.civic.wards[usize::from(ward)].level(pressure);
                let cause = influence.origin.and_then(|event| self.topic_name(event));
                let cause = cause.map_or_else(String::new, |topic| {
                    format!(", and I put it down to {topic}")
                });
                format!(
                    "The mood in {} is {}{cause}.",
                    self.ward_name(ward),
                    level_word(pressure, level)
                )
            }
            Claim::Support { ward, is_high } => {
                format!(
                    "Most of us in {} are {} the council now.",
                    self.ward_name(ward),
                    if is_high { "behind" } else { "against" }
                )
            }
            Claim::Law {
                ordinance,
                is_in_force,
            } => {
                let noun = ordinance.wording().noun;
                let stance = match (want.is_in_favour, is_in_force) {
                    (true, true) => format!("I am glad that we have {noun}."),
                    (true, false) => format!(
                        "What we need is {}.",
                        self.plea_text(Plea::Enact(ordinance))
                    ),
                    (false, true) => format!("We must be rid of {noun}."),
                    (false, false) => format!("I hope that they never bring in {noun}."),
                };
                format!("{stance} {}", principal.post.motive)
            }
            Claim::Tied { tie, .. } => {
                let other = self.titled_name(tie.person);
                match tie.relation {
                    Relation::Cousin => format!("{} is my cousin, you know.", capitalised(&other)),
                    Relation::Friend => format!("You should ask {other}, who is an old friend."),
                    Relation::Creditor => format!("Between ourselves, I owe {other} money."),
                    Relation::Debtor => format!("If you see {other}, say that I am still owed."),
                    Relation::Rival => format!("Do not believe a word from {other}."),
                }
            }
            _ => return None,
        })
    }
}
