//! Moves the explorer's camera: by the user's input, from mode to mode, and from place to place.

use super::input::Input;
use super::photo::PhotoMode;
use super::pixel_view::PixelScreen;
use crate::app::options::link::Link;
use crate::app::options::viewpoint;
use crate::base::id::{Thing, ThingId};
use crate::base::math::exp;
use crate::camera::{Camera, Flight, LOG_ZOOM_PER_STEP, Mode, Rig};
use crate::chart::Layer;
use crate::city::{City, EYE_HEIGHT_M, Place, PlaceKind, Pose};
use crate::player::Controls;
use crate::sim::traffic::MoverPose;
use crate::ui::{Action, PhotoSettings, Settings};
use crate::world::{Command, World};
use glam::{Vec2, Vec3};

/// How far one point of mouse travel turns the view, at a sensitivity of 1.
const RADIANS_PER_POINT: f32 = 0.0024;
/// How fast the keys pan and zoom the orbit and iso views.
const PAN_VIEW_WIDTHS_PER_S: f32 = 0.6;
const ZOOM_NOTCHES_PER_S: f32 = 7.0;
/// A pinch or a held key steps the pixel picture's zoom once for so many notches.
const NOTCHES_PER_PIXEL_ZOOM: f32 = 2.0;
/// From a drag to a pan. The focus moves against the drag, and the iso view shows the ground at
/// half its depth.
const DRAG_TO_PAN: Vec2 = Vec2::new(-1.0, 2.0);
/// The hurry key makes the camera this many times as fast.
const HURRY_FACTOR: f32 = 3.0;
/// Where the camera starts, behind a person or a vehicle that it tracks.
const TRACK_PERSON_DISTANCE_M: f32 = 9.0;
const TRACK_VEHICLE_DISTANCE_M: f32 = 28.0;
const TRACK_PITCH_RAD: f32 = -0.4;
/// The camera aims this far above the foot of what it tracks.
const TRACK_AIM_OFFSET: Vec3 = Vec3::Z;
/// The limits of the field of view for a pinch, while the camera is with the player.
const MIN_PINCH_FOV_RAD: f32 = 0.3;
const MAX_PINCH_FOV_RAD: f32 = 1.6;
/// The photo camera's near plane treats everything within this distance of the player as theirs.
const PLAYER_RADIUS_M: f32 = 8.0;

pub struct CameraController {
    pub rig: Rig,
    pub photo_mode: Option<PhotoMode>,
    /// The animated move from an earlier view to the rig's.
    pub flight: Option<Flight>,
    /// The person or vehicle that the orbit camera goes along with.
    pub tracked: Option<ThingId>,
    /// None until the window has been drawn.
    pub pixel_screen: Option<PixelScreen>,
    /// The part of a notch that has not yet made a step of the pixel picture's zoom.
    pub(super) spare_notches: f32,
    /// Whether the camera bobs and shakes with the player's head.
    sways: bool,
}

/// What steers the camera in one frame.
pub struct SteeringFrame<'a> {
    pub input: &'a Input,
    pub settings: &'a Settings,
    /// In points.
    pub window_size: Vec2,
    pub point_under_cursor: Option<Vec3>,
    pub step_s: f32,
}

impl SteeringFrame<'_> {
    /// How far the user turns the view in this frame, to the right and upwards.
    fn turn_rad(&self) -> Vec2 {
        let y_sign = if self.settings.invert { 1.0 } else { -1.0 };
        self.input.turn * Vec2::new(1.0, y_sign) * RADIANS_PER_POINT * self.settings.sensitivity
    }

    /// The seconds' worth of full-speed movement right, forward and up that the user asks for.
    fn push_s(&self) -> Vec3 {
        let is_hurried = self.input.is_active(Action::Hurry);
        let speed_factor = if is_hurried { HURRY_FACTOR } else { 1.0 };
        self.input.movement_axes() * self.step_s * speed_factor
    }
}

impl CameraController {
    pub fn new(rig: Rig) -> Self {
        Self {
            rig,
            photo_mode: None,
            flight: None,
            tracked: None,
            pixel_screen: None,
            spare_notches: 0.0,
            sways: false,
        }
    }

