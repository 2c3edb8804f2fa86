//! The ground of the lands: sidewalks, yards, lawns and kerbs, a square at a time. The pieces tile
//! the land, and none lies on another.

use super::parks::{lawn_paint, sunk_lawn};
use super::{Class, Detail, Finish, Material, Mesh, Paint, Patch};
use crate::base::id::ThingId;
use crate::base::polygon::{Polygon, Rect};
use crate::base::region::{Region, RegionPiece};
use crate::city::{
    Block, BlockUse, CentreLine, City, DistrictCharacter, Footway, GroundCover, GroundTile,
    MAX_RAMP_GRADE, Span, Yard,
};
use crate::recipe::Pattern;
use glam::{Vec2, Vec3, Vec4};

pub const PAVING: Paint = Finish::Paving.colored([152, 147, 138]);
pub const LAWN: Paint = Finish::Lawn.colored([92, 118, 62]);
pub const PROMENADE: Paint = Finish::Paving.colored([178, 160, 138]);
pub const KERB_FACE: Paint = Finish::Gravel.colored([140, 138, 134]);
const YARD: Paint = Finish::Gravel.colored([116, 114, 102]);
const FLAGSTONES: Paint = Finish::Paving.colored([192, 174, 150]);
const BRICK_PAVING: Paint = Finish::Setts.colored([158, 116, 98]);
const MARKET_SETTS: Paint = Finish::Setts.colored([160, 150, 136]);
const APRON: Paint = Finish::Paving.colored([138, 136, 130]);
const BARE_EARTH: Paint = Finish::Gravel.colored([124, 104, 80]);
const DISTANT_GARDENS: Paint = Finish::Lawn.colored([112, 130, 84]);

/// A kerb's face runs on this far below its top, to well under the asphalt.
const KERB_DEPTH_M: f32 = 0.45;
/// The spacing of the points of uneven ground, from the massing on.
const NEAR_SPACING_M: f32 = 6.0;

/// Adds the ground of a square at one level of detail or, beyond the massing, its kerbstones.
pub fn add_ground(patch: &mut Patch, city: &City, area: Rect, detail: Detail) {
    let tile = GroundTile::new(city, area);
    if detail > Detail::Massing {
        for kerb in tile.kerbs(NEAR_SPACING_M) {
            add_kerbstones(&mut patch[Material::Solid], &kerb);
            let character = city.district_at(kerb[0].truncate()).character;
            if let Some(paint) = furniture_strip_paint(character) {
                add_furniture_strip(&mut patch[Material::Ground], &tile, &kerb, paint);
            }
        }
        return;
    }
    let mesher = GroundMesher {
        city,
        tile: &tile,
        detail,
        spacing_m: match detail {
            Detail::Merged => 30.0,
            Detail::Outline => 14.0,
            _ => NEAR_SPACING_M,
        },
    };
    let mesh = &mut patch[Material::Ground];
    let covers = if detail < Detail::Massing {
        tile.distant_covers()
    } else {
        tile.covers()
    };
    for (cover, region) in covers {
        for piece in region.pieces() {
            mesher.add_piece(mesh, cover, &piece);
        }
    }
    if detail == Detail::Massing {
        mesh.pen.thing = Class::Sidewalk.anonymous_id();
        for kerb in tile.kerbs(NEAR_SPACING_M) {
            add_skirt(mesh, &kerb, KERB_DEPTH_M, KERB_FACE);
        }
    }
}

struct GroundMesher<'a> {
    city: &'a City,
    tile: &'a GroundTile<'a>,
    detail: Detail,
    spacing_m: f32,
}

