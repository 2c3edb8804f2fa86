//! The time, the date and the weather, and how fast and which way time runs.

use crate::player::STEPS_PER_SECOND;
use crate::recipe::{Moment, Weather};
use crate::sim::environment::clock::{duration_text, time_text};
use crate::ui::common::widgets::{
    labelled_row, note_label, pick_option, section_heading, slider_row, value_row,
};
use crate::ui::{Action, ExplorerStatus, Request, TimeRequest};
use crate::world::{Command, World};
use chrono::{Datelike, Month, NaiveDate};
use egui::{Button, Ui};

/// The world's seconds per real second that can be chosen.
const SPEEDS: [f64; 5] = [0.25, 1.0, 2.0, 4.0, 16.0];
/// How far Rewind goes until its slider is moved.
const DEFAULT_REWIND_S: f32 = 30.0;

const FAST_FORWARD_NOTE: &str =
    "Every second on the way is simulated. The Time dial only moves the sun and the clock.";
const REPLAY_NOTE: &str = "What happened then plays again, until you steer or change something.";
const REWIND_LIMIT_NOTE: &str =
    "A rewind goes back no further than the moment at which this city or save was opened.";

#[derive(Default)]
pub struct TimePanel {
    /// The hour to run on to, once one has been chosen.
    target_hour: Option<f32>,
    /// The position of the rewind slider from 0 to 1, once it has been moved.
    rewind_position: Option<f32>,
}

impl TimePanel {
    /// Shows the present moment and its weather, and then the controls of the clock.
    pub fn show(&mut self, ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
        show_time_slider(ui, status, requests);
        show_date_slider(ui, status.world, requests);
        show_sun_position(ui, status.world);
        section_heading(ui, "Weather");
        show_weather_options(ui, status, requests);
        show_clock_section(ui, status, requests);
        self.show_fast_forward_section(ui, status.world, requests);
        self.show_rewind_section(ui, status, requests);
    }

    /// A slider for an hour, at first the next full one, and a button to run on to it.
    fn show_fast_forward_section(
        &mut self,
        ui: &mut Ui,
        world: &World,
        requests: &mut Vec<Request>,
    ) {
        section_heading(ui, "Ahead");
        let next_hour = (world.simulation().clock.second_of_day() / 3600 + 1) % 24;
        let mut hour = self.target_hour.unwrap_or(next_hour as f32);
        let hour_text = |hour: f32| time_text(nearest_quarter_hour_s(hour));
        if slider_row(ui, "Until", &mut hour, 0.0..=23.75, hour_text).changed() {
            self.target_hour = Some(hour);
        }
        if labelled_row(ui, "", |ui| ui.button("Run on").clicked()) {
            let second = nearest_quarter_hour_s(hour);
            requests.push(Request::Time(TimeRequest::FastForward { second }));
        }
        note_label(ui, FAST_FORWARD_NOTE);
    }

    /// A slider for how far to go back, and buttons to go there or to the end of the record.
    fn show_rewind_section(
        &mut self,
        ui: &mut Ui,
        status: &ExplorerStatus,
        requests: &mut Vec<Request>,
    ) {
        let world = status.world;
        let recorded_steps = world.steps().saturating_sub(status.pace.earliest_step);
        section_heading(ui, "Back");
        let steps_back = self.show_rewind_slider(ui, recorded_steps);
        labelled_row(ui, "", |ui| {
            if ui
                .add_enabled(steps_back > 0, Button::new("Rewind"))
                .clicked()
            {
                requests.push(Request::Time(TimeRequest::SeekToStep(
                    world.steps() - steps_back,
                )));
            }
            if ui
                .add_enabled(world.is_replaying(), Button::new("To the end"))
                .clicked()
            {
                requests.push(Request::Time(TimeRequest::SeekToStep(
                    world.recorded_until(),
                )));
            }
        });
        if recorded_steps > 0 {
            note_label(ui, REPLAY_NOTE);
        }
        if recorded_steps < u64::from(DEFAULT_REWIND_S as u32 * STEPS_PER_SECOND) {
            note_label(ui, REWIND_LIMIT_NOTE);
        }
    }

