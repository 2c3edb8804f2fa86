//! The colliders of a storey: its floor and stairs as a mesh, and its walls and furniture as boxes.

use super::INDOOR_TAG;
use crate::base::polygon::{Polygon, Rect};
use crate::city::Span;
use crate::interior::{
    DOORSTEP_LANDING_M, DOORSTEPS_END_M, Entry, FloorPlan, Interior, OUTER_WALL_M, PARTITION_M,
    RoomKind, Stairs, StoreyUse,
};
use glam::{Quat, Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, Pose, SharedShape};

/// Shapes in the plan frame.
#[derive(Default)]
struct Solids {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    boxes: Vec<(Pose, SharedShape)>,
}

impl Solids {
    /// Adds a convex piece of floor, whose corners run anticlockwise.
    fn add_floor(&mut self, corners: impl IntoIterator<Item = Vec3>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        let fan = (first + 2..self.vertices.len() as u32).map(|last| [first, last - 1, last]);
        self.triangles.extend(fan);
    }

    fn add_level_floor(&mut self, outline: &Polygon, z: f32) {
        self.add_floor(outline.vertices.iter().map(|vertex| vertex.extend(z)));
    }

    /// Adds a ramp between the middles of its ends.
    fn add_ramp(&mut self, from: Vec3, to: Vec3, width_m: f32) {
        let left = ((to - from).truncate().normalize().perp() * width_m / 2.0).extend(0.0);
        self.add_floor([from - left, to - left, to + left, from + left]);
    }

    fn add_box(&mut self, centre: Vec2, facing: Vec2, size: Vec3) {
        let half = size / 2.0;
        let pose = Pose::from_parts(
            centre.extend(half.z),
            Quat::from_rotation_z(facing.to_angle()),
        );
        self.boxes
            .push((pose, SharedShape::cuboid(half.x, half.y, half.z)));
    }

    fn add_wall(&mut self, [start, end]: [Vec2; 2], thickness_m: f32, height_m: f32) {
        let (direction, length_m) = (end - start).normalize_and_length();
        if length_m > 0.01 {
            self.add_box(
                start.midpoint(end),
                direction,
                Vec3::new(length_m, thickness_m, height_m),
            );
        }
    }

    /// Adds a wall just outside an edge of a floor, with a gap at each of the `entries` in it.
    fn add_outer_wall(&mut self, (start, end): (Vec2, Vec2), entries: &[Entry], height_m: f32) {
        let (direction, length_m) = (end - start).normalize_and_length();
        let outward = -direction.perp();
        let is_in_wall = |entry: &&Entry| {
            let out_m = outward.dot(entry.threshold.truncate() - start);
            entry.inward.dot(outward) < -0.99 && (out_m - OUTER_WALL_M).abs() < 0.1
        };
        let gap_of = |entry: &Entry| {
            let middle_m = direction.dot(entry.threshold.truncate() - start);
            [
                middle_m - entry.width_m / 2.0,
                middle_m + entry.width_m / 2.0,
            ]
        };
        let mut ends_m: Vec<f32> = entries.iter().filter(is_in_wall).flat_map(gap_of).collect();
        ends_m.extend([f32::MIN, f32::MAX]);
        ends_m.sort_by(f32::total_cmp);
        for pair in ends_m.chunks_exact(2) {
            let solid = Span {
                start_m: pair[0].clamp(0.0, length_m),
                end_m: pair[1].clamp(0.0, length_m),
            };
            let ends = solid
                .ends_m()
                .map(|along_m| start + direction * along_m + outward * OUTER_WALL_M / 2.0);
            self.add_wall(ends, OUTER_WALL_M, height_m);
        }
    }

