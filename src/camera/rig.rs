//! Where the camera goes in each mode: the player's eye, a chase, an orbit or the iso view.

use super::chase::ChaseCamera;
use super::{Camera, Mode, PixelZoom, lifted_out_of_buildings};
use crate::base::math::{exp, wrap_angle};
use crate::city::{City, Place, Pose, SIDEWALK_LEVEL_M};
use crate::player::{Avatar, Player, Travel};
use crate::world::{Gaze, World};
use glam::{Vec2, Vec3};
use std::ops::RangeInclusive;

/// The widths that the iso view may have.
pub const SPAN_RANGE_M: RangeInclusive<f32> = 10.0..=60_000.0;
/// A camera's focus, and the map's centre, stay within this distance of what is built.
pub const MAX_BEYOND_CITY_M: f32 = 3000.0;
/// The logarithm of what one step of the wheel magnifies by.
pub const LOG_ZOOM_PER_STEP: f32 = 0.15;
/// The steepest that the view looks up or down.
pub const MAX_PITCH_RAD: f32 = 1.55;
const MIN_ORBIT_DISTANCE_M: f32 = 8.0;
const MAX_ORBIT_DISTANCE_M: f32 = 40_000.0;
/// An iso view this wide still shows cars and people.
const DEFAULT_SPAN_M: f32 = 260.0;
/// How far ahead the focus lies of a view that does not look down at the ground.
pub(super) const LEVEL_VIEW_FOCUS_M: f32 = 260.0;
const RESTING_ORBIT_PITCH_RAD: f32 = -0.55;
/// An orbit this close is among the buildings, and looks down past them rather than from their
/// roofs.
const CLOSE_ORBIT_M: f32 = 40.0;
/// A driver's view swings back behind the car with this time constant.
const RECENTRE_S: f32 = 0.6;
/// A slower vehicle than this swings the view back more slowly.
const FULL_RECENTRE_MPS: f32 = 4.0;
/// The time that a chase camera's boom takes to grow from nothing to its full length.
const BOOM_RECOVERY_S: f32 = 1.2;

/// The user's settings of the camera, from which [`Rig::camera`] places it in each frame.
#[derive(Clone, Copy, Debug)]
pub struct Rig {
    pub mode: Mode,
    /// The direction of view in radians, except in the iso view.
    pub yaw: f32,
    pub pitch: f32,
    /// The vertical field of view in radians.
    pub fov: f32,
    /// What the orbit and the iso view look at.
    pub focus: Vec3,
    /// From the orbit's camera to the focus.
    pub distance_m: f32,
    /// The width of the iso view.
    pub span_m: f32,
    /// The side from which the iso view looks, in quarter turns.
    pub azimuth: u8,
    /// Whether the iso view cuts away what hides the street under the cursor.
    pub cuts_away: bool,
    /// Some if the iso view is drawn as pixel art. Its span then follows from the zoom.
    pub pixel_zoom: Option<PixelZoom>,
    /// For each way of travel, whether the camera is at the player's eye rather than behind them.
    pub first_person_by_travel: [bool; 4],
    /// The heading in the last frame of the vehicle that the view turns with.
    pub last_vehicle_yaw: Option<f32>,
    /// The greatest share of its length that the chase camera's boom may have, so that it does
    /// not spring back after each pole.
    pub max_boom_share: f32,
}

impl Rig {
    /// A rig that looks at a place, as the place's own viewpoint does where the mode allows.
    pub fn looking_at_place(place: &Place, mode: Mode, fov: f32) -> Self {
        let mut rig = Self::over_ground(SIDEWALK_LEVEL_M, place.view, mode, fov);
        rig.span_m = place.span_m;
        if mode == Mode::Iso || !place.is_aerial {
            rig.focus = place.position;
        } else {
            rig.distance_m = place.view.position.distance(place.position);
            rig.focus = place.view.position + place.view.forward() * rig.distance_m;
        }
        let viewpoint_suits_mode = match mode {
            Mode::Walk => !place.is_aerial,
            Mode::Drive | Mode::Bike => false,
            Mode::Heli | Mode::Orbit | Mode::Iso => place.is_aerial,
        };
        if !viewpoint_suits_mode {
            rig.pitch = Self::resting_pitch(mode);
        }
        rig
    }