    /// Shows the slider, and returns how many of the recorded steps it is set to go back. Its scale
    /// is quadratic, so that the last minute of a long visit can still be picked.
    fn show_rewind_slider(&mut self, ui: &mut Ui, recorded_steps: u64) -> u64 {
        let steps_at = |position: f32| {
            let steps = f64::from(position * position) * recorded_steps as f64;
            (steps.round() as u64).min(recorded_steps)
        };
        let default_share =
            DEFAULT_REWIND_S * STEPS_PER_SECOND as f32 / recorded_steps.max(1) as f32;
        let mut position = self
            .rewind_position
            .unwrap_or(default_share.min(1.0).sqrt());
        let position_text =
            |position: f32| duration_text(steps_at(position) as f32 / STEPS_PER_SECOND as f32);
        if slider_row(ui, "By", &mut position, 0.0..=1.0, position_text).changed() {
            self.rewind_position = Some(position);
        }
        steps_at(position)
    }
}

/// The second of the day for an hour, to the nearest quarter of an hour.
fn nearest_quarter_hour_s(hour: f32) -> u32 {
    const QUARTER_HOUR_S: u32 = 900;
    QUARTER_HOUR_S * (4.0 * hour).round() as u32
}

/// A slider that sets the time of day to the minute.
pub fn show_time_slider(ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
    const LAST_MINUTE: f32 = 1439.0;
    let mut minute = (status.world.simulation().clock.second_of_day() / 60) as f32;
    let minute_text = |minute: f32| time_text(60 * minute as u32);
    if slider_row(ui, "Time", &mut minute, 0.0..=LAST_MINUTE, minute_text).changed() {
        let second = minute as u32 * 60;
        requests.push(Request::Command(Command::SetTime { second }));
    }
}

/// A slider that sets the day within the present year.
fn show_date_slider(ui: &mut Ui, world: &World, requests: &mut Vec<Request>) {
    let today = world.simulation().moment().date;
    let last_day = 364.0 + f32::from(today.leap_year());
    let date_of = |day: f32| today.with_ordinal0(day.round() as u32).unwrap_or(today);
    let day_text = |day: f32| short_date_text(date_of(day));
    let mut day = today.ordinal0() as f32;
    if slider_row(ui, "Date", &mut day, 0.0..=last_day, day_text).changed() {
        requests.push(Request::Command(Command::SetDate(date_of(day))));
    }
}

/// Such as "21 Jun".
fn short_date_text(date: NaiveDate) -> String {
    let month = Month::try_from(date.month() as u8).map_or("", |month| &month.name()[..3]);
    format!("{} {month}", date.day())
}

fn show_sun_position(ui: &mut Ui, world: &World) {
    let sun = world.sun();
    let side = if sun.altitude_deg < 0.0 {
        "below"
    } else {
        "above"
    };
    let altitude_deg = sun.altitude_deg.abs();
    let bearing_deg = sun.azimuth_deg;
    let text = format!("{altitude_deg:.0}° {side} the horizon, bearing {bearing_deg:.0}°");
    value_row(ui, "Sun", text);
}

/// Shows the kinds of weather, and asks for the one that is clicked.
pub fn show_weather_options(ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
    let moment = status.world.simulation().moment();
    let options = Weather::ALL.map(|weather| (weather, format!("{weather:?}")));
    let Some(weather) = pick_option(ui, moment.weather, options) else {
        return;
    };
    // Weather comes on as time passes, so in a world that stands still it must be there at once.
    let stands_still = status.is_paused || status.is_in_photo_mode();
    let command = if stands_still {
        Command::SetMoment(Moment { weather, ..moment })
    } else {
        Command::SetWeather(weather)
    };
    requests.push(Request::Command(command));
}

/// Whether the clock runs, and how fast.
fn show_clock_section(ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
    section_heading(ui, "Clock");
    let states = [(false, "Running"), (true, "Paused")];
    if let Some(wants_pause) = pick_option(ui, status.is_paused, states)
        && wants_pause != status.is_paused
    {
        requests.push(Request::Act(Action::Pause));
    }
    let speeds = SPEEDS.map(|speed| (speed, format!("{speed}×")));
    if let Some(speed) = labelled_row(ui, "Speed", |ui| pick_option(ui, status.pace.speed, speeds))
    {
        requests.push(Request::Time(TimeRequest::Speed(speed)));
    }
}
