//! The plans of piers, moorings and the breakwater.

use super::coast::Shoreline;
use crate::base::polygon::Polygon;
use crate::city::{Harbour, Pier, PierKind};
use glam::Vec2;

/// From the end of the breakwater's walk to the end of its head, where the lighthouse stands.
pub const BREAKWATER_HEAD_M: f32 = 20.0;
/// The share of the quay, from its south end, that small boats have.
const MARINA_SHARE: f32 = 0.42;
const MOORINGS_PITCH_M: f32 = 42.0;

/// `sections` are points along its middle, each with the half width there. Nobody walks the last
/// `unwalked_m`.
fn pier(kind: PierKind, sections: &[(Vec2, f32)], unwalked_m: f32) -> Pier {
    let last = sections.len() - 1;
    let heading = |from: usize| (sections[from + 1].0 - sections[from].0).normalize();
    let corner = |index: usize, side: f32| {
        let before = heading(index.saturating_sub(1));
        let after = heading(index.min(last - 1));
        sections[index].0
            + (before + after).perp() * side * sections[index].1 / (1.0 + before.dot(after))
    };
    let outline = (0..=last)
        .map(|index| corner(index, -1.0))
        .chain((0..=last).rev().map(|index| corner(index, 1.0)));
    let mut spine: Vec<Vec2> = sections.iter().map(|section| section.0).collect();
    spine[last] -= heading(last - 1) * unwalked_m;
    spine.dedup_by(|a, b| a.distance(*b) < 1.0);
    Pier {
        kind,
        outline: Polygon(outline.collect()),
        spine,
    }
}

pub fn from_opening(kind: PierKind, shore: &mut Shoreline, row: i32) -> Pier {
    let (root, half_m) = shore.add_opening(row);
    let profile: &[(f32, f32)] = match kind {
        PierKind::Pleasure => &[(0.0, half_m), (104.0, half_m), (112.0, 17.0), (164.0, 17.0)],
        _ => &[(0.0, half_m), (72.0, half_m)],
    };
    let sections: Vec<(Vec2, f32)> = profile
        .iter()
        .map(|&(out_m, half_m)| (root + shore.seaward() * out_m, half_m))
        .collect();
    pier(kind, &sections, 5.0)
}

/// The breakwater comes first. It bends north to shelter the moorings from the sea.
pub fn of_harbour(harbour: &Harbour) -> Vec<Pier> {
    let root = harbour.point(8.0, 0.0);
    let elbow = harbour.point(8.0, -125.0);
    let onwards = (harbour.seaward * 0.5 + Vec2::Y).normalize();
    let arm = [(74.0, 4.5), (82.0, 10.0), (82.0 + BREAKWATER_HEAD_M, 10.0)]
        .map(|(along_m, half_m)| (elbow + onwards * along_m, half_m));
    let breakwater = pier(
        PierKind::Breakwater,
        &[&[(root, 4.5), (elbow, 4.5)], &arm[..]].concat(),
        BREAKWATER_HEAD_M,
    );
    let moorings = (1..=(MARINA_SHARE * harbour.length_m / MOORINGS_PITCH_M) as u32).map(|index| {
        let along_m = 10.0 + index as f32 * MOORINGS_PITCH_M;
        pier(
            PierKind::Moorings,
            &[0.0, -66.0].map(|inland_m| (harbour.point(along_m, inland_m), 2.0)),
            3.0,
        )
    });
    [breakwater].into_iter().chain(moorings).collect()
}
