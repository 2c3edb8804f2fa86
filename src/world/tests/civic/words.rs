//! The newspaper and the principals say only what is so, on random histories. What is so is taken
//! from a diary of what was done, and not from the code that chose the words.

use super::{act, run_minutes, town_with};
use crate::base::random::{Rng, Seed};
use crate::city::RoadId;
use crate::sim::causes::Event;
use crate::sim::civic::Plea;
use crate::sim::interventions::Intervention;
use crate::sim::ordinances::Ordinance;
use crate::sim::utilities::Utility;
use crate::world::civic::Claim;
use crate::world::{Command, World};
use std::collections::BTreeSet;
use std::mem::discriminant;

#[derive(Default)]
struct Diary {
    in_force: BTreeSet<Ordinance>,
    closed: BTreeSet<RoadId>,
    cut: BTreeSet<(Utility, RoadId)>,
    has_refuge: bool,
    storm_until_tick: u64,
    /// Every event that has been brought about.
    done: BTreeSet<Event>,
    /// The records before this one were written before the date was last moved on by a month.
    first_recent_record: u32,
}

/// Whether the bit of an event's topic is set in what someone knows.
fn knows(world: &World, person: u32, record: u32) -> bool {
    let news = &world.simulation.residents.whereabouts.news;
    let topic = news.topics.iter().position(|&topic| topic == Some(record));
    topic.is_some_and(|topic| news.knowledge[person as usize].known >> topic & 1 == 1)
}

impl Diary {
    fn do_something(&mut self, world: &mut World, rng: &mut Rng) {
        if rng.chance(0.06) {
            let date = world.simulation.clock.date() + chrono::Days::new(30);
            world.apply(Command::SetDate(date));
            self.first_recent_record = world.simulation.causes.written;
        }
        let roads = Vec::from_iter(world.city.streets.roads.ids());
        let ordinance = rng.pick(&Ordinance::ALL);
        let utility = rng.pick(&Utility::ALL);
        let intervention = match (rng.index_below(10), world.simulation.waiting_petition(None)) {
            (0..3, Some(petition)) if petition.plea.want().is_some() => {
                let is_granted = rng.chance(0.5);
                match petition.plea {
                    Plea::Enact(ordinance) if is_granted => {
                        self.note(Intervention::Enact(ordinance), 0)
                    }
                    Plea::Repeal(ordinance) if is_granted => {
                        self.note(Intervention::Repeal(ordinance), 0)
                    }
                    plea => drop(self.done.insert(Event::Refused(plea))),
                }
                Intervention::Answer {
                    petition: None,
                    is_granted,
                }
            }
            (0..4, _) if self.in_force.contains(&ordinance) => Intervention::Repeal(ordinance),
            (0..4, _) => Intervention::Enact(ordinance),
            (4..7, _) => {
                Intervention::Cut(utility, super::main_serving(world, utility, rng.fraction()))
            }
            (7, _) => self
                .closed
                .first()
                .map_or(Intervention::Close(rng.pick(&roads)), |&road| {
                    Intervention::Reopen(road)
                }),
            (8, _) => Intervention::Storm {
                minutes: 1 + rng.index_below(8) as u16,
            },
            _ => Intervention::Refuge {
                near: (!self.has_refuge).then_some(glam::Vec2::ZERO),
            },
        };
        self.note(intervention, world.tick());
        act(world, intervention);
    }

    fn note(&mut self, intervention: Intervention, tick: u64) {
        let event = match intervention {
            Intervention::Enact(ordinance) => self
                .in_force
                .insert(ordinance)
                .then_some(Event::Enacted(ordinance)),
            Intervention::Repeal(ordinance) => self
                .in_force
                .remove(&ordinance)
                .then_some(Event::Repealed(ordinance)),
            Intervention::Cut(utility, road) => self
                .cut
                .insert((utility, road))
                .then_some(Event::Cut(utility, road)),
            Intervention::Close(road) => self.closed.insert(road).then_some(Event::Closed(road)),
            Intervention::Reopen(road) => {
                self.closed.remove(&road).then_some(Event::Reopened(road))
            }
            Intervention::Storm { minutes } => {
                self.storm_until_tick = tick + 600 * u64::from(minutes);
                Some(Event::StormCalled)
            }
            Intervention::Refuge { near } => {
                self.has_refuge = near.is_some();
                None
            }
            _ => None,
        };
        self.done.extend(event);
    }

    fn has_cut(&self, utility: Utility) -> bool {
        self.cut.iter().any(|&(cut, _)| cut == utility)
    }

