//! What the shaders would draw on a facet, as outlines: windows and road markings.

use crate::base::id::ThingId;
use crate::base::random::hashed_fraction;
use crate::city::{
    BuildingFamily, CROSSING_FAR_EDGE_M, CROSSING_NEAR_EDGE_M, LANE_WIDTH_M, OpeningRule,
    STOP_LINE_SETBACK_M,
};
use crate::export::facets::{Facet, RoadSize};
use crate::mesh::painted_details::{
    BAYS_PER_OFFICE, DASH_PITCH_M, DASH_SHARE, END_FLAG_BITS, END_GIVES_WAY, END_HAS_CROSSING,
    END_HAS_PRIORITY, GIVE_WAY_PITCH_M, LAYOUT_KEEPS_LEFT, LAYOUT_SETTS, STOP_LINE_WIDTH_M,
    ZEBRA_MARGIN_M, ZEBRA_PITCH_M,
};
use crate::mesh::{WALL_BLANK, WALL_SHOPS};
use crate::sim::demand::LitWindowShares;
use glam::{UVec2, Vec2, Vec3};

/// A shop is so many times as likely to be lit as a room above it.
const SHOP_LIT_FACTOR: f32 = 2.0;
/// As a share of the bay. The drawing has no window frames, so a strip of wall stands in for them.
const MAX_WINDOW_HALF_WIDTH: f32 = 0.46;
/// A little wider than the shader's lines, which would be too faint in a drawing.
const LINE_HALF_WIDTH_M: f32 = 0.08;
const ZEBRA_HALF_WIDTH_M: f32 = ZEBRA_PITCH_M / 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PatternKind {
    Window,
    LitWindow,
    WhitePaint,
    YellowPaint,
}

impl PatternKind {
    pub const ALL: [Self; 4] = [
        Self::Window,
        Self::LitWindow,
        Self::WhitePaint,
        Self::YellowPaint,
    ];
}

/// One window or one stroke of paint.
pub struct PatternShape {
    pub pattern: PatternKind,
    /// In the grid frame.
    pub outline: Vec<Vec3>,
}

impl PatternShape {
    /// The part of a facet whose surface coordinates lie within two ranges, if there is any.
    fn on_facet(
        facet: &Facet,
        pattern: PatternKind,
        u_range: [f32; 2],
        v_range: [f32; 2],
    ) -> Option<Self> {
        let part = facet.clipped_to_u(u_range)?.clipped_to_v(v_range)?;
        Some(Self {
            pattern,
            outline: part.positions().collect(),
        })
    }
}

/// The windows of a facet of a building's wall.
pub fn window_shapes(
    facet: &Facet,
    building: ThingId,
    lit_shares: LitWindowShares,
) -> Vec<PatternShape> {
    if facet.flags & WALL_BLANK != 0 {
        return Vec::new();
    }
    // A facade's surface coordinates count bays and floors.
    let uvs = facet.vertices.iter().map(|vertex| vertex.uv());
    let first_cell = uvs.clone().fold(Vec2::MAX, Vec2::min).round().as_uvec2();
    let end_cell = uvs.fold(Vec2::MIN, Vec2::max).round().as_uvec2();
    let mut shapes = Vec::new();
    for bay in first_cell.x..end_cell.x {
        for floor in first_cell.y..end_cell.y {
            shapes.extend(window_shape(
                facet,
                building,
                lit_shares,
                UVec2::new(bay, floor),
            ));
        }
    }
    shapes
}

/// The window in one bay (x) and floor (y) of a wall, as far as it lies on this facet.
fn window_shape(
    facet: &Facet,
    building: ThingId,
    lit_shares: LitWindowShares,
    cell: UVec2,
) -> Option<PatternShape> {
    let [bay, floor] = cell.to_array();
    let family = BuildingFamily::ALL[usize::from(facet.paint.style)];
    let is_office = family.is_office();
    let is_shop = floor == 0 && facet.flags & WALL_SHOPS != 0;

    let mut lit_share = if is_office {
        lit_shares.offices
    } else {
        lit_shares.homes
    };
    if is_shop {
        lit_share *= SHOP_LIT_FACTOR;
    }
    let column = if is_office {
        bay / BAYS_PER_OFFICE as u32
    } else {
        bay
    };
    let is_lit = hashed_fraction(building.0, room_number(facet, column, floor)) < lit_share;
    let pattern = if is_lit {
        PatternKind::LitWindow
    } else {
        PatternKind::Window
    };

    let opening = if is_shop {
        OpeningRule::SHOP
    } else {
        OpeningRule::of_family(family)
    };
    let half_width = opening.mean_half_width().min(MAX_WINDOW_HALF_WIDTH);
    let min = cell.as_vec2() + Vec2::new(0.5 - half_width, opening.sill);
    let max = cell.as_vec2() + Vec2::new(0.5 + half_width, opening.head);
    PatternShape::on_facet(facet, pattern, [min.x, max.x], [min.y, max.y])
}

/// Numbers a room within its building, by packing its floor, its column and the way that its wall
/// faces into separate bits.
fn room_number(wall: &Facet, column: u32, floor: u32) -> u32 {
    let facing_from_1_to_9 = (wall.normal().x * 4.0 + 5.0) as u32;
    (floor << 12 | column << 4) + facing_from_1_to_9
}

