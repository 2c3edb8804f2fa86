//! Moves the explorer's camera: by hand, from mode to mode, from place to place, and freely for a photo.

use super::input::Input;
use crate::app::options::USUAL_FOV_DEG;
use crate::app::options::link::Link;
use crate::app::options::viewpoint;
use crate::base::id::{Thing, ThingId};
use crate::base::math::exp;
use crate::camera::{Camera, Flight, Mode, Rig, STEEPEST_PITCH, ZOOM_A_STEP};
use crate::chart::Layer;
use crate::city::{City, EYE_HEIGHT_M, Place, PlaceKind, Pose};
use crate::player::Controls;
use crate::ui::{Action, PhotoSettings, Settings};
use crate::world::{Command, World};
use glam::{Vec2, Vec3};

const RADIANS_PER_POINT: f32 = 0.0024;
/// How fast the keys slide the orbit and iso views, in widths of the view a second, and zoom them, in turns of the
/// wheel.
const PAN_PER_S: f32 = 0.6;
const ZOOM_PER_S: f32 = 7.0;
const HURRY: f32 = 3.0;
/// How far behind the camera starts to follow.
const FOLLOW_PERSON_M: f32 = 9.0;
const FOLLOW_VEHICLE_M: f32 = 28.0;
/// The fields of view that a rider can pinch between, in radians.
const PINCHED_FOV: [f32; 2] = [0.3, 1.6];
/// The photo camera keeps this far from floors and walls, and looks for them after each step of this length.
const CLEARANCE_M: f32 = 0.3;
const HOVER_STEP_M: f32 = 0.4;
/// It stays under this height, and within this distance of what is built.
const CEILING_M: f32 = 30_000.0;
const ROAMING_M: f32 = 20_000.0;

pub struct Director {
    pub rig: Rig,
    /// The free camera of photo mode. The iso view keeps its own.
    pub photo: Option<(Pose, PhotoSettings)>,
    pub flight: Option<Flight>,
    /// The person or vehicle that the orbit goes along with.
    pub followed: Option<ThingId>,
}

/// The window in points, and what is under the cursor.
#[derive(Clone, Copy)]
pub struct Screen {
    pub size: Vec2,
    pub pointed_at: Option<Vec3>,
}

impl Director {
    pub fn new(rig: Rig) -> Self {
        Self {
            rig,
            photo: None,
            flight: None,
            followed: None,
        }
    }

    pub fn camera(&self, world: &World, step_lag: f32) -> Camera {
        match (self.free_camera(), &self.flight) {
            (Some((pose, photo_settings)), _) => Camera::perspective(
                world.city(),
                pose,
                photo_settings.fov_deg.to_radians(),
                world.avatar(0.0).map_or(f32::INFINITY, |own| {
                    own.position.distance(pose.position) - 8.0
                }),
            ),
            (None, Some(flight)) => flight.camera(world.city(), self.rig.camera(world, step_lag)),
            (None, None) => self.rig.camera(world, step_lag),
        }
    }

    /// The link to the view, or to the one that the camera is on its way to.
    pub fn link(&self, world: &World, step_lag: f32, overlay: Option<Layer>) -> String {
        if let Some((pose, _)) = self.free_camera() {
            return Link::text(
                world,
                &Rig::posed(pose, Mode::Orbit, self.rig.fov),
                &self.camera(world, step_lag),
                overlay,
            );
        }
        let settled = Rig {
            boom_share: 1.0,
            ..self.rig
        };
        Link::text(world, &settled, &settled.camera(world, 0.0), overlay)
    }

    fn free_camera(&self) -> Option<(Pose, PhotoSettings)> {
        self.photo.filter(|_| self.rig.mode != Mode::Iso)
    }

    /// Whether the camera goes with the player.
    pub fn is_riding(&self) -> bool {
        self.rig.mode.travel().is_some() && self.photo.is_none()
    }

    /// The player, or what the camera circles.
    pub fn focus(&self, world: &World) -> Vec3 {
        world
            .avatar(0.0)
            .filter(|_| self.rig.mode.travel().is_some())
            .map_or(self.rig.focus, |avatar| avatar.position)
    }

    /// Makes a change, and flies from the view before it to the view after.
    fn fly(&mut self, world: &mut World, change: impl FnOnce(&mut Rig, &mut World)) {
        let from = self.camera(world, 0.0);
        self.followed = None;
        change(&mut self.rig, world);
        self.photo = None;
        self.rig.ridden_yaw = None;
        self.rig.boom_share = 1.0;
        self.flight = Flight::between(world.city(), from, self.rig.camera(world, 0.0));
    }

