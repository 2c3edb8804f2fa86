//! The land: the island, the towns across the rivers, and the mainland behind them.

use super::ground::{SIDEWALK_LEVEL_M, STREET_LEVEL_M};
use crate::base::math::{lerp, smoothstep, square};
use crate::base::noise::Field;
use crate::base::polygon::{Polygon, Rect};
use glam::{Vec2, Vec3};
use serde::Serialize;

/// Height of the parapet along the coast, and width of the walk behind it.
pub const SEA_WALL_M: f32 = 0.95;
pub const PROMENADE_M: f32 = 6.0;
/// The island has no effect on the depth further out than this.
pub const SHOAL_M: f32 = 300.0;

#[derive(Clone, Debug, Serialize)]
pub struct Terrain {
    /// The island, then the western and the eastern town.
    pub lands: Vec<Land>,
    /// The extent of the island, and of all the lands.
    pub bounds: Rect,
    pub built_bounds: Rect,
    pub mainland: Mainland,
    pub beach: Beach,
    pub piers: Vec<Pier>,
    pub harbour: Harbour,
}

/// Level ground with streets on it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Land {
    pub coast: Polygon,
    /// One for each edge of the coast.
    pub edges: Vec<Edge>,
    /// The outer kerb of the road around it, and the back of that road's sidewalk.
    pub shore_kerb: Polygon,
    pub shore_sidewalk: Polygon,
    /// From that sidewalk over the lawn to the promenade.
    pub paths: Vec<[Vec2; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Edge {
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
    /// Its head and toe on lines of constant y, from south to north.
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
    /// The edge from the last corner to the first lies on the coast.
    pub outline: Polygon,
    /// Along its middle, from the coast.
    pub spine: Vec<Vec2>,
}

/// A straight quay along y.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Harbour {
    /// Its south end, its length, and the unit vector out to the water.
    pub start: Vec2,
    pub length_m: f32,
    pub seaward: Vec2,
    /// The paving behind it.
    pub apron: Polygon,
}

/// The rolling country around the rivers, and their bed.
#[derive(Clone, Debug, Serialize)]
pub struct Mainland {
    /// The west and east bank's x, at even steps of y over `span`.
    pub banks: Vec<[f32; 2]>,
    pub span: [f32; 2],
    pub river_width_m: f32,
    /// How far behind the banks the ground stays under the towns' streets.
    pub plain_m: f32,
    /// The recipe's dials.
    pub hills: f32,
    pub trees: f32,
    pub shore_noise: Field,
    pub hill_noise: Field,
    pub wood_noise: Field,
}

impl Terrain {
    pub fn island(&self) -> &Land {
        &self.lands[0]
    }

    pub fn land_at(&self, point: Vec2) -> Option<&Land> {
        self.lands.iter().find(|land| land.coast.contains(point))
    }

    /// The ground or the bed of the water away from the lands, `offshore_m` from the island. It shoals towards that.
    pub fn bed(&self, point: Vec2, offshore_m: f32) -> f32 {
        let open = self.mainland.height(point);
        lerp(
            open.max(-1.5),
            open,
            smoothstep(-SHOAL_M, SHOAL_M, offshore_m) * 2.0 - 1.0,
        )
    }

    pub fn is_on_pier(&self, point: Vec2) -> bool {
        self.piers.iter().any(|pier| pier.outline.contains(point))
    }
}

impl Land {
    /// The coast's edges of one kind.
    pub fn stretches(&self, kind: Edge) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
        self.coast
            .edges()
            .zip(&self.edges)
            .filter(move |(_, own)| **own == kind)
            .map(|(edge, _)| edge)
    }

    /// The slope beyond each [`Edge::Verge`]. It ends under the fields, or under the water.
    pub fn verges(&self) -> Vec<[Vec3; 4]> {
        let foot = self.coast.mitred(-10.0);
        let slopes = self
            .coast
            .edges()
            .zip(foot.edges())
            .zip(&self.edges)
            .filter(|(_, kind)| **kind == Edge::Verge);
        slopes
            .map(|(((a, b), (c, d)), _)| {
                [
                    c.extend(-0.5),
                    d.extend(-0.5),
                    b.extend(SIDEWALK_LEVEL_M),
                    a.extend(SIDEWALK_LEVEL_M),
                ]
            })
            .collect()
    }
}

impl Pier {
    /// The edges that have a railing: all that are over the water, except where boats tie up.
    pub fn railed_edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
        self.outline
            .edges()
            .take(if self.kind == PierKind::Moorings {
                0
            } else {
                self.outline.0.len() - 1
            })
    }
}

