//! The land: the island and the towns across the rivers, with their coasts, beach, piers and
//! harbour.

use super::ground::SIDEWALK_LEVEL_M;
use super::mainland::Mainland;
use super::{CentreLine, Relief};
use crate::base::math::{lerp, smoothstep};
use crate::base::polygon::{Polygon, Rect};
use glam::{Vec2, Vec3};
use serde::Serialize;

/// The height of the parapet along the coast.
pub const SEA_WALL_HEIGHT_M: f32 = 0.95;
/// The width of the walk behind that parapet.
pub const PROMENADE_WIDTH_M: f32 = 6.0;
/// The island has no effect on the water's depth further out than this.
pub const SHOAL_WIDTH_M: f32 = 300.0;

#[derive(Clone, Debug, Serialize)]
pub struct Terrain {
    /// The island, and then the western and the eastern town; or else the pieces of the plain.
    pub lands: Vec<Land>,
    /// The bounding box of the first land.
    pub island_bounds: Rect,
    /// The bounding box of the island and both towns.
    pub built_bounds: Rect,
    pub mainland: Mainland,
    pub beach: Beach,
    pub piers: Vec<Pier>,
    pub harbour: Option<Harbour>,
    pub relief: Relief,
}

/// The island, a town or the plain: ground that streets can stand on, within one coast.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Land {
    pub coast: Polygon,
    /// One for each edge of the coast.
    pub coast_kinds: Vec<CoastKind>,
}

/// What one edge of a coast is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum CoastKind {
    SeaWall,
    /// A bare drop, for ships to lie against.
    Quay,
    /// It leads on to a pier or the beach.
    Open,
    /// A grass slope down to the fields behind a town.
    Verge,
}

/// Sand that slopes from the coast to under the water.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Beach {
    /// Cross-sections on lines of constant y, from south to north. Each is its top and then its
    /// toe.
    pub sections: Vec<[Vec3; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum PierKind {
    Pleasure,
    Ferry,
    Moorings,
    Breakwater,
}

/// A deck at sidewalk level.
#[derive(Clone, Debug, Serialize)]
pub struct Pier {
    pub kind: PierKind,
    /// The edge from the last vertex to the first lies on the coast.
    pub outline: Polygon,
    /// Points along its middle, starting at the coast.
    pub centre_line: Vec<Vec2>,
}

/// A straight quay along y.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Harbour {
    /// Its south end.
    pub start: Vec2,
    pub length_m: f32,
    /// The unit vector out to the water.
    pub seaward: Vec2,
    /// The paving behind it.
    pub apron: Polygon,
}

impl Terrain {
    pub fn island(&self) -> &Land {
        &self.lands[0]
    }

    /// Whether it is an island between two rivers, with a town across each.
    pub fn is_island(&self) -> bool {
        self.mainland.surrounded_plain.is_none()
    }

    /// Whether there is any water at the level of the sea.
    pub fn has_sea(&self) -> bool {
        self.is_island() || self.mainland.waters.is_some()
    }

    /// Whether a point is out on that water.
    pub fn is_at_sea(&self, point: Vec2) -> bool {
        self.has_sea() && self.land_at(point).is_none() && self.mainland.height_at(point) < 0.0
    }

    /// The island or the town that a point lies on.
    pub fn land_at(&self, point: Vec2) -> Option<&Land> {
        self.lands.iter().find(|land| land.coast.contains(point))
    }

    /// The height of the ground or the sea bed at a point away from the lands, which lies
    /// `offshore_m` from the island. The water shoals towards the island.
    pub fn bed_height_m(&self, point: Vec2, offshore_m: f32) -> f32 {
        const DEPTH_AT_COAST_M: f32 = 1.5;
        let open_height_m = self.mainland.height_at(point);
        let shoal_height_m = open_height_m.max(-DEPTH_AT_COAST_M);
        // The upper half of the curve runs from 0 at the coast to 1 at the shoal's edge.
        let openness = smoothstep(-SHOAL_WIDTH_M, SHOAL_WIDTH_M, offshore_m) * 2.0 - 1.0;
        lerp(shoal_height_m, open_height_m, openness)
    }

    pub fn is_on_pier(&self, point: Vec2) -> bool {
        self.piers.iter().any(|pier| pier.outline.contains(point))
    }
}

