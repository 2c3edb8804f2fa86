//! The graph of roads: streets from shore to shore, avenues, the shore drives, the diagonal and the bridges.

use super::Site;
use super::layout::{Diagonal, Layout};
use super::outline::Outline;
use super::waterfront::Waterfront;
use crate::city::names::ordinal;
use crate::city::{JunctionId, RoadClass, Streets};
use glam::{IVec2, Vec2};
use std::collections::BTreeMap;

/// Streets between one boulevard and the next.
const BOULEVARD_EVERY: i32 = 9;
/// Streets are one-way where land is worth more than this share of a centre's.
const ONE_WAY_LAND_VALUE: f32 = 0.16;

/// The roads so far, with the junctions of each street ordered from west to east.
struct Builder<'a> {
    site: &'a Site<'a>,
    layout: &'a Layout,
    streets: Streets,
    rows: BTreeMap<i32, BTreeMap<i32, JunctionId>>,
    names: BTreeMap<String, u32>,
}

/// The bridges' roads come last, in the waterfront's order, and run from west to east.
pub fn streets(
    site: &Site,
    island: &Outline,
    towns: &[Outline; 2],
    layout: &Layout,
    waterfront: &Waterfront,
) -> Streets {
    let mut builder = Builder {
        site,
        layout,
        streets: Streets::default(),
        rows: BTreeMap::new(),
        names: BTreeMap::new(),
    };
    builder.island(island, waterfront);
    for (side, town) in towns.iter().enumerate() {
        builder.town(town, side, waterfront);
    }
    for (index, bridge) in waterfront.bridges.iter().enumerate() {
        let side = bridge.side;
        let row = bridge.rows[0];
        let mut ends = [towns[side].end(1 - side, row), island.end(side, row)].map(|end| {
            let found = builder
                .streets
                .junctions
                .iter()
                .position(|junction| junction.position == end);
            JunctionId::new(found.expect("every street ends at a junction"))
        });
        ends.rotate_left(side);
        builder.road(RoadClass::Bridge, ends, &site.name("Bridge", index as i32));
    }
    builder.streets
}

