//! One frame as a line of JSON, for the tests. Positions are in the grid frame, and angles in radians.

use super::events::Pointer;
use super::running::Running;
use crate::player::Avatar;
use serde_json::{Value, json};

pub fn line(running: &Running, notices: &[String]) -> Value {
    let status = running.explorer.status();
    let overlay = &running.overlay;
    let context = &running.panels.context;
    let world = status.world;
    let pose = status.camera.pose;
    let beside_wall = |avatar: Avatar| world.city().is_built(avatar.position + glam::Vec3::Z, 0.6);
    let ways = overlay.wayfinder.directions.as_ref().map(|own| {
        [
            Some(&own.straight),
            own.walking.as_ref(),
            own.driving.as_ref(),
        ]
        .map(|way| way.map(|way| way.length_m))
    });
    let simulation = world.simulation();
    let living = json!({
        "closed": simulation.closures.roads.len(),
        "cuts": simulation.utilities.cuts().len(),
        "speed": status.pace.speed,
        "rushing": status.pace.rushing,
        "replaying": world.is_replaying(),
        "recording": status.pace.recording_from.is_some(),
        "followed": status.followed,
        "saves": status.shelf.saves.iter().map(|stored| stored.name.as_str()).collect::<Vec<&str>>(),
    });
    json!({
        "living": living,
        "seconds": world.seconds(0.0),
        "seed": world.city().recipe().seed(),
        "hour": simulation.clock.hour(),
        "size": running.size(),
        "points": [context.content_rect().width(), context.content_rect().height()],
        "quality": status.quality,
        "weather": simulation.conditions,
        "mode": status.rig.mode,
        "azimuth": status.rig.azimuth,
        "span_m": status.rig.span_m,
        "camera": pose,
        "focus": status.focus,
        "flying": running.explorer.director.flight.is_some(),
        "player": world.avatar(0.0),
        "at_wall": world.avatar(0.0).is_some_and(beside_wall),
        "in_building": status.rig.mode != crate::camera::Mode::Iso && world.city().is_built(pose.position, 0.0),
        "captured": running.pointer == Pointer::Captured,
        "driving": simulation.traffic.driving(),
        "checks": status.checks.len(),
        "failed_checks": status.checks.iter().filter(|check| check.status == crate::checks::Status::Fail).count(),
        "panel": overlay.panel,
        "exporting": status.exporting,
        "map": overlay.map.as_ref().map(|map| map.scale),
        "hidden": overlay.is_hidden,
        "words": running.panels.words(),
        "ways": ways,
        "overlay": status.tints.map(|tints| tints.layer),
        "pointed_at": running.explorer.picker.hit.point,
        "hovered": running.explorer.picker.hovered.as_ref().map(|subject| subject.id),
        "chosen": status.chosen.map(|(subject, is_open)| json!({ "id": subject.id, "open": is_open })),
        "photo": status.photo_settings.is_some(),
        "asleep": running.is_asleep(),
        "settings": overlay.settings,
        "notices": notices,
    })
}