    /// Adds the floor through a door, and any steps down from it.
    fn add_threshold(&mut self, entry: &Entry) {
        let at = |in_m: f32| entry.threshold + (entry.inward * in_m).extend(0.0);
        let [landing_m, end_m] =
            [DOORSTEP_LANDING_M, DOORSTEPS_END_M].map(|in_m| OUTER_WALL_M + in_m);
        if entry.threshold.z > 0.0 {
            self.add_ramp(at(-0.1), at(landing_m), entry.width_m);
            self.add_ramp(at(landing_m), at(end_m).with_z(0.0), entry.width_m);
        } else {
            self.add_ramp(at(-0.1), at(OUTER_WALL_M + 0.1), entry.width_m);
        }
    }

    fn add_flights(&mut self, stairs: &Stairs) {
        for ([foot, head], index) in stairs.flights().zip(1..) {
            self.add_ramp(foot, head, stairs.width_m / 2.0);
            self.add_level_floor(&stairs.landing(index % 2 == 1).to_polygon(), head.z);
        }
    }

    /// Adds the deck round a bulkhead, and the parapet round that.
    fn add_roof(&mut self, roof: &Polygon, bulkhead: &Polygon) {
        const PARAPET_M: f32 = 1.2;
        let deck = roof.triangulate(&[bulkhead]);
        for corners in deck.triangles {
            self.add_floor(corners.map(|corner| deck.vertices[corner as usize].extend(0.0)));
        }
        for edge in roof.mitred_offset(OUTER_WALL_M).edges() {
            self.add_outer_wall(edge, &[], PARAPET_M);
        }
    }
}

pub fn storey_colliders(interior: &Interior, plan: &FloorPlan) -> Vec<ColliderBuilder> {
    /// Furniture is as high as this to a walker, who so does not climb it.
    const FURNITURE_M: f32 = 1.2;
    /// The walls stop so far short of the floor above, so that its walker never meets their tops.
    const WALL_GAP_M: f32 = 0.1;
    let storey = &plan.storey;
    let wall_m = storey.height_m - WALL_GAP_M;
    let mut solids = Solids::default();
    for room in plan
        .rooms
        .iter()
        .filter(|room| room.kind != RoomKind::Stairs)
    {
        solids.add_level_floor(&room.outline, 0.0);
        for piece in room.pieces.iter().filter(|piece| !piece.kind.is_hung()) {
            solids.add_box(
                piece.centre,
                piece.facing,
                piece.kind.size_m().with_z(FURNITURE_M),
            );
        }
    }
    for border in &plan.borders {
        for solid in border.solid_spans() {
            solids.add_wall(
                solid.ends_m().map(|along_m| border.point_at(along_m)),
                PARTITION_M,
                wall_m,
            );
        }
    }
    for edge in plan.outline.edges() {
        solids.add_outer_wall(edge, &plan.entries, wall_m);
    }
    for entry in &plan.entries {
        solids.add_threshold(entry);
    }
    if let Some(core) = interior.core {
        let floor: Rect = if storey.number == 0 {
            core.stairs.area()
        } else {
            core.stairs.landing(false)
        };
        solids.add_level_floor(&floor.to_polygon(), 0.0);
        for (wall, height_m) in interior.stair_walls(storey) {
            solids.add_box(
                wall.centre(),
                Vec2::X,
                wall.size().extend(height_m - WALL_GAP_M),
            );
        }
        if !interior.is_top(storey) {
            solids.add_flights(&core.stairs);
        }
    }
    if storey.usage == StoreyUse::Roof {
        let roof = interior
            .frame
            .polygon_to_plan(&interior.building.top_tier().outline);
        solids.add_roof(&roof, &plan.outline.mitred_offset(0.02));
    }
    let frame = interior.frame;
    let pose = Pose::from_parts(
        frame.origin.extend(storey.level_m),
        Quat::from_rotation_z(frame.x_axis.to_angle()),
    );
    let floors = ColliderBuilder::trimesh(solids.vertices, solids.triangles).ok();
    floors
        .into_iter()
        .chain([ColliderBuilder::compound(solids.boxes)])
        .map(|collider| collider.position(pose).user_data(INDOOR_TAG))
        .collect()
}
