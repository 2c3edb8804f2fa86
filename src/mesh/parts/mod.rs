//! The grammar of parts that give a building its silhouette near the eye.

mod civic;
mod garden;
mod rooftop;
mod street_front;
mod trim;

pub use civic::{PORTICO_M, has_portico};
pub use street_front::{FASCIA_M, lintel_level};
pub use trim::{rail_and_bars, railing};

use super::builder::Mesh;
use crate::base::random::{hashed_pick, hashed_unit};
use crate::city::{Building, Family};

/// One building's choices, the same each time that it is meshed.
#[derive(Clone, Copy)]
struct Variation(u32);

impl Variation {
    /// `question` numbers the decision; those under 10 belong to the massing.
    fn unit(self, question: u32) -> f32 {
        hashed_unit(self.0, question)
    }

    fn pick<T: Copy>(self, question: u32, options: &[T]) -> T {
        hashed_pick(self.0, question, options)
    }
}

pub fn add(mesh: &mut Mesh, building: &Building) {
    let variation = Variation(building.id.0);
    for wall in building
        .walls()
        .iter()
        .filter(|wall| !wall.is_blank && wall.head.is_none())
    {
        mesh.stand_on(wall);
        match building.family {
            Family::Civic => civic::add(mesh, building, wall),
            Family::House => garden::add(mesh, building, wall, variation),
            _ => trim::add(mesh, building, wall, variation),
        }
        if wall.is_front {
            street_front::add(mesh, building, wall, variation);
        }
    }
    for (front, number) in building.shopfronts().iter().zip(0..) {
        mesh.stand_on(&front.wall);
        street_front::shop(mesh, building, front.span_m, variation, number);
    }
    mesh.stand_at_origin();
    rooftop::add(mesh, building, variation);
}
