//! From the view options to a camera rig, with the player put in place.

use super::view::LineVehicle;
use super::{CameraPerson, ViewOptions};
use crate::base::polygon::Rect;
use crate::camera::{Camera, Mode, Rig};
use crate::city::CabinKind;
use crate::city::{City, Destination, Place, Pose};
use crate::interior::Interior;
use crate::player::{Arrival, Travel};
use crate::recipe::InputError;
use crate::world::{Command, World};
use glam::Vec2;

/// With no `--mode`, a pose that is higher than this over the ground orbits, and a lower one walks.
const MAX_WALKING_HEIGHT_M: f32 = 4.0;
const MIN_ORBIT_DISTANCE_M: f32 = 1.0;

/// What the options ask for, before the world has been touched.
struct ViewSetup {
    rig: Rig,
    /// The command that puts the player in place, if the mode has a player.
    placement: Option<Command>,
}

/// The position of the place that `--at` names, if the flag is given.
pub fn named_position(city: &City, view: &ViewOptions) -> Result<Option<Vec2>, InputError> {
    let Some(name) = &view.at else {
        return Ok(None);
    };
    Ok(Some(city.find_place(name)?.position.truncate()))
}

/// The camera that `--pose`, `--inside` or `--aboard` asks for, in the grid frame.
fn exact_pose(world: &World, view: &ViewOptions) -> Result<Option<Pose>, InputError> {
    const MAX_DISTANCE_M: f32 = 100.0;
    let city = world.city();
    if let Some(vehicle) = view.aboard {
        let (kind, noun) = match vehicle {
            LineVehicle::Bus => (CabinKind::Bus(city.network.side), "bus"),
            LineVehicle::Train => (CabinKind::Train, "train"),
            LineVehicle::Ferry => (CabinKind::Ferry, "ferry"),
        };
        let near = named_position(city, view)?.unwrap_or(city.midtown().position);
        let pose = world
            .view_aboard(kind, near)
            .ok_or(InputError(format!("no {noun} is in service in this city")))?;
        return Ok(Some(pose));
    }
    let Some((floor, spot)) = view.inside.zip(named_position(city, view)?) else {
        return Ok(view.pose.map(|pose| pose.to_grid(city)));
    };
    let mut indices = city.buildings_in(Rect::from_corners(spot, spot).grown(MAX_DISTANCE_M));
    indices.sort_by_key(|&index| (100.0 * city.buildings[index].lot.distance_outside(spot)) as u32);
    let interior = indices
        .into_iter()
        .find_map(|index| Interior::new(city, index))
        .ok_or(InputError(format!(
            "there is no building to go into within {MAX_DISTANCE_M} m of that place"
        )))?;
    let top_floor = interior.floor_count() - 1;
    if usize::from(floor) > top_floor {
        let name = city.dossier(&interior.building).name;
        return Err(InputError(format!(
            "--inside is {floor}, but the floors of {name} are 0 to {top_floor}"
        )));
    }
    Ok(Some(interior.view_of_storey(floor.into())))
}

/// The mode of `--mode`. By default, a view from the air orbits and one from the ground walks.
pub fn mode_or_default(view: &ViewOptions, is_aerial: bool) -> Mode {
    let default = if is_aerial { Mode::Orbit } else { Mode::Walk };
    view.mode.unwrap_or(default)
}

/// Moves the player, if the rig's mode has one, to the safe spot nearest to `near`. The rig keeps
/// its pitch.
pub fn place_player_near(world: &mut World, rig: &mut Rig, near: Pose) {
    if let Some(travel) = rig.mode.travel() {
        let pitch = rig.pitch;
        place_player(world, rig, Command::Enter { travel, near });
        rig.pitch = pitch;
    }
}

/// Applies a command that puts the player somewhere, and turns the rig to look as they then do.
pub fn place_player(world: &mut World, rig: &mut Rig, placement: Command) {
    world.apply(placement);
    rig.look_with_player(world);
    // Looking up at a tower would leave a walker who is seen from behind under the dock.
    if !rig.is_first_person_view() && rig.mode == Mode::Walk {
        rig.pitch = rig.pitch.min(Rig::resting_pitch(Mode::Walk));
    }
}

