//! The player and their commands, as format 1 stores them.

use super::life::{CrowdDial, Driving, Simulation, Utility, Weather};
use super::plan::Pose;
use super::records::*;
use crate::sim::clock::SECONDS_PER_DAY;
use crate::sim::interventions::{self, GREENS_S};
use crate::world::{commands, history};
use crate::{player, recipe};
use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

wrappers! {
    /// Days since the Common Era began.
    Date(i32) = NaiveDate: |date| date.num_days_from_ce(), |day, _| super::soundness::date(day);
    Second(u32) = u32: |second| *second, |second, _| {
        require(second < SECONDS_PER_DAY, "a time is past midnight").map(|()| second)
    };
    Green(u8) = u8: |seconds| *seconds, |seconds, _| {
        require(GREENS_S.contains(&seconds), "a green is out of range").map(|()| seconds)
    };
}

records! {
    struct Snapshot = history::Snapshot {
        steps: u64, played: Count, controls: Controls, gaze: Gaze, simulation: Simulation, player: Option<Player>,
    }
    struct Player = player::State { avatar: Avatar, left_behind: Option<Avatar>, physics: Vec<u8> }
    struct Avatar = player::Avatar {
        travel: Travel, position: Point, rotation: Rotation, velocity: Point, spin: f32, steering: f32, braking: bool,
        is_grounded: bool, is_touring: bool,
    }
    enum Travel = player::Travel { Walk, Drive, Cycle, Fly }
    struct Controls = player::Controls { forward: i8, right: i8, up: i8, hurry: bool, yaw: u16 }
    struct Gaze = commands::Gaze { pitch_mrad: i16, is_within: bool }

    struct Log = commands::Log { entries: Vec<Entry>, played: Count, recorded_until: u64 }
    struct Entry = commands::Entry { step: u64, command: Command, is_scripted: bool }
    enum Command = commands::Command {
        Steer(controls: Controls), Look(gaze: Gaze), Enter { travel: Travel, near: Pose }, Tour { near: Point }, Recover,
        SetTime { second: Second }, SetDate(date: Date), SetWeather(weather: Weather), SetMoment(moment: Moment),
        SetDriving(driving: Driving), SetCrowd(multiple: CrowdDial), Intervene(intervention: Intervention),
    }
    struct Moment = recipe::Moment { date: Date, second: Second, weather: Weather }
    enum Intervention = interventions::Intervention {
        Close(road: RoadRef), Reopen(road: RoadRef), Cut(utility: Utility, road: RoadRef), Mend(utility: Utility, road: RoadRef),
        Retime { junction: JunctionRef, greens_s: [Green; 3] }, Market { near: Flat, minutes: u16 }, Storm { minutes: u16 },
    }
}
