//! What the shaders would draw on a face, as outlines: windows and road paint.

use crate::base::id::ThingId;
use crate::base::random::hashed_unit;
use crate::city::{CROSSING_M, Family, LANE_WIDTH_M, STOP_LINE_M};
use crate::export::facets::Facet;
use crate::mesh::{BLANK, SHOPS};
use glam::{Vec2, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    Window,
    LitWindow,
    WhitePaint,
    YellowPaint,
}

pub type Marks = Vec<(Pattern, Vec<Vec3>)>;

/// The part of a face between two corners of its data.
fn mark(facet: &Facet, pattern: Pattern, from: Vec2, to: Vec2) -> Option<(Pattern, Vec<Vec3>)> {
    Some((
        pattern,
        facet
            .band(0, [from.x, to.x])?
            .band(1, [from.y, to.y])?
            .points()
            .collect(),
    ))
}

/// A window's half width as a share of its bay, and its sill and head as shares of its floor.
fn opening(family: Family) -> [f32; 3] {
    match family {
        Family::GlassTower => [0.46, 0.24, 0.96],
        Family::ConcreteOffice | Family::Garage => [0.44, 0.32, 0.86],
        Family::DecoTower | Family::Apartments => [0.27, 0.26, 0.8],
        Family::MasonryOffice | Family::Warehouse => [0.31, 0.25, 0.82],
        Family::Civic | Family::Tenement | Family::RowHouse | Family::House => [0.21, 0.25, 0.8],
    }
}

/// `lit` is the share of windows that are lit, in homes and in offices.
pub fn windows(facet: &Facet, building: ThingId, lit: Vec2) -> Marks {
    let family = Family::ALL[usize::from(facet.paint.style)];
    let cells = facet
        .corners
        .iter()
        .map(|corner| corner.data.truncate().truncate());
    let [first, last] = cells
        .fold([Vec2::MAX, Vec2::MIN], |[min, max], cell| {
            [min.min(cell), max.max(cell)]
        })
        .map(|cell| cell.round().as_uvec2());
    let is_office = family <= Family::ConcreteOffice;
    let window = |(bay, floor): (u32, u32)| {
        let is_shop = floor == 0 && facet.flags & SHOPS != 0;
        let [half, sill, head] = if is_shop {
            [0.44, 0.13, 0.79]
        } else {
            opening(family)
        };
        // An office spans three bays, and walls that face different ways have different rooms.
        let column = if is_office { bay / 3 } else { bay };
        let side = (facet.normal().x * 4.0 + 5.0) as u32;
        let room = (floor << 12 | column << 4) + side;
        let is_lit = hashed_unit(building.0, room)
            < lit[usize::from(is_office)] * if is_shop { 2.0 } else { 1.0 };
        let pattern = if is_lit {
            Pattern::LitWindow
        } else {
            Pattern::Window
        };
        let cell = Vec2::new(bay as f32, floor as f32);
        mark(
            facet,
            pattern,
            cell + Vec2::new(0.5 - half, sill),
            cell + Vec2::new(0.5 + half, head),
        )
    };
    let cells = (first.x..last.x).flat_map(|bay| (first.y..last.y).map(move |floor| (bay, floor)));
    cells
        .filter(|_| facet.flags & BLANK == 0)
        .filter_map(window)
        .collect()
}

/// By the same measures as `road.frag`.
pub fn road_paint(facet: &Facet) -> Marks {
    const LINE_M: f32 = 0.08;
    let [along, against, _] = facet.paint.color;
    let length_m = facet.corners[0].data.z;
    let half_m = facet.corners[0].data.w;
    let lanes = along + against;
    let mut marks = Vec::new();
    let edge = |lane: u8| (f32::from(lane) - f32::from(lanes) / 2.0) * LANE_WIDTH_M;
    let mut add = |pattern: Pattern, [from, to]: [f32; 2], [right, left]: [f32; 2]| {
        marks.extend(mark(
            facet,
            pattern,
            Vec2::new(from.min(to), right),
            Vec2::new(from.max(to), left),
        ));
    };
    let from_end = |end: u8, metres: f32| if end == 0 { metres } else { length_m - metres };
    let has_crossing = |end: u8| facet.flags >> end & 1 == 1;
    for end in (0..2).filter(|&end| has_crossing(end) && lanes > 0) {
        let stripes = ((half_m - 0.7) / 1.1) as i32;
        for middle_m in (-stripes..=stripes).map(|stripe| 1.1 * stripe as f32) {
            add(
                Pattern::WhitePaint,
                CROSSING_M.map(|metres| from_end(end, metres)),
                [middle_m - 0.275, middle_m + 0.275],
            );
        }
        let arriving = if end == 0 { [along, lanes] } else { [0, along] };
        add(
            Pattern::WhitePaint,
            [STOP_LINE_M - 0.45, STOP_LINE_M].map(|metres| from_end(end, metres)),
            arriving.map(edge),
        );
    }
    let [from_m, to_m] =
        [0, 1].map(|end| from_end(end, STOP_LINE_M * f32::from(has_crossing(end))));
    for lane in 1..lanes {
        if lane == along {
            add(
                Pattern::YellowPaint,
                [from_m, to_m],
                [edge(lane) - 2.0 * LINE_M, edge(lane) + 2.0 * LINE_M],
            );
            continue;
        }
        for start_m in (1..(to_m / 9.0) as u32).map(|dash| 9.0 * dash as f32) {
            add(
                Pattern::WhitePaint,
                [start_m, start_m + 3.2],
                [edge(lane) - LINE_M, edge(lane) + LINE_M],
            );
        }
    }
    marks
}