impl Land {
    /// The start and end of each of the coast's edges of one kind.
    pub fn coast_edges_of(&self, kind: CoastKind) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
        self.coast
            .edges()
            .zip(&self.coast_kinds)
            .filter(move |&(_, &edge_kind)| edge_kind == kind)
            .map(|(edge, _)| edge)
    }

    /// The paved strip behind each edge of the coast that is near an area, and is no verge. Each
    /// overhangs the coast, so that rounding leaves no grass there.
    pub fn promenade_quads_in(&self, area: Rect) -> Vec<Polygon> {
        const OVERHANG_M: f32 = 0.3;
        let near = area.grown(3.0 * PROMENADE_WIDTH_M);
        let vertices = &self.coast.vertices;
        let mut quads = Vec::new();
        for (index, (start, end)) in self.coast.edges().enumerate() {
            if self.coast_kinds[index] != CoastKind::Verge
                && Rect::from_corners(start, end).touches(&near)
            {
                let [before, after] =
                    [vertices.len() - 1, 2].map(|step| vertices[(index + step) % vertices.len()]);
                let line = CentreLine::new(&[before, start, end, after]);
                let [start_m, end_m] =
                    [0.0, start.distance(end)].map(|run_m| before.distance(start) + run_m);
                let corners = [
                    (start_m, -OVERHANG_M),
                    (end_m, -OVERHANG_M),
                    (end_m, PROMENADE_WIDTH_M),
                    (start_m, PROMENADE_WIDTH_M),
                ];
                quads.push(Polygon {
                    vertices: corners
                        .map(|(along_m, left_m)| line.point_at(along_m, left_m))
                        .into(),
                });
            }
        }
        quads
    }

    /// A quad for the grass slope beyond each [`CoastKind::Verge`]. It ends under the fields, or
    /// under the water.
    pub fn verge_quads(&self) -> Vec<[Vec3; 4]> {
        const WIDTH_M: f32 = 10.0;
        const FOOT_LEVEL_M: f32 = -0.5;
        let foot = self.coast.mitred_offset(-WIDTH_M);
        let edge_pairs = self.coast.edges().zip(foot.edges());
        let mut quads = Vec::new();
        for ((top_edge, foot_edge), &kind) in edge_pairs.zip(&self.coast_kinds) {
            if kind != CoastKind::Verge {
                continue;
            }
            let (top_start, top_end) = top_edge;
            let (foot_start, foot_end) = foot_edge;
            quads.push([
                foot_start.extend(FOOT_LEVEL_M),
                foot_end.extend(FOOT_LEVEL_M),
                top_end.extend(SIDEWALK_LEVEL_M),
                top_start.extend(SIDEWALK_LEVEL_M),
            ]);
        }
        quads
    }
}

impl Pier {
    /// The edges that have a railing: all that are over the water, except where boats tie up.
    pub fn railed_edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
        let railed_count = match self.kind {
            PierKind::Moorings => 0,
            // The last edge lies on the coast.
            _ => self.outline.vertices.len() - 1,
        };
        self.outline.edges().take(railed_count)
    }
}

impl Beach {
    /// A quad between each two cross-sections, wound to face up.
    pub fn surface_quads(&self) -> impl Iterator<Item = [Vec3; 4]> + '_ {
        self.sections.windows(2).map(|pair| {
            let [top, toe] = pair[0];
            let [next_top, next_toe] = pair[1];
            if toe.x > top.x {
                [top, toe, next_toe, next_top]
            } else {
                [top, next_top, next_toe, toe]
            }
        })
    }

    /// The sand's height above the sea at a point, or `None` off the sand.
    pub fn height_at(&self, point: Vec2) -> Option<f32> {
        let section_y = |[top, _]: [Vec3; 2]| top.y;
        let [south, north] = self
            .sections
            .windows(2)
            .map(|pair| [pair[0], pair[1]])
            .find(|&[south, north]| (section_y(south)..=section_y(north)).contains(&point.y))?;
        let northward = (point.y - section_y(south)) / (section_y(north) - section_y(south));
        let [top, toe] = [0, 1].map(|end| south[end].lerp(north[end], northward));
        let seaward = (point.x - top.x) / (toe.x - top.x);
        let is_on_sand = (0.0..=1.0).contains(&seaward);
        is_on_sand.then(|| lerp(top.z, toe.z, seaward))
    }
}

impl Harbour {
    /// The share of the quay, from its south end, at which sheds give way to cranes and containers.
    pub const YARD_START_SHARE: f32 = 0.52;

    /// The point so far along the quay from its south end, and so far in from its edge.
    pub fn point_at(&self, along_m: f32, inland_m: f32) -> Vec2 {
        self.start + Vec2::Y * along_m - self.seaward * inland_m
    }
}