/// Sets the rig to show a place. Returns the command that takes the player there, if the rig's mode
/// has a player.
pub fn aim_at_place(city: &City, rig: &mut Rig, place: &Place) -> Option<Command> {
    *rig = Rig {
        azimuth: rig.azimuth,
        pixel_zoom: rig.pixel_zoom,
        first_person_by_travel: rig.first_person_by_travel,
        ..Rig::looking_at_place(place, rig.mode, rig.fov)
    };
    match rig.mode {
        Mode::Orbit => rig.orbit_place(city, place),
        Mode::Iso => rig.turn_iso_to_reveal(city, place),
        _ => {}
    }
    let travel = rig.mode.travel()?;
    Some(Command::visit(city, place, travel))
}

impl ViewSetup {
    /// Works out the rig and the player's placement that the options ask for.
    fn new(world: &World, view: &ViewOptions) -> Result<Self, InputError> {
        let city = world.city();
        let mut setup = match exact_pose(world, view)? {
            Some(pose) => Self::at_pose(world, view, pose),
            None => Self::at_place(city, view)?,
        };
        let rig = &mut setup.rig;
        if let Some(person) = view.camera {
            person.apply_to(rig);
        }
        rig.azimuth = view.azimuth.unwrap_or(rig.azimuth);
        rig.span_m = view.span.unwrap_or(rig.span_m);
        rig.pixel_zoom = view.pixel_zoom();
        Ok(setup)
    }

    /// The setup for the place of `--at`, or for the default place. A link's focus moves the
    /// orbit's centre and the player.
    fn at_place(city: &City, view: &ViewOptions) -> Result<Self, InputError> {
        let default_name = match view.mode {
            // From above, an avenue is hidden by its towers.
            Some(Mode::Iso) => "street",
            _ => "avenue",
        };
        let place = city.find_place(view.at.as_deref().unwrap_or(default_name))?;
        let mode = mode_or_default(view, place.is_aerial);
        let mut rig = Rig::looking_at_place(&place, mode, view.fov_rad());
        rig.pixel_zoom = view.pixel_zoom();
        let mut placement = aim_at_place(city, &mut rig, &place);
        if let Some(focus) = view.focus {
            let focus = focus.to_grid(city);
            rig.focus = focus;
            rig.distance_m = focus
                .distance(place.view.position)
                .max(MIN_ORBIT_DISTANCE_M);
            let near = Pose {
                position: focus,
                ..place.view
            };
            placement = mode.travel().map(|travel| Command::Enter { travel, near });
        }
        Ok(Self { rig, placement })
    }

    /// The setup for a camera at `pose`, which is in the grid frame.
    fn at_pose(world: &World, view: &ViewOptions, pose: Pose) -> Self {
        let city = world.city();
        let ground_m = city.ground_height_m(pose.position.truncate());
        let is_aerial = pose.position.z > ground_m + MAX_WALKING_HEIGHT_M
            && view.aboard.is_none()
            && Interior::around(city, pose.position).is_none();
        let mut rig = Rig::from_pose(
            world.city(),
            pose,
            mode_or_default(view, is_aerial),
            view.fov_rad(),
        );
        let placement = match rig.mode.travel() {
            Some(travel) => Some(placement_at_pose(city, view, pose, travel)),
            None => {
                let focus = view.focus.map_or(rig.focus, |focus| focus.to_grid(city));
                rig.restore_view(world, pose, focus);
                None
            }
        };
        Self { rig, placement }
    }
}

/// The command that puts the player at a link's focus, or else at the camera's pose: exactly there
/// where that can be trusted, and otherwise at the nearest safe spot.
fn placement_at_pose(city: &City, view: &ViewOptions, pose: Pose, travel: Travel) -> Command {
    let eye = Pose {
        position: view
            .focus
            .map_or(pose.position, |focus| focus.to_grid(city)),
        ..pose
    };
    // A bare pose says nothing of lanes.
    let is_car_at_bare_pose = travel == Travel::Drive && view.focus.is_none();
    // A spot that suited one way of travel need not suit another.
    if view.overrides_link_mode || is_car_at_bare_pose {
        return Command::Enter { travel, near: eye };
    }
    let heading = view.facing_deg.map_or(pose.yaw, |facing_deg| {
        city.compass().yaw_from_heading(facing_deg)
    });
    Command::PlaceExactly {
        travel,
        eye,
        heading,
    }
}

