//! From the view options to a camera rig, with the player put in place.

use super::{CameraPerson, ViewOptions};
use crate::camera::{Camera, Mode, Rig};
use crate::city::{City, Destination, Place, Pose};
use crate::player::{Arrival, Travel};
use crate::recipe::InputError;
use crate::world::{Command, World};
use glam::{Vec2, Vec3};

/// With no `--mode`, a pose that is higher than this over the ground orbits, and a lower one walks.
const ALOFT_M: f32 = 4.0;

/// What the options ask for, before the world has been touched.
struct Plan {
    rig: Rig,
    /// What puts the player in place, if the mode has one.
    entrance: Option<Command>,
}

/// Where the place that `--at` names is.
pub fn named_spot(city: &City, view: &ViewOptions) -> Result<Option<Vec2>, InputError> {
    view.at
        .as_deref()
        .map(|name| city.place(name).map(|place| place.position.truncate()))
        .transpose()
}

/// `--pose` in the grid frame.
fn given_pose(city: &City, view: &ViewOptions) -> Option<Pose> {
    let [east, north, up, heading_deg, pitch_deg] = view.pose?;
    Some(Pose {
        position: city.compass().grid(Vec2::new(east, north)).extend(up),
        yaw: city.compass().yaw(heading_deg),
        pitch: pitch_deg.to_radians(),
    })
}

/// A link's `focus` in the grid frame.
fn given_focus(city: &City, view: &ViewOptions) -> Option<Vec3> {
    let [east, north, up] = view.focus?;
    Some(city.compass().grid(Vec2::new(east, north)).extend(up))
}

/// Moves the player, if the rig's mode has one, to the safe spot nearest to `near`. The rig keeps its pitch.
pub fn enter(world: &mut World, rig: &mut Rig, near: Pose) {
    if let Some(travel) = rig.mode.travel() {
        let pitch = rig.pitch;
        arrive(world, rig, Command::Enter { travel, near });
        rig.pitch = pitch;
    }
}

/// Gives a command that puts the player somewhere, and looks the way that they then do.
pub fn arrive(world: &mut World, rig: &mut Rig, entrance: Command) {
    world.apply(entrance);
    rig.look_with_player(world);
    // Looking up at a tower would leave a walker who is seen from behind under the dock.
    if !rig.is_within() && rig.mode == Mode::Walk {
        rig.pitch = rig.pitch.min(Rig::resting_pitch(Mode::Walk));
    }
}

/// Sets the rig to show a place. Returns what takes the player there, if the rig's mode has one.
pub fn show_place(city: &City, rig: &mut Rig, place: &Place) -> Option<Command> {
    *rig = Rig {
        azimuth: rig.azimuth,
        is_first_person: rig.is_first_person,
        ..Rig::at(place, rig.mode, rig.fov)
    };
    match rig.mode {
        Mode::Orbit => rig.orbit_place(city, place),
        Mode::Iso => rig.turn_iso_to(city, place),
        _ => {}
    }
    rig.mode
        .travel()
        .map(|travel| Command::visit(city, place, travel))
}

fn plan_at_place(city: &City, view: &ViewOptions) -> Result<Plan, InputError> {
    // From above, an avenue is hidden by its towers.
    let usual = if view.mode == Some(Mode::Iso) {
        "street"
    } else {
        "avenue"
    };
    let place = city.place(view.at.as_deref().unwrap_or(usual))?;
    let mode = view.mode.unwrap_or(if place.aerial {
        Mode::Orbit
    } else {
        Mode::Walk
    });
    let mut rig = Rig::at(&place, mode, view.fov());
    let mut entrance = show_place(city, &mut rig, &place);
    if let Some(focus) = given_focus(city, view) {
        rig.focus = focus;
        rig.distance_m = focus.distance(place.view.position).max(1.0);
        entrance = mode.travel().map(|travel| Command::Enter {
            travel,
            near: Pose {
                position: focus,
                ..place.view
            },
        });
    }
    Ok(Plan { rig, entrance })
}