    /// The camera to draw with: the photo camera, or else the one in flight, or else the rig's.
    pub fn camera(&self, world: &World, step_lag: f32) -> Camera {
        if let Some(PhotoMode { pose, settings }) = self.free_camera() {
            let to_player_m = world.current_avatar().map_or(f32::INFINITY, |avatar| {
                avatar.position.distance(pose.position) - PLAYER_RADIUS_M
            });
            let fov_rad = settings.fov_deg.to_radians();
            return Camera::perspective(world.city(), pose, fov_rad, to_player_m);
        }
        let mut rig_camera = self.rig.camera(world, step_lag);
        let is_felt = self.rig.is_first_person_view() || self.rig.mode == Mode::Drive;
        if let Some(player) = world.player().filter(|_| self.sways && is_felt) {
            rig_camera.pose.position += player.sway.eye_offset(&player.avatar(step_lag));
        }
        match &self.flight {
            Some(flight) => flight.camera(world.city(), rig_camera),
            None => rig_camera,
        }
    }

    /// The link to the view, or to the one that the camera is on its way to.
    pub fn link(&self, world: &World, step_lag: f32, overlay: Option<Layer>) -> String {
        if let Some(photo) = self.free_camera() {
            let orbit = Rig::from_pose(world.city(), photo.pose, Mode::Orbit, self.rig.fov);
            return Link::to_view(world, &orbit, &self.camera(world, step_lag), overlay);
        }
        let settled = Rig {
            max_boom_share: 1.0,
            ..self.rig
        };
        Link::to_view(world, &settled, &settled.camera(world, 0.0), overlay)
    }

    /// Photo mode's camera, if it is in use. The iso view keeps its own camera.
    fn free_camera(&self) -> Option<PhotoMode> {
        self.photo_mode.filter(|_| self.rig.mode != Mode::Iso)
    }

    /// Whether the camera goes with the player, as it does on foot or in a vehicle.
    pub fn follows_player(&self) -> bool {
        self.rig.mode.travel().is_some() && self.photo_mode.is_none()
    }

    /// The player's position in a mode that has a player, or else the point that the camera orbits.
    pub fn focus(&self, world: &World) -> Vec3 {
        match world.current_avatar() {
            Some(avatar) if self.rig.mode.travel().is_some() => avatar.position,
            _ => self.rig.focus,
        }
    }

    /// Makes a change, and starts a flight from the view before it to the view after. This ends
    /// tracking and photo mode.
    fn fly_after(&mut self, world: &mut World, change: impl FnOnce(&mut Rig, &mut World)) {
        let from = self.camera(world, 0.0);
        self.tracked = None;
        change(&mut self.rig, world);
        self.photo_mode = None;
        self.rig.last_vehicle_yaw = None;
        self.rig.max_boom_share = 1.0;
        self.flight = Flight::between(world.city(), from, self.rig.camera(world, 0.0));
        self.fit_pixel_span();
    }

    /// Flies to another mode's view of the same part of the city.
    pub fn change_mode(&mut self, world: &mut World, mode: Mode) {
        let old_mode = self.rig.mode;
        if mode == old_mode {
            return;
        }
        let old_pose = self.rig.camera(world, 0.0).pose;
        let focus = self.focus(world);
        let takes_off_from_camera = old_mode == Mode::Orbit && mode == Mode::Heli;
        let entry_pose = if takes_off_from_camera {
            old_pose
        } else {
            Pose {
                position: focus + Vec3::Z * EYE_HEIGHT_M,
                ..old_pose
            }
        };
        self.fly_after(world, |rig, world| {
            if old_mode != Mode::Orbit && mode.travel().is_none() {
                *rig = rig.orbiting_above(world.city(), focus, old_pose.yaw);
            }
            rig.mode = mode;
            rig.pitch = Rig::resting_pitch(mode);
            enter_rig_mode(world, rig, entry_pose);
        });
    }

    /// Flies to a place, and takes the player along if the mode has one.
    pub fn go_to_place(&mut self, world: &mut World, place: Place) {
        self.fly_after(world, |rig, world| {
            if let Some(placement) = viewpoint::aim_at_place(world.city(), rig, &place) {
                teleport_player(world, rig, placement);
            }
        });
    }

