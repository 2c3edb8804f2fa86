//! The sections `player`, `physics` and `log`: the player and their commands.

use super::life::{CrowdDial, Driving, Utility, Weather};
use super::plan::Pose;
use super::records::*;
use crate::sim::environment::clock::SECONDS_PER_DAY;
use crate::sim::interventions::{self, GREENS_S};
use crate::world::commands::{self, Origin};
use crate::{player, recipe};
use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

wrappers! {
    /// Days since the Common Era began.
    Date(i32) = NaiveDate: |date| date.num_days_from_ce(), |day, _| super::soundness::date(day);
    Second(u32) = u32: |second| *second, |second, _| {
        require(second < SECONDS_PER_DAY, "a time is past midnight").map(|()| second)
    };
    Green(u8) = u8: |seconds| *seconds, |seconds, _| {
        require(GREENS_S.contains(&seconds), "a green is out of range").map(|()| seconds)
    };
    IsScripted(bool) = Origin: |origin| *origin != Origin::Player, |is_scripted, _| {
        Ok(if is_scripted { Origin::SavedScript } else { Origin::Player })
    };
}

#[derive(Serialize, Deserialize)]
pub struct Player {
    pub steps: u64,
    pub controls: Controls,
    pub gaze: Gaze,
    /// None until a command enters them.
    pub poses: Option<Poses>,
}

#[derive(Serialize, Deserialize)]
pub struct Poses {
    pub avatar: Avatar,
    /// The helicopter that they have stepped out of.
    pub left_behind: Option<Avatar>,
}

/// Rapier's state. Rapier trusts every index in it, and offers no way to check them, so the bytes are handed over only
/// if they are the very ones that it gave.
#[derive(Serialize, Deserialize)]
pub struct Physics {
    checksum: u64,
    bytes: Vec<u8>,
}

impl Physics {
    pub fn of(bytes: Vec<u8>) -> Self {
        Self {
            checksum: xxh3_64(&bytes),
            bytes,
        }
    }

    pub fn if_intact(self) -> Option<Vec<u8>> {
        (xxh3_64(&self.bytes) == self.checksum).then_some(self.bytes)
    }
}

records! {
    struct Avatar = player::Avatar {
        travel: Travel, position: Point, rotation: Rotation, velocity: Point, spin: f32, steering: f32, braking: bool,
        is_grounded: bool, is_touring: bool,
    }
    enum Travel = player::Travel { Walk, Drive, Cycle, Fly }
    struct Controls = player::Controls { forward: i8, right: i8, up: i8, hurry: bool, yaw: u16 }
    struct Gaze = commands::Gaze { pitch_mrad: i16, is_within: bool }

    struct Log = commands::Log { entries: Vec<Entry>, played: Count, recorded_until: u64 }
    struct Entry = commands::Entry { step: u64, command: Command, origin: IsScripted }
    enum Command = commands::Command {
        Steer(controls: Controls), Look(gaze: Gaze), Enter { travel: Travel, near: Pose }, Tour { near: Point }, Recover,
        SetTime { second: Second }, SetDate(date: Date), SetWeather(weather: Weather), SetMoment(moment: Moment),
        SetDriving(driving: Driving), SetCrowd(multiple: CrowdDial), Intervene(intervention: Intervention),
        Visit { travel: Travel, view: Pose, target: Option<Point> }, Put { travel: Travel, eye: Pose, heading: f32 },
    }
    struct Moment = recipe::Moment { date: Date, second: Second, weather: Weather }
    enum Intervention = interventions::Intervention {
        Close(road: RoadRef), Reopen(road: RoadRef), Cut(utility: Utility, road: RoadRef), Mend(utility: Utility, road: RoadRef),
        Retime { junction: JunctionRef, greens_s: [Green; 3] }, Market { near: Flat, minutes: u16 }, Storm { minutes: u16 },
    }
}
