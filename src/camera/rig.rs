//! Where the camera goes in each mode: the player's eye, a chase, an orbit or the iso view.

use super::chase::Chase;
use super::{Camera, clear_of_buildings};
use crate::base::math::{exp, wrap_angle};
use crate::city::{City, Place, Pose, SIDEWALK_LEVEL_M};
use crate::player::{Avatar, Player, Travel};
use crate::world::{Gaze, World};
use glam::{Vec2, Vec3};
use serde::Serialize;

pub const SPAN_RANGE_M: [f32; 2] = [10.0, 60_000.0];
/// The logarithm of what one turn of the wheel magnifies by.
pub const ZOOM_A_STEP: f32 = 0.15;
const ORBIT_RANGE_M: [f32; 2] = [8.0, 40_000.0];
/// An iso view this wide still shows cars and people.
const NEIGHBOURHOOD_M: f32 = 260.0;
/// How far ahead the focus lies of a view that does not look down at the ground.
pub(super) const LEVEL_ORBIT_M: f32 = 260.0;
/// Up or down, in radians.
pub const STEEPEST_PITCH: f32 = 1.55;
const RESTING_ORBIT_PITCH: f32 = -0.55;
/// An orbit this close is among the buildings, and looks down past them rather than from their roofs.
const CLOSE_ORBIT_M: f32 = 40.0;
/// A driver's view swings back behind the car with this time constant, in seconds.
const RECENTRE_S: f32 = 0.6;
/// The time that a chase camera's boom takes to grow from nothing to its whole length, in seconds.
const BOOM_RECOVERY_S: f32 = 1.2;

/// How the city is explored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// On foot.
    Walk,
    /// In a car.
    Drive,
    /// On a bicycle.
    Bike,
    /// In a helicopter.
    Heli,
    /// Circling a point.
    Orbit,
    /// The 2:1 isometric view.
    Iso,
}

#[derive(Clone, Copy, Debug)]
pub struct Rig {
    pub mode: Mode,
    /// The direction of view, except in iso.
    pub yaw: f32,
    pub pitch: f32,
    pub fov: f32,
    /// What orbit and iso look at, from how far, how widely and from which side.
    pub focus: Vec3,
    pub distance_m: f32,
    pub span_m: f32,
    pub azimuth: u8,
    /// For each way of travel, whether the camera is at the player's eye rather than behind them.
    pub is_first_person: [bool; 4],
    /// The heading of what was being ridden in the last frame.
    pub ridden_yaw: Option<f32>,
    /// The most of its length that the chase camera's boom may have, so that it does not spring back after each pole.
    pub boom_share: f32,
}

impl Mode {
    fn riding(travel: Travel) -> Self {
        match travel {
            Travel::Walk => Self::Walk,
            Travel::Drive => Self::Drive,
            Travel::Cycle => Self::Bike,
            Travel::Fly => Self::Heli,
        }
    }

    pub(crate) fn travel(self) -> Option<Travel> {
        match self {
            Self::Walk => Some(Travel::Walk),
            Self::Drive => Some(Travel::Drive),
            Self::Bike => Some(Travel::Cycle),
            Self::Heli => Some(Travel::Fly),
            Self::Orbit | Self::Iso => None,
        }
    }
}

impl Rig {
    /// Looking at a place, as its own viewpoint does where the mode allows.
    pub fn at(place: &Place, mode: Mode, fov: f32) -> Self {
        let mut rig = Self::posed(place.view, mode, fov);
        rig.span_m = place.span_m;
        if mode == Mode::Iso || !place.aerial {
            rig.focus = place.position;
        } else {
            rig.distance_m = place.view.position.distance(place.position);
            rig.focus = place.view.position + place.view.forward() * rig.distance_m;
        }
        if matches!(mode, Mode::Drive | Mode::Bike) || (mode == Mode::Walk) == place.aerial {
            rig.pitch = Self::resting_pitch(mode);
        }
        rig
    }

    /// With the orbit's camera at `pose`, circling what that looks at.
    pub fn posed(pose: Pose, mode: Mode, fov: f32) -> Self {
        let to_ground = (pose.position.z - SIDEWALK_LEVEL_M) / -pose.forward().z;
        let distance_m = if pose.pitch < -0.05 && to_ground > ORBIT_RANGE_M[0] {
            to_ground
        } else {
            LEVEL_ORBIT_M
        };
        let focus = pose.position + pose.forward() * distance_m;
        Self {
            mode,
            yaw: pose.yaw,
            pitch: pose.pitch,
            fov,
            focus,
            distance_m,
            span_m: NEIGHBOURHOOD_M,
            azimuth: 0,
            is_first_person: [true, false, false, false],
            ridden_yaw: None,
            boom_share: 1.0,
        }
    }

