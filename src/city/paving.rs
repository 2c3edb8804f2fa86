//! Cuts a square of the map into what covers it: sidewalks, yards, lawns and so on. The meshes, the
//! colliders and the chart all take their ground from here.
//!
//! A square depends only on what lies in it, so an edit changes only the squares that it touches.

use super::{
    City, CityFeature, Footway, FootwayKind, GroundSurface, Junction, KERB_HEIGHT_M, Land, Park,
    Road, RoadClass, RoadOffset, Span, Structure, StructureKind,
};
use crate::base::polygon::{Polygon, Rect};
use crate::base::region::{Region, RegionPiece};
use crate::city::Yard;
use glam::{IVec2, Vec2, Vec3};

/// A block is taken this far under the sidewalks around it, so that rounding leaves no sliver of
/// lawn between them.
const BLOCK_OVERLAP_M: f32 = 0.3;

/// What the ground is, where it is not asphalt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroundCover {
    Sidewalk,
    /// The interior of the block with this index.
    Block(usize),
    /// A footway's own paving.
    Path,
    /// The ground of a builder's lot.
    Yard(Yard),
    /// The paving behind a quay.
    Apron,
    Promenade,
    /// Land that has no use yet.
    Grass,
}

/// One square of ground.
pub struct GroundTile<'a> {
    city: &'a City,
    area: Rect,
    features: Vec<CityFeature>,
    pub surface: GroundSurface<'a>,
}

/// A piece of ground as triangles.
pub struct DrapedPiece {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    pub is_level: bool,
}

impl<'a> GroundTile<'a> {
    pub fn new(city: &'a City, area: Rect) -> Self {
        /// Slopes are measured this far beyond the square.
        const MARGIN_M: f32 = 4.0;
        Self {
            city,
            area,
            features: city.street_features_in(area),
            surface: city.surface_in(area.grown(MARGIN_M)),
        }
    }

