//! What carries the camera of a film or a sound recording.

use super::{CameraPerson, ViewOptions, viewpoint};
use crate::base::id::ThingId;
use crate::base::polyline::Polyline;
use crate::camera::{Camera, Mode, Rig};
use crate::city::{Pose, TOUR_SPEED_MPS, VehicleKind};
use crate::player::Travel;
use crate::recipe::InputError;
use crate::sim::traffic::{Manoeuvre, MoverPose};
use crate::world::World;
use glam::{Vec2, Vec3};

/// On the tour, the camera aims at a point of this height between the city's middle and the point
/// of the tour that is so far ahead. The share is of the way from the middle.
const TOUR_AIM_HEIGHT_M: f32 = 90.0;
const TOUR_LOOKAHEAD_M: f32 = 500.0;
const TOUR_LOOKAHEAD_SHARE: f32 = 0.25;
const MIN_TOUR_PITCH_RAD: f32 = -0.7;
const MAX_TOUR_PITCH_RAD: f32 = -0.05;
/// The dashcam is this high, and this share of the car's length ahead of its centre.
const DASHCAM_HEIGHT_M: f32 = 1.45;
const DASHCAM_FORWARD_SHARE: f32 = 0.4;

#[derive(Clone)]
pub enum CameraMount {
    /// Flies round the city's tour.
    Tour(Polyline),
    Tripod(Camera),
    Player(PlayerMount),
    Dashcam(Dashcam),
}

/// A camera that goes with the player, as they were recorded or are scripted.
#[derive(Clone)]
pub struct PlayerMount {
    rig: Rig,
    /// `--camera`, which wins over what was recorded.
    person: Option<CameraPerson>,
    /// The view until a script brings the player in.
    camera_before_entry: Camera,
    /// The world's time at the last frame.
    last_frame_s: f64,
}

/// A camera in a car of the traffic. When that car's trip ends, it moves to the nearest other.
#[derive(Clone)]
pub struct Dashcam {
    car: Option<ThingId>,
    camera: Camera,
}

/// Whether a save or a script has a player to follow, whom the flags leave alone.
fn has_player_to_follow(world: &World, view: &ViewOptions) -> bool {
    let is_entered_by_script = world.scripted_travel().is_some();
    let will_move = world.has_pending_commands() || world.has_scripted_steering();
    // A save that ends where its player stands has nothing to follow, and its own view is kept.
    let keeps_saved_view = !will_move && view.has_place_or_pose();
    let has_saved_player = world.player().is_some() && !keeps_saved_view;
    viewpoint::leaves_player_alone(world, view) && (is_entered_by_script || has_saved_player)
}

/// Whether the flags bring in a player whom the script then steers.
fn script_steers_new_player(world: &World, view: &ViewOptions) -> bool {
    let is_entered_by_flags = view.pose.is_none() && (view.at.is_some() || view.mode.is_some());
    let is_entered_by_script = world.scripted_travel().is_some();
    is_entered_by_flags && !is_entered_by_script && world.has_scripted_steering()
}

impl PlayerMount {
    /// None if nothing moves the player, or the flags ask for another view.
    fn new(world: &mut World, view: &ViewOptions) -> Result<Option<Self>, InputError> {
        if has_player_to_follow(world, view) {
            let camera = viewpoint::spectator_camera(world, view)?;
            return Ok(Some(Self {
                rig: Rig::from_pose(world.city(), camera.pose, Mode::Orbit, view.fov_rad()),
                person: view.camera.filter(|_| !view.is_camera_from_save),
                camera_before_entry: camera,
                last_frame_s: 0.0,
            }));
        }
        if !script_steers_new_player(world, view) {
            return Ok(None);
        }
        let camera_before_entry = viewpoint::spectator_camera(world, view)?;
        let rig = viewpoint::set_up_view(world, view)?;
        let mode_has_player = rig.mode.travel().is_some();
        Ok(mode_has_player.then(|| Self {
            rig,
            person: Some(CameraPerson::of_rig(&rig)),
            camera_before_entry,
            last_frame_s: 0.0,
        }))
    }

    /// Moves the rig with the player, and returns its camera for this frame.
    fn next_camera(&mut self, world: &World, step_lag: f32) -> Camera {
        if world.player().is_none() {
            return self.camera_before_entry;
        }
        self.rig.replay_player_view(world);
        if let Some(person) = self.person {
            person.apply_to(&mut self.rig);
        }
        let now_s = world.elapsed_s(step_lag);
        let frame_s = (now_s - self.last_frame_s).max(0.0) as f32;
        self.last_frame_s = now_s;
        self.rig.extend_boom(frame_s);
        self.rig.retract_boom_to_fit(world, step_lag);
        self.rig.camera(world, step_lag)
    }
}

