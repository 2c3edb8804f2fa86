//! Floors and ceilings, with their beams and cornices.

use super::decor::Decor;
use super::face::{WallFace, span};
use super::{StoreyMesher, vault};
use crate::base::polygon::Polygon;
use crate::interior::{Arcade, PARTITION_M, RoomKind};
use crate::mesh::{BeamSection, Mesh, Paint};
use glam::{Vec2, Vec3};

/// Adds a convex ceiling.
pub fn add_ceiling(mesh: &mut Mesh, outline: &Polygon, z: f32, paint: Paint) {
    let corners: Vec<Vec3> = outline
        .vertices
        .iter()
        .map(|vertex| vertex.extend(z))
        .collect();
    mesh.add_back_face(&corners, paint);
}

impl StoreyMesher<'_> {
    pub(super) fn add_floors_and_ceilings(&self, mesh: &mut Mesh) {
        for (index, room) in self.plan.rooms.iter().enumerate() {
            if room.kind == RoomKind::Stairs {
                continue;
            }
            let decor = self.decor(index);
            // Rooms overlap by a hair, so that no crack opens between them.
            let outline = room.outline.mitred_offset(-0.004);
            mesh.add_horizontal_face(&outline, 0.0, decor.floor);
            add_ceiling(mesh, &outline, self.ceiling_m(), decor.ceiling);
            if room.kind == RoomKind::Nave {
                vault::add_vaults(mesh, &Arcade::of(self.plan), self.ceiling_m());
            } else if let Some(paint) = decor.beams {
                self.add_beams(mesh, &room.outline, paint);
            } else if room.kind.is_domestic() {
                self.add_cornice(mesh, index, &decor);
            }
        }
        if self.plan.leans() {
            self.fill_gaps_at_leaning_walls(mesh);
        }
    }

    /// Adds the floor and the ceiling between the rooms and the walls that lean away from them.
    fn fill_gaps_at_leaning_walls(&self, mesh: &mut Mesh) {
        let Some(room) = self.plan.rooms.iter().rposition(|room| room.space == 0) else {
            return;
        };
        let decor = self.decor(room);
        let outline_at = |height_m: f32| {
            let outline = self.interior.outline_at(&self.plan.storey, height_m);
            self.interior
                .frame
                .polygon_to_plan(&outline)
                .mitred_offset(0.05)
        };
        let inner = self.plan.outline.mitred_offset(0.2);
        mesh.add_horizontal_face_with_holes(&outline_at(0.0), &[&inner], -0.004, decor.floor);
        let ring = outline_at(self.ceiling_m()).triangulate(&[&inner]);
        for triangle in ring.triangles {
            let corners = triangle
                .map(|corner| ring.vertices[corner as usize].extend(self.ceiling_m() + 0.004));
            mesh.add_back_face(&corners, decor.ceiling);
        }
    }

    /// Adds beams along x, and in a tall room others across them, which make coffers.
    fn add_beams(&self, mesh: &mut Mesh, outline: &Polygon, paint: Paint) {
        const MIN_COFFERED_M: f32 = 4.8;
        let is_tall = self.ceiling_m() > MIN_COFFERED_M;
        let (pitch_m, depth_m) = if is_tall { (3.2, 0.45) } else { (2.4, 0.16) };
        for turn in [Vec2::X, Vec2::Y]
            .into_iter()
            .take(1 + usize::from(is_tall))
        {
            let turned = outline.rotated_about(Vec2::ZERO, turn * Vec2::new(1.0, -1.0));
            let bounds = turned.bounds();
            let section = BeamSection::new(0.8 * depth_m, depth_m - 0.01 * turn.y);
            for line in
                (bounds.min.y / pitch_m).ceil() as i32..(bounds.max.y / pitch_m).ceil() as i32
            {
                let y = line as f32 * pitch_m + 0.1;
                if let [one, other] = Vec::from_iter(turned.crossings_at_y(y))[..] {
                    let [from, to] = [one, other].map(|x| {
                        turn.rotate(Vec2::new(x, y))
                            .extend(self.ceiling_m() - depth_m / 2.0)
                    });
                    mesh.add_beam(from, to, section, paint);
                }
            }
        }
    }

    fn add_cornice(&self, mesh: &mut Mesh, room: usize, decor: &Decor) {
        const SIZE_M: f32 = 0.09;
        if self.plan.rooms[room].space == 0 {
            return;
        }
        let top_m = self.ceiling_m();
        for (start, end) in self.plan.rooms[room].outline.edges() {
            let face = WallFace::upright([start, end], top_m);
            let along = span(0.0, start.distance(end));
            let [right, left, ..] = face.corners(along, &(top_m - 1.6 * SIZE_M..top_m), 0.0);
            let [.., top_left, top_right] =
                face.corners(along, &(0.0..top_m), PARTITION_M / 2.0 + SIZE_M);
            mesh.add_face(&[right, left, top_left, top_right], decor.ceiling);
        }
    }
}
