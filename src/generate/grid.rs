//! The graph of roads: streets from shore to shore, avenues, the shore drives, the diagonal and
//! the bridges.

use super::blocks::trace_grid_blocks;
use super::bridges::add_bridge_roads;
use super::layout::Diagonal;
use super::outline::Outline;
use super::sides::ShoreSide;
use super::site::Site;
use super::waterfront::ShoreRow;
use crate::city::names::ordinal;
use crate::city::{City, Control, Junction, JunctionId, Road, RoadClass, STREET_LEVEL_M, Streets};
use crate::derive::{CityContext, shape_streets};
use glam::{IVec2, Vec2};
use std::collections::BTreeMap;

/// The number of rows from one boulevard to the next.
const BOULEVARD_PITCH_ROWS: i32 = 9;
/// A bridge's street is a boulevard, so a regular one is left out if it is nearer than this.
const MIN_ROWS_FROM_BRIDGE: u32 = 3;
/// Streets are one-way where land is worth more than this share of a centre's.
const ONE_WAY_LAND_VALUE: f32 = 0.16;

struct StreetsBuilder<'a> {
    context: &'a CityContext<'a>,
    site: &'a Site,
    streets: Streets,
    /// The junctions that no cross street joins yet, by row and then by x in whole metres.
    unjoined_junctions: BTreeMap<i32, BTreeMap<i32, JunctionId>>,
    /// The index of each name in `streets.names`.
    name_indices: BTreeMap<String, u32>,
}

/// Gives a city the roads of the island, the towns and the bridges, with signals wherever three
/// meet, and the blocks between them. The bridges' roads come last, and run from west to east.
pub fn lay_out_grid(context: &CityContext, site: &Site, city: &mut City) {
    let mut builder = StreetsBuilder {
        context,
        site,
        streets: Streets::default(),
        unjoined_junctions: BTreeMap::new(),
        name_indices: BTreeMap::new(),
    };
    builder.add_island_roads(&site.island);
    for (town, side) in site.towns.iter().zip(ShoreSide::BOTH) {
        builder.add_town_roads(town, side);
    }
    city.streets = builder.streets;
    add_bridge_roads(context, site, &mut city.streets);
    for junction in city
        .streets
        .junctions
        .iter_mut()
        .filter(|junction| junction.arms.len() > 2)
    {
        junction.control = Control::Signals;
    }
    shape_streets(&mut city.streets);
    city.blocks = trace_grid_blocks(context, &city.streets, &site.layout).into();
}

