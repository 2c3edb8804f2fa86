//! One side of a wall, which may lean, and the shapes that are laid on it.

use super::decor::Decor;
use crate::city::Span;
use crate::interior::{Hole, HoleKind};
use crate::mesh::{Mesh, Paint};
use glam::{Vec2, Vec3, Vec4};
use std::f32::consts::PI;
use std::ops::Range;

const ARCH_STEPS: u32 = 8;

/// A place on it is so far along its foot, so high, and so far out into the room on its left.
#[derive(Clone, Copy)]
pub struct WallFace {
    pub foot: [Vec2; 2],
    pub head: [Vec2; 2],
    pub height_m: f32,
}

pub fn span(start_m: f32, end_m: f32) -> Span {
    Span { start_m, end_m }
}

/// The outline of a hole's head from left to right, as distances along its wall and heights.
fn head_of(hole: &Hole) -> Vec<Vec2> {
    let top_m = hole.heights_m.end;
    if !matches!(hole.kind, HoleKind::Window(style) if style.is_arched) {
        return hole
            .span_m
            .ends_m()
            .map(|along_m| Vec2::new(along_m, top_m))
            .into();
    }
    let radius_m = hole.span_m.length_m() / 2.0;
    let centre = Vec2::new(hole.span_m.middle_m(), top_m - radius_m);
    let angles = (0..=ARCH_STEPS).map(|step| PI * (1.0 - step as f32 / ARCH_STEPS as f32));
    angles
        .map(|angle| centre + Vec2::from_angle(angle) * radius_m)
        .collect()
}

impl WallFace {
    pub fn upright(foot: [Vec2; 2], height_m: f32) -> Self {
        Self {
            foot,
            head: foot,
            height_m,
        }
    }

    pub fn point(&self, along_m: f32, z: f32, out_m: f32) -> Vec3 {
        let (direction, length_m) = (self.foot[1] - self.foot[0]).normalize_and_length();
        let [on_foot, on_head] =
            [self.foot, self.head].map(|[start, end]| start.lerp(end, along_m / length_m));
        (on_foot.lerp(on_head, z / self.height_m) + direction.perp() * out_m).extend(z)
    }

    /// The corners of a rectangle, anticlockwise as the room sees them.
    pub fn corners(&self, along: Span, z: &Range<f32>, out_m: f32) -> [Vec3; 4] {
        let Span { start_m, end_m } = along;
        [
            (end_m, z.start),
            (start_m, z.start),
            (start_m, z.end),
            (end_m, z.end),
        ]
        .map(|(along_m, z)| self.point(along_m, z, out_m))
    }

    /// Adds a rectangle whose vertices know their place on it, and a seed.
    pub fn add_picture(&self, mesh: &mut Mesh, hole: &Hole, out_m: f32, paint: Paint) {
        let size = Vec2::new(
            hole.span_m.length_m(),
            hole.heights_m.end - hole.heights_m.start,
        );
        let seed = hole.span_m.start_m + hole.heights_m.start;
        let places = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        let corners = self.corners(hole.span_m, &hole.heights_m, out_m);
        mesh.add_face_with_data(&corners, paint, |index| {
            Vec4::new(places[index].x, places[index].y, seed, size.y / size.x)
        });
    }

    /// Adds a box, between two distances out from it.
    pub fn add_block(
        &self,
        mesh: &mut Mesh,
        along: Span,
        z: Range<f32>,
        out_m: Range<f32>,
        paint: Paint,
    ) {
        let [back, front] = [out_m.start, out_m.end].map(|out_m| self.corners(along, &z, out_m));
        mesh.add_face(&front, paint);
        mesh.add_back_face(&back, paint);
        for (corner, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            mesh.add_face(
                &[back[corner], back[next], front[next], front[corner]],
                paint,
            );
        }
    }

    /// Calls `add` with each rectangle that some holes leave of a stretch.
    pub fn for_each_piece(
        &self,
        stretch: Span,
        holes: &[Hole],
        mut add: impl FnMut(Span, Range<f32>),
    ) {
        let edges_m = holes.iter().flat_map(|hole| hole.span_m.ends_m());
        for pair in stretch.stations_among(edges_m).windows(2) {
            let column = span(pair[0], pair[1]);
            let mut gaps: Vec<&Hole> = holes
                .iter()
                .filter(|hole| hole.span_m.contains(column.middle_m()))
                .collect();
            gaps.sort_by(|a, b| a.heights_m.start.total_cmp(&b.heights_m.start));
            let mut bottom_m = 0.0;
            for gap in gaps {
                if gap.heights_m.start > bottom_m {
                    add(column, bottom_m..gap.heights_m.start);
                }
                bottom_m = gap.heights_m.end;
            }
            add(column, bottom_m..self.height_m);
        }
    }

    /// Adds a stretch of it as a room's wall, with its skirting board and any dado.
    pub fn add_lining(
        &self,
        mesh: &mut Mesh,
        stretch: Span,
        holes: &[Hole],
        out_m: f32,
        decor: &Decor,
    ) {
        const SKIRTING_M: f32 = 0.11;
        let (dado, dado_m) = decor.dado.unwrap_or((decor.walls, 0.0));
        self.for_each_piece(stretch, holes, |along, z| {
            let split_m = dado_m.clamp(z.start, z.end);
            mesh.add_face(&self.corners(along, &(z.start..split_m), out_m), dado);
            mesh.add_face(&self.corners(along, &(split_m..z.end), out_m), decor.walls);
            if z.start == 0.0 {
                self.add_block(
                    mesh,
                    along,
                    0.0..SKIRTING_M.min(z.end),
                    out_m..out_m + 0.014,
                    decor.trim,
                );
            }
            if z.start < dado_m && dado_m < z.end {
                self.add_block(
                    mesh,
                    along,
                    dado_m - 0.02..dado_m + 0.03,
                    out_m..out_m + 0.02,
                    decor.trim,
                );
            }
        });
        for hole in holes
            .iter()
            .filter(|hole| stretch.contains(hole.span_m.middle_m()))
        {
            self.add_spandrels(mesh, hole, out_m, decor.walls);
        }
    }

    /// Fills the corners above an arched hole.
    fn add_spandrels(&self, mesh: &mut Mesh, hole: &Hole, out_m: f32, paint: Paint) {
        let top_m = hole.heights_m.end;
        for pair in head_of(hole).windows(2) {
            let corners = [
                pair[1],
                pair[0],
                pair[0].with_y(top_m),
                pair[1].with_y(top_m),
            ];
            mesh.add_face(
                &corners.map(|corner| self.point(corner.x, corner.y, out_m)),
                paint,
            );
        }
    }

    /// Adds the sides of a hole through the thickness of its wall.
    pub fn add_reveals(&self, mesh: &mut Mesh, hole: &Hole, out_m: Range<f32>, paint: Paint) {
        let [left, right] = hole
            .span_m
            .ends_m()
            .map(|along_m| Vec2::new(along_m, hole.heights_m.start));
        let ring = [vec![left], head_of(hole), vec![right, left]].concat();
        for pair in ring.windows(2) {
            let corner = |end: usize, out_m: f32| self.point(pair[end].x, pair[end].y, out_m);
            let corners = [
                corner(0, out_m.start),
                corner(0, out_m.end),
                corner(1, out_m.end),
                corner(1, out_m.start),
            ];
            mesh.add_face(&corners, paint);
        }
    }
}
