//! The doors that move: those that lead outside, and the lift's. Each parts in the middle.

use super::StoreyMesher;
use super::decor::{BRASS, Lining, STEEL};
use super::face::{WallFace, span};
use crate::city::Span;
use crate::interior::{DoorKind, HoleKind, Interior, Passage, RoomKind};
use crate::mesh::{Class, Mesh};

/// How far each door stands open, from 0 to 1.
#[derive(Clone, Default, PartialEq)]
pub struct DoorStates {
    /// In the order of the interior's doors.
    pub outer: Vec<f32>,
    pub lift: f32,
}

/// What is left of a door's two leaves, as it opens.
fn leaves(door: Span, openness: f32) -> impl Iterator<Item = Span> {
    let width_m = door.length_m() / 2.0 * (1.0 - openness);
    let leaves = [
        span(door.start_m, door.start_m + width_m),
        span(door.end_m - width_m, door.end_m),
    ];
    leaves.into_iter().filter(|leaf| leaf.length_m() > 0.005)
}

/// The leaves of a storey's doors, as they are seen from indoors.
pub fn door_leaves(mesher: &StoreyMesher, states: &DoorStates) -> Mesh {
    let plan = mesher.plan;
    let mut mesh = mesher.new_mesh(Class::Building);
    for wall in &plan.walls {
        for hole in &wall.holes {
            let HoleKind::Door(kind) = hole.kind else {
                continue;
            };
            let mut doors = mesher.interior.doors.iter().zip(&states.outer);
            let openness = doors
                .find(|(door, _)| door.kind == kind)
                .map_or(0.0, |(_, &share)| share);
            for leaf in leaves(hole.span_m, openness) {
                add_outer_leaf(
                    &mut mesh,
                    mesher.face_of(wall),
                    leaf,
                    hole.heights_m.clone(),
                    kind,
                );
            }
        }
    }
    for border in &plan.borders {
        let is_lift = border
            .rooms
            .iter()
            .any(|&room| plan.rooms[room].kind == RoomKind::Lift);
        if let (true, Passage::Door(door)) = (is_lift, border.passage) {
            let face = WallFace::upright(border.ends, plan.storey.height_m);
            for leaf in leaves(door, states.lift.max(0.01)) {
                face.add_block(
                    &mut mesh,
                    leaf,
                    0.0..mesher.door_height_m(border),
                    -0.02..0.02,
                    STEEL,
                );
            }
        }
    }
    mesh
}

/// Adds a leaf with a kick plate, and with glass above that unless it leads to the roof.
fn add_outer_leaf(
    mesh: &mut Mesh,
    face: WallFace,
    leaf: Span,
    z: std::ops::Range<f32>,
    kind: DoorKind,
) {
    const STILE_M: f32 = 0.06;
    let paint = Lining::Wood.colored([70, 50, 38]);
    let panel_m = match kind {
        DoorKind::Main => z.start + 1.0,
        DoorKind::Shop(_) => z.start + 0.45,
        DoorKind::Roof => z.end - STILE_M,
    };
    face.add_block(mesh, leaf, z.start..z.start + 0.2, 0.07..0.14, BRASS);
    face.add_block(mesh, leaf, z.start + 0.2..panel_m, 0.08..0.13, paint);
    face.add_block(mesh, leaf, z.end - STILE_M..z.end, 0.08..0.13, paint);
    let stile_m = STILE_M.min(leaf.length_m() / 2.0);
    for stile in [
        span(leaf.start_m, leaf.start_m + stile_m),
        span(leaf.end_m - stile_m, leaf.end_m),
    ] {
        face.add_block(mesh, stile, panel_m..z.end - STILE_M, 0.08..0.13, paint);
    }
}

/// A rectangle just in front of the open part of each outer door. Drawn into the depth buffer
/// alone, it keeps the facade from covering the rooms behind.
pub fn door_portals(interior: &Interior, states: &DoorStates) -> Mesh {
    /// This is in front of the door's handles.
    const OUT_M: f32 = 0.125;
    let mut mesh = Mesh::default();
    for (door, openness) in interior.doors.iter().zip(&states.outer) {
        let half_m = door.width_m / 2.0 * openness;
        mesh.set_frame(door.threshold, door.outward.perp());
        mesh.add_wall_panel(-half_m..half_m, 0.02..door.height_m, OUT_M, STEEL);
    }
    mesh
}