impl Beach {
    /// Its surface, wound to face up.
    pub fn slopes(&self) -> impl Iterator<Item = [Vec3; 4]> + '_ {
        self.sections.windows(2).map(|pair| {
            let [head, toe] = pair[0];
            let [next_head, next_toe] = pair[1];
            if toe.x > head.x {
                [head, toe, next_toe, next_head]
            } else {
                [head, next_head, next_toe, toe]
            }
        })
    }

    /// None off the sand.
    pub fn height(&self, point: Vec2) -> Option<f32> {
        let pair = self
            .sections
            .windows(2)
            .find(|pair| (pair[0][0].y..=pair[1][0].y).contains(&point.y))?;
        let north = (point.y - pair[0][0].y) / (pair[1][0].y - pair[0][0].y);
        let [head, toe] = [0, 1].map(|end| pair[0][end].lerp(pair[1][end], north));
        let out = (point.x - head.x) / (toe.x - head.x);
        (0.0..=1.0).contains(&out).then(|| lerp(head.z, toe.z, out))
    }
}

impl Harbour {
    /// The share of the quay, from its south end, at which sheds give way to cranes and containers.
    pub const YARD_FROM: f32 = 0.52;

    /// A point so far along the quay, and so far in from its edge.
    pub fn point(&self, along_m: f32, inland_m: f32) -> Vec2 {
        self.start + Vec2::Y * along_m - self.seaward * inland_m
    }
}

impl Mainland {
    /// Negative on the bed of the rivers and the sea.
    pub fn height(&self, point: Vec2) -> f32 {
        let inland = self.distance_inland(point);
        if inland < 0.0 {
            return (inland * 0.05).max(-17.0) * (1.0 + 0.6 * self.shore_noise.at(point * 1.7));
        }
        // The country due west stays low, to leave the sunset down the cross streets in view.
        let off_sunset = smoothstep(0.0, 2500.0, self.beyond_ends(point.y))
            .max(smoothstep(0.0, 1500.0, point.x));
        let rise = ((inland - self.plain_m).max(0.0) * lerp(0.024, 0.12, off_sunset))
            .min(lerp(200.0, 400.0, off_sunset));
        (inland * 0.05).min(STREET_LEVEL_M - 0.5)
            + self.hills
                * rise
                * (0.1 + 0.7 * smoothstep(-0.55, 0.7, self.hill_noise.warped(point)))
    }

    /// 0 in the fields and 1 in the woods.
    pub fn woodedness(&self, point: Vec2) -> f32 {
        smoothstep(
            -0.06,
            0.06,
            self.wood_noise.at(point) + 0.3 * (self.trees - 0.9),
        ) * self.trees.min(1.0)
    }

    pub fn banks_at(&self, y: f32) -> [f32; 2] {
        let last = self.banks.len() - 1;
        let row =
            ((y - self.span[0]) / (self.span[1] - self.span[0])).clamp(0.0, 1.0) * last as f32;
        let below = self.banks[row as usize];
        let above = self.banks[(row as usize + 1).min(last)];
        [0, 1].map(|side| lerp(below[side], above[side], row.fract()))
    }

    /// 0 on the western bank, 1 on the eastern, and none on the island or well out on the water.
    pub fn town_at(&self, point: Vec2) -> Option<usize> {
        /// The towns reach this far in front of the banks.
        const FORESHORE_M: f32 = 200.0;
        let [west, east] = self.banks_at(point.y);
        [point.x < west + FORESHORE_M, point.x > east - FORESHORE_M]
            .iter()
            .position(|&is_there| is_there)
    }

    fn beyond_ends(&self, y: f32) -> f32 {
        (y - self.span[1]).max(self.span[0] - y).max(0.0)
    }

    /// Roughly how far a point lies behind the banks; negative on the water and the island.
    fn distance_inland(&self, point: Vec2) -> f32 {
        let [west, east] = self.banks_at(point.y);
        let upstream = (point.y - self.span[1]).max(0.0);
        let seaward = (self.span[0] - point.y).max(0.0);
        // South of the island the banks open into a bay and then the sea.
        let flare = seaward * 0.25 + square(seaward) / 9000.0;
        // North of it the rivers part around a headland, and wind away inland.
        let parting = upstream * 0.45;
        let x =
            point.x + self.hill_noise.at(Vec2::new(0.0, point.y)) * (upstream * 0.35).min(1200.0);
        let beyond_banks = (west - flare - parting - x).max(x - east - flare - parting);
        let between_rivers =
            (-beyond_banks - self.river_width_m).min(upstream - 0.9 * self.river_width_m);
        // Beside the island the banks are exactly as listed, since the towns stand on them.
        let ragged = smoothstep(0.0, 900.0, self.beyond_ends(point.y)) * 0.35 * self.river_width_m;
        beyond_banks.max(between_rivers)
            + if ragged > 0.0 {
                self.shore_noise.warped(point) * ragged
            } else {
                0.0
            }
    }
}