/// Whether the flags leave the player to a save or a script: they name no place, and no mode but
/// the script's own.
pub fn leaves_player_alone(world: &World, view: &ViewOptions) -> bool {
    let travel = view.mode.and_then(Mode::travel);
    let is_scripts_own_mode = travel.is_some() && travel == world.scripted_travel();
    view.keeps_existing_player || (is_scripts_own_mode && !view.has_place_or_pose())
}

/// Puts the player where the options say, and returns the rig that the explorer starts with.
pub fn set_up_view(world: &mut World, view: &ViewOptions) -> Result<Rig, InputError> {
    let ViewSetup { mut rig, placement } = ViewSetup::new(world, view)?;
    let keeps_player = leaves_player_alone(world, view) && world.player().is_some();
    match placement {
        None => {}
        Some(_) if keeps_player => {
            rig.replay_player_view(world);
            if let Some(person) = view.camera {
                person.apply_to(&mut rig);
            }
        }
        Some(placement @ Command::PlaceExactly { eye, .. }) => {
            world.apply(placement);
            rig.look_with_player(world);
            // Where the player did not fit, they have arrived nearby with a view of their own.
            let has_arrived_exactly = world
                .current_avatar()
                .is_some_and(|avatar| avatar.has_same_xy(eye.position));
            if has_arrived_exactly {
                rig.restore_view(world, eye, eye.position);
            }
        }
        Some(placement) => place_player(world, &mut rig, placement),
    }
    // A script may change the mode, and `--camera` holds for whichever it chooses.
    if let Some(person) = view.camera
        && world.scripted_travel().is_some()
    {
        rig.first_person_by_travel
            .fill(person == CameraPerson::First);
    }
    Ok(rig)
}

/// The camera of a still picture, for which the player is put in place. A bare `--pose` is taken
/// exactly, with no player to get in its way.
pub fn still_camera(world: &mut World, view: &ViewOptions) -> Result<Camera, InputError> {
    let Some(pose) = exact_pose(world, view)?.filter(|_| view.mode != Some(Mode::Iso)) else {
        return Ok(set_up_view(world, view)?.camera(world, 0.0));
    };
    // Only a link has a focus, and a link's picture has its player in it. So has a passenger's.
    let to_player_m = if view.focus.is_some() || view.aboard.is_some() {
        set_up_view(world, view)?;
        0.0
    } else {
        f32::INFINITY
    };
    let fov_rad = view.fov_rad();
    Ok(Camera::perspective(
        world.city(),
        pose,
        fov_rad,
        to_player_m,
    ))
}

/// The camera of a still picture that leaves the world as it is. Where there would be a player, it
/// is the view from their eye.
pub fn spectator_camera(world: &World, view: &ViewOptions) -> Result<Camera, InputError> {
    let city = world.city();
    let ViewSetup { rig, placement } = ViewSetup::new(world, view)?;
    let pose = match exact_pose(world, view)? {
        Some(pose) if rig.mode != Mode::Iso => Some(pose),
        _ => placement.and_then(|placement| eye_after(world, placement)),
    };
    Ok(match pose {
        Some(pose) => Camera::perspective(city, pose, view.fov_rad(), f32::INFINITY),
        None => rig.camera(world, 0.0),
    })
}

/// Where a command that visits a place or enters near a pose would have the player look from.
fn eye_after(world: &World, placement: Command) -> Option<Pose> {
    match placement {
        Command::Visit {
            travel,
            view,
            target,
        } => {
            let destination = Destination {
                view,
                target_point: target,
            };
            Some(
                Arrival::at_destination(world.city(), world.simulation(), travel, destination)
                    .eye_pose(),
            )
        }
        Command::Enter { near, .. } => Some(near),
        _ => None,
    }
}