    /// Whether the diary bears out a fragment and its words.
    fn bears_out(&self, world: &World, claim: Claim, text: &str) -> bool {
        let is_stormy = world.tick() < self.storm_until_tick;
        let was_done = |event: Event| {
            self.done.contains(&event)
                || matches!(event, Event::RefugeOpened(_) | Event::Ignored(_))
        };
        let is_in_effect = |event: Event| match event {
            Event::Enacted(ordinance) => self.in_force.contains(&ordinance),
            Event::Repealed(ordinance) => !self.in_force.contains(&ordinance),
            Event::Closed(road) => self.closed.contains(&road),
            _ => true,
        };
        let wards = &world.simulation.civic.wards;
        match claim {
            Claim::Law {
                ordinance,
                is_in_force,
            } => self.in_force.contains(&ordinance) == is_in_force,
            Claim::NoOrdinances => self.in_force.is_empty(),
            Claim::Reported(record) => {
                let editor = world
                    .simulation
                    .cast(&world.city)
                    .editor()
                    .map(|editor| editor.person);
                let is_of_earlier_hour =
                    record.second / 3600 != world.simulation.clock.second_of_day() / 3600;
                was_done(record.event)
                    && is_in_effect(record.event)
                    && record.number >= self.first_recent_record
                    && (is_of_earlier_hour
                        || editor.is_some_and(|editor| knows(world, editor, record.number)))
            }
            Claim::Knows { person, record, .. } => {
                was_done(record.event)
                    && is_in_effect(record.event)
                    && knows(world, person, record.number)
            }
            Claim::KnowsNothing(person) => {
                let knowledge = &world.simulation.residents.whereabouts.news.knowledge;
                knowledge
                    .get(person as usize)
                    .is_none_or(|knowledge| knowledge.known == 0)
            }
            Claim::Outage {
                utility,
                road,
                buildings,
            } => {
                let mains = &world.simulation.utilities.mains;
                let first_cut = |main: RoadId| {
                    mains
                        .upstream(&world.city, utility, main)
                        .find(|&main| self.cut.contains(&(utility, main)))
                };
                let count = mains
                    .served_by
                    .iter()
                    .filter(|&&main| first_cut(main) == Some(road))
                    .count();
                count == buildings
                    && text
                        .replace(',', "")
                        .starts_with(&format!("{count} building"))
            }
            Claim::Lacks { utility, .. } => {
                text.contains(utility.name())
                    && (self.has_cut(utility)
                        || (utility == Utility::Water
                            && self.in_force.contains(&Ordinance::WaterRationing)))
            }
            Claim::Overdrawn { .. } => self.in_force.contains(&Ordinance::WaterRationing),
            Claim::Closed(road) => self.closed.contains(&road),
            Claim::Flood { .. } => is_stormy && self.has_cut(Utility::Drains),
            Claim::Storm => is_stormy,
            Claim::Weather(_) => !is_stormy,
            Claim::Refuge { sheltering, .. } => self.has_refuge && (is_stormy || sheltering == 0),
            Claim::Market { .. } => false,
            Claim::Swayed {
                ward, influence, ..
            } => influence.origin.is_none_or(was_done) && text.contains(world.ward_name(ward)),
            Claim::Support { ward, is_high } => {
                let ward = &wards[usize::from(ward)];
                ward.support != 0.5 && (ward.support > 0.5) == is_high
            }
            Claim::Voiced { opinion, .. } => {
                let venues = &world.simulation.cast(&world.city).venues;
                let door = opinion.door as usize;
                (venues.newspaper == Some(door) || venues.pub_in(door).is_some())
                    && opinion.record >= self.first_recent_record
                    && was_done(world.simulation.causes.get(opinion.record).unwrap().event)
            }
            Claim::Petitioning(petition) => world
                .simulation
                .civic
                .envoys
                .contains_key(&petition.petitioner),
            Claim::Tied { person, tie } => {
                let other = world
                    .simulation
                    .cast(&world.city)
                    .principal(tie.person)
                    .unwrap();
                other.ties.iter().any(|back| back.person == person)
                    && text.contains(&world.resident_name(tie.person))
            }
            Claim::Bustle { vehicles, .. } => {
                world.simulation.traffic.vehicles().count() == vehicles
            }
        }
    }
}

#[test]
fn on_random_histories_no_fragment_is_used_whose_condition_fails() {
    let mut kinds_used = Vec::new();
    for seed in 0..4 {
        let time = ["09:20", "20:30", "23:30", "12:10"][seed as usize];
        let mut world = town_with(
            seed,
            time,
            &[("cars", "10"), ("people", "60"), ("scale", "0.06")],
        );
        let rng = &mut Seed::from_text("history").stream("deeds").rng(seed.into());
        let mut diary = Diary::default();
        for _ in 0..24 {
            let stories = world.newspaper().unwrap().stories.into_iter();
            let printed =
                stories.map(|story| (story.claim, format!("{}. {}", story.headline, story.text)));
            let principals = &world.simulation.cast(&world.city).principals;
            for (claim, text) in printed.chain(
                principals
                    .iter()
                    .flat_map(|principal| world.remarks_of(principal)),
            ) {
                assert!(
                    diary.bears_out(&world, claim, &text),
                    "seed {seed}: {text} ({claim:?})"
                );
                assert!(
                    text.ends_with('.')
                        && !text.contains("  ")
                        && !text.starts_with(char::is_lowercase),
                    "{text}"
                );
                if !kinds_used.contains(&discriminant(&claim)) {
                    kinds_used.push(discriminant(&claim));
                }
            }
            diary.do_something(&mut world, rng);
            run_minutes(&mut world, 1 + rng.index_below(6) as u64);
            world.run_ticks(13);
        }
    }
    assert!(kinds_used.len() >= 16, "{}", kinds_used.len());
}
