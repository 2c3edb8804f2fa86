//! The sections `player`, `physics` and `log`: the player and their commands.

use super::edits::Edit;
use super::game::Decree;
use super::life::{CrowdDial, Driving, Ordinance, Utility, Weather};
use super::plan::Pose;
use super::records::*;
use super::validation::checked_date;
use crate::city::{JunctionId, RoadId};
use crate::sim::environment::clock::SECONDS_PER_DAY;
use crate::sim::interventions::{self, GREEN_RANGE_S};
use crate::world::command_log::{self, CommandSource};
use crate::world::commands;
use crate::{player, recipe};
use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

wrappers! {
    /// Days since the Common Era began.
    Date(i32) = NaiveDate {
        from_live: |date| date.num_days_from_ce(),
        into_live: |days, _| checked_date(days),
    }
    /// A time of day, in seconds since midnight.
    Second(u32) = u32 {
        from_live: |second| *second,
        into_live: |second, _| {
            require(second < SECONDS_PER_DAY, "a time is past midnight")?;
            Ok(second)
        },
    }
    /// The green time of a signal's phase, in seconds.
    Green(u8) = u8 {
        from_live: |green_s| *green_s,
        into_live: |green_s, _| {
            require(GREEN_RANGE_S.contains(&green_s), "a green is out of range")?;
            Ok(green_s)
        },
    }
    /// A road or a junction that an edit may not have built yet. It is checked when it is used.
    FutureRoad(u32) = RoadId {
        from_live: |id| id.0,
        into_live: |index, _| Ok(RoadId(index)),
    }
    FutureJunction(u32) = JunctionId {
        from_live: |id| id.0,
        into_live: |index, _| Ok(JunctionId(index)),
    }
    /// The source of a command, without the number of its line.
    IsScripted(bool) = CommandSource {
        from_live: |source| *source != CommandSource::Player,
        into_live: |is_scripted, _| {
            Ok(if is_scripted { CommandSource::SavedScript } else { CommandSource::Player })
        },
    }
}

/// The section `player`.
#[derive(Serialize, Deserialize)]
pub struct Player {
    pub steps: u64,
    pub controls: Controls,
    pub gaze: Gaze,
    /// None until a command places the player.
    pub poses: Option<Poses>,
}

/// Where the player is, and how they are moving.
#[derive(Serialize, Deserialize)]
pub struct Poses {
    pub avatar: Avatar,
    /// The helicopter that they had stepped out of, in a save that has no section `travel`.
    pub left_behind: Option<Avatar>,
}

/// The section `physics`: Rapier's state. Rapier trusts every index in it, and offers no way to
/// check them, so the bytes are handed over only if they are the very ones that it gave.
#[derive(Serialize, Deserialize)]
pub struct Physics {
    checksum: u64,
    bytes: Vec<u8>,
}

impl Physics {
    pub fn with_checksum(bytes: Vec<u8>) -> Self {
        Self {
            checksum: xxh3_64(&bytes),
            bytes,
        }
    }

    /// Returns the bytes, if they still match their checksum.
    pub fn into_bytes_if_intact(self) -> Option<Vec<u8>> {
        (xxh3_64(&self.bytes) == self.checksum).then_some(self.bytes)
    }
}

records! {
    struct Avatar = player::Avatar {
        travel: Travel,
        position: Point,
        rotation: Rotation,
        velocity: Point,
        spin: f32,
        steering: f32,
        braking: bool,
        is_grounded: bool,
        is_touring: bool,
    }
    enum Travel = player::Travel { Walk, Drive, Cycle, Fly }
    struct Controls = player::Controls { forward: i8, right: i8, up: i8, hurry: bool, yaw: u16 }
    struct Gaze = commands::Gaze { pitch_mrad: i16, is_first_person: bool }

    struct CommandLog = command_log::CommandLog {
        entries: Vec<LogEntry>,
        executed_count: Count,
        recorded_until: u64,
    }
    struct LogEntry = command_log::LogEntry { step: u64, command: Command, source: IsScripted }
    enum Command = commands::Command {
        Steer(controls: Controls),
        Look(gaze: Gaze),
        Enter { travel: Travel, near: Pose },
        Tour { near: Point },
        Recover,
        SetTime { second: Second },
        SetDate(date: Date),
        SetWeather(weather: Weather),
        SetMoment(moment: Moment),
        SetDriving(driving: Driving),
        SetCrowd(multiple: CrowdDial),
        Intervene(intervention: Intervention),
        Visit { travel: Travel, view: Pose, target: Option<Point> },
        PlaceExactly { travel: Travel, eye: Pose, heading: f32 },
        Edit(edit: Edit),
        InterveneNear { near: Flat, intervention: Intervention },
        Govern(decree: Decree),
        HailTaxi { to: Flat },
    }
    struct Moment = recipe::Moment { date: Date, second_of_day: Second, weather: Weather }
    enum Intervention = interventions::Intervention {
        Close(road: FutureRoad),
        Reopen(road: FutureRoad),
        Cut(utility: Utility, road: FutureRoad),
        Mend(utility: Utility, road: FutureRoad),
        Retime { junction: FutureJunction, greens_s: [Green; 3] },
        Market { near: Flat, minutes: u16 },
        Storm { minutes: u16 },
        Enact(ordinance: Ordinance),
        Repeal(ordinance: Ordinance),
        Answer { petition: Option<u32>, is_granted: bool },
        Refuge { near: Option<Flat> },
    }
}