    /// Keeps the same part of the city in view.
    pub fn change_mode(&mut self, world: &mut World, mode: Mode) {
        let seen = self.rig.camera(world, 0.0).pose;
        let focus = self.focus(world);
        let old = self.rig.mode;
        if mode == old {
            return;
        }
        let near = if (old, mode) == (Mode::Orbit, Mode::Heli) {
            seen
        } else {
            Pose {
                position: focus + Vec3::Z * EYE_HEIGHT_M,
                ..seen
            }
        };
        self.fly(world, |rig, world| {
            if old != Mode::Orbit && mode.travel().is_none() {
                *rig = rig.above(world.city(), focus, seen.yaw);
            }
            rig.mode = mode;
            rig.pitch = Rig::resting_pitch(mode);
            match mode.travel() {
                Some(travel) => arrive(world, rig, Command::Enter { travel, near }),
                None if mode == Mode::Orbit => rig.uncover_focus(world.city()),
                None => {}
            }
        });
    }

    pub fn go_to(&mut self, world: &mut World, place: Place) {
        self.fly(world, |rig, world| {
            if let Some(entrance) = viewpoint::show_place(world.city(), rig, &place) {
                arrive(world, rig, entrance);
            }
        });
    }

    pub fn go_to_spot(&mut self, world: &mut World, spot: Vec2) {
        let city = world.city();
        if let Some(place) = place_marked_by(city, spot) {
            return self.go_to(world, place);
        }
        let floor = spot.extend(city.floor_height(spot.extend(f32::MAX)));
        let height_m = if self.rig.mode == Mode::Heli {
            self.focus(world).z
        } else {
            0.0
        };
        self.fly(world, |rig, world| {
            rig.move_focus(world.city(), floor);
            let near = Pose {
                position: floor.with_z(floor.z.max(height_m) + EYE_HEIGHT_M),
                yaw: rig.yaw,
                pitch: 0.0,
            };
            match rig.mode.travel() {
                Some(travel) => arrive(world, rig, Command::Enter { travel, near }),
                None if rig.mode == Mode::Orbit => rig.uncover_focus(world.city()),
                None => {}
            }
        });
    }

    pub fn tour(&mut self, world: &mut World) {
        let near = self.focus(world);
        self.fly(world, |rig, world| {
            arrive(world, rig, Command::Tour { near })
        });
    }

    pub fn recover(&mut self, world: &mut World) {
        arrive(world, &mut self.rig, Command::Recover);
    }

    /// None stops following, and leaves the camera where it is.
    pub fn follow(&mut self, world: &mut World, id: Option<ThingId>) {
        if let Some((id, (position, heading))) =
            id.and_then(|id| Some((id, world.pose_of(id, 0.0)?)))
        {
            let distance_m = if id.thing() == Thing::Person {
                FOLLOW_PERSON_M
            } else {
                FOLLOW_VEHICLE_M
            };
            self.fly(world, |rig, _| {
                *rig = Rig {
                    mode: Mode::Orbit,
                    focus: position + Vec3::Z,
                    yaw: heading.to_angle(),
                    pitch: -0.4,
                    distance_m,
                    ..*rig
                }
            });
        }
        self.followed = id;
    }

    /// Moves with the player whom a script leads, or with whoever is followed. Returns those once they have left the
    /// street.
    pub fn keep_up(&mut self, world: &World, step_lag: f32) -> Option<ThingId> {
        if self.is_riding() && world.is_led_by_script() {
            self.rig.look_with_player(world);
        }
        self.rig.tighten_boom(world, step_lag);
        let Some((position, _)) = world.pose_of(self.followed?, step_lag) else {
            return self.followed.take();
        };
        self.rig.focus = position + Vec3::Z;
        None
    }

    /// A camera that goes with the player does so through their past too.
    pub fn retrace(&mut self, world: &World) {
        match world.player() {
            _ if !self.is_riding() => {}
            Some(_) => self.rig.retrace(world),
            None => self.rig.mode = Mode::Orbit,
        }
    }

    pub fn turn_iso(&mut self, world: &mut World, quarters: u8) {
        let photo = self.photo;
        self.fly(world, |rig, _| rig.azimuth = (rig.azimuth + quarters) % 4);
        self.photo = photo;
    }

    pub fn toggle_photo(&mut self, world: &World, step_lag: f32) {
        let fresh = (
            self.camera(world, step_lag).pose,
            PhotoSettings {
                fov_deg: self.rig.fov.to_degrees(),
                stops: 0.0,
            },
        );
        self.photo = self.photo.is_none().then_some(fresh);
        self.flight = None;
    }