fn plan_at_pose(world: &World, view: &ViewOptions, pose: Pose) -> Plan {
    let city = world.city();
    let is_aloft = pose.position.z > city.ground_height(pose.position.truncate()) + ALOFT_M;
    let mut rig = Rig::posed(
        pose,
        view.mode
            .unwrap_or(if is_aloft { Mode::Orbit } else { Mode::Walk }),
        view.fov(),
    );
    let focus = given_focus(city, view);
    let Some(travel) = rig.mode.travel() else {
        rig.reproduce(world, pose, focus.unwrap_or(rig.focus));
        return Plan {
            rig,
            entrance: None,
        };
    };
    let eye = Pose {
        position: focus.unwrap_or(pose.position),
        ..pose
    };
    // A spot that suited one way of travel need not suit another, and a bare pose says nothing of lanes.
    let entrance = if view.overrides_mode || travel == Travel::Drive && focus.is_none() {
        Command::Enter { travel, near: eye }
    } else {
        let heading = view
            .facing
            .map_or(pose.yaw, |heading_deg| city.compass().yaw(heading_deg));
        Command::Put {
            travel,
            eye,
            heading,
        }
    };
    Plan {
        rig,
        entrance: Some(entrance),
    }
}

fn plan(world: &World, view: &ViewOptions) -> Result<Plan, InputError> {
    let Plan { mut rig, entrance } = match given_pose(world.city(), view) {
        Some(pose) => plan_at_pose(world, view, pose),
        None => plan_at_place(world.city(), view)?,
    };
    if let Some(person) = view.camera {
        rig.set_within(person == CameraPerson::First);
    }
    rig.azimuth = view.azimuth.unwrap_or(rig.azimuth);
    rig.span_m = view.span.unwrap_or(rig.span_m);
    Ok(Plan { rig, entrance })
}

/// Whether the flags leave the player to a save or a script: they name no place, and no mode but the script's own.
pub fn leaves_player(world: &World, view: &ViewOptions) -> bool {
    let travel = view.mode.and_then(Mode::travel);
    view.is_left_open
        || !view.names_a_place() && travel.is_some() && travel == world.scripted_travel()
}

/// Puts the player where the explorer starts.
pub fn start(world: &mut World, view: &ViewOptions) -> Result<Rig, InputError> {
    let Plan { mut rig, entrance } = plan(world, view)?;
    match entrance {
        None => {}
        Some(_) if leaves_player(world, view) && world.player().is_some() => {
            rig.retrace(world);
            if let Some(person) = view.camera {
                rig.set_within(person == CameraPerson::First);
            }
        }
        Some(entrance @ Command::Put { eye, .. }) => {
            world.apply(entrance);
            rig.look_with_player(world);
            // Where the player did not fit, they have arrived nearby with a view of their own.
            let is_there = world
                .avatar(0.0)
                .is_some_and(|avatar| avatar.is_under(eye.position));
            if is_there {
                rig.reproduce(world, eye, eye.position);
            }
        }
        Some(entrance) => arrive(world, &mut rig, entrance),
    }
    // A script may change the mode, and `--camera` holds for whichever it chooses.
    if let Some(person) = view.camera.filter(|_| world.scripted_travel().is_some()) {
        rig.is_first_person.fill(person == CameraPerson::First);
    }
    Ok(rig)
}

/// The camera of a still. `--pose` is taken exactly, with no player to get in its way.
pub fn still_camera(world: &mut World, view: &ViewOptions) -> Result<Camera, InputError> {
    match given_pose(world.city(), view).filter(|_| view.mode != Some(Mode::Iso)) {
        // A link's picture has its player in it.
        Some(pose) if view.focus.is_some() => {
            start(world, view).map(|_| Camera::perspective(world.city(), pose, view.fov(), 0.0))
        }
        Some(pose) => Ok(Camera::perspective(
            world.city(),
            pose,
            view.fov(),
            f32::INFINITY,
        )),
        None => Ok(start(world, view)?.camera(world, 0.0)),
    }
}

/// The same for someone who stays out of the world: where there would be a player, it is the view from their eye.
pub fn onlooker(world: &World, view: &ViewOptions) -> Result<Camera, InputError> {
    let city = world.city();
    let Plan { rig, entrance } = plan(world, view)?;
    let pose = match (given_pose(city, view), entrance) {
        (Some(pose), _) if rig.mode != Mode::Iso => pose,
        (
            _,
            Some(Command::Visit {
                travel,
                view,
                target,
            }),
        ) => Arrival::at(
            city,
            world.simulation(),
            travel,
            Destination { view, target },
        )
        .eye(),
        (_, Some(Command::Enter { near, .. })) => near,
        _ => return Ok(rig.camera(world, 0.0)),
    };
    Ok(Camera::perspective(city, pose, view.fov(), f32::INFINITY))
}
