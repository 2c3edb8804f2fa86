//! Makes one junction of those that lie too near for a vehicle to stand between them.

use glam::Vec2;

use super::draft::{Draft, RoadMeasures};
use super::{Refusal, junctions};
use crate::city::{Control, OverheadRailway, RoadId};

/// A shorter lane cannot hold a van clear of both its junctions.
pub const MIN_LANE_M: f32 = 9.0;
/// No two nodes of a cluster lie further apart.
const MAX_CLUSTER_M: f32 = 42.0;

/// Drops each road that the edit has left too short, and joins the junctions at its ends.
pub fn merge_near_junctions(draft: &mut Draft) -> Result<(), Refusal> {
    while let Some(link) = shortest_link(draft) {
        merge_ends(draft, link)?;
        junctions::settle_controls(draft);
    }
    Ok(())
}

/// The shortest of the roads that are too short, and were not so before.
pub fn shortest_link(draft: &Draft) -> Option<RoadId> {
    let too_short = draft.roads.iter().filter_map(|(&id, before)| {
        let length_m = RoadMeasures::of(draft.city.streets.roads.get(id.index())?).lane_length_m;
        let allowed_m = before.map_or(MIN_LANE_M, |before| before.lane_length_m.min(MIN_LANE_M));
        (length_m < allowed_m).then_some((id, length_m))
    });
    let (id, _) = too_short.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    Some(id)
}

fn merge_ends(draft: &mut Draft, link: RoadId) -> Result<(), Refusal> {
    let road = draft.road(link);
    let [kept, dropped] = [
        road.ends[0].min(road.ends[1]),
        road.ends[0].max(road.ends[1]),
    ];
    let arms = [kept, dropped].map(|id| &draft.junction(id).arms);
    let origins: Vec<Vec2> = arms
        .into_iter()
        .flatten()
        .filter(|arm| arm.road != link)
        .map(|arm| arm.origin)
        .collect();
    let is_too_wide = origins
        .iter()
        .any(|a| origins.iter().any(|b| a.distance(*b) > MAX_CLUSTER_M));
    let has_second_link = arms[1]
        .iter()
        .any(|arm| arm.road != link && draft.city.streets.far_end(arm) == kept);
    let has_roundabout = road
        .ends
        .iter()
        .any(|&end| draft.junction(end).control == Control::Roundabout);
    if is_too_wide
        || has_second_link
        || has_roundabout
        || road.overhead == OverheadRailway::Station
        || !road.structures.is_empty()
    {
        return Err(too_near(draft, link));
    }
    let moved: Vec<(RoadId, usize)> = arms[1]
        .iter()
        .filter(|arm| arm.road != link)
        .map(|arm| (arm.road, arm.end))
        .collect();
    // The older of the two keeps its level and its id, unless it was a mere dead end.
    let former = draft
        .junction(if arms[0].len() == 1 { dropped } else { kept })
        .clone();
    draft.set_road(link, None);
    for (id, end) in moved {
        draft.alter_road(id, |road| road.ends[end] = kept);
    }
    if let Some(&first) = origins.first() {
        let centre = first
            + origins.iter().map(|&origin| origin - first).sum::<Vec2>() / origins.len() as f32;
        draft.alter_junction(kept, |junction| {
            junction.position = centre;
            junction.level_m = former.level_m;
        });
    }
    draft.reshape();
    Ok(())
}

/// The refusal for a road that is left too short.
pub fn too_near(draft: &Draft, link: RoadId) -> Refusal {
    let name = draft.city.streets.road_name(link);
    Refusal::at(
        draft.road(link).midpoint(),
        format!("it leaves no room for a vehicle between two junctions on {name}"),
    )
}