    /// Flies to a point on the map, or to the place that is marked there. A helicopter keeps its
    /// height.
    pub fn go_to_spot(&mut self, world: &mut World, spot: Vec2) {
        let city = world.city();
        if let Some(place) = place_marked_at(city, spot) {
            return self.go_to_place(world, place);
        }
        let floor = spot.extend(city.standing_height_m(spot.extend(f32::MAX)));
        let min_height_m = match self.rig.mode {
            Mode::Heli => self.focus(world).z,
            _ => 0.0,
        };
        self.fly_after(world, |rig, world| {
            rig.move_focus(world.city(), floor);
            let entry_pose = Pose {
                position: floor.with_z(floor.z.max(min_height_m) + EYE_HEIGHT_M),
                yaw: rig.yaw,
                pitch: 0.0,
            };
            enter_rig_mode(world, rig, entry_pose);
        });
    }

    /// Puts the player on the city's tour, near the present focus.
    pub fn start_tour(&mut self, world: &mut World) {
        let near = self.focus(world);
        self.fly_after(world, |rig, world| {
            teleport_player(world, rig, Command::Tour { near })
        });
    }

    /// Moves a player who is stuck to a safe spot.
    pub fn recover_player(&mut self, world: &mut World) {
        teleport_player(world, &mut self.rig, Command::Recover);
    }

    /// Flies behind a person or a vehicle, to orbit them as they move. None stops tracking, and
    /// leaves the camera where it is.
    pub fn set_tracked(&mut self, world: &mut World, target: Option<ThingId>) {
        if let Some(id) = target
            && let Some(MoverPose { position, heading }) = world.pose_of(id, 0.0)
        {
            let distance_m = match id.decode() {
                Thing::Person if world.vehicle_carrying(id).is_none() => TRACK_PERSON_DISTANCE_M,
                _ => TRACK_VEHICLE_DISTANCE_M,
            };
            self.fly_after(world, |rig, _| {
                rig.mode = Mode::Orbit;
                rig.focus = position + TRACK_AIM_OFFSET;
                rig.yaw = heading.to_angle();
                rig.pitch = TRACK_PITCH_RAD;
                rig.distance_m = distance_m;
            });
        }
        self.tracked = target;
    }

    /// Moves with a scripted player, or with the tracked person or vehicle. Once the tracked one
    /// has left the street, it stops tracking and returns their id.
    pub fn track(&mut self, world: &World, step_lag: f32) -> Option<ThingId> {
        if self.follows_player() && world.is_controlled_by_script() {
            self.rig.look_with_player(world);
        }
        self.rig.retract_boom_to_fit(world, step_lag);
        let Some(MoverPose { position, .. }) = world.pose_of(self.tracked?, step_lag) else {
            return self.tracked.take();
        };
        self.rig.focus = position + TRACK_AIM_OFFSET;
        None
    }

    /// In a replay or after a rewind, makes a camera that follows the player look as they did. It
    /// changes to orbit if there was no player yet.
    pub fn match_recorded_view(&mut self, world: &World) {
        if !self.follows_player() {
            return;
        }
        if world.player().is_some() {
            self.rig.replay_player_view(world);
        } else {
            self.rig.mode = Mode::Orbit;
        }
    }

    /// Rotates the iso view, without leaving photo mode.
    pub fn rotate_iso_view(&mut self, world: &mut World, quarter_turns: u8) {
        let photo_mode = self.photo_mode;
        self.fly_after(world, |rig, _| {
            rig.azimuth = (rig.azimuth + quarter_turns) % 4
        });
        self.photo_mode = photo_mode;
    }

    /// Leaves photo mode, or enters it with the free camera at the present view.
    pub fn toggle_photo_mode(&mut self, world: &World, step_lag: f32) {
        self.photo_mode = match self.photo_mode {
            Some(_) => None,
            None => Some(PhotoMode {
                pose: self.camera(world, step_lag).pose,
                settings: PhotoSettings {
                    fov_deg: self.rig.fov.to_degrees(),
                    stops: 0.0,
                    blur: 0.0,
                    focus_m: PhotoSettings::DEFAULT_FOCUS_M,
                },
            }),
        };
        self.flight = None;
    }

