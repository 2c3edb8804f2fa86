//! The graph of roads: streets from shore to shore, avenues, the shore drive and the diagonal.

use super::Site;
use super::coast::Outline;
use super::layout::Layout;
use crate::city::{Junction, JunctionId, Road, RoadClass, Streets};
use glam::{IVec2, Vec2};
use std::collections::BTreeMap;

/// Streets between one boulevard and the next.
const BOULEVARD_EVERY: i32 = 9;

/// The roads so far, with the junctions of each street ordered from west to east.
#[derive(Default)]
struct Builder {
    streets: Streets,
    rows: BTreeMap<i32, BTreeMap<i32, JunctionId>>,
}

pub fn streets(site: &Site, outline: &Outline, layout: &Layout) -> Streets {
    let mut builder = Builder::default();
    for row in -outline.last_row..outline.last_row {
        for side in 0..2 {
            let ends = [row, row + 1].map(|row| {
                builder.junction(row, Vec2::new(outline.ends(row)[side], row as f32 * outline.pitch.y), None)
            });
            builder.road(RoadClass::Shore, ends);
        }
        for column in outline.columns(row) {
            let mut cells = [IVec2::new(column, row), IVec2::new(column, row + 1)];
            if outline.has(cells[1]) && !layout.in_park((outline.position(cells[0]) + outline.position(cells[1])) / 2.0)
            {
                cells.rotate_left(column.rem_euclid(2) as usize);
                let ends = cells.map(|cell| builder.junction(cell.y, outline.position(cell), Some(cell)));
                builder.road(RoadClass::Avenue, ends);
            }
        }
    }
    if let Some(diagonal) = layout.diagonal {
        let rows = diagonal.stride.y;
        for step in 0..diagonal.strides * rows {
            let ends = [step, step + 1].map(|step| {
                let cell = diagonal.start + diagonal.stride * (step / rows);
                let between = Vec2::new((diagonal.stride.x * (step % rows)) as f32 / rows as f32, (step % rows) as f32);
                builder.junction(diagonal.start.y + step, outline.position(cell) + between * outline.pitch, None)
            });
            builder.road(RoadClass::Diagonal, ends);
        }
    }
    let first_boulevard = site.stream("boulevards").dice(0).below(BOULEVARD_EVERY as usize) as i32;
    for (row, junctions) in std::mem::take(&mut builder.rows) {
        let class = match row {
            _ if row.abs() == outline.last_row => RoadClass::Shore,
            _ if row.rem_euclid(BOULEVARD_EVERY) == first_boulevard => RoadClass::Boulevard,
            _ => RoadClass::Street,
        };
        for (&west, &east) in junctions.values().zip(junctions.values().skip(1)) {
            let all = &builder.streets.junctions;
            if !layout.in_park((all[west].position + all[east].position) / 2.0) {
                builder.road(class, [west, east]);
            }
        }
    }
    builder.streets
}

impl Builder {
    /// The junction at a point of a street, made if it is not there yet.
    fn junction(&mut self, row: i32, position: Vec2, cell: Option<IVec2>) -> JunctionId {
        let junctions = &mut self.streets.junctions;
        *self.rows.entry(row).or_default().entry(position.x.round() as i32).or_insert_with(|| {
            junctions.push(Junction { position, cell, arms: Vec::new(), corners: Vec::new() });
            JunctionId::new(junctions.len() - 1)
        })
    }

    fn road(&mut self, class: RoadClass, ends: [JunctionId; 2]) {
        let [start, end] = ends.map(|id| self.streets.junctions[id].position);
        let (direction, length_m) = (end - start).normalize_and_length();
        self.streets.roads.push(Road { class, ends, start, direction, length_m, mouths_m: [0.0; 2] });
    }
}
