//! An old town, grown and not planned: roads from the markets through the gates of a ring road to
//! the shore, and then lanes that split the largest block until none is large.

mod blocks;
mod cores;
mod cuts;
mod shores;

use super::bridges::add_bridge_roads;
use super::faces::{HalfEdge, all_faces, face_ring};
use super::parks::largest_rectangle_in;
use super::site::Site;
use crate::base::math::{lerp, square};
use crate::base::polygon::Polygon;
use crate::base::random::Rng;
use crate::city::{
    BlockUse, City, Control, Junction, JunctionId, Road, RoadClass, RoadId, STREET_LEVEL_M, Streets,
};
use crate::derive::{CityContext, shape_streets};
use glam::Vec2;
use std::collections::{BTreeMap, BinaryHeap};

/// A face larger than this is split by a street, and any other by a lane.
const MIN_STREET_FACE_M2: f32 = 42_000.0;
/// The area below which a face is left whole: at a market, and far from any.
const MARKET_FACE_M2: f32 = 6000.0;
const OUTSKIRTS_FACE_M2: f32 = 17_000.0;

/// The streets of an old town while they grow.
struct Growth<'a> {
    context: &'a CityContext<'a>,
    streets: Streets,
    rng: Rng,
    /// How many streets have been given each ending to their names.
    name_counts: BTreeMap<&'static str, i32>,
    /// The index of each name in the streets' list.
    name_indices: BTreeMap<String, u32>,
    /// A point in each face that is to stay open, with its use.
    open_spaces: Vec<(Vec2, BlockUse)>,
}

/// Gives a city its streets, its alleys and its blocks.
pub fn lay_out_old_town(context: &CityContext, site: &Site, city: &mut City) {
    let mut growth = Growth {
        context,
        streets: Streets::default(),
        rng: context.stream("old town").rng(0),
        name_counts: BTreeMap::new(),
        name_indices: BTreeMap::new(),
        open_spaces: Vec::new(),
    };
    let landings = growth.add_shore_drives(site);
    for centre in context.centres {
        growth.add_core(centre.position);
    }
    growth.add_bridge_approaches(&landings);
    growth.split_faces();

    city.streets = growth.streets;
    add_bridge_roads(context, site, &mut city.streets);
    for junction in city.streets.junctions.iter_mut() {
        if junction.control == Control::None || junction.arms.len() < 3 {
            junction.control = junction.usual_control();
        }
    }
    shape_streets(&mut city.streets);
    blocks::add_blocks_and_alleys(context, &growth.open_spaces, city);
}

impl Growth<'_> {
    /// Returns the index of a new name with one of some endings.
    fn new_name(&mut self, endings: &[&'static str]) -> u32 {
        let ending = self.rng.pick(endings);
        let count = self.name_counts.entry(ending).or_default();
        *count += 1;
        let name = self.context.place_name(ending, *count);
        self.named(name)
    }

    fn named(&mut self, name: String) -> u32 {
        let names = &mut self.streets.names;
        *self.name_indices.entry(name.clone()).or_insert_with(|| {
            names.push(name);
            names.len() as u32 - 1
        })
    }

    fn add_junction(&mut self, position: Vec2) -> JunctionId {
        self.streets
            .add_junction(Junction::new(position, STREET_LEVEL_M))
    }

    fn add_road(
        &mut self,
        class: RoadClass,
        ends: [JunctionId; 2],
        course: &[Vec2],
        name_index: u32,
    ) -> RoadId {
        self.streets.add_road(Road::new(
            class,
            ends,
            course,
            name_index,
            self.context.recipe,
        ))
    }

    /// Splits the largest face again and again, until each is small enough for where it lies.
    fn split_faces(&mut self) {
        let mut largest_first = BinaryHeap::new();
        for face in all_faces(&self.streets) {
            largest_first.push((face_ring(&self.streets, &face).area() as i64, face[0]));
        }
        while let Some((1.., edge)) = largest_first.pop() {
            let face = edge.face(&self.streets);
            let ring = face_ring(&self.streets, &face);
            if self.stays_open(&ring) {
                continue;
            }
            let nearness = self.context.land_value(ring.centroid()).sqrt();
            let wanted_m2 =
                lerp(OUTSKIRTS_FACE_M2, MARKET_FACE_M2, nearness) * self.rng.between(0.8, 1.25);
            let is_street =
                ring.area() > MIN_STREET_FACE_M2 || self.rng.chance(0.3 * (1.0 - nearness));
            let class = if is_street {
                RoadClass::Street
            } else {
                RoadClass::Lane
            };
            let cut = if ring.area() > wanted_m2 {
                self.split_face(&face, &ring, class)
            } else {
                None
            };
            match cut {
                Some(road) => {
                    for end in 0..2 {
                        let side = HalfEdge { road, end };
                        largest_first.push((
                            face_ring(&self.streets, &side.face(&self.streets)).area() as i64,
                            side,
                        ));
                    }
                }
                None if ring.area() > 1.5 * MARKET_FACE_M2 && self.rng.chance(0.5) => {
                    self.add_close(&face)
                }
                None => {}
            }
        }
    }

    /// Whether a face is a market, or becomes a park: one of a fair size, away from the markets and
    /// from other parks.
    fn stays_open(&mut self, ring: &Polygon) -> bool {
        const PARK_AREA_M2: f32 = 170_000.0;
        const MIN_LAWN_SIDE_M: f32 = 150.0;
        const PARK_SPACING_M: f32 = 2600.0;
        let centre = ring.centroid();
        if self
            .open_spaces
            .iter()
            .any(|&(point, _)| ring.contains(point))
        {
            return true;
        }
        let max_area_m2 = PARK_AREA_M2 * self.context.parameters.scale.clamp(0.3, 1.0);
        let is_apart = |&(point, usage): &(Vec2, BlockUse)| {
            point.distance(centre)
                > if usage == BlockUse::Park {
                    PARK_SPACING_M
                } else {
                    280.0
                }
        };
        let is_candidate = (square(MIN_LAWN_SIDE_M)..max_area_m2).contains(&ring.area())
            && self.context.mainland.town_index_at(centre).is_none()
            && self.open_spaces.iter().all(is_apart);
        let becomes_park =
            is_candidate && largest_rectangle_in(ring).size().min_element() > MIN_LAWN_SIDE_M;
        if becomes_park {
            self.open_spaces.push((centre, BlockUse::Park));
        }
        becomes_park
    }
}