impl GroundMesher<'_> {
    fn add_piece(&self, mesh: &mut Mesh, cover: GroundCover, piece: &RegionPiece) {
        let city = self.city;
        let is_park = matches!(cover, GroundCover::Block(index) if city.blocks[index].usage == BlockUse::Park);
        let paint = self.paint_of(cover, piece.outline.vertices[0]);
        mesh.pen.thing = match cover {
            _ if is_park => ThingId::NOTHING,
            GroundCover::Sidewalk
            | GroundCover::Block(_)
            | GroundCover::Path
            | GroundCover::Yard(_) => Class::Sidewalk.anonymous_id(),
            GroundCover::Apron | GroundCover::Promenade | GroundCover::Grass => {
                Class::Wall.anonymous_id()
            }
        };
        // From afar the yards are hidden, and their edges are enough.
        let is_plain =
            self.detail < Detail::Massing && matches!(cover, GroundCover::Block(_)) && !is_park;
        let spacing_m = if is_plain {
            2.0 * self.spacing_m
        } else {
            self.spacing_m
        };
        let draped = self.tile.drape(piece, spacing_m);
        let first = mesh.next_vertex();
        for &position in &draped.vertices {
            let normal = if draped.is_level {
                Vec3::Z
            } else {
                self.tile.surface.normal_at(position, 1.0)
            };
            match city.park_at(position.truncate()).filter(|_| is_park) {
                Some(park) => mesh.add_vertex(
                    sunk_lawn(park, position),
                    normal,
                    lawn_paint(park, position),
                    Vec4::ZERO,
                ),
                None => mesh.add_vertex(position, normal, paint, Vec4::ZERO),
            };
        }
        mesh.indices
            .extend(draped.triangles.iter().flatten().map(|index| first + index));
        if !draped.is_level {
            self.add_seam_skirts(mesh, piece, paint, spacing_m);
        }
    }

    /// Hangs a skirt from each edge of uneven ground that may not quite meet its neighbour: the
    /// next square at another level of detail or, from afar, the asphalt.
    fn add_seam_skirts(&self, mesh: &mut Mesh, piece: &RegionPiece, paint: Paint, spacing_m: f32) {
        const DEPTH_M: f32 = 2.5;
        for (start, end) in piece.rings().flat_map(Polygon::edges) {
            if self.tile.is_on_border(start, end)
                || (self.detail == Detail::Outline && start.distance(end) > spacing_m)
            {
                let mut line = vec![self.tile.on_ground(start)];
                line.extend(self.tile.points_between(start, end, spacing_m));
                line.push(self.tile.on_ground(end));
                add_skirt(mesh, &line, DEPTH_M, paint);
            }
        }
    }

    /// Returns the paint of a piece of ground that lies at `point`.
    fn paint_of(&self, cover: GroundCover, point: Vec2) -> Paint {
        match cover {
            GroundCover::Sidewalk => sidewalk_paint(self.city.district_at(point).character),
            GroundCover::Block(index) => self.block_paint(&self.city.blocks[index]),
            GroundCover::Path | GroundCover::Promenade => PROMENADE,
            GroundCover::Apron | GroundCover::Yard(Yard::Concrete) => APRON,
            GroundCover::Yard(Yard::Paving) => PAVING.shaded(1.08),
            GroundCover::Yard(Yard::Earth) => BARE_EARTH,
            GroundCover::Grass => LAWN,
        }
    }

    fn block_paint(&self, block: &Block) -> Paint {
        use crate::city::DistrictCharacter::*;
        let character = self.city.districts[usize::from(block.district_index)].character;
        let sidewalk = sidewalk_paint(character);
        let has_gardens = self.city.recipe.choices.pattern == Pattern::Organic;
        match (block.usage, character) {
            (BlockUse::Park, _) => LAWN,
            (BlockUse::Square, _) => FLAGSTONES,
            (BlockUse::Market, _) => MARKET_SETTS,
            (BlockUse::Lots, _) if has_gardens => LAWN.shaded(0.92),
            // One colour stands in for the sidewalk and all that it encloses.
            (_, Suburb) if self.detail == Detail::Merged => DISTANT_GARDENS,
            _ if self.detail == Detail::Merged => sidewalk.shaded(0.85),
            (_, Suburb | Brownstone | Painted) => LAWN.shaded(0.92),
            (_, Tenements | Lofts | Docks) => YARD,
            _ => sidewalk.shaded(0.9),
        }
    }
}

fn sidewalk_paint(character: DistrictCharacter) -> Paint {
    if character == DistrictCharacter::OldTown {
        BRICK_PAVING
    } else {
        PAVING
    }
}

/// Adds a wall that hangs `depth_m` from a line, and faces to its right.
pub fn add_skirt(mesh: &mut Mesh, line: &[Vec3], depth_m: f32, paint: Paint) {
    let drop = Vec3::Z * depth_m;
    for pair in line.windows(2) {
        mesh.add_face(&[pair[0] - drop, pair[1] - drop, pair[1], pair[0]], paint);
    }
}

/// Adds a bevelled granite edge along a kerb that has its sidewalk on the left, a little proud of
/// it.
fn add_kerbstones(mesh: &mut Mesh, kerb: &[Vec3]) {
    /// Each point is how far it lies to the left of the kerb, and how far above.
    const PROFILE: [[f32; 2]; 4] = [
        [-0.03, -KERB_DEPTH_M],
        [-0.02, -0.005],
        [0.0, 0.015],
        [0.22, 0.015],
    ];
    let line = CentreLine::new(&Vec::from_iter(kerb.iter().map(|point| point.truncate())));
    let section_at = |(along_m, point): (f32, &Vec3)| {
        PROFILE.map(|[left_m, up_m]| line.point_at(along_m, left_m).extend(point.z + up_m))
    };
    let sections: Vec<[Vec3; 4]> = line.distances_m().zip(kerb).map(section_at).collect();
    for pair in sections.windows(2) {
        for point in 1..PROFILE.len() {
            let face = [
                pair[0][point - 1],
                pair[1][point - 1],
                pair[1][point],
                pair[0][point],
            ];
            // Round a tight corner the stones' inner edge shrinks to nothing.
            let is_pinched = (face[2] - face[3]).dot(face[1] - face[0]) <= 0.0;
            mesh.add_face(&face[..4 - usize::from(is_pinched)], Paint::GRANITE);
        }
    }
}