    /// Circling a point, from far enough to clear the buildings around it.
    pub fn above(&self, city: &City, point: Vec3, yaw: f32) -> Self {
        let focus = point.with_z(city.ground_height(point.truncate()));
        let distance_m = 120.0 + 2.0 * city.skyline_height(point.truncate(), 150.0).max(point.z);
        Self {
            yaw,
            pitch: Self::resting_pitch(Mode::Orbit),
            focus,
            distance_m,
            span_m: NEIGHBOURHOOD_M,
            ..*self
        }
    }

    /// Whether the camera is at the player's eye.
    pub fn is_within(&self) -> bool {
        self.mode
            .travel()
            .is_some_and(|travel| self.is_first_person[travel as usize])
    }

    pub fn set_within(&mut self, is_within: bool) {
        if let Some(travel) = self.mode.travel() {
            self.is_first_person[travel as usize] = is_within;
        }
    }

    pub fn resting_pitch(mode: Mode) -> f32 {
        mode.travel()
            .map_or(RESTING_ORBIT_PITCH, |travel| travel.boom().resting_pitch)
    }

    /// The focus, and the direction of view.
    pub fn aim(&self) -> Pose {
        if self.mode == Mode::Iso {
            Camera::iso(self.focus, self.azimuth, self.span_m).pose
        } else {
            Pose {
                position: self.focus,
                yaw: self.yaw,
                pitch: self.pitch,
            }
        }
    }