    fn roads(&self) -> impl Iterator<Item = &'a Road> {
        self.features.iter().filter_map(|&feature| match feature {
            CityFeature::Road(id) => Some(&self.city.streets.roads[id]),
            _ => None,
        })
    }

    fn junctions(&self) -> impl Iterator<Item = &'a Junction> {
        self.features.iter().filter_map(|&feature| match feature {
            CityFeature::Junction(id) => Some(&self.city.streets.junctions[id]),
            _ => None,
        })
    }

    /// The strips of the roads that lie on the ground, to the half width that each road gives.
    fn road_strips(&self, half_width_m: fn(&Road) -> f32) -> Vec<Polygon> {
        let strips = self.roads().flat_map(|road| {
            let spans = road.ground_spans().into_iter();
            spans.map(move |span| road.line.strip(span, half_width_m(road)))
        });
        strips.collect()
    }

    /// The holes that the cuttings make in the ground, and the feet of the bridges.
    fn trenches(&self) -> Vec<Polygon> {
        let mut trenches = Vec::new();
        for road in self.roads() {
            let outline = |span: Span| road.line.strip(span, road.building_line_m());
            for &Structure { kind, span } in &road.structures {
                match kind {
                    StructureKind::Cutting => trenches.push(outline(span)),
                    StructureKind::Bridge if road.class != RoadClass::Bridge => {
                        trenches.extend(self.feet_of_bridge(road, span).map(outline))
                    }
                    StructureKind::Bridge | StructureKind::Tunnel => {}
                }
            }
        }
        trenches
    }

    /// The stretch at each end of a bridge over which its asphalt has yet to rise above the lawn.
    fn feet_of_bridge(&self, road: &Road, span: Span) -> [Span; 2] {
        const STEP_M: f32 = 2.0;
        let is_clear = |&along_m: &f32| {
            road.level_at(along_m)
                > self.city.natural_level_m(road.point_at(along_m, 0.0)) + KERB_HEIGHT_M
        };
        let stations_m: Vec<f32> = span.steps(STEP_M).collect();
        let [first_m, last_m] = [
            stations_m.iter().copied().find(is_clear),
            stations_m.iter().copied().rfind(is_clear),
        ]
        .map(|along_m| along_m.unwrap_or(span.middle_m()));
        [
            Span {
                end_m: first_m.max(span.start_m + STEP_M),
                ..span
            },
            Span {
                start_m: last_m.min(span.end_m - STEP_M),
                ..span
            },
        ]
    }

    /// The asphalt that lies on the ground, in and around the square. Its edges are the kerbs.
    pub fn asphalt(&self) -> Region {
        let mut outlines = self.road_strips(Road::half_width_m);
        outlines.extend(self.junctions().map(|junction| junction.outline(0.0)));
        let islands: Vec<Polygon> = self.junctions().filter_map(Junction::island).collect();
        Region::union_of(&outlines).minus(&Region::union_of(&islands))
    }

    /// The part of the square that is land.
    fn land(&self) -> Region {
        let lands = self
            .city
            .terrain
            .lands
            .iter()
            .filter(|land| land.coast.bounds().touches(&self.area));
        let sides = [
            (self.area.min, Vec2::X),
            (self.area.min, Vec2::Y),
            (self.area.max, Vec2::NEG_X),
            (self.area.max, Vec2::NEG_Y),
        ];
        // A coast has far more vertices than any square needs, so it is first cut down roughly.
        let near_part = |land: &Land| {
            sides
                .iter()
                .fold(land.coast.clone(), |part, &(corner, inward)| {
                    part.clipped_to_half_plane(corner - inward * 30.0, inward)
                })
        };
        let parts: Vec<Polygon> = lands.map(near_part).collect();
        Region::union_of(&parts).intersection(&Region::from(&self.area.to_polygon()))
    }

    /// All the ground of the square that is not asphalt, whatever covers it.
    pub fn raised_ground(&self) -> Region {
        let land = self.land();
        land.minus(&self.asphalt())
            .minus(&Region::union_of(&self.trenches()))
    }

    /// The ground by what covers it. No piece lies on another.
    pub fn covers(&self) -> Vec<(GroundCover, Region)> {
        let mut outlines = self.road_strips(Road::building_line_m);
        outlines.extend(self.junctions().map(Junction::corridor));
        let corridors =
            Region::union_of(&outlines).intersection(&Region::from(&self.area.to_polygon()));
        let islands: Vec<Polygon> = self.junctions().filter_map(Junction::island).collect();
        let mut sidewalks = corridors.minus(&self.asphalt());
        let mut covers = Vec::new();
        take_cover(
            &mut sidewalks,
            GroundCover::Grass,
            &Region::union_of(&islands),
            &mut covers,
        );
        covers.push((GroundCover::Sidewalk, sidewalks));
        let mut open = self
            .land()
            .minus(&corridors)
            .minus(&Region::union_of(&self.trenches()));
        take_cover(
            &mut open,
            GroundCover::Path,
            &Region::union_of(&self.paths()),
            &mut covers,
        );
        self.divide_open_ground(open, BLOCK_OVERLAP_M, &mut covers);
        covers
    }

    /// The ground as it is seen from afar, where roads have square corners and blocks reach to
    /// their kerbs.
    pub fn distant_covers(&self) -> Vec<(GroundCover, Region)> {
        const WIDEST_SIDEWALK_M: f32 = 6.0;
        let mut roads = self.trenches();
        for road in self.roads() {
            for mut span in road.ground_spans() {
                let between_mouths = road.span_m(0.0);
                if span.start_m == between_mouths.start_m {
                    span.start_m = 0.0;
                }
                if span.end_m == between_mouths.end_m {
                    span.end_m = road.length_m;
                }
                roads.push(road.line.strip(span, road.half_width_m()));
            }
        }
        let mut covers = Vec::new();
        let open = self.land().minus(&Region::union_of(&roads));
        self.divide_open_ground(open, WIDEST_SIDEWALK_M, &mut covers);
        covers
    }

    fn paths(&self) -> Vec<Polygon> {
        let footways = self.features.iter().filter_map(|&feature| match feature {
            CityFeature::Footway(id) => Some(&self.city.footways[id]),
            _ => None,
        });
        footways
            .filter(|footway| footway.kind == FootwayKind::Path)
            .map(Footway::outline)
            .collect()
    }

    /// Moves the `open` ground that the lots' yards cover to `covers`.
    fn take_yards(&self, open: &mut Region, covers: &mut Vec<(GroundCover, Region)>) {
        let lots = self.city.lots_in(self.area.grown(BLOCK_OVERLAP_M));
        for yard in Yard::ALL {
            let lots = lots.iter().map(|&id| &self.city.lots[id]);
            let outlines: Vec<Polygon> = lots
                .filter(|lot| lot.yard() == Some(yard))
                .map(|lot| lot.outline.mitred_offset(-BLOCK_OVERLAP_M))
                .collect();
            if !outlines.is_empty() {
                take_cover(
                    open,
                    GroundCover::Yard(yard),
                    &Region::union_of(&outlines),
                    covers,
                );
            }
        }
    }

    /// Shares ground out among the blocks, which are grown by `overlap_m`, the harbour, the
    /// promenades and the grass.
    fn divide_open_ground(
        &self,
        mut open: Region,
        overlap_m: f32,
        covers: &mut Vec<(GroundCover, Region)>,
    ) {
        let city = self.city;
        self.take_yards(&mut open, covers);
        let near = city.blocks_in(self.area.grown(overlap_m)).into_iter();
        let blocks: Vec<(usize, Polygon)> = near
            .map(|index| (index, city.blocks[index].interior.mitred_offset(-overlap_m)))
            .collect();
        // Most pieces lie within one block, and need no cutting.
        for (index, block) in &blocks {
            let bounds = block.bounds();
            let is_in_block =
                |&vertex: &Vec2| bounds.distance_inside(vertex) >= 0.0 && block.contains(vertex);
            let whole = open.take_pieces(|outline| outline.vertices.iter().all(is_in_block));
            covers.push((GroundCover::Block(*index), whole));
        }
        for (index, block) in &blocks {
            if !open.is_empty() {
                take_cover(
                    &mut open,
                    GroundCover::Block(*index),
                    &Region::from(block),
                    covers,
                );
            }
        }
        if open.is_empty() {
            return;
        }
        if let Some(harbour) = &city.terrain.harbour
            && harbour.apron.bounds().touches(&self.area)
        {
            let apron = harbour.apron.mitred_offset(-BLOCK_OVERLAP_M);
            take_cover(&mut open, GroundCover::Apron, &Region::from(&apron), covers);
        }
        let promenades: Vec<Polygon> = city
            .terrain
            .lands
            .iter()
            .flat_map(|land| land.promenade_quads_in(self.area))
            .collect();
        take_cover(
            &mut open,
            GroundCover::Promenade,
            &Region::union_of(&promenades),
            covers,
        );
        covers.push((GroundCover::Grass, open));
    }

    /// Whether any of the ground in some bounds lies off the level of a flat city.
    fn is_uneven_in(&self, bounds: Rect) -> bool {
        let in_park = |park: &Park| park.bounds.grown(-1.0).touches(&bounds);
        !self.surface.is_flat() || self.city.parks.iter().any(in_park)
    }

    /// Lays a piece on the ground. Where that is uneven, it gets inner points on a lattice of
    /// `spacing_m` that is fixed to the map.
    pub fn drape(&self, piece: &RegionPiece, spacing_m: f32) -> DrapedPiece {
        let bounds = piece.outline.bounds();
        let is_level = !self.is_uneven_in(bounds);
        let cover = if is_level {
            piece.triangulate()
        } else {
            let follow = |ring: &Polygon| Polygon {
                vertices: self
                    .ring_on_ground(ring, spacing_m)
                    .into_iter()
                    .map(Vec3::truncate)
                    .collect(),
            };
            let fine = RegionPiece {
                outline: follow(&piece.outline),
                holes: piece.holes.iter().map(follow).collect(),
            };
            fine.triangulate_evenly(&lattice_inside(piece, spacing_m))
        };
        DrapedPiece {
            vertices: cover
                .vertices
                .into_iter()
                .map(|point| self.on_ground(point))
                .collect(),
            triangles: cover.triangles,
            is_level,
        }
    }

    pub fn on_ground(&self, point: Vec2) -> Vec3 {
        point.extend(self.surface.level_at(point))
    }

    /// A ring's vertices on the ground, with as many more as its edges need to keep to it.
    pub fn ring_on_ground(&self, ring: &Polygon, spacing_m: f32) -> Vec<Vec3> {
        let mut points = Vec::new();
        for (start, end) in ring.edges() {
            points.push(self.on_ground(start));
            points.extend(self.points_between(start, end, spacing_m));
        }
        points
    }

    /// The points that an edge needs between its ends. They are the same whichever way it runs, so
    /// the pieces on its two sides meet.
    pub fn points_between(&self, start: Vec2, end: Vec2, spacing_m: f32) -> Vec<Vec3> {
        let mut points = Vec::new();
        if self.is_uneven_in(Rect::from_corners(start, end)) {
            self.bisect(
                [start, end].map(|point| self.on_ground(point)),
                spacing_m,
                &mut points,
            );
        }
        points
    }

    /// Adds the middle of an edge if that is too long or leaves the ground, and so on for each
    /// half.
    fn bisect(&self, [start, end]: [Vec3; 2], spacing_m: f32, points: &mut Vec<Vec3>) {
        /// How far an edge may leave the ground, as a share of the spacing.
        const MAX_SAG_SHARE: f32 = 0.002;
        let length_m = start.truncate().distance(end.truncate());
        if length_m < spacing_m / 4.0 {
            return;
        }
        let chord_middle = start.midpoint(end);
        let middle = self.on_ground(chord_middle.truncate());
        if length_m > 1.5 * spacing_m
            || (middle.z - chord_middle.z).abs() > MAX_SAG_SHARE * spacing_m
        {
            self.bisect([start, middle], spacing_m, points);
            points.push(middle);
            self.bisect([middle, end], spacing_m, points);
        }
    }

    /// Whether an edge runs along a side of the square, where the ground only meets the next.
    pub fn is_on_border(&self, start: Vec2, end: Vec2) -> bool {
        self.area.distance_inside(start.midpoint(end)) < 0.002
    }

    /// The kerbs in the square, as lines that have the sidewalk on their left.
    pub fn kerbs(&self, spacing_m: f32) -> Vec<Vec<Vec3>> {
        let raised = Region::from(&self.area.to_polygon()).minus(&self.asphalt());
        let mut kerbs = Vec::new();
        for piece in raised.pieces() {
            for ring in piece.rings() {
                let mut kerb: Vec<Vec3> = Vec::new();
                for (start, end) in ring.edges() {
                    if self.is_on_border(start, end)
                        || self.is_foot_of_structure(start.midpoint(end))
                    {
                        kerbs.push(std::mem::take(&mut kerb));
                        continue;
                    }
                    kerb.push(self.on_ground(start));
                    kerb.extend(self.points_between(start, end, spacing_m));
                    kerb.push(self.on_ground(end));
                }
                kerbs.push(kerb);
            }
        }
        for kerb in &mut kerbs {
            kerb.dedup_by(|a, b| a.distance(*b) < 0.03);
        }
        kerbs.retain(|kerb| kerb.len() > 1);
        kerbs
    }

    /// Whether a point lies on the line across a road where a bridge or a cutting begins.
    fn is_foot_of_structure(&self, point: Vec2) -> bool {
        self.roads()
            .filter(|road| !road.structures.is_empty())
            .any(|road| {
                let RoadOffset { along_m, left_m } = road.offset_of(point);
                let mut ends_m = road
                    .structures
                    .iter()
                    .flat_map(|structure| structure.span.ends_m());
                left_m.abs() < road.half_width_m() - 0.05
                    && ends_m.any(|end_m| (end_m - along_m).abs() < 0.05)
            })
    }
}

/// The points of a square lattice that lie well inside a piece.
fn lattice_inside(piece: &RegionPiece, spacing_m: f32) -> Vec<Vec2> {
    let bounds = piece.outline.bounds();
    let first = (bounds.min / spacing_m).ceil().as_ivec2();
    let last = (bounds.max / spacing_m).floor().as_ivec2();
    let cells = (first.y..=last.y)
        .flat_map(|row| (first.x..=last.x).map(move |column| IVec2::new(column, row)));
    let is_well_inside = |&point: &Vec2| {
        piece.contains(point)
            && piece
                .rings()
                .all(|ring| ring.distance_to_outline(point) > spacing_m / 3.0)
    };
    cells
        .map(|cell| cell.as_vec2() * spacing_m)
        .filter(is_well_inside)
        .collect()
}

/// Moves the part of the `open` ground that lies in `region` to `covers`.
fn take_cover(
    open: &mut Region,
    cover: GroundCover,
    region: &Region,
    covers: &mut Vec<(GroundCover, Region)>,
) {
    if !region.is_empty() && !open.is_empty() {
        covers.push((cover, open.intersection(region)));
        *open = open.minus(region);
    }
}