/// Suburbs have a verge of grass, and most other districts a band of setts.
fn furniture_strip_paint(character: DistrictCharacter) -> Option<Paint> {
    match character {
        DistrictCharacter::Docks | DistrictCharacter::OldTown => None,
        DistrictCharacter::Suburb => Some(LAWN),
        _ => Some(Finish::Setts.colored([132, 124, 116])),
    }
}

/// Adds the band behind a kerb's straighter stretches, in which its posts and trees stand.
fn add_furniture_strip(mesh: &mut Mesh, tile: &GroundTile, kerb: &[Vec3], paint: Paint) {
    const EDGES_M: [f32; 2] = [0.2, 1.25];
    const LIFT_M: f32 = 0.012;
    /// Shorter stretches go round corners, where people cross.
    const MIN_STRETCH_M: f32 = 3.0;
    for ends in kerb.windows(2) {
        let (along, length_m) = (ends[1] - ends[0]).truncate().normalize_and_length();
        let [[a, d], [b, c]] = [ends[0], ends[1]].map(|end| {
            EDGES_M.map(|left_m| {
                tile.on_ground(end.truncate() + along.perp() * left_m) + Vec3::Z * LIFT_M
            })
        });
        if length_m > MIN_STRETCH_M {
            mesh.add_face(&[a, b, c, d], paint);
        }
    }
}

/// Adds a raised bed of grass, with a paved edge, on the ground of a tile that holds it.
pub fn add_bed(mesh: &mut Mesh, tile: &GroundTile, bed: &RegionPiece) {
    const HEIGHT_M: f32 = 0.12;
    let draped = tile.drape(bed, NEAR_SPACING_M);
    let first = mesh.next_vertex();
    for position in draped.vertices {
        mesh.add_vertex(position + Vec3::Z * HEIGHT_M, Vec3::Z, LAWN, Vec4::ZERO);
    }
    mesh.indices
        .extend(draped.triangles.iter().flatten().map(|index| first + index));
    let mut edge: Vec<Vec3> = tile
        .ring_on_ground(&bed.outline, NEAR_SPACING_M)
        .into_iter()
        .map(|point| point + Vec3::Z * HEIGHT_M)
        .collect();
    edge.push(edge[0]);
    add_skirt(mesh, &edge, 2.0 * HEIGHT_M, PAVING);
}

/// Adds the lawns of a square, as far as no road has been built over them.
pub fn add_square_beds(mesh: &mut Mesh, city: &City, index: usize) {
    let square = &city.blocks[index];
    let tile = GroundTile::new(city, square.interior.bounds());
    let beds = Region::union_of(&square.lawn_beds());
    for (_, ground) in tile
        .covers()
        .iter()
        .filter(|(cover, _)| *cover == GroundCover::Block(index))
    {
        for bed in beds.intersection(ground).pieces() {
            add_bed(mesh, &tile, &bed);
        }
    }
}

/// Adds steps on each stretch of a path that is too steep for a ramp.
pub fn add_steps(mesh: &mut Mesh, city: &City, path: &Footway) {
    const RISER_M: f32 = 0.16;
    const SEARCH_STEP_M: f32 = 0.1;
    let surface = city.surface_in(path.bounds());
    if surface.is_flat() {
        return;
    }
    let level_at = |along_m: f32| surface.level_at(path.line.point_at(along_m, 0.0));
    let mut from_m = 0.0;
    for to_m in path.line.whole().steps(SEARCH_STEP_M) {
        let rise_m = (level_at(to_m) - level_at(from_m)).abs();
        let run_m = to_m - from_m;
        if rise_m >= RISER_M {
            let tread = path.line.strip(
                Span {
                    start_m: from_m,
                    end_m: to_m,
                },
                path.half_width_m(),
            );
            let top_z = level_at(from_m).max(level_at(to_m)) + 0.02;
            mesh.add_prism(
                &tread,
                top_z - 1.0..top_z,
                Paint::GRANITE.shaded(0.8),
                Paint::GRANITE,
            );
        }
        if rise_m >= RISER_M || run_m > RISER_M / MAX_RAMP_GRADE {
            from_m = to_m;
        }
    }
}
