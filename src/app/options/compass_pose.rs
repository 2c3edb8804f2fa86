//! Positions and camera poses as users write them: by the compass, not in the grid frame.

use super::values::NumberRange;
use crate::city::{City, Pose};
use crate::recipe::InputError;
use glam::{Vec2, Vec3};

const EAST_M: NumberRange = NumberRange::new("east", -60_000.0, 60_000.0);
const NORTH_M: NumberRange = NumberRange::new("north", -60_000.0, 60_000.0);
/// A tunnel may lie below the sea.
const UP_M: NumberRange = NumberRange::new("up", -100.0, 60_000.0);
const HEADING_DEG: NumberRange = NumberRange::new("heading", -360.0, 360.0);
const PITCH_DEG: NumberRange = NumberRange::new("pitch", -90.0, 90.0);

#[derive(Clone, Copy, Debug)]
pub struct CompassPoint {
    pub east_m: f32,
    pub north_m: f32,
    pub up_m: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct CompassPose {
    pub position: CompassPoint,
    /// Clockwise from north.
    pub heading_deg: f32,
    /// Above the horizon.
    pub pitch_deg: f32,
}

/// Splits a text at its commas into exactly `N` parts. `expected` begins the error message.
fn split_numbers<'a, const N: usize>(
    text: &'a str,
    expected: &str,
) -> Result<[&'a str; N], InputError> {
    let parts: Vec<&str> = text.split(',').collect();
    let count = parts.len();
    parts.try_into().map_err(|_| {
        InputError(format!(
            "{expected} numbers between commas, but this has {count}"
        ))
    })
}

impl CompassPoint {
    /// Reads `EAST,NORTH,UP`.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        Self::parse_parts(split_numbers(text, "a position is three")?)
    }

    fn parse_parts([east, north, up]: [&str; 3]) -> Result<Self, InputError> {
        Ok(Self {
            east_m: EAST_M.parse(east)?,
            north_m: NORTH_M.parse(north)?,
            up_m: UP_M.parse(up)?,
        })
    }

    pub fn from_grid(city: &City, point: Vec3) -> Self {
        let east_north = city.compass().to_east_north(point.truncate());
        Self {
            east_m: east_north.x,
            north_m: east_north.y,
            up_m: point.z,
        }
    }

    pub fn to_grid(self, city: &City) -> Vec3 {
        let east_north = Vec2::new(self.east_m, self.north_m);
        city.compass().to_grid(east_north).extend(self.up_m)
    }

    /// The numbers in the order in which they are written.
    pub fn to_array(self) -> [f32; 3] {
        [self.east_m, self.north_m, self.up_m]
    }
}

impl CompassPose {
    /// Reads `EAST,NORTH,UP,HEADING,PITCH`.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let [east, north, up, heading, pitch] = split_numbers(text, "a pose is five")?;
        Ok(Self {
            position: CompassPoint::parse_parts([east, north, up])?,
            heading_deg: HEADING_DEG.parse(heading)?,
            pitch_deg: PITCH_DEG.parse(pitch)?,
        })
    }

    /// Returns the pose if all its numbers are in range.
    pub fn check(self) -> Result<Self, InputError> {
        EAST_M.check(self.position.east_m)?;
        NORTH_M.check(self.position.north_m)?;
        UP_M.check(self.position.up_m)?;
        HEADING_DEG.check(self.heading_deg)?;
        PITCH_DEG.check(self.pitch_deg)?;
        Ok(self)
    }

    pub fn from_grid(city: &City, pose: Pose) -> Self {
        Self {
            position: CompassPoint::from_grid(city, pose.position),
            heading_deg: city.compass().heading_deg_from_yaw(pose.yaw),
            pitch_deg: pose.pitch.to_degrees(),
        }
    }

    pub fn to_grid(self, city: &City) -> Pose {
        Pose {
            position: self.position.to_grid(city),
            yaw: city.compass().yaw_from_heading(self.heading_deg),
            pitch: self.pitch_deg.to_radians(),
        }
    }

    /// The numbers in the order in which they are written.
    pub fn to_array(self) -> [f32; 5] {
        let [east_m, north_m, up_m] = self.position.to_array();
        [east_m, north_m, up_m, self.heading_deg, self.pitch_deg]
    }
}
