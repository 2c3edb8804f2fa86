//! The time, the date and the weather, and how fast and which way time runs.

use crate::player::STEPS_PER_SECOND;
use crate::recipe::{Moment, Weather};
use crate::sim::environment::clock::{duration_text, time_text};
use crate::ui::common::widgets::{choice, dial, fact, remark, row, section};
use crate::ui::{Action, Request, Status, Timing};
use crate::world::Command;
use chrono::{Datelike, Month};
use egui::Ui;

const SPEEDS: [f64; 5] = [0.25, 1.0, 2.0, 4.0, 16.0];
/// How far Rewind goes until its dial is moved.
const USUAL_REWIND_S: f32 = 30.0;

#[derive(Default)]
pub struct TimePanel {
    /// The hour to run on to, once one has been chosen.
    hour: Option<f32>,
    /// How far back to go: the square root of a share of what is on record.
    back: Option<f32>,
}

pub fn time_dial(ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
    let mut minute = (status.world.simulation().clock.second() / 60) as f32;
    if dial(ui, "Time", &mut minute, 0.0..=1439.0, |minute| {
        time_text(60 * minute as u32)
    })
    .changed()
    {
        requests.push(Request::Command(Command::SetTime {
            second: minute as u32 * 60,
        }));
    }
}

pub fn weather_choice(ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
    let moment = status.world.simulation().moment();
    let Some(weather) = choice(
        ui,
        moment.weather,
        Weather::ALL.map(|weather| (weather, format!("{weather:?}"))),
    ) else {
        return;
    };
    // Weather comes on as time passes, so in a world that stands still it must be there at once.
    let stands_still = status.is_paused || status.photo_settings.is_some();
    let command = if stands_still {
        Command::SetMoment(Moment { weather, ..moment })
    } else {
        Command::SetWeather(weather)
    };
    requests.push(Request::Command(command));
}

impl TimePanel {
    pub fn show(&mut self, ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
        moment(ui, status, requests);
        let world = status.world;
        let mut timings = Vec::new();
        let speeds = SPEEDS.map(|speed| (speed, format!("{speed}×")));
        timings.extend(
            row(ui, "Speed", |ui| choice(ui, status.pace.speed, speeds)).map(Timing::Speed),
        );

        section(ui, "Ahead");
        let mut hour = self
            .hour
            .unwrap_or(((world.simulation().clock.second() / 3600 + 1) % 24) as f32);
        // To the nearest quarter of an hour.
        let second = |hour: f32| 900 * (4.0 * hour).round() as u32;
        if dial(ui, "Until", &mut hour, 0.0..=23.75, |hour| {
            time_text(second(hour))
        })
        .changed()
        {
            self.hour = Some(hour);
        }
        timings.extend(row(ui, "", |ui| ui.button("Run on").clicked()).then_some(
            Timing::Advance {
                second: second(hour),
            },
        ));
        remark(
            ui,
            "Every second on the way is simulated. The Time dial only moves the sun and the clock.",
        );

        section(ui, "Back");
        let past = world.steps().saturating_sub(status.pace.earliest_step);
        let usual_share = (USUAL_REWIND_S * STEPS_PER_SECOND as f32 / past.max(1) as f32)
            .min(1.0)
            .sqrt();
        let mut share = self.back.unwrap_or(usual_share);
        // Squared, so that the last minute of a long visit can still be picked.
        let steps =
            |share: f32| ((f64::from(share * share) * past as f64).round() as u64).min(past);
        let words = |share: f32| duration_text(steps(share) as f32 / STEPS_PER_SECOND as f32);
        if dial(ui, "By", &mut share, 0.0..=1.0, words).changed() {
            self.back = Some(share);
        }
        row(ui, "", |ui| {
            let rewind = ui.add_enabled(steps(share) > 0, egui::Button::new("Rewind"));
            timings.extend(
                rewind
                    .clicked()
                    .then(|| Timing::Step(world.steps() - steps(share))),
            );
            let end = ui.add_enabled(world.is_replaying(), egui::Button::new("To the end"));
            timings.extend(end.clicked().then(|| Timing::Step(world.recorded_until())));
        });
        if past > 0 {
            remark(
                ui,
                "What happened then plays again, until you steer or change something.",
            );
        }
        if past < u64::from(USUAL_REWIND_S as u32 * STEPS_PER_SECOND) {
            remark(
                ui,
                "A rewind goes back no further than the moment at which this city or save was opened.",
            );
        }
        requests.extend(timings.into_iter().map(Request::Time));
    }
}

fn moment(ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
    let moment = status.world.simulation().moment();
    let sun = status.world.sun();
    time_dial(ui, status, requests);
    let mut day = moment.date.ordinal0() as f32;
    let date = |day: f32| {
        moment
            .date
            .with_ordinal0(day.round() as u32)
            .unwrap_or(moment.date)
    };
    let words = |day: f32| {
        let month = Month::try_from(date(day).month() as u8).map_or("", |month| &month.name()[..3]);
        format!("{} {month}", date(day).day())
    };
    if dial(
        ui,
        "Date",
        &mut day,
        0.0..=364.0 + f32::from(moment.date.leap_year()),
        words,
    )
    .changed()
    {
        requests.push(Request::Command(Command::SetDate(date(day))));
    }
    let side = if sun.altitude_deg < 0.0 {
        "below"
    } else {
        "above"
    };
    fact(
        ui,
        "Sun",
        format!(
            "{:.0}° {side} the horizon, bearing {:.0}°",
            sun.altitude_deg.abs(),
            sun.azimuth_deg
        ),
    );
    section(ui, "Weather");
    weather_choice(ui, status, requests);
    section(ui, "Clock");
    let pause = choice(ui, status.is_paused, [(false, "Running"), (true, "Paused")]);
    requests.extend(
        pause
            .filter(|&wanted| wanted != status.is_paused)
            .map(|_| Request::Act(Action::Pause)),
    );
}
