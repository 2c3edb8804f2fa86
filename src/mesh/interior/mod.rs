//! The meshes of a storey, and the maps that light it.
//!
//! Shapes are given in the plan frame, with z up from the storey's floor.

mod ceilings;
mod core;
mod decor;
mod doors;
mod face;
mod furniture;
mod lamps;
mod light_map;
mod vault;
mod walls;

pub use decor::Lining;
pub use doors::{DoorStates, door_leaves, door_portals};

use super::{Class, Mesh};
use crate::interior::{FloorPlan, Interior, Room, RoomKind};
use decor::Decor;
use glam::{Vec2, Vec3};

const BATCH_PIECES: usize = 8;

/// Some pieces of one room, few enough to be meshed in a frame.
#[derive(Clone, Copy)]
pub struct FurnitureBatch {
    room: usize,
    first_piece: usize,
    /// Where the first stands, in the plan frame.
    pub place: Vec2,
}

/// A storey that is being meshed.
pub struct StoreyMesher<'a> {
    pub interior: &'a Interior,
    pub plan: &'a FloorPlan,
}

impl StoreyMesher<'_> {
    fn new_mesh(&self, class: Class) -> Mesh {
        let mut mesh = Mesh::default();
        mesh.pen.thing = class.anonymous_id();
        self.place_pen(&mut mesh, Vec2::ZERO.extend(0.0), Vec2::X);
        mesh
    }

    /// Sets a mesh's local frame to one that is given in the plan frame.
    fn place_pen(&self, mesh: &mut Mesh, origin: Vec3, facing: Vec2) {
        let frame = self.interior.frame;
        let level_m = self.plan.storey.level_m + origin.z;
        mesh.set_frame(
            frame.to_grid(origin.truncate()).extend(level_m),
            frame.x_axis.rotate(facing),
        );
    }

    fn decor(&self, room: usize) -> Decor {
        Decor::of(self.interior, self.plan, room)
    }

    fn ceiling_m(&self) -> f32 {
        self.plan.storey.ceiling_m()
    }

    /// Its floors, ceilings, walls, windows' frames and stairs.
    pub fn shell(&self) -> Mesh {
        let mut mesh = self.new_mesh(Class::Building);
        self.add_floors_and_ceilings(&mut mesh);
        self.add_outer_walls(&mut mesh);
        self.add_partitions(&mut mesh);
        self.add_core(&mut mesh);
        mesh
    }

    /// Every batch of the storey's furniture.
    pub fn batches(&self) -> Vec<FurnitureBatch> {
        let batches_of = |(index, room): (usize, &Room)| {
            let firsts = (0..room.pieces.len().max(1)).step_by(BATCH_PIECES);
            let batch = |first_piece: usize| FurnitureBatch {
                room: index,
                first_piece,
                place: room
                    .pieces
                    .get(first_piece)
                    .map_or(room.hub, |piece| piece.centre),
            };
            firsts.map(batch).collect::<Vec<FurnitureBatch>>()
        };
        self.plan
            .rooms
            .iter()
            .enumerate()
            .flat_map(batches_of)
            .collect()
    }

    /// The furniture of a batch. A room's first batch also has its lamps.
    pub fn contents(&self, batch: FurnitureBatch) -> Mesh {
        let FurnitureBatch {
            room, first_piece, ..
        } = batch;
        let mut mesh = self.new_mesh(Class::Static);
        let decor = self.decor(room);
        if first_piece == 0 {
            for lamp in lamps::lamps_of(self.plan, room, decor.lamp) {
                self.place_pen(&mut mesh, lamp.extend(self.ceiling_m()), Vec2::X);
                decor.lamp.add_to(&mut mesh, self.ceiling_m());
            }
        }
        let shop = match self.plan.rooms[room].kind {
            RoomKind::Shop(number) => Some(&self.interior.shops[number]),
            _ => None,
        };
        for piece in self.plan.rooms[room]
            .pieces
            .iter()
            .skip(first_piece)
            .take(BATCH_PIECES)
        {
            self.place_pen(&mut mesh, piece.centre.extend(0.0), piece.facing);
            let mut maker = furniture::Maker {
                mesh: &mut mesh,
                seed: piece.seed,
                decor: &decor,
                shop,
                ceiling_m: self.ceiling_m(),
            };
            maker.add(piece.kind);
        }
        mesh
    }
}

/// The outside of all of a building but some storeys, which casts its shadow in place of its
/// facades while those storeys let the sun in.
pub fn hull_around(interior: &Interior, open_storeys: std::ops::RangeInclusive<usize>) -> Mesh {
    let mut mesh = Mesh::default();
    let closed = interior
        .storeys
        .iter()
        .filter(|storey| !open_storeys.contains(&storey.number));
    for storey in closed {
        let [foot, head] =
            [0.0, storey.height_m].map(|height_m| interior.outline_at(storey, height_m));
        let heights = storey.level_m..storey.level_m + storey.height_m;
        mesh.add_band(&foot, &head, heights, Lining::Plaster.colored([0; 3]));
    }
    mesh
}

/// Does all that the frame does in which a building's door opens, but for the upload: it plans the
/// ground floor, and meshes its shell and its light.
#[cfg(feature = "internals")]
pub fn make_ground_floor(city: &crate::city::City, building: usize) {
    if let Some(interior) = Interior::new(city, building) {
        let plan = interior.plan(0);
        let mesher = StoreyMesher {
            interior: &interior,
            plan: &plan,
        };
        std::hint::black_box(rayon::join(|| mesher.shell(), || mesher.light_map()));
    }
}
