//! What carries the camera of a film or a recording.

use super::viewpoint;
use super::{CameraPerson, ViewOptions};
use crate::base::id::ThingId;
use crate::base::path::Path;
use crate::camera::{Camera, Mode, Rig};
use crate::city::{Pose, TOUR_MPS, VehicleKind};
use crate::player::Travel;
use crate::recipe::InputError;
use crate::sim::traffic::Course;
use crate::world::World;
use glam::{Vec2, Vec3};

/// On the tour the camera looks at a point this high, which lies this share of the way from the city's middle to
/// the tour so far ahead.
const AIM_M: f32 = 90.0;
const AHEAD_SHARE: f32 = 0.25;
const AHEAD_M: f32 = 500.0;
/// The height of the camera in a car.
const DASHBOARD_M: f32 = 1.45;

pub enum CameraMount {
    Tour(Path),
    Tripod(Camera),
    /// The player, as they were recorded or are scripted.
    Ride(Ride),
    /// A car in the traffic. When its trip ends, the camera moves to the nearest other.
    Dashboard(Option<ThingId>, Camera),
}

pub struct Ride {
    rig: Rig,
    /// `--camera`, which wins over what was recorded.
    person: Option<CameraPerson>,
    /// The view until a script brings the player in.
    waiting: Camera,
    /// The world's time at the last frame.
    last_s: f64,
}

impl Ride {
    /// None if nothing moves the player, or the flags ask for another view.
    fn new(world: &mut World, view: &ViewOptions) -> Result<Option<Self>, InputError> {
        let is_entered_by_script = world.scripted_travel().is_some();
        // A save that ends where its player stands has nothing to follow, and its own view is kept.
        let goes_on =
            world.has_commands_to_come() || world.has_scripted_steering() || !view.names_a_place();
        let follows_player = viewpoint::leaves_player(world, view)
            && (is_entered_by_script || world.player().is_some() && goes_on);
        let is_entered_by_flags = view.pose.is_none() && (view.at.is_some() || view.mode.is_some());
        let steers_newcomer =
            is_entered_by_flags && !is_entered_by_script && world.has_scripted_steering();
        if !follows_player && !steers_newcomer {
            return Ok(None);
        }
        let waiting = viewpoint::onlooker(world, view)?;
        if follows_player {
            let rig = Rig::posed(waiting.pose, Mode::Orbit, view.fov());
            return Ok(Some(Self {
                rig,
                person: view.camera.filter(|_| !view.is_camera_saved),
                waiting,
                last_s: 0.0,
            }));
        }
        let rig = viewpoint::start(world, view)?;
        let person = if rig.is_within() {
            CameraPerson::First
        } else {
            CameraPerson::Third
        };
        Ok(rig.mode.travel().map(|_| Self {
            rig,
            person: Some(person),
            waiting,
            last_s: 0.0,
        }))
    }

    fn camera(&mut self, world: &World, step_lag: f32) -> Camera {
        if world.player().is_none() {
            return self.waiting;
        }
        self.rig.retrace(world);
        if let Some(person) = self.person {
            self.rig.set_within(person == CameraPerson::First);
        }
        let now_s = world.seconds(step_lag);
        self.rig.relax_boom((now_s - self.last_s).max(0.0) as f32);
        self.rig.tighten_boom(world, step_lag);
        self.last_s = now_s;
        self.rig.camera(world, step_lag)
    }
}

impl CameraMount {
    /// For a film.
    pub fn new(world: &mut World, view: &ViewOptions) -> Result<Self, InputError> {
        // The flag asks for a car of the traffic, unless a script has one of its own.
        let has_own_car = world.scripted_travel() == Some(Travel::Drive);
        let wants_traffic = view.mode == Some(Mode::Drive) && !view.is_left_open && !has_own_car;
        let ride = if wants_traffic {
            None
        } else {
            Ride::new(world, view)?
        };
        Ok(match (ride, view.mode) {
            (Some(ride), _) => Self::Ride(ride),
            (None, Some(Mode::Drive)) => Self::Dashboard(None, viewpoint::onlooker(world, view)?),
            (None, None | Some(Mode::Heli)) if !view.names_a_place() => {
                Self::Tour(world.city().tour())
            }
            (None, _) => Self::tripod(world, view)?,
        })
    }

    /// For a recording, which goes with a player that moves and otherwise stands still.
    pub fn for_listening(world: &mut World, view: &ViewOptions) -> Result<Self, InputError> {
        match Ride::new(world, view)? {
            Some(ride) => Ok(Self::Ride(ride)),
            None => Self::tripod(world, view),
        }
    }

    fn tripod(world: &mut World, view: &ViewOptions) -> Result<Self, InputError> {
        // Entering at the camera's place would take a script's player away from theirs.
        let camera = match world.scripted_travel() {
            Some(_) => viewpoint::onlooker(world, view)?,
            None => viewpoint::still_camera(world, view)?,
        };
        Ok(Self::Tripod(camera))
    }

    pub fn camera(&mut self, world: &World, step_lag: f32, fov: f32) -> Camera {
        let city = world.city();
        let seconds = world.seconds(step_lag);
        match self {
            Self::Tripod(camera) => *camera,
            Self::Ride(ride) => ride.camera(world, step_lag),
            Self::Tour(path) => {
                let at = |ahead_m: f32| {
                    path.at((seconds * f64::from(TOUR_MPS) + f64::from(ahead_m))
                        .rem_euclid(path.length().into()) as f32)
                };
                let middle = city
                    .centres
                    .iter()
                    .map(|centre| centre.position)
                    .sum::<Vec2>()
                    / city.centres.len() as f32;
                let pose = Pose::looking_at(
                    at(0.0),
                    middle
                        .lerp(at(AHEAD_M).truncate(), AHEAD_SHARE)
                        .extend(AIM_M),
                );
                Camera::perspective(
                    city,
                    Pose {
                        pitch: pose.pitch.clamp(-0.7, -0.05),
                        ..pose
                    },
                    fov,
                    f32::INFINITY,
                )
            }
            Self::Dashboard(own, camera) => {
                let cars = world.simulation().traffic.vehicles().filter(|car| {
                    car.body.kind <= VehicleKind::Taxi
                        && !matches!(car.course, Course::Arriving(_) | Course::Leaving(_))
                });
                let placed =
                    cars.map(|car| (car, car.pose(&city.network, world.tick_lag(step_lag))));
                let nearest = placed.min_by_key(|(car, (centre, _))| {
                    (
                        Some(car.id) != *own,
                        centre.distance(camera.pose.position) as u32,
                    )
                });
                if let Some((car, (centre, heading))) = nearest {
                    let position = centre
                        + heading.extend(0.0) * car.body.length_m * 0.4
                        + Vec3::Z * DASHBOARD_M;
                    let pose = Pose {
                        position,
                        yaw: heading.to_angle(),
                        pitch: 0.0,
                    };
                    *own = Some(car.id);
                    *camera = Camera::perspective(city, pose, fov, 0.0);
                }
                *camera
            }
        }
    }
}