impl Dashcam {
    /// The camera in its car, or in the nearest other once that has gone. With no car on the road
    /// it stays where it was.
    fn next_camera(&mut self, world: &World, step_lag: f32, fov_rad: f32) -> Camera {
        let city = world.city();
        let tick_lag = world.tick_lag(step_lag);
        let cars = world.simulation().traffic.vehicles().filter(|vehicle| {
            let is_on_road = !matches!(
                vehicle.manoeuvre,
                Manoeuvre::Arriving(_) | Manoeuvre::Leaving(_)
            );
            vehicle.body.kind <= VehicleKind::Taxi && is_on_road
        });
        let best_car = cars.min_by_key(|car| {
            let centre = car.pose(&city.network, tick_lag).position;
            let is_another_car = Some(car.id) != self.car;
            let distance_m = centre.distance(self.camera.pose.position) as u32;
            (is_another_car, distance_m)
        });
        if let Some(car) = best_car {
            let MoverPose {
                position: centre,
                heading,
            } = car.pose(&city.network, tick_lag);
            let forward = heading.extend(0.0) * car.body.length_m * DASHCAM_FORWARD_SHARE;
            let pose = Pose {
                position: centre + forward + Vec3::Z * DASHCAM_HEIGHT_M,
                yaw: heading.to_angle(),
                pitch: 0.0,
            };
            self.car = Some(car.id);
            self.camera = Camera::perspective(city, pose, fov_rad, 0.0);
        }
        self.camera
    }
}

/// The camera on the tour's closed path at the world's time, looking in towards the city's middle.
fn tour_camera(tour: &Polyline, world: &World, step_lag: f32, fov_rad: f32) -> Camera {
    let city = world.city();
    let flown_m = world.elapsed_s(step_lag) * f64::from(TOUR_SPEED_MPS);
    let point_ahead = |ahead_m: f32| {
        let along_m = (flown_m + f64::from(ahead_m)).rem_euclid(tour.length_m().into());
        tour.point_at(along_m as f32)
    };
    let centres = city.centres.iter().map(|centre| centre.position);
    let city_middle = centres.sum::<Vec2>() / city.centres.len() as f32;
    let lookahead = point_ahead(TOUR_LOOKAHEAD_M).truncate();
    let aim = city_middle.lerp(lookahead, TOUR_LOOKAHEAD_SHARE);

    let mut pose = Pose::looking_at(point_ahead(0.0), aim.extend(TOUR_AIM_HEIGHT_M));
    pose.pitch = pose.pitch.clamp(MIN_TOUR_PITCH_RAD, MAX_TOUR_PITCH_RAD);
    Camera::perspective(city, pose, fov_rad, f32::INFINITY)
}

impl CameraMount {
    /// A film goes with a player who moves, or in a car with `--mode drive`, or round the tour if
    /// no place is named. Otherwise it stands still.
    pub fn for_film(world: &mut World, view: &ViewOptions) -> Result<Self, InputError> {
        // The flag asks for a car of the traffic, unless a script has one of its own.
        let flag_asks_to_drive = view.mode == Some(Mode::Drive) && !view.keeps_existing_player;
        let script_has_car = world.scripted_travel() == Some(Travel::Drive);
        let wants_dashcam = flag_asks_to_drive && !script_has_car;
        if !wants_dashcam && let Some(mount) = PlayerMount::new(world, view)? {
            return Ok(Self::Player(mount));
        }
        match view.mode {
            Some(Mode::Drive) => Ok(Self::Dashcam(Dashcam {
                car: None,
                camera: viewpoint::spectator_camera(world, view)?,
            })),
            None | Some(Mode::Heli) if !view.has_place_or_pose() => {
                Ok(Self::Tour(world.city().tour_path()))
            }
            _ => Self::tripod(world, view),
        }
    }

    /// A sound recording goes with a player who moves, and otherwise stands still.
    pub fn for_listening(world: &mut World, view: &ViewOptions) -> Result<Self, InputError> {
        match PlayerMount::new(world, view)? {
            Some(mount) => Ok(Self::Player(mount)),
            None => Self::tripod(world, view),
        }
    }

    /// A camera that stands still at the view.
    fn tripod(world: &mut World, view: &ViewOptions) -> Result<Self, InputError> {
        // Putting the player at the camera would take a script's player away from their own place.
        let camera = match world.scripted_travel() {
            Some(_) => viewpoint::spectator_camera(world, view)?,
            None => viewpoint::still_camera(world, view)?,
        };
        Ok(Self::Tripod(camera))
    }

    /// The camera for the next frame, which is `step_lag` steps (0 to 1) behind the world's state.
    pub fn next_camera(&mut self, world: &World, step_lag: f32, fov_rad: f32) -> Camera {
        match self {
            Self::Tour(tour) => tour_camera(tour, world, step_lag, fov_rad),
            Self::Tripod(camera) => *camera,
            Self::Player(mount) => mount.next_camera(world, step_lag),
            Self::Dashcam(dashcam) => dashcam.next_camera(world, step_lag, fov_rad),
        }
    }
}
