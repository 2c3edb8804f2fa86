//! The time, the date and the weather.

use super::widgets::{choice, dial, fact, section};
use super::{Action, Request, Status};
use crate::recipe::Weather;
use crate::world::Command;
use chrono::{Datelike, Month};
use egui::Ui;

pub fn time_dial(ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
    let mut minute = (status.world.simulation().clock.second() / 60) as f32;
    if dial(ui, "Time", &mut minute, 0.0..=1439.0, |minute| {
        format!("{:02}:{:02}", minute as u32 / 60, minute as u32 % 60)
    })
    .changed()
    {
        requests.push(Request::Command(Command::SetTime { second: minute as u32 * 60 }));
    }
}

pub fn show(ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
    let (moment, sun) = (status.world.simulation().moment(), status.world.sun());
    time_dial(ui, status, requests);
    let (mut day, date) = (moment.date.ordinal0() as f32, |day: f32| {
        moment.date.with_ordinal0(day.round() as u32).unwrap_or(moment.date)
    });
    let words = |day: f32| {
        format!(
            "{} {}",
            date(day).day(),
            Month::try_from(date(day).month() as u8).map_or("", |month| &month.name()[..3])
        )
    };
    if dial(ui, "Date", &mut day, 0.0..=364.0 + f32::from(moment.date.leap_year()), words).changed() {
        requests.push(Request::Command(Command::SetDate(date(day))));
    }
    let side = if sun.altitude_deg < 0.0 { "below" } else { "above" };
    fact(ui, "Sun", format!("{:.0}° {side} the horizon, bearing {:.0}°", sun.altitude_deg.abs(), sun.azimuth_deg));
    section(ui, "Weather");
    let weather = choice(ui, moment.weather, Weather::ALL.map(|weather| (weather, format!("{weather:?}"))));
    requests.extend(weather.map(|weather| Request::Command(Command::SetWeather(weather))));
    section(ui, "Clock");
    let pause = choice(ui, status.is_paused, [(false, "Running"), (true, "Paused")]);
    requests.extend(pause.filter(|&wanted| wanted != status.is_paused).map(|_| Request::Act(Action::Pause)));
}