    /// A rig whose orbit has its camera at `pose`, circling the ground that it looks at.
    pub fn from_pose(city: &City, pose: Pose, mode: Mode, fov: f32) -> Self {
        Self::over_ground(
            city.pavement_level_m(pose.position.truncate()),
            pose,
            mode,
            fov,
        )
    }

    /// The same, for ground at a level that is known.
    fn over_ground(ground_level_m: f32, pose: Pose, mode: Mode, fov: f32) -> Self {
        let looks_down = pose.pitch < -0.05;
        let to_ground_m = (pose.position.z - ground_level_m) / -pose.forward().z;
        let distance_m = if looks_down && to_ground_m > MIN_ORBIT_DISTANCE_M {
            to_ground_m
        } else {
            LEVEL_VIEW_FOCUS_M
        };
        let mut only_on_foot = [false; 4];
        only_on_foot[Travel::Walk as usize] = true;
        Self {
            mode,
            yaw: pose.yaw,
            pitch: pose.pitch,
            fov,
            focus: pose.position + pose.forward() * distance_m,
            distance_m,
            span_m: DEFAULT_SPAN_M,
            azimuth: 0,
            cuts_away: false,
            pixel_zoom: None,
            first_person_by_travel: only_on_foot,
            last_vehicle_yaw: None,
            max_boom_share: 1.0,
        }
    }

    /// A copy of this rig that circles the ground under a point, from far enough to clear the
    /// buildings around it.
    pub fn orbiting_above(&self, city: &City, point: Vec3, yaw: f32) -> Self {
        const SURROUNDINGS_M: f32 = 150.0;
        let spot = point.truncate();
        let highest_m = city.skyline_height_m(spot, SURROUNDINGS_M).max(point.z);
        Self {
            yaw,
            pitch: Self::resting_pitch(Mode::Orbit),
            focus: point.with_z(city.ground_height_m(spot)),
            distance_m: 120.0 + 2.0 * highest_m,
            span_m: DEFAULT_SPAN_M,
            ..*self
        }
    }

    /// The zoom of the pixel picture, if that is what the rig shows now.
    pub fn shown_pixel_zoom(&self) -> Option<PixelZoom> {
        self.pixel_zoom.filter(|_| self.mode == Mode::Iso)
    }

    /// Whether the camera is at the player's eye.
    pub fn is_first_person_view(&self) -> bool {
        self.mode
            .travel()
            .is_some_and(|travel| self.first_person_by_travel[travel as usize])
    }

    /// Chooses first or third person for the present way of travel, if there is one.
    pub fn set_first_person_view(&mut self, is_at_eye: bool) {
        if let Some(travel) = self.mode.travel() {
            self.first_person_by_travel[travel as usize] = is_at_eye;
        }
    }

    /// The pitch in radians with which a mode starts.
    pub fn resting_pitch(mode: Mode) -> f32 {
        mode.travel().map_or(RESTING_ORBIT_PITCH_RAD, |travel| {
            travel.camera_boom().resting_pitch_rad
        })
    }

    /// A pose at the focus that faces the direction of view.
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

    /// Turns the view by x to the right and y upwards.
    pub fn turn_view(&mut self, turn_rad: Vec2) {
        self.yaw = wrap_angle(self.yaw - turn_rad.x);
        self.pitch = (self.pitch + turn_rad.y).clamp(-MAX_PITCH_RAD, MAX_PITCH_RAD);
    }

    /// Zooms the orbit or the iso view; positive steps move closer. `anchor` stays where it is in
    /// the picture.
    pub fn zoom(&mut self, city: &City, steps: f32, anchor: Vec3) {
        let (extent_m, range_m) = if self.mode == Mode::Iso {
            (&mut self.span_m, SPAN_RANGE_M)
        } else {
            (
                &mut self.distance_m,
                MIN_ORBIT_DISTANCE_M..=MAX_ORBIT_DISTANCE_M,
            )
        };
        let before_m = *extent_m;
        *extent_m =
            (before_m * exp(-LOG_ZOOM_PER_STEP * steps)).clamp(*range_m.start(), *range_m.end());
        let focus = anchor.lerp(self.focus, *extent_m / before_m);

        // A focus that would sink under the sea slides up the line of sight, which changes nothing
        // in the picture.
        let forward = self.aim().forward();
        let looks_down = forward.z < -0.05;
        let slide_m = if looks_down {
            focus.z.min(0.0) / forward.z
        } else {
            0.0
        };
        if self.mode == Mode::Orbit {
            self.distance_m = (self.distance_m - slide_m).max(MIN_ORBIT_DISTANCE_M);
        }
        self.move_focus(city, focus - forward * slide_m);
    }

