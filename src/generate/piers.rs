//! The plans of piers, moorings and the breakwater.

use super::coast::Shoreline;
use crate::base::polygon::Polygon;
use crate::city::{Harbour, Pier, PierKind};
use glam::Vec2;

/// The length from the end of the breakwater's walk to the end of its head, where the lighthouse
/// stands.
pub const BREAKWATER_HEAD_M: f32 = 20.0;
/// The share of the quay, from its south end, that small boats have.
const MARINA_SHARE: f32 = 0.42;
const MOORINGS_PITCH_M: f32 = 42.0;

/// A cross-section of a pier.
#[derive(Clone, Copy)]
struct PierSection {
    centre: Vec2,
    half_width_m: f32,
}

/// Returns a pier that runs through `sections`, from the coast outwards. Its walk stops
/// `unwalked_m` short of its end.
fn pier_through(kind: PierKind, sections: &[PierSection], unwalked_m: f32) -> Pier {
    let last = sections.len() - 1;
    let direction_from =
        |index: usize| (sections[index + 1].centre - sections[index].centre).normalize();
    let mitred_vertex = |index: usize, side_sign: f32| {
        let PierSection {
            centre,
            half_width_m,
        } = sections[index];
        let before = direction_from(index.saturating_sub(1));
        let after = direction_from(index.min(last - 1));
        centre + (before + after).perp() * side_sign * half_width_m / (1.0 + before.dot(after))
    };
    let right_side = (0..=last).map(|index| mitred_vertex(index, -1.0));
    let left_side = (0..=last).rev().map(|index| mitred_vertex(index, 1.0));

    let mut centre_line: Vec<Vec2> = sections.iter().map(|section| section.centre).collect();
    centre_line[last] -= direction_from(last - 1) * unwalked_m;
    centre_line.dedup_by(|a, b| a.distance(*b) < 1.0);
    Pier {
        kind,
        outline: Polygon {
            vertices: right_side.chain(left_side).collect(),
        },
        centre_line,
    }
}

/// Opens the sea wall at a row, and returns a pier that runs straight out from the gap. A pleasure
/// pier is longer than a ferry's, and widens into a platform.
pub fn add_straight_pier(kind: PierKind, shore: &mut Shoreline, row: i32) -> Pier {
    const PLATFORM_HALF_WIDTH_M: f32 = 17.0;
    const UNWALKED_M: f32 = 5.0;
    let gap = shore.add_pier_gap(row);
    let section = |out_m: f32, half_width_m: f32| PierSection {
        centre: gap.middle + shore.seaward() * out_m,
        half_width_m,
    };
    let walkway = |out_m: f32| section(out_m, gap.half_width_m);
    let platform = |out_m: f32| section(out_m, PLATFORM_HALF_WIDTH_M);
    let sections = match kind {
        PierKind::Pleasure => vec![
            walkway(0.0),
            walkway(104.0),
            platform(112.0),
            platform(164.0),
        ],
        _ => vec![walkway(0.0), walkway(72.0)],
    };
    pier_through(kind, &sections, UNWALKED_M)
}

/// Returns the harbour's breakwater, followed by the moorings of its marina.
pub fn harbour_piers(harbour: &Harbour) -> Vec<Pier> {
    let mut piers = vec![breakwater(harbour)];
    let moorings_count = (MARINA_SHARE * harbour.length_m / MOORINGS_PITCH_M) as u32;
    for number in 1..=moorings_count {
        piers.push(moorings(harbour, 10.0 + number as f32 * MOORINGS_PITCH_M));
    }
    piers
}

/// Returns a breakwater that leaves the quay's south end, and bends north to shelter the moorings
/// from the sea.
fn breakwater(harbour: &Harbour) -> Pier {
    const ALONG_QUAY_M: f32 = 8.0;
    const TO_ELBOW_M: f32 = 125.0;
    /// From the elbow to where the arm begins to widen, and to where the head begins.
    const TO_NECK_M: f32 = 74.0;
    const TO_HEAD_M: f32 = 82.0;
    let arm = |centre: Vec2| PierSection {
        centre,
        half_width_m: 4.5,
    };
    let head = |centre: Vec2| PierSection {
        centre,
        half_width_m: 10.0,
    };
    let elbow = harbour.point_at(ALONG_QUAY_M, -TO_ELBOW_M);
    let onwards = (harbour.seaward * 0.5 + Vec2::Y).normalize();
    let sections = [
        arm(harbour.point_at(ALONG_QUAY_M, 0.0)),
        arm(elbow),
        arm(elbow + onwards * TO_NECK_M),
        head(elbow + onwards * TO_HEAD_M),
        head(elbow + onwards * (TO_HEAD_M + BREAKWATER_HEAD_M)),
    ];
    pier_through(PierKind::Breakwater, &sections, BREAKWATER_HEAD_M)
}

/// Returns a narrow jetty for small boats, `along_m` from the quay's south end.
fn moorings(harbour: &Harbour, along_m: f32) -> Pier {
    const LENGTH_M: f32 = 66.0;
    const UNWALKED_M: f32 = 3.0;
    let sections = [0.0, -LENGTH_M].map(|inland_m| PierSection {
        centre: harbour.point_at(along_m, inland_m),
        half_width_m: 2.0,
    });
    pier_through(PierKind::Moorings, &sections, UNWALKED_M)
}