    /// Applies the input of a frame of `seconds` to the camera, and returns what is left for the player.
    pub fn steer(
        &mut self,
        city: &City,
        input: &Input,
        settings: &Settings,
        screen: Screen,
        seconds: f32,
    ) -> Controls {
        self.rig.relax_boom(seconds);
        self.flight
            .take_if(|flight| settings.reduced_motion || !flight.advance(seconds));
        let turn = input.turn
            * Vec2::new(1.0, if settings.invert { 1.0 } else { -1.0 })
            * RADIANS_PER_POINT
            * settings.sensitivity;
        let push = input.axes()
            * seconds
            * if input.wants(Action::Hurry) {
                HURRY
            } else {
                1.0
            };
        let rig = &mut self.rig;
        let wheel = input.wheel + input.pinch / ZOOM_A_STEP;
        self.followed
            .take_if(|_| input.slide != Vec2::ZERO || push.truncate() != Vec2::ZERO);
        match (&mut self.photo, rig.mode) {
            (Some((pose, photo_settings)), mode) if mode != Mode::Iso => {
                let [narrowest, widest] = PhotoSettings::FOV_RANGE_DEG;
                photo_settings.fov_deg = (photo_settings.fov_deg
                    * exp(-0.06 * input.wheel - input.pinch))
                .clamp(narrowest, widest);
                *pose = hover(
                    city,
                    *pose,
                    turn * photo_settings.fov_deg / USUAL_FOV_DEG,
                    push,
                );
            }
            (_, Mode::Orbit | Mode::Iso) => {
                rig.look(turn);
                // The iso view shows the ground at half its depth.
                rig.pan(
                    city,
                    input.slide * Vec2::new(-1.0, 2.0) / screen.size.x
                        + push.truncate() * PAN_PER_S,
                );
                rig.zoom(city, wheel, screen.pointed_at.unwrap_or(rig.focus));
                rig.zoom(city, -push.z * ZOOM_PER_S, rig.focus);
            }
            _ => {
                rig.look(turn);
                if input.pinch != 0.0 {
                    rig.fov = (rig.fov * exp(-input.pinch)).clamp(PINCHED_FOV[0], PINCHED_FOV[1]);
                }
                return input.controls(rig.yaw);
            }
        }
        Controls {
            yaw: Controls::quantise_yaw(rig.yaw),
            ..Controls::default()
        }
    }
}

/// Lets go of the controls first, since those that are held would keep their heading.
fn arrive(world: &mut World, rig: &mut Rig, entrance: Command) {
    world.apply(Command::Steer(Controls::default()));
    viewpoint::arrive(world, rig, entrance);
}

/// The place that the map's list has marked at a spot, or the named building that stands there.
fn place_marked_by(city: &City, spot: Vec2) -> Option<Place> {
    let listed = city
        .places
        .iter()
        .find(|place| place.position.truncate() == spot);
    listed.cloned().or_else(|| {
        // The search marks any building at the middle of its lot.
        let building = city
            .building_at(spot)
            .filter(|building| building.name.is_some() || building.lot.centroid() == spot)?;
        Some(
            city.view_of(building)
                .called(city.dossier(building).name, PlaceKind::Building),
        )
    })
}

/// The photo camera goes faster the higher it is, and slides along walls.
fn hover(city: &City, pose: Pose, turn: Vec2, push: Vec3) -> Pose {
    let mut pose = Pose {
        yaw: pose.yaw - turn.x,
        pitch: (pose.pitch + turn.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH),
        ..pose
    };
    let floor = |point: Vec3| city.floor_height(point) + CLEARANCE_M;
    let right = -Vec2::from_angle(pose.yaw).perp().extend(0.0);
    let way = (right * push.x + pose.forward() * push.y + Vec3::Z * push.z)
        * (5.0 + 0.5 * (pose.position.z - floor(pose.position)).abs());
    let steps = (way.length() / HOVER_STEP_M).ceil().min(200.0);
    let range = city.terrain.built_bounds.grown(ROAMING_M);
    for axis in (0..steps as u32).flat_map(|_| Vec3::AXES) {
        let next = pose.position + way * axis / steps;
        if !city.is_built(next, CLEARANCE_M)
            && next.z < CEILING_M
            && range.depth(next.truncate()) > 0.0
        {
            pose.position = next.with_z(next.z.max(floor(next)));
        }
    }
    pose
}