/// The crossings, stop lines and lane lines that lie on a facet of a road.
pub fn road_markings(facet: &Facet) -> Vec<PatternShape> {
    // A road's "colour" holds its numbers of lanes.
    let [lanes_along, lanes_against, layout] = facet.paint.color;
    let keeps_left = layout & LAYOUT_KEEPS_LEFT != 0;
    let mut markings = RoadMarkings {
        facet,
        size: facet.road_size(),
        keeps_left,
        lanes_on_right: if keeps_left {
            lanes_against
        } else {
            lanes_along
        },
        lane_count: lanes_along + lanes_against,
        shapes: Vec::new(),
    };
    for end in 0..2 {
        if markings.has_crossing(end) && markings.lane_count > 0 {
            markings.add_zebra_crossing(end);
            markings.add_stop_line(end);
        }
    }
    if layout & LAYOUT_SETTS == 0 {
        markings.add_lane_lines();
    }
    markings.shapes
}

/// Gathers the markings on one facet of a road. The road's ends are numbered 0 and 1.
struct RoadMarkings<'a> {
    facet: &'a Facet,
    size: RoadSize,
    keeps_left: bool,
    /// How many of its lanes lie to the right of the line between the two directions.
    lanes_on_right: u8,
    lane_count: u8,
    shapes: Vec<PatternShape>,
}

impl RoadMarkings<'_> {
    fn has_crossing(&self, end: u8) -> bool {
        self.has_flag(end, END_HAS_CROSSING)
    }

    fn has_flag(&self, end: u8, flag: u8) -> bool {
        self.facet.flags >> (end * END_FLAG_BITS) & flag != 0
    }

    /// Converts a distance from one end of the road to a distance along it.
    fn along_from_end_m(&self, end: u8, distance_m: f32) -> f32 {
        if end == 0 {
            distance_m
        } else {
            self.size.length_m - distance_m
        }
    }

    /// How far left of the centre line the right edge of a lane lies. Lanes count from the right.
    fn lane_edge_m(&self, lane: u8) -> f32 {
        (f32::from(lane) - f32::from(self.lane_count) / 2.0) * LANE_WIDTH_M
    }

    /// Paints a rectangle between two distances along the road, in either order, and between a
    /// right and a left offset from its centre line.
    fn add_rectangle(&mut self, pattern: PatternKind, [a, b]: [f32; 2], across_m: [f32; 2]) {
        let along_m = [a.min(b), a.max(b)];
        self.shapes.extend(PatternShape::on_facet(
            self.facet, pattern, along_m, across_m,
        ));
    }

    fn add_zebra_crossing(&mut self, end: u8) {
        let along_m = [CROSSING_NEAR_EDGE_M, CROSSING_FAR_EDGE_M]
            .map(|distance_m| self.along_from_end_m(end, distance_m));
        let outermost_middle_m = self.size.half_width_m - ZEBRA_MARGIN_M - ZEBRA_HALF_WIDTH_M;
        let stripes_each_side = (outermost_middle_m / ZEBRA_PITCH_M) as i32;
        for stripe in -stripes_each_side..=stripes_each_side {
            let middle_m = ZEBRA_PITCH_M * stripe as f32;
            let across_m = [middle_m - ZEBRA_HALF_WIDTH_M, middle_m + ZEBRA_HALF_WIDTH_M];
            self.add_rectangle(PatternKind::WhitePaint, along_m, across_m);
        }
    }

    /// Paints a line across the lanes that arrive at one end.
    fn add_stop_line(&mut self, end: u8) {
        if self.has_flag(end, END_HAS_PRIORITY) {
            return;
        }
        let arriving_lanes = if (end == 0) != self.keeps_left {
            [self.lanes_on_right, self.lane_count]
        } else {
            [0, self.lanes_on_right]
        };
        let across_m = arriving_lanes.map(|lane| self.lane_edge_m(lane));
        let along_m = [STOP_LINE_SETBACK_M - STOP_LINE_WIDTH_M, STOP_LINE_SETBACK_M]
            .map(|distance_m| self.along_from_end_m(end, distance_m));
        if !self.has_flag(end, END_GIVES_WAY) {
            self.add_rectangle(PatternKind::WhitePaint, along_m, across_m);
            return;
        }
        let [right_m, left_m] = across_m;
        for dash in 0..((left_m - right_m) / GIVE_WAY_PITCH_M).round() as u32 {
            let start_m = right_m + GIVE_WAY_PITCH_M * (dash as f32 + 0.2);
            self.add_rectangle(
                PatternKind::WhitePaint,
                along_m,
                [start_m, start_m + 0.6 * GIVE_WAY_PITCH_M],
            );
        }
    }

    /// Paints a solid yellow line between the two directions, and white dashes between other lanes.
    fn add_lane_lines(&mut self) {
        let [start_m, end_m] = [0, 1].map(|end| {
            let setback_m = if self.has_crossing(end) {
                STOP_LINE_SETBACK_M
            } else {
                0.0
            };
            self.along_from_end_m(end, setback_m)
        });
        for lane in 1..self.lane_count {
            let edge_m = self.lane_edge_m(lane);
            if lane == self.lanes_on_right {
                let half_width_m = 2.0 * LINE_HALF_WIDTH_M;
                let across_m = [edge_m - half_width_m, edge_m + half_width_m];
                self.add_rectangle(PatternKind::YellowPaint, [start_m, end_m], across_m);
            } else {
                self.add_dashed_line(edge_m, end_m);
            }
        }
    }

    /// Paints dashes at an offset to the left of the centre line, up to a distance along the road.
    fn add_dashed_line(&mut self, left_m: f32, end_m: f32) {
        let across_m = [left_m - LINE_HALF_WIDTH_M, left_m + LINE_HALF_WIDTH_M];
        for dash in 1..(end_m / DASH_PITCH_M) as u32 {
            let start_m = DASH_PITCH_M * dash as f32;
            self.add_rectangle(
                PatternKind::WhitePaint,
                [start_m, start_m + DASH_SHARE * DASH_PITCH_M],
                across_m,
            );
        }
    }
}
