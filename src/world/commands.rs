//! The only way to change a world, and the log of it from which a world is replayed.

use super::World;
use crate::city::{Destination, Pose};
use crate::player::{Controls, Travel};
use crate::recipe::{Moment, Weather};
use crate::sim::environment::clock::Clock;
use crate::sim::environment::weather::Conditions;
use crate::sim::interventions::Intervention;
use crate::sim::traffic::Driving;
use chrono::NaiveDate;

/// The most that [`Command::SetCrowd`] may multiply by.
pub const MOST_CROWD: f32 = 3.0;

/// Commands take effect before the next step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Holds these controls until the next such command.
    Steer(Controls),
    /// Changes nothing in the city, but lets a replay show what the player saw.
    Look(Gaze),
    /// Puts the player at the safe spot nearest to an eye position, facing an open view.
    Enter {
        travel: Travel,
        near: Pose,
    },
    /// Puts the player in the helicopter, on the tour, which it flies until they steer.
    Tour {
        near: glam::Vec3,
    },
    /// Sets the player upright on the nearest sidewalk or lane.
    Recover,
    /// Moves the clock to a second of the same day; the streets then drift to that hour's numbers.
    SetTime {
        second: u32,
    },
    SetDate(NaiveDate),
    /// The sky changes within seconds, and the ground a little later.
    SetWeather(Weather),
    /// All three, with the sky and the ground as they are once the weather has lasted.
    SetMoment(Moment),
    /// Gives every driver new IDM values.
    SetDriving(Driving),
    /// Multiplies the number of people out; they come and go by doors, so it takes a minute to show.
    SetCrowd(f32),
    Intervene(Intervention),
    /// Puts the player at a safe spot from which a [`Destination`] is in view.
    Visit {
        travel: Travel,
        view: Pose,
        target: Option<glam::Vec3>,
    },
    /// Puts the player exactly under an eye position, with their body facing `heading`, and takes any traffic out of
    /// their way. If the body does not fit there, it does as [`Command::Enter`].
    Put {
        travel: Travel,
        eye: Pose,
        heading: f32,
    },
}

impl Command {
    /// Whether it does something that a link cannot hold.
    pub fn changes_the_city(&self) -> bool {
        matches!(
            self,
            Self::Intervene(_) | Self::SetDriving(_) | Self::SetCrowd(_)
        )
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gaze {
    /// Above the horizon.
    pub pitch_mrad: i16,
    /// From the player's eye, and not from behind them.
    pub is_within: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// It comes before this step.
    pub step: u64,
    pub command: Command,
    pub origin: Origin,
}

/// A command from a script comes whatever the player does meanwhile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Player,
    /// By its number in the script.
    Line(u32),
    /// A save keeps no line numbers.
    SavedScript,
}

impl Entry {
    pub fn is_scripted(&self) -> bool {
        self.origin != Origin::Player
    }
}

/// Every command, past and to come, in order.
#[derive(Clone, Default)]
pub struct Log {
    pub entries: Vec<Entry>,
    /// How many have taken effect.
    pub played: usize,
    /// The step that the world had reached before it was rewound, or at which a ride ends.
    pub recorded_until: u64,
}

impl World {
    /// Whether it is going again through what has been recorded. Any command ends that, and the rest is forgotten.
    pub(crate) fn is_replaying(&self) -> bool {
        self.steps < self.log.recorded_until
    }

    pub(crate) fn has_commands_to_come(&self) -> bool {
        self.is_replaying() || self.log.played < self.log.entries.len()
    }

    pub(crate) fn has_been_changed(&self) -> bool {
        self.log
            .entries
            .iter()
            .any(|entry| entry.command.changes_the_city())
    }

    pub(crate) fn apply(&mut self, command: Command) {
        let to_come = self.log.entries.split_off(self.log.played);
        if command != Command::Steer(self.controls) && command != Command::Look(self.gaze) {
            self.log.entries.push(Entry {
                step: self.steps,
                command,
                origin: Origin::Player,
            });
            self.obey(command);
            self.simulation.follow_closures(&self.city);
        }
        self.log.played = self.log.entries.len();
        self.log.recorded_until = self.steps;
        self.log
            .entries
            .extend(to_come.into_iter().filter(|entry| entry.is_scripted()));
    }

    /// Obeys the commands in the log that have come due.
    pub(super) fn play_log(&mut self) {
        let mut due = self.log.entries[self.log.played..]
            .iter()
            .take_while(|entry| entry.step <= self.steps);
        let has_player = self.player.is_some() || due.any(|entry| entry.command.travel().is_some());
        while let Some(&entry) = self
            .log
            .entries
            .get(self.log.played)
            .filter(|entry| entry.step <= self.steps)
        {
            self.log.played += 1;
            self.report_outcome(entry, has_player);
            self.obey(entry.command);
        }
        self.simulation.follow_closures(&self.city);
    }

    fn obey(&mut self, command: Command) {
        let city = &*self.city;
        let simulation = &mut self.simulation;
        match command {
            Command::Steer(controls) => self.controls = controls,
            Command::Look(gaze) => self.gaze = gaze,
            Command::Enter { travel, near } => self.enter(travel, near),
            Command::Visit {
                travel,
                view,
                target,
            } => self.visit(travel, Destination { view, target }),
            Command::Put {
                travel,
                eye,
                heading,
            } => self.put(travel, eye, heading),
            Command::Tour { near } => self.join_tour(near),
            Command::Recover => self.recover(),
            Command::SetTime { second } => {
                simulation.clock.set_time(second);
                simulation.residents.settle(simulation.clock.minute());
            }
            Command::SetDate(date) => simulation.clock.set_date(date),
            Command::SetWeather(weather) => {
                simulation.conditions.weather = weather;
                simulation
                    .storm
                    .iter_mut()
                    .for_each(|storm| storm.weather_before = weather);
            }
            Command::SetMoment(moment) => {
                // A moment with the storm's own rain only moves the clock.
                if moment.weather != simulation.conditions.weather {
                    simulation
                        .storm
                        .iter_mut()
                        .for_each(|storm| storm.weather_before = moment.weather);
                }
                simulation.clock = Clock::new(moment);
                simulation.conditions = Conditions::settled(moment.weather);
                simulation.residents.settle(simulation.clock.minute());
            }
            Command::SetDriving(driving) => simulation.traffic.set_driving(driving),
            Command::SetCrowd(multiple) => simulation.crowd_dial = multiple,
            Command::Intervene(intervention) => simulation.intervene(city, intervention),
        }
    }
}