    /// Applies a frame's input to the camera, and returns the controls for the player. Those are
    /// idle unless the camera is with the player.
    pub fn steer(&mut self, city: &City, frame: &SteeringFrame) -> Controls {
        let input = frame.input;
        self.sways = !frame.settings.reduced_motion;
        self.rig.extend_boom(frame.step_s);
        self.flight
            .take_if(|flight| frame.settings.reduced_motion || !flight.advance(frame.step_s));
        let is_panning = input.pan != Vec2::ZERO || frame.push_s().truncate() != Vec2::ZERO;
        if is_panning {
            self.tracked = None;
        }

        let mode = self.rig.mode;
        if let Some(photo) = &mut self.photo_mode
            && mode != Mode::Iso
        {
            photo.zoom(input);
            photo.turn(frame.turn_rad());
            photo.fly(city, frame.push_s());
        } else if matches!(mode, Mode::Orbit | Mode::Iso) {
            self.steer_aerial_view(city, frame);
        } else {
            steer_player_view(&mut self.rig, frame);
            return input.player_controls(self.rig.yaw);
        }
        Controls {
            yaw: Controls::quantise_yaw(self.rig.yaw),
            ..Controls::default()
        }
    }

    /// Turns, pans and zooms the orbit or iso view. The wheel zooms towards the cursor, and the keys
    /// towards the focus.
    fn steer_aerial_view(&mut self, city: &City, frame: &SteeringFrame) {
        let rig = &mut self.rig;
        let input = frame.input;
        let push_s = frame.push_s();
        rig.turn_view(frame.turn_rad());

        let pan_by_drag = input.pan * DRAG_TO_PAN / frame.window_size.x;
        let pan_by_keys = push_s.truncate() * PAN_VIEW_WIDTHS_PER_S;
        rig.pan(city, pan_by_drag + pan_by_keys);

        let pinch_notches = input.pinch / LOG_ZOOM_PER_STEP;
        let key_notches = -push_s.z * ZOOM_NOTCHES_PER_S;
        let anchor = frame.point_under_cursor.unwrap_or(rig.focus);
        if rig.shown_pixel_zoom().is_some() {
            let anchor = if key_notches == 0.0 {
                anchor
            } else {
                rig.focus
            };
            let held_steps = (pinch_notches + key_notches) / NOTCHES_PER_PIXEL_ZOOM;
            self.zoom_pixel_picture(city, input.wheel + held_steps, anchor);
        } else {
            rig.zoom(city, input.wheel + pinch_notches, anchor);
            rig.zoom(city, key_notches, rig.focus);
        }
    }
}

/// Turns a camera that is with the player. A pinch changes its field of view.
fn steer_player_view(rig: &mut Rig, frame: &SteeringFrame) {
    rig.turn_view(frame.turn_rad());
    let pinch = frame.input.pinch;
    if pinch != 0.0 {
        rig.fov = (rig.fov * exp(-pinch)).clamp(MIN_PINCH_FOV_RAD, MAX_PINCH_FOV_RAD);
    }
}

/// Puts the player near a pose if the rig's mode has a player. In orbit, it moves the camera to
/// where the focus is not hidden.
fn enter_rig_mode(world: &mut World, rig: &mut Rig, near: Pose) {
    match rig.mode.travel() {
        Some(travel) => teleport_player(world, rig, Command::Enter { travel, near }),
        None if rig.mode == Mode::Orbit => rig.uncover_focus(world.city()),
        None => {}
    }
}

/// Applies a command that places the player. It releases the controls first, since those that are
/// held would keep their heading.
fn teleport_player(world: &mut World, rig: &mut Rig, placement: Command) {
    world.apply(Command::Steer(Controls::default()));
    viewpoint::place_player(world, rig, placement);
}

/// The place that the map's list has marked at a spot, or the named building that stands there.
fn place_marked_at(city: &City, spot: Vec2) -> Option<Place> {
    let is_at_spot = |place: &&Place| place.position.truncate() == spot;
    if let Some(listed) = city.places.iter().find(is_at_spot) {
        return Some(listed.clone());
    }
    let building = city.building_at(spot)?;
    // The search marks any building, named or not, at the middle of its lot.
    let is_marked = building.name.is_some() || building.lot.centroid() == spot;
    is_marked.then(|| {
        city.place_for_building(building)
            .named(city.dossier(building).name, PlaceKind::Building)
    })
}
