//! From the view options to a camera rig, with the player put in place.

use super::arguments::{Person, ViewOptions};
use crate::camera::{Camera, Mode, Rig};
use crate::city::{City, Place, Pose};
use crate::recipe::InputError;
use crate::world::{Command, World};
use glam::Vec2;

/// With no `--mode`, a pose that is higher than this over the ground orbits, and a lower one walks.
const ALOFT_M: f32 = 4.0;

/// Where the place that `--at` names is.
pub fn named_spot(city: &City, view: &ViewOptions) -> Result<Option<Vec2>, InputError> {
    view.at.as_deref().map(|name| city.place(name).map(|place| place.position.truncate())).transpose()
}

/// `--pose` in the grid frame.
fn given_pose(city: &City, view: &ViewOptions) -> Option<Pose> {
    let ([east, north, up, heading_deg, pitch_deg], compass) = (view.pose?, city.compass());
    Some(Pose {
        position: compass.grid(Vec2::new(east, north)).extend(up),
        yaw: compass.yaw(heading_deg),
        pitch: pitch_deg.to_radians(),
    })
}

/// Moves the player, if the rig's mode has one, to the sensible spot nearest to `near`.
pub fn enter(world: &mut World, rig: &mut Rig, near: Pose) {
    if let Some(travel) = rig.mode.travel() {
        world.apply(Command::Enter { travel, near });
        rig.yaw = world.avatar(0.0).map_or(rig.yaw, |avatar| avatar.yaw());
    }
}

/// The rig for seeing a place in a mode, and the pose that the player should enter near.
pub fn at_place(place: Place, mode: Mode, fov: f32) -> (Rig, Pose) {
    // Someone who walks or rides to a place that is shown from the air sees it from the ground.
    let is_grounded = place.aerial && matches!(mode, Mode::Walk | Mode::Drive | Mode::Bike);
    let place = if is_grounded { Place { view: place.approach, aerial: false, ..place } } else { place };
    (Rig::at(&place, mode, fov), place.view)
}

/// The same for the options.
fn rig(city: &City, view: &ViewOptions) -> Result<(Rig, Pose), InputError> {
    let (mut rig, mut near) = match given_pose(city, view) {
        Some(pose) => {
            let is_aloft = pose.position.z > city.ground_height(pose.position.truncate()) + ALOFT_M;
            (Rig::posed(pose, view.mode.unwrap_or(if is_aloft { Mode::Orbit } else { Mode::Walk }), view.fov()), pose)
        }
        None => {
            // From above, an avenue is hidden by its towers.
            let usual = if view.mode == Some(Mode::Iso) { "street" } else { "avenue" };
            let place = city.place(view.at.as_deref().unwrap_or(usual))?;
            let mode = view.mode.unwrap_or(if place.aerial { Mode::Orbit } else { Mode::Walk });
            at_place(place, mode, view.fov())
        }
    };
    if let Some([east, north, up]) = view.focus {
        rig.focus = city.compass().grid(Vec2::new(east, north)).extend(up);
        if rig.mode == Mode::Orbit {
            rig.distance_m = rig.focus.distance(near.position).max(1.0);
        }
        near.position = rig.focus;
    }
    if let Some(person) = view.camera {
        rig.set_within(person == Person::First);
    }
    Ok((Rig { azimuth: view.azimuth.unwrap_or_default(), span_m: view.span.unwrap_or(rig.span_m), ..rig }, near))
}

/// Puts the player where the explorer starts.
pub fn start(world: &mut World, view: &ViewOptions) -> Result<Rig, InputError> {
    let (mut rig, near) = rig(world.city(), view)?;
    if view.is_left_open && world.player().is_some() && rig.mode.travel().is_some() {
        rig.retrace(world);
        if let Some(person) = view.camera {
            rig.set_within(person == Person::First);
        }
    } else {
        enter(world, &mut rig, near);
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
        Some(pose) => Ok(Camera::perspective(world.city(), pose, view.fov(), f32::INFINITY)),
        None => Ok(start(world, view)?.camera(world, 0.0)),
    }
}

/// The same for someone who stays out of the world: where a player would be, it is the place's own view.
pub fn onlooker(world: &World, view: &ViewOptions) -> Result<Camera, InputError> {
    let (rig, near) = rig(world.city(), view)?;
    Ok(match given_pose(world.city(), view) {
        _ if rig.mode == Mode::Iso => rig.camera(world, 0.0),
        None if rig.mode == Mode::Orbit => rig.camera(world, 0.0),
        pose => Camera::perspective(world.city(), pose.unwrap_or(near), view.fov(), f32::INFINITY),
    })
}
