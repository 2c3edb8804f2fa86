//! Edits that change a junction: its control, or the loss of one of its roads.

use glam::Vec2;

use super::draft::Draft;
use super::{Refusal, checks, clearing, paths};
use crate::base::polygon::Rect;
use crate::city::{Control, JunctionId, OverheadRailway, RoadClass};

/// An edit finds a road or a junction that is about this near to its place.
const REACH_M: f32 = 120.0;

/// Gives a control to each junction of the edit that now needs one, and takes it from any that no
/// longer does.
pub fn settle_controls(draft: &mut Draft) {
    draft.reshape();
    for id in draft.live_junctions() {
        let junction = draft.junction(id);
        let usual = junction.usual_control();
        if (junction.control == Control::None) != (usual == Control::None) {
            draft.alter_junction(id, |junction| junction.control = usual);
        }
    }
    draft.reshape();
}

pub fn set_control(draft: &mut Draft, control: Control, near: Vec2) -> Result<String, Refusal> {
    let candidates = draft
        .city
        .junctions_in(Rect::from_centre(near, Vec2::splat(REACH_M)));
    let distance_cm =
        |&id: &JunctionId| (100.0 * draft.junction(id).position.distance(near)) as u32;
    let id = candidates
        .filter(|&id| draft.junction(id).arms.len() > 2)
        .min_by_key(distance_cm)
        .ok_or(Refusal::at(
            near,
            format!("no three roads meet within {REACH_M} m"),
        ))?;
    let name = draft.city.streets.junction_name(id);
    let words = match control {
        Control::None => "no control",
        Control::Signals => "signals",
        Control::GiveWay => "give-way signs",
        Control::Stop => "an all-way stop",
        Control::Roundabout => "a roundabout",
    };
    let junction = draft.junction(id);
    if junction.control == control {
        return Err(Refusal::at(
            junction.position,
            format!("{name} has {words} already"),
        ));
    }
    draft.alter_junction(id, |junction| junction.control = control);
    draft.reshape();
    checks::check_streets(draft)?;
    checks::check_ground(draft, &[])?;
    checks::check_room(draft, &[])?;
    let cleared = clearing::clear_way(draft, &[]);
    Ok(format!("gives {name} {words}{cleared}"))
}

pub fn remove_road(draft: &mut Draft, near: Vec2) -> Result<String, Refusal> {
    let city = &*draft.city;
    let nearest = city.nearest_road_within(near, REACH_M);
    let to_road_m = nearest.map_or(REACH_M, |id| draft.road(id).distance_to_centre_line_m(near));
    if let Some(path) = paths::nearest_path(city, near, to_road_m) {
        draft.set_footway(path, None);
        return Ok("removes a path".into());
    }
    let id = nearest.ok_or(Refusal::at(
        near,
        format!("there is no road within {REACH_M} m"),
    ))?;
    let road = draft.road(id);
    let name = city.streets.road_name_with_cross_street(id);
    let objection = if road.class == RoadClass::Bridge {
        Some("is one of the great bridges, which can only be closed")
    } else if road.overhead != OverheadRailway::Absent {
        Some("carries the railway")
    } else {
        (city.streets.roads.live_count() == 1).then_some("is the last road")
    };
    if let Some(objection) = objection {
        return Err(Refusal::at(road.midpoint(), format!("{name} {objection}")));
    }
    draft.set_road(id, None);
    settle_controls(draft);
    checks::check_streets(draft)?;
    checks::check_ground(draft, &[])?;
    checks::check_room(draft, &[])?;
    let cleared = clearing::clear_way(draft, &[]);
    Ok(format!("removes {name}{cleared}"))
}