    /// Slides the focus by x to the right and y ahead, in widths of the view.
    pub fn pan(&mut self, city: &City, view_widths: Vec2) {
        let view_width_m = if self.mode == Mode::Iso {
            self.span_m
        } else {
            self.distance_m
        };
        let ahead_and_left = -view_widths.perp();
        let offset_m = Vec2::from_angle(self.aim().yaw).rotate(ahead_and_left) * view_width_m;
        self.move_focus(city, self.focus + offset_m.extend(0.0));
    }

    /// Moves the focus to a point, but keeps it near the island and above the sea.
    pub fn move_focus(&mut self, city: &City, to: Vec3) {
        const MAX_HEIGHT_M: f32 = 2500.0;
        let range = city.terrain.built_bounds.grown(MAX_BEYOND_CITY_M);
        self.focus = to.clamp(range.min.extend(0.0), range.max.extend(MAX_HEIGHT_M));
    }

    /// Turns the view for a frame of `seconds`. A seat turns with its vehicle, and a view that was
    /// turned aside swings back as the vehicle moves. `carrier_yaw` is the heading of the one that a
    /// passenger is in.
    pub fn follow_vehicle_heading(
        &mut self,
        avatar: &Avatar,
        carrier_yaw: Option<f32>,
        seconds: f32,
    ) {
        let is_steered = matches!(avatar.travel, Travel::Drive | Travel::Cycle);
        let vehicle_yaw = (is_steered || avatar.is_touring)
            .then(|| avatar.yaw())
            .or(carrier_yaw);
        let turns_with_vehicle =
            self.is_first_person_view() || avatar.is_touring || carrier_yaw.is_some();
        if turns_with_vehicle
            && let (Some(before), Some(now)) = (self.last_vehicle_yaw, vehicle_yaw)
        {
            self.yaw += wrap_angle(now - before);
        }
        self.last_vehicle_yaw = vehicle_yaw;
        if is_steered {
            let rate_per_s = (avatar.velocity.length() / FULL_RECENTRE_MPS).min(1.0) / RECENTRE_S;
            self.yaw += wrap_angle(avatar.yaw() - self.yaw) * (1.0 - exp(-rate_per_s * seconds));
        }
    }

    /// Lets the chase camera's boom grow back for a frame of `seconds`.
    pub fn extend_boom(&mut self, seconds: f32) {
        self.max_boom_share = (self.max_boom_share + seconds / BOOM_RECOVERY_S).min(1.0);
    }

    /// Shortens the chase camera's boom to the room that it has in this frame. With no chase
    /// camera, the boom goes back to its full length.
    pub fn retract_boom_to_fit(&mut self, world: &World, step_lag: f32) {
        let is_third_person = self.mode.travel().is_some() && !self.is_first_person_view();
        self.max_boom_share = match world.player() {
            Some(player) if is_third_person => {
                let chase = ChaseCamera::new(world, player, self.aim(), step_lag);
                chase.unobstructed_share().min(self.max_boom_share)
            }
            _ => 1.0,
        };
    }

    /// Takes the player's way of travel and direction of view, as the world's commands have them.
    pub fn look_with_player(&mut self, world: &World) {
        let Some(avatar) = world.current_avatar() else {
            return;
        };
        let view = world.gaze();
        self.mode = Mode::from_travel(avatar.travel);
        // A script has nobody to turn the view with the tour.
        self.yaw = if avatar.is_touring && world.is_controlled_by_script() {
            avatar.yaw()
        } else {
            wrap_angle(view.yaw_rad)
        };
        self.pitch = view.pitch_rad;
        self.last_vehicle_yaw = None;
    }

