//! Changes to a city's plan. Each is drafted in the city itself, checked, and then either kept or
//! taken back without a trace.
//!
//! An edit names its place by a point, so it means the same whatever ids the city has by then.

mod buildings;
mod bus_lines;
mod checks;
mod clearing;
mod clusters;
mod draft;
mod ground;
mod junctions;
mod lots;
mod obstacles;
mod paths;
mod planting;
mod profiles;
mod redevelopment;
mod roads;
#[cfg(test)]
pub mod tests;
mod works;
mod zoning;

use glam::Vec2;
use serde::Serialize;

pub use self::bus_lines::can_bus_stop_near;
use self::draft::Draft;
pub use self::draft::PlanEffects;
pub use self::redevelopment::{Redevelopment, merged_outline};
pub use self::roads::line_through;
use crate::city::{
    City, Control, EditHistory, Mound, PastEdit, PlanChange, RoadClass, WorksKind, Zone,
};
use crate::derive::Stale;

/// A road or a path is drawn through at most so many points, and is at most so long.
pub const MAX_POINTS: usize = 100;
pub const MAX_WAY_M: f32 = 10_000.0;
pub const MAX_FLOORS: u16 = 200;
/// The limits of a mound's height, up or down, and of its radius.
pub const MAX_MOUND_HEIGHT_M: f32 = 200.0;
pub const MOUND_RADII_M: [f32; 2] = [10.0, 1500.0];
/// The limits of the radius within which trees are planted.
pub const WOOD_RADII_M: [f32; 2] = [1.0, 200.0];
/// So many edits can be taken back.
const MAX_UNDO_DEPTH: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Edit {
    /// Two points make a straight, and more a smooth curve through them.
    Build {
        kind: WayKind,
        points: Vec<Vec2>,
    },
    /// Removes the nearest road or path.
    RemoveRoad {
        near: Vec2,
    },
    RemoveBuilding {
        near: Vec2,
    },
    Control {
        control: Control,
        near: Vec2,
    },
    Floors {
        count: u16,
        near: Vec2,
    },
    Raise(Mound),
    Undo,
    Redo,
    /// Zones the lots within an outline, and cuts new ones along its roads. `None` removes them.
    Zone {
        zone: Option<Zone>,
        outline: Vec<Vec2>,
    },
    /// Builds works on the nearest frontage that they fit.
    Works {
        kind: WorksKind,
        near: Vec2,
    },
    Plant {
        centre: Vec2,
        radius_m: f32,
    },
    /// Brings the ground at a point to the mean height of the circle around it.
    Level {
        centre: Vec2,
        radius_m: f32,
    },
    /// Opens a bus line that stops near each point, and comes back the same way.
    BusLine {
        stops: Vec<Vec2>,
    },
    RemoveBusLine {
        near: Vec2,
    },
}

/// What can be drawn through points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum WayKind {
    /// It lies on the ground, and joins what it crosses.
    Road(RoadClass),
    /// A street that passes over, or under, all that lies between its ends.
    Bridge,
    Tunnel,
    /// For people on foot. It has steps wherever it is steep.
    Path,
}

/// Why an edit cannot be made.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub reason: String,
    /// Where the trouble lies, if it lies anywhere.
    pub position: Option<Vec2>,
}

/// An edit that is in the plan, and from which nothing has been derived yet.
pub struct MadeEdit {
    /// What it did, such as "builds Ashford Street".
    pub summary: String,
    pub effects: PlanEffects,
    /// The caller must pass this to [`refresh`](crate::derive::refresh).
    pub stale: Stale,
}

impl Refusal {
    pub fn new(reason: impl Into<String>) -> Self {
        Self {
            reason: reason.into(),
            position: None,
        }
    }

    pub fn at(position: Vec2, reason: impl Into<String>) -> Self {
        Self {
            reason: reason.into(),
            position: Some(position),
        }
    }

    /// The reason with its place, in metres east and north.
    pub fn describe(&self, city: &City) -> String {
        let Some(position) = self.position else {
            return self.reason.clone();
        };
        let [east, north] = city
            .compass()
            .to_east_north(position)
            .round()
            .as_ivec2()
            .to_array();
        format!("{}, at {east},{north}", self.reason)
    }
}

/// An edit that is in the plan for now, and may yet be taken back.
pub struct Proposal<'a> {
    /// The city with the edit made. Nothing has been derived from it.
    pub city: &'a City,
    /// What each slot that the edit has written held before.
    pub former: &'a PlanChange,
    pub summary: &'a str,
}

/// Makes an edit in a city's plan. If it is refused, the city is just as it was.
pub fn make(city: &mut City, edit: &Edit) -> Result<MadeEdit, Refusal> {
    make_if(city, edit, |_| Ok(()))
}

