//! Changes to a city's plan. Each is drafted in the city itself, checked, and then either kept or
//! taken back without a trace.
//!
//! An edit names its place by a point, so it means the same whatever ids the city has by then.

mod buildings;
mod checks;
mod clearing;
mod clusters;
mod draft;
mod ground;
mod junctions;
mod paths;
mod profiles;
mod roads;
#[cfg(test)]
pub mod tests;

use glam::Vec2;
use serde::Serialize;

use self::draft::Draft;
pub use self::draft::PlanEffects;
use crate::base::digest::Digest;
use crate::base::polygon::Rect;
use crate::city::{City, Control, Mound, Revision, RoadClass};
use crate::derive::Stale;

/// A road or a path is drawn through at most so many points, and is at most so long.
pub const MAX_POINTS: usize = 100;
pub const MAX_WAY_M: f32 = 10_000.0;
pub const MAX_FLOORS: u16 = 200;
/// The limits of a mound's height, up or down, and of its radius.
pub const MAX_MOUND_HEIGHT_M: f32 = 200.0;
pub const MOUND_RADII_M: [f32; 2] = [10.0, 1500.0];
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
    fn at(position: Vec2, reason: impl Into<String>) -> Self {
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

/// Makes an edit in a city's plan. If it is refused, the city is just as it was.
pub fn make(city: &mut City, edit: &Edit) -> Result<MadeEdit, Refusal> {
    attempt(city, edit, roads::JUNCTION_SNAP_M).or_else(|refusal| match edit {
        Edit::Build {
            kind: WayKind::Road(_),
            ..
        } => attempt(city, edit, roads::WIDE_JUNCTION_SNAP_M).or(Err(refusal)),
        _ => Err(refusal),
    })
}

/// One attempt at an edit, in which a road is bent through the junctions within `snap_m` of it.
fn attempt(city: &mut City, edit: &Edit, snap_m: f32) -> Result<MadeEdit, Refusal> {
    let mut draft = Draft::new(city);
    let summary = match draw_up(&mut draft, edit, snap_m) {
        Ok(summary) => summary,
        Err(refusal) => {
            draft.discard();
            return Err(refusal);
        }
    };
    let (inverse, stale) = draft.finish();
    let effects = PlanEffects::new(city, &inverse);
    let history = &mut city.history;
    if *edit == Edit::Undo {
        history.redo.push(inverse);
    } else {
        history.undo.push(inverse);
    }
    if !matches!(edit, Edit::Undo | Edit::Redo) {
        history.redo.clear();
    }
    if history.undo.len() > MAX_UNDO_DEPTH {
        history.undo.remove(0);
    }
    let area = Rect::around(stale.areas.iter().flat_map(|area| [area.min, area.max]));
    let previous = history
        .revisions
        .last()
        .map(|revision| revision.digest.to_string());
    history.revisions.push(Revision {
        area,
        digest: Digest::of(&(previous, edit)),
    });
    Ok(MadeEdit {
        summary,
        effects,
        stale,
    })
}

/// Drafts an edit, and returns what it does in words.
fn draw_up(draft: &mut Draft, edit: &Edit, snap_m: f32) -> Result<String, Refusal> {
    match *edit {
        Edit::Build {
            kind: WayKind::Path,
            ref points,
        } => paths::build_path(draft, points),
        Edit::Build { kind, ref points } => roads::build_road(draft, kind, points, snap_m),
        Edit::RemoveRoad { near } => junctions::remove_road(draft, near),
        Edit::RemoveBuilding { near } => buildings::remove_building(draft, near),
        Edit::Control { control, near } => junctions::set_control(draft, control, near),
        Edit::Floors { count, near } => buildings::set_floors(draft, count.into(), near),
        Edit::Raise(mound) => ground::raise(draft, mound),
        Edit::Undo | Edit::Redo => {
            let history = &mut draft.city.history;
            let (changes, verb, summary) = match edit {
                Edit::Undo => (&mut history.undo, "undo", "takes back the last edit"),
                _ => (&mut history.redo, "redo", "makes the last edit again"),
            };
            let change = changes.pop().ok_or(Refusal {
                reason: format!("there is nothing to {verb}"),
                position: None,
            })?;
            draft.apply(change);
            Ok(summary.into())
        }
    }
}
