//! Commands, which are the only way to change a world, and what each of them does.

use super::World;
use crate::city::{Destination, Pose};
use crate::edit::Edit;
use crate::game::Decree;
use crate::player::{Controls, Travel};
use crate::recipe::{Moment, Weather};
use crate::sim::Simulation;
use crate::sim::environment::clock::Clock;
use crate::sim::environment::weather::WeatherConditions;
use crate::sim::interventions::Intervention;
use crate::sim::traffic::DrivingParameters;
use chrono::NaiveDate;

/// The most that [`Command::SetCrowd`] may multiply by.
pub const MAX_CROWD_MULTIPLE: f32 = 3.0;

/// An input to the world. It takes effect before the next step.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Holds these controls until the next such command.
    Steer(Controls),
    /// Changes nothing in the city, but lets a replay show what the player saw.
    Look(Gaze),
    /// Puts the player at the safe spot nearest to an eye position, facing an open view.
    Enter { travel: Travel, near: Pose },
    /// Puts the player in the helicopter, on the tour, which it flies until they steer.
    Tour { near: glam::Vec3 },
    /// Sets the player upright on the nearest sidewalk or lane.
    Recover,
    /// Moves the clock to a second of the same day; the streets then drift to that hour's numbers.
    SetTime { second: u32 },
    /// Moves the clock to the same time of another day.
    SetDate(NaiveDate),
    /// Changes the weather. The sky follows within seconds, and the ground a little later.
    SetWeather(Weather),
    /// Sets the time, the date and the weather, with the sky and the ground as they are once the
    /// weather has lasted.
    SetMoment(Moment),
    /// Gives every driver new values for the Intelligent Driver Model (IDM).
    SetDriving(DrivingParameters),
    /// Multiplies the number of people outdoors. They come and go by doors, so it takes a minute to
    /// show.
    SetCrowd(f32),
    /// Closes a road, cuts a main, retimes a signal, or changes the city in a like way.
    Intervene(Intervention),
    /// Puts the player at a safe spot from which a [`Destination`] is in view.
    Visit {
        travel: Travel,
        view: Pose,
        target: Option<glam::Vec3>,
    },
    /// Puts the player exactly under an eye position, with their body facing `heading`, and takes
    /// any traffic out of their way. If the body does not fit there, it acts as [`Command::Enter`].
    PlaceExactly {
        travel: Travel,
        eye: Pose,
        heading: f32,
    },
    /// Changes the city's plan, unless that is refused.
    Edit(Edit),
    /// An intervention on whichever road or signal is nearest to a point when its time comes, since
    /// edits may come first.
    InterveneNear {
        near: glam::Vec2,
        intervention: Intervention,
    },
    /// A mayor's decision, unless that is refused. The first starts the builder's game.
    Govern(Decree),
    /// Calls a taxi to take a player who is on foot to a point.
    HailTaxi { to: glam::Vec2 },
}

impl Command {
    /// Whether the command changes the city in a way that a shared link cannot reproduce.
    pub fn changes_the_city(&self) -> bool {
        matches!(
            self,
            Self::Intervene(_)
                | Self::InterveneNear { .. }
                | Self::Edit(_)
                | Self::Govern(_)
                | Self::SetDriving(_)
                | Self::SetCrowd(_)
        )
    }
}

/// The part of the player's view that [`Controls`] does not hold; the yaw is there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gaze {
    /// The angle of the view above the horizon.
    pub pitch_mrad: i16,
    /// Whether the view is from the player's eye, and not from behind them.
    pub is_first_person: bool,
}

impl World {
    /// Carries out a command at once, without logging it.
    pub(super) fn execute(&mut self, command: Command) {
        let former_clock = self.simulation.clock;
        self.carry_out(command);
        if self.simulation.clock != former_clock {
            self.simulation.follow_clock_jump(former_clock.day);
        }
    }

    fn carry_out(&mut self, command: Command) {
        let simulation = &mut self.simulation;
        match command {
            Command::Steer(controls) => self.controls = controls,
            Command::Look(gaze) => self.gaze = gaze,
            Command::Enter { travel, near } => self.place_player_near(travel, near),
            Command::Visit {
                travel,
                view,
                target,
            } => self.place_player_in_view_of(
                travel,
                Destination {
                    view,
                    target_point: target,
                },
            ),
            Command::PlaceExactly {
                travel,
                eye,
                heading,
            } => self.place_player_exactly(travel, eye, heading),
            Command::Tour { near } => self.place_player_on_tour(near),
            Command::Recover => self.recover_player(),
            Command::SetTime { second } => set_time(simulation, second),
            Command::SetDate(date) => simulation.clock.set_date(date),
            Command::SetWeather(weather) => set_weather(simulation, weather),
            Command::SetMoment(moment) => set_moment(simulation, moment),
            Command::SetDriving(driving) => simulation.traffic.set_driving(driving),
            Command::SetCrowd(multiple) => simulation.crowd_multiplier = multiple,
            Command::Intervene(intervention) => simulation.intervene(&self.city, intervention),
            Command::InterveneNear { near, intervention } => {
                simulation.intervene(&self.city, intervention.moved_to(&self.city, near))
            }
            // Whoever wants to know why an edit is refused makes it by `make_edit`.
            Command::Edit(edit) => drop(self.make_edit(&edit)),
            Command::Govern(decree) => drop(self.make_decree(decree)),
            Command::HailTaxi { to } => {
                if let Some(player) = self
                    .player
                    .as_ref()
                    .filter(|player| player.avatar(0.0).travel == Travel::Walk)
                {
                    simulation.hail_taxi(&self.city, player.footprint(), to);
                }
            }
        }
    }
}

/// Moves the clock, and the residents indoors to where their plans have them at that time.
fn set_time(simulation: &mut Simulation, second_of_day: u32) {
    simulation.clock.set_time(second_of_day);
    simulation
        .residents
        .catch_up_with_clock(simulation.clock.time_of_week());
}

/// Sets the weather that the sky and the ground drift towards. It outlasts any storm.
fn set_weather(simulation: &mut Simulation, weather: Weather) {
    simulation.conditions.weather = weather;
    set_weather_after_storm(simulation, weather);
}

/// Jumps to a date, a time and a weather, with no gradual change of the sky or the ground.
fn set_moment(simulation: &mut Simulation, moment: Moment) {
    // A moment with the storm's own rain only moves the clock: the storm still clears as it would.
    if moment.weather != simulation.conditions.weather {
        set_weather_after_storm(simulation, moment.weather);
    }
    simulation.clock = Clock::new(moment);
    simulation.conditions = WeatherConditions::settled(moment.weather);
    simulation
        .residents
        .catch_up_with_clock(simulation.clock.time_of_week());
}

/// Sets the weather that the storm will clear to, if there is a storm.
fn set_weather_after_storm(simulation: &mut Simulation, weather: Weather) {
    if let Some(storm) = &mut simulation.storm {
        storm.weather_before = weather;
    }
}