/// Makes an edit, unless it cannot be made or `approve` refuses it.
pub fn make_if(
    city: &mut City,
    edit: &Edit,
    approve: impl FnOnce(Proposal) -> Result<(), Refusal>,
) -> Result<MadeEdit, Refusal> {
    let (draft, summary) = draft_edit(city, edit)?;
    if let Err(refusal) = approve(Proposal {
        city: draft.city,
        former: draft.former(),
        summary: &summary,
    }) {
        draft.discard();
        return Err(refusal);
    }
    let (city, inverse, stale) = draft.finish();
    let effects = PlanEffects::new(city, &inverse);
    record(&mut city.history, edit, &summary, inverse);
    city.history.revise(&stale.areas, edit);
    Ok(MadeEdit {
        summary,
        effects,
        stale,
    })
}

/// Lets `inspect` see what an edit would do, and leaves the city as it was.
pub fn preview<T>(
    city: &mut City,
    edit: &Edit,
    inspect: impl FnOnce(Proposal) -> T,
) -> Result<T, Refusal> {
    let (draft, summary) = draft_edit(city, edit)?;
    let seen = inspect(Proposal {
        city: draft.city,
        former: draft.former(),
        summary: &summary,
    });
    draft.discard();
    Ok(seen)
}

/// Drafts an edit, and says what it does. A road that is refused is tried again, bent through
/// junctions from further off.
fn draft_edit<'a>(city: &'a mut City, edit: &Edit) -> Result<(Draft<'a>, String), Refusal> {
    let mut draft = Draft::new(city);
    let refusal = match draw_up(&mut draft, edit, roads::JUNCTION_SNAP_M) {
        Ok(summary) => return Ok((draft, summary)),
        Err(refusal) => refusal,
    };
    let mut draft = Draft::new(draft.discard());
    if matches!(
        edit,
        Edit::Build {
            kind: WayKind::Road(_),
            ..
        }
    ) && let Ok(summary) = draw_up(&mut draft, edit, roads::WIDE_JUNCTION_SNAP_M)
    {
        return Ok((draft, summary));
    }
    draft.discard();
    Err(refusal)
}

/// Files the `inverse` of an edit that has been made, for undo or for redo.
fn record(history: &mut EditHistory, edit: &Edit, summary: &str, inverse: PlanChange) {
    let reversed = |past: PastEdit| PastEdit {
        change: inverse.clone(),
        ..past
    };
    match edit {
        Edit::Undo => history.redo.extend(history.undo.pop().map(reversed)),
        Edit::Redo => history.undo.extend(history.redo.pop().map(reversed)),
        _ => {
            history.redo.clear();
            history.undo.push(PastEdit {
                summary: summary.into(),
                change: inverse,
            });
        }
    }
    if history.undo.len() > MAX_UNDO_DEPTH {
        history.undo.remove(0);
    }
}

/// Drafts an edit, and returns what it does in words.
fn draw_up(draft: &mut Draft, edit: &Edit, snap_m: f32) -> Result<String, Refusal> {
    match *edit {
        Edit::Build {
            kind: WayKind::Path,
            ref points,
        } => paths::build_path(draft, points),
        Edit::Build { kind, ref points } => roads::build_road(draft, kind, points, snap_m)
            .inspect(|_| zoning::zone_cleared_ground(draft)),
        Edit::RemoveRoad { near } => junctions::remove_road(draft, near),
        Edit::RemoveBuilding { near } => buildings::remove_building(draft, near),
        Edit::Control { control, near } => junctions::set_control(draft, control, near),
        Edit::Floors { count, near } => buildings::set_floors(draft, count.into(), near),
        Edit::Raise(mound) => ground::raise(draft, mound),
        Edit::Level { centre, radius_m } => ground::level(draft, centre, radius_m),
        Edit::Zone { zone, ref outline } => zoning::zone(draft, zone, outline),
        Edit::Works { kind, near } => works::build_works(draft, kind, near),
        Edit::Plant { centre, radius_m } => planting::plant_trees(draft, centre, radius_m),
        Edit::BusLine { ref stops } => bus_lines::draw_line(draft, stops),
        Edit::RemoveBusLine { near } => bus_lines::remove_line(draft, near),
        Edit::Undo | Edit::Redo => {
            let history = &draft.city.history;
            let (edits, verb, deed) = match edit {
                Edit::Undo => (&history.undo, "undo", "takes back"),
                _ => (&history.redo, "redo", "restores"),
            };
            let latest = edits.last().cloned();
            let PastEdit { summary, change } =
                latest.ok_or(Refusal::new(format!("there is nothing to {verb}")))?;
            draft.apply(change);
            Ok(format!("{deed} the edit that {summary}"))
        }
    }
}