impl Builder<'_> {
    fn island(&mut self, island: &Outline, waterfront: &Waterfront) {
        let site = self.site;
        self.shore_drives(island, ["West Shore Drive", "East Shore Drive"]);
        self.columns(island, RoadClass::Avenue, |column| {
            site.name("Avenue", column)
        });
        if let Some(diagonal) = self.layout.diagonal {
            self.diagonal(island, diagonal);
        }
        let first_boulevard = site
            .stream("boulevards")
            .rng(0)
            .below(BOULEVARD_EVERY as usize) as i32;
        let from_bridge = |row: i32| {
            waterfront
                .bridges
                .iter()
                .map(|bridge| bridge.rows[0].abs_diff(row))
                .min()
        };
        self.cross_streets(|row| match from_bridge(row) {
            _ if row.abs() == island.last_row => {
                (RoadClass::Shore, site.name("Parade", row.signum()))
            }
            Some(0) => (RoadClass::Boulevard, site.name("Boulevard", row)),
            Some(3..) if row.rem_euclid(BOULEVARD_EVERY) == first_boulevard => {
                (RoadClass::Boulevard, site.name("Boulevard", row))
            }
            _ => (
                RoadClass::Street,
                format!("{} Street", ordinal((row - island.first_row) as u32)),
            ),
        });
    }

    fn town(&mut self, town: &Outline, side: usize, waterfront: &Waterfront) {
        let site = self.site;
        // The two towns take turns at each list of names.
        let name = |kind: &str, number: i32| site.name(kind, 2 * number + side as i32);
        let mut drives = [name("Ridge Road", 0), name("Esplanade", 0)];
        drives.rotate_left(side);
        let rows = town.rows().map(|row| match row {
            _ if row == town.first_row || row == town.last_row => {
                (RoadClass::Shore, name("Road", row))
            }
            _ if waterfront
                .bridges_on(side)
                .any(|bridge| bridge.rows[0] == row) =>
            {
                (RoadClass::Boulevard, name("High Street", row))
            }
            _ => (RoadClass::Street, name("Road", row)),
        });
        let rows: Vec<(RoadClass, String)> = rows.collect();
        self.shore_drives(town, [&drives[0], &drives[1]]);
        self.columns(town, RoadClass::Street, |column| name("Lane", column));
        self.cross_streets(|row| rows[(row - town.first_row) as usize].clone());
    }

    fn shore_drives(&mut self, outline: &Outline, names: [&str; 2]) {
        for row in outline.first_row..outline.last_row {
            for (side, name) in names.into_iter().enumerate() {
                let ends =
                    [row, row + 1].map(|row| self.junction(row, outline.end(side, row), None));
                self.road(RoadClass::Shore, ends, name);
            }
        }
    }

    /// Avenues take turns to run north and south.
    fn columns(&mut self, outline: &Outline, class: RoadClass, name: impl Fn(i32) -> String) {
        for row in outline.first_row..outline.last_row {
            for column in outline.columns(row) {
                let mut cells = [IVec2::new(column, row), IVec2::new(column, row + 1)];
                if outline.has(cells[1])
                    && !self.layout.in_park(
                        outline
                            .position(cells[0])
                            .midpoint(outline.position(cells[1])),
                    )
                {
                    cells.rotate_left(column.rem_euclid(2) as usize);
                    let lattice = |cell: IVec2| (class == RoadClass::Avenue).then_some(cell);
                    let ends = cells
                        .map(|cell| self.junction(cell.y, outline.position(cell), lattice(cell)));
                    self.road(class, ends, &name(column));
                }
            }
        }
    }

    fn diagonal(&mut self, outline: &Outline, diagonal: Diagonal) {
        let rows = diagonal.stride.y;
        let name = self.site.name("Way", 0);
        for step in 0..diagonal.strides * rows {
            let ends = [step, step + 1].map(|step| {
                let cell = diagonal.start + diagonal.stride * (step / rows);
                let between = Vec2::new(
                    (diagonal.stride.x * (step % rows)) as f32 / rows as f32,
                    (step % rows) as f32,
                );
                self.junction(
                    diagonal.start.y + step,
                    outline.position(cell) + between * outline.pitch,
                    None,
                )
            });
            self.road(RoadClass::Diagonal, ends, &name);
        }
    }

    /// Joins the junctions of each row that have been made since the last call.
    fn cross_streets(&mut self, plan: impl Fn(i32) -> (RoadClass, String)) {
        // Only where an avenue runs through, and nothing else, is there sure to be a way on and a way round.
        let mut avenue_arms = vec![0; self.streets.junctions.len()];
        let mut other_arms = avenue_arms.clone();
        for road in &self.streets.roads {
            let arms = if road.class == RoadClass::Avenue {
                &mut avenue_arms
            } else {
                &mut other_arms
            };
            for end in road.ends {
                arms[end.index()] += 1;
            }
        }
        let is_plain =
            |end: JunctionId| avenue_arms[end.index()] == 2 && other_arms[end.index()] == 0;
        for (row, junctions) in std::mem::take(&mut self.rows) {
            let (class, name) = plan(row);
            for (&west, &east) in junctions.values().zip(junctions.values().skip(1)) {
                let middle = self.streets.junctions[west]
                    .position
                    .midpoint(self.streets.junctions[east].position);
                if self.layout.in_park(middle) {
                    continue;
                }
                let may_be_one_way = class == RoadClass::Street && is_plain(west) && is_plain(east);
                if may_be_one_way && self.site.land_value(middle) > ONE_WAY_LAND_VALUE {
                    self.road(
                        RoadClass::OneWay,
                        if row % 2 == 0 {
                            [west, east]
                        } else {
                            [east, west]
                        },
                        &name,
                    );
                } else {
                    self.road(class, [west, east], &name);
                }
            }
        }
    }

    /// The junction at a point of a street, made if it is not there yet.
    fn junction(&mut self, row: i32, position: Vec2, cell: Option<IVec2>) -> JunctionId {
        let street = self.rows.entry(row).or_default();
        *street
            .entry(position.x.round() as i32)
            .or_insert_with(|| self.streets.add_junction(position, cell))
    }

    fn road(&mut self, class: RoadClass, ends: [JunctionId; 2], name: &str) {
        let names = &mut self.streets.names;
        let name = *self.names.entry(name.into()).or_insert_with(|| {
            names.push(name.into());
            names.len() as u32 - 1
        });
        self.streets.add_road(class, ends, name);
    }
}
