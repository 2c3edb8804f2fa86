//! Who knows of what has happened. Those who were there know, and they tell those whom they know, on meeting them.

use super::{Activity, Residents};
use serde::Serialize;

/// Only the latest few events are talked about.
const TOPICS: usize = 8;
/// The two bytes of a resident's knowledge.
const KNOWN: usize = 0;
const SEEN: usize = 1;

#[derive(Clone, Default, Serialize)]
pub struct News {
    /// The number of each event's record in the log of causes.
    pub topics: [Option<u32>; TOPICS],
    /// By resident, a bit for each topic: those that they know of, and those that they were at. Empty until there is news.
    pub knowledge: Vec<[u8; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Awareness {
    WasThere,
    WasTold,
}

impl News {
    fn bit(&self, record: u32) -> u8 {
        self.topics
            .iter()
            .position(|&topic| topic == Some(record))
            .map_or(0, |place| 1 << place)
    }

    pub fn awareness(&self, person: u32, record: u32) -> Option<Awareness> {
        let [known, seen] = self
            .knowledge
            .get(person as usize)?
            .map(|bits| bits & self.bit(record) != 0);
        known.then_some(if seen {
            Awareness::WasThere
        } else {
            Awareness::WasTold
        })
    }

    /// How many were there, and how many know.
    pub fn reach(&self, record: u32) -> [usize; 2] {
        let bit = self.bit(record);
        [SEEN, KNOWN].map(|kind| {
            self.knowledge
                .iter()
                .filter(|own| own[kind] & bit != 0)
                .count()
        })
    }

    /// A bit for each topic.
    pub fn known_to(&self, person: u32) -> u8 {
        self.knowledge
            .get(person as usize)
            .map_or(0, |own| own[KNOWN])
    }

    pub fn tell(&mut self, teller: u32, listener: u32) {
        self.knowledge[listener as usize][KNOWN] |= self.known_to(teller);
    }

    pub fn witness(&mut self, person: u32, record: u32) {
        let bit = self.bit(record);
        self.knowledge
            .get_mut(person as usize)
            .into_iter()
            .flatten()
            .for_each(|bits| *bits |= bit);
    }
}

impl Residents {
    /// Makes an event a topic, in place of the oldest.
    pub fn break_news(&mut self, record: u32) {
        let news = &mut self.whereabouts.news;
        let oldest = (0..TOPICS)
            .min_by_key(|&place| news.topics[place])
            .unwrap_or_default();
        news.knowledge
            .resize(self.whereabouts.activities.len(), [0; 2]);
        news.knowledge
            .iter_mut()
            .flatten()
            .for_each(|bits| *bits &= !(1 << oldest));
        news.topics[oldest] = Some(record);
    }

    /// Households meet at home, and workmates at work.
    pub(super) fn chat_indoors(&mut self, teller: u32) {
        if self.whereabouts.news.known_to(teller) == 0 {
            return;
        }
        let activity = self.activity(teller);
        let register = &self.register;
        let whereabouts = &mut self.whereabouts;
        let tell = |listener: u32| {
            if whereabouts.activities[listener as usize] == activity {
                whereabouts.news.tell(teller, listener);
            }
        };
        match activity {
            Activity::Home => register.household(teller).for_each(tell),
            Activity::Work => register.workmates(teller).for_each(tell),
            _ => {}
        }
    }
}