impl StreetsBuilder<'_> {
    /// Adds the island's shore drives, avenues and diagonal, and then the streets that cross them.
    fn add_island_roads(&mut self, island: &Outline) {
        let context = self.context;
        let site = self.site;
        self.add_shore_drives(island, ["West Shore Drive", "East Shore Drive"]);
        self.add_column_roads(island, RoadClass::Avenue, |column| {
            context.place_name("Avenue", column)
        });
        if let Some(diagonal) = self.site.layout.diagonal {
            self.add_diagonal(island, diagonal);
        }
        let rng = &mut context.stream("boulevards").rng(0);
        let boulevard_offset = rng.index_below(BOULEVARD_PITCH_ROWS as usize) as i32;
        self.add_cross_streets(|row| {
            if row.abs() == island.last_row {
                (RoadClass::Shore, context.place_name("Parade", row.signum()))
            } else if is_boulevard(row, boulevard_offset, &site.bridges) {
                (RoadClass::Boulevard, context.place_name("Boulevard", row))
            } else {
                let number = ordinal((row - island.first_row) as u32);
                (RoadClass::Street, format!("{number} Street"))
            }
        });
    }

    /// Adds the roads of the town on one side of the island. Each bridge leads to a high street.
    fn add_town_roads(&mut self, town: &Outline, side: ShoreSide) {
        let context = self.context;
        let site = self.site;
        // The two towns take turns at each list of names.
        let name = |suffix: &str, number: i32| {
            context.place_name(suffix, 2 * number + side.index() as i32)
        };
        let inland_drive = name("Ridge Road", 0);
        let river_drive = name("Esplanade", 0);
        let drive_names: [&str; 2] = match side {
            ShoreSide::West => [&inland_drive, &river_drive],
            ShoreSide::East => [&river_drive, &inland_drive],
        };
        self.add_shore_drives(town, drive_names);
        self.add_column_roads(town, RoadClass::Street, |column| name("Lane", column));
        self.add_cross_streets(|row| {
            if row == town.first_row || row == town.last_row {
                (RoadClass::Shore, name("Road", row))
            } else if site.bridge_rows(side).any(|bridge_row| bridge_row == row) {
                (RoadClass::Boulevard, name("High Street", row))
            } else {
                (RoadClass::Street, name("Road", row))
            }
        });
    }

    /// Joins the streets' ends from south to north on each side. The names are `[west, east]`.
    fn add_shore_drives(&mut self, outline: &Outline, names: [&str; 2]) {
        for row in outline.first_row..outline.last_row {
            for (side, name) in ShoreSide::BOTH.into_iter().zip(names) {
                let ends = [row, row + 1]
                    .map(|row| self.find_or_add_junction(row, outline.street_end(side, row), None));
                self.add_road(RoadClass::Shore, ends, name);
            }
        }
    }

    /// Adds a road along each column, except through parks. Even columns run north, and odd ones
    /// south.
    fn add_column_roads(
        &mut self,
        outline: &Outline,
        class: RoadClass,
        name_of_column: impl Fn(i32) -> String,
    ) {
        for south in outline.cells() {
            let north = south + IVec2::Y;
            let middle = outline
                .cell_position(south)
                .midpoint(outline.cell_position(north));
            if !outline.contains_cell(north) || self.site.layout.is_in_park(middle) {
                continue;
            }
            let column = south.x;
            let cells = if column % 2 == 0 {
                [south, north]
            } else {
                [north, south]
            };
            let ends = cells.map(|cell| {
                let avenue_cell = (class == RoadClass::Avenue).then_some(cell);
                self.find_or_add_junction(cell.y, outline.cell_position(cell), avenue_cell)
            });
            self.add_road(class, ends, &name_of_column(column));
        }
    }

    /// Adds the diagonal, as one road from each street that it crosses to the next.
    fn add_diagonal(&mut self, island: &Outline, diagonal: Diagonal) {
        let Diagonal {
            start,
            stride,
            stride_count,
        } = diagonal;
        let position_after = |rows: i32| {
            let last_cell = start + stride * (rows / stride.y);
            let rows_beyond = rows % stride.y;
            let columns_beyond = (stride.x * rows_beyond) as f32 / stride.y as f32;
            island.cell_position(last_cell)
                + Vec2::new(columns_beyond, rows_beyond as f32) * island.pitch
        };
        let name = self.context.place_name("Way", 0);
        for step in 0..stride_count * stride.y {
            let ends = [step, step + 1]
                .map(|rows| self.find_or_add_junction(start.y + rows, position_after(rows), None));
            self.add_road(RoadClass::Diagonal, ends, &name);
        }
    }

    /// Joins, from west to east and except through parks, the junctions of each row that were made
    /// since the last call. A plain street on dear land is one-way: eastwards in even rows.
    fn add_cross_streets(&mut self, class_and_name_of_row: impl Fn(i32) -> (RoadClass, String)) {
        let allows_one_way = junctions_that_allow_one_way(&self.streets);
        for (row, junctions) in std::mem::take(&mut self.unjoined_junctions) {
            let (class, name) = class_and_name_of_row(row);
            for (&west, &east) in junctions.values().zip(junctions.values().skip(1)) {
                let junctions = &self.streets.junctions;
                let middle = junctions[west].position.midpoint(junctions[east].position);
                if self.site.layout.is_in_park(middle) {
                    continue;
                }
                let may_be_one_way = class == RoadClass::Street
                    && allows_one_way[west.index()]
                    && allows_one_way[east.index()];
                if may_be_one_way && self.context.land_value(middle) > ONE_WAY_LAND_VALUE {
                    let ends = if row % 2 == 0 {
                        [west, east]
                    } else {
                        [east, west]
                    };
                    self.add_road(RoadClass::OneWay, ends, &name);
                } else {
                    self.add_road(class, [west, east], &name);
                }
            }
        }
    }

    /// Returns the junction at a point of a row, and makes it if it is not there yet.
    fn find_or_add_junction(
        &mut self,
        row: i32,
        position: Vec2,
        avenue_cell: Option<IVec2>,
    ) -> JunctionId {
        let in_row = self.unjoined_junctions.entry(row).or_default();
        *in_row.entry(position.x.round() as i32).or_insert_with(|| {
            self.streets.add_junction(Junction {
                grid_cell: avenue_cell,
                ..Junction::new(position, STREET_LEVEL_M)
            })
        })
    }

    /// Adds a road, and lists its name if that is new.
    fn add_road(&mut self, class: RoadClass, ends: [JunctionId; 2], name: &str) {
        let names = &mut self.streets.names;
        let name_index = *self.name_indices.entry(name.into()).or_insert_with(|| {
            names.push(name.into());
            names.len() as u32 - 1
        });
        let course = ends.map(|end| self.streets.junctions[end].position);
        self.streets.add_road(Road::new(
            class,
            ends,
            &course,
            name_index,
            self.context.recipe,
        ));
    }
}

/// Whether a row of the island leads to a bridge, or is a regular boulevard that is not close to
/// one. Regular boulevards are `offset` rows north of each multiple of their pitch.
fn is_boulevard(row: i32, offset: i32, bridges: &[ShoreRow]) -> bool {
    let rows_from_bridge = bridges.iter().map(|bridge| bridge.row.abs_diff(row)).min();
    match rows_from_bridge {
        Some(0) => true,
        None | Some(MIN_ROWS_FROM_BRIDGE..) => row.rem_euclid(BOULEVARD_PITCH_ROWS) == offset,
        _ => false,
    }
}

/// Returns, by junction, whether an avenue runs through it and no other road meets it yet. Only
/// there is a one-way street sure to have a way on and a way round.
fn junctions_that_allow_one_way(streets: &Streets) -> Vec<bool> {
    let mut avenue_arms = vec![0; streets.junctions.slot_count()];
    let mut other_arms = avenue_arms.clone();
    for road in streets.roads.iter() {
        let arms = if road.class == RoadClass::Avenue {
            &mut avenue_arms
        } else {
            &mut other_arms
        };
        for end in road.ends {
            arms[end.index()] += 1;
        }
    }
    avenue_arms
        .into_iter()
        .zip(other_arms)
        .map(|(avenues, others)| avenues == 2 && others == 0)
        .collect()
}