    /// Turns by radians to the right and upwards.
    pub fn look(&mut self, turn: Vec2) {
        self.yaw = wrap_angle(self.yaw - turn.x);
        self.pitch = (self.pitch + turn.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
    }

    /// Positive steps move closer. The point `towards` stays where it is in the picture.
    pub fn zoom(&mut self, city: &City, steps: f32, towards: Vec3) {
        let (value, [min, max]) = if self.mode == Mode::Iso {
            (&mut self.span_m, SPAN_RANGE_M)
        } else {
            (&mut self.distance_m, ORBIT_RANGE_M)
        };
        let before = std::mem::replace(value, (*value * exp(-ZOOM_A_STEP * steps)).clamp(min, max));
        let focus = towards.lerp(self.focus, *value / before);
        // A focus that would sink under the sea slides up the line of sight, which changes nothing in the picture.
        let forward = self.aim().forward();
        let back_m = if forward.z < -0.05 {
            focus.z.min(0.0) / forward.z
        } else {
            0.0
        };
        if self.mode == Mode::Orbit {
            self.distance_m = (self.distance_m - back_m).max(min);
        }
        self.move_focus(city, focus - forward * back_m);
    }

    /// Slides the focus right and ahead, in widths of the view.
    pub fn pan(&mut self, city: &City, by: Vec2) {
        let yaw = self.aim().yaw;
        let width_m = if self.mode == Mode::Iso {
            self.span_m
        } else {
            self.distance_m
        };
        self.move_focus(
            city,
            self.focus + (Vec2::from_angle(yaw).rotate(-by.perp()) * width_m).extend(0.0),
        );
    }

    /// It stays near the island.
    pub fn move_focus(&mut self, city: &City, to: Vec3) {
        let range = city.terrain.built_bounds.grown(3000.0);
        self.focus = to.clamp(range.min.extend(0.0), range.max.extend(2500.0));
    }

    /// A seat turns with its vehicle, and a view that was turned aside swings back as the vehicle moves.
    pub fn follow(&mut self, avatar: &Avatar, seconds: f32) {
        let is_steered = matches!(avatar.travel, Travel::Drive | Travel::Cycle);
        let before = std::mem::replace(
            &mut self.ridden_yaw,
            (is_steered || avatar.is_touring).then(|| avatar.yaw()),
        );
        if let Some((before, now)) = before
            .zip(self.ridden_yaw)
            .filter(|_| self.is_within() || avatar.is_touring)
        {
            self.yaw += wrap_angle(now - before);
        }
        if is_steered {
            let eagerness = (avatar.velocity.length() / 4.0).min(1.0) / RECENTRE_S;
            self.yaw += wrap_angle(avatar.yaw() - self.yaw) * (1.0 - exp(-eagerness * seconds));
        }
    }

    /// Lets the chase camera's boom grow for a frame of `seconds`.
    pub fn relax_boom(&mut self, seconds: f32) {
        self.boom_share = (self.boom_share + seconds / BOOM_RECOVERY_S).min(1.0);
    }

    /// Notes how short the boom has to be in this frame.
    pub fn tighten_boom(&mut self, world: &World, step_lag: f32) {
        let chased = world
            .player()
            .filter(|_| self.mode.travel().is_some() && !self.is_within());
        let free_share =
            chased.map(|player| Chase::new(world, player, self.aim(), step_lag).free_share());
        self.boom_share = free_share.map_or(1.0, |share| share.min(self.boom_share));
    }

    /// Takes the player's way of travel and direction of view, as the world's commands have them.
    pub fn look_with_player(&mut self, world: &World) {
        let Some(avatar) = world.avatar(0.0) else {
            return;
        };
        let (yaw, pitch, _) = world.gaze();
        self.mode = Mode::riding(avatar.travel);
        // A script has nobody to turn the view with the tour.
        self.yaw = if avatar.is_touring && world.is_led_by_script() {
            avatar.yaw()
        } else {
            wrap_angle(yaw)
        };
        self.pitch = pitch;
        self.ridden_yaw = None;
    }

    /// Looks as the player did, in a world that is being replayed: from their eye or from behind them, too.
    pub fn retrace(&mut self, world: &World) {
        let (_, _, is_within) = world.gaze();
        self.look_with_player(world);
        self.set_within(is_within);
    }

    pub fn gaze(&self) -> Gaze {
        Gaze {
            pitch_mrad: (1000.0 * self.pitch).round() as i16,
            is_within: self.is_within(),
        }
    }

    /// The camera `step_lag` steps (0 to 1) behind the world's state.
    pub fn camera(&self, world: &World, step_lag: f32) -> Camera {
        let aim = self.aim();
        match (self.mode, world.player()) {
            (Mode::Iso, _) => Camera::iso(self.focus, self.azimuth, self.span_m),
            (Mode::Orbit, _) | (_, None) => self.orbit(world.city(), aim),
            (_, Some(player)) if self.is_within() => {
                self.first_person(world.city(), player, aim, step_lag)
            }
            (_, Some(player)) => {
                let chase = Chase::new(world, player, aim, step_lag);
                chase.camera(chase.free_share().min(self.boom_share), self.fov)
            }
        }
    }

    /// Rises over whatever it would otherwise be inside.
    fn orbit(&self, city: &City, aim: Pose) -> Camera {
        let is_clear = |aim: &Pose| {
            let boom = aim.forward() * self.distance_m;
            (1..=12_u8).all(|step| {
                !city.is_built(
                    self.focus - boom * f32::from(step) / 12.0,
                    0.05 * f32::from(step),
                )
            })
        };
        let steeper = (0..=u8::MAX).map(|step| Pose {
            pitch: aim.pitch - 0.02 * f32::from(step),
            ..aim
        });
        let is_close = self.distance_m <= CLOSE_ORBIT_M;
        let aim = steeper
            .take_while(|aim| is_close && aim.pitch >= -STEEPEST_PITCH)
            .find(is_clear)
            .unwrap_or(aim);
        let mut position = self.focus - aim.forward() * self.distance_m;
        position.z = position
            .z
            .max(city.ground_height(position.truncate()) + 1.0);
        position = clear_of_buildings(city, position);
        Camera::perspective(city, Pose { position, ..aim }, self.fov, f32::INFINITY)
    }

    /// At the eye, drawn back so that a rider who leans at a wall does not look through it.
    fn first_person(&self, city: &City, player: &Player, aim: Pose, step_lag: f32) -> Camera {
        let avatar = player.avatar(step_lag);
        let spine = avatar.position.with_z(avatar.eye().z);
        let (way, out_m) = (avatar.eye() - spine).normalize_and_length();
        let position = if out_m > 0.01 {
            spine + way * (player.clear_distance(spine, way, out_m + 0.25) - 0.25).max(0.0)
        } else {
            spine
        };
        Camera::perspective(city, Pose { position, ..aim }, self.fov, 0.0)
    }
}
