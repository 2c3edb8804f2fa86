//! Who knows of what has happened. Those who were there know, and they tell their acquaintances on
//! meeting them. An event is named by the number of its record in the log of causes.

use super::{Activity, Residents};
use serde::Serialize;

/// Only the latest few events are talked about.
const TOPICS: usize = 8;

#[derive(Clone, Default, Serialize)]
pub struct News {
    /// The record of each event that is being talked about.
    pub topics: [Option<u32>; TOPICS],
    /// By resident. It is empty until there is news.
    pub knowledge: Vec<Knowledge>,
}

/// What one resident knows, with a bit for each topic.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Knowledge {
    pub known: u8,
    pub witnessed: u8,
}

/// How far the news of one event has spread among the residents.
pub struct NewsReach {
    /// How many were there.
    pub witnesses: usize,
    /// How many know of it, the witnesses included.
    pub informed: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Awareness {
    WasThere,
    WasTold,
}

impl News {
    /// The bit that stands for an event in everyone's knowledge; 0 if it is not a topic.
    fn topic_bit(&self, record: u32) -> u8 {
        self.topics
            .iter()
            .position(|&topic| topic == Some(record))
            .map_or(0, |index| 1 << index)
    }

    /// How someone came to know of an event, if they do.
    pub fn awareness(&self, person: u32, record: u32) -> Option<Awareness> {
        let knowledge = self.knowledge.get(person as usize)?;
        let bit = self.topic_bit(record);
        if (knowledge.known & bit) == 0 {
            None
        } else if (knowledge.witnessed & bit) == 0 {
            Some(Awareness::WasTold)
        } else {
            Some(Awareness::WasThere)
        }
    }

    /// How many residents witnessed an event, and how many know of it.
    pub fn count_witnesses_and_informed(&self, record: u32) -> NewsReach {
        let bit = self.topic_bit(record);
        let count = |topics_of: fn(&Knowledge) -> u8| {
            self.knowledge
                .iter()
                .filter(|knowledge| (topics_of(knowledge) & bit) != 0)
                .count()
        };
        NewsReach {
            witnesses: count(|knowledge| knowledge.witnessed),
            informed: count(|knowledge| knowledge.known),
        }
    }

    /// A bit for each topic that someone knows of. Visitors know of none.
    fn topics_known_to(&self, person: u32) -> u8 {
        self.knowledge
            .get(person as usize)
            .map_or(0, |knowledge| knowledge.known)
    }

    pub fn has_anything_to_tell(&self, person: u32) -> bool {
        self.topics_known_to(person) != 0
    }

    /// Lets the listener know all that the teller does.
    pub fn tell(&mut self, teller: u32, listener: u32) {
        self.knowledge[listener as usize].known |= self.topics_known_to(teller);
    }

    /// Lets someone hear of an event, unless they are a visitor.
    pub fn tell_of(&mut self, person: u32, record: u32) {
        let bit = self.topic_bit(record);
        if let Some(knowledge) = self.knowledge.get_mut(person as usize) {
            knowledge.known |= bit;
        }
    }

    /// Notes that someone was at an event, unless they are a visitor.
    pub fn add_witness(&mut self, person: u32, record: u32) {
        let bit = self.topic_bit(record);
        if let Some(knowledge) = self.knowledge.get_mut(person as usize) {
            knowledge.known |= bit;
            knowledge.witnessed |= bit;
        }
    }
}

impl Residents {
    /// Makes an event a topic that nobody yet knows of, in place of the oldest.
    pub fn add_topic(&mut self, record: u32) {
        let news = &mut self.whereabouts.news;
        let oldest = (0..TOPICS)
            .min_by_key(|&index| news.topics[index])
            .unwrap_or_default();
        news.knowledge
            .resize(self.whereabouts.activities.len(), Knowledge::default());
        for knowledge in &mut news.knowledge {
            knowledge.known &= !(1 << oldest);
            knowledge.witnessed &= !(1 << oldest);
        }
        news.topics[oldest] = Some(record);
    }

    /// Lets a resident tell their news to those of their household who are at home with them, or to
    /// the workmates who are at work with them.
    pub(super) fn share_news_indoors(&mut self, teller: u32) {
        if !self.whereabouts.news.has_anything_to_tell(teller) {
            return;
        }
        let activity = self.activity(teller);
        let whereabouts = &mut self.whereabouts;
        let tell_if_present = |listener: u32| {
            if whereabouts.activities[listener as usize] == activity {
                whereabouts.news.tell(teller, listener);
            }
        };
        match activity {
            Activity::Home => self.register.housemates(teller).for_each(tell_if_present),
            Activity::Work => self.register.workmates(teller).for_each(tell_if_present),
            _ => {}
        }
    }
}
