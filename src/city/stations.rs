//! Where passengers stand at the railway's stations and on the ferries' piers.

use super::{
    CabinKind, City, Pier, Prop, PropKind, Road, SIDEWALK_LEVEL_M, STAIRS_RUN_M,
    STOP_LINE_SETBACK_M, Span, VIADUCT_DECK_LEVEL_M,
};
use glam::{Vec2, Vec3};

pub const PLATFORM_LEVEL_M: f32 = VIADUCT_DECK_LEVEL_M + 0.9;
/// From the viaduct's middle to a track's, and to the two edges of a platform.
pub const TRACK_OFFSET_M: f32 = 1.82;
pub const PLATFORM_INNER_EDGE_M: f32 = 3.35;
pub const PLATFORM_OUTER_EDGE_M: f32 = 7.2;
/// The length of the landing at the head of a station's stairs.
pub const LANDING_M: f32 = 1.4;
/// A ferry lies with its middle this far back from where its pier's walk ends.
const GATE_FROM_HEAD_M: f32 = 14.0;

impl Road {
    /// The stretch that its platforms cover, if it has a station over it.
    pub fn platform_span(&self) -> Span {
        self.span_m(STOP_LINE_SETBACK_M - 2.0)
    }
}

impl Prop {
    /// The foot and the head of a station's stairs.
    pub fn stair_ends(&self) -> [Vec3; 2] {
        let half_run = (self.facing * STAIRS_RUN_M / 2.0).extend(0.0);
        [
            self.position - half_run,
            (self.position + half_run).with_z(PLATFORM_LEVEL_M),
        ]
    }

    /// The middle of their landing.
    pub fn stair_landing(&self) -> Vec3 {
        let [_, head] = self.stair_ends();
        head + (self.facing * LANDING_M / 2.0).extend(0.0)
    }
}

impl City {
    /// The stairs up to a station's platform, on the road's left for a `side` of 1.
    pub(crate) fn station_stairs(&self, road: &Road, side: f32) -> Option<&Prop> {
        let props = self.props_in(road.bounds()).into_iter();
        props.map(|index| &self.props[index]).find(|prop| {
            let offset = road.offset_of(prop.position.truncate());
            prop.kind == PropKind::Stairs
                && offset.left_m * side > 0.0
                && (0.0..road.length_m).contains(&offset.along_m)
        })
    }

    /// The stretches of a platform's outer edge that have a railing, which is all but the way on
    /// to the stairs.
    pub(crate) fn platform_railings(&self, road: &Road, side: f32) -> Vec<Span> {
        let platform = road.platform_span();
        match self.station_footbridge(road, side) {
            Some((way_on, _)) => vec![
                Span {
                    end_m: way_on.start_m,
                    ..platform
                },
                Span {
                    start_m: way_on.end_m,
                    ..platform
                },
            ],
            None => vec![platform],
        }
    }

    /// The stretch of the road over which a footbridge joins a platform to its stairs, and how far
    /// from the road's middle it ends.
    pub(crate) fn station_footbridge(&self, road: &Road, side: f32) -> Option<(Span, f32)> {
        let landing = road.offset_of(self.station_stairs(road, side)?.stair_landing().truncate());
        let span = Span {
            start_m: landing.along_m - LANDING_M / 2.0,
            end_m: landing.along_m + LANDING_M / 2.0,
        };
        Some((span, landing.left_m.abs() + LANDING_M / 2.0))
    }
}

impl Pier {
    /// The unit vector in which it leaves the coast.
    pub fn seaward(&self) -> Vec2 {
        (self.centre_line[1] - self.centre_line[0]).normalize()
    }

    /// The gate in the south railing of a ferry's pier.
    pub fn ferry_gate(&self) -> Vec3 {
        let head = self.centre_line[self.centre_line.len() - 1];
        let abreast = head - self.seaward() * GATE_FROM_HEAD_M;
        abreast
            .with_y(self.outline.bounds().min.y)
            .extend(SIDEWALK_LEVEL_M)
    }

    /// Where the middle of a ferry lies at that gate.
    pub fn ferry_berth(&self) -> Vec2 {
        const FENDER_M: f32 = 0.5;
        let half_width_m = CabinKind::Ferry.cabin().half_size.y;
        self.ferry_gate().truncate() - Vec2::Y * (half_width_m + FENDER_M)
    }
}