    /// Looks as the player did in a world that is being replayed, in first or third person too.
    pub fn replay_player_view(&mut self, world: &World) {
        let was_first_person = world.gaze().is_first_person;
        self.look_with_player(world);
        self.set_first_person_view(was_first_person);
    }

    /// The pitch and the choice of first person, quantised for the world's commands.
    pub fn gaze(&self) -> Gaze {
        Gaze {
            pitch_mrad: (1000.0 * self.pitch).round() as i16,
            is_first_person: self.is_first_person_view(),
        }
    }

    /// The camera `step_lag` steps (0 to 1) behind the world's state.
    pub fn camera(&self, world: &World, step_lag: f32) -> Camera {
        match (self.mode, world.player()) {
            (Mode::Iso, _) => Camera::iso(self.focus, self.azimuth, self.span_m),
            (Mode::Orbit, _) | (_, None) => self.orbit_camera(world.city()),
            // No room has space for a boom.
            (_, Some(player))
                if self.is_first_person_view()
                    || player.is_indoors()
                    || player.passage.is_some() =>
            {
                self.first_person_camera(world.city(), player, step_lag)
            }
            (_, Some(player)) => {
                let chase = ChaseCamera::new(world, player, self.aim(), step_lag);
                chase.camera(
                    chase.unobstructed_share().min(self.max_boom_share),
                    self.fov,
                )
            }
        }
    }

    /// The camera that circles the focus. It rises over whatever it would otherwise be inside.
    fn orbit_camera(&self, city: &City) -> Camera {
        const GROUND_CLEARANCE_M: f32 = 1.0;
        let mut aim = self.aim();
        if self.distance_m <= CLOSE_ORBIT_M {
            aim = self.steepened_until_clear(city, aim).unwrap_or(aim);
        }
        let mut position = self.focus - aim.forward() * self.distance_m;
        let min_z = city.ground_height_m(position.truncate()) + GROUND_CLEARANCE_M;
        position.z = position.z.max(min_z);
        position = lifted_out_of_buildings(city, position);
        Camera::perspective(city, Pose { position, ..aim }, self.fov, f32::INFINITY)
    }

    /// The first of ever steeper versions of `aim` in which no building hides the focus.
    fn steepened_until_clear(&self, city: &City, aim: Pose) -> Option<Pose> {
        const STEP_RAD: f32 = 0.02;
        (0..=u8::MAX)
            .map(|step| Pose {
                pitch: aim.pitch - STEP_RAD * f32::from(step),
                ..aim
            })
            .take_while(|steeper| steeper.pitch >= -MAX_PITCH_RAD)
            .find(|steeper| self.is_line_of_sight_clear(city, steeper.forward()))
    }

    /// Whether no building lies between the focus and an orbit's camera that looks along
    /// `forward`. The margin grows towards the camera.
    fn is_line_of_sight_clear(&self, city: &City, forward: Vec3) -> bool {
        const SAMPLE_COUNT: u8 = 12;
        const MARGIN_PER_SAMPLE_M: f32 = 0.05;
        let camera_to_focus = forward * self.distance_m;
        (1..=SAMPLE_COUNT).map(f32::from).all(|sample| {
            let point = self.focus - camera_to_focus * sample / f32::from(SAMPLE_COUNT);
            !city.is_inside_building(point, MARGIN_PER_SAMPLE_M * sample)
        })
    }

    /// The camera at the player's eye. It is drawn back, so that a rider who leans at a wall does
    /// not look through it.
    fn first_person_camera(&self, city: &City, player: &Player, step_lag: f32) -> Camera {
        const WALL_MARGIN_M: f32 = 0.25;
        let avatar = player.avatar(step_lag);
        let upright_eye = avatar
            .position
            .with_z(avatar.eye_position(city.network.side).z);
        let (lean_direction, lean_m) =
            (avatar.eye_position(city.network.side) - upright_eye).normalize_and_length();
        let position = if lean_m > 0.01 {
            let clear_m =
                player.clear_distance_m(upright_eye, lean_direction, lean_m + WALL_MARGIN_M);
            upright_eye + lean_direction * (clear_m - WALL_MARGIN_M).max(0.0)
        } else {
            upright_eye
        };
        Camera::perspective(
            city,
            Pose {
                position,
                ..self.aim()
            },
            self.fov,
            0.0,
        )
    }
}
