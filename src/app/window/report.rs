//! One frame as a line of JSON, for the tests. Positions are in the grid frame, and angles in
//! radians.

use super::explorer_window::ExplorerWindow;
use super::mouse::PointerState;
use crate::camera::Mode;
use crate::checks;
use crate::player::Player;
use crate::sim::traffic::DrivingParameters;
use crate::ui::{ExplorerStatus, GuiOverlay};
use crate::world::World;
use glam::Vec3;
use serde_json::{Value, json};

/// A player with something built within this distance is at a wall.
const AT_WALL_M: f32 = 0.6;

/// The state of the window after a frame. `new_notices` are those that first showed in it.
pub fn frame_report(window: &ExplorerWindow, new_notices: &[String]) -> Value {
    let status = window.explorer.status();
    let world = status.world;
    let simulation = world.simulation();
    let ui = &window.ui;
    let picker = &window.explorer.picker;
    let screen = window.egui.context.content_rect();
    let is_failure = |check: &&checks::Check| check.status == checks::CheckStatus::Fail;
    let selection = status
        .selection
        .map(|selection| json!({ "id": selection.subject.id, "open": selection.is_dossier_open }));
    json!({
        "living": time_and_interventions_report(&status),
        "building": building_report(&status),
        "seconds": world.elapsed_s(0.0),
        "seed": world.city().recipe().seed(),
        "hour": simulation.clock.hour(),
        "size": window.surface_size().pixels,
        "points": [screen.width(), screen.height()],
        "quality": status.quality,
        "weather": simulation.conditions,
        "mode": status.rig.mode,
        "azimuth": status.rig.azimuth,
        "span_m": status.rig.span_m,
        "pixel_zoom": status.rig.shown_pixel_zoom(),
        "camera": status.camera.pose,
        "focus": status.focus,
        "flying": window.explorer.camera_controller.flight.is_some(),
        "player": world.current_avatar(),
        "indoors": world.player().and_then(Player::indoor_place).map(|place| json!([place.storey.number, place.room_name])),
        "at_wall": is_player_at_wall(world),
        "in_building": is_camera_in_building(&status),
        "captured": window.pointer == PointerState::Captured,
        "driving": driving_report(simulation.traffic.driving()),
        "checks": status.checks.len(),
        "failed_checks": status.checks.iter().filter(is_failure).count(),
        "panel": ui.open_panel,
        "exporting": status.export_progress,
        "map": ui.map.as_ref().map(|map| map.scale),
        "hidden": ui.is_hidden,
        "words": window.egui.texts_with_centres(),
        "ways": route_lengths_m(ui),
        "overlay": status.tints.map(|tints| tints.layer),
        "pointed_at": picker.hit.point,
        "hovered": picker.hovered.as_ref().map(|subject| subject.id),
        "chosen": selection,
        "photo": status.photo_settings.is_some(),
        "asleep": window.is_asleep(),
        "settings": ui.settings,
        "notices": new_notices,
    })
}

/// The closures and cuts, the state of the timeline, and the names of the saves.
fn time_and_interventions_report(status: &ExplorerStatus) -> Value {
    let simulation = status.world.simulation();
    let saves = status.save_list.saves.iter();
    let save_names: Vec<&str> = saves.map(|save| save.name.as_str()).collect();
    json!({
        "closed": simulation.closures.roads.len(),
        "cuts": simulation.utilities.cuts().len(),
        "speed": status.pace.speed,
        "rushing": status.pace.fast_forward_progress,
        "replaying": status.world.is_replaying(),
        "recording": status.pace.recording_from.is_some(),
        "followed": status.followed,
        "saves": save_names,
    })
}

/// The IDM parameters of cars.
fn driving_report(driving: DrivingParameters) -> Value {
    json!({
        "acceleration": driving.acceleration_mps2,
        "braking": driving.braking_mps2,
        "headways_s": [driving.headway_min_s, driving.headway_max_s],
        "standing_gap": driving.standing_gap_m,
    })
}

/// Whether something is built close to the player, a metre above their feet.
fn is_player_at_wall(world: &World) -> bool {
    world.current_avatar().is_some_and(|avatar| {
        world
            .city()
            .is_inside_building(avatar.position + Vec3::Z, AT_WALL_M)
    })
}

/// Whether a perspective camera is inside something that is built, other than by its door.
fn is_camera_in_building(status: &ExplorerStatus) -> bool {
    let position = status.camera.pose.position;
    let has_walked_in =
        status.rig.mode == Mode::Walk && status.world.player().is_some_and(Player::is_indoors);
    status.rig.mode != Mode::Iso
        && !has_walked_in
        && status.world.city().is_inside_building(position, 0.0)
}

/// The lengths of the straight, the walking and the driving route, if directions are on show.
fn route_lengths_m(ui: &GuiOverlay) -> Option<[Option<f32>; 3]> {
    let directions = ui.wayfinder.directions.as_ref()?;
    Some([
        Some(directions.straight.length_m),
        directions.walking.as_ref().map(|route| route.length_m),
        directions.driving.as_ref().map(|route| route.length_m),
    ])
}

fn building_report(status: &ExplorerStatus) -> Value {
    let Some(building) = &status.building else {
        return Value::Null;
    };
    let (game, city) = (building.game, status.world.city());
    json!({
        "day": game.day,
        "money": game.books.money,
        "population": game.census.population,
        "roads": city.streets.roads.iter().count(),
        "lots": city.lots.iter().count(),
        "tool": building.choice.tool.map(|tool| tool.texts().0),
    })
}
