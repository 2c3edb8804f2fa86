//! What each line of a script comes to: which road, signal or park it takes, or why it changes nothing.

use super::commands::{Entry, Origin};
use super::{Command, World};
use crate::city::RoadId;
use crate::player::STEPS_PER_SECOND;
use crate::sim::interventions::Intervention;
use crate::sim::market;
use crate::sim::utilities::{Crew, Utility};

enum Outcome {
    /// It does just what it says.
    Plain,
    /// What it does, with the thing that its place led to.
    Takes(String),
    /// Why it changes nothing.
    Idle(String),
}

impl Outcome {
    fn idle_if(is_idle: bool, reason: &str) -> Self {
        if is_idle {
            Self::Idle(reason.into())
        } else {
            Self::Plain
        }
    }
}

fn name(entry: &Entry) -> String {
    match entry.origin {
        Origin::Line(number) => format!("line {number}"),
        _ => format!(
            "the saved script's line for {:.1} s",
            entry.step as f64 / f64::from(STEPS_PER_SECOND)
        ),
    }
}

impl World {
    /// From now on `listener` gets a sentence about each line of a script that names a place or changes nothing.
    pub(crate) fn report_script_to(&mut self, listener: fn(&str)) {
        self.script_listener = Some(listener);
    }

    /// For the end of a run: says which lines of its script it never came to.
    pub(crate) fn report_lines_to_come(&self) {
        let Some(listener) = self.script_listener else {
            return;
        };
        let to_come = &self.log.entries[self.log.played..];
        let mut lines = to_come
            .iter()
            .filter(|entry| matches!(entry.origin, Origin::Line(_)));
        let Some(first) = lines.next() else { return };
        let rest = match lines.count() {
            0 => String::new(),
            later => format!(", and before {later} more"),
        };
        let end_s = self.seconds(0.0);
        listener(&format!(
            "{} changes nothing yet: this run ends before it, at {end_s:.1} s{rest}",
            name(first)
        ));
    }

    /// To be called just before the entry is obeyed. `has_player` counts one who enters later at this step.
    pub(super) fn report_outcome(&self, entry: Entry, has_player: bool) {
        let Some(listener) = self.script_listener.filter(|_| entry.is_scripted()) else {
            return;
        };
        match self.outcome(entry.command, has_player) {
            Outcome::Plain => {}
            Outcome::Takes(deed) => listener(&format!("{} {deed}", name(&entry))),
            Outcome::Idle(reason) => {
                listener(&format!("{} changes nothing: {reason}", name(&entry)))
            }
        }
    }

    fn outcome(&self, command: Command, has_player: bool) -> Outcome {
        let simulation = &self.simulation;
        let moment = simulation.moment();
        match command {
            Command::Intervene(intervention) => self.outcome_of_intervention(intervention),
            Command::Steer(_) if !has_player => {
                Outcome::Idle("there is nobody to steer until an \"enter\" line".into())
            }
            Command::Steer(controls) => Outcome::idle_if(
                controls == self.controls,
                "the controls are held like that already",
            ),
            Command::SetTime { second } => {
                Outcome::idle_if(second == moment.second, "it is that time already")
            }
            Command::SetDate(date) => {
                Outcome::idle_if(date == moment.date, "it is that date already")
            }
            Command::SetWeather(weather) => {
                let coming = simulation
                    .storm
                    .map_or(moment.weather, |storm| storm.weather_before);
                Outcome::idle_if(
                    weather == moment.weather && weather == coming,
                    "that is the weather already",
                )
            }
            Command::SetCrowd(_) if self.city.recipe.people.is_some() => {
                Outcome::Idle("the recipe holds the number of people".into())
            }
            Command::SetCrowd(multiple) => Outcome::idle_if(
                multiple == simulation.crowd_dial,
                "the crowd is that size already",
            ),
            _ => Outcome::Plain,
        }
    }

    fn outcome_of_intervention(&self, intervention: Intervention) -> Outcome {
        let streets = &self.city.streets;
        let simulation = &self.simulation;
        let is_closed = |road: RoadId| simulation.closures.roads.contains_key(&road);
        let crew = |utility: Utility, road: RoadId| {
            simulation
                .utilities
                .cut_at(utility, road)
                .map(|cut| cut.crew)
        };
        let main = |utility: Utility, road: RoadId| {
            format!(
                "the {} main under {}",
                utility.name(),
                streets.block_name(road)
            )
        };
        match intervention {
            Intervention::Close(road) if is_closed(road) => {
                Outcome::Idle(format!("{} is closed already", streets.block_name(road)))
            }
            Intervention::Close(road) => {
                Outcome::Takes(format!("closes {}", streets.block_name(road)))
            }
            Intervention::Reopen(road) if is_closed(road) => {
                Outcome::Takes(format!("reopens {}", streets.block_name(road)))
            }
            Intervention::Reopen(road) => {
                Outcome::Idle(format!("{} is not closed", streets.block_name(road)))
            }
            Intervention::Cut(utility, road) => match crew(utility, road) {
                None => Outcome::Takes(format!("cuts {}", main(utility, road))),
                Some(_) => Outcome::Idle(format!("{} is cut already", main(utility, road))),
            },
            Intervention::Mend(utility, road) => match crew(utility, road) {
                None => Outcome::Idle(format!("{} is not cut", main(utility, road))),
                Some(Crew::NotCalled) => {
                    Outcome::Takes(format!("calls a crew to {}", main(utility, road)))
                }
                Some(_) => Outcome::Idle(format!(
                    "a crew has been called to {} already",
                    main(utility, road)
                )),
            },
            Intervention::Retime { junction, greens_s } => {
                let present_s = simulation.signals.greens_s(&self.city.network, junction);
                let mut signal = format!("the signal at {}", streets.junction_name(junction));
                if present_s.len() == 2 && greens_s[2] != greens_s[1] {
                    signal += " (of only 2 phases)";
                }
                if present_s
                    .iter()
                    .zip(greens_s)
                    .all(|(&present_s, wanted_s)| present_s == f32::from(wanted_s))
                {
                    Outcome::Idle(format!("{signal} has those greens already"))
                } else {
                    Outcome::Takes(format!("retimes {signal}"))
                }
            }
            Intervention::Market { minutes: 0, .. } => {
                Outcome::idle_if(simulation.market.is_none(), "there is no market to end")
            }
            Intervention::Market { .. } if simulation.storm.is_some() => {
                Outcome::Idle("no market is held in a storm".into())
            }
            Intervention::Market { near, .. } => market::venue(&self.city, near)
                .map_or(Outcome::Plain, |park| {
                    Outcome::Takes(format!("calls a market in {}", park.name))
                }),
            Intervention::Storm { minutes } => Outcome::idle_if(
                minutes == 0 && simulation.storm.is_none(),
                "there is no storm to end",
            ),
        }
    }
}
